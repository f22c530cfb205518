"""The overriding relation among many operations, in one traversal (RM 8.3)."""

from collections.abc import Iterator

from adalyze.analysis.queries.model import Entity
from adalyze.analysis.queries.subprograms import get_direct_bases
from adalyze.analysis.queries.visibility import get_explicit_declaration, get_first_part


def iter_overriding_pairs(operations: list[Entity]) -> Iterator[list[Entity]]:
    """Yield each of `operations`, and each operation that they override or inherit, with each of its direct bases."""
    worklist = list(dict.fromkeys(map(get_first_part, operations)))
    visited = set(worklist)
    for operation in worklist:
        for base in get_direct_bases(operation):
            yield [operation, base]
            if base not in visited:
                visited.add(base)
                worklist.append(base)


def select_overriders(operation: Entity, candidates: list[Entity]) -> set[Entity]:
    """Return those of the first declarations `candidates` that override `operation`, or any instance of it."""
    children: dict[Entity, list[Entity]] = {}
    for child, base in iter_overriding_pairs(candidates):
        children.setdefault(base, []).append(child)
    worklist = [base for base in children if get_explicit_declaration(base).name == operation.name]
    overriders: set[Entity] = set()
    for base in worklist:
        new_overriders = [child for child in children.get(base, []) if child not in overriders]
        overriders.update(new_overriders)
        worklist += new_overriders
    return overriders.intersection(candidates)
