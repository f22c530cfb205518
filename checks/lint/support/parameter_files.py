"""The text files that rule parameters name: headers and dictionaries."""

import os
from functools import lru_cache
from pathlib import Path


def read_parameter_file(path: Path) -> str:
    """Return the text of the file `path`, in UTF-8 or else Latin-1, with line feeds. Raises OSError."""
    if not path.is_file():
        raise FileNotFoundError(f"{path} is not a file")
    return _read_file(path, os.stat(path).st_mtime_ns)


def read_dictionary(path: Path) -> tuple[str, ...]:
    """Return the words of the file `path`, without its Ada comments. Raises OSError."""
    return _split_words(read_parameter_file(path))


@lru_cache(maxsize=32)
def _read_file(path: Path, modification_time: int) -> str:
    content = path.read_bytes()
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = content.decode("latin-1")
    return text.replace("\r\n", "\n").replace("\r", "\n")


@lru_cache(maxsize=32)
def _split_words(text: str) -> tuple[str, ...]:
    return tuple(word for line in text.split("\n") for word in line.partition("--")[0].split())
