"""The dependencies and the compiler of a crate, located among what Alire has already fetched or pinned."""

import os
import re
from typing import Any
lazy from collections.abc import Mapping

from adalyze.providers.alire.crate import Crate, evaluate_host_cases, merge_tables
from adalyze.providers.alire.versions import get_minimum_major_version
from adalyze.providers.alire_settings import CRATE_MANIFEST, AlireSettings
from adalyze.providers.files import list_directory, read_name_list, resolve_path
from adalyze.providers.toml_files import TomlTable, get_subtable, read_toml

_COMPILER_PATTERN = re.compile(r"gnat(_native|_external|_\w+_elf)?")
# GNAT Community is numbered by year, which cannot be compared with the version of GCC.
_FIRST_COMMUNITY_VERSION = 2000
_TOOL_CRATES = ("gprbuild", "gnatprove", "gnatcov", "gnattest", "make")


class Solution:
    """The crates that `root` depends on, transitively.

    A pin takes precedence over the lock file, which may be older. A dependency that neither locates is taken from the
    root's own cache, else from `workspace_crates`, which maps crate names to directories.
    """

    def __init__(self, root: Crate, workspace_crates: Mapping[str, str]) -> None:
        self.root = root
        self.settings = AlireSettings(root.directory)
        #: `root` first.
        self.crates = [root]
        #: By the name of the dependency, which differs from the name of a crate that `provides` it.
        self.crates_by_name = {root.name: root}
        #: The dependencies that have sources, but not on this machine.
        self.unfetched_names: list[str] = []
        #: The files that determine the solution, whether or not they exist.
        self.input_paths = [root.manifest_path, *self.settings.paths]
        self._local_cache = os.path.join(root.directory, "alire", "cache")
        self._build_hashes: dict[str, str] = {}
        self._read_build_hashes(root)
        self._states = self._read_lock_states()
        self._compiler_names: list[str] = []
        for crate in self.crates:
            self._add_pins(crate)
        for crate in self.crates:
            self._add_pins(crate)
            for name in crate.dependency_names:
                self._add_dependency(name, workspace_crates)
            if crate is self.crates[-1]:
                for name in self._states:
                    self._add_dependency(name, workspace_crates)

    def _add_crate(self, name: str, directory: str | None, release: TomlTable, is_fetched: bool) -> bool:
        if not (directory and os.path.isdir(directory)):
            return False
        manifest_path = os.path.join(directory, CRATE_MANIFEST)
        # A pinned directory without a manifest has only a project file, which is named after the crate.
        manifest = release or (
            read_toml(manifest_path) if os.path.isfile(manifest_path) else {"configuration": {"disabled": True}}
        )
        crate = Crate(directory, {"name": name} | manifest, is_fetched)
        self.crates_by_name[name] = self.crates_by_name.setdefault(crate.name, crate)
        if self.crates_by_name[name] is crate:
            self.crates.append(crate)
            self.input_paths.append(manifest_path)
            self._read_build_hashes(crate)
        return True

    def _add_pins(self, crate: Crate) -> None:
        for name, pin in crate.get_table("pins").items():
            if name.lower() not in self.crates_by_name:
                self._add_link(name.lower(), pin, crate.directory)

    def _add_link(self, name: str, pin: Any, base_directory: str) -> bool:
        if isinstance(pin, dict) and "url" in pin:
            pins_directory = os.path.join(self._local_cache, "pins")
            directory = os.path.join(pins_directory, f"{name}_{str(pin['commit'])[:8]}" if "commit" in pin else name)
            checkout = directory if os.path.isdir(directory) else os.path.join(pins_directory, name)
            return self._add_crate(name, resolve_path(checkout, str(pin.get("subdir", "."))), {}, True)
        if isinstance(pin, dict) and "path" in pin:
            directory = resolve_path(base_directory, str(pin["path"]).removeprefix("file:"))
            return self._add_crate(name, directory, {}, False)
        return False

    def _add_dependency(self, name: str, workspace_crates: Mapping[str, str]) -> None:
        if name in self.crates_by_name or name in self.unfetched_names or name in _TOOL_CRATES:
            return
        if _COMPILER_PATTERN.fullmatch(name):
            self._compiler_names.append(name)
            return
        state = self._states.get(name, {})
        release = get_subtable(state, "release")
        origin = merge_tables(release.get("origin"))
        if str(origin.get("url", "")).startswith(("system:", "external:")) or state.get("fulfilment") == "hinted":
            return
        if "link" in state:
            is_added = self._add_link(name, state["link"], self.root.directory)
        else:
            directory = self._find_release(str(release.get("name", name)).lower(), release, origin)
            is_added = self._add_crate(name, directory, release, True)
        if not (is_added or self._add_crate(name, workspace_crates.get(name), {}, False)):
            self.unfetched_names.append(name)

    def _read_lock_states(self) -> dict[str, TomlTable]:
        for subdirectory in ("alire", ""):
            path = os.path.join(self.root.directory, subdirectory, "alire.lock")
            self.input_paths.append(path)
            if os.path.isfile(path):
                states = evaluate_host_cases(get_subtable(read_toml(path), "solution").get("state"))
                return {str(state.get("crate", "")).lower(): state for state in states if isinstance(state, dict)}
        return {}

    def _read_build_hashes(self, crate: Crate) -> None:
        """Record the build hashes of the direct dependencies of `crate`, from lines dependency:NAME=VERSION=HASH."""
        path = os.path.join(crate.directory, "alire", "build_hash_inputs")
        self.input_paths.append(path)
        for line in read_name_list(path) if os.path.isfile(path) else ():
            if match := re.fullmatch(r"dependency:(\w+)=.*=(\w+)", line):
                self._build_hashes.setdefault(match[1], match[2])

    def _find_release(self, name: str, release: TomlTable, origin: TomlTable) -> str | None:
        """Return the directory of `release`, or None.

        Alire 2 unpacks a release in releases/ of its cache, and builds each configuration of it in a copy under
        builds/. Alire 1, and Alire 2 with dependencies.shared off, use the root's cache. Without a version from the
        lock file, only that cache is searched.
        """
        version, cache = str(release.get("version", "")), self.settings.cache_directory
        candidates = _find_deployments(os.path.join(self._local_cache, "dependencies"), name, version, origin)
        if not version:
            return candidates[0] if len(candidates) == 1 else None
        builds = [
            os.path.join(deployment, build_hash)
            for deployment in _find_deployments(os.path.join(cache, "builds"), name, version, origin)
            for build_hash in list_directory(deployment)[1]
        ]
        if self.settings.get_value("dependencies.shared") != "False":
            candidates[:0] = (build for build in builds if os.path.basename(build) == self._build_hashes.get(name))
        # Another root may have configured any other build differently, so the unconfigured sources are preferred.
        if len(builds) != 1 or name in self._build_hashes:
            candidates += _find_deployments(os.path.join(cache, "releases"), name, version, origin)
        candidates += sorted(builds, key=os.path.getmtime, reverse=True)
        return resolve_path(candidates[0], str(origin.get("subdir", "."))) if candidates else None

    def get_minimum_gnat_version(self) -> int:
        """Return the oldest major version of GNAT that all the crates accept; 0 if they accept any."""
        versions = (
            get_minimum_major_version(constraint)
            for crate in self.crates
            for name, constraint in crate.get_table("depends-on").items()
            if isinstance(constraint, str) and _COMPILER_PATTERN.fullmatch(name.lower())
        )
        return max((version for version in versions if version < _FIRST_COMMUNITY_VERSION), default=0)

    def find_compiler_directories(self) -> list[str]:
        """Return the bin directories of the installed compilers that the crates require, then of the default one."""
        releases = [get_subtable(self._states, name, "release") or {"name": name} for name in self._compiler_names]
        milestones = [(str(release.get("name")), str(release.get("version", ""))) for release in releases]
        if default_compiler := self.settings.get_value("toolchain.use.gnat"):
            name, _, version = default_compiler.partition("=")
            index = 0 if (name, "") in milestones else len(milestones)
            milestones.insert(index, (name, version))
        return [
            os.path.join(deployment, "bin")
            for name, version in dict.fromkeys(milestones)
            for directory in self.settings.toolchain_directories
            for deployment in reversed(_find_deployments(directory, name, version, {}))
        ]


def _find_deployments(cache_directory: str, name: str, version: str, origin: TomlTable) -> list[str]:
    """Return the directories NAME_VERSION_ID of a release in `cache_directory`; of any version if `version` is empty.

    The crates of one repository share a directory, which is named after the repository and ends with the commit.
    """
    hashes = [str(digest).partition(":")[2] for digest in evaluate_host_cases(origin.get("hashes"))]
    identifiers = tuple(text[:8] for text in ([str(origin["commit"])] if "commit" in origin else hashes))
    version_pattern = re.escape(re.split("[-+]", version)[0]) + "[-+_].*" if version else r"[0-9]+\.[0-9].*"
    name_pattern = re.compile(f"{re.escape(name)}_{version_pattern}")
    entries = [entry for entry in list_directory(cache_directory)[1] if entry.endswith(identifiers or "")]
    names = [entry for entry in entries if name_pattern.fullmatch(entry)]
    return [
        os.path.join(cache_directory, entry)
        for entry in names or (entries if identifiers and "subdir" in origin else ())
    ]
