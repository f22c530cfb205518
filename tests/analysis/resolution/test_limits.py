"""Cyclic declarations raise PropertyError; long chains and large overload sets resolve."""

import pytest
from contexts import create_context, get_node_at, get_unit
from marked import collect_xrefs

import adalyze

CYCLES = {
    "types": {
        "a.ads": "with B; package A is type T is new B.T; X : T; Y : Integer := X.Field; end A;",
        "b.ads": "with A; package B is type T is new A.T; end B;",
    },
    "subtypes": {
        "a.ads": "with B; package A is subtype T is B.T; X : T; Y : Integer := X.Field; end A;",
        "b.ads": "with A; package B is subtype T is A.T; end B;",
    },
    "renamings": {
        "a.ads": "with B; package A is package R renames B.R; Y : Integer := R.Field; end A;",
        "b.ads": "with A; package B is package R renames A.R; end B;",
    },
    "constants": {
        "a.ads": "with B; package A is Field : constant := B.N; Y : Integer := A.Field; end A;",
        "b.ads": "with A; package B is N : constant := A.Field; end B;",
    },
    "instantiations": {
        "a.ads": "with B; package A is package I is new B.I.G; Y : Integer := I.Field; end A;",
        "b.ads": "with A; package B is package I is new A.I.G; end B;",
    },
}


@pytest.mark.parametrize("files", CYCLES.values(), ids=CYCLES)
def test_cyclic_declaration_raises_property_error_on_every_query(files):
    context = create_context(files)
    for _ in range(2):
        with pytest.raises(adalyze.PropertyError, match="depends on itself"):
            get_node_at(context, "a.ads", ".^Field;").p_xref()
    assert get_node_at(context, "a.ads", "with ^B").p_xref().text == "B"
    assert collect_xrefs(context, files) == collect_xrefs(create_context(files), files)


def resolve_last_identifier(declarations):
    """Return the index in `declarations` of the one that the last identifier of the last object refers to."""
    context = create_context({"p.ads": "package P is\n" + "\n".join(declarations) + "\nend P;"})
    last_object = get_unit(context, "p.ads").root.findall(adalyze.ObjectDecl)[-1]
    return last_object.findall(adalyze.Identifier)[-1].p_xref().sloc_range.start.line - 2


@pytest.mark.parametrize(
    ("first_declaration", "template", "reference"),
    [
        ("N0 : constant := 1;", "N{1} : constant := N{0} + 1;", "X : Integer := N{0} + N0;"),
        ("type T0 is (A); subtype S0 is T0;", "subtype S{1} is S{0};", "X : S{0} := A;"),
        ("type T0 is (A);", "type T{1} is new T{0};", "X : T{0} := A;"),
        ("type R is record F : Integer; end record; V0 : R;", "V{1} renames V{0};", "X : Integer := V{0}.F;"),
    ],
)
def test_long_declaration_chain_resolves_from_last_declaration(first_declaration, template, reference):
    chain = [template.format(i, i + 1) for i in range(300)]
    assert resolve_last_identifier([first_declaration, *chain, reference.format(300)]) == 0


@pytest.mark.parametrize("suffix", [" + N", " & N", " and then N", ".Next", ".Next.all", " (1)"])
def test_long_flat_expression_resolves(suffix):
    type_name, start, end = {
        " + N": ("Integer", "N", ""),
        " & N": ("String", "N", ""),
        " and then N": ("Boolean", "N", ""),
        " (1)": ("Rows", "N", " (One)"),
    }.get(suffix, ("Cell", "N", ".Next.all"))
    types = "type Cell is record Next : access Cell; end record; type Rows is array (1 .. 1) of access Rows;"
    declarations = f"{types} One : constant := 1; N : {type_name};"
    object_declaration = f"X : {type_name} := {start}{suffix * 3000}{end}{'.all' * (type_name == 'Rows')};"
    assert resolve_last_identifier([declarations, object_declaration]) == 0


def test_large_overload_set_resolves_in_bodies_and_calls():
    overload_count = 60
    types = [f"type T{i} is range 0 .. 9; V{i} : T{i}; type D{i} is new T{i};" for i in range(overload_count)]
    specs = [f"procedure Put (To : Integer; X : T{i});" for i in range(overload_count)]
    bodies = [spec[:-1] + " is null;" for spec in specs]
    calls = [f"Put (1, V{i}); P.Put (1, X => V{i});" for i in range(overload_count)]
    context = create_context(
        {
            "p.ads": "package P is " + " ".join(types) + "\n" + "\n".join(specs) + "\nend P;",
            "p.adb": "package body P is " + " ".join(bodies) + " end P;",
            "main.adb": "with P; use P; procedure Main is begin " + " ".join(calls) + " end Main;",
        }
    )
    for filename, reference_count in (("p.adb", 1), ("main.adb", 2)):
        names = get_unit(context, filename).root.findall(
            lambda node: node.is_a(adalyze.Identifier) and node.text == "Put"
        )
        assert [name.p_xref().sloc_range.start.line - 2 for name in names] == sorted(
            list(range(overload_count)) * reference_count
        )


def test_many_use_clauses_preserve_conflicts_and_inherited_literals():
    files = {f"p{i}.ads": f"package P{i} is V{i}, Same : Integer; end P{i};" for i in range(20)}
    files["base.ads"] = "package Base is type T is (Lone); end Base;"
    files["p0.ads"] = "with Base; package P0 is type D is new Base.T; end P0;"
    context_clauses = " ".join(f"with P{i}; use P{i};" for i in range(20))
    context = create_context(
        files | {"q.ads": f"{context_clauses} package Q is A : Integer := V7 + Same; B : D := Lone; end Q;"}
    )
    assert get_node_at(context, "q.ads", "V7").p_xref().unit.filename.endswith("p7.ads")
    assert get_node_at(context, "q.ads", "Lone").p_xref().unit.filename.endswith("base.ads")
    assert get_node_at(context, "q.ads", "Same").p_xref() is None


def test_name_resolution_loads_only_required_units():
    context = create_context(
        {"p.ads": "with Ada.Containers, Ada.Text_IO; package P is H : Ada.Containers.Hash_Type; end;"}
    )
    assert get_node_at(context, "p.ads", "Hash_Type").p_xref().text == "Hash_Type"
    assert sorted(unit.root.p_decl.p_defining_name.text for unit in context.units) == ["Ada", "Ada.Containers", "P"]


def evaluate_last_number(declarations):
    """Return the value of the last named number of `declarations`, which must be static."""
    context = create_context({"p.ads": "package P is\n" + "\n".join(declarations) + "\nend P;"})
    expression = get_unit(context, "p.ads").root.findall(adalyze.NumberDecl)[-1].f_expr
    assert expression.p_is_static_expr()
    return expression.p_eval_as_int


@pytest.mark.parametrize(
    ("first_declaration", "template", "expression", "expected"),
    [
        ("N0 : constant := 1;", "N{1} : constant := 2 * N{0} - N{0} + 1;", "N{0}", 131),
        ("C0 : constant Integer := 1;", "C{1} : constant Integer := 2 * C{0} - C{0} + 1;", "C{0}", 131),
        (
            "subtype S0 is Integer range 0 .. 3;",
            "subtype S{1} is Integer range S{0}'Last + 1 .. S{0}'Last + 4;",
            "S{0}'Last",
            523,
        ),
        ("type T0 is range 0 .. 3;", "type T{1} is range T{0}'First .. T{0}'Last + 1;", "T{0}'Last", 133),
        ("type M0 is mod 2;", "type M{1} is mod M{0}'Modulus + 1;", "M{0}'Modulus", 132),
        ("A0 : String (1 .. 2);", "A{1} : String (A{0}'First .. A{0}'Last + 1);", "A{0}'Length", 132),
        ("A0 : String (1 .. 2);", "A{1} : String renames A{0};", "A{0}'Length", 2),
        ("type E is (A, F0);", "function F{1} return E renames F{0};", "E'Pos (F{0})", 1),
        ("package R0 is V : constant := 7; end R0;", "package R{1} renames R{0};", "R{0}.V", 7),
        (
            "subtype S0 is Integer with Static_Predicate => S0 in 0;",
            "subtype S{1} is Integer with Static_Predicate => S{1} in S{0} | S{0} | {1};",
            "Boolean'Pos (0 in S{0}) + 2 * Boolean'Pos (-1 in S{0})",
            1,
        ),
    ],
)
def test_long_chain_of_static_definitions_evaluates(first_declaration, template, expression, expected):
    chain = [template.format(i, i + 1) for i in range(130)]
    assert (
        evaluate_last_number([first_declaration, *chain, f"Last : constant := {expression.format(130)};"]) == expected
    )


def test_long_chains_of_attributes_resolve():
    record = "type R is record F : Integer; end record;"
    updates = "'Update (F => 1)" * 1500
    assert resolve_last_identifier([record, "V : R;", f"X : Integer := V{updates}.F;"]) == 0
    assert resolve_last_identifier(["type T is (A);", "X : T" + "'Base" * 1500 + " := A;"]) == 0


def test_long_chain_of_prefixed_calls_dispatches():
    context = create_context(
        {
            "p.ads": "package P is type T is tagged null record; function Next (Self : T) return T;"
            f"function Last (Any : T'Class) return T'Class is (Any{'.Next' * 1500}); end P;"
        }
    )
    assert get_unit(context, "p.ads").root.find(adalyze.ParenExpr).f_expr.p_is_dispatching_call()


def test_many_sibling_types_and_use_type_clauses_resolve():
    count = 60
    declarations = [
        f"type N{i} is new Root with null record; type U{i} is range 0 .. 9; V{i} : aliased N{i}; W{i} : U{i};\n"
        f'overriding function Size (Self : access N{i}) return Integer; function "+" (L, R : U{i}) return U{i};'
        for i in range(count)
    ]
    root = "type Root is tagged null record; function Size (Self : access Root) return Integer;"
    root += "function Depth (Self : Root) return Integer;"
    uses = [
        f"use type P.U{i}; X{i} : Integer := P.V{i}.Size + P.V{i}.Depth; Y{i} : P.U{i} := P.W{i} + 1;"
        for i in range(count)
    ]
    context = create_context(
        {
            "p.ads": f"package P is {root}\n" + "\n".join(declarations) + " end P;",
            "q.ads": "with P; package Q is Early : P.U0 := P.W0 + 1;" + "\n".join(uses) + " end Q;",
        }
    )
    root_node = get_unit(context, "q.ads").root
    expected_lines = [2 * i + 3 for i in range(count)]

    def get_lines(names):
        return [name.p_xref().sloc_range.start.line for name in names]

    assert get_lines(root_node.findall(lambda node: node.text == "Size")) == expected_lines
    assert get_lines(root_node.findall(lambda node: node.text == "Depth")) == [1] * count
    early_operator, *operators = root_node.findall(adalyze.OpPlus)
    assert early_operator.p_xref() is None
    assert get_lines(operators[1::2]) == expected_lines
