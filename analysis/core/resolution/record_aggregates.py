"""Record and extension aggregates (RM 4.3.1, 4.3.2)."""

from typing import TYPE_CHECKING

from adalyze.analysis.core.model.diagnostics import DiagnosticCode
from adalyze.analysis.core.model.entities import Entity, Type
from adalyze.analysis.core.model.placeholder_types import ANY_TYPE, UNKNOWN_TYPE
from adalyze.analysis.core.model.regions import NULL_SCOPE, Scope
from adalyze.analysis.core.resolution import aggregates, names, ranges
from adalyze.analysis.core.scopes import lookup_contexts, parts
from adalyze.analysis.core.types import components, views
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver


def resolve_component_selector(resolver: Resolver, selector: Node, record_type: Type) -> Entity | None:
    members = components.find_members(record_type, selector.symbol, resolver.context)
    if members and members[0].has_declared_subtype:
        resolver.record_entity(selector, members[0])
        return members[0]
    code = (
        DiagnosticCode.CONSEQUENCE if UNKNOWN_TYPE in views.get_ancestors(record_type) else DiagnosticCode.NO_COMPONENT
    )
    resolver.report_diagnostic(
        selector, code, f"{views.describe_type(record_type)} has no visible component {names.quote_node(selector)}"
    )
    return None


def resolve_record_aggregate(resolver: Resolver, node: Node, record_type: Type) -> None:
    if node.f_ancestor_expr.is_present and not views.is_tagged(record_type, resolver.context):
        if UNKNOWN_TYPE not in views.get_ancestors(record_type):
            message = (
                f"an extension aggregate needs a record extension, and {views.describe_type(record_type)} is untagged"
            )
            resolver.report_diagnostic(node, DiagnosticCode.TYPE_MISMATCH, message)  # RM 4.3.2(4)
    _resolve_ancestor_part(resolver, node.f_ancestor_expr)
    needs_matching = False
    for association in node.f_assocs.children:
        if not _is_named_association(association):
            needs_matching = needs_matching or association.f_r_expr.kind != NodeKind.BOX_EXPR
            continue
        expected = UNKNOWN_TYPE
        for selector in association.f_designators.children:
            component = resolve_component_selector(resolver, selector, record_type)
            if component is not None:
                expected = views.get_nominal_subtype(component)
        aggregates.resolve_component_value(resolver, association.f_r_expr, expected)
    if needs_matching:
        match_component_values(resolver, node, record_type)


def _is_named_association(association: Node) -> bool:
    selectors = association.f_designators.children
    return len(selectors) > 0 and selectors[0].kind != NodeKind.OTHERS_DESIGNATOR


def _resolve_ancestor_part(resolver: Resolver, node: Node) -> None:
    if ranges.is_range(resolver, node):
        names.resolve_subtype_mark(resolver, node)
    elif node.is_present:
        context = resolver.context
        tagged_types = [
            candidate.type
            for candidate in resolver.collect_interpretations(node)
            if candidate.is_value and views.is_tagged(candidate.type, context)
        ]
        resolver.resolve_expression(node, tagged_types[0] if len(tagged_types) == 1 else ANY_TYPE)


def match_component_values(resolver: Resolver, node: Node, record_type: Type) -> list[tuple[Entity, Node]]:
    """Return each component of the aggregate `node`, in order, with its expression or NULL_NODE.

    The ancestor part and the named associations must be resolved already. Other unresolved expressions are resolved.
    """
    interpretations = resolver.tables.interpretations
    values: dict[Node, Node] = {}
    for association in node.f_assocs.children:
        for selector in association.f_designators.children:
            interpretation = interpretations.get(selector)
            if interpretation is not None and interpretation.entity is not None:
                values[parts.get_first_part(interpretation.entity).name] = association.f_r_expr
    matcher = _ComponentMatcher(
        resolver, values, [candidate for candidate in node.f_assocs.children if not _is_named_association(candidate)]
    )
    ancestor_part = interpretations.get(node.f_ancestor_expr) if node.f_ancestor_expr.is_present else None
    ancestor_entity = None if ancestor_part is None else ancestor_part.entity
    if isinstance(ancestor_entity, Type):
        # Inherited discriminants are needed when the ancestor part is an unconstrained subtype (RM 4.3.2(6)).
        matcher.match_record(
            record_type, ancestor_entity, not components.find_constraint(ancestor_entity)[0].is_present
        )
    else:
        matcher.match_record(record_type, None if ancestor_part is None else ancestor_part.type, ancestor_part is None)
    return matcher.matches


class _ComponentMatcher:
    """Matches positional associations and `others` with components, which depend on the discriminant values."""

    def __init__(self, resolver: Resolver, values: dict[Node, Node], unnamed_associations: list[Node]) -> None:
        self.resolver = resolver
        self.values = values  # Keyed by the first defining name of each component.
        self.pending_associations = list(reversed(unnamed_associations))
        self.is_complete = True
        self.matches: list[tuple[Entity, Node]] = []

    def match_record(self, record_type: Type, ancestor: Type | None, needs_discriminants: bool) -> None:
        context = self.resolver.context
        derivation_chain = views.get_derivation_chain(record_type, context)
        extension_chain = derivation_chain
        for index, member in enumerate(derivation_chain):
            if ancestor is not None and views.get_base_type(member) is views.get_specific_type(ancestor):
                extension_chain = derivation_chain[:index]
        if needs_discriminants or any(member.decl.f_discriminants.is_present for member in extension_chain):
            for discriminant in components.get_discriminants(record_type, context):
                self._match_component(discriminant)
        for index in range(len(extension_chain) - 1, -1, -1):
            region = (
                None
                if extension_chain[index].scope is NULL_SCOPE
                else lookup_contexts.get_region(extension_chain[index])
            )
            if region is not None:
                self._match_component_list(
                    components.find_component_list(extension_chain[index]), region, derivation_chain[: index + 1]
                )
        for association in self.pending_associations:
            if not association.f_designators.children:
                are_components_known = self.is_complete and UNKNOWN_TYPE not in views.get_ancestors(record_type)
                message = f"{views.describe_type(record_type)} has no component left for this value"
                self.resolver.report_diagnostic(
                    association,
                    DiagnosticCode.NO_COMPONENT if are_components_known else DiagnosticCode.CONSEQUENCE,
                    message,
                )
            self._resolve_if_unresolved(association.f_r_expr, UNKNOWN_TYPE)

    def _resolve_if_unresolved(self, value: Node, expected: Type) -> None:
        if value not in self.resolver.tables.interpretations:
            aggregates.resolve_component_value(self.resolver, value, expected)

    def _match_component(self, component: Entity) -> None:
        name = parts.get_first_part(component).name
        if name not in self.values and self.pending_associations:
            association = self.pending_associations[-1]
            is_others = len(association.f_designators.children) > 0
            self.values[name] = association.f_r_expr
            self._resolve_if_unresolved(association.f_r_expr, views.get_nominal_subtype(component))
            if not is_others:
                self.pending_associations.pop()
        self.matches.append((component, self.values.get(name, NULL_NODE)))

    def _match_component_list(self, component_list: Node, region: Scope, derivation_chain: list[Type]) -> None:
        while component_list.is_present:
            for decl in component_list.f_components.children:
                for name in decl.f_ids.children:
                    self._match_component(region.entities[name])
            component_list = (
                self._select_variant_components(component_list.f_variant_part, region, derivation_chain)
                if component_list.f_variant_part.is_present
                else NULL_NODE
            )

    def _select_variant_components(self, variant_part: Node, region: Scope, derivation_chain: list[Type]) -> Node:
        from adalyze.analysis.core.static import variants  # Exact arithmetic is slow to import, and rarely needed.

        variant = variants.find_selected_variant(
            variant_part, region.tables, derivation_chain, self.values, self.resolver.tables
        )
        self.is_complete = self.is_complete and variant.is_present
        return variant.f_components
