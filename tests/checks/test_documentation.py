"""The examples of the catalogue's rules are reported on exactly their flagged lines."""

import re

import pytest
from findings import check_sources

from adalyze.checks.documentation import collect_documentation

EXAMPLES = {
    rule.name: match[1]
    for rule in collect_documentation([])
    if (match := re.search(r"```ada\n(.*?)```", rule.text, re.S))
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_example_is_reported_on_its_flagged_lines(name):
    source = EXAMPLES[name]
    _, findings = check_sources({"main.ads" if source.startswith("package") else "main.adb": source}, enable=[name])
    expected_lines = [number for number, line in enumerate(source.split("\n"), 1) if line.endswith("-- flagged")]
    assert [finding.sloc_range.start.line for finding in findings if finding.rule == name] == expected_lines != []
