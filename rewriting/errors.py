"""RefactoringError, and the reasons for which a change is refused."""

import os
from collections.abc import Callable, Iterable
from typing import NamedTuple

from adalyze.lexer.errors import AdalyzeError
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.node import Node
from adalyze.syntax.tree import Tree

_MAX_DISPLAYED_REASONS = 20


class Reason(NamedTuple):
    """The location and message of one cause of a refusal. `line` is 0 if it applies to the entire file."""

    filename: str
    line: int
    column: int
    message: str

    @property
    def short_location(self) -> str:
        """The location without the file's directory."""
        return os.path.basename(self.filename) + (f":{self.line}:{self.column}" if self.line else "")

    def __str__(self) -> str:
        return self.filename + (f":{self.line}:{self.column}" if self.line else "") + f": {self.message}"


#: A function that receives the reason for each edit that a bulk operation leaves out.
type OnSkip = Callable[[Reason], object]


def ignore(reason: Reason) -> None:
    """Discard `reason`. This is the default for `on_skip`."""


class RefactoringError(AdalyzeError):
    """A change was refused, and nothing was modified. Each of `reasons` has a filename, line, column and message."""

    def __init__(self, reasons: Iterable[Reason]) -> None:
        self.reasons = list(dict.fromkeys(reasons))
        super().__init__(self.reasons)

    def __str__(self) -> str:
        omitted_count = len(self.reasons) - _MAX_DISPLAYED_REASONS
        return "\n".join(
            [*map(str, self.reasons[:_MAX_DISPLAYED_REASONS]), *[f"and {omitted_count} more"] * (omitted_count > 0)]
        )


def create_offset_reason(tree: Tree, offset: int, message: str) -> Reason:
    return Reason(tree.filename, *tree.tokens.get_line_column(offset), message)


def create_node_reason(node: Node, message: str) -> Reason:
    return create_offset_reason(node.tree, node.span[0], message)


def create_reason(node: AdaNode, message: str) -> Reason:
    """Return the Reason with `message` at the start of `node`."""
    start = node.sloc_range.start
    return Reason(node.unit.filename, start.line, start.column, message)


def raise_if_reasons(reasons: Iterable[Reason]) -> None:
    """Raise RefactoringError with `reasons`, unless there are none."""
    error = RefactoringError(reasons)
    if error.reasons:
        raise error
