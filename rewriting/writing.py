"""Writes several files atomically.

Each new content is first staged next to its target file, so a full disk is detected before any file changes. The files
are then swapped by renaming. A watchdog process restores the original files if this process dies meanwhile.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from adalyze.rewriting import rollback
from adalyze.rewriting.errors import Reason, RefactoringError


class NewContent(NamedTuple):
    filename: str
    new_filename: str
    data: bytes


def write_files_atomically(contents: Sequence[NewContent], check_preconditions: Callable[[], None]) -> None:
    """Write all of `contents` or none. Raises RefactoringError.

    `check_preconditions` is called after staging, and may raise to cancel the write.
    """
    transaction = _WriteTransaction()
    try:
        for content in contents:
            transaction.add_content(content)
        transaction.commit_steps(check_preconditions)
    except OSError as error:
        raise RefactoringError(
            [Reason(transaction.current_path, 0, 0, f"cannot be written: {error.strerror or error}")]
        ) from error


class _WriteTransaction:
    def __init__(self) -> None:
        self.current_path = ""
        self._steps: list[rollback.WriteStep] = []
        self._staging_functions: dict[str, Callable[[str], None]] = {}
        self._unique_id = os.urandom(4).hex()

    def add_content(self, content: NewContent) -> None:
        old_path, new_path, data = content
        self.current_path = old_path
        target = os.path.realpath(old_path)
        if new_path == old_path or os.path.islink(old_path):
            self._add_step(target, lambda staged_path: _save_file(staged_path, data, target))
        if new_path != old_path:
            if os.path.islink(old_path):
                self._add_step(new_path, lambda staged_path: os.symlink(os.readlink(old_path), staged_path))
            else:
                self._add_step(new_path, lambda staged_path: _save_file(staged_path, data, old_path))
            if os.path.lexists(old_path):
                self._add_step(old_path, None)

    def _add_step(self, path: str, stage_file: Callable[[str], None] | None) -> None:
        directory, name = os.path.split(path)
        stem = os.path.join(directory, f".{name[:50]}.{self._unique_id}-{len(self._steps)}")
        self._steps.append((path, f"{stem}.new" if stage_file else "", f"{stem}.old" if os.path.lexists(path) else ""))
        if stage_file:
            self._staging_functions[path] = stage_file

    def commit_steps(self, check: Callable[[], None]) -> None:
        watchdog = None
        try:
            for path, staged_path, _ in self._steps:
                self.current_path = path
                if staged_path:
                    self._staging_functions[path](staged_path)
            check()
            watchdog = _start_watchdog(self._steps)
        except BaseException:
            rollback.delete_files(*(staged_path for _, staged_path, _ in self._steps))
            raise
        outcome = ""
        try:
            for path, staged_path, backup_path in self._steps:
                self.current_path = path
                _swap_file(path, staged_path, backup_path)
            outcome = rollback.COMMITTED
        finally:
            if watchdog:
                watchdog.communicate(outcome)
            if outcome:
                rollback.delete_backups(self._steps)
            else:
                rollback.roll_back_steps(self._steps)


def _save_file(path: str, data: bytes, original_path: str) -> None:
    with open(path, "xb") as file:
        if os.path.exists(original_path):
            status = os.stat(original_path)
            for user_id in (-1, status.st_uid):
                with suppress(PermissionError, AttributeError):
                    os.chown(path, user_id, status.st_gid)
            shutil.copystat(original_path, path)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    # Build tools compare modification times, and copystat has restored the old one.
    os.utime(path)


def _swap_file(path: str, staged_path: str, backup_path: str) -> None:
    if backup_path and not (staged_path and _try_hard_link(path, backup_path)):
        os.replace(path, backup_path)
    if staged_path:
        os.replace(staged_path, path)


def _try_hard_link(path: str, backup_path: str) -> bool:
    """Create `backup_path` as a hard link, so that `path` is never missing. Return False if the file system cannot."""
    try:
        os.link(path, backup_path)
    except OSError:
        return False
    return True


def _start_watchdog(steps: list[rollback.WriteStep]) -> subprocess.Popen[str] | None:
    """Start the process that rolls back `steps` if this one dies.

    Return None for a single step, which one rename completes, and if there is no Python interpreter to start.
    """
    if len(steps) < 2 or not sys.executable or getattr(sys, "frozen", False):
        return None
    command = [sys.executable, "-I", "-S", rollback.__file__]
    watchdog = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, start_new_session=True
    )
    assert watchdog.stdin and watchdog.stdout
    try:
        print(json.dumps(steps), file=watchdog.stdin, flush=True)
        if not watchdog.stdout.readline():
            raise OSError("the rollback watchdog process did not start")
    except BaseException:
        watchdog.communicate()
        raise
    return watchdog
