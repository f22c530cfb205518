"""Synthetic declarations for implicitly declared entities.

Each stores a function that resolves its entity from public nodes, so it stays valid when another unit is reloaded.
"""

from collections.abc import Callable, Hashable
from typing import Any, cast

from adalyze.analysis.properties import adapters
from adalyze.analysis.queries.derivation import skip_incomplete_view
from adalyze.analysis.queries.generics import get_entity_rebindings
from adalyze.analysis.queries.model import NULL_SCOPE, UNKNOWN_TYPE, Builtin, Entity, EntityKind, Type, TypeKind
from adalyze.analysis.queries.subprograms import (
    create_builtin_profile,
    get_parameter_type,
    get_profile,
    get_result_type,
)
from adalyze.analysis.queries.types import get_attribute_subtype, get_base_type, get_class_wide_type, get_structure
from adalyze.syntax import nodes as N
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.node import NULL_NODE
from adalyze.syntax.synthetic import Synthetic, get_synthetic_node, set_parent, set_reference_field
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap, wrap_optional


def _create_node[SyntheticNode: Synthetic](
    node_class: type[SyntheticNode],
    anchor: AdaNode,
    key: Hashable,
    resolve_entity: Callable[[], Entity | None] | None,
    text: str = "",
    **fields: AdaNode | None,
) -> SyntheticNode:
    return get_synthetic_node(
        node_class, unwrap(anchor), get_rebindings(anchor), key, text=text, payload=resolve_entity, **fields
    )


def _get_type_or_unknown(public_node: AdaNode | None) -> Type:
    entity = None if public_node is None else adapters.find_entity(public_node)
    return entity if isinstance(entity, Type) else UNKNOWN_TYPE


def synthesize_declaration(entity: Entity, context_node: AdaNode | None) -> N.BasicDecl | None:
    if isinstance(entity, Builtin):
        return _synthesize_subprogram(entity, context_node)
    if not isinstance(entity, Type):
        return _synthesize_character(entity) if entity.kind == EntityKind.LITERAL else None
    referenced_type = None if entity.referenced_type is None else skip_incomplete_view(entity.referenced_type)
    referenced_decl = adapters.to_type_decl(referenced_type, context_node)
    if referenced_decl is None:
        return None
    if entity.type_kind == TypeKind.CLASS_WIDE:
        return _create_node(
            N.ClasswideTypeDecl,
            referenced_decl,
            None,
            lambda: get_class_wide_type(_get_type_or_unknown(referenced_decl)),
            f_name=referenced_decl.f_name,
        )
    if entity.type_kind == TypeKind.SUBTYPE:
        return _create_node(
            N.DiscreteBaseSubtypeDecl,
            referenced_decl,
            None,
            lambda: get_attribute_subtype(_get_type_or_unknown(referenced_decl), "base"),
            f_name=referenced_decl.f_name,
        )
    definition = _create_node(N.AnonymousTypeAccessDef, referenced_decl, referenced_decl.kind_name, None)
    set_reference_field(definition, "f_type_decl", referenced_decl)
    return _create_node(
        N.SynthAnonymousTypeDecl,
        referenced_decl,
        referenced_decl.kind_name,
        lambda: create_access_type(_get_type_or_unknown(referenced_decl)),
        f_name=referenced_decl.f_name,
        f_type_def=definition,
    )


def create_access_type(designated: Type) -> Type:
    access_type = Type(TypeKind.ACCESS, NULL_NODE, NULL_NODE, NULL_SCOPE, 0)
    access_type.is_anonymous = access_type.is_previous_computed = True
    access_type.referenced_type = designated
    access_type.base = access_type.structure = access_type
    return access_type


def create_character_literal(character_type: Type, symbol: str) -> Entity:
    """Return the literal `symbol` of `character_type`: a character type of Standard, or a type derived from one."""
    literal = Entity(EntityKind.LITERAL, NULL_NODE, NULL_NODE, character_type.scope, 0)
    literal.symbol = symbol
    literal.type = character_type
    return literal


def _synthesize_name(
    anchor: AdaNode, key: Hashable, resolve_entity: Callable[[], Entity | None], text: str
) -> N.SyntheticDefiningName:
    identifier = _create_node(N.SyntheticIdentifier, anchor, key, None, text)
    return _create_node(N.SyntheticDefiningName, anchor, key, resolve_entity, text, f_name=identifier)


def _synthesize_character(literal: Entity) -> N.BasicDecl | None:
    owner = adapters.to_type_decl(literal.type)
    if owner is None:
        return None
    symbol = literal.symbol

    def resolve_entity() -> Entity:
        return create_character_literal(_get_type_or_unknown(owner), symbol)

    return _create_node(
        N.SyntheticCharEnumLit,
        owner,
        symbol,
        resolve_entity,
        symbol,
        f_name=_synthesize_name(owner, symbol, resolve_entity, symbol),
    )


def _synthesize_subprogram(builtin: Builtin, context_node: AdaNode | None) -> N.BasicDecl | None:
    symbol = builtin.symbol
    profile = get_profile(builtin)
    subtypes = [get_parameter_type(profile, index) for index in range(profile.parameter_count)]
    subtypes += [get_result_type(profile), builtin.owner]
    if symbol.startswith('"'):
        # An operator belongs to a type, regardless of the subtypes of its operands.
        subtypes = [subtype if subtype.is_anonymous else get_base_type(subtype) for subtype in subtypes]
    *operands, result, owner = [adapters.to_type_decl(subtype, context_node) for subtype in subtypes]
    anchor: AdaNode | None = owner or (result if symbol == "to_address" else next(filter(None, operands), result))
    if anchor is None:
        return None
    if symbol.startswith('"') and (definition := _find_root_definition(subtypes[-1], anchor, context_node)) is not None:
        anchor = definition
    key = (symbol, *operands, result, owner)
    is_function = profile.is_function

    def resolve_entity() -> Entity:
        types = [_get_type_or_unknown(operand) for operand in operands]
        return Builtin(
            symbol,
            create_builtin_profile(types, _get_type_or_unknown(result) if is_function else None),
            _get_type_or_unknown(owner),
        )

    def create_type_expr(subtype: AdaNode | None, position: int) -> N.SyntheticTypeExpr:
        return _create_node(N.SyntheticTypeExpr, anchor, (key, position), lambda: _get_type_or_unknown(subtype))

    names = ("left", "right") if len(operands) == 2 else ("right",)
    if not symbol.startswith('"'):
        names = ("stream", "item") if symbol in ("read", "write", "output") else names if operands[1:] else ("value",)
    parameters = [
        _create_node(
            N.SyntheticFormalParamDecl,
            anchor,
            (key, position),
            None,
            name,
            f_param_type=create_type_expr(operand, position),
        )
        for position, (name, operand) in enumerate(zip(names, operands, strict=False))
    ]
    fields: dict[str, Any] = dict(zip(("f_right_param", "f_left_param"), reversed(parameters), strict=False))
    fields["f_return_type_expr"] = create_type_expr(result, -1) if is_function else None
    spec_class = N.SyntheticBinarySpec if len(parameters) == 2 else N.SyntheticUnarySpec
    spec: AdaNode = _create_node(cast("Any", spec_class), anchor, key, resolve_entity, symbol, **fields)
    return _create_node(N.SyntheticSubpDecl, anchor, key, resolve_entity, symbol, f_spec=spec)


def find_synthetic_name(decl: N.BasicDecl) -> N.DefiningName | None:
    """Return the defining name of the synthetic declaration `decl`, or None."""
    if isinstance(decl, N.SyntheticObjectDecl):
        return cast("N.BasicDecl", decl.parent).p_defining_name
    if not isinstance(decl, N.SyntheticSubpDecl | N.SyntheticFormalParamDecl):
        return cast("N.DefiningName | None", getattr(decl, "f_name", None))
    name = _synthesize_name(decl, decl, lambda: adapters.find_entity(decl), decl.text)
    set_parent(name, decl)
    return name


def synthesize_literal_spec(literal: N.EnumLiteralDecl) -> N.EnumSubpSpec:
    """Return the profile of the enumeration `literal`."""
    spec = _create_node(N.EnumSubpSpec, literal, literal, lambda: adapters.find_entity(literal))
    set_parent(spec, literal)
    return spec


def synthesize_literal_result(spec: N.EnumSubpSpec) -> N.EnumLitSynthTypeExpr:
    def resolve_entity() -> Entity | None:
        literal = adapters.find_entity(spec)
        return None if literal is None else get_result_type(get_profile(literal))

    result = _create_node(N.EnumLitSynthTypeExpr, spec, spec, resolve_entity)
    set_parent(result, spec)
    return result


def synthesize_actual_object(formal: Entity) -> N.AnonymousExprDecl | None:
    """Return the actual of the object or subprogram `formal`, as a declaration whose entity is `formal`."""
    tables = formal.scope.tables
    name = adapters.to_defining_name(formal)
    actual = tables.actuals.get(formal.name)
    if tables.rebindings is None or name is None:
        return None
    value = (
        wrap_optional(formal.decl.f_default_expr, tables.rebindings)
        if actual is None
        else wrap(actual, tables.rebindings.outer)
    )
    if value is None:
        return None
    instantiation = wrap(tables.rebindings.site, tables.rebindings.outer)

    def resolve_entity() -> Entity | None:
        return adapters.find_entity(name)

    anonymous_name = _synthesize_name(instantiation, name, resolve_entity, "<anonymous expr decl>")
    return _create_node(N.AnonymousExprDecl, instantiation, name, resolve_entity, f_name=anonymous_name, f_expr=value)


def _find_root_definition(owner: Type, owner_decl: AdaNode, context_node: AdaNode | None) -> AdaNode | None:
    """Return the type definition that introduces the predefined operators of `owner`: that of its root type."""
    if owner.scope is NULL_SCOPE:
        return getattr(owner_decl, "f_type_def", None)
    root = get_structure(owner, adapters.get_origin_context(context_node))
    return wrap_optional(root.definition, get_entity_rebindings(root))


def synthesize_inequality(equality: N.BasicDecl | None) -> N.SyntheticSubpDecl | None:
    """Return the "/=" that the user-defined `equality` implicitly declares. It has the same profile (RM 6.6(6))."""
    spec = None if equality is None else equality.p_subp_spec_or_null()
    if equality is None or spec is None:
        return None
    return _create_node(
        N.SyntheticSubpDecl, equality, '"/="', lambda: adapters.find_entity(equality), '"/="', f_spec=spec
    )


def synthesize_current_instance(type_decl: N.BasicDecl) -> N.SyntheticObjectDecl:
    """Return the object that the name of `type_decl` denotes inside its own declaration (RM 8.6(17))."""
    name = type_decl.p_defining_name
    return _create_node(
        N.SyntheticObjectDecl, type_decl, None, lambda: adapters.find_entity(type_decl), name.text if name else ""
    )


def synthesize_instance_type_expr(instance: N.SyntheticObjectDecl) -> N.SyntheticTypeExpr:
    return _create_node(N.SyntheticTypeExpr, instance, "current instance", lambda: adapters.find_entity(instance))
