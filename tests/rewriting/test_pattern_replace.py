import pytest
from contexts import create_context, get_unit
from refactorings import assert_refactors, get_first_refusal

import adalyze

LOGS_SOURCE = """
    package Logs is
       procedure Info (Text : String; Level : Integer := 0);
       procedure Info (Number : Integer);
       procedure Flush (Times : Integer := 1);
       function Twice (X : Integer) return Integer;
    end Logs;"""


def create_main_files(statements):
    header = 'with Logs; use Logs;\nprocedure Main is\n   A, B : Integer; S : String := ""; Ok : Boolean;\nbegin\n'
    return {"logs.ads": LOGS_SOURCE, "main.adb": f"{header}   {statements}\nend Main;"}


@pytest.mark.parametrize(
    ("pattern", "template", "statements"),
    [
        ("$X = False", "not $X", "Ok := «(A > B) = False|not (A > B)» or «Ok = False|not Ok»;"),
        ("Twice ($X)", "2 * $X", "A := «Twice (A + B)|(2 * (A + B))» ** 2;"),
        ("Twice ($X)", "$X + $X", "A := «Twice (Twice (X => B))|B + B + (B + B)»;"),
        ("Twice ($X)", "0", "A := «Twice (B + 1)|0»;"),
        ("Flush ($$ARGS)", "Info (S, $$ARGS)", "«Flush|Info (S)»; «Flush (2)|Info (S, 2)»;"),
        ("Info (S, $$ARGS)", "Flush ($$ARGS)", "«Info (S)|Flush»; «Info (S, 2)|Flush (2)»;"),
        ("Flush ($N)", "A := $N; B := $N;", "«Flush (2);|A := 2; B := 2;»"),
        ("Flush ($N);", "Info ($N)", "«Flush (2);|Info (2);»"),
        ("$X := $X + 1", "$X := @ + 1", "«A := A + 1;|A := @ + 1;»"),
        ("Flush ($N);", "if Ok then Info ($N); end if", "«Flush (2);|if Ok then Info (2); end if;»"),
        ("Flush ($N)", "A := $N", "«Flush (2);|A := 2;»"),
        (
            "if True then $$S end if;",
            "$$S",
            "«if True then\n      Flush;\n      A := 1;\n   end if;|Flush;\n   A := 1;»",
        ),
        ("Flush ($$A); $$S", "$$S; Flush ($$A);", "«Flush (1);|Flush (1);»"),
        ("$A'First .. $A'Last", "$A'Range", "S («S'First .. S'Last|S'Range») := S;"),
        ("Flush", "", "A := 1;«\n   Flush;|»"),
        ("Flush;", "", "if Ok then «Flush;|null;» end if;"),
        ("Info ($X & $Y)", 'Info ($X & "{$}" & $Y)', '«Info (S & "a" & S)|Info (S & "a" & "{$}" & S)»;'),
        ("$X := $V; $X := $W;", "$X := $W;", "«A := 1;|A := 2;»  -- one«\n   A := 2;|»"),
        ("Info ($X, $Y)", "Info ($X)", "«Info (S,  -- {why}\n         2)|-- {why}\n   Info (S)»;"),
        (
            "if not $C then $$A else $$B end if;",
            "if $C then\n   $$B;\nelse\n   $$A\nend if;",
            "«if not Ok then\n      --  Rare.\n      A := 1;"
            "  -- one\n   else\n      A := 2;\n      --  Then.\n      B := 2;\n   end if;"
            "|if Ok then\n      A := 2;\n      --  Then.\n      B := 2;\n   else\n      --  Rare.\n      A := 1;"
            "  -- one\n   end if;»",
        ),
        (
            "begin Flush; $$S end;",
            "begin\n   $$S\n   Info (1);\nend;",
            "«begin Flush; end;|begin\n      Info (1);\n   end;»",
        ),
    ],
)
def test_replace_substitutes_template(pattern, template, statements):
    assert_refactors(
        create_main_files(statements),
        lambda context: adalyze.replace(context, pattern, template),
        check_idempotence=False,
    )


def test_replace_adds_required_with_clause():
    files = {
        "logs.ads": LOGS_SOURCE,
        "a.adb": """
            with Ada.Text_IO; use Ada.Text_IO;
            «|with Logs;
            »procedure A is
            begin
               «Put_Line (Item => "a")|Logs.Info ("a")»;
            end A;""",
        "b.ads": "with Logs;\nprocedure B;",
        "b.adb": 'with Ada.Text_IO;\nprocedure B is begin «Ada.Text_IO.Put_Line ("b")|Logs.Info ("b")»; end B;',
    }
    assert_refactors(files, lambda context: adalyze.replace(context, "Ada.Text_IO.Put_Line ($X)", "Logs.Info ($X)"))


@pytest.mark.parametrize(
    ("pattern", "template", "statements", "reason"),
    [
        ("Flush", "Flash", "Flush;", "the result would have an error"),
        (
            "Twice ($X)",
            "S",
            "Info (Twice (1));",
            'at main.adb:5:4, "Info" would come to denote the declaration at logs.ads:2',
        ),
        (
            "B := $X;",
            "declare A : Integer := 1; begin B := $X + A; end;",
            "B := A;",
            '"A" would come to denote a declaration that the change inserts',
        ),
        ("Twice ($X)", "null;", "A := Twice (1);", "the result would not parse"),
    ],
)
def test_unsafe_replacement_is_refused(pattern, template, statements, reason):
    refusal = get_first_refusal(
        create_main_files(statements), lambda context: adalyze.replace(context, pattern, template)
    )
    assert refusal.startswith(f"main.adb:5: {reason}")


def test_replace_refuses_non_preelaborated_dependency_of_pure_unit():
    files = {"logs.ads": LOGS_SOURCE, "p.ads": "package P with Pure is function F return Integer is (2); end P;"}
    assert "preelaborated" in get_first_refusal(files, lambda context: adalyze.replace(context, "2", "Logs.Twice (1)"))


def test_replace_without_check_allows_unresolved_name():
    unit = get_unit(create_context(create_main_files("Flush;")), "main.adb")
    assert "+   Flash;" in adalyze.replace(unit, "Flush", "Flash", check=False).diff()


@pytest.mark.parametrize(
    ("template", "message"),
    [("F ($Y)", "1:4: the pattern does not capture $Y"), ("F ($$X)", "1:4: the pattern"), ("F ($X", "1:6: ")],
)
def test_invalid_template_raises_pattern_error(template, message):
    with pytest.raises(adalyze.PatternError) as exception_info:
        adalyze.replace([], "G ($X)", template)
    assert str(exception_info.value).startswith(f"<template>:{message}")
