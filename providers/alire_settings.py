"""Alire's settings, and the directories in which it stores fetched crates and toolchains."""

import os
lazy from pathlib import Path

from adalyze.lexer.errors import InvalidProject
from adalyze.providers.files import is_below, resolve_path
lazy from adalyze.providers.toml_files import TomlTable, get_subtable, read_toml

CRATE_MANIFEST = "alire.toml"
# The file names of Alire 2 and of Alire 1.
_SETTINGS_FILES = ("settings.toml", "config.toml")


class AlireSettings:
    """The user's settings, overridden by those of the crate in `crate_directory`. Raises InvalidProject."""

    def __init__(self, crate_directory: str | None = None) -> None:
        default_directory, default_cache = _get_default_directories()
        self.directory = os.environ.get("ALIRE_SETTINGS_DIR") or os.environ.get("ALR_CONFIG") or default_directory
        directories = [*([os.path.join(crate_directory, "alire")] if crate_directory else []), self.directory]
        #: The settings files in order of precedence, whether or not they exist.
        self.paths = [os.path.join(directory, name) for directory in directories for name in _SETTINGS_FILES]
        self._tables: list[TomlTable] = [read_toml(path) for path in self.paths if os.path.isfile(path)]
        self.cache_directory = self._get_directory("cache.dir") or (
            default_cache if self.directory == default_directory else os.path.join(self.directory, "cache")
        )
        #: The toolchain directories of Alire 2 and of Alire 1.
        self.toolchain_directories = [
            self._get_directory("toolchain.dir") or os.path.join(self.cache_directory, "toolchains"),
            os.path.join(self.directory, "cache", "dependencies"),
        ]

    def _get_directory(self, key: str) -> str:
        value = self.get_value(key)
        return value and resolve_path(os.getcwd(), value)

    def get_value(self, key: str) -> str:
        """Return the value of the dotted `key` as a string; empty if it is not set."""
        *parents, name = key.split(".")
        values = (get_subtable(table, *parents).get(name) for table in self._tables)
        return next((str(value) for value in values if value is not None), "")


def _get_default_directories() -> tuple[str, str]:
    """Return the default settings directory and cache directory."""
    home_directory, environment = os.path.expanduser("~"), os.environ
    if os.name == "nt":
        root = os.path.join(environment.get("LOCALAPPDATA") or f"{home_directory}/AppData/Local", "alire")
        return os.path.join(root, "settings"), os.path.join(root, "cache")
    return (
        os.path.join(environment.get("XDG_CONFIG_HOME") or f"{home_directory}/.config", "alire"),
        os.path.join(environment.get("XDG_DATA_HOME") or f"{home_directory}/.local/share", "alire"),
    )


def is_in_alire_cache(path: str) -> bool:
    """Whether `path` is in the shared cache, or in the alire/cache directory of a crate."""
    real_path = os.path.realpath(path)
    try:
        cache_directory = AlireSettings().cache_directory
    except InvalidProject:  # The error is reported when a crate is opened. Other projects do not depend on the file.
        cache_directory = _get_default_directories()[1]
    return ("alire" in real_path and Path(real_path).full_match("**/alire/cache/**")) or any(
        is_below(real_path, os.path.realpath(os.path.join(cache_directory, name))) for name in ("builds", "releases")
    )


def find_crate_directory(directory: str) -> str | None:
    """Return the nearest directory with an alire.toml, starting at the absolute `directory`, or None."""
    while not os.path.isfile(os.path.join(directory, CRATE_MANIFEST)):
        if directory == (directory := os.path.dirname(directory)):
            return None
    return directory
