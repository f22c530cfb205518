import pytest
from cursors import parse_in_main, parse_with_cursor

from adalyze.analysis.editing import descriptions, navigation, outline, searches
from adalyze.analysis.editing.semantic_tokens import iter_semantic_tokens
from adalyze.analysis.editing.signatures import find_signatures


def format_signatures(cursor):
    """Return the applicable signatures at `cursor`, with the active parameter between vertical bars."""
    return [
        f"{signature.label[:start]}|{signature.label[start:end]}|{signature.label[end:]}"
        for signature in find_signatures(*cursor)
        if signature.is_applicable
        for start, end in [signature.parameter_spans[signature.active_parameter]]
    ]


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("Draw (^", ["Draw (|Any : Shape'Class|)"]),
        ("Box.Move (1, ^", ["Move (Dx : Integer := 1; |Dy : Integer := 1|)"]),
        ("Box.Move (Dy => ^);", ["Move (Dx : Integer := 1; |Dy : Integer := 1|)"]),
        ("Box.Move (By => (1, ^", ["Move (|By : Point|)"]),
        ("Draw (Shapes.Area (^", ["Area (|S : Shape|) return Float"]),
        ("Act (^", ["Action (|Amount : Integer|)"]),
        ("Draw (Box); ^", []),
        ("Title (^", []),
    ],
)
def test_signatures(statement, expected):
    assert format_signatures(parse_in_main(statement)) == expected


def test_signature_of_generic_lists_formals():
    cursor = parse_in_main(declaration="package S is new Stacks (Integer, ^")
    assert format_signatures(cursor) == ["Stacks (type Element is private; |Capacity : Positive := 10|)"]


def describe_at(cursor):
    (entity,) = navigation.find_candidate_entities(navigation.find_name_at(*cursor))
    return descriptions.describe_entity(entity)


def test_description_has_declaration_full_name_and_comment():
    assert describe_at(parse_in_main("Box.Side := Box.Ar^ea;")) == (
        "function Area (S : Shape) return Float;",
        "Shapes.Area",
        "The surface, in `square` units.",
    )


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("A : Integer;\n\n--  Above.\n^B : Integer;", "Above."),
        ("A : Integer;\n--  Of A.\n^B : Integer;", ""),
        ("procedure Q\n(^A : Integer;  --  Beside.\nB : Integer);", "Beside."),
        ("procedure Q\n(A : Integer;  --  First.\n^B : Integer);  --  Last.", "Last."),
        ("procedure ^Q\n(A : Integer;  --  First.\nB : Integer);  --  Last.\n--  Of Q.", "Of Q."),
        ("procedure Q (A : Integer; ^B : Integer);  --  Of Q.", ""),
        ("procedure ^Q (A : Integer; B : Integer);  --  Of Q.", "Of Q."),
        ("type T is\n(A,  --  First.\n^B);  --  Last.", "Last."),
        ("--  Of A.\n^A : Integer;\n--  Of B.\nB : Integer;", "Of A."),
        ("--  Of A.\nA : Integer;\n--  Of B.\n^B : Integer;", "Of B."),
        ("--  Heading.\n^A : Integer;\n--  Of A.\nB : Integer;\n--  Of B.", "Of A."),
        ("--  Of G.\ngeneric\nprocedure ^G;", "Of G."),
    ],
)
def test_description_uses_leading_or_trailing_comment(text, comment):
    assert describe_at(parse_with_cursor(f"package P is\n{text}\nend P;", "p.ads")).comment == comment


@pytest.mark.parametrize(
    ("statement", "declaration"),
    [
        ("^Shapes.Draw (Box);", "package Shapes"),
        ("Main^ (1);", "procedure Main (Count : Integer)"),
        ("Spot := ^Point'(Origin);", "type Point is record\n   X, Y : Integer := 0;\n   Tint : Colour;\nend record;"),
        ("Spot.Tint := ^Red;", "Red : Colour"),
        ("for I in 1 .. 2 loop Later := ^I; end loop;", "for I in 1 .. 2"),
        ("Later := Later ^+ Count;", 'function "+" (Integer, Integer) return Integer'),
    ],
)
def test_headings(statement, declaration):
    assert describe_at(parse_in_main(statement)).declaration == declaration


def get_source_lines(nodes):
    return [
        node.tree.tokens.text.split("\n")[node.tree.tokens.get_line_column(node.span[0])[0] - 1].strip()
        for node in nodes
    ]


def test_definition_cycles_through_parts():
    body = "package body Shapes is\n   function {}Area (S : Shape) return Float is (0.0);\nend;"
    unit, offset = parse_with_cursor(body.format("^"), "shapes.adb")
    (declaration,) = navigation.find_definitions(navigation.find_name_at(unit, offset))
    assert get_source_lines([declaration]) == ["function Area (S : Shape) return Float;"]
    assert get_source_lines(navigation.find_definitions(declaration)) == [
        "function Area (S : Shape) return Float is (0.0);"
    ]


def test_definition_of_unresolved_call_lists_candidates():
    name = navigation.find_name_at(*parse_in_main("Shapes.Mo^ve (True);"))
    assert [line[:14] for line in get_source_lines(navigation.find_definitions(name))] == ["procedure Move"] * 2


def test_type_definition_skips_anonymous_and_class_wide_types():
    name = navigation.find_name_at(*parse_in_main("Draw (^P.all);", "P : access Shape'Class;"))
    assert get_source_lines(navigation.find_type_definitions(name)) == ["type Shape is tagged private;"]


PACKAGE = """
    with Ada.Tags;
    with Shapes;
    --  Two lines
    --  of comment.
    package body P is^
       type Kind is (A, B);
       Limit : constant := 3;
       protected Lock is
          entry Seize;
       end Lock;
       procedure Run (N : Integer) is
          Local : Kind := A;
       begin
          if N'Size > Limit then
             null;
          end if;
       end Run;
    end P;
"""


def test_outline():
    def format_tree(symbol):
        return (f"{symbol.category} {symbol.name.text}", *map(format_tree, symbol.children))

    unit, _ = parse_with_cursor(PACKAGE, "p.adb")
    assert list(map(format_tree, outline.build_outline(unit))) == [
        (
            "package P",
            ("enumeration Kind", ("literal A",), ("literal B",)),
            ("constant Limit",),
            ("concurrent Lock", ("entry Seize",)),
            ("subprogram Run", ("variable Local",)),
        )
    ]
    assert [(symbol.name.text, container) for symbol, container in outline.iter_matching_symbols(unit, "L")] == [
        ("Limit", "P"),
        ("Lock", "P"),
    ]
    assert [(symbol.name.text, container) for symbol, container in outline.iter_matching_symbols(unit, "lock.s")] == [
        ("Seize", "P.Lock")
    ]


def test_folding_ranges():
    regions = [(*pair, "region") for pair in [(5, 18), (8, 10), (11, 17), (14, 16)]]
    assert outline.compute_folding_ranges(parse_with_cursor(PACKAGE, "p.adb")[0]) == [
        (1, 2, "imports"),
        (3, 4, "comment"),
        *regions,
    ]


def test_semantic_tokens():
    unit, _ = parse_with_cursor(PACKAGE, "p.adb")
    tokens = iter_semantic_tokens(unit, unit.text.index("Run"), unit.text.index("null"))
    assert [(token.name.text, *token[1:]) for token in tokens] == [
        ("Run", "subprogram", True, False, False),
        ("N", "parameter", True, True, False),
        ("Integer", "type", False, False, True),
        ("Local", "variable", True, False, False),
        ("Kind", "enumeration", False, False, False),
        ("A", "literal", False, False, False),
        ("N", "parameter", False, True, False),
        ("Size", "attribute", False, False, False),
        ("Limit", "constant", False, True, False),
    ]


def test_implementation_of_task_entry_is_each_accept_statement():
    text = """procedure Main is
       task Worker is entry Start; end Worker;
       task body Worker is begin
          accept Start do null; end Start;
          accept Start;
       end Worker;
    begin Worker.^Start; end Main;"""
    names = searches.find_implementations(navigation.find_name_at(*parse_with_cursor(text, "main.adb")))
    assert [name.tree.tokens.get_line_column(name.span[0])[0] for name in names] == [4, 5]
