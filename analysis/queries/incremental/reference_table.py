"""The cross references of one tree that have been computed, as syntax alone."""

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from adalyze.syntax.node import NULL_NODE, Node
from adalyze.syntax.tree import Tree

if TYPE_CHECKING:
    from adalyze.analysis.queries.incremental.impact import Difference

_UNKNOWN: Final = 0


@final
class ReferenceTable:
    """Maps the token of a name to the defining name that it denotes."""

    def __init__(self, tree: Tree) -> None:
        self._indexes = vec[i32]([_UNKNOWN] * tree.tokens.token_count)
        self._targets = [NULL_NODE]
        self._recent_indexes = vec[i32]([_UNKNOWN] * 256)  # By the row of a target, to find most repeated ones.

    def get(self, identifier: Node) -> Node:
        """Return the target of `identifier`, or NULL_NODE if none is stored."""
        return self._targets[self._indexes[i64(identifier.tree.firsts[identifier.row])]]

    def store(self, identifier: Node, target: Node) -> None:
        bucket = target.row & 255
        index = self._recent_indexes[bucket]
        if self._targets[index] != target:
            index = self._recent_indexes[bucket] = i32(len(self._targets))
            self._targets.append(target)
        self._indexes[i64(identifier.tree.firsts[identifier.row])] = index

    def remap_targets(self, old_tree: Tree, new_tree: Tree, difference: Difference) -> None:
        """Replace each target in `old_tree` by the same declaration in `new_tree`, or forget it if that changed."""
        for index, target in enumerate(self._targets):
            if target.tree is old_tree:
                self._targets[index] = difference.map_defining_name(target.last, new_tree)
