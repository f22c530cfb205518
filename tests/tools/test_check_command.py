import doctest
import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from commands import run_adalyze
from contexts import EXAMPLE, ROOT, write_files

from adalyze.analysis import jobs

MAIN = "procedure Main is\n\tCount : Integer;\nbegin\n\tCuont := 1;\nend Main;\n"
RULES = """
    import adalyze

    @adalyze.rule(adalyze.AssignStmt, severity="error")
    def no_assignment(statement):
        "Nothing is assigned."
        yield statement.f_expr, "a {value} is [assigned](1)"
    """


@pytest.fixture
def project_directory(tmp_path):
    write_files(tmp_path, {"my src/main.adb": MAIN, "p.ads": "with Ada.Text_IO;\npackage P is end P;\n"})
    return tmp_path


def test_example_project_has_no_findings():
    result = run_adalyze(EXAMPLE, "check")
    assert (result.exit_code, result.output) == (0, "")


def test_text_format(project_directory):
    result = run_adalyze(project_directory, "check")
    assert result.exit_code == 1
    assert result.stdout.replace("\\", "/").splitlines() == [
        'my src/main.adb:4:9: error: "Cuont" is not declared: did you mean "Count"? [undeclared]',
        'p.ads:1:6: warning: unit "Ada.Text_IO" is never used [unused-with]',
    ]
    assert run_adalyze(project_directory, "check", "p.ads", "--disable", "unused-with,exit").exit_code == 0


def test_json_format(project_directory):
    first, _ = json.loads(run_adalyze(project_directory, "check", "--format", "json").stdout)
    assert (first["line"], first["column"], first["end_column"], first["rule"]) == (4, 9, 14, "undeclared")
    assert first["suggestions"][0]["text"] == "Count"


def test_sarif_uses_character_columns_and_escapes_messages(project_directory):
    write_files(project_directory, {"rules.py": RULES})
    log = json.loads(run_adalyze(project_directory, "check", "--format", "sarif", "--rules", "rules.py").stdout)
    (run,) = log["runs"]
    misspelled, custom, _ = run["results"]
    location = misspelled["locations"][0]["physicalLocation"]
    assert (log["version"], location["artifactLocation"]["uri"]) == ("2.1.0", "my%20src/main.adb")
    assert location["region"] == {"startLine": 4, "startColumn": 2, "endLine": 4, "endColumn": 7}
    assert misspelled["fixes"][0]["artifactChanges"][0]["replacements"][0]["insertedContent"] == {"text": "Count"}
    assert custom["message"]["text"] == r"a {{value}} is \[assigned\](1)"
    assert all(
        run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] for result in run["results"]
    )


def test_baseline_matches_findings_after_line_changes(project_directory):
    baseline = ("--baseline", "accepted.json")
    assert run_adalyze(project_directory, "check", *baseline).exit_code == 2
    assert run_adalyze(project_directory, "check", *baseline, "--write-baseline").exit_code == 0
    write_files(project_directory, {"my src/main.adb": "--  New\r\n" + MAIN.replace("\t", "   ").replace("\n", "\r\n")})
    assert run_adalyze(project_directory, "check", *baseline).exit_code == 0
    assert run_adalyze(project_directory / "my src", "check", "--baseline", "../accepted.json").exit_code == 0
    write_files(project_directory, {"p.ads": "with Ada.Text_IO;\nwith Ada.Calendar;\npackage P is end P;\n"})
    (line,) = run_adalyze(project_directory, "check", *baseline).stdout.splitlines()
    assert "Ada.Calendar" in line
    run_adalyze(project_directory, "check", "p.ads", *baseline, "--write-baseline")
    assert run_adalyze(project_directory, "check", *baseline).exit_code == 0


@pytest.mark.parametrize(
    ("content", "expected_error"),
    [('{"version": 2, "findings": []}', "format version 2"), ("[1]", "not a baseline"), ("{", "not a baseline")],
)
def test_invalid_baseline_is_rejected_and_not_overwritten(project_directory, content, expected_error):
    (project_directory / "other.json").write_text(content)
    result = run_adalyze(project_directory, "check", "--baseline", "other.json", "--write-baseline")
    assert result.exit_code == 2 and expected_error in result.stderr
    assert (project_directory / "other.json").read_text() == content


def test_custom_rules_require_option_and_run_in_workers(project_directory, monkeypatch):
    write_files(project_directory, {"rules.py": RULES})
    assert "no-assignment" not in run_adalyze(project_directory, "check").stdout
    serial_output = run_adalyze(project_directory, "check", "--rules", "rules.py", "-j1").stdout
    assert "main.adb:4:18: error: a {value} is [assigned](1) [no-assignment]" in serial_output
    monkeypatch.setattr(jobs, "MIN_SOURCE_SIZE_PER_PROCESS", 1)
    assert run_adalyze(project_directory, "check", "--rules", "rules.py", "-j2").stdout == serial_output


@pytest.mark.parametrize(
    ("text", "expected_error"),
    [
        ("x = (", "SyntaxError"),
        ("x = 1", "no function"),
        ("import adalyze\n@adalyze.rule\ndef bare(node): ...", "name the classes"),
        ("import adalyze\n@adalyze.rule(adalyze.AssignStmt)\ndef bad(node): 1 / 0", r"main.adb:4:9.*rules.py, line 3"),
    ],
)
def test_invalid_custom_rule_is_reported(project_directory, text, expected_error):
    (project_directory / "rules.py").write_text(text)
    result = run_adalyze(project_directory, "check", "--rules", "rules.py")
    assert result.exit_code == 2 and re.search(expected_error, result.stderr)


@pytest.mark.parametrize("page_name", ["checks.md", "custom-rules.md", "ci.md"])
def test_manual_examples(tmp_path, monkeypatch, page_name):
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    page = ROOT / "docs" / page_name
    text = page.read_text("utf-8")
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    write_files(tmp_path, dict(re.findall(r"`(\S+)`:\n\n```\w+\n(.*?)```", text, re.DOTALL)))
    command_lines = re.findall(r"(?m)^\$ adalyze (.*)\n((?:(?!\$ |```).*\n)*)", text)
    assert command_lines
    for command_line, expected_output in command_lines:
        assert run_adalyze(tmp_path, *shlex.split(command_line)).output.replace("\\", "/") == expected_output
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(page), module_relative=False)
    assert result.failed == 0


def test_manual_lists_the_default_rules(tmp_path):
    text = (ROOT / "docs" / "checks.md").read_text("utf-8")
    for rule in json.loads(run_adalyze(tmp_path, "check", "--list-rules", "--format", "json").stdout):
        assert f"| `{rule['rule']}` |" in text or not rule["enabled"]


@pytest.mark.parametrize("module", ["selectors", "signal"])
def test_workers_do_not_import_project_python_files(tmp_path, module):
    padding = "-- A comment that makes the project large enough for two workers.\n" * 7000
    write_files(tmp_path, {f"{name}.ads": f"{padding}package {name} is end {name};" for name in "ab"})
    write_files(tmp_path, {f"{module}.py": "open('imported', 'w')"})
    result = subprocess.run([sys.executable, "-m", "adalyze", "check", "-j2"], cwd=tmp_path, capture_output=True)
    assert (result.returncode, (tmp_path / "imported").exists()) == (0, False)


def test_baseline_and_manifest_of_the_first_release_give_the_same_results(tmp_path):
    entries = [
        ("src/a.ads", "missing-unit", "Absent", "with Absent;"),
        ("src/b.ads", "missing-unit", "Absent", "with Absent;"),
        ("src/p.ads", "unused-with", "Ada.Text_IO", "with Ada.Text_IO;"),
    ]
    findings = [dict(zip(("file", "rule", "text", "line"), entry, strict=True)) for entry in entries]
    files = {
        "adalyze.yaml": "version: 1\nsources: [src]\n",
        "accepted.json": json.dumps({"version": 1, "findings": findings}),
        "src/a.ads": "with Absent;\npackage A is end A;",
        "src/b.ads": "with Absent;\npackage B is end B;",
        "src/p.ads": "with Ada.Text_IO;\npackage P is end P;  -- adalyze: ignore[gone]",
        "other.ads": "package Other is X : Gone; end Other;",
    }
    write_files(tmp_path, files)
    result = run_adalyze(tmp_path, "check", "--baseline", "accepted.json")
    assert (result.exit_code, result.output) == (0, "")


def test_write_baseline_keeps_the_entries_of_rules_that_did_not_run(project_directory):
    arguments = ("check", "--baseline", "accepted.json")
    run_adalyze(project_directory, *arguments, "--write-baseline")
    run_adalyze(project_directory, *arguments, "--write-baseline", "--disable", "unused-with")
    assert run_adalyze(project_directory, *arguments).exit_code == 0


def test_sarif_fingerprints_survive_moved_lines(project_directory):
    def read_run():
        return json.loads(run_adalyze(project_directory, "check", "--format", "sarif").stdout)["runs"][0]

    run = read_run()
    write_files(project_directory, {"p.ads": "\n\n   with Ada.Text_IO;\npackage P is end P;\n"})
    fingerprints = [[result["partialFingerprints"] for result in each["results"]] for each in (run, read_run())]
    assert fingerprints[0] == fingerprints[1] and fingerprints[0][0] != fingerprints[0][1]
    assert "```ada" in run["tool"]["driver"]["rules"][run["results"][1]["ruleIndex"]]["help"]["markdown"]


def test_github_annotations_escape_paths_and_messages(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    source = "procedure Main is\n   X : constant Integer := 1;\nbegin\n   X := 2;\nend Main;\n"
    write_files(tmp_path, {"a,100%/main.adb": source})
    assert run_adalyze(tmp_path / "a,100%", "check", "--format", "github").stdout == (
        "::error file=a%2C100%25/main.adb,line=4,endLine=4,col=4,endColumn=5,title=adalyze (not-variable)::"
        '"X" is a constant, so it cannot be assigned to%0Amain.adb:2:4: the declaration\n'
    )


def test_fix_prints_a_diff_and_writes_only_with_write(project_directory):
    original_text = (project_directory / "p.ads").read_text()
    for option in ("--fix", "--diff"):
        result = run_adalyze(project_directory, "check", option)
        assert result.exit_code == 1 and "\n-with Ada.Text_IO;\n" in result.stdout
    assert (project_directory / "p.ads").read_text() == original_text
    result = run_adalyze(project_directory, "check", "--fix", "--write")
    assert (project_directory / "p.ads").read_text() == "package P is end P;\n"
    assert result.exit_code == 1 and "[undeclared]" in result.stdout and "unused-with" not in result.stdout
    assert run_adalyze(project_directory, "check", "--diff").exit_code == 0
    assert run_adalyze(project_directory, "check", "--write").exit_code == 2


def test_fix_leaves_the_findings_of_the_baseline(project_directory):
    run_adalyze(project_directory, "check", "--baseline", "accepted.json", "--write-baseline")
    assert run_adalyze(project_directory, "check", "--baseline", "accepted.json", "--diff").exit_code == 0


def test_isolated_ignores_the_configuration(project_directory):
    write_files(project_directory, {"adalyze.yaml": "check: {disable: all}"})
    assert run_adalyze(project_directory, "check").exit_code == 0
    assert run_adalyze(project_directory, "check", "--isolated").exit_code == 1


def test_rule_command_explains_a_rule_or_lists_a_group(tmp_path):
    assert "```ada\nwith Ada.Text_IO;  -- flagged" in run_adalyze(tmp_path, "rule", "Unused_With").stdout
    assert run_adalyze(tmp_path, "rule", "warnings").stdout.split()[0] == "unused-with"
    result = run_adalyze(tmp_path, "rule", "hidding")
    assert result.exit_code == 2 and 'did you mean "hiding"' in result.stderr


GOTO_SOURCE = """\
procedure Main is
begin
   goto Next;
   <<Next>> goto Last;  --## rule line off Goto_Statements
   <<Last>> null;
end Main;
"""


@pytest.mark.parametrize(
    ("files", "arguments"),
    [
        ({"a.rules": "+RGoto_Statements"}, ["--gnatcheck-rules", "a.rules"]),
        ({"a.lkql": "val rules = @{Goto_Statements}", "adalyze.yaml": "check: {gnatcheck_rules: a.lkql}"}, []),
        ({"p.gpr": 'project P is package Check is for Rules use ("Goto_Statements"); end Check; end P;'}, []),
    ],
)
def test_gnatcheck_rules_and_exemptions(tmp_path, files, arguments):
    write_files(tmp_path, {"main.adb": GOTO_SOURCE, **files})
    findings = json.loads(run_adalyze(tmp_path, "check", "--format", "json", *arguments).stdout)
    assert [(finding["rule"], finding["line"]) for finding in findings] == [("goto-statements", 3)]


def test_invalid_package_check_is_only_a_warning(tmp_path):
    project = 'project P is package Check is for Rule_File use "gone.lkql"; end Check; end P;'
    write_files(tmp_path, {"main.adb": GOTO_SOURCE, "p.gpr": project})
    result = run_adalyze(tmp_path, "check")
    assert result.exit_code == 0 and "package Check are ignored" in result.stderr


def test_whole_program_rule_sees_the_units_of_the_current_context(project_directory, monkeypatch):
    rules = """
        import adalyze

        @adalyze.rule(adalyze.AnalysisUnit)
        def membership(unit, *, run: adalyze.RuleRun):
            yield f"checked: {unit in run.units}"
        """
    write_files(project_directory, {"rules.py": rules})
    monkeypatch.setattr(jobs, "MAX_SOURCE_SIZE_PER_CONTEXT", 0)
    assert run_adalyze(project_directory, "check", "--rules", "rules.py", "-j1").stdout.count("checked: True") == 2
