"""The nodes that belong to a body itself."""

from functools import cache

from adalyze.syntax import node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.node import Node


def collect_local_nodes(root: Node, kinds: KindSet) -> list[Node]:
    """Return the descendants of `root` that have one of `kinds`, except those inside a nested body."""
    nodes = []
    last_nested_token = -1
    for node in root.find_descendants(_add_body_kinds(kinds)):
        if node.first > last_nested_token:
            if node.kind in kinds:
                nodes.append(node)
            if node.is_body:
                last_nested_token = node.last
    return nodes


@cache
def _add_body_kinds(kinds: KindSet) -> KindSet:
    return kinds | node_classes.BODY_NODE
