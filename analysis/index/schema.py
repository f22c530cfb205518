"""The SQL schema of the index, and the insertion of one file's rows."""

import json
import os
from typing import NamedTuple
lazy from sqlite3 import Connection

lazy from adalyze.analysis.queries.incremental.summaries import Segment

# Increment this with every change to the schema or to the semantics of its columns.
FORMAT_VERSION = 4

# The kind of a name that is itself the first declaration.
DECLARATION = "declaration"

# Paths are bytes, since a filename need not be valid Unicode. `units` has the provider's path for each requested unit.
# A declaration outside the project has a row, but no URI. Only types and subprograms have a `full_name`.
SCHEMA = """
CREATE TABLE origin (fingerprint TEXT);
CREATE TABLE files (id INTEGER PRIMARY KEY, path BLOB UNIQUE, is_project_file, settings, stamp, digest, segments);
CREATE TABLE box_symbols (symbol TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE errors (file, line, col, message);
CREATE TABLE units (key TEXT PRIMARY KEY, path BLOB) WITHOUT ROWID;
CREATE TABLE requests (file, key, PRIMARY KEY (file, key)) WITHOUT ROWID;
CREATE TABLE declarations (
    id INTEGER PRIMARY KEY, file, line, col, token, name, namespace, uri, full_name, UNIQUE (file, line, col));
CREATE TABLE names (file, line, col, text, kind, declaration, PRIMARY KEY (file, line, col)) WITHOUT ROWID;
CREATE INDEX names_by_declaration ON names (declaration);
CREATE TABLE derivations (file, derived_type, ancestor, is_transitive, is_parent);
CREATE TABLE overridings (file, overrider, overridden, is_transitive, is_inherited, owner);
CREATE TABLE calls (file, line, col, kind, signature, caller, callee, root);
CREATE INDEX calls_by_file ON calls (file)
"""
# The tables whose rows come from indexing one file. Other files' rows refer to `declarations` and add to `requests`.
PER_FILE_TABLES = ("errors", "names", "derivations", "overridings", "calls")


class FileRows(NamedTuple):
    """The index rows of one file. A declaration in a row is an index into `declarations`, or -1 for none."""

    declarations: list[tuple[str, int, int, int, str]]
    definitions: list[tuple[str, str, int]]
    full_names: list[tuple[str, int]]
    names: list[tuple[int, int, str, str, int]]
    derivations: list[tuple[int, int, bool, bool]]
    overridings: list[tuple[int, int, bool, bool, int]]
    calls: list[tuple[int, int, str, str, int, int, int]]
    #: Each row is a file's path and the resolver's key for a unit that the file requested.
    requests: list[tuple[str, str]]
    #: The formal subprograms with an `is <>` default, in the files that were loaded for this one.
    box_symbols: list[str]
    #: The first error of reading or parsing the file, if there is one.
    errors: list[tuple[int, int, str]]
    #: The summary with which a later version of the file is compared.
    segments: list[Segment]


class RowWriter:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        rows = connection.execute("SELECT id, path FROM files")
        self._file_ids: dict[str, int] = {os.fsdecode(path): file_id for file_id, path in rows}
        self._declaration_ids: dict[int, dict[tuple[int, int], int]] = {}
        self._last_declaration_id = connection.execute("SELECT coalesce(max(id), 0) FROM declarations").fetchone()[0]

    def intern_file(self, path: str) -> int:
        if path not in self._file_ids:
            cursor = self._connection.execute(
                "INSERT INTO files (path, is_project_file) VALUES (?, 0)", (os.fsencode(path),)
            )
            self._file_ids[path] = cursor.lastrowid or 0
        return self._file_ids[path]

    def _get_declaration_ids(self, file_id: int) -> dict[tuple[int, int], int]:
        if file_id not in self._declaration_ids:
            rows = self._connection.execute("SELECT id, line, col FROM declarations WHERE file = ?", (file_id,))
            self._declaration_ids[file_id] = {(line, column): declaration_id for declaration_id, line, column in rows}
        return self._declaration_ids[file_id]

    def _intern_declarations(self, declarations: list[tuple[str, int, int, int, str]]) -> list[int | None]:
        declaration_ids: list[int | None] = []
        new_rows = []
        for path, line, column, token, name in declarations:
            file_id = self.intern_file(path)
            declaration_id = self._get_declaration_ids(file_id).setdefault(
                (line, column), self._last_declaration_id + 1
            )
            if declaration_id > self._last_declaration_id:
                self._last_declaration_id = declaration_id
                new_rows.append((declaration_id, file_id, line, column, token, name))
            declaration_ids.append(declaration_id)
        self._connection.executemany(
            "INSERT INTO declarations (id, file, line, col, token, name) VALUES (?, ?, ?, ?, ?, ?)", new_rows
        )
        return [*declaration_ids, None]

    def insert_rows(self, path: str, rows: FileRows) -> None:
        execute_many, file_id, ids = (
            self._connection.executemany,
            self.intern_file(path),
            self._intern_declarations(rows.declarations),
        )
        execute_many(
            "UPDATE declarations SET namespace = ?, uri = ? WHERE id = ?",
            [(namespace, uri, ids[index]) for namespace, uri, index in rows.definitions],
        )
        execute_many(
            "UPDATE declarations SET full_name = ? WHERE id = ? AND full_name IS NULL",
            [(name, ids[index]) for name, index in rows.full_names],
        )
        execute_many(
            "INSERT OR IGNORE INTO names VALUES (?, ?, ?, ?, ?, ?)",
            [(file_id, line, column, text, kind, ids[index]) for line, column, text, kind, index in rows.names],
        )
        execute_many(
            "INSERT INTO derivations VALUES (?, ?, ?, ?, ?)",
            [
                (file_id, ids[derived_type], ids[ancestor], *flags)
                for derived_type, ancestor, *flags in rows.derivations
            ],
        )
        execute_many(
            "INSERT INTO overridings VALUES (?, ?, ?, ?, ?, ?)",
            [
                (file_id, ids[overrider], ids[overridden], *flags, ids[owner])
                for overrider, overridden, *flags, owner in rows.overridings
            ],
        )
        execute_many(
            "INSERT INTO calls VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [(file_id, *site, ids[caller], ids[callee], ids[root]) for *site, caller, callee, root in rows.calls],
        )
        execute_many(
            "INSERT OR IGNORE INTO requests VALUES (?, ?)",
            [(self.intern_file(requesting_path), key) for requesting_path, key in rows.requests],
        )
        execute_many("INSERT OR IGNORE INTO box_symbols VALUES (?)", [(symbol,) for symbol in rows.box_symbols])
        execute_many("INSERT INTO errors VALUES (?, ?, ?, ?)", [(file_id, *error) for error in rows.errors])
        self._connection.execute("UPDATE files SET segments = ? WHERE id = ?", (json.dumps(rows.segments), file_id))
