"""Helpers that create and load small project trees on disk."""

import os

from contexts import write_files

import adalyze

SPEC = adalyze.AnalysisUnitKind.unit_specification
BODY = adalyze.AnalysisUnitKind.unit_body


def create_files(directory, files, empty_files=""):
    """Write `files` under `directory`, and an empty file for each whitespace-separated path in `empty_files`."""
    write_files(directory, dict.fromkeys(empty_files.split(), "") | files)


def format_gpr(declarations, name="P", prefix="", extension=""):
    return f"{prefix} project {name} {extension} is\n{declarations}\nend {name};\n".lstrip()


def load_gpr(directory, name="p.gpr", **options):
    return adalyze.GPRProject(directory / name, print_errors=False, **options)


def format_relative_paths(directory, paths):
    """Return `paths` relative to `directory`, joined by spaces."""
    return " ".join(os.path.relpath(path, directory).replace(os.sep, "/") for path in paths)


def format_sources(directory, name="p.gpr", **options):
    return format_relative_paths(directory, load_gpr(directory, name, **options).source_files("whole_project"))


def create_fake_gnat(prefix, target="x86_64-pc-linux-gnu", executable="gnatls", runtimes=("",)):
    """Create the layout of a GNAT installation, with a non-executable gnatls. Return its runtime root directory."""
    runtime_root = prefix / "lib" / "gcc" / target / "14.2.0"
    create_files(prefix, {}, f"bin/{executable}{'.exe' * (os.name == 'nt')}")
    for runtime in runtimes:
        create_files(runtime_root / runtime, {}, "adainclude/a-textio.ads adainclude/a-tags.ads adainclude/system.ads")
    return runtime_root
