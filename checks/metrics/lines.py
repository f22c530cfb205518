"""Physical and logical line counts."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from adalyze.lexer.token_kinds import TokenKind
from adalyze.lexer.tokens import TokenTable
from adalyze.syntax import node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

_LOGICAL_LINE_KINDS = node_classes.BASIC_DECL | node_classes.STMT
# Nodes that are not declarations or statements of RM 3.1(5) and 5.1, or that wrap a node which is counted.
_UNCOUNTED_KINDS = (
    node_classes.GENERIC_FORMAL
    | node_classes.GENERIC_DECL
    | node_classes.ANONYMOUS_TYPE_DECL
    | KindSet(NodeKind.LABEL, NodeKind.LABEL_DECL, NodeKind.NAMED_STMT, NodeKind.NAMED_STMT_DECL)
    | KindSet(NodeKind.CONDITIONAL_STMT)
    | KindSet(NodeKind.ACCEPT_STMT_BODY, NodeKind.SINGLE_TASK_TYPE_DECL, NodeKind.SIMPLE_DECL_STMT)
    | KindSet(NodeKind.ERROR_DECL, NodeKind.ERROR_STMT, NodeKind.TERMINATE_ALTERNATIVE, NodeKind.ABSTRACT_STATE_DECL)
)


class LineCounts(NamedTuple):
    """`lines` is the sum of the other counts. A line with both code and a comment is a code line."""

    lines: int
    code_lines: int
    comment_lines: int
    blank_lines: int


class LineClassifier:
    """Classifies the lines of one file once, and then counts any range of them in logarithmic time."""

    def __init__(self, tokens: TokenTable) -> None:
        self._line_starts = list(tokens.get_line_starts())
        self._line_count = bisect_left(self._line_starts, len(tokens.text))
        code_lines = {
            self._get_line(tokens.starts[index])
            for index in range(tokens.token_count)
            if tokens.ends[index] > tokens.starts[index]
        }
        comment_lines = set()
        for index in range(tokens.trivia_count):
            if tokens.trivia_kinds[index] == TokenKind.COMMENT:
                comment_lines.add(self._get_line(tokens.trivia_starts[index]))
            elif tokens.trivia_kinds[index] != TokenKind.WHITESPACE:
                code_lines.add(self._get_line(tokens.trivia_starts[index]))
        self._code_lines, self._comment_lines = sorted(code_lines), sorted(comment_lines - code_lines)

    def _get_line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def _count_range(self, first_line: int, last_line: int) -> LineCounts:
        code_count, comment_count = (
            bisect_right(lines, last_line) - bisect_left(lines, first_line)
            for lines in (self._code_lines, self._comment_lines)
        )
        line_count = last_line - first_line + 1
        return LineCounts(line_count, code_count, comment_count, line_count - code_count - comment_count)

    def count_file_lines(self) -> LineCounts:
        return self._count_range(1, self._line_count)

    def count_node_lines(self, node: Node) -> LineCounts:
        """Count the lines from the first token of `node` to its last."""
        start, end = node.span
        return self._count_range(self._get_line(start), self._get_line(max(start, end - 1)))


def _is_logical_line(node: Node) -> bool:
    if node.kind == NodeKind.EXCEPTION_HANDLER:  # Only its choice parameter is a declaration.
        return node.f_exception_name.is_present
    return node.kind in _LOGICAL_LINE_KINDS and node.kind not in _UNCOUNTED_KINDS


def count_logical_lines(node: Node) -> int:
    """Return the number of declarations and statements in `node`, including itself and its nested units."""
    return sum(map(_is_logical_line, {node, *node.find_descendants(_LOGICAL_LINE_KINDS)}))
