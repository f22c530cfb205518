"""The layouts of record types, record extensions and interfaces."""

from adalyze.analysis.queries.layout.alignment import compute_record_alignment
from adalyze.analysis.queries.layout.constraints import Constraint, bind_discriminants, evaluate_constraint
from adalyze.analysis.queries.layout.fields import FieldBuilder
from adalyze.analysis.queries.layout.model import STORAGE_UNIT, Layout, PlacedComponent, round_up
from adalyze.analysis.queries.layout.placement import Field, FieldList, place_fields
from adalyze.analysis.queries.layout.representation import FULL_ACCESS_ASPECTS, Representation, create_layout_error
from adalyze.analysis.queries.layout.target import TargetParameters
from adalyze.analysis.queries.model import EntityKind, Type, TypeKind
from adalyze.analysis.queries.static import find_declared_constraint
from adalyze.analysis.queries.types import (
    find_component_list,
    get_ancestors,
    get_declared_members,
    get_last_view,
    get_parent_types,
    get_specific_type,
    is_tagged,
)
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
lazy from adalyze.analysis.queries.layout.subtypes import compute_layout


def compute_record_layout(
    representation: Representation, constraint: Constraint | None, target: TargetParameters
) -> Layout:
    """Return the layout of the record definition or extension of `representation` with `constraint`."""
    view = representation.definition_view
    _reject_reverse_order(representation, target)
    is_union = representation.is_enabled("unchecked_union")
    if is_union and constraint is not None and _is_constrained_by_derivation(representation):
        raise create_layout_error(representation.subtype, "it constrains an unchecked union by derivation")
    if is_union:
        constraint = None  # Every subtype of an unchecked union has the size of the largest variant.
    builder = FieldBuilder(representation, bind_discriminants(view, constraint), target)
    field_list = builder.create_field_list(find_component_list(view))
    prefix = _create_inherited_fields(view, constraint, target)
    discriminants = FieldList([] if is_union else _create_discriminant_fields(builder))
    tags = [_create_tag_field(target) for _ in range(_count_secondary_tags(view))]
    own_fields = discriminants.fields + field_list.collect_fields()
    clause_fields = [item for item in own_fields if item.has_clause]
    if clause_fields and (tags or (field_list.variants and len(clause_fields) < len(own_fields))):
        raise create_layout_error(view, "it has component clauses, and progenitors or variants without clauses")
    if tags and view.decl.f_discriminants.is_present:
        raise create_layout_error(view, "it has both new discriminants and progenitors")
    if clause_fields and any(item.size == 0 and not item.has_clause for item in own_fields):
        raise create_layout_error(view, "it has component clauses, and an empty component without one")
    if builder.is_packed and (field_list.variants or clause_fields) and len(clause_fields) < len(own_fields):
        raise create_layout_error(view, "it is packed, and has variants or an incomplete representation clause")

    may_reorder = not (
        representation.has_foreign_convention()
        or representation.is_enabled("no_component_reordering")
        or "no_component_reordering" in representation.collect_configuration_pragmas()
        or (builder.is_packed and any(not item.is_packed and not item.is_dependent for item in tags + own_fields))
    )
    field_list.fields[:0] = discriminants.fields + tags
    selected_fields = field_list.collect_fields(selected_only=True)
    start = max(
        [item.size for item in prefix] + [item.offset + item.size for item in selected_fields if item.has_clause],
        default=0,
    )
    if 0 < len(clause_fields) < len(own_fields):
        # The components with clauses form an inner record, which is padded to its alignment.
        start = round_up(start, max(STORAGE_UNIT, *(item.alignment for item in prefix + clause_fields)))
    is_parent_variable = any(item.is_variable for item in prefix)
    size, end = place_fields(field_list, start, may_reorder, is_parent_variable)

    if field_list.variants and constraint is not None and not field_list.has_alternatives:
        # The size of a constrained subtype excludes the gap before an empty variant.
        size = max((item.offset + item.value_size for item in prefix + selected_fields), default=0)

    all_fields = prefix + tags + own_fields
    is_strict = (
        is_tagged(view, None)
        or view.definition.get_field(fields.HAS_LIMITED).kind == NodeKind.LIMITED_PRESENT
        or representation.is_enabled("volatile", *FULL_ACCESS_ASPECTS)
        or any(item.is_aliased or item.is_volatile or item.layout.is_strictly_aligned for item in own_fields)
    )
    alignment = compute_record_alignment(representation, all_fields, size, end, is_strict, target)
    object_size = round_up(end, alignment)
    components = [
        PlacedComponent(
            item.entity, None if item.is_offset_variable else item.offset, None if item.is_variable else item.size
        )
        for item in selected_fields
        if item.entity is not None
    ]
    is_variable = (
        is_parent_variable
        or any(item.is_variable for item in selected_fields)
        or (
            field_list.has_alternatives
            and not is_union
            and any(variant.collect_fields() for variant in field_list.variants)
        )
    )
    return Layout(
        object_size if is_strict and (prefix or not _is_constrained_by_derivation(representation)) else size,
        object_size,
        alignment,
        components=tuple(components),
        parent_part=prefix[0].layout if prefix else None,
        is_variable=is_variable,
        is_record=True,
        is_strictly_aligned=is_strict,
    )


def _is_constrained_by_derivation(representation: Representation) -> bool:
    """Return whether a derived type declares the constraint. GNAT then never rounds its size up."""
    constrained_views = (view for view in representation.views if find_declared_constraint(view).is_present)
    return any(view.type_kind == TypeKind.DERIVED for view in constrained_views)


def _reject_reverse_order(representation: Representation, target: TargetParameters) -> None:
    bit_order = representation.evaluate_aspect("bit_order")  # High_Order_First has position 0.
    if bit_order is not None and bit_order == target.bits_be:
        raise create_layout_error(representation.subtype, "a non-default Bit_Order is not supported")


def _create_tag_field(target: TargetParameters) -> Field:
    layout = Layout(target.pointer_size, target.pointer_size, target.get_scalar_alignment(target.pointer_size))
    return Field(None, layout, target.pointer_size, layout.alignment)


def _create_discriminant_fields(builder: FieldBuilder) -> list[Field]:
    """Return the fields of the new discriminants. One that constrains the parent is stored in the parent part."""
    view = builder.view
    renamed = {item.f_constraint_expr.symbol for item in find_declared_constraint(view).f_constraints.children}
    discriminants = get_declared_members(view, EntityKind.DISCRIMINANT)
    return [builder.create_field(item, {}) for item in discriminants if item.symbol not in renamed]


def _create_inherited_fields(view: Type, constraint: Constraint | None, target: TargetParameters) -> list[Field]:
    """Return the field at offset 0 of a tagged type: its parent part or its tag."""
    parents = get_parent_types(view) if view.type_kind in (TypeKind.DERIVED, TypeKind.INTERFACE) else []
    if not parents:
        return [_create_tag_field(target)] if is_tagged(view, None) else []
    parent_constraint = find_declared_constraint(view)
    if parent_constraint.is_present:
        bindings = bind_discriminants(view, constraint)
        constraint = evaluate_constraint(parents[0], parent_constraint, view.scope.tables, bindings)
    elif view.decl.f_discriminants.is_present:
        constraint = None
    layout = compute_layout(parents[0], constraint)
    return [Field(None, layout, layout.object_size or 0, layout.alignment, is_variable=layout.is_variable)]


def _count_secondary_tags(view: Type) -> int:
    """Return how many interfaces need a tag in `view`: the progenitors that its parent type does not implement."""
    parents = get_parent_types(view)
    if len(parents) < 2:
        return 0
    inherited = get_ancestors(parents[0])
    interfaces = {ancestor for progenitor in parents[1:] for ancestor in get_ancestors(progenitor)} - inherited
    progenitors = {
        get_specific_type(progenitor)
        for owner in (view, *interfaces)
        for progenitor in get_parent_types(get_last_view(owner))[1:]
    }
    return len(progenitors - inherited)
