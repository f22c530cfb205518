"""The layout of any subtype: selects the rules for its class, and applies its size clauses."""

from adalyze.analysis.core.static.subtypes import compute_bit_count
from adalyze.analysis.queries.generics import is_formal
from adalyze.analysis.queries.layout.arrays import compute_array_layout
from adalyze.analysis.queries.layout.cache import get_cached_layout
from adalyze.analysis.queries.layout.constraints import (
    Bindings,
    Constraint,
    bind_discriminants,
    evaluate_constraint,
    evaluate_lengths,
)
from adalyze.analysis.queries.layout.elementary import compute_access_layout, compute_scalar_layout
from adalyze.analysis.queries.layout.model import Layout, round_up
from adalyze.analysis.queries.layout.records import compute_record_layout
from adalyze.analysis.queries.layout.representation import FULL_ACCESS_ASPECTS, Representation, create_layout_error
from adalyze.analysis.queries.layout.target import TargetParameters, get_target_parameters
from adalyze.analysis.queries.model import SemanticTables, Type, TypeKind, type_kinds
from adalyze.analysis.queries.static import (
    evaluate_range,
    find_declared_constraint,
    get_enumeration_code,
    is_base_subtype,
    require_integer,
)
from adalyze.analysis.queries.type_classes import is_class_wide
from adalyze.analysis.queries.types import get_base_type, get_referenced_type, get_structure, get_type_kind
from adalyze.providers.predefined import is_bundled
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node


def compute_layout(subtype: Type, constraint: Constraint | None = None) -> Layout:
    """Return the layout of `subtype` with the additional `constraint`. Raise NotStaticError if it is unknown.

    The outermost call must be inside `run_layout_query`.
    """
    root = get_structure(subtype, None)
    if is_class_wide(subtype):
        raise create_layout_error(subtype, "it is class-wide")
    if not root.decl.is_present or root.is_partial:
        raise create_layout_error(subtype, "its full type is not available")
    if is_formal(root):
        raise create_layout_error(subtype, "it is a generic formal type")
    if is_bundled(root.decl.tree.filename) and get_base_type(root).is_partial and root.symbol != "address":
        raise create_layout_error(subtype, "it is private in GNAT's library, which is not installed")
    if not subtype.decl.is_present:
        return _compute_uncached_layout(subtype, constraint)
    return get_cached_layout(subtype, constraint, _compute_uncached_layout)


def compute_indicated_layout(subtype: Type, indication: Node, tables: SemanticTables, bindings: Bindings) -> Layout:
    """Return the layout of the subtype `indication`, whose subtype mark denotes `subtype`."""
    constraint, type_kind = indication.get_field(fields.CONSTRAINT), get_type_kind(subtype, None)
    if not constraint.is_present or type_kinds.is_access(type_kind) or type_kind == TypeKind.FLOAT:
        return compute_layout(subtype)
    if not type_kinds.is_scalar(type_kind):
        return compute_layout(subtype, evaluate_constraint(subtype, constraint, tables, bindings))
    if not type_kinds.is_discrete(type_kind):
        raise create_layout_error(subtype, "a constraint on a fixed point component is not supported")
    low, high = map(require_integer, evaluate_range(constraint.f_range, tables, {}))
    size = 0 if low > high else compute_bit_count(*(get_enumeration_code(bound, subtype) for bound in (low, high)))
    return compute_layout(subtype)._replace(size=size)


def _compute_uncached_layout(subtype: Type, constraint: Constraint | None) -> Layout:
    representation = Representation(subtype)
    layout = _compute_layout_by_class(representation, constraint)
    return layout._replace(is_volatile=True) if representation.is_enabled("volatile") else layout


def _compute_layout_by_class(representation: Representation, constraint: Constraint | None) -> Layout:
    subtype = representation.subtype
    type_kind, target = get_type_kind(subtype, None), get_target_parameters(get_structure(subtype, None))
    if type_kinds.is_scalar(type_kind):
        return compute_scalar_layout(representation, target)
    if type_kinds.is_access(type_kind):
        return compute_access_layout(representation, target)
    view = representation.definition_view
    if type_kind not in (TypeKind.ARRAY, TypeKind.RECORD, TypeKind.INTERFACE) or is_base_subtype(view):
        raise create_layout_error(subtype, "it depends on the run-time library")
    representation.reject_unsupported_pragmas()
    is_first_constraint = constraint is None
    constraint = _evaluate_inherited_constraint(representation, constraint)
    if type_kind == TypeKind.ARRAY:
        indication = view.definition.f_component_type.f_type_expr
        element = compute_indicated_layout(get_referenced_type(view), indication, view.scope.tables, {})
        layout = compute_array_layout(representation, element, constraint, target)
    else:
        layout = compute_record_layout(representation, constraint, target)
    return _apply_size_clauses(representation, layout, is_first_constraint, target)


def _evaluate_inherited_constraint(representation: Representation, constraint: Constraint | None) -> Constraint | None:
    """Return the constraint that `constraint` and the subtypes of `representation` impose on its type definition."""
    for view in representation.views[:-1]:
        node = find_declared_constraint(view)
        if node.is_present:
            bindings = bind_discriminants(view, constraint)
            constraint = evaluate_constraint(get_referenced_type(view), node, view.scope.tables, bindings)
    view = representation.definition_view
    indices = view.definition.get_field(fields.INDICES)
    if indices.kind == NodeKind.CONSTRAINED_ARRAY_INDICES:
        return evaluate_lengths(view, indices.f_list.children, view.scope.tables, {})
    return constraint


def _apply_size_clauses(
    representation: Representation, layout: Layout, inherits_size: bool, target: TargetParameters
) -> Layout:
    size = representation.evaluate_size("value_size", "size") if inherits_size else None
    object_size = representation.evaluate_size("object_size") if inherits_size else None
    if layout.size is None or layout.object_size is None:
        return layout
    if size is None and object_size is None and layout.is_record:
        if representation.evaluate_first_subtype_size() not in (None, layout.size):
            raise create_layout_error(representation.subtype, "it constrains a record type that has a size clause")
    if size is not None:
        if size < layout.size:
            raise create_layout_error(representation.subtype, f"its size {size} is less than {layout.size}")
        if layout.is_strictly_aligned and size % layout.alignment:
            raise create_layout_error(representation.subtype, f"its size {size} changes its alignment")
        if target.strict_alignment and representation.find_item("alignment") is None:
            raise create_layout_error(representation.subtype, "on this target a size clause can change its alignment")
        layout = layout._replace(size=size, object_size=max(layout.object_size, round_up(size, layout.alignment)))
    if object_size is not None:
        if object_size % layout.alignment or object_size < (layout.size or 0):
            raise create_layout_error(representation.subtype, f"its object size {object_size} changes its alignment")
        layout = layout._replace(object_size=object_size)
    if representation.is_enabled(*FULL_ACCESS_ASPECTS):
        storage_size = layout.object_size or 0
        if storage_size not in (8, 16, 32, 64):
            raise create_layout_error(representation.subtype, "it is atomic, and not of the size of a machine scalar")
        layout = layout._replace(
            alignment=representation.evaluate_alignment() or storage_size, is_strictly_aligned=True
        )
    return layout
