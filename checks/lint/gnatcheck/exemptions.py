"""The sections of a source in which GNATcheck's pragmas and comments exempt a rule."""

import re
import sys
from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter
from typing import Final, NamedTuple

import attrs

from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks.lint.gnatcheck.rule_names import normalize_rule_name
from adalyze.lexer.positions import Sloc
from adalyze.lexer.token_kinds import TokenKind
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import find_nodes_with_symbol
from adalyze.syntax.tree import Tree
from adalyze.syntax.wrapping import get_tree

_EXEMPTION_COMMENT: Final = re.compile(r"--##[ \t]*rule[ \t]+(line[ \t]+off|off|on)[ \t]+([\w.-]+)", re.IGNORECASE)


class _Marker(NamedTuple):
    """The start or the end of a section for the rule or instance `name`. An empty `tag` selects all its violations."""

    range: tuple[int, int]
    is_start: bool
    name: str
    tag: str


@attrs.define
class ExemptSection:
    """The text from `start` to `end` in which `name` is exempt. `marker_range` has the offsets of what opens it."""

    name: str
    marker_range: tuple[int, int]
    start: int
    end: int
    is_used: bool = False


class Exemptions:
    """The exemptions of `unit`. A section without an end extends to the end of the file."""

    def __init__(self, unit: AnalysisUnit) -> None:
        tree = get_tree(unit)
        self._tokens = tree.tokens
        self.sections: list[ExemptSection] = []
        self._line_sections: dict[tuple[str, int], ExemptSection] = {}
        # The sections of each name and tag are disjoint, and in source order.
        self._sections_by_key: dict[tuple[str, str], list[ExemptSection]] = {}
        for marker in sorted([*_iter_pragma_markers(tree), *self._iter_comment_markers()]):
            sections = self._sections_by_key.setdefault((marker.name, marker.tag), [])
            is_open = bool(sections) and sections[-1].end == sys.maxsize
            if marker.is_start and not is_open:
                sections.append(ExemptSection(marker.name, marker.range, marker.range[0], sys.maxsize))
                self.sections.append(sections[-1])
            elif is_open and not marker.is_start:
                sections[-1].end = marker.range[0]

    def _iter_comment_markers(self) -> Iterator[_Marker]:
        tokens = self._tokens
        for match in _EXEMPTION_COMMENT.finditer(tokens.text):
            index = tokens.count_trivia_before(match.start() + 1) - 1
            if (
                index >= 0
                and tokens.trivia_kinds[index] == TokenKind.COMMENT
                and tokens.trivia_starts[index] == match.start()
            ):
                action, name = match[1].lower(), normalize_rule_name(match[2])
                if action.startswith("line"):
                    self.sections.append(ExemptSection(name, match.span(), *match.span()))
                    self._line_sections[name, tokens.get_line_column(match.start())[0]] = self.sections[-1]
                else:
                    yield _Marker(match.span(), action == "off", name, "")

    def exempt_violation(self, rule: str, instance_name: str, tag: str, sloc: Sloc) -> bool:
        """Return whether a violation of `rule` or of its instance `instance_name` is exempt, and record that use."""
        offset = self._tokens.get_offset(sloc.line, sloc.column)
        matches = []
        for name in (rule, normalize_rule_name(instance_name)):
            matches.append(self._line_sections.get((name, sloc.line)))
            for key in ("", tag.lower()):
                sections = self._sections_by_key.get((name, key), [])
                index = bisect_right(sections, offset, key=attrgetter("start")) - 1
                matches.append(sections[index] if index >= 0 and offset < sections[index].end else None)
        for section in filter(None, matches):
            section.is_used = True
        return any(matches)


def _iter_pragma_markers(tree: Tree) -> Iterator[_Marker]:
    for tool in find_nodes_with_symbol(tree, "gnatcheck"):
        pragma = tool.parent.parent.parent
        if pragma.kind != NodeKind.PRAGMA_NODE or pragma.f_id.symbol not in ("annotate", "gnat_annotate"):
            continue
        match [argument.f_expr for argument in pragma.f_args.children]:
            case [first, action, subject, *_] if first == tool and subject.kind == NodeKind.STRING_LITERAL:
                name, _, parameters = subject.text[1:-1].partition(":")
                if action.symbol in ("exempt_on", "exempt_off") and name.strip():
                    for tag in parameters.lower().split(","):
                        is_start = action.symbol == "exempt_on"
                        yield _Marker(pragma.span, is_start, normalize_rule_name(name), tag.strip())
