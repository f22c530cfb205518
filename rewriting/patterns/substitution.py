"""Substitutes the captures of one match into a template, and preserves its comments."""

import re
from typing import NamedTuple

from adalyze.lexer.scanner import scan_text
from adalyze.lexer.token_kinds import TokenKind
from adalyze.rewriting import lists
from adalyze.rewriting.patterns.metavariables import Metavariable, PatternSource, scan_metavariables
from adalyze.rewriting.patterns.parsing import parse_pattern
from adalyze.rewriting.patterns.searching import Match, Pattern
from adalyze.rewriting.rewrite import Rewrite
from adalyze.rewriting.templates import Filler
from adalyze.syntax import node_classes, nodes
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import unwrap

# Marks an empty sequence until it is removed with its separator, its parentheses or its line.
_EMPTY_MARKER = "\0"
_EMPTY_MARKER_WITH_DELIMITERS = re.compile(
    r"\s*\(\s*\0\s*\)|\0\s*[,;|&]\s*|\s*[,;|&]\s*\0(?=\s*[)\]=:]|$)|\n[ \t]*\0(?=[ \t]*(\n|$))|\0[ \t]*"
)


class MatchTemplate(NamedTuple):
    text: str
    metavariables: list[Metavariable]
    #: The names in the template, excluding metavariables.
    names: list[Node]
    #: Whether the template consists of complete statements or declarations.
    is_item_sequence: bool
    #: The metavariables that represent statements or declarations.
    item_metavariables: set[Metavariable]


def parse_match_template(text: str, pattern: Pattern) -> MatchTemplate:
    source = PatternSource("template", text)
    metavariables = scan_metavariables(source)
    for metavariable in metavariables:
        if metavariable.name == "_" or pattern.metavariables.get(metavariable.name) != metavariable.is_sequence:
            raise source.create_error(metavariable.start, f"the pattern does not capture {metavariable}")
    if not text.strip():
        return MatchTemplate("", [], [], False, set())
    items, metavariables_by_node = parse_pattern(source)
    metavariable_nodes = {
        node
        for metavariable in metavariables_by_node
        for node in (metavariable, *metavariable.find_descendants(node_classes.BASE_ID))
    }
    names = [node for item in items for node in (item, *item.find_descendants(node_classes.BASE_ID))]
    literal_names = [name for name in names if name.is_base_id and name not in metavariable_nodes]
    is_item_sequence = _ends_in_semicolon(items[-1])
    item_metavariables = {
        metavariable for node, metavariable in metavariables_by_node.items() if _ends_in_semicolon(node)
    }
    tokens = scan_text(text.replace("$", "H"))
    end = tokens.ends[tokens.token_count - 2]
    if (
        is_item_sequence
        and text[end - 1] != ";"
        and not any(metavariable.end == end for metavariable in item_metavariables)
    ):
        text = f"{text[:end]};{text[end:]}"
    return MatchTemplate(text, metavariables, literal_names, is_item_sequence, item_metavariables)


def _ends_in_semicolon(node: Node) -> bool:
    return bool(node.tree.tokens.kinds[node.last] == TokenKind.SEMICOLON)


def _get_captured_nodes(match: Match, metavariable: Metavariable) -> list[AdaNode]:
    captured = match[metavariable.name]
    return captured if isinstance(captured, list) else [captured]


def get_token_range(sequence: list[AdaNode]) -> tuple[int, int]:
    return unwrap(sequence[0]).first, unwrap(sequence[-1]).last


def get_copied_ranges(match: Match, template: MatchTemplate) -> list[tuple[int, int]]:
    """Return the token ranges of `match` that `template` copies."""
    sequences = [
        sequence for metavariable in template.metavariables if (sequence := _get_captured_nodes(match, metavariable))
    ]
    return [
        get_token_range(part)
        for sequence in sequences
        for part in ([sequence] if _are_consecutive(sequence) else [[node] for node in sequence])
    ]


def _are_consecutive(sequence: list[AdaNode]) -> bool:
    return all(
        lists.are_consecutive_items(unwrap(first), unwrap(second))
        for first, second in zip(sequence, sequence[1:], strict=False)
    )


class _Comment(NamedTuple):
    #: The index of the token after the comment.
    next_token: int
    #: Whether the comment is on the line of the previous token.
    is_trailing: bool
    text: str


def replace_match(rewrite: Rewrite, match: Match, template: MatchTemplate) -> None:
    first, *other_nodes = match.nodes
    if isinstance(first.parent, nodes.CallStmt) and (template.is_item_sequence or not template.text):
        first = first.parent
    comments = _collect_uncaptured_comments(match, template)
    text, fillers = _create_rewrite_template(match, template, comments)
    if text and not template.is_item_sequence and _ends_in_semicolon(unwrap(first)):
        text += ";"
    if text or comments:
        # Pass a dummy keyword argument, because braces are literal text in a template without arguments.
        rewrite.replace(
            first, "\n".join([*(comment.text for comment in comments), *filter(None, [text])]), *fillers, unused=""
        )
    else:
        rewrite.remove(first)
    for other_node in other_nodes:
        rewrite.remove(other_node)


def _escape_braces(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _create_rewrite_template(
    match: Match, template: MatchTemplate, comments: list[_Comment]
) -> tuple[str, list[Filler]]:
    """Return the template and its arguments for `Rewrite.replace`. Comments put in it are removed from `comments`."""
    text = ""
    fillers: list[Filler] = []
    position = 0
    for metavariable in template.metavariables:
        captured = _get_captured_nodes(match, metavariable)
        text += _escape_braces(template.text[position : metavariable.start])
        position = metavariable.end
        next_character = template.text[position:].lstrip()[:1]
        if next_character == ";" and (
            _ends_in_semicolon(unwrap(captured[-1])) if captured else metavariable in template.item_metavariables
        ):
            position = template.text.index(";", position) + 1
        if not captured:
            text += _EMPTY_MARKER
        elif len(captured) > 1 and isinstance(captured[-1].parent, nodes.ConcatOperand):
            operands = " & ".join(["{}"] * len(captured))
            is_delimited = next_character in ("&", ",", ")", ";", "") and text.rstrip().endswith(
                ("(", ",", "=", ">", "&", "return")
            )
            text += operands if is_delimited or metavariable.is_sequence or not text else f"({operands})"
            fillers += captured
        else:
            text += _format_commented_placeholder(captured, comments, text, template.text[position:])
            fillers.append(captured)
    text += _escape_braces(template.text[position:])
    while _EMPTY_MARKER in text:
        text = _EMPTY_MARKER_WITH_DELIMITERS.sub("", text, count=1)
    return text.strip(), fillers


def _format_commented_placeholder(
    sequence: list[AdaNode], comments: list[_Comment], preceding_text: str, following_text: str
) -> str:
    """Return the placeholder for `sequence`, with the leading and trailing comments of statements or declarations."""
    if not _ends_in_semicolon(unwrap(sequence[-1])):
        return "{}"
    first, last = get_token_range(sequence)
    leading_comments = [comment for comment in comments if (comment.next_token, comment.is_trailing) == (first, False)]
    trailing_comments = [
        comment for comment in comments if (comment.next_token, comment.is_trailing) == (last + 1, True)
    ]
    comments[:] = [comment for comment in comments if comment not in leading_comments + trailing_comments]
    line = preceding_text.rpartition("\n")[2]
    line_break = "\n" + line[: len(line) - len(line.lstrip())]
    ending = line_break * bool(following_text.partition("\n")[0].strip())
    return "".join(
        [
            *(comment.text + line_break for comment in leading_comments),
            "{}",
            *(f"  {comment.text}{ending}" for comment in trailing_comments),
        ]
    )


def _collect_uncaptured_comments(match: Match, template: MatchTemplate) -> list[_Comment]:
    """Return the comments in `match` that `template` does not copy.

    Comments between the nodes of a matched sequence are not edited, and are therefore excluded.
    """
    copied_ranges = get_copied_ranges(match, template)
    comments = []
    for node in map(unwrap, match.nodes):
        tokens = node.tree.tokens
        trivia_start, trivia_stop = (tokens.count_trivia_before(offset) for offset in node.span)
        for index in range(trivia_start, trivia_stop):
            start, end = int(tokens.trivia_starts[index]), int(tokens.trivia_ends[index])
            next_token = tokens.count_tokens_before(start)
            if tokens.trivia_kinds[index] == TokenKind.COMMENT and not any(
                first < next_token <= last for first, last in copied_ranges
            ):
                is_trailing = not tokens.text[tokens.ends[next_token - 1] : start].strip(" \t")
                comments.append(_Comment(next_token, is_trailing, _escape_braces(tokens.text[start:end].rstrip())))
    return comments
