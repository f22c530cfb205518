"""Runs the examples of docs/extract.md, and tests its commands."""

import doctest
import shutil

import pytest
from commands import run_adalyze
from contexts import EXAMPLE, ROOT

PAGE = ROOT / "docs" / "extract.md"
MAIN = """procedure Main is
   X : Integer := 1;
   Step : constant := 2;
begin
   X := X + Step;
   return;
end Main;
"""


@pytest.fixture
def shapes_directory(tmp_path):
    shutil.copytree(EXAMPLE, tmp_path / "shapes")
    (tmp_path / "shapes/src/main.adb").write_text(MAIN)
    return tmp_path / "shapes"


def test_doctests():
    result = doctest.testfile(str(PAGE), module_relative=False)
    assert result.failed == 0 < result.attempted


def test_stub_body_example(shapes_directory):
    specification = shapes_directory / "src/shapes.ads"
    specification.write_text(
        specification.read_text().replace("package Shapes is", "package Shapes is procedure Reset;")
    )
    expected_lines = PAGE.read_text().partition("stub-body src/shapes.ads\n...\n")[2].partition("...")[0]
    assert "Reset" in expected_lines
    assert expected_lines in run_adalyze(shapes_directory, "fix", "stub-body", "src/shapes.ads").stdout


@pytest.mark.parametrize(
    ("arguments", "expected_text"),
    [
        (["extract-subprogram", "src/main.adb:5", "Part"], "   Part (X);\n"),
        (["extract-subprogram", "src/main.adb:5:9-5:17", "Part"], "   X := Part (X);\n"),
        (["extract-variable", "src/main.adb:5:9-5:17", "Part"], "   Part : constant Integer := X + Step;\nbegin"),
        (["inline", "Main.Step"], "   X := X + 2;\n"),
    ],
)
def test_command_modifies_the_file_only_with_write(shapes_directory, arguments, expected_text):
    main = shapes_directory / "src/main.adb"
    assert "+++ b/src/main.adb" in run_adalyze(shapes_directory, "fix", *arguments).stdout
    assert main.read_text() == MAIN
    run_adalyze(shapes_directory, "fix", *arguments, "--write")
    assert expected_text in main.read_text()


@pytest.mark.parametrize(
    ("source_range", "expected_status", "expected_message"),
    [
        ("src/main.adb:5-6", 1, "jumps out of the range"),
        ("src/main.adb:99", 1, "whole statements"),
        ("src/main.adb:5:4", 2, "RANGE must be"),
        ("src/main.adb:6-4", 2, "end after its start"),
    ],
)
def test_invalid_range(shapes_directory, source_range, expected_status, expected_message):
    result = run_adalyze(shapes_directory, "fix", "extract-subprogram", source_range, "Part")
    assert result.exit_code == expected_status
    assert expected_message in result.stderr
