"""The example in the documentation of each lint rule is legal Ada, and the rule flags its marked lines."""

import re

import pytest
import yaml
from lint_sources import TEMPLATES, Program, get_lint_rules, split_markers, write_parameter_files


def find_flagged_lines(name, example):
    """Return the lines of `example` that the rule `name` flags, in the first template in which it flags any."""
    setting = re.match(r"--  (\w+: .*)", example)
    for template in TEMPLATES:
        program = Program(template, example)
        errors, findings = program.check(name, yaml.safe_load(setting[1]) if setting else {})
        if findings and not errors:
            return program.get_fragment_lines(findings)
    return []


@pytest.mark.parametrize("name", get_lint_rules())
def test_example_is_flagged_and_parameters_are_documented(name, tmp_path, monkeypatch):
    write_parameter_files(tmp_path)
    monkeypatch.chdir(tmp_path)
    rule = get_lint_rules()[name]
    description, _, example = rule.documentation.removesuffix("```").partition("```ada\n")
    example, expected_lines = split_markers(example, "-- flagged")
    assert expected_lines
    assert find_flagged_lines(name, example) == expected_lines
    assert [parameter for parameter in rule.parameters if f"`{parameter}`" not in description] == []
