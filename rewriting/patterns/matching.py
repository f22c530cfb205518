"""Matches the tree of a pattern against the tree of the searched code."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from adalyze.analysis.context import AnalysisContext
from adalyze.analysis.queries.model import Entity
from adalyze.lexer.token_kinds import TokenKind, is_literal
from adalyze.rewriting.patterns import name_matching
from adalyze.rewriting.patterns.aliases import AliasTable
from adalyze.rewriting.patterns.metavariables import Metavariable
from adalyze.rewriting.patterns.name_matching import Argument
from adalyze.rewriting.patterns.parsing import ParsedPattern
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node, find_nodes_with_symbol, get_node

# Kinds that the parser distinguishes only by context, or that are semantically equivalent.
_EQUIVALENT_KINDS = {
    NodeKind.MODE_DEFAULT: NodeKind.MODE_IN,
    NodeKind.MULTI_DIM_ARRAY_ASSOC: NodeKind.AGGREGATE_ASSOC,
    NodeKind.DISCRETE_SUBTYPE_INDICATION: NodeKind.SUBTYPE_INDICATION,
    NodeKind.CONSTRAINED_SUBTYPE_INDICATION: NodeKind.SUBTYPE_INDICATION,
}
_NAME_KINDS = (NodeKind.IDENTIFIER, NodeKind.DOTTED_NAME)
_ENCLOSING_NAME_KINDS = (NodeKind.DOTTED_NAME, NodeKind.CALL_EXPR)
_ITEM_LIST_KINDS = (NodeKind.ADA_NODE_LIST, NodeKind.DECL_LIST, NodeKind.STMT_LIST)


class Capture(NamedTuple):
    """A slice of `items` that is copied only when `nodes` is read."""

    items: Sequence[Node]
    start: int
    stop: int

    @property
    def nodes(self) -> list[Node]:
        return sorted(self.items[self.start : self.stop], key=lambda node: node.first)


#: Keyed by name; a wildcard by "_" and its offset in the pattern.
Captures = dict[str, Capture]
Restriction = Callable[[Node], bool]


def get_normalized_tokens(node: Node) -> list[str]:
    """Return the token spellings by which `node` is compared, ignoring letter case and underscores in numbers."""
    tokens = node.tree.tokens
    spellings = []
    for token in range(node.first, node.last + 1):
        kind, spelling = tokens.get_kind(token), tokens.get_spelling(token)
        if kind in (TokenKind.INTEGER, TokenKind.DECIMAL):
            spelling = spelling.replace("_", "")
        is_text = is_literal(kind) and kind not in (TokenKind.INTEGER, TokenKind.DECIMAL)
        is_operator = kind == TokenKind.STRING and node.parent.kind != NodeKind.PARAM_ASSOC
        symbol = tokens.get_symbol(token) if kind != TokenKind.STRING or is_operator else ""
        spellings.append(symbol or (spelling if is_text else spelling.lower()))
    return spellings


def is_selector(node: Node) -> bool:
    """Return whether the name `node` is not an expression by itself: a selector, a designator or a defining name."""
    parent = node.parent
    if node in (parent.get_field(fields.ATTRIBUTE), parent.get_field(fields.DESIGNATOR)) or (
        parent.kind == NodeKind.DOTTED_NAME and node == parent.f_suffix
    ):
        return True
    if (
        parent.kind in (NodeKind.PRAGMA_NODE, NodeKind.ASPECT_ASSOC, NodeKind.PRAGMA_ARGUMENT_ASSOC)
        and node == parent.children[0]
    ):
        return True
    while parent.kind == NodeKind.DOTTED_NAME:
        parent = parent.parent
    return parent.kind in (NodeKind.DEFINING_NAME, NodeKind.END_NAME)


def get_concatenation_operands(concatenation: Node) -> list[Node]:
    return [
        concatenation.f_first_operand,
        *(concat_operand.f_operand for concat_operand in concatenation.f_other_operands.children),
    ]


class Matcher:
    """Matches one pattern in one state of a context. Each `_match_*` method returns all solutions."""

    def __init__(
        self, context: AnalysisContext, pattern: ParsedPattern, restrictions: dict[str, list[Restriction]]
    ) -> None:
        self._context = context
        self._pattern_items, self._metavariables = pattern
        self._restrictions = restrictions
        occurrence_counts = Counter(metavariable.name for metavariable in self._metavariables.values())
        self._repeated_names = [name for name, count in occurrence_counts.items() if count > 1 and name != "_"]
        self._aliases = AliasTable()
        self._entity_cache: dict[Node, set[Entity]] = {}

    def iter_matches(self, root: Node) -> Iterator[tuple[list[Node], Captures]]:
        """Yield the matches under `root` in any order. They may nest, but sequences in one list do not overlap."""
        first = self._pattern_items[0]
        metavariable = self._metavariables.get(first)
        is_sequence_pattern = len(self._pattern_items) > 1 or (
            metavariable is not None and first.kind != NodeKind.IDENTIFIER
        )
        for node in (
            [root, *root.find_descendants(node_classes.ADA_LIST)]
            if is_sequence_pattern
            else self._find_candidates(first, root)
        ):
            if is_sequence_pattern:
                if node.kind == NodeKind.STMT_LIST or (node.kind in _ITEM_LIST_KINDS and not self._has_statements()):
                    yield from self._iter_sequence_matches(node.children)
            elif self._is_candidate(first, node):
                for captures in self._match_node(first, node, {})[:1]:
                    yield [node], captures

    def _find_candidates(self, pattern: Node, root: Node) -> list[Node]:
        """Return a superset of the nodes at or under `root` that match `pattern`, each before its descendants."""
        name = pattern.f_name if pattern.kind == NodeKind.CALL_EXPR else pattern
        selector = name.f_suffix if name.kind == NodeKind.DOTTED_NAME else name
        if selector.kind != NodeKind.IDENTIFIER or selector in self._metavariables:
            if pattern.kind == NodeKind.CALL_EXPR or pattern.kind in _NAME_KINDS:
                return [root, *root.find_descendants(node_classes.EXPR)]
            return [root, *root.find_descendants(KindSet(pattern.kind, *_EQUIVALENT_KINDS))]
        symbols = [selector.symbol] if selector == name else self._aliases.collect_symbols(root.tree, selector.symbol)
        rows: set[int] = set()
        for symbol in symbols:
            for node in find_nodes_with_symbol(root.tree, symbol):
                rows.add(node.row)
                parent = node.parent
                while parent.kind in _ENCLOSING_NAME_KINDS and (
                    node == parent.get_child(-1 if parent.kind == NodeKind.DOTTED_NAME else 0)
                ):
                    rows.add(parent.row)
                    node, parent = parent, parent.parent
        first_row = int(root.tree.subtree_starts[root.row])
        return [get_node(root.tree, row) for row in sorted(rows, reverse=True) if first_row <= row <= root.row]

    def _has_statements(self) -> bool:
        return any(item.is_stmt for item in self._pattern_items)

    def _is_candidate(self, pattern: Node, node: Node) -> bool:
        if not pattern.is_expr:
            return node.kind == pattern.kind or node.kind in _EQUIVALENT_KINDS
        if not node.is_expr or node.is_op:
            return False
        if node.kind in (
            NodeKind.DEFINING_NAME,
            NodeKind.END_NAME,
            NodeKind.CONCAT_OPERAND,
            NodeKind.CASE_EXPR_ALTERNATIVE,
        ):
            return False
        if pattern.kind == NodeKind.CALL_EXPR or pattern.kind in _NAME_KINDS or pattern.kind == node.kind:
            return not is_selector(node)
        return False

    def _iter_sequence_matches(self, items: list[Node]) -> Iterator[tuple[list[Node], Captures]]:
        start = 0
        last_metavariable = self._metavariables.get(self._pattern_items[-1])
        allow_trailing_items = not (last_metavariable and last_metavariable.is_sequence)
        while start < len(items):
            solutions = [
                solution
                for solution in self._match_sequence(self._pattern_items, items, {}, start, allow_trailing_items)
                if solution[0] > start
            ]
            stop, captures = min(solutions, key=lambda solution: solution[0], default=(start + 1, None))
            if captures is not None:
                yield items[start:stop], captures
            start = stop

    def _match_node(self, pattern: Node, node: Node, captures: Captures) -> list[Captures]:
        metavariable = self._metavariables.get(pattern)
        if metavariable is not None:
            return self._bind_metavariable(metavariable, Capture([node], 0, 1), captures) if node.is_present else []
        kind = pattern.kind
        if kind == NodeKind.CALL_EXPR and pattern.f_suffix.kind == NodeKind.ASSOC_LIST:
            return self._match_call(pattern, node, captures)
        if kind in _NAME_KINDS or (
            kind == NodeKind.STRING_LITERAL and pattern.parent.get_field(fields.NAME) == pattern
        ):
            return self._match_name(pattern, node, captures)
        if pattern.is_list:
            return (
                self._match_list(pattern.children, node.children, captures)
                if (node.is_list or not node.is_present)
                else []
            )
        if kind == NodeKind.PARAMS and not node.is_present:
            return self._match_list(pattern.f_params.children, [], captures)
        if kind == NodeKind.CONCAT_OP and node.kind == kind:
            return self._match_concatenation(
                get_concatenation_operands(pattern), get_concatenation_operands(node), captures
            )
        if _EQUIVALENT_KINDS.get(kind, kind) != _EQUIVALENT_KINDS.get(node.kind, node.kind):
            return []
        if kind in node_classes.SINGLE_TOK_NODE or (kind in node_classes.FORMAT_STRING_TOK_NODE):
            return [captures] if get_normalized_tokens(pattern) == get_normalized_tokens(node) else []
        return self._match_children(pattern, node, captures)

    def _match_children(self, pattern: Node, node: Node, captures: Captures) -> list[Captures]:
        solutions = [captures]
        for pattern_child, node_child in zip(pattern.children, node.children, strict=False):
            # The name after `end` is optional and redundant.
            if {pattern_child.kind, node_child.kind} != {NodeKind.END_NAME, NodeKind.NULL}:
                solutions = [
                    solution
                    for previous_captures in solutions
                    for solution in self._match_node(pattern_child, node_child, previous_captures)
                ]
                if len(solutions) > 1:
                    solutions = list(
                        {self._compute_state_key(solution): solution for solution in reversed(solutions)}.values()
                    )[::-1]
                if not solutions:
                    break
        return solutions

    def _compute_state_key(self, captures: Captures) -> Hashable:
        """Return the key under which solutions are equivalent: only repeated metavariables affect later matching."""
        return tuple(
            (id(capture.items), *capture[1:]) for name in self._repeated_names if (capture := captures.get(name))
        )

    def _bind_metavariable(self, metavariable: Metavariable, capture: Capture, captures: Captures) -> list[Captures]:
        previous_capture = captures.get(metavariable.name) if metavariable.name != "_" else None
        if previous_capture is not None:
            is_equivalent = previous_capture.stop - previous_capture.start == capture.stop - capture.start and all(
                map(_are_equivalent, previous_capture.nodes, capture.nodes, strict=False)
            )
            return [captures] if is_equivalent else []
        restrictions = self._restrictions.get(metavariable.name)
        if restrictions and not all(restriction(node) for node in capture.nodes for restriction in restrictions):
            return []
        key = f"_{metavariable.start}" if metavariable.name == "_" else metavariable.name
        return [captures | {key: capture}]

    def _match_list(self, patterns: list[Node], items: list[Node], captures: Captures) -> list[Captures]:
        return [solution for _, solution in self._match_sequence(patterns, items, captures)]

    def _match_sequence(
        self,
        patterns: list[Node],
        items: list[Node],
        captures: Captures,
        start: int = 0,
        allow_trailing_items: bool = False,
        match_item: Callable[[Node, int, Captures], list[Captures]] | None = None,
    ) -> list[tuple[int, Captures]]:
        """Return each solution with the index in `items` at which it stops, shortest captures first.

        That index is the end of `items` unless `allow_trailing_items` is true.
        """
        solutions = [(start, captures)]
        metavariables = [
            metavariable if (metavariable := self._metavariables.get(pattern)) and metavariable.is_sequence else None
            for pattern in patterns
        ]
        for index, (pattern, metavariable) in enumerate(zip(patterns, metavariables, strict=True)):
            last = len(items) - metavariables[index + 1 :].count(None)
            next_solutions: dict[Hashable, tuple[int, Captures]] = {}
            expanded_keys = set()
            for item_index, previous_captures in solutions:
                if metavariable is None:
                    custom_solutions = (
                        []
                        if item_index >= last
                        else match_item(pattern, item_index, previous_captures)
                        if match_item
                        else None
                    )
                    item_solutions = (
                        self._match_node(pattern, items[item_index], previous_captures)
                        if custom_solutions is None
                        else custom_solutions
                    )
                    transitions = [(item_index + 1, solution) for solution in item_solutions]
                elif self._compute_state_key(previous_captures) in expanded_keys:
                    continue
                else:
                    first = (
                        item_index if allow_trailing_items or any(metavariables[index + 1 :]) else max(item_index, last)
                    )
                    stops = range(first, last + 1)
                    transitions = [
                        (stop, solution)
                        for stop in stops
                        for solution in self._bind_metavariable(
                            metavariable, Capture(items, item_index, stop), previous_captures
                        )
                    ]
                    if metavariable.name not in self._repeated_names and metavariable.name not in self._restrictions:
                        expanded_keys.add(
                            self._compute_state_key(previous_captures)
                        )  # A later start index adds no stop index.
                for stop, solution in transitions:
                    next_solutions.setdefault((stop, self._compute_state_key(solution)), (stop, solution))
            solutions = sorted(next_solutions.values(), key=lambda solution: solution[0])
        return [solution for solution in solutions if allow_trailing_items or solution[0] == len(items)]

    def _match_concatenation(self, patterns: list[Node], operands: list[Node], captures: Captures) -> list[Captures]:
        """Match the `operands` of `&`. It is left-associative, so in `X & Y & Z` the `$A` of `$A & $B` is `X & Y`."""
        metavariables = [self._metavariables.get(pattern) for pattern in patterns]
        extra_count = len(operands) - len(patterns)
        if (
            metavariables[0] is None
            or extra_count <= 0
            or any(metavariable and metavariable.is_sequence for metavariable in metavariables)
        ):
            return self._match_list(patterns, operands, captures)
        solutions = self._bind_metavariable(metavariables[0], Capture(operands, 0, extra_count + 1), captures)
        return [
            solution
            for previous_captures in solutions
            for solution in self._match_list(patterns[1:], operands[extra_count + 1 :], previous_captures)
        ]

    def _match_name(self, pattern: Node, node: Node, captures: Captures) -> list[Captures]:
        if pattern.kind != NodeKind.DOTTED_NAME:
            is_equivalent = node.symbol == pattern.symbol and name_matching.is_direct_or_expanded(node)
            return [captures] if is_equivalent else []
        if node.kind != NodeKind.DOTTED_NAME and not (node.symbol and node.is_base_id):
            return []
        selector = self._metavariables.get(pattern.f_suffix)
        expected_entities = self._resolve_pattern_name(pattern.f_prefix if selector else pattern)
        entity = (
            name_matching.find_denoted_entity(node)
            if expected_entities and name_matching.is_direct_or_expanded(node)
            else None
        )
        if entity is None:
            return self._match_children(pattern, node, captures) if node.kind == NodeKind.DOTTED_NAME else []
        if selector is None:
            return [] if expected_entities.isdisjoint(name_matching.collect_entity_views(entity)) else [captures]
        if expected_entities.isdisjoint(name_matching.collect_container_views(entity)):
            return self._match_children(pattern, node, captures) if node.kind == NodeKind.DOTTED_NAME else []
        return self._match_node(
            pattern.f_suffix, node.f_suffix if node.kind == NodeKind.DOTTED_NAME else node, captures
        )

    def _resolve_pattern_name(self, name: Node) -> set[Entity]:
        entities = self._entity_cache.get(name)
        if entities is None:
            has_metavariables = any(
                part in self._metavariables for part in (name, *name.find_descendants(NodeKind.IDENTIFIER))
            )
            symbols = [] if has_metavariables else name_matching.get_name_symbols(name)
            entities = self._entity_cache[name] = name_matching.find_entities_by_full_name(self._context, symbols)
        return entities

    def _match_call(self, pattern: Node, node: Node, captures: Captures) -> list[Captures]:
        callee, arguments = pattern.f_name, pattern.f_suffix.children
        callee_name = node.f_name if node.kind == NodeKind.CALL_EXPR else node
        if (
            callee.kind == NodeKind.IDENTIFIER
            and callee not in self._metavariables
            and callee_name.symbol != callee.symbol
        ):
            return []  # Fast path that needs no name resolution.
        if node.kind in name_matching.OPERATION_KINDS and not callee.symbol.startswith('"'):
            return []
        if any(argument.f_designator in self._metavariables for argument in arguments):
            return self._match_children(pattern, node, captures) if node.kind == NodeKind.CALL_EXPR else []
        call = name_matching.find_call(node)
        if call is None:
            return []
        call_forms = [call]
        if callee_name.kind == NodeKind.DOTTED_NAME and call.callee != callee_name:
            # `X.F (Y)` is also a call of `X.F` with one argument. A metavariable callee matches only that form.
            arguments_without_prefix = [
                argument._replace(position=argument.position - 1) for argument in call.arguments[1:]
            ]
            call_forms = [
                name_matching.Call(callee_name, arguments_without_prefix),
                *([] if callee in self._metavariables else call_forms),
            ]
        return [
            solution
            for call_form in call_forms
            for callee_captures in self._match_node(callee, call_form.callee, captures)
            for solution in self._match_arguments(arguments, call_form.arguments, callee_captures)
        ]

    def _match_arguments(self, patterns: list[Node], arguments: list[Argument], captures: Captures) -> list[Captures]:
        """Match each of `patterns` with the argument for the same parameter, whether either is positional or named."""
        solutions = [captures]
        remaining_arguments = list(arguments)
        for pattern in patterns:
            if pattern.f_designator.is_present:
                matching_arguments = [
                    argument
                    for argument in remaining_arguments
                    if pattern.f_designator.symbol in argument.parameter_names
                ]
                if not matching_arguments:
                    return []
                remaining_arguments.remove(matching_arguments[0])
                solutions = [
                    solution
                    for previous_captures in solutions
                    for solution in self._match_node(pattern.f_r_expr, matching_arguments[0].value, previous_captures)
                ]

        def match_item(pattern: Node, item_index: int, previous_captures: Captures) -> list[Captures]:
            has_expected_position = remaining_arguments[item_index].position == arguments.index(
                remaining_arguments[item_index]
            )
            return self._match_node(
                pattern.f_r_expr,
                remaining_arguments[item_index].value if has_expected_position else NULL_NODE,
                previous_captures,
            )

        positional = [pattern for pattern in patterns if not pattern.f_designator.is_present]
        source_nodes = [argument.source_node for argument in remaining_arguments]
        return [
            solution
            for previous_captures in solutions
            for _, solution in self._match_sequence(positional, source_nodes, previous_captures, match_item=match_item)
        ]


def _are_equivalent(first: Node, second: Node) -> bool:
    if get_normalized_tokens(first) == get_normalized_tokens(second):
        return True
    if not (name_matching.is_direct_or_expanded(first) and name_matching.is_direct_or_expanded(second)):
        return False
    return (
        first.symbol == second.symbol
        and name_matching.find_denoted_entity(first) is name_matching.find_denoted_entity(second) is not None
    )
