"""The properties of a type, and the view of it that is visible in a lookup context (RM 3.10.1, 7.3, 7.3.1)."""

from adalyze.analysis.core.generics import instances
from adalyze.analysis.core.model.entities import Aspect, Entity, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.placeholder_types import UNKNOWN_TYPE
from adalyze.analysis.core.model.program import DepthLimitError
from adalyze.analysis.core.model.regions import END_POSITION, NO_POSITION, NULL_SCOPE, LookupContext
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import complete_contexts
from adalyze.analysis.core.scopes import builder, lookup, lookup_contexts, parts, units
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node


def lookup_subtype_mark(name: Node, context: LookupContext) -> Type:
    entity = lookup.resolve_entity_name(name, context)
    return entity if isinstance(entity, Type) else UNKNOWN_TYPE


def get_denoted_subtype(node: Node, context: LookupContext) -> Type:
    """Return the subtype that the subtype indication `node` names, or the type of an access or array definition."""
    if node.kind != NodeKind.ANONYMOUS_TYPE:
        return lookup_subtype_mark(node.f_name if node.is_type_expr else node, context)
    cache = context.scope.tables.anonymous_types
    anonymous_type = cache.get(node)
    if anonymous_type is None:
        anonymous_type = cache[node] = builder.create_type(context.scope, node.f_type_decl, NULL_NODE, node.first)
        anonymous_type.is_anonymous = True
        anonymous_type.base = anonymous_type
    return anonymous_type


def get_nominal_subtype(entity: Entity) -> Type:
    """Return the nominal subtype of `entity`, an object, a named number or a literal."""
    subtype = entity.type
    if subtype is None:
        decl = entity.decl
        indication = (
            decl.f_component_def.f_type_expr
            if entity.kind == EntityKind.COMPONENT
            else decl.get_field(fields.TYPE_EXPR)
        )
        if indication.is_present:
            subtype = get_denoted_subtype(indication, LookupContext(entity.scope, indication.first))
        elif decl.kind == NodeKind.EXCEPTION_HANDLER:
            subtype = units.get_predefined_type(entity.scope.tables, "ada.exceptions", "exception_occurrence")
        else:
            subtype = complete_contexts.infer_entity_type(entity)
        entity.type = subtype
    return subtype


def get_referenced_type(type_view: Type) -> Type:
    """Return the subtype that the definition of `type_view` refers to: see `Type.referenced_type`."""
    referenced_type = type_view.referenced_type
    if referenced_type is None:
        definition = type_view.definition
        if type_view.type_kind == TypeKind.SUBTYPE:
            node = type_view.decl.f_subtype
        elif type_view.type_kind == TypeKind.ARRAY:
            node = definition.f_component_type.f_type_expr
        else:
            node = definition.f_subtype_indication
        referenced_type = type_view.referenced_type = get_denoted_subtype(
            node, lookup_contexts.get_inner_context(type_view, node)
        )
    return referenced_type


def get_base_type(subtype: Type) -> Type:
    """Return the first view of the type of `subtype`. It is the same object for all the subtypes of a type."""
    base_type = subtype.base
    if base_type is not None:
        return base_type
    chain = [subtype]
    visited = {subtype}
    while True:
        previous_view = _find_previous_view(chain[-1])
        base_type = chain[-1] if previous_view is None else previous_view.base
        if base_type is not None or previous_view is None:
            break
        if previous_view in visited:
            raise DepthLimitError(previous_view.decl)
        chain.append(previous_view)
        visited.add(previous_view)
    assert base_type is not None
    for type_view in chain:
        type_view.base = base_type
    return base_type


def _find_previous_view(type_view: Type) -> Type | None:
    if type_view.type_kind == TypeKind.SUBTYPE:
        return get_referenced_type(type_view)
    previous_view = (
        instances.find_generic_actual(type_view)
        if instances.is_formal(type_view)
        else parts.find_previous_part(type_view)
    )
    if previous_view is None:
        return None
    return previous_view if isinstance(previous_view, Type) else UNKNOWN_TYPE


def get_specific_type(subtype: Type) -> Type:
    """Return the base type of `subtype`, or the root type of the class if it is class-wide."""
    base_type = get_base_type(subtype)
    return get_referenced_type(base_type) if base_type.type_kind == TypeKind.CLASS_WIDE else base_type


def get_class_wide_type(subtype: Type) -> Type:
    root_type = get_base_type(subtype)
    if root_type.type_kind == TypeKind.CLASS_WIDE or root_type.scope is NULL_SCOPE:
        return root_type
    class_wide_type = root_type.class_wide
    if class_wide_type is None:
        class_wide_type = root_type.class_wide = Type(
            TypeKind.CLASS_WIDE, root_type.name, root_type.decl, root_type.scope, root_type.position
        )
        class_wide_type.referenced_type = root_type
        class_wide_type.base = class_wide_type
        class_wide_type.is_previous_computed = True
    return class_wide_type


def get_attribute_subtype(prefix: Type, attribute: str) -> Type | None:
    """Return the subtype S'Class, S'Base or GNAT's S'Stub_Type of `prefix`, or None for another `attribute`."""
    if attribute == "class":
        return get_class_wide_type(prefix)
    if attribute != "base" and attribute != "stub_type":
        return None
    subtype = Type(TypeKind.SUBTYPE, prefix.name, NULL_NODE, prefix.scope, prefix.position)
    subtype.referenced_type = subtype.base = get_base_type(prefix)
    subtype.is_previous_computed = True
    return subtype


def find_completion(partial_view: Type) -> Type | None:
    """Return the view that completes `partial_view` in the same scope, or None."""
    if partial_view.is_partial and partial_view.completion is None:
        for candidate in partial_view.scope.find_homonyms(partial_view.symbol) or []:
            if (
                isinstance(candidate, Type)
                and candidate.name.first > partial_view.name.first
                and candidate.type_kind != TypeKind.SUBTYPE
            ):
                partial_view.completion = candidate
                break
    return partial_view.completion


def get_last_view(type_view: Type) -> Type:
    next_view = find_completion(type_view)
    while next_view is not None:
        type_view = next_view
        next_view = find_completion(type_view)
    return type_view


def get_all_views(subtype: Type) -> list[Type]:
    """Return the views of the type of `subtype`, from the first to the last one outside a body."""
    type_views = [get_base_type(subtype)]
    next_view = find_completion(type_views[0])
    while next_view is not None:
        type_views.append(next_view)
        next_view = find_completion(next_view)
    return type_views


def get_visible_view(subtype: Type, context: LookupContext | None, derived_types: list[Type] | None = None) -> Type:
    """Return the most complete view of `subtype` that is visible in `context`; the full view if `context` is None.

    A derived type has the characteristics of its parent's full view only if that view is visible in its own declarative
    region too (RM 7.3.1(4)). `derived_types` is the chain of derivations that leads to `subtype`.
    """
    visible_view = get_base_type(subtype)
    while visible_view.is_partial:
        next_view = find_completion(visible_view)
        if next_view is None:
            return visible_view if context is None else _get_completion_in_body(visible_view, context)
        if context is not None and visible_view.type_kind != TypeKind.INCOMPLETE:
            if next_view.decl.first > lookup_contexts.get_visibility_limit(context, next_view.scope):
                break
            if derived_types is not None and not _is_visible_to_derived_types(derived_types, next_view, context):
                break
        visible_view = next_view
    return visible_view


def _is_visible_to_derived_types(derived_types: list[Type], full_view: Type, context: LookupContext) -> bool:
    for derived_type in derived_types:
        is_inside = lookup_contexts.get_direct_visibility_limit(context, derived_type.scope) != NO_POSITION
        instance = derived_type.scope.tables.instance
        if instance is not None and not is_inside and not _is_public_extension(derived_types[0], instance):
            # GNAT gives a type in an instance all that is visible later in the region that encloses the instantiation.
            is_inside = lookup_contexts.get_direct_visibility_limit(context, instance.scope) != NO_POSITION
        # Where only its partial view is visible, a private extension gains nothing from the private part.
        position = derived_type.position if derived_type.is_partial else END_POSITION
        if not is_inside and full_view.decl.first > lookup_contexts.get_visibility_limit(
            LookupContext(derived_type.scope, position), full_view.scope
        ):
            return False
    return True


def _is_public_extension(type_view: Type, instance: Entity) -> bool:
    """Whether `type_view` is fully declared in a visible part outside `instance`."""
    return (
        type_view.scope.tables.instance is not instance
        and not type_view.is_partial
        and not LookupContext(type_view.scope, type_view.position).is_private
    )


def _get_completion_in_body(incomplete_view: Type, context: LookupContext) -> Type:
    """Return the completion of `incomplete_view` in the enclosing package body, or `incomplete_view` if none.

    An incomplete type in a private part can be completed in the package body (RM 3.10.1(3)).
    """
    body = lookup_contexts.find_enclosing_body(context, incomplete_view.scope)
    homonyms = None if body is None else body.find_homonyms(incomplete_view.symbol)
    full_view = None if homonyms is None else homonyms[0]
    return full_view if isinstance(full_view, Type) else incomplete_view


def get_derivation_chain(subtype: Type, context: LookupContext | None) -> list[Type]:
    """Return the views in `context` of `subtype`, its parent type, and so on up to a type that is not derived."""
    chain = [get_visible_view(get_specific_type(subtype), context)]
    while chain[-1].type_kind == TypeKind.DERIVED:
        parent = get_visible_view(get_specific_type(get_referenced_type(chain[-1])), context, chain)
        if parent is chain[len(chain) // 2] or parent is chain[-1]:
            raise DepthLimitError(parent.decl)  # Floyd's test: the derivations form a cycle.
        chain.append(parent)
    return chain


def get_subtype_chain(subtype: Type, stop_at_extension: bool = False) -> list[Type]:
    """Return `subtype`, the subtype that its declaration names, and so on, as full views with actuals for formals.

    The chain ends at a type definition, at a `'Base`, or at a formal type that has no actual; with
    `stop_at_extension`, also at a record extension.
    """
    get_structure(subtype, None)  # Raises DepthLimitError if the declarations form a cycle.
    chain: list[Type] = []
    while subtype.decl.is_present and subtype.type_kind != TypeKind.CLASS_WIDE:
        if instances.is_formal(subtype):
            actual = instances.find_generic_actual(subtype)
            if not isinstance(actual, Type):
                break
            subtype = actual
            continue
        subtype = get_last_view(subtype)
        if subtype.type_kind != TypeKind.SUBTYPE and subtype.type_kind != TypeKind.DERIVED:
            break
        if stop_at_extension and subtype.definition.get_field(fields.RECORD_EXTENSION).is_present:
            break
        chain.append(subtype)
        subtype = get_referenced_type(subtype)
    chain.append(subtype)
    return chain


def get_structure(subtype: Type, context: LookupContext | None) -> Type:
    """Return the view whose definition determines the class of `subtype` in `context`."""
    structure = subtype.structure
    if structure is None:
        base = get_specific_type(subtype)
        if base.type_kind == TypeKind.DERIVED and not base.is_partial:
            structure = get_specific_type(get_referenced_type(base)).structure
            if structure is not None:
                subtype.structure = base.structure = structure
                return structure
        chain = get_derivation_chain(subtype, context)
        structure = chain[-1]
        for type_view in chain:
            if get_base_type(type_view).is_partial:
                return structure
        subtype.structure = structure
        for type_view in chain:
            type_view.structure = structure
    return structure


def get_type_kind(subtype: Type, context: LookupContext | None) -> TypeKind:
    return get_structure(subtype, context).type_kind


def get_parent_types(type_view: Type) -> list[Type]:
    """Return the parent subtype and the progenitor subtypes of `type_view`."""
    parent_types = type_view.parents
    if parent_types is None:
        parent_types = [get_referenced_type(type_view)] if type_view.type_kind == TypeKind.DERIVED else []
        for name in builder.get_progenitor_names(type_view.decl):
            parent_types.append(lookup_subtype_mark(name, LookupContext(type_view.scope, type_view.decl.first)))
        type_view.parents = parent_types
    return parent_types


def get_ancestors(subtype: Type) -> set[Type]:
    """Return the base types of `subtype` and of all its ancestors, through any view."""
    specific_type = get_specific_type(subtype)
    ancestor_types = specific_type.ancestors
    if ancestor_types is None:
        ancestor_types = {specific_type}
        stack = [specific_type]
        while stack:
            for type_view in get_all_views(stack.pop()):
                for parent in get_parent_types(type_view):
                    if get_specific_type(parent) not in ancestor_types:
                        ancestor_types.add(get_specific_type(parent))
                        stack.append(get_specific_type(parent))
        if specific_type.scope is not NULL_SCOPE:
            specific_type.ancestors = ancestor_types
    return ancestor_types


def is_descendant(subtype: Type, ancestor: Type, context: LookupContext | None) -> bool:
    """Return whether `subtype` is a descendant of `ancestor`, or has an unknown ancestor."""
    ancestor_types = get_ancestors(subtype)
    if get_specific_type(ancestor) in ancestor_types or UNKNOWN_TYPE in ancestor_types:
        return True
    if get_specific_type(subtype).type_kind != TypeKind.INCOMPLETE:
        return False
    return any(
        get_specific_type(ancestor) in get_ancestors(parent)
        for parent in get_parent_types(get_visible_view(get_specific_type(subtype), context))
    )


def get_visible_ancestors(subtype: Type, context: LookupContext | None) -> list[Type]:
    """Return the views in `context` of `subtype` and its ancestors, nearest first."""
    ancestor_views = [get_visible_view(get_specific_type(subtype), context)]
    visited = set(ancestor_views)
    for type_view in ancestor_views:
        for parent in get_parent_types(type_view):
            parent_view = get_visible_view(get_specific_type(parent), context)
            if parent_view not in visited and parent_view.scope is not NULL_SCOPE:
                visited.add(parent_view)
                ancestor_views.append(parent_view)
    return ancestor_views


def is_tagged(subtype: Type, context: LookupContext | None) -> bool:
    first_view = get_visible_view(get_specific_type(subtype), context)
    if _is_declared_tagged(first_view):
        return True
    return first_view.type_kind == TypeKind.DERIVED and _is_declared_tagged(get_structure(subtype, context))


def _is_declared_tagged(type_view: Type) -> bool:
    definition = type_view.definition
    return (
        definition.get_field(fields.HAS_TAGGED).kind == NodeKind.TAGGED_PRESENT
        or definition.get_field(fields.HAS_WITH_PRIVATE).kind == NodeKind.WITH_PRIVATE_PRESENT
        or definition.get_field(fields.RECORD_EXTENSION).is_present
        or type_view.type_kind == TypeKind.INTERFACE
        or type_view.decl.kind == NodeKind.INCOMPLETE_TAGGED_TYPE_DECL
        or type_view.decl.get_field(fields.IS_TAGGED).kind == NodeKind.TAGGED_PRESENT
        or len(builder.get_progenitor_names(type_view.decl)) > 0
    )


def is_boolean(subtype: Type, context: LookupContext | None) -> bool:
    structure = get_structure(subtype, context)
    return structure.symbol == "boolean" and is_declared_in_standard(structure)


def is_declared_in_standard(entity: Entity) -> bool:
    return entity.scope is entity.scope.tables.program.standard


def is_character(subtype: Type, context: LookupContext | None) -> bool:
    structure = get_structure(subtype, context)
    if structure.type_kind != TypeKind.ENUMERATION:
        return structure.type_kind == TypeKind.UNKNOWN
    has_characters = structure.has_characters
    if has_characters is None:
        has_characters = any(
            literal.f_name.symbol.startswith("'") for literal in structure.definition.f_enum_literals.children
        )
        structure.has_characters = has_characters
    return has_characters


def get_index_types(array_type: Type) -> list[Type]:
    """Return the index types of `array_type`, a result of `get_structure`."""
    index_types = array_type.indexes
    if index_types is None:
        index_types = []
        indices = array_type.definition.f_indices
        for index in indices.get_field(fields.TYPES).children:
            index_types.append(
                lookup_subtype_mark(index.f_subtype_name, lookup_contexts.get_inner_context(array_type, index))
            )
        for index in indices.get_field(fields.LIST).children:
            index_types.append(complete_contexts.get_range_type(index, array_type.scope.tables))
        array_type.indexes = index_types
    return index_types


def count_dimensions(array_type: Type) -> int:
    indices = array_type.definition.f_indices
    return indices.get_field(fields.TYPES).child_count + indices.get_field(fields.LIST).child_count


def find_designated_subtype(subtype: Type, context: LookupContext | None) -> Type | None:
    """Return the designated subtype of `subtype`, or None if it is not an access-to-object type."""
    structure = get_structure(subtype, context)
    return (
        get_referenced_type(structure)
        if structure.type_kind == TypeKind.ACCESS or structure.type_kind == TypeKind.OBJECT_ACCESS
        else None
    )


def get_dereferenced_type(subtype: Type, context: LookupContext | None) -> Type:
    """Return the type of a prefix of `subtype` after any implicit dereference (RM 4.1(9))."""
    return find_designated_subtype(subtype, context) or subtype


def find_type_aspects(subtype: Type, symbol: str) -> list[Aspect]:
    """Return the specifications of the aspect `symbol` on `subtype` and its ancestors, nearest first."""
    specific_type = get_specific_type(subtype)
    if specific_type.scope is NULL_SCOPE:
        return []
    cache = specific_type.aspects
    if cache is None:
        cache = {}
        for ancestor in get_visible_ancestors(specific_type, None):
            for type_view in get_all_views(ancestor):
                for association in type_view.decl.get_field(fields.ASPECTS).f_aspect_assocs.children:
                    cache.setdefault(association.f_id.symbol, []).append(Aspect(type_view, association.f_expr))
        specific_type.aspects = cache
    return cache.get(symbol) or []


def is_in_immediate_scope(type_view: Type, context: LookupContext) -> bool:
    """Return whether `context` is within the immediate scope of `type_view`, and so of its predefined operators."""
    return (
        type_view.scope is NULL_SCOPE
        or is_declared_in_standard(type_view)
        or lookup_contexts.get_direct_visibility_limit(context, type_view.scope) != NO_POSITION
    )


def describe_type(subtype: Type) -> str:
    """Return the name of `subtype` for a diagnostic."""
    if subtype.type_kind == TypeKind.CLASS_WIDE:
        return f"{subtype.name.text}'Class"
    if subtype.name.is_present:
        return subtype.name.text
    if subtype.is_anonymous:
        return (
            f"access {describe_type(get_referenced_type(subtype))}"
            if subtype.type_kind == TypeKind.ACCESS
            else " ".join(subtype.decl.text.split())
        )
    return subtype.symbol
