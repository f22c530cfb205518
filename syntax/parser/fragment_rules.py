"""The start rules for constructs that are smaller or more specific than those of rules.py, in the same two tables."""

from collections.abc import Callable
from typing import Final

from adalyze.lexer.token_kinds import TokenKind
from adalyze.syntax import node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.parser import (
    aspects,
    declarations,
    expressions,
    generics,
    names,
    records,
    sequences,
    subprograms,
    tasking,
    type_definitions,
)
from adalyze.syntax.parser.state import Parser


def _require_token(parser: Parser, kinds: list[TokenKind], expected: str) -> None:
    if parser.kind not in kinds:
        raise parser.report_parse_error(expected)


def _parse_parameter_list(parser: Parser) -> None:
    _require_token(parser, [TokenKind.PAR_OPEN], "'('")
    subprograms.parse_parameter_profile(parser)


def _parse_discriminant_part(parser: Parser) -> None:
    _require_token(parser, [TokenKind.PAR_OPEN], "'('")
    records.parse_discriminant_part(parser)


def _parse_discriminant_specification(parser: Parser) -> None:
    subprograms.parse_formal(parser, False)


def _parse_record_definition(parser: Parser) -> None:
    _require_token(parser, [TokenKind.RECORD, TokenKind.NULL], "a record definition")
    records.parse_record_definition(parser, sequences.NO_OWNER)


def _parse_type_definition(parser: Parser) -> None:
    type_definitions.parse_type_definition(parser, parser.get_mark())


def _parse_constraint(parser: Parser) -> None:
    _require_token(parser, [TokenKind.RANGE, TokenKind.PAR_OPEN, TokenKind.DIGITS, TokenKind.DELTA], "a constraint")
    type_definitions.parse_constraint(parser)


def _parse_range_specification(parser: Parser) -> None:
    _require_token(parser, [TokenKind.RANGE], "'range'")
    type_definitions.parse_range_specification(parser)


def _parse_discrete_subtype_definition(parser: Parser) -> None:
    type_definitions.parse_discrete_subtype_definition(parser, NodeKind.DISCRETE_SUBTYPE_INDICATION)


def _parse_renaming_clause(parser: Parser) -> None:
    _require_token(parser, [TokenKind.RENAMES], "'renames'")
    declarations.parse_renaming_clause(parser)


FRAGMENT_PARSERS: Final[dict[str, Callable[[Parser], None]]] = {
    "choice": expressions.parse_choice,
    "choice_list": expressions.parse_choice_list,
    "component_clause": aspects.parse_component_clause,
    "component_def": type_definitions.parse_component_definition,
    "constraint": _parse_constraint,
    "defining_id": names.parse_defining_identifier,
    "defining_id_list": names.parse_defining_identifier_list,
    "direct_name": names.parse_direct_name,
    "discrete_subtype_definition": _parse_discrete_subtype_definition,
    "discriminant_part": _parse_discriminant_part,
    "discriminant_spec": _parse_discriminant_specification,
    "for_loop_param_spec": expressions.parse_iterator_specification,
    "generic_formal_decl": generics.parse_formal_declaration,
    "mode": subprograms.parse_mode,
    "param_specs": _parse_parameter_list,
    "primary": expressions.parse_primary,
    "protected_el": tasking.parse_operation_or_component,
    "range_spec": _parse_range_specification,
    "record_def": _parse_record_definition,
    "renaming_clause": _parse_renaming_clause,
    "simple_expr": expressions.parse_simple_expression,
    "static_name": names.parse_expanded_name,
    "subtype_name": names.parse_subtype_mark,
    "type_def": _parse_type_definition,
}

RESTRICTED_FRAGMENT_RULES: Final[dict[str, tuple[str, str, list[NodeKind]]]] = {
    "abort_stmt": ("stmt", "an abort statement", [NodeKind.ABORT_STMT]),
    "abstract_subp_decl": ("basic_decl", "an abstract subprogram", [NodeKind.ABSTRACT_SUBP_DECL]),
    "accept_stmt": ("stmt", "an accept statement", [NodeKind.ACCEPT_STMT, NodeKind.ACCEPT_STMT_WITH_STMTS]),
    "access_def": ("type_def", "an access definition", [NodeKind.ACCESS_TO_SUBP_DEF, NodeKind.TYPE_ACCESS_DEF]),
    "allocator": ("primary", "an allocator", [NodeKind.ALLOCATOR]),
    "anonymous_type": ("type_expr", "an anonymous type", [NodeKind.ANONYMOUS_TYPE]),
    "array_type_def": ("type_def", "an array definition", [NodeKind.ARRAY_TYPE_DEF]),
    "body_stub": ("basic_decl", "a body stub", node_classes.BODY_STUB.members),
    "bracket_aggregate": (
        "primary",
        "an aggregate in brackets",
        [NodeKind.BRACKET_AGGREGATE, NodeKind.BRACKET_DELTA_AGGREGATE],
    ),
    "case_expr": ("expr", "a case expression", [NodeKind.CASE_EXPR]),
    "char_literal": ("primary", "a character literal", [NodeKind.CHAR_LITERAL]),
    "composite_constraint": ("constraint", "a composite constraint", [NodeKind.COMPOSITE_CONSTRAINT]),
    "compound_stmt": ("stmt", "a compound statement", node_classes.COMPOSITE_STMT.members),
    "conditional_expr": (
        "expr",
        "a conditional expression",
        [NodeKind.IF_EXPR, NodeKind.CASE_EXPR, NodeKind.QUANTIFIED_EXPR],
    ),
    "dec_literal": ("primary", "a real literal", [NodeKind.REAL_LITERAL]),
    "decimal_fixed_point_def": ("type_def", "a decimal fixed point definition", [NodeKind.DECIMAL_FIXED_POINT_DEF]),
    "declare_expr": ("expr", "a declare expression", [NodeKind.DECL_EXPR]),
    "delay_stmt": ("stmt", "a delay statement", [NodeKind.DELAY_STMT]),
    "delta_constraint": ("constraint", "a delta constraint", [NodeKind.DELTA_CONSTRAINT]),
    "derived_type_def": ("type_def", "a derived type definition", [NodeKind.DERIVED_TYPE_DEF]),
    "digits_constraint": ("constraint", "a digits constraint", [NodeKind.DIGITS_CONSTRAINT]),
    "discrete_range": ("discrete_subtype_definition", "a range", [NodeKind.BIN_OP]),
    "entry_body": ("basic_decl", "an entry body", [NodeKind.ENTRY_BODY]),
    "entry_decl": ("protected_el", "an entry declaration", [NodeKind.ENTRY_DECL]),
    "enum_type_def": ("type_def", "an enumeration definition", [NodeKind.ENUM_TYPE_DEF]),
    "exception_decl": ("basic_decl", "an exception declaration", [NodeKind.EXCEPTION_DECL]),
    "exit_stmt": ("stmt", "an exit statement", [NodeKind.EXIT_STMT]),
    "ext_return_stmt": ("stmt", "an extended return statement", [NodeKind.EXTENDED_RETURN_STMT]),
    "floating_point_def": ("type_def", "a floating point definition", [NodeKind.FLOATING_POINT_DEF]),
    "formal_discrete_type_def": ("type_def", "a formal discrete definition", [NodeKind.FORMAL_DISCRETE_TYPE_DEF]),
    "formal_subp_decl": ("generic_formal_decl", "a formal subprogram", [NodeKind.GENERIC_FORMAL_SUBP_DECL]),
    "format_string_literal": ("primary", "an interpolated string", [NodeKind.FORMAT_STRING_LITERAL]),
    "generic_renaming_decl": (
        "basic_decl",
        "a generic renaming",
        [NodeKind.GENERIC_PACKAGE_RENAMING_DECL, NodeKind.GENERIC_SUBP_RENAMING_DECL],
    ),
    "goto_stmt": ("stmt", "a goto statement", [NodeKind.GOTO_STMT]),
    "iblock_stmt": ("stmt", "a block", [NodeKind.BEGIN_BLOCK, NodeKind.DECL_BLOCK]),
    "if_expr": ("expr", "an if expression", [NodeKind.IF_EXPR]),
    "iloop_stmt": ("stmt", "a loop", [NodeKind.LOOP_STMT, NodeKind.FOR_LOOP_STMT, NodeKind.WHILE_LOOP_STMT]),
    "incomplete_type_decl": (
        "basic_decl",
        "an incomplete type",
        [NodeKind.INCOMPLETE_TYPE_DECL, NodeKind.INCOMPLETE_TAGGED_TYPE_DECL],
    ),
    "int_literal": ("primary", "an integer literal", [NodeKind.INT_LITERAL]),
    "interface_type_def": ("type_def", "an interface definition", [NodeKind.INTERFACE_TYPE_DEF]),
    "label": ("stmt", "a label", [NodeKind.LABEL]),
    "mod_int_type_def": ("type_def", "a modular definition", [NodeKind.MOD_INT_TYPE_DEF]),
    "no_type_object_renaming_decl": (
        "basic_decl",
        "a renaming without a subtype",
        [NodeKind.NO_TYPE_OBJECT_RENAMING_DECL],
    ),
    "null_literal": ("primary", "`null`", [NodeKind.NULL_LITERAL]),
    "null_stmt": ("stmt", "a null statement", [NodeKind.NULL_STMT]),
    "null_subp_decl": ("basic_decl", "a null procedure", [NodeKind.NULL_SUBP_DECL]),
    "num_literal": ("primary", "a numeric literal", [NodeKind.INT_LITERAL, NodeKind.REAL_LITERAL]),
    "number_decl": ("basic_decl", "a number declaration", [NodeKind.NUMBER_DECL]),
    "ordinary_fixed_point_def": ("type_def", "an ordinary fixed point definition", [NodeKind.ORDINARY_FIXED_POINT_DEF]),
    "others_designator": ("choice", "`others`", [NodeKind.OTHERS_DESIGNATOR]),
    "package_body_stub": ("basic_decl", "a package body stub", [NodeKind.PACKAGE_BODY_STUB]),
    "package_renaming_decl": ("basic_decl", "a package renaming", [NodeKind.PACKAGE_RENAMING_DECL]),
    "paren_expr": ("primary", "an expression in parentheses", [NodeKind.PAREN_EXPR]),
    "protected_body": ("basic_decl", "a protected body", [NodeKind.PROTECTED_BODY]),
    "protected_body_stub": ("basic_decl", "a protected body stub", [NodeKind.PROTECTED_BODY_STUB]),
    "protected_decl": ("basic_decl", "a single protected declaration", [NodeKind.SINGLE_PROTECTED_DECL]),
    "protected_op": (
        "protected_el",
        "a protected operation",
        [NodeKind.ENTRY_DECL, NodeKind.SUBP_DECL, NodeKind.PRAGMA_NODE],
    ),
    "protected_type_decl": ("basic_decl", "a protected type", [NodeKind.PROTECTED_TYPE_DECL]),
    "qualified_name": ("primary", "a qualified expression", [NodeKind.QUAL_EXPR]),
    "quantified_expr": ("expr", "a quantified expression", [NodeKind.QUANTIFIED_EXPR]),
    "raise_expr": ("expr", "a raise expression", [NodeKind.RAISE_EXPR]),
    "raise_stmt": ("stmt", "a raise statement", [NodeKind.RAISE_STMT]),
    "range_constraint": ("constraint", "a range constraint", [NodeKind.RANGE_CONSTRAINT]),
    "real_type_def": ("type_def", "a real type definition", node_classes.REAL_TYPE_DEF.members),
    "record_type_def": ("type_def", "a record type definition", [NodeKind.RECORD_TYPE_DEF]),
    "regular_aggregate": (
        "primary",
        "an aggregate in parentheses",
        [NodeKind.AGGREGATE, NodeKind.NULL_RECORD_AGGREGATE, NodeKind.DELTA_AGGREGATE],
    ),
    "requeue_stmt": ("stmt", "a requeue statement", [NodeKind.REQUEUE_STMT]),
    "select_stmt": ("stmt", "a select statement", [NodeKind.SELECT_STMT]),
    "signed_int_type_def": ("type_def", "a signed integer definition", [NodeKind.SIGNED_INT_TYPE_DEF]),
    "simple_stmt": ("stmt", "a simple statement", node_classes.SIMPLE_STMT.members),
    "simple_subp_decl": ("basic_decl", "a subprogram declaration", [NodeKind.SUBP_DECL]),
    "single_task_decl": ("basic_decl", "a single task declaration", [NodeKind.SINGLE_TASK_DECL]),
    "string_literal": ("primary", "a string literal", [NodeKind.STRING_LITERAL]),
    "sub_object_decl": ("basic_decl", "an object declaration", [NodeKind.OBJECT_DECL]),
    "subp_body_stub": ("basic_decl", "a subprogram body stub", [NodeKind.SUBP_BODY_STUB]),
    "subp_renaming_decl": ("basic_decl", "a subprogram renaming", [NodeKind.SUBP_RENAMING_DECL]),
    "target_name": ("primary", "`@`", [NodeKind.TARGET_NAME]),
    "task_body": ("basic_decl", "a task body", [NodeKind.TASK_BODY]),
    "task_body_stub": ("basic_decl", "a task body stub", [NodeKind.TASK_BODY_STUB]),
    "task_item": ("protected_el", "a task item", [NodeKind.ENTRY_DECL, NodeKind.PRAGMA_NODE]),
    "task_type_decl": ("basic_decl", "a task type", [NodeKind.TASK_TYPE_DECL]),
    "terminate_alternative": ("stmt", "a terminate alternative", [NodeKind.TERMINATE_ALTERNATIVE]),
    "use_package_clause": ("context_item", "a use clause for packages", [NodeKind.USE_PACKAGE_CLAUSE]),
    "use_type_clause": ("context_item", "a use clause for types", [NodeKind.USE_TYPE_CLAUSE]),
}
