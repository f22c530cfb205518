"""The grammar rules that can be the start rule of a parse."""

from collections.abc import Callable
from typing import Final

from adalyze.lexer.token_kinds import TokenKind
from adalyze.syntax import node_classes
from adalyze.syntax.kind_set import create_kind_range
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.parser import (
    aggregates,
    aspects,
    declarations,
    expressions,
    fragment_rules,
    names,
    records,
    sequences,
    statements,
    subprograms,
    type_definitions,
    units,
)
from adalyze.syntax.parser.state import Parser


def _parse_compilation_unit(parser: Parser) -> None:
    units.parse_compilation_unit(parser)


def _parse_declarations(parser: Parser) -> None:
    sequences.parse_declarations(parser, sequences.SPECIFICATION, sequences.NO_OWNER)


def _parse_declarative_part(parser: Parser) -> None:
    sequences.parse_declarative_part(parser, NodeKind.DECLARATIVE_PART, sequences.SPECIFICATION, sequences.NO_OWNER)


def _parse_parameter_specification(parser: Parser) -> None:
    subprograms.parse_formal(parser, True)


def _parse_statement(parser: Parser) -> None:
    statements.parse_statement(parser, 0)


def _parse_statements(parser: Parser) -> None:
    sequences.parse_statements(parser, sequences.NO_OWNER, 0)


def _parse_handled_statements(parser: Parser) -> None:
    sequences.parse_handled_statements(parser, sequences.NO_OWNER, 0)


def _parse_exception_handler(parser: Parser) -> None:
    sequences.parse_exception_handler(parser, 0)


def _parse_aggregate(parser: Parser) -> None:
    if parser.kind != TokenKind.PAR_OPEN and parser.kind != TokenKind.BRACK_OPEN:
        raise parser.report_parse_error("an aggregate")
    aggregates.parse_aggregate_or_parenthesized(parser, False)


# The rules that have a dedicated parse function.
RULE_PARSERS: Final[dict[str, Callable[[Parser], None]]] = {
    "compilation": units.parse_compilation,
    "compilation_unit": _parse_compilation_unit,
    "context_item": units.parse_context_item,
    "basic_decl": declarations.parse_declaration,
    "basic_decls": _parse_declarations,
    "decl_part": _parse_declarative_part,
    "recov_decl_part": _parse_declarative_part,
    "component_item": records.parse_component_item,
    "subp_spec": subprograms.parse_subprogram_specification,
    "param_spec": _parse_parameter_specification,
    "aspect_spec": aspects.parse_aspect_specification,
    "type_expr": type_definitions.parse_type_expression,
    "subtype_indication": type_definitions.parse_subtype_indication,
    "stmt": _parse_statement,
    "stmts": _parse_statements,
    "handled_stmts": _parse_handled_statements,
    "exception_handler": _parse_exception_handler,
    "expr": expressions.parse_expression,
    "name": names.parse_name,
    "identifier": names.parse_identifier,
    "defining_name": names.parse_defining_name,
    "aggregate": _parse_aggregate,
}

_SUBPROGRAM_DECLARATIONS: Final = [
    NodeKind.SUBP_DECL,
    NodeKind.ABSTRACT_SUBP_DECL,
    NodeKind.NULL_SUBP_DECL,
    NodeKind.EXPR_FUNCTION,
    NodeKind.SUBP_RENAMING_DECL,
]
_OBJECT_DECLARATIONS: Final = [
    NodeKind.OBJECT_DECL,
    NodeKind.NO_TYPE_OBJECT_RENAMING_DECL,
    NodeKind.SINGLE_TASK_DECL,
    NodeKind.SINGLE_PROTECTED_DECL,
]
_BODIES: Final = [
    NodeKind.SUBP_BODY,
    NodeKind.PACKAGE_BODY,
    NodeKind.TASK_BODY,
    NodeKind.PROTECTED_BODY,
    NodeKind.ENTRY_BODY,
]

# The rules that restrict another rule: the base rule, the description for diagnostics, and the accepted node kinds.
RESTRICTED_RULES: Final[dict[str, tuple[str, str, list[NodeKind]]]] = {
    "with_clause": ("context_item", "a with clause", [NodeKind.WITH_CLAUSE]),
    "use_clause": ("context_item", "a use clause", [NodeKind.USE_PACKAGE_CLAUSE, NodeKind.USE_TYPE_CLAUSE]),
    "pragma": ("context_item", "a pragma", [NodeKind.PRAGMA_NODE]),
    "type_decl": (
        "basic_decl",
        "a type declaration",
        create_kind_range(NodeKind.INCOMPLETE_TYPE_DECL, node_classes.TYPE_DECL.members[-1]).members,
    ),
    "subtype_decl": ("basic_decl", "a subtype declaration", [NodeKind.SUBTYPE_DECL]),
    "object_decl": ("basic_decl", "an object declaration", _OBJECT_DECLARATIONS),
    "component_decl": ("component_item", "a component declaration", [NodeKind.COMPONENT_DECL]),
    "subp_decl": ("basic_decl", "a subprogram declaration", _SUBPROGRAM_DECLARATIONS),
    "subp_body": ("basic_decl", "a subprogram body", [NodeKind.SUBP_BODY]),
    "expr_fn": ("basic_decl", "an expression function", [NodeKind.EXPR_FUNCTION]),
    "package_decl": ("basic_decl", "a package declaration", [NodeKind.PACKAGE_DECL]),
    "package_body": ("basic_decl", "a package body", [NodeKind.PACKAGE_BODY]),
    "body": ("basic_decl", "a body", _BODIES),
    "generic_decl": (
        "basic_decl",
        "a generic declaration",
        [NodeKind.GENERIC_PACKAGE_DECL, NodeKind.GENERIC_SUBP_DECL],
    ),
    "generic_instantiation": (
        "basic_decl",
        "an instantiation",
        [NodeKind.GENERIC_PACKAGE_INSTANTIATION, NodeKind.GENERIC_SUBP_INSTANTIATION],
    ),
    "aspect_clause": ("basic_decl", "an aspect clause", node_classes.ASPECT_CLAUSE.members),
    "block_stmt": ("stmt", "a block", [NodeKind.BEGIN_BLOCK, NodeKind.DECL_BLOCK, NodeKind.PARALLEL_BLOCK]),
    "loop_stmt": (
        "stmt",
        "a loop",
        [
            NodeKind.LOOP_STMT,
            NodeKind.FOR_LOOP_STMT,
            NodeKind.WHILE_LOOP_STMT,
            NodeKind.PARALLEL_LOOP_STMT,
            NodeKind.PROCEDURAL_LOOP_STMT,
        ],
    ),
    "if_stmt": ("stmt", "an if statement", [NodeKind.IF_STMT]),
    "case_stmt": ("stmt", "a case statement", [NodeKind.CASE_STMT]),
    "call_stmt": ("stmt", "a call", [NodeKind.CALL_STMT]),
    "assignment_stmt": ("stmt", "an assignment", [NodeKind.ASSIGN_STMT]),
    "return_stmt": ("stmt", "a return statement", [NodeKind.RETURN_STMT, NodeKind.EXTENDED_RETURN_STMT]),
}

RULE_PARSERS.update(fragment_rules.FRAGMENT_PARSERS)
RESTRICTED_RULES.update(fragment_rules.RESTRICTED_FRAGMENT_RULES)
