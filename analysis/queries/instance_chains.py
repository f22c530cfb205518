"""The instantiations on which an instance depends (RM 12.3)."""

from adalyze.analysis.queries.generics import find_instance_tables, get_tables, is_instantiation
from adalyze.analysis.queries.model import Program
from adalyze.analysis.queries.visibility import get_declared_entity, get_defining_names
from adalyze.syntax.node import Node
from adalyze.syntax.rebindings import Rebindings


def collect_instantiations(program: Program, rebindings: Rebindings) -> list[Node]:
    """Return the instantiations that `rebindings` is part of, outermost first.

    Before each come those that contain the declaration of its generic, then those that contain it.
    """
    sites: dict[Node, None] = {}
    visited: set[Rebindings] = set()
    stack: list[tuple[Rebindings | None, bool]] = [(rebindings, False)]
    while stack:
        link, is_expanded = stack.pop()
        if link is not None and is_expanded:
            sites[link.site] = None
        elif link is not None and link not in visited:
            visited.add(link)
            if is_instantiation(link.site):
                stack += [(link, True), (link.outer, False), (_find_generic_rebindings(program, link), False)]
            else:
                stack.append((link.outer, False))
    return list(sites)


def _find_generic_rebindings(program: Program, link: Rebindings) -> Rebindings | None:
    names = get_defining_names(link.site)
    instance = get_declared_entity(names[0], get_tables(program, link.site, link.outer)) if names else None
    tables = None if instance is None else find_instance_tables(instance)
    return None if tables is None or tables.generic is None else tables.generic.scope.tables.rebindings
