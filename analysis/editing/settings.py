"""The settings that select the project of a workspace directory, from an editor or from `.als.json`."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from adalyze.lexer.errors import InvalidProject
from adalyze.providers.files import read_text

SETTINGS_FILE = ".als.json"
SETTINGS_SECTION = "ada"


class Settings(NamedTuple):
    """The project to load, and the options with which to load it."""

    #: Relative to the workspace directory. The default is the project found in that directory.
    path: str = ""
    scenario: tuple[tuple[str, str], ...] = ()
    subproject: str | None = None
    target: str | None = None
    runtime: str | None = None

    def override_with(self, overrides: Settings) -> Settings:
        """Return these settings, with each value and each scenario variable that `overrides` sets replaced."""
        return Settings(
            overrides.path or self.path,
            tuple((dict(self.scenario) | dict(overrides.scenario)).items()),
            overrides.subproject or self.subproject,
            overrides.target or self.target,
            overrides.runtime or self.runtime,
        )


def parse_settings(data: object) -> Settings | None:
    """Parse the JSON value `data`; return None if it has no setting. Raise ValueError for an invalid value.

    The settings may be at the top level, in the section "ada", or at the top level with the prefix "ada.".
    """
    section = data.get(SETTINGS_SECTION, data) if isinstance(data, dict) else None
    if not isinstance(section, dict):
        return None
    values = {key.removeprefix(f"{SETTINGS_SECTION}."): value for key, value in section.items()}
    if not values.keys() & {"projectFile", "scenarioVariables"}:
        return None
    # Lua does not distinguish an empty map from an empty list, so scenarioVariables may be [].
    path, scenario = values.get("projectFile") or "", values.get("scenarioVariables") or {}
    if not isinstance(path, str) or "\0" in path:
        raise ValueError(f"projectFile must be a path, not {json.dumps(path)}")
    if not isinstance(scenario, dict) or not all(isinstance(value, str | int) for value in scenario.values()):
        raise ValueError(f"scenarioVariables must map names to strings, not {json.dumps(scenario)}")
    return Settings(
        str(Path.from_uri(path)) if path.startswith("file:") else path,
        tuple((name, value if isinstance(value, str) else json.dumps(value)) for name, value in scenario.items()),
    )


def read_settings_file(directory: str) -> Settings:
    """Return the settings of the `.als.json` in `directory`, if there is one. Raises InvalidProject."""
    path = os.path.join(directory, SETTINGS_FILE)
    if not os.path.lexists(path):
        return Settings()
    text = read_text(path)
    try:
        return parse_settings(json.loads(text) if text.strip() else None) or Settings()
    except json.JSONDecodeError as error:
        raise InvalidProject(f"{path}:{error.lineno}:{error.colno}: invalid JSON: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise InvalidProject(f"{path}: {error}") from None
