"""Detects changes of files and directories by polling their status."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# The minimum interval between two polls, as a multiple of the duration of the first.
_POLL_INTERVAL_FACTOR = 50

type _Stamp = tuple[int, int, int] | None


def _read_stamp(path: str) -> _Stamp:
    with suppress(OSError, ValueError):
        status = os.stat(path)
        # The change time reveals a copy that preserves the modification time.
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size
    return None


class FileStamps:
    """The recorded status of a set of paths, which need not exist."""

    def __init__(self, *paths: str) -> None:
        self._stamps = {path: _read_stamp(path) for path in paths}

    def __contains__(self, path: str) -> bool:
        return path in self._stamps

    def __iter__(self) -> Iterator[str]:
        return iter(self._stamps)

    def add_paths(self, *paths: str) -> None:
        """Record the status of the new ones among `paths`. An existing record is kept, so no change is missed."""
        self._stamps.update({path: _read_stamp(path) for path in paths if path not in self._stamps})

    def remove_path(self, path: str) -> None:
        self._stamps.pop(path, None)

    def take_changed_paths(self) -> list[str]:
        """Return the paths whose status differs from the recorded one, and record their new status."""
        changes = {path: stamp for path, recorded in self._stamps.items() if (stamp := _read_stamp(path)) != recorded}
        self._stamps |= changes
        return list(changes)


class PollTimer:
    """Limits a repeated poll to a small share of the elapsed time."""

    def __init__(self) -> None:
        self._next_time = 0.0

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._next_time

    def expire(self) -> None:
        self._next_time = 0.0

    @contextmanager
    def measure_poll(self) -> Iterator[None]:
        start_time = time.monotonic()
        try:
            yield
        finally:
            self._next_time = start_time + _POLL_INTERVAL_FACTOR * (time.monotonic() - start_time)
