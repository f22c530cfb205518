"""Path utilities, directory listing, and reading of project description files."""

import os
from contextlib import contextmanager
from contextvars import ContextVar
from fnmatch import fnmatch
lazy from collections.abc import Callable, Iterable, Iterator

from adalyze.lexer.errors import InvalidProject
lazy from adalyze.lexer.encoding import decode_bytes

MAX_PROJECT_FILE_BYTES = 16 * 1024 * 1024
MAX_ALTERNATIVES = 10_000

type _Listing = tuple[list[str], list[str]]
_listings_by_directory: ContextVar[dict[str, _Listing] | None] = ContextVar("listings_by_directory", default=None)


def get_absolute_paths(paths: Iterable[str | os.PathLike[str]] | str | os.PathLike[str]) -> list[str]:
    """Return `paths`, a single path or an iterable, as a list of absolute paths without duplicates."""
    path_list = [paths] if isinstance(paths, str | os.PathLike) else paths
    return list(dict.fromkeys(os.path.abspath(path) for path in path_list))


def resolve_path(directory: str, path: str) -> str:
    """Resolve `path` from a project file, with forward or backward slashes, against `directory`."""
    joined_path = os.path.join(directory, path.replace("\\", "/").replace("\0", "\ufffd"))
    normalized_path = os.path.normpath(joined_path)
    # If `directory` contains a symbolic link, ".." may denote the parent of the link's target.
    if ".." in path and not os.path.exists(normalized_path) and os.path.exists(joined_path):
        return os.path.realpath(joined_path)
    # gprbuild passes the bytes of a project file to the file system, so those of a Latin-1 file match unconverted.
    if not path.isascii() and os.name == "posix" and not os.path.exists(normalized_path):
        raw_path = os.path.normpath(os.path.join(directory, os.fsdecode(path.encode("latin-1", "replace"))))
        return raw_path if os.path.exists(raw_path) else normalized_path
    return normalized_path


def is_below(path: str, directory: str) -> bool:
    """Whether the normalized `path` is in `directory` or one of its subdirectories."""
    return path.startswith(os.path.join(directory, ""))


def is_hidden(name: str) -> bool:
    """Whether `name` is a hidden file, an editor's backup or lock file, or a main program from GNAT's binder."""
    return name.startswith((".", "#", "~", "b__", "b~")) or name.endswith("~")


def is_on_case_insensitive_file_system(path: str) -> bool:
    """Whether the existing file `path` can also be opened by its name in the opposite letter case."""
    directory, name = os.path.split(path)
    return is_same_file(path, os.path.join(directory, name.swapcase()))


def is_same_file(first: str, second: str) -> bool:
    try:
        return os.path.samefile(first, second)
    except OSError, ValueError:
        return False


def create_glob_matcher(patterns: Iterable[str]) -> Callable[[str], bool]:
    """Return a predicate that matches a name against GNAT `patterns`: shell globs with `{a,b}` and `[^a]`."""
    pending = list(patterns)
    expanded_patterns: list[str] = []
    while pending and len(expanded_patterns) < MAX_ALTERNATIVES:
        pattern = pending.pop()
        head, closing, tail = pattern.partition("}")
        head, opening, choices = head.rpartition("{")
        if opening and closing:
            pending += (head + choice + tail for choice in choices.split(","))
        else:
            expanded_patterns.append(pattern.replace("[^", "[!"))
    return lambda name: any(fnmatch(name, pattern) for pattern in expanded_patterns)


@contextmanager
def cache_directory_listings() -> Iterator[None]:
    """Have `list_directory` read each directory once during the block. Its results must not be modified."""
    listings = _listings_by_directory.get()
    with _listings_by_directory.set({} if listings is None else listings):
        yield


def list_directory(directory: str) -> _Listing:
    """Return the sorted names of the regular files and of the subdirectories of `directory`; empty if unreadable."""
    listings = _listings_by_directory.get()
    if listings is None:
        return _read_directory(directory)
    if directory not in listings:
        listings[directory] = _read_directory(directory)
    return listings[directory]


def _read_directory(directory: str) -> _Listing:
    files, subdirectories = [], []
    try:
        with os.scandir(directory) as entries:
            for entry in entries:
                try:
                    if entry.is_file():
                        files.append(entry.name)
                    elif entry.is_dir():
                        subdirectories.append(entry.name)
                except OSError:  # a symbolic link cycle
                    continue
    except OSError:
        pass
    return sorted(files), sorted(subdirectories)


def list_files(directory: str) -> list[str]:
    return list_directory(directory)[0]


def walk_directories(
    root: str, should_skip: Callable[[str], bool], max_depth: int | None = None
) -> Iterator[tuple[str, list[str]]]:
    """Yield each directory under `root` with its files, parents first, pruning the names that satisfy `should_skip`.

    Symbolic links are followed. Each directory is yielded once, by its real name if it has one under `root`.
    """
    visited: set[str] = set()
    roots = [root]
    for current_root in roots:
        pending = [(current_root, os.path.realpath(current_root))]
        while pending:
            directory, real_path = pending.pop()
            if real_path in visited:
                continue
            visited.add(real_path)
            files, subdirectories = list_directory(directory)
            yield directory, files
            if (
                max_depth is not None
                and directory[len(root.rstrip(os.sep)) :].rstrip(os.sep).count(os.sep) >= max_depth
            ):
                continue
            included_names = [name for name in subdirectories if not should_skip(name)]
            links = [name for name in included_names if os.path.islink(os.path.join(directory, name))]
            roots += (os.path.join(directory, name) for name in links)
            pending += (
                (os.path.join(directory, child), os.path.join(real_path, child))
                for child in reversed(included_names)
                if child not in links
            )


def read_text(path: str, charset: str | None = None) -> str:
    """Return the decoded text of a project file, list file or similar. Raises InvalidProject."""

    if not os.path.isfile(path):
        raise InvalidProject(f"{path}: {'not a regular file' if os.path.exists(path) else 'no such file'}")
    try:
        with open(path, "rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_PROJECT_FILE_BYTES:
                raise InvalidProject(f"{path}: larger than the limit of {MAX_PROJECT_FILE_BYTES >> 20} MiB")
            return decode_bytes(file.read(), charset).text
    except (OSError, UnicodeError) as error:
        raise InvalidProject(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}") from error


def read_name_list(path: str) -> list[str]:
    """Return the lines of the list file `path`, excluding blank lines and comments."""
    lines = (line.strip(" \t\x1a") for line in read_text(path).splitlines())
    return [line for line in lines if line and not line.startswith("--")]
