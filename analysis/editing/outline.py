"""The syntactic structure of a file: its declarations and its folding ranges."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from adalyze.analysis.queries.categories import Category, get_category
from adalyze.analysis.queries.model import get_compilation_units, get_unit_item
from adalyze.analysis.queries.visibility import get_defining_names
from adalyze.lexer.token_kinds import TokenKind
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node, get_root
from adalyze.syntax.wrapping import get_tree
lazy from adalyze.analysis.unit import AnalysisUnit


class Symbol(NamedTuple):
    """A defining name, with the symbols nested in its declaration."""

    name: Node
    decl: Node
    category: Category
    children: list[Symbol]


def build_outline(unit: AnalysisUnit) -> list[Symbol]:
    """Return the declarations of `unit` as a tree, without parameters and the declarations of block statements."""
    return [
        symbol
        for item in map(get_unit_item, get_compilation_units(get_tree(unit)))
        for symbol in _collect_symbols(item)
    ]


def _collect_symbols(decl: Node) -> list[Symbol]:
    if decl.is_generic_formal:
        decl = decl.f_decl
    elif decl.kind == NodeKind.SINGLE_TASK_DECL:
        decl = decl.f_task_type
    names = get_defining_names(decl)
    children = (
        [symbol for child in _iter_nested_declarations(decl) for symbol in _collect_symbols(child)] if names else []
    )
    return [Symbol(name, decl, get_category(decl), children) for name in names]


def _iter_nested_declarations(decl: Node) -> Iterator[Node]:
    yield from decl.get_field(fields.FORMAL_PART).f_decls.children
    yield from decl.get_field(fields.DISCRIMINANTS).f_discr_specs.children
    yield from decl.get_field(fields.TYPE_DEF).get_field(fields.ENUM_LITERALS).children
    yield from decl.get_field(fields.TYPE_DEF).find_descendants(NodeKind.COMPONENT_DECL)
    for owner in (decl, decl.get_field(fields.PACKAGE_DECL), decl.get_field(fields.DEFINITION)):
        for part in (
            owner.get_field(fields.PUBLIC_PART),
            owner.get_field(fields.PRIVATE_PART),
            owner.get_field(fields.DECLS),
        ):
            yield from part.f_decls.children


def iter_matching_symbols(unit: AnalysisUnit, query: str) -> Iterator[tuple[Symbol, str]]:
    """Yield the symbols whose name contains `query`, ignoring case, each with its container's qualified name.

    The part of `query` before its last dot must occur in that qualified name. Local declarations of subprograms are
    excluded, except nested subprograms.
    """
    container_query, _, name_query = query.casefold().rpartition(".")
    if name_query not in unit.text.casefold():
        return
    stack = [(symbol, "") for symbol in reversed(build_outline(unit))]
    while stack:
        symbol, container = stack.pop()
        full_name = f"{container}.{symbol.name.text}".lstrip(".")
        if name_query in symbol.name.symbol and container_query in full_name.casefold().rpartition(".")[0]:
            yield symbol, container
        includes_locals = symbol.category not in (Category.subprogram, Category.entry)
        searched_children = [
            child for child in symbol.children if includes_locals or child.category == Category.subprogram
        ]
        stack += [(child, full_name) for child in reversed(searched_children)]


class FoldingRange(NamedTuple):
    """A range of 1-based lines. `first_line` remains visible when the range is folded."""

    first_line: int
    last_line: int
    #: "comment", "imports" or "region".
    kind: str


_FOLDABLE_KINDS = (
    node_classes.BASIC_DECL
    | node_classes.COMPOSITE_STMT
    | node_classes.CASE_STMT_ALTERNATIVE
    | node_classes.RECORD_REP_CLAUSE
    | KindSet(NodeKind.ELSIF_STMT_PART, NodeKind.ELSE_PART, NodeKind.VARIANT, NodeKind.FINALLY_PART)
)


def compute_folding_ranges(unit: AnalysisUnit) -> list[FoldingRange]:
    """Return the multi-line declarations, compound statements, context clauses and comment blocks of `unit`."""
    tree = get_tree(unit)
    tokens = tree.tokens

    def get_line(offset: int) -> int:
        return tokens.get_line_column(offset)[0]

    def create_range(node: Node, kind: str) -> FoldingRange:
        return FoldingRange(
            get_line(int(tokens.starts[node.first])), get_line(int(tokens.starts[max(node.first, node.last)])), kind
        )

    ranges = [create_range(node, "region") for node in get_root(tree).find_descendants(_FOLDABLE_KINDS)]
    ranges += [create_range(item.f_prelude, "imports") for item in get_compilation_units(tree)]
    comment_lines = []
    for trivia_index in range(tokens.trivia_count):
        if tokens.trivia_kinds[trivia_index] == TokenKind.COMMENT:
            start = int(tokens.trivia_starts[trivia_index])
            if not tokens.text[tokens.get_line_starts()[get_line(start) - 1] : start].strip():
                comment_lines.append(get_line(start))
    for _, block in groupby(enumerate(comment_lines), lambda pair: pair[1] - pair[0]):
        lines = [line_number for _, line_number in block]
        ranges.append(FoldingRange(lines[0], lines[-1], "comment"))
    # Editors support one range per start line, so keep the longest.
    return list({item.first_line: item for item in sorted(ranges) if item.last_line > item.first_line}.values())
