import pytest
from hypothesis import given, settings, strategies as st

from adalyze.lexer.limits import MAX_DIAGNOSTICS, MAX_SOURCE_LENGTH
from adalyze.lexer.literals import check_numeric_literal, is_common_numeric_literal, scan_numeric_literal
from adalyze.lexer.scanner import scan_text
from adalyze.lexer.token_kinds import DELIMITERS, RESERVED_WORDS, TOKEN_KIND_NAMES, TokenKind


def scan_tokens(text):
    table = scan_text(text)
    assert table.diagnostics == []
    return [(TOKEN_KIND_NAMES[table.kinds[index]], table.get_spelling(index)) for index in range(table.token_count - 1)]


def format_kinds(text):
    return " ".join(kind for kind, _ in scan_tokens(text))


def scan_trivia(text):
    table = scan_text(text)
    rows = zip(table.trivia_kinds, table.trivia_starts, table.trivia_ends, strict=True)
    return [(TOKEN_KIND_NAMES[kind], text[start:end]) for kind, start, end in rows]


def test_tokens_and_trivia_are_separate_sequences():
    text = "procedure Foo;  --  Comment"
    assert scan_tokens(text) == [("Procedure", "procedure"), ("Identifier", "Foo"), ("Semicolon", ";")]
    assert scan_trivia(text) == [("Whitespace", " "), ("Whitespace", "  "), ("Comment", "--  Comment")]
    table_without_trivia = scan_text(text, with_trivia=False)
    assert (table_without_trivia.token_count, table_without_trivia.trivia_count) == (4, 0)


@pytest.mark.parametrize(("word", "kind"), RESERVED_WORDS.items())
def test_reserved_words_match_whole_words_case_insensitively(word, kind):
    table = scan_text(f"{word} {word.upper()} {word}s2 x{word}_x abcdefghijkl{word}")
    assert list(table.kinds)[:-1] == [kind, kind, TokenKind.IDENTIFIER, TokenKind.IDENTIFIER, TokenKind.IDENTIFIER]


def test_post_ada_83_reserved_words_are_identifiers():
    assert format_kinds("abstract interface some synchronized") == "Identifier Identifier Identifier Identifier"


@pytest.mark.parametrize(("spelling", "kind"), DELIMITERS.items())
def test_delimiters(spelling, kind):
    assert list(scan_text(spelling).kinds) == [kind, TokenKind.TERMINATION]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1_000 16#FF_ff# 2#1#E3 1e+6 16:FF:", "Integer Integer Integer Integer Integer"),
        ("1.0 1.0E-3 16#F.8#e1", "Decimal Decimal Decimal"),
        ("1..2", "Integer Doubledot Integer"),
        ("T'('a')", "Identifier Tick Par_Open Char Par_Close"),
        ("T'(''')", "Identifier Tick Par_Open Char Par_Close"),
        ("Interface'('a')", "Identifier Tick Par_Open Char Par_Close"),
        ("('(', ')')", "Par_Open Char Comma Char Par_Close"),
        ("X'Range X'access range", "Identifier Tick Identifier Identifier Tick Identifier Range"),
        ('"a""b" "--" %a%%b% "["03C0"]"', "String String String String"),
        ("'[\"03C0\"]' '[\"\"\"]' 'é'", "Char Char Char"),
        ('["03C0"]_2 A["e9"] Größe', "Identifier Identifier Identifier"),
        ('["12"]', "Brack_Open String Brack_Close"),
        ("$Target", "Identifier"),
        ("A ! B", "Identifier Pipe Identifier"),
        ('f"a\\"\\{"', "Format_String_String"),
        ('f"a{X}b{f"c"}d"', "Format_String_Start Identifier Format_String_Mid Format_String_String Format_String_End"),
        ("end\N{NO-BREAK SPACE}if", "End If"),
    ],
)
def test_token_kinds(text, expected):
    assert format_kinds(text) == expected


@pytest.mark.parametrize(
    ("text", "symbol"),
    [
        ("Put_Line", "put_line"),
        ("GRÖßE", "größe"),
        ('["03A0"]i', "πi"),
        ("ΟΔΟΣ", "οδοσ"),
        ("'A'", "'A'"),
        ("'[\"03C0\"]'", "'π'"),
        ('"AND"', '"and"'),
    ],
)
def test_symbol_normalization_and_lookup(text, symbol):
    table = scan_text(f"; {text} ;")
    assert table.get_symbol(1) == symbol
    assert list(table.find_tokens(symbol)) == [1]


def test_preprocessor_lines_and_a_final_control_z_are_trivia():
    assert scan_trivia("#if X\r\n  #end if;\f\n")[::2] == [("Prep_Line", "#if X"), ("Prep_Line", "#end if;\f")]
    assert format_kinds("null;\f\n\x1a") == "Null Semicolon"


@pytest.mark.parametrize(
    ("text", "invalid_text", "expected_message"),
    [
        ('X := "abc\nY', '"abc', "closing quotation mark"),
        ("A $ B", "$", "Invalid character '$'"),
        ("A \x1a B", "\x1a", "Invalid character"),
        ("A__B", "A__B", "underscore"),
        ("A_ ", "A_", "underscore"),
        ("1__0", "1__0", "underscore"),
        ("16#FF ", "16#FF", "'#'"),
        ("2#102#", "2#102#", "digits of base 2"),
        ("17#1#", "17#1#", "base from 2 to 16"),
    ],
)
def test_lexical_diagnostics(text, invalid_text, expected_message):
    [(start, end, message)] = scan_text(text).diagnostics
    assert text[start:end] == invalid_text
    assert expected_message in message


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_offset_and_line_column_conversion(line_end):
    table = scan_text(line_end.join(["A -- c", "\tB \tC", ""]))
    locations = [table.get_line_column(start) for start in table.starts]
    assert locations == [(1, 1), (2, 9), (2, 17), (3, 1)]
    assert [table.get_offset(*location) for location in locations] == list(table.starts)
    assert table.get_offset(1, 99) == len("A -- c")


def test_diagnostic_count_and_source_length_limits():
    assert len(scan_text("$ " * (2 * MAX_DIAGNOSTICS)).diagnostics) == MAX_DIAGNOSTICS
    table = scan_text("x" * (MAX_SOURCE_LENGTH + 1))
    assert table.token_count == 1
    assert f"{MAX_SOURCE_LENGTH:,}" in table.diagnostics[0][2]


SOURCE_FRAGMENTS = [*"'\"[]{}#:._-%\\\n\r\t\x1a ef1é$", '["03C0"]', '["FFFFFFFF"]', 'f"', "16#", "end", "\ud800"]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text() | st.lists(st.sampled_from(SOURCE_FRAGMENTS)).map("".join))
def test_arbitrary_text_round_trips(text):
    table = scan_text(text)
    spans = [*zip(table.starts, table.ends, strict=True), *zip(table.trivia_starts, table.trivia_ends, strict=True)]
    assert "".join(text[start:end] for start, end in sorted(spans)) == text
    for token in range(table.token_count):
        if symbol := table.get_symbol(token):
            assert token in list(table.find_tokens(symbol))


@given(st.sampled_from(["", "16#", "8#"]), st.text("019aFgE_.#", max_size=6), st.sampled_from(["", "#"]))
def test_common_numeric_literals_are_legal(base, digits, closing):
    spelling = f"{base or 1}{digits}{closing}"
    end = scan_numeric_literal(spelling, 0)
    assert not (is_common_numeric_literal(spelling.encode(), 0, end) and check_numeric_literal(spelling[:end]))
