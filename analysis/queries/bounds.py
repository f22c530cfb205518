"""The expressions that specify the bounds of a scalar subtype (RM 3.5)."""

from typing import NamedTuple

from adalyze.analysis.queries.model import Entity, Type, TypeKind
from adalyze.analysis.queries.resolution import (
    get_actual_expression,
    get_arguments,
    get_interpretation,
    is_subtype_indication,
)
from adalyze.analysis.queries.static import (
    find_declared_constraint,
    find_index_ranges,
    find_prefix_entity,
    is_base_subtype,
    try_evaluate_integer,
)
from adalyze.analysis.queries.types import get_structure, get_subtype_chain, get_type_kind, is_declared_in_standard
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node


class Bounds(NamedTuple):
    """Two expressions in the declaration of `owner`; NULL_NODE for a bound that no expression specifies."""

    low: Node
    high: Node
    owner: Entity


def find_range_constraint(subtype: Type) -> tuple[Node, Type]:
    """Return the nearest range constraint of `subtype` with its declaration; else NULL_NODE with the defining view."""
    ancestry = get_subtype_chain(subtype)
    for ancestor in ancestry:
        if (range_spec := find_declared_constraint(ancestor).get_field(fields.RANGE)).is_present:
            return range_spec.f_range, ancestor
    return NULL_NODE, ancestry[-1]


def find_subtype_bounds(subtype: Type) -> Bounds:
    """Return the bounds of `subtype`, from the nearest declaration that specifies them.

    For an enumeration type they are the names of its first and last literal, and for a modular type `high` is the
    modulus. A character type of Standard has neither, because its literals are not declared.
    """
    range_node, root = find_range_constraint(subtype)
    if range_node.is_present:
        return find_range_bounds(range_node, root)
    if is_base_subtype(root):
        root = get_structure(root, None)
        if root.type_kind not in (TypeKind.ENUMERATION, TypeKind.MODULAR) and not is_declared_in_standard(root):
            return Bounds(NULL_NODE, NULL_NODE, root)
    definition = root.definition
    if root.type_kind == TypeKind.MODULAR:
        return Bounds(NULL_NODE, NULL_NODE if definition.f_expr.kind == NodeKind.BOX_EXPR else definition.f_expr, root)
    if root.type_kind != TypeKind.ENUMERATION:
        return find_range_bounds(definition.get_field(fields.RANGE).f_range, root)
    literals = definition.f_enum_literals
    if not literals.has_children or (is_declared_in_standard(root) and root.symbol != "boolean"):
        return Bounds(NULL_NODE, NULL_NODE, root)
    return Bounds(literals.get_child(0).f_name, literals.get_child(-1).f_name, root)


def find_range_bounds(node: Node, owner: Entity) -> Bounds:
    """Return the bounds of `node`, a range or a discrete subtype in the declaration of `owner`."""
    if is_subtype_indication(node):
        node = node.f_constraint.f_range.f_range if node.f_constraint.is_present else node.f_name
    if node.kind == NodeKind.BIN_OP:
        return Bounds(node.f_left, node.f_right, owner)
    bounds = Bounds(NULL_NODE, NULL_NODE, owner)
    tables = owner.scope.tables
    interpretation = get_interpretation(node, tables) if node.is_present else None
    denoted_entity = None if interpretation is None else interpretation.entity or find_prefix_entity(interpretation)
    if denoted_entity is None:
        return bounds
    tables.program.increment_depth(node)
    if isinstance(denoted_entity, Type) and get_type_kind(denoted_entity, None) != TypeKind.ARRAY:
        bounds = find_subtype_bounds(denoted_entity)
    else:
        arguments = get_arguments(node)
        dimension = (try_evaluate_integer(get_actual_expression(arguments[0]), tables, {}) or 0) if arguments else 1
        indexes, index_owner = find_index_ranges(denoted_entity)
        if 1 <= dimension <= len(indexes):
            bounds = find_range_bounds(indexes[dimension - 1], index_owner)
    tables.program.decrement_depth()
    return bounds
