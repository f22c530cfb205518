import pytest
from typed_sources import TypedSource, get_decl_name, get_decl_names, get_param_actual_texts, get_start_line

import adalyze

TEXT = """
procedure Main is
   package P is
      type Face is limited interface;
      procedure Run (Self : in out Face; Times : Natural := 1) is abstract;
      type Root is tagged null record;
      procedure Run (Self : in out Root; Times : Natural := 2) is null;
      function Make return Root;
      procedure Pair (Left : Root; Right : access Root) is null;
      procedure Wide (Any : Root'Class) is null;
      type Middle is new Root with null record;
      type Leaf is new Middle and Face with null record;
      overriding procedure Run (Self : in out Leaf; Times : Natural := 3);
      task type Worker is new Face with
         entry Run (Times : Natural := 1);
         entry Pick (Boolean) (Value : Integer);
      end Worker;
      type Level is (Low, High);
      function "<" (Left, Right : Level) return Boolean is (False);
      type Height is new Level;
   end P;
   package body P is
      procedure Run (Self : in out Leaf; Times : Natural := 3) is null;
      function Make return Root is (null record);
      task body Worker is begin null; end Worker;
   end P;
   use P;
   generic
      type Item is private;
      Start : Item;
      with function Image (X : Item) return String is <>;
   function Show (Value : Item := Start) return String;
   function Show (Value : Item := Start) return String is begin return Image (Value); end Show;
   function Image (X : Level) return String is ("level");
   function Show_Level is new Show (Level, Start => High);
   type Action is access procedure (Code : Integer);
   type Grid is array (1 .. 2, 1 .. 2, 1 .. 1) of Integer;
   type Shape (Round : Boolean) is record
      case Round is
         when True => Radius : Float;
         when False => Width, Length : Integer;
      end case;
   end record;
   procedure Note (Code : Integer) is null;
   Go : constant Action := Note'Access;
   Any : Root'Class := Root'(Make);
   One : aliased Middle;
   Job : Worker;
   Text : String := Show_Level (Low) & Show_Level & Integer'Image (3);
   Cube : Grid := (((1 => 1), (1 => 2)), ((1 => 3), (1 => 4)));
   Box : Shape := (False, 4, others => 5);
   Made : access Root'Class := new Leaf;
   Count : Integer := (if Box.Round then 1 elsif Level'(Low) < High then 2 else Integer (Box.Radius));
begin
   Any.Run (Times => 7);
   One.Run;
   Pair (Right => Made, Left => Make);
   Any := Root'(Make);
   Wide (Any);
   Go (1);
   Go.all (2);
   Job.Pick (True) (8);
   Text (1 .. 2) := Text (3) & 'x';
   if Any = Any then Box := (Box with delta Width => 6); end if;
end Main;
"""


@pytest.fixture(scope="module")
def source():
    return TypedSource(TEXT)


def test_all_entry_points_resolve(source):
    entry_points = source.unit.root.findall(lambda node: node.p_xref_entry_point)
    assert (
        source.get_decl("Box") in entry_points and source.get_node("Any := Root'(Make);", adalyze.Stmt) in entry_points
    )
    assert [node for node in entry_points if not node.p_resolve_names] == []


def test_inherited_primitives_have_the_derived_type_in_their_profile(source):
    middle, leaf = source.get_decl("Middle"), source.get_decl("Leaf")
    make, pair, run = middle.p_get_primitives()
    assert get_decl_names([run, make, pair]) == ["Run", "Make", "Pair"] and run != source.get_decl("Run", 1)
    assert make.p_subp_decl_spec.p_return_type() == middle
    left, right = pair.p_subp_spec_or_null().p_param_types()
    assert left == right.p_accessed_type() == middle
    assert run.p_subp_spec_or_null().p_primitive_subp_tagged_type() == middle
    assert get_decl_names(leaf.p_get_primitives(only_inherited=True)) == ["Make", "Pair"]
    assert leaf.p_get_primitives()[-1] == source.get_decl("Run", 2)
    assert leaf.p_is_inherited_primitive(source.get_decl("Make")) and not leaf.p_is_inherited_primitive(run)
    low = next(decl for decl in source.get_decl("Height").p_get_primitives() if get_decl_name(decl) == "Low")
    assert (get_decl_name(low), get_decl_name(low.p_enum_type)) == ("Low", "Height")


def test_predefined_operators_are_listed_unless_overridden(source):
    primitives = source.get_decl("Height").p_get_primitives(include_predefined_operators=True)
    predefined = [primitive for primitive in primitives if primitive.p_is_predefined_operator]
    assert get_decl_names(predefined) == ['"="', '"/="', '"<="', '">"', '">="']
    spec = predefined[0].p_subp_spec_or_null()
    assert get_decl_names([*spec.p_param_types(), spec.p_return_type()]) == ["Height", "Height", "Boolean"]
    assert spec.p_name.text == '"="' and get_decl_name(spec.p_primitive_subp_first_type()) == "Height"
    assert source.get_decl("Face").p_get_primitives(include_predefined_operators=True) == [source.get_decl("Run")]


def test_base_declarations_and_overrides(source):
    face, root, leaf, entry, body = (source.get_decl("Run", index) for index in range(5))
    assert leaf.p_base_subp_declarations() == body.p_base_subp_declarations()
    assert leaf.p_base_subp_declarations() == [root, face, leaf]
    assert leaf.p_root_subp_declarations() == [root, face]
    assert face.p_find_all_overrides([source.unit]) == [leaf, entry]
    assert root.p_find_all_overrides([source.unit]) == [leaf]
    assert entry.p_base_subp_declarations() == [face, entry]
    assert source.get_decl("Wide").p_base_subp_declarations() == []
    assert get_decl_names(body.f_subp_spec.p_primitive_subp_types()) == ["Leaf"]


def test_invisible_inherited_primitive_is_not_overridden():
    source = TypedSource(
        "with Q; package R is type T is new Q.T with null record; procedure Secret (X : T); end R;",
        "r.ads",
        q="package Q is type T is tagged null record; private procedure Secret (X : T); end Q;",
    )
    assert source.get_decl("Secret").p_base_subp_declarations() == [source.get_decl("Secret")]


def test_dispatching_calls(source):
    calls = [name for name in source.unit.root.findall(adalyze.BaseId) if name.p_is_dispatching_call()]
    assert [name.text for name in calls] == ["Run", "Pair", "Make", "Make", "="]
    assert get_start_line(calls[0]) == get_start_line(source.get_node("Any.Run"))
    assert source.get_node("One.Run").p_is_static_call() and not source.get_node("Any.Run").p_is_static_call()
    assert source.get_node("Made").p_is_dynamically_tagged() and not source.get_node("One").p_is_dynamically_tagged()


def test_call_expr_kinds(source):
    kinds = {
        "Go (1)": "call",
        "Text (3)": "array_index",
        "Text (1 .. 2)": "array_slice",
        "Integer (Box.Radius)": "type_conversion",
        "Job.Pick (True)": "family_index",
    }
    assert {text: source.get_node(text).p_kind for text in kinds} == kinds
    assert source.get_node("Text (1 .. 2)").p_is_array_slice and not source.get_node("Text (3)").p_is_call
    assert all(source.get_node(text).p_is_access_call for text in ("Go (1)", "Go.all", "Go.all (2)"))
    assert source.get_node("Wide").p_is_direct_call and not source.get_node("Note").p_is_call
    assert source.get_node("Any.Run (Times => 7)").p_is_dot_call() and not source.get_node("Job.Pick").p_is_dot_call()
    assert source.get_node("Go (1)").p_called_subp_spec == source.get_decl("Action").f_type_def.f_subp_spec


@pytest.mark.parametrize(
    ("call", "pairs"),
    [
        ("Any.Run (Times => 7)", [("Self", "Any"), ("Times", "7")]),
        ("One.Run", [("Self", "One"), ("Times", "2")]),
        ("Pair", [("Left", "Make"), ("Right", "Made")]),
        ("Show_Level (Low)", [("Value", "Low")]),
        ("Go.all (2)", [("Code", "2")]),
        ("Job.Pick (True) (8)", [("Value", "8")]),
        ("<", [("Left", "Level'(Low)"), ("Right", "High")]),
        ("Integer'Image (3)", [("value", "3")]),
    ],
)
def test_call_params(source, call, pairs):
    assert get_param_actual_texts(source.get_node(call).p_call_params) == pairs


def test_associations_match_formals(source):
    arguments = source.get_node("Pair").parent.f_suffix
    assert get_param_actual_texts(arguments.p_zip_with_params()) == [("Right", "Made"), ("Left", "Make")]
    assert get_param_actual_texts(source.get_decl("Show_Level").f_params.p_zip_with_params()) == [
        ("Item", "Level"),
        ("Start", "High"),
    ]
    box = source.get_decl("Box").f_default_expr
    assert get_param_actual_texts(box.p_aggregate_params) == [("Round", "False"), ("Width", "4"), ("Length", "5")]
    assert [name.text for name in box.f_assocs[2].p_get_params()] == ["Length"]
    assert get_param_actual_texts(source.unit.root.find(adalyze.DeltaAggregate).p_aggregate_params) == [("Width", "6")]
    with pytest.raises(adalyze.PropertyError, match="not a call"):
        source.get_node("Text (3)").p_call_params  # noqa: B018


def test_composite_expressions(source):
    inner = source.get_node("(1 => 3)")
    assert inner.p_is_subaggregate and not source.get_decl("Cube").f_default_expr.p_is_subaggregate
    assert (inner.p_subaggregate_dimension, get_decl_name(inner.p_subaggregate_array_type)) == (2, "Grid")
    assert get_decl_name(source.get_node("new Leaf").p_get_allocated_type) == "Leaf"
    branches = source.unit.root.find(adalyze.IfExpr).p_dependent_exprs
    assert [branch.text for branch in branches] == ["1", "2", "Integer (Box.Radius)"]
    assert len(source.get_decl("Text").f_default_expr.p_operands) == 3


def test_formals_resolve_to_actuals_in_instance(source):
    instance = source.get_decl("Show_Level")
    spec = instance.p_subp_spec_or_null()
    assert instance.p_is_subprogram and instance.p_subp_spec_or_null(False) is None
    assert get_decl_names(spec.p_param_types()) == ["Level"] and spec.p_returns.text == "String"
    start = spec.p_params[0].f_default_expr.p_referenced_decl()
    assert start.is_a(adalyze.AnonymousExprDecl) and start.f_expr.text == "High"
    body = spec.parent.parent.p_body_part()
    assert body.find(adalyze.CallExpr).p_referenced_decl() == source.get_decl("Image", 1)


def test_expression_types_and_predefined_declarations(source):
    seven = source.get_node("7")
    assert seven.p_expression_type == seven.p_universal_int_type
    assert get_decl_name(seven.p_expected_expression_type) == "Natural"
    assert get_decl_name(source.get_node("Box.Radius").p_expression_type) == "Float"
    assert source.get_node("Text (3)").p_referenced_defining_name().text == "Text"
    letter = source.get_node("'x'").p_referenced_decl()
    assert letter.is_a(adalyze.SyntheticCharEnumLit) and letter.p_expr.p_eval_as_int == ord("x")
    image = source.get_node("Integer'Image").p_referenced_decl()
    assert image is seven.p_int_type.p_attribute_subprogram("Image")


def test_specified_attribute_subprograms_and_format_strings():
    source = TypedSource("""
        with Ada.Streams;
        package R is
           type T is range 1 .. 9;
           procedure Put (S : not null access Ada.Streams.Root_Stream_Type'Class; X : T) is null;
           for T'Write use Put;
           type D is new T;
           X : D := 1;
           S : String := f"a\\t{X}\\{b";
        end R;
        """, "r.ads")  # fmt: skip
    assert source.get_decl("D").p_attribute_subprogram("Write") == source.get_decl("Put")
    assert source.get_decl("D").p_attribute_subprogram("First") is None
    chunk = source.unit.root.find(adalyze.FormatStringChunk)
    assert get_decl_names(chunk.p_image_subprogram.p_subp_spec_or_null().p_param_types()) == ["D"]
    assert [token.p_denoted_value for token in source.unit.root.findall(adalyze.FormatStringTokNode)] == ["a\t", "{b"]


ILLEGAL_TEXT = """
procedure Main is
   procedure Put (X : Integer) is null;
   procedure Put (X : Float) is null;
   Y : access Missing;
begin
   declare
      Z : Integer := Later;
      Later : Integer;
   begin
      Put (X => True);
   end;
end Main;
"""


def test_nameres_diagnostics_list_rejected_candidates():
    source = TypedSource(ILLEGAL_TEXT)
    call = source.unit.root.find(adalyze.CallStmt)
    assert (
        not call.p_resolve_names
        and not source.get_decl("Y").p_resolve_names
        and source.get_decl("Main").p_resolve_names
    )
    diagnostic, *candidates = call.p_nameres_diagnostics
    assert diagnostic.contexts == [source.get_decl("Put", 1), source.get_decl("Put")]
    assert "expects Float" in candidates[0].message and "expects Integer" in candidates[1].message


def test_imprecise_fallback_on_illegal_code():
    source = TypedSource(ILLEGAL_TEXT)
    name, nearest = source.get_node("Put"), source.get_decl("Put", 1)
    assert name.p_referenced_decl() is None and name.p_referenced_decl(True) == nearest
    assert [name.p_failsafe_referenced_decl(imprecise_fallback).kind for imprecise_fallback in (False, True)] == [
        "error",
        "imprecise",
    ]
    assert source.get_node("True").p_failsafe_referenced_decl().kind == "precise"
    assert get_param_actual_texts(name.parent.f_suffix.p_zip_with_params(True)) == [("X", "True")]
    assert (
        name.parent.p_matching_nodes == [nearest, source.get_decl("Put")] and name.p_first_corresponding_decl == nearest
    )
    later = source.get_node("Later")
    assert later.p_all_env_elements() == [] and later.p_all_env_elements(False) == [source.get_decl("Later")]


def test_constant_views():
    source = TypedSource("""
        procedure Main (Given : Integer; Taken : out Integer) is
           type Row is array (1 .. 2) of Integer;
           type Pair is record Items : Row; Link : access Row; View : access constant Row; end record;
           Fixed : constant Pair := (others => <>);
           Free : Pair;
           Alias : Integer renames Fixed.Items (1);
        begin
           for Kept of Fixed.Items loop null; end loop;
           for Changed of Free.Items loop null; end loop;
           Fixed.Link (1) := Free.View (2);
        end Main;
        """)
    names = ("Given", "Taken", "Fixed", "Free", "Alias", "Kept", "Changed")
    assert [name for name in names if source.get_decl(name).p_is_constant_object] == ["Given", "Fixed", "Alias", "Kept"]
    views = ("Fixed.Items (1)", "Free.Items", "Fixed.Link (1)", "Free.View (2)")
    assert [source.get_node(text).p_is_constant for text in views] == [True, False, False, True]


def test_aggregate_params_does_not_affect_name_resolution():
    source = TypedSource("""
        procedure Main is
           type Pair is record A, B : Integer; end record;
           procedure Check (Given : Pair; Low : Integer) with Import;
           pragma Precondition (Given /= (Low, 2));
        begin null; end Main;
        """)
    assert get_param_actual_texts(source.get_node("(Low, 2)").p_aggregate_params) == [("A", "Low"), ("B", "2")]
    assert source.get_node("Low").p_referenced_decl() == source.get_decl("Low")
