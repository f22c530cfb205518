"""Validation of the new name of an entity."""

from collections.abc import Iterator

from adalyze.analysis.queries.model import Entity, EntityKind
from adalyze.analysis.queries.subprograms import (
    get_parameter_type,
    get_primitive_owner_types,
    get_profile,
    is_same_type,
)
from adalyze.lexer.scanner import scan_text
from adalyze.lexer.token_kinds import RESERVED_WORDS
from adalyze.providers.base import is_unit_name
from adalyze.rewriting.errors import Reason, RefactoringError, create_node_reason
from adalyze.syntax.node import Node

# The revision that reserved each word added after Ada 83. The RM reserves `parallel`, even where GNAT accepts it.
_RESERVED_SINCE = {
    **dict.fromkeys(("abstract", "aliased", "protected", "requeue", "tagged", "until"), 95),
    **dict.fromkeys(("interface", "overriding", "synchronized"), 2005),
    "some": 2012,
    "parallel": 2022,
}
_EQUALITY_OPERATORS = ('"="', '"/="')


def parse_new_name(new_name: str, declaration: Node, language_version: int | None) -> str:
    """Return the symbol of `new_name`. Raises RefactoringError unless it is an identifier or a quoted operator."""
    tokens = scan_text(new_name, False)
    symbol = tokens.get_symbol(0)
    is_one_token = tokens.token_count == 2 and tokens.get_spelling(0) == new_name and not tokens.diagnostics
    lowercase_name = new_name.lower()
    if lowercase_name in RESERVED_WORDS and _RESERVED_SINCE.get(lowercase_name, 0) <= (language_version or 2022):
        message = f'"{new_name}" is a reserved word'
    elif not is_one_token or not (symbol.startswith('"') or is_identifier(symbol)):
        message = f"{new_name!r} is neither an identifier nor an operator in quotes"
    else:
        return symbol
    raise RefactoringError([create_node_reason(declaration, message)])


def is_identifier(symbol: str) -> bool:
    return is_unit_name(symbol) and "." not in symbol if symbol.isascii() else symbol[0].isalpha()


def quote_name(name: str) -> str:
    return name if name.startswith(('"', "'")) else f'"{name}"'


def check_entity_name(entity: Entity, symbol: str) -> Iterator[Reason]:
    """Yield the reasons why `entity` cannot be named `symbol`, regardless of its references."""
    if entity.symbol.startswith("'"):
        yield create_node_reason(entity.name, "a character literal cannot be renamed: string literals may depend on it")
    elif entity.symbol == '"="' and _replaces_predefined_equality(entity):
        message = 'this "=" overrides the predefined one, which membership tests and enclosing types would call instead'
        yield create_node_reason(entity.name, message)
    elif symbol in _EQUALITY_OPERATORS:
        yield create_node_reason(
            entity.name, 'the new name cannot be "=" or "/=": that would change the semantics of equality'
        )
    elif symbol.startswith('"') and not _can_be_operator(entity, symbol):
        yield create_node_reason(entity.name, f"{symbol} requires a function with its operand count and no defaults")


def _replaces_predefined_equality(entity: Entity) -> bool:
    profile = get_profile(entity)
    left, right = (get_parameter_type(profile, index) for index in (0, profile.parameter_count - 1))
    return is_same_type(left, right) and bool(get_primitive_owner_types(entity))


def _can_be_operator(entity: Entity, symbol: str) -> bool:
    """Return whether `entity` can have the operator `symbol` as its name (RM 6.1(9), 6.6(3, 4), 10.1.1(17))."""
    unit = entity.scope.unit
    if entity.kind != EntityKind.SUBPROGRAM or (unit is not None and unit.entity is entity):
        return False
    profile = get_profile(entity)
    operand_counts = (1,) if symbol in ('"abs"', '"not"') else (1, 2) if symbol in ('"+"', '"-"') else (2,)
    return (
        profile.is_function
        and profile.parameter_count == profile.required_count
        and profile.parameter_count in operand_counts
    )
