"""Applies the refactorings that extract, inline, move, delete and sort at seeded locations, and checks them with GNAT.

An accepted change is defective if a unit that it can affect gets a new error or `-gnatyg` style message, or if it loses
a comment: any comment, except for safe-delete and dead-code, which must keep those outside what they delete. Refusals
are counted by cause. `stub-body` instead generates the body of every specification, in a project without bodies.
"""

import argparse
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from corpus import Corpus, load_corpus
from locations import SEEDED_REFACTORINGS

import adalyze

type Outcome = adalyze.Change | adalyze.RefactoringError

COMPILE_TIMEOUT_SECONDS = 120
DELETING_REFACTORINGS = ("safe-delete", "dead-code")
#: The parts of a refusal's message that differ between refusals with one cause.
MESSAGE_DETAILS = re.compile(r"\S+\.ad[sb][:\d]*|\".*\"|\b[A-Z][\w.]*|\([^)]*\)")


class Bench:
    """A copy of `corpus` in `directory`, which is never modified: GNAT reads each change from a separate directory."""

    def __init__(self, corpus: Corpus, directory: Path) -> None:
        self.directory, self._search_path = directory, [directory / "src", *corpus.dependencies]
        self._original_messages: dict[str, Counter[str]] = {}
        (directory / "src").mkdir()
        for file in corpus.files:
            # gnatcoll's project file maps each unit to a file with the suffix of a platform.
            shutil.copyfile(file, directory / "src" / re.sub(r"__(unix|linux)\b", "", file.name))
        dependencies = ", ".join(f'"{dependency}"' for dependency in corpus.dependencies)
        (directory / "used.gpr").write_text(
            f'project Used is for Source_Dirs use ({dependencies}); for Externally_Built use "true"; end Used;'
        )
        (directory / "adalyze.yaml").write_text("line_length: 79\n")  # The limit of -gnatyg.

    def open_project(self, attribute: str) -> adalyze.AnalysisContext:
        path = self.directory / "copy.gpr"
        path.write_text(f'with "used"; project Copy is for Source_Dirs use ("src"); {attribute} end Copy;')
        return adalyze.open_project(path, print_errors=False)

    @cached_property
    def context(self) -> adalyze.AnalysisContext:
        """The project has a main, so that dead-code also deletes unused visible declarations."""
        return self.open_project('for Main use ("main.adb");')

    @cached_property
    def words_by_file(self) -> dict[str, set[str]]:
        texts = {file.name: file.read_text("latin-1") for file in (self.directory / "src").iterdir()}
        return {name: collect_words(text) for name, text in texts.items()}

    def compile_file(self, name: str, *overlay_directories: Path) -> Counter[str]:
        """Return GNAT's errors and style messages for the file `name`, without their locations."""
        search_path = [*overlay_directories, *self._search_path]
        file = next((directory / name for directory in search_path if (directory / name).exists()), None)
        if file is None:
            return Counter()
        command = ["gcc", "-c", "-gnatc", "-gnatws", "-gnata", "-gnatyg", "-gnatx", "-I-"]
        result = subprocess.run(
            [*command, *(f"-I{directory}" for directory in search_path), file],
            cwd=self.directory,
            capture_output=True,
            encoding="latin-1",
            timeout=COMPILE_TIMEOUT_SECONDS,
        )
        return Counter(re.sub(r"^\S+:\d+:\d+: |\d+", "", line) for line in result.stderr.splitlines())

    def get_original_messages(self, name: str) -> Counter[str]:
        if name not in self._original_messages:
            self._original_messages[name] = self.compile_file(name)
        return self._original_messages[name]

    def collect_affected_files(self, change: adalyze.Change) -> list[str]:
        """Return the files of `change`, and those that can see an edited specification and have a word that it loses.

        A specification is represented by its body.
        """
        names = {Path(filename).name for filename in change.filenames}
        words_by_file = self.words_by_file
        for file in (file for file in change.file_changes if file.filename.endswith(".ads")):
            stem, lost_words = Path(file.filename).stem, collect_words(file.unit.text) - collect_words(file.new_text)
            lost_words |= set(count_declared_names(file.unit.text) - count_declared_names(file.new_text))
            for name, words in words_by_file.items():
                context_words = words | words_by_file.get(f"{name[:-1]}s", set())
                is_client = name.startswith(f"{stem}-") or stem.rpartition("-")[2] in context_words
                names |= {name} if is_client and words & lost_words else set()
        bodies = names | words_by_file.keys()
        return sorted({body if (body := f"{name[:-1]}b") in bodies else name for name in names})

    def iter_new_messages(self, change: adalyze.Change, is_stub: bool) -> Iterator[str]:
        with tempfile.TemporaryDirectory() as directory:
            for file in change.file_changes:
                Path(directory, Path(file.filename).name).write_bytes(file.unit.encode(file.new_text))
            for name in self.collect_affected_files(change):
                if messages := self.compile_file(name, Path(directory)):
                    is_new = is_stub or name not in self.words_by_file
                    expected = self.get_original_messages(f"{name[:-1]}s" if is_new else name)
                    yield from (f"{name}: {message}" for message in messages - expected)


def collect_words(text: str) -> set[str]:
    return set(re.findall(r"\w+", re.sub("--.*", "", text).lower()))


def count_declared_names(text: str) -> Counter[str]:
    root = adalyze.AnalysisContext().get_from_buffer("unit.ads", text).root
    return Counter(name.text.lower() for name in root.findall(adalyze.DefiningName))


def count_comments(texts: list[str]) -> Counter[str]:
    units = (adalyze.AnalysisContext().get_from_buffer("unit.adb", text) for text in texts)
    comments = (token.text for unit in units for token in unit.iter_tokens() if token.kind == "Comment")
    return Counter(comment.rstrip() for comment in comments)


def iter_lost_comments(change: adalyze.Change, deletes_code: bool) -> Iterator[str]:
    """With `deletes_code`, a comment may be deleted by an edit that also deletes code."""
    if deletes_code:
        for file in change.file_changes:
            removed_texts = (file.unit.text[edit.start : edit.end] for edit in file.edits if "--" not in edit.text)
            yield from (text for text in removed_texts if "--" in text and not collect_words(text))
    else:
        old_texts = [file.unit.text for file in change.file_changes]
        yield from count_comments(old_texts) - count_comments(list(change.new_texts.values()))


def iter_outcomes(bench: Bench, name: str, seed: int) -> Iterator[Outcome]:
    refactoring, generator = SEEDED_REFACTORINGS[name], random.Random(f"{seed} {name}")
    units = (unit for unit in bench.context.project_units() if unit.root)
    locations = [location for unit in units for location in refactoring.collect_locations(unit)]
    for location in generator.sample(locations, len(locations)):
        try:
            if (change := refactoring.apply(location, generator)) is not None:
                yield change
        except adalyze.RefactoringError as error:
            yield error


def iter_stub_outcomes(bench: Bench) -> Iterator[Outcome]:
    """Yield an outcome for each specification that has a body and that GNAT accepts."""
    source_directory = bench.directory / "src"
    bodies = sorted(source_directory.glob("*.adb"))
    hidden_bodies = [body.rename(body.with_suffix(".hidden")) for body in bodies]
    context = bench.open_project("")
    try:
        for specification in filter(Path.exists, (body.with_suffix(".ads") for body in bodies)):
            if not any("error" in message for message in bench.get_original_messages(specification.name)):
                try:
                    yield adalyze.stub_body(context.get_from_file(specification))
                except adalyze.RefactoringError as error:
                    yield error
    finally:
        for hidden_body, body in zip(hidden_bodies, bodies, strict=True):
            hidden_body.rename(body)


def measure_refactoring(bench: Bench, name: str, options: argparse.Namespace) -> Counter[str]:
    """Print the counts and the causes of refusals for the refactoring `name`, and return the counts."""
    counts, causes = Counter[str](), Counter[str]()
    is_stub, start_time = name == "stub-body", time.process_time()
    for outcome in iter_stub_outcomes(bench) if is_stub else iter_outcomes(bench, name, options.seed):
        if isinstance(outcome, adalyze.RefactoringError):
            counts["refused"] += 1
            causes[MESSAGE_DETAILS.sub("_", outcome.reasons[0].message)] += 1
            if options.verbose:
                print(f"{name}: {outcome.reasons[0].short_location}: {outcome.reasons[0].message}")
        elif not outcome and not is_stub:
            counts["unchanged"] += 1
        else:
            counts["accepted"] += 1
            defects = [*bench.iter_new_messages(outcome, is_stub), *["no body"] * (not outcome)]
            defects += (f"lost {text}" for text in iter_lost_comments(outcome, name in DELETING_REFACTORINGS))
            counts["defective"] += bool(defects)
            if defects or options.verbose:
                print(f"{name}: {defects[:3] or 'accepted'}\n{outcome.diff(bench.directory)[:2500]}", flush=True)
        if not is_stub and counts["accepted"] + counts["refused"] + counts["unchanged"] >= options.count:
            break
    print(f"{name}: {dict(counts)}, {time.process_time() - start_time:.0f} s without GNAT")
    print(*(f"{count:5} {cause}\n" for cause, count in causes.most_common()), sep="", end="", flush=True)
    return counts


def main() -> int:
    names = [*SEEDED_REFACTORINGS, "stub-body"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", nargs="+", help="aunit, xmlada, gnatcoll, or DIRECTORY[:DIRECTORY...]")
    parser.add_argument("--count", type=int, default=100, help="the locations of each refactoring in each corpus")
    parser.add_argument("--refactoring", action="append", choices=names)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--at-least", type=int, default=0, help="exit with 1 if fewer changes are accepted")
    parser.add_argument("--verbose", action="store_true", help="print every diff and refusal")
    options = parser.parse_args()
    total = Counter[str]()
    for corpus_name in options.corpora:
        print(f"== {corpus_name}")
        with tempfile.TemporaryDirectory() as directory:
            bench = Bench(load_corpus(corpus_name), Path(directory))
            for name in options.refactoring or names:
                total += measure_refactoring(bench, name, options)
    print(f"total: {total['accepted']} accepted, {total['defective']} defective, {total['refused']} refused")
    return int(total["defective"] > 0 or total["accepted"] < options.at_least)


if __name__ == "__main__":
    sys.exit(main())
