"""Keeps the names of a template from being captured: each denotes what it would at library level."""

from collections.abc import Collection

from adalyze.analysis.context import AnalysisContext
from adalyze.lexer.scanner import scan_text
from adalyze.lexer.token_kinds import TokenKind
from adalyze.rewriting.errors import RefactoringError, create_node_reason
from adalyze.rewriting.patterns import name_matching
from adalyze.rewriting.patterns.matching import is_selector
from adalyze.rewriting.required_units import is_library_name_hidden
from adalyze.rewriting.text_edits import TextEdit, apply_edits
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node


def collect_library_symbols(context: AnalysisContext, template_names: list[Node], pattern_text: str) -> set[str]:
    """Return the first symbols of the `template_names` that denote an entity at library level.

    A name that the template declares, or that the pattern has as an identifier on its own, is local to the match.
    """
    tokens = scan_text(pattern_text.replace("$", "H"), False)
    local_symbols = {name.symbol for name in template_names if name.parent.kind == NodeKind.DEFINING_NAME} | {
        tokens.get_symbol(token)
        for token in range(tokens.token_count - 1)
        if TokenKind.DOT not in (tokens.get_kind(max(0, token - 1)), tokens.get_kind(token + 1))
    }
    symbols = set()
    for name in template_names:
        if name.kind == NodeKind.IDENTIFIER and name.symbol not in local_symbols and not is_selector(name):
            full_name = name
            while full_name.parent.kind == NodeKind.DOTTED_NAME and full_name.parent.f_suffix in template_names:
                full_name = full_name.parent
            if _denotes_library_entity(context, name_matching.get_name_symbols(full_name)):
                symbols.add(name.symbol)
    return symbols - {"standard"}


def _denotes_library_entity(context: AnalysisContext, symbols: list[str]) -> bool:
    if name_matching.find_entities_by_full_name(context, symbols):
        return True
    # The remaining selectors may be components or prefixed calls.
    return any(
        entity.is_object or entity.is_overloadable
        for length in range(2, len(symbols))
        for entity in name_matching.find_entities_by_full_name(context, symbols[:length])
    )


def select_hidden_symbols(symbols: Collection[str], node: Node) -> frozenset[str]:
    """Return the `symbols` that are hidden at `node`. Raises RefactoringError if Standard is hidden too."""
    hidden_symbols = frozenset(symbol for symbol in symbols if is_library_name_hidden(symbol, node))
    if hidden_symbols and is_library_name_hidden("standard", node):
        message = f'"{min(hidden_symbols)}" of the template is hidden here, and so is Standard'
        raise RefactoringError([create_node_reason(node, message)])
    return hidden_symbols


def qualify_symbols(template: str, symbols: Collection[str]) -> str:
    """Return `template` with `Standard.` before each direct name that has one of `symbols`."""
    tokens = scan_text(template.replace("$", "H"), False)
    edits = [
        TextEdit(tokens.starts[token], tokens.starts[token], "Standard.")
        for token in range(tokens.token_count - 1)
        if tokens.get_symbol(token) in symbols
        and tokens.get_kind(max(0, token - 1)) not in (TokenKind.DOT, TokenKind.TICK)
        and tokens.get_kind(token + 1) != TokenKind.ARROW
    ]
    return apply_edits(template, edits)
