"""Populates a scope with the entities that its construct declares. This is purely syntactic: no name is resolved."""

from typing import Final

from adalyze.analysis.core.model.entities import Builtin, Entity, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.regions import Scope, UseClause, UseKind
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.scopes import units
from adalyze.analysis.core.scopes.rules import BINDING_RULES, get_defining_names
from adalyze.analysis.core.types import profiles
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

_TYPE_KINDS: Final = {
    NodeKind.ENUM_TYPE_DEF: TypeKind.ENUMERATION,
    NodeKind.FORMAL_DISCRETE_TYPE_DEF: TypeKind.FORMAL_DISCRETE,
    NodeKind.SIGNED_INT_TYPE_DEF: TypeKind.SIGNED,
    NodeKind.MOD_INT_TYPE_DEF: TypeKind.MODULAR,
    NodeKind.FLOATING_POINT_DEF: TypeKind.FLOAT,
    NodeKind.ORDINARY_FIXED_POINT_DEF: TypeKind.FIXED,
    NodeKind.DECIMAL_FIXED_POINT_DEF: TypeKind.DECIMAL,
    NodeKind.TYPE_ACCESS_DEF: TypeKind.ACCESS,
    NodeKind.ACCESS_TO_SUBP_DEF: TypeKind.ACCESS_SUBPROGRAM,
    NodeKind.ARRAY_TYPE_DEF: TypeKind.ARRAY,
    NodeKind.RECORD_TYPE_DEF: TypeKind.RECORD,
    NodeKind.INTERFACE_TYPE_DEF: TypeKind.INTERFACE,
    NodeKind.PRIVATE_TYPE_DEF: TypeKind.PRIVATE,
    NodeKind.DERIVED_TYPE_DEF: TypeKind.DERIVED,
    NodeKind.SUBTYPE_DECL: TypeKind.SUBTYPE,
    NodeKind.TASK_TYPE_DECL: TypeKind.TASK,
    NodeKind.SINGLE_TASK_TYPE_DECL: TypeKind.TASK,
    NodeKind.PROTECTED_TYPE_DECL: TypeKind.PROTECTED,
    NodeKind.SINGLE_PROTECTED_DECL: TypeKind.PROTECTED,
    NodeKind.INCOMPLETE_TYPE_DECL: TypeKind.INCOMPLETE,
    NodeKind.INCOMPLETE_TAGGED_TYPE_DECL: TypeKind.INCOMPLETE,
    NodeKind.INCOMPLETE_FORMAL_TYPE_DECL: TypeKind.INCOMPLETE,
}
_PROGENITOR_PATHS: Final = [
    [fields.TYPE_DEF, fields.INTERFACES],
    [fields.DEFINITION, fields.INTERFACES],
    [fields.INTERFACES],
]
_PRAGMA_DECLARATIONS: Final = KindSet(NodeKind.ABSTRACT_STATE_DECL, NodeKind.ASSERTION_LEVEL_DECL)
_STATEMENT_IDENTIFIERS: Final = KindSet(NodeKind.LABEL_DECL, NodeKind.NAMED_STMT_DECL)


def populate_scope(scope: Scope) -> None:
    node = scope.node
    definition = node.f_definition if node.get_field(fields.DEFINITION).is_present else node
    if definition.get_field(fields.PUBLIC_PART).is_present:
        scope.private_start = definition.f_public_part.last + 2  # After the reserved word `private` or `end`.
    for path in BINDING_RULES[node.code].region:
        part = node.follow_fields(path)
        if part.kind == NodeKind.HANDLED_STMTS:
            _declare_statement_identifiers(scope, part)
        elif part.kind == NodeKind.COMPONENT_LIST:
            for component in part.find_descendants(NodeKind.COMPONENT_DECL):
                add_declaration(scope, component)
        elif part.kind == NodeKind.ALTERNATIVES_LIST:
            for binding in part.find_descendants(NodeKind.PATTERN_BINDING_DECL):
                add_declaration(scope, binding)
        elif part.kind == NodeKind.ASPECT_SPEC:
            for state in part.find_descendants(NodeKind.ABSTRACT_STATE_DECL):
                add_declaration(scope, state)
        elif part.is_list or not part.is_present:
            for item in part.children:
                add_declaration(scope, item)
        else:
            add_declaration(scope, part)
    if node.kind == NodeKind.EXCEPTION_HANDLER:
        add_declaration(scope, node)
    elif node.kind == NodeKind.STMT_LIST:
        for statement in node.children:
            if statement.kind == NodeKind.SIMPLE_DECL_STMT:
                add_declaration(scope, statement.f_decl)


def add_declaration(scope: Scope, decl: Node) -> None:
    kind = decl.kind
    if kind == NodeKind.USE_PACKAGE_CLAUSE or kind == NodeKind.USE_TYPE_CLAUSE:
        scope.add_use_clauses(create_use_clauses(decl, scope))
        return
    if kind == NodeKind.PRAGMA_NODE and decl.f_id.symbol == "provide_shift_operators" and decl.f_args.children:
        _declare_shift_functions(scope, decl)
    elif kind == NodeKind.PRAGMA_NODE and decl.f_id.symbol in ("abstract_state", "assertion_level"):
        for nested_decl in decl.find_descendants(_PRAGMA_DECLARATIONS):
            add_declaration(scope, nested_decl)
    elif kind in node_classes.GENERIC_FORMAL:
        decl = decl.f_decl
    elif kind == NodeKind.SINGLE_TASK_DECL:
        decl = decl.f_task_type
    for name in get_defining_names(decl):
        entity = create_entity(scope, decl, name)
        if entity.kind == EntityKind.SUBPROGRAM and _is_generic_completion(scope, entity):
            entity.kind = EntityKind.BODY
        scope.add_entity(entity)
        if isinstance(entity, Type):
            _add_implicit_declarations(scope, entity)
        elif kind == NodeKind.SINGLE_TASK_DECL or kind == NodeKind.SINGLE_PROTECTED_DECL:
            entity.type = anonymous_type = create_type(scope, decl, name, entity.position)
            anonymous_type.is_anonymous = anonymous_type.is_previous_computed = True
            _add_implicit_declarations(scope, anonymous_type)


def create_entity(scope: Scope, decl: Node, name: Node) -> Entity:
    rule = BINDING_RULES[decl.code]
    position = decl.follow_fields(rule.visible_after).last + 1
    if rule.entity_kind == EntityKind.TYPE:
        parent = decl.get_field(fields.TYPE_DEF).get_field(fields.SUBTYPE_INDICATION)
        if decl.get_field(fields.TYPE_DEF).kind == NodeKind.DERIVED_TYPE_DEF and not decl.f_discriminants.is_present:
            position = parent.f_name.last + 1
        return create_type(scope, decl, name, position)
    if decl.kind == NodeKind.FOR_LOOP_VAR_DECL:
        position = (decl.parent.parent if decl.parent.is_list else decl.parent).f_iter_expr.last + 1
    assert rule.entity_kind is not None
    return Entity(rule.entity_kind, name, decl, scope, position)


def create_type(scope: Scope, decl: Node, name: Node, position: int) -> Type:
    definition = decl.get_field(fields.TYPE_DEF)
    result = Type(
        _TYPE_KINDS.get(definition.kind if definition.is_present else decl.kind, TypeKind.UNKNOWN),
        name,
        decl,
        scope,
        position,
    )
    if decl.kind == NodeKind.CONCRETE_TYPE_DECL:
        result.is_partial = (
            result.type_kind == TypeKind.PRIVATE
            or definition.get_field(fields.HAS_WITH_PRIVATE).kind == NodeKind.WITH_PRIVATE_PRESENT
        )
    elif decl.kind != NodeKind.INCOMPLETE_FORMAL_TYPE_DECL:
        result.is_partial = result.type_kind == TypeKind.INCOMPLETE
    return result


def get_progenitor_names(decl: Node) -> list[Node]:
    for path in _PROGENITOR_PATHS:
        names = decl.follow_fields(path)
        if names.is_present:
            return names.children
    return []


def create_use_clauses(clause: Node, scope: Scope) -> list[UseClause]:
    """Return a UseClause for each name in `clause`. As in GNAT, each takes effect at the end of its name."""
    if clause.kind == NodeKind.USE_PACKAGE_CLAUSE:
        return [UseClause(UseKind.PACKAGE, name, scope, name.last + 1) for name in clause.f_packages.children]
    kind = UseKind.ALL_TYPE if clause.f_has_all.kind == NodeKind.ALL_PRESENT else UseKind.TYPE
    return [UseClause(kind, name, scope, name.last + 1) for name in clause.f_types.children]


def _add_implicit_declarations(scope: Scope, declared_type: Type) -> None:
    if declared_type.type_kind == TypeKind.ENUMERATION:
        for decl in declared_type.definition.f_enum_literals.children:
            literal = Entity(EntityKind.LITERAL, decl.f_name, decl, scope, declared_type.definition.last + 1)
            literal.type = declared_type
            scope.add_entity(literal)
    elif declared_type.type_kind == TypeKind.DERIVED or get_progenitor_names(declared_type.decl):
        scope.add_derived_type(declared_type)


def _declare_shift_functions(scope: Scope, pragma: Node) -> None:
    """Declare the five shift functions of Interfaces for the type in `scope` that GNAT's `pragma` names."""
    operand_types = scope.names.get(pragma.f_args.children[0].f_expr.symbol, [])[-1:]
    for symbol in ("shift_left", "shift_right", "shift_right_arithmetic", "rotate_left", "rotate_right"):
        if operand_types and isinstance(operand_types[0], Type):
            profile = profiles.create_builtin_profile(
                [operand_types[0], units.get_standard_type(scope.tables, "natural")], operand_types[0]
            )
            function = Builtin(symbol, profile, operand_types[0])
            function.position = pragma.last + 1
            scope.add_entity(function)


def _is_generic_completion(scope: Scope, subprogram: Entity) -> bool:
    part = scope if subprogram.decl.is_body else None
    while part is not None:
        homonyms = part.find_homonyms(subprogram.symbol)
        if homonyms is not None and homonyms[0].kind == EntityKind.GENERIC_SUBPROGRAM:
            return True
        part = part.previous
    return False


def _declare_statement_identifiers(scope: Scope, statements: Node) -> None:
    """Declare the labels and statement names whose innermost body or block is that of `statements` (RM 5.1(12))."""
    for decl in statements.find_descendants(_STATEMENT_IDENTIFIERS):
        ancestor = decl.parent
        while ancestor != statements and not (
            ancestor.kind == NodeKind.HANDLED_STMTS and _can_declare_labels(ancestor.parent)
        ):
            ancestor = ancestor.parent
        if ancestor == statements:
            kind = EntityKind.LABEL if decl.kind == NodeKind.LABEL_DECL else EntityKind.STATEMENT
            scope.add_entity(Entity(kind, decl.f_name, decl, scope, statements.first))


def _can_declare_labels(construct: Node) -> bool:
    return construct.kind != NodeKind.ACCEPT_STMT_WITH_STMTS and construct.kind != NodeKind.EXTENDED_RETURN_STMT
