"""Overriding (RM 8.3(9-13)) and dispatching (RM 3.9.2)."""

from typing import Final

from adalyze.analysis.core.model.entities import Builtin, Entity, Inherited, Profile, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.interpretations import Interpretation, InterpretationKind
from adalyze.analysis.core.model.regions import UNREACHABLE_POSITION, LookupContext
from adalyze.analysis.core.model.tables import SemanticTables
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import calls, complete_contexts, expressions, operators
from adalyze.analysis.core.scopes import parts
from adalyze.analysis.core.types import primitives, profiles, views
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

# The tagging of an expression of a tagged type: how its tag is determined (RM 3.9.2(3-6)).
STATICALLY_TAGGED: Final = 0
DYNAMICALLY_TAGGED: Final = 1
TAG_INDETERMINATE: Final = 2


def get_primitive_owner_types(subprogram: Entity) -> list[Type]:
    """Return the first views of the types that `subprogram`, or a literal, is a primitive of, in profile order."""
    if isinstance(subprogram, Inherited):
        return [views.get_base_type(subprogram.derived_type)]
    if isinstance(subprogram, Builtin):
        return [views.get_base_type(subprogram.owner)] if subprogram.symbol.startswith('"') else []
    subprogram = parts.get_first_part(subprogram)
    if subprogram.kind != EntityKind.SUBPROGRAM and subprogram.kind != EntityKind.LITERAL:
        return []
    profile = profiles.get_profile(subprogram)
    operand_types = [profiles.get_parameter_type(profile, index) for index in range(profile.parameter_count)]
    operand_types.append(profiles.get_result_type(profile))
    context = LookupContext(subprogram.scope, subprogram.position)
    owner_types: list[Type] = []
    for operand_type in operand_types:
        base = profiles.get_operand_type(operand_type)
        is_in_same_region = base.scope is subprogram.scope or base.scope is subprogram.scope.previous
        if (
            is_in_same_region
            and base not in owner_types
            and subprogram in primitives.find_primitives(base, subprogram.symbol, context)
        ):
            owner_types.append(base)
    return owner_types


def find_effective_primitives(subtype: Type, symbol: str) -> list[Entity]:
    """Return the declared and inherited primitives of `subtype` named `symbol` that are not overridden."""
    operations: list[Entity] = []
    for operation in primitives.find_primitives(subtype, symbol):
        if not any(_supersedes_operation(candidate, operation) for candidate in operations):
            operations.append(operation)
    return operations


def collect_all_primitives(subtype: Type) -> list[Entity]:
    """Return all the primitives of `subtype` that are not overridden, the inherited ones first."""
    operations = [
        operation
        for symbol in primitives.collect_primitive_symbols(subtype)
        for operation in find_effective_primitives(subtype, symbol)
    ]
    explicit = [operation for operation in operations if not isinstance(operation, Inherited)]
    explicit.sort(key=_get_source_position)
    return [operation for operation in operations if isinstance(operation, Inherited)] + explicit


def _get_source_position(entity: Entity) -> int:
    return entity.name.first


def _supersedes_operation(later: Entity, earlier: Entity) -> bool:
    """Return whether `later` supersedes `earlier`.

    An operation that is inherited but never declared cannot be overridden (RM 7.3.1(6)).
    """
    is_declared = earlier.position < UNREACHABLE_POSITION or parts.get_explicit_declaration(
        later
    ) is parts.get_explicit_declaration(earlier)
    return is_declared and profiles.are_homographs(later, earlier)


def _find_inherited_homographs(subprogram: Entity, owner: Type, skipped_count: int) -> list[Entity]:
    """Return the operations of the parent and progenitors of every view of `owner` that `subprogram` overrides."""
    type_views = views.get_all_views(owner)
    visible_view = views.get_visible_view(owner, LookupContext(subprogram.scope, subprogram.position))
    if visible_view not in type_views:
        type_views.append(visible_view)
    profile = profiles.get_profile(subprogram)
    homographs: list[Entity] = []
    for type_view in reversed(type_views):
        declared = [
            candidate
            for candidate in primitives.get_inherited_operations(type_view, subprogram.symbol)
            if candidate.position < UNREACHABLE_POSITION
        ]
        if not any(
            profiles.are_type_conformant(profiles.get_profile(candidate), profile, skipped_count)
            for candidate in declared
        ):
            continue
        # Of the homographs from several ancestors only one is inherited, but all are overridden.
        for parent in views.get_parent_types(type_view):
            for source in primitives.find_primitives(
                parent, subprogram.symbol, LookupContext(type_view.scope, type_view.decl.first)
            ):
                inherited_operation = Inherited(source, views.get_base_type(parent), type_view, 0)
                if profiles.are_type_conformant(profiles.get_profile(inherited_operation), profile, skipped_count):
                    homographs.append(source)
                    break
    return homographs


def get_direct_bases(subprogram: Entity) -> list[Entity]:
    """Return the operations that `subprogram` directly overrides or is inherited from, which may be inherited too."""
    if isinstance(subprogram, Inherited):
        return [subprogram.source, *_find_inherited_homographs(subprogram, subprogram.derived_type, 0)]
    owner = subprogram.scope.owner
    concurrent_type = owner if owner is None or isinstance(owner, Type) else owner.type
    if concurrent_type is not None and (
        concurrent_type.type_kind == TypeKind.TASK or concurrent_type.type_kind == TypeKind.PROTECTED
    ):
        # An entry or protected subprogram implements the operation whose prefixed view it matches (RM 9.1, 9.4).
        return _find_inherited_homographs(subprogram, concurrent_type, 1) if subprogram.is_overloadable else []
    return [
        base
        for owner_type in get_primitive_owner_types(subprogram)
        for base in _find_inherited_homographs(subprogram, owner_type, 0)
    ]


def find_overridden(subprogram: Entity) -> list[Entity]:
    """Return the nearest explicit declarations that `subprogram` overrides or implements, the parent type's first."""
    declarations = [
        parts.get_explicit_declaration(base) for base in get_direct_bases(parts.get_explicit_declaration(subprogram))
    ]
    return list(dict.fromkeys(declarations))


def collect_all_overridden(subprogram: Entity) -> list[Entity]:
    """Return every explicit declaration that `subprogram` overrides, directly or indirectly, nearest first."""
    visited = [subprogram if isinstance(subprogram, Inherited) else parts.get_first_part(subprogram)]
    visited_set = set(visited)
    for operation in visited:
        for base in get_direct_bases(operation):
            if base not in visited_set:
                visited_set.add(base)
                visited.append(base)
    declaration = parts.get_explicit_declaration(subprogram)
    return [
        base
        for base in dict.fromkeys(
            [parts.get_explicit_declaration(ancestor_operation) for ancestor_operation in visited]
        )
        if base is not declaration
    ]


def overrides_subprogram(subprogram: Entity, base: Entity) -> bool:
    """Return whether `subprogram` overrides `base`, directly or not, in any instance of the generic of `base`."""
    name = parts.get_explicit_declaration(base).name
    return subprogram.symbol == base.symbol and any(
        candidate.name == name for candidate in collect_all_overridden(subprogram)
    )


def _is_operator_or_attribute_call(interpretation: Interpretation) -> bool:
    return interpretation.node.kind != NodeKind.CALL_EXPR and (
        interpretation.kind == InterpretationKind.CALL or interpretation.kind == InterpretationKind.OPERATOR
    )


def find_call(node: Node, tables: SemanticTables) -> Interpretation | None:
    """Return the interpretation of the call that `node` is, or is the name or the operator of.

    Return None if there is no such call, or if it is an indirect call through an access value.
    """
    interpretation = complete_contexts.get_interpretation(node, tables)
    if interpretation is None:
        return None
    parent = interpretation.node.parent
    if parent.kind == NodeKind.CALL_EXPR and parent.f_name == interpretation.node:
        enclosing_call = tables.interpretations.get(parent)
        if (
            enclosing_call is not None
            and enclosing_call.entity is not None
            and enclosing_call.entity is interpretation.entity
            and enclosing_call.kind == InterpretationKind.CALL
        ):
            return enclosing_call
        if enclosing_call is not None and (
            enclosing_call.kind == InterpretationKind.FAMILY
            or (
                enclosing_call.kind == InterpretationKind.OPERATOR
                and enclosing_call.prefix is not None
                and enclosing_call.prefix.node == interpretation.node
            )
        ):
            return find_call(parent, tables)
        if enclosing_call is not None and enclosing_call.kind == InterpretationKind.FAILED:
            return None
    if (
        interpretation.kind == InterpretationKind.CALL
        or interpretation.kind == InterpretationKind.OPERATOR
        or interpretation.kind == InterpretationKind.USER_INDEX
    ):
        return interpretation
    return interpretation if interpretation.is_callable and interpretation.is_value else None


def get_actuals(call: Interpretation, profile: Profile) -> list[Node]:
    """Return the actual of `call` for each parameter of `profile`, prefix included; NULL_NODE for a default."""
    node = call.node
    if call.kind == InterpretationKind.OPERATOR or (
        _is_operator_or_attribute_call(call) and node.kind != NodeKind.ATTRIBUTE_REF
    ):
        return [operand for operand in operators.get_operands(node) if operand.is_present]
    actuals = [NULL_NODE] * profile.parameter_count
    callee = call.prefix if node.kind == NodeKind.CALL_EXPR else call
    implicit_count = 0
    if actuals and (
        call.kind == InterpretationKind.USER_INDEX
        or (callee is not None and callee.kind == InterpretationKind.PREFIXED)
    ):
        actuals[0] = (
            node.f_name if call.kind == InterpretationKind.USER_INDEX or callee is None else callee.node.f_prefix
        )
        implicit_count = 1
    if (
        call.kind == InterpretationKind.CALL
        or call.kind == InterpretationKind.USER_INDEX
        or call.kind == InterpretationKind.INDIRECT_CALL
    ):
        for position, argument in enumerate(calls.get_arguments(node)):
            index = calls.find_formal_index(profile, argument, position + implicit_count)
            if 0 <= index < len(actuals):
                actuals[index] = calls.get_actual_expression(argument)
    return actuals


def _get_controlling_operands(call: Interpretation) -> tuple[list[Node], bool]:
    """Return the controlling operands of `call`, and whether it has a controlling result."""
    callee = call.entity
    if call.kind == InterpretationKind.OPERATOR:
        is_tagged = call.left is not None and views.is_tagged(call.left, None)
        return (list(operators.get_operands(call.node)) if is_tagged else []), False
    if callee is None or not callee.decl.is_present:
        return [], False
    tagged_type = primitives.find_controlling_type(callee)
    if tagged_type is None:
        return [], False
    profile = profiles.get_profile(callee)
    operands = [
        actual
        for index, actual in enumerate(get_actuals(call, profile))
        if actual.is_present and profiles.get_operand_type(profiles.get_parameter_type(profile, index)) is tagged_type
    ]
    return operands, profiles.get_operand_type(profiles.get_result_type(profile)) is tagged_type


def _combine_taggings(operands: list[Node], tables: SemanticTables) -> int:
    taggings = [compute_tagging(operand, tables) for operand in operands]
    if DYNAMICALLY_TAGGED in taggings:
        return DYNAMICALLY_TAGGED
    return STATICALLY_TAGGED if STATICALLY_TAGGED in taggings else TAG_INDETERMINATE


def compute_tagging(node: Node, tables: SemanticTables) -> int:
    """Return the tagging of `node`, or of the object that it designates. An untagged value is STATICALLY_TAGGED."""
    taggings = tables.taggings
    stack = [node]
    while node not in taggings:
        operands: list[Node] = []
        tagging = _classify_expression(stack[-1], tables, operands)
        pending = [operand for operand in operands if operand not in taggings]
        if pending:
            stack += pending
        else:
            taggings[stack.pop()] = _combine_taggings(operands, tables) if operands else tagging
    return taggings[node]


def _classify_expression(node: Node, tables: SemanticTables, operands: list[Node]) -> int:
    """Return the tagging of `node`, unless subexpressions determine it: then append those to `operands`."""
    interpretation = complete_contexts.get_interpretation(node, tables) if node.is_present else None
    if interpretation is None:
        return STATICALLY_TAGGED
    if expressions.propagates_expected_type(node):
        operands += expressions.get_dependent_expressions(node)
        return TAG_INDETERMINATE
    if node.kind == NodeKind.QUAL_EXPR and views.get_base_type(interpretation.type).type_kind != TypeKind.CLASS_WIDE:
        operands.append(node.f_suffix)
        return TAG_INDETERMINATE
    if node.kind == NodeKind.RAISE_EXPR:
        return TAG_INDETERMINATE
    subtype = interpretation.type
    if (
        interpretation.left is not None
        and interpretation.left.type_kind == TypeKind.OBJECT_ACCESS
        and node.kind == NodeKind.ATTRIBUTE_REF
    ):
        subtype = views.get_referenced_type(interpretation.left)
    elif node.kind == NodeKind.ALLOCATOR:
        mark_interpretation = tables.interpretations.get(expressions.get_allocated_subtype_mark(node))
        if mark_interpretation is not None and isinstance(mark_interpretation.entity, Type):
            subtype = mark_interpretation.entity
    if views.get_base_type(views.get_dereferenced_type(subtype, None)).type_kind == TypeKind.CLASS_WIDE:
        return DYNAMICALLY_TAGGED
    if interpretation.is_direct_call and interpretation.is_value and not interpretation.through_reference:
        controlling_operands, has_controlling_result = _get_controlling_operands(interpretation)
        if has_controlling_result:
            operands += controlling_operands
            return TAG_INDETERMINATE
    return STATICALLY_TAGGED


def is_dispatching_call(node: Node, tables: SemanticTables) -> bool:
    """Return whether `node` is or names a call whose body a tag selects at run time (RM 3.9.2(14-19))."""
    call = find_call(node, tables)
    while call is not None:
        operands, has_controlling_result = _get_controlling_operands(call)
        tagging = _combine_taggings(operands, tables)
        if call.entity is not None and call.entity.decl.kind == NodeKind.ABSTRACT_FORMAL_SUBP_DECL:
            return tagging != STATICALLY_TAGGED
        if tagging != TAG_INDETERMINATE or not has_controlling_result:
            return tagging == DYNAMICALLY_TAGGED
        # The enclosing assignment or call supplies the tag of a tag-indeterminate call (RM 3.9.2(18)).
        operand, consumer = _find_consumer(call.node)
        if consumer.kind == NodeKind.ASSIGN_STMT:
            target = complete_contexts.get_interpretation(consumer.f_dest, tables)
            return target is not None and views.get_base_type(target.type).type_kind == TypeKind.CLASS_WIDE
        call = find_call(consumer, tables) if consumer.is_expr else None
        if call is not None and operand not in _get_controlling_operands(call)[0]:
            return False
    return False


def _find_consumer(node: Node) -> tuple[Node, Node]:
    """Return the outermost expression whose value is that of `node`, and the construct that uses this value."""
    parent = node.parent
    while True:
        if parent.kind == NodeKind.ELSIF_EXPR_PART or parent.kind == NodeKind.CASE_EXPR_ALTERNATIVE:
            parent = parent.parent.parent
        if not expressions.propagates_expected_type(parent) and parent.kind != NodeKind.QUAL_EXPR:
            break
        node = parent
        parent = node.parent
    return node, parent.parent.parent if parent.kind == NodeKind.PARAM_ASSOC else parent
