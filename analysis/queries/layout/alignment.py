"""The alignment of a record whose fields are placed."""

from adalyze.analysis.queries.aspect_items import RECORD_REPRESENTATION
from adalyze.analysis.queries.layout.model import STORAGE_UNIT, round_up
from adalyze.analysis.queries.layout.placement import Field
from adalyze.analysis.queries.layout.representation import Representation, create_layout_error
from adalyze.analysis.queries.layout.target import TargetParameters
from adalyze.analysis.queries.static import evaluate_expression, require_integer


def compute_record_alignment(
    representation: Representation,
    all_fields: list[Field],
    size: int,
    end: int,
    is_strict: bool,
    target: TargetParameters,
) -> int:
    """Return the alignment in bits. `size` and `end` are the results of `place_fields`."""
    specified = representation.evaluate_alignment()
    item = representation.find_item(RECORD_REPRESENTATION)
    if item is not None and item.node.f_at_expr.is_present:
        specified = STORAGE_UNIT * max(require_integer(evaluate_expression(item.node.f_at_expr, item.tables, {})), 1)
    if specified is not None:
        if any(member.alignment > specified and not member.has_clause for member in all_fields):
            raise create_layout_error(representation.subtype, "its alignment is less than that of a component")
        return specified
    alignment = max([STORAGE_UNIT] + [member.alignment for member in all_fields])
    storage_size = round_up(end, alignment)
    possible_alignment = alignment
    for member in all_fields:
        # A packed record gets the alignment of a component that is naturally placed, if that adds no padding.
        if member.is_packed and member.size == member.layout.object_size:
            if (member.offset | storage_size) % member.layout.alignment == 0:
                possible_alignment = max(possible_alignment, member.layout.alignment)
                # GNAT may first widen a small record to a machine scalar, which then does not fit the field.
                is_small_record = member.layout.is_record and member.size <= target.long_long_long_size
                if not is_small_record or member.size.bit_count() == 1:
                    alignment = max(alignment, member.layout.alignment)
        if member.is_packed and member.layout.is_record and member.size in (16, 32, 64, 128):
            if (member.offset | storage_size) % member.size == 0:
                possible_alignment = max(possible_alignment, member.size)
    # A record of the size of a machine scalar is aligned like that scalar, if GNAT's front end knows that size.
    specified_size = representation.evaluate_first_subtype_size()
    scalar_size = specified_size or size
    if scalar_size in (16, 32, 64) and not representation.has_foreign_convention():
        scalar_alignment = min(scalar_size, target.bits_per_word, STORAGE_UNIT * target.maximum_alignment)
        natural_alignment = max((member.layout.alignment for member in all_fields if not member.has_clause), default=1)
        is_simple = not representation.definition_view.decl.f_discriminants.is_present
        if is_strict and not specified_size and any(member.has_clause or member.is_packed for member in all_fields):
            possible_alignment = max(possible_alignment, scalar_alignment)
        elif specified_size or (scalar_size <= 32 and all(member.has_clause for member in all_fields)):
            alignment = max(alignment, scalar_alignment)
            possible_alignment = max(possible_alignment, natural_alignment)
        elif is_simple and all(
            member.is_packed and not (member.layout.is_record or member.layout.is_array) for member in all_fields
        ):
            alignment = max(alignment, scalar_alignment, natural_alignment)
        elif representation.is_enabled("pack"):
            possible_alignment = max(possible_alignment, scalar_alignment, natural_alignment)
    if possible_alignment > alignment:
        raise create_layout_error(representation.subtype, "GNAT may increase its alignment")
    return alignment
