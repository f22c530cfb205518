"""Legality of with clauses, child units, subunits and limited views (RM 10.1)."""

from typing import Final

from adalyze.analysis.queries.diagnostics import DiagnosticCode
from adalyze.analysis.queries.enclosing import find_enclosing
from adalyze.analysis.queries.generics import (
    find_generic_actual,
    find_instance_tables,
    get_formal_names,
    get_generic_name,
    is_formal,
    is_instantiation,
    resolve_renamings,
)
from adalyze.analysis.queries.model import (
    NO_POSITION,
    Entity,
    EntityKind,
    LookupContext,
    Type,
    UnitContext,
    find_enclosing_unit,
    get_dotted_symbol,
    get_name_parts,
    get_unit_item,
    get_unit_name,
    is_body_unit,
)
from adalyze.analysis.queries.resolution import quote_node
from adalyze.analysis.queries.unit_dependencies import collect_reachable_units
from adalyze.analysis.queries.visibility import (
    find_enclosing_context,
    find_library_unit,
    get_declared_entity,
    get_defining_names,
    get_direct_visibility_limit,
    get_first_part,
    get_library_environment,
    get_library_unit_name,
    get_unit_scope,
    lookup_direct_name,
    resolve_use_clause,
)
from adalyze.checks import homographs, renamings
from adalyze.checks.checker import Checker
from adalyze.checks.cycles import collect_dependency_names, is_predefined_unit, load_declaration_unit
from adalyze.syntax import fields
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

_ANNOTATION_KINDS: Final = KindSet(NodeKind.ASPECT_ASSOC, NodeKind.PRAGMA_NODE)


def _report_library_error(checker: Checker, node: Node, message_suffix: str) -> None:
    checker.report_diagnostic(node, DiagnosticCode.LIBRARY_UNIT, f"{quote_node(node)} {message_suffix}")


def _is_descendant_name(name: str, ancestor: str) -> bool:
    return not ancestor or name == ancestor or name.startswith(ancestor + ".")


def _collect_context_units(unit: UnitContext) -> list[UnitContext]:
    """Return `unit` and the units whose context clauses apply to it."""
    context_units = [unit]
    while (enclosing_unit := context_units[-1].previous or context_units[-1].parent) is not None:
        context_units.append(enclosing_unit)
    return context_units


def _is_limited_mention(clause: Node, name: Node) -> bool:
    """Return whether `clause` is a limited with clause for `name`. GNAT ignores `limited` for a predefined unit."""
    return clause.f_has_limited.kind == NodeKind.LIMITED_PRESENT and not is_predefined_unit(get_dotted_symbol(name))


def _collect_mentioned_units(unit: UnitContext, is_limited: bool) -> set[str]:
    clauses = [node for node in unit.node.f_prelude.children if node.kind == NodeKind.WITH_CLAUSE]
    return {
        get_dotted_symbol(part)
        for clause in clauses
        for name in clause.f_packages.children
        if _is_limited_mention(clause, name) == is_limited
        for part in get_name_parts(name)
    }


def check_with_clause(checker: Checker, clause: Node) -> None:
    current_unit = checker.get_lookup_context(clause).scope.unit
    if current_unit is None:
        return
    for name in clause.f_packages.children:
        is_limited = _is_limited_mention(clause, name)
        for part in get_name_parts(name):
            entity = checker.find_denoted_entity(part)
            unit = None if entity is None else entity.scope.unit
            if entity is None or unit is None:
                break
            reason = _explain_illegal_private_with(current_unit, unit, clause) if unit.is_private else ""
            if is_limited and not reason:
                reason = _explain_illegal_limited_with(checker, current_unit, entity, part == name)
            if unit.name == "standard":
                reason = "is not a library unit, so it cannot be withed"
            if not reason and _has_homograph_at_stub(current_unit, entity, unit):
                reason = "has a homograph in its parent's body, which is visible at the stub"
            if reason:
                _report_library_error(checker, part, reason)
                break


def _has_homograph_at_stub(current_unit: UnitContext, child: Entity, withed_unit: UnitContext) -> bool:
    """Return whether a homograph of the withed `child` is visible at the stub of `current_unit` (RM 8.3(26))."""
    if current_unit.node.f_body.kind != NodeKind.SUBUNIT or withed_unit.parent is None:
        return False
    for homonym in lookup_direct_name(
        LookupContext(get_unit_scope(current_unit.node, current_unit.tables), 0), child.symbol
    ):
        declaring_unit = homonym.scope.unit
        if (
            declaring_unit is not None
            and declaring_unit.name == withed_unit.parent.name
            and homonym.scope.node == get_unit_item(declaring_unit.node)
        ):
            if homographs.are_conflicting(child, homonym):
                return True
    return False


def check_context_clause(checker: Checker, unit: Node) -> None:
    """Check that each use clause of `unit`'s context clause names only units withed before it (RM 10.1.6(3))."""
    mentioned_units: set[str] = set()
    for clause in unit.f_prelude.children:
        for name in clause.get_field(fields.PACKAGES).children + clause.get_field(fields.TYPES).children:
            for part in get_name_parts(name.f_prefix if name.kind == NodeKind.ATTRIBUTE_REF else name):
                if clause.kind == NodeKind.WITH_CLAUSE:
                    mentioned_units.add(get_dotted_symbol(part))
                    continue
                if (
                    part.kind == NodeKind.IDENTIFIER
                    and part.symbol not in mentioned_units
                    and checker.find_denoted_entity(name) is not None
                ):
                    _report_library_error(checker, part, "needs a with clause before it, in the same context clause")


def _explain_illegal_private_with(current_unit: UnitContext, withed_unit: UnitContext, clause: Node) -> str:
    """Return why `current_unit` cannot with the private `withed_unit` in `clause`, or "" (RM 10.1.2(8-11))."""
    parent_name = withed_unit.name.rpartition(".")[0]
    if not _is_descendant_name(current_unit.name, parent_name):
        return "is a private unit, which only its parent's descendants can with"
    acts_as_specification = (
        get_unit_item(current_unit.node).kind == NodeKind.SUBP_BODY
        and current_unit.previous is None
        and current_unit.node.f_body.kind != NodeKind.SUBUNIT
    )
    if clause.f_has_limited.kind == NodeKind.LIMITED_PRESENT and current_unit.name == parent_name:
        return ""  # GNAT accepts this in the parent itself.
    if clause.f_has_private.kind == NodeKind.PRIVATE_PRESENT or (
        is_body_unit(current_unit.node) and not acts_as_specification
    ):
        return ""
    if any(
        unit.is_private and unit.name != parent_name and _is_descendant_name(unit.name, parent_name)
        for unit in _collect_context_units(current_unit)
    ):
        return ""
    return "is a private unit, so a public declaration needs `private with`"


def _explain_illegal_limited_with(checker: Checker, current_unit: UnitContext, entity: Entity, is_named: bool) -> str:
    """Return why `current_unit` cannot have a limited with clause for `entity`, or "" (RM 10.1.2(17-22))."""
    name = get_library_unit_name(entity)
    if is_body_unit(current_unit.node) or get_unit_item(current_unit.node).get_field(fields.RENAMES).is_present:
        return "cannot have a limited with clause on a body or a renaming"
    if entity.decl.kind != NodeKind.PACKAGE_DECL:
        return "is not a plain package, so it has no limited view"
    if not is_named:
        return ""
    if _is_descendant_name(current_unit.name, name):
        return "is this unit or one of its ancestors, so it cannot be withed as limited"
    if any(name in _collect_mentioned_units(unit, False) for unit in _collect_context_units(current_unit)):
        return "is also in a with clause that is not limited"
    for use_clause in get_library_environment(
        LookupContext(get_unit_scope(current_unit.node, checker.tables), 0)
    ).use_clauses:
        target = resolve_use_clause(use_clause)
        declaring_unit = None if target is None else resolve_renamings(target).scope.unit
        is_local_clause = use_clause.scope.unit is current_unit and get_dotted_symbol(
            get_name_parts(use_clause.name)[0]
        ) in _collect_mentioned_units(current_unit, True)
        if (
            declaring_unit is not None
            and _is_descendant_name(declaring_unit.name, name)
            and not (is_local_clause and _is_descendant_name(get_dotted_symbol(use_clause.name), name))
        ):
            return "cannot be withed as limited where a use clause names it or what it declares"
    return ""


def _get_limited_view_units(checker: Checker, unit: UnitContext) -> set[str]:
    """Return the names of the units of which only the limited view is visible in `unit`."""
    limited_names = checker.limited_units.get(unit)
    if limited_names is None:
        context_units = _collect_context_units(unit)
        limited_names = checker.limited_units[unit] = {
            name for context_unit in context_units for name in _collect_mentioned_units(context_unit, True)
        }
        for context_unit in context_units if limited_names else []:
            limited_names.discard(context_unit.name)
            for name in _collect_mentioned_units(context_unit, False):
                entity = find_library_unit(name, checker.tables, False)
                limited_names.discard(name)
                limited_names.discard("" if entity is None else get_library_unit_name(resolve_renamings(entity)))
    return limited_names


def _is_limited_view(checker: Checker, package: Entity, client_unit: UnitContext | None) -> bool:
    declaring_unit = package.scope.unit
    is_package = package.kind == EntityKind.PACKAGE and package.scope.tables.instance is None
    return (
        is_package
        and declaring_unit is not None
        and client_unit is not None
        and declaring_unit.name in _get_limited_view_units(checker, client_unit)
    )


def check_use_clause(checker: Checker, clause: Node) -> None:
    """Check that `clause` names no limited view and no generic package outside itself (RM 8.4(5), 10.1.6(3))."""
    lookup_context = checker.get_lookup_context(clause)
    for name in clause.f_packages.children:
        package = checker.find_denoted_entity(name)
        if package is not None and _is_limited_view(checker, resolve_renamings(package), lookup_context.scope.unit):
            _report_library_error(checker, name, "is only a limited view, so it cannot be used")
        elif (
            package is not None
            and package.kind == EntityKind.GENERIC_PACKAGE
            and find_enclosing_context(lookup_context, package) is None
        ):
            checker.report_diagnostic(
                name,
                DiagnosticCode.WRONG_KIND,
                f"{quote_node(name)} is a generic package: only an instance can be used",
            )
        elif package is not None:
            _check_renamed_limited_view(checker, name, package)


def check_package_renaming(checker: Checker, decl: Node) -> None:
    name = decl.f_renames.f_renamed_object
    package = checker.find_denoted_entity(name)
    if package is not None and package.kind == EntityKind.GENERIC_PACKAGE:
        if find_enclosing_context(checker.get_lookup_context(decl), package) is None:
            checker.report_diagnostic(name, DiagnosticCode.RENAMING, f"{quote_node(name)} is a generic package")
    elif package is not None:
        _check_renamed_limited_view(checker, name, package)


def _check_renamed_limited_view(checker: Checker, name: Node, package: Entity) -> None:
    """If `package` renames a limited view, check that a with clause for that unit applies to `name` (RM 8.5.3(3.1))."""
    if package.decl.kind == NodeKind.PACKAGE_RENAMING_DECL:
        target = resolve_renamings(package)
        declaring_unit = target.scope.unit
        if declaring_unit is not None and _is_limited_view(checker, target, package.scope.unit):
            lookup_context = checker.get_lookup_context(name)
            if (
                get_direct_visibility_limit(lookup_context, package.scope) == NO_POSITION
                and declaring_unit.name not in get_library_environment(lookup_context).withed
            ):
                _report_library_error(
                    checker, name, "renames a limited view, and needs a with clause for what it renames"
                )


def check_expanded_name(checker: Checker, name: Node) -> None:
    """Check `name` in a limited view, which has only packages and incomplete types (RM 10.1.1(12.2), 3.10.1(5-10))."""
    interpretation = checker.tables.interpretations.get(name)
    prefix = None if interpretation is None else interpretation.prefix
    package = None if prefix is None else prefix.entity
    entity = None if interpretation is None else interpretation.entity
    if package is None or entity is None or package.kind != EntityKind.PACKAGE:
        return
    _check_renamed_limited_view(checker, name.f_prefix, package)
    if not checker.has_limited_views or get_library_unit_name(entity):
        return
    if find_enclosing(name, _ANNOTATION_KINDS).is_present:
        return  # SPARK's contracts can name the states and variables of a limited view.
    if _is_limited_view(checker, resolve_renamings(package), checker.get_lookup_context(name).scope.unit):
        indication_parent = name.parent.parent
        if entity.decl.kind != NodeKind.PACKAGE_DECL and (
            entity.kind != EntityKind.TYPE or entity.decl.kind == NodeKind.SUBTYPE_DECL
        ):
            reason = "is not in the limited view of its package"
        elif name.parent.kind == NodeKind.SUBTYPE_INDICATION and _requires_full_view(indication_parent):
            reason = "is incomplete in the limited view of its package"
        else:
            return
        if not _may_have_full_view(find_enclosing_unit(name), resolve_renamings(package)):
            _report_library_error(checker, name, reason)


def _may_have_full_view(client: Node, package: Entity) -> bool:
    """Return whether GNAT may give the body `client` the full view of `package`, despite a limited with clause.

    It does so for a child unit if the body of another child unit depends on it through nonlimited with clauses.
    """
    unit = package.scope.unit
    if unit is None or unit.parent is None or not is_body_unit(client) or "." not in get_unit_name(client):
        return False
    program = package.scope.tables.program
    return unit.node in collect_reachable_units(
        [client],
        lambda current: [
            load_declaration_unit(program, get_dotted_symbol(name)) for name in collect_dependency_names(current)
        ],
    )


def _requires_full_view(indication_parent: Node) -> bool:
    if indication_parent.kind == NodeKind.OBJECT_DECL:
        return (
            not indication_parent.f_renaming_clause.is_present
            and indication_parent.parent.kind != NodeKind.GENERIC_FORMAL_OBJ_DECL
        )
    return (
        indication_parent.kind == NodeKind.COMPONENT_DEF
        or indication_parent.kind == NodeKind.DERIVED_TYPE_DEF
        or indication_parent.kind == NodeKind.ALLOCATOR
    )


def check_compilation_unit(checker: Checker, node: Node) -> None:
    unit = get_unit_scope(node, checker.tables).unit
    entity = None if unit is None else unit.entity
    if unit is None or entity is None:
        return
    if _get_limited_view_units(checker, unit):
        checker.has_limited_views = True
    item = get_unit_item(node)
    if entity.symbol.startswith('"'):
        _report_library_error(checker, entity.name, "is an operator, which cannot be a compilation unit")
    elif node.f_body.kind == NodeKind.SUBUNIT:
        _check_subunit(checker, unit, entity)
    elif unit.is_private and is_body_unit(node):
        _report_library_error(checker, entity.name, "is a body, which cannot be private")
    elif (
        unit.previous is None
        and (parent := checker.find_denoted_entity(entity.name.f_name.get_field(fields.PREFIX))) is not None
    ):
        _check_child_unit(checker, entity, parent)
    renamed = checker.find_denoted_entity(item.get_field(fields.RENAMES).f_renamed_object)
    if renamed is not None and not (
        get_library_unit_name(get_first_part(renamed)) and renamed.scope.tables.instance is None
    ):
        _report_library_error(
            checker, item.f_renames.f_renamed_object, "is not a library unit, so a library unit cannot rename it"
        )
    elif (
        renamed is not None and renamed.scope.unit is not None and renamed.scope.unit.is_private and not unit.is_private
    ):
        _report_library_error(
            checker, item.f_renames.f_renamed_object, "is a private unit, so its renaming must be private"
        )


def check_body_profile(checker: Checker, node: Node) -> None:
    """Check that a library subprogram body that is its own declaration names no `private with` unit in its profile.

    RM 10.1.2(12-15).
    """
    item = get_unit_item(node)
    unit = get_unit_scope(node, checker.tables).unit if item.kind == NodeKind.SUBP_BODY else None
    if unit is None or unit.previous is not None or node.f_body.kind == NodeKind.SUBUNIT:
        return
    hidden_names: set[str] = set()
    visible_names: set[str] = set()
    is_private_descendant = False
    for context_unit in _collect_context_units(unit):
        (visible_names if is_private_descendant else hidden_names).update(context_unit.privately_withed)
        visible_names.update([context_unit.name, *context_unit.withed, *context_unit.limited_withed])
        is_private_descendant = is_private_descendant or context_unit.is_private
    hidden_names -= visible_names
    for name in item.f_subp_spec.find_descendants(NodeKind.IDENTIFIER) if hidden_names else []:
        entity = checker.find_denoted_entity(name) if name.first > item.f_subp_spec.f_subp_name.last else None
        if entity is not None and get_library_unit_name(entity) in hidden_names:
            _report_library_error(checker, name, "has only a `private with`, so the profile cannot name it")


def _check_child_unit(checker: Checker, child: Entity, parent: Entity) -> None:
    """Check that `parent` can have the child unit `child` (RM 10.1.1(13-18))."""
    prefix = child.name.f_name.f_prefix
    is_generic = child.is_generic
    if parent.kind != EntityKind.PACKAGE and parent.kind != EntityKind.GENERIC_PACKAGE:
        _report_library_error(checker, prefix, "is not a package, so it cannot have children")
    elif parent.decl.get_field(fields.RENAMES).is_present:
        _report_library_error(checker, prefix, "is a renaming, so it cannot have children")
    elif (
        parent.kind == EntityKind.GENERIC_PACKAGE
        and not is_generic
        and not child.decl.get_field(fields.RENAMES).is_present
    ):
        _report_library_error(checker, child.name, "must be generic, as its parent is")
    elif is_instantiation(parent.decl):
        if not is_instantiation(child.decl) and not child.decl.get_field(fields.RENAMES).is_present:
            _report_library_error(
                checker, child.name, "must be an instance or a renaming, as its parent is an instance"
            )


def _check_subunit(checker: Checker, unit: UnitContext, body: Entity) -> None:
    if unit.previous is not None and body.previous is None:
        _report_library_error(checker, body.name, "has no stub in its parent")


def check_body_stub(checker: Checker, node: Node) -> None:
    """Check the position of the body stub `node`, and that its name is a unique identifier (RM 10.1.3(13, 14))."""
    names = get_defining_names(node)
    if not names:
        return
    enclosing_body = node.parent.parent.parent
    if enclosing_body != get_unit_item(find_enclosing_unit(node)):
        _report_library_error(
            checker, names[0], "is a stub, which must stand directly in the body of a compilation unit"
        )
        return
    if names[0].symbol.startswith('"'):
        _report_library_error(checker, names[0], "is an operator, which cannot be a subunit")
    first_stub = checker.stubs.setdefault((enclosing_body, names[0].symbol), node)
    if first_stub != node:
        checker.report_diagnostic(
            names[0], DiagnosticCode.DUPLICATE, f"two subunits cannot have the name {quote_node(names[0])}"
        )


def check_instantiation(checker: Checker, node: Node) -> None:
    name = get_generic_name(node)
    generic = checker.find_denoted_entity(name)
    if generic is None or not generic.is_generic:
        return
    if not renamings.is_generic_of_kind(generic, node):
        checker.report_diagnostic(
            name, DiagnosticCode.WRONG_KIND, f"{quote_node(name)} is another kind of generic unit"
        )
        return
    instance = checker.find_declared_entity(node)
    tables = None if instance is None or is_formal(instance) else find_instance_tables(instance)
    if tables is None or tables.generic is None or checker.tables.diagnostics.get(node):
        return
    associated_symbols = {formal.symbol for formal in tables.actuals}
    for formal in get_formal_names(tables.generic.decl):
        decl = (
            formal.parent.parent
            if formal.parent.kind in (NodeKind.DEFINING_NAME_LIST, NodeKind.SUBP_SPEC)
            else formal.parent
        )
        formal_entity = get_declared_entity(formal, tables) if formal.symbol not in associated_symbols else None
        is_inferred = isinstance(formal_entity, Type) and find_generic_actual(formal_entity) is not None
        if (
            formal.symbol not in associated_symbols
            and not is_inferred
            and not decl.get_field(fields.DEFAULT_EXPR).is_present
            and not decl.get_field(fields.DEFAULT_TYPE).is_present
        ):
            checker.report_diagnostic(
                name, DiagnosticCode.NO_MATCH, f"{quote_node(name)} needs an actual for {quote_node(formal)}"
            )
            return
