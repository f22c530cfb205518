from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings, strategies as st
from tree_shapes import collect_messages, collect_texts, parse_to_tree

import adalyze
from adalyze.syntax import node_classes
from adalyze.syntax.kinds import CLASS_NAMES, NodeKind
from adalyze.syntax.node import get_root

SOURCE = """with Ada.Text_IO;
package body Stock is
   type Item (Boxed : Boolean) is record
      Count : Natural := 0;
      case Boxed is
         when True => Size : Positive;
         when False => null;
      end case;
   end record;
   Limit : constant Natural := 10;
   procedure Add (To : in out Item; Amount : Natural) is
      Total : Natural := To.Count + Amount;
   begin
      if Total > Limit then
         if To.Boxed then
            Ada.Text_IO.Put_Line ("full");
         end if;
         Total := Limit;
      end if;
      for Step in 1 .. Total loop
         Log (Step, Total);
      end loop;
      case Total is
         when 0 => Clear (To);
         when others => To.Count := Total;
      end case;
   exception
      when Constraint_Error => raise;
   end Add;
   function Last return Natural is
   begin
      return Limit;
   end Last;
end Stock;
"""

# The original text, its replacement, the line and prefix of the only diagnostic, and the maximum of lost identifiers.
SYNTAX_ERROR_CASES = [
    ("with Ada.Text_IO;", "with Ada.Text_IO", 1, "Expected ';'", 0),
    ("package body", "pakage body", 2, "Expected 'package', found 'pakage'", 0),
    ("Count : Natural := 0;", "Count Natural := 0;", 4, "Expected ':'", 2),
    ("   end record;\n", "", 9, "Expected 'end record' for the 'type' at line 3", 0),
    ("Natural := 10;", "Natural := ;", 10, "Expected an expression", 0),
    ("Natural := 10;", "Natural := 10", 10, "Expected ';'", 0),
    ("Item; Amount", "Item Amount", 11, "Expected ';' or ')'", 0),
    ("Amount : Natural)", "Amount : )", 11, "Expected a subtype name", 2),
    ("Natural) is", "Natural)", 11, "Expected 'is'", 0),
    ("Natural) is", "Natural);", 11, "Expected 'is'", 0),
    ("Amount;\n   begin", "Amount;", 13, "Expected 'begin'", 0),
    ("Limit then", "Limit", 14, "Expected 'then'", 0),
    ("Total > Limit then", "Total > then", 14, "Expected an expression", 2),
    ("if To.Boxed", "To.Boxed", 15, "Expected ';'", 2),
    ('"full");', '"full);', 16, "Expected a closing quotation mark", 0),
    ("         end if;\n", "", 17, "Expected 'end if' for the 'if' at line 15", 0),
    ("Total := Limit;", "Total = Limit;", 18, "Expected ':='", 2),
    ("Total := Limit;", "Total := Limit; end loop;", 18, "Expected a statement", 0),
    ("Log (Step, Total);", "Log (Step, Total;", 21, "Expected ',' or ')'", 0),
    ("Log (Step, Total);", "Log (Step Total);", 21, "Expected ',' or ')'", 3),
    ("end loop;", "end if;", 22, "Expected 'end loop'", 0),
    ("when 0 =>", "when 0", 24, "Expected '=>'", 0),
    ("   end Add;\n", "", 29, "Expected 'end' for the 'procedure' at line 11", 1),
    ("return Limit;", "retrun Limit;", 32, "Expected 'return'", 0),
    ("end Stock;", "end Stock; end;", 34, "Expected a compilation unit", 0),
]


@pytest.mark.parametrize(("original", "replacement", "line", "message", "max_lost_count"), SYNTAX_ERROR_CASES)
def test_single_syntax_error_yields_one_diagnostic_and_discards_one_construct(
    original, replacement, line, message, max_lost_count
):
    tree = parse_to_tree(SOURCE.replace(original, replacement, 1))
    assert [(actual_line, text[: len(message)]) for actual_line, text in collect_messages(tree)] == [(line, message)]
    assert (
        len(collect_texts(tree, NodeKind.IDENTIFIER))
        >= len(collect_texts(parse_to_tree(SOURCE), NodeKind.IDENTIFIER)) - max_lost_count
    )
    declarations = get_root(tree).f_body.f_item.f_decls.f_decls.children
    assert [decl.kind for decl in declarations] == [
        NodeKind.CONCRETE_TYPE_DECL,
        NodeKind.OBJECT_DECL,
        NodeKind.SUBP_BODY,
        NodeKind.SUBP_BODY,
    ]


def test_error_nodes_span_invalid_constructs():
    tree = parse_to_tree("procedure P is A : T; type is; B : T; begin C; D := * 2; E := ; F; end P;")
    assert collect_texts(tree, NodeKind.ERROR_DECL) == ["type is;"]
    assert collect_texts(tree, NodeKind.ERROR_STMT) == ["D := * 2;", "E := ;"]
    assert collect_texts(tree, NodeKind.OBJECT_DECL) + collect_texts(tree, NodeKind.CALL_STMT) == [
        "A : T;",
        "B : T;",
        "C;",
        "F;",
    ]
    assert len(tree.diagnostics) == 3


@pytest.mark.parametrize(
    "next_statement", ["", "Total := 1;", "Clear (To);", "if Total > 0 then null; end if;", "return;"]
)
@pytest.mark.parametrize(
    ("incomplete_text", "kind", "expected_text"),
    [
        ("Log (To.", NodeKind.DOTTED_NAME, "To."),
        ("Log (Step, ", NodeKind.CALL_EXPR, "Log (Step,"),
        ("Log (Level => ", NodeKind.PARAM_ASSOC, "Level =>"),
        ("Log (To'", NodeKind.ATTRIBUTE_REF, "To'"),
    ],
)
def test_incomplete_call_keeps_partial_nodes(incomplete_text, kind, expected_text, next_statement):
    tree = parse_to_tree(SOURCE.replace("Log (Step, Total);", f"{incomplete_text}\n         {next_statement}"))
    assert [line for line, _ in collect_messages(tree)] == [21]
    assert expected_text in collect_texts(tree, kind)
    assert next_statement in [statement.text for statement in get_root(tree).find_descendants(node_classes.STMT)] + [""]


def test_truncated_file_keeps_parsed_statements():
    tree = parse_to_tree(SOURCE[: SOURCE.index("end loop")])
    assert len(tree.diagnostics) == 1
    assert "Log (Step, Total);" in collect_texts(tree, NodeKind.CALL_STMT)


SCHEMA = yaml.safe_load((Path(__file__).parents[2] / "syntax" / "nodes.yaml").read_text())
TOKENS = parse_to_tree(SOURCE).tokens
TOKEN_TEXTS = [SOURCE[TOKENS.starts[i] : TOKENS.starts[i + 1]] for i in range(TOKENS.token_count - 1)]
EXTRA_TOKENS = "generic task protected entry select accept declare separate pragma private [ ] ' <> << new not ".split()


def count_fields(name):
    entry = SCHEMA.get(name, {})
    return len(entry.get("fields", {})) + (count_fields(entry["base"]) if "base" in entry else 0)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.dictionaries(
        st.integers(0, len(TOKEN_TEXTS) - 1), st.sampled_from(["", *EXTRA_TOKENS, *TOKEN_TEXTS]), max_size=12
    ),
    st.integers(1, 2 * len(TOKEN_TEXTS)),
)
def test_token_mutation_yields_well_formed_tree(replacements, token_count):
    token_texts = [
        replacements.get(index, token_text) + " " for index, token_text in enumerate(TOKEN_TEXTS[:token_count])
    ]
    root = get_root(parse_to_tree("".join(token_texts)))
    for node in [root, *root.find_descendants()]:
        children = [child for child in node.children if child.is_present]
        assert len(node.children) == (
            len(children) if node.is_list or not node.is_present else count_fields(CLASS_NAMES[node.kind])
        )
        bounds = [node.first, *(bound for child in children for bound in (child.first, child.last + 1)), node.last + 1]
        assert bounds == sorted(bounds)


def test_syntax_errors_in_unindented_source_have_correct_locations():
    text = "procedure M is\nX : Integer;\nbegin\nX := (1 + ;\nX := (1 + ;\nend M;\n"
    unit = adalyze.AnalysisContext().get_from_buffer("m.adb", text)
    assert [str(diagnostic.sloc_range.start) for diagnostic in unit.diagnostics] == ["4:11", "5:11"]
