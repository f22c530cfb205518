"""Each bug finder, on what it must report and on near misses."""

import re

import pytest
from findings import assert_marked_findings, check_sources

from adalyze.checks.bugs import control, initialization, null_values, stores
from adalyze.checks.rules import Rule

RULES = [
    value for module in (control, initialization, null_values, stores) for value in vars(module).values()
    if isinstance(value, Rule)
]  # fmt: skip


def assert_rule_findings(rule_name, source):
    """Assert that `rule_name` reports exactly the lines of `source` that end in `--!`, and that it has no error."""
    return assert_marked_findings(
        re.sub(r"(?m)--!$", f"--! {rule_name}", source), disable=["warnings"], enable=[rule_name]
    )


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_documented_example(rule):
    example = re.search(r"(?s)```ada\n(.*)```", rule.documentation)[1]
    name = re.match(r"\w+ (\w+)", example)[1]
    assert assert_rule_findings(rule.name, example.replace(name, "Main").replace("-- flagged", "--!"))


def test_uninitialized_read():
    assert_rule_findings("uninitialized-read", """
        procedure Main (Flag : Boolean; Output : out Integer; Text : out String) is
           type Pair is record A, B : Integer; end record;
           type Defaulted is record A : Integer := 0; B : Integer; end record;
           type Zeroed is range 0 .. 9 with Default_Value => 0;
           Never, Later, Maybe, Previous, Nested, Passed, Overlaid, Guarded, Target : Integer;
           Overlay : Integer with Import, Address => Overlaid'Address;
           Whole, Filled : Pair; Partly : Defaulted; Zero : Zeroed;
           Empty : String (1 .. 0); Buffer, Cleared : String (1 .. 2);
           Sink : Integer := 0;
           procedure Set is begin Nested := 1; end;
           function Get (X : out Integer) return Boolean is begin X := 1; return True; end;
           procedure Show (S : String) is null;
        begin
           Sink := Never;  --!
           Sink := Never;
           Sink := Later;  --!
           Later := 1;
           Sink := Output;  --!
           Target := @ + 1;  --!
           if Flag then Maybe := 1; end if;
           Set;
           Filled.A := 1;
           for C of Cleared loop C := ' '; end loop;
           Sink := Maybe + Nested + Overlaid + Filled.A + Partly.A + Integer (Zero) + Buffer'Length + Whole'Size;
           Show (Empty & Cleared & Text);
           Show (Buffer);  --!
           Sink := Whole.B;  --!
           if Get (Passed) and then Passed > 0 then null; end if;
           for I in 1 .. 2 loop
              if I > 1 then Sink := Previous; end if;
              if I = 1 or else Guarded > 0 then null; end if;
              Previous := I; Guarded := I;
           end loop;
        end Main;
    """)  # fmt: skip


def test_unassigned_out_parameter():
    assert_rule_findings("unassigned-out-parameter", """
        procedure Main is
           procedure Fail is begin raise Program_Error; end;
           procedure Never (X : out Integer;  --!
                            S : out String) is  --!
           begin delay 1.0; end;
           procedure Branch (B : Boolean; X : out Integer) is begin
              if B then X := 1; end if;  --!
           end;
           procedure Handler (X : out Integer) is begin X := 1; exception when others => null; end;
           procedure Raising (B : Boolean; X : out Integer) is begin if B then X := 1; else Fail; end if; end;
           procedure Correlated (B : Boolean; X : out Integer) is begin
              if B then X := 1; end if; if not B then X := 2; end if;
           end;
           procedure Partial (B : Boolean; S : out String) is begin if B then S (1) := 'a'; end if; end;
           procedure Forward (X : out Integer) is begin Handler (X); end;
           procedure Stub (X : out Integer) is begin null; end;
           procedure Marked (X : out Integer) is pragma Unreferenced (X); begin delay 1.0; end;
        begin null; end Main;
    """)  # fmt: skip


def test_dead_store():
    assert_rule_findings("dead-store", """
        procedure Main (Output : out Integer) is
           X, Handled, Captured, Carried, Extra, Dummy : Integer := 0;
           type Text (Size : Natural := 0) is record Data : String (1 .. Size); end record;
           Mutable : Text;
           Port : Integer with Volatile;
           function Peek return Integer is (Captured);
           procedure One (A : out Integer) is null;
           procedure Two (A, B : out Integer) is null;
        begin
           X := 1;  --!
           One (X);  --!
           Two (X, Extra);
           Port := X; Port := 2; Captured := 1; Dummy := Peek;
           begin
              Handled := 1; Handled := Peek;
           exception
              when others => Port := Handled;
           end;
           for I in 1 .. 2 loop Port := Carried; Carried := I; end loop;
           Mutable := (1, "a"); Port := Mutable.Size;
           Mutable := (2, "ab"); Port := Mutable.Data'Length;
           Extra := Port; pragma Assert (Extra'Valid);
           Output := Handled;
           X := X + 1;  --!
        end Main;
    """)  # fmt: skip


def test_could_be_constant():
    assert_rule_findings("could-be-constant", """
        with Ada.Containers.Vectors;
        procedure Main is
           package Vectors is new Ada.Containers.Vectors (Positive, Integer);
           type Pair is record A, B : Integer; end record;
           Plain : Integer := 1;  --!
           Pointer : access Integer := new Integer;  --!
           Unused, Nested, Renamed, Actual : Integer := 1;
           Designated : aliased Integer := 1;
           Other : constant access Integer := Designated'Access;
           Component : Pair := (1, 2);
           Elements, Inner : String := "ab";
           Appended, Indexed : Vectors.Vector := Vectors.Empty_Vector;
           protected type Lock is procedure Seize; end Lock;
           protected body Lock is procedure Seize is null; end Lock;
           type Locked is limited record Guard : Lock; end record;
           type Handle is limited record Id : Integer; end record;
           Shared : Locked := (others => <>);
           Token : Handle := (Id => 1);  --!
           function Copy return Pair is begin
              return Result : Pair := Component do null; end return;  --!
           end;
           function Fill return Pair is begin return Result : Pair := Component do Result.A := 0; end return; end;
           Alias : Integer renames Renamed;
           procedure Set is begin Nested := 2; for C of Inner loop C := ' '; end loop; end;
           generic X : in out Integer; package G is end G;
           package Instance is new G (Actual);
        begin
           Shared.Guard.Seize; Pointer.all := Plain + Token.Id; Alias := 2; Component.A := 2;
           Appended.Append (1); Indexed (1) := 1;
           for C of Elements loop C := ' '; end loop;
        end Main;
    """)  # fmt: skip


def test_could_be_constant_fixes_only_whole_declarations():
    source = "procedure Main (P : in out Integer) is\nA, B : Integer := P;\nC, D : Integer := P;\nE : Integer := 0;\n"
    source += "begin D := A + B + C + E; P := D; end Main;"
    _, findings = check_sources(source, disable=["warnings"], enable=["could-be-constant"], fixes=True)
    assert [finding.fix and finding.fix.is_unsafe for finding in findings] == [False, None, None, True]


def test_unreachable_code():
    assert_rule_findings("unreachable-code", """
        procedure Main (X : in out Integer) is
           Debug : constant Boolean := False;
           procedure Fail with No_Return;
           procedure Fail is begin raise Program_Error; end;
           function Stub return Integer is begin raise Program_Error; return 0; end;
           function Forever return Integer is begin loop null; end loop; return 0; end;
           function Both return Integer is begin
              if X > 0 then return 1; else return 2; end if;
              return 3;  --!
           end;
        begin
           if Debug then X := 0; end if;
           if X = 1 then
              Fail;
              X := 2;  --!
              if X = 2 then X := 3; end if;
           end if;
           goto Done;
           X := 4;  --!
           <<Done>>
           begin raise Program_Error; exception when Program_Error => null; end;
           loop X := 5; end loop;
           X := 6;  --!
        end Main;
    """)  # fmt: skip


def test_missing_return():
    assert_rule_findings("missing-return", """
        procedure Main (X : Integer) is
           procedure Fail is begin raise Program_Error; end;
           procedure Report is begin Fail; end;
           procedure Log is begin null; end;
           function Handled return Integer is begin return X;
           exception when others => Log;  --!
           end;
           function Search return Integer is begin
              for I in 1 .. X loop return I; end loop;  --!
           end;
           function Raising return Integer is begin if X > 0 then return 1; end if; Report; end;
           function Asserting return Integer is begin if X > 0 then return 1; end if; pragma Assert (False); end;
           function Forever return Integer is begin while True loop return 1; end loop; end;
           function Static return Integer is begin if Integer'Size > 1 then return 1; end if; end;
           function Extended return Integer is begin return R : Integer do R := 1; end return; end;
        begin null; end Main;
    """)  # fmt: skip


def test_null_dereference():
    assert_rule_findings("null-dereference", """
        procedure Main (Flag : Boolean) is
           type Item is record Value : Integer; end record;
           type Pointer is access Item;
           procedure Create (P : out Pointer) is begin P := new Item; end;
           procedure Visit (P : Pointer; Sum : in out Integer) is
              Cursor : Pointer := P;
           begin
              if P = null then
                 Sum := P.Value;  --!
              end if;
              if P /= null or else P.Value = 0 then null; end if;  --!
              while Cursor /= null loop Sum := Cursor.Value; Create (Cursor); end loop;
              Cursor.all.Value := 1;  --!
           end;
           Never, Maybe, Created : Pointer;
           Sum : Integer;
        begin
           if Flag then Maybe := new Item; end if;
           Create (Created);
           Sum := Maybe.Value + Created.Value + (if Never = null then 0 else Never.Value);
           if Never /= null then Sum := Never.Value; end if;
           if Never /= null and then Never.Value = 0 then null; end if;
           Created := Never;
           Sum := Created.Value;  --!
        end Main;
    """)  # fmt: skip


def test_unresolved_calls_give_no_finding():
    source = """
        function Main (Output : out Integer) return Integer is
           X : Integer; Y : Integer := 0;
        begin
           Missing (X, Y, Output);
           if X > 0 then return Y; end if;
           Unknown;
        end Main;
    """
    _, findings = check_sources(source, disable=["warnings"], enable=["bugs"])
    assert {finding.rule for finding in findings} == {"undeclared"}


def test_uninitialized_read_by_in_out_actuals_and_nested_bodies():
    assert_rule_findings("uninitialized-read", """
        with Ada.Calendar, Ada.Exceptions, Ada.Task_Identification; use Ada.Calendar;
        procedure Main (Span : out Duration) is
           Copied, Never, Set_Later, Marked : Integer;
           Buffer : String (1 .. 2);
           Start : Time;
           Owner : Ada.Task_Identification.Task_Id;
           Identity : Ada.Exceptions.Exception_Id;
           procedure Increment (X : in out Integer) is null;
           procedure Fill (X : in out String) is null;
           procedure Show (T : Ada.Task_Identification.Task_Id; E : Ada.Exceptions.Exception_Id) is null;
           function Peek return Integer is (Never + Set_Later);  --!
           procedure Inspect is begin pragma Inspection_Point (Marked); null; end;
        begin
           Increment (Copied);  --!
           Fill (Buffer);
           Show (Owner, Identity);
           Set_Later := 1;
           Span := Clock - Start;  --!
        end Main;
    """)  # fmt: skip


def test_dead_store_in_composite_objects():
    assert_rule_findings("dead-store", """
        procedure Main is
           type Pair is record A, B : Integer; end record;
           Origin : constant Pair := (0, 0);
           History, Read_Later : array (1 .. 2) of Integer;
           Count : Integer;
           function Parse return Pair is (raise Program_Error);
           procedure Reset (P : in out Pair) is begin
              P := (1, 2);  --!
              P := Origin;
           end;
           procedure Load (P : out Pair) is begin P := Origin; P := Parse; end;
           procedure Note is begin
              Count := 1;  --!
           end;
           procedure Show (X : Integer) is null;
        begin
           History (History'First) := 1;  --!
           History (2) := 2;
           Read_Later (1) := 1;
           Show (Read_Later (1));
        end Main;
    """)  # fmt: skip


def test_null_dereference_is_reported_once_in_a_sequence():
    assert_rule_findings("null-dereference", """
        procedure Main is
           Text : access String;
        begin
           Text (1) := 'a';  --!
           Text (2) := 'b';
        end Main;
    """)  # fmt: skip


def test_pragma_warnings_applies_only_if_its_pattern_matches_the_rule():
    assert_rule_findings("uninitialized-read", """
        procedure Main (Sum : out Integer) is
           A, B, C : Integer;
        begin
           pragma Warnings (Off, "*is not referenced");
           Sum := A;  --!
           pragma Warnings (Off);
           Sum := B;
           pragma Warnings (On);
           pragma Warnings (Off, "*before it has a value");
           Sum := C;
        end Main;
    """)  # fmt: skip


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_pragma_warnings_with_another_pattern_suppresses_nothing(rule):
    example = re.search(r"(?s)```ada\n(.*)```", rule.documentation)[1]
    source = example.replace(re.match(r"\w+ (\w+)", example)[1], "Main").replace("-- flagged", "--!")
    assert assert_rule_findings(rule.name, f'pragma Warnings (Off, "*obsolescent*");\n{source}')
