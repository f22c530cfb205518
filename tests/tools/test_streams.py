"""The behaviour of the command's process on terminals, on unwritable output and after failures."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest
from commands import run_adalyze
from contexts import EXAMPLE, write_files

ADALYZE = [sys.executable, "-m", "adalyze"]
needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX terminals and signals")


def run_on_terminal(directory, *arguments):
    controller, terminal = os.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1"}
    with subprocess.Popen([*ADALYZE, *arguments], cwd=directory, env=environment, stdout=terminal, stderr=terminal):
        os.close(terminal)
        output = b""
        with suppress(OSError):  # Linux reports the end of a terminal's output as EIO.
            while chunk := os.read(controller, 4096):
                output += chunk
    os.close(controller)
    return output.decode()


def render_lines(output):
    """Return the lines that a terminal shows for `output`, in which a carriage return starts an overwrite."""
    lines = []
    for line in output.split("\n"):
        visible_text = ""
        for segment in line.split("\r"):
            visible_text = segment + visible_text[len(segment) :]
        lines.append(visible_text.rstrip())
    return lines


@needs_posix
@pytest.mark.parametrize("arguments", [["sources"], ["check"], ["dump", "a\x1b[8m.ads"], ["metrics"]])
def test_terminal_receives_no_control_character_from_input(tmp_path, arguments):
    write_files(tmp_path, {"a\x1b[8m.ads": 'package A is X : String := "\x1b]0;title\x07"; Y : Unknown; end;'})
    output = run_on_terminal(tmp_path, *arguments)
    assert "\ufffd" in output
    assert not {"\x1b", "\x07"} & set(output)


@needs_posix
@pytest.mark.parametrize("output_format", ["text", "json"])
def test_progress_bar_is_shown_on_terminal_only_and_leaves_output_intact(output_format):
    arguments = ["xref", "--format", output_format]
    output = run_on_terminal(EXAMPLE, *arguments)
    piped = subprocess.run([*ADALYZE, *arguments], cwd=EXAMPLE, capture_output=True, text=True)
    assert "Resolving [" in output
    assert (render_lines(output), piped.stderr) == (piped.stdout.split("\n"), "")


def test_failed_write_exits_with_3(tmp_path):
    (tmp_path / "output").touch()
    with (tmp_path / "output").open("rb") as read_only_file:
        process = subprocess.run([*ADALYZE, "sources"], cwd=EXAMPLE, stdout=read_only_file, stderr=subprocess.PIPE)
    (message,) = process.stderr.decode().splitlines()
    assert (process.returncode, "cannot write to standard output" in message) == (3, True)


@pytest.mark.parametrize(
    ("statement", "status", "message"),
    [
        ("raise KeyError('name')", 3, "internal error: KeyError: 'name'"),
        ("raise concurrent.futures.BrokenExecutor", 3, "a worker process was killed"),
        ("raise MemoryError", 3, "out of memory"),
        pytest.param("signal.raise_signal(signal.SIGTERM)", 143, "", marks=needs_posix),
    ],
)
def test_failure_prints_one_line_and_unwinds_stack(statement, status, message):
    script = f"""
import concurrent.futures, signal
from adalyze.tools.cli import cli, main
def fail():
    try:
        {statement}
    finally:
        print("unwound")
cli.callback = fail
main()
"""
    process = subprocess.run([sys.executable, "-c", script, "sources"], capture_output=True, text=True)
    assert (process.returncode, process.stdout) == (status, "unwound\n")
    assert message in process.stderr
    assert len(process.stderr.splitlines()) == bool(message)


@pytest.mark.parametrize("output_format", ["text", "json"])
def test_dump_shows_large_static_value(tmp_path, output_format):
    write_files(tmp_path, {"a.ads": "package A is N : constant := 2 ** 16384; end;"})
    assert f"16#1{'0' * 4096}#" in run_adalyze(tmp_path, "dump", "a.ads:1:32", "--format", output_format).stdout
