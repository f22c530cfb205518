import pytest
from contexts import get_node_at
from refactorings import assert_refactors, create_original_context, get_first_refusal

from adalyze.refactoring.cleanup.moving import move_declaration


def move_x(context):
    return move_declaration(get_node_at(context, "p.ads", "X"), "Q")


def test_subprogram_moves_with_body_comments_pragmas_and_clauses():
    files = {
        "p.ads": """
            package P is
               type Count is range 0 .. 9;
               Total : Count := 0;

            «   procedure X (N : Integer);
               --  Prints N.

            |»   procedure Other;
               pragma Inline (Other«, X|»);
            end P;""",
        "p.adb": """
            «with Ada.Text_IO; use Ada.Text_IO;
            |»package body P is
               procedure Other is null;

            «   --  The body.
               procedure X (N : Integer) is
               begin
                  Total := Total + 1;  --  Counts.
                  Put_Line (N'Image);
               end X;

            |»end P;""",
        "q.ads": """
            package Q is
               procedure Run;
            «|
               procedure X (N : Integer);
               --  Prints N.
               pragma Inline (X);
            »end Q;""",
        "q.adb": """
            «|with Ada.Text_IO;
            with P;

            »package body Q is
               procedure Run is null;
            «|
               use type P.Count;
               --  The body.
               procedure X (N : Integer) is
               begin
                  P.Total := P.Total + 1;  --  Counts.
                  Ada.Text_IO.Put_Line (N'Image);
               end X;
            »end Q;""",
        "main.adb": """
            with «P; use P|Q»;
            procedure Main is
            begin
               «P|Q».X (1);
               «|Q.»X (N => 2);
            end Main;""",
    }
    assert_refactors(files, move_x, check_idempotence=False)


def test_type_moves_with_its_literals_before_its_first_use():
    files = {
        "p.ads": "package P is\n«   type X is (A, B);\n|»   N : Integer;\nend P;",
        "q.ads": "«with P;\n|»package Q is\n«|   type X is (A, B);\n»   V : «P.|»X := «P.|»A;\nend Q;",
    }
    assert_refactors(files, move_x, check_idempotence=False)


def test_body_is_created_for_target_without_one():
    files = {
        "p.ads": "package P is procedure X; procedure Y; end P;",
        "p.adb": "with Ada.Text_IO;\npackage body P is\n   procedure X is begin Ada.Text_IO.New_Line; end X;\n"
        "   procedure Y is null;\nend P;",
        "q.ads": "package Q is\nend Q;",
    }
    texts = move_x(create_original_context(files)).new_texts
    assert next(text for name, text in texts.items() if name.endswith("q.adb")) == (
        "with Ada.Text_IO;\n\npackage body Q is\n\n   procedure X is begin Ada.Text_IO.New_Line; end X;\n\nend Q;\n"
    )


@pytest.mark.parametrize(
    ("source", "target", "message"),
    [
        ("type T is null record; procedure X (A : T) is null;", "", "X would cease to be a primitive operation of T"),
        ("type X is null record; procedure R (A : X) is null;", "", "R would cease to be a primitive operation of X"),
        ("A : constant := 1; X : constant := A; B : constant := X;", "", "in a dependency cycle"),
        (
            "function X return Integer; private A : Integer; function X return Integer is (A);",
            "private",
            "not be visible",
        ),
        ("A : Integer := 1; X : Integer := A;", "", "would read A at another time"),
        ("X : Integer;", "pragma Pure;", "the target is pure or preelaborated"),
        ("X : Integer;", "X : Float;", "the result would have an error"),
        ("X, Y : Integer;", "", "X shares its declaration with other names"),
        ("private X : Integer;", "", "is not in the visible part"),
        ("pragma Suppress (All_Checks); procedure X is null;", "", "only one of the two packages has pragma suppress"),
        ("X : exception; Exception_Name : Integer;", "", "its expanded name would change"),
        ("pragma Pure; X : constant := 1; Y : constant := X;", "", "p.ads would depend on Q, which is not as pure"),
    ],
)
def test_move_is_refused(source, target, message):
    files = {"p.ads": f"package P is {source} end P;", "q.ads": f"package Q is {target} end Q;"}
    assert message in get_first_refusal(files, move_x)


def test_missing_target_is_refused():
    assert "'Q' is not a non-generic library package" in get_first_refusal(
        {"p.ads": "package P is X : Integer; end P;"}, move_x
    )


def test_enumeration_literal_is_qualified_by_its_package():
    files = {
        "p.ads": "package P is\n   type T is (A, B);\n«   X : constant T := A;\n|»end P;",
        "q.ads": "«|with P;\n\n»package Q is\n«|   X : constant P.T := P.A;\n»end Q;",
    }
    assert_refactors(files, move_x, check_idempotence=False)


def test_code_moves_to_a_later_language_version_only():
    files = {
        "p.ads": "pragma Ada_05;\npackage P is\n«   X : Integer;\n|»end P;",
        "q.ads": "package Q is\n«|   X : Integer;\n»end Q;",
    }
    assert_refactors(files, move_x, check_idempotence=False)
    files = {"p.ads": "package P is X : Integer; end P;", "q.ads": "pragma Ada_05; package Q is end Q;"}
    assert "this is Ada 2012, and the target is Ada 2005" in get_first_refusal(files, move_x)


def test_unused_with_clause_with_a_comment_is_kept():
    files = {
        "p.ads": "with System;  --  For addresses.\npackage P is\n«   X : System.Address;\n|»end P;",
        "q.ads": "«|with System;\n\n»package Q is\n«|   X : System.Address;\n»end Q;",
    }
    assert_refactors(files, move_x, check_idempotence=False)
