"""Compares the bug finders with the matching warnings of `gcc -gnatwa`.

python accuracy/bug_finders.py CORPUS... [--list] [--mutate SEED]

A warning is matched by a finding of its rule on the same line, or whose note is on that line: GNAT reports some at the
declaration. Only the bodies that GNAT accepts are compared. --list shows the findings that GNAT lacks.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from corpus import Corpus, load_corpus
from flow_mutations import create_mutated_corpus

import adalyze

WARNING_PATTERNS = {
    "uninitialized-read": r"referenced before it has a value|is read but never assigned",
    "unassigned-out-parameter": r"not set before return|is never assigned a value",
    "dead-store": r"useless assignment|modified by call|is assigned but never read",
    "could-be-constant": r"could be declared constant",
    "unreachable-code": r"unreachable code",
    "missing-return": r"statement missing following this statement",
    "null-dereference": r"null value not allowed here",
}


def collect_warnings(corpus: Corpus, file: Path) -> list[tuple[int, str]] | None:
    """Return the line and text of each of GNAT's warnings in `file`, or None if GNAT rejects it."""
    includes = [f"-I{directory}" for directory in corpus.search_path]
    with tempfile.TemporaryDirectory() as directory:
        for version in ("-gnat2012", "-gnat2022"):
            command = ["gcc", "-c", "-gnatc", "-gnatwa", "-gnata", version, *includes, str(file)]
            result = subprocess.run(command, cwd=directory, capture_output=True, encoding="latin-1")
            if result.returncode == 0:
                messages = re.findall(rf"(?m)^{re.escape(file.name)}:(\d+):\d+: warning: (.*)", result.stderr)
                return [(int(line), text) for line, text in messages]
    return None


def load_warnings(corpus: Corpus) -> dict[str, list[tuple[int, str]] | None]:
    path = corpus.work_directory / "warnings.json"
    if not path.exists():
        bodies = [file for file in corpus.files if file.suffix == ".adb"]
        path.write_text(json.dumps({str(file): collect_warnings(corpus, file) for file in bodies}))
    return json.loads(path.read_text())


def compare_corpus(corpus: Corpus, counts: Counter[tuple[str, str]], should_list: bool) -> None:
    context = adalyze.open_project(corpus.write_project_file())
    warnings_by_file = {file: warnings for file, warnings in load_warnings(corpus).items() if warnings is not None}
    counts["all", "bodies"] += len(warnings_by_file)
    for file, warnings in warnings_by_file.items():
        findings = adalyze.check(context.get_from_file(file), disable=["warnings"], enable=["bugs"])
        for failure in (finding for finding in findings if finding.rule == "rule-failure"):
            counts["all", "failures"] += 1
            print(failure)
        for rule, pattern in WARNING_PATTERNS.items():
            expected = {line: text for line, text in warnings if re.search(pattern, text)}
            reported_lines = set()
            for finding in (finding for finding in findings if finding.rule == rule):
                lines = {item.sloc_range.start.line for item in (finding, *finding.notes)}
                reported_lines |= lines
                counts[rule, "findings"] += 1
                counts[rule, "shared"] += bool(lines & expected.keys())
                if should_list:
                    label = "both" if lines & expected.keys() else "adalyze"
                    print(f"{label} {rule} {file}:{finding.sloc_range.start.line}: {finding.message}")
            counts[rule, "warnings"] += len(expected)
            counts[rule, "matched"] += len(expected.keys() & reported_lines)
            for line in sorted(expected.keys() - reported_lines) if should_list else ():
                print(f"gnat {rule} {file}:{line}: {expected[line]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", nargs="+", metavar="CORPUS")
    parser.add_argument("--list", action="store_true", help="print each finding, and each warning that is not matched")
    parser.add_argument(
        "--at-least", type=float, default=0, help="exit with 1 below this percentage of matched warnings"
    )
    parser.add_argument("--mutate", type=int, metavar="SEED", help="seed one defect in each subprogram of a copy")
    arguments = parser.parse_args()
    counts: Counter[tuple[str, str]] = Counter()
    for name in arguments.corpora:
        corpus = load_corpus(name)
        if arguments.mutate is not None:
            corpus = create_mutated_corpus(corpus, arguments.mutate)
        compare_corpus(corpus, counts, arguments.list)
    for rule in WARNING_PATTERNS:
        print(
            f"{rule}: {counts[rule, 'matched']} of {counts[rule, 'warnings']} warnings matched; "
            f"{counts[rule, 'findings']} findings, {counts[rule, 'shared']} of them also GNAT's"
        )
    matched, total = (sum(counts[rule, key] for rule in WARNING_PATTERNS) for key in ("matched", "warnings"))
    percentage = 100 * matched / total if total else 100
    print(f"{matched} of {total} warnings matched ({percentage:.1f}%) in {counts['all', 'bodies']} bodies")
    sys.exit(percentage < arguments.at_least or counts["all", "failures"] > 0)


if __name__ == "__main__":
    main()
