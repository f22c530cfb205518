"""Determines whether expressions, subtypes and constraints are static (RM 4.9)."""

from adalyze.analysis.core.generics import instances
from adalyze.analysis.core.model import type_kinds
from adalyze.analysis.core.model.entities import Builtin, Entity, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.interpretations import Interpretation, InterpretationKind
from adalyze.analysis.core.model.tables import SemanticTables
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import calls, complete_contexts, expressions, operators, ranges
from adalyze.analysis.core.scopes import lookup_contexts, parts, units
from adalyze.analysis.core.static import constants, dependencies, evaluation, scalar_attributes, subtypes
from adalyze.analysis.core.static.arithmetic import NotStaticError
from adalyze.analysis.core.types import compatibility, overriding, profiles, views
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node


def is_static(node: Node, tables: SemanticTables) -> bool:
    """Whether `node`, an expression, a range or a choice, is static."""
    pending = [node]
    while pending:
        node = pending.pop()
        if (
            node.is_present
            and node.kind != NodeKind.OTHERS_DESIGNATOR
            and not _is_static_operation(node, tables, pending)
        ):
            return False
    return True


def _is_static_in_declaration(node: Node, owner: Entity) -> bool:
    tables = owner.scope.tables
    result = tables.staticness.get(node) if node.is_present else True
    if result is None:
        program = tables.program
        program.increment_depth(owner.decl)
        if program.depth > dependencies.MAX_RECURSIVE_DEPTH:
            for dependency, entity in dependencies.collect_dependencies(
                (node, owner), dependencies.get_value_definitions, _is_staticness_cached
            ):
                _is_static_in_declaration(dependency, entity)
        result = tables.staticness[node] = is_static(node, tables)
        program.decrement_depth()
    return result


def _is_staticness_cached(definition: tuple[Node, Entity]) -> bool:
    return definition[0] in definition[1].scope.tables.staticness


def _is_static_operation(node: Node, tables: SemanticTables, operands: list[Node]) -> bool:
    """Whether `node` is static provided that its operands are. Append them to `operands`."""
    kind = node.kind
    if kind == NodeKind.DISCRETE_SUBTYPE_NAME or kind == NodeKind.RANGE_SPEC:
        operands.append(node.f_subtype if kind == NodeKind.DISCRETE_SUBTYPE_NAME else node.f_range)
        return True
    if ranges.is_subtype_indication(node):
        operands.append(node.f_name)
        operands.extend(_get_constraint_expressions(node.f_constraint))
        return True
    interpretation = complete_contexts.get_interpretation(node, tables)
    if interpretation is None or interpretation.kind == InterpretationKind.FAILED:
        return False
    if kind == NodeKind.INT_LITERAL or kind == NodeKind.REAL_LITERAL:
        return type_kinds.is_numeric(
            views.get_type_kind(interpretation.expected or interpretation.type, None)
        ) or _has_placeholder_expected_type(interpretation)
    if kind == NodeKind.CHAR_LITERAL:
        return True
    if kind == NodeKind.STRING_LITERAL:
        return interpretation.is_value and is_static_subtype(interpretation.type)
    if expressions.propagates_expected_type(node):
        operands.extend(expressions.get_dependent_expressions(node))
        operands.extend(
            [part.get_field(fields.COND_EXPR) for part in [node, *node.get_field(fields.ALTERNATIVES).children]]
        )
        operands.append(node.f_expr if kind == NodeKind.CASE_EXPR else node.get_field(fields.COND_EXPR))
        declared_entities = [
            lookup_contexts.get_declared_entity(name, tables)
            for decl in node.get_field(fields.DECLS).children
            for name in decl.f_ids.children
        ]
        return all(entity is not None and is_static_constant(entity) for entity in declared_entities)
    if kind == NodeKind.MEMBERSHIP_EXPR:
        operands.extend([node.f_expr, *node.f_membership_exprs.children])
        return True
    if kind == NodeKind.BIN_OP and node.f_op.kind == NodeKind.OP_DOUBLE_DOT:
        operands.extend([node.f_left, node.f_right])
        return True
    if kind == NodeKind.QUAL_EXPR or interpretation.kind == InterpretationKind.CONVERSION:
        operands.append(
            node.f_suffix if kind == NodeKind.QUAL_EXPR else calls.get_actual_expression(calls.get_arguments(node)[0])
        )
        return is_static_subtype(interpretation.type)
    if interpretation.kind == InterpretationKind.ATTRIBUTE or interpretation.kind == InterpretationKind.RANGE:
        return _is_static_attribute(interpretation, tables)
    return _is_static_name(interpretation, operands)


def _has_placeholder_expected_type(literal: Interpretation) -> bool:
    return literal.expected is not None and type_kinds.is_placeholder(literal.expected.type_kind)


def _get_constraint_expressions(constraint: Node) -> list[Node]:
    return [
        constraint.get_field(fields.RANGE),
        *[association.f_constraint_expr for association in constraint.get_field(fields.CONSTRAINTS).children],
    ]


def _is_static_name(interpretation: Interpretation, operands: list[Node]) -> bool:
    entity = interpretation.entity
    if interpretation.kind == InterpretationKind.OPERATOR:
        operands.extend(operators.get_operands(interpretation.node))
        return is_static_function(operators.create_operator_entity(interpretation))
    if entity is None:
        return interpretation.node.symbol.startswith("'")
    if isinstance(entity, Type):
        return not interpretation.is_value and is_static_subtype(entity)
    if interpretation.kind == InterpretationKind.VALUE:
        return (interpretation.prefix is None or not interpretation.prefix.is_value) and is_static_constant(entity)
    if not interpretation.is_value or (
        interpretation.kind != InterpretationKind.CALL and interpretation.kind != InterpretationKind.CALLABLE
    ):
        return False
    profile = profiles.get_profile(entity)
    for index, actual in enumerate(overriding.get_actuals(interpretation, profile)):
        operands.append(actual)
        parameter = profile.parameters[index] if not actual.is_present and profile.parameters else None
        if parameter is not None and not _is_static_in_declaration(parameter.decl.f_default_expr, parameter):
            return False
    return is_static_function(entity)


def is_static_function(callee: Entity) -> bool:
    """Whether `callee` is a static function (RM 4.9(18-22))."""
    try:
        function = evaluation.resolve_function_renamings(callee)
    except NotStaticError:
        return False
    if function is None:
        return False
    if not isinstance(function, Builtin):
        return (
            function.kind == EntityKind.LITERAL
            or evaluation.has_static_aspect(function)
            or evaluation.is_shift_function(function)
        )
    profile = profiles.get_profile(function)
    types = [profiles.get_parameter_type(profile, index) for index in range(profile.parameter_count)]
    types.append(profiles.get_result_type(profile))
    if not function.symbol.startswith('"'):
        return is_static_subtype(function.owner) and all(
            type_kinds.is_scalar(views.get_type_kind(subtype, None)) for subtype in types
        )
    roots = [views.get_structure(subtype, None) for subtype in types]
    return all(
        (type_kinds.is_scalar(root.type_kind) or _is_string_type(root)) and not instances.is_formal(root)
        for root in roots
    )


def _is_string_type(root: Type) -> bool:
    return compatibility.is_one_dimensional_array(root) and views.is_character(views.get_referenced_type(root), None)


def _is_static_attribute(interpretation: Interpretation, tables: SemanticTables) -> bool:
    symbol = interpretation.node.f_attribute.symbol
    prefix = interpretation.prefix
    if prefix is not None and prefix.entity is units.get_standard_scope(tables).owner:
        return symbol in units.get_standard_scope(tables).names
    if prefix is not None and symbol == "enum_rep" and prefix.is_value:
        return is_static(prefix.node, tables)
    entity = scalar_attributes.find_prefix_entity(interpretation)
    if entity is None:
        return False
    subtype = entity if isinstance(entity, Type) else views.get_nominal_subtype(entity)
    if views.get_type_kind(subtype, None) == TypeKind.ARRAY:
        return symbol in scalar_attributes.BOUND_ATTRIBUTES and has_static_bounds(entity)
    is_scalar = type_kinds.is_scalar(views.get_type_kind(subtype, None)) and type_kinds.is_scalar(
        views.get_type_kind(interpretation.type, None)
    )
    return is_scalar and isinstance(entity, Type) and is_static_subtype(entity)


def has_static_bounds(entity: Entity) -> bool:
    """Whether the array subtype or object `entity` is statically constrained (RM 4.9(32))."""
    indexes, owner = scalar_attributes.find_index_ranges(entity)
    if not indexes:
        return is_static_constant(entity)
    root = views.get_structure(entity if isinstance(entity, Type) else views.get_nominal_subtype(entity), None)
    if instances.is_formal(root) or not all(is_static_subtype(index) for index in views.get_index_types(root)):
        return False
    return all(_is_static_in_declaration(index, owner) for index in indexes)


def is_static_subtype(subtype: Type) -> bool:
    """Whether `subtype` is a static scalar subtype or a static string subtype (RM 4.9(26))."""
    root = views.get_structure(subtype, None)
    if instances.is_formal(root) or not (type_kinds.is_scalar(root.type_kind) or _is_string_type(root)):
        return False
    ancestors = views.get_subtype_chain(subtype)
    if ancestors[-1].decl.is_present and instances.is_formal(ancestors[-1]):
        return False
    if any(predicate.f_id.symbol == "dynamic_predicate" for predicate, _ in subtypes.collect_predicates(subtype)):
        return False
    if root.type_kind == TypeKind.ARRAY:
        indexes, owner = scalar_attributes.find_index_ranges(subtype)
        are_static = is_static_subtype(views.get_index_types(root)[0]) and is_static_subtype(
            views.get_referenced_type(root)
        )
        return are_static and all(_is_static_in_declaration(index, owner) for index in indexes)
    return all(
        _is_static_in_declaration(subtypes.find_declared_constraint(ancestor).get_field(fields.RANGE), ancestor)
        for ancestor in ancestors
    )


def is_static_constant(entity: Entity) -> bool:
    """Whether `entity` is a named number, or a constant of a static subtype with a static value (RM 4.9(24))."""
    if entity.kind != EntityKind.OBJECT:
        return entity.kind == EntityKind.NUMBER
    cache = entity.scope.tables.staticness
    if entity.name not in cache:
        cache[entity.name] = _has_static_definition(entity)
    return cache[entity.name]


def _has_static_definition(constant: Entity) -> bool:
    expression, owner = constants.find_value_expression(constant)
    if not expression.is_present or parts.is_deferred_constant(constant.decl):
        return False
    constraint = _get_constraint_expressions(constant.decl.f_type_expr.get_field(fields.CONSTRAINT))
    if not is_static_subtype(views.get_nominal_subtype(constant)) or not all(
        _is_static_in_declaration(part, constant) for part in constraint
    ):
        return False
    return _is_static_in_declaration(expression, owner)


def is_statically_constrained(subtype: Type, constraint: Node, tables: SemanticTables) -> bool:
    """Whether `subtype` with `constraint`, which may be NULL_NODE, is statically constrained (RM 4.9(32))."""
    type_kind = views.get_type_kind(subtype, None)
    if type_kinds.is_scalar(type_kind):
        is_constrained = constraint.is_present or not subtypes.is_base_subtype(views.get_subtype_chain(subtype)[0])
        return is_constrained and is_static_subtype(subtype) and is_static(constraint.f_range, tables)
    if constraint.is_present:
        return all(is_static(part, tables) for part in _get_constraint_expressions(constraint))
    if type_kind == TypeKind.ARRAY:
        return has_static_bounds(subtype)
    for ancestor in views.get_subtype_chain(subtype):
        if ancestor.decl.f_discriminants.is_present:
            break
        if subtypes.find_declared_constraint(ancestor).is_present:
            return all(
                _is_static_in_declaration(part, ancestor)
                for part in _get_constraint_expressions(subtypes.find_declared_constraint(ancestor))
            )
    return False
