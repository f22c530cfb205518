"""Properties of all lint rules together, on generated input."""

import re
from pathlib import Path

from contexts import create_context, get_unit
from hypothesis import given, settings, strategies
from lint_sources import SUPPORT_PACKAGE, TEMPLATES, Program

from adalyze.checks.configuration import select_rules
from adalyze.checks.dispatch import Dispatcher
from adalyze.checks.rules import RuleRun

SOURCES = [
    TEMPLATES[template][0] + re.sub(r"(?m)^=> .*\n", "", body) + TEMPLATES[template][1]
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt"))
    for template, body in re.findall(r"(?m)^== \S+ (\S+).*\n((?:(?!== ).*\n)*)", path.read_text("utf-8"))
]


def find_rule_defects(text):
    """Return the exceptions other than PropertyError that any lint rule raises on the source `text`."""
    unit = get_unit(create_context({"support.ads": SUPPORT_PACKAGE, "main.adb": text}), "main.adb")
    _, failures = Dispatcher(select_rules(enable=["lint"]).instances, RuleRun(lambda: [unit])).run_rules(unit)
    return [(item.instance.rule.name, item.reason) for item in failures if re.match(r"\w+Error: ", item.reason)]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(strategies.sampled_from(SOURCES), strategies.lists(strategies.floats(0, 1, exclude_max=True), max_size=3))
def test_rules_tolerate_deleted_tokens(source, positions):
    tokens = re.findall(r"\w+\s*|\S\s*", source)
    for position in positions:
        del tokens[int(position * len(tokens))]
    assert find_rule_defects("".join(tokens)) == []


@settings(derandomize=True, max_examples=30, deadline=None)
@given(strategies.integers(0, 2**40), strategies.sampled_from([("{:_d}", 3), ("16#{:_X}#", 4), ("2#{:_b}#", 4)]))
def test_numeric_format_accepts_exactly_the_grouped_spelling(value, notation):
    grouped = notation[0].format(value)
    program = Program("spec", f"A : constant := {grouped};\nB : constant := {grouped.replace('_', '')};\n")
    assert program.get_fragment_lines(program.check("numeric-format", {})[1]) == [2] * ("_" in grouped)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(strategies.sets(strategies.tuples(strategies.integers(0, 4), strategies.integers(0, 4)), max_size=8))
def test_recursive_subprograms_are_those_that_reach_themselves(calls):
    reachable = set(calls)
    for middle in range(5):
        reachable |= {(a, b) for a in range(5) for b in range(5) if {(a, middle), (middle, b)} <= reachable}
    bodies = [" ".join(f"P{b};" for a, b in sorted(calls) if a == index) or "null;" for index in range(5)]
    fragment = "".join(f"procedure P{index};\n" for index in range(5))
    fragment += "".join(f"procedure P{index} is begin {body} end;\n" for index, body in enumerate(bodies))
    program = Program("body", fragment)
    expected_lines = [index + 1 for index in range(5) if (index, index) in reachable]
    assert program.get_fragment_lines(program.check("recursive-subprograms", {})[1]) == expected_lines


def test_inheritance_rules_follow_a_chain_beyond_the_recursion_limit():
    chain = "".join(f"type I{index + 1} is interface and I{index};\n" for index in range(1200))
    program = Program("spec", f"type I0 is interface;\n{chain}")
    assert program.get_fragment_lines(program.check("deep-inheritance-hierarchies", {"n": 1198})[1]) == [1200, 1201]
