"""Aspects, pragmas, representation clauses, ghost code and SPARK_Mode."""

import pytest
from contexts import create_context, get_node_at, get_unit
from declared_names import (
    format_file_line,
    format_file_lines,
    get_decl_at,
    get_enclosing_node,
    get_name_at,
    get_nested_decl,
)

import adalyze as lal

FILES = {
    "p.ads": """
        with System;
        package P is
           pragma Preelaborate;
           Off : constant Boolean := False;
           type Byte is mod 256 with Size => 8, Annotate => (Tool, First);
           pragma Annotate (Tool, Second, Entity => Byte);
           type Octet is new Byte;
           subtype Small is Octet;
           type Hidden is private;
           type Code is (A, B, C);
           for Code use (C => 2 ** 3, A => 1, B => 4);
           type Same is new Code;
           type Other is new Code;
           for Other use (10, 20, 30);
           type Plain is (Zero, One);
           procedure Run (X : Integer);
           pragma Precondition (X > 0);
           procedure Run (X : Float);
           pragma Inline (Run);
           procedure Run (X : Boolean) with Inline => Off, Pre => False;
           procedure Foreign;
           pragma Import (C, Foreign, "foreign");
           U, V : Integer;
           pragma Volatile (V);
           for U use at System.Null_Address;
           type Root is tagged null record;
           procedure Op (X : Root) with Pre'Class => True;
           task Worker is pragma Priority (3); end Worker;
           procedure Late;
        private
           type Hidden is record F : Integer; pragma Atomic (F); end record;
           for Hidden use record F at 0 range 0 .. 31; end record;
           for Hidden'Alignment use 4;
           type Copy is new Hidden;
        end P;
        """,
    "p.adb": """
        package body P is
           procedure Late with No_Return is
              V : Integer;
              pragma Unreferenced (V);
           begin null; end;
        end P;
        """,
    "g.ads": """
        generic
           N : Integer;
        package G is
           type E is (X, Y);
           for E use (X => N, Y => N + 1);
           type W is range 0 .. 1;
           for W'Size use N;
        end G;
        """,
    "i.ads": "with G; package I is new G (16);\npragma Pure (I);",
}


@pytest.fixture(scope="module")
def ctx():
    return create_context(FILES)


def summarize_aspect(aspect):
    return aspect.exists, format_file_line(aspect.node), aspect.value and aspect.value.text, aspect.inherited


@pytest.mark.parametrize(
    ("text", "aspect", "expected"),
    [
        ("Byte", "SIZE", (True, "p.ads:5", "8", False)),
        ("Octet", "Size", (True, "p.ads:5", "8", True)),
        ("Small", "Size", (True, "p.ads:5", "8", True)),
        ("Small", "Pack", (False, None, None, False)),
        ("Hidden", "Alignment", (True, "p.ads:33", "4", False)),
        ("Copy", "Alignment", (True, "p.ads:33", "4", True)),
        ("package ^P", "Preelaborate", (True, "p.ads:3", None, False)),
        ("Run (X : Integer", "Precondition", (True, "p.ads:17", "X > 0", False)),
        ("Run (X : Float", "Precondition", (False, None, None, False)),
        ("Run (X : Integer", "Inline", (True, "p.ads:19", None, False)),
        ("Run (X : Float", "Inline", (True, "p.ads:19", None, False)),
        ("Run (X : Boolean", "Inline", (True, "p.ads:20", "Off", False)),
        ("Foreign", "Convention", (True, "p.ads:22", "C", False)),
        ("Foreign", "External_Name", (True, "p.ads:22", '"foreign"', False)),
        ("U, V", "Address", (True, "p.ads:25", "System.Null_Address", False)),
        ("U, ^V", "Unreferenced", (False, None, None, False)),
        ("Op (", "Pre'Class", (True, "p.ads:27", "True", False)),
        ("Op (", "Pre", (False, None, None, False)),
        ("Worker", "Priority", (True, "p.ads:28", "3", False)),
        ("Late", "No_Return", (True, "p.adb:2", None, False)),
        ("F :", "Atomic", (True, "p.ads:31", None, False)),
    ],
)
def test_get_aspect_from_specification_pragma_or_clause(ctx, text, aspect, expected):
    assert summarize_aspect(get_name_at(ctx, "p.ads", text).p_get_aspect(aspect)) == expected


def test_previous_parts_only_excludes_later_parts(ctx):
    partial = get_decl_at(ctx, "p.ads", "Hidden")
    assert not partial.p_get_aspect("Alignment", previous_parts_only=True).exists
    assert partial.p_full_view.p_has_aspect("Alignment", previous_parts_only=True)
    assert not get_decl_at(ctx, "p.ads", "Late").p_has_aspect("No_Return", True)


def test_false_disables_only_boolean_aspects(ctx):
    run = get_decl_at(ctx, "p.ads", "Run (X : Boolean")
    assert not run.p_has_aspect("Inline") and run.p_has_aspect("Pre")
    assert run.p_get_aspect_assoc("inline").f_expr is run.p_get_aspect_spec_expr("Inline")
    assert run.p_get_aspect_spec_expr("Inline").text == "Off" and run.p_get_pragma("Inline") is None


def test_aspects_are_per_defining_name(ctx):
    multi_name_decl = get_decl_at(ctx, "p.ads", "U, V")
    assert [format_file_line(name.p_get_pragma("Volatile")) for name in multi_name_decl.p_defining_names] == [
        None,
        "p.ads:24",
    ]
    assert [format_file_line(name.p_get_at_clause()) for name in multi_name_decl.p_defining_names] == ["p.ads:25", None]
    assert not multi_name_decl.p_is_imported
    with pytest.raises(lal.PropertyError, match="differs"):
        multi_name_decl.p_has_aspect("Volatile")


def test_pragma_associated_entities(ctx):
    pragmas = get_unit(ctx, "p.ads").root.findall(lal.PragmaNode)
    assert [[name.sloc_range.start.line for name in pragma.p_associated_entities] for pragma in pragmas] == [
        [2], [5], [16], [16, 18], [21], [23], [28], [31]
    ]  # fmt: skip
    foreign = get_decl_at(ctx, "p.ads", "Foreign")
    assert foreign.p_is_imported and foreign.p_defining_name.p_is_imported
    assert [argument.p_assoc_expr.text for argument in foreign.p_get_pragma("Import").f_args][:2] == ["C", "Foreign"]
    assert format_file_line(get_decl_at(ctx, "i.ads", "I is").p_get_pragma("Pure")) == "i.ads:2"


def test_annotations_are_inherited(ctx):
    annotations = get_decl_at(ctx, "p.ads", "Octet").p_get_annotations()
    assert [(format_file_line(annotation.node), annotation.inherited) for annotation in annotations] == [
        ("p.ads:5", True),
        ("p.ads:6", True),
    ]


def test_representation_clauses_are_inherited(ctx):
    copy = get_decl_at(ctx, "p.ads", "Copy")
    assert format_file_line(copy.p_get_record_representation_clause()) == "p.ads:32"
    assert format_file_line(copy.p_get_representation_clause("Alignment")) == "p.ads:33"
    clauses = [
        get_decl_at(ctx, "p.ads", name).p_get_enum_representation_clause() for name in ("Same", "Other", "Plain")
    ]
    assert format_file_lines(clauses) == ["p.ads:11", "p.ads:14", None]
    assert [(pair.param.text, pair.actual.text) for pair in clauses[0].p_params] == [
        ("A", "1"), ("B", "4"), ("C", "2 ** 3")
    ]  # fmt: skip


def test_enum_rep_values():
    client_source = "with P; use P; package Q is S : Same := C; O : Other := C; K : Character := 'a'; end Q;"
    ctx = create_context({**FILES, "q.ads": client_source})
    assert [get_decl_at(ctx, "p.ads", text).p_enum_rep for text in ("A, B", "B, C", "C);", "One")] == [1, 4, 8, 1]
    objects = get_unit(ctx, "q.ads").root.findall(lal.ObjectDecl)
    assert [decl.f_default_expr.p_referenced_decl().p_enum_rep for decl in objects] == [8, 30, 97]


def test_aspects_resolve_in_generic_instance(ctx):
    instance = get_decl_at(ctx, "i.ads", "I is").p_designated_generic_decl
    assert get_nested_decl(instance, "Y").p_enum_rep == 17
    assert get_nested_decl(instance, "W").p_get_aspect("Size").value.p_generic_instantiations == [
        get_decl_at(ctx, "i.ads", "I is")
    ]


def test_preconditions_of_overriding_and_instantiated_subprograms():
    text = """
        with P; package Q is
           type Leaf is new P.Root with null record;
           procedure Op (X : Leaf);
           generic Limit : Integer; procedure Check with Pre => Limit > 0;
           procedure Mine is new Check (5);
        end Q;
        """
    ctx = create_context({**FILES, "q.ads": text})
    assert summarize_aspect(get_decl_at(ctx, "q.ads", "Op").p_get_aspect("Pre'Class")) == (
        True,
        "p.ads:27",
        "True",
        True,
    )
    condition = get_decl_at(ctx, "q.ads", "Mine").p_designated_generic_decl.p_get_aspect("Pre").value
    assert condition.f_left.p_eval_as_int == 5


SPARK_FILES = {
    "s.ads": """
        package S with SPARK_Mode is
           type Pair is record L : Integer; end record;
           Log : Pair with Ghost;
           Alias : Integer renames Log.L;
           Real : Integer;
           procedure Lemma with Ghost, Pre => True, Inline;
           package Model with Ghost is Size : Integer; end Model;
           generic package Proofs with Ghost is end Proofs;
           package Mine is new Proofs;
           procedure Work with Inline;
           procedure Skipped with Annotate => (GNATprove, Skip_Proof);
           procedure Dirty;
           pragma SPARK_Mode (Off);
        private
           pragma SPARK_Mode (Off);
           Secret : Integer;
        end S;
        """,
    "s.adb": """
        pragma SPARK_Mode (On);
        package body S is
           procedure Lemma is begin Real := 0; end;
           procedure Work is begin
              Log.L := 1; Real := 2; Lemma; S.Model.Size := 3; Work;
              pragma Assert (Real = 2); pragma Unreferenced (Real); pragma Unmodified (Log);
           end;
           procedure Skipped is begin null; end;
           procedure Dirty is separate;
        begin
           pragma SPARK_Mode (Off);
           Real := 4;
        end S;
        """,
    "s~dirty.adb": "separate (S) procedure Dirty is pragma SPARK_Mode (Off); begin null; end;",
    "s~child.ads": "package S.Child is end;",
}


def test_ghost_code():
    ctx = create_context(SPARK_FILES)
    names = get_unit(ctx, "s.ads").root.findall(lal.DefiningName)
    assert [name.text for name in names if name.p_is_ghost_code] == "Log Alias Lemma Model Size Proofs Mine".split()
    body = get_unit(ctx, "s.adb").root.f_body
    assert [decl.p_relative_name_text for decl in body.findall(lal.SubpBody) if decl.p_is_ghost_code] == ["lemma"]
    assert [statement.text for statement in body.findall(lal.Stmt) if statement.p_is_ghost_code] == [
        "Real := 0;", "Log.L := 1;", "Lemma;", "S.Model.Size := 3;"
    ]  # fmt: skip
    assert [pragma.p_is_ghost_code for pragma in body.findall(lal.PragmaNode)] == [True, False, True, False]
    inlines = [get_enclosing_node(ctx, "s.ads", "Inline", lal.AspectAssoc, occurrence) for occurrence in (0, 1)]
    assert [aspect.p_is_ghost_code for aspect in inlines] == [True, False]


@pytest.mark.parametrize(
    ("file", "text", "location", "is_on", "is_subject_to_proof"),
    [
        ("s.ads", "Real", "s.ads:1", True, True),
        ("s.ads", "Dirty", "s.ads:13", False, False),
        ("s.ads", "Secret", "s.ads:15", False, False),
        ("s.adb", "Real := 2", "s.adb:1", True, True),
        ("s.adb", "null", "s.adb:1", True, False),
        ("s.adb", "Real := 4", "s.adb:11", False, False),
        ("s~dirty.adb", "null", "s~dirty.adb:1", False, False),
        ("s~child.ads", "Child", None, False, False),
    ],
)
def test_spark_mode(file, text, location, is_on, is_subject_to_proof):
    node = get_node_at(create_context(SPARK_FILES), file, text)
    assert format_file_line(node.p_spark_mode_aspect.node) == location
    assert (node.p_has_spark_mode_on, node.p_is_subject_to_proof) == (is_on, is_subject_to_proof)


def test_class_wide_precondition_lookup_terminates_when_absent():
    context = create_context({"q.ads": "package Q is type T is tagged null record; procedure Run (X : T); end Q;"})
    assert get_decl_at(context, "q.ads", "Run").p_has_aspect("pre'class") is False


@pytest.mark.parametrize(
    ("declaration", "aspect", "expected"),
    [
        ("Run", "Post", "N > 1"),
        ("Run", "Postcondition", "N > 1"),
        ("Run", "Pre", "N > 0"),
        ("Stop", "Pre", "N > 2"),
        ("Stop", "Post", None),
        ("Ring", "Type_Invariant", "N > 3"),
    ],
)
def test_gnat_synonyms_specify_the_language_defined_aspect(declaration, aspect, expected):
    source = """package Q is
       N : Integer;
       procedure Run; pragma Precondition (N > 0); pragma Postcondition (Check => N > 1);
       procedure Stop with Precondition => N > 2;
       type Ring is private with Invariant => N > 3;
    private type Ring is null record; end Q;"""
    value = get_decl_at(create_context({"q.ads": source}), "q.ads", declaration).p_get_aspect(aspect).value
    assert (value and value.text) == expected
