"""Finds out whether a set of units uses a type as a number."""

from contextlib import suppress
from typing import Final, final

from adalyze.analysis.queries.entry import Query, get_node_program, get_tree_tables
from adalyze.analysis.queries.inheritance import get_type_name
from adalyze.analysis.queries.model import (
    InterpretationKind,
    SemanticTables,
    Type,
)
from adalyze.analysis.queries.resolution import get_interpretation
from adalyze.analysis.unit import AnalysisUnit
from adalyze.lexer.errors import PropertyError
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node, get_root
from adalyze.syntax.wrapping import get_tree, wrap

_NUMERIC_OPERATORS: Final = KindSet(
    *(NodeKind.OP_PLUS, NodeKind.OP_MINUS, NodeKind.OP_MULT, NodeKind.OP_DIV, NodeKind.OP_MOD, NodeKind.OP_REM),
    *(NodeKind.OP_POW, NodeKind.OP_ABS, NodeKind.OP_AND, NodeKind.OP_OR, NodeKind.OP_XOR, NodeKind.OP_NOT),
)
_NUMERIC_USES: Final = (
    _NUMERIC_OPERATORS
    | node_classes.GENERIC_INSTANTIATION
    | KindSet(NodeKind.CALL_EXPR, NodeKind.SUBTYPE_DECL, NodeKind.DERIVED_TYPE_DEF)
)


@final
class NumericUsage:
    """The types of operations, conversions, subtypes, derived types and generic actuals in `units`, found on demand."""

    def __init__(self, units: list[AnalysisUnit]) -> None:
        self._used_types: set[Node] = set()
        self._pending_units = dict.fromkeys(units)
        # The units all of whose clients have been searched.
        self._completed_units: set[AnalysisUnit] = set()

    def is_used_numerically(self, type_name: Node) -> bool:
        """Return whether the type whose first defining name is `type_name` has such a use."""
        unit = type_name.tree.unit
        self.add_unit(unit)
        if type_name not in self._used_types and unit not in self._completed_units:
            for client in wrap(type_name).p_filter_is_imported_by(list(self._pending_units), True):
                self.add_unit(client)
                if type_name in self._used_types:
                    return True
            self._completed_units.add(unit)
        return type_name in self._used_types

    def add_unit(self, unit: AnalysisUnit) -> None:
        """Record the uses in `unit`, unless that has been done."""
        root = get_root(get_tree(unit))
        if unit not in self._pending_units or not root.is_present:
            return
        del self._pending_units[unit]
        with suppress(PropertyError), Query(get_node_program(root)):
            tables = get_tree_tables(root)
            for node in root.find_descendants(_NUMERIC_USES):
                for operand in _get_operands(node, tables):
                    interpretation = get_interpretation(operand, tables) if operand.is_present else None
                    if interpretation is not None:
                        entity = interpretation.entity
                        self._used_types.add(get_type_name(entity if isinstance(entity, Type) else interpretation.type))


def _get_operands(node: Node, tables: SemanticTables) -> list[Node]:
    """Return the expressions and subtype marks whose types `node` uses as numbers."""
    if node.is_op:
        return [node.parent, *(operand for operand in node.parent.children if operand != node)]
    if node.kind == NodeKind.CALL_EXPR:
        interpretation = get_interpretation(node, tables)
        is_conversion = interpretation is not None and interpretation.kind == InterpretationKind.CONVERSION
        return [node, *(item.get_field(fields.R_EXPR) for item in node.f_suffix.children)] if is_conversion else []
    if node.is_generic_instantiation:
        return [actual.get_field(fields.R_EXPR) for actual in node.f_params.children]
    return [
        (node.f_subtype if node.kind == NodeKind.SUBTYPE_DECL else node.f_subtype_indication).get_field(fields.NAME)
    ]
