"""Static expressions and subtypes (RM 4.9), constants, and the values of literals."""

import operator
import re
from fractions import Fraction
from typing import Final, cast

from adalyze.analysis.properties import adapters, denotation, derivation, implicit, signatures, type_classes
from adalyze.analysis.properties.registry import node_method, node_property
from adalyze.analysis.queries import static as static_queries
from adalyze.analysis.queries.model import Entity, Type, TypeKind, type_kinds
from adalyze.analysis.queries.predicates import compute_static_values, has_static_predicate
from adalyze.analysis.queries.resolution import find_defining_name
from adalyze.analysis.queries.static import (
    Substitutions,
    Value,
    evaluate_entity,
    evaluate_expression,
    has_static_bounds,
    is_covered_by_choices,
    is_static,
    is_static_constant,
    is_static_function,
    parse_character_literal,
    parse_numeric_literal,
    parse_string_literal,
    require_integer,
)
from adalyze.analysis.queries.types import get_nominal_subtype, get_type_kind
from adalyze.analysis.queries.visibility import get_explicit_declaration
from adalyze.analysis.records import (
    EvalDiscreteRange,
    Substitution,
)
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.syntax import fields, nodes as N
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.declared_names import get_declared_names
from adalyze.syntax.forwarding import check_node_argument
from adalyze.syntax.node import NULL_NODE
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap, wrap_optional

_ESCAPE_SEQUENCE: Final = re.compile(r"\\(.)", re.DOTALL)
_CONTROL_CHARACTERS: Final = dict(zip("abfnrtv0", "\a\b\f\n\r\t\v\0", strict=True))


def _convert_substitutions(env: list[Substitution], expr: N.Expr) -> Substitutions:
    substitutions: Substitutions = {}
    for substitution in env:
        decl = check_node_argument(expr, "Substitution.from_decl", substitution.from_decl, "BasicDecl", False)
        for name in [] if decl.is_synthetic else get_declared_names(unwrap(decl)):
            entity = adapters.find_entity(wrap(name, get_rebindings(decl)))
            if entity is not None:
                substitutions[get_explicit_declaration(entity).name] = operator.index(substitution.to_value)
    return substitutions


def _evaluate_expression(expr: N.Expr, env: list[Substitution]) -> Value:
    substitutions = _convert_substitutions(env, expr)
    defining_name = expr if expr.is_synthetic else wrap_optional(find_defining_name(unwrap(expr)), get_rebindings(expr))
    if defining_name is None:
        return evaluate_expression(unwrap(expr), adapters.get_node_tables(expr), substitutions)
    entity = adapters.find_entity(defining_name)
    if entity is None:
        raise PropertyEvaluationError("the defining name has no value")
    return evaluate_entity(entity, substitutions)


@node_method("p_eval_as_int_in_env")
def eval_as_int_in_env(expr: N.Expr, env: list[Substitution]) -> int:
    """Like `p_eval_as_int`, with the values in `env` substituted for objects, parameters or discriminants."""
    return require_integer(_evaluate_expression(expr, env))


@node_property("p_eval_as_int")
def eval_as_int(expr: N.Expr) -> int:
    """The exact value of a static integer expression, or the position of an enumeration value.

    A non-static constant is evaluated if its value is known. Raises PropertyError, with the reason, for anything else.
    """
    return eval_as_int_in_env(expr, [])


@node_property("p_eval_as_real")
def eval_as_real(expr: N.Expr) -> Fraction:
    """The exact value of a static real expression. A constant of a real type has the nearest value of its type."""
    value = _evaluate_expression(expr, [])
    if not isinstance(value, Fraction):
        raise PropertyEvaluationError("the value is not of a real type")
    return value


@node_method("p_eval_as_string_in_env")
def eval_as_string_in_env(expr: N.Expr, env: list[Substitution]) -> str:
    """Like `p_eval_as_string`, with the values in `env` substituted for objects, parameters or discriminants."""
    value = _evaluate_expression(expr, env)
    if not isinstance(value, str):
        raise PropertyEvaluationError("the value is not of a string type")
    return value


@node_property("p_eval_as_string")
def eval_as_string(expr: N.Expr) -> str:
    """The value of a static string expression. Raises PropertyError, with the reason, for anything else."""
    return eval_as_string_in_env(expr, [])


@node_method("p_choice_match")
def matches_choice(choice: AdaNode, value: int) -> bool:
    """Whether this choice of a case, variant or membership test covers `value`, an integer or a position number."""
    if choice.is_synthetic or not isinstance(choice, N.Expr | N.SubtypeIndication | N.OthersDesignator):
        raise PropertyEvaluationError("the node is not a choice")
    return is_covered_by_choices(operator.index(value), [unwrap(choice)], adapters.get_node_tables(choice), {})


@node_property("p_denoted_value")
def decode_integer_literal(literal: N.IntLiteral) -> int:
    """The value of this literal, in any base and with any exponent."""
    return require_integer(parse_numeric_literal(literal.text))


@node_property("p_denoted_value")
def decode_character_literal(literal: N.CharLiteral) -> str:
    """The character between the apostrophes, with brackets notation decoded."""
    return parse_character_literal(literal.text)


@node_property("p_denoted_value")
def decode_string_literal(literal: N.StringLiteral) -> str:
    """The text between the quotes, with doubled quotes and brackets notation decoded."""
    return parse_string_literal(literal.text)


@node_property("p_denoted_value")
def decode_format_string_token(token: N.FormatStringTokNode) -> str:
    """The text of this part of an interpolated string, without its delimiters and with its escapes decoded."""
    text = token.text[2 if isinstance(token, N.FormatStringTokStart) else 1 : -1]
    return _ESCAPE_SEQUENCE.sub(lambda escape: _CONTROL_CHARACTERS.get(escape[1], escape[1]), text)


@node_property("p_enum_type")
def get_enum_type(literal: N.EnumLiteralDecl) -> N.TypeDecl | None:
    """The type of this literal. For an inherited literal, the derived type."""
    return cast("N.TypeDecl | None", signatures.find_return_type(implicit.synthesize_literal_spec(literal)))


@node_property("p_expr")
def get_character_name(literal: N.SyntheticCharEnumLit) -> N.DefiningName | None:
    """The name of this literal, which can be evaluated."""
    return literal.f_name


@node_method("p_is_static_expr")
def is_static_expr(expr: N.Expr, imprecise_fallback: bool = False) -> bool:
    """Whether this is a static expression or range by RM 4.9. `p_eval_as_int` can evaluate some that are not."""
    if expr.is_synthetic or find_defining_name(unwrap(expr)).is_present:
        entity = adapters.find_entity(
            expr if expr.is_synthetic else wrap(find_defining_name(unwrap(expr)), get_rebindings(expr))
        )
        return entity is not None and not isinstance(entity, Type) and _is_static_entity(entity)
    return is_static(unwrap(expr), adapters.get_node_tables(expr))


def _is_static_entity(entity: Entity) -> bool:
    if isinstance(entity, Type):
        return static_queries.is_static_subtype(entity)
    if entity.is_overloadable:
        return is_static_function(entity)
    return is_static_constant(entity)


@node_method("p_is_static_decl")
def is_static_decl(decl: N.BasicDecl, imprecise_fallback: bool = False) -> bool:
    """Whether this declares a named number, a literal, or a static constant, subtype or function (RM 4.9)."""
    entity = adapters.find_entity(decl)
    if isinstance(decl, N.BaseTypeDecl) and type_classes.is_private_type(decl):
        return False
    return entity is not None and _is_static_entity(entity)


@node_method("p_is_static_subtype")
def is_static_subtype(subtype_mark: N.Name | N.SubtypeIndication, imprecise_fallback: bool = False) -> bool:
    """Whether this names a static scalar or string subtype, with no constraint that is not static (RM 4.9(26))."""
    name = subtype_mark.f_name if isinstance(subtype_mark, N.SubtypeIndication) else subtype_mark
    subtype = denotation.find_referenced_entity(name) if denotation.find_name_designated_type(name) else None
    if not isinstance(subtype, Type) or not (
        type_kinds.is_elementary(type_kind := get_type_kind(subtype, adapters.get_node_lookup_context(subtype_mark)))
        or type_kind == TypeKind.ARRAY
    ):
        return False
    return static_queries.is_static_subtype(subtype) and (
        name is subtype_mark or is_static(unwrap(subtype_mark), adapters.get_node_tables(subtype_mark))
    )


@node_property("p_is_statically_constrained")
def is_statically_constrained(node: N.BaseTypeDecl | N.TypeExpr | N.ObjectDecl) -> bool:
    """Whether this subtype or object is constrained, and by static values alone (RM 4.9(32))."""
    tables = adapters.get_node_tables(node)
    if isinstance(node, N.BaseTypeDecl):
        return static_queries.is_statically_constrained(adapters.get_declared_type(node), NULL_NODE, tables)
    if isinstance(node, N.TypeExpr):
        constraint = NULL_NODE if node.is_synthetic else unwrap(node).get_field(fields.CONSTRAINT)
        return static_queries.is_statically_constrained(derivation.resolve_type_expr(node), constraint, tables)
    entity = adapters.find_entity(node)
    if entity is None:
        return False
    if get_type_kind(get_nominal_subtype(entity), None) == TypeKind.ARRAY:
        return has_static_bounds(entity)
    return static_queries.is_statically_constrained(
        get_nominal_subtype(entity), unwrap(node).f_type_expr.get_field(fields.CONSTRAINT), tables
    )


@node_method("p_is_statically_predicated")
def is_statically_predicated(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> bool:
    """Whether this subtype, or one that it inherits from, has Static_Predicate or a static pragma Predicate."""
    return has_static_predicate(adapters.get_declared_type(decl))


@node_property("p_discrete_static_values")
def get_discrete_static_values(decl: N.BaseTypeDecl) -> list[EvalDiscreteRange]:
    """The values of this static discrete subtype that satisfy its static predicates, as sorted ranges.

    Raises PropertyError for any other subtype.
    """
    subtype = adapters.get_declared_type(decl)
    if not type_kinds.is_discrete(get_type_kind(subtype, None)):
        raise PropertyEvaluationError("the type is not discrete")
    return [EvalDiscreteRange(low, high) for low, high in compute_static_values(subtype)]
