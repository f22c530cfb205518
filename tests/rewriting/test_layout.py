import re
from functools import partial

import pytest
from contexts import create_context, get_node_at, get_unit, write_files
from hypothesis import given, settings, strategies
from refactorings import assert_refactors

import adalyze


def bind_rename(old_name, new_name):
    return lambda context: adalyze.rename(get_node_at(context, "p.ads", old_name), new_name)


@pytest.mark.parametrize(
    "text",
    [
        """
        package P is
           «Old   |Much_Longer» : Integer := 1;    --  first
           Height«|     » : Float   := 2.0;  --  second

           Other : Integer;
        end P;""",
        """
        package P is
           type R is record «Old|Much_Longer», Height : Integer; end record;
           V : R := («Old   |Much_Longer» => 1,
                     Height«|     » => 2);
        end P;""",
        """
        package P is
           procedure «Old|Much_Longer» (A : Integer;
                          «|        »--  The second.
                          «|        »B : Integer) is null;
        end P;""",
        """
        package P is
           «Old|Much_Longer» : Integer;
           Bar : Integer;
        end P;""",
        """
        package P is
           «Old : Integer;        |Much_Longer : Integer;»      --  first
           Width : Integer;            --  second
        end P;""",
    ],
)
@pytest.mark.parametrize("line_ending", ["\n", "\r\n"])
def test_rename_keeps_alignment_and_is_reversible(text, line_ending):
    lines = [line.removeprefix(" " * 8) for line in text.split("\n")[1:]]
    old_text, expected = (re.sub(r"«(.*?)\|(.*?)»", group, line_ending.join(lines)) for group in (r"\1", r"\2"))
    context = create_context({"p.ads": old_text})
    bind_rename("Old", "Much_Longer")(context).apply()
    assert get_unit(context, "p.ads").text == expected
    bind_rename("Much_Longer", "Old")(context).apply()
    assert get_unit(context, "p.ads").text == old_text


@pytest.mark.parametrize(
    ("refactoring", "expected"),
    [
        (
            partial(adalyze.add_parameter, declaration="D : Integer"),
            [
                "(A      : Integer;  --  a",
                "--  About B.",
                "Broad  : Integer;  --  b",
                "Closer : Integer;  --  c",
                "D      : Integer)",
            ],
        ),
        (
            partial(adalyze.remove_parameter, parameter="Closer"),
            ["(A      : Integer;  --  a", "--  About B.", "Broad  : Integer)  --  b"],
        ),
        (
            partial(adalyze.remove_parameter, parameter="Broad"),
            ["(A      : Integer;  --  a", "Closer : Integer)  --  c"],
        ),
        (
            partial(adalyze.reorder_parameters, order=["Closer", "A", "Broad"]),
            ["(Closer : Integer;  --  c", "A      : Integer;  --  a", "--  About B.", "Broad  : Integer)  --  b"],
        ),
    ],
)
def test_comments_stay_with_their_parameters(refactoring, expected):
    def format_package(lines):
        return "package P is\n   procedure Op\n     " + "\n      ".join(lines) + "\n   is null;\nend P;"

    lines = ["(A      : Integer;  --  a", "--  About B.", "Broad  : Integer;  --  b", "Closer : Integer)  --  c"]
    context = create_context({"p.ads": format_package(lines)})
    [text] = refactoring(get_node_at(context, "p.ads", "Op")).new_texts.values()
    assert text == format_package(expected)


def test_comments_follow_split_parameter_group():
    text = """
        package P is
           procedure Op
             («A, B : Integer;  --  pair
              C    : Float)    --  third|C    : Float;    --  third
              B, A : Integer)  --  pair»
           is null;
        end P;"""

    def reverse_parameters(context):
        return adalyze.reorder_parameters(get_node_at(context, "p.ads", "Op"), ["C", "B", "A"])

    assert_refactors({"p.ads": text}, reverse_parameters)


def test_only_parameter_keeps_its_comment():
    text = """
        package P is
           procedure Op
             (A : Integer«)|;»  --  first«|
              B : Integer)»
           is null;
        end P;"""
    assert_refactors(
        {"p.ads": text}, lambda context: adalyze.add_parameter(get_node_at(context, "p.ads", "Op"), "B : Integer")
    )


def test_declaration_moves_with_its_comments():
    text = """
        package P is
           A : Integer;

           «--  Above.
           B : Integer;  --  Beside.
           --  Below.

           |»C : Integer;«|
           --  Above.
           B : Integer;  --  Beside.
           --  Below.»
        end P;"""

    def move_declaration(context):
        _, moved, last = get_unit(context, "p.ads").root.findall(adalyze.ObjectDecl)
        rewrite = context.rewrite()
        rewrite.insert_after(last, moved)
        rewrite.remove(moved)
        return rewrite.finish()

    assert_refactors({"p.ads": text}, move_declaration, check_idempotence=False)


def test_removed_clause_takes_only_its_own_comment():
    text = """
        --  The header.

        --  The clauses.
        «with Ada.Strings;
        |»with Ada.Text_IO;
        «--  For Pi.
        with Ada.Numerics;
        |»
        procedure Main is begin Ada.Text_IO.New_Line; end Main;"""
    assert_refactors({"main.adb": text}, adalyze.remove_unused_clauses)


def open_limited_project(directory, limit, statement):
    declarations = "procedure Show\n     (Left, Right : Integer;\n      Text : String) is null;"
    switches = f'package Compiler is for Default_Switches ("Ada") use ("-gnatyM{limit}"); end Compiler;'
    write_files(
        directory,
        {
            "p.gpr": f"project P is {switches} end P;",
            "main.adb": f"procedure Main is\n   {declarations}\nbegin\n   {statement}\nend Main;\n",
        },
    )
    return adalyze.open_project(directory / "p.gpr")


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ('Show (1, 2, "");', 'Show (Left => 1, Right => 2, Text => "");'),
        ('Show (1_000, 2_000, "text");', 'Show (Left => 1_000,\n         Right => 2_000,\n         Text => "text");'),
        ('Show (1, 2, "");  --  A remark.', '--  A remark.\n   Show (Left => 1, Right => 2, Text => "");'),
    ],
)
def test_long_line_is_wrapped(tmp_path, statement, expected):
    [text] = adalyze.name_arguments(open_limited_project(tmp_path, 45, statement)).new_texts.values()
    assert text.endswith(f"begin\n   {expected}\nend Main;\n")


OPERANDS = strategies.recursive(
    strategies.sampled_from(["1", "1_000", "Integer'Last"]),
    lambda operands: strategies.builds(
        str.format, strategies.sampled_from(["{} + {}", "Integer'Min ({}, {})"]), operands, operands
    ),
    max_leaves=4,
)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(OPERANDS, OPERANDS, strategies.integers(0, 25), strategies.integers(0, 10))
def test_wrapping_keeps_tokens_and_meets_limit(tmp_path_factory, left, right, text_length, slack):
    statement = f'Show ({left}, {right}, "{"x" * text_length}");'
    limit = max(32, len(statement) + 3 + slack)
    context = open_limited_project(tmp_path_factory.mktemp("wrap"), limit, statement)
    [text] = adalyze.name_arguments(context).new_texts.values()
    assert max(map(len, text.splitlines())) <= limit
    assert "".join(f'Show (Left => {left}, Right => {right}, Text => "{"x" * text_length}");'.split()) in "".join(
        text.split()
    )


def test_inserted_blank_line_has_no_trailing_whitespace():
    context = create_context({"p.ads": "package P is\n   A : Integer;\nend P;"})
    rewrite = context.rewrite()
    rewrite.insert_after(get_unit(context, "p.ads").root.find(adalyze.ObjectDecl), "{}\nB : Integer;", "")
    assert list(rewrite.finish().new_texts.values()) == ["package P is\n   A : Integer;\n\n   B : Integer;\nend P;"]
