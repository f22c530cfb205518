"""The conditions of gnatprep's `#if` and `#elsif`."""

import operator
import re
from collections.abc import Callable, Mapping

from adalyze.lexer.token_cursor import ParseError, TokenCursor
from adalyze.lexer.token_kinds import TokenKind

_RELATIONAL_OPERATORS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_INTEGER_PATTERN = re.compile(r"(-?)(?:([0-9]{1,2})#([0-9a-f]{1,64})#|([0-9]{1,64}))(?:e\+?([0-9]{1,2}))?")


def _parse_integer(text: str) -> int | None:
    match = _INTEGER_PATTERN.fullmatch(text.replace("_", "").lower())
    if match is None:
        return None
    sign, base, based_digits, decimal_digits, exponent = match.groups("")
    try:
        scale: int = int(base or 10) ** int(exponent or 0)
        return int(sign + based_digits + decimal_digits, int(base or 10)) * scale
    except ValueError:
        return None


class ConditionEvaluator:
    """Parses and evaluates a condition. A symbol must be defined only in operands for which `is_evaluated` is true."""

    def __init__(self, cursor: TokenCursor, symbols: Mapping[str, str], undefined_is_false: bool) -> None:
        self.cursor = cursor
        self.symbols = symbols
        self.undefined_is_false = undefined_is_false

    def evaluate_expression(self, is_evaluated: bool) -> bool:
        cursor = self.cursor
        is_negated = cursor.word == "not"
        result = self._evaluate_operand(is_evaluated)
        logical_operator = cursor.word
        while cursor.word in ("and", "or"):
            if cursor.word != logical_operator or is_negated:
                previous_operator = "not" if is_negated else logical_operator
                raise ParseError(
                    cursor.offset, f'"{previous_operator}" and "{cursor.word}" cannot be mixed without parentheses'
                )
            cursor.consume_token()
            is_short_circuit = cursor.accept_word("then" if logical_operator == "and" else "else")
            is_decided = result == (logical_operator == "or")
            right = self._evaluate_operand(is_evaluated and not (is_short_circuit and is_decided))
            result = result if is_decided else right
        return result

    def _evaluate_operand(self, is_evaluated: bool) -> bool:
        cursor = self.cursor
        cursor.enter_nesting()
        if cursor.accept_word("not"):
            result = not self._evaluate_operand(is_evaluated)
        elif cursor.accept_word("("):
            result = self.evaluate_expression(is_evaluated)
            cursor.expect_words(")")
        else:
            result = self._evaluate_relation(is_evaluated)
        cursor.leave_nesting()
        return result

    def _evaluate_relation(self, is_evaluated: bool) -> bool:
        cursor = self.cursor
        offset, name = cursor.offset, cursor.parse_name()
        if cursor.accept_word("'"):
            cursor.expect_words("defined")
            return name.lower() in self.symbols
        value = self._get_symbol_value(offset, name, is_evaluated)
        if cursor.word not in _RELATIONAL_OPERATORS:
            if is_evaluated and value not in ("true", "false"):
                raise ParseError(offset, f'the value of symbol "{name}" is not True or False')
            return value == "true"
        relation = cursor.consume_token()
        if relation == "=" and cursor.kind != TokenKind.INTEGER:
            if cursor.kind == TokenKind.STRING:
                return value == cursor.parse_string().lower()
            return value == self._get_symbol_value(cursor.offset, cursor.parse_name(), is_evaluated)
        right = _parse_integer(cursor.word)
        if right is None:
            cursor.raise_expected("an integer")
        cursor.consume_token()
        left = _parse_integer(value)
        if is_evaluated and left is None:
            raise ParseError(offset, f'the value of symbol "{name}" is not an integer')
        return _RELATIONAL_OPERATORS[relation](left or 0, right)

    def _get_symbol_value(self, offset: int, name: str, is_evaluated: bool) -> str:
        """Return the value of the symbol `name`, normalized for comparison: lower-case and unquoted."""
        value = self.symbols.get(name.lower())
        if value is None:
            if is_evaluated and not self.undefined_is_false:
                raise ParseError(offset, f'unknown symbol "{name}"')
            return "false"
        return (value[1:-1].replace('""', '"') if value.startswith('"') else value).lower()
