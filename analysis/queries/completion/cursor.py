"""A position in incomplete code: the word at it, the enclosing brackets and its lookup context.

The syntactic context comes from the tokens, because the construct at the cursor rarely parses. The tree supplies only
the scope.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

from adalyze.analysis.queries.entry import get_node_program
from adalyze.analysis.queries.model import Interpretation, InterpretationKind, LookupContext
from adalyze.analysis.queries.overlays import substitute_text
from adalyze.analysis.queries.resolution import Resolver, collect_name_interpretations, get_interpretation
from adalyze.analysis.queries.visibility import BINDING_RULES, get_lookup_context, get_scope, get_unit_scope
from adalyze.lexer.scanner import scan_text
from adalyze.lexer.token_kinds import TokenKind, is_identifier, is_word
from adalyze.lexer.tokens import count_below
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node, get_node, get_root
from adalyze.syntax.parser.lookahead import get_nesting_delta
from adalyze.syntax.parsing import parse_tokens
from adalyze.syntax.tree import Tree
lazy from adalyze.analysis.queries.model import SemanticTables
lazy from adalyze.analysis.unit import AnalysisUnit

# Token kinds that terminate any expression.
_EXPRESSION_BOUNDARIES = (TokenKind.SEMICOLON, TokenKind.BEGIN, TokenKind.END, TokenKind.LOOP, TokenKind.TERMINATION)
_PLACEHOLDER_NAME = "Name_Being_Typed"


class Bracket(NamedTuple):
    """A parenthesis or square bracket that is open at the cursor."""

    token: int
    #: The index of the first token of each association, up to and including the one at the cursor.
    association_starts: list[int]


def find_enclosing_node(tree: Tree, token: int) -> Node:
    """Return the innermost node of `tree` that contains `token`; the root if no node contains it."""
    # Rows are in post-order and their last tokens never decrease, so the result is this row or an ancestor.
    row = count_below(tree.lasts, token)
    node = get_node(tree, row) if row < len(tree.kinds) else get_root(tree)
    while not node.is_present and row + 1 < len(tree.kinds):
        row += 1
        node = get_node(tree, row)
    while not node.first <= token <= node.last and node.parent.is_present:
        node = node.parent
    return node


class Cursor:
    def __init__(self, tree: Tree, offset: int, tables: SemanticTables | None = None) -> None:
        self.tree = tree
        self.tokens = tokens = tree.tokens
        self.offset = offset = max(0, min(offset, len(tokens.text)))
        self.tables = tables or get_node_program(get_root(tree)).get_tables(tree)
        last_token = tokens.count_tokens_before(offset) - 1
        self.has_word = is_word(self.get_token_kind(last_token)) and tokens.ends[last_token] >= offset
        #: The index of the last token before the word at the cursor; -1 at the start of the text.
        self.previous_token = last_token - 1 if self.has_word else last_token
        self.start = int(tokens.starts[last_token]) if self.has_word else offset
        self.end = int(tokens.ends[last_token]) if self.has_word else offset
        self.typed_prefix = tokens.text[self.start : offset].casefold()

    def get_token_kind(self, token: int) -> TokenKind:
        return self.tokens.get_kind(token) if 0 <= token < self.tokens.token_count else TokenKind.TERMINATION

    @property
    def previous_kind(self) -> TokenKind:
        """The kind of the token before the word at the cursor."""
        return self.get_token_kind(self.previous_token)

    @property
    def is_in_code(self) -> bool:
        """Whether the cursor is outside comments and literals."""
        tokens = self.tokens
        trivia_index = tokens.count_trivia_before(self.offset) - 1
        if (
            trivia_index >= 0
            and tokens.trivia_ends[trivia_index] >= self.offset
            and tokens.trivia_kinds[trivia_index] != TokenKind.WHITESPACE
        ):
            return False
        if self.previous_kind not in (
            TokenKind.INTEGER,
            TokenKind.DECIMAL,
            TokenKind.STRING,
            TokenKind.CHAR,
            TokenKind.FORMAT_STRING_STRING,
        ):
            return True
        return int(tokens.ends[self.previous_token]) < self.start

    @cached_property
    def identifier(self) -> Node:
        """The identifier at the cursor; NULL_NODE if the tree has none there."""
        node = find_enclosing_node(self.tree, self.previous_token + 1) if self.has_word else NULL_NODE
        return node if node.kind == NodeKind.IDENTIFIER else NULL_NODE

    @cached_property
    def enclosing_node(self) -> Node:
        """The innermost node that contains `previous_token`."""
        return find_enclosing_node(self.tree, max(self.previous_token, 0))

    @cached_property
    def preceding_item(self) -> Node:
        """The statement, declaration or clause that ends at `previous_token`; otherwise NULL_NODE."""
        node = self.enclosing_node
        if (
            self.previous_kind != TokenKind.SEMICOLON
            or node.last != self.previous_token
            or (node.is_list or not node.is_present)
        ):
            return NULL_NODE
        while node.parent.last == self.previous_token and node.parent.is_present and not node.parent.is_list:
            node = node.parent
        return node

    @cached_property
    def lookup_context(self) -> LookupContext:
        if self.identifier.is_present:
            return get_lookup_context(self.identifier, self.tables)
        node = self.preceding_item if self.preceding_item.is_present else self.enclosing_node
        if node.kind == NodeKind.COMPILATION_UNIT:
            return LookupContext(get_unit_scope(node, self.tables), self.previous_token + 1)
        outer_context = get_lookup_context(node, self.tables)
        is_inside = BINDING_RULES[node.kind].opens_scope and not self.preceding_item.is_present
        position = (
            self.previous_token + 1
            if self.previous_kind in (TokenKind.SEMICOLON, TokenKind.PRIVATE)
            else self.previous_token
        )
        scope = get_scope(node, self.tables) if is_inside else outer_context.scope
        return LookupContext(scope, max(position, outer_context.position))

    @cached_property
    def open_brackets(self) -> list[Bracket]:
        """The brackets that are open at the cursor, innermost first."""
        brackets: list[Bracket] = []
        association_starts: list[int] = []
        token = self.previous_token
        while (kind := self.get_token_kind(token)) not in _EXPRESSION_BOUNDARIES:
            depth_change = get_nesting_delta(kind)
            if depth_change < 0:
                token = self.find_opening_bracket(token)
            elif depth_change > 0:
                brackets.append(Bracket(token, [token + 1, *reversed(association_starts)]))
                association_starts = []
            elif kind == TokenKind.COMMA:
                association_starts.append(token + 1)
            token -= 1
        return brackets

    def find_opening_bracket(self, closing_token: int) -> int:
        """Return the index of the bracket that `closing_token` closes; -1 if there is none."""
        depth = 0
        for token in range(closing_token, -1, -1):
            depth += get_nesting_delta(self.get_token_kind(token))
            if depth == 0:
                return token
        return -1

    def find_name_start(self, last_token: int) -> int:
        """Return the index of the first token of the name that ends at `last_token`; -1 if no name ends there."""
        while last_token >= 0:
            kind = self.get_token_kind(last_token)
            if get_nesting_delta(kind) < 0:
                last_token = self.find_opening_bracket(last_token) - 1
                last_token -= self.get_token_kind(last_token) == TokenKind.TICK
            elif self.get_token_kind(last_token - 1) in (TokenKind.DOT, TokenKind.TICK) and (
                is_word(kind) or kind == TokenKind.STRING
            ):
                last_token -= 2
            else:
                return last_token if is_identifier(kind) or kind == TokenKind.STRING else -1
        return -1

    def parse_fragment(self, first_token: int, last_token: int, rule: str) -> Node:
        """Parse the tokens from `first_token` to `last_token` as a separate tree, with the grammar rule `rule`."""
        if not 0 <= first_token <= last_token:
            return NULL_NODE
        text = self.tokens.text[self.tokens.starts[first_token] : self.tokens.ends[last_token]]
        fragment = parse_tokens(scan_text(text, False), self.tree.filename, rule)
        fragment.unit_reference = self.tree.unit_reference  # A structural instance interns its rebindings there.
        return get_root(fragment)

    def create_resolver(self) -> Resolver:
        """Create a resolver for the cursor's lookup context. Its diagnostics are discarded."""
        return Resolver(self.lookup_context, [])

    def collect_interpretations(self, last_token: int) -> list[Interpretation]:
        """Return the possible interpretations, at the cursor, of the name that ends at `last_token`."""
        name = self.parse_fragment(self.find_name_start(last_token), last_token, "name")
        interpretations = collect_name_interpretations(self.create_resolver(), name) if name.is_present else []
        return [
            interpretation for interpretation in interpretations if interpretation.kind != InterpretationKind.FAILED
        ]

    def find_interpretation(self, node: Node) -> Interpretation | None:
        return get_interpretation(node, self.tables) if node.is_present else None

    def create_repaired_text(self) -> str | None:
        """Return the text with a placeholder name at the cursor and the open brackets closed.

        Return None unless error recovery has dropped part of the tree because these are missing.
        """
        if not self.tree.diagnostics:
            return None
        is_reserved = self.has_word and not is_identifier(self.get_token_kind(self.previous_token + 1))
        if not is_reserved and (not self.open_brackets or self.identifier.is_present):
            return None
        depth = minimum_depth = 0
        token = next_token = self.previous_token + 1 + self.has_word
        while (kind := self.get_token_kind(token)) not in _EXPRESSION_BOUNDARIES:
            depth += get_nesting_delta(kind)
            minimum_depth = min(minimum_depth, depth)
            token += 1
        unclosed = self.open_brackets[: max(0, len(self.open_brackets) + minimum_depth)]
        closing_text = "".join(
            ")" if self.get_token_kind(bracket.token) == TokenKind.PAR_OPEN else "]" for bracket in unclosed
        )
        if (
            self.open_brackets
            and not closing_text
            and (is_identifier(self.get_token_kind(next_token)) or self.get_token_kind(next_token) == TokenKind.OTHERS)
        ):
            closing_text = ","
        text = self.tokens.text
        return f"{text[: self.start]} {_PLACEHOLDER_NAME}{closing_text} {text[self.end :]}"


@contextmanager
def repair_syntax(unit: AnalysisUnit, cursor: Cursor) -> Iterator[Cursor]:
    """Yield `cursor`, or a cursor in a repaired copy of the text of `unit`. The copy is released on exit."""
    text = cursor.create_repaired_text()
    if text is None:
        yield cursor
        return
    with substitute_text(unit, text) as tree:
        repaired_cursor = Cursor(tree, cursor.start + 1 + len(_PLACEHOLDER_NAME))
        repaired_cursor.typed_prefix = cursor.typed_prefix
        yield repaired_cursor
