"""Alire crates: generated configuration, dependencies in the caches, and toolchains."""

import os
import pickle

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st
from project_trees import SPEC, create_fake_gnat, create_files, format_gpr, format_relative_paths

import adalyze
from adalyze.providers.loading import load_project, load_workspace

COMMIT = "0123456789abcdef0123456789abcdef01234567"
CONFIGURATION_VARIABLES = """
    [configuration.variables]
    Size = { type = "Integer", first = 1, last = 99, default = 4 }
    Mode = { type = "Enum", values = ["Fast", "Small"], default = "Fast" }
    Ratio = { type = "Real", default = 0.5 }
    Flag = { type = "Boolean", default = true }
"""


@pytest.fixture
def cache_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("ALIRE_SETTINGS_DIR", str(tmp_path / "settings"))
    return tmp_path / "settings" / "cache"


def create_crate(directory, name, manifest="", declarations=""):
    """Write a crate with the layout of `alr init`, without its generated config directory."""
    declarations = declarations or 'for Source_Dirs use ("src", "config");'
    files = {
        "alire.toml": f'name = "{name}"\nversion = "1.0.0"\n{manifest}',
        f"{name}.gpr": format_gpr(declarations, name, f'with "config/{name}_config.gpr";'),
        f"src/{name}.ads": f"package {name} is end {name};",
    }
    create_files(directory, files)


def format_lock_state(name, release_name=None, origin=""):
    return f"""
        [[solution.state]]
        crate = "{name}"
        [solution.state.release]
        name = "{release_name or name}"
        version = "1.0.0"
        [solution.state.release.origin]
        commit = "{COMMIT}"
        {origin}
    """


def get_generated_text(provider, unit_name):
    return provider.settings_for(provider.find(unit_name, SPEC)).generated_text


def test_fresh_clone_gets_configuration_in_memory(tmp_path):
    manifest = '[[depends-on]]\nlib = "*"\n[[pins]]\nlib.path = "../lib"\n[configuration.values]\nlib.size = 7'
    create_crate(tmp_path / "app", "app", manifest)
    create_crate(tmp_path / "lib", "lib", CONFIGURATION_VARIABLES)
    project = load_project(tmp_path / "app")
    provider = pickle.loads(pickle.dumps(project.create_unit_provider()))
    assert project.errors == []
    assert format_relative_paths(tmp_path, provider.source_files()) == "app/src/app.ads lib/src/lib.ads"
    assert "Build_Profile : constant Build_Profile_Kind := development;" in get_generated_text(provider, "app_config")
    assert {
        "Build_Profile : constant Build_Profile_Kind := release;",
        "Size_Last : constant := 99;",
        "Size : constant := 7;",
        "type Mode_Kind is (Fast, Small);",
        "Ratio : constant := 5.00000000000000E-01;",
        "Flag : constant Boolean := True;",
    } <= set(map(str.strip, get_generated_text(provider, "lib_config").splitlines()))
    assert provider.is_read_only(provider.find("lib_config", SPEC))
    assert not list(tmp_path.rglob("config"))


def test_names_resolve_to_generated_package(tmp_path):
    create_crate(tmp_path, "app", CONFIGURATION_VARIABLES)
    create_files(tmp_path, {"src/app.ads": "with App_Config; package App is N : constant := App_Config.Size; end;"})
    unit = adalyze.open_project(tmp_path).get_from_provider("app", SPEC)
    assert unit.root.find(adalyze.NumberDecl).f_expr.p_eval_as_int == 4


def test_configuration_variable_and_profile_select_sources_and_switches(tmp_path):
    manifest = f"""
        [build-profiles]
        "*" = "Validation"
        [build-switches]
        "*".ada_version = "Ada95"
        validation.style_checks = ["-gnatyM100"]
        {CONFIGURATION_VARIABLES}
    """
    declarations = """
        for Source_Dirs use (App_Config.Mode & "/" & App_Config.Build_Profile);
        package Compiler is for Switches ("Ada") use App_Config.Ada_Compiler_Switches; end Compiler;
    """
    create_crate(tmp_path, "app", manifest, declarations)
    create_files(tmp_path, {}, "Fast/validation/a.ads Small/validation/b.ads")
    provider = load_project(tmp_path).create_unit_provider()
    (source,) = provider.source_files()
    source_settings = provider.settings_for(source)
    assert source.endswith("a.ads")
    assert (source_settings.charset, source_settings.language_version) == ("utf-8", 95)
    assert source_settings.max_line_length == 100


@pytest.mark.parametrize(
    "manifest, files, expected",
    [
        ("", "config/app_config.ads", None),
        ("[configuration]\ngenerate_ada = false", "", "absent"),
        ('[configuration]\noutput_dir = "src"', "", "package App_Config is"),
    ],
)
def test_configuration_options(tmp_path, manifest, files, expected):
    create_crate(tmp_path, "app", manifest)
    create_files(tmp_path, {}, files)
    provider = load_project(tmp_path).create_unit_provider()
    text = get_generated_text(provider, "app_config") if provider.find("app_config", SPEC) else "absent"
    assert (text and text.splitlines()[0]) == expected


@pytest.mark.parametrize(
    "definition, message",
    [
        ('{ type = "Integer" }', "has no default: set app.X in"),
        ('{ type = "Integer", last = 3, default = 4 }', "has the value 4, which is not in its type"),
        ('{ type = "Enum", values = ["a b"], default = "a b" }', "has a name or a literal that is not an identifier"),
        ('{ type = "Text" }', 'has the type "text"'),
    ],
)
def test_invalid_configuration_variable_is_reported(tmp_path, definition, message):
    create_crate(tmp_path, "app", f"[configuration.variables]\nX = {definition}")
    (error,) = load_project(tmp_path).errors
    assert f'alire.toml: configuration variable "X" {message}' in error


TOML_VALUES = st.sampled_from(
    ["1", "1.5", "inf", "nan", "true", '"a\\"\\n"', "[]", '["A", 1]', "{ a = 1 }", "1979-05-27"]
)


@settings(derandomize=True, max_examples=60, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["Integer", "Real", "Enum", "String", "Boolean"]), st.tuples(*[TOML_VALUES] * 5))
def test_generated_package_parses_for_any_variable_definition(tmp_path, kind, values):
    first, last, literals, default, switches = values
    definition = f'type = "{kind}", first = {first}, last = {last}, values = {literals}, default = {default}'
    create_crate(
        tmp_path, "app", f'build-switches."*".contracts = {switches}\nconfiguration.variables.X = {{ {definition} }}'
    )
    text = get_generated_text(load_project(tmp_path).create_unit_provider(), "app_config")
    assert not adalyze.AnalysisContext().get_from_buffer("app_config.ads", text).diagnostics


def test_unfetched_crates_are_reported_once(tmp_path):
    create_crate(tmp_path, "app", '[[depends-on]]\nada_toml = "*"\nlml = "*"\ngnat = ">=12"')
    project = load_project(tmp_path)
    (error,) = project.errors
    assert error.startswith(f'{tmp_path / "alire.toml"}: crates ada_toml, lml are not fetched: run "alr build"')
    assert (
        project.create_unit_provider().describe_missing_unit("TOML.File_IO").startswith("it may be in crate ada_toml,")
    )


@pytest.mark.parametrize(
    "hash_inputs, directories, expected",
    [
        ("dependency:lib=1.0.0=bb", "builds/{0}/aa builds/{0}/bb builds/{0}/cc releases/{0}", "builds/{0}/bb"),
        ("", "builds/{0}/aa builds/{0}/bb releases/{0}", "releases/{0}"),
        ("dependency:lib=1.0.0=bb", "builds/{0}/aa releases/{0} releases/lib_1.0.0_ffffffff", "releases/{0}"),
    ],
)
def test_build_hash_selects_copy_of_dependency(tmp_path, cache_directory, hash_inputs, directories, expected):
    create_crate(tmp_path / "app", "app", '[[depends-on]]\nlogging = "*"')
    lock = format_lock_state("logging", "lib")
    create_files(tmp_path / "app" / "alire", {"alire.lock": lock, "build_hash_inputs": hash_inputs})
    for directory in directories.format("lib_1.0.0_01234567").split():
        create_crate(cache_directory / directory, "lib")
    provider = load_project(tmp_path / "app").create_unit_provider()
    source = provider.find("lib", SPEC)
    assert format_relative_paths(cache_directory, [source]) == expected.format("lib_1.0.0_01234567") + "/src/lib.ads"
    assert provider.is_read_only(source)
    assert format_relative_paths(tmp_path, provider.get_project_files()) == "app/src/app.ads"


def test_crates_of_one_repository_use_transitive_hashes_and_local_cache_setting(tmp_path, cache_directory):
    create_crate(tmp_path / "app", "app", '[[depends-on]]\nreader = "*"')
    files = {
        "app/alire/alire.lock": "".join(format_lock_state(n, origin=f'subdir = "{n}"') for n in ("base", "reader")),
        "app/alire/build_hash_inputs": "dependency:reader=1.0.0=aa",
        "app/alire/settings.toml": f"cache.dir = '{tmp_path / 'custom'}'",
        "custom/builds/kit_5a5a5a5a_01234567/aa/reader/alire/build_hash_inputs": "dependency:base=1.0.0=bb",
    }
    create_files(tmp_path, files)
    builds = tmp_path / "custom" / "builds" / "kit_5a5a5a5a_01234567"
    for directory in ("aa/reader", "bb/reader", "bb/base", "aa/base"):
        create_crate(builds / directory, directory[3:])
    create_files(tmp_path, {"app/app.gpr": format_gpr("", "App", 'with "reader", "base";')})
    provider = load_project(tmp_path / "app").create_unit_provider()
    assert format_relative_paths(builds, provider.source_files()) == "aa/reader/src/reader.ads bb/base/src/base.ads"
    assert provider.get_project_files() == []


def test_system_crate_is_not_reported_as_unfetched(tmp_path):
    create_crate(tmp_path, "app", '[[depends-on]]\nlibx11 = "*"')
    create_files(tmp_path, {"alire/alire.lock": format_lock_state("libx11", origin='url = "system:libx11-dev"')})
    assert load_project(tmp_path).errors == []


def test_selected_toolchain_provides_runtime(tmp_path, cache_directory):
    create_crate(tmp_path / "app", "app")
    create_files(tmp_path, {"settings/settings.toml": 'toolchain.use.gnat = "gnat_native=14.2.1"'})
    create_fake_gnat(cache_directory / "toolchains" / "gnat_native_15.1.1_aaaaaaaa")
    runtime_root = create_fake_gnat(cache_directory / "toolchains" / "gnat_native_14.2.1_bbbbbbbb")
    assert load_project(tmp_path / "app").runtime.directory == str(runtime_root)


def test_cross_compiler_dependency_provides_runtime(tmp_path, cache_directory):
    declarations = 'for Target use "arm-eabi"; for Runtime ("Ada") use "light";'
    create_crate(tmp_path / "app", "app", '[[depends-on]]\ngnat_arm_elf = "*"', declarations)
    toolchain = cache_directory / "toolchains" / "gnat_arm_elf_14.2.1_aaaaaaaa"
    runtime_root = create_fake_gnat(toolchain, "arm-eabi", "arm-eabi-gnatls", ["rts-light"])
    project = load_project(tmp_path / "app")
    assert (project.runtime.directory, project.errors) == (str(runtime_root / "rts-light"), [])


def test_crate_is_found_from_subdirectory(tmp_path, monkeypatch):
    create_crate(tmp_path, "app")
    create_files(tmp_path, {"gnat/demo.gpr": format_gpr("", "Demo", 'with "app";')}, "scratch/a.ads doc/a.txt")
    assert load_project(tmp_path / "gnat" / "demo.gpr").errors == []
    for directory, expected in (("src", "src/app.ads"), ("doc", "src/app.ads"), ("scratch", "scratch/a.ads")):
        monkeypatch.chdir(tmp_path / directory)
        assert format_relative_paths(tmp_path, load_workspace().source_files()) == expected


def test_input_paths_include_files_that_do_not_exist_yet(tmp_path):
    create_crate(tmp_path, "app")
    expected = {"alire.toml", "alire/alire.lock", "app.gpr", "config/app_config.gpr", "src"}
    assert {os.path.join(tmp_path, *name.split("/")) for name in expected} <= set(
        load_project(tmp_path).get_input_paths()
    )


def test_invalid_directory_setting_is_an_empty_cache(tmp_path):
    create_crate(tmp_path, "app", '[[depends-on]]\nlib = "*"')
    create_files(tmp_path / "alire", {"settings.toml": 'cache.dir = "\\u0000"', "alire.lock": format_lock_state("lib")})
    assert load_project(tmp_path).unfetched_crates == ("lib",)


def test_list_of_test_programs_is_generated(tmp_path):
    create_crate(tmp_path, "tests")
    files = {
        "tests.gpr": format_gpr(
            'for Source_Dirs use ("src"); for Main use Tests_List_Config.Test_Files;',
            "Tests",
            'with "config/tests_list_config.gpr";',
        ),
        "src/first.adb": "pragma Alire_Test;\nprocedure First is begin null; end;",
        "src/helper.adb": "pragma Alire_Test (Auxiliary_File);\nprocedure Helper is begin null; end;",
        "src/tests.adb": "package body Tests is end;",
    }
    create_files(tmp_path, files)
    project = load_project(tmp_path)
    assert (format_relative_paths(tmp_path, project.get_main_files()), project.errors) == ("src/first.adb", [])


def test_missing_project_file_of_crate_names_the_manifest(tmp_path):
    create_files(tmp_path, {"alire.toml": 'name = "app"'})
    with pytest.raises(adalyze.InvalidProject, match=r"alire\.toml: the project file .*app\.gpr does not exist"):
        load_project(tmp_path)
