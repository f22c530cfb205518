"""A validated set of edits, which can be shown as a diff, applied to a context or written to disk."""

import os
from collections.abc import Iterable, Iterator, Mapping

from adalyze.analysis.context import AnalysisContext, refresh_unit_locations
from adalyze.analysis.sources import compute_digest, read_bytes
from adalyze.analysis.unit import get_charset, get_rule, get_source, set_source
from adalyze.rewriting.errors import Reason, raise_if_reasons
from adalyze.rewriting.file_change import FileChange, merge_file_changes
from adalyze.rewriting.ownership import iter_ownership_errors
from adalyze.rewriting.patches import encode_patch, format_patch
from adalyze.rewriting.templates import unwrap_source_node
from adalyze.rewriting.text_edits import TextEdit
from adalyze.rewriting.verification.violations import Intent, parse_allowances
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.wrapping import create_stale_error, get_tree
lazy from adalyze.rewriting.verification.verifier import Verifier
lazy from adalyze.rewriting.writing import NewContent, write_files_atomically


class Change:
    """Validated edits of any number of files. Nothing is modified before `apply` or `write`.

    An empty change is false. After one of its units is reloaded, every member raises StaleReference.
    """

    def __init__(self, files: Iterable[FileChange] = ()) -> None:
        self._files = sorted((file for file in files if not file.is_empty), key=lambda file: file.filename)
        self._is_applied = self._is_written = False
        #: The location and cause of each edit that a bulk operation left out.
        self.skipped: list[Reason] = []
        #: The content hash of each source that had been read, and so may have determined the edits.
        self.searched_digests: dict[str, int] = {
            unit.filename: digest
            for context in {unit.context for file in self._files for unit in file.trees}
            for unit in context.units
            if not unit.is_buffer and (digest := get_source(unit).digest) is not None
        }
        raise_if_reasons(reason for file in self._files for reason in file.iter_new_syntax_errors())

    @classmethod
    def combine(cls, changes: Iterable[Change]) -> Change:
        """Merge `changes` that apply to the same text, such as those from the contexts of an aggregate project.

        Duplicate edits are applied once. Raises RefactoringError if edits overlap.
        """
        changes_by_path: dict[str, list[FileChange]] = {}
        changes = list(changes)
        for change in changes:
            for file in change.file_changes:
                changes_by_path.setdefault(os.path.realpath(file.filename), []).append(file)
        combined = cls(map(merge_file_changes, changes_by_path.values()))
        for change in changes:
            combined.searched_digests |= change.searched_digests
            combined.skipped += change.skipped
        return combined

    @classmethod
    def from_edits(cls, context: AnalysisContext, edits: Mapping[str, Iterable[TextEdit]]) -> Change:
        """Return the change that applies `edits` to the files of `context`. Raises RefactoringError if two overlap."""
        files = [
            FileChange(context.get_from_file(filename), sorted(dict.fromkeys(file_edits), key=lambda edit: edit[:2]))
            for filename, file_edits in edits.items()
        ]
        return cls(merge_file_changes([file]) for file in files)

    @property
    def file_changes(self) -> list[FileChange]:
        """The change of each file, with its `unit`, `filename`, `new_filename`, `edits` and `new_text`."""
        for file in self._files:
            for tree in file.trees.values():
                if tree.is_stale:
                    raise create_stale_error(tree)
        return self._files

    def __bool__(self) -> bool:
        return bool(self._files)

    def __repr__(self) -> str:
        return f"<Change of {', '.join(os.path.basename(file.filename) for file in self._files) or 'nothing'}>"

    @property
    def filenames(self) -> list[str]:
        """The original paths of the files that are edited or renamed."""
        return [file.filename for file in self.file_changes]

    @property
    def edits(self) -> dict[str, list[TextEdit]]:
        """For each edited file, its (start, end, text) edits in order. The offsets index the original text."""
        return {file.filename: list(file.edits) for file in self.file_changes if file.edits}

    @property
    def new_texts(self) -> dict[str, str]:
        """The complete new text of each file, keyed by its original path."""
        return {file.filename: file.new_text for file in self.file_changes}

    @property
    def file_renames(self) -> dict[str, str]:
        """The new path of each renamed file, keyed by its original path."""
        return {file.filename: file.new_filename for file in self.file_changes if file.new_filename != file.filename}

    def diff(self, root: str | os.PathLike[str] | None = None) -> str:
        """Return a unified diff in git's format, with paths relative to `root`.

        `root` defaults to the current directory if it contains every file, else to their innermost common directory.
        """
        return format_patch(self.file_changes, root)

    def diff_bytes(self, root: str | os.PathLike[str] | None = None) -> bytes:
        """Return a diff that `git apply` and `patch -p1` apply in `root`, with each file's lines in its encoding.

        Raises RefactoringError if no diff has the same result as `write`.
        """
        raise_if_reasons(reason for file in self._files for reason in file.iter_encoding_errors())
        return encode_patch(self.file_changes, root)

    def verify(
        self, *, allow: Iterable[str] = (), redirected: Iterable[AdaNode] = (), removed: Iterable[AdaNode] = ()
    ) -> None:
        """Raise RefactoringError, with each location and cause, unless the change preserves the program's behavior.

        `allow` has the kinds of differences that are intended, such as "dropped-effects". References to the defining
        names in `redirected` may come to denote a declaration that the change inserts. The calls, statements and
        declarations in `removed` may be deleted although they have side effects. Call this before `apply` or `write`.
        """
        if self._is_applied:
            raise ValueError("the change has already been applied: call verify() before apply() or write()")
        intent = Intent(
            parse_allowances(allow),
            frozenset(map(unwrap_source_node, redirected)),
            frozenset(
                node.f_call if node.kind == NodeKind.CALL_STMT else node for node in map(unwrap_source_node, removed)
            ),
        )
        files = self.file_changes
        for context in dict.fromkeys(unit.context for file in files if file.is_ada_source for unit in file.trees):
            local_files = [file for file in files if any(unit.context is context for unit in file.trees)]
            Verifier(context, local_files, intent).verify_change()

    def apply(self) -> None:
        """Load the new texts into the context as buffers. No file is modified, and `write` may be called afterwards.

        The nodes of the changed units become stale. The original unit of a renamed file becomes empty.
        """
        files = self.file_changes
        if not self._is_applied:
            self._is_applied = True
            for file in files:
                for unit in list(file.trees):
                    if file.new_filename == file.filename:
                        unit.reparse(file.new_text)
                    else:
                        unit.reparse("")
                        renamed_unit = unit.context.get_from_buffer(file.new_filename, file.new_text)
                        decoded = file.old_source._replace(text=file.new_text)
                        set_source(renamed_unit, get_source(renamed_unit)._replace(decoded=decoded))
                        file.trees[renamed_unit] = get_tree(renamed_unit)
                    file.trees[unit] = get_tree(unit)

    def write(self) -> None:
        """Save all files or none, and reload the context. Permissions and symbolic links are preserved.

        Raises RefactoringError if a file is read-only, is not a source of the project, or has an encoding that cannot
        represent the new text; if any source that had been read has changed since; and if the disk is full.
        """

        files = self.file_changes
        if self._is_written:
            return
        raise_if_reasons(self._iter_write_errors())
        contents = [
            NewContent(file.filename, file.new_filename, file.old_source.encode(file.new_text)) for file in files
        ]
        write_files_atomically(contents, lambda: raise_if_reasons(self._iter_disk_conflicts()))
        self._is_applied = self._is_written = True
        for file in files:
            file.handle_written()
        for context in {unit.context for file in files for unit in file.trees}:
            refresh_unit_locations(context)
        for file in files:
            for context in {unit.context for unit in file.trees}:
                for filename in dict.fromkeys((file.filename, file.new_filename)):
                    context.get_from_file(filename, get_charset(file.unit), reparse=True, rule=get_rule(file.unit))
            file.trees = {unit: get_tree(unit) for unit in file.trees}

    def _iter_write_errors(self) -> Iterator[Reason]:
        yield from iter_ownership_errors(file.unit for file in self._files)
        for file in self._files:
            yield from file.iter_encoding_errors()
        yield from self._iter_disk_conflicts()

    def _iter_disk_conflicts(self) -> Iterator[Reason]:
        for file in self._files:
            if file.unit.changed_on_disk():
                message = (
                    "exists on disk but was never read"
                    if get_source(file.unit).digest is None
                    else "has changed since it was read"
                )
                yield Reason(file.filename, 0, 0, message)
            if file.new_filename != file.filename and os.path.lexists(file.new_filename):
                yield Reason(file.new_filename, 0, 0, "already exists")
        edited_files = {file.filename for file in self._files}
        for filename, digest in self.searched_digests.items():
            if filename not in edited_files and _read_digest(filename) != digest:
                yield Reason(filename, 0, 0, "has changed since it was searched")


def _read_digest(filename: str) -> int | None:
    try:
        return compute_digest(read_bytes(filename))
    except OSError:
        return None
