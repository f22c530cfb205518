"""Naming schemes: conversion between unit names and file names."""

import os
from functools import lru_cache
from typing import NamedTuple
lazy from collections.abc import Iterable, Mapping

from adalyze.lexer.token_kinds import RESERVED_WORDS
from adalyze.providers.base import AnalysisUnitKind, SourceSettings, UnitProvider, is_unit_name, normalize_unit_name
from adalyze.providers.files import get_absolute_paths, list_files
from adalyze.providers.krunch import get_predefined_stems

SPEC = AnalysisUnitKind.unit_specification
BODY = AnalysisUnitKind.unit_body
CASINGS = ("lowercase", "uppercase", "mixedcase")
# GNAT's tools ignore a file whose unit name would contain a reserved word of Ada 95.
_ADA_95_RESERVED_WORDS = frozenset(RESERVED_WORDS) - {"interface", "overriding", "parallel", "some", "synchronized"}

#: A lower-case unit name and the unit kind.
UnitKey = tuple[str, AnalysisUnitKind]


def describe_unit(unit_key: UnitKey) -> str:
    return f'the {"spec" if unit_key[1] == SPEC else "body"} of unit "{unit_key[0].title()}"'


class NamingScheme(NamedTuple):
    """The rules that derive a file name from a unit name. The defaults are GNAT's."""

    spec_suffix: str = ".ads"
    body_suffix: str = ".adb"
    dot_replacement: str = "-"
    casing: str = "lowercase"
    separate_suffix: str | None = None

    def fold_case(self) -> NamingScheme:
        """Return the equivalent scheme for lower-cased file names."""
        spec, body, dot, _, separate = self
        return NamingScheme(spec.lower(), body.lower(), dot.lower(), "lowercase", separate and separate.lower())

    def get_suffixes(self, kind: AnalysisUnitKind) -> list[str]:
        if kind == SPEC:
            return [self.spec_suffix]
        if self.separate_suffix in (None, self.body_suffix):
            return [self.body_suffix]
        return [self.body_suffix, self.separate_suffix or ""]

    def get_file_names(self, name: str, kind: AnalysisUnitKind) -> list[str]:
        """Return the candidate file names for the lower-case unit `name`, the canonical one first."""
        stems = [name.replace(".", self.dot_replacement)]
        if self.dot_replacement == "-":
            # Children of A, G, I and S get a tilde, to avoid collisions with the predefined library's files.
            if name[:2] in ("a.", "g.", "i.", "s."):
                stems.insert(0, f"{name[0]}~{stems[0][2:]}")
            stems += get_predefined_stems(name)
        if self.casing != "lowercase":
            stems = [stem.upper() if self.casing == "uppercase" else stem.title() for stem in stems]
        return [stem + suffix for stem in dict.fromkeys(stems) for suffix in self.get_suffixes(kind)]

    @lru_cache(maxsize=16384)  # noqa: B019 - A scheme is a tuple of strings.
    def parse_file_name(self, file_name: str) -> UnitKey | None:
        """Return the lower-case name and the kind of the unit that the scheme maps to `file_name`, or None."""
        suffix, kind = "", SPEC
        for candidate, candidate_kind in (
            (self.separate_suffix, BODY),
            (self.body_suffix, BODY),
            (self.spec_suffix, SPEC),
        ):
            if candidate and len(candidate) >= len(suffix) and file_name.endswith(candidate):
                suffix, kind = candidate, candidate_kind
        stem = file_name[: -len(suffix)]
        if not stem or (self.dot_replacement != "." and "." in stem):
            return None
        if self.casing != "mixedcase" and stem != (stem.lower() if self.casing == "lowercase" else stem.upper()):
            return None
        name = stem.replace(self.dot_replacement, ".").lower()
        if name[0] in "agis" and self[:3] == (".ads", ".adb", "-"):
            if name[1:2] == "~":
                name = f"{name[0]}.{name[2:]}"
            elif name[1:3] == "__":
                name = f"{name[0]}.{name[3:]}"
        return (name, kind) if is_unit_name(name) and _ADA_95_RESERVED_WORDS.isdisjoint(name.split(".")) else None


def get_include_path(environment: Mapping[str, str]) -> list[str]:
    """Return the directories that GNAT searches for sources because of the variables in `environment`."""
    return [directory for directory in environment.get("ADA_INCLUDE_PATH", "").split(os.pathsep) if directory]


class NamingConventionProvider(UnitProvider):
    """Finds a unit by its file name, searching `directories` in order.

    The default is GNAT's naming scheme in the current directory, including the krunched names of the predefined
    library. File names match case-insensitively, and an exact match takes precedence.
    """

    def __init__(
        self,
        directories: Iterable[str | os.PathLike[str]] | str | os.PathLike[str] = (".",),
        spec_suffix: str = ".ads",
        body_suffix: str = ".adb",
        dot_replacement: str = "-",
        separate_suffix: str | None = None,
        charset: str | None = None,
    ) -> None:
        if not (spec_suffix and body_suffix and dot_replacement):
            raise ValueError(
                "spec_suffix, body_suffix and dot_replacement must not be empty: "
                f"got {spec_suffix!r}, {body_suffix!r} and {dot_replacement!r}"
            )
        if spec_suffix == body_suffix:
            raise ValueError(f"spec_suffix and body_suffix must differ: both are {spec_suffix!r}")
        self.directories = get_absolute_paths(directories)
        self.scheme = NamingScheme(spec_suffix, body_suffix, dot_replacement, separate_suffix=separate_suffix)
        self._settings = SourceSettings(charset)
        self._folded_listings: dict[str, dict[str, str]] = {}

    def find(self, name: str, kind: AnalysisUnitKind) -> str | None:
        file_names = self.scheme.get_file_names(normalize_unit_name(name), kind)
        for directory in self.directories:
            for file_name in file_names:
                if os.path.isfile(path := os.path.join(directory, file_name)):
                    return path
        for directory in self.directories:
            if directory not in self._folded_listings:
                self._folded_listings[directory] = {
                    actual_name.lower(): actual_name for actual_name in list_files(directory)
                }
            for file_name in file_names:
                actual_name = self._folded_listings[directory].get(file_name.lower())
                if actual_name and os.path.isfile(path := os.path.join(directory, actual_name)):
                    return path
        return None

    def expected_file(self, name: str, kind: AnalysisUnitKind) -> str | None:
        file_name = self.scheme.get_file_names(normalize_unit_name(name), kind)[0]
        return os.path.join(self.directories[0], file_name) if self.directories else None

    def settings_for(self, filename: str) -> SourceSettings:
        return self._settings

    def get_searched_directories(self) -> list[str]:
        return self.directories

    def source_files(self) -> list[str]:
        folded_scheme = self.scheme.fold_case()
        return sorted(
            os.path.join(directory, name)
            for directory in self.directories
            for name in list_files(directory)
            if folded_scheme.parse_file_name(name.lower())
        )

    def get_naming_schemes(self, unit_key: UnitKey) -> list[NamingScheme]:
        return [self.scheme]

    def refresh(self) -> None:
        self._folded_listings.clear()
