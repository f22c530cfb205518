"""The kinds of complete contexts (RM 8.6), and the function that resolves each."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from adalyze.analysis.core.model.placeholder_types import ANY_DISCRETE
from adalyze.analysis.core.resolution import (
    aspects,
    context_clauses,
    declarations,
    expressions,
    iteration,
    pragmas,
    procedural_iterators,
    statements,
)
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver

Handler = Callable[["Resolver", Node], None]


def build_handler_table() -> dict[NodeKind, Handler]:
    table: list[tuple[list[NodeKind], Handler]] = [
        ([NodeKind.ASSIGN_STMT], statements.resolve_assignment),
        ([NodeKind.CALL_STMT], statements.resolve_call_statement),
        (
            [
                NodeKind.IF_STMT,
                NodeKind.ELSIF_STMT_PART,
                NodeKind.WHILE_LOOP_SPEC,
                NodeKind.SELECT_WHEN_PART,
                NodeKind.SELECT_WHEN_PART_WITH_PRAGMAS,
                NodeKind.CONDITIONAL_STMT,
                NodeKind.FOR_LOOP_ITER_FILTER,
            ],
            statements.resolve_condition,
        ),
        ([NodeKind.CASE_STMT], statements.resolve_case_statement),
        ([NodeKind.EXIT_STMT, NodeKind.CONTINUE_STMT], statements.resolve_exit_statement),
        ([NodeKind.GOTO_STMT], statements.resolve_goto_statement),
        ([NodeKind.RETURN_STMT], statements.resolve_return_statement),
        ([NodeKind.RAISE_STMT], expressions.resolve_raise_operands),
        ([NodeKind.EXCEPTION_HANDLER], statements.resolve_exception_handler),
        ([NodeKind.DELAY_STMT], statements.resolve_delay_statement),
        ([NodeKind.ABORT_STMT], statements.resolve_abort_statement),
        ([NodeKind.ACCEPT_STMT, NodeKind.ACCEPT_STMT_WITH_STMTS], statements.resolve_accept_statement),
        ([NodeKind.REQUEUE_STMT], statements.resolve_requeue_statement),
        ([NodeKind.FOR_LOOP_SPEC], _resolve_loop_specification),
        ([NodeKind.PROCEDURAL_LOOP_SPEC], procedural_iterators.resolve_procedural_iterator),
        ([NodeKind.PARALLEL_LOOP_STMT, NodeKind.PARALLEL_BLOCK], iteration.resolve_chunk_specification),
        (
            [NodeKind.OBJECT_DECL, NodeKind.EXTENDED_RETURN_STMT_OBJECT_DECL, NodeKind.NO_TYPE_OBJECT_RENAMING_DECL],
            declarations.resolve_object_declaration,
        ),
        (
            [NodeKind.COMPONENT_DECL, NodeKind.DISCRIMINANT_SPEC, NodeKind.PARAM_SPEC],
            declarations.resolve_object_declaration,
        ),
        ([NodeKind.NUMBER_DECL], declarations.resolve_number_declaration),
        ([NodeKind.EXCEPTION_DECL], declarations.resolve_exception_declaration),
        ([NodeKind.SUBTYPE_DECL], declarations.resolve_subtype_declaration),
        ([NodeKind.DERIVED_TYPE_DEF, NodeKind.TYPE_ACCESS_DEF], declarations.resolve_definition_subtype),
        (
            [NodeKind.PARENT_LIST, NodeKind.FORMAL_TYPE_DECL, NodeKind.INCOMPLETE_FORMAL_TYPE_DECL],
            declarations.resolve_subtype_marks,
        ),
        (
            [NodeKind.SIGNED_INT_TYPE_DEF, NodeKind.MOD_INT_TYPE_DEF, NodeKind.FLOATING_POINT_DEF],
            declarations.resolve_numeric_definition,
        ),
        (
            [NodeKind.ORDINARY_FIXED_POINT_DEF, NodeKind.DECIMAL_FIXED_POINT_DEF],
            declarations.resolve_numeric_definition,
        ),
        ([NodeKind.ARRAY_TYPE_DEF], declarations.resolve_array_definition),
        ([NodeKind.ENTRY_SPEC, NodeKind.ENTRY_INDEX_SPEC], declarations.resolve_entry_family),
        ([NodeKind.VARIANT_PART, NodeKind.VARIANT_PART_WITH_PRAGMAS], declarations.resolve_variant_part),
        ([NodeKind.SUBP_SPEC], declarations.resolve_result_subtype),
        ([NodeKind.EXPR_FUNCTION], declarations.resolve_expression_function),
        ([NodeKind.ENTRY_BODY], declarations.resolve_entry_barrier),
        ([NodeKind.SUBP_RENAMING_DECL], declarations.resolve_subprogram_renaming),
        (
            [NodeKind.CONCRETE_FORMAL_SUBP_DECL, NodeKind.ABSTRACT_FORMAL_SUBP_DECL],
            declarations.resolve_formal_subprogram,
        ),
        (
            [
                NodeKind.PACKAGE_RENAMING_DECL,
                NodeKind.GENERIC_PACKAGE_RENAMING_DECL,
                NodeKind.GENERIC_SUBP_RENAMING_DECL,
            ],
            declarations.resolve_unit_renaming,
        ),
        (
            [NodeKind.GENERIC_PACKAGE_INSTANTIATION, NodeKind.GENERIC_SUBP_INSTANTIATION],
            declarations.resolve_instantiation,
        ),
        ([NodeKind.WITH_CLAUSE], context_clauses.resolve_with_clause),
        ([NodeKind.USE_PACKAGE_CLAUSE, NodeKind.USE_TYPE_CLAUSE], context_clauses.resolve_use_clause),
        ([NodeKind.SUBUNIT], context_clauses.resolve_subunit_parent),
        ([NodeKind.DEFINING_NAME], context_clauses.resolve_parent_unit_name),
        ([NodeKind.END_NAME], context_clauses.resolve_end_name),
        ([NodeKind.PRAGMA_NODE], pragmas.resolve_pragma),
        ([NodeKind.ASPECT_ASSOC], aspects.resolve_aspect_association),
        ([NodeKind.ATTRIBUTE_DEF_CLAUSE], aspects.resolve_attribute_clause),
        ([NodeKind.AT_CLAUSE], aspects.resolve_at_clause),
        ([NodeKind.ENUM_REP_CLAUSE], aspects.resolve_enumeration_clause),
        ([NodeKind.RECORD_REP_CLAUSE, NodeKind.NAMED_RECORD_REP_CLAUSE], aspects.resolve_record_clause),
    ]
    return {kind: handler for kinds, handler in table for kind in kinds}


def _resolve_loop_specification(resolver: Resolver, spec: Node) -> None:
    iteration.resolve_loop_specification(resolver, spec, ANY_DISCRETE)
