"""Seeded random edits of a source directory, and a dump of an index for comparison with a rebuilt one."""

import re
import sqlite3
from contextlib import closing

_DECLARATION_LOCATION_QUERY = """(SELECT hex(path) || ':' || d.line || ':' || d.col
    FROM declarations d JOIN files f ON f.id = d.file WHERE d.id = {})"""
_COLUMNS_BY_TABLE = {
    "names": ("line, col, text, kind", "declaration"),
    "derivations": ("is_transitive, is_parent", "derived_type ancestor"),
    "overridings": ("is_transitive, is_inherited", "overrider overridden owner"),
    "calls": ("line, col, kind, signature", "caller callee root"),
}


def dump_index(index):
    contents = {"definitions": index.definitions(), "edges": index.calls()}
    with closing(sqlite3.connect(index.path)) as connection:
        for table, (value_columns, id_columns) in _COLUMNS_BY_TABLE.items():
            location_columns = ", ".join(_DECLARATION_LOCATION_QUERY.format(column) for column in id_columns.split())
            rows = connection.execute(
                f"SELECT (SELECT path FROM files WHERE id = file), {value_columns}, {location_columns} FROM {table}"
            )
            contents[table] = sorted(rows, key=repr)
    return contents


def apply_random_edit(directory, generator, original_texts):
    """Change one source in `directory` at random. `original_texts` saves the previous text for the "undo" action."""
    file = generator.choice(sorted(directory.glob("*.ad[sb]")))
    text = file.read_text("latin-1")
    lines = text.split("\n")
    line_index = generator.randrange(len(lines))
    action = generator.choice(["shift", "shift", "drop", "copy", "rename", "rename", "delete", "move", "undo", "undo"])
    if action == "undo" and original_texts:
        file = generator.choice(sorted(original_texts))
        file.write_text(original_texts.pop(file), "latin-1")
        return
    original_texts.setdefault(file, text)
    if action in ("delete", "move") and len(list(directory.glob("*.ad[sb]"))) > 3:
        file.unlink() if action == "delete" else file.replace(file.with_stem("moved"))
        return
    if action == "rename":
        old_identifier, new_identifier = generator.choices(re.findall(r"\b[A-Z]\w*", text) or ["X"], k=2)
        lines = re.sub(rf"\b{old_identifier}\b", new_identifier, text).split("\n")
    else:
        lines[line_index : line_index + 1] = {"drop": [], "copy": [lines[line_index]] * 2}.get(
            action, ["", lines[line_index]]
        )
    file.write_text("\n".join(lines), "latin-1")
