"""The kinds of tokens, their classes, and their names in the public API."""

from enum import IntEnum
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64


class TokenKind(IntEnum):
    """The value is the code that a token table stores."""

    TERMINATION = 0

    # Trivia.
    LEXING_FAILURE = 1
    WHITESPACE = 2
    COMMENT = 3
    PREP_LINE = 4

    # Literals.
    INTEGER = 5
    DECIMAL = 6
    STRING = 7
    CHAR = 8
    FORMAT_STRING_STRING = 9
    FORMAT_STRING_START = 10
    FORMAT_STRING_MID = 11
    FORMAT_STRING_END = 12

    # Delimiters.
    PAR_OPEN = 13
    PAR_CLOSE = 14
    BRACK_OPEN = 15
    BRACK_CLOSE = 16
    SEMICOLON = 17
    COLON = 18
    COMMA = 19
    DOUBLEDOT = 20
    ASSIGN = 21
    DOT = 22
    DIAMOND = 23
    ARROW = 24
    EQUAL = 25
    NOTEQUAL = 26
    LT = 27
    LTE = 28
    GT = 29
    GTE = 30
    PLUS = 31
    MINUS = 32
    POWER = 33
    MULT = 34
    DIVIDE = 35
    AMP = 36
    TICK = 37
    PIPE = 38
    LABEL_START = 39
    LABEL_END = 40
    TARGET = 41

    # The reserved words of Ada 83.
    ABORT = 42
    ABS = 43
    ACCEPT = 44
    ACCESS = 45
    ALL = 46
    AND = 47
    ARRAY = 48
    AT = 49
    BEGIN = 50
    BODY = 51
    CASE = 52
    CONSTANT = 53
    DECLARE = 54
    DELAY = 55
    DELTA = 56
    DIGITS = 57
    DO = 58
    ELSE = 59
    ELSIF = 60
    END = 61
    ENTRY = 62
    EXCEPTION = 63
    EXIT = 64
    FOR = 65
    FUNCTION = 66
    GENERIC = 67
    GOTO = 68
    IF = 69
    IN = 70
    IS = 71
    LIMITED = 72
    LOOP = 73
    MOD = 74
    NEW = 75
    NOT = 76
    NULL = 77
    OF = 78
    OR = 79
    OTHERS = 80
    OUT = 81
    PACKAGE = 82
    PRAGMA = 83
    PRIVATE = 84
    PROCEDURE = 85
    RAISE = 86
    RANGE = 87
    RECORD = 88
    REM = 89
    RENAMES = 90
    RETURN = 91
    REVERSE = 92
    SELECT = 93
    SEPARATE = 94
    SUBTYPE = 95
    TASK = 96
    TERMINATE = 97
    THEN = 98
    TYPE = 99
    USE = 100
    WHEN = 101
    WHILE = 102
    WITH = 103
    XOR = 104

    # All the following kinds are identifiers: older code uses the words reserved after Ada 83 as names.
    IDENTIFIER = 105
    ABSTRACT = 106
    ALIASED = 107
    INTERFACE = 108
    OVERRIDING = 109
    PARALLEL = 110
    PROTECTED = 111
    REQUEUE = 112
    SOME = 113
    SYNCHRONIZED = 114
    TAGGED = 115
    UNTIL = 116


TOKEN_KINDS: Final = vec[TokenKind](list(TokenKind))  # By code.

# Plain integers, because compiled code compares them much faster than enum members.
_FIRST_LITERAL: Final = TokenKind.INTEGER.value
_FIRST_DELIMITER: Final = TokenKind.PAR_OPEN.value
_FIRST_RESERVED_WORD: Final = TokenKind.ABORT.value
_FIRST_IDENTIFIER: Final = TokenKind.IDENTIFIER.value


def is_identifier(kind: TokenKind) -> bool:
    """Whether the token can be a name: an identifier, or a word that was reserved after Ada 83."""
    code: i64 = kind
    return code >= _FIRST_IDENTIFIER


def is_word(kind: TokenKind) -> bool:
    """Whether the token is a reserved word or an identifier."""
    code: i64 = kind
    return code >= _FIRST_RESERVED_WORD


def is_literal(kind: TokenKind) -> bool:
    """Whether the token is a numeric, character or string literal, or a part of an interpolated string."""
    code: i64 = kind
    return _FIRST_LITERAL <= code < _FIRST_DELIMITER


# The value of `Token.kind`, by code.
TOKEN_KIND_NAMES: Final = tuple(["Identifier" if is_identifier(kind) else kind.name.title() for kind in TOKEN_KINDS])

RESERVED_WORDS: Final = {
    kind.name.lower(): kind for kind in TOKEN_KINDS if is_word(kind) and kind != TokenKind.IDENTIFIER
}

DELIMITERS: Final = dict(
    zip(
        "( ) [ ] ; : , .. := . <> => = /= < <= > >= + - ** * / & ' | << >> @".split(),
        TOKEN_KINDS[_FIRST_DELIMITER:_FIRST_RESERVED_WORD],
        strict=True,
    )
)
