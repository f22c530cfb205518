"""The memory layout of a type, as GNAT chooses it."""

from dataclasses import dataclass

from adalyze.analysis.properties import adapters
from adalyze.analysis.queries.entry import Query, get_node_program
from adalyze.analysis.queries.layout.cache import run_layout_query
from adalyze.analysis.queries.layout.model import STORAGE_UNIT, PlacedComponent
from adalyze.analysis.queries.layout.subtypes import compute_layout
from adalyze.lexer.errors import PropertyError, PropertyEvaluationError
from adalyze.syntax.nodes import BaseTypeDecl, DefiningName
from adalyze.syntax.wrapping import unwrap


@dataclass(frozen=True)
class ComponentLayout:
    """The storage of a record component. A value is None if it depends on a discriminant.

    `position` is in bytes from the start of the record, `first_bit` is in 0 .. 7, and `size` is in bits.
    """

    name: str
    defining_name: DefiningName | None
    position: int | None
    first_bit: int | None
    size: int | None

    @property
    def last_bit(self) -> int | None:
        """The last bit of the component, counted from the start of the byte at `position`."""
        return None if self.first_bit is None or self.size is None else self.first_bit + self.size - 1


@dataclass(frozen=True)
class TypeLayout:
    """The 'Size, 'Object_Size and 'Component_Size of a subtype in bits, and its 'Alignment in bytes.

    The sizes are None for an array without static bounds, and are maximums for an unconstrained record.
    `component_size` is None except for an array. `components` is in declaration order, inherited components first.
    """

    size: int | None
    object_size: int | None
    alignment: int
    component_size: int | None
    components: tuple[ComponentLayout, ...]


def get_type_layout(decl: BaseTypeDecl) -> TypeLayout:
    """Return the layout of the type or subtype `decl`. Raises PropertyError, with the reason, if it is unknown."""
    if not isinstance(decl, BaseTypeDecl):
        raise TypeError(f"decl must be a BaseTypeDecl, not {decl!r}")
    try:
        with Query(get_node_program(unwrap(decl))):
            layout = run_layout_query(lambda: compute_layout(adapters.get_declared_type(decl)))
            components = tuple(map(_convert_component, layout.collect_components()))
    except PropertyEvaluationError as error:
        start = decl.sloc_range.start
        raise PropertyError(f"{decl.unit.filename}:{start.line}:{start.column}: {error}") from None
    alignment = layout.alignment // STORAGE_UNIT
    return TypeLayout(layout.size, layout.object_size, alignment, layout.component_size, components)


def _convert_component(component: PlacedComponent) -> ComponentLayout:
    position, first_bit = (None, None) if component.offset is None else divmod(component.offset, STORAGE_UNIT)
    entity = component.entity
    return ComponentLayout(entity.name.text, adapters.to_defining_name(entity), position, first_bit, component.size)
