"""The edits of a rename that gives a library unit another parent."""

from collections.abc import Iterator

from adalyze.analysis.queries.context_clauses import get_withed_names
from adalyze.analysis.queries.entry import get_node_program, get_tree_tables
from adalyze.analysis.queries.model import (
    find_enclosing_unit,
    get_compilation_units,
    get_dotted_symbol,
    get_name_parts,
    get_unit_item,
    get_unit_name,
)
from adalyze.analysis.queries.resolution import find_defining_name, find_denoted_entity
from adalyze.analysis.queries.visibility import get_defining_names, get_first_part, get_library_unit_name
from adalyze.providers.base import is_unit_name
from adalyze.refactoring.renaming.edits import NameEdit
from adalyze.refactoring.renaming.occurrences import Occurrences
from adalyze.rewriting.errors import RefactoringError, create_node_reason
from adalyze.rewriting.layout import Layout, get_extent
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.tree import Tree


def find_new_parent(declaration: Node, new_name: str) -> str | None:
    """Return the parent in the dotted `new_name`: "" for Standard, and None if it is the current one.

    Raises RefactoringError unless `declaration` is a library unit and the new parent is an existing package.
    """
    parent, unit = new_name.rpartition(".")[0], find_enclosing_unit(declaration)
    parent = parent[len("standard.") :] if f"{parent}.".lower().startswith("standard.") else parent
    old_name = get_unit_name(unit)
    if not is_unit_name(new_name):
        message = f"{new_name!r} is not a unit name: expected dot-separated identifiers"
    elif unit.f_body.kind == NodeKind.SUBUNIT or declaration not in get_defining_names(get_unit_item(unit)):
        message = f'"{declaration.text}" is not a library unit, so its new name cannot have a prefix'
    elif f"{parent}.".lower().startswith(f"{old_name}."):
        message = f'"{declaration.text}" cannot become its own descendant'
    elif parent and not get_node_program(unit).load_unit(parent.lower(), False, None, False).is_present:
        message = f'there is no library package "{parent}"'
    else:
        return None if parent.lower() == old_name.rpartition(".")[0] else parent
    raise RefactoringError([create_node_reason(declaration, message)])


def iter_reparenting_edits(
    occurrences: Occurrences, declaration: Node, parent: str, simple_name: str
) -> Iterator[tuple[Tree, NameEdit]]:
    """Yield the edits that give each name of the unit `declaration` the prefix `parent`, and the needed clauses."""
    prefix = f"{parent}." if parent else ""
    for name in occurrences.target_names:
        complete_name = (
            name.parent if name.parent.kind == NodeKind.DOTTED_NAME and name == name.parent.f_suffix else name
        )
        start, end = get_extent(complete_name)
        yield name.tree, NameEdit(start, end, 0, prefix + simple_name, get_extent(name)[0], len(prefix))
    old_name = get_unit_name(find_enclosing_unit(declaration))
    old_ancestors = [
        part
        for part in get_name_parts(declaration.f_name)[:-1]
        if not prefix.lower().startswith(f"{get_dotted_symbol(part)}.")
    ]
    for tree in dict.fromkeys(name.tree for name in occurrences.target_names) if old_ancestors else ():
        for unit in get_compilation_units(tree):
            is_descendant = f"{get_unit_name(unit)}.".startswith(f"{old_name}.")
            clauses = list(_iter_missing_clauses(occurrences, unit, old_ancestors, is_descendant))
            if clauses:
                layout = Layout(tree.tokens)
                first_item = next(
                    (item for item in unit.f_prelude.children if item.kind != NodeKind.PRAGMA_NODE), unit.f_body
                )
                offset = get_extent(first_item)[0]
                offset = layout.get_leading_comments_start(offset) if layout.is_first_on_line(offset) else offset
                line_ending = layout.get_line_ending(offset)
                text = line_ending.join(clauses) + line_ending * (1 + (first_item == unit.f_body))
                yield tree, NameEdit(offset, offset, 0, text)


def _iter_missing_clauses(
    occurrences: Occurrences, unit: Node, old_ancestors: list[Node], is_descendant: bool
) -> Iterator[str]:
    """Yield the clauses for the `old_ancestors` that `unit` could name only through the moved unit."""
    tables = get_tree_tables(unit)
    replaced_names = {
        part for name in occurrences.target_names if name.tree is unit.tree for part in _get_prefix_names(name)
    }
    named_units: set[str] = set()
    used_units: set[str] = set()
    for name in unit.find_descendants(node_classes.BASE_ID):
        if name.symbol and name not in replaced_names and not find_defining_name(name).is_present:
            entity = find_denoted_entity(name, tables)
            if entity is not None and name not in occurrences.denotations:
                is_direct = name != name.parent.get_field(fields.SUFFIX) and name != name.parent.get_field(
                    fields.DESIGNATOR
                )
                unit_name = get_library_unit_name(get_first_part(entity))
                named_units.add(unit_name)
                owner = entity.scope.owner
                container = unit_name.rpartition(".")[0] if unit_name else get_library_unit_name(owner) if owner else ""
                if is_direct and is_descendant:
                    used_units.add(container)
    withed_names = [
        get_dotted_symbol(name)
        for name in get_withed_names(unit)
        if not replaced_names.intersection(name.find_descendants())
    ]
    for ancestor in old_ancestors:
        symbol = get_dotted_symbol(ancestor)
        is_available = any(f"{name}.".startswith(f"{symbol}.") for name in withed_names)
        is_available = is_available or (not is_descendant and f"{get_unit_name(unit)}.".startswith(f"{symbol}."))
        if symbol in used_units:
            yield f"with {ancestor.text}; use {ancestor.text};"
        elif symbol in named_units and not is_available:
            yield f"with {ancestor.text};"


def _get_prefix_names(name: Node) -> list[Node]:
    is_selector = name.parent.kind == NodeKind.DOTTED_NAME and name == name.parent.f_suffix
    return name.parent.find_descendants(NodeKind.IDENTIFIER) if is_selector else []
