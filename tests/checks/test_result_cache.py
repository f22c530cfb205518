import os
import pickle
from pathlib import Path

import pytest
from commands import run_adalyze
from contexts import write_files

from adalyze.checks import runner

FILES = {
    "limits.ads": "package Limits is Size : Integer := 1; end Limits;",
    "client.adb": "with Limits; procedure Client is begin Limits.Size := 2; end Client;",
    "other.adb": "procedure Other is Unused : Integer; begin Missing; end Other;",
}


@pytest.fixture
def check_project(tmp_path, monkeypatch):
    """Runs `adalyze check`, and returns its output and the files that it analysed."""
    write_files(tmp_path, FILES)
    checked_files = []
    run_default_rules = runner.run_default_rules

    def record_unit(unit, *arguments):
        checked_files.append(Path(unit.filename).name)
        return run_default_rules(unit, *arguments)

    def run_check(*options):
        checked_files.clear()
        return run_adalyze(tmp_path, "check", *options).stdout, " ".join(sorted(checked_files))

    monkeypatch.setattr(runner, "run_default_rules", record_unit)
    return run_check


def get_cache_file():
    (cache_file,) = Path(os.environ["XDG_CACHE_HOME"]).glob("adalyze/check-*")
    return cache_file


def test_second_run_analyses_nothing(check_project):
    output, checked_files = check_project()
    assert "Missing" in output and checked_files == "client.adb limits.ads other.adb"
    assert check_project() == (output, "")
    assert check_project("--no-cache") == (output, checked_files)


def test_edit_invalidates_dependents_only(check_project, tmp_path):
    check_project()
    write_files(tmp_path, {"limits.ads": FILES["limits.ads"].replace("Integer", "constant Integer")})
    output, checked_files = check_project()
    assert "client.adb:1:" in output and checked_files == "client.adb limits.ads"


def test_new_file_and_other_rules_are_not_served_from_the_cache(check_project, tmp_path):
    write_files(tmp_path, {"other.adb": "with Missing; procedure Other is begin Missing; end Other;"})
    assert "missing-unit" in check_project()[0]
    assert check_project("--disable", "missing-unit")[0] == ""
    write_files(tmp_path, {"missing.adb": "procedure Missing is begin null; end Missing;"})
    assert check_project()[0] == ""


class CreatesFile:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


def test_damaged_or_foreign_cache_file_is_ignored_and_not_run(check_project, tmp_path):
    expected = check_project()
    for contents in (get_cache_file().read_bytes()[:50], pickle.dumps(CreatesFile(tmp_path / "created"))):
        get_cache_file().write_bytes(contents)
        assert check_project() == expected
    assert not (tmp_path / "created").exists()


def test_requested_name_that_is_no_unit_name_is_cached(check_project, tmp_path):
    write_files(tmp_path, {"p.gpr": "project P is end P;", "x.adb": "with X_Pkg; procedure X is begin null; end X;"})
    output, _ = check_project()
    assert "X_Pkg" in output
    assert check_project() == (output, "")
