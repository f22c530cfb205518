"""Side effects. A line that ends in `--= KIND` has a construct with that effect; `--= none` marks one without any."""

import re

import pytest
from contexts import create_context, get_unit

import adalyze
from adalyze.analysis.flow.effects import EffectAnalysis
from adalyze.analysis.queries.entry import get_node_program, get_tree_tables
from adalyze.syntax.wrapping import unwrap


def assert_marked_effects(source, **other_files):
    context = create_context(
        {"main.adb": source} | {name.replace("_", "."): text for name, text in other_files.items()}
    )
    assert [str(finding) for finding in adalyze.check(context, disable=["warnings"])] == []
    unit = get_unit(context, "main.adb")
    expected = {
        line_number: marker[1]
        for line_number, line in enumerate(unit.text.split("\n"), 1)
        if (marker := re.search(r"--= (\w+)", line))
    }
    constructs = {}
    for node in unit.root.findall((adalyze.Stmt, adalyze.BasicDecl)):
        constructs.setdefault(node.sloc_range.start.line, unwrap(node))
    assert expected
    for order in (list(expected), list(reversed(expected))):
        analysis = EffectAnalysis(get_node_program(unwrap(unit.root)))
        effects = {line: analysis.find_effect(constructs[line], get_tree_tables(constructs[line])) for line in order}
        assert {line: "none" if effect is None else effect.kind for line, effect in effects.items()} == expected


def test_writes_count_only_outside_the_callee_frames():
    assert_marked_effects("""
        procedure Main is
           Count : Integer := 0;
           type Pointer is access all Integer;
           Target : Pointer;
           Alias : Integer renames Count;
           function Next return Integer is begin Alias := Alias + 1; return Count; end;
           function Double (X : Integer) return Integer is
              Result : Integer := X;
              procedure Add (Y : in out Integer) is begin Y := Y + X; Result := Y; end;
           begin Add (Result); return Result; end;
           function Factorial (N : Natural) return Natural is (if N = 0 then 1 else N * Factorial (N - 1));
           function Store return Integer is begin Target.all := 1; return 1; end;
           function Take (X : in out Integer) return Integer is (X);
           function Fail return Integer is (raise Program_Error);
           function Defaulted (X : Integer := Next) return Integer is (X);
           function Renamed return Integer renames Next;
           function "+" (Left : Boolean; Right : Integer) return Integer is (Next);
           A : Integer := Next;  --= write
           B : Integer := Double (Factorial (Count));  --= none
           C : Integer := Store;  --= indirect_write
           D : Integer := Take (Count);  --= write
           E : Integer := Fail;  --= raise
           F : Integer := Defaulted;  --= write
           G : Integer := Defaulted (1);  --= none
           H : Integer := Renamed;  --= write
           I : Integer := True + 1;  --= write
           J : Pointer := new Integer;  --= allocation
           K : String (1 .. Next);  --= write
           L : String := "a" & Integer'Image (Count) & Count'Image;  --= none
        begin
           declare Local : Integer; begin Local := Double (1); end;  --= none
           Count := 1;  --= write
           delay 1.0;  --= tasking
        end Main;
    """)


def test_unknown_and_external_callees_have_effects():
    assert_marked_effects("""
        with Ada.Text_IO, Ada.Calendar, Ada.Strings.Unbounded, Ada.Containers.Vectors, Ada.Unchecked_Conversion;
        with Bodiless;
        procedure Main is
           use Ada.Strings.Unbounded;
           package Vectors is new Ada.Containers.Vectors (Positive, Integer);  --= none
           function Convert is new Ada.Unchecked_Conversion (Integer, Float);
           function Imported return Integer with Import, Convention => C;
           Callback : access function return Integer;
           Port : Integer with Volatile;
           Items : Vectors.Vector;  --= none
           A : Integer := Imported;  --= external
           B : Integer := Callback.all;  --= unknown
           C : Integer := Port;  --= external
           D : Integer := Bodiless.Get;  --= unknown
           E : Ada.Calendar.Time := Ada.Calendar.Clock;  --= external
           F : String := To_String (To_Unbounded_String ("a") & "b");  --= none
           G : Integer := Items (1) + Items.Last_Element;  --= none
           H : Float := Convert (1);  --= none
           I : Boolean := (for all Item of Items => Item > 0);  --= none
        begin
           Ada.Text_IO.New_Line;  --= external
           Items.Append (1);  --= write
           for Item of Items loop Item := 0; end loop;  --= write
        end Main;
    """, bodiless_ads="package Bodiless is function Get return Integer; end Bodiless;")  # fmt: skip


def test_dispatching_call_includes_each_overrider():
    assert_marked_effects(
        """
        with Shapes;
        procedure Main is
           procedure Show (Any : Shapes.Shape'Class; Plain : Shapes.Shape) is
              A : Integer := Any.Area;  --= write
              B : Integer := Plain.Area;  --= none
              C : Integer := Any.Sides;  --= none
           begin null; end;
        begin null; end Main;
        """,
        shapes_ads="""package Shapes is type Shape is tagged null record;
            function Area (Self : Shape) return Integer is (0); function Sides (Self : Shape) return Integer is (0);
            end Shapes;""",
        squares_ads="""with Shapes; package Squares is Count : Integer := 0;
            type Square is new Shapes.Shape with null record;
            overriding function Area (Self : Square) return Integer;
            overriding function Sides (Self : Square) return Integer is (4); end Squares;""",
        squares_adb="""package body Squares is
            function Area (Self : Square) return Integer is begin Count := 1; return 1; end; end Squares;""",
    )


def test_instance_has_the_effects_of_its_actuals():
    assert_marked_effects("""
        procedure Main is
           Count : Integer := 0;
           function Next return Integer is begin Count := Count + 1; return Count; end;
           function One return Integer is (1);
           generic with function Get return Integer; function Twice return Integer;
           function Twice return Integer is begin return Get + Get; end;
           generic with function Get return Integer; package Cached is Value : Integer := Get; end Cached;
           generic Total : in out Integer; package Reset is end Reset;
           package body Reset is begin Total := 0; end Reset;  --= none
           function Twice_Next is new Twice (Next);  --= none
           function Twice_One is new Twice (One);
           package Cached_Next is new Cached (Next);  --= write
           package Cached_One is new Cached (One);  --= none
           package Reset_Count is new Reset (Count);  --= write
           A : Integer := Twice_Next;  --= write
           B : Integer := Twice_One;  --= none
        begin null; end Main;
    """)


def test_objects_have_the_effects_of_defaults_finalization_and_tasks():
    assert_marked_effects("""
        with Ada.Finalization, Ada.Containers.Vectors;
        procedure Main is
           Count : Integer := 0;
           function Next return Integer is begin Count := Count + 1; return Count; end;
           package Types is
              type Guard is new Ada.Finalization.Controlled with null record;
              overriding procedure Finalize (Self : in out Guard);
              type Quiet is new Ada.Finalization.Controlled with record Value : Integer; end record;
              overriding procedure Finalize (Self : in out Quiet);
              type Key is record Value : Integer; end record;
              function "=" (Left, Right : Key) return Boolean is (Next = 1);
           end Types;
           package body Types is
              procedure Finalize (Self : in out Guard) is begin Count := 0; end;
              procedure Finalize (Self : in out Quiet) is begin Self.Value := 0; end;
           end Types;
           use Types;
           package Guard_Vectors is new Ada.Containers.Vectors (Positive, Guard);
           type Handle is record Id : Integer := Next; end record;  --= none
           type Guards is array (1 .. 2) of Guard;
           type Pair is record First : Key; end record;
           task type Worker;  --= none
           task body Worker is begin null; end;
           A : Handle;  --= write
           B : Handle := (Id => 1);  --= none
           C : Handle := (others => <>);  --= write
           D : Guards;  --= write
           E : Quiet;  --= none
           F : Worker;  --= tasking
           G : Guard_Vectors.Vector;  --= write
           H : Pair;  --= none
           I : Boolean := H = H;  --= write
        begin null; end Main;
    """)


@pytest.mark.parametrize(
    ("text", "expected_kind"),
    [
        ('package P is X : Integer := 1; Name : access String := new String\'("a"); end P;', None),
        ("package body P is begin Own := 1; end P;", None),
        ("with Q; package body P is begin Q.Shared := 1; end P;", "write"),
        ("package P is task T; end P;", "tasking"),
        ("package P is procedure Run with Export; end P;", "linking"),
        ('package P is pragma Linker_Options ("-lm"); end P;', "linking"),
    ],
)
def test_unit_effect_ignores_its_own_variables(text, expected_kind):
    filename = "p.adb" if "package body" in text else "p.ads"
    files = {"q.ads": "package Q is Shared : Integer; end Q;", "p.ads": "package P is Own : Integer; end P;"}
    unit = unwrap(get_unit(create_context(files | {filename: text}), filename).root)
    effect = EffectAnalysis(get_node_program(unit)).find_unit_effect(unit)
    assert (effect and effect.kind) == expected_kind


def test_long_call_chain_needs_no_recursion():
    functions = "\n".join(f"function F{index} return Integer is (F{index - 1});" for index in range(1, 1200))
    assert_marked_effects(
        f"procedure Main is\nfunction F0 return Integer is (raise Program_Error);\n{functions}\n"
        "X : Integer := F1199;  --= raise\nbegin null; end Main;"
    )
