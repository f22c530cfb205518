"""The two passes of overload resolution (RM 8.6).

`collect_interpretations` runs bottom-up and computes, once, the possible interpretations of an expression without its
context. `resolve_expression` runs top-down: it selects one by the expected type, records it and resolves the operands.
Both iterate over a chain of left operands or prefixes, so only nested expressions consume stack.
"""

from typing import final

from mypy_extensions import mypyc_attr

from adalyze.analysis.core.model import type_kinds
from adalyze.analysis.core.model.diagnostics import DiagnosticCode, SemanticDiagnostic
from adalyze.analysis.core.model.entities import Entity, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.interpretations import Interpretation, InterpretationKind, create_failure
from adalyze.analysis.core.model.placeholder_types import NO_VALUE, PROCEDURE_CALL, UNKNOWN_TYPE
from adalyze.analysis.core.model.regions import LookupContext, Scope
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import aggregates, attributes, calls, expressions, names, operators, ranges
from adalyze.analysis.core.scopes import lookup, lookup_contexts, units
from adalyze.analysis.core.types import compatibility, views
from adalyze.syntax import node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Resolver:
    """Resolves the expressions of one complete context, in one lookup context."""

    def __init__(self, context: LookupContext, diagnostics: list[SemanticDiagnostic]) -> None:
        self.context = context
        self.tables = context.scope.tables
        self.diagnostics = diagnostics
        self.collected: dict[Node, list[Interpretation]] = {}
        self.assignment_target = NULL_NODE  # The name that `@` denotes.
        self._nested_resolvers: dict[Node, Resolver] | None = None

    def get_nested_resolver(self, scope_node: Node, part: Node) -> Resolver:
        """Return the cached resolver for `part`, a child of `scope_node`, in the scope that `scope_node` opens."""
        if self._nested_resolvers is None:
            self._nested_resolvers = {}
        nested_resolver = self._nested_resolvers.get(scope_node)
        if nested_resolver is None:
            nested_resolver = Resolver(
                LookupContext(lookup_contexts.get_scope(scope_node, self.tables), part.first), self.diagnostics
            )
            nested_resolver.assignment_target = self.assignment_target
            self._nested_resolvers[scope_node] = nested_resolver
        return nested_resolver

    def create_at_position(self, position: int) -> Resolver:
        return Resolver(LookupContext(self.context.scope, position), self.diagnostics)

    def create_in_scope(self, scope: Scope, position: int) -> Resolver:
        return Resolver(LookupContext(scope, position), self.diagnostics)

    def create_speculative_resolver(self) -> Resolver:
        """Return a resolver with the same lookup context whose diagnostics are discarded."""
        return Resolver(self.context, [])

    def get_standard_type(self, symbol: str) -> Type:
        return units.get_standard_type(self.tables, symbol)

    def collect_interpretations(self, node: Node) -> list[Interpretation]:
        """Return the possible interpretations of `node`, or a FAILED one if it has none. The list is never empty."""
        interpretations = self.collected.get(node)
        if interpretations is not None:
            return interpretations
        leftmost = _find_leftmost_child(node)
        if leftmost.is_present and _find_leftmost_child(leftmost).is_present:
            chain: list[Node] = []
            while leftmost.is_present and leftmost not in self.collected:
                chain.append(leftmost)
                leftmost = _find_leftmost_child(leftmost)
            for chain_node in reversed(chain):
                self.collected[chain_node] = self._interpret_node(chain_node)
        interpretations = self.collected[node] = self._interpret_node(node)
        return interpretations

    def _interpret_node(self, node: Node) -> list[Interpretation]:
        kind = node.kind
        if kind == NodeKind.IDENTIFIER:
            interpretations = names.collect_direct_name_interpretations(self, node)
        elif kind == NodeKind.DOTTED_NAME:
            interpretations = names.collect_selected_component_interpretations(self, node)
        elif kind == NodeKind.CALL_EXPR:
            interpretations = calls.collect_call_interpretations(self, node)
        elif kind == NodeKind.EXPLICIT_DEREF:
            interpretations = names.collect_dereference_interpretations(self, node)
        elif kind == NodeKind.ATTRIBUTE_REF:
            return attributes.collect_attribute_interpretations(self, node)
        elif kind == NodeKind.BIN_OP and node.f_op.kind == NodeKind.OP_DOUBLE_DOT:
            return ranges.collect_range_interpretations(self, node)
        elif (
            kind == NodeKind.BIN_OP
            or kind == NodeKind.RELATION_OP
            or kind == NodeKind.UN_OP
            or kind == NodeKind.CONCAT_OP
            or kind == NodeKind.CONCAT_OPERAND
        ):
            return operators.collect_operator_interpretations(self, node)
        else:
            return expressions.collect_expression_interpretations(self, node)
        return names.add_generalized_references(self, interpretations)

    def accepts_type(self, expected: Type, node: Node) -> bool:
        """Return whether `node` has an interpretation that is acceptable for the type `expected`."""
        if expressions.propagates_expected_type(node):
            return expressions.dependents_accept_type(self, expected, node)
        for interpretation in self.collect_interpretations(node):
            if self._is_acceptable(expected, interpretation):
                return True
        return False

    def _is_acceptable(self, expected: Type, interpretation: Interpretation) -> bool:
        excluded = interpretation.excluded
        if interpretation.kind == InterpretationKind.RANGE or (
            excluded is not None and views.get_base_type(expected) in excluded
        ):
            return False
        return compatibility.covers_type(expected, interpretation.type, self.context)

    def resolve_expression(self, node: Node, expected: Type) -> Type:
        """Resolve `node`, if present, and return its type. If `expected` is UNKNOWN_TYPE, any name is acceptable."""
        if not node.is_present:
            return UNKNOWN_TYPE
        interpretation = self.select_interpretation(node, expected)
        self.commit_interpretation(interpretation)
        return interpretation.type

    def select_interpretation(self, node: Node, expected: Type) -> Interpretation:
        if expressions.propagates_expected_type(node):
            interpretation = Interpretation(node, InterpretationKind.VALUE, expected)
            interpretation.expected = expected
            return interpretation
        interpretations = self.collect_interpretations(node)
        acceptable = interpretations
        if expected is not UNKNOWN_TYPE:
            acceptable = [candidate for candidate in interpretations if self._is_acceptable(expected, candidate)]
        if not acceptable:
            selected = self._report_mismatch(node, expected, interpretations)
        else:
            selected = self.disambiguate_overloads(node, acceptable, expected)
            if type_kinds.is_context_dependent(selected.type.type_kind):
                selected.type = self.infer_contextual_type(selected.type, expected)
        selected.expected = expected
        return selected

    def infer_contextual_type(self, actual: Type, expected: Type) -> Type:
        if not type_kinds.is_placeholder(expected.type_kind):
            return expected
        if actual.type_kind == TypeKind.CHARACTER:
            return self.get_standard_type("character")
        if actual.type_kind == TypeKind.STRING or actual.type_kind == TypeKind.CONCATENATION:
            actual = compatibility.infer_concatenation_type(actual, self.context)
            if type_kinds.is_placeholder(actual.type_kind) and compatibility.covers_type(
                self.get_standard_type("string"), actual, self.context
            ):
                return self.get_standard_type("string")
        return actual

    def _report_mismatch(self, node: Node, expected: Type, interpretations: list[Interpretation]) -> Interpretation:
        values = [
            interpretation
            for interpretation in interpretations
            if interpretation.is_value and interpretation.type is not PROCEDURE_CALL
        ]
        if values and expected is not PROCEDURE_CALL:
            message = f"expected {views.describe_type(expected)}, found {views.describe_type(values[0].type)}"
            diagnostic = self.report_diagnostic(node, DiagnosticCode.TYPE_MISMATCH, message)
            diagnostic.expected = expected
            diagnostic.actual = values[0].type
        elif (
            not values
            and interpretations[0].type is NO_VALUE
            and calls.find_callable_profile(interpretations[0]) is not None
        ):
            diagnostic = self.report_diagnostic(
                node, DiagnosticCode.NO_MATCH, f"{names.quote_node(node)} cannot be called without arguments"
            )
        else:
            expected_description = "a procedure call" if expected is PROCEDURE_CALL else "a value"
            diagnostic = self.report_diagnostic(
                node, DiagnosticCode.WRONG_KIND, f"{names.quote_node(node)} is not {expected_description}"
            )
        for interpretation in interpretations:
            if interpretation.entity is not None and interpretation.entity.is_overloadable:
                reason = (
                    f"gives {views.describe_type(interpretation.type)}"
                    if interpretation.is_value
                    else "needs arguments"
                )
                diagnostic.candidates.append((interpretation.entity, reason))
        return self.disambiguate_overloads(node, interpretations, UNKNOWN_TYPE)

    def disambiguate_overloads(self, node: Node, acceptable: list[Interpretation], expected: Type) -> Interpretation:
        """Return the interpretation in `acceptable` that the preference rules select.

        If several remain, return a FAILED one and report an ambiguity. The diagnostic is a CONSEQUENCE if `expected` or
        the type of a collected interpretation is unknown.
        """
        if len(acceptable) == 1:
            return acceptable[0]
        ranks = [operators.compute_preference_rank(interpretation, expected) for interpretation in acceptable]
        highest_rank = max(ranks)
        preferred = [interpretation for index, interpretation in enumerate(acceptable) if ranks[index] == highest_rank]
        entities = [interpretation.entity for interpretation in preferred if interpretation.entity is not None]
        if len(entities) == len(preferred) > 1:
            preferred = [
                interpretation for interpretation in preferred if not self._is_hidden(interpretation, entities)
            ]
        if len(preferred) == 1 or all(
            interpretation.type.type_kind == TypeKind.CONCATENATION for interpretation in preferred
        ):
            return preferred[0]
        failed = Interpretation(node, InterpretationKind.FAILED, UNKNOWN_TYPE)
        failed.candidates = [interpretation.entity for interpretation in preferred if interpretation.entity is not None]
        if views.get_base_type(expected) is UNKNOWN_TYPE or self._has_unknown_type():
            self.report_diagnostic(
                node,
                DiagnosticCode.CONSEQUENCE,
                f"{names.quote_node(node)} cannot be told apart without a type that is unknown",
            )
        else:
            diagnostic = self.report_diagnostic(
                node, DiagnosticCode.AMBIGUOUS, f"{names.quote_node(node)} is ambiguous"
            )
            diagnostic.candidates = [(entity, "matches too") for entity in failed.candidates]
        return failed

    def _is_hidden(self, interpretation: Interpretation, entities: list[Entity]) -> bool:
        entity = interpretation.entity
        return entity is not None and entity.is_overloadable and lookup.is_hidden(self.context, entity, entities)

    def _has_unknown_type(self) -> bool:
        return any(
            views.get_base_type(interpretation.type) is UNKNOWN_TYPE
            for interpretations in self.collected.values()
            for interpretation in interpretations
        )

    def commit_interpretation(self, interpretation: Interpretation) -> None:
        """Record `interpretation` as the selected one, and resolve its subexpressions."""
        current: Interpretation | None = interpretation
        while current is not None:
            self.tables.interpretations[current.node] = current
            current = self._resolve_children(current)

    def _resolve_children(self, interpretation: Interpretation) -> Interpretation | None:
        """Resolve the operands of `interpretation`. Return the interpretation of the leftmost one, uncommitted."""
        node = interpretation.node
        kind = node.kind
        if kind == NodeKind.IDENTIFIER:
            return None
        if kind == NodeKind.DOTTED_NAME:
            self.tables.interpretations[node.f_suffix] = interpretation
            return self.select_prefix(interpretation)
        if kind == NodeKind.CALL_EXPR:
            return calls.resolve_call_children(self, interpretation)
        if kind == NodeKind.EXPLICIT_DEREF:
            return self.select_prefix(interpretation)
        if kind == NodeKind.ATTRIBUTE_REF:
            return attributes.resolve_attribute_children(self, interpretation)
        if kind == NodeKind.BIN_OP and node.f_op.kind == NodeKind.OP_DOUBLE_DOT:
            ranges.resolve_range_bounds(self, interpretation)
            return None
        if (
            kind == NodeKind.BIN_OP
            or kind == NodeKind.RELATION_OP
            or kind == NodeKind.UN_OP
            or kind == NodeKind.CONCAT_OP
            or kind == NodeKind.CONCAT_OPERAND
        ):
            return operators.resolve_operator_children(self, interpretation)
        if kind in node_classes.BASE_AGGREGATE:
            aggregates.resolve_aggregate(self, node, interpretation.type)
            return None
        return expressions.resolve_expression_children(self, interpretation)

    def select_prefix(self, interpretation: Interpretation) -> Interpretation | None:
        """Return the prefix of `interpretation`. After a failure, it still resolves if it is unambiguous by itself."""
        if interpretation.prefix is not None:
            return interpretation.prefix
        leftmost = _find_leftmost_child(interpretation.node)
        return self.select_interpretation(leftmost, UNKNOWN_TYPE) if leftmost.is_present else None

    def record_entity(self, name: Node, entity: Entity) -> Interpretation:
        """Record that `name`, a selector or a name that the visibility rules do not resolve, denotes `entity`."""
        interpretation = Interpretation(
            name,
            InterpretationKind.TYPE_MARK if entity.kind == EntityKind.TYPE else InterpretationKind.NAME,
            NO_VALUE,
            entity,
        )
        self.tables.interpretations[name] = interpretation
        if name.kind == NodeKind.DOTTED_NAME:
            self.tables.interpretations[name.f_suffix] = interpretation
        return interpretation

    def report_diagnostic(self, node: Node, code: DiagnosticCode, message: str) -> SemanticDiagnostic:
        diagnostic = SemanticDiagnostic(node, code, message)
        self.diagnostics.append(diagnostic)
        return diagnostic

    def report_failure(self, node: Node, code: DiagnosticCode, message: str) -> list[Interpretation]:
        """Report a diagnostic on `node` and return a list with one FAILED interpretation.

        For a dotted name the diagnostic is on the selector, because the error is not in the prefix.
        """
        self.report_diagnostic(node.f_suffix if node.kind == NodeKind.DOTTED_NAME else node, code, message)
        return create_failure(node)


def _find_leftmost_child(node: Node) -> Node:
    kind = node.kind
    if kind == NodeKind.DOTTED_NAME or kind == NodeKind.EXPLICIT_DEREF or kind == NodeKind.UPDATE_ATTRIBUTE_REF:
        return node.f_prefix
    if kind == NodeKind.ATTRIBUTE_REF:
        # The prefix of GNAT's 'Enabled names a check, which is not an entity.
        return NULL_NODE if node.f_attribute.symbol == "enabled" else node.f_prefix
    if kind == NodeKind.CALL_EXPR:
        return node.f_name
    return node.f_left if kind == NodeKind.BIN_OP or kind == NodeKind.RELATION_OP else NULL_NODE
