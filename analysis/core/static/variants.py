"""Determines the variant that the discriminants of an aggregate select (RM 3.8.1, 4.3.1(17))."""

import bisect
import contextlib
import operator

from adalyze.analysis.core.model.entities import Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.tables import SemanticTables
from adalyze.analysis.core.resolution import complete_contexts
from adalyze.analysis.core.scopes import parts
from adalyze.analysis.core.static import evaluation
from adalyze.analysis.core.static.arithmetic import NotStaticError
from adalyze.analysis.core.static.evaluation import Substitutions
from adalyze.analysis.core.types import components, views
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node


def find_selected_variant(
    variant_part: Node,
    tables: SemanticTables,
    derivation_chain: list[Type],
    values: dict[Node, Node],
    values_tables: SemanticTables,
) -> Node:
    """Return the selected variant of `variant_part`, or NULL_NODE if the selection is not static.

    `derivation_chain` lists the types from that of the aggregate to the one that declares `variant_part`. `values`
    maps the first defining name of each component to its expression in the aggregate.
    """
    substitutions: Substitutions = {}
    for discriminant in components.get_discriminants(derivation_chain[0], None):
        name = parts.get_first_part(discriminant).name
        expression = values.get(name, NULL_NODE)
        if expression.kind == NodeKind.BOX_EXPR:
            value = evaluation.try_evaluate_integer(discriminant.decl.f_default_expr, discriminant.scope.tables, {})
        else:
            value = _evaluate_value_or_lower_bound(expression, values_tables) if expression.is_present else None
        if value is not None:
            substitutions[name] = value
    for derived_type in derivation_chain[:-1]:
        _bind_parent_discriminants(derived_type, substitutions)
    governing_value = evaluation.try_evaluate_integer(variant_part.f_discr_name, tables, substitutions)
    return NULL_NODE if governing_value is None else _find_covering_variant(variant_part, tables, governing_value)


def _find_covering_variant(variant_part: Node, tables: SemanticTables, value: int) -> Node:
    index = tables.static_values.get(variant_part)
    if not isinstance(index, _VariantIndex):
        index = tables.static_values[variant_part] = _VariantIndex(variant_part, tables)
    position = bisect.bisect_right(index.intervals, value, key=operator.itemgetter(0))
    if position > 0 and value <= index.intervals[position - 1][1]:
        return index.intervals[position - 1][2]
    with contextlib.suppress(NotStaticError):
        for choice in index.other_choices:
            if evaluation.is_covered_by_choices(value, [choice], tables, {}):
                return choice.parent.parent
    return NULL_NODE


class _VariantIndex:
    """The choices of a variant part: sorted intervals with their variants, and `others` and the subtype choices."""

    def __init__(self, variant_part: Node, tables: SemanticTables) -> None:
        self.intervals: list[tuple[int, int, Node]] = []
        self.other_choices: list[Node] = []
        for variant in variant_part.f_variant.children:
            for choice in variant.f_choices.children:
                is_range = choice.kind == NodeKind.BIN_OP and choice.f_op.kind == NodeKind.OP_DOUBLE_DOT
                low = evaluation.try_evaluate_integer(choice.f_left if is_range else choice, tables, {})
                high = evaluation.try_evaluate_integer(choice.f_right, tables, {}) if is_range else low
                if low is None or high is None:
                    self.other_choices.append(choice)
                elif low <= high:
                    self.intervals.append((low, high, variant))
        self.intervals.sort(key=operator.itemgetter(0))


def _evaluate_value_or_lower_bound(node: Node, tables: SemanticTables) -> int | None:
    """Return the value of `node`, or else the lower bound of its subtype, or None.

    A discriminant value need not be static if all values of its subtype select the same variant.
    """
    value = evaluation.try_evaluate_integer(node, tables, {})
    interpretation = complete_contexts.get_interpretation(node, tables)
    if value is not None or interpretation is None:
        return value
    try:
        first = evaluation.evaluate_subtype_bounds(interpretation.type, {})[0]
    except NotStaticError:
        return None
    return first if isinstance(first, int) else None


def _bind_parent_discriminants(derived_type: Type, substitutions: Substitutions) -> None:
    constraint, owner = derived_type.definition.f_subtype_indication.f_constraint, derived_type
    if not constraint.is_present:
        constraint, owner = components.find_constraint(views.get_referenced_type(derived_type))
    discriminants = components.get_discriminants(views.get_referenced_type(derived_type), None)
    for position, association in enumerate(constraint.f_constraints.children):
        selectors = [selector.symbol for selector in association.f_ids.children]
        value = evaluation.try_evaluate_integer(association.f_constraint_expr, owner.scope.tables, substitutions)
        for index, discriminant in enumerate(discriminants):
            is_associated = discriminant.symbol in selectors if selectors else index == position
            if is_associated and value is not None and discriminant.kind == EntityKind.DISCRIMINANT:
                substitutions.setdefault(parts.get_first_part(discriminant).name, value)
