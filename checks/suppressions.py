"""Suppression of findings in the source: `adalyze: ignore` comments, and GNAT's pragmas and aspects."""

import re
from typing import Final, final

from adalyze.lexer.token_kinds import TokenKind
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node, find_nodes_with_symbol
from adalyze.syntax.tree import Tree

_SUPPRESSION_COMMENT: Final = re.compile(r"adalyze:\s*ignore\b(?:\s*\[([^\]]*)\])?", re.IGNORECASE)
# For each bug finder, and under "" for the rules on unused or hidden entities: the message patterns and switches with
# which a pragma Warnings selects GNAT's matching warnings.
_WARNING_PATTERNS: Final = {
    "": r"referenc|unused|not used|no effect|never read|hides|not needed|redundant|-gnatw\.?[ufh]",
    "could-be-constant": r"constant|not modified|-gnatwk",
    "dead-store": r"useless|never read|overwritten|modified by call|not used|-gnatw(m|\.o)",
    "missing-return": r"return",
    "null-dereference": r"null|constraint_error",
    "unassigned-out-parameter": r"not set|never assigned|-gnatwv",
    "uninitialized-read": r"before it has|never assigned|initialized|-gnatwv",
    "unreachable-code": r"unreachable",
}


@final
class SuppressionComment:
    """An `adalyze: ignore` directive between the offsets `start` and `end`, in the comment at `comment_start`."""

    def __init__(self, comment_start: int, start: int, end: int, rule_names: list[str]) -> None:
        self.comment_start = comment_start
        self.start = start
        self.end = end
        self.rule_names = rule_names  # An empty list suppresses every rule.
        self.used_names: set[str] = set()  # The rules of the findings that it has suppressed.


@final
class Suppressions:
    def __init__(self, tree: Tree) -> None:
        self.tokens = tree.tokens
        self.comments_by_line: dict[int, list[SuppressionComment]] = {}  # By the line that they apply to.
        # The start and end offsets of each `pragma Warnings (Off)`, and its message pattern or "".
        self.disabled_ranges: list[tuple[int, int, str]] = []
        self._read_comments()
        self._read_pragmas(tree)

    def _read_comments(self) -> None:
        tokens = self.tokens
        if not _contains_directive_prefix(tokens.text):
            return
        for index in range(tokens.trivia_count):
            start = int(tokens.trivia_starts[index])
            if tokens.trivia_kinds[index] == TokenKind.COMMENT:
                match = _SUPPRESSION_COMMENT.search(tokens.text, start, tokens.trivia_ends[index])
                if match:
                    rule_names = (match[1] or "").lower().replace(",", " ").split()
                    comment = SuppressionComment(start, match.start(), match.end(), rule_names)
                    self.comments_by_line.setdefault(self._get_target_line(start), []).append(comment)

    def _get_target_line(self, comment_offset: int) -> int:
        """Return the line of the comment at `comment_offset` if code precedes it there, else the next line of code."""
        tokens = self.tokens
        line = tokens.get_line_column(comment_offset)[0]
        next_token_index = tokens.count_tokens_before(comment_offset)
        if next_token_index > 0 and tokens.get_line_column(tokens.starts[next_token_index - 1])[0] == line:
            return line
        return tokens.get_line_column(tokens.starts[next_token_index])[0]

    def _read_pragmas(self, tree: Tree) -> None:
        start_offsets: dict[str, int] = {}
        for name in find_nodes_with_symbol(tree, "warnings"):
            pragma = name.parent
            if pragma.kind != NodeKind.PRAGMA_NODE:
                continue
            arguments = [argument.f_expr for argument in pragma.f_args.children if argument.f_name.symbol != "reason"]
            if arguments and arguments[0].symbol == "gnat":
                arguments = arguments[1:]
            pattern = arguments[1].text.lower() if len(arguments) == 2 else ""
            if not arguments or (pattern and not pattern.startswith('"')):
                continue
            if arguments[0].symbol == "off" or _has_switch_letter(arguments[0], "[AUF]"):
                start_offsets.setdefault(pattern, pragma.span[0])
            elif pattern in start_offsets and (
                arguments[0].symbol == "on" or _has_switch_letter(arguments[0], "[auf]")
            ):
                self.disabled_ranges.append((start_offsets.pop(pattern), pragma.span[1], pattern))
        self.disabled_ranges.extend([(start, len(self.tokens.text), key) for key, start in start_offsets.items()])

    def find_comment(self, line: int, rule: str) -> SuppressionComment | None:
        """Return the comment that suppresses `rule` on `line`, or None."""
        for comment in self.comments_by_line.get(line, []):
            if not comment.rule_names or rule in comment.rule_names:
                return comment
        return None

    def suppress_finding(self, line: int, rule: str) -> bool:
        """Return whether a comment suppresses a finding of `rule` on `line`, and record that use of the comment."""
        comment = self.find_comment(line, rule)
        if comment is not None:
            comment.used_names.add(rule)
        return comment is not None

    def are_warnings_off(self, offset: int, bug_finder: str = "") -> bool:
        """Return whether a `pragma Warnings (Off)` at `offset` applies to `bug_finder`, or else to unused names."""
        return any(
            start <= offset < end
            and (pattern in ("", '""', '"*"') or re.search(_WARNING_PATTERNS[bug_finder], pattern) is not None)
            for start, end, pattern in self.disabled_ranges
        )


def _contains_directive_prefix(text: str) -> bool:
    """Whether `text` contains "adalyze:" in any letter case. A search for its rarest letter is the fastest."""
    for letter in ("z", "Z"):
        offset = text.find(letter, 5)
        while offset >= 0:
            if text[offset + 2 : offset + 3] == ":" and text[offset - 5 : offset + 2].lower() == "adalyze":
                return True
            offset = text.find(letter, offset + 1)
    return False


def _has_switch_letter(switches: Node, letters: str) -> bool:
    """Return whether `switches`, as in `pragma Warnings ("U")`, contains a -gnatw letter that matches `letters`.

    A letter that follows a dot or an underscore is a different switch.
    """
    return switches.kind == NodeKind.STRING_LITERAL and re.search(rf"(?<![._]){letters}", switches.text) is not None
