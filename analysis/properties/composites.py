"""Aggregates, allocators, conditional expressions and concatenations."""

from typing import cast

from adalyze.analysis.properties import adapters
from adalyze.analysis.properties.registry import node_property
from adalyze.analysis.queries.associations import match_aggregate_components
from adalyze.analysis.queries.resolution import (
    get_allocated_subtype_mark,
    get_dependent_expressions,
)
from adalyze.analysis.queries.types import get_denoted_subtype
from adalyze.analysis.records import (
    ParamActual,
)
from adalyze.syntax import nodes as N
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap


def sort_in_source_order(pairs: list[ParamActual]) -> list[ParamActual]:
    return sorted(pairs, key=lambda pair: unwrap(pair.actual).first if pair.actual else 0)


@node_property("p_aggregate_params")
def get_aggregate_params(aggregate: N.BaseAggregate) -> list[ParamActual]:
    """Each component of a record aggregate with its expression, in source order.

    Positional associations and `others` follow the variant that the discriminants select. Empty for an array or a
    container.
    """
    pairs = [
        ParamActual(adapters.to_defining_name(component), cast("N.Expr", wrap(value, get_rebindings(aggregate))))
        for component, value in match_aggregate_components(unwrap(aggregate), adapters.get_node_tables(aggregate))
    ]
    return sort_in_source_order(pairs)


@node_property("p_is_subaggregate")
def is_subaggregate(aggregate: N.BaseAggregate) -> bool:
    """Whether this is a subaggregate: an inner dimension of a multidimensional array aggregate (RM 4.3.3(6))."""
    interpretation = adapters.find_interpretation(aggregate)
    return interpretation is not None and interpretation.left is not None


@node_property("p_subaggregate_array_type")
def find_subaggregate_array_type(aggregate: N.BaseAggregate) -> N.BaseTypeDecl | None:
    """The type of the array aggregate that contains this subaggregate; None for any other aggregate."""
    interpretation = adapters.find_interpretation(aggregate)
    is_inner_dimension = interpretation is not None and is_subaggregate(aggregate)
    return adapters.to_type_decl(interpretation.type, aggregate) if interpretation and is_inner_dimension else None


@node_property("p_subaggregate_dimension")
def get_subaggregate_dimension(aggregate: N.BaseAggregate) -> int:
    """The zero-based array dimension of this aggregate. It is 0 unless this is a subaggregate."""
    dimension = 0
    while is_subaggregate(aggregate):
        aggregate = cast("N.BaseAggregate", wrap(unwrap(aggregate).parent.parent.parent, get_rebindings(aggregate)))
        dimension += 1
    return dimension


@node_property("p_get_allocated_type")
def get_allocated_type(allocator: N.Allocator) -> N.BaseTypeDecl | None:
    """The subtype that is named after `new`."""
    subtype_mark = get_allocated_subtype_mark(unwrap(allocator))
    return adapters.to_type_decl(
        get_denoted_subtype(subtype_mark, adapters.get_node_lookup_context(allocator)), allocator
    )


def _wrap_expressions(nodes: list[Node], owner: AdaNode) -> list[N.Expr]:
    return [cast("N.Expr", wrap(node, get_rebindings(owner))) for node in nodes if node.is_present]


@node_property("p_dependent_exprs")
def get_dependent_exprs(expr: N.CondExpr) -> list[N.Expr]:
    """The dependent expressions: those after `then`, `else` and `=>`."""
    return _wrap_expressions(get_dependent_expressions(unwrap(expr)), expr)


@node_property("p_operands")
def get_operands(expr: N.ConcatOp) -> list[N.Expr]:
    """All the operands, from left to right."""
    node = unwrap(expr)
    return _wrap_expressions(
        [node.f_first_operand, *(concat_operand.f_operand for concat_operand in node.f_other_operands.children)], expr
    )
