"""Converts the component declarations and component clauses of a record type to the fields that are placed."""

from adalyze.analysis.queries.aspect_items import RECORD_REPRESENTATION
from adalyze.analysis.queries.layout.constraints import Bindings, bind_discriminants
from adalyze.analysis.queries.layout.model import STORAGE_UNIT, Layout, round_up
from adalyze.analysis.queries.layout.placement import Field, FieldList
from adalyze.analysis.queries.layout.representation import (
    FULL_ACCESS_ASPECTS,
    Representation,
    create_layout_error,
    is_any_enabled,
)
from adalyze.analysis.queries.layout.target import TargetParameters
from adalyze.analysis.queries.model import Entity, EntityKind
from adalyze.analysis.queries.static import evaluate_expression, evaluate_range, is_covered_by_choices, require_integer
from adalyze.analysis.queries.types import get_declared_members, get_nominal_subtype, is_limited
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
lazy from adalyze.analysis.queries.layout.subtypes import compute_indicated_layout


class FieldBuilder:
    """Creates the fields of the record definition or extension of `representation`, constrained by `bindings`."""

    def __init__(self, representation: Representation, bindings: Bindings, target: TargetParameters) -> None:
        self.view = representation.definition_view
        self.bindings = bindings
        self.unconstrained_bindings = bind_discriminants(self.view, None)
        self.target = target
        self.is_packed = representation.is_enabled("pack")
        self.is_independent = representation.is_enabled("independent_components")
        self.clauses = _evaluate_component_clauses(representation)
        self.components = {item.name: item for item in get_declared_members(self.view, EntityKind.COMPONENT)}

    def create_field_list(self, component_list: Node, is_selected: bool = True) -> FieldList:
        """Return the fields of `component_list`. An unselected variant matters only for its alignment."""
        bindings = self.bindings if is_selected else self.unconstrained_bindings
        field_list = FieldList([], is_selected=is_selected)
        if not component_list.is_present:
            return field_list
        for decl in component_list.f_components.children:
            if decl.kind == NodeKind.COMPONENT_DECL:
                field_list.fields += [
                    self.create_field(self.components[name], bindings) for name in decl.f_ids.children
                ]
        variant_part = component_list.f_variant_part
        if not variant_part.is_present:
            return field_list
        value = bindings.get(variant_part.f_discr_name.symbol)
        if value is None:
            raise create_layout_error(self.view, f'discriminant "{variant_part.f_discr_name.text}" is not static')
        is_undecided = is_selected
        for variant in variant_part.f_variant.children:
            is_possible = is_undecided and (
                value.is_variable
                or is_covered_by_choices(value.low, variant.f_choices.children, self.view.scope.tables, {})
            )
            is_undecided &= value.is_variable or not is_possible
            field_list.variants.append(self.create_field_list(variant.f_components, is_possible))
        return field_list

    def create_field(self, component: Entity, bindings: Bindings) -> Field:
        definition = component.decl.f_component_def if component.kind == EntityKind.COMPONENT else component.decl
        indication, subtype = definition.f_type_expr, get_nominal_subtype(component)
        layout = compute_indicated_layout(subtype, indication, component.scope.tables, bindings)
        if layout.size is None or layout.object_size is None:
            raise create_layout_error(self.view, f'the size of component "{component.name.text}" is not static')
        item = Field(component, layout, layout.object_size, layout.alignment)
        if indication.get_field(fields.CONSTRAINT).is_present and bindings:
            item.is_variable = layout.is_variable
            item.is_dependent = compute_indicated_layout(
                subtype, indication, component.scope.tables, self.unconstrained_bindings
            ).is_variable
        elif layout.is_variable and is_limited(subtype, None):
            # GNAT may constrain such a component by the defaults of its discriminants.
            raise create_layout_error(self.view, f'limited component "{component.name.text}" is unconstrained')
        item.is_aliased = definition.get_field(fields.HAS_ALIASED).kind == NodeKind.ALIASED_PRESENT
        is_full_access = is_any_enabled(component, *FULL_ACCESS_ASPECTS)
        item.is_volatile = is_full_access or layout.is_volatile or is_any_enabled(component, "volatile")
        if is_full_access and layout.alignment != layout.object_size:
            raise create_layout_error(self.view, f'atomic component "{component.name.text}" is not aligned to its size')
        if component.symbol in self.clauses:
            item.offset, item.size = self.clauses[component.symbol]
            item.has_clause = True
            if item.size != layout.object_size or item.offset % layout.alignment:
                item.alignment = 1
        elif self.is_packed and not (
            item.is_aliased
            or layout.is_strictly_aligned
            or is_full_access
            or self.is_independent
            or is_any_enabled(component, "independent")
        ):
            self._pack_field(item, layout)
        return item

    def _pack_field(self, item: Field, layout: Layout) -> None:
        size = layout.size or 0
        if item.is_dependent or layout.is_variable:
            raise create_layout_error(self.view, "it is packed and has a component of variable size")
        if item.is_volatile and (layout.is_array or layout.is_record):
            raise create_layout_error(self.view, "it is packed and has a volatile composite component")
        item.is_packed = True
        if size <= self.target.long_long_long_size and (layout.is_bit_packed or not layout.is_array):
            item.size, item.alignment = size, 1
        else:
            item.size, item.alignment = round_up(size, STORAGE_UNIT), STORAGE_UNIT


def _evaluate_component_clauses(representation: Representation) -> dict[str, tuple[int, int]]:
    """Return the offset and the size that each component clause specifies, by the symbol of the component."""
    item = representation.find_item(RECORD_REPRESENTATION)
    clauses: dict[str, tuple[int, int]] = {}
    if item is not None:
        for clause in item.node.f_components.children:
            if clause.kind == NodeKind.COMPONENT_CLAUSE:
                position = require_integer(evaluate_expression(clause.f_position, item.tables, {}))
                first, last = map(require_integer, evaluate_range(clause.f_range, item.tables, {}))
                clauses[clause.f_id.symbol] = STORAGE_UNIT * position + first, last - first + 1
    return clauses
