"""Parses a token table into a tree. Invalid source raises no exception: syntax errors are in `Tree.diagnostics`."""

import _thread
import sys
from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64

from adalyze.lexer.limits import MAX_NESTING
from adalyze.lexer.token_kinds import TokenKind
from adalyze.lexer.tokens import TokenTable, count_below
from adalyze.syntax import node_classes
from adalyze.syntax.kinds import NODE_KINDS, NodeKind
from adalyze.syntax.parser.layout import Layout
from adalyze.syntax.parser.misspellings import find_misspelled_keywords
from adalyze.syntax.parser.recovery import parse_with_recovery, report_structure_error
from adalyze.syntax.parser.rules import RESTRICTED_RULES, RULE_PARSERS
from adalyze.syntax.parser.state import Parser, get_token_spelling
from adalyze.syntax.tree import Tree

_MIN_CORRECTION_PROGRESS: Final = 10
_FRAMES_PER_NESTING_LEVEL: Final = 30
_RECURSION_LIMIT_LOCK: Final = _thread.allocate_lock()


def parse_tokens(tokens: TokenTable, filename: str, rule: str = "compilation") -> Tree:
    if rule not in RULE_PARSERS and rule not in RESTRICTED_RULES:
        raise ValueError(f"There is no grammar rule called {rule!r}")
    try:
        parser = _parse_with_recovery(tokens, rule)
    except RecursionError:
        # When interpreted, nesting within MAX_NESTING can exceed the recursion limit. Python frames use no C stack.
        with _RECURSION_LIMIT_LOCK:
            limit = sys.getrecursionlimit()
            sys.setrecursionlimit(limit + _FRAMES_PER_NESTING_LEVEL * MAX_NESTING)
            try:
                parser = _parse_with_recovery(tokens, rule)
            finally:
                sys.setrecursionlimit(limit)
    row_count = parser.row_count
    diagnostics = sorted(tokens.diagnostics + parser.diagnostics)
    return Tree(
        tokens,
        filename,
        parser.kinds[:row_count],
        parser.first_tokens[:row_count],
        parser.last_tokens[:row_count],
        parser.subtree_starts[:row_count],
        diagnostics,
    )


def _parse_with_recovery(tokens: TokenTable, rule: str) -> Parser:
    """Parse `tokens` with `rule`. On a syntax error, try each recovery strategy and keep the fewest diagnostics."""
    first_pass = _run_parser(Parser(tokens, tokens.kinds, None), rule)
    if not first_pass.error_positions:
        return first_pass
    best_pass = _reparse_with_layout(first_pass, rule)
    for position, keyword in find_misspelled_keywords(tokens, first_pass.error_positions[0]):
        token_kinds = tokens.kinds[:]
        token_kinds[position] = keyword
        corrected_pass = _run_parser(Parser(tokens, token_kinds, None), rule)
        if (
            not corrected_pass.error_positions
            or corrected_pass.error_positions[0] > first_pass.error_positions[0] + _MIN_CORRECTION_PROGRESS
        ):
            corrected_pass = (
                _reparse_with_layout(corrected_pass, rule) if corrected_pass.error_positions else corrected_pass
            )
            if len(corrected_pass.diagnostics) < len(best_pass.diagnostics):
                corrected_pass.is_recovering = False
                corrected_pass.error_positions.clear()
                corrected_pass.set_position(position)
                corrected_pass.report_unexpected(f"'{get_token_spelling(keyword)}'")
                return corrected_pass
    return best_pass


def _reparse_with_layout(first_pass: Parser, rule: str) -> Parser:
    second_pass = _run_parser(
        Parser(first_pass.tokens, first_pass.token_kinds, _compute_trusted_layout(first_pass)), rule
    )
    if not second_pass.error_positions or _compute_error_cost(second_pass) > _compute_error_cost(first_pass):
        return first_pass
    # In unindented source the second pass fails early, and its first diagnostic suppresses the later ones.
    is_layout_unreliable = second_pass.error_positions[0] < first_pass.error_positions[0] and len(
        set(second_pass.error_positions)
    ) > len(set(first_pass.error_positions))
    return first_pass if is_layout_unreliable else second_pass


def _compute_error_cost(parser: Parser) -> list[int]:
    return [len(parser.diagnostics), len(set(parser.error_positions))]


def _run_parser(parser: Parser, rule: str) -> Parser:
    parse_with_recovery(parser, RULE_PARSERS[RESTRICTED_RULES[rule][0] if rule in RESTRICTED_RULES else rule])
    if rule in RESTRICTED_RULES and parser.get_last_node_kind() != NodeKind.NULL:
        _, expected, kinds = RESTRICTED_RULES[rule]
        is_named_statement = parser.get_last_node_kind() == NodeKind.NAMED_STMT
        if NODE_KINDS[parser.kinds[parser.row_count - 2 if is_named_statement else parser.row_count - 1]] not in kinds:
            parser.discard_rows(0)
            parser.set_position(0)
            parser.add_null_node()
            parser.report_unexpected(expected)
    if parser.kind != TokenKind.TERMINATION and not (
        parser.error_positions and parser.get_last_node_kind() == NodeKind.NULL
    ):
        report_structure_error(parser, 0, "the end of the text")
    return parser


def _compute_trusted_layout(parser: Parser) -> Layout:
    """Return the layout of `parser`, with the constructs marked whose internal indentation is to be ignored.

    Those are the constructs that parsed without an error and whose last line is aligned with their first.
    """
    layout = parser.layout
    error_positions = vec[i32](sorted(parser.error_positions))
    row = parser.row_count - 1
    while row >= 0:
        kind = NODE_KINDS[parser.kinds[row]]
        first = i64(parser.first_tokens[row])
        last = i64(parser.last_tokens[row])
        is_construct = kind in node_classes.BASIC_DECL or kind in node_classes.STMT
        if is_construct and count_below(error_positions, first + 1) == count_below(error_positions, last + 2):
            if (
                kind == NodeKind.CONCRETE_TYPE_DECL
                or kind in node_classes.RECORD_REP_CLAUSE
                or layout.get_indentation(last, first) == 0
            ):
                layout.mark_error_free(first, last)
                row = i64(parser.subtree_starts[row])
        row -= 1
    return layout
