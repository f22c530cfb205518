"""The marked programs in cases/: every mark matches the resolver's result, and there is no other diagnostic."""

import random

import pytest
from contexts import get_unit
from marked import CASES, MarkedProgram, collect_xrefs, describe_xref, find_expression_at, find_node_at, get_location

import adalyze
from adalyze.analysis.core.resolution import complete_contexts
from adalyze.analysis.properties import adapters
from adalyze.syntax.wrapping import unwrap


def collect_diagnostics(context, filenames):
    diagnostics = []
    for filename in filenames:
        unit = get_unit(context, filename)
        assert unit.diagnostics == []
        for node in unit.root.findall(lambda node: complete_contexts.is_complete_context(unwrap(node))):
            for diagnostic in complete_contexts.resolve_complete_context(unwrap(node), adapters.get_node_tables(node)):
                if diagnostic.code != "consequence":
                    diagnostics.append(
                        (
                            f"!{diagnostic.code}",
                            filename,
                            *unwrap(node).tree.tokens.get_line_column(diagnostic.node.span[0]),
                        )
                    )
    return sorted(diagnostics)


@pytest.mark.parametrize("case", CASES)
def test_marked_names_resolve_to_labelled_declarations(case):
    program = MarkedProgram.load_case(case)
    context = program.create_context()
    labels = {mark: tuple(location) for mark, *location in program.marks if mark[0] not in ">!"}
    references = [(mark[1:], tuple(location)) for mark, *location in program.marks if mark[0] == ">"]
    assert references or program.expression_marks
    actual = {}
    for _, location in references:
        declaration = find_node_at(context, *location).p_xref()
        actual[location] = declaration and get_location(declaration)
    assert actual == {location: labels[label] if label else None for label, location in references}


def compute_expression_mark(expression, expected_mark):
    """Return the mark, of the same kind as `expected_mark`, that is true of `expression`."""
    if expected_mark.startswith('="'):
        return f'="{expression.p_eval_as_string}"'
    if expected_mark.startswith("="):
        return f"={expression.p_eval_as_real if '/' in expected_mark else expression.p_eval_as_int}"
    predicates = {"static": expression.p_is_static_expr, "dispatching": expression.p_is_dispatching_call}
    return ("+" if predicates[expected_mark[1:]]() else "-") + expected_mark[1:]


@pytest.mark.parametrize("case", [case for case in CASES if MarkedProgram.load_case(case).expression_marks])
def test_marked_expressions_have_their_values_and_properties(case):
    program = MarkedProgram.load_case(case)
    context = program.create_context()
    assert [
        (compute_expression_mark(find_expression_at(context, *location), mark), *location)
        for mark, *location in program.expression_marks
    ] == program.expression_marks


@pytest.mark.parametrize("case", CASES)
def test_only_marked_diagnostics_are_reported(case):
    program = MarkedProgram.load_case(case)
    assert collect_diagnostics(program.create_context(), program.files) == sorted(
        mark for mark in program.marks if mark[0][0] == "!"
    )


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("seed", [1, 2])
def test_xrefs_are_independent_of_query_order_and_loaded_units(case, seed, tmp_path):
    program = MarkedProgram.load_case(case)
    expected = collect_xrefs(program.create_context(), program.files)
    queries = [(filename, index) for filename, xrefs in expected.items() for index in range(len(xrefs))]
    random.Random(seed).shuffle(queries)
    context = program.create_context(tmp_path)
    names_by_file = {}
    for filename, index in queries:
        if filename not in names_by_file:
            names_by_file[filename] = get_unit(context, filename).root.findall(adalyze.BaseId)
        assert describe_xref(names_by_file[filename][index]) == expected[filename][index]


@pytest.mark.parametrize("first_file", ["producer.ads", "main.adb"])
def test_structural_instance_stays_unique_after_a_reload_of_the_file_that_first_named_it(first_file):
    program = MarkedProgram.load_case("structural_instances")
    program.files["first.ads"] = "with Stacks; package First is S : Stacks (Integer, 4).Stack; end First;"
    context = program.create_context()
    assert collect_diagnostics(context, ["first.ads"]) == []
    collect_diagnostics(context, [first_file])
    get_unit(context, "first.ads").reparse("package First is end First;")
    expected = sorted(mark for mark in program.marks if mark[0][0] == "!")
    assert collect_diagnostics(context, ["main.adb", "producer.ads"]) == expected
