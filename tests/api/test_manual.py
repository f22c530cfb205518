"""The examples of the README, docs/concepts.md, docs/commands.md and docs/cookbook.md."""

import doctest
import re
import shlex
import shutil

import pytest
from commands import run_adalyze
from contexts import EXAMPLE, ROOT

COMMAND_PATTERN = re.compile(r"(?m)^\$ (?:.*bin/)?adalyze (.*)\n((?:(?!\$ |```).*\n)*)")
README = (ROOT / "README.md").read_text("utf-8")
COOKBOOK = (ROOT / "docs" / "cookbook.md").read_text("utf-8")
COMMAND_EXAMPLES = COMMAND_PATTERN.findall((ROOT / "docs" / "commands.md").read_text("utf-8"))
COOKBOOK_SCRIPTS = re.findall(r"(?s)\n## ([^\n]*)\n.*?```python\n(.*?)```\n\n```text\n(.*?)```", COOKBOOK)


def assert_output_matches(output, expected):
    output = output.replace("\\", "/")
    assert doctest.OutputChecker().check_output(expected.replace("\n...\n", "\n..."), output, doctest.ELLIPSIS), output


def test_concepts_doctests(monkeypatch):
    monkeypatch.chdir(EXAMPLE)
    result = doctest.testfile(str(ROOT / "docs" / "concepts.md"), module_relative=False, optionflags=doctest.ELLIPSIS)
    assert result.failed == 0 < result.attempted


@pytest.mark.parametrize(
    ("arguments", "expected"), COMMAND_EXAMPLES, ids=[arguments for arguments, _ in COMMAND_EXAMPLES]
)
def test_command_examples(arguments, expected):
    assert_output_matches(run_adalyze(EXAMPLE, *shlex.split(arguments)).output, expected)


def test_readme_examples(monkeypatch):
    monkeypatch.chdir(ROOT)
    result = doctest.testfile(str(ROOT / "README.md"), module_relative=False, optionflags=doctest.ELLIPSIS)
    assert result.failed == 0 < result.attempted
    commands = COMMAND_PATTERN.findall(README)
    assert len(commands) == README.count("```console")
    for arguments, expected in commands:
        assert_output_matches(run_adalyze(ROOT, *shlex.split(arguments)).output, expected)


def test_every_cookbook_script_has_expected_output():
    assert len(COOKBOOK_SCRIPTS) == COOKBOOK.count("```python") > 0


@pytest.mark.parametrize(
    ("script", "expected"), [pytest.param(script, expected, id=title) for title, script, expected in COOKBOOK_SCRIPTS]
)
def test_cookbook_script_output(script, expected, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(shutil.copytree(EXAMPLE, tmp_path / "shapes"))
    exec(script, {})
    assert_output_matches(capsys.readouterr().out, expected)
