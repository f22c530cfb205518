"""Defining names, parts, enclosing declarations and qualified names."""

import pytest
from contexts import create_context, get_node_at, get_unit, parse_source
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
        package P is
           type T;
           type T (D : Integer) is tagged private;
           A, B : constant Integer;
           function F (X : T) return Integer;
           function F (X : access T'Class; Y, Z : Float) return Integer;
           procedure Stubbed (N : Integer);
           task type Worker is entry Start (N : Integer); entry Start; end Worker;
           protected Lock is entry Wait (W : Integer); procedure Free; end Lock;
           package Inner is procedure Deep; end Inner;
           task Single;
           type Color is (Red, 'x');
           generic type E is private; procedure Swap (L : E);
        private
           type T (D : Integer) is tagged null record;
           B : constant Integer := 2;
           A : constant Integer := 1;
           type Later;
           Secret : Integer;
        end P;
        """,
    "p.adb": """
        package body P is
           type Later is null record;
           function F (X : access T'Class; Y, Z : Float) return Integer is (1);
           function F (X : T) return Integer is Local : Integer; begin return 2; end F;
           procedure Stubbed (N : Integer) is separate;
           task body Worker is begin
              accept Start (N : Integer) do null; end Start;
              accept Start;
              Again : loop accept Start (N : Integer); end loop Again;
           end Worker;
           protected body Lock is
              entry Wait (W : Integer) when True is begin null; end;
              procedure Free is null;
           end Lock;
           package body Inner is separate;
           task body Single is begin null; end;
           procedure Swap (L : E) is begin null; end;
        end P;
        """,
    "p-stubbed.adb": "separate (P) procedure Stubbed (N : Integer) is V : Integer; begin null; end;",
    "p-inner.adb": "separate (P) package body Inner is procedure Deep is null; end Inner;",
    "p-child.ads": "package P.Child is\n Open : Integer;\nprivate\n Closed : Integer;\nend P.Child;",
    "g.ads": 'generic type E is private; package G is\n function "+" (X : E) return E;\nprivate H : E; end G;',
    "g.adb": 'package body G is function "+" (X : E) return E is (X); end G;',
    "main.adb": """
        with P, G;
        procedure Main is
           package I is new G (Float);
           package R renames P.Inner;
           package S renames R;
           type Heir is new P.T with null record;
           V : Float := I."+" (1.0);
           W : Integer := F (Heir'(D => 1));
        begin
           declare Blocked : Integer; begin null; exception when Error : others => null; end;
        end Main;
        """,
}


@pytest.fixture(scope="module")
def ctx():
    return create_context(FILES)


PART_LOCATIONS = [
    ("package ^P", ["p.ads:1", "p.adb:1"]),
    ("type ^T;", ["p.ads:2", "p.ads:3", "p.ads:15"]),
    ("(^D :", ["p.ads:3", "p.ads:15"]),
    ("A, B", ["p.ads:4", "p.ads:17"]),
    ("A, ^B", ["p.ads:4", "p.ads:16"]),
    ("F (X : T)", ["p.ads:5", "p.adb:4"]),
    ("F (X : access", ["p.ads:6", "p.adb:3"]),
    ("Z : Float", ["p.ads:6", "p.adb:3"]),
    ("Stubbed", ["p.ads:7", "p.adb:5", "p-stubbed.adb:1"]),
    ("Stubbed (^N", ["p.ads:7", "p.adb:5", "p-stubbed.adb:1"]),
    ("Worker", ["p.ads:8", "p.adb:6"]),
    ("Lock", ["p.ads:9", "p.adb:11"]),
    ("Wait", ["p.ads:9", "p.adb:12"]),
    ("W :", ["p.ads:9", "p.adb:12"]),
    ("Free", ["p.ads:9", "p.adb:13"]),
    ("Inner", ["p.ads:10", "p.adb:15", "p-inner.adb:1"]),
    ("Deep", ["p.ads:10", "p-inner.adb:1"]),
    ("Single", ["p.ads:11", "p.adb:16"]),
    ("Swap", ["p.ads:13", "p.adb:17"]),
    ("L : E", ["p.ads:13", "p.adb:17"]),
    ("Later", ["p.ads:18", "p.adb:2"]),
    ("Secret", ["p.ads:19"]),
]


@pytest.mark.parametrize(("text", "expected"), PART_LOCATIONS)
def test_part_navigation_is_consistent(text, expected, tmp_path):
    first = get_name_at(create_context(FILES, tmp_path), "p.ads", text)
    names = first.p_all_parts()
    assert format_file_lines(names) == expected
    assert [name.p_next_part() for name in names] == [*names[1:], None]
    assert [name.p_previous_part() for name in names] == [None, *names[:-1]]
    assert all(name.p_canonical_part() is first and name.p_all_parts() == names for name in names)
    if first.p_basic_decl.p_defining_name is first:
        decls = [name.p_basic_decl for name in names]
        assert [decl.p_next_part_for_decl() for decl in decls] == [*decls[1:], None]
        assert [decl.p_previous_part_for_decl() for decl in decls] == [None, *decls[:-1]]
        assert all(decl.p_canonical_part() is decls[0] and decl.p_all_parts() == decls for decl in decls)


def test_body_part_skips_stubs(ctx):
    stubbed = get_decl_at(ctx, "p.ads", "Stubbed")
    body = stubbed.p_body_part()
    assert format_file_line(body) == "p-stubbed.adb:1" and stubbed.p_body_part_for_decl() is body
    assert body.p_decl_part() is stubbed and body.p_previous_part().is_a(lal.SubpBodyStub)
    assert body.p_subunit_root is body.parent.p_body_root is get_decl_at(ctx, "p.ads", "package ^P").p_body_part
    assert format_file_line(get_decl_at(ctx, "p.ads", "Swap").p_body_part()) == "p.adb:17"
    assert format_file_line(get_decl_at(ctx, "p.ads", "Wait").p_body_part()) == "p.adb:12"
    assert format_file_line(get_decl_at(ctx, "g.ads", "G is").f_package_decl.p_body_part) == "g.adb:1"


def test_body_part_updates_after_reparse():
    ctx = create_context({"q.ads": "package Q is procedure R; end;", "q.adb": "package body Q is end;"})
    spec = get_decl_at(ctx, "q.ads", "R;")
    assert spec.p_body_part() is None
    get_unit(ctx, "q.adb").reparse("package body Q is\nprocedure R is null; end;")
    assert format_file_line(spec.p_body_part()) == "q.adb:2"


def test_next_part_of_anonymous_access_subprogram_parameter():
    specification = "procedure Q (C : access procedure (N : Float))"
    spec, body = parse_source(f"{specification}; {specification} is null;", "basic_decls")
    assert spec.findall(lal.DefiningName)[-1].p_next_part() is body.findall(lal.DefiningName)[-1]


def test_incomplete_partial_and_full_views(ctx):
    incomplete, partial, full = get_decl_at(ctx, "p.ads", "type ^T;").p_all_parts()
    assert (incomplete.p_next_part, partial.p_next_part, full.p_next_part) == (partial, full, None)
    assert incomplete.p_full_view is full and partial.p_private_completion is full
    assert partial.p_previous_part() is incomplete and partial.p_previous_part(False) is None
    assert get_decl_at(ctx, "p.ads", "Worker").p_next_part is None
    assert partial.p_classwide_type.p_full_view.p_fully_qualified_name == "P.T'Class"


def test_deferred_constants(ctx):
    deferred, full = get_decl_at(ctx, "p.ads", "A, B"), get_decl_at(ctx, "p.ads", "A : constant")
    assert [name.text for name in deferred.p_defining_names] == ["A", "B"]
    assert deferred.p_private_part_decl is full and full.p_public_part_decl is deferred


def test_entries_and_accept_statements(ctx):
    entry = get_decl_at(ctx, "p.ads", "Start (")
    assert format_file_lines(entry.p_accept_stmts) == ["p.adb:7", "p.adb:9"]
    assert get_enclosing_node(ctx, "p.adb", "accept Start;", lal.AcceptStmt).p_corresponding_entry() is get_decl_at(
        ctx, "p.ads", "Start;"
    )


def test_end_name_basic_decl(ctx):
    kind_names = [name.p_basic_decl.kind_name for name in get_unit(ctx, "p.adb").root.findall(lal.EndName)]
    assert kind_names == ["SubpBody", "AcceptStmtBody", "NamedStmtDecl", "TaskBody", "ProtectedBody", "PackageBody"]


def test_package_renamings(ctx):
    renaming = get_decl_at(ctx, "main.adb", "S renames")
    assert renaming.p_renamed_package is get_decl_at(ctx, "main.adb", "R renames")
    assert renaming.p_final_renamed_package is get_decl_at(ctx, "p.ads", "Inner")


def test_parts_keep_instance_rebindings(ctx):
    plus = get_node_at(ctx, "main.adb", '"+"').p_xref()
    body = plus.p_next_part()
    assert format_file_line(body) == "g.adb:1" and body != get_name_at(ctx, "g.adb", '"+"')
    assert body.p_previous_part() is body.p_gnat_xref() is plus
    assert body.p_basic_decl.p_unique_identifying_name == plus.p_unique_identifying_name
    assert plus.p_fully_qualified_name == 'Main.I."+"'
    assert plus.p_parent_basic_decl.p_parent_basic_decl.p_parent_basic_decl is get_decl_at(ctx, "main.adb", "I is")


def test_visibility_of_parts(ctx):
    incomplete, partial, full = get_decl_at(ctx, "p.ads", "type ^T;").p_all_parts()
    client, body = get_node_at(ctx, "main.adb", "null"), get_node_at(ctx, "p-stubbed.adb", "null")
    child_open, child_closed = get_node_at(ctx, "p-child.ads", "Integer"), get_node_at(ctx, "p-child.ads", "Integer", 1)
    origins = [client, child_open, child_closed, body, None]
    for part in (incomplete, full):
        assert [part.p_most_visible_part(origin) for origin in origins] == [partial, partial, full, full, full]
    secret = get_decl_at(ctx, "p.ads", "Secret")
    assert [secret.p_is_visible(origin) for origin in origins[:4]] == [False, False, True, True]
    assert secret.p_most_visible_part(client) is None
    deep = get_name_at(ctx, "p.ads", "Deep")
    assert deep.p_basic_decl.p_is_visible(client) and deep.p_most_visible_part(client) is deep
    assert format_file_line(get_name_at(ctx, "p.ads", "Later").p_most_visible_part(body)) == "p.adb:2"
    assert not get_decl_at(ctx, "p.adb", "Local").p_is_visible(body)
    instance = get_node_at(ctx, "main.adb", '"+"').p_xref().p_basic_decl
    assert instance.p_is_visible(client) and not get_nested_decl(instance.p_parent_basic_decl, "H").p_is_visible(client)


def test_semantic_parent_and_enclosing_declarations(ctx):
    package, secret = get_decl_at(ctx, "p.ads", "package ^P"), get_decl_at(ctx, "p.ads", "Secret")
    assert secret.p_semantic_parent is secret.p_declarative_scope is package.f_private_part
    assert secret.p_parent_basic_decl is package and secret.p_enclosing_compilation_unit is package.unit.root
    assert get_decl_at(ctx, "p-child.ads", "Child").p_semantic_parent is package
    assert get_decl_at(ctx, "p-inner.adb", "Inner").p_parent_basic_decl.p_parent_basic_decl is package.p_body_part
    assert package.p_semantic_parent.p_defining_name.text == "Standard"
    assert package.p_semantic_parent.p_semantic_parent is None
    assert get_decl_at(ctx, "main.adb", "Blocked").p_semantic_parent.is_a(lal.DeclBlock)
    assert package.p_is_compilation_unit_root and not secret.p_is_compilation_unit_root


@pytest.mark.parametrize(
    ("file", "text", "expected"),
    [
        ("p.ads", "A, ^B", "P.B"),
        ("p.ads", "L : E", "P.Swap.L"),
        ("p.ads", "E is private", "P.Swap.E"),
        ("p.ads", "Single", "P.Single"),
        ("p.ads", "Red", "P.Color.Red"),
        ("p-child.ads", "Closed", "P.Child.Closed"),
        ("p-stubbed.adb", "V :", "P.Stubbed.V"),
        ("p-inner.adb", "Deep", "P.Inner.Deep"),
        ("main.adb", "Blocked", "Main.Blocked"),
        ("main.adb", "Error", "Main.Error"),
    ],
)
def test_qualified_names(ctx, file, text, expected):
    name = get_name_at(ctx, file, text)
    assert name.p_fully_qualified_name == expected
    assert name.p_canonical_fully_qualified_name == expected.lower()
    assert name.p_fully_qualified_name_array == expected.lower().split(".")


def test_unique_identifying_names(ctx):
    local = get_decl_at(ctx, "p.adb", "Local")
    assert local.p_unique_identifying_name == "p.f((p.t) -> standard.integer).local"
    assert local.p_fully_qualified_name_array() == ["p", "f", "local"]
    assert local.p_fully_qualified_name_array(True)[1] == "f((p.t) -> standard.integer)"
    assert get_decl_at(ctx, "p.ads", "F (X : access").p_unique_identifying_name == (
        "p.f((access p.t'class, standard.float, standard.float) -> standard.integer)"
    )
    assert get_node_at(ctx, "main.adb", "Float").p_xref().p_fully_qualified_name == "Standard.Float"
    with pytest.raises(lal.PropertyError, match="several names"):
        assert get_decl_at(ctx, "p.ads", "A, B").p_fully_qualified_name


def test_parts_and_qualified_names_in_fragment():
    spec, body = parse_source("procedure Q; procedure Q is null;", "basic_decls")
    assert spec.p_body_part() is body and body.p_fully_qualified_name == "Q"
