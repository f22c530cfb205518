"""Resolves a name to its targets: DefiningName nodes, or predefined entities that have no declaration."""

from typing import Final, NamedTuple

from adalyze.analysis.queries.accesses import get_full_name_node
from adalyze.analysis.queries.calls import is_callable
from adalyze.analysis.queries.inheritance import get_type_name
from adalyze.analysis.queries.model import (
    Builtin,
    DiagnosticCode,
    Entity,
    EntityKind,
    InterpretationKind,
    Program,
    Scope,
    SemanticTables,
)
from adalyze.analysis.queries.resolution import (
    find_complete_context,
    find_defining_name,
    find_denoted_entity,
    resolve_complete_context,
)
from adalyze.analysis.queries.subprograms import (
    get_parameter_type,
    get_profile,
    get_result_type,
)
from adalyze.analysis.queries.types import get_nominal_subtype
from adalyze.analysis.queries.visibility import (
    get_declared_entity,
    get_explicit_declaration,
    get_first_part,
    get_lookup_context,
)
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node


class Predefined(NamedTuple):
    namespace: str
    symbol: str
    #: An operator's operand types and result type, or a character's type. NULL_NODE represents an unnamed type.
    types: tuple[Node, ...] = ()


_NON_OPERATOR_KINDS: Final = (
    NodeKind.OP_AND_THEN,
    NodeKind.OP_OR_ELSE,
    NodeKind.OP_IN,
    NodeKind.OP_NOT_IN,
    NodeKind.OP_DOUBLE_DOT,
)


def find_entity_by_name(program: Program, name: Node) -> Entity | None:
    return get_declared_entity(name, program.get_tables(name.tree))


def resolve_targets(node: Node, tables: SemanticTables) -> list[Node | Predefined] | None:
    """Return the targets of the identifier, operator or literal `node`: empty if unresolved, several if ambiguous.

    Return None if `node` is not a reference. A defining name is a reference if it completes or renames an entity.
    """
    name = find_defining_name(node)
    if name.is_present:
        entity = get_declared_entity(name, tables)
        first_name = name if entity is None else get_explicit_declaration(entity).name
        targets: list[Node | Predefined] = [] if first_name == name else [first_name]
        return targets + resolve_renamed_targets(tables.program, name) or None
    if node.kind in _NON_OPERATOR_KINDS or not node.symbol:
        return None
    if node.parent.get_field(fields.ATTRIBUTE) == node:
        return [Predefined("attribute", node.symbol)]
    entity = find_denoted_entity(node, tables)
    interpretation = tables.interpretations.get(node)
    if interpretation is None:
        return None if node.kind == NodeKind.STRING_LITERAL else _resolve_language_word(node, tables)
    if entity is not None:
        return _get_unique_targets([entity, *(interpretation.candidates or [])])
    if interpretation.kind != InterpretationKind.VALUE:
        return _get_unique_targets(_collect_ambiguous_candidates(node, tables))
    return (
        [Predefined("object", node.symbol, (get_type_name(interpretation.type),))]
        if node.kind == NodeKind.CHAR_LITERAL
        else None
    )


def _get_unique_targets(entities: list[Entity]) -> list[Node | Predefined]:
    return list(dict.fromkeys([_get_target(entity) for entity in entities]))


def _get_target(entity: Entity) -> Node | Predefined:
    if entity.name.is_present:
        return get_explicit_declaration(entity).name
    if not isinstance(entity, Builtin):
        return Predefined("object", entity.symbol, () if entity.type is None else (get_type_name(entity.type),))
    profile = get_profile(entity)
    types = [get_parameter_type(profile, index) for index in range(profile.parameter_count)]
    types.append(get_result_type(profile))
    return Predefined("subprogram", entity.symbol, tuple([get_type_name(subtype) for subtype in types]))


def _resolve_language_word(node: Node, tables: SemanticTables) -> list[Node | Predefined]:
    """Return the targets of an identifier with no interpretation, such as a word specific to a pragma or aspect.

    The result is empty for a selector in a call that does not resolve.
    """
    parent = node.parent
    if parent.kind == NodeKind.PARAM_ASSOC and parent.f_designator == node:
        call = tables.interpretations.get(parent.parent.parent)
        return (
            [Predefined("word", node.symbol)] if call is not None and call.kind == InterpretationKind.OPERATOR else []
        )
    complete_context = find_complete_context(node)
    if complete_context.kind != NodeKind.PRAGMA_NODE and complete_context.kind != NodeKind.ASPECT_ASSOC:
        return []
    if complete_context.f_id.first != node.first:
        return [] if resolve_complete_context(complete_context, tables) else [Predefined("word", node.symbol)]
    return [Predefined("pragma" if complete_context.kind == NodeKind.PRAGMA_NODE else "aspect", node.symbol)]


def _collect_ambiguous_candidates(node: Node, tables: SemanticTables) -> list[Entity]:
    name = get_full_name_node(node)
    is_callee_or_operator = name.parent.get_field(fields.NAME) == name or name.parent.get_field(fields.OP) == name
    for diagnostic in resolve_complete_context(find_complete_context(node), tables):
        if diagnostic.code == DiagnosticCode.AMBIGUOUS and (
            diagnostic.node == name or (is_callee_or_operator and diagnostic.node == name.parent)
        ):
            return [entity for entity, _ in diagnostic.candidates]
    return []


def resolve_renamed_targets(program: Program, name: Node) -> list[Node | Predefined]:
    """Return the targets that the defining name `name` renames; empty if they are unnamed, like an array component."""
    entity = find_entity_by_name(program, name)
    decl = NULL_NODE if entity is None else entity.decl
    renamed_name = (
        decl.f_renames if decl.get_field(fields.RENAMES).is_present else decl.get_field(fields.RENAMING_CLAUSE)
    ).f_renamed_object
    last_identifier = (
        renamed_name.f_suffix
        if renamed_name.kind == NodeKind.DOTTED_NAME
        else renamed_name.f_attribute
        if renamed_name.kind == NodeKind.ATTRIBUTE_REF
        else renamed_name
    )
    if not last_identifier.is_base_id:
        return []
    return resolve_targets(last_identifier, program.get_tables(name.tree)) or []


def expand_renamings(program: Program, targets: list[Node | Predefined]) -> list[Node | Predefined]:
    """Return `targets`, followed by everything that they rename, transitively."""
    expanded = list(targets)
    for target in expanded:
        if isinstance(target, Node):
            expanded.extend(
                [
                    renamed_target
                    for renamed_target in resolve_renamed_targets(program, target)
                    if renamed_target not in expanded
                ]
            )
    return expanded


def compute_nesting_depth(node: Node, tables: SemanticTables) -> int:
    """Return the number of subprograms, entries and task bodies that enclose `node`.

    The defining name and the end label of such a construct count as outside it.
    """
    name = find_defining_name(node)
    entity = get_declared_entity(name, tables) if name.is_present else None
    scope: Scope | None = get_lookup_context(node, tables).scope if entity is None else entity.scope
    label = node.parent
    while label.kind == NodeKind.DOTTED_NAME:
        label = label.parent
    ended_construct = label.parent if label.kind == NodeKind.END_NAME else NULL_NODE
    depth = 0
    while scope is not None:
        if scope.node != ended_construct and is_callable(scope.node):
            depth += 1
        scope = scope.parent
    return depth


def find_subtype_name(entity: Entity) -> Node:
    """Return the name of the subtype of an object or literal, or of a function's result; NULL_NODE if it has none."""
    entity = get_first_part(entity)
    if not entity.has_profile and not entity.is_object_or_number:
        return NULL_NODE
    subtype = get_result_type(get_profile(entity)) if entity.has_profile else get_nominal_subtype(entity)
    return get_first_part(subtype).name if subtype.name.is_present and not subtype.is_anonymous else NULL_NODE


def get_namespace(entity: Entity) -> str:
    kind = get_first_part(entity).kind
    if entity.is_object_or_number or kind == EntityKind.LITERAL or kind == EntityKind.STATE:
        return "component" if kind == EntityKind.COMPONENT or kind == EntityKind.DISCRIMINANT else "object"
    if kind == EntityKind.BODY:
        return "package" if entity.decl.kind in (NodeKind.PACKAGE_BODY, NodeKind.PACKAGE_BODY_STUB) else "subprogram"
    return _NAMESPACES.get(kind, "subprogram")


_NAMESPACES: Final = {
    EntityKind.EXCEPTION: "exception",
    EntityKind.LABEL: "label",
    EntityKind.STATEMENT: "label",
    EntityKind.TYPE: "type",
    EntityKind.PACKAGE: "package",
    EntityKind.GENERIC_PACKAGE: "package",
}
