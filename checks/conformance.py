"""Legality of completions: a body must conform to a declaration, and a declaration needs a body (RM 3.11.1, 6.3.1)."""

from typing import Final

from adalyze.analysis.queries import nominal_subtypes
from adalyze.analysis.queries.aspects import is_imported
from adalyze.analysis.queries.calls import get_mode
from adalyze.analysis.queries.diagnostics import DiagnosticCode
from adalyze.analysis.queries.model import UNKNOWN_TYPE, Entity, EntityKind, Profile, Scope
from adalyze.analysis.queries.resolution import quote_node
from adalyze.analysis.queries.static import evaluate_expression
from adalyze.analysis.queries.subprograms import (
    get_operand_type,
    get_parameter_type,
    get_profile,
    get_result_type,
    is_same_type,
)
from adalyze.analysis.queries.visibility import find_previous_part, get_defining_names, get_scope
from adalyze.checks.checker import Checker, add_declaration_note
from adalyze.syntax import fields
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

_LEAF_KINDS: Final = KindSet(NodeKind.IDENTIFIER, NodeKind.INT_LITERAL, NodeKind.REAL_LITERAL)


def is_profile_resolved(profile: Profile) -> bool:
    for index in range(profile.parameter_count):
        if get_operand_type(get_parameter_type(profile, index)) is UNKNOWN_TYPE:
            return False
    return get_operand_type(get_result_type(profile)) is not UNKNOWN_TYPE


def has_unresolved_profile(entity: Entity) -> bool:
    return entity.is_overloadable and not is_profile_resolved(get_profile(entity))


def find_mode_mismatch(profile: Profile, expected_profile: Profile, bound_count: int = 0) -> Entity | None:
    """Return the first parameter of `profile` whose mode differs in `expected_profile`, or None.

    The parameters of a predefined function have mode `in`.
    """
    for index, parameter in enumerate(profile.parameters, bound_count):
        if expected_profile.parameters or expected_profile.is_function:
            if get_mode(parameter.decl) != (
                get_mode(expected_profile.parameters[index].decl) if expected_profile.parameters else NodeKind.MODE_IN
            ):
                return parameter
    return None


def find_subtype_mismatch(profile: Profile, expected_profile: Profile, bound_count: int = 0) -> Node:
    """Return the first subtype mark of `profile` that does not statically match `expected_profile`, or NULL_NODE."""
    if (
        expected_profile.inherited is not None
        or len(expected_profile.parameters) != len(profile.parameters) + bound_count
    ):
        return NULL_NODE
    pairs = [
        (
            nominal_subtypes.get_declared_subtype(parameter),
            nominal_subtypes.get_declared_subtype(expected_profile.parameters[index + bound_count]),
        )
        for index, parameter in enumerate(profile.parameters)
    ]
    if profile.result_subtype_node.is_present and expected_profile.result_subtype_node.is_present:
        pairs.append(
            (nominal_subtypes.get_result_subtype(profile), nominal_subtypes.get_result_subtype(expected_profile))
        )
    for nominal, expected_nominal in pairs:
        if not is_same_type(nominal.subtype, expected_nominal.subtype) or not nominal_subtypes.are_statically_matching(
            nominal, expected_nominal
        ):
            return nominal.indication
    return NULL_NODE


def _find_nonconformance(body: Entity, declaration: Entity) -> tuple[Node, str]:
    profile = get_profile(body)
    expected_profile = get_profile(declaration)
    if (
        profile.parameter_count != expected_profile.parameter_count
        or profile.is_function != expected_profile.is_function
    ):
        return body.name, "the profile differs"
    for index, parameter in enumerate(profile.parameters):
        declared_parameter = expected_profile.parameters[index]
        if parameter.symbol != declared_parameter.symbol:
            return parameter.name, f"{quote_node(parameter.name)} is {quote_node(declared_parameter.name)} there"
        if profile.optional[index] != expected_profile.optional[index]:
            return parameter.name, f"only one of them gives {quote_node(parameter.name)} a default"
        if profile.optional[index] and (
            _collect_default_leaves(parameter) != _collect_default_leaves(declared_parameter)
        ):
            return parameter.decl.f_default_expr, f"the default of {quote_node(parameter.name)} differs"
    mismatched_parameter = find_mode_mismatch(profile, expected_profile)
    if mismatched_parameter is not None:
        return mismatched_parameter.name, f"the mode of {quote_node(mismatched_parameter.name)} differs"
    subtype_mark = find_subtype_mismatch(profile, expected_profile)
    return subtype_mark, f"{quote_node(subtype_mark)} is another subtype" if subtype_mark.is_present else ""


def _collect_default_leaves(parameter: Entity) -> list[object]:
    """Return the numeric values and identifiers in the default expression of `parameter`.

    Conforming defaults have the same leaves, regardless of notation (RM 6.3.1(19-22)).
    """
    default = parameter.decl.f_default_expr
    leaves: list[object] = []
    for node in [default, *default.find_descendants(_LEAF_KINDS)]:
        if node.kind == NodeKind.INT_LITERAL or node.kind == NodeKind.REAL_LITERAL:
            leaves.append(evaluate_expression(node, parameter.scope.tables, {}))
        elif (
            node.kind == NodeKind.IDENTIFIER
            and node.parent.get_field(fields.PREFIX) != node
            and node.parent.parent.get_field(fields.PREFIX) != node.parent
        ):
            leaves.append(node.symbol)
    return leaves


def report_nonconformance(checker: Checker, body: Entity, declaration: Entity) -> bool:
    if not is_profile_resolved(get_profile(body)) or not is_profile_resolved(get_profile(declaration)):
        return False
    node, reason = _find_nonconformance(body, declaration)
    if node.is_present:
        checker.nonconforming_parameters.extend(
            [(body.decl, parameter) for parameter in get_profile(declaration).parameters]
        )
        renamed_name = body.decl.get_field(fields.RENAMES).f_renamed_object
        message = f"{quote_node(body.name)} does not conform to its declaration: {reason}"
        reported_node = renamed_name if renamed_name.is_present else node
        diagnostic = checker.report_diagnostic(reported_node, DiagnosticCode.COMPLETION, message)
        add_declaration_note(diagnostic, declaration, "the declaration")
    return node.is_present


def check_body(checker: Checker, decl: Node) -> None:
    entity = checker.find_declared_entity(decl)
    if entity is None:
        return
    previous_part = find_previous_part(entity)
    is_subunit = decl.parent.kind == NodeKind.SUBUNIT
    if previous_part is None:
        if entity.kind == EntityKind.BODY and not is_subunit:
            is_library_unit = decl.parent.kind == NodeKind.LIBRARY_ITEM
            code = DiagnosticCode.MISSING_UNIT if is_library_unit else DiagnosticCode.COMPLETION
            checker.report_diagnostic(
                entity.name, code, f"the body of {quote_node(entity.name)} has no declaration that it matches"
            )
    elif _get_unit_category(decl) != _get_unit_category(previous_part.decl):
        message = f"{quote_node(entity.name)} is declared as another kind of unit"
        diagnostic = checker.report_diagnostic(entity.name, DiagnosticCode.COMPLETION, message)
        add_declaration_note(diagnostic, previous_part, "the declaration")
    elif decl.get_field(fields.SUBP_SPEC).is_present or decl.kind == NodeKind.ENTRY_BODY:
        report_nonconformance(checker, entity, previous_part)


def check_package_items(checker: Checker, package: Node) -> None:
    """Check that the declaration `package` contains no body (RM 7.1(3))."""
    if checker.tables.tree.diagnostics:
        return
    for item in package.f_public_part.f_decls.children + package.f_private_part.f_decls.children:
        if item.is_body_stub or (item.is_body and item.get_field(fields.DECLS).is_present):
            message = "a package declaration cannot contain a body"
            diagnostic = checker.report_diagnostic(
                (get_defining_names(item) or [item])[0], DiagnosticCode.SYNTAX, message
            )
            diagnostic.cause = (DiagnosticCode.SYNTAX, package)
            checker.packages_with_bodies.append(package)


def _get_unit_category(decl: Node) -> str:
    """Return the category of program unit that `decl` declares or completes; "" if it cannot have a body.

    Instances and library-level renamings have no body.
    """
    kind = decl.kind
    if (
        decl.get_field(fields.SUBP_SPEC).is_present
        and kind != NodeKind.SUBP_RENAMING_DECL
        or kind == NodeKind.GENERIC_SUBP_DECL
    ):
        return "subprogram"
    if kind == NodeKind.SUBP_RENAMING_DECL and decl.parent.kind != NodeKind.LIBRARY_ITEM:
        return "subprogram"
    if kind in (
        NodeKind.PACKAGE_DECL,
        NodeKind.GENERIC_PACKAGE_DECL,
        NodeKind.PACKAGE_BODY,
        NodeKind.PACKAGE_BODY_STUB,
    ):
        return "package"
    if kind in (NodeKind.TASK_TYPE_DECL, NodeKind.SINGLE_TASK_TYPE_DECL, NodeKind.TASK_BODY, NodeKind.TASK_BODY_STUB):
        return "task"
    if kind in (
        NodeKind.PROTECTED_TYPE_DECL,
        NodeKind.SINGLE_PROTECTED_DECL,
        NodeKind.PROTECTED_BODY,
        NodeKind.PROTECTED_BODY_STUB,
    ):
        return "protected"
    return "entry" if kind == NodeKind.ENTRY_DECL or kind == NodeKind.ENTRY_BODY else ""


def check_missing_bodies(checker: Checker, body_or_block: Node) -> None:
    """Check that `body_or_block` completes its own declarations and those of its specification."""
    scope = get_scope(body_or_block, checker.tables)
    specification_scope = (
        scope.previous
        if body_or_block.kind == NodeKind.PACKAGE_BODY or body_or_block.kind == NodeKind.PROTECTED_BODY
        else None
    )
    regions = [scope] if specification_scope is None else [specification_scope, scope]
    declarations = [entity for region in regions for entity in region.declarations if _requires_body(entity)]
    if not declarations:
        return
    completed = {find_previous_part(candidate) for region in regions for candidate in region.declarations}
    incomplete_entities = [
        entity
        for entity in declarations
        if entity not in completed and entity not in checker.completed_entities and not is_imported(entity)
    ]
    eliminated_symbols = _collect_eliminated_symbols(regions) if incomplete_entities else set()
    for entity in incomplete_entities:
        if entity.symbol in eliminated_symbols:
            continue
        if any(
            has_unresolved_profile(homonym) for region in regions for homonym in region.names.get(entity.symbol, [])
        ):
            continue  # A body may have been matched with another overload.
        unmatched_bodies = [
            candidate for candidate in scope.names.get(entity.symbol, []) if _is_unmatched_body(candidate, entity)
        ]
        if len(unmatched_bodies) != 1 or not report_nonconformance(checker, unmatched_bodies[0], entity):
            reported_name = entity.name if entity.scope is scope or scope.owner is None else scope.owner.name
            diagnostic = checker.report_diagnostic(
                reported_name, DiagnosticCode.COMPLETION, f"{quote_node(entity.name)} has no body"
            )
            diagnostic.is_fallback = True
            if reported_name != entity.name:
                add_declaration_note(diagnostic, entity, "the declaration")
        else:
            checker.completed_entities.add(entity)
            checker.rejected_entities.add(unmatched_bodies[0])


def _is_unmatched_body(candidate: Entity, declaration: Entity) -> bool:
    """Return whether `candidate` is a body that completes nothing, and so was probably intended for `declaration`."""
    is_later = candidate.scope is not declaration.scope or candidate.name.first > declaration.name.first
    is_body = candidate.decl.kind == NodeKind.SUBP_BODY and declaration.kind == EntityKind.SUBPROGRAM
    return is_body and is_later and find_previous_part(candidate) is None


def _requires_body(entity: Entity) -> bool:
    kind = entity.decl.kind
    if kind == NodeKind.SUBP_DECL or kind == NodeKind.GENERIC_SUBP_DECL:
        return True
    return _get_unit_category(entity.decl) in ("task", "protected", "entry") and entity.kind != EntityKind.BODY


def _collect_eliminated_symbols(regions: list[Scope]) -> set[str]:
    return {
        argument.f_expr.symbol
        for region in regions
        for pragma in region.node.find_descendants(NodeKind.PRAGMA_NODE)
        if pragma.f_id.symbol == "eliminate"
        for argument in pragma.f_args.children
    }
