"""Parses a pattern with the Ada parser, by substituting syntactically valid Ada text for each metavariable."""

import re
from functools import reduce
from typing import NamedTuple

from adalyze.lexer.scanner import scan_text
from adalyze.rewriting.patterns.metavariables import Metavariable, PatternSource, scan_metavariables
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node, get_root
from adalyze.syntax.parsing import parse_tokens

MAX_DEPTH = 100


class _EntryPoint(NamedTuple):
    """A grammar rule at which to start parsing.

    For a construct that has no rule, `prefix` and `suffix` wrap the pattern, and `fields` is the path to its node.
    """

    rule: str
    prefix: str = ""
    suffix: str = ""
    fields: tuple[str, ...] = ()


_ENTRY_POINTS = [
    *map(_EntryPoint, ["expr", "stmts", "basic_decls", "context_item", "exception_handler", "type_expr", "param_spec"]),
    _EntryPoint("aspect_spec"),
    _EntryPoint("stmt", "for H in ", "\nloop null; end loop;", ("f_spec", "f_iter_expr")),
    _EntryPoint("basic_decl", "generic ", "\nprocedure H;", ("f_formal_part", "f_decls")),
]

# A name; a statement, declaration or clause; a parameter; alternatives; an association; a part of an if statement.
_SUBSTITUTIONS = ["H", "pragma H;", "H : H", "when H => null;", "when H => H", "others => H", "elsif H then null;"]

_SEMICOLON = re.compile(r"\s*;")


class ParsedPattern(NamedTuple):
    items: list[Node]  # More than one for a sequence of statements or declarations.
    metavariables: dict[Node, Metavariable]


class _ParseAttempt(NamedTuple):
    """The result of one parse. If `error_message` is not empty, `error_offset` is its offset in the pattern."""

    error_offset: int
    error_message: str
    root: Node
    metavariables: dict[Node, Metavariable]

    @property
    def progress(self) -> tuple[bool, int]:
        return not self.error_message, self.error_offset


def parse_pattern(source: PatternSource) -> ParsedPattern:
    """Parse `source`. Raises PatternError with the error of the attempt that progressed furthest."""
    metavariables = scan_metavariables(source)
    if not _count_tokens(source.text.replace("$", "H")):
        raise source.create_error(0, f"the {source.role} has no code")
    failed_attempts = []
    for terminator in ("", "\n;"):
        for entry_point in _ENTRY_POINTS:
            attempt = _find_best_attempt(source.text + terminator, metavariables, entry_point)
            if not attempt.error_message:
                _check_depth(source, attempt.root)
                items = (
                    attempt.root.children if (attempt.root.is_list or not attempt.root.is_present) else [attempt.root]
                )
                return ParsedPattern([_unwrap_declaration(item) for item in items], attempt.metavariables)
            if not terminator:
                failed_attempts.append(attempt)
    furthest_attempt = max(failed_attempts, key=lambda attempt: attempt.error_offset)
    raise source.create_error(furthest_attempt.error_offset, furthest_attempt.error_message)


def _unwrap_declaration(item: Node) -> Node:
    return item.f_decl if item.kind == NodeKind.SIMPLE_DECL_STMT else item


def _check_depth(source: PatternSource, root: Node) -> None:
    level = [root]
    for _ in range(MAX_DEPTH):
        level = [child for node in level for child in node.children]
    if level:
        raise source.create_error(0, f"the {source.role} is nested more than {MAX_DEPTH} deep")


def _find_best_attempt(text: str, metavariables: list[Metavariable], entry_point: _EntryPoint) -> _ParseAttempt:
    """Try other substitutions for the metavariables nearest to the first error, while the parser progresses further."""
    substitutions = [_SUBSTITUTIONS[0]] * len(metavariables)
    best_attempt = _attempt_parse(text, metavariables, substitutions, entry_point)
    while best_attempt.error_message:
        preceding_count = sum(metavariable.start <= best_attempt.error_offset for metavariable in metavariables)
        for index in (
            index
            for index in (preceding_count - 1, preceding_count - 2, preceding_count)
            if 0 <= index < len(metavariables)
        ):
            candidates = (
                [*substitutions[:index], substitution, *substitutions[index + 1 :]]
                for substitution in _SUBSTITUTIONS[1:]
            )
            attempts = (
                (_attempt_parse(text, metavariables, candidate, entry_point), candidate) for candidate in candidates
            )
            attempt, candidate = max(attempts, key=lambda pair: pair[0].progress)
            if attempt.progress > best_attempt.progress:
                best_attempt, substitutions = attempt, candidate
                break
        else:
            break
    return best_attempt


def _attempt_parse(
    text: str, metavariables: list[Metavariable], substitutions: list[str], entry_point: _EntryPoint
) -> _ParseAttempt:
    substituted_text = entry_point.prefix
    pattern_offsets = [0] * len(substituted_text)  # The pattern offset of each substituted character.
    spans = []
    position = 0
    for metavariable, substitution in zip(metavariables, substitutions, strict=True):
        substituted_text += text[position : metavariable.start]
        pattern_offsets += [*range(position, metavariable.start), *[metavariable.start] * len(substitution)]
        spans.append((len(substituted_text), len(substituted_text) + len(substitution)))
        substituted_text += substitution
        semicolon = _SEMICOLON.match(text, metavariable.end) if substitution.endswith(";") else None
        position = semicolon.end() if semicolon else metavariable.end
    substituted_text += text[position:] + entry_point.suffix
    pattern_offsets += [*range(position, len(text)), *[len(text)] * (len(entry_point.suffix) + 1)]

    tree = parse_tokens(scan_text(substituted_text), "<pattern>", entry_point.rule)
    if tree.diagnostics:
        start, _, message = tree.diagnostics[0]
        return _ParseAttempt(pattern_offsets[start], message.replace("'H'", "a metavariable"), NULL_NODE, {})
    root = reduce(getattr, entry_point.fields, get_root(tree))
    if entry_point.fields and (root.first, root.last) != (
        _count_tokens(entry_point.prefix),
        _count_tokens(substituted_text) - _count_tokens(entry_point.suffix) - 1,
    ):
        return _ParseAttempt(0, "expected a single Ada construct", NULL_NODE, {})
    nodes = [root, *root.find_descendants()]
    outermost_by_span = {
        node.span: node
        for node in reversed(nodes)
        if node.is_present and not node.is_list and not _is_list_container(node)
    }
    metavariables_by_node = {}
    for metavariable, substitution, span in zip(metavariables, substitutions, spans, strict=True):
        node = _find_metavariable_node(metavariable, outermost_by_span.get(span, NULL_NODE), substitution == "H")
        if not node.is_present:
            expected = "a list" if metavariable.is_sequence else "a node"
            return _ParseAttempt(
                metavariable.start, f"{metavariable} is allowed only where the grammar has {expected}", NULL_NODE, {}
            )
        metavariables_by_node[node] = metavariable
    return _ParseAttempt(0, "", root, metavariables_by_node)


def _count_tokens(text: str) -> int:
    """Return the number of tokens in `text`, excluding the termination token."""
    return scan_text(text).token_count - 1


def _is_list_container(node: Node) -> bool:
    """Return whether `node` only groups lists, and may therefore have the same span as a single item."""
    return node.kind in (
        NodeKind.HANDLED_STMTS,
        NodeKind.COMPONENT_LIST,
        NodeKind.DECLARATIVE_PART,
        NodeKind.PUBLIC_PART,
        NodeKind.PRIVATE_PART,
    )


def _find_metavariable_node(metavariable: Metavariable, node: Node, is_name: bool) -> Node:
    """Return the node that `metavariable` represents, or NULL_NODE if it is not allowed at `node`.

    A sequence metavariable must be a list item. `$X` as an argument is the value, and `$S;` is any statement.
    """
    if node.parent.kind == NodeKind.CALL_STMT:
        return node.parent
    if node.parent.kind == NodeKind.PRAGMA_NODE_LIST:
        return NULL_NODE  # Before the alternatives of a case statement, it represents an alternative.
    if not metavariable.is_sequence:
        is_association = is_name and node.kind in (
            NodeKind.PARAM_ASSOC,
            NodeKind.AGGREGATE_ASSOC,
            NodeKind.PRAGMA_ARGUMENT_ASSOC,
        )
        return node.children[-1] if is_association or node.kind == NodeKind.END_NAME else node
    parent = node.parent
    is_operand = parent.kind == NodeKind.CONCAT_OPERAND or parent.kind == NodeKind.CONCAT_OP
    return node if is_operand or parent.is_list else NULL_NODE
