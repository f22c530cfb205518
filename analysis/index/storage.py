"""The index file. If it is corrupt or inaccessible, the index is rebuilt or kept in memory, so no query fails."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress

from adalyze.analysis.index.schema import FORMAT_VERSION, SCHEMA

# The maximum wait for another process to release its lock on the file.
LOCK_TIMEOUT_SECONDS = 120
# After each transaction, the file's mtime is rounded down to a multiple of this. SQLite has no checksums, so any other
# mtime is the only evidence that another program has written to the file.
_MTIME_MULTIPLE_NANOSECONDS = 10 * 10**9


class _InvalidIndexError(Exception):
    """The index file is corrupt, or has another format version or fingerprint."""


class Storage:
    def __init__(self, path: str, fingerprint: str) -> None:
        self.path = path
        self._fingerprint = fingerprint
        self._memory_connection: sqlite3.Connection | None = None
        #: The error that caused the fallback to memory; None while the index is on disk.
        self.fallback_reason: str | None = None

    def run_transaction[Result](self, operation: Callable[[sqlite3.Connection], Result]) -> Result:
        """Run `operation` in one exclusive transaction, since another process may index another scenario."""
        for is_last_attempt in (False, True) if self._memory_connection is None else ():
            try:
                try:
                    return self._run_on_disk(operation)
                except (_InvalidIndexError, sqlite3.DatabaseError) as error:
                    if is_last_attempt or _is_access_error(error):
                        raise
                    os.truncate(self.path, 0)
            except (_InvalidIndexError, sqlite3.DatabaseError, OSError) as error:
                self.fallback_reason = (
                    f"cannot write the index {self.path}: {getattr(error, 'strerror', None) or error}"
                )
                break
        if self._memory_connection is None:
            self._memory_connection = self._copy_to_memory()
        return self._run_on_connection(self._memory_connection, operation)

    def _run_on_disk[Result](self, operation: Callable[[sqlite3.Connection], Result]) -> Result:
        os.makedirs(os.path.dirname(self.path), mode=0o700, exist_ok=True)
        with closing(sqlite3.connect(self.path, timeout=0.1, isolation_level=None)) as connection:
            _begin_exclusive_transaction(connection)
            # Keep the lock after the commit, so that no other process opens the file before its mtime is rounded.
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            if _has_tables(connection) and not self._is_valid_index(connection):
                raise _InvalidIndexError("the file is corrupt")
            result = self._run_on_connection(connection, operation)
            mtime_ns = os.stat(self.path).st_mtime_ns
            if mtime_ns % _MTIME_MULTIPLE_NANOSECONDS:
                os.utime(self.path, ns=(mtime_ns, mtime_ns - mtime_ns % _MTIME_MULTIPLE_NANOSECONDS))
            return result

    def _is_valid_index(self, connection: sqlite3.Connection) -> bool:
        return (
            os.stat(self.path).st_mtime_ns % _MTIME_MULTIPLE_NANOSECONDS == 0
            and connection.execute("PRAGMA user_version").fetchone() == (FORMAT_VERSION,)
            and connection.execute("SELECT fingerprint FROM origin").fetchall() == [(self._fingerprint,)]
        )

    def _run_on_connection[Result](
        self, connection: sqlite3.Connection, operation: Callable[[sqlite3.Connection], Result]
    ) -> Result:
        if not connection.in_transaction:
            connection.execute("BEGIN")
        with connection:
            if not _has_tables(connection):
                for statement in (*SCHEMA.split(";"), f"PRAGMA user_version = {FORMAT_VERSION}"):
                    connection.execute(statement)
                connection.execute("INSERT INTO origin VALUES (?)", (self._fingerprint,))
            return operation(connection)

    def _copy_to_memory(self) -> sqlite3.Connection:
        """Return an in-memory database, initialized from the index file if that is readable and valid."""
        memory_connection = sqlite3.connect(":memory:", isolation_level=None)
        with suppress(sqlite3.DatabaseError, OSError), closing(sqlite3.connect(self.path, timeout=0)) as connection:
            connection.execute("BEGIN")
            if _has_tables(connection) and self._is_valid_index(connection):
                connection.backup(memory_connection)
        return memory_connection


def _begin_exclusive_transaction(connection: sqlite3.Connection) -> None:
    """Begin an exclusive transaction on `connection`. Poll, since Ctrl-C cannot interrupt SQLite's lock wait."""
    deadline = time.monotonic() + LOCK_TIMEOUT_SECONDS
    while not connection.in_transaction:
        try:
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise


def _has_tables(connection: sqlite3.Connection) -> bool:
    return connection.execute("SELECT 1 FROM sqlite_master").fetchone() is not None


def _is_access_error(error: Exception) -> bool:
    """Return whether `error` means that the file is locked or not writable, which does not imply corruption."""
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return primary_code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM)
