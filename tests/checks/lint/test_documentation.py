"""The examples of docs/gnatcheck.md do what the page says."""

import re

from contexts import ROOT, create_context, get_unit, write_files

import adalyze
from adalyze.checks.lint.gnatcheck.reading import read_rules_file

EXAMPLES = dict(re.findall(r'(?s)```\w+ title="(.*?)"\n(.*?)```', (ROOT / "docs" / "gnatcheck.md").read_text("utf-8")))


def test_both_rules_files_enable_the_same_instances(tmp_path):
    write_files(tmp_path, EXAMPLES)
    options, lkql = (
        [(item.rule, item.instance_name, item.parameters) for item in read_rules_file(tmp_path / name).settings]
        for name in ("standard.rules", "standard.lkql")
    )
    assert options == lkql
    assert len(options) == 3


def test_both_goto_statements_are_exempt():
    source = EXAMPLES["main.adb"]
    finding_counts = [
        len(adalyze.check(get_unit(create_context({"main.adb": text}), "main.adb"), enable=["goto-statements"]))
        for text in (source, source.replace("Goto_Statements", "Blocks"))
    ]
    assert finding_counts == [0, 2]
