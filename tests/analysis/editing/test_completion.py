import pytest
from contexts import create_context, get_node_at
from cursors import SHAPES, parse_in_main, parse_with_cursor
from hypothesis import given, settings, strategies as st

from adalyze.analysis.editing import descriptions, navigation, outline
from adalyze.analysis.editing.completion import complete
from adalyze.analysis.editing.semantic_tokens import iter_semantic_tokens
from adalyze.analysis.editing.signatures import find_signatures


def collect_labels(cursor, *, keywords=False):
    proposals = complete(*cursor).proposals
    return [
        proposal.label + proposal.suffix.rstrip()
        for proposal in proposals
        if keywords == (proposal.category == "keyword")
    ]


def collect_designators(cursor):
    return [label.removesuffix(" =>") for label in collect_labels(cursor) if label.endswith("=>")]


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("Sp^", ["Spot"]),
        ("sP^ot := Origin;", ["Spot"]),
        ("Spot := Or^", ["Origin"]),
        ("if Or^", ["Origin"]),
        ("Hid^", []),
        ("Spot.^", ["X", "Y", "Tint"]),
        ("Spot.T^ := Red;", ["Tint"]),
        ("if Count > 0 and then Origin.^", ["X", "Y", "Tint"]),
        ("Box.^", ["Side", "Area", "Move", "Draw"]),
        ("Ref.^", ["Area", "Move", "Draw"]),
        ("Ref.all.A^", ["Area"]),
        ("Square (Ref.all).Si^", ["Side"]),
        ("Point'(1, 2, Red).T^", ["Tint"]),
        ("Shapes.S^", ["Shape", "Shape_Access", "Stacks"]),
        ("Main.Co^", ["Count"]),
        ("Unknown.^", []),
        ("for Index in 1 .. 3 loop\n              Ind^\n           end loop;", ["Index"]),
        ("for Index in 1 .. 3 loop null; end loop; Ind^", []),
        ("if (for all Letter of Title => Let^", ["Letter"]),
        ("declare Inner : Integer; begin Inn^ end;", ["Inner"]),
        ("begin null; exception when Error : others => Err^ end;", ["Error"]),
        ("--  Sp^", []),
        ('Title := "Sp^";', []),
        ("Later := 1^", []),
        ("Title'Le^", ["Length"]),
        ("Later'Le^", []),
        ("Colour'Su^", ["Succ"]),
        ("for I in Title'Range^", ["Range", "Range_Length"]),
        ("pragma Asse^", ["Assert", "Assert_And_Cut", "Assertion_Policy"]),
    ],
)
def test_completion_in_statements(statement, expected):
    assert collect_labels(parse_in_main(statement)) == expected


def test_empty_line_proposes_names_of_enclosing_scopes():
    labels = collect_labels(
        parse_in_main("for Index in 1 .. 3 loop\n              null;\n              ^\n           end loop;")
    )
    assert labels[0] == "Index"
    assert {"Count", "Later", "Main", "Shapes", "Red", "Area", "Integer"} <= set(labels)
    assert not {"Hidden", "Secret", "Side", "Push"} & set(labels)


def test_later_declaration_is_not_proposed():
    assert collect_labels(parse_in_main(declaration="N : Integer := Lat^")) == []
    assert collect_labels(parse_in_main(declaration="N : Integer := Cou^")) == ["Count"]


def test_inner_declaration_hides_outer_homograph():
    (proposal,) = complete(*parse_in_main("Orig^", "Origin : Float;")).proposals
    assert [entity.decl.text for entity in proposal.entities] == ["Origin : Float;"]


def test_overloads_and_inherited_subprograms_share_one_proposal():
    (proposal,) = complete(*parse_in_main("Mov^")).proposals
    assert len(proposal.entities) == 4


def test_expected_type_or_kind_ranks_first():
    assert collect_labels(parse_in_main("Spot.Tint := B^;"))[0] == "Blue"
    assert collect_labels(parse_in_main("raise B^;"))[0] == "Bad_Shape"
    assert collect_labels(parse_in_main(declaration="N : B^;"))[0] == "Boolean"


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("Draw (^", ["Any"]),
        ("Move (Box, ^", ["Dx", "Dy", "By"]),
        ("Move (Box, 1, ^);", ["Dy"]),
        ("Move (Dx => 1, ^", ["S", "Dy"]),
        ("Box.Move (D^", ["Dx", "Dy"]),
        ("Move (S => ^", []),
        ("Act (^", ["Amount"]),
        ("Act.all (^", ["Amount"]),
        ("Spot := (^", ["X", "Y", "Tint"]),
        ("Spot := (X => 1, ^", ["Y", "Tint"]),
        ("Spot := (X => 1, T^);", ["Tint"]),
        ("Spot := (Origin with delta T^", ["Tint"]),
        ("Spot := Point'(T^", ["Tint"]),
        ("Box.Move (By => (X => 1, ^", ["Y", "Tint"]),
        ("Spot := (X => 1,\n                    T^\n                    Y => 2);", ["Tint"]),
    ],
)
def test_named_associations(statement, expected):
    assert collect_designators(parse_in_main(statement)) == expected


@pytest.mark.parametrize(
    ("declaration", "expected"),
    [
        ("L : Line (^", ["Width"]),
        ("L : Line := (Width => 1, From => (^", ["X", "Y", "Tint"]),
        ("package S is new Stacks (^", ["Element", "Capacity"]),
        ("package S is new Shapes.Stacks (Integer, ^);", ["Capacity"]),
    ],
)
def test_named_associations_in_declarations(declaration, expected):
    assert collect_designators(parse_in_main(declaration=declaration)) == expected


def test_existing_arrow_is_not_duplicated():
    assert collect_labels(parse_in_main("Draw (An^ => Box);")) == ["Any"]


def test_instances_aspects_and_representation_clauses():
    assert collect_labels(parse_in_main("S.^", "package S is new Stacks (Integer);")) == ["Push"]
    assert collect_labels(parse_in_main(declaration="procedure P with Inl^")) == ["Inline", "Inline_Always"]
    assert (
        collect_labels(parse_in_main(declaration="for Square use record Si^ at 0 range 0 .. 31; end record;"))[0]
        == "Side"
    )


def test_private_part_is_visible_in_body():
    body = "package body Shapes is\n function Area (S : Shape) return Float is\n begin\n  return {}\n end;\nend;"
    assert collect_labels(parse_with_cursor(body.format("S.Se^"), "shapes.adb")) == ["Secret"]
    assert collect_labels(parse_with_cursor(body.format("Hi^"), "shapes.adb")) == ["Hidden"]


def test_completion_of_unit_names():
    child = {"shapes_io": "package Shapes.IO is end Shapes.IO;"}
    assert collect_labels(parse_with_cursor("with Sha^", **child)) == ["Shapes"]
    assert collect_labels(
        parse_with_cursor("with Ada.Tags, Shapes.^\nprocedure Main is begin null; end;", **child)
    ) == ["IO"]
    assert collect_labels(parse_with_cursor("with Ada.Text_^;\nprocedure Main is begin null; end;")) == ["Text_IO"]
    assert collect_labels(parse_with_cursor("package Shapes.I^.Files is end;", **child)) == ["IO"]
    assert "Unbounded" in collect_labels(parse_with_cursor("private with Ada.Strings.^"))
    assert collect_labels(parse_in_main("Ada.Te^", clause="with Ada.Text_IO;")) == ["Text_IO"]
    assert collect_labels(parse_in_main("Ada.Cal^", clause="with Ada.Text_IO;")) == []


def test_completion_of_end_names():
    assert collect_labels(parse_with_cursor("package Shapes.IO is\nend ^", "shapes-io.ads")) == ["Shapes.IO"]
    assert collect_labels(parse_with_cursor("package Shapes.IO is\nend Shapes.^", "shapes-io.ads")) == ["IO"]
    assert collect_labels(parse_in_main("Outer : loop null; end loop Ou^;")) == ["Outer"]


def test_completion_of_keywords():
    assert collect_labels(parse_in_main("e^"), keywords=True) == ["end", "exception"]
    assert collect_labels(parse_in_main("loop\n              e^\n           end loop;"), keywords=True) == [
        "end",
        "exit",
    ]
    assert "elsif" in collect_labels(
        parse_in_main("if True then\n              null;\n              e^\n           end if;"), keywords=True
    )
    assert collect_labels(parse_in_main(declaration="p^"), keywords=True) == [
        "package",
        "pragma",
        "procedure",
        "protected",
    ]
    assert collect_labels(parse_in_main("if True t^"), keywords=True) == ["then"]
    assert collect_labels(parse_in_main("Ref.a^"), keywords=True) == ["all"]
    assert collect_labels(parse_with_cursor("w^"), keywords=True) == ["with"]
    assert "with" in collect_labels(parse_with_cursor("^"), keywords=True)


def test_limit_keeps_innermost_declarations():
    completion = complete(*parse_in_main("Later := ^;"), limit=12)
    assert (len(completion.proposals), completion.is_whole) == (12, False)
    assert "Count" in [proposal.label for proposal in completion.proposals]


def test_p_complete():
    main = "with Shapes; procedure Main is S : Shapes.Shape; begin S.Draw; Shapes.Draw (S); end;"
    context = create_context({"shapes.ads": SHAPES, "main.adb": main})

    def collect_items(node):
        return {
            (candidate.decl.p_defining_names[0].text, candidate.is_dot_call, candidate.is_visible)
            for candidate in node.p_complete
        }

    suffix = get_node_at(context, "main.adb", "S.^Draw")
    expected = {("Area", True, True), ("Move", True, True), ("Draw", True, True), ("Secret", False, False)}
    assert collect_items(suffix) == collect_items(suffix.parent) == expected
    assert {("Origin", False, True), ("Hidden", False, False)} <= collect_items(
        get_node_at(context, "main.adb", "Shapes.^Draw")
    )
    argument = get_node_at(context, "main.adb", "(^S)")
    assert {("Any", False, True), ("S", False, True), ("Integer", False, True)} <= collect_items(argument)
    weights = {item.decl.p_defining_names[0].text: item.weight for item in argument.p_complete}
    assert (weights["Any"], weights["S"], weights["Integer"]) == (100, 100, 0)


def test_p_valid_keywords():
    context = create_context({"main.adb": "procedure Main is X : Integer; begin loop X := 1; end loop; end;"})
    declaration = get_node_at(context, "main.adb", "X : ").p_valid_keywords
    statement = get_node_at(context, "main.adb", "X := ").p_valid_keywords
    assert {"type", "begin"} <= set(declaration) and "if" not in declaration
    assert {"if", "exit"} <= set(statement) and "type" not in statement


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.integers(0, len(SHAPES)), st.integers(0, 40), st.sampled_from(["", ".", "'", "(", ")", ",", ";", " end "]))
def test_queries_at_any_offset_of_invalid_text_leave_unit_unchanged(offset, deleted_length, inserted_text):
    unit, offset = parse_with_cursor(
        f" {SHAPES[:offset]}{inserted_text}^{SHAPES[offset + deleted_length :]}", "shapes.ads"
    )
    original_tokens = list(iter_semantic_tokens(unit))
    completion = complete(unit, offset)
    assert all(
        proposal.label.lower().startswith(unit.text[completion.start : offset].lower())
        for proposal in completion.proposals
    )
    find_signatures(unit, offset), outline.build_outline(unit), outline.compute_folding_ranges(unit)
    for entity in navigation.find_candidate_entities(navigation.find_name_at(unit, offset)):
        assert descriptions.describe_entity(entity).declaration
    assert list(iter_semantic_tokens(unit)) == original_tokens
