import pytest
from hypothesis import given, settings, strategies as st

import adalyze
from adalyze.lexer.encoding import decode_bytes

TEXT = "package Café is\r\n   Größe : Integer;\r\nend Café;"


@pytest.mark.parametrize(
    ("encoding", "bom"),
    [("utf-8", False), ("utf-8", True), ("iso8859-1", False), ("utf-16-le", True), ("utf-16-be", True)],
)
def test_detected_encoding_round_trips(encoding, bom):
    data = ("\ufeff" * bom + TEXT).encode(encoding)
    assert decode_bytes(data) == (TEXT, encoding, bom)
    assert decode_bytes(data).encode() == data


@pytest.mark.parametrize("charset", ["utf-8-sig", "UTF-16", "utf-32", "cp1252"])
def test_explicit_charset_round_trips(charset):
    decoded = decode_bytes(TEXT.encode(charset), charset)
    assert (decoded.text, decoded.encode()) == (TEXT, TEXT.encode(charset))


@pytest.mark.parametrize("charset", ["klingon", "hex", "a\0"])
def test_unknown_charset(charset):
    with pytest.raises(adalyze.UnknownCharset):
        decode_bytes(b"", charset)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from([b"", b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"]), st.binary(max_size=40))
def test_arbitrary_bytes_round_trip(bom, data):
    assert decode_bytes(bom + data).encode() == bom + data


def test_sloc_comparison_containment_and_formatting():
    start, end = adalyze.Sloc(1, 9), adalyze.Sloc(2, 1)
    sloc_range = adalyze.SlocRange(start, end)
    assert start < end and not adalyze.Sloc(0, 0) and start in sloc_range and end not in sloc_range
    assert "%s" % sloc_range == "1:9-2:1"  # noqa: UP031
    assert {sloc_range, adalyze.SlocRange(adalyze.Sloc(1, 9), end)} == {sloc_range}
    assert str(adalyze.Diagnostic(sloc_range, "Missing ';'")) == "1:9-2:1: Missing ';'"


@pytest.mark.parametrize(("prefix", "charset"), [(b"\xef\xbb\xbf", None), (b"", "utf-8")])
def test_invalid_utf_8_byte_in_comment_is_accepted(prefix, charset):
    data = prefix + b"package Caf\xc3\xa9 is C : Character := '\"'; -- \"Caf\xe9\nend;"
    unit = adalyze.AnalysisContext().get_from_buffer("a.ads", data, charset)
    assert (unit.diagnostics, unit.root.find(adalyze.DefiningName).text) == ([], "Caf\xe9")
    assert decode_bytes(data, charset).encode() == data


def test_invalid_utf_8_byte_outside_comment_is_an_error():
    unit = adalyze.AnalysisContext().get_from_buffer("a.ads", b'-- \xe9\nS : String := "--\xe9";', "utf-8")
    assert list(map(str, unit.diagnostics)) == [
        '2:18-2:18: Could not decode source as "utf-8": invalid byte 0xe9 outside a comment'
    ]


@given(st.text(st.characters(min_codepoint=1, exclude_categories=["Cs"])))
def test_valid_utf_8_is_never_taken_for_latin_1(text):
    assert decode_bytes(f"{text}é".encode()).encoding == "utf-8"
