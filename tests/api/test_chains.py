"""Every entry point handles a chain of each recursive production in a thread with a 512 KB stack.

A stack overflow in compiled code ends the process. The uncompiled package has none, so its chains are short.
"""

import bisect
import runpy
from collections import Counter
from contextlib import suppress

import pytest
from chains import LEFT_RECURSIVE_CHAINS, NESTED_CHAINS, SPECIFICATION
from contexts import ROOT, create_context, get_node_at, get_unit
from small_stack import run_on_small_stack

import adalyze
from adalyze.analysis.editing import completion, outline, semantic_tokens, signatures
from adalyze.checks.metrics.measurement import measure_file
from adalyze.lexer import scanner
from adalyze.lexer.limits import MAX_NESTING
from adalyze.tools.cli.binding_annotations import annotate_source

IS_COMPILED = not scanner.__file__.endswith(".py")
LEFT_RECURSIVE_LENGTH = 3000 if IS_COMPILED else 12
MAX_NESTED_LENGTH = MAX_NESTING if IS_COMPILED else 3
CHAINS = LEFT_RECURSIVE_CHAINS | NESTED_CHAINS
# These and the body stubs cannot contain themselves, except through a production that has a chain.
NON_RECURSIVE_CLASS_NAMES = set(
    """AbstractStateDeclExpr AcceptStmtBody AssertionLevelDeclExpr ConditionalStmt ContractCases EndName ExprFunction
    ModifiesExpr NullSubpDecl SubpRenamingDecl SyntheticDefiningName""".split()
)
PropertyTester = runpy.run_path(str(ROOT / "accuracy" / "every_property.py"))["PropertyTester"]


def parse_chain(chain, length):
    return adalyze.AnalysisContext().get_from_buffer("main.adb", chain.format_source(length))


def find_max_length(chain):
    """Return the greatest length of `chain` that this test uses and that is within the nesting limit."""
    lengths = range(1, (MAX_NESTED_LENGTH if chain.opening else LEFT_RECURSIVE_LENGTH) + 1)
    length = bisect.bisect(lengths, False, key=lambda length: bool(parse_chain(chain, length).diagnostics))
    assert length >= min(len(lengths), MAX_NESTING // 4)
    return length


def find_deepest_path(root):
    depths = {root: 0}
    for node in root.findall(adalyze.AdaNode):
        depths[node] = depths[node.parent] + 1
    return max(depths, key=depths.get).parent_chain


def evaluate_properties(unit):
    path, tester = find_deepest_path(unit.root), PropertyTester()
    for node in path[:4] + path[len(path) // 2 :][:3] + path[-10:]:
        tester.evaluate_properties(node)
    assert tester.failures == {}


def run_editor_queries(unit):
    offset = unit.text.index("\nbegin") if len(unit.text) < 1000 else len(unit.text) // 2
    completion.complete(unit, offset)
    signatures.find_signatures(unit, offset)
    outline.build_outline(unit)
    outline.compute_folding_ranges(unit)
    list(semantic_tokens.iter_semantic_tokens(unit))


def find_name(unit, name):
    return unit.context.find_by_name(name)[0]


def get_statements(unit):
    return list(unit.root.p_decl.f_stmts.f_stmts)


def get_last_value(unit):
    return get_statements(unit)[-1].f_expr


ENTRY_POINTS = {
    "properties": evaluate_properties,
    "tokens": lambda unit: list(unit.iter_tokens()),
    "dump": lambda unit: (unit.root.dump_str(), unit.root.to_json()),
    "xref": lambda unit: list(unit.iter_references()),
    "check": lambda unit: adalyze.check(unit, enable=["all"]),
    "autofix": lambda unit: adalyze.fix_findings(unit),
    "metrics": measure_file,
    "bindings": annotate_source,
    "index": lambda unit: adalyze.ProjectIndex(unit.context).calls(),
    "control_flow": lambda unit: adalyze.ControlFlowGraph(unit.root.p_decl).entry.live_variables,
    "effects": lambda unit: adalyze.summarize_effects(unit.root.p_decl),
    "layout": lambda unit: [adalyze.get_type_layout(decl) for decl in unit.root.findall(adalyze.TypeDecl)[:1]],
    "editor": run_editor_queries,
    "search": lambda unit: list(adalyze.search(unit, "$X + $X")),
    "replace": lambda unit: adalyze.replace(unit, "$X := $Y;", "$X := ($Y);"),
    "rename": lambda unit: adalyze.rename(find_name(unit, "Main.Count"), "Total"),
    "unused_clauses": adalyze.remove_unused_clauses,
    "missing_withs": adalyze.add_missing_withs,
    "expand_use": adalyze.expand_use_clauses,
    "named_arguments": adalyze.name_arguments,
    "casing": adalyze.spell_as_declared,
    "sort_with": adalyze.sort_with_clauses,
    "dead_code": adalyze.remove_dead_code,
    "safe_delete": lambda unit: adalyze.safe_delete(find_name(unit, "Main.Rows")),
    "add_parameter": lambda unit: adalyze.add_parameter(find_name(unit, "Cells.Twice"), "Scale : Integer", value="1"),
    "remove_parameter": lambda unit: adalyze.remove_parameter(find_name(unit, "Cells.Twice"), "Spare"),
    "reorder_parameters": lambda unit: adalyze.reorder_parameters(find_name(unit, "Cells.Twice"), ["Spare", "Item"]),
    "extract_subprogram": lambda unit: adalyze.extract_subprogram(get_statements(unit), "Step"),
    "extract_variable": lambda unit: adalyze.extract_variable(get_last_value(unit), "Sum"),
    "inline": lambda unit: adalyze.inline(find_name(unit, "Cells.Limit")),
    "move": lambda unit: adalyze.move_declaration(find_name(unit, "Cells.Limit"), "Limits"),
    "stub_body": adalyze.stub_body,
}


def run_entry_points(chain, directory):
    source = chain.format_source(find_max_length(chain))
    files = {"cells.ads": SPECIFICATION, "limits.ads": "package Limits is end Limits;", "main.adb": source}
    context = create_context(files, directory)
    unit = get_unit(context, "main.adb")
    assert unit.diagnostics == []
    # The chain of 'Reduce exceeds a limit of the resolver, after which the context must stay usable.
    expected_errors = () if chain.is_legal else (adalyze.PropertyError,)
    for run_entry_point in ENTRY_POINTS.values():
        with suppress(adalyze.RefactoringError, *expected_errors):
            run_entry_point(unit)
    if chain.is_legal:
        assert [finding.message for finding in adalyze.check(unit) if finding.severity == "error"] == []
    assert get_node_at(context, "main.adb", "Count + 1;\nend Main").p_xref().text == "Count"


@pytest.mark.parametrize("chain", CHAINS.values(), ids=CHAINS)
def test_entry_points_handle_chain_on_small_stack(chain, tmp_path):
    run_on_small_stack(lambda: run_entry_points(chain, tmp_path))


def test_each_recursive_node_class_has_a_chain():
    nested_classes = set()
    for chain in CHAINS.values():
        class_counts = Counter(type(node) for node in find_deepest_path(parse_chain(chain, 8).root))
        nested_classes |= {node_class for node_class, count in class_counts.items() if count > 4}
    classes = [adalyze.Expr, adalyze.CompositeStmt, adalyze.BodyNode]
    for node_class in classes:
        classes += node_class.__subclasses__()
    composite_classes = {item for item in classes if item._field_names and not item.__subclasses__()}
    unchained_names = {item.__name__ for item in composite_classes - nested_classes}
    assert {name for name in unchained_names if not name.endswith("Stub")} == NON_RECURSIVE_CLASS_NAMES
