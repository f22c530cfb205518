"""Discovery of the manifests and project files in a directory."""

import os
lazy from collections.abc import Sequence

from adalyze.providers.alire_settings import CRATE_MANIFEST
from adalyze.providers.files import cache_directory_listings, is_hidden, list_directory, list_files
lazy from adalyze.providers.gpr.loading import find_root_projects

MANIFEST = "adalyze.yaml"
# The directories that package managers fill with other people's files.
_PACKAGE_DIRECTORIES = ("node_modules", "site-packages")


def find_project_description(directory: str, names: Sequence[str]) -> str | None:
    """Return the path of the first of the lower-case `names` that is in `directory`, in any letter case, or None."""
    actual_names = {name.lower(): name for name in list_files(directory)}
    return next((os.path.join(directory, actual_names[name]) for name in names if name in actual_names), None)


def find_root_descriptions(
    directory: str, preferred_names: Sequence[str] = (MANIFEST, CRATE_MANIFEST, "default.gpr")
) -> list[str]:
    """Return the first of `preferred_names` in `directory`, or else its candidates for the root project file."""
    if description := find_project_description(directory, preferred_names):
        return [description]
    paths = [os.path.join(directory, name) for name in list_files(directory) if _is_project_file(name)]
    return find_root_projects(paths) or paths if len(paths) > 1 else paths


@cache_directory_listings()
def discover_project_files(root: str) -> list[str]:
    """Return the crate manifests and project files under `root`, by increasing depth.

    Hidden directories, symbolic links to directories, and the working directory alire/ of a crate are not searched.
    """
    paths: list[str] = []
    directories = [root]
    for directory in directories:
        files = list_files(directory)
        paths += (os.path.join(directory, name) for name in [CRATE_MANIFEST] * (CRATE_MANIFEST in files))
        paths += (os.path.join(directory, name) for name in files if _is_project_file(name))
        directories += list_searched_subdirectories(directory)
    return paths


def list_searched_subdirectories(directory: str) -> list[str]:
    """Return the paths of the subdirectories of `directory` that may have members of a workspace."""
    files, subdirectories = list_directory(directory)
    return [
        path
        for name in subdirectories
        if not (is_hidden(name) or name in _PACKAGE_DIRECTORIES or (name == "alire" and CRATE_MANIFEST in files))
        and not os.path.islink(path := os.path.join(directory, name))
    ]


def _is_project_file(name: str) -> bool:
    return name.lower().endswith(".gpr") and not name.startswith((".", "#"))
