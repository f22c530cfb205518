"""Runs the examples of docs/cleanup.md, and tests its commands."""

import doctest
import re
import shlex

import pytest
from commands import run_adalyze
from contexts import EXAMPLE, ROOT, write_files

PAGE = ROOT / "docs" / "cleanup.md"


def test_python_examples(monkeypatch):
    monkeypatch.chdir(EXAMPLE)
    result = doctest.testfile(str(PAGE), module_relative=False)
    assert result.failed == 0 < result.attempted


def test_command_example():
    [(command_line, expected_output)] = re.findall(
        r"(?ms)^\$ adalyze (.*?)\n(.*?)\n\.\.\.\n```", PAGE.read_text("utf-8")
    )
    assert expected_output.removeprefix("...") in run_adalyze(EXAMPLE, *shlex.split(command_line)).output


@pytest.mark.parametrize(
    ("command_line", "old_text", "new_text"),
    [
        ("sort-with", b"with System;\r\nwith Q;", b"with Q;\r\nwith System;"),
        ("safe-delete P.X", b"\tx : Integer;  --  caf\xe9\r\n", b""),
        ("dead-code", b"\tY : Integer;\r\n", b""),
        ("move P.X Q", b"\tx : Integer;  --  caf\xe9\r\n", b""),
    ],
)
def test_command_preserves_other_bytes(tmp_path, command_line, old_text, new_text):
    source = (
        b"with System;\r\nwith Q;\r\npackage P is\r\n\tx : Integer;  --  caf\xe9\r\n"
        b"private\r\n\tY : Integer;\r\nend P;\r\n"
    )
    write_files(tmp_path, {"p.ads": source, "q.ads": b"package Q is\n   Z : Integer;  --  \xe9\nend Q;\n"})
    assert run_adalyze(tmp_path, "fix", *command_line.split(), "--write").exit_code == 0
    assert (tmp_path / "p.ads").read_bytes() == source.replace(old_text, new_text)
