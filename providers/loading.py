"""Loading of a project or a workspace from a path of any supported kind."""

import os
lazy from collections.abc import Mapping

from adalyze.lexer.errors import InvalidProject
from adalyze.providers.alire_settings import CRATE_MANIFEST as CRATE_MANIFEST, find_crate_directory
from adalyze.providers.discovery import MANIFEST as MANIFEST, find_project_description, find_root_descriptions
from adalyze.providers.files import cache_directory_listings, is_below, resolve_path
from adalyze.providers.options import LoadOptions
lazy from adalyze.providers.directory import load_directory, load_manifest_sources
lazy from adalyze.providers.discovery import discover_project_files
lazy from adalyze.providers.manifest import Manifest
lazy from adalyze.providers.messages import format_choices
lazy from adalyze.providers.project import Project
lazy from adalyze.providers.project_files import load_project_file
lazy from adalyze.providers.workspace import load_members


def load_project(
    path: str | os.PathLike[str] = ".",
    scenario_vars: Mapping[str, str] | None = None,
    target: str | None = None,
    runtime: str | None = None,
) -> Project:
    """Load one project: a GPR file, an adalyze.yaml, an alire.toml or a directory. Raises ProjectError.

    In a directory, the order of precedence is: adalyze.yaml, alire.toml, the root project file, the units that its
    files contain. Nothing is printed: non-fatal errors are in the result's `errors`.
    """
    return _load_path(os.fspath(path), LoadOptions(scenario_vars or {}, target, runtime), is_workspace=False)


def load_workspace(
    path: str | os.PathLike[str] | None = None,
    scenario_vars: Mapping[str, str] | None = None,
    target: str | None = None,
    runtime: str | None = None,
) -> Project:
    """Like `load_project`, but a directory stands for all the projects and crates under it.

    The default of `path` is the current directory, or the enclosing crate if that directory has no project of its own
    and its sources, if any, are the crate's.
    """
    options = LoadOptions(scenario_vars or {}, target, runtime)
    if path is not None:
        return _load_path(os.fspath(path), options, is_workspace=True)
    directory = os.getcwd()
    crate_directory = find_crate_directory(directory)
    if crate_directory is None or find_root_descriptions(directory) or discover_project_files(directory):
        return _load_path(directory, options, is_workspace=True)
    crate = _load_path(crate_directory, options, is_workspace=True)
    if any(is_below(file, directory) for file in crate.source_files()):
        return crate
    project = load_directory(directory, target, runtime)
    return project if project.source_files() else crate


@cache_directory_listings()
def _load_path(path: str, options: LoadOptions, is_workspace: bool) -> Project:
    is_directory = os.path.isdir(path) and not os.path.isfile(path + ".gpr")
    directory = os.path.abspath(path) if is_directory else os.path.dirname(os.path.abspath(path))
    is_manifest = not is_directory and path.lower().endswith((".yaml", ".yml"))
    manifest_path = os.path.abspath(path) if is_manifest else find_project_description(directory, (MANIFEST,))
    manifest = Manifest(manifest_path) if manifest_path else None
    project: Project
    if not (is_directory or is_manifest):
        project = load_project_file(path, options)
    elif manifest and manifest.selects_project:
        project = _load_manifest(manifest, options)
    elif is_workspace:
        project = load_members(directory, discover_project_files(directory), options)
    else:
        project = _load_root_project(directory, options)
    if manifest:
        project.apply_manifest(manifest)
    return project


def _load_root_project(directory: str, options: LoadOptions, manifest: Manifest | None = None) -> Project:
    descriptions = find_root_descriptions(directory, (CRATE_MANIFEST, "default.gpr"))
    if len(descriptions) > 1:
        choices = format_choices([*map(os.path.basename, descriptions)])
        raise InvalidProject(f"{directory}: the root project file is ambiguous: specify one of {choices}")
    if descriptions:
        return load_project_file(descriptions[0], options)
    if manifest:
        return load_manifest_sources(manifest, directory, options)
    return load_directory(directory, options.target, options.runtime)


def _load_manifest(manifest: Manifest, overrides: LoadOptions) -> Project:
    options, directory = manifest.get_load_options(overrides), manifest.directory
    if manifest.lists_sources:
        return load_manifest_sources(manifest, directory, options)
    if "projects" in manifest.entries:
        return load_members(directory, manifest.get_member_files(), options, includes_other_sources=False)
    project_name = manifest.get_scalar(manifest.entries.get("project")) or "."
    path = resolve_path(directory, project_name)
    if os.path.isdir(path):
        return _load_root_project(path, options, manifest)
    if not (os.path.isfile(path) or os.path.isfile(path + ".gpr")):
        manifest.raise_error(
            manifest.entries["project"], f'project "{project_name}" not found; searched in {directory}'
        )
    return load_project_file(path, options)
