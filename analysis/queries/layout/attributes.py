"""The values of the representation attributes (RM 13.3, 13.5.2), for static evaluation."""

from adalyze.analysis.queries.layout.cache import run_layout_query
from adalyze.analysis.queries.layout.model import STORAGE_UNIT, Layout
from adalyze.analysis.queries.layout.subtypes import compute_indicated_layout, compute_layout
from adalyze.analysis.queries.model import EntityKind, Interpretation, Type, type_kinds
from adalyze.analysis.queries.static import find_prefix_entity
from adalyze.analysis.queries.type_classes import is_class_wide
from adalyze.analysis.queries.types import (
    get_nominal_subtype,
    get_referenced_type,
    get_specific_type,
    get_structure,
    get_type_kind,
)
from adalyze.syntax import fields


def evaluate_layout_attribute(attribute: Interpretation) -> int | None:
    """Return the value of `attribute`, such as `T'Size` or `X.C'Position`; None if it varies at run time.

    Raise NotStaticError if the layout of the prefix is unknown.
    """
    return run_layout_query(lambda: _evaluate_attribute(attribute))


def _evaluate_attribute(attribute: Interpretation) -> int | None:
    symbol, prefix, entity = attribute.node.f_attribute.symbol, attribute.prefix, find_prefix_entity(attribute)
    if prefix is None or entity is None:
        return None
    if isinstance(entity, Type):
        return _get_subtype_attribute(compute_layout(entity), symbol)
    if symbol == "component_size":
        return compute_layout(get_nominal_subtype(entity)).component_size
    if entity.kind not in (EntityKind.COMPONENT, EntityKind.DISCRIMINANT) or prefix.prefix is None:
        return None
    for component in _compute_record_object_layout(prefix.prefix).collect_components():
        if component.entity.symbol == entity.symbol:
            if symbol == "size":
                return component.size
            if component.offset is None:
                return None
            position, first_bit = divmod(component.offset, STORAGE_UNIT)
            last_bit = None if component.size is None else first_bit + component.size - 1
            return {
                "position": position,
                "first_bit": first_bit,
                "bit": first_bit,
                "last_bit": last_bit,
                "bit_position": component.offset,
            }.get(symbol)
    return None


def _get_subtype_attribute(layout: Layout, symbol: str) -> int | None:
    return {
        "size": layout.size,
        "value_size": layout.size,
        "object_size": layout.object_size,
        "alignment": layout.alignment // STORAGE_UNIT,
        "component_size": layout.component_size,
    }.get(symbol)


def _compute_record_object_layout(record: Interpretation) -> Layout:
    """Return the layout of the record that the prefix `record` denotes or designates."""
    entity = record.entity
    subtype = record.type
    if type_kinds.is_access(get_type_kind(subtype, None)):
        return compute_layout(get_specific_type(get_referenced_type(get_structure(subtype, None))))
    if entity is None or entity.kind != EntityKind.OBJECT or not record.is_non_callable_name or is_class_wide(subtype):
        return compute_layout(get_specific_type(subtype))
    indication = entity.decl.get_field(fields.TYPE_EXPR)
    return compute_indicated_layout(get_nominal_subtype(entity), indication, entity.scope.tables, {})
