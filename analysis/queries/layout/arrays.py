"""The layouts of array subtypes."""

import math

from adalyze.analysis.core.static.subtypes import round_to_machine_size
from adalyze.analysis.queries.layout.constraints import Constraint
from adalyze.analysis.queries.layout.model import STORAGE_UNIT, Layout, round_up
from adalyze.analysis.queries.layout.representation import Representation, create_layout_error
from adalyze.analysis.queries.layout.target import TargetParameters
from adalyze.analysis.queries.model import type_kinds
from adalyze.analysis.queries.types import get_referenced_type, get_type_kind, is_declared_in_standard
from adalyze.syntax.kinds import NodeKind


def compute_array_layout(
    representation: Representation, element: Layout, constraint: Constraint | None, target: TargetParameters
) -> Layout:
    """Return the layout of an array of `element`s. It has no size unless the lengths in `constraint` are known."""
    view = representation.definition_view
    if element.size is None or element.object_size is None:
        raise create_layout_error(view, "the size of its components is not static")
    is_strict = (
        element.is_strictly_aligned
        or view.definition.f_component_type.f_has_aliased.kind == NodeKind.ALIASED_PRESENT
        or representation.is_enabled("atomic_components", "independent_components")
    )
    component_size = representation.evaluate_aspect("component_size")
    is_packed = not is_declared_in_standard(view) and representation.is_enabled("pack")
    if is_packed and (is_strict or element.is_variable or element.is_record):
        raise create_layout_error(view, "packing is not supported for its component type")
    if component_size is None:
        component_size = max(element.size, 1) if is_packed else element.object_size
    is_resized = component_size != element.object_size
    is_composite = element.is_record or element.is_array
    if is_resized and (is_composite or not 0 < component_size <= target.long_long_long_size):
        if component_size % STORAGE_UNIT == 0 or component_size > target.long_long_long_size:
            raise create_layout_error(view, f"a component size of {component_size} bits is not supported for its type")
    element_kind = get_type_kind(get_referenced_type(view), None)
    is_integral = type_kinds.is_discrete(element_kind) or type_kinds.is_fixed(element_kind)
    if is_resized and not is_integral and component_size > min(element.object_size, 32):
        raise create_layout_error(view, f"a component size of {component_size} bits is not supported for its type")
    is_bit_packed = is_resized and component_size != round_to_machine_size(component_size)
    lengths = [length for length in constraint or () if length is not None]
    is_variable = any(length.is_variable for length in lengths)
    has_size = constraint is not None and len(lengths) == len(constraint)
    size = component_size * math.prod(length.high for length in lengths) if has_size else None
    layout = Layout(size, size, element.alignment, component_size, (), is_variable, is_array=True)
    layout = layout._replace(is_volatile=element.is_volatile or representation.is_enabled("volatile_components"))
    if is_bit_packed:
        return _pack_bits(representation, layout, target)
    if is_resized:
        layout = layout._replace(alignment=target.get_scalar_alignment(component_size))
    elif is_packed and is_composite:
        raise create_layout_error(view, "packing is not supported for its component type")
    alignment = representation.evaluate_alignment() or layout.alignment
    object_size = None if size is None else round_up(size, alignment)
    return layout._replace(object_size=object_size, alignment=alignment, is_strictly_aligned=is_strict)


def _pack_bits(representation: Representation, layout: Layout, target: TargetParameters) -> Layout:
    """GNAT implements a short bit-packed array as a modular integer, and any other one as an array of bytes."""
    size, component_size = layout.size, layout.component_size or 1
    specified_alignment = representation.evaluate_alignment()
    layout = layout._replace(is_bit_packed=True)
    if size == 0 or layout.is_variable:
        raise create_layout_error(representation.subtype, "it is bit-packed, and empty or of variable length")
    if size is not None and size <= target.long_long_long_size:
        object_size = round_to_machine_size(size)
        alignment = target.get_scalar_alignment(object_size)
        if specified_alignment not in (None, alignment):
            raise create_layout_error(representation.subtype, "it is bit-packed and has a non-default alignment")
        return layout._replace(object_size=object_size, alignment=alignment)
    indices = representation.definition_view.definition.f_indices
    if specified_alignment and indices.kind == NodeKind.UNCONSTRAINED_ARRAY_INDICES:
        raise create_layout_error(representation.subtype, "its unconstrained type is bit-packed and has an alignment")
    is_power_of_two = component_size in (1, 2, 4)
    alignment = specified_alignment or STORAGE_UNIT * (1 if is_power_of_two else math.gcd(component_size, 4))
    if size is not None:
        layout = layout._replace(size=round_up(size, STORAGE_UNIT), object_size=round_up(size, alignment))
    return layout._replace(alignment=alignment)
