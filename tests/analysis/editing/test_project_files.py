import os

import pytest
from contexts import write_files
from hypothesis import given, strategies as st

from adalyze.analysis.editing.project_files.assistance import complete_name, describe_declaration
from adalyze.analysis.editing.project_files.loading import collect_errors, load_views
from adalyze.analysis.editing.project_files.lookup import ProjectFiles, find_token_at
from adalyze.analysis.editing.settings import Settings
from adalyze.analysis.editing.workspace import EditedWorkspace

COMMON = """abstract project Common is
   type Mode_Type is ("debug", "release");
   Mode : Mode_Type := external ("MODE", "debug");
   package Compiler is
      Flags := ("-g");
      for Switches ("Ada") use Flags;
   end Compiler;
end Common;
"""
DEMO = """with "common";
project Demo is
   Flags := "outer";
   Mode : Common.Mode_Type := Common.Mode;
   for Object_Dir use "obj/" & Mode;
   for Exec_Dir use project'Object_Dir;
   package Compiler is
      Flags := Common.Compiler.Flags;
      for Switches ("Ada") use Common.Compiler'Switches ("Ada") & Flags;
   end Compiler;
   package Builder is
      for Switches ("Ada") use (Flags); -- Comment
   end Builder;
end Demo;
"""


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    directory = tmp_path_factory.mktemp("projects")
    write_files(directory, {"common.gpr": COMMON, "demo.gpr": DEMO, "bad/bad.gpr": "project Bad is X := Y; end Bad;"})
    workspace = EditedWorkspace()
    workspace.set_state([str(directory)], Settings("demo.gpr", (("MODE", "release"),)), {})
    workspace.apply_pending_changes()
    return workspace


def open_demo(workspace, text=DEMO):
    path = os.path.join(workspace.projects[0].directory, "demo.gpr")
    files = ProjectFiles(load_views(workspace, path)[0], {path: text})
    return files, files.load_source(path)


def find_offset(marked_text):
    return DEMO.index(marked_text.replace("^", "")) + marked_text.index("^")


@pytest.mark.parametrize(
    ("marked_text", "expected"),
    [
        ('"^common"', ("common.gpr", 1)),
        ("^Common.Mode;", ("common.gpr", 1)),
        ("Common.^Mode_Type", ("common.gpr", 2)),
        ("Common.^Mode;", ("common.gpr", 3)),
        ("Common.^Compiler.", ("common.gpr", 4)),
        ("Compiler.^Flags", ("common.gpr", 5)),
        ("Compiler'^Switches", ("common.gpr", 6)),
        ("& ^Mode", ("demo.gpr", 4)),
        ("project'^Object_Dir", ("demo.gpr", 5)),
        ("& ^Flags", ("demo.gpr", 8)),
        ("(^Flags)", ("demo.gpr", 3)),
        ("end ^Builder", ("demo.gpr", 11)),
    ],
)
def test_definition(workspace, marked_text, expected):
    files, source = open_demo(workspace)
    (declaration,) = files.resolve_name(source, find_token_at(source, find_offset(marked_text)))
    line, _ = declaration.source.tokens.get_line_column(declaration.name_span[0])
    assert (os.path.basename(declaration.source.filename), line) == expected


def test_description_has_value_in_scenario(workspace):
    files, source = open_demo(workspace)
    (declaration,) = files.resolve_name(source, find_token_at(source, find_offset("for ^Object_Dir")))
    assert describe_declaration(files, declaration) == ('for Object_Dir use "obj/" & Mode;', "", 'Value: "obj/release"')


@pytest.mark.parametrize(
    ("marked_text", "expected"),
    [
        ("for Obj^", ["Object_Dir"]),
        ("Common.^Mode;", ["Mode_Type", "Mode", "Compiler"]),
        ("Compiler'S^", ["Switches"]),
        ("package B^", ["Binder", "Builder"]),
        ("& Fl^", ["Flags"]),
        ("-- Com^", []),
        ('"o^bj/"', []),
    ],
)
def test_completion(workspace, marked_text, expected):
    assert [proposal.label for proposal in complete_name(*open_demo(workspace), find_offset(marked_text))] == expected


def test_saved_file_outside_project_is_evaluated_and_unsaved_text_is_only_parsed(workspace):
    path = os.path.join(workspace.projects[0].directory, "bad", "bad.gpr")
    assert [error[:2] for error in collect_errors(workspace, path, "project Bad is X := Y; end Bad;")] == [(1, 21)]
    assert collect_errors(workspace, path, "project Bad is X := Z; end Bad;") == []
    assert [error[:2] for error in collect_errors(workspace, path, "project Bad is\nfor;")] == [(2, 4)]


@given(st.integers(0, len(DEMO)), st.integers(0, len(DEMO)), st.sampled_from(["", ".", "'", '"', " package ", " for "]))
def test_results_are_consistent_in_damaged_text(workspace, offset, end, insertion):
    files, source = open_demo(workspace, DEMO[:offset] + insertion + DEMO[end:])
    offset += len(insertion)
    labels = [proposal.label.lower() for proposal in complete_name(files, source, offset)]
    assert len(labels) == len(set(labels))
    for declaration in files.resolve_name(source, find_token_at(source, offset)):
        assert declaration.spelling.lower() == declaration.name
        assert declaration.name in "".join(describe_declaration(files, declaration).declaration.lower().split())
