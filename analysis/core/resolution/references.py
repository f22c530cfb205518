"""Maps a node to the entity that it denotes, and to the declaration that its cross reference returns."""

from adalyze.analysis.core.model.entities import Entity, Inherited
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.interpretations import InterpretationKind
from adalyze.analysis.core.model.tables import SemanticTables
from adalyze.analysis.core.resolution import complete_contexts, operators
from adalyze.analysis.core.scopes import lookup_contexts, parts
from adalyze.analysis.core.types import profiles
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node


def find_defining_name(node: Node) -> Node:
    """Return the DefiningName that is `node`, or whose full name or last selector is `node`; else NULL_NODE."""
    if node.kind == NodeKind.DEFINING_NAME:
        return node
    parent = node.parent
    if parent.kind == NodeKind.DOTTED_NAME and parent.f_suffix == node:
        parent = parent.parent
    return parent if parent.kind == NodeKind.DEFINING_NAME else NULL_NODE


def find_denoted_entity(node: Node, tables: SemanticTables, imprecise_fallback: bool = False) -> Entity | None:
    """Return the entity that the name, operator or literal `node` denotes, calls or defines, in the visible view.

    If `imprecise_fallback` is true, return the innermost candidate for a name that does not resolve.
    """
    entity = tables.interpretations.get_entity(node)
    if entity is not None:
        return entity
    interpretation = tables.interpretations.get(node)
    if interpretation is None:
        name = find_defining_name(node)
        if name.is_present:
            return lookup_contexts.get_declared_entity(name, tables)
        complete_contexts.resolve_complete_context(complete_contexts.find_complete_context(node), tables)
        entity = tables.interpretations.get_entity(node)
        if entity is not None:
            return entity
        interpretation = tables.interpretations.get(node)
        if interpretation is None:
            return None
    if interpretation.kind == InterpretationKind.OPERATOR and interpretation.entity is None:
        return operators.create_operator_entity(interpretation)
    if imprecise_fallback and interpretation.entity is None and interpretation.candidates:
        return interpretation.candidates[0]
    return interpretation.entity


def find_cross_reference(node: Node, tables: SemanticTables, imprecise_fallback: bool = False) -> Entity | None:
    """Return the first explicit declaration of the entity that `node` denotes, or None if it is predefined."""
    entity = find_denoted_entity(node, tables, imprecise_fallback)
    if entity is None or not entity.name.is_present:
        return None
    if entity.kind == EntityKind.PARAMETER and node.parent.get_field(fields.DESIGNATOR) == node:
        entity = _map_to_declared_parameter(node.parent.parent.parent, entity, tables)
    return parts.get_explicit_declaration(entity)


def _map_to_declared_parameter(call: Node, parameter: Entity, tables: SemanticTables) -> Entity:
    """Map `parameter`, named in `call` to an inherited subprogram, to that of the callee's explicit declaration.

    GNAT does so only in a prefixed call. In another, it reports the inherited parameter despite a hidden overriding.
    """
    interpretation = tables.interpretations.get(call)
    if interpretation is None or not isinstance(interpretation.entity, Inherited):
        return parameter
    if interpretation.prefix is None or interpretation.prefix.kind != InterpretationKind.PREFIXED:
        return parameter
    inherited_parameters = profiles.get_profile(interpretation.entity).parameters
    declared_parameter = profiles.get_profile(parts.get_explicit_declaration(interpretation.entity)).parameters[
        inherited_parameters.index(parameter)
    ]
    return declared_parameter if declared_parameter.symbol == parameter.symbol else parameter
