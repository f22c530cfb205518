import json
import pydoc

import pytest
from contexts import parse_source

import adalyze as lal
from adalyze.syntax.kinds import CLASS_NAMES
from adalyze.syntax.synthetic import get_synthetic_node
from adalyze.syntax.wrapping import intern_rebindings, unwrap, wrap

SOURCE = """
package Pkg is
   generic
   package Gen is
      I, J : Integer := 1 + 2;
   end Gen;
   package Inst is new Gen;
   type T is tagged null record;
   type D is new T with null record;
   procedure Put (X : access T);
end Pkg;
"""


@pytest.fixture
def root():
    return parse_source(SOURCE)


def test_every_node_kind_has_documented_class():
    for kind, name in list(enumerate(CLASS_NAMES))[1:]:
        node_class = getattr(lal, name)
        assert node_class._kinds.members[0] == kind and node_class.__doc__
    assert issubclass(lal.StmtList, lal.AdaNodeList) and lal.StmtList.is_list_type and not lal.AdaNode.is_list_type


def test_fields_match_children_and_are_read_only(root):
    decl = root.find(lal.ObjectDecl)
    assert [name.text for name in decl.f_ids] == ["I", "J"]
    assert decl.children == list(decl) == [value for _, value in decl.iter_fields()]
    assert (len(decl), decl[0], decl[-1], decl.f_aspects) == (8, decl.f_ids, None, None)
    assert root.f_prelude and len(root.f_prelude) == 0 and root.f_prelude.is_ghost
    assert root.find(lal.GenericPackageDecl).f_aspects is None
    with pytest.raises(IndexError):
        decl[8]
    with pytest.raises(AttributeError):
        decl.f_stmts  # noqa: B018
    with pytest.raises(AttributeError):
        decl.f_ids = None


def test_parent_and_sibling_navigation(root):
    first, second = root.find(lal.ObjectDecl).f_ids
    assert (first.next_sibling, second.previous_sibling, second.child_index) == (second, first, 1)
    assert (first.previous_sibling, second.next_sibling, root.parent, root.next_sibling) == (None,) * 4
    assert first.parents()[0] is first and first.parents(with_self=False)[-1] is root
    assert all(node.parent[node.child_index] is node for node in root.findall(lal.AdaNode))


def test_find_and_findall_filter_by_class_predicate_and_attribute(root):
    assert root.findall(lal.AdaNode) == root.findall(lambda node: True)
    matches = root.findall([lal.SubpDecl, lal.IntLiteral])
    assert [node.kind_name for node in matches] == ["IntLiteral"] * 2 + ["SubpDecl"]
    assert root.findall(lal.CompilationUnit) == root.findall([]) == [] and root.find(lal.IfStmt) is None
    assert len(root.findall(lal.Identifier, text="T")) == 3
    assert root.find(lal.BasicDecl, token_start="procedure").is_a(lal.SubpBody, lal.SubpDecl)
    with pytest.raises(TypeError, match="expected a node class"):
        root.findall("Identifier")


def test_lookup_returns_innermost_node_at_sloc(root):
    assert all(root.lookup(name.sloc_range.start) is name for name in root.findall(lal.Identifier))
    assert root.lookup(lal.Sloc(4, 26)).kind_name == "BinOp"
    assert root.lookup(lal.Sloc(99, 1)) is root.lookup(lal.Sloc(0, 0)) is None


def test_nodes_support_structural_pattern_matching(root):
    match root.find(lal.BinOp):
        case lal.BinOp(lal.IntLiteral(text=left), lal.OpPlus(), f_right=right):
            assert (left, right.text) == ("1", "2")
        case _:
            pytest.fail("no match")


def test_repr_and_sloc_image_format(root):
    assert [repr(root.find(kind)) for kind in (lal.ObjectDecl, lal.IntLiteral, lal.Op, lal.DefiningName)] == [
        '<ObjectDecl ["I", "J"] test.adb:4:7-4:31>',
        "<Int test.adb:4:25-4:26>",
        '<OpPlus "+" test.adb:4:27-4:28>',
        '<DefiningName "Pkg" test.adb:1:9-1:12>',
    ]
    assert repr(root.find(lal.AnonymousTypeDecl)).startswith('<AnonymousTypeDecl ["None"] ')
    assert repr(root.find(lal.GenericDecl)).startswith('<GenericPackageDecl ["Gen"] ')
    assert root.find(lal.SubpDecl).full_sloc_image == "test.adb:9:4: "


def test_dump_to_data_and_to_json_output(capsys):
    call = parse_source("F (1)", "expr")
    call.dump()
    assert capsys.readouterr().out == call.dump_str()
    assert call.dump_str().splitlines() == [
        "CallExpr test.adb:1:1-1:6",
        "|f_name:",
        '|  Id "F" test.adb:1:1-1:2: F',
        "|f_suffix:",
        "|  AssocList test.adb:1:4-1:5",
        "|  |item_0:",
        "|  |  ParamAssoc test.adb:1:4-1:5",
        "|  |  |f_designator: None",
        "|  |  |f_r_expr:",
        "|  |  |  Int test.adb:1:4-1:5: 1",
    ]
    assert call.to_data() == {"f_name": {}, "f_suffix": [{"f_r_expr": {}}]}
    assert parse_source(SOURCE).to_json() == json.dumps(parse_source(SOURCE).to_data())


def test_deep_tree_traversal_is_iterative():
    chain = parse_source(" + ".join(["A"] * 1500), "expr")
    deepest = chain.lookup(lal.Sloc(1, 1))
    assert len(deepest.parents()) == 1500 and chain.find(lambda node: node.is_token_node) is deepest
    assert chain.to_json().count("f_left") == chain.dump_str().count("|f_left:") == 1499


def test_node_with_rebindings_differs_from_bare_node(root):
    decl, site = root.find(lal.ObjectDecl), unwrap(root.find(lal.GenericInstantiation))
    rebound = wrap(unwrap(decl), intern_rebindings(site, None))
    assert rebound != decl and rebound is wrap(unwrap(decl), intern_rebindings(site, None)) is rebound.f_ids.parent
    assert rebound.find(lal.BinOp) is rebound.f_default_expr is not decl.f_default_expr
    assert repr(rebound) == '<| ObjectDecl ["I", "J"] test.adb:4:7-4:31 [test.adb:6:4] |>'
    put_decl = root.find(lal.SubpDecl)
    inherited = wrap(unwrap(put_decl), intern_rebindings(unwrap(root.findall(lal.ConcreteTypeDecl)[1]), None))
    assert inherited != put_decl and repr(inherited) == repr(put_decl)


def test_synthetic_nodes_are_interned_and_navigable(root):
    tagged_type = root.find(lal.TypeDecl)
    classwide = get_synthetic_node(lal.ClasswideTypeDecl, unwrap(tagged_type), payload=1, f_name=tagged_type.f_name)
    assert classwide is get_synthetic_node(
        lal.ClasswideTypeDecl, unwrap(tagged_type), payload=2, f_name=tagged_type.f_name
    )
    assert (classwide.is_synthetic, classwide.parent, classwide.unit, classwide._payload) == (
        True,
        tagged_type,
        root.unit,
        2,
    )
    assert (list(classwide), classwide.f_aspects, classwide.text) == ([tagged_type.f_name], None, "")
    assert repr(classwide) == '<ClasswideTypeDecl ["T"] test.adb:7:4-7:33>'
    assert classwide.findall(lal.Identifier) == [tagged_type.f_name.f_name]
    spec = get_synthetic_node(lal.SyntheticUnarySpec, unwrap(tagged_type), key="-")
    minus_decl = get_synthetic_node(lal.SyntheticSubpDecl, unwrap(tagged_type), key="-", text='"-"', f_spec=spec)
    assert spec.parents()[:3] == [spec, minus_decl, tagged_type] and repr(minus_decl).startswith(
        '<SyntheticSubpDecl [""-""] '
    )
    assert minus_decl.to_data() == {"f_spec": {}}
    with pytest.raises(TypeError, match="no field f_body"):
        get_synthetic_node(lal.SyntheticSubpDecl, unwrap(tagged_type), f_body=None)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_leading_and_trailing_comments_attach_to_declarations(line_end):
    lines = ["package P is -- a", "-- b", "", "-- c", "  -- d", "X : T; -- e", "Y : T; Z : T; -- f"]
    root = parse_source(line_end.join([*lines, "type E is (U, -- g", "V); -- h", "end P;"]))
    comments_by_name = {
        decl.find(lal.Identifier).text: ([comment.text for comment in decl.leading_comments], decl.trailing_comment)
        for decl in root.findall((lal.ObjectDecl, lal.EnumLiteralDecl, lal.TypeDecl))
    }
    assert {name: (leading, trailing and trailing.text) for name, (leading, trailing) in comments_by_name.items()} == {
        "X": (["-- c", "-- d"], "-- e"),
        "Y": ([], None),
        "Z": ([], "-- f"),
        "E": ([], "-- h"),
        "U": ([], "-- g"),
        "V": ([], None),
    }


@pytest.mark.parametrize("with_trivia", [True, False])
def test_html_is_highlighted_and_escaped(with_trivia):
    html = parse_source('if A < B then Put ("<b>"); end if;', "stmt", with_trivia=with_trivia)._repr_html_()
    assert '">if</span> A &lt; B <span' in html and "&quot;&lt;b&gt;&quot;" in html and "<b>" not in html


def test_pydoc_renders_member_docstrings():
    assert "The position among the trivia" in pydoc.render_doc(lal.Token)
    assert "A field: Expr | None." in pydoc.render_doc(lal.ObjectDecl)
