"""Primitive subprograms and their inheritance (RM 3.2.3, 3.4, 7.3.1), computed on demand for each name."""

from typing import Final

from adalyze.analysis.core.generics import instances
from adalyze.analysis.core.model import type_kinds
from adalyze.analysis.core.model.entities import Entity, Inherited, OverloadFilter, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.regions import (
    END_POSITION,
    NO_POSITION,
    NULL_SCOPE,
    UNREACHABLE_POSITION,
    InheritanceIndex,
    LookupContext,
    OverloadIndex,
    Scope,
)
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.scopes import lookup_contexts, lookup_indexes, parts
from adalyze.analysis.core.types import profiles, views
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind

# Beyond this depth, inherited operations are computed iteratively from the root type.
_MAX_RECURSIVE_DEPTH: Final = 20
# Above this number of operations with one name in a scope, they are indexed by type.
_MAX_UNINDEXED_OPERATIONS: Final = 32
_NO_TYPES: Final[list[Type]] = []
_NO_OPERATIONS: Final[list[Entity]] = []


def is_package_scope(scope: Scope) -> bool:
    return scope.node.kind == NodeKind.PACKAGE_DECL or scope.node.kind == NodeKind.GENERIC_PACKAGE_INTERNAL


def find_primitives(subtype: Type, symbol: str, context: LookupContext | None = None) -> list[Entity]:
    """Return the primitives of `subtype` named `symbol`, visible or not. An overriding one precedes the overridden.

    `context` matters only in a package body, which can complete a type or override an inherited operation.
    """
    base = views.get_base_type(subtype)
    if base.scope is NULL_SCOPE or base.type_kind == TypeKind.CLASS_WIDE:
        return []
    type_views = views.get_all_views(base)
    if (
        context is not None
        and type_views[-1].type_kind == TypeKind.INCOMPLETE
        and views.get_visible_view(base, context) is not type_views[-1]
    ):
        type_views.append(views.get_visible_view(base, context))
    implicit_operations: list[Entity] = []
    for type_view in reversed(type_views):
        implicit_operations.extend(get_inherited_operations(type_view, symbol))
    operations = _find_explicit_primitives(type_views[-1].scope, type_views[-1], symbol, implicit_operations)
    if type_views[-1].scope is not base.scope:
        operations.extend(_find_explicit_primitives(base.scope, base, symbol, implicit_operations))
    elif context is not None and implicit_operations:
        body = lookup_contexts.find_enclosing_body(context, base.scope)
        if body is not None:
            operations = _find_explicit_primitives(body, type_views[-1], symbol, implicit_operations) + operations
    return operations + implicit_operations


def _find_explicit_primitives(
    scope: Scope, type_view: Type, symbol: str, implicit_operations: list[Entity]
) -> list[Entity]:
    operations: list[Entity] = []
    base = views.get_base_type(type_view)
    homonyms = scope.find_homonyms(symbol) or []
    if len(homonyms) > _MAX_UNINDEXED_OPERATIONS:
        homonyms = lookup_indexes.filter_by_operand_type(scope, homonyms, base)
    for entity in reversed(homonyms):
        if entity.kind == EntityKind.LITERAL:
            if entity.type is type_view:
                operations.append(entity)
        elif entity.kind == EntityKind.SUBPROGRAM and (scope is not base.scope or entity.position > base.position):
            if (
                profiles.operates_on_type(profiles.get_profile(entity), base)
                and parts.find_previous_part(entity) is None
            ):
                if is_package_scope(scope) or _overrides_implicit_declaration(entity, base, implicit_operations):
                    operations.append(entity)
    return operations


def _overrides_implicit_declaration(subprogram: Entity, base: Type, implicit_operations: list[Entity]) -> bool:
    """Return whether `subprogram` overrides one of `implicit_operations` or a predefined operator of `base`.

    Outside a package specification, only such a subprogram is primitive (RM 3.2.3(7)).
    """
    if subprogram.decl.is_formal_subp_decl:
        return False
    if any(profiles.are_homographs(subprogram, candidate) for candidate in implicit_operations):
        return True
    profile = profiles.get_profile(subprogram)
    if not subprogram.symbol.startswith('"') or profile.parameter_count == 0:
        return False
    operand_types = [
        views.get_base_type(profiles.get_parameter_type(profile, index)) for index in range(profile.parameter_count)
    ]
    is_relational = subprogram.symbol in ('"="', '"/="', '"<"', '"<="', '">"', '">="')
    result = profiles.get_result_type(profile)
    if not (views.is_boolean(result, None) if is_relational else views.get_base_type(result) is base):
        return False
    if (
        subprogram.symbol != '"="'
        and not type_kinds.is_scalar(views.get_type_kind(base, None))
        and views.get_type_kind(base, None) != TypeKind.ARRAY
    ):
        return False
    return operand_types[0] is base and (operand_types[-1] is base or subprogram.symbol == '"**"')


def get_inherited_operations(derived_type: Type, symbol: str) -> list[Entity]:
    """Return the operations named `symbol` that the view `derived_type` inherits from its parent and progenitors."""
    if not views.get_parent_types(derived_type):
        return _NO_OPERATIONS
    cache = derived_type.inherited
    if cache is None:
        cache = derived_type.inherited = {}
    operations = cache.get(symbol)
    if operations is None:
        program = derived_type.scope.tables.program
        program.increment_depth(derived_type.decl)
        if program.depth > _MAX_RECURSIVE_DEPTH:
            _cache_ancestor_operations(derived_type, symbol)
        operations = cache[symbol] = _compute_inherited_operations(derived_type, symbol) or _NO_OPERATIONS
        program.decrement_depth()
    return operations


def _cache_ancestor_operations(derived_type: Type, symbol: str) -> None:
    """Cache the inherited operations of the ancestors of `derived_type`, root first, to avoid deep recursion."""
    for ancestor in reversed(views.get_derivation_chain(views.get_parent_types(derived_type)[0], None)):
        if ancestor.inherited is None:
            ancestor.inherited = {}
        if symbol not in ancestor.inherited:
            ancestor.inherited[symbol] = _compute_inherited_operations(ancestor, symbol)


def _compute_inherited_operations(derived_type: Type, symbol: str) -> list[Entity]:
    context = LookupContext(derived_type.scope, derived_type.decl.first)
    operations: list[Entity] = []
    abstract_or_null_operations: list[Entity] = []
    for parent in views.get_parent_types(derived_type):
        parent_operations: list[Entity] = []
        for source in find_primitives(parent, symbol, context):
            position = _compute_declaration_position(source, derived_type, context)
            if (
                position == UNREACHABLE_POSITION
                and parent.type_kind == TypeKind.DERIVED
                and instances.is_formal(parent)
            ):
                position = _compute_declaration_position(
                    _find_ancestor_operation(source, parent), derived_type, context
                )
            if position == NO_POSITION:
                continue
            operation = Inherited(source, views.get_base_type(parent), derived_type, position)
            earlier_operations = [
                candidate
                for candidate in parent_operations
                if candidate.position <= position and not are_distinct_in_generic(candidate, operation)
            ]
            if not any(profiles.are_homographs(candidate, operation) for candidate in earlier_operations):
                parent_operations.append(operation)
        # Of several inherited homographs, one that is neither abstract nor null overrides the others (RM 8.3(12.2)).
        for entity in parent_operations:
            is_abstract_or_null = (
                entity.decl.kind == NodeKind.ABSTRACT_SUBP_DECL or entity.decl.kind == NodeKind.NULL_SUBP_DECL
            )
            (
                abstract_or_null_operations
                if is_abstract_or_null and parent is not views.get_parent_types(derived_type)[0]
                else operations
            ).append(entity)
    for entity in abstract_or_null_operations:
        homographs = [candidate for candidate in operations if candidate.position <= entity.position]
        homographs = [candidate for candidate in homographs if profiles.are_homographs(candidate, entity)]
        if not homographs:
            operations.append(entity)
        elif homographs[0].decl.kind == NodeKind.ABSTRACT_SUBP_DECL and entity.decl.kind == NodeKind.NULL_SUBP_DECL:
            operations.insert(0, entity)
    return operations


def _find_ancestor_operation(operation: Entity, formal: Type) -> Entity:
    """Return the primitive of the ancestor of the formal derived type `formal` that `operation` is inherited from.

    Its visibility decides whether `formal` has the operation (RM 12.5.1(21)). Return `operation` if there is none.
    """
    ancestor = views.get_specific_type(views.get_referenced_type(formal))
    current = operation
    while isinstance(current, Inherited):
        if current.parent is ancestor:
            return current.source
        current = current.source
    return operation


def are_distinct_in_generic(first: Entity, second: Entity) -> bool:
    """Return whether `first` and `second` come from distinct declarations in the same scope of an instance.

    Such subprograms can be homographs in the instance, and neither then hides the other (RM 8.3(26)).
    """
    while isinstance(first, Inherited) and isinstance(second, Inherited):
        first, second = first.source, second.source
    if isinstance(first, Inherited) or isinstance(second, Inherited) or first.scope is not second.scope:
        return False
    return first.scope.tables.instance is not None and parts.get_first_part(first) is not parts.get_first_part(second)


def _compute_declaration_position(source: Entity, derived_type: Type, context: LookupContext) -> int:
    """Return the position at which `derived_type` implicitly declares the subprogram inherited from `source`.

    This is the first position, if any, where `source` is visible (RM 7.3.1(6)).
    """
    end_position = (
        derived_type.definition.last + 1 if derived_type.definition.is_present else derived_type.decl.last + 1
    )
    if source.position <= lookup_contexts.get_visibility_limit(context, source.scope):
        return end_position
    if (
        source.position < UNREACHABLE_POSITION
        and source.scope.node.tree is derived_type.decl.tree
        and source.position > end_position
    ):
        if lookup_contexts.get_direct_visibility_limit(context, source.scope) != NO_POSITION:
            return NO_POSITION  # `source` is declared after the derived type (RM 3.4(17)).
    if derived_type.scope.private_start < END_POSITION and source.position <= lookup_contexts.get_visibility_limit(
        LookupContext(derived_type.scope, END_POSITION), source.scope
    ):
        return max(end_position, derived_type.scope.private_start)
    package = derived_type.scope.node.get_field(fields.PACKAGE_DECL)
    if package.is_present:
        # For a formal type, the declarative region extends into the generic package's private part.
        private_context = LookupContext(lookup_contexts.get_scope(package, derived_type.scope.tables), END_POSITION)
        return (
            END_POSITION
            if source.position <= lookup_contexts.get_visibility_limit(private_context, source.scope)
            else UNREACHABLE_POSITION
        )
    return UNREACHABLE_POSITION


def add_inherited_operations(
    scope: Scope, symbol: str, limit: int, operations: list[Entity], overload_filter: OverloadFilter | None = None
) -> None:
    """Append to `operations` the inherited subprograms and literals `symbol` that `scope` declares up to `limit`."""
    index = _index_derived_types(scope, limit)
    overloads = index.overload_indexes.get(symbol) if index.overload_indexes else None
    if overloads is not None:
        while overloads.source_count < index.indexed_count:
            inherited_operations = get_inherited_operations(scope.derived_types[overloads.source_count], symbol)
            overloads.source_count += 1
            for operation in reversed(inherited_operations):
                lookup_indexes.add_overload(overloads, operation)
        matches = (
            overloads.entities
            if overload_filter is None
            else lookup_indexes.select_overloads(overloads, overload_filter)
        )
        for operation in reversed(matches):
            if operation.position <= limit:
                operations.append(operation)
        return
    derived_types = index.by_symbol.get(symbol)
    if derived_types is None:
        indexed_count = index.indexed_count
        derived_types = _find_types_inheriting(index, symbol)
        if index.indexed_count == indexed_count:
            index.by_symbol[symbol] = derived_types
        if len(derived_types) > _MAX_UNINDEXED_OPERATIONS and len(derived_types) * 8 > indexed_count:
            index.overload_indexes[symbol] = OverloadIndex()
    for derived_type in reversed(derived_types):
        if derived_type.position <= limit:
            for operation in get_inherited_operations(derived_type, symbol):
                if operation.position <= limit:
                    operations.append(operation)


def _find_types_inheriting(index: InheritanceIndex, symbol: str) -> list[Type]:
    """Return the derived types of `index` that may inherit an operation named `symbol`, in order."""
    derived_types = _NO_TYPES
    source_count = 0
    for source in list(index.by_scope):
        homonyms = source.find_homonyms(symbol)
        if homonyms is not None and homonyms[0].is_overloadable:
            candidates = index.by_scope[source]
            if len(candidates) > len(homonyms) + 1:
                candidates = _find_types_derived_from_operands(index, homonyms)
            derived_types = candidates if source_count == 0 else list(dict.fromkeys(derived_types + candidates))
            source_count += 1
    if source_count > 1:
        derived_types.sort(key=_get_position)
    return derived_types


def _find_types_derived_from_operands(index: InheritanceIndex, operations: list[Entity]) -> list[Type]:
    """Return the derived types of `index` that descend from a type on which one of `operations` operates."""
    stack = [
        operand_type
        for operation in operations
        if operation.is_overloadable
        for operand_type in profiles.get_operand_types(profiles.get_profile(operation))
    ]
    descendants: set[Type] = set()
    while stack:
        for child in index.children.get(stack.pop(), {}):
            if child not in descendants:
                descendants.add(child)
                stack.append(views.get_base_type(child))
    return sorted([descendant for descendant in descendants if descendant in index.source_scopes], key=_get_position)


def _get_position(entity: Entity) -> int:
    return entity.position


def _index_derived_types(scope: Scope, limit: int) -> InheritanceIndex:
    index = scope.inheritance_index
    if index is None:
        index = scope.inheritance_index = InheritanceIndex()
    while index.indexed_count < len(scope.derived_types):
        derived_type = scope.derived_types[index.indexed_count]
        if derived_type.position > limit:
            break
        source_scopes = index.source_scopes[derived_type] = _link_ancestors(derived_type, index)
        for source in source_scopes:
            index.by_scope.setdefault(source, []).append(derived_type)
        index.indexed_count += 1
        index.by_symbol.clear()
    return index


def get_source_scopes(derived_type: Type) -> list[Scope]:
    """Return the scopes that contain the explicit declarations of the operations that `derived_type` may inherit."""
    return _link_ancestors(derived_type, InheritanceIndex())


def _link_ancestors(derived_type: Type, index: InheritanceIndex) -> list[Scope]:
    """Add the derivations that lead to `derived_type` to `index`, and return the scopes of its ancestors' views."""
    context = LookupContext(derived_type.scope, derived_type.decl.first)
    scopes: dict[Scope, None] = {}
    stack = [(parent, derived_type) for parent in views.get_parent_types(derived_type)]
    visited: set[Type] = set()
    while stack:
        parent, child = stack.pop()
        parent = views.get_specific_type(parent)
        index.children.setdefault(parent, {})[child] = None
        type_views = views.get_all_views(parent)
        if type_views[-1].type_kind == TypeKind.INCOMPLETE:
            type_views.append(views.get_visible_view(parent, context))
        for type_view in type_views:
            if type_view not in visited and type_view.scope is not NULL_SCOPE:
                visited.add(type_view)
                scopes[type_view.scope] = None
                if type_view in index.source_scopes:
                    scopes.update(dict.fromkeys(index.source_scopes[type_view]))
                else:
                    stack += [(ancestor, type_view) for ancestor in views.get_parent_types(type_view)]
    return list(scopes)


def collect_primitive_symbols(subtype: Type) -> list[str]:
    """Return every name that a primitive of `subtype` may have, those of the root type first."""
    type_views = views.get_all_views(subtype)
    scopes = [scope for type_view in type_views for scope in get_source_scopes(type_view)]
    scopes.reverse()
    scopes.append(type_views[-1].scope)
    unique_symbols: dict[str, None] = {}
    for scope in scopes:
        for symbol, homonyms in scope.names.items():
            if homonyms[0].is_overloadable:
                unique_symbols[symbol] = None
    return list(unique_symbols)


def find_class_wide_operations(subtype: Type, symbol: str) -> list[Entity]:
    """Return the class-wide operations `symbol` that `use all type` of `subtype` makes visible (RM 8.4(8.1))."""
    operations: list[Entity] = []
    if views.is_tagged(subtype, None):
        ancestors = views.get_visible_ancestors(subtype, None)
        for scope in dict.fromkeys([ancestor.scope for ancestor in ancestors]):
            for entity in reversed(scope.find_homonyms(symbol) or []):
                if entity.kind == EntityKind.SUBPROGRAM and entity.position < scope.private_start:
                    profile = profiles.get_profile(entity)
                    if any(
                        profiles.operates_on_type(profile, views.get_class_wide_type(ancestor))
                        for ancestor in ancestors
                    ):
                        operations.append(entity)
    return operations


def find_controlling_type(subprogram: Entity) -> Type | None:
    """Return the tagged type that `subprogram` is a dispatching operation of, or None (RM 3.9.2(1))."""
    if isinstance(subprogram, Inherited):
        return views.get_base_type(subprogram.derived_type) if views.is_tagged(subprogram.derived_type, None) else None
    subprogram = parts.get_first_part(subprogram)
    if subprogram.kind != EntityKind.SUBPROGRAM:
        return None
    profile = profiles.get_profile(subprogram)
    parameter_types = [profiles.get_parameter_type(profile, index) for index in range(profile.parameter_count)]
    for operand_type in [*parameter_types, profiles.get_result_type(profile)]:
        base = profiles.get_operand_type(operand_type)
        if base.type_kind != TypeKind.CLASS_WIDE and base.scope is not NULL_SCOPE and views.is_tagged(base, None):
            if subprogram.decl.kind == NodeKind.ABSTRACT_FORMAL_SUBP_DECL:
                return base
            if subprogram in find_primitives(
                base, subprogram.symbol, LookupContext(subprogram.scope, subprogram.position)
            ):
                return base
    return None


def get_overriding_operation(operation: Inherited) -> Entity:
    """Return the subprogram, visible or not, that overrides `operation` of a tagged type; otherwise `operation`."""
    if operation.kind == EntityKind.SUBPROGRAM and views.is_tagged(operation.derived_type, None):
        for candidate in find_primitives(
            operation.derived_type, operation.symbol, LookupContext(operation.scope, END_POSITION)
        ):
            if candidate is operation:
                break
            if (
                candidate.position < UNREACHABLE_POSITION
                and profiles.are_homographs(candidate, operation)
                and _may_override(candidate, operation)
            ):
                return candidate
    return operation


def _may_override(subprogram: Entity, operation: Inherited) -> bool:
    """Return whether `subprogram` can override `operation`.

    A declaration in the private part of an instance overrides only if it does so in the generic unit (RM 12.3(18)).
    """
    tables = subprogram.scope.tables
    if (
        tables.instance is None
        or isinstance(subprogram, Inherited)
        or subprogram.position < subprogram.scope.private_start
    ):
        return True
    generic_type = lookup_contexts.get_declared_entity(
        operation.derived_type.name, tables.program.get_tables(operation.derived_type.decl.tree)
    )
    return isinstance(generic_type, Type) and any(
        get_inherited_operations(type_view, operation.symbol) for type_view in views.get_all_views(generic_type)
    )
