"""Bulk operations: perform the independent edits that pass verification, and skip the others."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence

from adalyze.analysis.context import AnalysisContext
from adalyze.analysis.queries.model import find_enclosing_unit
from adalyze.analysis.queries.resolution import find_complete_context, is_complete_context
from adalyze.lexer.tokens import count_below
from adalyze.rewriting.change import Change
from adalyze.rewriting.errors import OnSkip, Reason, create_node_reason, ignore
from adalyze.rewriting.ownership import ProjectSources
from adalyze.rewriting.verification.verifier import Verifier, convert_violation
from adalyze.rewriting.verification.violations import Intent, Violation
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.node import NULL_NODE, Node, get_node
from adalyze.syntax.tree import Tree
from adalyze.syntax.wrapping import unwrap


def create_verified_change[Item](
    context: AnalysisContext,
    items: Mapping[Item, Sequence[AdaNode]],
    create_change: Callable[[list[Item]], Change],
    *,
    on_skip: OnSkip | None = None,
    skipped: Iterable[Reason] = (),
    removed: Iterable[AdaNode] = (),
    repairs_errors: bool = False,
) -> Change:
    """Return `create_change` of those independent `items` that pass `Change.verify`, to which `removed` is passed.

    `items` maps each item to the nodes that it edits. `Change.skipped` and `on_skip` receive `skipped`, and a reason at
    the first node of each item that is left out. With `repairs_errors`, the result may have other errors.
    """
    nodes = {item: list(map(unwrap, edited_nodes)) for item, edited_nodes in items.items()}
    intent = Intent(removed_nodes=frozenset(map(unwrap, removed)), repairs_errors=repairs_errors)
    return create_safe_change(context, nodes, create_change, on_skip or ignore, intent, skipped)


def create_safe_change[Item](
    context: AnalysisContext,
    items: Mapping[Item, Sequence[Node]],
    create_change: Callable[[list[Item]], Change],
    on_skip: OnSkip,
    intent: Intent | None = None,
    rejected: Iterable[Reason] = (),
) -> Change:
    """Return `create_change` of those `items` that pass verification, and report each other item to `on_skip`.

    `items` maps each item to the nodes that it edits. The first is the location of its report. `rejected` has
    the reasons for code that the caller has already left out.
    """
    project_sources = ProjectSources(context)
    selected: dict[Item, Sequence[Node]] = {}
    skipped = list(rejected)

    def report_skipped_item(item: Item, violation: Violation) -> None:
        reason, node = convert_violation(violation), items[item][0]
        is_nearby = any(_contains_offset(edited, violation.tree, violation.offset) for edited in items[item])
        location = "" if is_nearby else f"at {reason.short_location}, "
        skipped.append(create_node_reason(node, f"skipped: {location}{reason.message}"))

    def verify_items(candidates: list[Item], verified_trees: set[Tree]) -> tuple[Change, list[Violation]]:
        change = create_change(candidates)
        return change, Verifier(context, change.file_changes, intent).collect_violations(
            verified_trees
        ) if change else []

    for item, nodes in items.items():
        refusals = (project_sources.find_refusal(tree.unit) for tree in dict.fromkeys(node.tree for node in nodes))
        if refusal := next(filter(None, refusals), None):
            skipped.append(create_node_reason(nodes[0], f"skipped: {refusal.short_location} {refusal.message}"))
        else:
            selected[item] = nodes
    verified_trees: set[Tree] = set()
    while True:
        change, violations = verify_items(list(selected), verified_trees)
        if not violations:
            change.skipped = sorted(dict.fromkeys(skipped))
            for reason in change.skipped:
                on_skip(reason)
            return change
        index = _ItemIndex(selected)
        culprits = {item: violation for violation in violations[::-1] for item in index.find_culprits(violation)}
        if not culprits:
            culprits = dict([_bisect_culprit(list(selected), lambda subset: verify_items(subset, set())[1])])
        verified_trees = {node.tree for nodes in selected.values() for node in nodes}
        verified_trees -= {violation.tree for violation in violations}
        for item in [item for item in selected if item in culprits]:
            verified_trees -= {node.tree for node in selected.pop(item)}
            report_skipped_item(item, culprits[item])


def _bisect_culprit[Item](items: list[Item], verify: Callable[[list[Item]], list[Violation]]) -> tuple[Item, Violation]:
    """Return the last item of the shortest prefix of `items` that fails verification, with its first violation."""
    length = bisect_left(range(len(items)), True, lo=1, key=lambda length: bool(verify(items[:length])))
    return items[length - 1], verify(items[:length])[0]


def _contains_offset(node: Node, tree: Tree, offset: int) -> bool:
    start, end = node.span
    return node.tree is tree and start <= offset < max(end, start + 1)


class _ItemIndex[Item]:
    def __init__(self, items: Mapping[Item, Sequence[Node]]) -> None:
        self._items_by_node: dict[Node, list[Item]] = {}
        self._rows: dict[Tree, list[int]] = {}
        for item, nodes in items.items():
            for node in nodes:
                self._items_by_node.setdefault(node, []).append(item)
                self._rows.setdefault(node.tree, []).append(node.row)
        for rows in self._rows.values():
            rows.sort()

    def find_culprits(self, violation: Violation) -> list[Item]:
        """Return the items nearest to `violation`, or else to its cause, within one statement or declaration."""
        tree = violation.tree
        row = count_below(tree.lasts, tree.tokens.count_tokens_before(violation.offset))
        while 0 <= row < len(tree.kinds) and (
            not tree.kinds[row] or tree.tokens.starts[int(tree.firsts[row])] > violation.offset
        ):
            row = tree.get_parent_row(row)
        node = get_node(tree, row) if 0 <= row < len(tree.kinds) else NULL_NODE
        culprits = self._find_nearest_items(node) or self._find_nearest_items(violation.cause)
        unit = find_enclosing_unit(node)
        if not culprits and unit.is_present and node.first <= unit.f_body.first:
            # Any item of the unit may have added the with clause.
            return [item for row in self._rows.get(tree, []) for item in self._items_by_node[get_node(tree, row)]]
        return culprits

    def _find_nearest_items(self, start: Node) -> list[Item]:
        node = start
        while node.is_present and node not in self._items_by_node:
            node = node.parent
        if node.is_present:
            return self._items_by_node[node]
        node, rows = start, self._rows.get(start.tree, [])
        while node.is_present:
            inner_rows = rows[bisect_left(rows, node.tree.subtree_starts[node.row]) : bisect_right(rows, node.row)]
            if inner_rows or is_complete_context(node):
                inner_nodes = (get_node(node.tree, row) for row in inner_rows)
                return [
                    item
                    for inner_node in inner_nodes
                    if inner_node.is_basic_decl or find_complete_context(inner_node) == find_complete_context(node)
                    for item in self._items_by_node[inner_node]
                ]
            node = node.parent
        return []
