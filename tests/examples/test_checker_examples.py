"""The examples house_rules.py and dead_code.py."""

import runpy
import sys

import pytest
from contexts import ROOT, write_files

FILES = {
    "p.ads": """
        package P is
           Count : Integer := 0;
           Limit : constant Integer := 1;
           type Root is tagged null record;
           procedure Show (X : Root) is null;
           type Leaf is new Root with null record;
           procedure Show (X : Leaf);  --  Reached by dispatching.
           --  Calls only itself.
           procedure Spin;

           procedure Hook with Export;
        private
           Hidden : Integer;
        end P;
        """,
    "p.adb": """
        package body P is
           procedure Show (X : Leaf) is null;
           procedure Spin is begin Spin; end Spin;
           procedure Hook is null;
           generic package G is procedure Used is null; procedure Unused is null; end G;
           package I is new G;
        begin
           I.Used;
        end P;
        """,
    "main.adb": "with P; procedure Main is X : P.Root'Class := P.Leaf'(null record); begin X.SHOW; end;",
}


def run_example(script, arguments, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [script, *map(str, arguments)])
    runpy.run_path(str(ROOT / "examples" / script), run_name="__main__")
    return capsys.readouterr().out.splitlines()


def test_house_rules_example_output(tmp_path, monkeypatch, capsys):
    write_files(tmp_path, FILES)
    assert run_example("house_rules.py", ["-P", tmp_path], monkeypatch, capsys) == [
        "main.adb:1:77: SHOW is declared as Show",
        "p.ads:2:4: a visible part declares a variable",
        "p.ads:11:4: P.Hook has no comment",
    ]


def test_dead_code_example_output(tmp_path, monkeypatch, capsys):
    write_files(tmp_path, FILES)
    assert run_example("dead_code.py", [tmp_path], monkeypatch, capsys) == [
        "p.adb:5:49: P.G.Unused is never used",
        "p.ads:9:4: P.Spin is never used",
    ]


@pytest.mark.parametrize("script", sorted((ROOT / "examples").glob("*.py")), ids=lambda path: path.name)
def test_examples_have_fewer_than_25_lines(script):
    assert len(script.read_text("utf-8").splitlines()) < 25
