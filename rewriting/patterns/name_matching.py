"""Resolves the names in a pattern, and the names and calls in the searched code, for matching by entity."""

from typing import NamedTuple

from adalyze.analysis.context import AnalysisContext
from adalyze.analysis.qualified_lookup import find_defining_names
from adalyze.analysis.queries import resolution as resolution_queries
from adalyze.analysis.queries.entry import Query, get_node_program, get_tree_tables
from adalyze.analysis.queries.generics import find_instance_tables, find_package_scope, resolve_renamings
from adalyze.analysis.queries.model import (
    END_POSITION,
    Entity,
    Inherited,
    Interpretation,
    InterpretationKind,
    SemanticTables,
    Type,
    TypeKind,
    get_name_parts,
    type_kinds,
)
from adalyze.analysis.queries.resolution import (
    find_operator,
    get_actual_expression,
    get_arguments,
    get_interpretation,
    get_operands,
)
from adalyze.analysis.queries.subprograms import add_inherited_operations, get_profile
from adalyze.analysis.queries.types import (
    get_ancestors,
    get_base_type,
    get_nominal_subtype,
    get_referenced_type,
    get_specific_type,
)
from adalyze.analysis.queries.visibility import find_library_unit, get_first_part, get_library_unit_name
from adalyze.lexer.errors import PropertyError
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

OPERATION_KINDS = (NodeKind.BIN_OP, NodeKind.RELATION_OP, NodeKind.UN_OP, NodeKind.CONCAT_OP)


class Argument(NamedTuple):
    position: int  # The parameter's index; -1 if the argument is named and the call does not resolve.
    parameter_names: frozenset[str]  # The parameter's name in each view of the subprogram.
    value: Node
    source_node: Node  # Includes the `Name =>`, if there is one.


class Call(NamedTuple):
    """`F (A, B)`, `A.F (B)`, `A + B` or a bare `F`, with the arguments in the order of the parameters."""

    callee: Node
    arguments: list[Argument]


def _get_tables(node: Node) -> SemanticTables:
    return get_tree_tables(node)


def find_interpretation(node: Node) -> Interpretation | None:
    """Return the interpretation of `node`, or None if it does not resolve."""
    try:
        with Query(get_node_program(node)):
            interpretation = get_interpretation(node, _get_tables(node))
    except PropertyError:
        return None
    return None if interpretation is None or interpretation.kind == InterpretationKind.FAILED else interpretation


def find_denoted_entity(name: Node) -> Entity | None:
    try:
        with Query(get_node_program(name)):
            entity = resolution_queries.find_denoted_entity(name, _get_tables(name))
    except PropertyError:
        return None
    return entity


def get_name_symbols(name: Node) -> list[str]:
    """Return the symbols of a `name` such as `A.B.C`, or an empty list for any other node."""
    symbols = [part.symbol if part.is_base_id else "" for part in _get_simple_names(name)]
    return symbols if all(symbols) else []


def _get_simple_names(name: Node) -> list[Node]:
    return [part.f_suffix if part.kind == NodeKind.DOTTED_NAME else part for part in get_name_parts(name)] or [name]


def is_direct_or_expanded(name: Node) -> bool:
    """Return whether `name` is a direct or expanded name (RM 4.1.3(4)), not a component or another expression."""
    if name.kind != NodeKind.DOTTED_NAME:
        return bool(name.symbol) and name.is_base_id
    prefix = find_interpretation(name.f_prefix)
    return prefix is not None and not prefix.is_value


def find_entities_by_full_name(context: AnalysisContext, symbols: list[str]) -> set[Entity]:
    """Return the entities with the full name `symbols`, whose prefixes may be instances or package renamings."""
    for length in range(len(symbols), 0, -1):
        names = find_defining_names(context, ".".join(symbols[:length]))
        entities = {entity for name in names if (entity := find_denoted_entity(name)) is not None}
        for symbol in symbols[length:]:
            entities = {member for entity in entities for member in _find_package_members(entity, symbol)}
        if entities:
            return {get_first_part(resolve_renamings(entity)) for entity in entities}
    return set()


def _find_package_members(package: Entity, symbol: str) -> list[Entity]:
    scope = find_package_scope(package)
    if scope is None:
        return []
    entities = list(scope.names.get(symbol, []))
    add_inherited_operations(scope, symbol, END_POSITION, entities)
    return entities


def collect_entity_views(entity: Entity | None) -> list[Entity]:
    """Return `entity` and every entity that it is a view of by renaming, inheritance, completion or instantiation."""
    entity_views = [entity] if entity else []
    for view in entity_views:
        for related_view in (get_first_part(view), _find_origin_entity(view), _find_template_entity(view)):
            if related_view is not None and related_view not in entity_views:
                entity_views.append(related_view)
    return entity_views


def _find_origin_entity(entity: Entity) -> Entity | None:
    if isinstance(entity, Inherited):
        return entity.source
    decl = entity.decl
    renamed = (
        decl.f_renames.f_renamed_object
        if decl.get_field(fields.RENAMES).is_present
        else decl.get_field(fields.RENAMING_CLAUSE).f_renamed_object
    )
    if renamed.is_present and is_direct_or_expanded(renamed):
        return resolution_queries.find_denoted_entity(renamed, entity.scope.tables)
    instance = find_instance_tables(entity) if decl.kind == NodeKind.GENERIC_SUBP_INSTANTIATION else None
    return instance.generic if instance else None


def _find_template_entity(entity: Entity) -> Entity | None:
    return find_denoted_entity(entity.name) if entity.name.is_present and entity.scope.tables.instance else None


def collect_container_views(entity: Entity) -> list[Entity]:
    """Return the views of the package or other construct that declares `entity` or is its parent unit."""
    if parent := get_library_unit_name(entity).rpartition(".")[0]:
        return collect_entity_views(find_library_unit(parent, entity.scope.tables))
    return collect_entity_views(entity.scope.owner) + collect_entity_views(entity.scope.tables.instance)


def find_call(node: Node) -> Call | None:
    """Return `node` as a Call, or None.

    Any `Name (...)` qualifies, resolved or not, because a pattern does not distinguish a call from an indexing.
    """
    if node.kind == NodeKind.CALL_EXPR:
        callee, source_nodes = node.f_name, get_arguments(node)
    elif node.kind in OPERATION_KINDS:
        if node.kind == NodeKind.CONCAT_OP and len(node.f_other_operands.children) > 1:
            return None
        callee, source_nodes = (
            find_operator(node),
            [part for part in get_operands(node) if part.is_present],
        )
        if any(part.kind == NodeKind.CONCAT_OPERAND for part in source_nodes):
            return None  # The left operand of the `+` in `A & B + C` is not one node.
    elif node.kind in (NodeKind.IDENTIFIER, NodeKind.DOTTED_NAME) and node.parent.get_field(fields.NAME) != node:
        callee, source_nodes = node, []
    else:
        return None
    interpretation = find_interpretation(callee)
    is_called = interpretation is not None and interpretation.kind in (
        InterpretationKind.CALLABLE,
        InterpretationKind.PREFIXED,
        InterpretationKind.CALL,
    )
    if callee == node and not (is_called and interpretation and interpretation.is_value):
        return None
    if (
        interpretation is not None
        and interpretation.kind == InterpretationKind.PREFIXED
        and callee.kind == NodeKind.DOTTED_NAME
    ):
        callee, source_nodes = callee.f_suffix, [callee.f_prefix, *source_nodes]
    subprograms = collect_entity_views(interpretation.entity) if interpretation and is_called else []
    formals = [get_profile(view).parameters for view in subprograms if view.is_overloadable]
    arguments = [_create_argument(position, argument, formals) for position, argument in enumerate(source_nodes)]
    return Call(callee, sorted(arguments, key=lambda argument: (argument.position < 0, argument.position)))


def _create_argument(position: int, source_node: Node, formals: list[list[Entity]]) -> Argument:
    selector = source_node.f_designator.symbol if source_node.kind == NodeKind.PARAM_ASSOC else ""
    formal_symbols = [formal.symbol for formal in formals[0]] if formals else []
    index = position if not selector else formal_symbols.index(selector) if selector in formal_symbols else -1
    names = {parameters[index].symbol for parameters in formals if 0 <= index < len(parameters)}
    return Argument(index, frozenset({selector, *names}), get_actual_expression(source_node), source_node)


def has_type(node: Node, expected_subtypes: set[Entity], class_wide: bool) -> bool:
    """Return whether the expression or declared object `node` has one of `expected_subtypes`.

    With `class_wide`, their descendants match too.
    """
    subtype = _find_subtype(node)
    if subtype is None:
        return False
    subtype_chain = [subtype]
    while (
        subtype_chain[-1].type_kind == TypeKind.SUBTYPE and get_referenced_type(subtype_chain[-1]) not in subtype_chain
    ):
        subtype_chain.append(get_referenced_type(subtype_chain[-1]))
    subtype_chain += get_ancestors(get_specific_type(subtype)) if class_wide else [get_base_type(subtype)]
    return any(view in expected_subtypes for member in subtype_chain for view in collect_entity_views(member))


def _find_subtype(node: Node) -> Type | None:
    subtype_mark = node.f_name if node.is_subtype_indication else NULL_NODE
    if subtype_mark.is_present or node.kind == NodeKind.DEFINING_NAME:
        entity = find_denoted_entity(subtype_mark if subtype_mark.is_present else node)
        return (
            entity
            if isinstance(entity, Type)
            else get_nominal_subtype(entity)
            if entity and entity.is_object_or_number
            else None
        )
    interpretation = find_interpretation(get_actual_expression(node))
    if interpretation is None or not interpretation.is_value:
        return interpretation.entity if interpretation and isinstance(interpretation.entity, Type) else None
    uses_expected_type = type_kinds.is_universal(interpretation.type.type_kind) or type_kinds.is_placeholder(
        interpretation.type.type_kind
    )
    return interpretation.expected if uses_expected_type else interpretation.type
