"""The public interface of the index."""

import os
from collections.abc import Callable, Iterator
from typing import NamedTuple
lazy from concurrent.futures import Executor
lazy from sqlite3 import Connection

from adalyze.analysis.context import AnalysisContext, refresh_unit_locations
from adalyze.analysis.fingerprints import compute_context_fingerprint, compute_project_id, get_cache_directory
from adalyze.analysis.graph.kinds import CallKind, ReferenceKind
from adalyze.analysis.graph.relations import Hierarchy, iter_call_edges
from adalyze.analysis.index.schema import DECLARATION, FileRows
from adalyze.analysis.index.storage import Storage
from adalyze.analysis.index.update import IndexUpdate
from adalyze.analysis.queries.overlays import take_snapshot
lazy from adalyze.analysis.index.extraction import Extractor
lazy from adalyze.analysis.jobs import run_per_unit
lazy from adalyze.analysis.unit import AnalysisUnit

_SELECT_DECLARATIONS = "SELECT d.id, path, d.line, d.col, {name} FROM declarations d JOIN files ON files.id = d.file"
_WHERE_LOCATION = "WHERE path = ? AND d.line = ? AND d.col = ?"


class IndexedDeclaration(NamedTuple):
    """The defining name of a first declaration. In call and hierarchy results, `name` is fully qualified."""

    filename: str
    line: int
    column: int
    name: str = ""


class IndexedReference(NamedTuple):
    """A name that resolves to a declaration."""

    filename: str
    line: int
    column: int
    name: str
    kind: ReferenceKind


class IndexedCall(NamedTuple):
    """An edge of the call graph, with the location of its call site."""

    filename: str
    line: int
    column: int
    caller: IndexedDeclaration
    callee: IndexedDeclaration
    kind: CallKind


class ProjectIndex:
    """An SQLite index of the definitions, references, types and calls in the on-disk files of `context`'s project.

    Every method first reindexes the files that changed, on `executor` if it is not None, so results are never stale.
    The index file is in the directory `folder`, by default under the user's cache directory. If the file cannot be
    written, the index is kept in memory.
    """

    def __init__(
        self, context: AnalysisContext, folder: str | os.PathLike[str] | None = None, executor: Executor | None = None
    ) -> None:
        self._context = context
        self._executor = executor
        index_path = os.path.join(
            os.path.abspath(folder or get_cache_directory()), f"index-{compute_project_id(context)}.sqlite"
        )
        self._storage = Storage(index_path, compute_context_fingerprint(context))
        self._reindexed_files: list[str] = []

    @property
    def path(self) -> str:
        """The path of the index file."""
        return self._storage.path

    @property
    def problem(self) -> str | None:
        """The error that caused the index to be kept in memory; None while it is on disk."""
        return self._storage.fallback_reason

    def refresh(self) -> list[str]:
        """Update the index, and return the paths of the files that were analysed."""
        return self._run_query(lambda connection: self._reindexed_files)

    def definitions(self) -> dict[str, IndexedDeclaration]:
        """Return every first declaration in the project's sources, keyed by URI, in source order."""
        query = _SELECT_DECLARATIONS.format(name="name, uri") + " WHERE uri NOT NULL ORDER BY path, line, col"
        return self._run_query(
            lambda connection: {row[-1]: _create_declaration(row) for row in connection.execute(query)}
        )

    def declaration_at(self, filename: str | os.PathLike[str], line: int, column: int) -> IndexedDeclaration | None:
        """Return the first declaration of the name at `line` and `column` of the project source `filename`, or None."""
        query = _SELECT_DECLARATIONS.format(name="name") + (
            " JOIN names n ON n.declaration = d.id WHERE n.file = (SELECT id FROM files WHERE path = ?1)"
            " AND n.line = ?2 AND n.col <= ?3 AND ?3 < n.col + length(n.text)"
        )
        location = (os.fsencode(os.path.abspath(filename)), line, column)
        return self._run_query(
            lambda connection: next(map(_create_declaration, connection.execute(query, location).fetchall()), None)
        )

    def references(self, declaration: IndexedDeclaration) -> list[IndexedReference]:
        """Return the names whose `p_xref` is `declaration`, including later parts and end labels, in source order."""
        query = (
            "SELECT path, line, col, text, kind FROM names JOIN files ON id = file"
            " WHERE declaration = ? AND kind != ? ORDER BY path, line, col"
        )
        rows = self._run_query(
            lambda connection: connection.execute(
                query, (_get_declaration_id(connection, declaration), DECLARATION)
            ).fetchall()
        )
        return [
            IndexedReference(os.fsdecode(path), line, column, text, ReferenceKind(kind))
            for path, line, column, text, kind in rows
        ]

    def descendants(self, declaration: IndexedDeclaration) -> list[IndexedDeclaration]:
        """Return the types that descend from the type `declaration`."""
        return self._query_hierarchy(declaration, Hierarchy.get_descendants)

    def overriders(self, declaration: IndexedDeclaration) -> list[IndexedDeclaration]:
        """Return the subprograms that override or implement `declaration`, directly or indirectly."""
        return self._query_hierarchy(declaration, Hierarchy.get_overriders)

    def calls(self) -> list[IndexedCall]:
        """Return the edges of `BindingGraph.calls`, in source order."""
        return self._run_query(_load_calls)

    def errors(self) -> list[tuple[str, int, int, str]]:
        """Return the filename, line, column and first message of each source that cannot be read or parsed in full.

        The other results may lack names of these sources. The line is 0 for a source that cannot be read.
        """
        query = "SELECT path, line, col, message FROM errors JOIN files ON id = file ORDER BY path"
        rows = self._run_query(lambda connection: connection.execute(query).fetchall())
        return [(os.fsdecode(path), line, column, message) for path, line, column, message in rows]

    def _query_hierarchy(
        self, declaration: IndexedDeclaration, relation: Callable[[Hierarchy[int], int], list[int]]
    ) -> list[IndexedDeclaration]:
        def find_related(connection: Connection) -> list[IndexedDeclaration]:
            declarations_by_id = _load_qualified_declarations(connection)
            return sorted(
                declarations_by_id[related_id]
                for related_id in relation(_load_hierarchy(connection), _get_declaration_id(connection, declaration))
            )

        return self._run_query(find_related)

    def _run_query[Result](self, query: Callable[[Connection], Result]) -> Result:
        def update_and_query(connection: Connection) -> Result:
            snapshot = take_snapshot(self._context, with_buffers=False)
            options = snapshot.options._replace(event_handler=None, with_trivia=False)
            context = snapshot._replace(options=options, config_pragmas=None).create_context()
            self._reindexed_files = IndexUpdate(connection, context).update_files(
                lambda files: self._extract_rows(context, files)
            )
            return query(connection)

        refresh_unit_locations(self._context)
        return self._storage.run_transaction(update_and_query)

    def _extract_rows(self, context: AnalysisContext, files: list[str]) -> Iterator[FileRows]:
        return self._run_job(context, Extractor(), files)

    def _run_job(
        self, context: AnalysisContext, job: Callable[[AnalysisUnit], FileRows], files: list[str]
    ) -> Iterator[FileRows]:
        return run_per_unit(context, job, files, self._executor)


def _create_declaration(row: tuple[int, bytes, int, int, str]) -> IndexedDeclaration:
    return IndexedDeclaration(os.fsdecode(row[1]), row[2], row[3], row[4])


def _get_declaration_id(connection: Connection, declaration: IndexedDeclaration) -> int:
    """Return the row ID of `declaration`, or 0 if the project does not mention it."""
    location = (os.fsencode(declaration.filename), declaration.line, declaration.column)
    row = connection.execute(f"{_SELECT_DECLARATIONS.format(name='name')} {_WHERE_LOCATION}", location).fetchone()
    return row[0] if row else 0


def _load_qualified_declarations(connection: Connection) -> dict[int, IndexedDeclaration]:
    rows = connection.execute(_SELECT_DECLARATIONS.format(name="full_name") + " WHERE full_name NOT NULL")
    return {row[0]: _create_declaration(row) for row in rows}


def _load_hierarchy(connection: Connection) -> Hierarchy[int]:
    return Hierarchy(
        connection.execute("SELECT derived_type, ancestor, is_transitive, is_parent FROM derivations"),
        connection.execute("SELECT overrider, overridden, is_transitive, is_inherited, owner FROM overridings"),
    )


def _load_calls(connection: Connection) -> list[IndexedCall]:
    declarations_by_id = _load_qualified_declarations(connection)
    rows = connection.execute(
        "SELECT caller, callee, kind, path, line, col, root, signature FROM calls JOIN files ON id = file"
    )
    sites = [
        (caller, callee, kind, (os.fsdecode(path), line, column), root, signature)
        for caller, callee, kind, path, line, column, root, signature in rows
    ]
    edges = iter_call_edges(sites, _load_hierarchy(connection))
    return sorted(
        IndexedCall(*location, declarations_by_id[caller], declarations_by_id[callee], kind)
        for caller, callee, kind, location in edges
    )
