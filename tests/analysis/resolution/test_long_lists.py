"""The queries that index or cache a long list or chain give the same results as on a short one."""

import pytest
from contexts import create_context, get_node_at, get_unit

import adalyze

COUNTS = pytest.mark.parametrize("count", [4, 30])


@COUNTS
@pytest.mark.parametrize("is_local", [False, True])
def test_only_unneeded_use_clauses_are_reported(count, is_local):
    files = {f"p{i}.ads": f"package P{i} is type N is range 0 .. 9; X{i} : N; end P{i};" for i in range(count)}
    files["types.ads"] = "package Types is {} end Types;".format(
        "".join(
            f'type T{i} is range 0 .. 9; function "*" (L, R : T{i}) return T{i}; V{i} : T{i};' for i in range(count)
        )
    )
    withs = "".join(f"with P{i};" for i in range(count)) + "with Types;"
    clauses = "".join(f"\nuse P{i};\nuse type Types.T{i};" for i in range(count))
    statements = "X1 := 1; P2.X2 := P2.X2 + 1; Types.V1 := Types.V1 * 2; Types.V3 := Types.V3 + 1;"
    statements += "".join(f"P{i}.X{i} := 0;" for i in range(count))
    header = f"procedure Main is {clauses}" if is_local else f"{clauses} procedure Main is"
    unit = get_unit(create_context(files | {"main.adb": f"{withs} {header} begin {statements} end;"}), "main.adb")
    reported_lines = {item.sloc_range.start.line for item in adalyze.check(unit) if item.rule == "unused-use"}
    needed_clauses = [
        clause.text
        for clause in unit.root.findall(adalyze.UseClause)
        if clause.sloc_range.start.line not in reported_lines
    ]
    assert needed_clauses == ["use P1;", "use type Types.T1;", "use P2;", "use type Types.T3;"]


@COUNTS
def test_each_overload_has_its_own_body(count):
    specs = [f"procedure Put (X : T{i})" for i in range(count)]
    types = "".join(f"type T{i} is range 0 .. 9;" for i in range(count))
    context = create_context(
        {
            "p.ads": f"package P is {types} {';'.join(specs)}; end P;",
            "p.adb": f"package body P is {' is null;'.join(reversed(specs[1:]))} is null; end P;",
        }
    )
    bodies = [decl.p_next_part_for_decl() for decl in get_unit(context, "p.ads").root.findall(adalyze.SubpDecl)]
    assert [body and body.f_subp_spec.text for body in bodies] == [None, *specs[1:]]


@pytest.mark.parametrize("order", [list, reversed])
def test_aspects_are_inherited_along_chains_in_any_query_order(order):
    def format_level(i):
        type_aspect, operation_aspect = (
            (f" with Alignment => {8 * i}", f" with Pre'Class => {i} > 0") if i % 8 == 4 else ("", "")
        )
        return f"type T{i} is new T{i - 1} with null record{type_aspect}; procedure Draw (X : T{i}){operation_aspect};"

    levels = "".join(map(format_level, range(1, 15)))
    source = f"package P is type T0 is tagged null record; procedure Draw (X : T0); {levels} end P;"
    root = get_unit(create_context({"p.ads": source}), "p.ads").root

    def get_values(node_class, aspect):
        values = [decl.p_get_aspect(aspect).value for decl in order(root.findall(node_class))]
        return [value and value.text for value in order(values)]

    assert get_values(adalyze.TypeDecl, "Alignment") == [None] * 4 + ["32"] * 8 + ["96"] * 3
    assert get_values(adalyze.SubpDecl, "Pre'Class") == [None] * 4 + ["4 > 0"] * 8 + ["12 > 0"] * 3


def test_inherited_aspect_follows_an_edit_of_an_ancestor():
    context = create_context(
        {
            "a.ads": "package A is type T0 is range 0 .. 9; type T1 is new T0; type T2 is new T1; end A;",
            "b.ads": "with A; package B is type T3 is new A.T2; type T4 is new T3; end B;",
        }
    )
    name = get_node_at(context, "b.ads", "T4").parent
    assert not name.p_has_aspect("Size")
    ancestors = get_unit(context, "a.ads")
    ancestors.reparse(ancestors.text.replace("new T0", "new T0 with Size => 16"))
    assert name.p_get_aspect("Size").value.text == "16"


@COUNTS
@pytest.mark.parametrize(
    "last_profile", ["To : Integer; X : Boolean", "X : Boolean; To : Integer", "To : Integer; Y : Boolean"]
)
def test_named_arguments_select_their_overload(count, last_profile):
    overloads = "".join(
        f"type T{i} is range 0 .. 9; V{i} : T{i}; procedure Put (To : Integer; X : T{i});" for i in range(count)
    )
    last_call = f"Put ({'Y' if 'Y' in last_profile else 'X'} => True, To => 1);"
    statements = f"Put (X => V3, To => 1); P.Put (1, X => V2); {last_call}"
    context = create_context(
        {
            "p.ads": f"package P is {overloads} procedure Put ({last_profile}); end P;",
            "main.adb": f"with P; use P; procedure Main is begin {statements} end;",
        }
    )
    calls = get_unit(context, "main.adb").root.findall(adalyze.CallExpr)
    profiles = [call.p_referenced_decl().f_subp_spec.f_subp_params.f_params.text for call in calls]
    assert profiles == ["To : Integer; X : T3", "To : Integer; X : T2", last_profile]


def test_names_resolve_after_a_client_catches_the_depth_limit():
    reductions = """'Reduce ("+", 0)""" * 110
    source = f"""with P; use P; procedure Main is
       Items : array (1 .. 2) of Integer;
    begin
       Log (Items{reductions});
       declare Unused : Integer; begin Log (Limit); end;
    end Main;"""
    files = {"p.ads": "package P is Limit : Integer; procedure Log (X : Integer); end P;", "main.adb": source}
    unit = get_unit(create_context(files), "main.adb")
    assert [match.text for match in adalyze.search(unit, "P.Log (P.Limit)")] == ["Log (Limit)"]
    unit.reparse(source)
    adalyze.expand_use_clauses(unit)
    assert get_node_at(unit.context, "main.adb", "Limit").p_xref().text == "Limit"
