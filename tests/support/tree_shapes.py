"""Helpers for tests of the internal tree: parsing, and formatting a tree on one line."""

from adalyze.lexer.scanner import scan_text
from adalyze.syntax.kinds import CLASS_NAMES, NodeKind
from adalyze.syntax.node import get_root
from adalyze.syntax.parsing import parse_tokens


def parse_to_tree(text, rule="compilation"):
    return parse_tokens(scan_text(text), "test.adb", rule)


def format_shape(node):
    """Format `node` on one line: a leaf as its text and a null node as `-`. Ghost nodes are omitted."""
    if not node.is_present:
        return "-"
    if not node.children or node.kind == NodeKind.DEFINING_NAME:
        return node.text
    return f"{CLASS_NAMES[node.kind]}({' '.join(filter(None, map(format_shape, node.children)))})"


def collect_texts(tree, kind):
    return [node.text for node in get_root(tree).find_descendants(kind)]


def collect_messages(tree):
    """Return the line and the message of each diagnostic of `tree`."""
    return [(tree.tokens.get_line_column(start)[0], message) for start, _, message in tree.diagnostics]
