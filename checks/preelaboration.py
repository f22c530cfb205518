"""What the elaboration of a preelaborated or pure package may do (RM 10.2.1(5-9, 15.2-15.6)).

The rules cover the declarations of the project outside generic units and instances. The predefined library is exempt
from them in GNAT, and its bundled specifications may omit aspects.
"""

from typing import Final

from adalyze.analysis.queries.aspects import find_aspect, is_imported
from adalyze.analysis.queries.diagnostics import DiagnosticCode
from adalyze.analysis.queries.model import (
    Entity,
    EntityKind,
    InterpretationKind,
    LookupContext,
    SemanticTables,
    Type,
    TypeKind,
)
from adalyze.analysis.queries.nominal_subtypes import find_valid_interpretation
from adalyze.analysis.queries.parts import get_explicit_entity
from adalyze.analysis.queries.resolution import get_actual_expression, get_arguments, get_operands, quote_node
from adalyze.analysis.queries.subprograms import find_primitives, get_profile
from adalyze.analysis.queries.type_classes import is_private_view
from adalyze.analysis.queries.types import (
    describe_type,
    get_ancestors,
    get_base_type,
    get_declared_members,
    get_nominal_subtype,
    get_referenced_type,
    get_structure,
    get_visible_view,
    is_character,
)
from adalyze.analysis.queries.unit_dependencies import collect_config_pragmas
from adalyze.analysis.queries.visibility import get_defining_names, get_first_part
from adalyze.checks.checker import Checker
from adalyze.checks.cycles import is_predefined_unit
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node, contains_symbol

_OBJECT_KINDS: Final = (NodeKind.OBJECT_DECL, NodeKind.SINGLE_PROTECTED_DECL, NodeKind.SINGLE_TASK_DECL)
_CONTROLLED_ROOTS: Final = ("controlled", "limited_controlled")


def check_library_level(checker: Checker, package: Node, is_pure: bool) -> None:
    """Check the declarations and statements that the elaboration of the library package `package` executes."""
    worklist = [package]
    for node in worklist:
        kind = node.kind
        if kind == NodeKind.PACKAGE_DECL:
            worklist += node.f_public_part.f_decls.children + node.f_private_part.f_decls.children
        elif kind == NodeKind.PACKAGE_BODY:
            entity = checker.find_declared_entity(node)
            if entity is None or get_first_part(entity).kind != EntityKind.PACKAGE:
                continue
            worklist += node.f_decls.f_decls.children
            for statement in node.f_stmts.f_stmts.children:
                if statement.kind not in (NodeKind.NULL_STMT, NodeKind.PRAGMA_NODE, NodeKind.LABEL):
                    _report_action(checker, statement, is_pure, "execute statements")
        elif kind in _OBJECT_KINDS:
            _check_object(checker, node, is_pure)
        elif is_pure and kind == NodeKind.CONCRETE_TYPE_DECL and _needs_storage_pool(checker, node):
            _report_action(checker, node.f_name, True, "declare an access-to-object type without Storage_Size => 0")


def _report_action(checker: Checker, node: Node, is_pure: bool, action: str) -> None:
    message = f"a {'pure' if is_pure else 'preelaborated'} unit cannot {action}"
    checker.report_diagnostic(node, DiagnosticCode.LIBRARY_UNIT, message)


def _needs_storage_pool(checker: Checker, decl: Node) -> bool:
    if decl.f_type_def.kind != NodeKind.TYPE_ACCESS_DEF:
        return False
    access_type = checker.find_declared_entity(decl)
    unit = None if access_type is None else access_type.scope.unit
    if access_type is None or unit is None or find_aspect(access_type, "storage_size", True) is not None:
        return False
    pragmas = collect_config_pragmas(unit.node)
    return not contains_symbol(decl.tree, "default_storage_pool") and all(
        pragma.f_id.symbol != "default_storage_pool" for pragma in pragmas
    )


def _check_object(checker: Checker, decl: Node, is_pure: bool) -> None:
    name = (get_defining_names(decl) or get_defining_names(decl.get_field(fields.TASK_TYPE)) or [decl])[0]
    entity = checker.find_declared_entity(name.parent if decl.kind == NodeKind.SINGLE_TASK_DECL else decl)
    if entity is None or decl.get_field(fields.RENAMING_CLAUSE).is_present or is_imported(entity):
        return
    is_constant = decl.get_field(fields.HAS_CONSTANT).kind == NodeKind.CONSTANT_PRESENT
    value = decl.get_field(fields.DEFAULT_EXPR)
    if is_pure and not is_constant:
        _report_action(checker, name, True, "declare a variable")
    elif value.is_present:
        for part in _collect_primaries(value, checker.tables):
            if action := _describe_evaluation(part, checker.tables, checker.get_lookup_context(decl)):
                _report_action(checker, part, is_pure, action)
                return
    elif not is_constant:
        if action := _describe_initialization(get_nominal_subtype(entity), checker.get_lookup_context(decl)):
            _report_action(checker, name, is_pure, action)


def _collect_primaries(value: Node, tables: SemanticTables) -> list[Node]:
    """Return the names, calls and ancestor parts that are certainly evaluated with the expression `value`."""
    primaries: list[Node] = []
    worklist = [value]
    for node in worklist:
        interpretation = find_valid_interpretation(node, tables)
        if interpretation is None:
            continue
        if node.kind == NodeKind.PAREN_EXPR:
            worklist.append(node.f_expr)
        elif node.kind == NodeKind.QUAL_EXPR:
            worklist.append(node.f_suffix)
        elif node.is_base_aggregate:
            worklist.append(node.f_ancestor_expr)
            worklist += [item.f_r_expr for item in node.f_assocs.children if item.kind == NodeKind.AGGREGATE_ASSOC]
        elif interpretation.kind == InterpretationKind.CONVERSION:
            worklist.append(get_actual_expression(get_arguments(node)[0]))
        elif interpretation.kind == InterpretationKind.OPERATOR:
            left, right = get_operands(node)
            is_short_circuit = node.get_field(fields.OP).kind in (NodeKind.OP_AND_THEN, NodeKind.OP_OR_ELSE)
            worklist += [left] if is_short_circuit else [left, right]
        else:
            primaries.append(node)
    return primaries


def _is_project_entity(entity: Entity) -> bool:
    unit = entity.scope.unit
    return (
        unit is not None
        and unit.name != "standard"
        and not is_predefined_unit(unit.name)
        and entity.scope.tables.instance is None
    )


def _describe_evaluation(primary: Node, tables: SemanticTables, lookup_context: LookupContext | None) -> str:
    """Return the action of `primary` that is not preelaborable, or "".

    An ancestor subtype mark is examined only if there is a `lookup_context`.
    """
    interpretation = find_valid_interpretation(primary, tables)
    entity = None if interpretation is None else interpretation.entity
    if interpretation is None or entity is None:
        return ""
    if isinstance(entity, Type):
        is_ancestor = primary.parent.get_field(fields.ANCESTOR_EXPR) == primary
        return _describe_initialization(entity, lookup_context) if is_ancestor and lookup_context is not None else ""
    decl = entity.decl
    if not _is_project_entity(entity):
        return ""
    if interpretation.is_direct_call and decl.kind == NodeKind.SUBP_DECL and not is_imported(entity):
        return f"call {quote_node(entity.name)} during its elaboration"
    if decl.kind != NodeKind.OBJECT_DECL or interpretation.kind != InterpretationKind.VALUE:
        return ""
    if decl.f_renaming_clause.is_present:
        return ""
    if decl.f_has_constant.kind != NodeKind.CONSTANT_PRESENT:
        return f"read the variable {quote_node(primary)} during its elaboration"
    structure = get_structure(interpretation.type, None)
    is_composite = structure.type_kind == TypeKind.RECORD or (
        structure.type_kind == TypeKind.ARRAY and not is_character(get_referenced_type(structure), None)
    )
    return f"read the nonstatic constant {quote_node(primary)} during its elaboration" if is_composite else ""


def _describe_initialization(subtype: Type, lookup_context: LookupContext) -> str:
    """Return the action in the default initialization of an object of `subtype` that is not preelaborable, or ""."""
    structure = get_structure(subtype, lookup_context)
    if structure.type_kind == TypeKind.ARRAY:
        subtype = get_referenced_type(structure)  # GNAT accepts an array of tasks or protected objects.
    if structure.type_kind == TypeKind.TASK:
        return "declare a task"
    if structure.type_kind == TypeKind.PROTECTED:
        return "declare a protected object with entries" if get_declared_members(structure, EntityKind.ENTRY) else ""
    view = get_visible_view(subtype, lookup_context)
    if not _is_project_entity(view) or view.type_kind == TypeKind.CLASS_WIDE:
        return ""
    prefix = f"initialize {describe_type(view)} by default"
    if is_private_view(view):
        has_aspect = find_aspect(get_base_type(view), "preelaborable_initialization") is not None
        return "" if has_aspect else f"{prefix}: it is private, without Preelaborable_Initialization"
    if _has_user_defined_initialize(view):
        return f"{prefix}: it is controlled, with its own Initialize"
    for component in get_declared_members(view, EntityKind.COMPONENT):
        tables = component.scope.tables
        for primary in _collect_primaries(component.decl.f_default_expr, tables):
            if _describe_evaluation(primary, tables, None):
                return f"{prefix}: the default of {quote_node(component.name)} is not static"
    return ""


def _has_user_defined_initialize(view: Type) -> bool:
    if not any(
        ancestor.symbol in _CONTROLLED_ROOTS and not _is_project_entity(ancestor) for ancestor in get_ancestors(view)
    ):
        return False
    for operation in find_primitives(view, "initialize"):
        profile = get_profile(operation)
        if profile.parameter_count == 1 and not profile.is_function:
            return operation.decl.kind == NodeKind.SUBP_DECL and _is_project_entity(get_explicit_entity(operation))
    return False
