"""The diff of all the files of a change."""

import os
from collections.abc import Iterator
from pathlib import Path

from adalyze.rewriting import diffs
from adalyze.rewriting.errors import Reason, RefactoringError
from adalyze.rewriting.file_change import FileChange
from adalyze.rewriting.text_edits import TextEdit

_LINK_MODE = "120000"
_FILE_MODE = "100644"


def get_patch_root(files: list[FileChange]) -> str:
    """Return the current directory if it contains all of `files`, else their innermost common directory."""
    paths = (path for file in files for path in (os.path.realpath(file.filename), _get_entry_path(file.new_filename)))
    current_directory = os.path.realpath(os.curdir)
    directory = os.path.commonpath([os.path.dirname(path) for path in paths] or [current_directory])
    return current_directory if Path(directory).is_relative_to(current_directory) else directory


def format_patch(files: list[FileChange], root: str | os.PathLike[str] | None) -> str:
    directory = os.path.realpath(get_patch_root(files) if root is None else root)
    return "".join(header + hunks for file in files for header, hunks in _iter_git_diffs(file, directory, False))


def encode_patch(files: list[FileChange], root: str | os.PathLike[str] | None) -> bytes:
    directory = os.path.realpath(get_patch_root(files) if root is None else root)
    # `git apply` resolves the paths of git's format from the top of the work tree, and silently skips those that are
    # outside the current directory. It resolves those of the traditional format from the current directory.
    is_subdirectory = not Path(directory, ".git").exists() and any(
        (parent / ".git").exists() for parent in Path(directory).parents
    )
    return b"".join(
        os.fsencode(header) + hunks.encode("latin-1")
        for file in files
        for header, hunks in (
            _iter_traditional_diffs(file, directory) if is_subdirectory else _iter_git_diffs(file, directory, True)
        )
    )


def _get_entry_path(filename: str) -> str:
    """Return the real path of the directory entry `filename`, which may be a symbolic link."""
    directory, name = os.path.split(filename)
    return os.path.join(os.path.realpath(directory), name)


def _iter_git_diffs(file: FileChange, root: str, as_file_bytes: bool) -> Iterator[tuple[str, str]]:
    # Neither git nor patch follows symbolic links.
    target = os.path.relpath(os.path.realpath(file.filename), root)
    old_path, new_path = (os.path.relpath(_get_entry_path(path), root) for path in (file.filename, file.new_filename))
    hunks = file.format_hunks(as_file_bytes, file.edits)
    if file.is_new:
        yield diffs.format_git_header(None, new_path, True, _FILE_MODE), hunks
    elif old_path == new_path or old_path == target:
        yield diffs.format_git_header(target, target if old_path == new_path else new_path, bool(hunks)), hunks
    else:
        if hunks:
            yield diffs.format_git_header(target, target, True), hunks
        link = os.readlink(file.filename)
        link = os.fsencode(link).decode("latin-1") if as_file_bytes else link
        yield (
            diffs.format_git_header(old_path, None, True, _LINK_MODE),
            diffs.format_hunks(link, [TextEdit(0, len(link), "")]),
        )
        yield diffs.format_git_header(None, new_path, True, _LINK_MODE), diffs.format_hunks("", [TextEdit(0, 0, link)])


def _iter_traditional_diffs(file: FileChange, root: str) -> Iterator[tuple[str, str]]:
    old_path, new_path = (os.path.relpath(os.path.realpath(path), root) for path in (file.filename, file.new_filename))
    if file.filename == file.new_filename:
        yield diffs.format_paths(None if file.is_new else old_path, new_path), file.format_hunks(True, file.edits)
    elif os.path.islink(file.filename):
        message = "is a symbolic link, which a diff can rename only from the top directory of the git repository"
        raise RefactoringError([Reason(file.filename, 0, 0, message)])
    else:
        old_text, new_text = (file.old_source.encode(text).decode("latin-1") for text in (None, file.new_text))
        yield diffs.format_paths(old_path, None), diffs.format_hunks(old_text, [TextEdit(0, len(old_text), "")])
        yield diffs.format_paths(None, new_path), diffs.format_hunks("", [TextEdit(0, 0, new_text)])
