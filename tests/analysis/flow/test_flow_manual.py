"""The examples of docs/flow.md, and `adalyze cfg`."""

import doctest
import json
import re
import shlex

from commands import run_adalyze
from contexts import EXAMPLE, ROOT, write_files

PAGE = ROOT / "docs" / "flow.md"


def test_flow_manual_examples():
    result = doctest.testfile(str(PAGE), module_relative=False)
    assert result.failed == 0 < result.attempted
    arguments, expected = re.search(r"(?m)^\$ adalyze (.*)\n((?:(?!```).*\n)*)", PAGE.read_text("utf-8")).groups()
    assert run_adalyze(EXAMPLE, *shlex.split(arguments)).output == expected


def test_cfg_formats_keep_source_text_as_text(tmp_path):
    source = 'procedure Main (S : in out String) is begin\nif S = "\\""]" then -- comment\nS := "x"; end if; end;'
    write_files(tmp_path, {"main.adb": source})
    dot = run_adalyze(tmp_path, "cfg", "main.adb:3:1", "--format", "dot", "--no-exceptions").stdout
    assert r'"1" [label="line 2: if S = \"\\\"\"]\" then"];' in dot
    assert '"1" -> "2" [label="true", style=dashed];' in dot
    assert '-> "4"' not in dot
    steps = json.loads(run_adalyze(tmp_path, "cfg", "Main", "--format", "json").stdout)["steps"]
    assert [(step["reads"], step["writes"]) for step in steps[1:3]] == [(["S"], []), ([], ["S"])]


def test_cfg_reports_a_name_without_a_body():
    result = run_adalyze(EXAMPLE, "cfg", "Shapes.Square")
    assert result.exit_code == 2
    assert 'no body found for "Square"' in result.stderr
