"""Reading of TOML files."""

import re
from typing import Any
lazy import tomllib

from adalyze.lexer.errors import InvalidProject
from adalyze.providers.files import read_text

type TomlTable = dict[str, Any]


def read_toml(path: str) -> TomlTable:
    """Return the root table of the file at `path`. Raises InvalidProject."""
    try:
        return tomllib.loads("\n".join(read_text(path).rstrip("\x1a").splitlines()))
    except (ValueError, RecursionError) as error:
        match = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", str(error))
        location, reason = (f":{match[2]}:{match[3]}", match[1]) if match else ("", str(error))
        raise InvalidProject(f"{path}{location}: not valid TOML: {reason}") from None


def get_subtable(table: TomlTable, *keys: str) -> TomlTable:
    """Return the table that the path `keys` denotes in `table`; empty if there is none."""
    for key in keys:
        value = table.get(key)
        table = value if isinstance(value, dict) else {}
    return table
