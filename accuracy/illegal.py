"""Recall of `adalyze.check` on ACATS B tests: the fraction of the lines marked ERROR on which it reports an error.

python accuracy/illegal.py [--show] [--at-least PERCENT] [--support DIRECTORY] CHAPTER_DIRECTORY...

A test's files are checked in order, each with the units of the preceding files visible, as in a compiler. A marker
such as `-- ERROR: {2:7;1}` gives how many lines earlier the construct starts; the second figure accepts that range.
"""

import argparse
import re
import sys
from itertools import groupby
from pathlib import Path

import adalyze

ERROR_MARKER = re.compile(r"--\s*ERROR\b(?::?\s*\{(\d+):)?", re.IGNORECASE)
OPTIONAL_ERROR_MARKER = re.compile(r"--\s*(OPTIONAL|POSSIBLE) ERROR", re.IGNORECASE)


def collect_errors(file: Path, visible_files: list[Path]) -> list[adalyze.Finding]:
    context = adalyze.AnalysisContext(unit_provider=adalyze.UnitProvider.auto(visible_files))
    return adalyze.check(context.get_from_file(file), disable=["warnings"])


def score_chapter(directory: Path, support_files: list[Path], show: bool) -> float:
    """Print the scores of `directory`, and return the percentage of errors that are on the marked line."""
    marked_count = exact_count = in_range_count = unmarked_count = 0
    for _, group in groupby(sorted(directory.iterdir()), lambda file: file.name[:7]):
        files = list(group)
        for index, file in enumerate(files):
            lines = file.read_text("latin-1").split("\n")
            findings = collect_errors(file, [*files[index::-1], *files[index + 1 :], *support_files])
            reported_lines = {finding.sloc_range.start.line for finding in findings}
            expected_lines = set()
            for line_number, line in enumerate(lines, 1):
                if OPTIONAL_ERROR_MARKER.search(line):
                    expected_lines.add(line_number)
                elif (marker := ERROR_MARKER.search(line)) and line[: marker.start()].strip()[:2] not in ("--", ""):
                    span = set(range(line_number - int(marker[1] or 0), line_number + 1))
                    expected_lines |= span
                    marked_count += 1
                    exact_count += line_number in reported_lines
                    in_range_count += bool(span & reported_lines)
                    if show and line_number not in reported_lines:
                        print(f"missed {file.name}:{line_number}: {' '.join(line.split())}")
            for finding in findings:
                if finding.sloc_range.start.line not in expected_lines:
                    unmarked_count += 1
                    if show:
                        print(f"unmarked {file.name}:{finding.sloc_range.start.line}: {finding.message}")
    print(
        f"{directory.name}: {exact_count} of {marked_count} on the marked line ({exact_count / marked_count:.1%}), "
        f"{in_range_count} in the marked range ({in_range_count / marked_count:.1%}); "
        f"{unmarked_count} errors on other lines"
    )
    return 100 * exact_count / marked_count


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("directories", nargs="+", type=Path)
    parser.add_argument("--support", type=Path, help="the directory of the suite's support units")
    parser.add_argument("--show", action="store_true", help="list the missed and the unmarked lines")
    parser.add_argument("--at-least", type=float, default=0, help="exit 1 if a chapter's percentage is lower")
    arguments = parser.parse_args()
    support = sorted(arguments.support.iterdir()) if arguments.support else []
    scores = [score_chapter(chapter, support, arguments.show) for chapter in arguments.directories]
    sys.exit(min(scores) < arguments.at_least)
