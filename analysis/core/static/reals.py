"""Floating and fixed point types (RM 3.5.7 to 3.5.10, A.5.3), with IEEE formats and GNAT's implementation choices."""

import math
from fractions import Fraction
from typing import Final

from adalyze.analysis.core.generics import instances
from adalyze.analysis.core.model import type_kinds
from adalyze.analysis.core.model.entities import Type
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.scopes import units
from adalyze.analysis.core.static import arithmetic, evaluation, subtypes
from adalyze.analysis.core.static.arithmetic import NotStaticError, Value
from adalyze.analysis.core.types import views

# For each machine type: the decimal precision, the mantissa size in bits, and the maximum exponent.
_FLOAT_FORMATS: Final = {"float": (6, 24, 128), "long_float": (15, 53, 1024), "long_long_float": (18, 64, 16384)}


def _compute_power_of_two(exponent: int) -> Fraction:
    arithmetic.check_bit_count(abs(exponent))
    return Fraction(1 << exponent) if exponent >= 0 else Fraction(1, 1 << -exponent)


def _require_real(value: Value) -> Fraction:
    return Fraction(arithmetic.require_number(value))


def _compute_exponent(value: Fraction) -> int:
    """Return the `k` for which 2**(k-1) <= abs(value) < 2**k, or 0 if `value` is zero."""
    if value == 0:
        return 0
    estimate = value.numerator.bit_length() - value.denominator.bit_length()
    return estimate + 1 if abs(value) >= _compute_power_of_two(estimate) else estimate


def _get_defining_view(subtype: Type) -> Type:
    root = views.get_structure(subtype, None)
    if not root.definition.is_present or instances.is_formal(root):
        raise NotStaticError(f"{views.describe_type(subtype)} is not a static subtype")
    return root


def _evaluate_declared_bounds(root: Type) -> tuple[Fraction, Fraction]:
    low, high = evaluation.evaluate_range_in_declaration(root.definition.f_range, root, {})
    return _require_real(low), _require_real(high)


def _select_float_format(subtype: Type) -> str:
    root = _get_defining_view(subtype)
    requested_digits = subtypes.evaluate_integer_in_declaration(root.definition.f_num_digits, root)
    low, high = _evaluate_declared_bounds(root) if root.definition.f_range.is_present else (Fraction(0), Fraction(0))
    for name, (max_digits, _, max_exponent) in _FLOAT_FORMATS.items():
        if requested_digits <= max_digits and _compute_exponent(max(abs(low), abs(high))) <= max_exponent:
            return name
    raise NotStaticError(f"no machine type can hold {views.describe_type(subtype)}")


def get_machine_type(subtype: Type) -> Type:
    """Return the type in Standard that represents the floating point `subtype`."""
    return units.get_standard_type(_get_defining_view(subtype).scope.tables, _select_float_format(subtype))


def _compute_ulp(value: Fraction, subtype: Type) -> Fraction:
    """Return the distance between the machine numbers of `subtype` around `value` (the unit in the last place)."""
    _, mantissa, max_exponent = _FLOAT_FORMATS[_select_float_format(subtype)]
    min_exponent = 3 - max_exponent
    return _compute_power_of_two((max(_compute_exponent(value), min_exponent) if value else min_exponent) - mantissa)


def round_to_machine_number(value: int | Fraction, subtype: Type) -> Fraction:
    """Round `value` to the nearest machine number, or truncate it to a multiple of the small (RM 4.9(38))."""
    if views.get_type_kind(subtype, None) == TypeKind.FLOAT:
        ulp = _compute_ulp(Fraction(value), subtype)
        return round(value / ulp) * ulp
    small = evaluate_small(subtype)
    return math.trunc(value / small) * small


def convert_to_subtype(value: Value, subtype: Type) -> Value:
    """Return the value of an object of `subtype` that is initialized with `value`."""
    type_kind = views.get_type_kind(subtype, None)
    return (
        round_to_machine_number(arithmetic.require_number(value), subtype)
        if type_kinds.is_real(type_kind) and not type_kinds.is_universal(type_kind)
        else value
    )


def evaluate_delta(subtype: Type) -> Fraction:
    for ancestor in views.get_subtype_chain(subtype):
        if subtypes.find_declared_constraint(ancestor).f_delta.is_present:
            return _require_real(
                evaluation.evaluate_in_declaration(subtypes.find_declared_constraint(ancestor).f_delta, ancestor, {})
            )
    root = _get_defining_view(subtype)
    delta = _require_real(evaluation.evaluate_in_declaration(root.definition.f_delta, root, {}))
    if delta <= 0:
        raise NotStaticError(f"the delta of {views.describe_type(root)} is not positive")
    return delta


def evaluate_small(subtype: Type) -> Fraction:
    """Return the small of `subtype`: by default, the largest power of two not above its delta (RM 3.5.9(8))."""
    root = _get_defining_view(subtype)
    specified_small = (
        evaluate_delta(root)
        if root.type_kind == TypeKind.DECIMAL
        else subtypes.evaluate_specified_attribute(root, "small")
    )
    return (
        _compute_power_of_two(_compute_exponent(evaluate_delta(root)) - 1)
        if specified_small is None or _require_real(specified_small) <= 0
        else _require_real(specified_small)
    )


def evaluate_digits(subtype: Type) -> int:
    root = _get_defining_view(subtype)
    for ancestor in views.get_subtype_chain(subtype):
        if subtypes.find_declared_constraint(ancestor).f_digits.is_present:
            return subtypes.evaluate_integer_in_declaration(
                subtypes.find_declared_constraint(ancestor).f_digits, ancestor
            )
        if subtypes.is_base_subtype(ancestor) and root.type_kind == TypeKind.FLOAT:
            return _FLOAT_FORMATS[_select_float_format(root)][0]
    return subtypes.evaluate_integer_in_declaration(
        root.definition.f_num_digits if root.type_kind == TypeKind.FLOAT else root.definition.f_digits, root
    )


def compute_decimal_bounds(subtype: Type) -> tuple[Value, Value]:
    arithmetic.check_bit_count(evaluate_digits(subtype) * 4)
    last = (Fraction(10) ** evaluate_digits(subtype) - 1) * evaluate_delta(subtype)
    return -last, last


def compute_first_subtype_bounds(root: Type) -> tuple[Value, Value]:
    if not root.definition.f_range.is_present:
        return compute_base_range(root) if root.type_kind == TypeKind.FLOAT else compute_decimal_bounds(root)
    low, high = _evaluate_declared_bounds(root)
    if root.type_kind != TypeKind.FIXED:
        return round_to_machine_number(low, root), round_to_machine_number(high, root)
    # RM 3.5.9(13) allows a type to exclude its declared bounds. GNAT does so if that gives a smaller machine size.
    small = evaluate_small(root)
    first, last = math.floor(low / small), math.ceil(high / small)
    inner_first, inner_last = first + 1 if first < 0 else first, last - 1 if last > 0 else last
    outer_bit_count, inner_bit_count = (
        subtypes.compute_bit_count(first, last),
        subtypes.compute_bit_count(inner_first, inner_last),
    )
    specified_size = subtypes.evaluate_specified_attribute(root, "size")
    if outer_bit_count > (
        arithmetic.require_integer(specified_size)
        if specified_size is not None
        else subtypes.round_to_machine_size(inner_bit_count)
    ):
        if subtypes.compute_bit_count(first, inner_last) == inner_bit_count:
            last = inner_last
        elif subtypes.compute_bit_count(inner_first, last) == inner_bit_count:
            first = inner_first
        else:
            first, last = inner_first, inner_last
    return first * small, last * small


def compute_base_range(root: Type) -> tuple[Value, Value]:
    if root.type_kind == TypeKind.FLOAT:
        _, mantissa, max_exponent = _FLOAT_FORMATS[_select_float_format(root)]
        last = _compute_power_of_two(max_exponent) - _compute_power_of_two(max_exponent - mantissa)
        return -last, last
    small = evaluate_small(root)
    low, high = (
        compute_decimal_bounds(root) if root.type_kind == TypeKind.DECIMAL else compute_first_subtype_bounds(root)
    )
    bit_count = subtypes.round_to_machine_size(
        subtypes.compute_bit_count(min(int(_require_real(low) / small), -1), int(_require_real(high) / small))
    )
    return -_compute_power_of_two(bit_count - 1) * small, (_compute_power_of_two(bit_count - 1) - 1) * small


def evaluate_real_attribute(symbol: str, subtype: Type) -> Value | None:
    """Return the value attribute `symbol` of the real `subtype`, or None if it is not a static attribute."""
    if symbol == "digits":
        return evaluate_digits(subtype)
    if symbol.endswith("width"):
        return _compute_width(subtype)
    if views.get_type_kind(subtype, None) == TypeKind.FLOAT:
        return _evaluate_float_attribute(symbol, subtype)
    if symbol == "delta":
        return evaluate_delta(subtype)
    if symbol.startswith("small"):
        small = evaluate_small(subtype)
        return small if symbol == "small" else small.numerator if symbol == "small_numerator" else small.denominator
    if symbol == "aft" or symbol == "scale":
        digit_count = 1 if symbol == "aft" else -len(str(math.ceil(evaluate_delta(subtype))))
        while evaluate_delta(subtype) * Fraction(10) ** digit_count < 1:
            digit_count += 1
        return digit_count
    if symbol == "fore":
        max_magnitude = max([abs(_require_real(bound)) for bound in evaluation.evaluate_subtype_bounds(subtype, {})])
        return len(str(math.trunc(max_magnitude))) + 1
    if symbol == "machine_radix":
        return subtypes.evaluate_inherited_attribute(subtype, symbol) or 2
    return {"machine_rounds": 0, "machine_overflows": 1}.get(symbol)


def _compute_width(subtype: Type) -> int:
    """Return the maximum length of an image of `subtype` (RM 3.5(33, 34))."""
    low, high = evaluation.evaluate_subtype_bounds(subtype, {})
    if _require_real(low) > _require_real(high):
        return 0
    if views.get_type_kind(subtype, None) != TypeKind.FLOAT:
        return 1 + sum(
            [arithmetic.require_integer(evaluate_real_attribute(name, subtype) or 0) for name in ("fore", "aft")]
        )
    # A sign, the digits with their point, then `E`, a sign and the exponent.
    return max(evaluate_digits(subtype), 2) + 4 + len(str(_FLOAT_FORMATS[_select_float_format(subtype)][2] * 3 // 10))


def _evaluate_float_attribute(symbol: str, subtype: Type) -> Value | None:
    _, mantissa, max_exponent = _FLOAT_FORMATS[_select_float_format(subtype)]
    first, last = compute_base_range(_get_defining_view(subtype))
    # The model numbers of Ada 83, which GNAT still supports.
    model_bits = (10 ** evaluate_digits(subtype)).bit_length() + 1
    values: dict[str, Value] = {
        "machine_radix": 2,
        "machine_mantissa": mantissa,
        "machine_emax": max_exponent,
        "machine_emin": 3 - max_exponent,
        "machine_rounds": 1,
        "machine_overflows": 0,
        "denorm": 1,
        "signed_zeros": 1,
        "model_mantissa": mantissa,
        "model_emin": 3 - max_exponent,
        "model_epsilon": _compute_power_of_two(1 - mantissa),
        "model_small": _compute_power_of_two(2 - max_exponent),
        "safe_first": first,
        "safe_last": last,
        "safe_emax": max_exponent,
        "safe_large": last,
        "safe_small": _compute_power_of_two(2 - max_exponent),
        "mantissa": model_bits,
        "emax": 4 * model_bits,
        "epsilon": _compute_power_of_two(1 - model_bits),
        "small": _compute_power_of_two(-4 * model_bits - 1),
        "large": _compute_power_of_two(4 * model_bits) - _compute_power_of_two(3 * model_bits),
    }
    return values.get(symbol)


def _compute_adjacent(value: Fraction, direction: int, subtype: Type) -> Fraction:
    if views.get_type_kind(subtype, None) != TypeKind.FLOAT:
        return value + direction * evaluate_small(subtype)
    nearest = round_to_machine_number(value, subtype)
    if (nearest - value) * direction > 0:
        return nearest
    value = nearest
    # From a power of two toward zero, the spacing of machine numbers halves.
    return value + direction * _compute_ulp(value + direction * _compute_ulp(value, subtype) / 4, subtype)


def apply_real_attribute(symbol: str, subtype: Type, arguments: list[Value]) -> Value | None:
    """Apply the function attribute `symbol` of the real `subtype` to `arguments`. Return None if it is not static."""
    value, last_argument = _require_real(arguments[0]), _require_real(arguments[-1])
    if symbol == "succ" or symbol == "pred":
        return _compute_adjacent(value, 1 if symbol == "succ" else -1, subtype)
    if symbol == "adjacent":
        return (
            value if last_argument == value else _compute_adjacent(value, 1 if last_argument > value else -1, subtype)
        )
    if symbol == "machine" or symbol == "model":
        return round_to_machine_number(value, subtype)
    if symbol == "round":
        return arithmetic.round_away_from_zero(value / evaluate_small(subtype)) * evaluate_small(subtype)
    if symbol == "exponent":
        return _compute_exponent(value)
    if symbol == "fraction" or symbol == "compose":
        return value * _compute_power_of_two(
            (int(last_argument) if symbol == "compose" else 0) - _compute_exponent(value)
        )
    if symbol == "scaling":
        return value * _compute_power_of_two(int(last_argument))
    if symbol == "leading_part":
        unit = _compute_power_of_two(_compute_exponent(value) - int(last_argument))
        return math.trunc(value / unit) * unit
    if symbol == "copy_sign":
        return abs(value) if last_argument >= 0 else -abs(value)
    if symbol == "remainder" and last_argument != 0:
        return value - round(value / last_argument) * last_argument
    rounded = {
        "floor": math.floor(value),
        "ceiling": math.ceil(value),
        "truncation": math.trunc(value),
        "rounding": arithmetic.round_away_from_zero(value),
        "machine_rounding": arithmetic.round_away_from_zero(value),
        "unbiased_rounding": round(value),
    }.get(symbol)
    return None if rounded is None else Fraction(rounded)
