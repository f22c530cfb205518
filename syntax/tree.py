"""The result of one parse: a node is a row of its flat vectors."""

from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING, Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i16, i32, i64, mypyc_attr, u8

from adalyze.lexer.tokens import SyntaxDiagnostic, TokenTable
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NODE_KINDS

if TYPE_CHECKING:
    from adalyze.analysis.unit import AnalysisUnit

_SERIAL_NUMBERS: Final = count(1)
# The item rows of a longer list are cached, so that indexing takes constant time.
_LONGEST_UNINDEXED_LIST: Final = 16
# A longer search for an ancestor builds an index, so that all searches in a chain of operators take linear time.
_LONGEST_UNINDEXED_PATH: Final = 64
_MAX_ANCESTOR_INDEXES: Final = 16


@final
@mypyc_attr(acyclic=True)
class Tree:
    """Rows are in post-order: the subtree of `row` is the rows from `subtree_starts[row]` to `row`.

    `firsts` and `lasts` are token indexes. A missing child has a row of kind NULL. The cycle collector tracks neither
    trees nor nodes, so a tree must not be part of a reference cycle: its reference to its unit is weak.
    """

    def __init__(
        self,
        tokens: TokenTable,
        filename: str,
        kinds: vec[i16],
        firsts: vec[i32],
        lasts: vec[i32],
        subtree_starts: vec[i32],
        diagnostics: list[SyntaxDiagnostic],
    ) -> None:
        self.tokens = tokens
        self.filename = filename
        self.kinds = kinds
        self.firsts = firsts
        self.lasts = lasts
        self.subtree_starts = subtree_starts
        self.diagnostics = diagnostics
        self.is_stale = False
        # `key_base + row` identifies a node uniquely across all trees.
        self.key_base: i64 = next(_SERIAL_NUMBERS) << 32
        self.unit_reference: Callable[[], Any] | None = None
        self._parents = vec[i32]()
        self._kind_flags = vec[u8]()
        self._ancestor_indexes: dict[KindSet, vec[i32]] = {}
        self._indexed_lists: dict[int, vec[i32]] = {}

    @property
    def unit(self) -> AnalysisUnit:
        """The unit that owns the tree. The tree of a pattern has none."""
        unit = None if self.unit_reference is None else self.unit_reference()
        assert unit is not None, f"the tree of {self.filename} has no unit"
        return unit  # type: ignore[no-any-return]

    def copy(self, filename: str) -> Tree:
        """Return a tree of `filename` that shares the tokens and rows, and belongs to no unit."""
        return Tree(self.tokens, filename, self.kinds, self.firsts, self.lasts, self.subtree_starts, self.diagnostics)

    def get_parent_row(self, row: i64) -> i64:
        """Return the row of the parent of `row`; -1 for the root."""
        if len(self._parents) == 0:
            self._parents = self._compute_parents()
        return i64(self._parents[row])

    def find_ancestor_row(self, row: i64, kinds: KindSet) -> i64:
        """Return the row of the innermost proper ancestor of `row` that has one of `kinds`, or -1."""
        row = self.get_parent_row(row)
        parents, codes, flags = self._parents, self.kinds, kinds.flags
        distance: i64 = 0
        while row >= 0 and flags[i64(codes[row])] == 0:
            distance += 1
            if distance > _LONGEST_UNINDEXED_PATH:
                return i64(self._get_ancestor_index(kinds)[row])
            row = i64(parents[row])
        return row

    def _get_ancestor_index(self, kinds: KindSet) -> vec[i32]:
        """Return, for each row, the innermost row with one of `kinds` that is it or its ancestor."""
        if kinds not in self._ancestor_indexes:
            index = self._parents[:]
            for row in range(i64(len(index)) - 1, -1, -1):
                if kinds.flags[i64(self.kinds[row])] != 0:
                    index[row] = i32(row)
                elif index[row] >= 0:
                    index[row] = index[i64(index[row])]
            if len(self._ancestor_indexes) >= _MAX_ANCESTOR_INDEXES:
                self._ancestor_indexes.clear()
            self._ancestor_indexes[kinds] = index
        return self._ancestor_indexes[kinds]

    def _compute_parents(self) -> vec[i32]:
        starts = self.subtree_starts
        parents = starts[:]
        for row in range(i64(len(starts))):
            parents[row] = -1
            start = i64(starts[row])
            child = row - 1
            while child >= start:
                parents[child] = i32(row)
                child = i64(starts[child]) - 1
        return parents

    def has_kind(self, code: i64) -> bool:
        """Whether any row has the kind `code`."""
        if len(self._kind_flags) == 0:
            flags = vec[u8]([0] * len(NODE_KINDS))
            for row_code in self.kinds:
                flags[i64(row_code)] = 1
            self._kind_flags = flags
        return self._kind_flags[code] != 0

    def count_children(self, row: i64) -> i64:
        starts = self.subtree_starts
        child_count: i64 = 0
        child = row - 1
        while child >= i64(starts[row]):
            child_count += 1
            if child_count > _LONGEST_UNINDEXED_LIST:
                return len(self.get_child_rows(row))
            child = i64(starts[child]) - 1
        return child_count

    def get_child_rows(self, row: i64) -> vec[i32]:
        """Return the rows of the children of `row`, in ascending order."""
        if row in self._indexed_lists:
            return self._indexed_lists[row]
        starts = self.subtree_starts
        rows = vec[i32]()
        child = row - 1
        while child >= i64(starts[row]):
            rows = append(rows, i32(child))
            child = i64(starts[child]) - 1
        rows = vec[i32]([rows[len(rows) - 1 - index] for index in range(len(rows))])
        if len(rows) > _LONGEST_UNINDEXED_LIST:
            self._indexed_lists[row] = rows
        return rows
