"""The selected interpretations of one tree, in vectors indexed by row.

An interpretation is an object while its complete context is being resolved. `compact` then turns it into a record of
integers, which the cycle collector does not visit, and `get` rebuilds an object from the record.
"""

from itertools import count
from typing import Final, cast, final

from librt.vecs import append, extend, vec
from mypy_extensions import i32, i64, u8

from adalyze.analysis.core.model.entities import Entity, Type
from adalyze.analysis.core.model.interpretations import Interpretation, InterpretationKind
from adalyze.syntax.node import Node, get_node
from adalyze.syntax.tree import Tree

# The fields of a record. An entity or a type is an index in the pool, where 0 is None. A prefix is a record, or 0.
_ROW: Final = 0
_KIND: Final = 1  # The index of the kind and, in the higher bits, `left`.
_TYPE: Final = 2
_ENTITY: Final = 3
_EXPECTED: Final = 4
_PREFIX: Final = 5
_RIGHT: Final = 6  # Only in the record of a predefined operator.
_KIND_BITS: Final = 5
_KINDS: Final = vec[InterpretationKind](list(InterpretationKind))

_SERIAL_NUMBERS: Final = count(1)
_POOL_INDEX_MASK: Final = (1 << 32) - 1


def _get_kind_index(kind: InterpretationKind) -> i64:
    index: i64 = 0
    while _KINDS[index] is not kind:
        index += 1
    return index


@final
class InterpretationTable:
    """Nodes of `tree` have compact records. Nodes of other trees, and all nodes if it is None, keep their objects."""

    def __init__(self, tree: Tree | None, uncompacted_tables: list[InterpretationTable]) -> None:
        self._tree = tree
        self._uncompacted_tables = uncompacted_tables
        # By row: 0 for none, the offset of a record, or the complement of an index in `_pending`.
        self._slots = vec[i32]()
        self._resolved_flags = vec[u8]()
        self._records = vec[i32]()
        self._record_end: i64 = 1  # No record has the offset 0.
        self._pool: list[Entity | None] = [None]
        self._pool_key_base: i64 = next(_SERIAL_NUMBERS) << 32
        self._pending: list[Interpretation] = []
        self._pending_rows = vec[i32]()
        self._retained: dict[int, Interpretation] = {}  # By offset, the few interpretations that fit in no record.
        self._by_node: dict[Node, Interpretation] = {}
        self._resolved_nodes: set[Node] = set()

    def get(self, node: Node) -> Interpretation | None:
        if node.tree is not self._tree:
            return self._by_node.get(node)
        slot = self._get_slot(node)
        if slot <= 0:
            return None if slot == 0 else self._pending[~slot]
        return self.load_record(slot, node)

    def get_entity(self, node: Node) -> Entity | None:
        """Return the entity of the interpretation of `node`, if both exist, without rebuilding the object."""
        if node.tree is self._tree:
            slot = self._get_slot(node)
            if slot >= 0:
                return None if slot == 0 else self._pool[self._records[slot + _ENTITY]]
        interpretation = self.get(node)
        return None if interpretation is None else interpretation.entity

    def __contains__(self, node: Node) -> bool:
        return self._get_slot(node) != 0 if node.tree is self._tree else node in self._by_node

    def __getitem__(self, node: Node) -> Interpretation:
        interpretation = self.get(node)
        if interpretation is None:
            raise KeyError(node)
        return interpretation

    def __setitem__(self, node: Node, interpretation: Interpretation) -> None:
        if node.tree is not self._tree:
            self._by_node[node] = interpretation
            return
        pending_count: i64 = len(self._pending)
        if pending_count == 0:
            self._allocate_vectors(node.tree)
            self._uncompacted_tables.append(self)
        self._slots[node.row] = i32(~pending_count)
        self._pending.append(interpretation)
        if pending_count < len(self._pending_rows):
            self._pending_rows[pending_count] = i32(node.row)
        else:
            self._pending_rows = append(self._pending_rows, i32(node.row))

    def discard(self, node: Node) -> None:
        if node.tree is not self._tree:
            self._by_node.pop(node, None)
        elif len(self._slots) > 0:
            self._slots[node.row] = 0

    def is_resolved(self, complete_context: Node) -> bool:
        if complete_context.tree is not self._tree:
            return complete_context in self._resolved_nodes
        return len(self._resolved_flags) > 0 and self._resolved_flags[complete_context.row] != 0

    def mark_resolved(self, complete_context: Node) -> None:
        if complete_context.tree is not self._tree:
            self._resolved_nodes.add(complete_context)
        else:
            self._allocate_vectors(complete_context.tree)
            self._resolved_flags[complete_context.row] = 1

    def _get_slot(self, node: Node) -> i64:
        return i64(self._slots[node.row]) if len(self._slots) > 0 else i64(0)

    def _allocate_vectors(self, tree: Tree) -> None:
        if len(self._slots) == 0:
            row_count = len(tree.kinds)
            self._slots = vec[i32]([0] * row_count)
            self._resolved_flags = vec[u8]([0] * row_count)

    def compact(self) -> None:
        """Replace the pending objects by records. No complete context may be open."""
        pending = self._pending
        # A prefix is committed after the name that contains it, so it has its record when that name needs it.
        index: i64 = len(pending) - 1
        while index >= 0:
            row = i64(self._pending_rows[index])
            if i64(self._slots[row]) == ~index:
                self._slots[row] = i32(self._store_record(pending[index]))
            index -= 1
        pending.clear()

    def _store_record(self, interpretation: Interpretation) -> i64:
        if interpretation.table is self:
            return interpretation.record
        prefix = interpretation.prefix
        prefix_record = prefix.record if prefix is not None and prefix.table is self else i64(0)
        is_operator = interpretation.kind == InterpretationKind.OPERATOR
        offset = self._record_end
        row = interpretation.node.row
        if (
            (prefix is not None and prefix_record == 0)
            or interpretation.node.tree is not self._tree
            or (interpretation.right is not None and not is_operator)
            or interpretation.excluded is not None
            or interpretation.candidates is not None
            or interpretation.through_reference
        ):
            self._retained[offset] = interpretation
            row = -1
        kind_field = self._add_to_pool(interpretation.left) << _KIND_BITS | _get_kind_index(interpretation.kind)
        records = self._records
        if offset + _RIGHT >= len(records):
            # Growing by a quarter wastes much less than doubling in the largest table of a file.
            capacity = offset + offset // 4 + 64
            records = extend(vec[i32](capacity=capacity), records)
            records = self._records = extend(records, vec[i32]([0] * (capacity - len(records))))
        records[offset + _ROW] = i32(row)
        records[offset + _KIND] = i32(kind_field)
        records[offset + _TYPE] = i32(self._add_to_pool(interpretation.type))
        records[offset + _ENTITY] = i32(self._add_to_pool(interpretation.entity))
        records[offset + _EXPECTED] = i32(self._add_to_pool(interpretation.expected))
        records[offset + _PREFIX] = i32(prefix_record)
        self._record_end = offset + _RIGHT
        if is_operator:
            records[offset + _RIGHT] = i32(self._add_to_pool(interpretation.right))
            self._record_end += 1
        interpretation.table = self
        interpretation.record = offset
        return offset

    def _add_to_pool(self, entity: Entity | None) -> i64:
        """An entity remembers its index in the last pool that it joined, which saves a dictionary for each pool."""
        if entity is None:
            return 0
        key = entity.pool_key
        if key & ~_POOL_INDEX_MASK != self._pool_key_base:
            key = self._pool_key_base + len(self._pool)
            entity.pool_key = key
            self._pool.append(entity)
        return key & _POOL_INDEX_MASK

    def load_record(self, offset: i64, nearby_node: Node) -> Interpretation:
        """Rebuild the interpretation at `offset`. `nearby_node` is any node of the tree, ideally the record's own."""
        records, pool = self._records, self._pool
        row = i64(records[offset + _ROW])
        if row < 0:
            return self._retained[offset]
        kind_field = i64(records[offset + _KIND])
        interpretation = Interpretation(
            nearby_node if nearby_node.row == row else get_node(nearby_node.tree, row),
            _KINDS[kind_field & (1 << _KIND_BITS) - 1],
            cast(Type, pool[records[offset + _TYPE]]),
            pool[records[offset + _ENTITY]],
        )
        interpretation.expected = cast("Type | None", pool[records[offset + _EXPECTED]])
        if kind_field >> _KIND_BITS != 0:
            interpretation.left = cast(Type, pool[kind_field >> _KIND_BITS])
        if interpretation.kind == InterpretationKind.OPERATOR:
            interpretation.right = cast("Type | None", pool[records[offset + _RIGHT]])
        interpretation.table = self
        interpretation.record = offset
        interpretation.prefix_record = i64(records[offset + _PREFIX])
        return interpretation
