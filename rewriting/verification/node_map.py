"""The correspondence between the nodes of the original program and those of the overlay."""

from bisect import bisect_right
from typing import Final, final

from adalyze.analysis.context import AnalysisContext
from adalyze.lexer.tokens import count_below
from adalyze.rewriting.token_map import TokenEdit, TokenRun
from adalyze.syntax import node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node, get_node
from adalyze.syntax.tree import Tree
from adalyze.syntax.wrapping import get_tree

# A node survives a change if its key token does: the last token for these kinds, and otherwise the first.
_KEYED_BY_LAST_TOKEN: Final = KindSet(
    NodeKind.DEFINING_NAME,
    NodeKind.CALL_EXPR,
    NodeKind.EXPLICIT_DEREF,
    NodeKind.ASSIGN_STMT,
    NodeKind.OBJECT_DECL,
)


@final
class EditedTree:
    def __init__(self, old_tree: Tree, new_tree: Tree, runs: list[TokenRun], edits: list[TokenEdit]) -> None:
        self.old_tree = old_tree
        self.new_tree = new_tree
        self.runs = runs
        self.edits = edits
        self.run_starts = [run.new_first for run in runs]
        self.kept_runs = [run for run in runs if not run.is_copy]
        self.kept_starts = [run.old_first for run in self.kept_runs]
        self.edit_starts = [edit.new_first for edit in edits]

    def find_edit(self, new_token: int) -> TokenEdit | None:
        """Return the edit that inserts or copies `new_token`."""
        index = bisect_right(self.edit_starts, new_token) - 1
        return self.edits[index] if index >= 0 and new_token < self.edits[index].new_stop else None


@final
class NodeMap:
    def __init__(self, context: AnalysisContext, overlay: AnalysisContext, edited_trees: list[EditedTree]) -> None:
        self.context = context
        self.overlay = overlay
        self.edited_trees = edited_trees
        self._by_old_tree = {edited.old_tree: edited for edited in edited_trees}
        self._by_new_tree = {edited.new_tree: edited for edited in edited_trees}
        self._new_trees = {edited.old_tree: edited.new_tree for edited in edited_trees}
        self._old_trees = {edited.new_tree: edited.old_tree for edited in edited_trees}
        self._copies: dict[Tree, dict[int, list[TokenRun]]] = {}
        for edited in edited_trees:
            for run in edited.runs:
                if run.is_copy:
                    runs_by_token = self._copies.setdefault(run.old_tree, {})
                    for token in range(run.old_first, run.old_first + run.length):
                        runs_by_token.setdefault(token, []).append(run)

    def get_new_tree(self, old_tree: Tree) -> Tree:
        if old_tree not in self._new_trees:
            self._new_trees[old_tree] = get_tree(self.overlay.get_from_file(old_tree.filename))
        return self._new_trees[old_tree]

    def get_old_tree(self, new_tree: Tree) -> Tree:
        if new_tree not in self._old_trees:
            self._old_trees[new_tree] = get_tree(self.context.get_from_file(new_tree.filename))
        return self._old_trees[new_tree]

    def find_edited_tree(self, new_tree: Tree) -> EditedTree | None:
        return self._by_new_tree.get(new_tree)

    def find_old_node(self, new_node: Node) -> Node:
        """Return the original of `new_node`, or NULL_NODE if the change inserts it."""
        if not new_node.is_present:
            return new_node
        edited = self._by_new_tree.get(new_node.tree)
        if edited is None:
            return get_node(self.get_old_tree(new_node.tree), new_node.row)
        token = _get_key_token(new_node)
        run = _find_run(edited, token)
        return NULL_NODE if run is None else _find_node(run.old_tree, run.old_first + token - run.new_first, new_node)

    def find_new_nodes(self, old_node: Node) -> list[Node]:
        """Return the node that `old_node` becomes at its location, if there is one, and then its copies."""
        if not old_node.is_present:
            return []
        token = _get_key_token(old_node)
        runs: list[TokenRun] = []
        nodes: list[Node] = []
        edited = self._by_old_tree.get(old_node.tree)
        if edited is None:
            nodes.append(get_node(self.get_new_tree(old_node.tree), old_node.row))
        else:
            index = bisect_right(edited.kept_starts, token) - 1
            if index >= 0 and token < edited.kept_starts[index] + edited.kept_runs[index].length:
                runs.append(edited.kept_runs[index])
        if old_node.tree in self._copies:
            runs.extend(self._copies[old_node.tree].get(token, []))
        nodes.extend([_find_node(run.new_tree, run.new_first + token - run.old_first, old_node) for run in runs])
        return [node for node in nodes if node.is_present]

    def find_new_node(self, old_node: Node) -> Node:
        """Return the first of `find_new_nodes`, or NULL_NODE if the change deletes `old_node`."""
        nodes = self.find_new_nodes(old_node)
        return nodes[0] if nodes else NULL_NODE

    def get_old_offset(self, new_tree: Tree, new_token: int) -> int:
        """Return the offset of `new_token` in the original text of its file: that of its edit, if it is new there."""
        edited = self._by_new_tree.get(new_tree)
        if edited is None:
            return int(new_tree.tokens.starts[new_token])
        run = _find_run(edited, new_token)
        edit = edited.find_edit(new_token)
        token = edit.old_first if edit is not None else 0
        if run is not None and run.old_tree is edited.old_tree:
            copied_token = run.old_first + new_token - run.new_first
            if edit is None or edit.old_first <= copied_token < edit.old_stop:
                token = copied_token
        return int(edited.old_tree.tokens.starts[token])


def _find_run(edited: EditedTree, new_token: int) -> TokenRun | None:
    index = bisect_right(edited.run_starts, new_token) - 1
    return (
        edited.runs[index] if index >= 0 and new_token < edited.run_starts[index] + edited.runs[index].length else None
    )


def _get_key_token(node: Node) -> int:
    return node.last if node.kind in _KEYED_BY_LAST_TOKEN else node.first


def _find_node(tree: Tree, token: int, counterpart: Node) -> Node:
    """Return the node with the kind of `counterpart` and the key `token`. All single-token names are of one kind."""
    is_name = counterpart.kind in node_classes.BASE_ID
    is_keyed_by_last = counterpart.kind in _KEYED_BY_LAST_TOKEN
    row: int = count_below(tree.lasts, token)
    while 0 <= row < len(tree.kinds):
        node = get_node(tree, row)
        if node.is_present:
            if (node.is_base_id if is_name else node.kind == counterpart.kind) and _get_key_token(node) == token:
                return node
            if node.last > token if is_keyed_by_last else node.first < token:
                break
        row = tree.get_parent_row(row)
    return NULL_NODE


def find_nodes_ending_in(tree: Tree, first: int, stop: int, kinds: KindSet) -> list[Node]:
    """Return in post-order the nodes of `kinds` whose last token index is at least `first` and less than `stop`."""
    codes, flags = tree.kinds, kinds.flags
    rows = range(count_below(tree.lasts, first), count_below(tree.lasts, stop))
    return [get_node(tree, row) for row in rows if flags[int(codes[row])] != 0]
