"""Removes the rows of the index that changed files may have made wrong, and keeps all others."""

import json
import os
from collections import defaultdict
from functools import cache
lazy from sqlite3 import Connection

from adalyze.analysis.index.schema import PER_FILE_TABLES
from adalyze.syntax.tree import Tree
from adalyze.syntax.wrapping import get_tree
lazy from adalyze.analysis.context import AnalysisContext
lazy from adalyze.analysis.queries.incremental.impact import Difference, find_affected_files
lazy from adalyze.analysis.queries.incremental.summaries import Segment, summarize_tree
lazy from adalyze.analysis.queries.search import get_start_position

_FILE_ID = "(SELECT id FROM files WHERE path = ?)"


def invalidate_files(
    connection: Connection,
    context: AnalysisContext,
    changed_files: set[str],
    edited_files: set[str],
    relocated_keys: set[str],
    unit_paths: dict[str, str | None],
) -> set[str]:
    """Delete the rows of each file that must be indexed again, and return those files.

    `edited_files` are the `changed_files` of which only the text changed. `relocated_keys` are the units that are now
    in another file than `unit_paths` says.
    """
    if not changed_files and not relocated_keys:
        return set()
    dependents: dict[str | None, list[str]] = defaultdict(list)
    replaced_files = changed_files - edited_files
    for path, key in connection.execute("SELECT path, key FROM requests JOIN files ON id = file"):
        if key in relocated_keys:
            replaced_files.add(os.fsdecode(path))
        dependents[unit_paths[key]].append(os.fsdecode(path))

    def collect_dependents(files: list[str]) -> set[str]:
        closure, visited = list(files), set(files)
        for file in closure:
            new_files = set(dependents.get(file, ())) - visited
            visited |= new_files
            closure += new_files
        return visited

    def load_tree(file: str) -> Tree:
        return get_tree(context.get_from_file(file))

    get_segments = cache(lambda file: summarize_tree(load_tree(file)))
    differences: dict[str, Difference] = {}
    for file in edited_files - replaced_files:
        (summary,) = connection.execute("SELECT segments FROM files WHERE path = ?", (os.fsencode(file),)).fetchone()
        if summary is None or file not in dependents:
            replaced_files.add(file)
        else:
            differences[file] = Difference([Segment(*fields) for fields in json.loads(summary)], get_segments(file))
    replaced_files |= {file for file, difference in differences.items() if difference.is_opaque}
    # No row that survives refers to one of these.
    deleted_files = collect_dependents(list(replaced_files))
    outdated_files = deleted_files | changed_files
    for file in differences.keys() - deleted_files:
        _move_declarations(connection, file, differences[file], load_tree(file))
        outdated_files |= find_affected_files(
            file,
            differences[file],
            collect_dependents=collect_dependents,
            get_tree=load_tree,
            get_segments=get_segments,
            get_box_symbols=lambda: {symbol for (symbol,) in connection.execute("SELECT symbol FROM box_symbols")},
        )
    _delete_rows(connection, outdated_files, deleted_files)
    return outdated_files


def _move_declarations(connection: Connection, file: str, difference: Difference, new_tree: Tree) -> None:
    """Give each unchanged declaration of `file` its new position under its old ID, and delete the others."""
    parameters = (os.fsencode(file),)
    query = f"SELECT id, file, token, name, full_name FROM declarations WHERE file = {_FILE_ID}"
    new_rows = []
    for declaration_id, file_id, token, name, full_name in connection.execute(query, parameters).fetchall():
        node = difference.map_defining_name(token, new_tree)
        if node.is_present:
            new_rows.append((declaration_id, file_id, *get_start_position(node), node.last, name, full_name))
    connection.execute(f"DELETE FROM declarations WHERE file = {_FILE_ID}", parameters)
    connection.executemany(
        "INSERT INTO declarations (id, file, line, col, token, name, full_name) VALUES (?, ?, ?, ?, ?, ?, ?)", new_rows
    )


def _delete_rows(connection: Connection, outdated_files: set[str], deleted_files: set[str]) -> None:
    outdated, deleted = ([(os.fsencode(file),) for file in files] for files in (outdated_files, deleted_files))
    for table in PER_FILE_TABLES:
        connection.executemany(f"DELETE FROM {table} WHERE file = {_FILE_ID}", outdated)
    for table in ("requests", "declarations"):
        connection.executemany(f"DELETE FROM {table} WHERE file = {_FILE_ID}", deleted)
    connection.executemany("DELETE FROM files WHERE path = ?", deleted)
    connection.executemany(f"UPDATE declarations SET namespace = NULL, uri = NULL WHERE file = {_FILE_ID}", outdated)
    connection.executemany("UPDATE files SET settings = NULL, segments = NULL WHERE path = ?", outdated)
