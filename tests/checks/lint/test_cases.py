"""Runs the cases in cases/*.txt.

A case starts with `== RULE TEMPLATE PARAMETERS`; see `lint_sources.TEMPLATES`. The rule must flag exactly the lines
that end in `--!`. Each line `=> TEXT` is text that the source contains after all fixes, ignoring layout. A case without
such a line expects that no finding has a fix.
"""

import re
from pathlib import Path

import pytest
import yaml
from lint_sources import Program, get_lint_rules, split_markers, write_parameter_files

CASES = [
    pytest.param(*case.groups(), id=f"{case[1]}:{text.count(chr(10), 0, case.start()) + 1}")
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt"))
    for text in [path.read_text("utf-8")]
    for case in re.finditer(r"^== (\S+) (\S+)(.*)\n((?:(?!== ).*\n)*)", text, re.MULTILINE)
]


@pytest.mark.parametrize(("rule", "template", "parameter_text", "body"), CASES)
def test_rule_flags_marked_lines_and_fixes_them(rule, template, parameter_text, body, tmp_path, monkeypatch):
    write_parameter_files(tmp_path)
    monkeypatch.chdir(tmp_path)
    parameters = yaml.safe_load(parameter_text) or {}
    fixed_fragments = re.findall(r"^=> (.*)\n", body, re.MULTILINE)
    fragment, expected_lines = split_markers(re.sub(r"(?m)^=> .*\n", "", body).rstrip() + "\n", "--!")
    program = Program(template, fragment)
    assert program.is_parsed
    errors, findings = program.check(rule, parameters)
    assert list(map(str, errors)) == []
    assert program.get_fragment_lines(findings) == expected_lines
    if get_lint_rules()[rule].has_fix:
        change = program.apply_fixes(rule, parameters)
        assert (bool(change), list(map(str, change.skipped))) == (bool(fixed_fragments), [])
        assert program.check(rule, parameters)[0] == []
        assert not program.apply_fixes(rule, parameters)
    fixed_text = " ".join("".join(program.files.values()).split())
    assert [fragment for fragment in fixed_fragments if fragment not in fixed_text] == [], fixed_text


def test_every_rule_has_a_case_with_a_finding():
    assert {case.values[0] for case in CASES if "--!" in case.values[3]} == get_lint_rules().keys()


def test_rules_with_a_fix_are_those_that_have_a_case_with_a_fix():
    fixed_rules = {case.values[0] for case in CASES if "\n=> " in case.values[3]}
    assert fixed_rules == {name for name, rule in get_lint_rules().items() if rule.has_fix}
