"""Builds the package: compiled by mypyc for a wheel, interpreted when editable or without a C compiler."""

import contextlib
import os
import shutil
import sys
import sysconfig
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent
PACKAGE_DIRECTORIES = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["package-dir"]
STAGING_DIRECTORY = Path("build", "stage")
C_DIRECTORY = ROOT / "build" / "c"
OPTIMIZATION_LEVEL = os.environ.get("ADALYZE_OPT_LEVEL", "3")
# Most compiled functions are a few instructions long, so the cost of a call matters.
SPEED_OPTIONS = ["-fno-plt", "-fomit-frame-pointer"]


def find_packages() -> list[str]:
    return [
        ".".join([package, *init_file.parent.relative_to(ROOT / directory).parts])
        for package, directory in PACKAGE_DIRECTORIES.items()
        for init_file in sorted((ROOT / directory).rglob("__init__.py"))
    ]


def should_compile() -> bool:
    if "bdist_wheel" not in sys.argv or os.environ.get("ADALYZE_COMPILE") == "0":
        return False
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl"
    return shutil.which(compiler.split()[0]) is not None


def create_extensions() -> list[Extension]:
    """Return the mypyc extensions. mypyc derives module names from paths, so it runs on a copy in installed layout."""
    from mypyc.build import mypycify

    shutil.rmtree(STAGING_DIRECTORY / "adalyze", ignore_errors=True)
    for package, directory in PACKAGE_DIRECTORIES.items():
        shutil.copytree(
            directory, STAGING_DIRECTORY.joinpath(*package.split(".")), ignore=shutil.ignore_patterns("__pycache__")
        )
    patterns = [line for line in (ROOT / "compiled-modules.txt").read_text().splitlines() if line[:1].isalpha()]
    with contextlib.chdir(STAGING_DIRECTORY):
        modules = {str(path) for pattern in patterns for path in Path("adalyze").glob(pattern)}
        extension_modules = mypycify(
            # The other modules are checked by scripts/typecheck.py, with their own dependencies installed.
            ["--follow-imports=silent", *sorted(module for module in modules if "__init__" not in module)],
            opt_level=OPTIMIZATION_LEVEL,
            debug_level="0",
            multi_file=True,
            group_name="adalyze._native",
            target_dir=str(C_DIRECTORY),
        )
    for extension in extension_modules:
        # With a dotted group name, mypyc writes its headers to the package directory but includes them by base name.
        extension.include_dirs.append(str(C_DIRECTORY / "adalyze"))
        # A spurious C compiler warning about generated code must not fail an installation.
        extension.extra_compile_args = [option for option in extension.extra_compile_args if option != "-Werror"]
        if sys.platform == "linux" and os.environ.get("ADALYZE_LTO") != "0":
            # Link-time optimization inlines the accessors of nodes and entities across modules.
            extension.extra_compile_args = [*extension.extra_compile_args, "-flto", *SPEED_OPTIONS]
            extension.extra_link_args = [
                *extension.extra_link_args,
                "-flto=auto",
                *SPEED_OPTIONS,
                f"-O{OPTIMIZATION_LEVEL}",
            ]
    return extension_modules


class ParallelBuild(build_ext):
    """Compiles the C files of each extension in parallel. Setuptools parallelizes only across extensions."""

    def build_extensions(self) -> None:
        compile_sequentially = self.compiler.compile
        with ThreadPoolExecutor(os.cpu_count()) as pool:

            def compile_in_parallel(sources: list[str], **options: object) -> list[str]:
                batches = pool.map(lambda source: compile_sequentially([source], **options), sources)
                return [object_file for batch in batches for object_file in batch]

            # The MSVC compiler object initializes itself on first use, which is not thread-safe.
            if self.compiler.compiler_type == "unix":
                self.compiler.compile = compile_in_parallel
                self.parallel = True
            super().build_extensions()


setup(
    packages=find_packages(),
    cmdclass={"build_ext": ParallelBuild},
    ext_modules=create_extensions() if should_compile() else [],
)
