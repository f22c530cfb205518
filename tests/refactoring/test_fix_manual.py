"""Runs the examples of docs/tutorial.md, docs/patterns.md and docs/fixes.md, and tests their commands."""

import doctest
import json
import re
import shlex
import shutil

import pytest
from commands import run_adalyze
from contexts import EXAMPLE, ROOT, write_files


def read_doc_page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


COMMAND_EXAMPLES = re.findall(
    r"(?m)^\$ adalyze (.*)\n((?:(?!\$ |```).*\n)*)", read_doc_page("patterns.md") + read_doc_page("fixes.md")
)
TUTORIAL_SCRIPTS = re.findall(r"(?s)```python\n(.*?)```\n\n```text\n(.*?)```", read_doc_page("tutorial.md"))


def assert_output_matches(actual_output, expected_output):
    assert doctest.OutputChecker().check_output(
        expected_output.replace("\n...\n", "\n..."), actual_output, doctest.ELLIPSIS
    ), actual_output


@pytest.fixture
def shapes_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLE, tmp_path / "shapes"))
    return tmp_path / "shapes"


def test_every_tutorial_script_has_expected_output():
    assert len(TUTORIAL_SCRIPTS) == read_doc_page("tutorial.md").count("```python") > 0


@pytest.mark.parametrize(("script", "expected_output"), TUTORIAL_SCRIPTS, ids=range(len(TUTORIAL_SCRIPTS)))
def test_tutorial_script_output(script, expected_output, shapes_directory, capsys):
    exec(script, {})
    assert_output_matches(capsys.readouterr().out, expected_output)


def test_patterns_page_doctests(shapes_directory):
    result = doctest.testfile(str(ROOT / "docs" / "patterns.md"), module_relative=False)
    assert result.failed == 0 < result.attempted


@pytest.mark.parametrize(
    ("command_line", "expected_output"), COMMAND_EXAMPLES, ids=[command_line for command_line, _ in COMMAND_EXAMPLES]
)
def test_documented_command_output(command_line, expected_output):
    assert_output_matches(run_adalyze(EXAMPLE, *shlex.split(command_line)).output.replace("\\", "/"), expected_output)


@pytest.mark.parametrize(
    ("command_line", "status"),
    [
        ("search New_Line", 0),
        ("search New_Line --forbid", 1),
        ("search New_Line src/shapes.adb --forbid", 0),
        ("search 'F ('", 2),
        ("search 'F ($X)' --kind X", 2),
        ("replace New_Line Old_Line", 1),
        ("replace New_Line Old_Line --no-check", 0),
        ("replace New_Line '$X'", 2),
        ("fix casing", 0),
        ("fix nothing", 2),
        ("fix reorder-parameters src/shapes.ads:8:13 Other", 1),
        ("fix add-parameter src/shapes.ads:8:13 'N :'", 2),
    ],
)
def test_command_exit_status(command_line, status):
    assert run_adalyze(EXAMPLE, *shlex.split(command_line)).exit_code == status


def test_search_json_output():
    [match] = json.loads(run_adalyze(EXAMPLE, "search", "Pi * $X", "--format", "json").stdout)
    assert (match["line"], match["column"], match["holes"]) == (12, 14, {"X": "Length (Self.Radius * Self.Radius)"})


def test_fix_requires_write_flag_and_preserves_other_bytes(tmp_path):
    source = b"--  caf\xe9\r\nwith Ada.Text_IO;\r\nwith System;\r\n"
    source += b"procedure Main is\r\nbegin\r\n\tADA.text_io.New_Line (1);\r\nend;"
    write_files(tmp_path, {"main.adb": source})
    assert "-with System;" in run_adalyze(tmp_path, "fix", "unused-clauses").stdout
    assert (tmp_path / "main.adb").read_bytes() == source
    for name in ("unused-clauses", "casing", "named-arguments", "missing-with"):
        assert run_adalyze(tmp_path, "fix", name, "--write").exit_code == 0
    expected = source.replace(b"with System;\r\n", b"").replace(b"ADA.text_io", b"Ada.Text_IO")
    assert (tmp_path / "main.adb").read_bytes() == expected.replace(b"(1)", b"(Spacing => 1)")


def test_fix_refuses_shared_file_that_differs_between_subprojects(tmp_path):
    project_template = 'project {0} is for Source_Dirs use ("common", "{0}"); end {0};'
    files = {
        "all.gpr": 'aggregate project Both is for Project_Files use ("one.gpr", "two.gpr"); end Both;',
        "one.gpr": project_template.format("one"),
        "two.gpr": project_template.format("two"),
        "common/p.ads": "with System; package P is procedure Q; end P;",
        "one/p.adb": "package body P is procedure Q is null; end P;",
        "two/p.adb": "package body P is A : System.Address; procedure Q is null; end P;",
    }
    write_files(tmp_path, files)
    result = run_adalyze(tmp_path, "fix", "unused-clauses", "-P", "all.gpr", "--write")
    assert (result.exit_code, (tmp_path / "common" / "p.ads").read_text()) == (1, files["common/p.ads"])
    assert "--subproject" in result.stderr
