"""Compilation units, generics, documentation comments, Standard, and lexical properties."""

import pytest
from contexts import IN_MEMORY_DIRECTORY, create_context, get_node_at, get_unit, parse_source
from declared_names import format_file_line, get_decl_at, get_enclosing_node, get_name_at, get_nested_decl

import adalyze as lal

UNITS = {
    "a.ads": "package A is pragma Pure; end A;",
    "a~b.ads": "pragma Ada_2012; with C; private with D; pragma Elaborate (C); package A.B with Preelaborate is end;",
    "a~b.adb": "pragma Restrictions (No_Tasking, Max_Tasks => 0); with Go; use Go;\n"
    "package body A.B is procedure S is separate; end;",
    "a~b-s.adb": "with Missing; use A; separate (A.B) procedure S is begin null; end;",
    "c.ads": "limited with A.B; package C is end;",
    "d.ads": "package D is end;",
    "go.adb": "procedure Go is begin null; end;",
}


def format_unit_names(units):
    return [
        ".".join(unit.p_syntactic_fully_qualified_name) + "%b" * (unit.p_unit_kind == "unit_body") for unit in units
    ]


def test_unit_dependencies(tmp_path):
    ctx = create_context(UNITS, tmp_path)
    spec, body, subunit = (get_unit(ctx, file).root for file in ("a~b.ads", "a~b.adb", "a~b-s.adb"))
    assert format_unit_names(spec.p_withed_units()) == ["c", "d"] and format_unit_names(spec.p_withed_units(False)) == [
        "c"
    ]
    assert format_unit_names(spec.p_imported_units()) == ["c", "d", "a"]
    assert format_unit_names(body.p_imported_units()) == ["go%b", "a.b"]
    assert format_unit_names(subunit.p_unit_dependencies) == ["a.b%b", "go%b", "a.b", "standard", "c", "d", "a"]
    assert (spec.p_other_part, body.p_other_part, subunit.p_other_part) == (body, spec, None)
    assert body.find(lal.BodyStub).p_syntactic_fully_qualified_name == ["a", "b", "s"]
    assert subunit.p_decl is subunit.f_body.f_body is spec.p_top_level_decl(subunit.unit)


def test_filter_is_imported_by():
    ctx = create_context(UNITS)
    node, units = get_unit(ctx, "d.ads").root.p_decl, ctx.units
    direct, transitive = (node.p_filter_is_imported_by(units, is_transitive) for is_transitive in (False, True))
    assert direct == [get_unit(ctx, "a~b.ads"), node.unit]
    assert set(units) - set(transitive) == {get_unit(ctx, "a.ads"), get_unit(ctx, "go.adb")}
    with pytest.raises(TypeError, match="AnalysisUnit"):
        node.p_filter_is_imported_by(["d.ads"], True)


def test_preelaborable_units():
    ctx = create_context(UNITS)
    assert [file for file in UNITS if get_unit(ctx, file).root.p_is_preelaborable()] == list(UNITS)[:4]


def test_configuration_pragmas():
    ctx = create_context(UNITS)
    ctx.set_config_pragmas_mapping(
        ctx.get_from_buffer(IN_MEMORY_DIRECTORY / "gnat.adc", "pragma Restrictions (No_IO);")
    )
    spec, subunit = get_unit(ctx, "a~b.ads").root, get_unit(ctx, "a~b-s.adb").root
    assert [pragma.f_id.text for pragma in subunit.p_all_config_pragmas] == ["Restrictions", "Ada_2012", "Restrictions"]
    assert [format_file_line(pragma) for pragma in subunit.p_config_pragmas("RESTRICTIONS")] == [
        "a~b.adb:1",
        "gnat.adc:1",
    ]
    assert all(subunit.p_has_restriction(name) for name in ("No_IO", "no_tasking", "Max_Tasks"))
    assert spec.p_has_restriction("No_IO") and not spec.p_has_restriction("No_Tasking")


def test_matching_with_use_clause():
    root = parse_source("with A.B; use a.b; with C; use A; use A; package P is end;")
    assert [item.p_matching_with_use_clause for item in root.f_prelude] == [False, True, False, False, False]


GENERICS = {
    "g.ads": """
        generic
           type E is private;
           First, Second : Integer := 7;
           with function "=" (L, R : E) return Boolean is <>;
        package G is
           Copy : Integer := First;
           generic package Inner is Deep : E; end Inner;
           package Own is new Inner;
           type T is tagged null record;
           procedure Op (X : T);
        end G;
        """,
    "g~child.ads": "generic package G.Child is Extra : E; end G.Child;",
    "h.ads": "with G; generic package H renames G;",
    "main.adb": """
        with H, G.Child;
        procedure Main is
           package I is new H (Float, Second => 2, First => 1);
           package J is new I.Inner;
           package K is new I.Child;
           package Lost is new Missing;
           type Heir is new I.T with null record;
           procedure Op (X : Integer) is null;
           Y : Heir;
        begin
           Op (Y);
           K.Extra := J.Deep + I.Own.Deep;
        end Main;
        """,
}


def test_instantiation_actuals():
    ctx = create_context(GENERICS)
    instantiation = get_decl_at(ctx, "main.adb", "I is")
    assert [(pair.param.text, pair.actual.text) for pair in instantiation.p_inst_params] == [
        ("E", "Float"), ("First", "1"), ("Second", "2"), ('"="', "<>")
    ]  # fmt: skip
    generic = instantiation.p_designated_generic_decl
    assert generic.p_get_uninstantiated_node is get_decl_at(ctx, "g.ads", "G is") != generic
    assert get_nested_decl(generic, "E").p_is_formal and not get_nested_decl(generic, "Copy").p_is_formal
    actual = get_nested_decl(generic, "Copy").f_default_expr.p_referenced_decl()
    assert (actual.f_expr.text, actual.p_get_formal().p_fully_qualified_name) == ("1", "Main.I.First")
    with pytest.raises(lal.PropertyError, match="Missing does not denote a generic"):
        assert get_decl_at(ctx, "main.adb", "Lost").p_inst_params


@pytest.mark.parametrize(
    ("text", "instances", "full_name"),
    [
        ("J.^Deep", ["J", "I"], "Main.J.Deep"),
        ("Own.^Deep", ["Own", "I"], "Main.I.Own.Deep"),
        ("K.^Extra", ["K", "I"], "Main.K.Extra"),
        ("Op (Y", ["I"], "Main.Op"),
    ],
)
def test_generic_instantiations_of_referenced_decl(text, instances, full_name):
    decl = get_node_at(create_context(GENERICS), "main.adb", text).p_referenced_decl()
    assert [instance.p_defining_name.text for instance in decl.p_generic_instantiations] == instances
    assert decl.p_fully_qualified_name == full_name


DOCUMENTED_SOURCE = """
    --  Shapes, and
    --    their sizes.
    --% group: Geometry

    with Other;
    package P is
       X : Integer;  --  On the line,
       --  and after it.
       --%  unit : m: metres

       --  Not X's, but the next package's.
       generic package Q is end Q;
       Y : Other.T;

       --  Too far from Y.
       Z : Integer := X;
    end P;
    """


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_doc_comments_and_annotations(line_end):
    text = DOCUMENTED_SOURCE.replace("\n    ", line_end)
    decls = create_context({}).get_from_buffer("p.ads", text).root.findall(lal.BasicDecl)
    assert [decl.p_doc for decl in decls] == [
        "Shapes, and\n  their sizes.", "On the line,\nand after it.", *["Not X's, but the next package's."] * 2, "", ""
    ]  # fmt: skip
    assert [tuple(annotation) for decl in decls for annotation in decl.p_doc_annotations] == [
        ("group", "Geometry"), ("unit", "m: metres")
    ]  # fmt: skip


def test_doc_names():
    ctx = create_context({"p.ads": DOCUMENTED_SOURCE, "other.ads": "package Other is type T is range 0 .. 1; end;"})
    names = [get_node_at(ctx, "p.ads", text) for text in ("package ^P", "X;", "Other.^T", "Q is")]
    assert [name.doc_name for name in names] == ["P", "X", "Other.T", "P.Q"]


def test_standard_type_declarations():
    node = parse_source("1", "expr")
    types = [
        *(node.p_bool_type, node.p_int_type, node.p_universal_int_type, node.p_universal_real_type),
        *(node.p_std_char_type, node.p_std_wide_char_type, node.p_std_wide_wide_char_type),
        *(node.p_std_string_type, node.p_std_wide_string_type, node.p_std_wide_wide_string_type),
    ]
    assert " ".join(decl.f_name.text for decl in types) == (
        "Boolean Integer universal_integer universal_real Character Wide_Character Wide_Wide_Character "
        "String Wide_String Wide_Wide_String"
    )
    assert node.p_std_entity("NATURAL").unit is node.p_standard_unit and node.p_std_entity("Nothing") is None


def test_keywords_by_version():
    root = parse_source("X : aliased Some := Y'Range;", "object_decl")
    versions = ("Ada_83", "Ada_95", "Ada_2012")
    assert [[token.text for token in root.tokens if root.p_is_keyword(token, version)] for version in versions] == [
        [], ["aliased"], ["aliased", "Some"]
    ]  # fmt: skip
    assert (root.f_has_aliased.p_as_bool, root.f_has_constant.p_as_bool) == (True, False)
    assert root.p_is_keyword(parse_source("null", "expr").token_start, "Ada_83")
    with pytest.raises(lal.PropertyError, match="Unknown Ada version 2012"):
        root.p_is_keyword(root.token_start, "2012")


def test_lexical_name_properties():
    call = parse_source("A . Bé.C (1)'First", "name")
    dotted = call.f_prefix.f_name
    assert call.p_relative_name is dotted.f_suffix and call.p_name_is("c") and not call.p_name_is("A")
    assert dotted.p_as_symbol_array == ["a", "bé", "c"] and dotted.p_canonical_text == "a.bé.c"
    assert dotted.p_name_matches(dotted) and not dotted.p_name_matches(dotted.f_prefix)
    assert not call.p_name_matches(call)
    with pytest.raises(lal.PropertyError, match="not a simple"):
        assert call.p_canonical_text
    assert parse_source('P."AND"', "name").p_is_operator_name and not parse_source('"text"', "expr").p_is_operator_name


def test_dotted_defining_name_components():
    ctx = create_context(UNITS)
    name = get_name_at(ctx, "a~b.ads", "A.B")
    assert name.f_name.f_prefix.p_enclosing_defining_name is name and name.f_name.f_suffix.p_is_defining
    assert name.p_basic_decl.p_relative_name.text == "B" and name.p_basic_decl.p_relative_name_text == "b"
    assert not get_enclosing_node(ctx, "a~b.ads", "C;", lal.Name).p_is_defining


def test_generic_child_is_qualified_by_parent_instance():
    generic_child = get_node_at(create_context(GENERICS), "main.adb", "I.^Child").p_referenced_decl()
    assert generic_child.p_fully_qualified_name == "Main.I.Child"
