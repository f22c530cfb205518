"""Incremental update of the index: finds the changed files and their dependents, and reindexes them.

A file depends, transitively, on the units that the resolver requested for it, including those that do not exist.
"""

import os
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple
lazy from sqlite3 import Connection

from adalyze.analysis.context import get_unit_table
from adalyze.analysis.fingerprints import compute_file_digest, format_file_settings, locate_unit_key
from adalyze.analysis.index.invalidation import invalidate_files
from adalyze.analysis.index.schema import FileRows, RowWriter
from adalyze.analysis.unit_table import STANDARD_FILE, TIMESTAMP_RESOLUTION_NANOSECONDS
lazy from adalyze.analysis.context import AnalysisContext


class _FileState(NamedTuple):
    is_project_file: bool
    settings: str
    stamp: str | None
    digest: str | None


def _read_stamp(path: str) -> tuple[str, int]:
    """Return a metadata string that detects changes to `path` without reading it, and its last change time in ns."""
    try:
        status = os.stat(path)
    except OSError, ValueError:
        return "missing", 0
    change_time_ns = max(status.st_mtime_ns, status.st_ctime_ns)
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}", change_time_ns


class IndexUpdate:
    """One update of the index. `context` must have no loaded unit, so that it reflects the files on disk."""

    def __init__(self, connection: Connection, context: AnalysisContext) -> None:
        self.connection = connection
        self.context = context
        self.start_time_ns = time.time_ns()
        self.project_files = set(get_unit_table(context).get_project_files())

    def update_files(self, extract_rows: Callable[[list[str]], Iterator[FileRows]]) -> list[str]:
        """Reindex the outdated project files with `extract_rows`, and return their paths."""
        connection = self.connection
        rows = connection.execute("SELECT path, is_project_file, settings, stamp, digest FROM files")
        stored_states = {os.fsdecode(path): _FileState(*state) for path, *state in rows}
        stored_states.pop(STANDARD_FILE, None)
        stamps = {path: _read_stamp(path) for path in self.project_files | stored_states.keys()}
        states = {path: self._compute_state(path, stamp, stored_states.get(path)) for path, stamp in stamps.items()}
        changed_files = {path for path, state in states.items() if not _is_unchanged(state, stored_states.get(path))}
        unit_paths = {
            key: path and os.fsdecode(path) for key, path in connection.execute("SELECT key, path FROM units")
        }
        relocated_keys = {key for key, path in unit_paths.items() if locate_unit_key(self.context, key) != path}
        # A file can be compared with its stored summary if nothing but its text changed.
        edited_files = {path for path in changed_files if _is_edited(states[path], stored_states.get(path))}
        outdated_files = invalidate_files(
            connection, self.context, changed_files, edited_files, relocated_keys, unit_paths
        )
        self._store_states(
            {
                path: state
                for path, state in states.items()
                if path not in outdated_files and state != stored_states[path]
            }
        )
        reindexed_files = sorted(outdated_files & self.project_files)
        if outdated_files or relocated_keys:
            writer = RowWriter(connection)
            for file_rows, path in zip(
                extract_rows(reindexed_files) if reindexed_files else (), reindexed_files, strict=True
            ):
                writer.insert_rows(path, file_rows)
            self._record_units(writer, {key for key in unit_paths if key not in relocated_keys})
            self._record_files(stamps, states)
        return reindexed_files

    def _compute_state(self, path: str, stamp: tuple[str, int], stored_state: _FileState | None) -> _FileState:
        digest = stored_state.digest if stored_state and stored_state.stamp == stamp[0] else compute_file_digest(path)
        is_stamp_reliable = stamp[1] < self.start_time_ns - TIMESTAMP_RESOLUTION_NANOSECONDS
        return _FileState(
            path in self.project_files,
            format_file_settings(self.context, path),
            stamp[0] if is_stamp_reliable else None,
            digest,
        )

    def _store_states(self, states: dict[str, _FileState]) -> None:
        self.connection.executemany(
            "UPDATE files SET is_project_file = ?, settings = ?, stamp = ?, digest = ? WHERE path = ?",
            [(*state, os.fsencode(path)) for path, state in states.items()],
        )

    def _record_units(self, writer: RowWriter, stored_keys: set[str]) -> None:
        requested_keys = {key for (key,) in self.connection.execute("SELECT DISTINCT key FROM requests")}
        self.connection.execute("DELETE FROM units WHERE key NOT IN (SELECT key FROM requests)")
        for key in requested_keys - stored_keys:
            path = locate_unit_key(self.context, key)
            self.connection.execute("REPLACE INTO units VALUES (?, ?)", (key, path and os.fsencode(path)))
        # Track changes to each unit's file, even if no row refers to it.
        for (path,) in self.connection.execute("SELECT path FROM units WHERE path NOT NULL").fetchall():
            writer.intern_file(os.fsdecode(path))

    def _record_files(self, stamps: dict[str, tuple[str, int]], states: dict[str, _FileState]) -> None:
        """Store the state of each newly inserted file.

        A file that may have been modified during the update gets no digest, so the next update reads it again.
        """
        new_states = {}
        for (encoded_path,) in self.connection.execute("SELECT path FROM files WHERE settings IS NULL").fetchall():
            path = os.fsdecode(encoded_path)
            if path != STANDARD_FILE:
                state = states.get(path) or self._compute_state(path, _read_stamp(path), None)
                stamp = _read_stamp(path)
                is_unmodified = stamp == stamps[path] if path in stamps else stamp[1] < self.start_time_ns
                new_states[path] = state if is_unmodified else state._replace(stamp=None, digest=None)
        self._store_states(new_states)


def _is_edited(state: _FileState, stored_state: _FileState | None) -> bool:
    if stored_state is None or stored_state.digest is None:
        return False
    return state._replace(stamp=None, digest=None) == stored_state._replace(stamp=None, digest=None)


def _is_unchanged(state: _FileState, stored_state: _FileState | None) -> bool:
    return stored_state is not None and state._replace(stamp=None) == stored_state._replace(stamp=None)
