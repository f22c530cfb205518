"""The differences in behavior that the verifier finds, and those that a caller intends."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from adalyze.syntax.node import NULL_NODE, Node
from adalyze.syntax.tree import Tree


class Allowance(StrEnum):
    """A kind of change in behavior. It is refused unless the `allow` argument names it."""

    bindings = "bindings"
    types = "types"
    jumps = "jumps"
    recursion = "recursion"
    dropped_effects = "dropped-effects"
    repeated_effects = "repeated-effects"
    reordered_effects = "reordered-effects"
    images = "images"


def parse_allowances(allow: Iterable[str]) -> frozenset[Allowance]:
    names = [allow] if isinstance(allow, str) else list(allow)
    for name in names:
        if name not in Allowance:
            raise ValueError(f"allow has the unknown kind {name!r}: the kinds are {', '.join(Allowance)}")
    return frozenset(map(Allowance, names))


class Intent(NamedTuple):
    """The differences that the author of a change intends."""

    allowances: frozenset[Allowance] = frozenset()
    #: Defining names. A reference to one may come to denote an inserted declaration.
    redirected_names: frozenset[Node] = frozenset()
    #: Calls and statements that are deleted on purpose. The calls in their operands are not included.
    removed_nodes: frozenset[Node] = frozenset()
    #: Whether errors are ignored, because the repair of one may reveal others.
    repairs_errors: bool = False


class Violation(NamedTuple):
    """A difference at `offset` in the original text of `tree`."""

    tree: Tree
    offset: int
    message: str
    #: None for a violation that cannot be allowed.
    kind: Allowance | None = None
    #: An original node elsewhere whose edit probably caused the violation.
    cause: Node = NULL_NODE

    @property
    def description(self) -> str:
        return self.message if self.kind is None else f"{self.message} [{self.kind}]"
