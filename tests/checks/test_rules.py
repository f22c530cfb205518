"""The `rule` decorator: parameters, locations, groups and failures."""

import re
from pathlib import Path
from typing import Literal

import pytest

import adalyze
from adalyze.checks.rule_parameters import convert_value
from adalyze.checks.rules import RuleRun, Violation

SOURCE = """\
package P is
   function Get_Limit return Integer with Import;
   Low : constant Integer := 1;
   High : Integer := Get_Limit;
end P;
"""


@pytest.fixture
def unit():
    return adalyze.AnalysisContext().get_from_buffer("p.ads", SOURCE)


def get_lines(findings):
    return [(finding.rule, finding.sloc_range.start.line) for finding in findings]


@adalyze.rule(adalyze.DefiningName, groups=["house"])
def short_name(name, *, length: int = 2, all_: bool = False):
    """A name has at least `length` letters."""
    if all_ or len(name.text) < length:
        yield "too short"


def test_parameter_defaults_and_values(unit):
    assert get_lines(adalyze.check(unit, rules=[short_name])) == [("short-name", 1)]
    assert len(adalyze.check(unit, rules=[short_name], parameters={"short-name": {"length": 5}})) == 3
    assert len(adalyze.check(unit, rules=[short_name], parameters={"short-name": {"all": True}})) == 4


@pytest.mark.parametrize(
    ("values", "message"),
    [({"length": "5"}, "expected an integer, found '5'"), ({"size": 1}, "its parameters are length, all")],
)
def test_invalid_parameter_is_an_error(unit, values, message):
    with pytest.raises(adalyze.RuleError, match=message):
        adalyze.check(unit, rules=[short_name], parameters={"short-name": values})


def test_validate_rejects_values(unit):
    def validate_limit(limit):
        if limit < 0:
            raise ValueError("limit is negative")

    @adalyze.rule(adalyze.AnalysisUnit, validate=validate_limit)
    def limited(checked_unit, *, limit: int):
        yield f"limit {limit}"

    assert [item.message for item in adalyze.check(unit, rules=[limited], parameters={"limited": {"limit": 1}})] == [
        "limit 1"
    ]
    with pytest.raises(adalyze.RuleError, match="limit is negative"):
        adalyze.check(unit, rules=[limited], parameters={"limited": {"limit": -1}})
    with pytest.raises(adalyze.RuleError, match='needs the parameter "limit"'):
        adalyze.check(unit, rules=[limited])


def test_group_selects_its_rules(unit):
    assert adalyze.check(unit, rules=[short_name], disable=["house"]) == []
    with pytest.raises(adalyze.RuleError, match='did you mean "short-name"'):
        adalyze.check(unit, rules=[short_name], disable=["short_names"])


def test_run_caches_a_result_for_all_units(unit):
    calls = []

    def count_units(units):
        calls.append(units)
        return len(units)

    @adalyze.rule(adalyze.ObjectDecl)
    def counted(declaration, *, run: RuleRun):
        yield Violation(declaration.f_ids, f"{run.get_cached(count_units)} units", notes=[(declaration, "here")])

    findings = adalyze.check(unit, rules=[counted])
    assert [(finding.message, len(finding.notes)) for finding in findings] == [("1 units", 1)] * 2
    assert calls == [[unit]]


def test_property_error_is_reported(unit):
    @adalyze.rule(adalyze.ObjectDecl)
    def large_value(declaration):
        if declaration.f_default_expr.p_eval_as_int > 0:
            yield "too large"

    assert get_lines(adalyze.check(unit, rules=[large_value])) == [("large-value", 3), ("rule-failure", 4)]
    assert get_lines(adalyze.check(unit, rules=[large_value], disable=["rule-failure"])) == [("large-value", 3)]


@pytest.mark.parametrize(
    ("value", "value_type", "expected"),
    [
        ("a", tuple[str, ...], ("a",)),
        ([["a", 1]], tuple[tuple[str, int], ...], (("a", 1),)),
        ("UPPER", Literal["upper", "lower"], "upper"),
        (None, int | None, None),
        ("words.txt", Path | None, Path("base/words.txt")),
        ("a+", re.Pattern[str], re.compile("a+")),
        ([1, 2], frozenset[int], frozenset({1, 2})),
    ],
)
def test_convert_value(value, value_type, expected):
    assert convert_value(value, value_type, Path("base")) == expected


@pytest.mark.parametrize(("value", "value_type"), [(True, int), (1, bool), ("(", re.Pattern), ([1], tuple[int, int])])
def test_convert_value_rejects(value, value_type):
    with pytest.raises(ValueError, match="expected|not a regular expression"):
        convert_value(value, value_type, Path())
