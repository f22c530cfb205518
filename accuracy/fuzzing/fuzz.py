"""Coverage-guided fuzzing of one parser of the checkout: `fuzz.py TARGET CORPUS_DIRECTORY [libFuzzer options]`.

TARGET is ada, project, pattern, rule-options or lkql. The string constants of its tests seed the corpus and the
dictionary. A finding is an exception other than the parser's documented error, or libFuzzer's timeout. It requires
Python 3.14 with atheris and the dependencies of the package.
"""

import ast
import hashlib
import os
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

import atheris
from checkout_loader import ROOT, install_importer

WORK_DIRECTORY = tempfile.TemporaryDirectory()
FILE_NUMBERS = count()
SEARCHED_SOURCE = "procedure P (N : in out Integer) is begin if N > 1 then P (N => N); end if; N := N + 1; end P;"
# An input that may name a file outside WORK_DIRECTORY is skipped.
OUTSIDE_PATH = re.compile(rb'["=]\s*[/\\]|\.\.')
DICTIONARY_SIZE = 400


def fuzz_ada_parser(data):
    import adalyze

    unit = adalyze.AnalysisContext().get_from_buffer("fuzzed.adb", data)
    assert "".join(token.text for token in unit.iter_tokens()) == unit.text
    for node in unit.root.findall(adalyze.AdaNode) if unit.root else []:
        assert node.parent is not None


@cache
def get_searched_unit():
    import adalyze

    return adalyze.AnalysisContext().get_from_buffer("p.adb", SEARCHED_SOURCE)


def fuzz_pattern_parser(data):
    """The input is a pattern, and after a line feed a template."""
    import adalyze

    pattern, _, template = data.decode("latin-1").partition("\n")
    unit = get_searched_unit()
    with suppress(adalyze.PatternError, adalyze.RefactoringError):
        if list(adalyze.search(unit, pattern)):
            adalyze.replace(unit, pattern, template, check=False)


def read_as_file(name, data, read_file):
    if not OUTSIDE_PATH.search(data):
        path = Path(WORK_DIRECTORY.name, name)
        path.write_bytes(data)
        # A distinct modification time defeats the caches of file contents.
        os.utime(path, (0, next(FILE_NUMBERS)))
        read_file(path)


def fuzz_project_parser(data):
    import adalyze

    with suppress(adalyze.ProjectError):
        read_as_file("p.gpr", data, lambda path: adalyze.GPRProject(str(path), print_errors=False).source_files())


def fuzz_rules_reader(name, data):
    from adalyze.checks.lint.gnatcheck.reading import read_rules_file
    from adalyze.checks.rules import RuleError

    with suppress(RuleError):
        read_as_file(name, data, read_rules_file)


class Target(NamedTuple):
    function: Callable[[bytes], None]
    instrumented_prefixes: tuple[str, ...]
    test_files: str
    # Many constants are fragments, which this completes.
    seed_template: bytes = b"%b"


TARGETS = {
    "ada": Target(fuzz_ada_parser, ("lexer", "syntax.pars"), "tests/[sl][ye]*/test_*.py"),
    "project": Target(fuzz_project_parser, ("providers",), "tests/providers/test_gpr_*.py", b"project P is %b end P;"),
    "pattern": Target(fuzz_pattern_parser, ("rewriting.patterns",), "tests/rewriting/test_pattern_*.py"),
    "rule-options": Target(
        lambda data: fuzz_rules_reader("p.rules", data), ("checks.lint.gnatcheck",), "tests/**/test_rules_files.py"
    ),
    "lkql": Target(
        lambda data: fuzz_rules_reader("p.lkql", data),
        ("checks.lint.gnatcheck",),
        "tests/**/test_rules_files.py",
        b"val rules = @{%b}",
    ),
}


def collect_seeds(test_files):
    nodes = [node for file in ROOT.glob(test_files) for node in ast.walk(ast.parse(file.read_text()))]
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    return sorted(text.encode(errors="replace") for text in texts if len(text) > 3)


def write_dictionary(seeds, path):
    word_counts = Counter(word for seed in seeds for word in set(re.findall(rb"\w{2,30} ?|[^\w\s]{2,3}", seed)))
    words = ("".join(f"\\x{byte:02x}" for byte in word) for word, _ in word_counts.most_common(DICTIONARY_SIZE))
    path.write_text("".join(f'"{word}"\n' for word in words))


def main():
    if len(sys.argv) < 3 or sys.argv[1] not in TARGETS:
        sys.exit(__doc__)
    target, corpus_directory = TARGETS[sys.argv[1]], Path(sys.argv[2])
    install_importer(target.instrumented_prefixes)
    seeds = collect_seeds(target.test_files)
    corpus_directory.mkdir(parents=True, exist_ok=True)
    for seed in seeds + [target.seed_template % seed for seed in seeds]:
        (corpus_directory / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    dictionary_path = Path(WORK_DIRECTORY.name, "dictionary")
    write_dictionary(seeds, dictionary_path)
    # The imports must not count toward the timeout of the first input.
    target.function(b"$X + 1\n$X")
    options = [f"-dict={dictionary_path}", "-max_len=1000", "-timeout=120", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], *options, *sys.argv[2:]], target.function)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
