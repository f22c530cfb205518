"""Ranges, discriminants, constraints and the shapes of records."""

from typing import Final, cast

from adalyze.analysis.properties import adapters, derivation, implicit, type_classes
from adalyze.analysis.properties.registry import node_method, node_property
from adalyze.analysis.queries.associations import match_discriminant_values
from adalyze.analysis.queries.bounds import find_range_constraint, find_subtype_bounds
from adalyze.analysis.queries.generics import get_entity_rebindings
from adalyze.analysis.queries.model import Entity, EntityKind, LookupContext, Type, TypeKind, type_kinds
from adalyze.analysis.queries.static import (
    evaluate_subtype_bounds,
    require_integer,
)
from adalyze.analysis.queries.types import (
    find_component_list,
    find_constraint,
    get_base_type,
    get_declared_members,
    get_denoted_subtype,
    get_dereferenced_type,
    get_derivation_chain,
    get_discriminants,
    get_referenced_type,
    get_specific_type,
    get_type_kind,
    is_declared_in_standard,
)
from adalyze.analysis.records import (
    DiscreteRange,
    DiscriminantValues,
    ParamActual,
    Shape,
)
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.syntax import nodes as N
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap_optional

# The shape count is multiplied by each variant part in a derivation chain.
MAX_SHAPES: Final = 100_000


def wrap_for_entity(node: Node, owner: Entity) -> AdaNode | None:
    """Return the public form of `node`, a part of the declaration of `owner`, with the rebindings of `owner`."""
    return wrap_optional(node, get_entity_rebindings(owner))


def get_unique_declarations(entities: list[Entity]) -> list[N.BaseFormalParamDecl]:
    """Return the declarations of `entities` without duplicates. One declaration may declare several entities."""
    return cast(
        "list[N.BaseFormalParamDecl]", list(dict.fromkeys(adapters.to_decl_node(entity) for entity in entities))
    )


def _wrap_expression(node: Node, owner: Entity) -> N.Expr | None:
    return cast("N.Expr | None", wrap_for_entity(node, owner))


@node_property("p_discrete_range")
def get_discrete_range(decl: N.BaseTypeDecl) -> DiscreteRange:
    """The bounds of a scalar subtype, as the expressions of the nearest declaration that specifies them.

    `range_type` is the subtype that this declaration constrains or, if it is a type definition, that type. The bounds
    of an enumeration type are its first and last literal. A modular type has only its modulus, as `high_bound`. Every
    field is None for a type that is not scalar.
    """
    if not type_classes.is_scalar_type(decl):
        return DiscreteRange(None, None, None)
    subtype = adapters.get_declared_type(decl)
    constraint, owner = find_range_constraint(subtype)
    range_type = adapters.to_type_decl(get_referenced_type(owner) if constraint.is_present else owner, decl)
    low, high, root = find_subtype_bounds(subtype)
    if (
        isinstance(root, Type)
        and root.type_kind == TypeKind.ENUMERATION
        and is_declared_in_standard(root)
        and not low.is_present
    ):
        codes = [require_integer(bound) for bound in evaluate_subtype_bounds(root, {})]
        literals = [
            adapters.to_decl_node(implicit.create_character_literal(root, f"'[\"{code:02X}\"]'")) for code in codes
        ]
        return DiscreteRange(range_type, *(implicit.find_synthetic_name(literal) for literal in literals if literal))
    return DiscreteRange(range_type, _wrap_expression(low, root), _wrap_expression(high, root))


@node_method("p_discriminants_list")
def get_discriminants_list(
    decl: N.BaseTypeDecl, stop_recurse_at: N.BaseTypeDecl | None = None, origin: AdaNode | None = None
) -> list[N.BaseFormalParamDecl]:
    """The discriminant declarations, including inherited ones, except those of `stop_recurse_at` or its ancestors."""
    subtype, lookup_context = type_classes.get_type_and_context(decl, origin)
    stop_type = None if stop_recurse_at is None else get_specific_type(adapters.get_declared_type(stop_recurse_at))
    for ancestor in get_derivation_chain(subtype, lookup_context):
        if get_base_type(ancestor) is stop_type:
            break
        if ancestor.decl.f_discriminants.is_present:
            return get_unique_declarations(get_declared_members(ancestor, EntityKind.DISCRIMINANT))
    return []


def _compute_component_list_shapes(component_list: N.ComponentList | None) -> list[Shape]:
    shapes = []
    stack: list[tuple[N.ComponentList | None, Shape]] = [(component_list, Shape([], []))]
    while stack:
        component_list, outer_shape = stack.pop()
        local_components = (
            []
            if component_list is None
            else [item for item in component_list.f_components if isinstance(item, N.ComponentDecl)]
        )
        all_components = [*outer_shape.components, *local_components]
        variant_part = None if component_list is None else component_list.f_variant_part
        if variant_part is None:
            shapes.append(Shape(all_components, outer_shape.discriminants_values))
            continue
        for variant in reversed(list(variant_part.f_variant)):
            values = [
                *outer_shape.discriminants_values,
                DiscriminantValues(variant_part.f_discr_name, variant.f_choices),
            ]
            stack.append((variant.f_components, Shape(all_components, values)))
    return shapes


@node_method("p_shapes")
def compute_shapes(
    decl: N.BaseTypeDecl, include_discriminants: bool = True, origin: AdaNode | None = None
) -> list[Shape]:
    """One shape for each combination of a record type's variants, with the inherited components first.

    A subtype has the shapes of its type, regardless of its constraint.
    """
    subtype, lookup_context = type_classes.get_type_and_context(decl, origin)
    lineage = get_derivation_chain(subtype, lookup_context)
    if not type_kinds.may_have_discriminants(lineage[-1].type_kind):
        raise PropertyEvaluationError("the type is not a record type")
    combined_shapes = [Shape(get_discriminants_list(decl, None, origin) if include_discriminants else [], [])]
    for ancestor in reversed(lineage):
        local_shapes = _compute_component_list_shapes(
            cast("N.ComponentList | None", wrap_for_entity(find_component_list(ancestor), ancestor))
        )
        if len(combined_shapes) * len(local_shapes) > MAX_SHAPES:
            raise PropertyEvaluationError(f"the type has more than {MAX_SHAPES:,} shapes")
        combined_shapes = [
            Shape(
                inherited_shape.components + local_shape.components,
                inherited_shape.discriminants_values + local_shape.discriminants_values,
            )
            for inherited_shape in combined_shapes
            for local_shape in local_shapes
        ]
    return combined_shapes


@node_method("p_subtype_constraint")
def find_subtype_constraint(expr: N.TypeExpr, origin: AdaNode | None = None) -> N.Constraint | None:
    """The explicit constraint, else the nearest one in the chain of subtypes that this names; None if there is none."""
    if isinstance(expr, N.SubtypeIndication) and expr.f_constraint is not None:
        return expr.f_constraint
    return cast("N.Constraint | None", wrap_for_entity(*find_constraint(derivation.resolve_type_expr(expr))))


def _resolve_constrained_type(constraint: N.CompositeConstraint) -> tuple[Type, LookupContext]:
    lookup_context = adapters.get_node_lookup_context(constraint)
    return get_dereferenced_type(
        get_denoted_subtype(unwrap(constraint).parent, lookup_context), lookup_context
    ), lookup_context


@node_property("p_is_index_constraint")
def is_index_constraint(constraint: N.CompositeConstraint) -> bool:
    """Whether this constrains the bounds of an array."""
    return get_type_kind(*_resolve_constrained_type(constraint)) == TypeKind.ARRAY


@node_property("p_is_discriminant_constraint")
def is_discriminant_constraint(constraint: N.CompositeConstraint) -> bool:
    """Whether this constrains the discriminants of a type."""
    return bool(get_discriminants(*_resolve_constrained_type(constraint)))


@node_property("p_discriminant_params")
def get_discriminant_params(constraint: N.CompositeConstraint) -> list[ParamActual]:
    """Each discriminant with its expression, in declaration order. Empty for an index constraint."""
    subtype, lookup_context = _resolve_constrained_type(constraint)
    return [
        ParamActual(
            adapters.to_defining_name(discriminant),
            cast("N.Expr | None", wrap_optional(value, get_rebindings(constraint))),
        )
        for discriminant, value in match_discriminant_values(unwrap(constraint), subtype, lookup_context)
    ]


@node_property("p_discriminant_constraints")
def get_discriminant_constraints(expr: N.TypeExpr) -> list[ParamActual]:
    """Each discriminant with its value from the applicable constraint or, if there is none, with its default."""
    constraint = find_subtype_constraint(expr)
    if isinstance(constraint, N.CompositeConstraint):
        return get_discriminant_params(constraint)
    return [
        ParamActual(
            adapters.to_defining_name(discriminant), _wrap_expression(discriminant.decl.f_default_expr, discriminant)
        )
        for discriminant in get_discriminants(
            derivation.resolve_type_expr(expr), adapters.get_node_lookup_context(expr)
        )
        if discriminant.decl.f_default_expr.is_present
    ]
