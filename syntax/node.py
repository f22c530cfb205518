"""The internal node: a short-lived handle on one row of a tree. One class serves every kind."""

import sys
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i32, i64, mypyc_attr

from adalyze.lexer.tokens import TokenTable, count_below
from adalyze.syntax import node_classes
from adalyze.syntax.accessors import NodeAccessors
from adalyze.syntax.field import NO_SUCH_FIELD, Field
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import CLASS_NAMES, NODE_KINDS, NodeKind
from adalyze.syntax.tree import Tree

_OPERATORS: Final = "and,or,or else,and then,xor,in,not in,abs,not,**,*,/,mod,rem,+,-,&,=,/=,<,<=,>,>=,.."
_OPERATOR_SYMBOLS: Final = [sys.intern(f'"{operator}"') for operator in _OPERATORS.split(",")]
_FIRST_OPERATOR_CODE: Final = NodeKind.OP_AND.value

# The symbol of these kinds is that of their last token.
_NAMED_KINDS: Final = node_classes.BASE_ID | KindSet(NodeKind.DEFINING_NAME, NodeKind.DOTTED_NAME, NodeKind.END_NAME)
_STRINGS_AND_OPERATORS: Final = node_classes.OP | KindSet(NodeKind.STRING_LITERAL)
_RECENT_NODE_COUNT: Final = 128
_SINGLETON_SETS: Final[dict[NodeKind, KindSet]] = {}
_KINDS: Final = vec[NodeKind](NODE_KINDS)  # Compiled code reads a vector without a call or a type check.


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Node(NodeAccessors):
    """An access may create a new handle, so compare nodes with `==`. Only NULL_NODE is a singleton."""

    def __init__(self, tree: Tree, row: i64, code: i16) -> None:
        # Not Final: mypyc 2.5 borrows final attributes, and then frees an unset register in some conditions.
        self.tree = tree
        self.row = row
        self.code = code

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self.row == other.row and self.tree is other.tree

    def __ne__(self, other: object) -> bool:
        return not isinstance(other, Node) or self.row != other.row or self.tree is not other.tree

    def __hash__(self) -> int:
        return self.row + (self.tree.key_base >> 20)

    def __repr__(self) -> str:
        if not self.is_present:
            return "<NULL_NODE>"
        line, column = self.tree.tokens.get_line_column(self.span[0])
        symbol = self.symbol
        return f"<{CLASS_NAMES[self.code]} {symbol}{' ' * bool(symbol)}{self.tree.filename}:{line}:{column}>"

    @property
    def kind(self) -> NodeKind:
        return _KINDS[i64(self.code)]

    @property
    def is_present(self) -> bool:
        return self.code != 0

    @property
    def first(self) -> int:
        """The index of the first token."""
        return int(self.tree.firsts[self.row])

    @property
    def last(self) -> int:
        """The index of the last token. A ghost has no token: its `last` is `first - 1`."""
        return int(self.tree.lasts[self.row])

    @property
    def symbol(self) -> str:
        """The case-folded spelling of a name's last identifier, of a character literal or of an operator; else ""."""
        code = i64(self.code)
        if self.is_op:
            return _OPERATOR_SYMBOLS[code - _FIRST_OPERATOR_CODE]
        if _NAMED_KINDS.flags[code] == 0:
            return ""
        tree = self.tree
        return tree.tokens.get_symbol(i64(tree.lasts[self.row]))

    @property
    def parent(self) -> Node:
        if self.code == 0:
            return self
        row = self.tree.get_parent_row(self.row)
        return NULL_NODE if row < 0 else get_node(self.tree, row)

    @property
    def children(self) -> list[Node]:
        """A new list of the fields or items, with NULL_NODE for a missing field."""
        children: list[Node] = []
        tree = self.tree
        start = i64(tree.subtree_starts[self.row])
        row = self.row - 1
        while row >= start:
            children.append(get_node(tree, row))
            row = i64(tree.subtree_starts[row]) - 1
        children.reverse()
        return children

    @property
    def has_children(self) -> bool:
        return i64(self.tree.subtree_starts[self.row]) < self.row

    @property
    def child_count(self) -> int:
        return self.tree.count_children(self.row)

    @property
    def child_index(self) -> int:
        """The index among the children of the parent; 0 for the root."""
        parent = self.parent
        return count_below(self.tree.get_child_rows(parent.row), self.row) if parent.is_present else 0

    def get_child(self, index: i64) -> Node:
        """Return the child at `index`, in constant time. A negative `index` counts from the end. Raises IndexError."""
        return get_node(self.tree, i64(self.tree.get_child_rows(self.row)[index]))

    @property
    def previous_item(self) -> Node:
        """The item before this one in a list; NULL_NODE for the first."""
        tree = self.tree
        start = i64(tree.subtree_starts[self.parent.row])
        row = i64(tree.subtree_starts[self.row]) - 1
        return get_node(tree, row) if row >= start else NULL_NODE

    def get_field(self, field: Field) -> Node:
        """Return the child in `field`, or NULL_NODE if this kind of node has no such field."""
        row = _find_field_row(self.tree, self.row, i64(self.code), field)
        return NULL_NODE if row < 0 else get_node(self.tree, row)

    def follow_fields(self, path: list[Field]) -> Node:
        """Return the result of `get_field` for each field of `path` in turn."""
        tree = self.tree
        row = self.row
        for field in path:
            row = _find_field_row(tree, row, i64(tree.kinds[row]), field)
            if row < 0:
                return NULL_NODE
        return self if row == self.row else get_node(tree, row)

    def find_ancestor(self, kinds: KindSet) -> Node:
        """Return the innermost proper ancestor that has one of `kinds`, or NULL_NODE."""
        if self.code == 0:
            return self
        tree = self.tree
        row = tree.find_ancestor_row(self.row, kinds)
        return NULL_NODE if row < 0 else get_node(tree, row)

    def read_field(self, field: Field) -> Node:
        """Return `field` for an `f_` accessor. The uncompiled tests fail if a well-formed node lacks `field`."""
        return self.get_field(field)

    @property
    def text(self) -> str:
        first, last = self.first, self.last
        if last < first:
            return ""
        tokens = self.tree.tokens
        return tokens.get_spelling(first) if first == last else tokens.text[tokens.starts[first] : tokens.ends[last]]

    @property
    def span(self) -> tuple[int, int]:
        """The offsets of the node's source range.

        A ghost is at the end of the token before it. Declarative parts and handled statements include the trivia on
        both sides, so that a cursor on a blank line is inside them.
        """
        if self.code == 0:
            return 0, 0
        tokens = self.tree.tokens
        first, last = self.first, self.last
        includes_trivia = self.kind == NodeKind.HANDLED_STMTS or self.is_declarative_part
        is_ghost = last < first
        start = int(tokens.ends[first - 1] if first > 0 and (includes_trivia or is_ghost) else tokens.starts[first])
        if includes_trivia:
            return start, int(tokens.starts[last + 1])
        return start, start if is_ghost else int(tokens.ends[last])

    def find_descendants(self, kinds: KindSet | NodeKind = node_classes.ADA_NODE) -> list[Node]:
        """Return the descendants that have one of `kinds`, in pre-order."""
        tree = self.tree
        rows = self.find_descendant_rows(kinds if isinstance(kinds, KindSet) else _get_singleton_set(kinds))
        return [get_node(tree, i64(row)) for row in rows]

    def find_descendant_rows(self, kinds: KindSet) -> vec[i32]:
        """Return the rows of the descendants that have one of `kinds`, in pre-order."""
        if not _has_any_kind(self.tree, kinds):
            return vec[i32]()
        codes = self.tree.kinds
        starts = self.tree.subtree_starts
        flags = kinds.flags
        start = i64(starts[self.row])
        match_count: i64 = 0
        for row in range(start, self.row):
            match_count += i64(flags[i64(codes[row])])
        # A backward scan visits a node before its descendants, so it is pending until the scan leaves its subtree. The
        # stack of pending rows grows from the start of the vector, and the result from its end.
        rows = vec[i32]([0] * match_count)
        pending_count: i64 = 0
        result_start = match_count
        row = self.row
        while result_start > 0:
            row -= 1
            if row < start or flags[i64(codes[row])] != 0:
                while pending_count > 0 and i64(starts[i64(rows[pending_count - 1])]) > row:
                    pending_count -= 1
                    result_start -= 1
                    rows[result_start] = rows[pending_count]
                if row >= start:
                    rows[pending_count] = i32(row)
                    pending_count += 1
        return rows


def _find_field_row(tree: Tree, row: i64, code: i64, field: Field) -> i64:
    """Return the row of the child in `field` of `row`, whose kind is `code`; -1 if that kind has no such field."""
    distance = i64(field.distances[code])
    if distance == NO_SUCH_FIELD:
        return -1
    row -= 1
    while distance > 0:
        row = i64(tree.subtree_starts[row]) - 1
        distance -= 1
    return row


def _has_any_kind(tree: Tree, kinds: KindSet) -> bool:
    for code in kinds.codes:
        if tree.has_kind(code):
            return True
    return False


def _get_singleton_set(kind: NodeKind) -> KindSet:
    kinds = _SINGLETON_SETS.get(kind)
    if kinds is None:
        kinds = _SINGLETON_SETS[kind] = KindSet(kind)
    return kinds


def get_node(tree: Tree, row: i64) -> Node:
    node = _RECENT_NODES[row & _RECENT_NODE_COUNT - 1]
    if node.row == row and node.tree is tree:
        return node
    code = tree.kinds[row]
    if code == 0:
        return NULL_NODE
    node = _RECENT_NODES[row & _RECENT_NODE_COUNT - 1] = Node(tree, row, code)
    return node


def forget_recent_nodes() -> None:
    """Empty the cache of `get_node`, which keeps the trees of its nodes alive."""
    for index in range(i64(_RECENT_NODE_COUNT)):
        _RECENT_NODES[index] = NULL_NODE


def get_root(tree: Tree) -> Node:
    """Return the root of `tree`; NULL_NODE if nothing in the text can start the grammar rule."""
    return get_node(tree, len(tree.kinds) - 1)


def find_nodes_with_symbol(tree: Tree, symbol: str) -> list[Node]:
    """Return the identifiers, operators, operator strings or character literals with `symbol`, in source order."""
    if symbol.startswith('"'):
        flags = _STRINGS_AND_OPERATORS.flags
        candidates = [get_node(tree, row) for row in range(i64(len(tree.kinds))) if flags[i64(tree.kinds[row])] != 0]
        return [node for node in candidates if node.symbol == symbol]
    matches: list[Node] = []
    for token in tree.tokens.find_tokens(symbol):
        # `lasts` is non-decreasing, and the leaf node of a token is the first row that ends with that token.
        row = count_below(tree.lasts, i64(token))
        if row < len(tree.kinds) and tree.lasts[row] == token:
            node = get_node(tree, row)
            if node.kind == NodeKind.IDENTIFIER or node.kind == NodeKind.CHAR_LITERAL:
                matches.append(node)
    return matches


def contains_symbol(tree: Tree, symbol: str) -> bool:
    """Whether a token or an operator of `tree` has `symbol`."""
    return tree.tokens.has_symbol(symbol) or (symbol.startswith('"') and bool(find_nodes_with_symbol(tree, symbol)))


_NULL_TREE: Final = Tree(TokenTable(""), "", vec[i16]([0]), vec[i32]([0]), vec[i32]([-1]), vec[i32]([0]), [])

# The null object for a missing child. Each of its fields is NULL_NODE, so incomplete code needs no special case.
NULL_NODE: Final = Node(_NULL_TREE, 0, 0)
# A direct-mapped cache by row. Most accesses repeat a recent one, and a hit saves an allocation and a deallocation.
_RECENT_NODES: Final = vec[Node]([NULL_NODE] * _RECENT_NODE_COUNT)
