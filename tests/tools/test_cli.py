import io
import json
import os
import subprocess
import sys

import pytest
from commands import run_adalyze
from contexts import EXAMPLE, write_files

from adalyze.tools.cli import COMMANDS
from adalyze.tools.cli.output import Location, print_message

AGGREGATE = {
    "both.gpr": 'aggregate project Both is for Project_Files use ("small.gpr", "big.gpr"); end Both;',
    "small.gpr": 'project Small is for Source_Dirs use ("src", "small"); end Small;',
    "big.gpr": 'project Big is for Source_Dirs use ("src", "big"); end Big;',
    "small/arch.ads": "package Arch is type Word is mod 2 ** 32; end;",
    "big/arch.ads": "package Arch is\ntype Word is mod 2 ** 64; end;",
    "src/user.ads": "with Arch; package User is\nW : Arch.Word;\nV : Arch.Word := W; end;",
}


def get_output_lines(result):
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout.replace(os.sep, "/").splitlines()


def test_version_and_help():
    assert get_output_lines(run_adalyze(EXAMPLE, "--version"))[0].endswith(("(compiled)", "(interpreted)"))
    for command in COMMANDS:
        assert f"  {command} " in run_adalyze(EXAMPLE, "--help").stdout
        assert f"adalyze {command}" in run_adalyze(EXAMPLE, command, "-h").stdout


def test_sources_and_project():
    expected_files = ["src/main.adb", "src/shapes.adb", "src/shapes.ads"]
    assert get_output_lines(run_adalyze(EXAMPLE, "sources")) == expected_files
    assert get_output_lines(run_adalyze(EXAMPLE.parent, "sources", "-Pshapes/shapes.gpr")) == [
        f"shapes/{file}" for file in expected_files
    ]
    assert "  BUILD=release (given; one of debug, release)" in get_output_lines(
        run_adalyze(EXAMPLE, "project", "-XBUILD=release")
    )
    project_data = json.loads(run_adalyze(EXAMPLE, "project", "--format", "json").stdout)
    assert project_data["sets"] == [{"name": "Shapes", "sources": 3}]


def test_tokens_and_dump_need_no_project(tmp_path):
    write_files(tmp_path, {"p.ads": "procedure P;  -- é\n".encode("latin-1"), "bad.ads": "package Bad is X; end;"})
    tokens = json.loads(run_adalyze(tmp_path, "tokens", "p.ads", "--format", "json").stdout)
    assert "".join(token["text"] for token in tokens) == "procedure P;  -- é\n"
    assert (
        get_output_lines(run_adalyze(tmp_path, "tokens", "p.ads", "--no-trivia"))[1].split()
        == "1:11-1:12 token 2 Identifier 'P'".split()
    )
    assert get_output_lines(run_adalyze(tmp_path, "dump", "p.ads"))[0] == "CompilationUnit p.ads:1:1-1:13"
    rows = json.loads(run_adalyze(tmp_path, "dump", "p.ads", "--format", "json").stdout)
    assert [(rows[row["parent"]]["kind"], row["field"]) for row in rows if row["text"]] == [("DefiningName", "f_name")]
    invalid_result = run_adalyze(tmp_path, "dump", "bad.ads")
    assert (
        invalid_result.exit_code == 1
        and invalid_result.stderr.startswith("bad.ads:1:")
        and "PackageDecl" in invalid_result.stdout
    )


def test_dump_at_location():
    output_lines = get_output_lines(run_adalyze(EXAMPLE, "dump", "src/main.adb:10:24"))
    assert output_lines[0] == '<Id "Area" main.adb:10:24-10:28>'
    assert '  p_xref(): <DefiningName "Area" shapes.ads:14:24-14:28>' in output_lines
    assert '  f_prefix: <Id "Tile" main.adb:10:19-10:23>' in output_lines


def test_xref():
    assert get_output_lines(run_adalyze(EXAMPLE, "xref", "src/main.adb:10:24")) == ["src/shapes.ads:14:24"]
    assert get_output_lines(run_adalyze(EXAMPLE, "xref", "main.adb:10:34")) == ["src/shapes.ads:20:24"]
    assert get_output_lines(run_adalyze(EXAMPLE, "xref", "shapes.area")) == [
        f"src/shapes.ads:{position}" for position in ("8:13", "14:24", "20:24")
    ]
    assert "src/main.adb:7:31: Side -> src/shapes.ads:11:7" in get_output_lines(run_adalyze(EXAMPLE, "xref"))
    [reference] = json.loads(run_adalyze(EXAMPLE, "xref", "Main.Tile", "--format", "json").stdout)
    assert (reference["declaration"]["line"], reference["declaration"]["column"]) == (7, 4)


def test_xref_covers_all_aggregate_sets(tmp_path):
    write_files(tmp_path, AGGREGATE)
    assert get_output_lines(run_adalyze(tmp_path, "xref", "user.ads:2:10")) == [
        "small/arch.ads:1:22 [Small]",
        "big/arch.ads:2:6 [Big]",
    ]
    assert get_output_lines(run_adalyze(tmp_path, "xref", "user.ads:2:10", "--subproject", "big")) == [
        "big/arch.ads:2:6"
    ]
    assert get_output_lines(run_adalyze(tmp_path, "xref")).count("src/user.ads:3:18: W -> src/user.ads:2:1") == 1
    assert "is ambiguous: specify big" in run_adalyze(tmp_path, "xref", "arch.ads:1:9").stderr


def test_set_specific_results_have_set_labels(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    small = "package Arch is type Word is mod 2 ** 32; function Zero return Word is (0); end;"
    big = "with Interfaces; package Arch is subtype Word is Interfaces.Unsigned_64; end;"
    user = "with Arch; package User is\nW : Arch.Word := Arch.Zero;\nV : Integer := Gone; end;"
    write_files(tmp_path, AGGREGATE | {"small/arch.ads": small, "big/arch.ads": big, "src/user.ads": user})

    def run_command(*arguments):
        return run_adalyze(tmp_path, *arguments).stdout.replace("\\", "/").splitlines()

    assert "src/user.ads:2:23: Zero -> small/arch.ads:1:52 [Small]" in run_command("xref")
    references = json.loads("".join(run_command("xref", "--format", "json")))
    assert [reference["sets"] for reference in references if reference["name"] == "Zero"] == [["Small"]]
    assert run_command("refs", "user.ads:2:10") == ["small/arch.ads:1:64 [Small]", "src/user.ads:2:10"]
    assert [line.endswith(" [Small]") for line in run_command("calls")] == [True]
    assert run_command("deps") == ["Arch: Interfaces [Big]", "User: Arch"]
    assert run_command("search", "Interfaces.$X") == ["big/arch.ads:1:50: Interfaces.Unsigned_64 [Big]"]
    assert [("Zero" in line, "(in Big)" in line) for line in run_command("check")] == [(False, False), (True, True)]


def test_xref_of_unresolved_name_exits_with_1(tmp_path):
    write_files(tmp_path, {"p.ads": "package P is X : Gone; end;"})
    result = run_adalyze(tmp_path, "xref", "p.ads:1:18")
    assert (result.exit_code, result.stdout) == (1, "") and result.stderr.startswith("p.ads:1:18: error: ")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("xref src/main.adb:99:1", "main.adb:99:1: error: there is no code at this location"),
        ("xref src/main.adb:9:1", "main.adb:9:1: error: there is no name at this location"),
        ("xref src/main.adb:9", "neither FILE:LINE:COLUMN nor the qualified name"),
        ("xref none.adb:1:1", "none.adb: error: Cannot open"),
        ("tokens src", "not a regular file"),
        ("sources -P none.gpr", "none.gpr"),
        ("sources -X BUILD", "expected NAME=VALUE"),
        ("sources -X BUILD=fast", "fast"),
        ("sources --subproject other", 'no project "other"'),
        ("frobnicate", "No such command"),
    ],
)
def test_usage_error_exits_with_2(arguments, message):
    result = run_adalyze(EXAMPLE, *arguments.split())
    assert (result.exit_code, result.stdout) == (2, "") and message in result.stderr


def test_keyboard_interrupt_exits_without_output(monkeypatch):
    def raise_interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("adalyze.providers.loading.LoadOptions", raise_interrupt)
    result = run_adalyze(EXAMPLE, "sources")
    assert (result.exit_code, result.output) == (130, "")


@pytest.mark.parametrize("no_color", ["", "1"])
def test_terminal_message_has_source_line_and_caret(tmp_path, monkeypatch, no_color):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    write_files(tmp_path, {"p.ads": "--\r\n\tX : Gone; -- \x1b\r\n"})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    print_message(Location("p.ads", 2, 13), "error", "unknown", terminal := Terminal())
    uncolored_output = "p.ads:2:13: error: unknown\n    2 |         X : Gone; -- \ufffd\n      |             ^\n"
    assert terminal.getvalue() == uncolored_output if no_color else "\x1b[31m" in terminal.getvalue()


def test_closed_pipe_prints_no_error():
    read_descriptor, write_descriptor = os.pipe()
    os.close(read_descriptor)
    with os.fdopen(write_descriptor) as closed_pipe:
        command = [sys.executable, "-m", "adalyze", "sources"]
        assert subprocess.run(command, cwd=EXAMPLE, stdout=closed_pipe, stderr=subprocess.PIPE).stderr == b""


def test_shell_completion():
    completion_environment = {"_ADALYZE_COMPLETE": "bash_complete", "COMP_WORDS": "adalyze xr", "COMP_CWORD": "1"}
    assert (
        subprocess.check_output([sys.executable, "-m", "adalyze"], env=os.environ | completion_environment).strip()
        == b"plain,xref"
    )


def test_search_prints_an_excerpt_of_a_long_line(tmp_path):
    (tmp_path / "p.ads").write_text(f"package P is\nX : Integer := 1{' + 1' * 100};\nend P;")
    lines = run_adalyze(tmp_path, "search", "$A + $B").output.splitlines()
    assert (lines[0], lines[-1]) == (f"p.ads:2:16: {'1 + ' * 75} ...", "p.ads:2:16: 1 + 1")


@pytest.mark.parametrize("arguments", [("search", "1"), ("replace", "1", "2"), ("fix", "casing")])
def test_pattern_commands_warn_about_unparsable_source(tmp_path, arguments):
    (tmp_path / "good.ads").write_text("package Good is X : Integer := 1; end Good;")
    (tmp_path / "bad.ads").write_text('package Bad is X : Integer := " 1; end Bad;')
    assert "bad.ads:1:31: warning: " in run_adalyze(tmp_path, *arguments).stderr
