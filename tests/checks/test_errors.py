"""Tests each legality rule on illegal code and on the most similar legal code."""

import pytest
from findings import assert_marked_errors

CASES = {
    "statements": """
        procedure Main is
           type Buffer (Size : Natural) is null record;
           Length : Natural := 2;
           subtype Pair is Buffer (2);
           subtype Dynamic is Buffer (Length);
           Pairs : array (1 .. 2) of Pair;
           procedure Nested is begin
              goto Done; --! undeclared: "Done"
           end Nested;
        begin
           goto Done; --! undeclared: "Done"
           Nested := Nested; --! wrong-kind: not a value
           case 'a' is when others => null; end case; --! ambiguous: qualify it
           case Character'('a') is when others => null; end case;
           for E : Buffer (1 + 1) of Pairs loop null; end loop;
           for E : Buffer (3) of Pairs loop null; end loop; --! type-mismatch: not the subtype of the components
           for E : Dynamic of Pairs loop null; end loop; --! type-mismatch: not the subtype of the components
           Late : Integer := 0; --! syntax: needs a block
           null;
        end Main;""",
    "prefixed views": """
        procedure Main is
           package P is
              type Plain is null record;
              type Marked is tagged null record;
              procedure Run (X : Plain) is null;
              procedure Run (X : Marked) is null;
           end P;
           A : P.Plain;
           B : P.Marked;
        begin
           A.Run; --! no-component: not tagged
           B.Run;
        end Main;
    """,
    "resolution": """
        procedure Main is
           type Point is record X, Y : Integer; end record;
           function F return Integer is (1);
           function F return Float is (1.0);
           procedure Draw (P : Point) is null;
           P : Point := (X => 1);                 --! type-mismatch: no value for "Y"
           Q : Point := (X => 1, X => 2, Y => 3); --! duplicate: given twice
           S : String := (others => ' ');         --! choices: constrained
           T : String (1 .. 2) := (others => ' ');
           N : Integer := 1E-1;                   --! syntax: negative exponent
           M : Integer := M;                      --! undeclared: its own declaration
           E : Integer := Late;                   --! undeclared: before its declaration
           Late : Integer := 0;
        begin
           Draw
             (1);                                 --! no-match
           P.Z := 1;                              --! no-component
           P.X := True;                           --! type-mismatch
           if F = F then null; end if;            --! ambiguous
           N := Integer (P.X > 0);                --! type-mismatch: cannot be converted
           N := Integer (Float (P.X));
           declare R : not null Point; begin null; end;  --! type-mismatch: not an access type
           P := Point;                            --! wrong-kind
           N := Draw'Count;                       --! wrong-kind: not an entry
        end Mian;                                 --! end-name
        """,
    "homographs": """
        procedure Main (A : Integer) is
           A : Float;                                       --! duplicate: line 1
           type Color is (Red, Green, Red);                 --! duplicate
           type Light is (Green, Amber);
           function Amber return Light is (Green);          --! duplicate
           function Amber return Integer is (1);
           type R (D : Integer) is tagged record
              D : Integer;                                  --! duplicate
              C : Integer;
              K : Integer := C;                             --! undeclared: end of its list
           end record;
           type Wider is new R with record C : Float; end record;   --! duplicate
           type Other (N : Integer) is new R (N) with record D : Float; end record;
           procedure Twice (X : Integer) is null;
           procedure Twice (Y : Natural) is null;           --! duplicate
           package P is
              type T is private;
              K : constant T;
              V : Integer;
           private
              type T is new Integer;
              K : constant T := 0;
              type T is new Float;                          --! duplicate
           end P;
           package body P is
              V : Integer;                                  --! duplicate
           end P;
           package body P is end P;                         --! duplicate
        begin
           declare A : Integer; begin <<Again>> null; end;
           <<Again>> null;                                  --! duplicate
        end Main;
        """,
    "completions": """
        procedure Main is
           procedure A (X : Integer);
           procedure B (X : Integer);
           procedure C (X : Integer := 1);
           procedure D (X : Natural);
           procedure E (X : Integer := 16#10#);
           procedure A (Y : Integer) is null;         --! completion: "Y" is "X"
           procedure B (X : in out Integer) is null;  --! completion: mode
           procedure C (X : Integer := 2) is null;    --! completion: default
           procedure D (X : Positive) is null;        --! completion: another subtype
           procedure E (X : in Standard.Integer := 16) is null;
           procedure F (X : Integer);
           procedure F (X : Float) is begin null; end;  --! completion: another subtype
           package body Stray is Y : Unknown; end;    --! completion: no declaration
        begin null; end Main;
        """,
    "conversion of a private type": """
        procedure Main is
           package P is type T is private; private type T is new Integer; X : T := T (1); end P;
           type D is new P.T;
           Y : P.T := P.T (1);  --! type-mismatch: cannot be converted
           Z : D := D (Y);
        begin null; end Main;
        """,
    "missing body": """
        procedure Main is
           procedure Lost;                            --! completion: has no body
           procedure Foreign with Import;
           procedure Older; pragma Import (C, Older);
        begin null; end Main;
        """,
    "jumps": """
        procedure Main is
           function F return Integer is begin return; end;   --! type-mismatch: must return a value
           task T is entry E; end T;
           task body T is
           begin
              loop
                 accept E do exit; end E;                    --! exit: an accept statement
              end loop;
              return;                                        --! jump
           end T;
        begin
           exit;                                             --! exit: not inside a loop
           Outer : loop
              declare
                 procedure P is begin exit Outer; end;       --! exit: a body
                 procedure Q is begin goto Done; end;        --! jump: a body
              begin
                 exit Outer;
                 <<Inner>> goto Done;
              end;
              if True then <<Branch>> null; end if;
           end loop Outer;
           loop exit Outer; end loop;                        --! exit: encloses
           goto Branch;                                      --! jump
           Named : begin null;
           end;                                              --! end-name
           <<Done>> null;
        end Main;
        """,
    "constants": """
        procedure Main (Given : Integer; Result : out Integer) is
           type Pair is record A : Integer; end record;
           type Row is array (1 .. 2) of Integer;
           type Lock is limited null record;
           K : constant Pair := (A => 1);
           Alias : Integer renames K.A;
           Fixed : constant access Integer := null;
           View : access constant Pair;
           Cells : Row;
           Frozen : constant Row := (1, 2);
           L1, L2 : Lock;
           procedure Set (X : out Integer) is null;
           generic V : in out Integer; package G is end G;
           package I is new G (Given);                 --! not-variable
           protected Box is function Get return Integer; private Count : Integer; end Box;
           protected body Box is
              function Get return Integer is begin
                 Count := 1;                           --! not-variable: protected function
                 return 0;
              end Get;
           end Box;
        begin
           Given := 1;                                 --! not-variable: an `in` parameter
           Result := 1;
           K.A := 2;                                   --! not-variable: part of a constant
           Alias := 2;                                 --! not-variable: a constant
           Fixed.all := 1;
           View.A := 1;                                --! not-variable: access-to-constant
           Set (Given);                                --! not-variable: `out` parameter
           Set (Integer (Result));
           L1 := L2;                                   --! not-variable: limited
           for N in 1 .. 2 loop N := 1; end loop;      --! not-variable: a loop parameter
           for C of Cells loop C := 1; end loop;
           for C of Frozen loop C := 1; end loop;      --! not-variable
           for C : Natural of Cells loop null; end loop;  --! type-mismatch
        end Main;
        """,
    "overriding": """
        procedure Main is
           package P is
              type T is tagged null record;
              procedure Draw (X : T) is null;
              type U is new T with null record;
              overriding procedure Draw (X : U) is null;
              overriding procedure Draw (X : U; N : Integer) is null;      --! overriding: overrides nothing
              overriding function "=" (L, R : U) return Boolean is (True);
              type V is new T with null record;
              not overriding procedure Draw (X : V) is null;               --! overriding: but overrides
              not overriding procedure Fill (X : V) is null;
              not overriding procedure Fill (X : V'Class; N : Integer) is null;   --! overriding: not a primitive
              type W is tagged limited private;
              overriding function "=" (L, R : W) return Boolean is (True); --! overriding
              type H is tagged private;
              overriding procedure Draw (X : H) is null;                   --! overriding: nothing here
           private
              type W is tagged limited null record;
              type H is new T with null record;
           end P;
        begin null; end Main;
        """,
    "renamings": """
        procedure Main is
           type Shape (Round : Boolean := True) is record
              Size : Integer;
              case Round is when True => Radius : Integer; when False => null; end case;
           end record;
           Any : Shape;
           Disc : Shape (True);
           type Ref is access all Integer;
           subtype Sure is not null Ref;
           Maybe : Ref;
           A : Integer renames Any.Size;
           B : Integer renames Any.Radius;                    --! renaming: discriminant
           C : Integer renames Disc.Radius;
           D : not null Ref renames Maybe;                    --! renaming: null
           E : Integer range 1 .. 2 renames A;                --! renaming: constraint
           F : access Integer renames Maybe;                  --! renaming: its type is Ref
           procedure Take (X : Ref) is null;
           procedure Keep (X : Sure) is null;
           procedure G (X : in out Ref) renames Take;         --! renaming: mode
           procedure H (X : not null Ref) renames Take;       --! renaming: null
           procedure I (X : not null Ref) renames Keep;
           generic
              with procedure Formal (X : Sure);
           package Gen is
              procedure J (X : not null Ref) renames Formal;
           end Gen;
           package Good is new Gen (Keep);
           package Bad is new Gen (Take);                     --! renaming: in this instance
           package None is new Gen;                           --! no-match: needs an actual
           generic procedure K renames Gen;                   --! renaming: another kind
           package P is
              procedure Circle;
              procedure Alias renames Circle;
           private
              procedure Circle renames Alias;                 --! renaming: leads back
           end P;
        begin null; end Main;
        """,
    "choices": """
        procedure Main (N : Integer) is
           type Day is (Mon, Tue, Wed, Thu);
           subtype Early is Day range Mon .. Tue;
           subtype Odd is Day with Static_Predicate => Odd in Mon | Wed;
           D : Day;  E : Early;  O : Odd;
        begin
           case D is when Early => null; when Wed => null; end case;       --! choices: no choice covers Thu
           case D is when Early | Tue => null; when others => null; end case;   --! choices: Tue is covered twice
           case D is when Odd => null; when Tue | Thu => null; end case;
           case E is when Mon | Tue => null; end case;
           case E is when Mon .. Wed => null; end case;                    --! choices: Wed is not a value
           case O is when Mon | Wed => null; end case;
           case 1 is when N => null; when others => null; end case;        --! choices: static
           for I in 1 .. 2 loop case I is when 1 | 2 => null; end case; end loop;
        end Main;
        """,
    "cyclic derivation": """
        procedure Main is
           type Self is new Self;      --! cycle
           package P is
              type A is private;
              type B is new A;
              X : constant A;
           private
              type A is new B;         --! cycle: "A" derives from itself through B
              X : constant A := 1;
           end P;
           Y : P.B := P.B (P.X);
        begin null; end Main;
        """,
    "cyclic dependence": {
        "a.ads": "with B;  --! cycle: A -> B -> C -> A\npackage A is end A;",
        "b.ads": "with C; package B is end B;",
        "c.ads": "with A; package C is end C;",
        "d.ads": "limited with E; with A; package D is end D;",
        "e.ads": "with D; package E is end E;",
    },
    "private children": {
        "p.ads": "package P is end P;",
        "p-hidden.ads": "private package P.Hidden is end P.Hidden;",
        "p-open.ads": "with P.Hidden;  --! library-unit: private with\npackage P.Open is end P.Open;",
        "p-shy.ads": "private with P.Hidden; package P.Shy is end P.Shy;",
        "p-shy.adb": "with P.Hidden; package body P.Shy is end P.Shy;",
        "q.ads": "with P.Hidden;  --! library-unit: descendants\npackage Q is end Q;",
    },
    "limited views": {
        "p.ads": "package P is type T is null record; K : Integer; end P;",
        "g.ads": "generic package G is end G;",
        "q.ads": """
            limited with P;
            limited with G;          --! library-unit: no limited view
            package Q is
               use P;                --! library-unit: limited view
               type Ref is access P.T;
               X : P.T;              --! library-unit: incomplete
               Y : Integer := P.K;   --! library-unit: not in the limited view
            end Q;
            """,
        "q.adb": "with P; package body Q is Z : P.T; end Q;",
    },
    "children and subunits": {
        "g.ads": "generic package G is end G;",
        "g-c.ads": "package G.C is end G.C;  --! library-unit: must be generic",
        "p.ads": "package P is C : Integer; package Inner is end Inner; end P;",
        "p-c.ads": "package P.C is end P.C;  --! duplicate",
        "r.ads": "with P; package R renames P.Inner;  --! library-unit: not a library unit",
        "s.adb": "procedure S is begin null; end S;",
        "s-t.adb": "separate (S) procedure T is begin X := 1; end T;  --! library-unit: no stub",
        "u.ads": "with P; package U is end U;",
        "u.adb": "use P;  --! library-unit: needs a with clause\npackage body U is end U;",
    },
}


@pytest.mark.parametrize("case_name", CASES)
def test_legality_rule_reports_exactly_the_marked_errors(case_name):
    assert assert_marked_errors(CASES[case_name])


@pytest.mark.parametrize(
    "files",
    [
        {"p.ads": "package P is\n X : constant := 1;\n pragma Pure;  --! library-unit: must come first\nend P;"},
        {"p.ads": "package P is private\n pragma Preelaborate;  --! library-unit\nend P;"},
        {"p.ads": "procedure P with Import;\npragma Pure;  --! library-unit: must name that unit"},
        {"p.ads": "procedure P with Import;\npragma Pure (P);"},
        {"p.adb": "procedure P is pragma Preelaborate; begin null; end P;"},
        {
            "q.ads": "package Q is end Q;",
            "r.ads": "package R with Preelaborate is end R;",
            "p.ads": "with Q;  --! library-unit: not preelaborated\nwith R; package P with Preelaborate is end P;",
            "s.ads": "with R;  --! library-unit: not pure\nlimited with Q; package S is pragma Pure; end S;",
            "t.ads": "with Q; package T with Preelaborate => False is X : Integer; end T;",
        },
        {
            "p.ads": """package P with Pure is
                X : Integer;  --! library-unit: cannot declare a variable
                function F return Integer;
                Y : constant Integer := F;  --! library-unit: cannot call "F"
                Z : constant Integer := Integer'Last - 1;
            end P;""",
            "p.adb": """package body P is
                function F return Integer is V : Integer := 1; begin return V; end F;
            begin
                X := 1;  --! library-unit: cannot execute statements
            end P;""",
        },
        {
            "q.ads": "package Q is type T is null record; end Q;",
            "p.adb": "private with Q;\nprocedure P (X : Q.T) is  --! library-unit\n Y : Q.T; begin null; end P;",
        },
        """procedure Main is
            N : Integer := 1;
            subtype Odd is Integer with Dynamic_Predicate => Odd mod 2 = 1;
            subtype Open is Integer range N .. 9;
            subtype Small is Integer range 10 .. 19;
        begin
            case N is
               when Odd => null;  --! choices: must be static
               when Open => null;  --! choices: must be static
               when Small => null;
               when others => null;
            end case;
        end Main;""",
        """procedure Main is
            type Buffer (Size : Positive := 1) is record Data : String (1 .. Size); end record;
            type List is tagged null record with Iterator_Element => Integer;  --! wrong-kind
            Mutable : Buffer;
            Fixed : Buffer (2);
        begin
            for C of Mutable.Data loop null; end loop;  --! renaming: depends on a discriminant
            for C of Fixed.Data loop null; end loop;
        end Main;""",
    ],
)
def test_categorization_and_iterator_rules(files):
    assert_marked_errors(files)


def test_prefix_of_access_must_be_aliased():
    assert_marked_errors("""
        procedure Main is
           type Pair is record Left : aliased Integer; Right : Integer; end record;
           Item : aliased Pair;
           Total : Integer;
           Alias : Integer renames Item.Left;
           A : access Integer := Total'Access;  --! wrong-kind: "Total" is not aliased
           B : access Integer := Item.Right'Unchecked_Access;  --! wrong-kind
           C : access Integer := Item.Left'Access;
           D : access Integer := Alias'Access;
           E : access Integer := Total'Unrestricted_Access;
        begin null; end Main;
        """)


@pytest.mark.parametrize(
    "files",
    [
        """procedure Main is
            package Sink is procedure Put (Target : Integer) is null; end Sink;
            procedure Put (Sink : Integer) renames Sink.Put;
        begin Put (1); end Main;""",
        """pragma Extensions_Allowed (On);
        procedure Main is
            type Pair is record Left, Right : Boolean; end record;
            Value : Pair;
        begin case Value is when (True, False) => null; when others => null; end case; end Main;""",
        """with Ada.Containers.Ordered_Sets;
        procedure Main is
            type Item is record Key, Count : Integer; end record;
            function "<" (Left, Right : Item) return Boolean is (Left.Key < Right.Key);
            package Sets is new Ada.Containers.Ordered_Sets (Item);
            Pool : Sets.Set;
        begin Pool (Pool.First).Count := 1; end Main;""",
        {
            "p.ads": "package P with Preelaborate is end P;",
            "p-hash.ads": "function P.Hash return Integer with Import;\npragma Preelaborate (P.Hash);",
            "q.ads": "with P.Hash; package Q with Preelaborate is end Q;",
        },
        {"p.ads": "limited with P.C; package P is end P;", "p-c.ads": "private package P.C is end P.C;"},
        {
            "q.ads": "package Q is X : Integer; end Q;",
            "p.ads": "limited with Q; package P is procedure Run with Import, Global => (Input => Q.X); end P;",
        },
    ],
)
def test_code_that_gnat_accepts_has_no_error(files):
    assert assert_marked_errors(files) == []


def test_duplicate_is_found_among_many_overloads():
    declarations = "".join(f"type T{n} is range 1 .. 2; procedure Put (X : T{n}) is null;\n" for n in range(20))
    duplicate = "subtype S is T7; procedure Put (Y : S) is null;  --! duplicate\n"
    assert len(assert_marked_errors({"p.ads": f"package P is\n{declarations}{duplicate}end P;"})) == 1


def test_state_abstraction_may_share_its_name_with_a_function():
    source = "package P with Abstract_State => Level is function Level return Integer with Import; end P;"
    assert assert_marked_errors({"p.ads": source}) == []
