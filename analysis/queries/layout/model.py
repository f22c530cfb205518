"""The results of layout queries. All sizes, offsets and alignments are in bits."""

from typing import NamedTuple

from adalyze.analysis.queries.model import Entity

STORAGE_UNIT = 8


class PlacedComponent(NamedTuple):
    """A component of a record. `offset` and `size` are None if they depend on a discriminant."""

    entity: Entity
    offset: int | None
    size: int | None


class Layout(NamedTuple):
    """The layout of a subtype. If `is_variable`, the size depends on the constraint, and the sizes are maximums."""

    size: int | None
    object_size: int | None
    alignment: int
    component_size: int | None = None
    # The components that follow those of `parent_part`.
    components: tuple[PlacedComponent, ...] = ()
    is_variable: bool = False
    is_record: bool = False
    is_array: bool = False
    is_bit_packed: bool = False
    # Whether the subtype is by-reference or has an aliased part, so that packing cannot misalign it.
    is_strictly_aligned: bool = False
    is_volatile: bool = False
    parent_part: Layout | None = None

    def collect_components(self) -> list[PlacedComponent]:
        """Return all the components, the inherited ones first."""
        parts = [self]
        while parent_part := parts[-1].parent_part:
            parts.append(parent_part)
        return [component for part in reversed(parts) for component in part.components]


def round_up(value: int, multiple: int) -> int:
    return -(-value // multiple) * multiple
