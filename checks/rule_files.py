"""Loads users' rules from Python files."""

import os
import sys
from pathlib import Path
from types import ModuleType
lazy from traceback import extract_tb

import attrs

from adalyze.checks.rules import Rule, RuleError


def load_rules(file: str | os.PathLike[str]) -> list[Rule]:
    """Execute the Python file `file`, and return the rules that it defines."""
    path = os.path.abspath(file)
    module = sys.modules[path] = ModuleType(path)
    module.__file__ = path
    try:
        exec(compile(Path(path).read_bytes(), path, "exec", dont_inherit=True), vars(module))
    except Exception as error:
        raise RuleError(f"cannot load the rules of {file}: {format_exception(error)}") from error
    rules = [attrs.evolve(value, source_file=path) for value in vars(module).values() if isinstance(value, Rule)]
    if not rules:
        raise RuleError(f"{file} has no function that is decorated with @adalyze.rule")
    return rules


def format_exception(error: BaseException) -> str:
    """Return the type and message of `error`, and the line of the rule's code from which it came."""
    # The frames of compiled modules have relative file names.
    own_directories = (os.path.dirname(__file__), __name__.rpartition(".")[0].replace(".", "/"))
    frames = [
        frame
        for frame in extract_tb(error.__traceback__)
        if os.path.dirname(frame.filename) not in own_directories and not frame.filename.startswith("<")
    ]
    has_location = frames and not isinstance(error, (SyntaxError, FileNotFoundError))
    location = f" ({frames[0].filename}, line {frames[0].lineno})" if has_location else ""
    return f"{type(error).__name__}: {error}{location}"
