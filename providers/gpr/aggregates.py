"""The projects of an aggregate project, and the sets of them that can share a context."""

from adalyze.providers.gpr.loading import create_cycle_error
from adalyze.providers.gpr.namespace import Member, group_units_by_view, merge_units
lazy from adalyze.providers.gpr.view import ProjectView


def collect_namespace_roots(root: ProjectView) -> list[ProjectView]:
    """Return the non-aggregate projects that `root` aggregates transitively, or `[root]` if it is not an aggregate."""
    namespace_roots: dict[ProjectView, None] = {}
    finished = set()
    stack = [(root, iter(root.links))] if root.qualifier == "aggregate" else []
    while stack:
        link, view = next(stack[-1][1], (None, None))
        if link is None:
            finished.add(stack.pop()[0])
        elif view is None or view in finished or link.relation != "aggregates":
            continue
        elif view.qualifier != "aggregate":
            namespace_roots[view] = None
        elif view in (members := [member for member, _ in stack]):
            raise create_cycle_error(members[members.index(view) :], link)
        else:
            stack.append((view, iter(view.links)))
    return list(namespace_roots) if root.qualifier == "aggregate" else [root]


def partition_members(members: list[Member]) -> list[list[Member]]:
    """Return `members` in sets that have no conflicting units. Each joins the first set that it can."""
    if not _has_conflict(members):
        return [members]
    partitions: list[list[Member]] = []
    for member in members:
        compatible_partition = next(
            (partition for partition in partitions if not _has_conflict([*partition, member])), None
        )
        if compatible_partition is None:
            partitions.append([member])
        else:
            compatible_partition.append(member)
    return partitions


def _has_conflict(members: list[Member]) -> bool:
    return merge_units(group_units_by_view(members).values())[1] is not None
