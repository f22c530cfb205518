"""Decides whether an error could disappear once a missing unit is supplied. Such an error is not reported."""

from adalyze.analysis.queries.constant_views import get_type_before_dereference
from adalyze.analysis.queries.diagnostics import DiagnosticCode, SemanticDiagnostic
from adalyze.analysis.queries.generics import find_package_scope
from adalyze.analysis.queries.model import (
    UNKNOWN_TYPE,
    Entity,
    EntityKind,
    LookupContext,
    Scope,
    Type,
    UnitContext,
    UseKind,
    get_dotted_symbol,
)
from adalyze.analysis.queries.resolution import Resolver
from adalyze.analysis.queries.subprograms import get_operand_type, get_parameter_type, get_profile, get_result_type
from adalyze.analysis.queries.types import find_reference_discriminant, get_ancestors, get_nominal_subtype
from adalyze.analysis.queries.use_clauses import collect_applicable_use_clauses
from adalyze.analysis.queries.visibility import (
    find_library_unit,
    get_library_environment,
    get_standard_scope,
    resolve_use_clause,
)
from adalyze.checks.checker import Checker, contains_node
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node


def is_explained_by_missing_unit(checker: Checker, diagnostic: SemanticDiagnostic) -> bool:
    node, code = diagnostic.node, diagnostic.code
    lookup_context = checker.get_lookup_context(node.parent if node.kind == NodeKind.DEFINING_NAME else node)
    if has_missing_enclosing_unit(lookup_context):
        return True
    if _names_missing_child_unit(checker, node, lookup_context):
        return True
    if code == DiagnosticCode.AMBIGUOUS:
        return any(_has_unknown_profile_type(entity) for entity, _ in diagnostic.candidates) or _has_unknown_operand(
            checker, node
        )
    if code == DiagnosticCode.NO_COMPONENT:
        return _selects_from_unknown_reference(checker, node)
    if code not in (DiagnosticCode.UNDECLARED, DiagnosticCode.NO_MATCH, DiagnosticCode.TYPE_MISMATCH):
        return False
    if code != DiagnosticCode.UNDECLARED and not _could_be_overloaded(checker, node):
        return False
    name = node.f_name if node.kind == NodeKind.CALL_EXPR else node
    if name.parent.kind == NodeKind.DOTTED_NAME and name.parent.f_suffix == name:
        name = name.parent
    if name.kind == NodeKind.DOTTED_NAME and _could_package_declare(checker, name, lookup_context):
        return True
    if code == DiagnosticCode.UNDECLARED and name.kind == NodeKind.DOTTED_NAME:
        return False
    return _has_unresolved_use_clause(lookup_context, node) or (
        name.is_base_id and _could_be_inherited(lookup_context, name)
    )


def _names_missing_child_unit(checker: Checker, node: Node, lookup_context: LookupContext) -> bool:
    """Return whether `node` is the selector of the full name of a unit that is withed but missing."""
    if node.parent.kind != NodeKind.DOTTED_NAME or node.parent.f_suffix != node:
        return False
    name = get_dotted_symbol(node.parent)
    is_withed = name in get_library_environment(lookup_context).withed
    return is_withed and find_library_unit(name, checker.tables, False) is None


def _has_unknown_profile_type(entity: Entity) -> bool:
    """Return whether a parameter or the result of `entity` has a type that is unknown, or derives from such a type."""
    if not entity.is_overloadable:
        return False
    profile = get_profile(entity)
    types = [get_parameter_type(profile, index) for index in range(profile.parameter_count)]
    types += [get_result_type(profile)] * profile.is_function
    return any(_has_unknown_ancestor(get_operand_type(subtype)) for subtype in types)


def _has_unknown_ancestor(subtype: Type) -> bool:
    return subtype is UNKNOWN_TYPE or UNKNOWN_TYPE in get_ancestors(subtype)


def _selects_from_unknown_reference(checker: Checker, node: Node) -> bool:
    """Return whether the prefix of the selector `node` is implicitly dereferenced to an unknown type (RM 4.1.5)."""
    name = node.parent if node.parent.get_field(fields.SUFFIX) == node else node
    if name.kind != NodeKind.DOTTED_NAME:
        return False
    for prefix in Resolver(checker.get_lookup_context(name), []).collect_interpretations(name.f_prefix):
        discriminant = find_reference_discriminant(get_type_before_dereference(prefix)) if prefix.is_value else None
        if discriminant is not None and _has_unknown_ancestor(get_operand_type(get_nominal_subtype(discriminant))):
            return True
    return False


def _could_be_overloaded(checker: Checker, node: Node) -> bool:
    interpretation = checker.find_interpretation(node)
    return interpretation is None or interpretation.entity is None or interpretation.entity.is_overloadable


def _has_unknown_operand(checker: Checker, node: Node) -> bool:
    """Return whether the expression or call around `node` names an object whose type is unknown."""
    while node.parent.is_expr or node.parent.kind in (NodeKind.PARAM_ASSOC, NodeKind.ASSOC_LIST, NodeKind.ASSIGN_STMT):
        node = node.parent
    for part in [node, *node.find_descendants(node_classes.EXPR)]:
        interpretation = checker.find_interpretation(part) if part.is_expr else None
        entity = None if interpretation is None else interpretation.entity
        if entity is not None and entity.is_object and get_operand_type(get_nominal_subtype(entity)) is UNKNOWN_TYPE:
            return True
    return False


def _could_package_declare(checker: Checker, name: Node, lookup_context: LookupContext) -> bool:
    """Return whether the expanded name `name` may denote a missing root unit, or an operation inherited from one."""
    package = checker.find_denoted_entity(name.f_prefix)
    if package is None or package.kind != EntityKind.PACKAGE:
        return False
    if package is get_standard_scope(checker.tables).owner:
        is_withed = name.symbol in get_library_environment(lookup_context).withed
        return is_withed and find_library_unit(name.symbol, checker.tables, False) is None
    return _declares_type_with_unknown_ancestor(find_package_scope(package))


def _could_be_inherited(lookup_context: LookupContext, name: Node) -> bool:
    """Return whether the direct name `name` may denote an operation that a type inherits from an unknown ancestor."""
    if name.parent.kind == NodeKind.SUBTYPE_INDICATION or name.parent.get_field(fields.DEST) == name:
        return False
    scope: Scope | None = lookup_context.scope
    while scope is not None:
        if _declares_type_with_unknown_ancestor(scope):
            return True
        scope = scope.parent
    for ancestor in get_library_environment(lookup_context).ancestors:
        if _declares_type_with_unknown_ancestor(ancestor.scope):
            return True
    for use_clause in collect_applicable_use_clauses(lookup_context):
        target = resolve_use_clause(use_clause)
        if isinstance(target, Type):
            if UNKNOWN_TYPE in get_ancestors(target) and (use_clause.kind != UseKind.TYPE or name.is_op):
                return True
        elif target is not None and _declares_type_with_unknown_ancestor(find_package_scope(target)):
            return True
    return False


def _declares_type_with_unknown_ancestor(scope: Scope | None) -> bool:
    while scope is not None:
        for entity in scope.entities.values():
            if isinstance(entity, Type) and entity.decl.kind != NodeKind.SUBTYPE_DECL:
                if UNKNOWN_TYPE in get_ancestors(entity):
                    return True
        scope = scope.previous
    return False


def _has_unresolved_use_clause(lookup_context: LookupContext, node: Node) -> bool:
    """Return whether a use clause in effect at `node` names a missing package, which could declare any name."""
    for use_clause in collect_applicable_use_clauses(lookup_context):
        if not contains_node(use_clause.name, node) and (
            use_clause.name.tree is not node.tree or use_clause.name.last < node.first
        ):
            target = resolve_use_clause(use_clause)
            if target is None and (use_clause.kind != UseKind.TYPE or not node.symbol.isidentifier()):
                return True
            if target is not None and target.kind == EntityKind.PACKAGE and find_package_scope(target) is None:
                return True
    return False


def has_missing_enclosing_unit(lookup_context: LookupContext) -> bool:
    """Return whether `lookup_context` is in a body whose declaration is missing, or a unit whose parent is missing."""
    scope: Scope | None = lookup_context.scope
    while scope is not None:
        if (
            scope.node.kind in (NodeKind.PACKAGE_BODY, NodeKind.TASK_BODY, NodeKind.PROTECTED_BODY)
            and scope.previous is None
        ):
            return True
        if scope.node.get_field(fields.BODY).kind == NodeKind.SUBUNIT and scope.parent is None:
            return True
        scope = scope.parent
    unit: UnitContext | None = lookup_context.scope.unit
    while unit is not None:
        enclosing_unit = unit.previous or unit.parent
        if enclosing_unit is None and "." in unit.name:
            return True
        unit = enclosing_unit
    return False
