import pytest
from contexts import create_context, get_unit
from hypothesis import given, settings, strategies as st

import adalyze
from adalyze import Identifier


def rewrite_text(text, record_edits, rule="compilation", **options):
    """Return `text` after `record_edits(rewrite, find_node)`.

    `find_node(node_text, kind)` returns the innermost node with that text.
    """
    context = adalyze.AnalysisContext(**options)
    unit = context.get_from_buffer("test.adb", text, rule=f"{rule}_rule")

    def find_node(node_text, kind=adalyze.AdaNode):
        return [node for node in (unit.root, *unit.root.findall(kind)) if node.text == node_text][-1]

    rewrite = context.rewrite()
    record_edits(rewrite, find_node)
    change = rewrite.finish()
    assert unit.text == text
    change.apply()
    return unit.text


@pytest.mark.parametrize(
    ("text", "target", "template", "filler", "expected"),
    [
        ("A and B", "A and B", "not {}", "A and B", "not (A and B)"),
        ("A and B", "A", "not {}", "A", "not A and B"),
        ("X * Y", "Y", "{} + 1", "Y", "X * (Y + 1)"),
        ("X - Y", "Y", "{} - 1", "Y", "X - (Y - 1)"),
        ("X - Y", "X", "{} - 1", "X", "X - 1 - Y"),
        ("X - Y", "Y", "-{}", "Y", "X - (-Y)"),
        ("X ** Y", "X", "abs {}", "X", "(abs X) ** Y"),
        ("X & Y", "Y", "{} + 1", "Y", "X & (Y + 1)"),
        ("X + Y", "X", "{} & Z", "X", "(X & Z) + Y"),
        ("A and B", "A", "{} or C", "A", "(A or C) and B"),
        ("A and then B", "A", "{} and C", "A", "(A and C) and then B"),
        ("A and then B", "A", "{} and then C", "A", "A and then C and then B"),
        ("A or else B", "B", "{} and C", "B", "A or else (B and C)"),
        ("A = B", "A", "{} in T", "A", "(A in T) = B"),
        ("A not in T", "A", "{} < B", "A", "(A < B) not in T"),
        ("F (X)", "X", "if {} then 1 else 2", "X", "F (if X then 1 else 2)"),
        ("F (X, Y)", "X", "if {} then 1 else 2", "X", "F ((if X then 1 else 2), Y)"),
        ("F (X + 1)", "F (X + 1)", "G ({0}, {0} * 2)", "X + 1", "G (X + 1, (X + 1) * 2)"),
        ("not(X)", "(X)", "{}", "X", "not X"),
        ('F ("a")', 'F ("a")', 'G ("say {}")', '"a"', 'G ("say ""a""")'),
        ("F (X, Y)", "X", "{} -- why", "X", "F (X -- why\n, Y)"),
        ("A + B * C", "*", "-", "A", "A + (B - C)"),
        ("A + B + C", "+", "*", "A", "(A + B) * C"),
    ],
)
def test_replace_preserves_operator_grouping(text, target, template, filler, expected):
    assert (
        rewrite_text(
            text, lambda rewrite, find_node: rewrite.replace(find_node(target), template, find_node(filler)), "expr"
        )
        == expected
    )


OPERATORS = ["and", "or", "and then", "=", "<", "+", "-", "&", "*", "mod", "**"]
EXPRESSIONS = st.recursive(
    st.sampled_from("ABC"),
    lambda operands: (
        st.tuples(operands, st.sampled_from(OPERATORS), operands)
        | st.tuples(st.sampled_from(["not", "-", "abs"]), operands)
    ),
    max_leaves=6,
)


def get_expression_structure(node):
    match node:
        case adalyze.ParenExpr():
            return get_expression_structure(node.f_expr)
        case adalyze.ConcatOp():
            structure = get_expression_structure(node.f_first_operand)
            for operand in node.f_other_operands:
                structure = structure, "&", get_expression_structure(operand.f_operand)
            return structure
        case adalyze.BinOp() | adalyze.UnOp():
            return tuple(map(get_expression_structure, node.children))
    return node.text


@settings(derandomize=True, max_examples=150, deadline=None)
@given(EXPRESSIONS)
def test_incrementally_built_expression_has_expected_structure(expected_structure):
    context = adalyze.AnalysisContext()
    unit = context.get_from_buffer("e.adb", "H0", rule="expr_rule")
    pending = [expected_structure]
    for number, part in enumerate(pending):
        words = [part] if isinstance(part, str) else list(part)
        for index in () if isinstance(part, str) else (0, 2) if len(part) == 3 else (1,):
            words[index] = f"H{len(pending)}"
            pending.append(part[index])
        rewrite = context.rewrite()
        placeholders = [node for node in (unit.root, *unit.root.findall(Identifier)) if node.text == f"H{number}"]
        rewrite.replace(placeholders[0], " ".join(words))
        rewrite.finish().apply()
    assert get_expression_structure(unit.root) == expected_structure


@pytest.mark.parametrize("line_ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("indentation_step", ["  ", "\t"])
def test_new_text_uses_target_indentation_and_line_ending(line_ending, indentation_step):
    def apply_layout(text):
        return text.replace("\n", line_ending).replace(">", indentation_step)

    text = apply_layout("begin\n>F (1,\n>>2); -- kept\nend;")
    template = f"if C then\n{indentation_step}{{}}\n\nend if;"
    result = rewrite_text(
        text,
        lambda rewrite, find_node: rewrite.replace(call := find_node(apply_layout("F (1,\n>>2);")), template, call),
        "stmt",
    )
    assert result == apply_layout("begin\n>if C then\n>>F (1,\n>>>2);\n\n>end if; -- kept\nend;")


def wrap_in_body(text):
    return f"procedure M is\nbegin\n{text}end M;\n"


def wrap_in_spec(text):
    return f"package P is\n{text}end P;\n"


@pytest.mark.parametrize(
    ("text", "removed", "expected"),
    [
        (wrap_in_body("   F (A, B, C);\n"), ["A"], wrap_in_body("   F (B, C);\n")),
        (wrap_in_body("   F (A, B, C);\n"), ["B"], wrap_in_body("   F (A, C);\n")),
        (wrap_in_body("   F (A, B, C);\n"), ["B", "C"], wrap_in_body("   F (A);\n")),
        (wrap_in_body("   F (A, B, C);\n"), ["A", "C"], wrap_in_body("   F (B);\n")),
        (wrap_in_body("   F (A, B);\n"), ["A", "B"], wrap_in_body("   F;\n")),
        (wrap_in_body("   F (A,\n      B);\n"), ["A"], wrap_in_body("   F (B);\n")),
        (wrap_in_body("   F (A,\n      B);\n"), ["B"], wrap_in_body("   F (A);\n")),
        (wrap_in_body("   F (A, -- a\n      B);\n"), ["B"], wrap_in_body("   F (A); -- a\n")),
        (wrap_in_body("   F (A,\n      -- b\n      B);\n"), ["A"], wrap_in_body("   F (-- b\n      B);\n")),
        (wrap_in_body("   F (A, -- a\n      B, -- b\n      C);\n"), ["B"], wrap_in_body("   F (A, -- a\n      C);\n")),
        (wrap_in_body("   F (A, B, -- a and b\n      C);\n"), ["B"], wrap_in_body("   F (A, -- a and b\n      C);\n")),
        (wrap_in_body("   X := (N => A, B);\n"), ["N"], wrap_in_body("   X := (A, B);\n")),
        (wrap_in_body("   F (N => A);\n"), ["N"], wrap_in_body("   F (A);\n")),
        (wrap_in_body("   A; -- a\n   B; -- b\n"), ["A;"], wrap_in_body("   B; -- b\n")),
        (wrap_in_body("   A; B; -- both\n"), ["B;"], wrap_in_body("   A; -- both\n")),
        (wrap_in_body("   A;\n\n   B;\n\n   C;\n"), ["B;"], wrap_in_body("   A;\n\n   C;\n")),
        (wrap_in_body("   A;\n   B;\n"), ["A;", "B;"], wrap_in_body("   null;\n")),
        (wrap_in_body("   A;\nexception\n   when E => B;\n"), ["when E => B;"], wrap_in_body("   A;\n")),
        (wrap_in_body("   exit when A;\n"), ["A"], wrap_in_body("   exit;\n")),
        (wrap_in_body("   X := Y in A | B;\n"), ["A"], wrap_in_body("   X := Y in B;\n")),
        (wrap_in_spec("   A, B : T := 1;\n"), ["A", "1"], wrap_in_spec("   B : T;\n")),
        (wrap_in_spec("   A : T;\n"), ["A"], wrap_in_spec("")),
        (wrap_in_spec("   procedure Q (A : T; B : T);\n"), ["B"], wrap_in_spec("   procedure Q (A : T);\n")),
        (
            wrap_in_spec("   procedure Q\n     (A : T) with Inline;\n"),
            ["A", "Inline"],
            wrap_in_spec("   procedure Q;\n"),
        ),
        (
            wrap_in_spec("   type T is new S and I with private;\n"),
            ["I"],
            wrap_in_spec("   type T is new S with private;\n"),
        ),
        (
            wrap_in_spec("   type T is record A : S; end record;\n"),
            ["A"],
            wrap_in_spec("   type T is record null; end record;\n"),
        ),
        ("with A; use A;\nwith B, C;\n" + wrap_in_spec(""), ["with A;", "use A;", "B"], "with C;\n" + wrap_in_spec("")),
        ("with A;  with B;\n" + wrap_in_spec(""), ["A"], "with B;\n" + wrap_in_spec("")),
    ],
)
@pytest.mark.parametrize("with_trivia", [True, False])
def test_remove_nodes(text, removed, expected, with_trivia):
    def remove_nodes(rewrite, find_node):
        for node_text in removed:
            rewrite.remove(
                find_node(
                    node_text, adalyze.Stmt if node_text.endswith(";") and len(node_text) == 2 else adalyze.AdaNode
                )
            )

    assert rewrite_text(text, remove_nodes, with_trivia=with_trivia) == expected


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.tuples(st.sampled_from(["keep", "remove", "before", "after", "swap"]), st.sampled_from([" ", "\n ", "c"])),
        min_size=1,
        max_size=5,
    )
)
def test_list_edits_give_expected_items_and_preserve_comments(items):
    def format_gap(index, kind):
        return f" -- about A{index}\n " if kind == "c" else kind

    last = len(items) - 1
    text = "F (" + "".join(f"A{i}{',' * (i < last)}{format_gap(i, kind)}" for i, (_, kind) in enumerate(items)) + ");"
    items_by_action = {"keep": "A", "remove": "", "before": "NA", "after": "AN", "swap": "N"}

    def record_edits(rewrite, find_node):
        for index, (action, _) in enumerate(items):
            node = find_node(f"A{index}")
            if action in ("remove", "swap"):
                rewrite.remove(node)
            if action not in ("keep", "remove"):
                (rewrite.insert_before if action == "before" else rewrite.insert_after)(node, f"N{index}")

    result = rewrite_text(text, record_edits, "stmt")
    root = adalyze.AnalysisContext().get_from_buffer("r.adb", result, rule="stmt_rule").root
    expected = [f"{letter}{index}" for index, (action, _) in enumerate(items) for letter in items_by_action[action]]
    assert [node.text for node in root.findall(Identifier)] == ["F", *expected]
    assert all(f"about A{i}" in result for i, (action, kind) in enumerate(items) if kind == "c" and action != "remove")


@pytest.mark.parametrize(
    ("text", "side", "target", "new_text", "expected"),
    [
        (wrap_in_body("   -- a\n   A; -- b\n"), "before", "A;", "N;", wrap_in_body("   N;\n   -- a\n   A; -- b\n")),
        (wrap_in_body("   A; -- a\n"), "after", "A;", "N;\nO;", wrap_in_body("   A; -- a\n   N;\n   O;\n")),
        (wrap_in_body("   A; B;\n"), "after", "A;", "N;", wrap_in_body("   A; N; B;\n")),
        (
            wrap_in_spec("   A : T;\n   -- a\n\n"),
            "after",
            "A : T;",
            "B : T;",
            wrap_in_spec("   A : T;\n   -- a\n   B : T;\n\n"),
        ),
        (wrap_in_spec("   type T is (A);\n"), "before", "A", "N", wrap_in_spec("   type T is (N, A);\n")),
        (
            wrap_in_spec("   procedure Q (A : T);\n"),
            "after",
            "A : T",
            "B : T",
            wrap_in_spec("   procedure Q (A : T; B : T);\n"),
        ),
        (wrap_in_body("   F (A,\n      B);\n"), "after", "B", "N", wrap_in_body("   F (A,\n      B,\n      N);\n")),
        (
            wrap_in_body("   F (A, -- a\n      B);\n"),
            "after",
            "A",
            "N",
            wrap_in_body("   F (A, -- a\n      N,\n      B);\n"),
        ),
        (wrap_in_body("   X := A;\n"), "before", "A", "P.", wrap_in_body("   X := P.A;\n")),
        (wrap_in_body("   F (A);\n"), "before", "A", "N => ", wrap_in_body("   F (N => A);\n")),
        (wrap_in_body("   F (A);\n"), "after", "A", ", B", wrap_in_body("   F (A, B);\n")),
    ],
)
def test_insert_next_to_node(text, side, target, new_text, expected):
    assert (
        rewrite_text(text, lambda rewrite, find_node: getattr(rewrite, f"insert_{side}")(find_node(target), new_text))
        == expected
    )


def test_insert_into_empty_list():
    def insert_declarations(rewrite, find_node):
        for text in "A : T;", "B : T;":
            rewrite.insert_after(find_node("procedure M is\nbegin\n  null;\nend;", adalyze.SubpBody).f_decls, text)

    result = rewrite_text("procedure M is\nbegin\n  null;\nend;", insert_declarations)
    assert result == "procedure M is\n  A : T;\n  B : T;\nbegin\n  null;\nend;"


def test_edits_inside_placeholder_argument_are_applied():
    def swap_arguments(rewrite, find_node):
        for call in find_node("F (G (1, 2), 3);").findall(adalyze.CallExpr):
            left, right = call.f_suffix
            rewrite.replace(left, right)
            rewrite.replace(right, left)

    assert rewrite_text("F (G (1, 2), 3);", swap_arguments, "stmt") == "F (3, G (2, 1));"


def test_edit_of_child_with_same_span_is_applied():
    def name_and_negate(rewrite, find_node):
        value = find_node("A + B")
        rewrite.replace(value, "-{}", value)
        rewrite.replace(value.parent, "N => {}", value)

    assert rewrite_text("F (A + B);", name_and_negate, "stmt") == "F (N => -(A + B));"


def test_list_placeholder_argument_preserves_comments():
    def move_arguments(rewrite, find_node):
        call = find_node("F (1, -- one\n 2)")
        rewrite.replace(call, "G ({all}, {more})", all=list(call.f_suffix), more=["A", find_node("1")])

    assert rewrite_text("F (1, -- one\n 2);", move_arguments, "stmt") == "G (1, -- one\n 2, A, 1);"


@pytest.mark.parametrize(
    ("message", "record_edits"),
    [
        (
            "1:4: .*overlaps",
            lambda rewrite, find_node: (rewrite.replace(find_node("F (A)"), "G"), rewrite.replace(find_node("A"), "B")),
        ),
        (
            "overlaps",
            lambda rewrite, find_node: (rewrite.replace(find_node("A"), "B"), rewrite.replace(find_node("A"), "C")),
        ),
        ("overlaps", lambda rewrite, find_node: (rewrite.remove(find_node("A")), rewrite.replace(find_node("A"), "C"))),
        (
            r"1:5: the result would not parse.*F \(B \+\)",
            lambda rewrite, find_node: rewrite.replace(find_node("A"), "B +"),
        ),
    ],
)
def test_invalid_edits_are_refused(message, record_edits):
    with pytest.raises(adalyze.RefactoringError, match=message):
        rewrite_text("F (A);", record_edits, "stmt")


def test_file_with_syntax_error_can_be_edited():
    assert rewrite_text(
        wrap_in_body("A; B C;\n"), lambda rewrite, find_node: rewrite.replace(find_node("A"), "N")
    ) == wrap_in_body("N; B C;\n")


@pytest.mark.parametrize(
    ("old_prelude", "expected_prelude"),
    [
        ("-- Heading\n\n-- About\n", "-- Heading\n\nwith B.C;\n\n-- About\n"),
        ("with A;\nwith D;\n", "with A;\nwith B.C;\nwith D;\n"),
        ("with D;\nwith A; use A; -- a\n\n", "with D;\nwith A; use A; -- a\nwith B.C;\n\n"),
        ("pragma Ada_2012;\n", "pragma Ada_2012;\nwith B.C;\n\n"),
        ("with A;\n#if X then\nwith D;\n#end if;\n", "with A;\nwith B.C;\n#if X then\nwith D;\n#end if;\n"),
        ("use B.C;\nwith A;\n", "with B.C;\nuse B.C;\nwith A;\n"),
        ("with b.c.d;\n", "with b.c.d;\n"),
    ],
)
def test_add_with_clause_position(old_prelude, expected_prelude):
    def add_clauses(rewrite, find_node):
        rewrite.add_with_clause(find_node("X", Identifier), "B.C")
        rewrite.add_with_clause(find_node("X", Identifier).unit, "b.c")

    assert rewrite_text(old_prelude + wrap_in_spec("X : T;\n"), add_clauses) == expected_prelude + wrap_in_spec(
        "X : T;\n"
    )


def test_added_with_clauses_replace_removed_clauses():
    def exchange_clauses(rewrite, find_node):
        rewrite.remove(find_node("A"))
        rewrite.remove(find_node("C"))
        rewrite.add_with_clause(find_node("A"), "B")
        rewrite.add_with_clause(find_node("A"), "D")

    assert rewrite_text(
        "with A;\nwith C;\n\n" + wrap_in_spec(""), exchange_clauses
    ) == "with B;\nwith D;\n\n" + wrap_in_spec("")


def test_with_clause_of_spec_or_parent_is_not_duplicated():
    files = {
        "p.ads": "with A; package P is end P;",
        "p-c.ads": "with B; package P.C is end;",
        "p-c.adb": "package body P.C is end;",
    }
    context = create_context(files)
    rewrite = context.rewrite()
    for name in "A", "B", "P":
        rewrite.add_with_clause(get_unit(context, "p-c.adb"), name)
    assert not rewrite.finish()


def test_reparse_makes_rewrite_and_change_stale():
    context = create_context({"p.ads": "package P is X : T; end P;"})
    unit, rewrite = get_unit(context, "p.ads"), context.rewrite()
    rewrite.remove(unit.root.find(adalyze.ObjectDecl))
    change = rewrite.finish()
    unit.reparse(unit.text)
    for operation in (
        rewrite.finish,
        lambda: rewrite.remove(unit.root),
        change.diff,
        change.apply,
        change.write,
        lambda: change.edits,
    ):
        with pytest.raises(adalyze.StaleReference):
            operation()
