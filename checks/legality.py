"""The table that maps each node kind to its legality rules."""

from typing import Final

from adalyze.analysis.queries.diagnostics import DiagnosticCode as Code
from adalyze.checks import (
    categorization,
    choices,
    conformance,
    cycles,
    expressions,
    homographs,
    iterators,
    jumps,
    library_units,
    overriding_indicators,
    renamings,
    variables,
)
from adalyze.checks.walk import NodeRule
from adalyze.syntax import node_classes
from adalyze.syntax.kinds import NODE_KINDS, NodeKind

_RULE_TABLES: Final[dict[frozenset[str], list[list[NodeRule]]]] = {}


def _list_rules() -> list[tuple[list[NodeKind], NodeRule, list[Code]]]:
    """Return each rule with the kinds of node that it checks and the codes that it can report."""
    body_kinds: list[NodeKind] = [kind for kind in node_classes.BODY_NODE.members if kind != NodeKind.ACCEPT_STMT_BODY]
    instantiation_kinds = [NodeKind.GENERIC_PACKAGE_INSTANTIATION, NodeKind.GENERIC_SUBP_INSTANTIATION]
    return [
        ([NodeKind.DEFINING_NAME], homographs.check_duplicate_declaration, [Code.DUPLICATE, Code.COMPLETION]),
        (
            [NodeKind.PARAM_SPEC, NodeKind.DISCRIMINANT_SPEC, NodeKind.COMPONENT_DECL],
            homographs.check_premature_use,
            [Code.UNDECLARED],
        ),
        ([NodeKind.ASSOC_LIST], homographs.check_duplicate_associations, [Code.DUPLICATE]),
        (body_kinds, conformance.check_body, [Code.COMPLETION, Code.MISSING_UNIT]),
        (
            [
                NodeKind.SUBP_BODY,
                NodeKind.PACKAGE_BODY,
                NodeKind.TASK_BODY,
                NodeKind.PROTECTED_BODY,
                NodeKind.DECL_BLOCK,
            ],
            conformance.check_missing_bodies,
            [Code.COMPLETION],
        ),
        (node_classes.BASE_PACKAGE_DECL.members, conformance.check_package_items, [Code.SYNTAX]),
        ([NodeKind.ASSIGN_STMT], variables.check_assignment, [Code.NOT_VARIABLE]),
        ([NodeKind.CALL_EXPR, NodeKind.CALL_STMT], variables.check_output_actuals, [Code.NOT_VARIABLE]),
        (instantiation_kinds, variables.check_in_out_actuals, [Code.NOT_VARIABLE]),
        (
            [NodeKind.OBJECT_DECL, NodeKind.NO_TYPE_OBJECT_RENAMING_DECL],
            renamings.check_object_renaming,
            [Code.RENAMING],
        ),
        ([NodeKind.SUBP_RENAMING_DECL], renamings.check_subprogram_renaming, [Code.RENAMING]),
        (
            [NodeKind.GENERIC_PACKAGE_RENAMING_DECL, NodeKind.GENERIC_SUBP_RENAMING_DECL],
            renamings.check_generic_renaming,
            [Code.RENAMING],
        ),
        ([NodeKind.GENERIC_PACKAGE_INSTANTIATION], renamings.check_instance_renamings, [Code.RENAMING]),
        (
            [NodeKind.OVERRIDING_OVERRIDING, NodeKind.OVERRIDING_NOT_OVERRIDING],
            overriding_indicators.check_overriding_indicator,
            [Code.OVERRIDING],
        ),
        ([NodeKind.EXIT_STMT], jumps.check_exit_statement, [Code.EXIT]),
        ([NodeKind.GOTO_STMT], jumps.check_goto_statement, [Code.JUMP]),
        (
            [NodeKind.RETURN_STMT, NodeKind.EXTENDED_RETURN_STMT],
            jumps.check_return_statement,
            [Code.JUMP, Code.TYPE_MISMATCH],
        ),
        ([NodeKind.NAMED_STMT], jumps.check_named_statement, [Code.WRONG_END_NAME]),
        (
            [NodeKind.CASE_STMT, NodeKind.CASE_EXPR, *node_classes.VARIANT_PART.members],
            choices.check_choices,
            [Code.CHOICES, Code.TYPE_MISMATCH, Code.AMBIGUOUS],
        ),
        (
            [NodeKind.AGGREGATE, NodeKind.NULL_RECORD_AGGREGATE],
            expressions.check_aggregate,
            [Code.CHOICES, Code.TYPE_MISMATCH],
        ),
        ([NodeKind.DOTTED_NAME], expressions.check_prefixed_view, [Code.NO_COMPONENT]),
        ([NodeKind.ATTRIBUTE_REF], expressions.check_attribute_prefix, [Code.WRONG_KIND]),
        ([NodeKind.CALL_EXPR], expressions.check_conversion, [Code.TYPE_MISMATCH]),
        ([NodeKind.ATTRIBUTE_REF], expressions.check_access_prefix, [Code.WRONG_KIND]),
        ([NodeKind.NOT_NULL_PRESENT], expressions.check_null_exclusion, [Code.TYPE_MISMATCH]),
        ([NodeKind.SIMPLE_DECL_STMT], expressions.check_statement_declaration, [Code.SYNTAX]),
        ([NodeKind.INT_LITERAL], expressions.check_integer_literal, [Code.SYNTAX]),
        ([NodeKind.FOR_LOOP_SPEC], iterators.check_iterator_subtype, [Code.TYPE_MISMATCH]),
        ([NodeKind.FOR_LOOP_SPEC], iterators.check_iterated_array, [Code.RENAMING]),
        ([NodeKind.ASPECT_ASSOC], iterators.check_iterator_aspect, [Code.WRONG_KIND]),
        ([NodeKind.PRAGMA_NODE], categorization.check_library_unit_pragma, [Code.LIBRARY_UNIT]),
        ([NodeKind.COMPILATION_UNIT], categorization.check_categorized_unit, [Code.LIBRARY_UNIT]),
        ([NodeKind.COMPILATION_UNIT], library_units.check_body_profile, [Code.LIBRARY_UNIT]),
        (instantiation_kinds, renamings.check_in_out_renamings, [Code.RENAMING]),
        ([NodeKind.COMPILATION_UNIT], library_units.check_context_clause, [Code.LIBRARY_UNIT]),
        ([NodeKind.COMPILATION_UNIT], library_units.check_compilation_unit, [Code.LIBRARY_UNIT]),
        ([NodeKind.WITH_CLAUSE], library_units.check_with_clause, [Code.LIBRARY_UNIT]),
        ([NodeKind.USE_PACKAGE_CLAUSE], library_units.check_use_clause, [Code.LIBRARY_UNIT, Code.WRONG_KIND]),
        ([NodeKind.PACKAGE_RENAMING_DECL], library_units.check_package_renaming, [Code.LIBRARY_UNIT, Code.RENAMING]),
        ([NodeKind.DOTTED_NAME], library_units.check_expanded_name, [Code.LIBRARY_UNIT]),
        (node_classes.BODY_STUB.members, library_units.check_body_stub, [Code.LIBRARY_UNIT, Code.DUPLICATE]),
        (instantiation_kinds, library_units.check_instantiation, [Code.WRONG_KIND, Code.NO_MATCH]),
        ([NodeKind.CONCRETE_TYPE_DECL], cycles.check_derivation_cycle, [Code.CYCLE]),
        ([NodeKind.COMPILATION_UNIT], cycles.check_dependency_cycle, [Code.CYCLE]),
    ]


def get_rule_table(enabled_names: frozenset[str]) -> list[list[NodeRule]]:
    """Return, indexed by node kind, the rules that can report a code in `enabled_names`."""
    rules_by_kind = _RULE_TABLES.get(enabled_names)
    if rules_by_kind is None:
        rules_by_kind = [[] for _ in range(len(NODE_KINDS))]
        for kinds, rule, codes in _list_rules():
            if not enabled_names.isdisjoint(codes):
                for kind in kinds:
                    rules_by_kind[kind].append(rule)
        _RULE_TABLES[enabled_names] = rules_by_kind
    return rules_by_kind
