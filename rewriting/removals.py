"""The text that is removed with a node: its separator, its lines, and the constructs that require it."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from adalyze.lexer.token_kinds import TokenKind
from adalyze.rewriting import lists
from adalyze.rewriting.layout import Layout, get_extent
from adalyze.rewriting.splices import Splice
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

# Constructs that are removed when their list becomes empty.
_REMOVED_WITH_EMPTY_LIST = (
    NodeKind.WITH_CLAUSE,
    NodeKind.USE_PACKAGE_CLAUSE,
    NodeKind.USE_TYPE_CLAUSE,
    NodeKind.PARAMS,
    NodeKind.KNOWN_DISCRIMINANT_PART,
    NodeKind.ASPECT_SPEC,
    NodeKind.COMPOSITE_CONSTRAINT,
    NodeKind.ABORT_STMT,
)
_CLOSING_DELIMITERS = (TokenKind.PAR_CLOSE, TokenKind.BRACK_CLOSE, TokenKind.SEMICOLON, TokenKind.COMMA)
_OPENING_DELIMITERS = (TokenKind.PAR_OPEN, TokenKind.BRACK_OPEN)
# The keyword that introduces a list and is removed with its last item.
_LIST_KEYWORDS = {NodeKind.PARENT_LIST: TokenKind.AND, NodeKind.ADA_NODE_LIST: TokenKind.EXCEPTION}


class Removals:
    """The removal of `nodes` from one file. `lists_with_insertions` has the lists that receive new items.

    `commented_extents` has the spans of nodes with the comments that are removed too.
    """

    def __init__(
        self,
        layout: Layout,
        nodes: Iterable[Node],
        lists_with_insertions: Collection[Node],
        commented_extents: Iterable[tuple[int, int]] = (),
    ) -> None:
        self._commented_extents = sorted(commented_extents)
        self._layout = layout
        self._lists_with_insertions = lists_with_insertions
        self._token_ranges: set[tuple[int, int]] = set()
        self._null_splices: list[Splice] = []
        self._removed_items_by_list: dict[Node, set[Node]] = {}
        self._lists_removed_with_parent: set[Node] = set()
        for node in nodes:
            self._remove_node(node)
        self._remove_items()

    def _remove_node(self, node: Node) -> None:
        if lists.is_list(node):
            for child in node.children:
                self._remove_node(child)
        elif (item := lists.find_list_item(node)).is_present:
            removed_items = self._removed_items_by_list.setdefault(item.parent, set())
            if item not in removed_items:
                removed_items.add(item)
                list_node = item.parent
                if len(removed_items) == list_node.child_count:
                    if (
                        list_node.parent.kind in _REMOVED_WITH_EMPTY_LIST
                        or list_node.kind == NodeKind.DEFINING_NAME_LIST
                    ):
                        self._lists_removed_with_parent.add(list_node)
                        self._remove_node(list_node.parent)
        elif node.last >= node.first:
            self._token_ranges.add(_get_range_with_delimiter(node))

    def _remove_items(self) -> None:
        kinds = self._layout.tokens.kinds
        for list_node, removed_items in self._removed_items_by_list.items():
            if list_node in self._lists_removed_with_parent:
                continue
            remaining_items = [item for item in list_node.children if item not in removed_items]
            if _needs_null_item(list_node, remaining_items) and list_node not in self._lists_with_insertions:
                first = next(item for item in list_node.children if item in removed_items)
                removed_items = removed_items - {first}
                self._null_splices.append(Splice(*get_extent(first), ("null;",)))
            elif not remaining_items and list_node not in self._lists_with_insertions:
                previous_token, next_token = list_node.first - 1, list_node.last + 1
                if (
                    previous_token >= 0
                    and kinds[previous_token] == TokenKind.PAR_OPEN
                    and kinds[next_token] == TokenKind.PAR_CLOSE
                ):
                    self._token_ranges.add((previous_token, next_token))
                elif list_node == list_node.parent.get_field(fields.DESIGNATORS):
                    self._token_ranges.add((next_token, next_token))
                elif previous_token >= 0 and kinds[previous_token] == _LIST_KEYWORDS.get(list_node.kind):
                    self._token_ranges.add((previous_token, previous_token))
            for item in removed_items:
                self._token_ranges.add((item.first, item.last))
                if lists.get_separator(list_node):
                    separator_token = (
                        item.first - 1 if remaining_items and item.first > remaining_items[-1].first else item.last + 1
                    )
                    if separator_token <= list_node.last:
                        self._token_ranges.add((separator_token, separator_token))

    def iter_splices(self, insertion_offsets: list[int]) -> Iterator[Splice]:
        """Yield the splices of the removals, split at `insertion_offsets`: the sorted offsets of inserted lines."""
        yield from self._null_splices
        position = 0
        for start, end, first, last in self._merge_comment_spans():
            start, end = self._compute_removed_span(start, end, first, last, insertion_offsets)
            # Two ranges may both include the whitespace between them.
            start = max(start, position)
            boundaries = [start, *(offset for offset in insertion_offsets if start < offset < end), end]
            yield from (Splice(*span) for span in pairwise(boundaries))
            position = end

    def _merge_comment_spans(self) -> list[tuple[int, int, int, int]]:
        """Return the offsets and tokens of each removed range, extended by the comments that are removed with it."""
        tokens, extents = self._layout.tokens, self._commented_extents
        spans: list[tuple[int, int, int, int]] = []
        for first, last in self._merge_token_ranges():
            start, end = int(tokens.starts[first]), int(tokens.ends[last])
            index = bisect_right(extents, start, key=lambda extent: extent[1])
            while index < len(extents) and extents[index][0] < tokens.ends[last]:
                start, end, index = min(start, extents[index][0]), max(end, extents[index][1]), index + 1
            if spans and not tokens.text[spans[-1][1] : start].strip():
                start, _, first, _ = spans.pop()
            spans.append((start, end, first, last))
        return spans

    def _merge_token_ranges(self) -> list[tuple[int, int]]:
        """Return the removed token ranges, merged where only whitespace separates them."""
        merged_ranges: list[tuple[int, int]] = []
        for first, last in sorted(self._token_ranges):
            if merged_ranges and (
                first <= merged_ranges[-1][1]
                or (first == merged_ranges[-1][1] + 1 and self._has_only_whitespace_before(first))
            ):
                merged_ranges[-1] = merged_ranges[-1][0], max(last, merged_ranges[-1][1])
            else:
                merged_ranges.append((first, last))
        return merged_ranges

    def _has_only_whitespace_before(self, token: int) -> bool:
        """Return whether there is no comment or directive between `token` and the previous token."""
        tokens = self._layout.tokens
        return token > 0 and not tokens.text[tokens.ends[token - 1] : tokens.starts[token]].strip()

    def _compute_removed_span(
        self, start: int, end: int, first: int, last: int, insertion_offsets: list[int]
    ) -> tuple[int, int]:
        layout, tokens = self._layout, self._layout.tokens
        if layout.is_first_on_line(start) and layout.find_end_of_line(end) is not None:
            start, end = layout.get_line_start(start), layout.get_next_line_start(end)
            if (
                (not start or layout.is_blank_line(start - 1))
                and layout.is_blank_line(end)
                and end not in insertion_offsets
            ):
                end = layout.get_next_line_start(end)
            return start, end
        if (
            tokens.kinds[last + 1] in _CLOSING_DELIMITERS
            and self._has_only_whitespace_before(first)
            and self._has_only_whitespace_before(last + 1)
        ):
            return tokens.ends[first - 1], end
        if first and tokens.kinds[first - 1] in _OPENING_DELIMITERS and self._has_only_whitespace_before(last + 1):
            return start, tokens.starts[last + 1]
        if layout.is_first_on_line(start):
            return start, layout.skip_whitespace_forward(end)
        return layout.skip_whitespace_backward(start), end


def _get_range_with_delimiter(node: Node) -> tuple[int, int]:
    """Return the token range of `node`, including the keyword or delimiter that introduces an optional part."""
    parent = node.parent
    if node == parent.get_field(fields.DESIGNATOR) or (
        parent.kind == NodeKind.PRAGMA_ARGUMENT_ASSOC and node == parent.f_name
    ):
        return node.first, node.last + 1
    is_optional = (
        node
        in (
            parent.get_field(fields.DEFAULT_EXPR),
            parent.get_field(fields.ERROR_MESSAGE),
            parent.get_field(fields.ELSE_EXPR),
            parent.get_field(fields.SUBP_RETURNS),
        )
        or (parent.kind == NodeKind.EXIT_STMT and node == parent.f_cond_expr)
        or (parent.kind == NodeKind.ASPECT_ASSOC and node == parent.f_expr)
    )
    return node.first - is_optional, node.last


def _needs_null_item(list_node: Node, remaining_items: list[Node]) -> bool:
    """Return whether `list_node` needs `null;`: statement and component lists cannot be empty (RM 5.1(2), 3.8(4))."""
    if list_node.kind == NodeKind.STMT_LIST:
        return all(item.kind == NodeKind.LABEL for item in remaining_items)
    parent = list_node.parent
    is_entire_component_list = parent.kind == NodeKind.COMPONENT_LIST and not parent.f_variant_part.is_present
    return is_entire_component_list and all(item.kind == NodeKind.PRAGMA_NODE for item in remaining_items)
