"""Primitive operations of types, and overriding."""

from typing import cast

from adalyze.analysis.properties import adapters, implicit, type_classes
from adalyze.analysis.properties.registry import node_method, node_property
from adalyze.analysis.queries.derivation import collect_ancestors_depth_first, skip_incomplete_view
from adalyze.analysis.queries.implicit_operations import (
    collect_effective_operators,
    declares_inequality,
    find_specified_subprogram,
    is_excluded_by_first_parameter,
)
from adalyze.analysis.queries.model import Builtin, Entity, Inherited, Type
from adalyze.analysis.queries.references import collect_overriders
from adalyze.analysis.queries.resolution import (
    create_attribute_subprogram,
)
from adalyze.analysis.queries.subprograms import (
    collect_all_overridden,
    collect_all_primitives,
    find_controlling_type,
    find_effective_primitives,
    find_overridden,
    find_primitives,
    get_primitive_owner_types,
)
from adalyze.analysis.queries.types import (
    get_parent_types,
    get_specific_type,
    get_structure,
    get_visible_view,
    is_string_type,
    is_tagged,
)
from adalyze.analysis.queries.visibility import find_previous_part, get_explicit_declaration
from adalyze.analysis.unit import AnalysisUnit
from adalyze.lexer.errors import PreconditionFailure
from adalyze.syntax import nodes as N
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.wrapping import unwrap


def _sort_primitives(subtype: Type, operations: list[Entity]) -> list[Entity]:
    """Order `operations` by the first of the ancestors, and then of `subtype`, to declare their name; then by name."""
    ranks: dict[str, int] = {}
    for rank, owner in enumerate([*collect_ancestors_depth_first(subtype), subtype]):
        for symbol in {operation.symbol for operation in operations} - ranks.keys():
            if any(not isinstance(primitive, Inherited) for primitive in find_primitives(owner, symbol)):
                ranks[symbol] = rank
    return sorted(operations, key=lambda operation: (ranks.get(operation.symbol, -1), operation.symbol))


def _get_last_local_part(operation: Entity) -> Entity:
    """Return the last part of `operation` that is in the same declarative region."""
    if isinstance(operation, Inherited):
        return operation
    homonyms = operation.scope.names.get(operation.symbol, [])
    return next((homonym for homonym in homonyms if find_previous_part(homonym) is operation), operation)


@node_method("p_get_primitives")
def get_primitives(
    decl: N.BaseTypeDecl, only_inherited: bool = False, include_predefined_operators: bool = False
) -> list[N.BasicDecl]:
    """The primitive subprograms and literals of the type, with the "/=" that each "=" declares.

    The names of the parent come first, then those of each further ancestor, of the progenitors and of the type itself,
    each group sorted. An overriding subprogram replaces the overridden one. An inherited primitive is the parent's
    declaration, with this type substituted in its profile. A partial view has only the ancestors that it declares.
    """
    subtype, lookup_context = type_classes.get_type_and_context(decl, None)
    lookup_context = lookup_context or adapters.get_node_lookup_context(decl)
    specific_type = get_specific_type(subtype)
    operations = collect_all_primitives(specific_type)
    view = get_visible_view(specific_type, lookup_context)
    if view.is_partial and not get_parent_types(view):
        operations = sorted(
            (item for item in operations if not isinstance(item, Inherited)), key=lambda item: item.symbol
        )
    else:
        operations = _sort_primitives(specific_type, operations)
    if only_inherited:
        operations = [operation for operation in operations if isinstance(operation, Inherited)]
    elif include_predefined_operators:
        operations += collect_effective_operators(subtype, lookup_context)
    decls: list[N.BasicDecl | None] = []
    for operation in operations:
        decls.append(
            adapters.to_decl_node(
                operation if isinstance(operation, Builtin) else _get_last_local_part(operation), decl
            )
        )
        if declares_inequality(operation):
            decls.append(implicit.synthesize_inequality(decls[-1]))
    return [primitive for primitive in decls if primitive is not None]


@node_property("p_corresponding_neq_subprogram")
def get_inequality(decl: N.BasicDecl) -> N.BasicSubpDecl:
    """The "/=" that this user-defined "=" implicitly declares. Any other declaration raises PreconditionFailure."""
    entity = None if decl.is_synthetic else adapters.find_entity(decl)
    inequality = implicit.synthesize_inequality(decl) if entity is not None and declares_inequality(entity) else None
    if inequality is None:
        raise PreconditionFailure(f'{decl!r} is not a user-defined "=" that returns Boolean')
    return inequality


@node_method("p_is_inherited_primitive")
def is_inherited_primitive(decl: N.BaseTypeDecl, p: N.BasicDecl) -> bool:
    """Whether this type inherits the subprogram or literal `p`, and does not override it."""
    operation = adapters.find_entity(p)
    return operation is not None and any(
        isinstance(primitive, Inherited) and get_explicit_declaration(primitive) is get_explicit_declaration(operation)
        for primitive in find_effective_primitives(
            get_specific_type(adapters.get_declared_type(decl)), operation.symbol
        )
    )


@node_method("p_attribute_subprogram")
def find_attribute_subprogram(decl: N.BaseTypeDecl, attr_name: str) -> N.BasicDecl | None:
    """The subprogram that implements the attribute `attr_name`, such as `Image` or `Write`; None if there is none.

    It is the subprogram that an aspect or a clause specifies, else a synthetic declaration.
    """
    subtype, symbol = adapters.get_declared_type(decl), attr_name.lower()
    predefined = create_attribute_subprogram(adapters.get_node_tables(decl), symbol, subtype)
    return adapters.to_decl_node(predefined and (find_specified_subprogram(subtype, symbol) or predefined), decl)


@node_property("p_image_subprogram")
def find_image_subprogram(chunk: N.FormatStringChunk) -> N.BasicDecl | None:
    """The type's `Put_Image`, or else the `Image` function, for this chunk's expression; None for a string."""
    interpretation = adapters.find_interpretation(chunk.f_expr)
    if interpretation is None or is_string_type(
        get_structure(interpretation.type, None), adapters.get_node_lookup_context(chunk)
    ):
        return None
    subtype = adapters.to_type_decl(interpretation.type, chunk)
    put_image = find_specified_subprogram(interpretation.type, "put_image")
    if put_image is not None:
        return adapters.find_visible_decl(put_image, chunk)
    return None if subtype is None else find_attribute_subprogram(subtype, "image")


def _get_primitive_types(spec: N.BaseSubpSpec) -> list[Type]:
    owner = spec.parent
    is_declaration = isinstance(owner, N.BasicDecl) and not isinstance(owner, N.GenericSubpInternal)
    subprogram = adapters.find_entity(owner) if owner is not None and is_declaration else None
    if isinstance(owner, N.GenericSubpInternal):
        subprogram = adapters.get_node_tables(spec).instance
    owners = [] if subprogram is None else get_primitive_owner_types(subprogram)
    return [
        owner for owner in owners if subprogram is not None and not is_excluded_by_first_parameter(subprogram, owner)
    ]


@node_method("p_primitive_subp_types")
def get_primitive_subp_types(spec: N.BaseSubpSpec, imprecise_fallback: bool = False) -> list[N.BaseTypeDecl]:
    """The types that this subprogram is a primitive of (RM 3.2.3), in the order of its profile."""
    return [
        node for base in _get_primitive_types(spec) if (node := adapters.to_type_decl(skip_incomplete_view(base), spec))
    ]


@node_method("p_primitive_subp_first_type")
def find_primitive_subp_first_type(spec: N.BaseSubpSpec, imprecise_fallback: bool = False) -> N.BaseTypeDecl | None:
    """The first of `p_primitive_subp_types`, or None."""
    return next(iter(get_primitive_subp_types(spec)), None)


@node_method("p_primitive_subp_tagged_type")
def find_primitive_subp_tagged_type(spec: N.BaseSubpSpec, imprecise_fallback: bool = False) -> N.BaseTypeDecl | None:
    """The tagged type that this subprogram is a dispatching operation of, or None."""
    tagged_types = [base for base in _get_primitive_types(spec) if is_tagged(base, None)]
    return adapters.to_type_decl(skip_incomplete_view(tagged_types[0]), spec) if tagged_types else None


def _get_overriding_chain(decl: N.BasicDecl) -> list[Entity]:
    """Return the subprograms that `decl` overrides, in the pre-order of its type's ancestors, and then `decl`."""
    subprogram = None if decl.is_synthetic else adapters.find_entity(decl)
    if subprogram is None or not get_explicit_declaration(subprogram).is_overloadable:
        return []
    bases = collect_all_overridden(subprogram)
    if not bases and find_controlling_type(subprogram) is None:
        return []
    owners = get_primitive_owner_types(subprogram)
    ranks = {ancestor: rank for rank, ancestor in enumerate(collect_ancestors_depth_first(owners[0]) if owners else [])}
    bases.sort(
        key=lambda base: min(
            (ranks.get(owner, len(ranks)) for owner in get_primitive_owner_types(base)), default=len(ranks)
        )
    )
    return [*bases, get_explicit_declaration(subprogram)]


@node_method("p_base_subp_declarations")
def get_base_subp_declarations(decl: N.BasicDecl, imprecise_fallback: bool = False) -> list[N.BasicDecl]:
    """The subprograms that this one overrides or implements, then its own first declaration.

    Those of the parent type and its ancestors precede those of the progenitors. Empty for a subprogram that is not
    dispatching and overrides nothing.
    """
    return [node for subprogram in _get_overriding_chain(decl) if (node := adapters.to_decl_node(subprogram))]


@node_method("p_root_subp_declarations")
def get_root_subp_declarations(
    decl: N.BasicDecl, origin: AdaNode | None = None, imprecise_fallback: bool = False
) -> list[N.BasicDecl]:
    """The elements of `p_base_subp_declarations` that override nothing. With interfaces, there can be several."""
    return [
        node
        for subprogram in _get_overriding_chain(decl)
        if not find_overridden(subprogram) and (node := adapters.to_decl_node(subprogram))
    ]


@node_method("p_find_all_overrides")
def find_all_overrides(
    decl: N.BasicDecl, units: list[AnalysisUnit], imprecise_fallback: bool = False
) -> list[N.BasicDecl]:
    """The first declarations, in `units`, of the subprograms and entries that override this one, directly or not."""
    base = None if decl.is_synthetic else adapters.find_entity(decl)
    if base is None:
        return []
    return [
        cast("N.BasicDecl", adapters.to_decl_node(overrider))
        for root in adapters.get_search_roots(units, decl)
        for overrider in collect_overriders(base, unwrap(root).tree)
    ]
