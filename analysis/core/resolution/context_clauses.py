"""With and use clauses, and the other names of library units: parent unit names and end labels (RM 10.1.6)."""

from typing import TYPE_CHECKING

from adalyze.analysis.core.model.compilation_units import get_dotted_symbol, get_name_parts
from adalyze.analysis.core.model.diagnostics import DiagnosticCode
from adalyze.analysis.core.model.entities import Entity
from adalyze.analysis.core.resolution import declarations, names
from adalyze.analysis.core.scopes import lookup, lookup_contexts, units
from adalyze.analysis.core.scopes.rules import get_defining_names
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver


def resolve_unit_name(resolver: Resolver, name: Node) -> None:
    if not name.is_present:
        return  # The parser has reported the missing name.
    for part in get_name_parts(name):
        unit = units.find_library_unit(get_dotted_symbol(part), resolver.tables)
        if unit is None:
            resolver.report_diagnostic(
                part, DiagnosticCode.MISSING_UNIT, f"no source file holds the unit {names.quote_node(part)}"
            )
            return
        resolver.record_entity(part, unit)


def resolve_with_clause(resolver: Resolver, node: Node) -> None:
    for name in node.f_packages.children:
        resolve_unit_name(resolver, name)


def resolve_use_clause(resolver: Resolver, node: Node) -> None:
    for name in (node.f_packages if node.kind == NodeKind.USE_PACKAGE_CLAUSE else node.f_types).children:
        name_resolver = resolver.create_at_position(name.first)
        if node.kind == NodeKind.USE_PACKAGE_CLAUSE:
            declarations.resolve_package_name(name_resolver, name)
        else:
            names.resolve_subtype_mark(name_resolver, name)
        if node.parent.parent.kind == NodeKind.COMPILATION_UNIT:
            _check_preceding_with_clause(resolver, name)


def _check_preceding_with_clause(resolver: Resolver, name: Node) -> None:
    """Report a unit in `name` that no earlier with clause of the context clause mentions (RM 10.1.6(3))."""
    unit = resolver.context.scope.unit
    assert unit is not None
    for part in get_name_parts(name):
        interpretation = resolver.tables.interpretations.get(part)
        entity = None if interpretation is None else interpretation.entity
        unit_name = "" if entity is None else units.get_library_unit_name(entity)
        if unit_name and unit_name != "standard" and unit.first_mentions.get(unit_name, name.last + 1) > name.first:
            resolver.report_diagnostic(
                part, DiagnosticCode.UNDECLARED, f"{names.quote_node(part)} needs a with clause before this use clause"
            )
            return


def resolve_subunit_parent(resolver: Resolver, node: Node) -> None:
    unit = resolver.context.scope.unit
    bodies: dict[str, Entity | None] = {}
    while unit is not None:
        bodies.setdefault(unit.name, unit.entity)
        unit = unit.previous or unit.parent
    for part in get_name_parts(node.f_name):
        body = bodies.get(get_dotted_symbol(part))
        if body is not None:
            resolver.record_entity(part, body)
        elif part == node.f_name and part.is_present:
            resolver.report_diagnostic(
                part, DiagnosticCode.MISSING_UNIT, f"no source file holds the body of {names.quote_node(part)}"
            )


def resolve_parent_unit_name(resolver: Resolver, node: Node) -> None:
    name = node.f_name
    if name.kind == NodeKind.DOTTED_NAME:
        resolve_unit_name(resolver, name.f_prefix)
    elif name.kind == NodeKind.ATTRIBUTE_REF:
        names.resolve_subtype_mark(resolver, name.f_prefix)  # As in GNAT's `procedure T'Destructor`.


def find_name_for_end_label(end_name: Node) -> Node:
    """Return the defining name that `end_name` must repeat, or NULL_NODE for an unnamed loop or block."""
    owner = end_name.parent
    if (
        owner.kind == NodeKind.TASK_DEF
        or owner.kind == NodeKind.PROTECTED_DEF
        or owner.kind == NodeKind.GENERIC_PACKAGE_INTERNAL
    ):
        owner = owner.parent
    elif owner.kind == NodeKind.NAMED_RECORD_DEF:
        owner = owner.parent.parent
    elif owner.kind == NodeKind.ACCEPT_STMT_WITH_STMTS:
        owner = owner.f_body_decl
    elif owner.is_stmt:
        owner = owner.parent.f_decl if owner.parent.kind == NodeKind.NAMED_STMT else NULL_NODE
    declared_names = get_defining_names(owner)
    return declared_names[0] if declared_names else NULL_NODE


def resolve_end_name(resolver: Resolver, node: Node) -> None:
    if node.parent.kind == NodeKind.NAMED_RECORD_REP_CLAUSE:
        name = node.parent.f_name
        entity = lookup.resolve_entity_name(name, resolver.context)
        expected_symbol = name.symbol
    else:
        name = find_name_for_end_label(node)
        entity = lookup_contexts.get_declared_entity(name, resolver.tables) if name.is_present else None
        expected_symbol = get_dotted_symbol(name.f_name)
    if entity is None or expected_symbol != get_dotted_symbol(node.f_name):
        expected = f"should be {names.quote_node(name)}" if name.is_present else "ends something that has no name"
        resolver.report_diagnostic(
            node, DiagnosticCode.WRONG_END_NAME, f"the end label {names.quote_node(node)} {expected}"
        )
        return
    resolver.tables.interpretations[node] = resolver.record_entity(node.f_name, entity)
    resolve_parent_unit_name(resolver, node)
