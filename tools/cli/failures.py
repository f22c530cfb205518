"""Turns signals and unexpected exceptions into a one-line message and an exit status."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
lazy import traceback
lazy from concurrent.futures import BrokenExecutor

from adalyze.tools.cli.output import EXIT_FAILURE, print_message
from adalyze.tools.cli.streams import OutputError

TRACEBACK_VARIABLE = "ADALYZE_TRACEBACK"
# A shell reports a process that a signal ended with this number plus the signal's.
_SIGNAL_STATUS_BASE = 128
_EXIT_CLOSED_PIPE = _SIGNAL_STATUS_BASE + 13


def _exit_on_signal(signal_number: int, frame: FrameType | None) -> None:
    """Unwind the stack, so that a refactoring removes its temporary files and a pool stops its workers."""
    raise SystemExit(_SIGNAL_STATUS_BASE + signal_number)


def install_signal_handlers() -> None:
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), _exit_on_signal)


def _describe_failure(error: Exception) -> str:
    if isinstance(error, OutputError | OSError):
        return str(error)
    if isinstance(error, BrokenExecutor):
        return "a worker process was killed, possibly for lack of memory; -j1 uses a single process"
    if isinstance(error, MemoryError):
        return "out of memory"
    summary = " ".join(str(error).split())
    return f"internal error: {type(error).__name__}: {summary} (set {TRACEBACK_VARIABLE}=1 for a traceback)"


@contextmanager
def report_failures() -> Iterator[None]:
    """Flush standard output after the block, and exit with EXIT_FAILURE if either raises an exception."""
    try:
        try:
            yield
        finally:
            if sys.stdout is not None and not sys.stdout.closed:
                sys.stdout.flush()
    except Exception as error:
        if isinstance(error, OutputError) and error.is_closed_pipe:
            sys.exit(_EXIT_CLOSED_PIPE)
        with suppress(OSError):  # Standard error may be as unwritable as standard output.
            if os.environ.get(TRACEBACK_VARIABLE):
                traceback.print_exception(error)
            print_message(None, "error", _describe_failure(error))
        sys.exit(EXIT_FAILURE)
