"""The manifest of a crate, evaluated for the host."""

import os
import sys
from functools import cache
from typing import Any
lazy import platform

from adalyze.providers.alire_settings import CRATE_MANIFEST
from adalyze.providers.files import resolve_path
from adalyze.providers.predefined import get_host_target
lazy from adalyze.providers.toml_files import TomlTable

_LINUX_DISTRIBUTIONS = ("arch", "centos", "debian", "fedora", "gentoo", "rhel", "suse", "ubuntu")


class Crate:
    """A crate's directory and its manifest: its alire.toml, or its release entry in the lock file."""

    def __init__(self, directory: str, manifest: TomlTable, is_fetched: bool = False) -> None:
        self.directory = directory
        self.manifest_path = os.path.join(directory, CRATE_MANIFEST)
        self.manifest = manifest
        self.name = str(manifest.get("name", "")).lower()
        #: Whether Alire downloaded the crate, so that it is not the user's to edit.
        self.is_fetched = is_fetched

    def get_table(self, *keys: str) -> TomlTable:
        """Return the table that the path `keys` denotes, with each `case(...)` replaced by the host's alternative."""
        table = self.manifest
        for key in keys:
            table = merge_tables(table.get(key))
        return table

    @property
    def dependency_names(self) -> list[str]:
        return [name.lower() for name in self.get_table("depends-on")]

    @property
    def project_files(self) -> list[str]:
        names = [name for name in evaluate_host_cases(self.manifest.get("project-files")) if isinstance(name, str)]
        return [resolve_path(self.directory, name) for name in names or [f"{self.name}.gpr"]]

    def update_environment(self, environment: dict[str, str]) -> None:
        """Add the crate's variables to `environment`, without overriding a value that the user has set."""
        for name, value in self.get_table("gpr-set-externals").items():
            environment.setdefault(name, str(value))
        environment.setdefault(f"{self.name.upper()}_ALIRE_PREFIX", self.directory)
        for name in self.get_table("environment"):
            for action, raw_value in self.get_table("environment", name).items():
                value, old_value = str(raw_value).replace("${CRATE_ROOT}", self.directory), environment.get(name, "")
                parts = {"prepend": [value, old_value], "append": [old_value, value]}.get(action, [old_value or value])
                environment[name] = os.pathsep.join(filter(None, parts))


def merge_tables(value: Any) -> TomlTable:
    """Return the union of the tables in `value` that apply to the host. Subtables with one key are concatenated."""
    merged: TomlTable = {}
    for part in evaluate_host_cases(value):
        for key, item in part.items() if isinstance(part, dict) else ():
            merged[key] = [merged[key], item] if key in merged and isinstance(item, dict) else item
    return merged


def evaluate_host_cases(value: Any) -> list[Any]:
    """Flatten `value`, replacing each `case(...)` expression, such as `case(os)`, by the host's alternative."""
    items, pending = [], [value]
    for item in pending:
        if isinstance(item, list):
            pending += item
        elif isinstance(item, dict):
            items.append({key: part for key, part in item.items() if not key.startswith("case(")})
            for key, alternatives in item.items():
                if key.startswith("case(") and isinstance(alternatives, dict):
                    host_value = get_host_properties().get(key[5:-1], "").replace("_", "-")
                    matching_alternatives = (
                        part
                        for choices, part in alternatives.items()
                        if host_value in choices.lower().replace("_", "-").replace(" ", "").split("|")
                    )
                    pending.append(next(matching_alternatives, alternatives.get("...")))
        elif item is not None:
            items.append(item)
    return items


@cache
def get_host_properties() -> dict[str, str]:
    """Return the values of the variables of `case(...)` expressions, spelled as in generated files."""
    processor, _, system = get_host_target().partition("-")
    return {
        "os": system.replace("darwin", "macos").rstrip("0123456789"),
        "host-arch": "i686" if processor == "x86" else processor,
        "word-size": "bits_64" if sys.maxsize > 2**32 else "bits_32",
        "distribution": _get_distribution(),
    }


def _get_distribution() -> str:
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return "distribution_unknown"
    names = [release["ID"], *release.get("ID_LIKE", "").split()]
    return next((name for name in names if name in _LINUX_DISTRIBUTIONS), "distribution_unknown")
