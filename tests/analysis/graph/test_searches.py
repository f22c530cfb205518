import pytest
from contexts import create_context, get_node_at, get_unit
from zoo import ZOO

import adalyze


def format_locations(results):
    return [
        f"{result.ref.unit.filename.replace(chr(92), '/').split('/')[-1]}:{result.ref.sloc_range.start.line}"
        for result in results
    ]


def get_defining_name(context, file, text):
    return get_node_at(context, file, text).parent


@pytest.fixture
def zoo():
    return create_context(ZOO)


def test_references_include_completions_end_labels_and_dispatching_calls(zoo):
    speak = get_defining_name(zoo, "animals.ads", "^Speak (Self : Dog)")
    results = speak.p_find_all_references(zoo.units)
    assert format_locations(results) == [
        "animals.adb:2",
        "animals.adb:7",
        "keeper.adb:6",
        "keeper.adb:10",
        "keeper.adb:11",
    ]
    assert {result.kind for result in results} == {"precise"}


def test_references_of_body_include_specification(zoo):
    results = get_defining_name(zoo, "animals.adb", "Speak").p_find_all_references(zoo.units)
    assert format_locations(results)[:2] == ["animals.ads:10", "animals.adb:7"]


def test_find_all_calls_follows_renamings_only_when_enabled(zoo):
    speak = get_defining_name(zoo, "animals.ads", "^Speak (Self : Dog)")
    assert format_locations(speak.p_find_all_calls(zoo.units)) == ["keeper.adb:10", "keeper.adb:11"]
    assert format_locations(speak.p_find_all_calls(zoo.units, follow_renamings=True))[2:] == ["keeper.adb:13"]


def test_search_is_limited_to_root_node_or_unit_list(zoo):
    meals = get_defining_name(zoo, "animals.ads", "Meals")
    target = get_node_at(zoo, "animals-feed.adb", "Meals").parent
    assert [result.ref for result in meals.p_find_refs(target)] == [target.f_suffix]
    assert format_locations(meals.p_find_all_references([get_unit(zoo, "animals.adb")])) == ["animals.adb:4"]


def test_search_covers_subunits_for_locals_and_clients_for_library_body_parameters():
    context = create_context(
        {
            "p.adb": "procedure P (N : Integer) is X : Integer; procedure Q is separate; begin null; end;",
            "p-q.adb": "separate (P) procedure Q is begin X := 1; end;",
            "m.adb": "with P; procedure M is X : Integer := 0; begin P (N => X); end;",
        }
    )
    assert format_locations(get_defining_name(context, "p.adb", "X").p_find_all_references(context.units)) == [
        "p-q.adb:1"
    ]
    assert format_locations(get_defining_name(context, "p.adb", "N").p_find_all_references(context.units)) == [
        "m.adb:1"
    ]


def test_operator_calls_are_found_through_every_instance():
    context = create_context(
        {
            "g.ads": 'generic package G is type T is null record; function "=" (L, R : T) return Boolean; end;',
            "p.ads": """with G; package P is package A is new G; package B is new G; use A; use B; X : A.T; Y : B.T;
                C : Boolean := X = X or Y /= Y or "=" (X, X) or 1 = 2; end;""",
        }
    )
    results = get_defining_name(context, "g.ads", '"="').p_find_all_calls(context.units)
    assert [result.ref.text for result in results] == ["=", "/=", '"="']


def test_unresolved_call_is_found_only_with_imprecise_fallback():
    text = "procedure M is procedure P (A : Integer) is null; procedure P (A : Float) is null; begin P (True); end;"
    context = create_context({"m.adb": text})
    names = [get_node_at(context, "m.adb", "P (A", occurrence).parent for occurrence in (0, 1)]
    assert [name.p_find_all_calls(context.units) for name in names] == [[], []]
    results = [result for name in names for result in name.p_find_all_calls(context.units, imprecise_fallback=True)]
    assert [result.kind for result in results] == ["imprecise"]


WRITE_TEMPLATE = """
package body P is
   type R is tagged record C : Integer; S : String (1 .. 2); end record;
   type Link is access all R;
   type Small is new Integer;
   procedure Set (Self : in out R; From : Integer := 0) is null;
   procedure Get (From : Integer; Into : out Integer) is null;
   generic V : in out Integer; W : Integer; package G is end G;
   X, Y : aliased R; L : Link; N, M : Integer; K : Small;
   Through : access procedure (From : Integer; Into : out Integer);
   procedure Run is %s end;
end P;
"""


@pytest.mark.parametrize(
    ("code", "expected_names"),
    [
        ("begin N := M;", "N"),
        ("begin P.X.S (N) := 'a';", "X S"),
        ("begin X.S (N .. M) := Y.S;", "X S"),
        ("begin L.C := 1;", "C"),
        ("begin L.all := X;", ""),
        ("begin Get (N, M);", "M"),
        ("begin Get (Into => X.C, From => N);", "X C"),
        ("begin Get (N, Integer (K));", "K"),
        ("begin X.Set (N); Y.Set;", "X Y"),
        ("begin Through (N, M);", "M"),
        ("begin L := X'Access;", "L X"),
        ("begin Integer'Read (null, N); Integer'Write (null, M);", "N"),
        ("package I is new G (N, M); begin null;", "N"),
    ],
)
def test_is_write_reference_identifies_written_names(code, expected_names):
    subprogram_body = get_unit(
        create_context({"p.ads": "package P is end;", "p.adb": WRITE_TEMPLATE % code}), "p.adb"
    ).root.find(adalyze.SubpBody)
    assert (
        " ".join(name.text for name in subprogram_body.findall(adalyze.Identifier) if name.p_is_write_reference())
        == expected_names
    )
