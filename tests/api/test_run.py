"""`python -m adalyze.run`, and the module name `libadalang`."""

import subprocess
import sys

import pytest
from contexts import write_files

from adalyze import run

PRINT_NAME = "import libadalang; print(libadalang.__name__)"


def run_module(directory, *arguments):
    command = [sys.executable, "-m", "adalyze.run", *arguments]
    return subprocess.run(command, cwd=directory, capture_output=True, text=True, check=False)


def test_package_runs_as_main_and_its_subprocess_has_the_alias(tmp_path):
    main = f"""
        import subprocess, sys
        from .helper import libadalang
        print(__name__, libadalang.__name__, sys.argv[1:], flush=True)
        subprocess.run([sys.executable, "-c", {PRINT_NAME!r}])
        sys.exit(3)
    """
    write_files(tmp_path, {"tool/__init__.py": "", "tool/helper.py": "import libadalang", "tool/__main__.py": main})
    result = run_module(tmp_path, "-m", "tool", "-h")
    assert (result.returncode, result.stdout) == (3, "__main__ adalyze ['-h']\nadalyze\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["-m", "missing"], "no module named 'missing'"), (["-m"], "usage:"), (["--all"], "--all: unknown option")],
)
def test_invalid_command_line_exits_with_status_2(tmp_path, arguments, message):
    result = run_module(tmp_path, *arguments)
    assert result.returncode == 2 and message in result.stderr


@pytest.fixture
def run_option(tmp_path, monkeypatch):
    """Runs an option with `tmp_path` as the environment's site-packages."""
    monkeypatch.setattr(run.sysconfig, "get_path", lambda name: str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)

    def run_option(option):
        monkeypatch.setattr(sys, "argv", ["run", option])
        run.main()

    return run_option


def test_alias_is_installed_and_removed(tmp_path, run_option):
    run_option("--install-alias")
    run_option("--install-alias")
    assert subprocess.check_output([sys.executable, "-B", "-c", PRINT_NAME], cwd=tmp_path, text=True) == "adalyze\n"
    run_option("--remove-alias")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("option", ["--install-alias", "--remove-alias"])
def test_another_libadalang_module_is_left_intact(tmp_path, run_option, option):
    (tmp_path / "libadalang.py").write_text("VERSION = 26\n")
    with pytest.raises(SystemExit, match="2"):
        run_option(option)
    assert (tmp_path / "libadalang.py").read_text() == "VERSION = 26\n"
