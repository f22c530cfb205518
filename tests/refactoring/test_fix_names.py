"""The refactorings that change how names and arguments are written."""

from functools import partial

import pytest
from contexts import create_context, get_node_at, get_unit
from refactorings import assert_refactors, create_original_context, format_reason

import adalyze


def collect_skip_reasons(refactoring, files):
    reasons = []
    assert_refactors(files, lambda context: refactoring(context, on_skip=reasons.append))
    return sorted({format_reason(reason) for reason in reasons})


def test_casing_follows_declaration():
    files = {
        "my_lib.ads": "package My_Lib is type Pt is record Dx : «INTEGER|Integer»; end record;"
        " procedure Go (To : Pt); end;",
        "my_lib.adb": """
            package body «MY_LIB|My_Lib» is
               procedure «go|Go» («TO|To» : «pt|Pt») is
               begin
                  «GO|Go» («to|To» => («DX|Dx» => «to|To».«dx|Dx»'SIZE));  --  GO
               end «GO|Go»;
               pragma INLINE («go|Go»);
            end «my_lib|My_Lib»;""",
    }
    assert_refactors(files, adalyze.spell_as_declared)


def test_casing_skips_unencodable_spelling(tmp_path):
    files = {
        "p.ads": "package P is Ÿ : Integer; end P;",
        "p.adb": "package body P is begin ÿ := 1; end P;".encode("latin-1"),
    }
    reasons = []
    assert not adalyze.spell_as_declared(create_context(files, tmp_path), on_skip=reasons.append)
    assert [format_reason(reason) for reason in reasons] == ["p.adb:1: the file's encoding cannot represent Ÿ"]


CALLS_SOURCE = """
    with Ada.Containers.Vectors;
    procedure Main is
       package P is
          type T is tagged null record;
          procedure Move (Self : T; Dx, Dy : Integer := 0) is null;
          type Child is new T with null record;
          overriding procedure Move (Me : Child; X, Y : Integer := 0) is null;
       end P;
       package Lists is new Ada.Containers.Vectors (Positive, Integer);
       function F (N : Integer) return Integer is (N);
       function Name return String is ("ab");
       function Alias (M : Integer) return Integer renames F;
       procedure Defaulted (D : Integer := F (1)) is null;
       task Worker is entry Slot (1 .. 2) (Load : Integer); end Worker;
       task body Worker is begin null; end Worker;
       Pointer : access function (Arg : Integer) return Integer := F'Access;
       A : Integer; C : P.Child; L : Lists.Vector;
    begin
       P.Move («|Me => »C, «|X => »1, Y => 2);
       P.T'Class (C).Move («|Dx => »F («|N => »Alias («|M => »1)));
       A := F («if A > 0 then 1 else 2|N => (if A > 0 then 1 else 2)»);
       A := Pointer («|Arg => »1) + Pointer.all («|Arg => »1);
       A := Integer'Max (Integer (A), Character'Pos (Name (1))) + "+" (A, A) + L (1);
       Worker.Slot (1) («|Load => »5);
    end Main;"""


def test_positional_arguments_become_named():
    [reason] = collect_skip_reasons(adalyze.name_arguments, {"main.adb": CALLS_SOURCE})
    assert reason.startswith("main.adb:13: a default expression must conform")


def test_name_arguments_skips_call_that_would_be_ambiguous():
    text = """procedure Main is
        procedure P (A : Integer) is null;
        procedure P (B : Boolean := False; A : Integer) is null;
        begin P (1); P («|B => »True, «|A => »1); end;"""
    [reason] = collect_skip_reasons(adalyze.name_arguments, {"main.adb": text})
    assert reason.startswith("main.adb:4: skipped: ") and "ambiguous" in reason


def test_name_arguments_skips_call_through_function_result():
    text = """procedure Main is
        type Callback is access procedure (A : Integer);
        function Get (K : Integer) return Callback is (null);
        begin Get («|K => »1) (2); end;"""
    [reason] = collect_skip_reasons(adalyze.name_arguments, {"main.adb": text})
    assert "named arguments of a function's result" in reason


def test_name_arguments_filters_by_callee_and_argument_count():
    context = create_original_context({"main.adb": CALLS_SOURCE})
    [edits] = adalyze.name_arguments(context, of=get_node_at(context, "main.adb", "Alias")).edits.values()
    assert [edit.text for edit in edits] == ["M => 1"]
    [edits] = adalyze.name_arguments(context, at_least=3).edits.values()
    assert [edit.text for edit in edits] == ["Me => C", "X => 1"]


LIB_SOURCE = """
    package Lib is
       type Count is range 0 .. 9;
       type Color is (Red, Green);
       type Letter is ('a', 'b');
       Zero : constant Count := 0;
       function Image (C : Count) return String;
       function "+" (S : String) return Integer;
       function "&" (L, R : Integer) return Integer;
       generic
          with function Image (C : Count) return String is <>;
          with procedure Image is null;
       package Twins is end Twins;
       package Inner is Depth : Integer; end Inner;
       generic
          type T is private;
          with function "=" (L, R : T) return Boolean is <>;
       package Sets is end Sets;
       generic
          with function Image (C : Count) return String is <>;
       package Printers is end Printers;
    end Lib;"""


def create_expansion_files(text, **extra_files):
    return {"lib.ads": LIB_SOURCE, "main.adb": text} | {
        name.replace("_", "."): source for name, source in extra_files.items()
    }


@pytest.mark.parametrize(
    "text",
    [
        "with Lib;« use Lib;|»\nprocedure Main is X : «|Lib.»Color := «|Lib.»Red;"
        " Y : «|Lib.»Letter := «|Lib.»'a'; begin null; end;",
        "with Lib; «use Lib;|use type Lib.Count;»\nprocedure Main is X : «|Lib.»Count := -1 + «|Lib.»Zero;"
        " begin null; end;",
        'with Lib;« use Lib;|»\nprocedure Main is X : Integer := «|Lib.»"+" ("a"); begin null; end;',
        "with Lib;« use Lib;|»\nprocedure Main is« use Inner;|» begin «|Lib.Inner.»Depth := 1; end;",
        "with Lib;\nprocedure Main is package L renames Lib;« use L;|» X : «|L.»Count; begin null; end;",
        "with Lib;« use Lib;|»\nprocedure Main is Lib : «|Standard.Lib.»Count := «|Standard.Lib.»Zero;"
        " begin null; end;",
        "with Lib; «use Lib;|use type Lib.Color;»\nprocedure Main is package S "
        "is new «|Lib.»Sets («|Lib.»Color); begin null; end;",
        "with Lib;« use Lib;|» use all type «|Lib.»Color;\nprocedure Main is B : Boolean := Red = Green;"
        " begin null; end;",
        "with Lib;« use Lib;|»\nprocedure Main is Zero : Integer := 0; X : Integer := Zero; begin null; end;",
        'with Lib;« use Lib;|»\nprocedure Main is X : Integer := «+"a"|Lib."+" ("a")»; begin null; end;',
        "with Lib;« use Lib;|»\nprocedure Main "
        'is X : Integer := «Inner.Depth & 2|Lib."&" (Lib.Inner.Depth, 2)»; begin null; end;',
        "with Lib;« use Lib;|»\nprocedure Main is package P "
        "is new «Printers|Lib.Printers (Image => Lib.Image)»; begin null; end;",
        'with Ada.Text_IO;« use Ada; use Text_IO;|»\nprocedure Main is begin «|Ada.Text_IO.»Put (Item => "a"); end;',
    ],
)
def test_use_clauses_are_expanded(text):
    assert collect_skip_reasons(adalyze.expand_use_clauses, create_expansion_files(text)) == []


def test_expand_use_covers_bodies_subunits_and_children():
    files = {
        "lib.ads": LIB_SOURCE,
        "p.ads": "with Lib;« use Lib;|»\npackage P is procedure Q; end P;",
        "p.adb": "package body P is X : «|Lib.»Count; procedure Q is separate; end P;",
        "p-q.adb": "separate (P) procedure Q is begin X := «|Lib.»Zero; end Q;",
        "p-c.ads": "package P.C is Y : «|Lib.»Color; end P.C;",
    }
    assert_refactors(files, lambda context: adalyze.expand_use_clauses(get_unit(context, "p.ads")))


def test_expand_use_allows_prefix_homonym_in_removed_clause():
    text = "with Lib, Other.Lib;« use Other.Lib;|» «use Lib;|use type Lib.Count;»\n"
    text += "procedure Main is X : «|Lib.»Count := -1; begin null; end;"
    extra_files = {"other_ads": "package Other is end;", "other-lib_ads": "package Other.Lib is end;"}
    assert_refactors(create_expansion_files(text, **extra_files), adalyze.expand_use_clauses)


def test_expand_use_filters_by_package():
    text = "with Lib, Ada.Text_IO; use «Lib, |»Ada.Text_IO;\nprocedure Main is X : «|Lib.»Color; begin New_Line; end;"
    assert_refactors(create_expansion_files(text), partial(adalyze.expand_use_clauses, package="LIB"))


@pytest.mark.parametrize(
    ("declarations", "reason"),
    [
        ("X : Integer := 1 & 2 & 3;", "cannot be split"),
        ("package P is new Twins;", "takes one of several homonymous defaults"),
        ("procedure Q is separate;", "is not among the sources"),
        ("Standard, Lib : Integer; X : Count;", "the package's name is hidden here"),
    ],
)
def test_use_clause_is_kept_when_name_cannot_be_qualified(declarations, reason):
    text = f"with Lib; use Lib;\nprocedure Main is Y : Color; {declarations} begin null; end;"
    reasons = []
    assert not adalyze.expand_use_clauses(create_original_context(create_expansion_files(text)), on_skip=reasons.append)
    [skipped] = map(format_reason, reasons)
    assert skipped.startswith("main.adb:2: `use Lib` at main.adb:1:15 is kept") and reason in skipped


@pytest.mark.parametrize("declaration", ["X : Integer := Image (Unknown);", "X : Count := ;"])
def test_use_clause_is_kept_when_erroneous_code_may_depend_on_it(declaration):
    context = create_original_context(
        create_expansion_files(f"with Lib; use Lib;\nprocedure Main is {declaration} begin null; end;")
    )
    assert not adalyze.expand_use_clauses(context)


def test_nested_operator_with_side_effect_is_expanded():
    files = {
        "p.ads": 'package P is function "+" (A, B : Boolean) return Boolean with Import; end P;',
        "q.ads": "with P;« use P;|» package Q is X : Boolean := "
        '«True + False + True|P."+" (P."+" (True, False), True)»; end;',
    }
    assert_refactors(files, adalyze.expand_use_clauses)
