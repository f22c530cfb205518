"""The predefined operators on exact values (RM 4.5)."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, Final

from adalyze.analysis.core.model import type_kinds
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.lexer.errors import PropertyEvaluationError

Value = int | Fraction | str

MAX_STATIC_BITS: Final = 1_000_000


class NotStaticError(PropertyEvaluationError):
    """Raised when the value of an expression cannot be determined at compile time."""


_RELATIONAL_OPERATORS: Final[dict[str, Callable[[Any, Any], bool]]] = {
    '"="': operator.eq,
    '"/="': operator.ne,
    '"<"': operator.lt,
    '"<="': operator.le,
    '">"': operator.gt,
    '">="': operator.ge,
}
_LOGICAL_OPERATORS: Final[dict[str, Callable[[int, int], int]]] = {
    '"and"': operator.and_,
    '"and then"': operator.and_,
    '"or"': operator.or_,
    '"or else"': operator.or_,
    '"xor"': operator.xor,
}
SHIFT_FUNCTIONS: Final = ("shift_left", "shift_right", "shift_right_arithmetic", "rotate_left", "rotate_right")


def require_integer(value: Value) -> int:
    if not isinstance(value, int):
        raise NotStaticError("the value is not of a discrete type")
    return value


def require_number(value: Value) -> int | Fraction:
    if isinstance(value, str):
        raise NotStaticError("the value is not of a scalar type")
    return value


def check_bit_count(bit_count: int) -> None:
    if bit_count > MAX_STATIC_BITS:
        raise NotStaticError(f"a static value may take at most {MAX_STATIC_BITS:,} bits")


def get_bit_length(value: int | Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def round_away_from_zero(value: int | Fraction) -> int:
    """Round `value` to the nearest integer, with ties away from zero (RM 4.6(33))."""
    rounded = math.floor(abs(Fraction(value)) + Fraction(1, 2))
    return rounded if value >= 0 else -rounded


def convert_value(value: Value, type_kind: TypeKind) -> Value:
    if type_kinds.is_integer(type_kind):
        return round_away_from_zero(require_number(value))
    return Fraction(require_number(value)) if type_kinds.is_real(type_kind) else value


def apply_operator(symbol: str, left: Value | None, right: Value, modulus: int, is_boolean: bool) -> Value:
    """Apply the operator `symbol`. `left` is None for a unary one; `modulus` is 0 unless the result is modular."""
    if (symbol == '"not"' or symbol in _LOGICAL_OPERATORS) and not is_boolean and not modulus:
        raise NotStaticError(f"operator {symbol} requires a boolean or modular type")
    if left is None:
        result = _apply_unary_operator(symbol, require_number(right), 2 if is_boolean else modulus)
    elif symbol in _RELATIONAL_OPERATORS:
        if isinstance(left, str) != isinstance(right, str):
            raise NotStaticError("the operands have different types")
        return int(_RELATIONAL_OPERATORS[symbol](left, right))
    elif symbol in _LOGICAL_OPERATORS:
        result = _LOGICAL_OPERATORS[symbol](require_integer(left), require_integer(right))
    elif symbol == '"**"' and modulus and require_integer(right) >= 0:
        result = pow(require_integer(left), require_integer(right), modulus)
    elif symbol == '"&"':
        raise NotStaticError("the concatenation is not of a string type")
    else:
        result = _apply_binary_operator(symbol, require_number(left), require_number(right))
    return result % modulus if modulus else result


def _apply_unary_operator(symbol: str, value: int | Fraction, modulus: int) -> int | Fraction:
    if symbol == '"not"':
        return modulus - 1 - value
    return -value if symbol == '"-"' or (symbol == '"abs"' and value < 0) else value


def _apply_binary_operator(symbol: str, left: int | Fraction, right: int | Fraction) -> int | Fraction:
    if symbol == '"+"':
        return left + right
    if symbol == '"-"':
        return left - right
    if symbol == '"*"':
        check_bit_count(get_bit_length(left) + get_bit_length(right))
        return left * right
    if symbol == '"**"':
        exponent = require_integer(right)
        if exponent < 0 and (isinstance(left, int) or left == 0):
            raise NotStaticError("the exponent is negative")
        check_bit_count((get_bit_length(left) - 1) * abs(exponent))
        power: int | Fraction = left**exponent
        return power
    if right == 0:
        raise NotStaticError("division by zero")
    if isinstance(left, int) and isinstance(right, int) and symbol == '"/"':
        return abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)
    if symbol == '"mod"':
        return left % right
    quotient = Fraction(left) / right
    return left - right * math.trunc(quotient) if symbol == '"rem"' else quotient


def apply_shift(symbol: str, value: Value, amount: Value, modulus: int) -> int:
    bit_count = modulus.bit_length() - 1
    operand = require_integer(value)
    count = require_integer(amount)
    if count < 0:
        raise NotStaticError("the amount is negative")
    if symbol.startswith("rotate") and bit_count:
        count = (count if symbol == "rotate_left" else -count) % bit_count
        return (operand << count | operand >> (bit_count - count)) % modulus
    if symbol == "shift_left":
        return (operand << min(count, bit_count)) % modulus
    is_negative = symbol == "shift_right_arithmetic" and operand * 2 >= modulus
    return ((operand - modulus if is_negative else operand) >> min(count, bit_count)) % modulus
