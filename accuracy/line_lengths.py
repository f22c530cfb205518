"""Applies each whole-project refactoring to a copy of a library, and counts the style messages that GNAT gains."""

import argparse
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from corpus import load_corpus
from fixes import PROJECT_REFACTORINGS, inject_defects
from renames import ProjectCopy

MESSAGE = re.compile(r"^(\S+?):\d+:\d+: \(style\) (.*?)(?: \[-gnaty.*)?$", re.MULTILINE)


def count_style_messages(directory: Path, names: list[str], switches: list[str]) -> Counter[tuple[str, str]]:
    """Return the number of each style message in each of the files `names`."""
    counts: Counter[tuple[str, str]] = Counter()
    for name in names:
        command = ["gcc", "-c", "-gnats", "-gnat2022", *switches, name]
        output = subprocess.run(command, cwd=directory, capture_output=True, encoding="latin-1").stderr
        counts.update(MESSAGE.findall(output))
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--limit", type=int, default=79, help="the argument of -gnatyM")
    parser.add_argument("--switch", action="append", default=[], help="another style switch, as --switch=-gnatyt")
    parser.add_argument("--fix", action="append", choices=list(PROJECT_REFACTORINGS))
    parser.add_argument("--keep", type=Path, help="a directory in which to save each result")
    options = parser.parse_args()
    corpus, switches, total = load_corpus(options.corpus), [f"-gnatyM{options.limit}", *options.switch], 0
    with tempfile.TemporaryDirectory() as work_directory:
        project_copy = ProjectCopy(corpus.directories, corpus.dependencies, Path(work_directory))
        (project_copy.work_directory / "copy.gpr").write_text(
            'with "used"; project Copy is for Source_Dirs use ("src"); package Compiler is '
            f'for Default_Switches ("Ada") use ("{switches[0]}"); end Compiler; end Copy;'
        )
        for fix in options.fix or PROJECT_REFACTORINGS:
            project_copy.restore_sources()
            inject_defects(project_copy, fix, random.Random(1))
            change = PROJECT_REFACTORINGS[fix](project_copy.context)
            names, edit_count = [Path(file).name for file in change.filenames], sum(map(len, change.edits.values()))
            old_counts = count_style_messages(project_copy.directory, names, switches)
            change.write()
            new_counts = count_style_messages(project_copy.directory, names, switches) - old_counts
            if options.keep:
                shutil.copytree(project_copy.directory, options.keep / fix, dirs_exist_ok=True)
            for (name, message), count in new_counts.items():
                print(f"{name}: {message} ({count})")
            print(f"{fix}: {edit_count} edits in {len(names)} files, {new_counts.total()} new messages", flush=True)
            total += new_counts.total()
    return int(total > 0)


if __name__ == "__main__":
    sys.exit(main())
