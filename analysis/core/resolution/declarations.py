"""Resolution of the names and expressions directly in a declaration or a type definition (RM 3, 6, 8.5, 9)."""

from typing import TYPE_CHECKING

from adalyze.analysis.core.generics import instances
from adalyze.analysis.core.model import type_kinds
from adalyze.analysis.core.model.diagnostics import DiagnosticCode
from adalyze.analysis.core.model.entities import Entity, Profile, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.placeholder_types import (
    ANY_BOOLEAN,
    ANY_DISCRETE,
    ANY_NUMERIC,
    ANY_REAL,
    ANY_TYPE,
    UNIVERSAL_INTEGER,
    UNKNOWN_TYPE,
)
from adalyze.analysis.core.model.tables import SemanticTables
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import names, ranges
from adalyze.analysis.core.scopes import lookup_contexts
from adalyze.analysis.core.types import profiles, views
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver


def resolve_object_declaration(resolver: Resolver, node: Node) -> None:
    """Resolve `node`, the declaration of an object, a component, a discriminant or a parameter."""
    indication = node.f_component_def.f_type_expr if node.kind == NodeKind.COMPONENT_DECL else node.f_type_expr
    subtype = ranges.resolve_subtype_indication(resolver, indication) if indication.is_present else ANY_TYPE
    resolver.resolve_expression(node.f_default_expr, subtype)
    renamed = node.get_field(fields.RENAMING_CLAUSE).f_renamed_object
    if renamed.is_present and subtype.is_anonymous:
        # RM 8.5.1(3): no implicit conversion applies.
        matches = [
            interpretation
            for interpretation in resolver.collect_interpretations(renamed)
            if profiles.is_same_type(interpretation.type, subtype)
        ]
        resolver.collected[renamed] = matches or resolver.collect_interpretations(renamed)
    resolver.resolve_expression(renamed, subtype)


def resolve_number_declaration(resolver: Resolver, node: Node) -> None:
    resolver.resolve_expression(node.f_expr, ANY_NUMERIC)


def resolve_exception_declaration(resolver: Resolver, node: Node) -> None:
    names.resolve_entity_name(resolver, node.f_renames.f_renamed_object, (EntityKind.EXCEPTION,), "an exception")


def resolve_subtype_declaration(resolver: Resolver, node: Node) -> None:
    ranges.resolve_subtype_indication(resolver, node.f_subtype)


def resolve_definition_subtype(resolver: Resolver, node: Node) -> None:
    """Resolve the subtype indication of `node`, a derived type definition or an access type definition."""
    ranges.resolve_subtype_indication(resolver, node.f_subtype_indication)


def resolve_subtype_marks(resolver: Resolver, node: Node) -> None:
    """Resolve the subtype marks of `node`: a list of progenitors, or the default of a formal type."""
    for name in node.children if node.kind == NodeKind.PARENT_LIST else [node.f_default_type]:
        names.resolve_subtype_mark(resolver, name)


def resolve_numeric_definition(resolver: Resolver, node: Node) -> None:
    """Resolve `node`. Each bound may be of any integer type, or of any real type (RM 3.5.4(5), 3.5.7(5))."""
    for expression in (node.get_field(fields.EXPR), node.get_field(fields.DIGITS), node.get_field(fields.NUM_DIGITS)):
        resolver.resolve_expression(expression, UNIVERSAL_INTEGER)
    resolver.resolve_expression(node.get_field(fields.DELTA), ANY_REAL)
    bounds = node.get_field(fields.RANGE).f_range
    for bound in (bounds.get_field(fields.LEFT), bounds.get_field(fields.RIGHT)):
        resolver.resolve_expression(bound, UNIVERSAL_INTEGER if node.kind == NodeKind.SIGNED_INT_TYPE_DEF else ANY_REAL)


def resolve_array_definition(resolver: Resolver, node: Node) -> None:
    for index in node.f_indices.get_field(fields.TYPES).children:
        resolver.resolve_expression(index.f_lower_bound, names.resolve_subtype_mark(resolver, index.f_subtype_name))
    for index in node.f_indices.get_field(fields.LIST).children:
        ranges.resolve_range(resolver, index, ANY_DISCRETE)
    ranges.resolve_subtype_indication(resolver, node.f_component_type.f_type_expr)


def resolve_entry_family(resolver: Resolver, node: Node) -> None:
    """Resolve the index subtype of `node`, in an entry declaration or an entry body."""
    index = node.f_family_type if node.kind == NodeKind.ENTRY_SPEC else node.f_subtype
    if index.is_present:
        ranges.resolve_range(resolver, index, ANY_DISCRETE)


def resolve_variant_part(resolver: Resolver, node: Node) -> None:
    discriminant_type = resolver.resolve_expression(node.f_discr_name, ANY_DISCRETE)
    for variant in node.f_variant.children:
        ranges.resolve_choices(resolver, variant.f_choices, discriminant_type)


def resolve_result_subtype(resolver: Resolver, node: Node) -> None:
    if node.f_subp_returns.is_present:
        ranges.resolve_subtype_indication(resolver, node.f_subp_returns)


def _get_declared_profile(resolver: Resolver, decl: Node) -> Profile:
    owner = lookup_contexts.get_scope(decl, resolver.tables).owner
    return profiles.create_builtin_profile([], UNKNOWN_TYPE) if owner is None else profiles.get_profile(owner)


def resolve_expression_function(resolver: Resolver, node: Node) -> None:
    resolver.get_nested_resolver(node, node.f_expr).resolve_expression(
        node.f_expr, profiles.get_result_type(_get_declared_profile(resolver, node))
    )


def resolve_entry_barrier(resolver: Resolver, node: Node) -> None:
    resolver.get_nested_resolver(node, node.f_barrier).resolve_expression(node.f_barrier, ANY_BOOLEAN)


def resolve_subprogram_renaming(resolver: Resolver, node: Node) -> None:
    names.resolve_subprogram_name(resolver, node.f_renames.f_renamed_object, _get_declared_profile(resolver, node))


def resolve_formal_subprogram(resolver: Resolver, node: Node) -> None:
    default = node.f_default_expr
    profile = _get_declared_profile(resolver, node)
    if default.is_name and default.kind != NodeKind.NULL_LITERAL:
        names.resolve_subprogram_name(resolver, default, profile)
    elif default.is_present and default.kind != NodeKind.BOX_EXPR and default.kind != NodeKind.NULL_LITERAL:
        resolver.get_nested_resolver(node, default).resolve_expression(default, profiles.get_result_type(profile))


def resolve_unit_renaming(resolver: Resolver, node: Node) -> None:
    name = node.f_renames.f_renamed_object
    if node.kind == NodeKind.PACKAGE_RENAMING_DECL:
        resolve_package_name(resolver, name)
    else:
        resolve_generic_name(resolver, name)


def resolve_package_name(resolver: Resolver, name: Node) -> None:
    """Resolve `name` as a package. Within a generic package, the name of the generic denotes a package."""
    names.resolve_entity_name(resolver, name, (EntityKind.PACKAGE, EntityKind.GENERIC_PACKAGE), "a package")


def resolve_generic_name(resolver: Resolver, name: Node) -> None:
    names.collect_name_interpretations(resolver, name)
    names.resolve_entity_name(
        resolver, name, (EntityKind.GENERIC_PACKAGE, EntityKind.GENERIC_SUBPROGRAM), "a generic unit"
    )


def resolve_instantiation(resolver: Resolver, node: Node) -> None:
    """Resolve each actual of `node` against its formal, as the instance itself declares it (RM 12.3 to 12.7)."""
    name = instances.get_generic_name(node)
    outer_resolver = resolver.create_at_position(node.first)  # See `get_instantiation_context`.
    resolve_generic_name(outer_resolver if name.kind == NodeKind.DOTTED_NAME else resolver, name)
    instance = lookup_contexts.get_declared_entity(
        node.f_name if node.get_field(fields.NAME).is_present else node.f_subp_name, resolver.tables
    )
    resolve_generic_actuals(
        outer_resolver, node, None if instance is None else instances.find_instance_tables(instance)
    )


def resolve_generic_actuals(resolver: Resolver, node: Node, tables: SemanticTables | None) -> None:
    """Resolve the actuals of `node`, an instantiation or a structural instance name, whose instance has `tables`."""
    generic = None if tables is None else tables.generic
    if tables is None or generic is None:
        for association in instances.get_generic_associations(node):
            resolver.resolve_expression(association.f_r_expr, UNKNOWN_TYPE)
        return
    formals = lookup_contexts.get_scope(generic.decl, tables).entities
    for name, association in instances.match_generic_associations(node, generic.decl):
        formal = formals.get(name)
        actual = association.f_r_expr
        selector = association.f_designator
        if formal is not None and selector.is_present:
            resolver.record_entity(selector, formal)
        if actual.kind == NodeKind.BOX_EXPR:
            continue
        if formal is None:
            message = f"{names.quote_node(generic.name)} has no formal parameter for this actual"
            resolver.report_diagnostic(selector if selector.is_present else actual, DiagnosticCode.NO_MATCH, message)
            resolver.resolve_expression(actual, UNKNOWN_TYPE)
        elif formal.kind == EntityKind.TYPE:
            names.resolve_subtype_mark(resolver, actual)
        elif formal.kind == EntityKind.PACKAGE:
            resolve_package_name(resolver, actual)
        elif formal.kind == EntityKind.SUBPROGRAM:
            names.resolve_subprogram_name(resolver, actual, profiles.get_profile(formal))
        else:
            resolver.resolve_expression(actual, _get_expected_actual_type(resolver, formal, actual))


def _get_expected_actual_type(resolver: Resolver, formal: Entity, actual: Node) -> Type:
    """Return the expected type of `actual`. For a formal object, GNAT accepts a literal of the type's full view."""
    subtype = views.get_nominal_subtype(formal)
    if actual.kind == NodeKind.NULL_LITERAL or actual.kind == NodeKind.INT_LITERAL:
        full_kind = views.get_type_kind(subtype, None)
        has_literal = (
            type_kinds.is_integer(full_kind) if actual.kind == NodeKind.INT_LITERAL else type_kinds.is_access(full_kind)
        )
        if has_literal and views.get_type_kind(subtype, resolver.context) == TypeKind.PRIVATE:
            return ANY_TYPE
    return subtype
