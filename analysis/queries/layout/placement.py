"""GNAT's ordering and placement of record fields. This module works on numbers, not on declarations."""

from dataclasses import dataclass, field

from adalyze.analysis.queries.layout.model import STORAGE_UNIT, Layout, round_up
from adalyze.analysis.queries.model import Entity


@dataclass(eq=False)
class Field:
    """A component; or a tag or parent part, for which `entity` is None."""

    entity: Entity | None
    layout: Layout
    size: int
    alignment: int
    is_packed: bool = False
    is_aliased: bool = False
    is_volatile: bool = False
    # Whether the size depends on a discriminant in the record type, even if it is static in this subtype.
    is_dependent: bool = False
    is_variable: bool = False
    has_clause: bool = False
    offset: int = 0
    is_offset_variable: bool = False

    @property
    def value_size(self) -> int:
        """The bits that count toward the record's 'Size. They exclude the trailing padding of some composite types."""
        layout = self.layout
        is_trimmed = (layout.is_record and (self.is_dependent or not layout.is_variable)) or layout.is_array
        return min(self.size, layout.size or 0) if is_trimmed and not self.has_clause else self.size


@dataclass(eq=False)
class FieldList:
    """The fields of a component list. `is_selected` is False for a variant that the constraint excludes."""

    fields: list[Field]
    variants: list[FieldList] = field(default_factory=list)
    is_selected: bool = True

    def collect_fields(self, selected_only: bool = False) -> list[Field]:
        return self.fields + [
            item
            for variant in self.variants
            if variant.is_selected or not selected_only
            for item in variant.collect_fields(selected_only)
        ]

    def compute_alignment(self) -> int:
        return max((item.alignment for item in self.collect_fields()), default=1)

    @property
    def has_alternatives(self) -> bool:
        selected = [variant for variant in self.variants if variant.is_selected]
        return len(selected) > 1 or any(variant.has_alternatives for variant in selected)


def order_fields(fields: list[Field], may_reorder: bool) -> list[Field]:
    """Return `fields` in storage order: whole bytes, then runs of bit fields, then discriminant-dependent sizes."""
    dependent = [item for item in fields if item.is_dependent]
    fixed = [item for item in fields if not item.is_dependent]
    if not may_reorder:
        has_late_aliased = dependent and any(item.is_aliased for item in fields[fields.index(dependent[0]) + 1 :])
        return fixed + dependent if has_late_aliased else fields
    aligned: list[Field] = []
    misaligned: list[Field] = []
    run: list[Field] = []
    for item in reversed(fixed):
        if item.size % STORAGE_UNIT:
            run.append(item)
            continue
        (misaligned if sum(member.size for member in run) % STORAGE_UNIT else aligned).extend(run)
        run = []
        aligned.append(item)
    (misaligned if sum(member.size for member in run) % STORAGE_UNIT else aligned).extend(run)
    return aligned[::-1] + misaligned[::-1] + dependent


def place_fields(field_list: FieldList, start: int, may_reorder: bool, is_variable: bool) -> tuple[int, int]:
    """Set the offset of each field without a clause, from `start`. Return the end of the value and of its storage."""
    value_end = end = start
    for item in order_fields([item for item in field_list.fields if not item.has_clause], may_reorder):
        if item.is_packed and item.size == 0:
            continue  # GNAT puts an empty packed field at offset 0.
        item.offset, item.is_offset_variable = round_up(end, item.alignment), is_variable
        value_end, end = item.offset + item.value_size, item.offset + item.size
        is_variable |= item.is_variable
    if field_list.variants and not any(item.has_clause for item in field_list.collect_fields()):
        start = round_up(end, max(STORAGE_UNIT, *(variant.compute_alignment() for variant in field_list.variants)))
        ends = [
            place_fields(variant, start, may_reorder, is_variable)
            for variant in field_list.variants
            if variant.is_selected
        ]
        value_end, end = max((pair[0] for pair in ends), default=start), max((pair[1] for pair in ends), default=start)
    return value_end, end
