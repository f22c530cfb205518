"""The adalyze.yaml project manifest."""

import os
import re
from typing import NoReturn
lazy from collections.abc import Sequence
lazy from difflib import get_close_matches
lazy from pathlib import PurePath

import yaml

from adalyze.lexer.encoding import get_codec_name
from adalyze.lexer.errors import InvalidProject, UnknownCharset
from adalyze.providers.files import read_text, resolve_path
from adalyze.providers.naming import NamingScheme
lazy from adalyze.providers.discovery import discover_project_files
lazy from adalyze.providers.options import LoadOptions

FORMAT_VERSION = 1
_PROJECT_FILE_KEYS = ("project", "projects", "project_path", "scenario")
_DIRECTORY_KEYS = ("sources", "exclude", "naming")
_TOOL_KEYS = ("check", "line_length")
_KEYS = ("version", *_PROJECT_FILE_KEYS, *_DIRECTORY_KEYS, "charset", "target", "runtime", *_TOOL_KEYS)
_NAMING_KEYS = ("spec_suffix", "body_suffix", "separate_suffix", "dot_replacement")


class Manifest:
    """The YAML nodes of a manifest. Scalars are never converted, so `OS: no` stays "no" and `V: 1.10` stays "1.10"."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.directory = os.path.dirname(path)
        try:
            root = yaml.compose(read_text(path).rstrip("\x1a").replace("\f", " ").expandtabs(), yaml.SafeLoader)
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark
            location = f"{mark.line + 1}:{mark.column + 1}" if mark else "1:1"
            raise InvalidProject(f"{path}:{location}: not valid YAML: {error.problem}") from None
        except (yaml.YAMLError, RecursionError, ValueError) as error:
            raise InvalidProject(f"{path}: not valid YAML: {str(error).splitlines()[0]}") from None
        self.entries = self.get_mapping(root, _KEYS)
        version = self.get_scalar(self.entries.get("version"))
        if version not in (None, str(FORMAT_VERSION)):
            self.raise_error(self.entries["version"], f"unsupported version {version}: expected {FORMAT_VERSION}")
        for selector in ("project", "projects"):
            for key in (*_DIRECTORY_KEYS, "projects") if self.get_scalars(selector) else ():
                if key in self.entries and key != selector:
                    message = f'"{key}" cannot be combined with "{selector}", which defines the sources'
                    self.raise_error(self.entries[key], message)

    def format_diagnostic(self, node: yaml.Node, message: str) -> str:
        return f"{self.path}:{node.start_mark.line + 1}:{node.start_mark.column + 1}: {message}"

    def raise_error(self, node: yaml.Node, message: str) -> NoReturn:
        raise InvalidProject(self.format_diagnostic(node, message))

    def is_empty(self, node: yaml.Node) -> bool:
        if not node.tag.startswith("tag:yaml.org,2002:") or "/" in node.tag:
            self.raise_error(node, f"tags such as {node.tag} are not allowed")
        return node.value == "" and node.tag.endswith(":null")

    def get_mapping(self, node: yaml.Node | None, allowed_keys: Sequence[str] = ()) -> dict[str, yaml.Node]:
        """Return the entries of the mapping `node`. If `allowed_keys` is not empty, any other key is an error."""
        if node is None or self.is_empty(node):
            return {}
        if not isinstance(node, yaml.MappingNode):
            self.raise_error(node, 'expected a mapping of "key: value" entries')
        entries = {}
        for key_node, value in node.value:
            key = self.get_scalar(key_node) or ""
            if allowed_keys and key not in allowed_keys:
                close_matches = get_close_matches(key.lower(), allowed_keys, 1, 0.5)
                hint = (
                    f'did you mean "{close_matches[0]}"?'
                    if close_matches
                    else f"expected one of {', '.join(allowed_keys)}"
                )
                self.raise_error(key_node, f'unknown key "{key}": {hint}')
            if key in entries:
                self.raise_error(key_node, f'duplicate key "{key}"')
            entries[key] = value
        return entries

    def get_scalar(self, node: yaml.Node | None) -> str | None:
        if node is None or self.is_empty(node):
            return None
        if not isinstance(node, yaml.ScalarNode):
            self.raise_error(node, "expected a single value")
        return str(node.value)

    def get_scalars(self, key: str) -> dict[str, yaml.Node]:
        """Return the values of `key`, which takes a scalar or a list, each with its node."""
        node = self.entries.get(key)
        nodes = node.value if isinstance(node, yaml.SequenceNode) else [node]
        return {text: item for item in nodes if item and (text := self.get_scalar(item))}

    def get_charset(self) -> str | None:
        name = self.get_scalar(self.entries.get("charset"))
        try:
            return name and get_codec_name(name)
        except UnknownCharset:
            self.raise_error(self.entries["charset"], f'unknown charset "{name}"')

    def get_naming_scheme(self) -> NamingScheme | None:
        if "naming" not in self.entries:
            return None
        naming_entries = self.get_mapping(self.entries["naming"], _NAMING_KEYS)
        scheme = NamingScheme(
            **{
                key: self.get_scalar(node) or self.raise_error(node, f"{key} cannot be empty")
                for key, node in naming_entries.items()
            }
        )
        if scheme.spec_suffix in (scheme.body_suffix, scheme.separate_suffix):
            self.raise_error(self.entries["naming"], f'specs and bodies cannot share the suffix "{scheme.spec_suffix}"')
        return scheme

    @property
    def lists_sources(self) -> bool:
        return any(key in self.entries for key in _DIRECTORY_KEYS)

    @property
    def selects_project(self) -> bool:
        """Whether the manifest determines what is opened, as opposed to only configuring the tools."""
        keys = self.entries.keys() - {"version"}
        return not keys or not keys <= set(_TOOL_KEYS)

    def get_line_length(self) -> int | None:
        text = self.get_scalar(self.entries.get("line_length"))
        if text is not None and not re.fullmatch("[1-9][0-9]{0,4}", text):
            self.raise_error(self.entries["line_length"], f'line_length must be a positive integer, not "{text}"')
        return None if text is None else int(text)

    def get_scenario(self) -> dict[str, str]:
        nodes = self.get_mapping(self.entries.get("scenario"))
        return {name: self.get_scalar(node) or "" for name, node in nodes.items()}

    def get_load_options(self, overrides: LoadOptions) -> LoadOptions:
        """Return the options that the manifest sets. Those of `overrides` take precedence."""
        runtime = self.get_scalar(self.entries.get("runtime"))
        if runtime and os.path.isdir(runtime_directory := resolve_path(self.directory, runtime)):
            runtime = runtime_directory
        return overrides._replace(
            scenario_vars={**self.get_scenario(), **overrides.scenario_vars},
            target=overrides.target or self.get_scalar(self.entries.get("target")),
            runtime=overrides.runtime or runtime,
            project_path=tuple(resolve_path(self.directory, path) for path in self.get_scalars("project_path")),
            charset=self.get_charset(),
        )

    def get_member_files(self) -> list[str]:
        """Return the crate manifests and project files that `projects` matches, in the order of its patterns."""
        paths = discover_project_files(self.directory)
        member_files = []
        for pattern, node in self.get_scalars("projects").items():
            path = resolve_path(self.directory, pattern)
            glob = pattern.replace("\\", "/")
            matches = (
                [path]
                if os.path.isfile(path)
                else [
                    candidate
                    for candidate in paths
                    if PurePath(candidate).relative_to(self.directory).full_match(glob)
                    or os.path.dirname(candidate) == path
                ]
            )
            member_files += matches or self.raise_error(node, f'"{pattern}" matches no project file or crate')
        return list(dict.fromkeys(member_files)) or self.raise_error(self.entries["projects"], "projects is empty")
