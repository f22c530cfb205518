import pytest
from contexts import create_context, get_unit
from hypothesis import given, settings, strategies as st

import adalyze
from adalyze import Pattern, PatternError

LIBRARY = {
    "lib.ads": """
        with Ada.Text_IO;
        package Lib is
           package IO renames Ada.Text_IO;
           procedure Say (Text : String) renames Ada.Text_IO.Put_Line;
           procedure Put_Line (Item : Integer);
           procedure Draw (X : Integer; Y : Integer := 0; Z : Integer := 0);
           procedure Beep (Times : Integer := 1);
           type Shape is tagged record Size : Integer; end record;
           function Scaled (Self : Shape; By : Integer) return Integer;
           function "+" (Left, Right : Shape) return Shape;
           type Square is new Shape with null record;
           generic package Stacks is procedure Push (Item : Integer); end Stacks;
           package One is new Stacks;
           package Two is new Stacks;
           Total : Integer;
        end Lib;""",
}


def create_main_unit(statements, declarations=""):
    text = f"""with Ada.Text_IO; use Ada.Text_IO; with Lib; use Lib;
        procedure Main is
           A, B : Integer; N : Natural; S : String := ""; T : Shape; Q : Square; {declarations}
        begin {statements} end Main;"""
    unit = get_unit(create_context(LIBRARY | {"main.adb": text}), "main.adb")
    assert unit.diagnostics == []
    return unit


def search_capture_texts(pattern, statements, declarations="", **restrictions):
    """Return the captured texts of each match, or the text of the match if it has no captures."""
    matches = adalyze.search(create_main_unit(statements, declarations), Pattern(pattern, **restrictions))
    return [" / ".join(map(match.text_of, match.captures)) if match.captures else match.text for match in matches]


@pytest.mark.parametrize(
    ("pattern", "statements", "expected"),
    [
        ("$X := $X + 1", "A := a+1; A := B + 1; B := -- up\n B + 1; A := A + 2;", ["A", "B"]),
        ("$x := $X + 1;", "Lib.Total := Total + 1;", ["Lib.Total"]),
        ("$X := 1000;", "A := 1_000; B := 100;", ["A"]),
        ('$X = "a"', 'if S = "a" or S = "A" then null; end if;', ["S"]),
        ('$X := "$Y"; -- $Z', 'S := "$Y"; S := "Y";', ["S"]),
        ("$_ + $_", "A := (A + B) + 1;", ["(A + B) + 1", "A + B"]),
        ("if $C then $$S end if;", "if A = 1 then null; Beep; end if;", ["A = 1 / null; Beep;"]),
        ("if $C then $$S; end if", "if A = 1 then null; else Beep; end if;", []),
        ("if $C then $S; else $S; end if;", "if A = 1 then B := 2; else b := 2; end if;", ["A = 1 / B := 2;"]),
        ("if $C then $S end if;", "if A = 1 then null; Beep; end if;", []),
        ("$X := $A; $X := $B;", "Beep; A := 1; A := 2; B := 3;", ["A / 1 / 2"]),
        ("Beep; $$BETWEEN Beep;", "Beep; A := 1; B := 2; Beep; null; Beep;", ["A := 1; B := 2;"]),
        ("Beep; $$REST", "null; Beep; A := 1; B := 2;", ["A := 1; B := 2;"]),
        ("loop $$A exit; $$B end loop;", "loop null; exit; end loop; loop null; end loop;", ["null; / "]),
        (
            "case $X is $$_ when others => null; end case;",
            "case A is when 1 => Beep; when others => null; end case;",
            ["A"],
        ),
        ("when others => null;", "null; exception when others => null;", ["when others => null;"]),
        ("($$ITEMS)", "T := (Size => 1); A := (1);", ["Size => 1"]),
        ("(if $C then $A else $B)", "A := (if A > B then 1 else 2);", ["A > B / 1 / 2"]),
        ("$A & $B", 'S := S & "x" & "y";', ['S & "x" / "y"']),
        ('$$A & "x" & $$B', 'S := S & "x" & "y" & S;', ['S / "y" & S']),
        ("$A'First .. $A'Last", "for I in S'First .. S'Last loop S (1 .. S'Last) := S; end loop;", ["S"]),
        (
            "with function $F return $T is <>;",
            "declare generic with function G return Float is <>; procedure P; begin null; end;",
            ["G / Float"],
        ),
        ("$X'Length", "A := S'Length + S'Last;", ["S"]),
        ("$F ($N => $V)", "Draw (X => 1); Draw (2);", ["Draw / X / 1"]),
        ("Total", "Total := Lib.Total; T.Size := 1;", ["Total", "Lib.Total"]),
        ("Size", "T.Size := 1;", []),
        ("T.Size", "T.Size := Q.Size;", ["T.Size"]),
        ("Unknown.Call ($X)", "Unknown.Call (1); Unknown.Other (2);", ["1"]),
    ],
)
def test_pattern_matches_syntax(pattern, statements, expected):
    assert search_capture_texts(pattern, statements) == expected


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("$X : constant $T := $V;", ["C / Float / 1.0"]),
        ("$$XS : Integer;", ["A, B"]),
        (
            "procedure $P ($$PARAMS) is $$D begin $$S end $P;",
            ["P / X : Integer; Y : Float /  / null;", "R /  /  / null;"],
        ),
        ("procedure $P ($X : in Integer; $$_) is begin null; end;", ["P / X"]),
        ("with Ada.$U;", ["Text_IO"]),
        ("with $U;", ["Ada.Text_IO", "Lib"]),
        ("pragma Inline ($P);", ["P"]),
    ],
)
def test_pattern_matches_declarations(pattern, expected):
    declarations = """C : constant Float := 1.0; procedure P (X : Integer; Y : Float) is begin null; end P;
        pragma Inline (P); procedure R is begin null; end;"""
    assert [
        capture_text
        for capture_text in search_capture_texts(pattern, "null;", declarations)
        if not capture_text.startswith("Main")
    ] == expected


@pytest.mark.parametrize(
    ("pattern", "statements", "expected"),
    [
        (
            "Ada.Text_IO.Put_Line ($X)",
            """Put_Line ("a"); Ada.Text_IO.Put_Line (Item => "b"); IO.Put_Line ("c"); Say (Text => "d");
            Put_Line (5); Put_Line (Standard_Error, "e");""",
            ['"a"', '"b"', '"c"', '"d"'],
        ),
        ("Lib.IO.Put_Line (Item => $X)", 'Put_Line ("a"); Say (Text => "b"); Put_Line (Item => 5);', ['"a"', '"b"']),
        ("Lib.Say ($X)", 'Put_Line ("a"); Say ("b");', ['"b"']),
        ("Put_Line ($X)", 'Put_Line (5); IO.Put_Line ("a"); Say ("b");', ["5", '"a"']),
        ("Ada.Text_IO.$F ($$_)", 'Put ("a"); IO.New_Line; Put_Line (5);', ["Put", "New_Line"]),
        ("Lib.Draw ($X, $Y)", "Draw (Y => 2, X => 1); Draw (3, Z => 4); Draw (5);", ["1 / 2"]),
        ("Lib.Draw ($$OTHERS, Y => $Y)", "Draw (1, 2, 3); Draw (4);", ["1, 3 / 2"]),
        ("Lib.Beep ($$ARGS)", "Beep; Beep (2); Beep (Times => 3);", ["", "2", "Times => 3"]),
        ("Lib.Scaled ($S, $K)", "A := T.Scaled (1) + Scaled (Q, By => 2);", ["T / 1", "Q / 2"]),
        ("$S.Scaled ($K)", "A := T.Scaled (1) + Scaled (Q, 2);", ["T / 1"]),
        ('Lib."+" ($L, $R)', 'T := T + T; A := A + B; T := "+" (Right => T, Left => T);', ["T / T", "T / T"]),
        ("Lib.One.Push ($X)", "One.Push (1); Two.Push (2);", ["1"]),
        ("Lib.Stacks.Push ($X)", "One.Push (1); Two.Push (2);", ["1", "2"]),
        ("Lib.Total", "Total := 1; declare Total : Integer; begin Total := Lib.Total; end;", ["Total", "Lib.Total"]),
    ],
)
def test_names_match_by_denoted_entity(pattern, statements, expected):
    assert search_capture_texts(pattern, statements) == expected


@pytest.mark.parametrize(
    ("restrictions", "expected"),
    [
        ({"kinds": {"V": adalyze.IntLiteral}}, ["1"]),
        ({"kinds": {"$v": "stringliteral|IntLiteral"}}, ["1", '"a"']),
        ({"types": {"V": "Integer"}}, ["1", "N", "B"]),
        ({"types": {"V": "Natural"}}, ["N"]),
        ({"types": {"V": "String"}}, ['"a"']),
        ({"types": {"V": "Lib.Shape"}}, ["T"]),
        ({"types": {"V": "Lib.Shape'Class"}}, ["T", "Q"]),
        ({"types": {"V": "Integer"}, "where": {"V": lambda node: node.text != "N"}}, ["1", "B"]),
    ],
)
def test_restrictions_filter_captures(restrictions, expected):
    assert (
        search_capture_texts("$_ := $V", 'A := 1; A := N; A := B; S := "a"; T := T; Q := Q;', **restrictions)
        == expected
    )


def test_match_exposes_nodes_and_captures():
    unit = create_main_unit("Draw (1, 2, 3);")
    [match] = adalyze.search(unit, "Draw ($X, $$REST)")
    assert (match["x"].text, [node.text for node in match["$$REST"]]) == ("1", ["2", "3"])
    assert match.sloc_range == match.node.sloc_range
    assert Pattern("Draw ($$_)").match(match.node).text == "Draw (1, 2, 3)"
    assert Pattern("1").match(match.node) is None


def test_many_sequence_metavariables_terminate_on_long_list():
    assert (
        search_capture_texts("begin $$A Beep; $$B Beep; $$C Beep; $$D exit; $$E end;", f"begin {'Beep; ' * 400} end;")
        == []
    )


@pytest.mark.parametrize(
    ("pattern", "restrictions", "message"),
    [
        (" -- nothing", {}, "<pattern>:1:1: the pattern has no code"),
        ("F ($)", {}, "<pattern>:1:4: a metavariable must be"),
        ("F ($$$X)", {}, "<pattern>:1:4: a metavariable must be"),
        ("Get_$X", {}, "<pattern>:1:5: a metavariable cannot be part of an identifier"),
        ("F ($X", {}, "<pattern>:1:6: "),
        ("if $C then\n   $$S\nend loop;", {}, "<pattern>:3:"),
        ("1 .. 2 when True", {}, "<pattern>:1:"),
        ("1 + $$X", {}, "<pattern>:1:5: $$X is allowed only where the grammar has a list"),
        ("F ($X, $$X)", {}, "<pattern>:1:8: $X and $$X cannot share a name"),
        ("1" + "+1" * 200, {}, "nested more than 100 deep"),
        ("F (" + "$X, " * 60 + "1)", {}, "more than 50 metavariables"),
        ("X" * 20_000, {}, "longer than 10,000 characters"),
        ("F ($X)", {"kinds": {"Y": "Expr"}}, "cannot restrict $Y"),
        ("F ($X)", {"kinds": {"X": "StringLit"}}, "did you mean StringLiteral?"),
        ("F ($X)", {"types": {"X": "Shape"}}, '"Shape" is not the full name of a type'),
        ("F ($X)", {"types": {"X": "'(.."}}, "is not the full name of a type"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_invalid_pattern_raises_pattern_error(pattern, restrictions, message):
    with pytest.raises(PatternError) as exception_info:
        search_capture_texts(pattern, "null;", **restrictions)
    assert message in str(exception_info.value)


PATTERN_TOKENS = (
    "$X $$S $_ $ ( ) ; , . : := => & + ' \" A Lib if then end is when case loop begin procedure with 1 \n -- é"
)
FUZZ_UNIT = create_main_unit('if A = 1 then Draw (1, Y => 2); S := S & "a"; end if;')


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PATTERN_TOKENS.split(" ")), max_size=7).map(" ".join))
def test_arbitrary_text_parses_or_raises_error_with_location(text):
    try:
        pattern = Pattern(text)
    except PatternError as error:
        assert str(error).startswith("<pattern>:")
    else:
        assert all(match.text in FUZZ_UNIT.text for match in adalyze.search(FUZZ_UNIT, pattern))


def test_operator_call_pattern_skips_operand_that_is_not_one_node():
    operators = 'function "&" (L, R : T) return T; function "+" (L, R : T) return T;'
    source = f"package P is type T is null record; {operators} A, B : T; X : T := A & B + B; Y : T := B + A & A; end P;"
    unit = adalyze.AnalysisContext().get_from_buffer("p.ads", source)
    assert [match.text for match in adalyze.search(unit, 'P."+" ($L, $R)')] == ["B + A"]
