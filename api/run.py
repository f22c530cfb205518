"""Runs a program in which `import libadalang` imports adalyze.

usage: python -m adalyze.run SCRIPT [ARGUMENT...]
       python -m adalyze.run -m MODULE [ARGUMENT...]
       python -m adalyze.run --install-alias | --remove-alias

--install-alias makes `import libadalang` import adalyze in this Python environment, for every program.
"""

import os
import runpy
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

import adalyze

_ALIAS_FILENAME = "libadalang.py"
_ALIAS_SOURCE = '''"""An alias of adalyze. `python -m adalyze.run --remove-alias` removes it."""

import sys

import adalyze

sys.modules[__name__] = adalyze
'''


def _exit_with_error(message: str) -> NoReturn:
    print(f"adalyze.run: {message}", file=sys.stderr)
    sys.exit(2)


def _is_alias(path: Path) -> bool:
    return path.is_file() and path.read_bytes().splitlines()[:1] == _ALIAS_SOURCE.encode().splitlines()[:1]


def _install_alias(path: Path) -> None:
    existing = find_spec("libadalang")
    if existing is not None and not (existing.origin and _is_alias(Path(existing.origin))):
        _exit_with_error(f"a module named libadalang already exists ({existing.origin or 'a namespace package'})")
    path.write_text(_ALIAS_SOURCE, encoding="utf-8")
    print(f"wrote {path}")


def _remove_alias(path: Path) -> None:
    if not _is_alias(path):
        _exit_with_error(f"{path} is not an alias that --install-alias wrote")
    path.unlink()
    print(f"removed {path}")


@contextmanager
def _provide_alias() -> Iterator[None]:
    """Provide the module name `libadalang` to this process, and to the Python processes that it starts."""
    sys.modules["libadalang"] = adalyze
    with tempfile.TemporaryDirectory(prefix="adalyze-", ignore_cleanup_errors=True) as directory:
        Path(directory, _ALIAS_FILENAME).write_text(_ALIAS_SOURCE, encoding="utf-8")
        sys.path.insert(0 if sys.flags.safe_path else 1, directory)
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [directory, os.environ.get("PYTHONPATH")]))
        yield


def _run_script(script: str, arguments: list[str]) -> None:
    if not os.path.exists(script):
        _exit_with_error(f"{script}: {'unknown option' if script.startswith('-') else 'no such file'}")
    sys.argv = [script, *arguments]
    # Like `python SCRIPT`: the script's directory replaces the current directory that -m added.
    sys.path[: 0 if sys.flags.safe_path else 1] = [os.path.dirname(os.path.realpath(script))]
    with _provide_alias():
        runpy.run_path(script, run_name="__main__")


def _run_module(module: str, arguments: list[str]) -> None:
    sys.argv = [module, *arguments]
    with _provide_alias():
        if not module.partition(".")[0] or find_spec(module.partition(".")[0]) is None:
            _exit_with_error(f"-m: no module named {module!r}")
        runpy.run_module(module, run_name="__main__", alter_sys=True)


def main() -> None:
    match sys.argv[1:]:
        case [] | ["-m"]:
            print(__doc__, file=sys.stderr)
            sys.exit(2)
        case ["-h" | "--help", *_]:
            print(__doc__)
        case ["--install-alias" | "--remove-alias" as option]:
            path = Path(sysconfig.get_path("purelib"), _ALIAS_FILENAME)
            try:
                (_install_alias if option == "--install-alias" else _remove_alias)(path)
            except OSError as error:
                _exit_with_error(f"{path}: {error.strerror}")
        case ["-m", module, *arguments]:
            _run_module(module, arguments)
        case [script, *arguments]:
            _run_script(script, arguments)


if __name__ == "__main__":
    main()
