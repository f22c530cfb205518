"""Conversion between offsets and LSP positions, whose lines end at LF, CR LF or CR and whose columns are code units."""

import re
from functools import lru_cache
from typing import Protocol

from adalyze.analysis.sources import read_source_file
from adalyze.lexer.encoding import BYTE_ORDER_MARK
from adalyze.lexer.tokens import TokenTable, count_below

# Maps a position encoding to its codec and its code unit size in bytes.
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_LINE_PATTERN = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")

#: A 0-based line and character.
Point = tuple[int, int]


class SourceText(Protocol):
    """A syntax tree, or the text of a project file."""

    @property
    def filename(self) -> str: ...

    @property
    def tokens(self) -> TokenTable: ...


@lru_cache(maxsize=8)
def _read_editor_lines(filename: str, analysed_text: str) -> list[str] | None:
    """Return the lines of the closed file `filename` as an editor decodes it; None if it has `analysed_text`.

    They differ if the project specifies a single-byte charset for a file that is valid UTF-8.
    """
    decoded = read_source_file(filename, None).decoded
    is_different = decoded.encoding == "utf-8" and len(decoded.text.encode("utf-8", "replace")) == len(analysed_text)
    return _LINE_PATTERN.findall(decoded.text) if is_different else None


class PositionEncoding:
    def __init__(self, name: str = "utf-16") -> None:
        self._codec, self._code_unit_size = _CODECS[name]
        #: The files whose text in the editor starts with a byte order mark, which a unit's text omits.
        self.files_with_bom: set[str] = set()
        self.open_files: set[str] = set()

    def _get_bom_width(self, source: SourceText, line: int) -> int:
        return self.count_code_units(BYTE_ORDER_MARK) if line == 0 and source.filename in self.files_with_bom else 0

    def count_code_units(self, text: str) -> int:
        return len(text) if text.isascii() else len(text.encode(self._codec, "surrogatepass")) // self._code_unit_size

    def get_character_index(self, line: str, character: int) -> int:
        """Convert the column `character` to an index into `line`, clamped to the end of the line."""
        line = line.rstrip("\r\n")
        if line.isascii():
            return min(character, len(line))
        for index, code_point in enumerate(line):
            if (character := character - self.count_code_units(code_point)) < 0:
                return index
        return len(line)

    def compute_point(self, source: SourceText, offset: int) -> Point:
        tokens = source.tokens
        line_starts = tokens.get_line_starts()
        line = int(count_below(line_starts, offset + 1)) - 1
        prefix = tokens.text[line_starts[line] : offset]
        if not prefix.isascii() and source.filename not in self.open_files:
            editor_lines = _read_editor_lines(source.filename, tokens.text)
            if editor_lines is not None and line < len(editor_lines):
                prefix = editor_lines[line].encode("utf-8", "replace")[: len(prefix)].decode("utf-8", "ignore")
        return line, self._get_bom_width(source, line) + self.count_code_units(prefix)

    def compute_offset(self, source: SourceText, point: Point) -> int:
        tokens = source.tokens
        line_starts = tokens.get_line_starts()
        line, character = point
        if line >= len(line_starts):
            return len(tokens.text)
        end = line_starts[line + 1] if line + 1 < len(line_starts) else len(tokens.text)
        return int(line_starts[line]) + self.get_character_index(
            tokens.text[line_starts[line] : end], max(0, character - self._get_bom_width(source, line))
        )


class DocumentBuffer:
    """The text of an open document, stored as lines so that an edit replaces only the affected ones.

    pygls's document class is unsuitable: it also ends a line at a form feed, which Ada sources use as a page break.
    """

    def __init__(self, uri: str, text: str, version: int) -> None:
        self.uri = uri
        self.version = version
        self.set_text(text)

    def set_text(self, text: str) -> None:
        self._lines: list[str] = _LINE_PATTERN.findall(text)
        self._text: str | None = text

    def apply_edit(self, start: Point, end: Point, text: str, encoding: PositionEncoding) -> None:
        # Split the adjacent lines again too, because the edit may join a CR and an LF.
        first_line, end_line = max(0, min(start[0], len(self._lines)) - 1), end[0] + 2
        lines = self._lines[first_line:end_line]

        def compute_offset(point: Point) -> int:
            row = point[0] - first_line
            return sum(map(len, lines[:row])) + (
                encoding.get_character_index(lines[row], point[1]) if row < len(lines) else 0
            )

        old_text = "".join(lines)
        self._lines[first_line:end_line] = _LINE_PATTERN.findall(
            old_text[: compute_offset(start)] + text + old_text[compute_offset(end) :]
        )
        self._text = None

    @property
    def text(self) -> str:
        if self._text is None:
            self._text = "".join(self._lines)
        return self._text
