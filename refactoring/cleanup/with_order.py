"""Sort with clauses within their groups."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import adalyze as ada

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_UNIT_PRAGMAS = ("elaborate", "elaborate_all", "unreferenced")


class _Entry(NamedTuple):
    """A with clause and the items that move with it. They fill the lines in the zero-based range `lines`."""

    clause: ada.WithClause
    lines: range

    @property
    def sort_key(self) -> list[str]:
        return _split_name(self.clause.f_packages[0])


def sort_with_clauses(scope: ada.Scope, *, on_skip: ada.OnSkip | None = None) -> ada.Change:
    """Sort the with clauses of each compilation unit in `scope` by name, within their groups.

    A clause moves with its comments, and with the use clauses and pragmas after it that name only its units. A blank
    line, a preprocessor line or any other item ends a group. `on_skip` receives the reason for each unsorted unit.
    """
    roots = ada.get_scope_roots(scope)
    units = dict.fromkeys(
        unit for root in roots for unit in (*root.findall(ada.CompilationUnit), root.p_enclosing_compilation_unit)
    )
    edits_by_unit = {unit: edits for unit in units if unit and (edits := list(_iter_edits(unit)))}
    if not edits_by_unit:
        return ada.Change()
    context = roots[0].unit.context

    def create_change(selected_units: list[ada.CompilationUnit]) -> ada.Change:
        edits_by_file: dict[str, list[ada.TextEdit]] = {}
        for unit in selected_units:
            edits_by_file.setdefault(unit.unit.filename, []).extend(edits_by_unit[unit])
        return ada.Change.from_edits(context, edits_by_file)

    items = {unit: [unit.f_prelude] for unit in edits_by_unit}
    return ada.create_verified_change(context, items, create_change, on_skip=on_skip)


def _iter_edits(unit: ada.CompilationUnit) -> Iterator[ada.TextEdit]:
    if unit.unit.diagnostics:
        return
    text = unit.unit.text
    lines = list(_LINE.finditer(text))
    for group in _iter_groups(unit, [line[1].strip() for line in lines]):
        order = [index for entry in sorted(group, key=lambda entry: entry.sort_key) for index in entry.lines]
        if order != sorted(order):
            # Each line terminator stays at its index, because a file may have several kinds.
            slots = [lines[index] for index in sorted(order)]
            new_lines = (
                lines[index][1] + text[slot.end(1) : slot.end()] for index, slot in zip(order, slots, strict=True)
            )
            yield ada.TextEdit(slots[0].start(), slots[-1].end(), "".join(new_lines))


def _iter_groups(unit: ada.CompilationUnit, lines: list[str]) -> Iterator[list[_Entry]]:
    """Yield the runs of entries that only comments separate, with those comments added to the entry below them."""
    groups: list[list[_Entry]] = []
    for entry in _iter_entries(unit, lines):
        if groups and _are_comments(lines[groups[-1][-1].lines.stop : entry.lines.start]):
            groups[-1].append(entry)
        else:
            groups.append([entry])
    for group in groups:
        start, stop = group[0].lines.start, group[-1].lines.stop
        comments_stop = next((index for index in range(stop, len(lines)) if not lines[index].startswith("--")), stop)
        if comments_stop > stop and not lines[comments_stop]:
            group.pop()  # The comment below describes the last clause, and would describe another after a move.
        # A comment above the first clause is the heading of the group, unless other clauses have comments too.
        if any(first.lines.stop < second.lines.start for first, second in pairwise(group)):
            comments_start = next((index for index in range(start, 0, -1) if not lines[index - 1].startswith("--")), 0)
            start = comments_start or start
        starts = [start, *(entry.lines.stop for entry in group)]
        yield [
            entry._replace(lines=range(first, entry.lines.stop)) for first, entry in zip(starts, group, strict=False)
        ]


def _iter_entries(unit: ada.CompilationUnit, lines: list[str]) -> Iterator[_Entry]:
    rows: list[list[ada.AdaNode]] = []
    for item in [*unit.f_prelude, unit.f_body]:
        if rows and rows[-1][-1].sloc_range.end.line == item.sloc_range.start.line:
            rows[-1].append(item)
        else:
            rows.append([item])
    runs: list[list[list[ada.AdaNode]]] = []
    for row in rows[:-1]:
        is_adjacent = runs and _are_comments(lines[runs[-1][-1][-1].sloc_range.end.line : _get_line_index(row[0])])
        if is_adjacent and not isinstance(row[0], ada.WithClause):
            runs[-1].append(row)
        else:
            runs.append([row])
    for first_row, *other_rows in runs:
        clause = first_row[0]
        withed_names = [_split_name(name) for item in first_row for name in _get_withed_names(item)]
        if not isinstance(clause, ada.WithClause) or not all(_is_about(item, withed_names) for item in first_row):
            continue
        followers = [item for row in other_rows for item in row]
        # Use clauses that are listed after all with clauses stay there.
        if any(isinstance(item, ada.UseClause) and not _is_about(item, withed_names) for item in followers):
            other_rows = []
        last_item = first_row[-1]
        for row in other_rows:
            if not all(_is_about(item, withed_names) for item in row):
                break
            last_item = row[-1]
        line_range = range(_get_line_index(clause), last_item.sloc_range.end.line)
        if not any(lines[index].startswith("#") for index in line_range):
            yield _Entry(clause, line_range)


def _is_about(item: ada.AdaNode, withed_names: list[list[str]]) -> bool:
    """Return whether the context item `item` depends on no with clause other than those of `withed_names`."""
    names: list[ada.AdaNode]
    if isinstance(item, ada.UsePackageClause):
        names = list(item.f_packages)
    elif isinstance(item, ada.UseTypeClause):
        names = list(item.f_types)
    elif isinstance(item, ada.PragmaNode) and item.f_id.text.lower() in _UNIT_PRAGMAS:
        names = list(item.f_args)
    else:
        return isinstance(item, ada.WithClause)
    return all(
        any(
            all(left == right for left, right in zip(_split_name(name), withed, strict=False))
            for withed in withed_names
        )
        for name in names
    )


def _get_withed_names(item: ada.AdaNode) -> list[ada.AdaNode]:
    return list(item.f_packages) if isinstance(item, ada.WithClause) else []


def _split_name(name: ada.AdaNode) -> list[str]:
    return [part.text.lower() for part in (name, *name.findall(ada.Identifier)) if isinstance(part, ada.Identifier)]


def _get_line_index(node: ada.AdaNode) -> int:
    return node.sloc_range.start.line - 1


def _are_comments(lines: list[str]) -> bool:
    return all(line.startswith("--") for line in lines)
