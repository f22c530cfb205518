"""Loading of directories, adalyze.yaml manifests and Alire crates."""

import re

import pytest
from contexts import ROOT
from project_trees import BODY, SPEC, create_files, format_gpr, format_relative_paths

import adalyze
from adalyze.providers.loading import load_project


def load_and_format_sources(directory, path="", **options):
    return format_relative_paths(directory, load_project(directory / path, **options).source_files("whole_project"))


def test_directory_project_finds_units_by_file_content(tmp_path):
    files = {
        "x/ONE.ADA": "package P is end P;",
        "two.a": "package body P is end P;",
        "libp.a": b"!<arch>\n\0",
        "libq.a": b"\xca\xfe\xba\xbe\0\0\0\2",
    }
    create_files(tmp_path, files, "notes.txt obj/b__main.adb .git/q.ads")
    assert load_and_format_sources(tmp_path) == "two.a x/ONE.ADA"
    context = adalyze.open_project(tmp_path)
    assert (
        format_relative_paths(tmp_path, (context.get_from_provider("p", kind).filename for kind in (SPEC, BODY)))
        == "x/ONE.ADA two.a"
    )


def test_directory_project_reports_duplicate_unit(tmp_path):
    create_files(tmp_path, dict.fromkeys(["a/p__old.ads", "b/p.ads"], "package P is end P;"))
    selected_path, ignored_path = tmp_path / "b" / "p.ads", tmp_path / "a" / "p__old.ads"
    assert load_project(tmp_path).errors == [
        f'{selected_path}: the spec of unit "P" is read from this file; ignoring {ignored_path}'
    ]


def test_directory_with_project_files_loads_root_project(tmp_path):
    assert load_project(ROOT / "projects" / "architectures").name == "Architectures"
    create_files(
        tmp_path, {"a.gpr": format_gpr("", "A"), "b.gpr": format_gpr("", "B"), "c.gpr": format_gpr("", "C", "abstract")}
    )
    with pytest.raises(adalyze.ProjectError, match="specify one of a.gpr, b.gpr$"):
        load_project(tmp_path)


def test_missing_project_error_lists_search_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GPR_PROJECT_PATH", str(tmp_path / "libs"))
    with pytest.raises(
        adalyze.InvalidProject, match=re.escape(f"not found; searched in {tmp_path}, {tmp_path / 'libs'}")
    ):
        adalyze.open_project("nowhere.gpr")


MANIFEST = """version: 1
sources: [src, "extra/*.x"]  # caf\xe9
exclude: src/old
naming:
  spec_suffix: .x
  dot_replacement: __
charset: latin-1
"""


@pytest.mark.parametrize(
    "data",
    [
        *(MANIFEST.encode(charset) for charset in ("utf-8", "utf-8-sig", "utf-16", "latin-1")),
        *(MANIFEST.replace("\n", line_end).encode() for line_end in ("\r\n", "\r")),
        MANIFEST.replace("  ", "\t").encode() + b"\x1a",
    ],
)
def test_manifest_encodings_line_endings_and_tabs(tmp_path, data):
    create_files(tmp_path, {"adalyze.yaml": data}, "src/a/p__q.x src/p.adb src/r.ads src/old/o.x extra/e.x extra/d/f.x")
    assert load_and_format_sources(tmp_path) == "extra/e.x src/a/p__q.x src/p.adb"
    project = load_project(tmp_path)
    assert project.create_unit_provider().find("P.Q", SPEC) == str(tmp_path / "src" / "a" / "p__q.x")
    assert (project.default_charset(), project.errors) == ("iso8859-1", [])


def test_manifest_references_project_file(tmp_path):
    files = {
        "adalyze.yaml": "project: sub/p.gpr\nproject_path: libs\nscenario: {OS: no}\n",
        "sub/p.gpr": format_gpr('for Source_Dirs use (external ("OS"));', prefix='with "lib";'),
        "libs/lib.gpr": format_gpr("", "Lib"),
    }
    create_files(tmp_path, files, "sub/no/n.ads sub/1.10/v.ads libs/l.ads")
    assert load_and_format_sources(tmp_path) == "libs/l.ads sub/no/n.ads"
    assert (
        load_and_format_sources(tmp_path, "adalyze.yaml", scenario_vars={"OS": "1.10"}) == "libs/l.ads sub/1.10/v.ads"
    )


def test_empty_manifest_has_no_effect(tmp_path):
    create_files(tmp_path, {"adalyze.yaml": "# nothing yet\n", "p.gpr": format_gpr("")}, "a.ads deep/b.ads")
    assert load_and_format_sources(tmp_path) == "a.ads"


@pytest.mark.parametrize(
    "text, message",
    [
        ("version: 1\nsource: src", '2:1: unknown key "source": did you mean "sources"'),
        ("naming: {spec_sufix: .x}", '1:10: unknown key "spec_sufix": did you mean "spec_suffix"'),
        ("version: 2", "1:10: unsupported version 2: expected 1"),
        ("sources: [a", r"1:\d+: not valid YAML"),
        ("- a", '1:1: expected a mapping of "key: value" entries'),
        ("charset: klingon", '1:10: unknown charset "klingon"'),
        ("project: gone.gpr", '1:10: project "gone.gpr" not found'),
        ("project: p.gpr\nsources: src", '2:10: "sources" cannot be combined with "project"'),
        ("sources: a\nsources: b", '2:1: duplicate key "sources"'),
        ("project: !!python/name:os.getcwd ''", "1:10: tags such as"),
    ],
)
def test_invalid_manifest_raises_project_error(tmp_path, text, message):
    create_files(tmp_path, {"adalyze.yaml": text})
    with pytest.raises(adalyze.ProjectError, match="adalyze.yaml:" + message):
        load_project(tmp_path)


def test_crate_finds_pinned_and_fetched_dependencies(tmp_path, monkeypatch):
    monkeypatch.setenv("ALIRE_SETTINGS_DIR", str(tmp_path / "settings"))
    manifest = """
        name = "app"
        [[depends-on]]
        local = "^1"
        [[pins]]
        near = { path = "../near" }
        [gpr-set-externals."case(os)"."..."]
        MODE = "fast"
    """
    lock = """
        [[solution.state]]
        crate = "local"
        [solution.state.release]
        version = "1.2.0"
        project-files = ["gnat/local.gpr"]
        origin.commit = "0123456789abcdef"
        [[solution.state]]
        crate = "shared"
        release.version = "2.0.0"
    """
    local_crate, shared_crate = (
        "app/alire/cache/dependencies/local_1.2.0_01234567",
        "settings/cache/builds/shared_2.0.0_ab/cd",
    )
    files = {
        "app/alire.toml": manifest,
        "app/alire/alire.lock": lock,
        "app/app.gpr": format_gpr(
            'for Source_Dirs use (external ("MODE"));', "App", 'with "near", "local", "shared", "far";'
        ),
        "near/alire.toml": 'name = "near"',
        "near/near.gpr": format_gpr("", "Near"),
        f"{local_crate}/gnat/local.gpr": format_gpr("", "Local"),
        "app/alire/cache/dependencies/local_1.1.0_ffffffff/gnat/local.gpr": format_gpr("", "Local"),
        f"{shared_crate}/shared.gpr": format_gpr("", "Shared"),
    }
    create_files(tmp_path, files, f"app/fast/m.adb near/n.ads {local_crate}/gnat/l.ads {shared_crate}/s.ads")
    expected = f"{local_crate}/gnat/l.ads app/fast/m.adb near/n.ads {shared_crate}/s.ads"
    assert load_and_format_sources(tmp_path, "app") == load_and_format_sources(tmp_path, "app/app.gpr") == expected
    (error,) = load_project(tmp_path / "app").errors
    assert 'project "far" not found' in error


def test_crate_with_several_project_files(tmp_path):
    files = {"alire.toml": 'name = "c"\nproject-files = ["a/a.gpr", "b/b.gpr"]'}
    create_files(tmp_path, files | {f"{name}/{name}.gpr": format_gpr("", name) for name in "ab"}, "a/a.ads b/b.ads")
    assert load_and_format_sources(tmp_path) == "a/a.ads b/b.ads"


def test_invalid_crate_manifest_raises_project_error(tmp_path):
    create_files(tmp_path, {"alire.toml": 'name = "c"\nversion = 1.2.3\n'})
    with pytest.raises(adalyze.ProjectError, match=r"alire.toml:2:\d+: not valid TOML"):
        load_project(tmp_path)


def test_documentation_examples(tmp_path, monkeypatch, capsys):
    manual = (ROOT / "docs" / "projects.md").read_text(encoding="utf-8")
    monkeypatch.chdir(ROOT)
    examples = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", manual, re.DOTALL)
    assert len(examples) == manual.count("```python")
    for code, output in examples:
        exec(code, {})
        assert capsys.readouterr().out == output
    sources_manifest, project_manifest = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    create_files(
        tmp_path,
        {"a/adalyze.yaml": sources_manifest, "b/adalyze.yaml": project_manifest},
        "a/src/p.1.ada b/gnat/linux/q.ads",
    )
    create_files(tmp_path, {"b/gnat/demo.gpr": format_gpr('for Source_Dirs use (external ("OS"));', "Demo")})
    assert (load_and_format_sources(tmp_path, "a"), load_and_format_sources(tmp_path, "b")) == (
        "a/src/p.1.ada",
        "b/gnat/linux/q.ads",
    )
