import pytest
from contexts import parse_source
from hypothesis import given, settings, strategies as st

import adalyze as lal


def parse_unit(text, **options):
    return lal.AnalysisContext(**options).get_from_buffer("test.adb", text)


def test_tokens_and_trivia_are_indexed_separately():
    unit = parse_unit("procedure Foo;  --  Comment")
    assert [(token.kind, token.index, token.token_index, token.trivia_index) for token in unit.iter_tokens()] == [
        ("Procedure", 0, 1, None),
        ("Whitespace", 0, None, 1),
        ("Identifier", 1, 2, None),
        ("Semicolon", 2, 3, None),
        ("Whitespace", 1, None, 2),
        ("Comment", 2, None, 3),
        ("Termination", 3, 4, None),
    ]
    assert (unit.token_count, unit.trivia_count) == (4, 3)
    assert repr(unit.first_token) == "<Token Procedure 'procedure' at 1:1-1:10>"
    assert repr(unit.last_token) == "<Token Termination at 1:28-1:28>"


def test_token_ordering_equivalence_and_ranges():
    unit = parse_unit("procedure Foo is begin FOO; end Foo;")
    first, second, third = (token for token in unit.iter_tokens() if token.is_identifier)
    assert first < second <= third and third > first >= first and first != third and first.is_equivalent(second)
    assert len({first, unit.lookup_token(lal.Sloc(1, 13))}) == 1
    assert first.match("Foo") and not first.match(third) and not first.is_equivalent(unit.first_token)
    assert (
        lal.Token.text_range(first, second)
        == "Foo is begin FOO"
        == "".join(token.text for token in first.range_until(second))
    )
    assert list(second.range_until(first)) == []
    assert first.to_data() == {"kind": "Token", "token_kind": "Identifier", "text": "Foo"}
    with pytest.raises(ValueError, match="different units"):
        first.range_until(parse_unit("x").first_token)


def test_contextual_keyword_is_identifier_only_when_used_as_name():
    root = parse_source("package P is type T is tagged null record; Some : T; end P;")
    assert [token.text for token in root.tokens if token.kind == "Identifier" and not token.is_identifier] == ["tagged"]


def test_with_trivia_false_omits_trivia():
    unit = parse_unit("procedure   Foo; -- c", with_trivia=False)
    assert [token.text for token in unit.iter_tokens()] == ["procedure", "Foo", ";", ""]
    assert unit.lookup_token(lal.Sloc(1, 11)) == unit.first_token == unit.first_token.next.previous


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("ab1 \t\n\r-'\";(é#$", max_size=25))
def test_next_and_previous_agree_with_iteration(text):
    tokens = list(parse_unit(text).iter_tokens())
    assert "".join(token.text for token in tokens) == text
    assert [token.next for token in tokens] == [*tokens[1:], None]
    assert [token.previous for token in tokens] == [None, *tokens[:-1]]
