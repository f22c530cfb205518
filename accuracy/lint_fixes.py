"""Applies the safe fixes of all rules to a copy of each corpus, and has GNAT check every unit afterwards.

Exits with 1 if a file that GNAT accepted is rejected afterwards, or if a second run changes a file.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from corpus import Corpus, load_corpus


def read_sources(directory: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in directory.glob("*.ad[sb]")}


def write_project_files(corpus: Corpus, directory: Path) -> None:
    """Make `directory` a project, which imports the dependencies of `corpus` as one that is not checked."""
    source_directories = ", ".join(f'"{path}"' for path in corpus.dependencies)
    attributes = f'for Source_Dirs use ({source_directories});\nfor Externally_Built use "True";'
    (directory / "dependencies.gpr").write_text(f"project Dependencies is\n{attributes}\nend Dependencies;\n")
    (directory / "copy.gpr").write_text('with "dependencies";\nproject Copy is\nend Copy;\n')


def run_fixes(directory: Path, group: str) -> dict[str, bytes]:
    """Fix the findings of the rules in `group`, and return the sources afterwards."""
    command = [sys.executable, "-c", "from adalyze.tools.cli import main; main()", "check", "-j1", "--no-cache"]
    command += ["-P", "copy.gpr", "--enable", group, "--fix", "--write"]
    result = subprocess.run(command, cwd=directory, stdout=subprocess.DEVNULL, check=False)
    if result.returncode not in (0, 1):
        sys.exit(f"adalyze exited with status {result.returncode}")
    return read_sources(directory)


def find_compiler_error(source: Path, corpus: Corpus, output_directory: Path) -> str:
    """Return GNAT's first message about `source` if it rejects it; otherwise ""."""
    command = ["gcc", "-c", "-gnatc", "-gnatws", *(f"-I{path}" for path in corpus.dependencies), str(source)]
    result = subprocess.run(
        command, cwd=output_directory, capture_output=True, text=True, errors="replace", check=False
    )
    return result.stderr.partition("\n")[0] or "no message" if result.returncode else ""


def check_corpus(corpus: Corpus, group: str, root: Path) -> bool:
    """Fix a copy of `corpus` under `root`, print the outcome, and return whether it is as required."""
    original, fixed = root / "original", root / "fixed"
    original.mkdir(parents=True)
    for file in corpus.files:
        shutil.copy(file, original)
    shutil.copytree(original, fixed)
    write_project_files(corpus, fixed)
    sources = run_fixes(fixed, group)
    changed_count = len(sources.items() - read_sources(original).items())
    is_stable = run_fixes(fixed, group) == sources
    # GNAT checks a specification with its body.
    names = sorted(name for name in sources if name.endswith(".adb") or f"{name[:-1]}b" not in sources)
    errors = {name: error for name in names if (error := find_compiler_error(fixed / name, corpus, root))}
    new_errors = [error for name, error in errors.items() if not find_compiler_error(original / name, corpus, root)]
    for error in new_errors:
        print(error)
    print(
        f"{corpus.name}: {changed_count} files changed; GNAT accepts {len(names) - len(errors)} of {len(names)} units "
        f"and newly rejects {len(new_errors)}; a second run changes nothing: {is_stable}",
        flush=True,
    )
    return is_stable and not new_errors


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", metavar="CORPUS")
    parser.add_argument("--group", default="all", help="the group of rules to fix (default: all)")
    parser.add_argument("--keep", type=Path, metavar="DIRECTORY", help="leave the copies in this new directory")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary_directory:
        root = (options.keep or Path(temporary_directory)).absolute()
        results = [
            check_corpus(load_corpus(name), options.group, root / str(index))
            for index, name in enumerate(options.corpora)
        ]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
