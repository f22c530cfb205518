"""The legality of preelaborated and pure units (RM 10.2.1), and of context clauses and library units (RM 10.1)."""

import pytest
from findings import assert_marked_errors

SUPPORT = {
    "base.ads": """with Ada.Finalization;
        package Base with Preelaborate is
           Counter : Integer := 0;
           function Next return Integer with Import;
           function Compute return Integer;
           type Pair is record Left, Right : Integer := 1 + 1; end record;
           Origin : constant Pair := (0, 0);
           Greeting : constant String := "hello";
           type Counted is tagged record Count : Integer := Counter + 1; end record;
           type Opaque is tagged private;
           type Declared is private with Preelaborable_Initialization;
           type Active is new Ada.Finalization.Controlled with null record;
           overriding procedure Initialize (Item : in out Active);
           type Passive is new Ada.Finalization.Controlled with null record;
           overriding procedure Initialize (Item : in out Passive) is null;
           protected type Lock is procedure Seize; end Lock;
           protected type Gate is entry Wait; end Gate;
           task type Worker;
        private
           type Opaque is tagged null record;
           type Declared is null record;
           Full_View : Opaque;
        end Base;"""
}
CASES = {
    "default initialization": SUPPORT
    | {
        "client.ads": """with Base; use Base;
            package Client with Preelaborate is
               type Opaque_Array is array (1 .. 2) of Opaque;
               type Derived is new Active with null record;
               type Crew is array (1 .. 2) of Worker;
               A : Pair;
               B : Counted;  --! library-unit: the default of "Count" is not static
               C : Opaque;  --! library-unit: without Preelaborable_Initialization
               D : Opaque_Array;  --! library-unit: without Preelaborable_Initialization
               E : Declared;
               F : Derived;  --! library-unit: with its own Initialize
               G : Passive;
               H : Lock;
               I : Gate;  --! library-unit: protected object with entries
               J : Crew;
               K : Opaque with Import;
               task Single;  --! library-unit: cannot declare a task
            end Client;"""
    },
    "initial values": SUPPORT
    | {
        "client.ads": """with Base; use Base;
            package Client with Preelaborate is
               type Line is record From, To : Pair; end record;
               type Extension is new Opaque with null record;
               A : Pair := (1, Right => 2 * Compute);  --! library-unit: cannot call "Compute"
               B : Long_Integer := Long_Integer (Integer'(-Counter));  --! library-unit: the variable "Counter"
               C : Line := ((1, 2), Origin);  --! library-unit: the nonstatic constant "Origin"
               D : Extension := (Opaque with null record);  --! library-unit: Opaque by default
               E : String := Greeting & "!";
               F : Pair renames Origin;
            end Client;"""
    },
    "access types in a pure unit": {
        "links.ads": """package Links with Pure is
               type Heap is access Integer;  --! library-unit: without Storage_Size => 0
               type View is access constant Integer;  --! library-unit
               type Callback is access procedure;
               type Unallocated is access all Integer;
               for Unallocated'Storage_Size use 0;
               type Derived is new Unallocated;
            end Links;""",
        "poolless.ads": """package Poolless with Pure is
               pragma Default_Storage_Pool (null);
               type Link is access Integer;
            end Poolless;""",
    },
    "a subunit of a preelaborated subprogram": {
        "plain.ads": "package Plain is end Plain;",
        "run.adb": "procedure Run with Preelaborate is procedure Step is separate; begin Step; end Run;",
        "run-step.adb": """with Plain;  --! library-unit: not preelaborated
            separate (Run) procedure Step is begin null; end Step;""",
    },
    "the type of a library unit aspect": {
        "flags.ads": "package Flags with Pure is type Flag is new Boolean; On : constant Flag := True; end Flags;",
        "client.ads": "with Flags; package Client\n with Pure => Flags.On  --! library-unit: of type Boolean\n is end;",
    },
    "pragma Inline in a formal part": {
        "early.ads": "generic\n pragma Inline (Early);  --! library-unit: must follow\n procedure Early with Import;",
        "late.ads": "generic procedure Late with Import; pragma Inline (Late);",
    },
    "a tagged type that the body completes": {
        "lists.ads": "package Lists with Elaborate_Body is private type Node; end Lists;",
        "lists.adb": """package body Lists is
               package Base is type Root is tagged null record; procedure Touch (R : Root) is null; end Base;
               type Node is new Base.Root with null record;
               Head : Node;
            begin
               Head.Touch;
               Head.Tuch;  --! no-component
            end Lists;""",
    },
    "with Standard": {"client.ads": "with Standard;  --! library-unit: not a library unit\npackage Client is end;"},
    "a renaming of the child of an instance": {
        "gen.ads": "generic package Gen is end Gen;",
        "gen-child.ads": "generic package Gen.Child is end Gen.Child;",
        "inst.ads": "with Gen; package Inst is new Gen;",
        "alias.ads": "with Inst, Gen.Child;\ngeneric package Alias renames Inst.Child; --! library-unit: not a library",
    },
    "a private with clause of the parent": {
        "secret.ads": "package Secret is type Key is null record; end Secret;",
        "top.ads": "private with Secret; package Top is end Top;",
        "top-open.adb": "procedure Top.Open (K : Secret.Key) is  --! library-unit: `private with`\nbegin null; end;",
        "top-inner.ads": "private package Top.Inner is end Top.Inner;",
        "top-inner-open.adb": "procedure Top.Inner.Open (K : Secret.Key) is begin null; end;",
    },
    "limited with clauses that GNAT ignores": {
        "lib.ads": "package Lib is end Lib;",
        "lib-files.ads": "package Lib.Files is procedure Open is null; end Lib.Files;",
        "lib-tools.ads": "with Lib.Files; package Lib.Tools is end Lib.Tools;",
        "app.ads": "with Lib.Tools; package App is end App;",
        "app-io.ads": """limited with Lib.Files; limited with Ada.Calendar; limited with Ada.Unchecked_Conversion;
            package App.IO is Now : Ada.Calendar.Time; procedure Run; end App.IO;""",
        "app-io.adb": "with Lib.Tools; package body App.IO is procedure Run is begin Lib.Files.Open; end; end;",
        "root.ads": "limited with Lib.Files; package Root is procedure Run; end Root;",
        "root.adb": """with Lib.Tools; package body Root is procedure Run is begin
            Lib.Files.Open;  --! library-unit: not in the limited view
            end Run; end Root;""",
    },
    "two homographs of a child unit": {
        "top.ads": "package Top with Elaborate_Body is end Top;",
        "top-run.ads": "procedure Top.Run (A : Integer) with Import;",
        "top.adb": """with Top.Run; package body Top is
               procedure Run (A : Integer) is begin null; end Run;  --! duplicate
               procedure Run (C : Integer) is begin null; end Run;  --! duplicate
            end Top;""",
    },
}


@pytest.mark.parametrize("case_name", CASES)
def test_unit_rule_reports_exactly_the_marked_errors(case_name):
    assert assert_marked_errors(CASES[case_name])
