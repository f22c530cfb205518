"""Chains in a directed graph: their length, and values that are inherited along them."""

from collections.abc import Callable, Iterable


def has_chain[Vertex](start: Vertex, get_successors: Callable[[Vertex], Iterable[Vertex]], edge_count: int) -> bool:
    """Return whether a path of `edge_count` edges begins at `start`. A cycle has paths of every length."""
    level = frozenset([start])
    visited_levels = set()
    for _ in range(edge_count):
        if not level or level in visited_levels:
            break
        visited_levels.add(level)
        level = frozenset(successor for vertex in level for successor in get_successors(vertex))
    return bool(level)


def fold_successors[Vertex, Value](
    start: Vertex,
    get_successors: Callable[[Vertex], list[Vertex]],
    combine: Callable[[Vertex, list[Value]], Value],
    values: dict[Vertex, Value],
) -> Value:
    """Return the value of `start`, which is `combine` of it and of its successors' values. `values` is the memo.

    An edge that closes a cycle is ignored.
    """
    pending = [start]
    successors: dict[Vertex, list[Vertex]] = {}
    while pending:
        vertex = pending[-1]
        if vertex in values:
            pending.pop()
        elif vertex in successors:
            values[vertex] = combine(vertex, [values[item] for item in successors[vertex] if item in values])
        else:
            successors[vertex] = get_successors(vertex)
            pending += [item for item in successors[vertex] if item not in successors]
    return values[start]
