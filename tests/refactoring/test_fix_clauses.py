import pytest
from contexts import get_node_at
from refactorings import assert_refactors, create_original_context, format_reason

import adalyze

UNITS = {
    "a.ads": "package A is X : Integer; end A;",
    "a~child.ads": "package A.Child is Y : Integer; end A.Child;",
    "b.ads": "package B is type T is range 0 .. 1; function F return T; end B;",
    "b.adb": "package body B is function F return T is (0); end B;",
}


def test_unused_clauses_are_removed():
    main = """
        with A«, B|»;  --  For X.
        «with Ada.Text_IO; use Ada.Text_IO;
        |»procedure Main is
        «   use type B.T;
        |»begin
           A.X := 1;
        end Main;"""
    assert_refactors(UNITS | {"main.adb": main}, adalyze.remove_unused_clauses)


def test_transitively_unused_clause_is_removed():
    files = {
        "p.ads": "«with B;\n|»with A;\npackage P is end P;",
        "p.adb": "package body P is« use B;|» begin A.X := 1; end P;",
    }
    assert_refactors(UNITS | files, adalyze.remove_unused_clauses)


def test_clause_removal_is_limited_to_scope():
    context = create_original_context(UNITS | {"main.adb": "with A;\nwith B;\nprocedure Main is begin null; end;"})
    change = adalyze.remove_unused_clauses(get_node_at(context, "main.adb", "B;"))
    assert list(change.new_texts.values()) == ["with A;\nprocedure Main is begin null; end;"]


@pytest.mark.parametrize(
    "body",
    [
        "begin A.X := 1;",
        "function Register return Integer with Import; Registered : Integer := Register;",
        "task T; task body T is begin null; end T;",
        'pragma Linker_Options ("-lm");',
    ],
)
def test_with_clause_is_kept_for_elaboration_effect(body):
    files = {
        "plugin.ads": "package Plugin is pragma Elaborate_Body; Name : Integer; end Plugin;",
        "plugin.adb": f"with A, B; package body Plugin is N : Integer := A.X; M : B.T; {body} end Plugin;",
        "bundle.ads": "with Plugin; package Bundle is Size : Integer := Plugin.Name; end Bundle;",
        "main.adb": "with Bundle; procedure Main is begin null; end;",
        "other.adb": "«with Bundle; |»with Plugin; procedure Other is begin Plugin.Name := 1; end;",
    }
    reasons = []
    assert_refactors(UNITS | files, lambda context: adalyze.remove_unused_clauses(context, on_skip=reasons.append))
    assert format_reason(reasons[0]).startswith("main.adb:1: kept for an elaboration side effect: see plugin.adb:1:")


def test_clause_is_kept_when_body_is_missing():
    assert not adalyze.remove_unused_clauses(
        create_original_context(UNITS | {"p.ads": "with B; package P is procedure Q; end P;"})
    )


def test_with_clause_is_kept_for_elaboration_pragma():
    main = "with A; pragma Elaborate_All (A);\nprocedure Main is begin null; end;"
    assert_refactors(UNITS | {"main.adb": main}, adalyze.remove_unused_clauses)


@pytest.mark.parametrize(
    "main",
    [
        "«|with A.Child;\nwith Ada.Text_IO;\n\n»procedure Main is begin A.Child.Y := 1; Ada.Text_IO.New_Line; end;",
        "with A; use A;\n«|with A.Child;\n»procedure Main is begin Child.Y := X; end;",
        "with A;\n«|with B;\n»use B;\nprocedure Main is V : T := F; begin null; end;",
    ],
)
def test_missing_with_clauses_are_added(main):
    assert_refactors(UNITS | {"main.adb": main}, adalyze.add_missing_withs)


def test_use_clause_requires_with_in_same_context_clause():
    files = {
        "p.ads": "with A.Child; package P is end P;",
        "p.adb": "«|with A.Child;\n»use A.Child;\npackage body P is end P;",
    }
    assert_refactors(UNITS | files, adalyze.add_missing_withs)


def test_duplicate_unit_suggestions_count_as_one_candidate():
    body = "with A; use A;\n«|with A.Child;\n»package body A is begin Child.Y := 1; end A;"
    assert_refactors(UNITS | {"a.adb": body}, adalyze.add_missing_withs)


def test_ambiguous_unit_name_is_skipped():
    files = {
        "child.ads": "package Child is Y : Integer; end Child;",
        "a.adb": "package body A is begin Child.Y := 1; end A;",
    }
    reasons = []
    assert not adalyze.add_missing_withs(create_original_context(UNITS | files), on_skip=reasons.append)
    assert [format_reason(reason) for reason in reasons] == [
        'a.adb:1: no unique with clause resolves this name: Add "with A.Child;" or Add "with Child;"'
    ]


def test_with_clause_may_reveal_a_declared_operator():
    files = {
        "q.ads": 'package Q is type T is null record; function "=" (L, R : T) return Boolean is (True); end Q;',
        "p.ads": "with Q; package P is X : Q.T; end P;",
        "main.adb": "with P;\n«|with Q;\n»use type Q.T;\nprocedure Main is B : Boolean := P.X = P.X; begin null; end;",
    }
    assert_refactors(files, adalyze.add_missing_withs)
