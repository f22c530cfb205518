import pytest
from contexts import get_node_at, write_files
from refactorings import assert_refactors, create_original_context, format_reason, get_first_refusal

import adalyze
from adalyze.refactoring.cleanup.dead_code import remove_dead_code
from adalyze.refactoring.cleanup.deletion import safe_delete


def delete_at(filename, text):
    return lambda context: safe_delete(get_node_at(context, filename, text))


def test_subprogram_is_deleted_with_body_comments_pragmas_and_clauses():
    files = {
        "p.ads": """
            with System;
            package P is
               procedure Kept;
               --  Stays.

            «   procedure Old;
               --  Goes.

            |»   pragma Inline (Kept«, Old|»);
            «   pragma Convention (C, Old);
            |»end P;""",
        "p.adb": """
            «with Ada.Text_IO; use Ada.Text_IO;
            |»package body P is
               procedure Kept is null;

            «   ---------
               -- Old --
               ---------

               procedure Old is
               begin
                  Put_Line ("old");
                  Old;
               end Old;

            |»end P;""",
    }
    assert_refactors(files, delete_at("p.ads", "Old"), check_idempotence=False)


@pytest.mark.parametrize(
    "declarations",
    [
        "A«, X|» : Integer := 0;",
        "A : Integer;« type X is (B, C); for X use (1, 2); for X'Size use 8;|»",
        "A : Integer;« type X is private;|» private« type X is null record;|»",
        "A : Integer;« generic package X is end X;|»",
        "« procedure X is null;|» procedure X (A : Integer) is null; pragma Inline (X);",
    ],
)
def test_declaration_kinds_are_deleted(declarations):
    assert_refactors(
        {"p.ads": f"package P is{' ' * (declarations[0] != '«')}{declarations} end P;"}, delete_at("p.ads", "X"), False
    )


@pytest.mark.parametrize(
    ("declarations", "message"),
    [
        ("X : Integer; Y : Integer := X;", "X is used here"),
        ("type X is (A, B); N : constant Boolean := A'Size > 0;", "X is used here"),
        ("X : Integer; Y : Integer := Missing (X);", "used here"),
        ("X : Integer with Export;", "X can be used externally, by Export"),
        ("X : Integer; pragma Export (C, X);", "X can be used externally, by Export"),
        ("function F return Integer with Import; X : Integer := F;", "may have a side effect"),
        ("A : Integer; X : Integer := 1 with Address => A'Address;", "may write to its specified address"),
        ("type T is record X : Integer; end record;", "X is part of another declaration"),
        ("procedure Q (X : Integer) is null;", "X is a parameter: use remove-parameter"),
        ("procedure X;", "the body of X is not among the sources"),
        (
            "type T is tagged null record; procedure X (A : T) is null; "
            "type U is new T with null record; procedure X (A : U) is null;",
            "X is overridden by P.X",
        ),
        (
            "procedure X is null; generic with procedure X is <>; package G is end G; package I is new G;",
            "X is a default actual of this instantiation",
        ),
    ],
)
def test_deletion_is_refused(declarations, message):
    assert message in get_first_refusal({"p.ads": f"package P is {declarations} end P;"}, delete_at("p.ads", "X"))


def test_primitive_equality_is_not_deleted():
    files = {"p.ads": 'package P is type T is null record; function "=" (A, B : T) return Boolean is (False); end P;'}
    assert "can be called implicitly" in get_first_refusal(files, delete_at("p.ads", '"="'))


def test_last_declaration_that_requires_the_body_is_not_deleted():
    files = {"p.ads": "package P is procedure X; end P;", "p.adb": "package body P is procedure X is null; end P;"}
    assert "would not allow its body" in get_first_refusal(files, delete_at("p.ads", "X"))


def test_handled_check_is_not_deleted():
    main = """
        procedure Main (N : Integer) is
        begin
           declare X : Positive := N; begin null; end;
        exception
           when Constraint_Error => null;
        end Main;"""
    assert "may fail a check" in get_first_refusal({"main.adb": main}, delete_at("main.adb", "X"))


def test_name_in_file_with_syntax_error_is_a_possible_use():
    files = {"p.ads": "package P is X : Integer; end P;", "q.adb": "procedure Q is begin if if P.x end Q;"}
    assert "may be used here" in get_first_refusal(files, delete_at("p.ads", "X"))


def test_visible_declarations_are_roots_without_mains():
    files = {
        "p.ads": "package P is procedure Run; Unused : Integer; private« Hidden : Integer;|» end P;",
        "p.adb": """
            package body P is
               Count : Integer := 0;
            «   Limit : constant := 3;
               procedure Ping;
               procedure Pong is begin Ping; Count := Limit; end Pong;
               procedure Ping is Local : Integer; begin Pong; end Ping;
            |»   procedure Callback is null;
               procedure Run is
                  Target : access procedure := Callback'Access;
            «      Spare : Integer;
            |»   begin
                  Count := 1;
                  Target.all;
               end Run;
            end P;""",
    }
    assert_refactors(files, remove_dead_code)


def test_declaration_with_side_effect_is_kept_with_what_it_needs():
    main = """
        procedure Main is
           function Read return Integer with Import;
           X : Integer := Read;
        begin
           null;
        end Main;"""
    change = remove_dead_code(create_original_context({"main.adb": main}))
    assert not change
    assert [format_reason(reason).partition(": see")[0] for reason in change.skipped] == [
        "main.adb:3: kept: the elaboration of X may have a side effect"
    ]


@pytest.mark.parametrize(("attributes", "is_deleted"), [("", True), ('for Library_Name use "p";', False)])
def test_reachability_from_mains_follows_dispatching_and_finalization(tmp_path, attributes, is_deleted):
    spec = """
        with Ada.Finalization;
        package P is
           type T is new Ada.Finalization.Controlled with null record;
           procedure Finalize (X : in out T) is null;
           procedure Run (X : T) is null;
           type U is new T with null record;
           procedure Run (X : U) is null;
           procedure Exported is null with Export;
           procedure Unused (X : T) is null;
        end P;"""
    files = {
        "app.gpr": f'project App is for Main use ("main.adb"); {attributes} end App;',
        "p.ads": spec,
        "main.adb": "with P; procedure Main is X : P.U; begin P.Run (P.T'Class (X)); end Main;",
    }
    write_files(tmp_path, files)
    old_text = (tmp_path / "p.ads").read_text()
    remove_dead_code(adalyze.open_project(tmp_path / "app.gpr")).write()
    deleted_text = "   procedure Unused (X : T) is null;\n"
    assert (tmp_path / "p.ads").read_text() == (old_text.replace(deleted_text, "") if is_deleted else old_text)


def test_use_in_another_scenario_prevents_deletion(tmp_path):
    project = """
        project App is
           type Kind is ("a", "b");
           Target : Kind := external ("TARGET", "a");
           for Source_Dirs use (".", Target);
        end App;"""
    files = {
        "app.gpr": project,
        "p.ads": "package P is X : Integer; end P;",
        "a/q.ads": "package Q is end Q;",
        "b/q.ads": "with P; package Q is Y : Integer := P.X; end Q;",
    }
    write_files(tmp_path, files)
    with pytest.raises(adalyze.RefactoringError, match="another scenario"):
        safe_delete(adalyze.open_project(tmp_path / "app.gpr").find_by_name("P.X")[0])


def test_subunit_is_kept():
    files = {
        "main.adb": "procedure Main is procedure X is separate; begin null; end Main;",
        "main-x.adb": "separate (Main) procedure X is begin null; end X;",
    }
    change = remove_dead_code(create_original_context(files))
    assert not change
    assert list(map(format_reason, change.skipped)) == ["main.adb:1: kept: the body of X is a subunit"]


def test_use_clause_that_was_unused_is_removed_with_its_with_clause():
    files = {
        "q.ads": "package Q is Limit : constant := 1; end Q;",
        "p.ads": "«with Q; use Q;\n|»package P is\n«   Old : constant := Q.Limit;\n|»end P;",
    }
    assert_refactors(files, delete_at("p.ads", "Old"), check_idempotence=False)
