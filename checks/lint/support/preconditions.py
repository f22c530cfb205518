"""The tests with which `requires` selects the nodes for the rules on frequent constructs."""

from typing import Final

from adalyze.analysis.flow.storage import is_volatile
from adalyze.analysis.queries.aspects import find_aspect, is_aspect_enabled
from adalyze.analysis.queries.calls import find_called_profile, has_output_mode
from adalyze.analysis.queries.enclosing import find_enclosing
from adalyze.analysis.queries.entry import get_tree_tables
from adalyze.analysis.queries.model import Entity, InterpretationKind, LookupContext, Type, TypeKind
from adalyze.analysis.queries.resolution import find_denoted_entity, get_interpretation
from adalyze.analysis.queries.subprograms import (
    find_controlling_type,
    find_overridden,
    get_primitive_owner_types,
)
from adalyze.analysis.queries.types import find_designated_subtype, get_type_kind, is_tagged
from adalyze.analysis.queries.visibility import find_previous_part, get_declared_entity, get_first_part
from adalyze.checks.overriding_indicators import overrides_implicit_operation
from adalyze.checks.preconditions import Precondition
from adalyze.syntax import fields, node_classes
from adalyze.syntax.declared_names import get_declared_names
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

_OUTPUT_MODES: Final = KindSet(NodeKind.MODE_OUT, NodeKind.MODE_IN_OUT)
_EXECUTABLE_REGIONS: Final = node_classes.BLOCK_STMT | KindSet(
    NodeKind.SUBP_BODY, NodeKind.TASK_BODY, NodeKind.ENTRY_BODY, NodeKind.SUBUNIT
)
_GENERIC_OR_EXECUTABLE_REGIONS: Final = _EXECUTABLE_REGIONS | node_classes.GENERIC_DECL | KindSet(NodeKind.PACKAGE_BODY)
_LOGICAL_OPERATORS: Final = KindSet(
    NodeKind.OP_AND, NodeKind.OP_AND_THEN, NodeKind.OP_OR, NodeKind.OP_OR_ELSE, NodeKind.OP_XOR
)


def _find_entity(decl: Node) -> Entity | None:
    names = get_declared_names(decl)
    return get_declared_entity(names[0], get_tree_tables(decl)) if names else None


def has_output_parameter(decl: Node) -> bool:
    """Return whether the profile in `decl` contains a mode `out` or `in out`."""
    return len(decl.get_field(fields.SUBP_SPEC).find_descendant_rows(_OUTPUT_MODES)) > 0


def has_default_parameter(formal_part: Node) -> bool:
    return any(spec.f_default_expr.is_present for spec in formal_part.f_params.children)


def has_unlike_parameters(formal_part: Node) -> bool:
    """Return whether `formal_part` has several specifications, and one is not of a plain `in` parameter."""
    specs = formal_part.f_params.children
    return len(specs) > 1 and any(
        has_output_mode(spec) or spec.f_default_expr.is_present or spec.f_type_expr.kind == NodeKind.ANONYMOUS_TYPE
        for spec in specs
    )


def has_implicit_mode(parameter: Node) -> bool:
    """Return whether `parameter` has no mode, and is not an access parameter."""
    mode = parameter.f_mode.kind
    is_implicit = mode == NodeKind.MODE_DEFAULT or mode == NodeKind.NULL
    return is_implicit and parameter.f_type_expr.kind != NodeKind.ANONYMOUS_TYPE


def declares_operator(decl: Node) -> bool:
    return any(name.symbol.startswith('"') for name in get_declared_names(decl))


def is_in_executable_region(decl: Node) -> bool:
    """Return whether a subprogram, task or entry body, a block or a subunit encloses `decl`."""
    return find_enclosing(decl.parent, _EXECUTABLE_REGIONS).is_present


def may_be_local(decl: Node) -> bool:
    """Return whether `decl` is in an executable region, or belongs to a generic unit, whose instance can be in one."""
    region = decl
    while region.is_present:
        if region.is_generic_decl or (region != decl and region.kind in _EXECUTABLE_REGIONS):
            return True
        entity = _find_entity(region)
        if entity is not None and get_first_part(entity).is_generic:
            return True
        region = find_enclosing(region.parent, _GENERIC_OR_EXECUTABLE_REGIONS)
    return False


def may_be_inlined(decl: Node) -> bool:
    """Return whether `decl` is an instantiation, or the file of its first part mentions Inline."""
    entity = _find_entity(decl)
    return entity is not None and (
        decl.is_generic_instantiation or get_first_part(entity).name.tree.tokens.has_symbol("inline")
    )


def may_have_body(decl: Node) -> bool:
    """Return False for a subprogram declaration that the next item imports, as is usual in bindings."""
    if decl.kind != NodeKind.SUBP_DECL or not decl.parent.is_list:
        return True
    index = decl.child_index + 1
    following = decl.parent.get_child(index) if index < decl.parent.child_count else decl
    if following.kind != NodeKind.PRAGMA_NODE or following.f_id.symbol != "import" or following.f_args.child_count < 2:
        return True
    return following.f_args.get_child(1).f_expr.symbol != decl.f_subp_spec.f_subp_name.symbol


def has_foreign_convention(body: Node) -> bool:
    """Return whether the subprogram of `body` has the aspect Export or Convention."""
    entity = _find_entity(body)
    return entity is not None and (
        is_aspect_enabled(entity, "export", True) or find_aspect(entity, "convention", True) is not None
    )


def declares_volatile_object(decl: Node) -> bool:
    tables = get_tree_tables(decl)
    entities = [get_declared_entity(name, tables) for name in get_declared_names(decl)]
    return any(entity is not None and is_volatile(entity) for entity in entities)


def may_return_array(decl: Node) -> bool:
    """Return whether the result subtype of `decl` is an array type, or a private type that is one in some instance."""
    name = decl.get_field(fields.SUBP_SPEC).f_subp_returns.get_field(fields.NAME)
    subtype = find_denoted_entity(name, get_tree_tables(decl)) if name.is_present else None
    return isinstance(subtype, Type) and get_type_kind(subtype, None) in (TypeKind.ARRAY, TypeKind.PRIVATE)


def declares_dispatching_operation(decl: Node) -> bool:
    """Return whether `decl` is the first declaration of a dispatching operation."""
    entity = _find_entity(decl)
    return entity is not None and find_previous_part(entity) is None and find_controlling_type(entity) is not None


def lacks_overriding_indicator(decl: Node) -> bool:
    """Return whether `decl` overrides an inherited subprogram or a predefined operator, and has no indicator."""
    entity = _find_entity(decl) if decl.f_overriding.kind == NodeKind.OVERRIDING_UNSPECIFIED else None
    if entity is None:
        return False
    if find_overridden(entity):
        return True
    if not entity.symbol.startswith('"'):
        return False
    first_part = get_first_part(entity)
    lookup_context = LookupContext(first_part.scope, first_part.name.first)
    owners = get_primitive_owner_types(first_part)
    return any(overrides_implicit_operation(first_part, owner, lookup_context) for owner in owners)


def is_conversion(call: Node) -> bool:
    interpretation = get_interpretation(call, get_tree_tables(call)) if call.f_suffix.child_count == 1 else None
    return interpretation is not None and interpretation.kind == InterpretationKind.CONVERSION


def is_tagged_or_access_conversion(call: Node) -> bool:
    target = find_denoted_entity(call.f_name, get_tree_tables(call))
    if isinstance(target, Type) and not is_tagged(target, None):
        designated = find_designated_subtype(target, None)
        if designated is None or not is_tagged(designated, None):
            return False
    return (target is None or isinstance(target, Type)) and is_conversion(call)


def is_slice(call: Node) -> bool:
    interpretation = get_interpretation(call, get_tree_tables(call))
    return interpretation is not None and interpretation.kind == InterpretationKind.SLICE


def calls_instance_or_renaming(call: Node) -> bool:
    callee = find_denoted_entity(call.f_name, get_tree_tables(call))
    return callee is not None and (
        callee.decl.is_generic_instantiation or callee.decl.kind == NodeKind.SUBP_RENAMING_DECL
    )


def has_output_actual(call: Node) -> bool:
    """Return whether `call` calls a subprogram with several parameters, one of them of mode `out` or `in out`."""
    interpretation = get_interpretation(call, get_tree_tables(call))
    profile = None if interpretation is None else find_called_profile(interpretation)
    if profile is None or profile.parameter_count < 2:
        return False
    return any(has_output_mode(parameter.decl) for parameter in profile.parameters)


def has_two_operands(node: Node) -> bool:
    """Return whether `node` is a relation, or a name with two expressions in parentheses."""
    return node.kind == NodeKind.RELATION_OP or (node.f_suffix.is_list and node.f_suffix.child_count == 2)


def is_logical_operation(operation: Node) -> bool:
    return operation.f_op.kind in _LOGICAL_OPERATORS


def has_handler(statements: Node) -> bool:
    return statements.f_exceptions.has_children


def has_consecutive_assignments(statements: Node) -> bool:
    kinds = [statement.kind for statement in statements.children]
    return any(kinds[index - 1] == kinds[index] == NodeKind.ASSIGN_STMT for index in range(1, len(kinds)))


def create_attribute_test(symbol: str) -> Precondition:
    """Return the test for a reference to the attribute `symbol`."""

    def has_attribute(reference: Node) -> bool:
        return reference.f_attribute.symbol == symbol

    return has_attribute
