"""The options with which a project is loaded."""

from typing import NamedTuple
lazy from collections.abc import Mapping


class LoadOptions(NamedTuple):
    """The settings of the caller, of an adalyze.yaml, and of the enclosing workspace."""

    scenario_vars: Mapping[str, str] = frozendict()
    target: str | None = None
    runtime: str | None = None
    project_path: tuple[str, ...] = ()
    charset: str | None = None
    #: The directories of the workspace's crates, by crate name.
    workspace_crates: Mapping[str, str] = frozendict()
    #: The paths of the workspace's project files, by lower-case file name.
    workspace_projects: Mapping[str, str] = frozendict()
