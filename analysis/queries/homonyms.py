"""The declarations that a name could denote, before overload resolution and hiding."""

from adalyze.analysis.queries.generics import resolve_renamings
from adalyze.analysis.queries.model import Entity, EntityKind, LookupContext, Profile, Type, TypeKind
from adalyze.analysis.queries.resolution import Resolver, find_formal_index, find_prefixed_operations, get_arguments
from adalyze.analysis.queries.subprograms import get_profile, get_result_type
from adalyze.analysis.queries.types import (
    find_type_aspects,
    get_dereferenced_type,
    get_index_types,
    get_nominal_subtype,
    get_referenced_type,
    get_structure,
    is_tagged,
)
from adalyze.analysis.queries.visibility import (
    find_library_unit,
    get_direct_visibility_limit,
    get_library_unit_name,
    lookup_direct_name,
    lookup_expanded_name,
)
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

_TEXT_IO_GENERICS = ("decimal_io", "enumeration_io", "fixed_io", "float_io", "integer_io", "modular_io")
_PREFIXED_KINDS = (
    NodeKind.CALL_EXPR,
    NodeKind.PAREN_EXPR,
    NodeKind.QUAL_EXPR,
    NodeKind.EXPLICIT_DEREF,
    NodeKind.END_NAME,
    NodeKind.DEFINING_NAME,
)


def _get_simple_or_dotted_name(node: Node) -> Node:
    node = node.parent if node.parent.kind == NodeKind.DOTTED_NAME and node.parent.f_suffix == node else node
    while node.kind in _PREFIXED_KINDS:
        node = node.get_child(0)
    return node


def collect_homonyms(node: Node, lookup_context: LookupContext) -> list[Entity]:
    """Return the declarations with the name that `node` is, or starts with, innermost first. Hidden ones count."""
    name = _get_simple_or_dotted_name(node)
    if not name.symbol:
        return []
    if name.kind == NodeKind.DOTTED_NAME:
        resolver = Resolver(lookup_context, [])
        entities = [item.entity for item in resolver.collect_interpretations(name) if item.entity is not None]
        for prefix in resolver.collect_interpretations(name.f_prefix):
            prefix_type = get_dereferenced_type(prefix.type, lookup_context)
            if prefix.is_value and is_tagged(prefix_type, lookup_context):
                entities += find_prefixed_operations(lookup_context, prefix_type, name.symbol)
        return list(dict.fromkeys(entities))
    entities = list(lookup_direct_name(lookup_context, name.symbol))
    scope = lookup_context.scope.parent
    while scope is not None:
        entities += [
            entity
            for entity in reversed(scope.names.get(name.symbol, []))
            if entity.is_object and entity.position <= get_direct_visibility_limit(lookup_context, scope)
        ]
        scope = scope.parent
    return list(dict.fromkeys(entities))


def collect_matching_homonyms(node: Node, lookup_context: LookupContext) -> list[Entity]:
    """Return the homonyms that accept the argument lists of `node`, by their number and names but not their types."""
    argument_lists: list[list[Node]] = []
    name = node
    while name.kind == NodeKind.CALL_EXPR:
        argument_lists.insert(0, get_arguments(name))
        name = name.f_name
    prefix = (
        Resolver(lookup_context, []).collect_interpretations(name.f_prefix) if name.kind == NodeKind.DOTTED_NAME else []
    )
    prefix_count = int(any(item.is_value for item in prefix))
    return [
        entity
        for entity in collect_homonyms(node, lookup_context)
        if _accepts_argument_lists(entity, argument_lists, prefix_count * (not _is_member(entity)), lookup_context)
    ]


def _is_member(entity: Entity) -> bool:
    return (
        entity.scope.node.kind in (NodeKind.PROTECTED_TYPE_DECL, NodeKind.SINGLE_PROTECTED_DECL)
        or entity.kind == EntityKind.ENTRY
    )


def _accepts_arguments(profile: Profile, arguments: list[Node], prefix_count: int) -> bool:
    indexes = {
        find_formal_index(profile, argument, position + prefix_count) for position, argument in enumerate(arguments)
    }
    if len(indexes) < len(arguments) or not all(0 <= index < profile.parameter_count for index in indexes):
        return False
    return all(profile.optional[index] or index in indexes for index in range(prefix_count, profile.parameter_count))


def _accepts_argument_lists(
    entity: Entity, argument_lists: list[list[Node]], prefix_count: int, lookup_context: LookupContext
) -> bool:
    if entity.is_object:
        return _accepts_suffixes(get_nominal_subtype(entity), argument_lists, lookup_context)
    if not entity.is_overloadable or get_profile(entity).family.is_present:
        return True
    profile = get_profile(entity)
    return any(
        _accepts_arguments(profile, arguments, prefix_count)
        and _accepts_suffixes(get_result_type(profile), suffixes, lookup_context)
        for arguments, suffixes in [
            ([], argument_lists),
            *([(argument_lists[0], argument_lists[1:])] if argument_lists else []),
        ]
    )


def _accepts_suffixes(subtype: Type, argument_lists: list[list[Node]], lookup_context: LookupContext) -> bool:
    """Return whether a value of `subtype` can be indexed, sliced or called with each of `argument_lists` in turn."""
    for arguments in argument_lists:
        structure = get_structure(get_dereferenced_type(subtype, lookup_context), lookup_context)
        if structure.type_kind == TypeKind.ARRAY and len(arguments) == len(get_index_types(structure)):
            is_slice = arguments[0].kind != NodeKind.PARAM_ASSOC
            subtype = subtype if is_slice else get_referenced_type(structure)
        elif structure.type_kind == TypeKind.ACCESS_SUBPROGRAM and _accepts_arguments(
            get_profile(structure), arguments, 0
        ):
            subtype = get_result_type(get_profile(structure))
        else:
            return structure.type_kind == TypeKind.UNKNOWN or any(
                find_type_aspects(subtype, aspect) for aspect in ("constant_indexing", "variable_indexing")
            )
    return True


def collect_child_units(
    package: Entity, lookup_context: LookupContext, unit_names: set[str]
) -> list[tuple[Entity, bool]]:
    """Return the children of `package` among `unit_names`, each with whether it is visible in `lookup_context`.

    The generic packages of Ada.Text_IO are always included: GNAT has them as children (RM A.10.1).
    """
    parent = resolve_renamings(package)
    parent_name = get_library_unit_name(parent)
    symbols = {name.rpartition(".")[2] for name in unit_names if parent_name and name.rpartition(".")[0] == parent_name}
    nested_symbols = _TEXT_IO_GENERICS if parent_name.startswith("ada.") and parent_name.endswith("text_io") else ()
    children = []
    for symbol in sorted(symbols.union(nested_symbols)):
        child = find_library_unit(f"{parent_name}.{symbol}", lookup_context.scope.tables, False)
        if child is not None:
            children.append(
                (child, symbol in nested_symbols or bool(lookup_expanded_name(lookup_context, package, symbol)))
            )
    return children
