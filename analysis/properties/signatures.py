"""Profiles: the formals of subprograms, records and generics, and the types of declarations."""

from collections.abc import Iterator
from typing import cast

from adalyze.analysis.properties import adapters, constraints, derivation, implicit
from adalyze.analysis.properties.registry import node_method, node_property
from adalyze.analysis.queries.model import NULL_SCOPE, Entity, EntityKind, Type
from adalyze.analysis.queries.subprograms import get_profile
from adalyze.analysis.queries.type_classes import get_declaration_context
from adalyze.analysis.queries.types import get_declared_members, get_derivation_chain, get_discriminants
from adalyze.analysis.queries.visibility import find_previous_part, get_explicit_declaration
from adalyze.syntax import fields, nodes as N
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.declared_names import get_declared_names
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap, wrap_optional


def find_entity_spec(entity: Entity | None, context_node: AdaNode) -> N.BaseSubpSpec | None:
    """Return the profile of `entity`, which is a callable entity or an access-to-subprogram type."""
    if isinstance(entity, Type):
        return cast("N.BaseSubpSpec | None", constraints.wrap_for_entity(entity.definition.f_subp_spec, entity))
    decl = adapters.to_decl_node(entity, context_node)
    return None if decl is None else find_subp_spec(decl)


@node_method("p_subp_spec_or_null")
def find_subp_spec(decl: N.BasicDecl, follow_generic: bool = True) -> N.BaseSubpSpec | None:
    """The profile of a subprogram, entry or literal; None for any other declaration.

    With `follow_generic`, also that of a generic subprogram, and of an instance of one with its actuals substituted.
    """
    match decl:
        case N.ClassicSubpDecl() | N.BaseSubpBody() | N.SubpBodyStub() | N.GenericSubpInternal():
            return decl.f_subp_spec
        case N.EntryDecl() | N.SyntheticSubpDecl():
            return decl.f_spec
        case N.EnumLiteralDecl():
            return implicit.synthesize_literal_spec(decl)
        case N.GenericFormalSubpDecl():
            return find_subp_spec(decl.f_decl)
        case N.EntryBody() | N.AcceptStmtBody():
            body = adapters.find_entity(decl)
            return find_entity_spec(None if body is None else find_previous_part(body), decl)
        case N.GenericSubpDecl() if follow_generic:
            return decl.f_subp_decl.f_subp_spec
        case N.GenericSubpInstantiation() if follow_generic:
            instance = adapters.find_entity(decl)
            scope = NULL_SCOPE if instance is None else get_profile(get_explicit_declaration(instance)).scope
            return cast("N.BaseSubpSpec | None", wrap_optional(scope.node.f_subp_spec, scope.tables.rebindings))
    return None


@node_property("p_subp_decl_spec")
def get_subp_decl_spec(decl: N.BasicSubpDecl) -> N.BaseSubpSpec | None:
    """The profile of this subprogram."""
    return find_subp_spec(decl)


@node_property("p_is_subprogram")
def is_subprogram(decl: N.BasicDecl) -> bool:
    """Whether this declares or completes a callable entity: a subprogram or instance, an entry or a literal."""
    return isinstance(
        decl, N.BasicSubpDecl | N.BaseSubpBody | N.SubpBodyStub | N.EntryBody | N.GenericSubpInstantiation
    )


@node_property("p_is_predefined_operator")
def is_predefined_operator(decl: N.BasicDecl) -> bool:
    """Whether this is the synthetic declaration of a predefined operator."""
    return isinstance(decl, N.SyntheticSubpDecl) and decl.text.startswith('"') and decl.f_spec.is_synthetic


@node_property("p_type_expression")
def find_type_expression(decl: N.BasicDecl) -> N.TypeExpr | None:
    """The type expression of the declaration: an object's or subtype's indication, or a function's result type."""
    match decl:
        case N.ObjectDecl() | N.ParamSpec() | N.DiscriminantSpec():
            return decl.f_type_expr
        case N.ComponentDecl():
            return decl.f_component_def.f_type_expr
        case N.ForLoopVarDecl():
            return decl.f_id_type
        case N.SubtypeDecl():
            return decl.f_subtype
        case N.SyntheticFormalParamDecl():
            return decl.f_param_type
        case N.SyntheticObjectDecl():
            return implicit.synthesize_instance_type_expr(decl)
        case N.GenericFormal():
            return find_type_expression(decl.f_decl)
        case N.AnonymousExprDecl():
            formal = adapters.to_decl_node(adapters.find_entity(decl))
            return None if formal is None else find_type_expression(formal)
    spec = find_subp_spec(decl)
    return None if spec is None else find_return_type_expr(spec)


@node_method("p_formal_type")
def find_formal_type(decl: N.BaseFormalParamDecl, origin: AdaNode | None = None) -> N.BaseTypeDecl | None:
    """The subtype of a parameter, component, discriminant or formal object, in the view visible from `origin`."""
    type_expr = find_type_expression(decl)
    return None if type_expr is None else derivation.find_designated_type_decl_from(type_expr, origin)


@node_property("p_name")
def find_spec_name(spec: N.BaseSubpSpec) -> N.DefiningName | None:
    """The name of the subprogram, entry or literal; None in an access type."""
    if isinstance(spec, N.SubpSpec | N.EntrySpec):
        return spec.f_subp_name if isinstance(spec, N.SubpSpec) else spec.f_entry_name
    return implicit.find_synthetic_name(cast("N.BasicDecl", spec.parent))


@node_property("p_returns")
def find_return_type_expr(spec: N.BaseSubpSpec) -> N.TypeExpr | None:
    """The result's type expression; None for a procedure or an entry."""
    match spec:
        case N.SubpSpec():
            return spec.f_subp_returns
        case N.SyntheticUnarySpec() | N.SyntheticBinarySpec():
            return spec.f_return_type_expr
        case N.EnumSubpSpec():
            return implicit.synthesize_literal_result(spec)
    return None


@node_method("p_return_type")
def find_return_type(spec: N.BaseSubpSpec, origin: AdaNode | None = None) -> N.BaseTypeDecl | None:
    """The result subtype, in the view that is visible from `origin`; None for a procedure or an entry."""
    type_expr = find_return_type_expr(spec)
    return None if type_expr is None else derivation.find_designated_type_decl_from(type_expr, origin)


@node_property("p_params")
def get_param_specs(spec: N.BaseSubpSpec) -> list[N.ParamSpec]:
    """The parameter specifications. A synthetic profile has none: see `p_abstract_formal_params`."""
    return [formal for formal in get_abstract_formal_params(spec) if isinstance(formal, N.ParamSpec)]


def _get_record_components(component_list: N.ComponentList) -> list[N.BaseFormalParamDecl]:
    decl = unwrap(component_list).parent.parent.parent
    record = (
        adapters.find_entity(wrap(decl, get_rebindings(component_list)))
        if decl.kind == NodeKind.CONCRETE_TYPE_DECL
        else None
    )
    if not isinstance(record, Type):
        return list(component_list.findall(N.ComponentDecl))
    lookup_context = get_declaration_context(record)
    members = get_discriminants(record, lookup_context)
    for view in reversed(get_derivation_chain(record, lookup_context)):
        members = members + get_declared_members(view, EntityKind.COMPONENT)
    return constraints.get_unique_declarations(members)


@node_property("p_abstract_formal_params")
def get_abstract_formal_params(formal_part: N.BaseFormalParamHolder) -> list[N.BaseFormalParamDecl]:
    """The declarations of the parameters, discriminants or generic formals, in order.

    For a record's component list: its discriminants, its inherited components, and the components of all its variants.
    """
    if isinstance(formal_part, N.ComponentList):
        return _get_record_components(formal_part)
    node = unwrap(formal_part)
    parameter_lists = (
        node.get_field(fields.SUBP_PARAMS).f_params,
        node.get_field(fields.ENTRY_PARAMS).f_params,
        node.get_field(fields.PARAMS).f_params,
    )
    source_items = [
        item
        for part in (*parameter_lists, node.get_field(fields.DISCR_SPECS), node.get_field(fields.DECLS))
        for item in part.children
    ]
    items = (
        formal_part.children
        if formal_part.is_synthetic
        else [wrap(item, get_rebindings(formal_part)) for item in source_items]
    )
    return [item for item in items if isinstance(item, N.BaseFormalParamDecl)]


def _iter_formals(formal_part: N.BaseFormalParamHolder) -> Iterator[tuple[N.DefiningName, N.BaseFormalParamDecl]]:
    for decl in get_abstract_formal_params(formal_part):
        source_names = [wrap(formal_name, get_rebindings(decl)) for formal_name in get_declared_names(unwrap(decl))]
        for formal_name in [implicit.find_synthetic_name(decl)] if decl.is_synthetic else source_names:
            yield cast("N.DefiningName", formal_name), decl


@node_property("p_formal_params")
def get_formal_params(formal_part: N.BaseFormalParamHolder) -> list[N.DefiningName]:
    """The name of each formal: two for `A, B : T`."""
    return [formal for formal, _ in _iter_formals(formal_part)]


@node_property("p_nb_max_params")
def count_formals(formal_part: N.BaseFormalParamHolder) -> int:
    """The number of formals."""
    return len(get_formal_params(formal_part))


@node_property("p_nb_min_params")
def count_required_formals(formal_part: N.BaseFormalParamHolder) -> int:
    """The number of formals that have no default."""
    formal_decls = [
        unwrap(decl).f_decl if isinstance(decl, N.GenericFormal) else unwrap(decl)
        for _, decl in _iter_formals(formal_part)
    ]
    return sum(
        formal_part.is_synthetic
        or not (decl.f_default_expr.is_present or decl.get_field(fields.DEFAULT_TYPE).is_present)
        for decl in formal_decls
    )


@node_method("p_param_types")
def get_param_types(formal_part: N.BaseFormalParamHolder, origin: AdaNode | None = None) -> list[N.BaseTypeDecl | None]:
    """The subtype of each of `p_formal_params`; None for one that has none, or whose type does not resolve."""
    return [find_formal_type(decl, origin) for _, decl in _iter_formals(formal_part)]
