"""The units on which a compilation unit depends (RM 10.1.1(26)), and its configuration pragmas (RM 10.1.5)."""

from collections.abc import Callable

from adalyze.analysis.queries.aspects import is_aspect_enabled
from adalyze.analysis.queries.entry import get_node_program, get_tree_tables
from adalyze.analysis.queries.model import get_dotted_symbol, get_unit_item, get_unit_name, is_body_unit
from adalyze.analysis.queries.visibility import get_declared_entity, get_defining_names
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node, get_root
from adalyze.syntax.wrapping import get_tree

# Pragmas that are allowed in a context clause but are not configuration pragmas.
_CONTEXT_PRAGMAS = ("elaborate", "elaborate_all", "list", "page")


def find_unit(requester: Node, name: str, is_body: bool, required: bool = False) -> Node:
    """Return the compilation unit `name`, or NULL_NODE. If `required`, a missing one is reported for `requester`."""
    program = get_node_program(requester)
    unit = program.load_unit(name, is_body, None, False)
    if required and not unit.is_present:
        program.loader(name, is_body, requester.tree, True)  # Reports the missing unit to the event handler.
    return unit


def _find_unit_declaration(requester: Node, name: str) -> Node:
    """Return the declaration of library unit `name`. A subprogram body can act as its declaration (RM 10.1.4(4))."""
    spec = find_unit(requester, name, False)
    if spec.is_present:
        return spec
    body = find_unit(requester, name, True)
    return body if get_unit_item(body).kind == NodeKind.SUBP_BODY else find_unit(requester, name, False, True)


def _find_context_parent(unit: Node) -> Node:
    """Return the unit whose context clause also applies to `unit`: its parent body or its declaration."""
    if unit.f_body.kind == NodeKind.SUBUNIT:
        return find_unit(unit, get_dotted_symbol(unit.f_body.f_name), True, True)
    spec = find_unit(unit, get_unit_name(unit), False) if is_body_unit(unit) else NULL_NODE
    is_package = get_unit_item(spec).kind in (NodeKind.PACKAGE_DECL, NodeKind.GENERIC_PACKAGE_DECL)
    return spec if is_package == (get_unit_item(unit).kind == NodeKind.PACKAGE_BODY) else NULL_NODE


def collect_withed_units(unit: Node, include_privates: bool) -> list[Node]:
    """Return the existing units that the with clauses of `unit` name."""
    withed_units = [
        _find_unit_declaration(unit, get_dotted_symbol(name))
        for clause in unit.f_prelude.children
        if clause.kind == NodeKind.WITH_CLAUSE
        and (include_privates or clause.f_has_private.kind != NodeKind.PRIVATE_PRESENT)
        for name in clause.f_packages.children
    ]
    return [withed_unit for withed_unit in dict.fromkeys(withed_units) if withed_unit.is_present]


def collect_imported_units(unit: Node, include_privates: bool = True) -> list[Node]:
    """Return the withed units of `unit`, then its declaration, its parent body, its parent unit or Standard."""
    parent = _find_context_parent(unit)
    name = get_unit_name(unit)
    if not parent.is_present and name != "standard" and unit.f_body.kind != NodeKind.SUBUNIT:
        parent = find_unit(unit, name.rpartition(".")[0] or "standard", False, True)
    return [
        imported_unit
        for imported_unit in dict.fromkeys((*collect_withed_units(unit, include_privates), parent))
        if imported_unit.is_present
    ]


def collect_reachable_units(start_units: list[Node], get_successors: Callable[[Node], list[Node]]) -> list[Node]:
    """Return `start_units` and the units that `get_successors` leads to, nearest first."""
    reachable = list(dict.fromkeys(start_units))
    visited = set(reachable)
    for unit in reachable:
        for successor in get_successors(unit):
            if successor not in visited:
                visited.add(successor)
                reachable.append(successor)
    return reachable


def get_context_chain(unit: Node) -> list[Node]:
    """Return `unit`, followed by the units whose context clauses apply to it."""
    return collect_reachable_units(
        [unit], lambda current: [context_parent] if (context_parent := _find_context_parent(current)).is_present else []
    )


def collect_config_pragmas(unit: Node, includes_declaration: bool = True) -> list[Node]:
    """Return the configuration pragmas of `unit`: its own, its parents', then those of the local and global files.

    With `includes_declaration`, those of the library unit's declaration apply to its body and subunits.
    """
    parts = [part for part in get_context_chain(unit) if includes_declaration or part == unit or is_body_unit(part)]
    analysis_unit = unit.tree.unit
    files = reversed(analysis_unit.context.config_pragma_units(analysis_unit))
    item_lists = [*(part.f_prelude for part in parts), *(get_root(get_tree(file)) for file in files)]
    pragmas = [item for items in item_lists for item in items.children if item.kind == NodeKind.PRAGMA_NODE]
    return [pragma for pragma in pragmas if pragma.f_id.symbol not in _CONTEXT_PRAGMAS]


def _has_unit_aspect(unit: Node, aspect: str) -> bool:
    """Return whether the declaration of the library unit of `unit` has `aspect`."""
    names = get_defining_names(get_unit_item(get_context_chain(unit)[-1]))
    entity = get_declared_entity(names[0], get_tree_tables(names[0])) if names else None
    return entity is not None and is_aspect_enabled(entity, aspect, True)


def is_preelaborated(unit: Node) -> bool:
    """Return whether `unit` is declared Pure or Preelaborate, or has a category that requires it (RM 10.2.1, E.2)."""
    categories = ["pure", "preelaborate", "shared_passive"]
    if not is_body_unit(unit):
        categories += ["remote_types", "remote_call_interface"]
    return any(_has_unit_aspect(unit, category) for category in categories)


def has_restriction(unit: Node, restriction: str) -> bool:
    """Return whether `restriction`, in lower case, applies to `unit` (RM 13.12)."""
    pragmas = collect_config_pragmas(unit)
    if restriction == "no_elaboration_code":  # GNAT applies it to a whole library unit.
        if _has_unit_aspect(unit, "no_elaboration_code_all"):
            return True
        body = NULL_NODE if is_body_unit(unit) else find_unit(unit, get_unit_name(unit), True)
        pragmas += collect_config_pragmas(body) if body.is_present else []
    return any(
        (argument.f_name if argument.f_name.is_present else argument.f_expr).symbol == restriction
        for pragma in pragmas
        if pragma.f_id.symbol == "restrictions"
        for argument in pragma.f_args.children
    )
