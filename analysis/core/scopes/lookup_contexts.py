"""Maps a construct to its scope, a node to its lookup context, and a defining name to its entity."""

from typing import Final

from adalyze.analysis.core.model.entities import Entity
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.regions import END_POSITION, NO_POSITION, LookupContext, Scope
from adalyze.analysis.core.model.tables import SemanticTables
from adalyze.analysis.core.scopes import builder, parts, units
from adalyze.analysis.core.scopes.rules import BINDING_RULES, SCOPE_KINDS, get_defining_names
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node, get_root

# The nodes that can change the lookup context of their descendants. A body stub can be the boundary of an instance.
_CONTEXT_KINDS: Final = (
    SCOPE_KINDS | node_classes.BODY_NODE | KindSet(NodeKind.ASPECT_SPEC, NodeKind.STMT_LIST, NodeKind.COMPILATION_UNIT)
)
_DECLARATION_STATEMENT_CODE: Final = NodeKind.SIMPLE_DECL_STMT.value


def get_lookup_context(node: Node, tables: SemanticTables) -> LookupContext:
    """Return the lookup context at the start of `node`, outside any scope that `node` itself opens."""
    position = node.first
    inner = node
    while True:
        if tables.generic_instance is not None and is_instantiated_part(inner, tables):
            tables = _get_tables_outside_instance(inner, tables)
        outer = inner.find_ancestor(_CONTEXT_KINDS)
        kind = outer.kind
        if kind == NodeKind.ASPECT_SPEC:
            position = get_aspect_position(outer.parent)
        elif BINDING_RULES[outer.code].opens_scope or (
            kind == NodeKind.STMT_LIST and _has_object_declarations(outer, tables)
        ):
            return LookupContext(get_scope(outer, tables), position)
        elif kind == NodeKind.COMPILATION_UNIT:
            return LookupContext(units.get_unit_scope(outer, tables), position)
        elif kind == NodeKind.NULL:
            return LookupContext(units.get_unit_scope(get_root(inner.tree), tables), position)
        inner = outer


def get_aspect_position(decl: Node) -> int:
    """Return the lookup position for the aspects of `decl`: the end of the declaration list (RM 13.1.1(11))."""
    kind = decl.kind
    if kind == NodeKind.PACKAGE_BODY:
        return decl.f_decls.last + 1
    if decl.get_field(fields.DECLS).is_present:
        return decl.f_aspects.last
    if kind == NodeKind.PACKAGE_DECL or kind == NodeKind.GENERIC_PACKAGE_INTERNAL:
        return decl.f_public_part.last + 1
    declaration_list = decl.parent
    while declaration_list.is_basic_decl:
        declaration_list = declaration_list.parent
    return max(declaration_list.last, decl.last) + 1


def get_scope(construct: Node, tables: SemanticTables) -> Scope:
    scope = tables.last_scope
    if scope is not None and scope.node.row == construct.row and scope.node.tree is construct.tree:
        return scope
    scope = tables.scopes.get(construct)
    if scope is None:
        tables.program.increment_depth(construct)
        scope = _create_enclosing_scopes(construct, tables)
        tables.program.decrement_depth()
    tables.last_scope = scope
    return scope


def _create_enclosing_scopes(construct: Node, tables: SemanticTables) -> Scope:
    """Create the scope of `construct` and its missing enclosing scopes, outermost first to bound the recursion."""
    pending: list[Node] = []
    outer = construct
    while outer.is_present and not (tables.generic_instance is not None and is_instantiated_part(outer, tables)):
        outer = outer.find_ancestor(_CONTEXT_KINDS)
        if BINDING_RULES[outer.code].opens_scope:
            if outer in tables.scopes:
                break
            pending.append(outer)
    for node in reversed(pending):
        tables.scopes[node] = _create_scope(node, tables)
    scope = tables.scopes[construct] = _create_scope(construct, tables)
    return scope


def _create_scope(construct: Node, tables: SemanticTables) -> Scope:
    outer_context = get_lookup_context(construct, tables)
    outer = outer_context.scope
    kind = construct.kind
    tables.add_dependency(construct.tree)
    if kind == NodeKind.GENERIC_PACKAGE_INTERNAL or kind == NodeKind.GENERIC_SUBP_INTERNAL:
        scope = Scope(construct, tables, outer.parent, outer.unit)
        scope.owner = outer.owner
        scope.previous = outer
    else:
        scope = Scope(construct, tables, outer, outer.unit)
        scope.owner = _find_owner(construct, outer)
    scope.is_private = outer_context.is_private or construct.get_field(fields.DECLS).kind == NodeKind.DECLARATIVE_PART
    if outer_context.position > construct.first:
        scope.minimum_position = outer_context.position
    owner = scope.owner
    if owner is not None and owner.kind == EntityKind.BODY and kind != NodeKind.ENTRY_BODY:
        scope.previous = _find_completed_scope(owner, tables)
    builder.populate_scope(scope)
    if kind == NodeKind.ACCEPT_STMT or kind == NodeKind.ACCEPT_STMT_WITH_STMTS:
        scope.owner = scope.find_entity(construct.f_body_decl.f_name)
    return scope


def _find_owner(construct: Node, outer: Scope) -> Entity | None:
    if not construct.is_basic_decl and construct.parent.kind == NodeKind.NAMED_STMT:
        return _find_entity_by_defining_name(outer, construct.parent.f_decl.f_name)
    names = get_defining_names(construct)
    return outer.find_entity(names[0]) if names else None


def _find_completed_scope(body: Entity, tables: SemanticTables) -> Scope | None:
    """Return the scope that `body` continues, or None.

    A subprogram or entry body redeclares its parameters, so it continues only a generic formal part.
    """
    declaration = parts.find_previous_part(body)
    while declaration is not None and declaration.decl.is_body:
        declaration = parts.find_previous_part(declaration)
    if declaration is None or not BINDING_RULES[declaration.decl.code].opens_scope:
        return None
    decl = declaration.decl
    return get_scope(
        decl.f_package_decl if declaration.kind == EntityKind.GENERIC_PACKAGE else decl,
        tables.get_tables_across(decl.tree),
    )


def _has_object_declarations(statements: Node, tables: SemanticTables) -> bool:
    """Whether `statements` includes an object declaration (a GNAT extension), which makes the sequence a scope."""
    if not statements.tree.has_kind(_DECLARATION_STATEMENT_CODE):
        return False
    has_declarations = tables.statement_scopes.get(statements)
    if has_declarations is None:
        has_declarations = any(statement.kind == NodeKind.SIMPLE_DECL_STMT for statement in statements.children)
        tables.statement_scopes[statements] = has_declarations
    return has_declarations


def is_instantiated_part(node: Node, tables: SemanticTables) -> bool:
    """Whether `node` is the declaration, body or stub of the generic that `tables` instantiates."""
    generic = tables.generic
    if generic is None:
        return False
    if node == generic.decl:
        return True
    if not node.is_body:
        return False
    names = get_defining_names(node)
    if not names or names[0].symbol != generic.symbol:
        return False
    body = get_declared_entity(names[0], tables.program.get_tables(node.tree))
    return body is not None and parts.get_first_part(body).name == generic.name


def _get_tables_outside_instance(part: Node, tables: SemanticTables) -> SemanticTables:
    generic = tables.generic
    assert generic is not None
    tables.add_dependency(part.tree)
    return generic.scope.tables.get_tables_across(part.tree)


def get_declared_entity(name: Node, tables: SemanticTables) -> Entity | None:
    """Return the entity that the DefiningName `name` declares."""
    return _find_entity_by_defining_name(get_lookup_context(name, tables).scope, name)


def _find_entity_by_defining_name(innermost: Scope, name: Node) -> Entity | None:
    scope: Scope | None = innermost
    while scope is not None:
        entity = scope.find_entity(name)
        if entity is not None:
            return entity
        scope = scope.parent
    return None


def get_region(entity: Entity) -> Scope | None:
    """Return the scope that the declaration of `entity` opens, or None. For a generic, this is its formal part."""
    decl = entity.decl
    if entity.kind == EntityKind.STATEMENT:
        decl = decl.parent.f_stmt
    return get_scope(decl, entity.scope.tables) if BINDING_RULES[decl.code].opens_scope else None


def get_inner_context(entity: Entity, part: Node) -> LookupContext:
    """Return the lookup context at `part`, a node within the declaration of `entity`."""
    return LookupContext(get_region(entity) or entity.scope, part.first)


def get_direct_visibility_limit(context: LookupContext, target: Scope) -> int:
    """Return the position up to which `target` is directly visible in `context`, or NO_POSITION if it is not."""
    scope: Scope | None = context.scope
    position = context.position
    while scope is not None:
        if scope is target:
            return position
        previous_scope = scope.previous
        while previous_scope is not None:
            if previous_scope is target:
                return END_POSITION
            previous_scope = previous_scope.previous
        if scope.stub_position != NO_POSITION:
            position = scope.stub_position
        scope = scope.parent
    for ancestor in units.get_library_environment(context).ancestors:
        if ancestor.scope is target:
            return ancestor.position
        if ancestor.scope.previous is target:
            return END_POSITION
    return target.private_start - 1 if target is context.scope.tables.program.standard else NO_POSITION


def find_enclosing_body(context: LookupContext, specification: Scope) -> Scope | None:
    """Return the scope of the body that completes `specification` if it encloses `context`, otherwise None."""
    scope: Scope | None = context.scope
    while scope is not None and scope.previous is not specification:
        scope = scope.parent
    return scope


def get_visibility_limit(context: LookupContext, target: Scope) -> int:
    """Return the position up to which `target` is visible in `context`, directly or by selection.

    An instance also has the visibility of its instantiation, where its actuals were resolved.
    """
    limit = get_direct_visibility_limit(context, target)
    if limit != NO_POSITION:
        return limit
    instance = context.scope.tables.instance
    if instance is not None:
        return get_visibility_limit(LookupContext(instance.scope, instance.decl.first), target)
    return target.private_start - 1
