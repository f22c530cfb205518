"""Whether a unit needs a new with clause, and where to insert it."""

import re
from collections.abc import Collection, Iterator

from adalyze.analysis.queries.entry import get_node_program
from adalyze.analysis.queries.model import get_dotted_symbol, get_unit_name, is_body_unit
from adalyze.rewriting.layout import Layout, get_extent
from adalyze.rewriting.splices import Splice
from adalyze.syntax import node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

_DIRECTIVE = re.compile(r"(?:^|(?<=[\r\n]))[ \t]*#[ \t]*(if|end)\b", re.IGNORECASE)


def is_unit_mentioned(unit: Node, name: str, removed_nodes: Collection[Node]) -> bool:
    """Return whether `unit` can already name the library unit `name` (RM 10.1.2(5, 6)), ignoring `removed_nodes`."""
    if f"{get_unit_name(unit)}.".startswith(f"{name}."):
        return True
    # Within a context clause, only its own with clauses apply (RM 10.1.6(3)).
    clause_units = [unit] if _find_first_naming_item(unit, name).is_present else _iter_clause_providing_units(unit)
    return any(
        f"{get_dotted_symbol(package)}.".startswith(f"{name}.") and package not in removed_nodes
        for clause_unit in clause_units
        for clause in clause_unit.f_prelude.children
        if clause.kind == NodeKind.WITH_CLAUSE
        and clause not in removed_nodes
        and clause.f_has_limited.kind != NodeKind.LIMITED_PRESENT
        if is_body_unit(unit) or clause.f_has_private.kind != NodeKind.PRIVATE_PRESENT
        for package in clause.f_packages.children
    )


def _find_first_naming_item(unit: Node, name: str) -> Node:
    """Return the first use clause or pragma in the context clause of `unit` that has `name`, else NULL_NODE."""
    for item in unit.f_prelude.children:
        names = () if item.kind == NodeKind.WITH_CLAUSE else item.find_descendants(node_classes.NAME)
        if any(get_dotted_symbol(name_node) == name for name_node in names):
            return item
    return NULL_NODE


def _iter_clause_providing_units(unit: Node) -> Iterator[Node]:
    yield unit
    program, name = get_node_program(unit), get_unit_name(unit)
    if not is_body_unit(unit):
        name = name.rpartition(".")[0]
    while name:
        yield program.load_unit(name, False, None, False)
        name = name.rpartition(".")[0]
        if name and unit.f_body.kind == NodeKind.SUBUNIT:
            unit = program.load_unit(name, True, None, False)
            yield unit


def iter_with_clause_splices(layout: Layout, unit: Node, names: list[str]) -> Iterator[Splice]:
    """Yield a splice for each of `names`: in alphabetical order if the existing clauses are, else after the last."""
    prelude = unit.f_prelude.children
    clauses = [item for item in prelude if item.kind == NodeKind.WITH_CLAUSE]
    keys = [get_dotted_symbol(clause.f_packages.children[0]) for clause in clauses if clause.f_packages.children]
    names = sorted(names, key=str.lower)
    for name in names:
        later_clauses = [clause for clause, key in zip(clauses, keys, strict=False) if key > name.lower()]
        if later_clauses and keys == sorted(keys):
            next_item = later_clauses[0]
        else:
            # The use clauses and pragmas that follow a with clause stay adjacent to it.
            next_item = next(
                (item for item in prelude if not clauses and item.kind != NodeKind.PRAGMA_NODE), unit.f_body
            )
        if (
            naming_item := _find_first_naming_item(unit, name.lower())
        ).is_present and naming_item.first < next_item.first:
            next_item = naming_item
        yield _create_clause_splice(
            layout, next_item, f"with {name};", next_item == unit.f_body, bool(clauses), name is names[-1]
        )


def _create_clause_splice(
    layout: Layout, next_item: Node, text: str, ends_prelude: bool, has_clauses: bool, is_last: bool
) -> Splice:
    offset, _ = get_extent(next_item)
    line_ending, indentation = layout.get_line_ending(offset), layout.get_indentation(offset)
    if ends_prelude and has_clauses:
        end = layout.tokens.ends[next_item.first - 1]
        if layout.find_end_of_line(end) is None:
            return Splice(offset, offset, (text,), "", " ", rank=1)
        offset = layout.get_next_line_start(end)
    elif layout.is_first_on_line(offset):
        offset = layout.get_leading_comments_start(offset)
    else:
        return Splice(offset, offset, (text,), "", " ", rank=1)
    offset = _move_out_of_conditional(layout, offset)
    blank_line = line_ending * (ends_prelude and is_last and not has_clauses)
    return Splice(offset, offset, (text,), indentation, line_ending + blank_line, rank=0)


def _move_out_of_conditional(layout: Layout, offset: int) -> int:
    """Return the start of the outermost preprocessor `#if` that contains `offset`, or `offset` if there is none."""
    open_if_offsets: list[int] = []
    for directive in _DIRECTIVE.finditer(layout.text, 0, offset):
        open_if_offsets = (
            [*open_if_offsets, directive.start()] if directive[1].lower() == "if" else open_if_offsets[:-1]
        )
    return open_if_offsets[0] if open_if_offsets else offset
