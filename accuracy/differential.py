"""Applies refactorings at seeded locations in ACATS tests, and compares the tests' output before and after.

Each test checks itself and prints PASSED. It receives several changes in sequence and is then built and run with GNAT.
If the result differs, each intermediate state is built to find the responsible change.

Every module `differential_*.py` in this directory contributes a dictionary REFACTORINGS. Each value takes a context, a
unit and a random generator, and returns a Change, or None if the unit has no suitable location.
"""

import argparse
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

import adalyze

type Refactoring = Callable[[adalyze.AnalysisContext, adalyze.AnalysisUnit, random.Random], adalyze.Change | None]
type Sources = dict[str, bytes]

RUN_TIMEOUT_SECONDS = 3
BUILD_TIMEOUT_SECONDS = 120
TIMESTAMP = re.compile(r"\d\d-\d\d-\d\d \d\d:\d\d:\d\d")
PROJECT_TEXT = 'with "../support/support"; project Test is for Main use ("{main}.adb"); end Test;'
SUPPORT_PROJECT_TEXT = 'project Support is for Externally_Built use "true"; end Support;'


def load_refactorings() -> dict[str, Refactoring]:
    modules = (import_module(path.stem) for path in sorted(Path(__file__).parent.glob("differential_*.py")))
    return {name: refactoring for module in modules for name, refactoring in module.REFACTORINGS.items()}


class TestBench:
    """Builds and runs one test at a time in `work_directory`. The support packages are compiled once."""

    def __init__(self, acats_directory: Path, work_directory: Path) -> None:
        self.source_directory = work_directory / "test"
        self._support_directory = work_directory / "support"
        self._build_directory = work_directory / "build"
        self._main = ""
        self._support_directory.mkdir()
        split_units(sorted((acats_directory / "support").glob("*.a*")), self._support_directory)
        (self._support_directory / "support.gpr").write_text(SUPPORT_PROJECT_TEXT)
        self._run_command(["gnatmake", "-q", "-c", "-gnatws", "report.adb", "tctouch.adb"], self._support_directory)

    def load_test(self, path: Path) -> None:
        self._main = path.stem
        self.write_sources({})
        split_units([path], self.source_directory)

    def read_sources(self) -> Sources:
        return {path.name: path.read_bytes() for path in sorted(self.source_directory.glob("*.ad[sb]"))}

    def write_sources(self, sources: Sources) -> None:
        shutil.rmtree(self.source_directory, ignore_errors=True)
        self.source_directory.mkdir()
        (self.source_directory / "test.gpr").write_text(PROJECT_TEXT.format(main=self._main))
        for name, content in sources.items():
            (self.source_directory / name).write_bytes(content)

    def run_test(self, main: str) -> str:
        """Return the output of the test without its timestamp, or the reason why there is none."""
        shutil.rmtree(self._build_directory, ignore_errors=True)
        self._build_directory.mkdir()
        command = ["gnatmake", "-q", "-gnatws", "-gnat2012", "-gnato", f"-I{self._support_directory}"]
        build = self._run_command([*command, str(self.source_directory / f"{main}.adb")], self._build_directory)
        if build.returncode:
            return f"BUILD FAILED\n{build.stderr[:600]}"
        try:
            result = self._run_command([f"./{main}"], self._build_directory, RUN_TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired:
            return "TIMEOUT"
        return TIMESTAMP.sub("", result.stdout) + f"status {result.returncode}"

    @staticmethod
    def _run_command(
        command: list[str], directory: Path, timeout: int = BUILD_TIMEOUT_SECONDS
    ) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command, cwd=directory, stdin=subprocess.DEVNULL, capture_output=True, encoding="latin-1", timeout=timeout
        )


def split_units(files: list[Path], output_directory: Path) -> None:
    for file in files:
        subprocess.run(["gnatchop", "-q", "-w", file, output_directory], capture_output=True)


def iter_changes(
    bench: TestBench,
    refactorings: dict[str, Refactoring],
    round_count: int,
    generator: random.Random,
    counts: dict[str, Counter[str]],
) -> Iterator[tuple[str, str]]:
    """Attempt each refactoring `round_count` times, shuffled. Write each change, and yield its name and diff."""
    context = adalyze.open_project(bench.source_directory / "test.gpr", print_errors=False)
    for name in generator.sample(sorted(refactorings) * round_count, len(refactorings) * round_count):
        units = [unit for unit in context.project_units() if unit.root]
        [unit] = generator.choices(units, [len(unit.text) for unit in units])
        try:
            change = refactorings[name](context, unit, generator)
        except adalyze.RefactoringError:
            counts[name]["refused"] += 1
            continue
        if change:
            diff = change.diff(bench.source_directory)
            change.write()
            yield name, diff
        elif change is not None and change.skipped:
            counts[name]["refused"] += 1


def main() -> int:
    refactorings = load_refactorings()
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("acats", type=Path, help="the directory of the chapters and of support/")
    parser.add_argument("--count", type=int, default=1000, help="stop after this many accepted changes")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="start no test after this time")
    parser.add_argument("--refactoring", action="append", choices=sorted(refactorings))
    parser.add_argument("--test", action="append", help="run only this test, such as c41103b")
    parser.add_argument("--rounds", type=int, default=1, help="the attempts of each refactoring in each test")
    parser.add_argument("--min-files", type=int, default=1, help="skip tests with fewer compilation units")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    refactorings = {name: refactorings[name] for name in options.refactoring or refactorings}
    tests = sorted(path for path in options.acats.glob("c*/*.a*") if len(path.stem) == 7)
    tests = [path for path in tests if not options.test or path.stem in options.test]
    random.Random(options.seed).shuffle(tests)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    deadline, test_count = time.monotonic() + options.seconds, 0
    with tempfile.TemporaryDirectory() as work_directory:
        bench = TestBench(options.acats, Path(work_directory))
        for test in tests:
            if sum(counter["accepted"] for counter in counts.values()) >= options.count or time.monotonic() > deadline:
                break
            bench.load_test(test)
            if len(bench.read_sources()) < options.min_files:
                continue
            expected_output = bench.run_test(test.stem)
            if "PASSED" not in expected_output:
                continue
            test_count += 1
            generator = random.Random(f"{options.seed} {test.stem}")
            changes = iter_changes(bench, refactorings, options.rounds, generator, counts)
            states = [(*change, bench.read_sources()) for change in changes]
            is_equal = not states or bench.run_test(test.stem) == expected_output
            for name, diff, sources in states:
                counts[name]["accepted"] += 1
                if not is_equal:
                    bench.write_sources(sources)
                    if (output := bench.run_test(test.stem)) != expected_output:
                        counts[name]["altered"] += 1
                        print(f"{test.stem}: {name} alters the result:\n{diff[:1500]}\n{output[:700]}\n", flush=True)
                        break
    total = sum(counts.values(), Counter())
    for name, counter in [*sorted(counts.items()), (f"total in {test_count} tests", total)]:
        refused_share = counter["refused"] / max(1, counter["refused"] + counter["accepted"])
        print(f"{name}: {counter['accepted']} accepted, {counter['altered']} altered, {refused_share:.0%} refused")
    return int(total["altered"] > 0)


if __name__ == "__main__":
    sys.exit(main())
