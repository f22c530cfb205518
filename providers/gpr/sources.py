"""Selection of the Ada sources of one project, and the units that they contain."""

import os
from typing import NamedTuple

from adalyze.lexer.errors import InvalidProject
from adalyze.providers.files import is_same_file, read_name_list, resolve_path
from adalyze.providers.gpr.source_directories import collect_source_directories
from adalyze.providers.messages import format_choices
from adalyze.providers.naming import BODY, CASINGS, SPEC, NamingScheme, UnitKey, describe_unit
lazy from adalyze.providers.gpr.pragmas import ConfigurationPragmas
lazy from adalyze.providers.gpr.scenario import DiagnosticCollector
lazy from adalyze.providers.gpr.view import Attribute, ProjectView


class Source(NamedTuple):
    path: str
    file_name: str
    view: ProjectView
    #: Whether only a pragma Source_File_Name makes the file a source. gprbuild rejects that pragma.
    is_named_by_pragma: bool = False


class ProjectSources:
    """The immediate sources of a project, before exclusions and before an extending project replaces any."""

    def __init__(
        self,
        view: ProjectView,
        defaults: ProjectView | None,
        pragmas: ConfigurationPragmas,
        diagnostics: DiagnosticCollector,
    ) -> None:
        self.view = view
        self._diagnostics = diagnostics
        self._defaults = defaults
        self.scheme = self._create_naming_scheme()
        self.directories = collect_source_directories(view, diagnostics)
        self.excluded_files = (
            self._find_file_names("excluded_source_files", "locally_removed_files", "excluded_source_list_file") or {}
        )
        self.sources: dict[UnitKey, Source] = {}
        #: The units to which package Naming assigns an explicit file name.
        self.naming_exceptions: dict[UnitKey, Attribute] = {
            (unit, kind): attribute
            for name, kind in (("spec", SPEC), ("body", BODY))
            for unit, attribute in view.get_attribute_values(name, "naming").items()
            if unit and self.directories and "ada" in self._get_languages()
        }
        if self.directories:
            self._collect_sources(pragmas)

    @property
    def local_naming_exceptions(self) -> dict[UnitKey, Attribute]:
        """The naming exceptions that this project declares. The file of an inherited one may be in another project."""
        return {} if "naming" in self.view.inherited_packages else self.naming_exceptions

    def _report_ambiguity(self, attribute: Attribute, message: str) -> None:
        self._diagnostics.add_message(attribute.format_diagnostic(message), is_ambiguity=True)

    def _find_naming_attribute(self, name: str, key: str | None = None) -> Attribute | None:
        attribute = self.view.find_attribute(name, "naming", key)
        return attribute or (self._defaults.find_attribute(name, "naming", key) if self._defaults else None)

    def _create_naming_scheme(self) -> NamingScheme:
        fields: dict[str, str] = {}
        for name in NamingScheme._fields:
            if attribute := self._find_naming_attribute(
                name, "ada" if name in ("spec_suffix", "body_suffix") else None
            ):
                fields[name] = (
                    attribute.text.lower() if name == "casing" else self.view.normalize_file_name(attribute.text)
                )
                if name == "casing" and fields[name] not in CASINGS:
                    del fields[name]
                    self._report_ambiguity(attribute, f'"{attribute.text}" is not one of {", ".join(CASINGS)}')
                elif name == "dot_replacement" and not attribute.text:
                    self._report_ambiguity(attribute, "Dot_Replacement cannot be empty")
        scheme = NamingScheme(**fields)
        if scheme.spec_suffix and scheme.spec_suffix in scheme.get_suffixes(BODY) and "ada" in self._get_languages():
            message = f'specs and bodies cannot share the suffix "{scheme.spec_suffix}"'
            self._diagnostics.add_message(
                self.view.format_diagnostic(self.view.file.offset, message), is_ambiguity=True
            )
        return scheme

    def _get_languages(self) -> list[str]:
        """Return the languages in order of precedence for a file, including those of non-abstract extended projects."""
        default = (
            self.view.get_string("default_language")
            or (self._defaults or self.view).get_string("default_language")
            or "ada"
        )
        languages: list[str] = []
        for view in self.view.get_extension_chain():
            if view.qualifier == "abstract" and view is not self.view:
                continue
            attribute = view.find_attribute("languages")
            languages += (language.lower() for language in reversed(attribute.strings if attribute else (default,)))
        return languages

    def _find_file_names(self, *attributes: str) -> dict[str, Attribute] | None:
        """Return the file names from the first declared of `attributes`, or None. The last one names a list file."""
        for name in attributes:
            if attribute := self.view.find_attribute(name):
                names = attribute.strings
                if name == attributes[-1]:
                    path = resolve_path(self.view.directory, attribute.text)
                    self.view.input_paths.add(path)
                    try:
                        names = tuple(read_name_list(path))
                    except InvalidProject as error:
                        names = ()
                        self._report_ambiguity(attribute, str(error))
                return dict.fromkeys(map(self.view.normalize_file_name, names), attribute)
        return None

    def _collect_sources(self, pragmas: ConfigurationPragmas) -> None:
        view, languages = self.view, self._get_languages()
        if "ada" not in languages:
            return
        listed_files = self._find_file_names("source_files", "source_list_file")
        file_names_by_unit = pragmas.file_names | {
            unit_key: attribute.text for unit_key, attribute in self.naming_exceptions.items()
        }
        units_by_file_name: dict[str, list[UnitKey]] = {}
        for unit_key, file_name in file_names_by_unit.items():
            units_by_file_name.setdefault(self.view.normalize_file_name(file_name), []).append(unit_key)
        for language in set(languages) - {"ada"}:
            for name in ("specification_exceptions", "implementation_exceptions"):
                units_by_file_name |= {file_name: [] for file_name in view.get_strings(name, "naming", language)}
        foreign_suffixes = tuple(
            suffix
            for language in languages[: languages.index("ada")]
            for name in ("spec_suffix", "body_suffix")
            if (suffix := view.get_string(name, "naming", language))
        )
        schemes = [self.scheme, *pragmas.schemes]
        ranks: dict[UnitKey, int] = {}
        wrong_case_paths: list[str] = []
        for directory, (rank, files) in self.directories.items():
            prefix = os.path.join(directory, "")
            for file in files:
                file_name = self.view.normalize_file_name(file)
                if listed_files is not None and file_name not in listed_files:
                    continue
                unit_keys = units_by_file_name.get(file_name)
                if unit_keys is None and not file_name.endswith(foreign_suffixes):
                    for scheme in schemes:
                        if unit := scheme.parse_file_name(file_name):
                            unit_keys = [] if unit in file_names_by_unit else [unit]
                            break
                    if unit_keys is None and not file_name.islower():
                        wrong_case_paths.append(prefix + file)
                for unit_key in unit_keys or ():
                    existing = self.sources.get(unit_key)
                    if existing is None or self._get_priority(file_name) > self._get_priority(existing.file_name):
                        is_named_by_pragma = (
                            unit_key in pragmas.rejected_units
                            and unit_key not in self.naming_exceptions
                            and not self.scheme.parse_file_name(file_name)
                        )
                        self.sources[unit_key] = Source(prefix + file, file_name, view, is_named_by_pragma)
                        ranks[unit_key] = rank
                    elif (
                        ranks[unit_key] == rank
                        and file_name not in self.excluded_files
                        and self._get_priority(file_name) == self._get_priority(existing.file_name)
                    ):
                        self._report_duplicate(unit_key, existing.path, prefix + file)
        self._report_missing(listed_files, wrong_case_paths)

    def _get_priority(self, file_name: str) -> tuple[bool, bool]:
        """Rank the files of one unit. GNAT reads a subunit only from a file with the Separate_Suffix, if it is set."""
        suffixes = self.scheme.get_suffixes(BODY)
        is_separate = (
            len(suffixes) > 1 and max(filter(file_name.endswith, suffixes), key=len, default="") == suffixes[1]
        )
        return is_separate, file_name not in self.excluded_files

    def _report_duplicate(self, unit_key: UnitKey, first_path: str, second_path: str) -> None:
        if not is_same_file(first_path, second_path):
            message = f"{describe_unit(unit_key)} has two sources: {first_path} and {second_path}"
            # For the file of a naming exception, gprbuild uses the first match and reports no error.
            self._diagnostics.add_message(
                self.view.format_diagnostic(self.view.file.offset, message),
                is_ambiguity=unit_key not in self.naming_exceptions,
            )

    def _report_missing(self, listed_files: dict[str, Attribute] | None, wrong_case_paths: list[str]) -> None:
        view = self.view
        if listed_files:
            existing_files = {
                self.view.normalize_file_name(file) for _, files in self.directories.values() for file in files
            }
            if names := sorted(listed_files.keys() - existing_files):
                subject = f"source file{'s' * (len(names) > 1)} " + format_choices([f'"{name}"' for name in names])
                self._diagnostics.add_message(
                    listed_files[names[0]].format_diagnostic(f"{subject} not found in the source directories")
                )
        # An installed library lists the bodies that it was built from, even if they are not installed.
        if not view.is_externally_built:
            for unit_key, attribute in self.local_naming_exceptions.items():
                if unit_key not in self.sources and listed_files is None:
                    self._diagnostics.add_message(
                        attribute.format_diagnostic(f'"{attribute.text}", {describe_unit(unit_key)}, not found')
                    )
        for path in wrong_case_paths:
            unit = self.scheme.parse_file_name(os.path.basename(path).lower())
            if unit and unit not in self.sources and os.path.basename(path) not in self.excluded_files:
                message = f"{path} is not a source: its name is not in lower case (see Casing in package Naming)"
                self._diagnostics.add_message(view.format_diagnostic(view.file.offset, message))
