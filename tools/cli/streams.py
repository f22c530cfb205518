"""The standard streams of the command: a terminal receives no control character from the input, and a failed write to
a file or a pipe raises OutputError."""

import io
import re
import sys
from collections.abc import Buffer
from typing import ClassVar, TextIO

# C0 and C1 controls except tab and line feed, bidirectional overrides, and the undecodable bytes of a file name.
_CONTROL_RANGES = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff"
_CONTROL_CHARACTERS = re.compile(f"[{_CONTROL_RANGES}]")
_CONTROL_CHARACTERS_AND_LINE_FEED = re.compile(f"[{_CONTROL_RANGES}\n]")
_REPLACEMENT_CHARACTER = "\ufffd"


def sanitize_text(text: str) -> str:
    """Replace the control characters in the single line `text`, except tabs, with U+FFFD."""
    return _CONTROL_CHARACTERS_AND_LINE_FEED.sub(_REPLACEMENT_CHARACTER, text)


class OutputError(Exception):
    """Standard output cannot be written. It is not an OSError, which the commands handle as a fault of an input."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(f"cannot write to standard output: {cause.strerror}")
        self.is_closed_pipe = isinstance(cause, BrokenPipeError)


class _OutputFile(io.FileIO):
    """Raises OutputError once, and then discards its input, so that the flush at interpreter exit is silent."""

    _has_failed = False

    def write(self, data: Buffer, /) -> int:
        if self._has_failed:
            return memoryview(data).nbytes
        try:
            return super().write(data)
        except OSError as error:
            self._has_failed = True
            raise OutputError(error) from None


class TerminalStream(io.TextIOWrapper):
    """A stream to a terminal. The streams share one status line, which any other output erases."""

    _status_stream: ClassVar[TerminalStream | None] = None
    _status_text: ClassVar[str] = ""
    _is_at_line_start: ClassVar[bool] = True

    def write(self, text: str, /) -> int:
        self.write_styled(_CONTROL_CHARACTERS.sub(_REPLACEMENT_CHARACTER, text))
        return len(text)

    def write_styled(self, text: str) -> None:
        """Write `text` with its escape sequences. The caller has sanitized the parts that come from the input."""
        if text:
            if TerminalStream._status_stream is not None:
                TerminalStream._status_stream.show_status("")
            TerminalStream._is_at_line_start = text.endswith("\n")
            super().write(text)

    def show_status(self, text: str) -> None:
        """Replace the status line with `text`; "" erases it. Do nothing while a line of output is incomplete."""
        if text != TerminalStream._status_text and TerminalStream._is_at_line_start:
            super().write(f"\r{text.ljust(len(TerminalStream._status_text))}\r")
            self.flush()
            TerminalStream._status_stream, TerminalStream._status_text = self, text


def print_styled(text: str, stream: TextIO) -> None:
    """Print the line `text` with its colours. The caller has sanitized the parts that come from the input."""
    (stream.write_styled if isinstance(stream, TerminalStream) else stream.write)(f"{text}\n")


def configure_streams() -> None:
    """Replace `sys.stdout` and `sys.stderr`. The original objects stay open, as `sys.__stdout__` and its peer."""
    if isinstance(sys.stderr, io.TextIOWrapper) and sys.stderr.isatty():
        sys.stderr = TerminalStream(sys.stderr.buffer, sys.stderr.encoding, "backslashreplace", line_buffering=True)
    stdout = sys.stdout
    if stdout is None:
        raise OutputError(OSError(0, "it is closed"))
    if not isinstance(stdout, io.TextIOWrapper):
        return
    # Names and paths may contain characters that the output encoding cannot represent.
    errors = "surrogateescape" if stdout.encoding == "utf-8" else "backslashreplace"
    if stdout.isatty():
        sys.stdout = TerminalStream(stdout.buffer, stdout.encoding, errors, line_buffering=True)
    else:
        file = io.BufferedWriter(_OutputFile(stdout.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(file, stdout.encoding, errors, line_buffering=stdout.write_through)
