"""Applies seeded renames to a copy of some Ada sources, and verifies the results with GNAT.

A rename to an unused name must compile, and the inverse rename must restore every byte. With --clash, the new name is
that of a nearby identifier: the rename must be refused, or compile with GNAT's cross references unchanged.
"""

import argparse
import random
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import adalyze

WORD_PATTERN = re.compile(r"\w+")
NEARBY_TOKENS = 150

# The locations of a reference and of its declaration, each as (file, line, position in the line).
Reference = tuple[tuple[str, str, int], tuple[str, str, int]]


class ProjectCopy:
    def __init__(self, directories: list[Path], libraries: list[Path], work_directory: Path) -> None:
        self.directory, self.work_directory = work_directory / "src", work_directory
        self.includes = [f"-I{directory}" for directory in (self.directory, *libraries)]
        self.directory.mkdir()
        for file in (file for directory in directories for file in directory.glob("*.ad[sb]")):
            shutil.copyfile(file, self.directory / file.name)
        library_list = ", ".join(f'"{library}"' for library in libraries)
        (work_directory / "used.gpr").write_text(
            f'project Used is for Source_Dirs use ({library_list}); for Externally_Built use "true"; end Used;'
        )
        (work_directory / "copy.gpr").write_text('with "used"; project Copy is for Source_Dirs use ("src"); end Copy;')
        self.original_contents = self.read_contents()
        self.baseline_results: dict[str, set[Reference] | str] = {}
        self.restore_sources()

    def read_contents(self) -> dict[str, bytes]:
        return {file.name: file.read_bytes() for file in self.directory.iterdir()}

    def restore_sources(self) -> None:
        for name, data in self.read_contents().items():
            if self.original_contents.get(name) != data:
                (self.directory / name).unlink()
        for name, data in self.original_contents.items():
            if not (self.directory / name).exists():
                (self.directory / name).write_bytes(data)
        self.context = adalyze.open_project(self.work_directory / "copy.gpr", print_errors=False)

    def find_affected_units(self, change: adalyze.Change, *names: str) -> list[str]:
        """Return the units that `change` edits, and those that mention both one of `names` and an edited spec."""
        changed = {Path(file).name for file in change.filenames}
        units = {name[:-4].rpartition("-")[2] for name in changed if name.endswith(".ads")}
        for file, data in self.original_contents.items() if units else ():
            words = set(WORD_PATTERN.findall(re.sub("--.*", "", data.decode("latin-1")).lower()))
            spec = set(WORD_PATTERN.findall(self.original_contents.get(file[:-1] + "s", b"").decode("latin-1").lower()))
            if words & {name.lower() for name in names} and units & (words | spec):
                changed.add(file)
        changed &= {Path(file).name for file in self.context.unit_provider.source_files()}
        return sorted({body if (body := name[:-1] + "b") in self.original_contents else name for name in changed})

    def compile_unit(self, file: str, old_names: dict[str, str]) -> set[Reference] | str:
        """Compile `file` with GNAT, and return its cross references or its error output."""
        ali = self.work_directory / f"{file[:-4]}.ali"
        for version in ("-gnat2012", "-gnat2022"):
            command = ["gcc", "-c", "-gnatc", "-gnatws", "-gnata", version, *self.includes, self.directory / file]
            result = subprocess.run(command, cwd=self.work_directory, capture_output=True, encoding="latin-1")
            if not result.returncode:
                return set(self.parse_references(ali.read_text("latin-1"), old_names)) if ali.exists() else set()
        return result.stderr[:300]

    def parse_references(self, ali: str, old_names: dict[str, str]) -> Iterator[Reference]:
        files = [line.split()[1] for line in ali.splitlines() if line.startswith("D ")]
        texts = {
            source_name: (self.directory / source_name).read_text("latin-1").split("\n")
            for source_name in files
            if (self.directory / source_name).exists()
        }

        def normalize_location(file: str, line: str, column: str) -> tuple[str, str, int]:
            """Return the location with a word index as its column, because a rename shifts columns."""
            before = "".join(texts.get(file, [])[int(line) - 1 : int(line)]).expandtabs()[: int(column) - 1]
            return old_names.get(file, file), line, len(WORD_PATTERN.findall(before)) if file in texts else int(column)

        section = ""
        for line in ali.replace("\n.", " ").splitlines():
            if line.startswith("X "):
                section = line.split()[2]
            elif section and (entity := re.fullmatch(r"""(\d+)\D(\d+)[* +]("[^"]+"|'.'|\w+)\S*(.*)""", line)):
                current_file = section
                for file_number, reference_line, kind, column in re.findall(
                    r" (?:(\d+)\|)?(\d+)(\D)(?:<.*?>)?(\d+)", entity[4]
                ):
                    current_file = files[int(file_number) - 1] if file_number else current_file
                    if kind in "rmsRwbc" and current_file in texts:
                        yield (
                            normalize_location(current_file, reference_line, column),
                            normalize_location(section, entity[1], entity[2]),
                        )


def sample_declarations(project_copy: ProjectCopy, generator: random.Random) -> Iterator[tuple[str, adalyze.Sloc]]:
    """Yield declaration locations in random order, round-robin over the declaration kinds."""
    by_kind: dict[str, list[tuple[str, adalyze.Sloc]]] = {}
    for unit in project_copy.context.project_units():
        for name in unit.root.findall(adalyze.DefiningName) if unit.root else []:
            if name.text[-1] not in "\"'":
                decl = name.parent.parent if name.parent.is_list_type else name.parent
                kind = (decl.parent if isinstance(decl, adalyze.SubpSpec) else decl).kind_name
                by_kind.setdefault(kind, []).append((unit.filename, name.token_end.sloc_range.start))
    while any(by_kind.values()):
        for locations in filter(None, by_kind.values()):
            yield locations.pop(generator.randrange(len(locations)))


def verify_rename(project_copy: ProjectCopy, name: adalyze.AdaNode, new_name: str, is_clash: bool) -> tuple[str, str]:
    old_name, filename, sloc = name.text, name.unit.filename, name.sloc_range.start
    try:
        change = adalyze.rename(name, new_name)
    except adalyze.RefactoringError as error:
        return "refused", str(error.reasons[0])
    files = project_copy.find_affected_units(change, old_name, new_name)
    renamed_files = {Path(old).name: Path(new).name for old, new in change.file_renames.items()}
    project_copy.baseline_results |= {
        file: project_copy.compile_unit(file, {}) for file in files if file not in project_copy.baseline_results
    }
    filename, token_index = change.file_renames.get(filename, filename), name.token_start.token_index
    texts = {file: project_copy.context.get_from_file(file).text for file in change.edits}
    lines_with_insertions = {
        (Path(file).name, str(texts[file].count("\n", 0, edit.start) + 1))
        for file, edits in change.edits.items()
        for edit in edits
        if edit.start == edit.end
    }
    outcome = "correct"
    change.write()
    compilable_files = [file for file in files if not isinstance(project_copy.baseline_results[file], str)]
    for file in compilable_files:
        before, after = (
            project_copy.baseline_results[file],
            project_copy.compile_unit(
                renamed_files.get(file, file), {new_file: old_file for old_file, new_file in renamed_files.items()}
            ),
        )
        if isinstance(after, str):
            return "DOES NOT COMPILE", after
        if is_clash and isinstance(before, set) and before != after:
            if any(reference[:2] not in lines_with_insertions for reference, _ in before ^ after):
                return "REFERENCES CHANGED", str(sorted(before ^ after)[:4])
            outcome = "correct, except for the names added to a pragma or an instantiation"
    unit = project_copy.context.get_from_file(filename)
    tokens = (
        candidate
        for candidate in unit.iter_tokens()
        if candidate.text == new_name and candidate.sloc_range.start.line == sloc.line
    )
    token = min(tokens, key=lambda candidate: abs(candidate.token_index - token_index))
    try:
        adalyze.rename(unit.root.lookup(token.sloc_range.start), old_name).write()
    except adalyze.RefactoringError as error:
        return "INVERSE RENAME REFUSED", str(error.reasons[0])
    differing_files = [
        file for file, data in project_copy.read_contents().items() if project_copy.original_contents.get(file) != data
    ]
    if differing_files:
        differs_only_in_case = all(
            (project_copy.directory / source_name).read_bytes().lower()
            == project_copy.original_contents.get(source_name, b"").lower()
            for source_name in differing_files
        )
        return "restored except for letter case" if differs_only_in_case else "NOT RESTORED", str(differing_files)
    return outcome if compilable_files else "restored; GNAT rejects the original", ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directories", nargs="+", type=Path, help="sources with GNAT's file names")
    parser.add_argument(
        "--library", action="append", default=[], type=Path, help="the source directory of a dependency"
    )
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--clash", action="store_true")
    options = parser.parse_args()
    generator = random.Random(options.seed)
    totals: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as work_directory:
        project_copy = ProjectCopy(
            options.directories, [library.resolve() for library in options.library], Path(work_directory)
        )
        for _, (filename, sloc) in zip(
            range(options.count), sample_declarations(project_copy, generator), strict=False
        ):
            root = project_copy.context.get_from_file(filename).root
            name, new_name = root.lookup(sloc), "Fresh_Name"
            if options.clash:
                token_index = name.token_start.token_index
                nearby_identifiers = (
                    identifier
                    for identifier in root.findall(adalyze.Identifier)
                    if abs(identifier.token_start.token_index - token_index) < NEARBY_TOKENS
                )
                new_name = generator.choice(
                    sorted(
                        {
                            identifier.text
                            for identifier in nearby_identifiers
                            if identifier.text.lower() != name.text.lower()
                        }
                    )
                    or ["X"]
                )
            description = f"{Path(filename).name}:{sloc} {name.text} -> {new_name}"
            outcome, detail = verify_rename(project_copy, name, new_name, options.clash)
            totals[outcome] += 1
            if detail:
                print(f"{description}: {outcome}: {detail.replace(str(project_copy.directory), '')}", flush=True)
                if outcome != "refused":
                    project_copy.restore_sources()
    print(dict(totals))


if __name__ == "__main__":
    main()
