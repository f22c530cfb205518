import inspect
import subprocess
import sys
import tomllib

import pytest
from contexts import EXAMPLE, ROOT, write_files

import adalyze as lal


def run_python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True)


def test_every_public_name_exists_and_is_documented():
    assert [name for name in lal.__all__ if not getattr(lal, name).__doc__] == []
    assert lal.StaleReference is lal.StaleReferenceError and not hasattr(lal, "Nothing")
    assert lal.version == tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]


def test_import_defers_slow_dependencies():
    module_names = run_python("-c", "import sys, adalyze; print(*sys.modules)").stdout.split()
    assert "adalyze" in module_names
    assert {"attr", "yaml", "click", "sqlite3", "subprocess", "charset_normalizer", "inspect"} & set(
        module_names
    ) == set()


def test_enumerations_are_strings():
    assert lal.RefResultKind.precise == "precise" and repr([lal.RefResultKind.error]) == "['error']"
    assert lal.CallExprKind.call == "call" and repr(lal.CallExprKind.call) == "<CallExprKind.call: 'call'>"
    assert lal.default_grammar_rule == lal.GrammarRule.compilation_rule == "compilation_rule"


def test_record_unpacking_hashing_and_repr():
    annotation = lal.DocAnnotation("no-document", "True")
    key, value = annotation
    assert (key, annotation[1], repr(annotation)) == (
        "no-document",
        value,
        "<DocAnnotation key=no-document value=True>",
    )
    assert len({lal.Shape([], []), lal.Shape([], []), lal.DocAnnotation([], [])}) == 2
    assert lal.SolverDiagnostic("expected {}, got {}", ["A", "B"], None).message == "expected A, got B"


def test_run_aliases_libadalang_to_adalyze(tmp_path):
    script = "import sys, beside, libadalang as lal\nprint(__name__, sys.argv[1:], lal.__name__)\nsys.exit(3)"
    write_files(tmp_path, {"script.py": script, "beside.py": ""})
    result = run_python("-m", "adalyze.run", tmp_path / "script.py", "-h")
    assert (result.returncode, result.stdout) == (3, "__main__ ['-h'] adalyze\n")
    assert run_python("-m", "adalyze.run", tmp_path / "none.py").returncode == 2


class UnitListingApp(lal.App):
    def add_arguments(self):
        self.parser.add_argument("--tag", default="")

    def process_unit(self, unit):
        print(self.args.tag, unit)


def test_app_defaults_to_root_project(tmp_path, capsys):
    root = f'with "{EXAMPLE / "shapes.gpr"}"; project Root is end Root;'
    write_files(tmp_path, {"root.gpr": root, "b.ads": "package B is end;", "a.ads": "package A is"})
    UnitListingApp.run(["-P", str(tmp_path / "root.gpr"), "-XBUILD=release", "--tag", ">"])
    error, *unit_lines = capsys.readouterr().out.splitlines()
    assert error.startswith("a.ads:1:") and unit_lines == ["> <AnalysisUnit 'a.ads'>", "> <AnalysisUnit 'b.ads'>"]
    assert len(UnitListingApp(["-P", str(tmp_path / "root.gpr"), "-U"]).units) == 5
    assert len(UnitListingApp(["-P", str(tmp_path / "root.gpr"), "--subproject", "shapes"]).units) == 3


@pytest.mark.parametrize(("arguments", "message"), [(["-P", "none.gpr"], "none.gpr"), (["-X", "OS"], "NAME=VALUE")])
def test_app_rejects_invalid_arguments(arguments, message, capsys):
    with pytest.raises(SystemExit, match="2"):
        UnitListingApp.run(arguments)
    assert message in capsys.readouterr().err


def test_app_exits_on_missing_unit_without_keep_going(tmp_path, capsys):
    write_files(tmp_path, {"p.ads": "with Gone; package P is X : Gone.T; end;"})

    class Resolver(lal.App):
        def process_unit(self, unit):
            try:
                unit.root.find(lal.Identifier, text="T").p_xref()
            except lal.PropertyError:
                pass

    Resolver.run([str(tmp_path / "p.ads"), "-k"])
    with pytest.raises(SystemExit, match="1"):
        Resolver.run([str(tmp_path / "p.ads")])
    assert capsys.readouterr().out == "WARNING: File gone.ads not found\nERROR: File gone.ads not found\n"


def test_every_public_signature_can_be_inspected():
    public_objects = [getattr(lal, name) for name in lal.__all__]
    members = [member for value in public_objects if isinstance(value, type) for member in vars(value).values()]
    functions = [value for value in public_objects + members if inspect.isfunction(value)]
    assert len([inspect.signature(function) for function in functions]) > 300
