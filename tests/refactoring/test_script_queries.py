"""Tests of the public queries that the refactorings use."""

from pathlib import Path

import pytest
from contexts import create_context, get_unit

import adalyze


def create_unit(text):
    return get_unit(create_context({"p.ads": text}), "p.ads")


@pytest.mark.parametrize(
    ("definition", "expected"),
    [
        ("record X : Integer; end record", False),
        ("array (1 .. 2) of Handle", True),
        ("access Handle", False),
    ],
)
def test_may_need_finalization(definition, expected):
    unit = create_unit(f"""with Ada.Finalization; package P is
        type Handle is new Ada.Finalization.Controlled with null record; type T is {definition}; end P;""")
    assert unit.root.findall(adalyze.TypeDecl)[-1].p_may_need_finalization is expected


def test_default_actuals_exclude_explicit_ones():
    unit = create_unit("""package P is
        generic with procedure A is <>; with procedure B is <>; package G is end G;
        procedure A is null; procedure B is null; procedure B (X : Integer) is null;
        package I is new G (A => A); end P;""")
    [actual] = unit.root.find(adalyze.GenericInstantiation).p_default_actuals
    assert actual.p_basic_decl.text == "procedure B is null;"


def test_clause_scope_has_the_body_and_the_children():
    files = {
        "p.ads": "package P is procedure X; end P;",
        "p.adb": "package body P is procedure X is null; end P;",
        "p-c.ads": "package P.C is end P.C;",
        "q.ads": "with P; package Q is end Q;",
    }
    units = get_unit(create_context(files), "p.ads").root.p_clause_scope_units
    assert [Path(unit.unit.filename).name for unit in units] == ["p.ads", "p.adb", "p-c.ads"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("package P is X : Integer; end P;", 2012),
        ("pragma ADA_05; package P is X : Integer; end P;", 2005),
        ("pragma Ada_95; package P is pragma Ada_2022; X : Integer; pragma Ada_83; end P;", 2022),
        ("package P is Y : Float; pragma Ada_05 (Y); X : Integer; end P;", 2012),
    ],
)
def test_language_version(text, expected):
    assert create_unit(text).root.findall(adalyze.ObjectDecl)[-1].p_language_version == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("package P is\n   procedure A\n      (X : Float;\n       Y : Float);\nend P;\n", "   "),
        ("package P is  --  comment\r\n\r\n  --  comment\r\n  X : Float;\r\nend P;\r\n", "  "),
        ("package P is\n\tX : Float;\nend P;\n", "\t"),
        ("generic\n    type T is private;\nprocedure P;\n", "   "),
        ("procedure P\n  (X : Float;\n    Y : Float);\n", "   "),
    ],
)
def test_indentation_step_ignores_continuation_lines(text, expected):
    assert adalyze.get_indentation_step(adalyze.AnalysisContext().get_from_buffer("p.ads", text)) == expected


def test_preview_has_the_new_text_and_maps_locations():
    unit = create_unit("package P is\n   X : Integer;\nend P;\n")
    rewrite = unit.context.rewrite()
    rewrite.insert_before(unit.root.find(adalyze.ObjectDecl), "W : Float;")
    preview = adalyze.ChangePreview(unit.context, rewrite.finish())
    new_name = preview.context.find_by_name("P.X")[0]
    assert new_name.sloc_range.start == adalyze.Sloc(3, 4)
    assert preview.map_to_original(unit.filename, new_name.sloc_range.start) == adalyze.Sloc(2, 4)
    assert not unit.context.find_by_name("P.W")


def test_verified_change_skips_the_items_that_fail():
    unit = create_unit("package P is\n   A : Integer;\n   B : Integer;\n   C : Integer := A;\nend P;\n")
    items = {name: [unit.context.find_by_name(f"P.{name}")[0].p_basic_decl] for name in "AB"}

    def create_change(names):
        rewrite = unit.context.rewrite()
        for name in names:
            rewrite.remove(items[name][0])
        return rewrite.finish()

    change = adalyze.create_verified_change(unit.context, items, create_change)
    assert change.new_texts[unit.filename] == unit.text.replace("   B : Integer;\n", "")
    assert [reason.line for reason in change.skipped] == [2]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        *((name, "Small") for name in ("Plain", "First", "Small (Wide)", "Small'(1)", "Item")),
        *((name, None) for name in ("Wide", "Alias", "Table (1)", "Next", "Small'Succ (Plain)", "Small'Base (Plain)")),
        ("Bound", None),
    ],
)
def test_nominal_subtype(name, expected):
    unit = get_unit(
        create_context(
            {
                "main.adb": f"""procedure Main is
        type Small is range 1 .. 9; Plain : Small; Wide : Small'Base; Alias : Small renames Wide;
        Table : array (1 .. 2) of Small'Base;
        function First return Small is (1); function Next return Small'Base is (0);
    begin
        for Item in Small loop for Bound in 0 .. Plain loop Wide := {name}; end loop; end loop;
    end Main;"""
            }
        ),
        "main.adb",
    )
    subtype = unit.root.find(adalyze.AssignStmt).f_expr.p_nominal_subtype
    assert (subtype and subtype.f_name.text) == expected
