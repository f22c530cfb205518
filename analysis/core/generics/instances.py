"""Generic instances. No syntax is copied: an instance is a separate SemanticTables over the tree of the generic."""

from adalyze.analysis.core.model.entities import Entity, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.placeholder_types import UNKNOWN_TYPE
from adalyze.analysis.core.model.program import MAX_INSTANCE_DEPTH, DepthLimitError
from adalyze.analysis.core.model.regions import LookupContext, Scope
from adalyze.analysis.core.model.tables import GenericInstance, SemanticTables
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.scopes import lookup, lookup_contexts, parts
from adalyze.analysis.core.scopes.rules import get_defining_names
from adalyze.analysis.core.types import components, views
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node
from adalyze.syntax.wrapping import intern_rebindings


def get_generic_name(instantiation: Node) -> Node:
    if instantiation.kind == NodeKind.CALL_EXPR:
        return instantiation.f_name
    is_package = instantiation.kind == NodeKind.GENERIC_PACKAGE_INSTANTIATION
    return instantiation.f_generic_pkg_name if is_package else instantiation.f_generic_subp_name


def is_instantiation(decl: Node) -> bool:
    return decl.is_generic_instantiation


def is_instance_site(site: Node) -> bool:
    """Whether `site`, the declaration of an entity or the site of rebindings, is an instantiation of either kind."""
    return site.is_generic_instantiation or site.kind == NodeKind.CALL_EXPR


def get_generic_associations(site: Node) -> list[Node]:
    return (site.f_suffix if site.kind == NodeKind.CALL_EXPR else site.f_params).children


def is_formal(entity: Entity) -> bool:
    return entity.scope.node.is_generic_decl


def get_formal_names(generic: Node) -> list[Node]:
    return [
        name
        for formal in generic.f_formal_part.f_decls.children
        for name in get_defining_names(formal.get_field(fields.DECL))
    ]


def find_instance_tables(instance: Entity) -> SemanticTables | None:
    """Return the tables of the package or subprogram `instance`, or None if its generic does not resolve."""
    tables = instance.instance
    if tables is not None or not is_instance_site(instance.decl):
        return tables
    denoted_entity = lookup.resolve_entity_name(get_generic_name(instance.decl), get_instantiation_context(instance))
    generic = None if denoted_entity is None else parts.get_first_part(resolve_renamings(denoted_entity))
    if generic is None or not generic.decl.is_generic_decl:
        return None
    outer_tables = instance.scope.tables
    outer_instance = outer_tables.generic_instance
    nesting_depth = 1 if outer_instance is None else outer_instance.nesting_depth + 1
    if nesting_depth > MAX_INSTANCE_DEPTH:
        raise PropertyEvaluationError(f"instances are nested more than {MAX_INSTANCE_DEPTH} deep")
    rebindings = intern_rebindings(instance.decl, outer_tables.rebindings)
    generic_instance = GenericInstance(instance, generic, rebindings, nesting_depth)
    tables = SemanticTables(outer_tables.program, generic.decl.tree, outer_tables.dependency_node, generic_instance)
    for formal, association in match_generic_associations(instance.decl, generic.decl):
        if formal.is_present and association.f_r_expr.kind != NodeKind.BOX_EXPR:
            generic_instance.actuals[formal] = association.f_r_expr
    instance.instance = tables
    return tables


def match_generic_associations(instantiation: Node, generic: Node) -> list[tuple[Node, Node]]:
    """Pair each association of `instantiation` with the defining name of its formal, or with NULL_NODE."""
    formals = get_formal_names(generic)
    pairs: list[tuple[Node, Node]] = []
    for index, association in enumerate(get_generic_associations(instantiation)):
        selector = association.f_designator
        if selector.is_present:
            matching_formals = [formal for formal in formals if formal.symbol == selector.symbol]
        else:
            matching_formals = formals[index : index + 1]
        pairs.append((matching_formals[0] if matching_formals else NULL_NODE, association))
    return pairs


def get_instantiation_context(instance: Entity) -> LookupContext:
    """Return the lookup context of the actuals. Despite RM 8.3(16), GNAT lets `instance` hide nothing there."""
    is_structural = instance.decl.kind == NodeKind.CALL_EXPR
    return LookupContext(instance.scope, instance.position if is_structural else instance.decl.first)


def find_generic_actual(formal: Entity) -> Entity | None:
    """Return the actual for the formal type or package `formal`. Return None in the generic itself, or for a box."""
    tables = formal.scope.tables
    instance = tables.instance
    generic = tables.generic
    if instance is None or generic is None or formal.scope.node != generic.decl:
        return None
    actual = tables.actuals.get(formal.name)
    if actual is not None:
        return lookup.resolve_entity_name(actual, get_instantiation_context(instance)) or UNKNOWN_TYPE
    default = formal.decl.f_default_type
    if default.is_present and not is_formal(instance):
        return lookup.resolve_entity_name(default, LookupContext(formal.scope, formal.decl.first))
    return None if is_formal(instance) else _infer_actual_type(formal, instance)


def _infer_actual_type(formal: Entity, instance: Entity) -> Entity | None:
    """Return the actual that GNAT's extensions infer for `formal` from that of a type that depends on it, or None."""
    for dependent in formal.scope.declarations:
        name = formal.scope.tables.actuals.get(dependent.name)
        if name is None or not isinstance(dependent, Type):
            continue
        actual = views.lookup_subtype_mark(name, get_instantiation_context(instance))
        structure = views.get_structure(actual, None)
        formal_parts, actual_parts = _get_constituent_types(dependent), _get_constituent_types(structure)
        if len(formal_parts) == len(actual_parts) and formal in formal_parts:
            return actual_parts[formal_parts.index(formal)]
    return None


def _get_constituent_types(type_view: Type) -> list[Entity]:
    """Return the designated subtype, the component and index subtypes, or the discriminant subtypes of `type_view`."""
    if type_view.type_kind == TypeKind.ACCESS:
        return [views.get_referenced_type(type_view)]
    if type_view.type_kind == TypeKind.ARRAY:
        return [views.get_referenced_type(type_view), *views.get_index_types(type_view)]
    if not type_view.decl.get_field(fields.DISCRIMINANTS).is_present:
        return []
    discriminants = components.get_declared_members(type_view, EntityKind.DISCRIMINANT)
    return [views.get_nominal_subtype(discriminant) for discriminant in discriminants]


def resolve_renamings(entity: Entity) -> Entity:
    """Follow renamings and formal packages from `entity` to a package or generic. Return other entities unchanged."""
    if not entity.is_package_or_generic:
        return entity
    target = entity.target
    if target is not None:
        return target
    program = entity.scope.tables.program
    program.increment_depth(entity.decl)
    chain = {entity: None}
    target = entity
    while True:
        renamed_entity = _find_renamed_unit(target)
        if renamed_entity is None or not renamed_entity.is_package_or_generic:
            break
        if renamed_entity in chain:
            raise DepthLimitError(renamed_entity.decl)
        target = renamed_entity.target or renamed_entity
        if renamed_entity.target is not None:
            break
        chain[target] = None
    program.decrement_depth()
    for renaming in chain:
        renaming.target = target
    return target


def _find_renamed_unit(entity: Entity) -> Entity | None:
    decl = entity.decl
    if decl.get_field(fields.RENAMES).is_present:
        return lookup.resolve_entity_name(decl.f_renames.f_renamed_object, LookupContext(entity.scope, decl.last))
    return find_generic_actual(entity) if is_formal(entity) else None


def find_package_scope(package: Entity) -> Scope | None:
    """Return the scope of the specification of `package`, following renamings and instantiation, or None."""
    package = resolve_renamings(package)
    decl = package.decl
    if decl.kind == NodeKind.PACKAGE_DECL:
        return lookup_contexts.get_scope(decl, package.scope.tables)
    if decl.kind == NodeKind.GENERIC_PACKAGE_DECL:
        return lookup_contexts.get_scope(decl.f_package_decl, package.scope.tables)
    tables = find_instance_tables(package)
    generic = None if tables is None else tables.generic
    if tables is None or generic is None or generic.kind != EntityKind.GENERIC_PACKAGE:
        return None
    return lookup_contexts.get_scope(generic.decl.f_package_decl, tables)


def exposes_formals(instance: Entity) -> bool:
    """Whether GNAT lets an expanded name select the formals of the package `instance`, despite RM 12.3(15).

    It does so once `instance` has been the actual of an instance whose child is then instantiated.
    """
    parent_symbols: set[str] = set()
    for entity in instance.scope.declarations:
        if entity.decl.kind == NodeKind.GENERIC_PACKAGE_INSTANTIATION:
            if get_generic_name(entity.decl).get_field(fields.PREFIX).symbol in parent_symbols:
                return True
            if any(actual.f_r_expr.symbol == instance.symbol for actual in get_generic_associations(entity.decl)):
                parent_symbols.add(entity.symbol)
    return False


def has_visible_formals(package: Entity, by_selection: bool) -> bool:
    """Whether `package` is a formal package whose visible part includes its formal parameters (RM 12.7(10))."""
    while package.decl.get_field(fields.RENAMES).is_present:
        renamed_entity = lookup.resolve_entity_name(
            package.decl.f_renames.f_renamed_object, LookupContext(package.scope, package.decl.last)
        )
        if (
            renamed_entity is None
            or resolve_renamings(renamed_entity) is not resolve_renamings(package)
            or renamed_entity is package
        ):
            return False
        package = renamed_entity
    if not is_formal(package):
        return False
    actuals = package.decl.f_params.children
    return by_selection or not actuals or any(actual.f_r_expr.kind == NodeKind.BOX_EXPR for actual in actuals)
