"""The ranges, predicates and sizes of subtypes, declared or inherited. Implementation-defined values follow GNAT."""

import contextlib
from typing import TYPE_CHECKING, Final

from adalyze.analysis.core.generics import instances
from adalyze.analysis.core.model import type_kinds
from adalyze.analysis.core.model.entities import Entity, Type
from adalyze.analysis.core.model.interpretations import InterpretationKind
from adalyze.analysis.core.model.regions import Scope
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import complete_contexts
from adalyze.analysis.core.scopes import parts
from adalyze.analysis.core.static import arithmetic, dependencies, evaluation, reals
from adalyze.analysis.core.static.arithmetic import NotStaticError, Value
from adalyze.analysis.core.types import views
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

if TYPE_CHECKING:
    from adalyze.analysis.core.static.evaluation import Substitutions

_PREDICATES: Final = ("static_predicate", "predicate", "dynamic_predicate")


def is_base_subtype(subtype: Type) -> bool:
    """Whether `subtype` is a `T'Base`."""
    return subtype.type_kind == TypeKind.SUBTYPE and not subtype.decl.is_present


def find_declared_constraint(subtype: Type) -> Node:
    return (
        subtype.decl.f_subtype
        if subtype.type_kind == TypeKind.SUBTYPE
        else subtype.definition.get_field(fields.SUBTYPE_INDICATION)
    ).f_constraint


def find_declared_aspect(entity: Entity, symbol: str) -> Node:
    """Return the association for the aspect `symbol` in the declaration of `entity` itself, or NULL_NODE."""
    for association in entity.decl.get_field(fields.ASPECTS).f_aspect_assocs.children:
        if association.f_id.symbol == symbol:
            return association
    return NULL_NODE


def evaluate_integer_in_declaration(node: Node, owner: Entity) -> int:
    return arithmetic.require_integer(evaluation.evaluate_in_declaration(node, owner, {}))


def compute_first_subtype_bounds(root: Type, substitutions: Substitutions) -> tuple[Value, Value]:
    """Return the bounds that the definition of the scalar type `root` specifies."""
    definition = root.definition
    if not definition.is_present or instances.is_formal(root):
        raise NotStaticError(f"{views.describe_type(root)} has no static bounds")
    if root.type_kind == TypeKind.ENUMERATION:
        if views.is_declared_in_standard(root) and root.symbol != "boolean":
            return 0, min(1 << compute_size(root), 1 << 31) - 1
        return 0, len(definition.f_enum_literals.children) - 1
    if root.type_kind == TypeKind.MODULAR:
        return 0, evaluation.evaluate_modulus(root) - 1
    if root.type_kind == TypeKind.SIGNED:
        return evaluation.evaluate_range_in_declaration(definition.f_range, root, substitutions)
    return reals.compute_first_subtype_bounds(root)


def compute_base_range(subtype: Type) -> tuple[Value, Value]:
    """Return the base range of `subtype`: that of the smallest machine type that includes its first subtype."""
    root = views.get_structure(subtype, None)
    low, high = compute_first_subtype_bounds(root, {})
    if type_kinds.is_real(root.type_kind):
        return reals.compute_base_range(root)
    if root.type_kind != TypeKind.SIGNED:
        return low, high
    bit_count = round_to_machine_size(
        compute_bit_count(min(arithmetic.require_integer(low), -1), arithmetic.require_integer(high))
    )
    return -(1 << (bit_count - 1)), (1 << (bit_count - 1)) - 1


def compute_bit_count(low: int, high: int) -> int:
    return high.bit_length() if low >= 0 else max((-low - 1).bit_length(), max(high, 0).bit_length()) + 1


def round_to_machine_size(bit_count: int) -> int:
    return max(8, 1 << max(bit_count - 1, 0).bit_length())


def collect_predicates(subtype: Type) -> list[tuple[Node, Type]]:
    """Return the aspect or pragma association and the owner of each predicate of `subtype` (RM 3.2.4)."""
    return [
        (predicate, ancestor)
        for ancestor in views.get_subtype_chain(subtype)
        for predicate in _get_declared_predicates(ancestor)
    ]


def _get_declared_predicates(subtype: Type) -> list[Node]:
    aspects = [find_declared_aspect(subtype, symbol) for symbol in _PREDICATES]
    pragmas = _find_clauses(subtype, "pragma predicate")
    return [aspect for aspect in aspects if aspect.is_present] + [pragma.f_args.children[1] for pragma in pragmas]


def check_predicates(value: Value, subtype: Type, substitutions: Substitutions) -> bool:
    """Whether `value` satisfies all the predicates of `subtype`."""
    substitutions = evaluation.remove_local_bindings(substitutions)
    return all(
        _check_predicate(value, predicate.f_expr, owner, substitutions)
        for predicate, owner in reversed(collect_predicates(subtype))
    )


def _check_predicate(value: Value, condition: Node, owner: Entity, substitutions: Substitutions) -> bool:
    results = {} if substitutions else _get_predicate_results(condition, owner)
    if value not in results:
        program = owner.scope.tables.program
        depth = program.depth
        try:
            program.increment_depth(owner.decl)
            if depth > dependencies.MAX_RECURSIVE_DEPTH and not substitutions:
                for dependency, entity in dependencies.collect_dependencies(
                    (condition, owner),
                    _get_predicate_definitions,
                    lambda definition: value in _get_predicate_results(*definition),
                ):
                    with contextlib.suppress(NotStaticError):
                        _check_predicate(value, dependency, entity, {})
            bindings = substitutions | {parts.get_first_part(owner).name: value}
            results[value] = bool(evaluation.evaluate_with_bindings(condition, owner, bindings))
        except NotStaticError as error:
            results[value] = str(error)
        finally:
            program.depth = depth
    result = results[value]
    if isinstance(result, str):
        raise NotStaticError(result)
    return result


def _get_predicate_results(condition: Node, owner: Entity) -> dict[Value, bool | str]:
    """Return the cache of `condition`: for each value, the result or the reason why it is not static."""
    results = owner.scope.tables.static_values.setdefault(condition.parent, {})
    assert isinstance(results, dict)
    return results


def _get_predicate_definitions(entity: Entity) -> list[tuple[Node, Entity]]:
    predicates = _get_declared_predicates(entity) if isinstance(entity, Type) else []
    return [(predicate.f_expr, entity) for predicate in predicates]


def sample_valid_values(subtype: Type, substitutions: Substitutions) -> list[int]:
    """Return a sorted sample of the values of `subtype` that satisfy its predicates, including the extremes."""
    low, high = evaluation.evaluate_subtype_bounds(subtype, substitutions)
    # The result of a static predicate changes only adjacent to a value that occurs in it.
    boundaries = {arithmetic.require_integer(low), arithmetic.require_integer(high)}
    referenced_subtypes = [subtype]
    for current in referenced_subtypes:
        boundaries.update(
            [arithmetic.require_integer(bound) for bound in evaluation.evaluate_subtype_bounds(current, substitutions)]
        )
        for predicate, owner in collect_predicates(current):
            for part in predicate.f_expr.find_descendants(node_classes.EXPR):
                interpretation = complete_contexts.get_interpretation(part, owner.scope.tables)
                if (
                    interpretation is not None
                    and interpretation.kind == InterpretationKind.TYPE_MARK
                    and isinstance(interpretation.entity, Type)
                ):
                    if interpretation.entity not in referenced_subtypes:
                        referenced_subtypes.append(interpretation.entity)
                elif interpretation is not None and interpretation.is_value:
                    boundary = evaluation.try_evaluate_integer(part, owner.scope.tables, substitutions)
                    boundaries.update([] if boundary is None else [boundary])
    samples = sorted({boundary + offset for boundary in boundaries for offset in (-1, 0, 1)})
    samples_in_range = [
        value for value in samples if arithmetic.require_integer(low) <= value <= arithmetic.require_integer(high)
    ]
    return [value for value in samples_in_range if check_predicates(value, subtype, substitutions)]


def _index_clauses(scope: Scope) -> dict[str, list[Node]]:
    """Return the representation clauses and the Predicate pragmas in `scope`, by local name."""
    cached = scope.tables.static_values.get(scope.node)
    if isinstance(cached, dict):
        return cached
    clauses_by_symbol: dict[str, list[Node]] = {}
    for clause in scope.node.find_descendants(KindSet(NodeKind.ATTRIBUTE_DEF_CLAUSE, NodeKind.ENUM_REP_CLAUSE)):
        clauses_by_symbol.setdefault(_get_local_name(clause).symbol, []).append(clause)
    for pragma in scope.node.find_descendants(NodeKind.PRAGMA_NODE):
        if pragma.f_id.symbol == "predicate" and len(pragma.f_args.children) == 2:
            clauses_by_symbol.setdefault(_get_local_name(pragma).symbol, []).append(pragma)
    scope.tables.static_values[scope.node] = clauses_by_symbol
    return clauses_by_symbol


def _get_local_name(clause: Node) -> Node:
    if clause.kind == NodeKind.PRAGMA_NODE:
        return clause.f_args.children[0].f_expr
    return clause.f_type_name if clause.kind == NodeKind.ENUM_REP_CLAUSE else clause.f_attribute_expr.f_prefix


def _find_clauses(full_view: Type, key: str) -> list[Node]:
    """Return the clauses that specify the attribute `key` of `full_view`, which are in the scope of that view.

    The `key` "" selects the enumeration representation clause, and "pragma NAME" selects a pragma.
    """
    clauses: list[Node] = []
    for clause in _index_clauses(full_view.scope).get(full_view.symbol, []) if full_view.decl.is_present else []:
        is_pragma = clause.kind == NodeKind.PRAGMA_NODE
        if key == (
            f"pragma {clause.f_id.symbol}" if is_pragma else clause.get_field(fields.ATTRIBUTE_EXPR).f_attribute.symbol
        ):
            interpretation = complete_contexts.get_interpretation(_get_local_name(clause), full_view.scope.tables)
            entity = None if interpretation is None else interpretation.entity
            if isinstance(entity, Type) and views.get_last_view(entity) is full_view:
                clauses.append(clause)
    return clauses


def _find_clause(full_view: Type, key: str) -> Node:
    clauses = _find_clauses(full_view, key)
    return clauses[0] if clauses else NULL_NODE


def find_attribute_specification(full_view: Type, symbol: str) -> tuple[Node, Entity]:
    """Return the expression that specifies the attribute `symbol` of `full_view`, or NULL_NODE, and its owner.

    The expression is that of an aspect or of an attribute definition clause; the owner is a view of the type.
    """
    for owner in (full_view, parts.get_first_part(full_view)):
        if find_declared_aspect(owner, symbol).is_present:
            return find_declared_aspect(owner, symbol).f_expr, owner
    return _find_clause(full_view, symbol).f_expr, full_view


def evaluate_specified_attribute(full_view: Type, symbol: str) -> Value | None:
    expression, owner = find_attribute_specification(full_view, symbol)
    return evaluation.evaluate_in_declaration(expression, owner, {}) if expression.is_present else None


def evaluate_inherited_attribute(subtype: Type, symbol: str) -> Value | None:
    """Return the specified value of the type-related attribute `symbol`, which subtypes and derived types inherit."""
    for ancestor in views.get_subtype_chain(views.get_base_type(subtype) if is_base_subtype(subtype) else subtype):
        specified_value = evaluate_specified_attribute(ancestor, symbol)
        if specified_value is not None:
            return specified_value
    return None


def find_enumeration_codes(subtype: Type) -> list[int] | None:
    """Return the internal code of each literal of `subtype`, or None without a representation clause (RM 13.4)."""
    for ancestor in views.get_derivation_chain(subtype, None):
        clause = _find_clause(ancestor, "")
        cached = ancestor.scope.tables.static_values.get(clause)
        if isinstance(cached, list):
            return cached
        if clause.is_present:
            # The codes are distinct and increasing, so their order in the aggregate is irrelevant.
            codes = sorted(
                [
                    evaluate_integer_in_declaration(association.f_r_expr, ancestor)
                    for association in clause.f_aggregate.f_assocs.children
                ]
            )
            ancestor.scope.tables.static_values[clause] = codes
            return codes
    return None


def get_enumeration_code(position: int, subtype: Type) -> int:
    codes = find_enumeration_codes(subtype) if views.get_type_kind(subtype, None) == TypeKind.ENUMERATION else None
    if codes is not None and not 0 <= position < len(codes):
        raise NotStaticError(f"{views.describe_type(subtype)} has no code for position {position}")
    return position if codes is None else codes[position]


def compute_size(subtype: Type) -> int:
    """Return the size of the scalar `subtype`."""
    size = find_size(subtype)
    if size is None:
        raise NotStaticError(f"{views.describe_type(subtype)} is not a scalar type")
    return size


def find_size(subtype: Type) -> int | None:
    """Return the specified size of `subtype`, or else the minimum bit count for its scalar values (RM 13.3(55))."""
    type_kind = views.get_type_kind(subtype, None)
    for ancestor in views.get_subtype_chain(subtype):
        specified_value = evaluate_specified_attribute(ancestor, "value_size")
        specified_value = evaluate_specified_attribute(ancestor, "size") if specified_value is None else specified_value
        if specified_value is not None:
            return arithmetic.require_integer(specified_value)
        if type_kind != TypeKind.FLOAT and find_declared_constraint(ancestor).is_present:
            break
        if ancestor.definition.get_field(fields.RECORD_EXTENSION).is_present:
            break  # A type extension does not inherit the size of its parent (RM 13.1(15)).
        if is_base_subtype(ancestor) and (type_kind == TypeKind.SIGNED or type_kinds.is_fixed(type_kind)):
            return round_to_machine_size(_compute_minimum_size(ancestor))
        if (
            is_base_subtype(ancestor)
            and type_kinds.is_discrete(type_kind)
            and not instances.is_formal(views.get_structure(ancestor, None))
        ):
            return compute_size(views.get_structure(ancestor, None))
    if not type_kinds.is_scalar(type_kind):
        return None
    return (
        compute_size(reals.get_machine_type(subtype)) if type_kind == TypeKind.FLOAT else _compute_minimum_size(subtype)
    )


def _compute_minimum_size(subtype: Type) -> int:
    low, high = evaluation.evaluate_subtype_bounds(subtype, {})
    if arithmetic.require_number(low) > arithmetic.require_number(high):
        return 0
    if isinstance(low, int) and isinstance(high, int):
        return compute_bit_count(get_enumeration_code(low, subtype), get_enumeration_code(high, subtype))
    small = reals.evaluate_small(subtype)
    return compute_bit_count(int(arithmetic.require_number(low) / small), int(arithmetic.require_number(high) / small))
