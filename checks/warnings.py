"""The warning rules: unused clauses, unused declarations and hiding."""

from collections.abc import Set

from adalyze.analysis.queries.context_clauses import find_unused_clause_names, get_withed_names, index_mentions
from adalyze.analysis.queries.diagnostics import DiagnosticCode, SemanticDiagnostic
from adalyze.analysis.queries.model import (
    Entity,
    EntityKind,
    SemanticTables,
    get_compilation_units,
    get_dotted_symbol,
    get_unit_item,
    is_body_unit,
)
from adalyze.analysis.queries.resolution import quote_node
from adalyze.analysis.queries.subprograms import are_homographs, get_profile
from adalyze.analysis.queries.types import is_declared_in_standard
from adalyze.analysis.queries.unit_usage import UnitUsage, compute_unit_usage
from adalyze.analysis.queries.visibility import (
    find_previous_part,
    get_declared_entity,
    get_direct_visibility_limit,
    get_lookup_context,
    lookup_direct_name,
)
from adalyze.checks import catalogue
from adalyze.checks.checker import Checker, add_declaration_note, get_line_number
from adalyze.checks.missing_units import has_missing_enclosing_unit
from adalyze.checks.suppressions import Suppressions
from adalyze.checks.unused_declarations import find_unused_entities
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

# The errors whose correction can change what a name denotes, although the name resolves.
_BINDING_CODES = (
    DiagnosticCode.DUPLICATE,
    DiagnosticCode.COMPLETION,
    DiagnosticCode.CYCLE,
    DiagnosticCode.LIBRARY_UNIT,
    DiagnosticCode.MISSING_UNIT,
    DiagnosticCode.OVERRIDING,
    DiagnosticCode.UNDECLARED,
    DiagnosticCode.WRONG_KIND,
)
_CLAUSE_RULES = {DiagnosticCode.UNUSED_WITH, DiagnosticCode.UNUSED_USE}
_DECLARATION_RULES = {DiagnosticCode.UNUSED_DECLARATION, DiagnosticCode.UNUSED_PARAMETER}
_KIND_DESCRIPTIONS = {
    EntityKind.NUMBER: "named number",
    EntityKind.EXCEPTION: "exception",
    EntityKind.LABEL: "label",
    EntityKind.TYPE: "type",
    EntityKind.PACKAGE: "package",
    EntityKind.GENERIC_PACKAGE: "generic package",
    EntityKind.GENERIC_SUBPROGRAM: "generic subprogram",
    EntityKind.PARAMETER: "parameter",
}


def collect_warnings(
    tables: SemanticTables, suppressions: Suppressions, enabled_names: Set[str], errors: list[SemanticDiagnostic]
) -> list[SemanticDiagnostic]:
    """Return the warnings of the file of `tables` that the correction of `errors` could not falsify."""
    checker = Checker(tables)
    erroneous_nodes = [error.node for error in errors if error.code in _BINDING_CODES]
    for unit in get_compilation_units(tables.tree):
        declarations = get_unit_item(unit).get_field(fields.DECLS)
        if declarations.is_present and has_missing_enclosing_unit(get_lookup_context(declarations, tables)):
            continue
        if DiagnosticCode.HIDING in enabled_names and not erroneous_nodes:
            _check_hiding(checker, unit)
        checks_clauses = not enabled_names.isdisjoint(_CLAUSE_RULES) and not erroneous_nodes and _has_clauses(unit)
        checks_declarations = not enabled_names.isdisjoint(_DECLARATION_RULES) and is_body_unit(unit)
        if not checks_clauses and not checks_declarations:
            continue
        usage = compute_unit_usage(unit, tables)
        if checks_clauses:
            suppressed_names = _collect_suppressed_names(usage, suppressions)
            if suppressed_names and catalogue.UNUSED_SUPPRESSION in enabled_names:
                for name in find_unused_clause_names(usage, set()):
                    suppressions.suppress_finding(get_line_number(name), _get_clause_code(name))
            unused_names = find_unused_clause_names(usage, suppressed_names)
            _report_unused_clauses(checker, usage, unused_names, DiagnosticCode.UNUSED_WITH in enabled_names)
        for entity in find_unused_entities(usage, erroneous_nodes) if checks_declarations else []:
            is_parameter = entity.kind == EntityKind.PARAMETER
            code = DiagnosticCode.UNUSED_PARAMETER if is_parameter else DiagnosticCode.UNUSED_DECLARATION
            message = f"{_describe_entity_kind(entity)} {quote_node(entity.name)} is never used"
            checker.report_diagnostic(entity.name, code, message)
    return [warning for warning in checker.diagnostics if not suppressions.are_warnings_off(warning.node.span[0])]


def _has_clauses(unit: Node) -> bool:
    return unit.f_prelude.has_children or bool(unit.find_descendants(node_classes.USE_CLAUSE))


def _collect_suppressed_names(usage: UnitUsage, suppressions: Suppressions) -> set[Node]:
    """Return the names of the with and use clauses of `usage` whose warnings are suppressed."""
    return {
        name
        for name in [*get_withed_names(usage.node), *usage.use_requirements]
        if suppressions.are_warnings_off(name.span[0])
        or (suppressions.comments_by_line and suppressions.find_comment(get_line_number(name), _get_clause_code(name)))
    }


def _get_clause_code(name: Node) -> DiagnosticCode:
    return DiagnosticCode.UNUSED_WITH if name.parent.parent.kind == NodeKind.WITH_CLAUSE else DiagnosticCode.UNUSED_USE


def _describe_entity_kind(entity: Entity) -> str:
    if entity.kind == EntityKind.SUBPROGRAM:
        return "function" if get_profile(entity).is_function else "procedure"
    return _KIND_DESCRIPTIONS.get(entity.kind) or (
        "constant" if entity.decl.get_field(fields.HAS_CONSTANT).kind == NodeKind.CONSTANT_PRESENT else "variable"
    )


def _report_unused_clauses(
    checker: Checker, usage: UnitUsage, unused_names: list[Node], is_unused_with_enabled: bool
) -> None:
    """Report `unused_names`. A use clause that depends on an unused with clause becomes a note of that finding.

    `with P; use P;` therefore produces one finding.
    """
    with_names = [name for name in unused_names if name.parent.parent.kind == NodeKind.WITH_CLAUSE]
    with_diagnostics = {
        name: checker.report_diagnostic(name, DiagnosticCode.UNUSED_WITH, f"unit {quote_node(name)} is never used")
        for name in with_names
    }
    names_by_unit = index_mentions(get_withed_names(usage.node))
    for name in unused_names:
        if name in with_diagnostics:
            continue
        removed_units = {
            unit
            for unit in usage.use_requirements[name].unit_names
            if all(mention in with_diagnostics or mention.first > name.first for mention in names_by_unit.get(unit, []))
        }
        related_names = [
            (get_dotted_symbol(mention) in removed_units, mention.first, mention)
            for unit in removed_units
            for mention in names_by_unit.get(unit, [])
            if mention in with_diagnostics
        ]
        if related_names and is_unused_with_enabled:
            primary_name = max(related_names, key=lambda entry: (entry[0], entry[1]))[2]
            with_diagnostics[primary_name].notes.append((name, "this use clause must go with it"))
        else:
            message = f"the use clause for {quote_node(name)} has no effect"
            checker.report_diagnostic(name, DiagnosticCode.UNUSED_USE, message)


def _check_hiding(checker: Checker, unit: Node) -> None:
    for name in unit.find_descendants(NodeKind.DEFINING_NAME):
        entity = get_declared_entity(name, checker.tables)
        if entity is None or not _can_hide_declaration(entity):
            continue
        for outer_entity in lookup_direct_name(get_lookup_context(entity.scope.node, checker.tables), entity.symbol):
            if not outer_entity.is_overloadable or not entity.is_overloadable or are_homographs(outer_entity, entity):
                if not is_declared_in_standard(outer_entity) and not _is_only_use_visible(checker, outer_entity, name):
                    diagnostic = checker.report_diagnostic(
                        name, DiagnosticCode.HIDING, f"{quote_node(name)} hides an outer declaration"
                    )
                    add_declaration_note(diagnostic, outer_entity, "the hidden declaration")
                    break


def _can_hide_declaration(entity: Entity) -> bool:
    """Return whether the hiding rule applies to `entity`. For a parameter, it applies only in a body."""
    if entity.kind == EntityKind.PARAMETER:
        return entity.scope.node.get_field(fields.STMTS).is_present or entity.scope.node.kind == NodeKind.EXPR_FUNCTION
    if (
        entity.kind in (EntityKind.COMPONENT, EntityKind.DISCRIMINANT, EntityKind.BODY)
        or entity.scope.node.kind == NodeKind.COMPILATION_UNIT
    ):
        return False
    return find_previous_part(entity) is None


def _is_only_use_visible(checker: Checker, outer_entity: Entity, name: Node) -> bool:
    """Return whether `outer_entity` is only potentially use-visible at `name`, and so is not hidden (RM 8.4(10))."""
    return (
        outer_entity.scope.node.kind != NodeKind.COMPILATION_UNIT
        and get_direct_visibility_limit(checker.get_lookup_context(name), outer_entity.scope) < 0
    )
