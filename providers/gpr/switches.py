"""The compiler switches that determine how a source is read: charset, language version, pragmas and preprocessing."""

import os
import re
from itertools import pairwise
lazy from collections.abc import Callable, Iterator

from adalyze.lexer.errors import InvalidProject
from adalyze.providers.base import SourceSettings
from adalyze.providers.files import create_glob_matcher, resolve_path
from adalyze.providers.gpr.pragmas import LANGUAGE_VERSIONS, WIDE_ENCODINGS, ConfigurationPragmas
from adalyze.providers.gpr.syntax import OTHERS
lazy from adalyze.providers.file_reader import PreprocessingReader
lazy from adalyze.providers.gpr.scenario import DiagnosticCollector
lazy from adalyze.providers.gpr.view import Attribute, ProjectView

# Switch letters without an argument can be combined with a switch that has one: -gnataW8.
_SWITCH_PATTERN = re.compile(r"-gnat[abcfghlnopqrstuvxABCEFILNPQSUZ]*(W.|i.|X0?|y.*|[0-9]+$|e[cp]=?.+|eD.+)")
_GNAT_LINE_LENGTH = 79
_IDENTIFIER_CHARSETS = {str(part): f"iso-8859-{part}" for part in range(1, 6)} | {
    "9": "iso-8859-15",
    "p": "cp437",
    "8": "cp850",
}


class CompilerOptions:
    """The options that result from one list of switches and its configuration pragma files."""

    def __init__(self) -> None:
        self.charset: str | None = None
        self.language_version: int | None = None
        self.allows_all_extensions = False
        self.max_line_length: int | None = None
        self.include_directories: list[str] = []
        self.pragma_files: list[str] = []
        self.pragmas = ConfigurationPragmas()
        self.symbols: dict[str, str] = {}
        self.data_file: tuple[str, Attribute] | None = None
        self.reader: PreprocessingReader | None = None


class Switches:
    """The switches of the projects under `root`, whose package Builder applies to all of them."""

    def __init__(
        self, root: ProjectView, diagnostics: DiagnosticCollector, get_source_directories: Callable[[], list[str]]
    ) -> None:
        self._root = root
        self._diagnostics = diagnostics
        self._get_source_directories = get_source_directories
        self._options: dict[tuple[ProjectView, Attribute | None], CompilerOptions] = {}

    def get_settings(self, view: ProjectView, file_name: str = "", compiled_name: str = "") -> SourceSettings:
        """Return the settings of `file_name` in `view`, when it is read as part of the file `compiled_name`."""
        options = self.get_options(view, compiled_name)
        reader = self._get_reader(view, options)
        return SourceSettings(
            options.pragmas.charset or options.charset,
            options.pragmas.language_version or options.language_version,
            reader.preprocessor_for(file_name) if reader else None,
            tuple(options.pragma_files),
            options.max_line_length,
            allows_all_extensions=options.allows_all_extensions,
        )

    def has_file_switches(self, view: ProjectView, file_name: str | None = None) -> bool:
        """Whether `view` declares switches specifically for `file_name`, or by default for any file."""
        if file_name is None:
            return bool(view.get_attribute_values("switches", "compiler").keys() - {"ada", OTHERS})
        return _find_compiler_switches(view, file_name) != _find_compiler_switches(view, "")

    def get_include_directories(self, view: ProjectView) -> list[str]:
        """Return the directories of the -I switches that apply to any source of `view`."""
        file_names = ["", *filter(None, view.get_attribute_values("switches", "compiler"))]
        return [directory for name in file_names for directory in self.get_options(view, name).include_directories]

    def get_options(self, view: ProjectView, file_name: str = "") -> CompilerOptions:
        """Return the options of `file_name` in `view`, or the project's default options if `file_name` is empty."""
        compiler_switches = _find_compiler_switches(view, file_name)
        if (view, compiler_switches) not in self._options:
            self._options[view, compiler_switches] = self._parse_switches(view, compiler_switches)
        return self._options[view, compiler_switches]

    def _parse_switches(self, view: ProjectView, compiler_switches: Attribute | None) -> CompilerOptions:
        options, root = CompilerOptions(), self._root
        for pragmas in (
            root.find_attribute("global_configuration_pragmas", "builder")
            or root.find_attribute("global_config_file", "builder", "ada"),
            view.find_attribute("local_configuration_pragmas", "compiler")
            or view.find_attribute("local_config_file", "compiler", "ada"),
        ):
            if pragmas and pragmas.text:
                self._add_pragmas(options, pragmas.text, [pragmas.view.directory], pragmas)
        # gprbuild passes unrecognized builder switches to the compiler.
        builder_switches = (
            root.find_attribute("switches", "builder", "ada")
            or root.find_attribute("switches", "builder", OTHERS)
            or root.find_attribute("default_switches", "builder", "ada")
        )
        global_switches = root.find_attribute("global_compilation_switches", "builder", "ada")
        wide_charset = identifier_charset = None
        for attribute in filter(None, (builder_switches, global_switches, compiler_switches)):
            options.include_directories += (
                resolve_path(_get_search_directories(view, attribute)[0], directory)
                for directory in _iter_include_directories(attribute.strings)
            )
            if "-gnatg" in attribute.strings:
                options.max_line_length = _GNAT_LINE_LENGTH
            for match in filter(None, map(_SWITCH_PATTERN.match, attribute.strings)):
                switch = match[1]
                if switch[0] == "W":
                    wide_charset = WIDE_ENCODINGS.get(switch[1])
                elif switch[0] == "y":
                    options.max_line_length = _apply_style_checks(switch[1:] or "y", options.max_line_length)
                elif switch[0] == "i":
                    identifier_charset = _IDENTIFIER_CHARSETS.get(switch[1])
                elif switch.startswith("ec"):
                    self._add_pragmas(
                        options, switch[2:].removeprefix("="), _get_search_directories(view, attribute), attribute
                    )
                elif switch.startswith("ep"):
                    options.data_file = switch[2:].removeprefix("="), attribute
                elif switch.startswith("eD"):
                    symbol, equals, value = switch[2:].partition("=")
                    options.symbols[symbol] = value if equals else "True"
                else:
                    options.language_version = 2022 if switch[0] == "X" else LANGUAGE_VERSIONS.get(switch)
                    options.allows_all_extensions = switch == "X0"
        options.charset = wide_charset or identifier_charset
        return options

    def _add_pragmas(self, options: CompilerOptions, name: str, directories: list[str], origin: Attribute) -> None:
        path = next(filter(os.path.isfile, (resolve_path(directory, name) for directory in directories)), None)
        origin.view.input_paths.update(resolve_path(directory, name) for directory in directories)
        if path is None:
            self._diagnostics.add_message(
                origin.format_diagnostic(f'configuration pragma file "{name}" does not exist')
            )
        elif path not in options.pragma_files:
            options.pragma_files.append(path)
            try:
                options.pragmas.read_file(path)
            except InvalidProject as error:
                self._diagnostics.add_message(str(error))

    def _get_reader(self, view: ProjectView, options: CompilerOptions) -> PreprocessingReader | None:
        if options.reader is None and (options.symbols or options.data_file):
            options.reader = PreprocessingReader(options.symbols)
            if options.data_file:
                name, origin = options.data_file
                try:
                    options.reader.read_data_file(
                        name, _get_search_directories(view, origin) + self._get_source_directories()
                    )
                except InvalidProject as error:
                    self._diagnostics.add_message(origin.format_diagnostic(str(error)), str(error))
        return options.reader


def _iter_include_directories(switches: tuple[str, ...]) -> Iterator[str]:
    for switch, next_switch in pairwise((*switches, "")):
        if (match := re.fullmatch("-a?I(.*)", switch)) and (directory := match[1] or next_switch) not in ("", "-"):
            yield directory


def _apply_style_checks(checks: str, max_line_length: int | None) -> int | None:
    """Return the line limit after `checks`, the argument of a -gnaty switch, has modified `max_line_length`."""
    is_enabled = True
    for check in re.findall("[LM][0-9]{1,5}|.", checks):
        if check in ("+", "-"):
            is_enabled = check == "+"
        elif check[0] == "M":
            max_line_length = (int(check[1:] or 0) or None) if is_enabled else None
        elif check in ("m", "g", "y"):
            max_line_length = _GNAT_LINE_LENGTH if is_enabled else None
        elif check == "N":
            max_line_length = None
    return max_line_length


def _get_search_directories(view: ProjectView, switches: Attribute) -> list[str]:
    """Return the search path for a file named in `switches`. The compiler runs in the object directory."""
    return [resolve_path(view.directory, view.get_string("object_dir")), switches.view.directory, view.directory]


def _find_compiler_switches(view: ProjectView, file_name: str) -> Attribute | None:
    """Return the most specific switches declaration that applies to `file_name`, in gprbuild's order."""
    switches_by_index = view.get_attribute_values("switches", "compiler")
    if file_name in switches_by_index:
        return switches_by_index[file_name]
    for key, attribute in reversed(switches_by_index.items()):
        if file_name and key and any(wildcard in key for wildcard in "*?[") and create_glob_matcher([key])(file_name):
            return attribute
    return (
        switches_by_index.get("ada")
        or switches_by_index.get(OTHERS)
        or view.find_attribute("default_switches", "compiler", "ada")
    )
