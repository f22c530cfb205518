"""A hash table that holds objects only for as long as something else refers to them.

It replaces a `WeakValueDictionary`, whose weak reference and callback for each entry cost more than a public node does.
"""

import sys
from typing import Any, Final, final

from librt.vecs import extend, vec
from mypy_extensions import i32, i64

NO_SLOT: Final = -1
_INITIAL_CAPACITY: Final = 32

# So many objects are kept although they are unreferenced, because recent ones are often requested again.
_MINIMUM_SIZE: Final = 1024
# Each insertion earns credit, which pays for the examination of slots. It releases slightly more than one object at
# most, so the table shrinks after a peak, and the cycle collector sees about as many deallocations as allocations.
_INSERTION_CREDIT: Final = 9
_RELEASE_COST: Final = 8
_EXAMINATION_COST: Final = 2

_get_reference_count: Final[Any] = sys.getrefcount


@final
class InternTable:
    """Maps a pair of integers to an object. The entries are slots of parallel vectors, chained by bucket."""

    def __init__(self) -> None:
        self.values: list[object] = [object()]  # Slot 0 is in no bucket.
        self.keys = vec[i64]([0] * _INITIAL_CAPACITY)
        self.secondary_keys = vec[i64]([0] * _INITIAL_CAPACITY)
        self._next_slots = vec[i32]([NO_SLOT] * _INITIAL_CAPACITY)
        self._buckets = vec[i32]([NO_SLOT] * (2 * _INITIAL_CAPACITY))
        self._reusable_slot: i64 = NO_SLOT
        self._examined_slot: i64 = 0
        self._credit: i64 = 0
        # Reference counts differ in compiled and interpreted code, so an unreferenced object provides the baseline.
        self._unreferenced_count: i64 = 0
        self._unreferenced_count = self._count_references(0)

    def _count_references(self, slot: i64) -> i64:
        count: i64 = _get_reference_count(self.values[slot])
        return count

    def _get_bucket(self, key: i64, secondary_key: i64) -> i64:
        return ((key & 0x7FFF_FFFF) + (key >> 32) * 40_503 + secondary_key * 769) & (len(self._buckets) - 1)

    def get(self, key: i64, secondary_key: i64) -> object:
        """Return the object of the two keys, or None."""
        slot = i64(self._buckets[self._get_bucket(key, secondary_key)])
        while slot != NO_SLOT:
            if self.keys[slot] == key and self.secondary_keys[slot] == secondary_key:
                return self.values[slot]
            slot = i64(self._next_slots[slot])
        return None

    def add(self, key: i64, secondary_key: i64, value: object) -> None:
        """Store `value` under the two keys, which must have no object."""
        slot = self._reusable_slot
        if slot == NO_SLOT:
            slot = len(self.values)
            if slot == len(self.keys):
                self._double_capacity()
            self.values.append(value)
        else:
            self._reusable_slot = NO_SLOT
            self._unlink_slot(slot)
            self.values[slot] = value
        self.keys[slot] = key
        self.secondary_keys[slot] = secondary_key
        self._link_slot(slot)

    def _double_capacity(self) -> None:
        slot_count: i64 = len(self.keys)
        self.keys = extend(self.keys, self.keys[:])
        self.secondary_keys = extend(self.secondary_keys, self.secondary_keys[:])
        self._next_slots = vec[i32]([NO_SLOT] * (2 * slot_count))
        self._buckets = vec[i32]([NO_SLOT] * (4 * slot_count))
        for slot in range(i64(1), slot_count):
            self._link_slot(slot)

    def _link_slot(self, slot: i64) -> None:
        bucket = self._get_bucket(self.keys[slot], self.secondary_keys[slot])
        self._next_slots[slot] = self._buckets[bucket]
        self._buckets[bucket] = i32(slot)

    def _unlink_slot(self, slot: i64) -> None:
        bucket = self._get_bucket(self.keys[slot], self.secondary_keys[slot])
        previous_slot = i64(self._buckets[bucket])
        if previous_slot == slot:
            self._buckets[bucket] = self._next_slots[slot]
        else:
            while i64(self._next_slots[previous_slot]) != slot:
                previous_slot = i64(self._next_slots[previous_slot])
            self._next_slots[previous_slot] = self._next_slots[slot]

    def remove_slot(self, slot: i64) -> None:
        """Remove the entry of `slot`, and move the last entry there."""
        last_slot: i64 = len(self.values) - 1
        self._unlink_slot(slot)
        if slot != last_slot:
            self._unlink_slot(last_slot)
            self.values[slot] = self.values[last_slot]
            self.keys[slot] = self.keys[last_slot]
            self.secondary_keys[slot] = self.secondary_keys[last_slot]
            self._link_slot(slot)
        self.values.pop()

    def release_unreferenced(self) -> object:
        """Remove a few objects that only the table refers to. Return one of them for reuse, or None.

        The next operation on the table must be `add`, which replaces the entry of the returned object.
        """
        self._reusable_slot = NO_SLOT
        if len(self.values) > _MINIMUM_SIZE:
            self._credit += _INSERTION_CREDIT
        while self._credit > 0:
            slot = self._examined_slot = (
                self._examined_slot + 1 if self._examined_slot + 1 < len(self.values) else i64(1)
            )
            if self._count_references(slot) != self._unreferenced_count:
                self._credit -= _EXAMINATION_COST
                continue
            self._credit -= _RELEASE_COST
            if self._credit > 0:
                self.remove_slot(slot)
            else:
                self._reusable_slot = slot
                return self.values[slot]
        return None
