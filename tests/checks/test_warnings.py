import pytest
from contexts import create_context, get_unit
from findings import assert_marked_findings

import adalyze
from adalyze.analysis.queries.context_clauses import find_unused_clause_names
from adalyze.analysis.queries.entry import get_tree_tables
from adalyze.analysis.queries.unit_usage import compute_unit_usage
from adalyze.syntax.wrapping import unwrap

LIBRARY = {
    "lib.ads": """
        package Lib is
           type Count is range 0 .. 9;
           function Hash (C : Count) return Integer is (Integer (C));
           Zero : constant Count := 0;
        end Lib;
        """,
    "lib-child.ads": "package Lib.Child is One : constant := 1; end Lib.Child;",
    "effect.ads": "package Effect is pragma Elaborate_Body; end Effect;",
    "sets.ads": """
        generic
           type T is private;
           with function "<" (L, R : T) return Boolean is <>;
        package Sets is end Sets;
        """,
    "maps.ads": "generic type T is private; with function Hash (X : T) return Integer is <>; package Maps is end Maps;",
}
CLAUSE_CASES = {
    "unused": {"p.ads": "with Lib;  --! unused-with\npackage P is end P;"},
    "with and use produce one finding": {
        "p.ads": "with Lib.Child; use Lib, Lib.Child;  --! unused-with\npackage P is end P;"
    },
    "unused use only": {"p.ads": "with Lib; use Lib;  --! unused-use\npackage P is X : Lib.Count; end P;"},
    "unused use type only": {
        "p.ads": "with Lib;\npackage P is X : Lib.Count; use type Lib.Count; end P;  --! unused-use"
    },
    "operator": {"p.ads": "with Lib; use Lib; package P is X : Lib.Count := Lib.Zero + 1; end P;"},
    "operator on literals": {"p.ads": "with Lib; use type Lib.Count; package P is X : Lib.Count := 1 + 1; end P;"},
    "parent through a child": {"p.ads": "with Lib.Child; package P is X : Lib.Count; end P;"},
    "unused child with used parent": {
        "p.ads": "with Lib;\nwith Lib.Child;  --! unused-with\npackage P is X : Lib.Count; end;"
    },
    "use before another with": {
        "lib-other.ads": "package Lib.Other is Two : constant := 2; end Lib.Other;",
        "p.ads": "with Lib.Child; use Lib; with Lib.Other; package P is X : Count := Lib.Other.Two; end P;",
    },
    "use required by another use": {
        "p.ads": "with Lib.Child; package P is use Lib; use Child; X : Integer := One; end P;"
    },
    "body": {
        "p.ads": "with Lib; use Lib; package P is end P;",
        "p.adb": "package body P is begin pragma Assert (Hash (Zero) = 0); null; end P;",
    },
    "body repeats the with clause": {
        "p.ads": "with Lib;  --! unused-with\npackage P is X : Integer; end P;",
        "p.adb": "with Lib; package body P is begin X := Lib.Hash (0); end P;",
    },
    "child": {"p.ads": "with Lib; use Lib; package P is end P;", "p-c.ads": "package P.C is X : Count; end P.C;"},
    "subunit": {
        "p.adb": "with Lib; procedure P is X : Integer; procedure S is separate; begin S; end P;",
        "p-s.adb": "separate (P) procedure S is begin X := Lib.Hash (0); end S;",
    },
    "missing subunit": {"p.adb": "with Lib; procedure P is X : Integer; procedure S is separate; begin S; end P;"},
    "elaboration": {"p.ads": "with Lib, Effect; pragma Elaborate_All (Lib); package P is end P;"},
    "default operator": {"p.ads": "with Lib, Sets; use type Lib.Count; package P is new Sets (Lib.Count);"},
    "default subprogram": {"p.ads": "with Lib, Maps; use Lib; package P is new Maps (Lib.Count);"},
    "full view": {
        "q.ads": "package Q is type T is record N : Integer; end record; end Q;",
        "r.ads": "limited with Q; package R is X : access Q.T; end R;",
        "p.ads": "with Q, R; package P is N : Integer := R.X.N; end P;",
    },
    "unknown pragma": {"p.ads": "with Lib; use Lib; package P is pragma Special (Zero); end P;"},
    "pragmas": {
        "p.ads": """
            with Lib; pragma Unreferenced (Lib);
            pragma Warnings (Off);
            with Sets;
            pragma Warnings (On);
            pragma Warnings (Off, "*is an internal GNAT unit");
            with Maps;  --! unused-with
            package P is end P;
            """
    },
    "suppressed use retains its with": {"p.ads": "with Lib;\nuse Lib;  -- adalyze: ignore\npackage P is end P;"},
}


@pytest.mark.parametrize("case_name", CLAUSE_CASES)
def test_unused_clause_rules_report_exactly_the_marked_warnings(case_name):
    assert_marked_findings({**LIBRARY, **CLAUSE_CASES[case_name]})


def test_unused_clause_names_are_returned_in_source_order():
    context = create_context({**LIBRARY, "p.ads": "with Lib, Sets; use Lib; package P is end P;"})
    root = unwrap(get_unit(context, "p.ads").root)
    names = find_unused_clause_names(compute_unit_usage(root, get_tree_tables(root)), set())
    assert [name.text for name in names] == ["Lib", "Sets", "Lib"]


def test_clause_required_by_unloaded_child_unit_is_not_reported(tmp_path):
    context = create_context({**LIBRARY, **CLAUSE_CASES["child"]}, tmp_path)
    assert adalyze.check(get_unit(context, "p.ads")) == []
    (tmp_path / "p-c.ads").unlink()
    context.refresh()
    assert [finding.rule for finding in adalyze.check(get_unit(context, "p.ads"))] == ["unused-with"]


def test_unused_declarations_and_parameters_are_reported():
    assert_marked_findings("""
        with Ada.Finalization;
        procedure Main is
           Idle : Integer;                          --! unused-declaration: variable "Idle"
           Limit : constant := 1;                   --! unused-declaration: named number
           Oops : exception;                        --! unused-declaration
           type Spare is range 1 .. 2;              --! unused-declaration
           type Mode is (On, Off);
           Dummy : Integer;
           Marked : Integer with Unreferenced;
           Quiet : Integer; pragma Warnings (Off, Quiet);
           Exported : Integer with Export;
           type Guard is new Ada.Finalization.Controlled with null record;
           overriding procedure Finalize (G : in out Guard) is begin Dummy := 1; end Finalize;
           Held : Guard;
           task Worker;
           task body Worker is begin null; end Worker;
           procedure Again;                         --! unused-declaration: procedure "Again"
           procedure Again is begin Again; end Again;
           procedure Half (Used, Left : Integer) is --! unused-parameter: "Left"
           begin Dummy := Used; end Half;
           procedure Later (X : Integer) is begin null; end Later;
           procedure Callback (X : Integer) is begin Dummy := 2; end Callback;
           Hook : access procedure (X : Integer) := Callback'Access;
           package Inner is
              Lost : Integer;                       --! unused-declaration
           end Inner;
        begin
           <<Top>>                                  --! unused-declaration: label
           Half (1, Left => 2);
           Later (Boolean'Pos (On /= Off));
           Hook (1);
        end Main;
        """)


def test_hiding_is_reported_only_when_enabled():
    source = """
        procedure Main is
           X : Integer := 0;
           function F return Integer is (X);
           type R is record X : Integer; end record;
           procedure P (X : R) is                      --! hiding
              function F return Float is (1.0);
              function F return Integer is (X.X);      --! hiding
              Positive : constant Integer := F;
           begin null; end P;
        begin null; end Main;
        """
    findings = assert_marked_findings(source, disable=["warnings"], enable=["hiding"])
    assert [finding.notes[0].sloc_range.start.line for finding in findings] == [2, 3]
    assert "hiding" not in {finding.rule for finding in adalyze.check(create_context({"main.adb": source}))}
