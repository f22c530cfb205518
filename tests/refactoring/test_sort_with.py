import pytest
from contexts import create_context, get_unit
from refactorings import assert_refactors

from adalyze.refactoring.cleanup.with_order import sort_with_clauses

UNITS = {f"{name.lower()}.ads": f"package {name} is type T is range 0 .. 1; end {name};" for name in "ABCD"}
BODY = "procedure Main is begin null; end Main;\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("with B;\nwith a;\n\nwith D;\nwith C;\n", "with a;\nwith B;\n\nwith C;\nwith D;\n"),
        ("with B; use B;  --  b\nwith A;\n", "with A;\nwith B; use B;  --  b\n"),
        (
            "with B;\nuse type B.T;\npragma Elaborate_All (B);\nwith A;\n",
            "with A;\nwith B;\nuse type B.T;\npragma Elaborate_All (B);\n",
        ),
        ("with B;\nwith A;\nuse A;\nuse B;\n", "with A;\nwith B;\nuse A;\nuse B;\n"),
        ("--  Header\nwith B;\n--  a\nwith A;\n", "--  Header\n--  a\nwith A;\nwith B;\n"),
        ("with D;\n\n--  Group\nwith B;\nwith A;\n", "with D;\n\n--  Group\nwith A;\nwith B;\n"),
        ("with D;\n\n--  b\nwith B;\n--  a\nwith A;\n", "with D;\n\n--  a\nwith A;\n--  b\nwith B;\n"),
        ("with C;\nwith B;\nwith A;\n--  a\n\n", "with B;\nwith C;\nwith A;\n--  a\n\n"),
        (
            "with D;\npragma Warnings (Off);\nwith C;\nwith B;\npragma Warnings (On);\nwith A;\n",
            "with D;\npragma Warnings (Off);\nwith B;\nwith C;\npragma Warnings (On);\nwith A;\n",
        ),
        ("with C;\nwith B; use C;\nwith A;\n", "with C;\nwith B; use C;\nwith A;\n"),
        ("with C;\nwith B;\nwith A; ", "with B;\nwith C;\nwith A; "),
    ],
)
def test_clauses_are_sorted_within_groups(before, after):
    assert_refactors(UNITS | {"main.adb": f"«{before}|{after}»{BODY}"}, sort_with_clauses)


def test_encoding_and_line_endings_are_preserved(tmp_path):
    context = create_context(UNITS | {"main.adb": b"with B;\t-- \xe9\r\nwith A;\r\n" + BODY.encode()}, tmp_path)
    sort_with_clauses(get_unit(context, "main.adb")).write()
    assert (tmp_path / "main.adb").read_bytes() == b"with A;\r\nwith B;\t-- \xe9\r\n" + BODY.encode()
