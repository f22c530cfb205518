"""Tests suggestions, the filtering of cascaded errors, and suppression comments."""

import pickle

import pytest
from contexts import EXAMPLE, create_context, get_unit
from findings import apply_suggestion, assert_marked_errors, assert_marked_findings, check_sources
from hypothesis import given, settings, strategies as st

import adalyze

LIBRARY = {
    "shapes.ads": """
        package Shapes is
           type Length is range 0 .. 9;
           type Box is tagged record Width : Length; end record;
           procedure Resize (B : Box) is null;
           package Colors is Black : constant := 0; end Colors;
        end Shapes;
        """,
    "shapes-solid.ads": "package Shapes.Solid is Faces : Integer; end Shapes.Solid;",
}


def create_main_source(context_clause, declarations, statement="null;"):
    return f"{context_clause}\nprocedure Main is\n   {declarations}\nbegin\n   {statement}\nend Main;\n"


@pytest.mark.parametrize(
    ("source", "expected_kind", "expected_name"),
    [
        (create_main_source("", "X : Shapes.Length;"), "with", "Shapes"),
        (create_main_source("", "", "Shapes.Solid.Faces := 1;"), "with", "Shapes.Solid"),
        (create_main_source("with Shapes;", "", "Shapes.Solid.Faces := 1;"), "with", "Shapes.Solid"),
        (create_main_source("with Shapes; use Shapes;", "", "Solid.Faces := 1;"), "with", "Shapes.Solid"),
        (create_main_source("", "", 'Put_Line ("a");'), "with", "Ada.Text_IO"),
        (create_main_source("with Shapes;  -- a comment", "X : Length;"), "use", "Shapes"),
        (create_main_source("with Shapes;", "X : Integer := Black;"), "use", "Shapes.Colors"),
        (create_main_source("", "package Local is N : Integer; end Local;", "N := 1;"), "use", "Local"),
        (create_main_source("with Shapes;", "X : Shapes.Length;", "X := X + 1;"), "use type", "Shapes.Length"),
        (
            create_main_source("with Shapes;", "B : Shapes.Box; procedure Resize is null;", "Resize (B);"),
            "use",
            "Shapes",
        ),
        (create_main_source("with Shapes;\nuse Shapes.Solid;", ""), "with", "Shapes.Solid"),
        (create_main_source("", "Count : Integer;", "Cuont := 1;"), "spelling", "Count"),
        (create_main_source("", "X : Intger;"), "spelling", "Integer"),
        (create_main_source("with Shapes;", "X : Shapes.Lenght;"), "spelling", "Length"),
        (create_main_source("with Shapes;", "B : Shapes.Box;", "B.Widht := 1;"), "spelling", "Width"),
        (create_main_source("with Shapes;", "B : Shapes.Box;", "B.Resise;"), "spelling", "Resize"),
        (create_main_source("with Shaeps;", "X : Shapes.Length;"), "spelling", "Shapes"),
        ("procedure Main is begin null; end Mian;", "spelling", "Main"),
    ],
)
@pytest.mark.parametrize("line_ending", ["\n", "\r\n"])
def test_applying_first_suggestion_removes_error(source, expected_kind, expected_name, line_ending):
    context, (finding,) = check_sources(
        {**LIBRARY, "main.adb": source.replace("\n", line_ending)}, disable=["warnings"]
    )
    suggestion = finding.suggestions[0]
    assert (suggestion.kind, suggestion.name) == (expected_kind, expected_name)
    unit = get_unit(context, "main.adb")
    unit.reparse(apply_suggestion(unit, suggestion))
    assert adalyze.check(unit, disable=["warnings"]) == []
    assert unit.text.count("\n") == unit.text.count(line_ending)


def test_no_match_finding_has_note_for_each_candidate():
    (finding,) = assert_marked_errors("""
        procedure Main is
           procedure Put (X : Integer) is null;
           procedure Put (X, Y : Float) is null;
        begin
           Put (True);  --! no-match
        end Main;
        """)
    assert sorted(note.sloc_range.start.line for note in finding.notes) == [2, 3]
    assert pickle.loads(pickle.dumps(finding)) == finding


@pytest.mark.parametrize(
    "files",
    [
        """
        with Gone; use Gone;  --! missing-unit
        procedure Main is
           X : Gone.T := Make (1) + 2;
        begin
           Put (X.Part);
        end Main;
        """,
        """
        procedure Main is
           use Gone;  --! undeclared
        begin
           Put (1);
        end Main;
        """,
        """
        procedure Main is
           X : Gone;  --! undeclared
           procedure P (A : Integer) is null;
        begin
           X := X + 1;
           P (X.Part (2));
        end Main;
        """,
        """
        procedure Main is
           X : Integer;
           X : Boolean;  --! duplicate
        begin
           X := 1;
        end Main;
        """,
        """
        procedure Main is
           X Integer := 1;  --! syntax
        begin
           X := X + 1;
        end Main;
        """,
        {
            "p.ads": "package P is\n X : := 1;  --! syntax\n procedure Q (A : Integer);\nend P;",
            "main.adb": "with P; procedure Main is begin P.X := 1; end Main;",
        },
        """
        procedure Main is
           type R is record A : Integer; A : Integer; end record;  --! duplicate
           X : R := (A => 1);
        begin X := X; end Main;
        """,
        {
            "p.ads": "package P is type T is range 1 .. 9; end P;",
            "q.ads": "with P; package Q is\n X : T;  --! undeclared\n Y : P.T := 1 + 1; end Q;",
        },
        {"p.adb": "package body P is  --! missing-unit\n X : T := Y; end P;"},
        {"p-c.ads": "package P.C is  --! missing-unit\n X : T := Y; end P.C;"},
    ],
)
def test_cascaded_errors_are_not_reported(files):
    assert len(assert_marked_findings(files)) == 1


def test_uses_of_one_undeclared_name_are_merged_into_one_finding():
    (total_finding, text_io_finding) = assert_marked_findings("""
        procedure Main is
        begin
           Total := 1;                 --! undeclared
           Total := Total + 1;
           Ada.Text_IO.New_Line;       --! undeclared
           Ada.Text_IO.Put ("a");
        end Main;
        """)
    assert (len(total_finding.notes), len(text_io_finding.notes)) == (2, 1)


def test_syntax_error_in_simple_statement_does_not_hide_other_errors():
    assert_marked_findings("""
        procedure Main is
           X : Integer := True;  --! type-mismatch
        begin
           X := (1 + ;           --! syntax
           X := 2.0;             --! type-mismatch
        end Main;
        """)


def test_suppression_comment_applies_to_same_or_next_line():
    assert_marked_errors("""
        procedure Main is
           A : Integer := True;  -- adalyze: ignore
           B : Integer := True;  -- adalyze: ignore[type-mismatch, exit]
           C : Integer := True;  -- adalyze: ignore[exit]  --! type-mismatch
           --  ADALYZE: IGNORE
           D : Integer := True;
           E : Integer := "-- adalyze: ignore";  --! type-mismatch
        begin null; end Main;
        """)


def test_findings_are_updated_after_reparse():
    context = create_context({"p.ads": "package P is end P;", "q.ads": "with P; package Q is X : P.T; end Q;"})
    assert [finding.rule for finding in adalyze.check(context)] == ["undeclared"]
    get_unit(context, "p.ads").reparse("package P is type T is null record; end P;")
    assert adalyze.check(context) == []


def test_unknown_rule_name_raises_rule_error():
    with pytest.raises(adalyze.RuleError, match='no rule "hidding"'):
        adalyze.check([], enable=["hidding"])


EXAMPLE_SOURCES = {file.name: file.read_text() for file in (EXAMPLE / "src").iterdir()}
EXAMPLE_CONTEXT = create_context(EXAMPLE_SOURCES)


@settings(max_examples=120, derandomize=True, deadline=None)
@given(st.sampled_from(sorted(EXAMPLE_SOURCES)), st.integers(0, 10_000), st.sampled_from([0, 2]))
def test_deleted_or_duplicated_token_causes_at_most_two_errors(name, token_index, repeat_count):
    unit = get_unit(EXAMPLE_CONTEXT, name)
    tokens = list(unit.iter_tokens())
    code_tokens = [token for token in tokens if not token.is_trivia]
    mutated_token = code_tokens[token_index % len(code_tokens)]
    unit.reparse(
        "".join(f" {token.text} " * repeat_count if token == mutated_token else token.text for token in tokens)
    )
    errors = adalyze.check(unit, disable=["warnings"])
    unit.reparse(EXAMPLE_SOURCES[name])
    assert len(errors) <= 2


def test_package_body_without_the_word_body_is_one_error():
    unit = get_unit(EXAMPLE_CONTEXT, "shapes.adb")
    unit.reparse(EXAMPLE_SOURCES["shapes.adb"].replace("package body", "package"))
    errors = adalyze.check(unit, disable=["warnings"])
    unit.reparse(EXAMPLE_SOURCES["shapes.adb"])
    assert [error.message for error in errors] == ["a package declaration cannot contain a body"]
