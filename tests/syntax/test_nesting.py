import gc

import pytest
from small_stack import run_on_small_stack
from tree_shapes import collect_messages, collect_texts, parse_to_tree

from adalyze.lexer.limits import MAX_NESTING
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import find_nodes_with_symbol, get_root

# Each case is (rule, prefix, opening, innermost, closing, suffix). `opening` and `closing` repeat once per level.
NESTING_CASES = [
    ("expr", "", "(", "1", ")", ""),
    ("expr", "", "F (", "1", ")", ""),
    ("expr", "", "A or B in C .. D & E + F * G ** T'(1, 2 => ", "1", ")", ""),
    ("expr", "", "[for I in ", "R", " => 1]'Reduce (F, 0)", ""),
    ("expr", "A", "", "", "'Reduce (F, 0)", ""),
    ("expr", "A", "", "", " in T", ""),
    ("expr", "", "raise E with ", "S", "", ""),
    ("expr", "", "new T (", "1", ")", ""),
    ("expr", "", 'f"{', "1", '}"', ""),
    ("stmt", "", "if A then ", "null;", " end if;", ""),
    ("stmt", "", "B : declare begin null; exception when E => ", "null;", " end B;", ""),
    ("basic_decl", "", "generic package P is ", "", " end P;", ""),
    ("basic_decl", "", "procedure P is ", "", " begin null; end P;", ""),
    ("basic_decl", "X : ", "access procedure (A : ", "T", ")", ";"),
    ("basic_decl", "type T is record ", "case D is when 1 => ", "null;", " end case;", " end record;"),
    ("aspect_spec", "with Abstract_State => ", "(", "S", ")", ""),
]


@pytest.mark.parametrize("case", NESTING_CASES, ids=[case[1] + case[2] for case in NESTING_CASES])
def test_nesting_parses_within_limit_and_reports_limit_when_exceeded(case):
    rule, prefix, opening, innermost, closing, suffix = case

    def collect_messages_at_depth(depth):
        return collect_messages(parse_to_tree(prefix + opening * depth + innermost + closing * depth + suffix, rule))

    depth = MAX_NESTING // 2 - 2 if opening.startswith("new") else MAX_NESTING - 2
    assert run_on_small_stack(lambda: collect_messages_at_depth(depth)) == []
    [(_, message)] = run_on_small_stack(lambda: collect_messages_at_depth(3 * MAX_NESTING))
    assert f"limit of {MAX_NESTING} levels" in message


def test_expression_over_nesting_limit_discards_only_its_statement():
    tree = parse_to_tree(f"A := {'(' * 999}1{')' * 999}; B;", "stmts")
    assert (len(tree.diagnostics), collect_texts(tree, NodeKind.CALL_STMT)) == (1, ["B;"])


@pytest.mark.parametrize(
    ("prefix", "repeated", "suffix"),
    [
        ("if A then null; ", "elsif B then null; ", "end if;"),
        ("X := (if A then 1", " elsif B then 1", ");"),
        ("X := A", " & B", ";"),
        ("X := A", " and then B", ";"),
        ("X := A", " + B", ";"),
        ("X := (A", ", B", ");"),
        ("A", ".B", ";"),
        ("A", " (B)", ";"),
    ],
)
def test_flat_chains_do_not_count_toward_nesting_limit(prefix, repeated, suffix):
    chain_length = 10_000

    def parse_walk_and_free():
        tree = parse_to_tree(prefix + repeated * chain_length + suffix, "stmt")
        nodes = get_root(tree).find_descendants()
        assert all(child.parent == node for node in nodes for child in node.children if child.is_present)
        result = tree.diagnostics, len(find_nodes_with_symbol(tree, "b"))
        del tree, nodes
        gc.collect()
        return result

    assert run_on_small_stack(parse_walk_and_free) == ([], chain_length)
