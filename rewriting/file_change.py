"""The edits of one file."""

import os
from collections.abc import Iterable, Iterator
from copy import copy
from functools import cached_property
from itertools import pairwise

from adalyze.analysis.queries.overlays import parse_unit_text
from adalyze.analysis.unit import AnalysisUnit, get_source
from adalyze.lexer.encoding import BYTE_ORDER_MARK
from adalyze.rewriting import diffs
from adalyze.rewriting.errors import Reason, RefactoringError, create_offset_reason, raise_if_reasons
from adalyze.rewriting.formatting.line_length import infer_line_length
from adalyze.rewriting.text_edits import TextEdit, apply_edits, map_to_old_offset
from adalyze.syntax.tree import Tree
from adalyze.syntax.wrapping import get_tree
lazy from adalyze.rewriting.formatting.formatter import format_edits


class FileChange:
    """The edits and the new filename of one file. `trees` has the file's unit in each participating context.

    `code_edits` are the requested edits. `edits` adds the whitespace edits that restore alignment and line length.
    """

    is_ada_source = True

    def __init__(
        self,
        unit: AnalysisUnit,
        edits: Iterable[TextEdit],
        new_filename: str | None = None,
        infers_line_length: bool = False,
    ) -> None:
        self.unit = unit
        self._infers_line_length = infers_line_length
        self.filename = unit.filename
        self.new_filename = new_filename or unit.filename
        self.old_source = get_source(unit).decoded
        self.code_edits = [edit for edit in edits if edit.text != self.old_source.text[edit.start : edit.end]]
        self.code_text = apply_edits(self.old_source.text, self.code_edits)
        self.old_tree = get_tree(unit)
        self.is_new = not self.old_source.text and not os.path.lexists(self.filename)
        # The trees that must not be stale: the original ones, or those that `Change.apply` created.
        self.trees = {unit: get_tree(unit)}

    @property
    def is_empty(self) -> bool:
        return self.code_text == self.old_source.text and self.new_filename == self.filename

    @cached_property
    def code_tree(self) -> Tree:
        """The tree of `code_text`, parsed without modifying the context. It has the tokens of `new_text`."""
        return parse_unit_text(self.unit, self.code_text)

    @cached_property
    def edits(self) -> list[TextEdit]:
        if not self.is_ada_source or not self.code_edits:
            return [edit._replace(text=str(edit.text)) for edit in self.code_edits]
        max_line_length = self.unit.context.unit_provider.settings_for(self.filename).max_line_length
        if max_line_length is None and self._infers_line_length:
            max_line_length = infer_line_length(self.old_source.text)
        return format_edits(self.old_tree, self.code_tree, self.code_edits, max_line_length)

    @cached_property
    def new_text(self) -> str:
        return apply_edits(self.old_source.text, self.edits)

    def iter_new_syntax_errors(self) -> Iterator[Reason]:
        """Yield a reason for the first syntax error that the original text did not have."""
        new_diagnostics, old_diagnostics = self.code_tree.diagnostics, self.old_tree.diagnostics
        old_messages = [message for _, _, message in old_diagnostics]
        for start, _, message in new_diagnostics:
            if message in old_messages:
                old_messages.remove(message)
            else:
                tokens = self.code_tree.tokens
                line, _ = tokens.get_line_column(start)
                source_lines = self.code_text[tokens.get_offset(line, 1) :][:200].splitlines()[:1]
                reason_message = f"the result would not parse: {message}" + "".join(
                    f", in: {source_line.strip()}" for source_line in source_lines
                )
                yield create_offset_reason(self.old_tree, map_to_old_offset(self.code_edits, start), reason_message)
                return

    def replace_edits(self, edits: list[TextEdit]) -> FileChange:
        """Return a change of the same file with other `edits`."""
        return FileChange(self.unit, edits, infers_line_length=self._infers_line_length)

    def handle_written(self) -> None:
        """Hook that is called after all files are saved and before any unit is reloaded."""

    def iter_encoding_errors(self) -> Iterator[Reason]:
        for edit in self.code_edits:
            try:
                edit.text.encode(self.old_source.encoding)
            except UnicodeEncodeError as error:
                message = (
                    f"the file's encoding, {self.old_source.encoding}, cannot represent {edit.text[error.start]!r}"
                )
                yield create_offset_reason(self.old_tree, edit.start, message)
                return

    def format_hunks(self, as_file_bytes: bool, edits: list[TextEdit]) -> str:
        """Return the hunks of `edits`. With `as_file_bytes`, each character represents one byte of the file."""

        def transcode_text(text: str) -> str:
            return text.encode(self.old_source.encoding).decode("latin-1") if as_file_bytes else text

        pieces = [transcode_text(BYTE_ORDER_MARK * self.old_source.has_bom)]
        transcoded_edits, position, length = [], 0, len(pieces[0])
        for edit in edits:
            unchanged_text, replaced_text = (
                transcode_text(self.old_source.text[position : edit.start]),
                transcode_text(self.old_source.text[edit.start : edit.end]),
            )
            pieces += [unchanged_text, replaced_text]
            start, length, position = (
                length + len(unchanged_text),
                length + len(unchanged_text) + len(replaced_text),
                edit.end,
            )
            transcoded_edits.append(TextEdit(start, length, transcode_text(edit.text)))
        return diffs.format_hunks("".join(pieces) + transcode_text(self.old_source.text[position:]), transcoded_edits)


def merge_file_changes(files: list[FileChange]) -> FileChange:
    first_file = files[0]
    new_filenames = {file.new_filename for file in files if file.new_filename != file.filename}
    if len(new_filenames) > 1 or any(file.old_source.text != first_file.old_source.text for file in files):
        raise RefactoringError(
            [Reason(first_file.filename, 0, 0, "the changes differ in this file's text or new filename")]
        )
    edits = list(first_file.code_edits)
    for file in files[1:]:
        existing_edits = set(edits)
        edits += (edit for edit in file.code_edits if edit not in existing_edits)
    edits.sort(key=lambda edit: edit[:2])
    raise_if_reasons(
        create_offset_reason(first_file.old_tree, next_edit.start, "two edits overlap")
        for previous_edit, next_edit in pairwise(edits)
        if next_edit.start < previous_edit.end
    )
    merged = copy(first_file) if edits == first_file.code_edits else first_file.replace_edits(edits)
    merged.old_source, merged.new_filename = first_file.old_source, min(new_filenames, default=first_file.filename)
    merged.trees = {unit: tree for file in files for unit, tree in file.trees.items()}
    return merged
