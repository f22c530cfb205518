import pytest
from tree_shapes import parse_to_tree

from adalyze.syntax import fields, node as node_module, node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, contains_symbol, find_nodes_with_symbol, get_node, get_root

SOURCE = """procedure Main is
   function "AND" (L : T) return T is (L and 'x' & "and");
begin
   Io.Put (MAIN, 'X');
end Main;
"""


def iter_descendants(node):
    for child in node.children:
        if child.is_present:
            yield child
            yield from iter_descendants(child)


def test_find_descendants_returns_pre_order():
    root = get_root(parse_to_tree(SOURCE))
    assert root.find_descendants() == list(iter_descendants(root))
    expressions = [node for node in iter_descendants(root) if node.is_expr]
    assert root.find_descendants(node_classes.EXPR) == expressions


def test_nodes_of_same_row_are_equal_and_children_of_their_parent():
    tree = parse_to_tree(SOURCE)
    assert get_root(tree).parent is NULL_NODE
    for node in iter_descendants(get_root(tree)):
        assert get_node(tree, node.row) == node
        assert node in node.parent.children


def test_missing_field_is_null_node():
    body = get_root(parse_to_tree(SOURCE)).f_body.f_item
    assert body.f_aspects is body.get_field(fields.PREFIX) is body.f_aspects.f_expr.parent is NULL_NODE
    assert (NULL_NODE.is_present, NULL_NODE.children, NULL_NODE.text, NULL_NODE.find_descendants()) == (
        False,
        [],
        "",
        [],
    )
    assert get_root(parse_to_tree("null;" * 300, "stmts")).get_field(fields.EXPR) is NULL_NODE


def test_symbol_search_matches_identifiers_operators_and_characters():
    tree = parse_to_tree(SOURCE)
    assert [node.text for node in find_nodes_with_symbol(tree, "main")] == ["Main", "MAIN", "Main"]
    assert [node.text for node in find_nodes_with_symbol(tree, '"and"')] == ['"AND"', "and", '"and"']
    assert [node.text for node in find_nodes_with_symbol(tree, "'x'")] == ["'x'"]
    assert get_root(tree).find_descendants(NodeKind.DOTTED_NAME)[0].symbol == "put"
    assert [contains_symbol(tree, symbol) for symbol in ("io", '"&"', "i", '"or"')] == [True, True, False, False]


def test_ghost_span_follows_previous_token_and_part_span_includes_whitespace():
    text = "procedure P is  X :  T;  begin  null;  end;"
    body = get_root(parse_to_tree(text, "subp_body"))
    colon_end_offset = text.index(":") + 1
    assert body.f_overriding.span == (0, 0)
    assert body.f_decls.f_decls.children[0].f_mode.span == (colon_end_offset, colon_end_offset)
    assert [text[slice(*part.span)] for part in (body.f_decls, body.f_stmts)] == ["  X :  T;  ", "  null;  "]


@pytest.mark.skipif(not node_module.__file__.endswith(".py"), reason="compiled classes cannot be patched")
def test_reading_undefined_field_fails_under_pytest():
    with pytest.raises(pytest.fail.Exception, match="CompilationUnit has no field f_prefix"):
        assert get_root(parse_to_tree(SOURCE)).f_prefix
