import pytest
from contexts import parse_source

import adalyze as lal
from adalyze.analysis.context import get_program
from adalyze.analysis.unit import PROPERTY_FUNCTIONS
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.syntax.forwarding import call_property, check_node_argument


def call_failing_property(monkeypatch, node, error):
    def raise_error(node):
        raise error

    monkeypatch.setitem(PROPERTY_FUNCTIONS, "topic.failing", raise_error)
    return call_property(node, "p_example", "topic.failing", ())


@pytest.mark.parametrize(
    ("error", "reason"), [(PropertyEvaluationError("no type"), "no type"), (RecursionError(), "too deeply")]
)
def test_property_error_names_property_location_and_reason(monkeypatch, error, reason):
    with pytest.raises(lal.PropertyError) as exception_info:
        call_failing_property(monkeypatch, parse_source("1 + X", "expr").f_right, error)
    assert str(exception_info.value).startswith('test.adb:1:5: p_example of <Id "X" test.adb:1:5-1:6>: ')
    assert str(exception_info.value).endswith(reason) and type(exception_info.value) is lal.PropertyError


def test_interrupted_query_discards_semantic_cache(monkeypatch):
    node = parse_source("X", "expr")
    context = node.unit.context
    program = get_program(context)
    with pytest.raises(KeyboardInterrupt):
        call_failing_property(monkeypatch, node, KeyboardInterrupt())
    assert get_program(context) is not program and node.text == "X"


def test_node_argument_is_validated():
    node, other_context_node = parse_source("X", "expr"), parse_source("Y", "expr")
    assert check_node_argument(node, "p_example", node, "Name", False) is node
    assert check_node_argument(node, "p_example", None, "Name", True) is None
    for value, class_name, error in [
        (None, "Name", lal.PropertyError),
        (node, "BasicDecl", TypeError),
        ("X", "Name", TypeError),
        (other_context_node, "Name", lal.PreconditionFailure),
    ]:
        with pytest.raises(error, match="p_example"):
            check_node_argument(node, "p_example", value, class_name, False)
    other_context_node.unit.reparse("Y")
    with pytest.raises(lal.StaleReference):
        check_node_argument(node, "p_example", other_context_node, "Name", False)
