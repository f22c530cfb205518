"""Rolls back an incomplete write.

This module runs in the writing process, or as a watchdog script that outlives that process if it is killed. It
therefore imports nothing from adalyze, depends only on the state on disk, and is idempotent.
"""

import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

#: The target path; the path of the staged content, or "" to delete the file; the backup path, or "" for a new file.
WriteStep = tuple[str, str, str]

COMMITTED = "done"


def roll_back_steps(steps: Sequence[WriteStep]) -> None:
    """Revert `steps`, then raise the first OSError, if any. A backup that cannot be restored is left on disk."""
    errors = []
    for path, staged_path, backup_path in reversed(steps):
        try:
            if os.path.lexists(backup_path):
                os.replace(backup_path, path)
            elif not backup_path and not os.path.lexists(staged_path):
                delete_files(path)
            delete_files(staged_path, backup_path)
        except OSError as error:
            errors.append(error)
    if errors:
        raise errors[0]


def delete_files(*paths: str) -> None:
    for path in filter(os.path.lexists, paths):
        os.unlink(path)


def delete_backups(steps: Sequence[WriteStep]) -> None:
    for _, _, backup_path in steps:
        with suppress(OSError):
            delete_files(backup_path)


def _run_watchdog() -> None:
    steps = json.loads(sys.stdin.readline())
    with suppress(OSError):
        os.write(sys.stdout.fileno(), b"\n")
    if sys.stdin.read() == COMMITTED:
        delete_backups(steps)
    else:
        roll_back_steps(steps)


if __name__ == "__main__":
    _run_watchdog()
