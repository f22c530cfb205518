"""A missing unit is one error, and hides what it could explain. An error hides only warnings that it may falsify."""

import pytest
from contexts import create_context, get_unit
from findings import assert_marked_errors, assert_marked_findings, check_sources

import adalyze

DERIVED = "with Absent;\npackage P is type Child is new Absent.Root with null record; end P;"


@pytest.mark.parametrize(
    "files",
    [
        {
            "main.adb": """with Absent; procedure Main is
                procedure Put (Item : Absent.Handle) is null;
                procedure Put (Item : Integer) is null;
                function Get return Integer is (1);
                function Get return Boolean is (True);
                Handle : Absent.Handle := Get;
            begin Put (Handle); Put (1); Handle := Get; Absent.Run (Get); end Main;"""
        },
        {
            "p.ads": "with Absent; package P is procedure Put (X : Absent.A); procedure Put (X : Absent.B); end P;",
            "p.adb": """package body P is
                procedure Put (X : Absent.A) is begin null; end Put;
                procedure Put (X : Absent.B) is begin null; end Put;
            end P;""",
        },
        {"p.ads": DERIVED, "main.adb": "with P; use P; procedure Main is X : Child; begin Start (X); P.Stop (X); end;"},
        {
            "p.ads": DERIVED,
            "main.adb": "with P; procedure Main is use all type P.Child; X : P.Child; begin Start (X); end;",
        },
        """with Absent, Ada.Containers.Vectors; procedure Main is
            package Vectors is new Ada.Containers.Vectors (Positive, Absent.List);
            type Command is new Absent.Command with null record;
            procedure Run (Item : Command) is null;
            procedure Run (Item : String) is null;
            Lists : Vectors.Vector;
        begin Lists.Reference (1).Append (2); Run (""); end Main;""",
        {"p.ads": DERIVED, "p-c.ads": "package P.C is X : Child := Create; end P.C;"},
        {"p.ads": "with Absent; package P is type T is new Absent.T; overriding procedure Run (X : T) is null; end P;"},
        {"p.ads": "with Absent; package P is Limit : Integer := Standard.Absent.Limit; end P;"},
        {"p.ads": "with Absent.One; package P is end P;", "q.ads": "with Absent.Two; package Q is end Q;"},
    ],
)
def test_missing_unit_is_the_only_error(files):
    _, findings = check_sources(files, disable=["warnings"])
    assert [(finding.rule, '"Absent"' in finding.message) for finding in findings] == [("missing-unit", True)]


def test_uses_of_a_missing_unit_in_other_files_are_notes():
    files = {f"p{index}.ads": f"with Absent;\npackage P{index} is end P{index};" for index in range(4)}
    _, findings = check_sources({**files, "q.ads": "package Q is X : Integer := True; end Q;"})
    assert [(finding.rule, len(finding.notes)) for finding in findings] == [("missing-unit", 3), ("type-mismatch", 0)]


def test_unknown_ancestor_does_not_hide_an_undeclared_type_or_variable():
    assert_marked_errors("""
        with Absent;  --! missing-unit
        procedure Main is
           type T is new Absent.T;
           X : Gone;  --! undeclared
        begin
           Lost := 1;  --! undeclared
        end Main;
        """)


def test_second_check_gives_the_same_findings():
    context = create_context(
        {
            "limits.ads": "package Limits is Maximum : Integer := 1 procedure Reset; end Limits;",
            "other.ads": "package Other is end Other;",
            "main.adb": "with Other; procedure Main is X : Integer := Limits.Maximum; begin X := X + 1; end Main;",
        }
    )
    first, second = (adalyze.check(get_unit(context, "main.adb")) for _ in range(2))
    assert first == second
    assert [finding.rule for finding in first] == ["undeclared"]


@pytest.mark.parametrize(("disable", "marker"), [([], "--! not-variable"), (["not-variable"], "")])
def test_legality_error_hides_no_warning(disable, marker):
    source = f"""
        with Ada.Text_IO;  --! unused-with
        procedure Main is
           Limit : constant Integer := 1;
           Count : Integer;  --! unused-declaration
        begin
           Limit := 2;  {marker}
        end Main;
        """
    assert_marked_findings(source, disable=disable)


def test_resolution_error_hides_only_the_warnings_that_its_correction_could_falsify():
    assert_marked_findings("""
        with Ada.Text_IO;
        procedure Main is
           Total, Width : Integer := 0;
           Other : Integer;  --! unused-declaration
        begin
           Totl := Width;  --! undeclared
           New_Line;  --! undeclared
        end Main;
        """)


def test_equal_type_names_are_qualified():
    assert_marked_errors("""
        procedure Main is
           package A is package Inner is type Id is range 1 .. 9; end Inner; type Key is (K); end A;
           package B is package Inner is type Id is range 1 .. 9; end Inner; type Key is (K); end B;
           generic package G is type T is null record; end G;
           package C is new G;
           package D is new G;
           X : A.Inner.Id;
           Y : B.Inner.Id := X;  --! type-mismatch: expected B.Inner.Id, found A.Inner.Id
           Z : B.Key := B.Key (A.K);  --! type-mismatch: A.Key cannot be converted to B.Key
           V : C.T;
           W : D.T := V;  --! type-mismatch: expected D.T, found C.T
        begin null; end Main;
        """)


def test_constant_container_element_is_not_a_variable():
    assert_marked_errors("""
        with Ada.Containers.Vectors;
        procedure Main is
           package Vectors is new Ada.Containers.Vectors (Positive, Integer);
           V : Vectors.Vector;
           C : constant Vectors.Vector := V;
           procedure Imported with Import => True;
        begin
           V (1) := 2;
           C (1) := 2;  --! not-variable: an element of a constant container
        end Main;
        """)


@pytest.mark.parametrize("header", ["separate ()", "separate (P.)", "separate", "with ; separate (P)"])
def test_malformed_unit_name_is_a_syntax_error(header):
    files = {
        "p.ads": "package P is procedure Q; end P;",
        "p.adb": "package body P is procedure Q is separate; end P;",
        "p-q.adb": f"{header}\nprocedure Q is begin null; end Q;",
    }
    _, findings = check_sources(files, disable=["warnings"])
    assert "syntax" in {finding.rule for finding in findings}
