"""File readers, which select the preprocessor of each source."""

import os
from enum import StrEnum
lazy from collections.abc import Iterable, Mapping

from adalyze.lexer.errors import FileReadError, InvalidProject
from adalyze.lexer.preprocessor import Preprocessor, parse_definitions, parse_symbol_value
from adalyze.lexer.token_cursor import ParseError, TokenCursor
from adalyze.lexer.token_kinds import TokenKind
from adalyze.providers.files import get_absolute_paths, read_text, resolve_path
lazy from adalyze.providers.base import UnitProvider

_ALL_FILES_KEY = "*"


class FileReader:
    """Enables preprocessing of a context's sources. Tokens and nodes keep the locations of the file on disk."""

    class LineMode(StrEnum):
        """How gnatprep outputs inactive lines. adalyze keeps them as trivia in every mode."""

        delete_lines = "delete_lines"
        blank_lines = "blank_lines"
        comment_lines = "comment_lines"
        empty_comment_lines = "empty_comment_lines"

    def preprocessor_for(self, filename: str) -> Preprocessor | None:
        """Return the preprocessor for `filename`, or None if the source is not preprocessed."""
        return None

    @classmethod
    def create_preprocessor_from_file(
        cls,
        filename: str | os.PathLike[str],
        path: Iterable[str | os.PathLike[str]] = (),
        line_mode: str | None = None,
    ) -> FileReader:
        """Return a reader for the preprocessor data file `filename`, as passed to -gnatep. Raises FileReadError.

        The data file and its definition files are searched for in the current directory, then in the directories of
        `path`.
        """
        _check_line_mode(line_mode)
        reader = PreprocessingReader({})
        try:
            reader.read_data_file(os.fspath(filename), [os.getcwd(), *get_absolute_paths(path)])
        except InvalidProject as error:
            raise FileReadError(str(error)) from None
        return reader


class ProviderReader(FileReader):
    """Preprocesses each source according to the settings of `provider`."""

    def __init__(self, provider: UnitProvider, line_mode: str | None) -> None:
        _check_line_mode(line_mode)
        self._provider = provider

    def preprocessor_for(self, filename: str) -> Preprocessor | None:
        return self._provider.settings_for(filename).preprocessor


class PreprocessingReader(FileReader):
    """GNAT's integrated preprocessing. The -gnateD `symbols` apply to all sources, or to those a data file lists."""

    def __init__(self, symbols: Mapping[str, str]) -> None:
        self._symbols = dict(symbols)
        self._preprocessors_by_file = {_ALL_FILES_KEY: Preprocessor(symbols)} if symbols else {}

    def preprocessor_for(self, filename: str) -> Preprocessor | None:
        return self._preprocessors_by_file.get(os.path.basename(filename)) or self._preprocessors_by_file.get(
            _ALL_FILES_KEY
        )

    def read_data_file(self, name: str, directories: list[str]) -> None:
        """Read the preprocessor data file `name`, searching `directories`. Raises InvalidProject.

        Each line has a source name or *, an optional definition file, and switches.
        """
        path = _find_preprocessing_file(name, directories)
        cursor = TokenCursor(read_text(path), path)
        preprocessors_by_file = {}
        try:
            while not cursor.is_at_end:
                line_end = cursor.line_end
                source_name = _ALL_FILES_KEY if cursor.accept_word("*") else cursor.parse_string()
                preprocessors_by_file[source_name] = self._parse_entry(
                    cursor, line_end, [*directories, os.path.dirname(path)]
                )
        except ParseError as error:
            raise InvalidProject(cursor.format_diagnostic(error.offset, error.message)) from None
        self._preprocessors_by_file = preprocessors_by_file

    def _parse_entry(self, cursor: TokenCursor, line_end: int, directories: list[str]) -> Preprocessor:
        symbols: dict[str, str] = {}
        if cursor.kind == TokenKind.STRING and cursor.offset < line_end:
            path = _find_preprocessing_file(cursor.parse_string(), directories)
            definitions_cursor = TokenCursor(read_text(path), path)
            try:
                symbols = parse_definitions(definitions_cursor)
            except ParseError as error:
                raise InvalidProject(definitions_cursor.format_diagnostic(error.offset, error.message)) from None
        switches = set()
        while cursor.offset < line_end:
            cursor.expect_words("-")
            offset, switch = cursor.offset, cursor.parse_name()
            if switch.startswith("D") and len(switch) > 1:
                symbols[switch[1:].lower()] = (
                    parse_symbol_value(cursor, line_end) if cursor.accept_word("=") else "True"
                )
            elif switch not in ("a", "b", "c", "C", "r", "s", "u"):
                raise ParseError(offset, f'unknown switch "-{switch}"')
            switches.add(switch)
        symbols |= {name.lower(): value for name, value in self._symbols.items()}
        return Preprocessor(symbols, undefined_is_false="u" in switches, keeps_all_lines="a" in switches)


def _find_preprocessing_file(name: str, directories: list[str]) -> str:
    for directory in directories:
        if os.path.isfile(path := resolve_path(directory, name)):
            return path
    raise InvalidProject(f'preprocessing file "{name}" not found; searched in {", ".join(dict.fromkeys(directories))}')


def _check_line_mode(line_mode: str | None) -> None:
    if line_mode is not None:
        FileReader.LineMode(line_mode)
