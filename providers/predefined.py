"""The predefined library: that of an installed GNAT, otherwise the specs bundled with this package.

GNAT is detected from PATH and from its directory layout. No program is executed.
"""

import os
import re
import sys
from functools import lru_cache
from typing import NamedTuple
lazy import platform
lazy from collections.abc import Sequence

from adalyze.providers.base import PREDEFINED_ROOTS, AnalysisUnitKind, UnitProvider, is_unit_name, normalize_unit_name
from adalyze.providers.files import list_directory, list_files, read_text, resolve_path
from adalyze.providers.krunch import get_predefined_stems

BUNDLED_DIRECTORY = os.path.join(os.path.dirname(os.path.abspath(__file__)), "bundled")
_GNATLS = "gnatls.exe" if os.name == "nt" else "gnatls"


def is_bundled(filename: str) -> bool:
    """Whether `filename` is one of the bundled specs, whose source locations are reported as built-in."""
    return os.path.dirname(filename) == BUNDLED_DIRECTORY


class Compiler(NamedTuple):
    """An installed GNAT."""

    prefix: str
    target: str
    version: str
    #: PREFIX/lib/gcc/TARGET/VERSION, the directory of the default runtime.
    directory: str

    @property
    def major_version(self) -> int:
        return int(match[0]) if (match := re.match("[0-9]+", self.version)) else 0

    @property
    def project_target(self) -> str:
        """The value of 'Target: gprbuild normalizes a triplet with a vendor field, but not a distribution's."""
        return normalize_target(self.target) if re.search("-(pc|w64|apple|unknown)-", self.target) else self.target


class Runtime(UnitProvider):
    """One predefined library."""

    def __init__(
        self, directory: str = BUNDLED_DIRECTORY, compiler: Compiler | None = None, fallback_reason: str | None = None
    ):
        self.runtime = self
        self.directory = directory
        self.compiler = compiler
        #: Why the bundled specs replace the requested library; None if there was no such fallback.
        self.fallback_reason = fallback_reason
        self.is_bundled = directory == BUNDLED_DIRECTORY
        self.source_directories = [directory] if self.is_bundled else _get_source_directories(directory)

    def __repr__(self) -> str:
        return f"<Runtime {self.description}>"

    @property
    def description(self) -> str:
        if self.is_bundled:
            return "the bundled specs"
        compiler_description = f"GNAT {self.compiler.version} for {self.compiler.target}, " if self.compiler else ""
        return compiler_description + self.directory

    @property
    def target_properties_file(self) -> str | None:
        """The path of the runtime's target properties file, in the format of `gcc -gnatet`, or None."""
        path = os.path.join(self.directory, "ada_target_properties")
        return path if os.path.isfile(path) else None

    @property
    def project_directories(self) -> list[str]:
        """The compiler's project file directories, in search order."""
        if self.compiler is None:
            return []
        prefix, target, _, default_directory = self.compiler
        root_directories = [os.path.join(prefix, target), prefix]
        if self.directory not in (default_directory, BUNDLED_DIRECTORY):
            root_directories[:0] = [
                self.directory,
                os.path.join(prefix, target, os.path.basename(self.directory).removeprefix("rts-")),
            ]
        return [
            os.path.join(root_directory, *subpath)
            for root_directory in root_directories
            for subpath in (("share", "gpr"), ("lib", "gnat"))
        ]

    def find(self, name: str, kind: AnalysisUnitKind) -> str | None:
        name = normalize_unit_name(name)
        suffix = ".ads" if kind == AnalysisUnitKind.unit_specification else ".adb"
        for stem in [*([] if self.is_bundled else get_predefined_stems(name)), name.replace(".", "-")]:
            for directory in self.source_directories:
                path = os.path.join(directory, stem + suffix)
                if os.path.isfile(path) and (self.is_bundled or _can_contain_unit(stem, name)):
                    return path
        return None

    def source_files(self) -> list[str]:
        return sorted(
            os.path.join(directory, name)
            for directory in self.source_directories
            for name in list_files(directory)
            if name.endswith((".ads", ".adb"))
        )

    def describe_missing_unit(self, name: str) -> str | None:
        if self.is_bundled and name.lower().partition(".")[0] in PREDEFINED_ROOTS:
            return "the bundled specs replace GNAT's library, which is not installed and may have this unit"
        if not self.is_bundled and is_unit_name(name) and Runtime().find(name, AnalysisUnitKind.unit_specification):
            return f"it is a predefined unit, but not in the library of {self.description}"
        return None

    def contains_file(self, filename: str) -> bool:
        """Whether `filename` belongs to this library."""
        return os.path.dirname(filename) in self.source_directories


def _can_contain_unit(stem: str, name: str) -> bool:
    """Whether the file `stem` can contain unit `name`: user units A.Tags and Directio are not a-tags and directio."""
    return stem in get_predefined_stems(name) or not (stem[1:2] == "-" or len(stem) == 8)


def find_runtime(
    target: str | None = None,
    runtime: str | None = None,
    base_directory: str = ".",
    compiler_directories: Sequence[str] = (),
) -> Runtime:
    """Return the library for `target` and `runtime` (a name or a directory), like gprbuild's --target and --RTS.

    `compiler_directories` are searched for GNAT before PATH. If the library is not installed, return the bundled
    library with `fallback_reason` set.
    """
    compiler = _find_compiler(os.pathsep.join([*compiler_directories, os.environ.get("PATH", "")]), target or "")
    if runtime and runtime != "default":
        root_directories = [resolve_path(os.path.abspath(base_directory), runtime)]
        if compiler:
            root_directories += [os.path.join(compiler.directory, name) for name in (runtime, f"rts-{runtime}")]
            root_directories.append(os.path.join(compiler.prefix, compiler.target, "lib", "gnat", runtime))
        for root_directory in root_directories:
            if _get_source_directories(root_directory):
                return Runtime(root_directory, compiler)
        if not (compiler and runtime == "native"):
            searched = ", ".join(root_directories)
            fallback_reason = f'runtime "{runtime}" is not installed (searched {searched}): using the bundled specs'
            return Runtime(compiler=compiler, fallback_reason=fallback_reason)
    if compiler and _get_source_directories(compiler.directory):
        return Runtime(compiler.directory, compiler)
    if compiler:
        return Runtime(
            compiler=compiler, fallback_reason=f"{compiler.target} has no default runtime: using the bundled specs"
        )
    if target and target != "native":
        return Runtime(fallback_reason=f'no GNAT for target "{target}" is on PATH: using the bundled specs')
    return Runtime()


def _get_source_directories(root_directory: str) -> list[str]:
    path_file = os.path.join(root_directory, "ada_source_path")
    names = read_text(path_file).splitlines() if os.path.isfile(path_file) else ["adainclude"]
    directories = (resolve_path(root_directory, name.strip()) for name in names if name.strip())
    return [directory for directory in directories if os.path.isdir(directory)]


def normalize_target(target: str) -> str:
    """Return the short form of `target` that project files use, such as x86_64-linux for x86_64-pc-linux-gnu."""
    processor = re.sub(r"^i[3-6]86$", "x86", target.partition("-")[0]).replace("arm64", "aarch64")
    for substring, system in (("linux", "linux"), ("mingw", "windows"), ("darwin", "darwin"), ("eabi", "elf")):
        if substring in target:
            return f"{processor}-{system}"
    return target


def get_host_target() -> str:
    """Return the target of a native compiler on this host."""

    system = {"win32": "mingw32"}.get(sys.platform, sys.platform)
    return normalize_target(f"{platform.machine().lower().replace('amd64', 'x86_64')}-{system}")


@lru_cache(maxsize=16)
def _find_compiler(search_path: str, target: str) -> Compiler | None:
    directories = [directory for directory in search_path.split(os.pathsep) if directory]
    expected_target = "" if target == "native" else normalize_target(target)
    for directory in directories:
        names = [_GNATLS]
        if expected_target:
            names += (name for name in list_files(directory) if name.endswith("-" + _GNATLS))
        for name in names:
            if os.path.isfile(executable := os.path.join(directory, name)):
                compiler = _find_installation(os.path.realpath(executable))
                if compiler and expected_target in ("", normalize_target(compiler.target)):
                    return compiler
    return None


def _find_installation(executable: str) -> Compiler | None:
    """Return the installation of the gnatls `executable`, or None.

    The file name may include the target and the version: x86_64-linux-gnu-gnatls-12.
    """
    directory, name = os.path.split(executable)
    prefix = os.path.dirname(directory)
    named_target, _, named_version = (part.strip("-") for part in name.removesuffix(".exe").partition("gnatls"))
    candidates = [
        Compiler(prefix, target, version, os.path.join(root_directory, target, version))
        for root_directory in (
            os.path.join(prefix, *subpath) for subpath in (("lib", "gcc"), ("lib64", "gcc"), ("lib", "gcc-cross"))
        )
        for target in list_directory(root_directory)[1]
        if named_target in ("", target)
        for version in list_directory(os.path.join(root_directory, target))[1]
    ]

    def rank_compiler(compiler: Compiler) -> tuple[bool, bool, list[int]]:
        version_numbers = [int(number) for number in re.findall("[0-9]+", compiler.version)]
        has_library = os.path.isdir(os.path.join(compiler.directory, "adainclude"))
        return named_version in (compiler.version, compiler.version.partition(".")[0]), has_library, version_numbers

    return max(candidates, key=rank_compiler, default=None)
