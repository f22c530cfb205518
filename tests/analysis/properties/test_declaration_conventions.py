"""Libadalang's conventions for names, lists of declarations, calls and configuration pragmas."""

import pytest
from contexts import IN_MEMORY_DIRECTORY, create_context, get_node_at, get_unit
from hypothesis import given, settings, strategies as st

import adalyze as lal


def find_decls(context, filename, name):
    names = get_unit(context, filename).root.findall(lal.DefiningName)
    return [candidate.p_basic_decl for candidate in names if candidate.text == name]


def create_package(declarations):
    """Return a function that finds the declarations with a name in a package `P` that has `declarations`."""
    context = create_context({"p.ads": f"package P is {declarations} end P;"})
    return lambda name: find_decls(context, "p.ads", name)


HIERARCHY = """
    type A is tagged null record;       procedure G (X : A) is null;  procedure F (X : A) is null;
    type B is new A with null record;   procedure F (X : B) is null;  procedure E (X : B) is null;
    type I is interface;                procedure F (X : I) is null;
    type C is new B and I with null record;   procedure F (X : C) is null;
    subtype W is B'Class;
"""


def test_overridden_subprograms_are_in_ancestor_order():
    of_a, of_b, of_i, of_c = create_package(HIERARCHY)("F")
    assert of_c.p_base_subp_declarations() == [of_b, of_a, of_i, of_c]
    assert of_c.p_root_subp_declarations() == [of_a, of_i]


def test_primitives_are_in_ancestor_order_and_then_sorted():
    find = create_package(HIERARCHY)
    primitives = find("B")[0].p_get_primitives()
    assert [primitive.p_get_uninstantiated_node for primitive in primitives] == [find("F")[1], *find("G"), *find("E")]


def test_class_wide_type_derives_only_from_class_wide_types():
    find = create_package(HIERARCHY)
    (a,), (b,), (w,) = find("A"), find("B"), find("W")
    assert [w.p_is_derived_type(other) for other in (a, b, w, a.p_classwide_type)] == [False, False, True, True]
    assert w.p_is_classwide and not b.p_is_classwide


def test_first_controlling_parameter_restricts_primitives():
    find = create_package("""
        type A is null record;  type B is tagged null record with First_Controlling_Parameter;
        procedure Second (X : A; Y : B);  procedure First (X : B; Y : A);
    """)
    assert find("Second")[0].f_subp_spec.p_primitive_subp_types() == find("A")
    assert find("First")[0].f_subp_spec.p_primitive_subp_types() == find("B") + find("A")


@pytest.mark.parametrize(
    ("declaration", "name", "unique_name"),
    [
        ("procedure M;", "M", "p.m()"),
        ("procedure L (X : Natural);", "X", "p.l(standard.natural).x"),
        ("function K return Integer;", "K", "p.k(() -> standard.integer)"),
        ("function H (X, Y : Float) return Boolean;", "H", "p.h((standard.float, standard.float) -> standard.boolean)"),
        ("type E is (Red, Blue);", "Red", "p.e.red(() -> p.e.red)"),
    ],
)
def test_unique_identifying_name(declaration, name, unique_name):
    assert create_package(declaration)(name)[0].p_unique_identifying_name == unique_name


def test_anonymous_access_type_is_named_after_its_designated_type():
    type_decl = create_package("X : access Integer;")("X")[0].f_type_expr.p_designated_type_decl
    assert type_decl.p_fully_qualified_name == "Standard.Integer'Anonymous_Access"


def test_parent_unit_name_is_not_defining():
    name = get_unit(create_context({"a-b-c.ads": "package A.B.C is end;"}), "a-b-c.ads").root.find(lal.DefiningName)
    assert [part.text for part in name.findall(lal.Name) if part.p_is_defining] == ["A.B.C", "C"]


def test_profile_of_a_literal_belongs_to_the_literal():
    find = create_package("type E is (Red, Blue); V : E := Red;")
    assert [find("V")[0].f_default_expr.p_called_subp_spec.p_parent_basic_decl] == find("Red")


def test_instantiation_chain_includes_the_instance_that_declares_the_generic():
    find = create_package("""
        generic package G is generic package N is type T is null record; end N; package Own is new N; end G;
        package I is new G;  package J is new I.N;
        X : J.T;  Y : I.Own.T;
    """)
    through_j, through_own = (find(name)[0].f_type_expr.p_designated_type_decl for name in "XY")
    assert repr(through_j).endswith("[p.ads:3:9, p.ads:3:30] |>")
    assert through_own.p_generic_instantiations == find("Own") + find("I")
    assert through_j.p_enclosing_compilation_unit.p_generic_instantiations == find("J") + find("I")


def test_most_visible_part_of_an_invisible_type_is_its_partial_view():
    spec = "package P is private package Q is type T is private; private type T is null record; end Q; end P;"
    context = create_context({"p.ads": spec, "r.ads": "with P; package R is X : Integer; end R;"})
    partial_view, full_view = find_decls(context, "p.ads", "T")
    assert full_view.p_most_visible_part(find_decls(context, "r.ads", "X")[0]) == partial_view


def test_imprecise_fallback_pairs_nonconforming_parts():
    spec, body = (
        "package P is procedure Q (X : Integer); end;",
        "package body P is procedure Q (X : Float) is null; end;",
    )
    context = create_context({"p.ads": spec, "p.adb": body})
    (declaration,), (completion,) = find_decls(context, "p.ads", "Q"), find_decls(context, "p.adb", "Q")
    assert (declaration.p_body_part(), completion.p_decl_part()) == (None, None)
    assert (declaration.p_body_part(True), completion.p_decl_part(True)) == (completion, declaration)


def test_previous_part_of_a_generic_package_body_is_the_internal_node():
    context = create_context({"g.ads": "generic package G is end;", "g.adb": "package body G is end;"})
    body = get_unit(context, "g.adb").root.p_decl
    assert body.p_previous_part() == body.p_decl_part().f_package_decl


CALLS = """
    type Callback is access function (X : Integer) return Integer;
    type Table is array (1 .. 2) of Callback;
    type Pointer is access Callback;
    type Object is tagged null record with Constant_Indexing => Get;
    function Get (Self : Object; Index : Integer) return Integer;
    function Twin return Integer;  function Twin return Float;
    F : Callback;  Tab : Table;  Q : Pointer;  O : Object;
"""


def parse_initial_value(text, type_name="Integer"):
    return create_package(f"{CALLS} Result : {type_name} := {text};")("Result")[0].f_default_expr


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        ("F (1)", ["F (1)"]),
        ("F.all (1)", ["F.all (1)", "F.all"]),
        ("Tab (1) (2)", ["Tab (1) (2)"]),
        ("Q.all (1)", ["Q.all (1)"]),
    ],
)
def test_name_of_an_access_value_is_not_a_call(text, calls):
    call = parse_initial_value(text)
    assert [name.text for name in (call, *call.findall(lal.Name)) if name.p_is_call] == calls


def test_dot_call_with_an_error_requires_the_fallback():
    call = parse_initial_value("O.Get (Undefined)")
    assert (call.p_is_dot_call(), call.p_is_dot_call(imprecise_fallback=True)) == (False, True)


def test_prefix_calls():
    indexing, image = parse_initial_value("O (1)"), parse_initial_value("O'Image", "String")
    assert indexing.p_kind == lal.CallExprKind.generalized_indexing
    assert [(pair.param.text, pair.actual.text) for pair in indexing.p_call_params] == [("Self", "O"), ("Index", "1")]
    assert image.p_called_subp_spec == image.f_prefix.p_expression_type.p_attribute_subprogram("image").f_spec
    assert indexing.p_is_prefix_call and image.p_is_prefix_call and parse_initial_value("O.Get (1)").p_is_prefix_call
    assert not parse_initial_value("Get (O, 1)").p_is_prefix_call


def test_ambiguous_entry_point():
    assert parse_initial_value("Twin = Twin", "Boolean").parent.p_is_nameres_ambiguous
    assert not parse_initial_value("Undefined").parent.p_is_nameres_ambiguous


@pytest.mark.parametrize(
    ("text", "match_count"),
    [
        ("Get", 0),
        ("Get (O, True)", 1),
        ("Get (O, Key => 1)", 0),
        ("O.Get (1)", 1),
        ("Twin", 2),
        ("Tab (1, 2)", 0),
        ("Tab (1) (2)", 1),
    ],
)
def test_matching_nodes_depend_on_the_number_and_names_of_arguments(text, match_count):
    assert len(parse_initial_value(text).p_matching_nodes) == match_count


@pytest.mark.parametrize(
    ("spec", "body_prelude", "expected"),
    [
        ("package P is end;", "", False),
        ("package P is end;", "pragma Restrictions (No_Elaboration_Code);", True),
        ("package P with No_Elaboration_Code_All is end;", "", True),
        ("package P is pragma No_Elaboration_Code_All; end;", "", True),
        ("package P is end; pragma No_Elaboration_Code_All (P);", "", True),
    ],
)
def test_no_elaboration_code_applies_to_the_whole_library_unit(spec, body_prelude, expected):
    body = f"{body_prelude} package body P is procedure S is separate; end;"
    context = create_context({"p.ads": spec, "p.adb": body, "p-s.adb": "separate (P) procedure S is begin null; end;"})
    assert [unit.root.p_has_restriction("no_elaboration_code") for unit in context.units] == [expected] * 3


def test_configured_spark_mode_does_not_apply_to_the_other_part():
    body = "package body P is procedure Q is null; end;"
    context = create_context({"p.ads": "pragma SPARK_Mode (On); package P is procedure Q; end;", "p.adb": body})
    assert [find_decls(context, file, "Q")[0].p_is_subject_to_proof for file in ("p.ads", "p.adb")] == [True, False]


def test_configuration_pragmas_are_ordered_source_local_global():
    context = create_context({"p.ads": "pragma Annotate (Source, X); package P is type T is null record; end;"})
    unit = get_unit(context, "p.ads")
    local_file, global_file = (
        context.get_from_buffer(IN_MEMORY_DIRECTORY / f"{name}.adc", f"pragma Annotate ({name}, X);")
        for name in ("Local", "Global")
    )
    context.set_config_pragmas_mapping(global_file, {unit: local_file})
    annotations = unit.root.find(lal.TypeDecl).p_get_annotations()
    assert [(aspect.value.text, aspect.inherited) for aspect in annotations] == [
        ("Source", False),
        ("Local", False),
        ("Global", False),
    ]
    assert unit.root.p_all_config_pragmas == [aspect.node for aspect in annotations]


def test_completion_is_sorted_and_includes_the_generics_of_text_io():
    context = create_context({"main.adb": "with Ada.Text_IO; procedure Main is begin Ada.Text_IO.New_Line; end;"})
    items = list(get_node_at(context, "main.adb", "New_Line").parent.p_complete)
    names = [item.decl.p_relative_name_text for item in items]
    assert names == sorted(names) and items[names.index("float_io")].is_visible
    assert (items[names.index("new_line")].weight, items[names.index("file_type")].weight) == (75, 0)


def test_discrete_range_has_the_constrained_subtype():
    find = create_package("type A is new Natural; type B is new A range 2 .. 9; subtype D is B;")
    assert [find("D")[0].p_discrete_range.range_type] == find("A")
    assert find("D")[0].p_is_numeric_type() and not find("D")[0].p_bool_type.p_is_numeric_type()


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 20), st.integers(0, 20)), min_size=1, max_size=4))
def test_static_values_are_the_maximal_ranges_that_satisfy_the_predicate(ranges):
    choices = " | ".join(f"{low} .. {high}" for low, high in ranges)
    (subtype,) = create_package(f"subtype S is Integer range 2 .. 18 with Static_Predicate => S in {choices};")("S")
    intervals = subtype.p_discrete_static_values
    values = [value for low, high in intervals for value in range(low, high + 1)]
    assert values == [value for value in range(2, 19) if any(low <= value <= high for low, high in ranges)]
    assert subtype.p_is_statically_predicated() and not any(high + 1 in values for _, high in intervals)


def test_dynamic_predicate_has_no_static_values():
    find = create_package("""
        subtype Even is Integer;  pragma Predicate (Even, Even mod 2 = 0);
        subtype Digit is Integer;  pragma Predicate (Digit, Digit in 0 .. 9);
    """)
    assert not find("Even")[0].p_is_statically_predicated() and find("Digit")[0].p_is_statically_predicated()
    assert repr(find("Digit")[0].p_discrete_static_values) == "[<EvalDiscreteRange low_bound=0 high_bound=9>]"
    with pytest.raises(lal.PropertyError, match="dynamic predicate"):
        find("Even")[0].p_discrete_static_values  # noqa: B018


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.integers(1, 5), st.integers(0, 3), st.integers(0, 3))
def test_slice_of_a_constant_string_keeps_its_bounds(first, offset, length):
    low, high = first + offset, first + offset + length
    find = create_package(f"""
        Text : constant String ({first} .. {first + 7}) := "abcdefgh";
        Part : constant String := Text ({low} .. {high});
        Longer : constant String := Part & "xy";
        Last : constant Integer := Longer'Last;
        Code : constant Character := Longer (Longer'First);
    """)
    assert find("Part")[0].f_default_expr.p_eval_as_string == "abcdefgh"[offset : offset + length + 1]
    assert [find(name)[0].f_default_expr.p_eval_as_int for name in ("Last", "Code")] == [high + 2, ord("a") + offset]


@pytest.mark.parametrize(
    ("text", "message"),
    [("Character'Pos (Text (3))", "outside the bounds 1 .. 2"), ("not 5", "modular"), ("5 and 3", "modular")],
)
def test_invalid_static_expression_has_no_value(text, message):
    (decl,) = create_package(f'Text : constant String := "ab"; X : constant Integer := {text};')("X")
    with pytest.raises(lal.PropertyError, match=message):
        decl.f_default_expr.p_eval_as_int  # noqa: B018


def test_record_representation_clause_with_an_end_name_is_found():
    find = create_package(
        "type T is record A : Boolean; end record; for T use record A at 0 range 0 .. 0; end record T;"
    )
    assert find("T")[0].p_get_record_representation_clause().f_components[0].f_id.text == "A"


def test_selector_of_an_assigned_aggregate_is_a_write_reference():
    source = "procedure Main is type T is record C : Integer; end record; X : T; begin X := (C => 1); end;"
    assert get_node_at(create_context({"main.adb": source}), "main.adb", "C =>").p_is_write_reference()


def test_incomplete_view_has_no_parent_type():
    find = create_package("type U is null record; type T; type T is new U;")
    assert [view.p_base_type() for view in find("T")] == [None, *find("U")]


def test_to_address_is_declared_in_system():
    context = create_context({"p.ads": "with System; package P is X : System.Address := System'To_Address (0); end;"})
    function = find_decls(context, "p.ads", "X")[0].f_default_expr.p_referenced_decl()
    assert function.p_unique_identifying_name == "system.to_address((standard.universal_integer) -> system.address)"


def test_disabled_ghost_aspect_is_not_ghost_code():
    find = create_package("A : Integer; pragma Ghost (False); B : Integer with Ghost => True;")
    assert [find(name)[0].p_is_ghost_code for name in "AB"] == [False, True]
