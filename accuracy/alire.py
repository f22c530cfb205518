"""Compare adalyze with the installed `alr`, on crates and an index that this script creates. Needs no network.

For each case, the sources that adalyze selects must be those that `alr build` compiles, and the configuration that it
generates in memory must have the values of the files that `alr` writes. A case whose dependencies are all pinned to
directories is compared as a fresh clone too.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from adalyze.providers.loading import load_project

METADATA = 'description = ""\nmaintainers = ["a@example.com"]\nmaintainers-logins = ["a"]\n'
VARIABLES = """
[configuration.variables]
Size = { type = "Integer", first = -5, last = 99, default = 4 }
Count = { type = "Integer", default = 1 }
Mode = { type = "Enum", values = ["Fast", "Small"], default = "Fast" }
Ratio = { type = "Real", first = 0.0, last = 2.5, default = 0.5 }
Flag = { type = "Boolean", default = true }
Title = { type = "String", default = "a b" }
"""
# Alire 2 has other default switches than Alire 1, and the host's distribution is detected in another way.
IGNORED_NAMES = ("Ada_Compiler_Switches", "Alire_Host_Distro")


class Case(NamedTuple):
    #: The tail of the root crate's manifest. {root} is the directory that has all the crates.
    manifest: str
    #: The unit that the main program withs.
    unit: str
    is_pinned: bool = False


PIN = '[[depends-on]]\nbase = "*"\n[[pins]]\nbase = {{ path = "../base" }}\n'
CASES = {
    "path pin": Case(PIN, "Base", is_pinned=True),
    "configuration values": Case(
        PIN + '[configuration.values]\nbase.Size = -2\nbase.Mode = "Small"\nbase.Flag = false\nbase.Ratio = 1.25',
        "Base",
        is_pinned=True,
    ),
    "build profiles": Case(PIN + '[build-profiles]\n"*" = "validation"', "Base", is_pinned=True),
    "externals": Case(PIN + '[gpr-set-externals]\nVARIANT = "second"', "Base", is_pinned=True),
    "externals by host": Case(
        PIN + '[gpr-set-externals."case(os)"]\nwindows = {{ VARIANT = "first" }}\n"..." = {{ VARIANT = "second" }}',
        "Base",
        is_pinned=True,
    ),
    "environment": Case(PIN + '[environment]\nVARIANT.set = "second"', "Base", is_pinned=True),
    "output directory": Case('[configuration]\noutput_dir = "config/generated"\n' + PIN, "Base", is_pinned=True),
    "git pin": Case('[[depends-on]]\nbase = "*"\n[[pins]]\nbase = {{ url = "file://{root}/base" }}', "Base"),
    "git pin with commit": Case(
        '[[depends-on]]\nbase = "*"\n[[pins]]\nbase = {{ url = "file://{root}/base", commit = "{commit}" }}', "Base"
    ),
    "indexed crate": Case('[[depends-on]]\nbase = "^1"', "Base"),
    "transitive dependency": Case('[[depends-on]]\nmiddle = "*"\n[configuration.values]\nbase.Size = 9', "Middle"),
    "provided crate": Case('[[depends-on]]\nlogging = "*"', "Logger"),
    "directory origin": Case('[[depends-on]]\nplain = "*"', "Plain"),
}


def run_command(directory: Path, *arguments: str) -> str:
    result = subprocess.run(arguments, cwd=directory, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    if result.returncode:
        sys.exit(f"{' '.join(arguments)} failed in {directory}:\n{result.stdout}{result.stderr}")
    return result.stdout


def write_files(directory: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text)


def format_manifest(name: str, tail: str) -> str:
    return f'name = "{name}"\nversion = "1.0.0"\n{METADATA}{tail}\n'


def create_library(root: Path, name: str, manifest_tail: str = "", context_clause: str = "") -> str:
    """Create the crate `name` as a Git repository, with an entry in the index. Return its commit."""
    manifest = format_manifest(name, manifest_tail)
    spec = f"{context_clause}package {name} is end {name};\n"
    source_directories, imports = 'external ("VARIANT", "first")', ""
    if "disabled" not in manifest_tail:
        source_directories, imports = f'{source_directories}, "config"', f'with "config/{name}_config.gpr";'
        spec = f"with {name}_Config; {spec}"
    project = f"{imports} project {name} is for Source_Dirs use ({source_directories}); end {name};"
    files = {"alire.toml": manifest, f"{name}.gpr": project, f"first/{name}.ads": spec, f"second/{name}.ads": spec}
    write_files(root / name, files)
    identity = "-c", "user.name=a", "-c", "user.email=a@example.com"
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", name]):
        run_command(root / name, "git", *arguments)
    commit = run_command(root / name, "git", "rev-parse", "HEAD").strip()
    origin = (
        f'url = "git+file://{root / name}"\ncommit = "{commit}"' if name != "plain" else f'url = "file://{root / name}"'
    )
    write_files(root / "index", {f"{name[:2]}/{name}/{name}-1.0.0.toml": f"{manifest}[origin]\n{origin}\n"})
    return commit


def set_up_alire(root: Path) -> str:
    """Create the libraries, and settings whose only index is local. Return the commit of the crate `base`."""
    commit = create_library(root, "base", VARIABLES)
    create_library(root, "middle", '[[depends-on]]\nbase = "*"', "with Base; ")
    # Alire 1 generates no configuration for a crate that provides another.
    create_library(root, "logger", 'provides = ["logging=1.0.0"]\nconfiguration.disabled = true')
    create_library(root, "plain")
    files = {
        "index/index.toml": 'version = "1.2.1"',
        "settings/indexes/local/index.toml": f'name = "local"\npriority = 1\nurl = "file://{root / "index"}"',
        "settings/config.toml": "toolchain.assistant = false",
    }
    write_files(root, files)
    os.environ.update(ALR_CONFIG=str(root / "settings"), GIT_ALLOW_PROTOCOL="file")
    return commit


def parse_constants(text: str) -> dict[str, str | float]:
    """Return the values of the constants, variables and enumeration types in a configuration file, by name."""
    values: dict[str, str | float] = {}
    for name, value in re.findall(r"(\w+)(?: *:[^;=]*)? *(?::=| is(?= \()) *([^;]*);", re.sub("--.*", "", text)):
        if name not in IGNORED_NAMES:
            is_number = re.fullmatch(r'"? ?-?[0-9]+(\.[0-9]+E[-+][0-9]+)?"?', value)
            values[name] = float(value.strip('"')) if is_number else value
    return values


def iter_differences(root: Path, case: Case, commit: str) -> Iterator[str]:
    crate = root / "app"
    output_directory = "config/generated" if "output_dir" in case.manifest else "config"
    project = f"""with "{output_directory}/app_config.gpr";
        project App is for Source_Dirs use ("src", "{output_directory}"); for Main use ("app.adb"); end App;"""
    files = {
        "alire.toml": format_manifest("app", case.manifest.format(root=root, commit=commit)),
        "app.gpr": project,
        "src/app.adb": f"with {case.unit}, App_Config; procedure App is begin null; end App;\n",
    }
    shutil.rmtree(crate, ignore_errors=True)
    write_files(crate, files)
    run_command(root / "base", "git", "clean", "-dfx")
    fresh_project = load_project(crate)
    if bool(fresh_project.unfetched_crates) == case.is_pinned:
        yield f"before the build, the unfetched crates are {fresh_project.unfetched_crates}"
    run_command(crate, "alr", "-n", "build")
    listing = run_command(crate, "alr", "-n", "exec", "--", "gprbuild", "-Papp.gpr", "-f", "-c", "-v")
    expected_sources = {os.path.normpath(path) for path in re.findall(r"(?m)(?<= )/\S+\.ad[sb]$", listing)}
    configuration_files = [
        Path(path).with_suffix(suffix)
        for path in expected_sources
        if path.endswith("_config.ads")
        for suffix in (".ads", ".gpr")
    ]
    expected_texts = {str(path): path.read_text() for path in configuration_files}
    projects = {"after the build": load_project(crate)}
    for path in configuration_files:
        path.unlink()
    projects["without config/"] = load_project(crate)
    if case.is_pinned:
        projects["as a fresh clone"] = fresh_project
    for state, loaded_project in projects.items():
        generated_texts = loaded_project.build_context.generated_files
        sources = {*loaded_project.source_files("whole_project"), *(p for p in generated_texts if p.endswith(".ads"))}
        yield from (f"{state}: {error}" for error in loaded_project.errors)
        yield from (f"{state}: source {path} differs" for path in sorted(sources ^ expected_sources))
        for path, text in generated_texts.items():
            actual, expected = parse_constants(text), parse_constants(expected_texts.get(path, ""))
            for name in sorted(actual.keys() | expected.keys()):
                if actual.get(name) != expected.get(name):
                    yield f"{state}: {name} in {path} is {actual.get(name)}; alr has {expected.get(name)}"


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as directory:
        root = Path(directory).resolve()
        commit = set_up_alire(root)
        matching_count = 0
        for name, case in CASES.items():
            differences = list(iter_differences(root, case, commit))
            matching_count += not differences
            print("".join(f"{name}: {difference}\n" for difference in differences), end="", flush=True)
        version = run_command(root, "alr", "--version").strip()
    print(f"{matching_count} of {len(CASES)} cases match {version}")
    return int(matching_count < len(CASES))


if __name__ == "__main__":
    sys.exit(main())
