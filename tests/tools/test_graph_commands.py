import doctest
import json
import re
import shlex

import platformdirs
import pytest
from commands import run_adalyze
from contexts import EXAMPLE, ROOT, write_files
from zoo import ZOO

PAGE = ROOT / "docs" / "graph.md"
COMMAND_EXAMPLES = re.findall(r"(?m)^\$ adalyze (.*)\n((?:(?!\$ |```).*\n)*)", PAGE.read_text("utf-8"))


@pytest.fixture(autouse=True)
def cache_directory(tmp_path_factory, monkeypatch):
    directory = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr(platformdirs, "user_cache_dir", lambda *_, **__: str(directory))


@pytest.fixture
def zoo_command(tmp_path):
    write_files(tmp_path, ZOO)
    return lambda *arguments: run_adalyze(tmp_path, *arguments)


def test_graph_manual_scripts(monkeypatch):
    monkeypatch.chdir(EXAMPLE)
    result = doctest.testfile(str(PAGE), module_relative=False, optionflags=doctest.ELLIPSIS)
    assert result.failed == 0 < result.attempted


@pytest.mark.parametrize(("command_line", "expected"), COMMAND_EXAMPLES, ids=[line for line, _ in COMMAND_EXAMPLES])
def test_graph_manual_commands(command_line, expected):
    output = run_adalyze(EXAMPLE, *shlex.split(command_line)).output.replace("\\", "/")
    assert doctest.OutputChecker().check_output(expected.replace("\n...\n", "\n..."), output, doctest.ELLIPSIS), output


def test_refs_from_usage_and_after_file_deletion(zoo_command, tmp_path):
    assert zoo_command("refs", "animals-feed.adb:5:4").stdout.split() == [
        *("animals-feed.adb:5:4", "animals-feed.adb:5:13", "animals-young.ads:4:28")
    ]
    (tmp_path / "animals-young.ads").unlink()
    [reference] = json.loads(zoo_command("refs", "Animals.Count", "--kind", "read", "--format", "json").stdout)
    assert reference == {"file": "animals-feed.adb", "line": 5, "column": 13, "name": "Count", "kind": "read"}
    assert zoo_command("refs", "Animals.Speak").exit_code == 2


def test_index_reports_analysed_file_count(zoo_command):
    first, second = (json.loads(zoo_command("index", "--format", "json").stdout)[0] for _ in range(2))
    assert (first["files"], first["analysed"], second["analysed"]) == (7, 7, 0)


def test_calls(zoo_command):
    def collect_edges(*arguments):
        calls = json.loads(zoo_command("calls", *arguments, "--format", "json").stdout)
        return {f"{call['caller']['name']} {call['callee']['name']}" for call in calls}

    assert collect_edges("Keeper.Twice") == {"Keeper Keeper.Twice", "Keeper.Twice Repeat"}
    assert collect_edges("Repeat", "--callees", "--transitive") == {
        "Repeat Repeat.Action",
        "Repeat.Action Keeper.Action",
    }
    assert (
        '"keeper.adb:5:14" -> "repeat.ads:3:11" [label="instance", style=dashed];'
        in zoo_command("calls", "--format", "dot").stdout
    )
    assert zoo_command("calls", "--callers").exit_code == 2


def test_dot_label_escapes_operator_quotes(tmp_path):
    write_files(
        tmp_path, {"p.ads": 'package P is function "+" (B : Boolean) return Boolean; X : Boolean := +True; end;'}
    )
    assert r'[label="P.\"+\""];' in run_adalyze(tmp_path, "calls", "--format", "dot").stdout


def test_deps(zoo_command, tmp_path):
    assert zoo_command("deps", "--order").stdout.split() == ["Animals", "Animals.Young", "Repeat", "Keeper"]
    assert '"Keeper" -> "Repeat" [label="body", style=dashed];' in zoo_command("deps", "--format", "dot").stdout
    write_files(tmp_path, {"repeat.adb": "with Keeper; procedure Repeat is begin null; end;"})
    assert (zoo_command("deps").exit_code, zoo_command("deps", "--cycles").exit_code) == (0, 1)
    assert json.loads(zoo_command("deps", "--format", "json").stdout)["cycles"] == [["Keeper", "Repeat"]]
    write_files(tmp_path, {"animals.ads": "with Animals.Young; package Animals is end;"})
    result = zoo_command("deps")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (1, "illegal cycle: Animals Animals.Young")


ANNOTATED_SOURCE = """\
procedure Main/*Main*/ is
   N : Integer/*decl:<none>:0.0*/ := Unknown/*decl:?*/;
   Count/*e*/ : Integer/*decl:<none>:0.0*/ := N/*decl:2.4*/'Size + 1;
   procedure Step/*Main.Step*/ is
   begin Count/*decl:3.4-8 depth_diff:1*/ := 0; end;
begin
   loop
      Step/*decl:4.14-17*/;
      exit/*loop:7.4-7*/;
   end loop;
end;
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_dump_bind(tmp_path, line_end):
    write_files(tmp_path, {"main.adb": re.sub(r"/\*.*?\*/", "", ANNOTATED_SOURCE).replace("\n", line_end)})
    assert run_adalyze(tmp_path, "dump", "--bind", "main.adb").stdout == ANNOTATED_SOURCE


@pytest.mark.parametrize("arguments", [["refs", "Counters.Count"], ["calls"], ["index"]])
def test_unparsable_source_is_reported_with_cold_and_warm_index(tmp_path, arguments):
    write_files(
        tmp_path, {"counters.ads": "package Counters is Count : Integer; end;", "main.adb": "procedure Main is ("}
    )
    for _ in range(2):
        result = run_adalyze(tmp_path, *arguments)
        assert (result.exit_code, result.stderr[:11]) == (1, "main.adb:1:")
