"""Templates: Ada text with the placeholders of `str.format`."""

import textwrap
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import count, pairwise
from string import Formatter
from typing import NamedTuple

from adalyze.lexer.scanner import scan_text
from adalyze.lexer.token_kinds import TokenKind
from adalyze.lexer.tokens import TokenTable
from adalyze.rewriting import lists, precedence
from adalyze.rewriting.layout import LINE_END, get_extent
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.node import Node
from adalyze.syntax.tree import Tree
from adalyze.syntax.wrapping import unwrap

Filler = AdaNode | str | Sequence[AdaNode | str]

#: The arguments of `precedence.needs_parentheses` that describe the tokens around an expression.
AdjacentTokens = tuple[int, int, str]


class Excerpt(NamedTuple):
    """A span of source text. The edits inside the span are applied to it when it is rendered."""

    tree: Tree
    start: int
    end: int
    #: The spans of the nodes that the placeholder's argument lists.
    node_spans: tuple[tuple[int, int], ...] = ()


class Placeholder(NamedTuple):
    parts: tuple[Excerpt | str, ...]
    #: None inside a literal or a comment.
    adjacent_tokens: AdjacentTokens | None
    in_string: bool


class Verbatim(str):
    """Text that already has the indentation and the line endings of its destination."""


Template = tuple[str | Placeholder, ...]


def get_adjacent_tokens(tokens: TokenTable, first: int, last: int) -> AdjacentTokens:
    token_indexes = (first - 2, first - 1, last + 1, last + 2)
    return precedence.compute_adjacent_tokens(
        [
            tokens.get_kind(index) if 0 <= index < tokens.token_count else precedence.TEMPLATE_BOUNDARY
            for index in token_indexes
        ]
    )


def bind_template(template: str | AdaNode, positional: Sequence[Filler], named: Mapping[str, Filler]) -> Template:
    """Bind the placeholders of `template` to `positional` and `named`. Without arguments, braces are literal text."""
    if isinstance(template, AdaNode):
        return bind_template("{}", [template], {})
    if not isinstance(template, str):
        raise TypeError(f"template must be a str or a node, not {type(template).__name__}")
    if not positional and not named:
        return (_normalize_template(template),)
    pieces: list[str | Placeholder] = []
    for piece in _parse_template(template):
        if isinstance(piece, str):
            pieces.append(piece)
            continue
        key, adjacent_tokens, in_string = piece
        try:
            filler = positional[key] if isinstance(key, int) else named[key]
        except LookupError:
            raise ValueError(f"no argument for placeholder {{{key}}} in template {template!r}") from None
        pieces.append(Placeholder(_create_placeholder_parts(filler), adjacent_tokens, in_string))
    return tuple(pieces)


def create_operation_template(operation: Node, operator: Template) -> Template:
    """Return a template that reproduces the binary `operation` with its operator replaced by `operator`."""
    left, old_operator, right = (Excerpt(operation.tree, *get_extent(part)) for part in operation.children)
    tokens = scan_text(f"X {''.join(piece for piece in operator if isinstance(piece, str))} X", False)
    left_adjacent_tokens, right_adjacent_tokens = (
        get_adjacent_tokens(tokens, token, token) for token in (0, tokens.token_count - 2)
    )
    gap_before, gap_after = (
        operation.tree.tokens.text[previous.end : following.start]
        for previous, following in ((left, old_operator), (old_operator, right))
    )
    is_keyword = tokens.get_spelling(1).isalpha()
    return (
        Placeholder((left,), left_adjacent_tokens, False),
        Verbatim(gap_before or " " * is_keyword),
        *operator,
        Verbatim(gap_after or " " * is_keyword),
        Placeholder((right,), right_adjacent_tokens, False),
    )


def _normalize_template(template: str) -> str:
    """Normalize the line endings of `template`, and dedent it if it starts with one, as triple-quoted strings do."""
    template = LINE_END.sub("\n", template)
    return (textwrap.dedent(template).strip() if template.startswith("\n") else template).rstrip("\n")


@lru_cache(maxsize=256)
def _parse_template(template: str) -> list[str | tuple[int | str, AdjacentTokens | None, bool]]:
    fields = list(Formatter().parse(_normalize_template(template)))
    tokens = scan_text("".join(text + "X" * (key is not None) for text, key, _, _ in fields), False)
    pieces: list[str | tuple[int | str, AdjacentTokens | None, bool]] = []
    auto_indexes, offset = count(), 0
    for text, key, format_spec, conversion in fields:
        pieces.append(text)
        offset += len(text)
        if format_spec or conversion:
            raise ValueError(f"a placeholder cannot have a format spec or conversion: {template!r}")
        if key is not None:
            token = tokens.count_tokens_before(offset + 1) - 1
            is_in_token = token >= 0 and offset < tokens.ends[token]
            is_entire_token = is_in_token and tokens.get_spelling(token) == "X"
            pieces.append(
                (
                    int(key) if key.isdigit() else key or next(auto_indexes),
                    get_adjacent_tokens(tokens, token, token) if is_entire_token else None,
                    is_in_token and tokens.kinds[token] == TokenKind.STRING,
                )
            )
            offset += 1
    return pieces


def _create_placeholder_parts(filler: Filler) -> tuple[Excerpt | str, ...]:
    items = [filler] if isinstance(filler, AdaNode | str) else filler
    if not isinstance(items, Sequence) or not all(isinstance(item, AdaNode | str) for item in items):
        raise TypeError(f"a placeholder argument must be a node, a str or a list of them, not {filler!r}")
    parts = [item if isinstance(item, str) else unwrap_source_node(item) for item in items]
    nodes = [part for part in parts if isinstance(part, Node)]
    if len(nodes) == len(parts) > 1 and all(
        lists.are_consecutive_items(previous, following) for previous, following in pairwise(nodes)
    ):
        return (
            Excerpt(nodes[0].tree, get_extent(nodes[0])[0], get_extent(nodes[-1])[1], tuple(map(get_extent, nodes))),
        )
    separator = lists.get_separator(lists.find_list_item(nodes[0]).parent) if nodes else None
    separator_text = ", " if separator is None else lists.format_separator(separator) if separator else "\n"
    excerpts = (
        part if isinstance(part, str) else Excerpt(part.tree, *get_extent(part), (get_extent(part),)) for part in parts
    )
    return tuple(piece for excerpt in excerpts for piece in (separator_text, excerpt))[1:]


def unwrap_source_node(node: AdaNode) -> Node:
    """Return the internal node of `node`. Raises TypeError if it is not a source node, and StaleReference if stale."""
    if not isinstance(node, AdaNode):
        raise TypeError(f"expected a node, not {type(node).__name__}")
    if node.is_synthetic:
        raise TypeError(f"node {node!r} is synthetic and has no source text")
    return unwrap(node)
