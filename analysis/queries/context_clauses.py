"""Which with and use clauses a unit needs. Removing all the others preserves the interpretation of every name."""

from adalyze.analysis.queries.dependents import iter_dependent_units
from adalyze.analysis.queries.generics import find_package_scope
from adalyze.analysis.queries.model import EntityKind, UnitContext, get_dotted_symbol, get_name_parts
from adalyze.analysis.queries.unit_usage import Requirements, UnitUsage, compute_unit_usage
from adalyze.analysis.queries.visibility import find_library_unit
from adalyze.lexer.token_kinds import TokenKind
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node


def find_unused_clause_names(usage: UnitUsage, kept_names: set[Node]) -> list[Node]:
    """Return the removable names of the with and use clauses of a unit, other than `kept_names`, in source order.

    `name.parent.parent` is the clause. The names are removable as a set: a use clause in the result may depend on a
    with clause in the result. A clause is retained if a body, subunit or child unit requires it. If any of those units
    does not resolve, no clause is removable.
    """
    if not is_fully_resolved(usage):
        return []
    with_names = get_withed_names(usage.node)
    exempt_names = {name for name in with_names if name in kept_names or _is_withed_for_side_effects(usage, name)}
    requirements = Requirements()
    requirements.use_names = {name for name in usage.use_requirements if name in kept_names}
    _merge_requirements(requirements, usage.requirements, usage.unit, usage.unit)
    _require_full_views(usage, usage, requirements)
    unused_names = _compute_unused_names(usage, with_names, exempt_names, requirements)
    if not unused_names:
        return []
    program = usage.tables.program
    for unit in iter_dependent_units(usage.node, program):
        dependent_usage = compute_unit_usage(unit, program.get_tables(unit.tree)) if unit.is_present else None
        if dependent_usage is None or not is_fully_resolved(dependent_usage):
            return []
        for dependent_requirements in [dependent_usage.requirements, *dependent_usage.use_requirements.values()]:
            _merge_requirements(requirements, dependent_requirements, dependent_usage.unit, usage.unit)
        _require_full_views(usage, dependent_usage, requirements)
        if not (unused_names := _compute_unused_names(usage, with_names, exempt_names, requirements)):
            break
    return unused_names


def is_fully_scanned(usage: UnitUsage) -> bool:
    """Return whether `usage` covers every name. False with preprocessor directives, which may exclude names."""
    return usage.is_complete and not usage.node.tree.tokens.has_trivia_kind(TokenKind.PREP_LINE)


def is_fully_resolved(usage: UnitUsage) -> bool:
    return not usage.failed_contexts and is_fully_scanned(usage)


def get_withed_names(unit: Node) -> list[Node]:
    clauses = [clause for clause in unit.f_prelude.children if clause.kind == NodeKind.WITH_CLAUSE]
    return [name for clause in clauses for name in clause.f_packages.children]


def index_mentions(with_names: list[Node]) -> dict[str, list[Node]]:
    """Return, for each unit that `with_names` mentions (RM 10.1.2(6)), the names that do so, in order."""
    names_by_unit: dict[str, list[Node]] = {}
    for name in with_names:
        for part in get_name_parts(name):
            names_by_unit.setdefault(get_dotted_symbol(part), []).append(name)
    return names_by_unit


def _is_withed_for_side_effects(usage: UnitUsage, name: Node) -> bool:
    """Return whether `name` is withed for elaboration or linking: its package has no visible declarations.

    Also True if the name occurs unresolved in a pragma or aspect.
    """
    unit = find_library_unit(get_dotted_symbol(name), usage.tables)
    package_scope = find_package_scope(unit) if unit is not None and unit.kind == EntityKind.PACKAGE else None
    if package_scope is None or name.symbol in usage.unresolved_symbols:
        return name.symbol in usage.unresolved_symbols
    return not any(entity.name.first < package_scope.private_start for entity in package_scope.entities.values())


def _merge_requirements(
    total: Requirements, additional: Requirements, client_unit: UnitContext, checked_unit: UnitContext
) -> None:
    """Add to `total` the part of `additional` that `client_unit` requires from `checked_unit`.

    Units that `client_unit` or an intermediate unit withs itself are excluded.
    """
    total.use_names |= additional.use_names
    required_units = set(additional.unit_names)
    unit: UnitContext | None = client_unit
    while unit is not None and unit is not checked_unit:
        required_units -= {unit.name, *unit.withed}
        unit = unit.previous or unit.parent
    total.unit_names |= required_units


def _require_full_views(usage: UnitUsage, client_usage: UnitUsage, requirements: Requirements) -> None:
    """Add to `requirements` the with clauses that turn another unit's limited view into a full one (RM 3.10.1(2.2))."""
    declaring_unit_names = {declaring_unit.name for declaring_unit in client_usage.declaring_units}
    for declaring_unit in (usage.unit, *client_usage.declaring_units):
        unit: UnitContext | None = declaring_unit
        while unit is not None:
            requirements.unit_names.update(declaring_unit_names.intersection(unit.limited_withed))
            unit = unit.previous or unit.parent


def _compute_unused_names(
    usage: UnitUsage, with_names: list[Node], exempt_names: set[Node], requirements: Requirements
) -> list[Node]:
    # Only the names that follow a use clause can require it, so the clauses are visited in reverse order.
    # Each entry is a unit and the token before which it must be withed: a use clause cannot rely on a later with.
    required_mentions: set[tuple[str, int]] = set()
    for name in reversed(usage.use_requirements):
        if name in requirements.use_names:
            requirements.use_names |= usage.use_requirements[name].use_names
            requirements.unit_names |= usage.use_requirements[name].unit_names
            if name.first < usage.node.f_body.first:
                required_mentions.update((unit, name.first) for unit in usage.use_requirements[name].unit_names)
    required_mentions.update(
        (unit, usage.node.last) for unit in requirements.unit_names if not f"{usage.unit.name}.".startswith(f"{unit}.")
    )
    retained_names = {
        name for name in with_names if name in exempt_names or get_dotted_symbol(name) in requirements.unit_names
    }
    names_by_unit = index_mentions(with_names)
    for unit, token_limit in sorted(required_mentions, reverse=True):
        mentions = [name for name in names_by_unit.get(unit, []) if name.first < token_limit]
        # A private or limited with clause does not provide full visibility throughout the unit.
        if not any(name in retained_names and _is_plain_with(name) for name in mentions):
            retained_names.update([name for name in mentions if _is_plain_with(name)][:1] or mentions)
    unused_names = [name for name in with_names if name not in retained_names] + [
        name for name in usage.use_requirements if name not in requirements.use_names
    ]
    return sorted(unused_names, key=lambda name: name.first)


def _is_plain_with(name: Node) -> bool:
    clause = name.parent.parent
    return (
        clause.f_has_private.kind != NodeKind.PRIVATE_PRESENT and clause.f_has_limited.kind != NodeKind.LIMITED_PRESENT
    )
