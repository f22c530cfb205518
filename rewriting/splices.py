"""Renders recorded edits as text: substitutes, indents and parenthesizes placeholders, and detects overlaps."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from adalyze.lexer.scanner import scan_text
from adalyze.rewriting.errors import RefactoringError, create_offset_reason, raise_if_reasons
from adalyze.rewriting.layout import Layout, reindent_text
from adalyze.rewriting.precedence import needs_parentheses
from adalyze.rewriting.templates import AdjacentTokens, Excerpt, Placeholder, Template, Verbatim
from adalyze.rewriting.text_edits import TextEdit
from adalyze.rewriting.traced_text import TracedText, copy_source_text, join_traced_texts
from adalyze.syntax.tree import Tree

# The maximum depth of edits inside the placeholder arguments of other edits.
MAX_EDIT_NESTING = 100

_MERGING_CHARACTERS = re.compile(r"\w\w|--")
_LINE_END_TO_INDENT = re.compile(r"\n(?!\n)")


@dataclass(eq=False, slots=True)
class Splice:
    """Replaces the text from `start` to `end` by `prefix`, `template` and `suffix`."""

    start: int
    end: int
    template: Template = ()
    prefix: str = ""
    suffix: str = ""
    #: The indentation of the template's lines after the first; None to use that of the line at `start`.
    indentation: str | None = None
    #: The surrounding tokens, if the splice replaces an expression.
    adjacent_tokens: AdjacentTokens | None = None
    #: The sort key at equal offsets. Insertions that attach to the preceding text come first. Among replacements of the
    #: same span, that of the outer node comes first.
    rank: int = 0
    is_rendered: bool = False


class Renderer:
    def __init__(self, splices: dict[Tree, list[Splice]], moved_extents: Mapping[Excerpt, tuple[int, int]]) -> None:
        self._moved_extents = moved_extents
        self._splices = {
            tree: sorted(
                tree_splices, key=lambda splice: (splice.start, splice.end > splice.start, -splice.end, splice.rank)
            )
            for tree, tree_splices in splices.items()
        }
        self._active_splices: list[Splice] = []

    def render_edits(self) -> dict[Tree, list[TextEdit]]:
        """Return the text edits of each tree. Raises RefactoringError if an edit is in text that another deletes."""
        edits = {
            tree: self._render_splices(tree, self._iter_outermost_splices(tree, 0, len(tree.tokens.text)))
            for tree in self._splices
        }
        raise_if_reasons(
            create_offset_reason(tree, splice.start, "this edit overlaps another edit")
            for tree, splices in self._splices.items()
            for splice in splices
            if not splice.is_rendered
        )
        return edits

    def _iter_outermost_splices(
        self,
        tree: Tree,
        start: int,
        end: int,
        outer_splice: Splice | None = None,
        kept_spans: Sequence[tuple[int, int]] = (),
    ) -> Iterator[Splice]:
        """Yield the splices between `start` and `end` that no other splice contains.

        If the range is a placeholder argument of `outer_splice`, splices at its boundaries are included only if they
        would otherwise be lost with the text that `outer_splice` replaces. This allows two nodes to be swapped.
        Splices that cover one of `kept_spans` are excluded.
        """
        splices = self._splices.get(tree, [])
        index, position = bisect_left(splices, start, key=lambda splice: splice.start), start
        while index < len(splices) and (splice := splices[index]).start <= end:
            index += 1
            if splice.start < position or splice.end > end or splice in self._active_splices:
                continue
            if _covers_any_span(splice, kept_spans):
                continue
            if outer_splice is not None:
                if splice.start == splice.end and splice.start in (start, end):
                    belongs_to_range = (splice.rank > 0) == (splice.start == start)
                    if not (belongs_to_range and outer_splice.start < splice.start < outer_splice.end):
                        continue
                elif (splice.start, splice.end) == (start, end):
                    is_same_or_outer = (outer_splice.start, outer_splice.end) == (
                        start,
                        end,
                    ) and splice.rank <= outer_splice.rank
                    if is_same_or_outer or not (outer_splice.start <= start and end <= outer_splice.end):
                        continue
            position = splice.end
            yield splice

    def _render_splices(
        self, tree: Tree, splices: Iterator[Splice], enclosing_excerpt: Excerpt | None = None
    ) -> list[TextEdit]:
        layout = Layout(tree.tokens)
        edits = []
        for splice in splices:
            start, end = splice.start, splice.end
            text = self._render_template(tree, layout, splice)
            if enclosing_excerpt is None or (tree, start, end) != enclosing_excerpt[:3]:
                line_break = layout.get_line_ending(start) + layout.get_indentation(start)
                if splice.adjacent_tokens and needs_parentheses(str(text), *splice.adjacent_tokens):
                    text = _parenthesize_text(text, line_break)
                needs_line_break = (
                    _ends_in_comment(text)
                    and not splice.suffix.startswith(("\r", "\n"))
                    and (layout.find_end_of_line(end) is None or bool(splice.suffix))
                )
                prefix = splice.prefix.rstrip(" \t") if text.startswith(("\r", "\n")) else splice.prefix
                text = join_traced_texts([prefix, text, line_break * needs_line_break, splice.suffix])
                before, after = layout.text[max(0, start - 1) : start], layout.text[end : end + 1]
                text = TracedText(_separate_tokens(before, text, after), text.copies)
            edits.append(TextEdit(start, end, text))
        return edits

    def _render_template(self, tree: Tree, layout: Layout, splice: Splice) -> TracedText:
        if len(self._active_splices) >= MAX_EDIT_NESTING:
            message = f"edits are nested more than {MAX_EDIT_NESTING} deep in placeholder arguments"
            raise RefactoringError([create_offset_reason(tree, splice.start, message)])
        splice.is_rendered = True
        self._active_splices.append(splice)
        base_indentation = layout.get_indentation(splice.start) if splice.indentation is None else splice.indentation
        line_ending, indentation = layout.get_line_ending(splice.start), base_indentation
        texts = [""]
        for piece in splice.template:
            continues_line = isinstance(piece, Placeholder) or piece[:1] not in ("", "\r", "\n")
            if (
                continues_line
                and isinstance(texts[-1], TracedText)
                and _ends_in_comment(texts[-1])
                and texts[-1].copies
            ):
                texts.append(line_ending + indentation)
            if isinstance(piece, Placeholder):
                text = self._render_placeholder(piece, tree, splice, indentation, line_ending)
                texts += [" " * (texts[-1].endswith("-") and text.startswith("-")), text]
            elif isinstance(piece, Verbatim):
                texts.append(piece)
            elif piece:
                if "\n" in piece:
                    last_line = piece.rpartition("\n")[2]
                    indentation = base_indentation + last_line[: len(last_line) - len(last_line.lstrip(" \t"))]
                texts.append(_LINE_END_TO_INDENT.sub("\n" + base_indentation, piece).replace("\n", line_ending))
        self._active_splices.pop()
        return join_traced_texts(texts)

    def _render_placeholder(
        self, placeholder: Placeholder, outer_tree: Tree, outer_splice: Splice, indentation: str, line_ending: str
    ) -> TracedText:
        texts = []
        for part in placeholder.parts:
            if part == "\n":
                texts.append(line_ending + indentation)
            elif isinstance(part, str):
                texts.append(reindent_text(part, "", indentation, line_ending))
            else:
                excerpt = self._render_excerpt(part, outer_splice if part.tree is outer_tree else Splice(-1, -1))
                old_indentation = Layout(part.tree.tokens).get_indentation(part.start)
                texts.append(
                    TracedText(reindent_text(excerpt, old_indentation, indentation, line_ending), excerpt.copies)
                )
        text = join_traced_texts(texts)
        if placeholder.adjacent_tokens is None:
            return TracedText(text.replace('"', '""') if placeholder.in_string else text)
        if needs_parentheses(str(text), *placeholder.adjacent_tokens):
            return _parenthesize_text(text, line_ending + indentation)
        return text

    def _render_excerpt(self, excerpt: Excerpt, outer_splice: Splice) -> TracedText:
        tree, position, end, node_spans = excerpt
        # If the original stays outside `outer_splice`, an edit of an entire argument node applies only there.
        stays_in_place = not (outer_splice.start <= position and end <= outer_splice.end)
        splices = self._iter_outermost_splices(tree, position, end, outer_splice, node_spans * stays_in_place)
        texts: list[str] = []
        for edit in self._render_splices(tree, splices, excerpt):
            texts += [copy_source_text(tree, position, edit.start), edit.text]
            position = edit.end
        comments_start, comments_end = self._moved_extents.get(excerpt, (excerpt.start, end))
        leading, trailing = tree.tokens.text[comments_start : excerpt.start], tree.tokens.text[end:comments_end]
        return join_traced_texts([leading, *texts, copy_source_text(tree, position, end), trailing])


def _parenthesize_text(text: str, line_break: str) -> TracedText:
    return join_traced_texts(["(", text, line_break * _ends_in_comment(text), ")"])


def _covers_any_span(splice: Splice, spans: Sequence[tuple[int, int]]) -> bool:
    index = bisect_left(spans, splice.start, key=lambda span: span[0])
    return index < len(spans) and spans[index][0] < spans[index][1] <= splice.end


def _ends_in_comment(text: str) -> bool:
    last_line = text[max(text.rfind("\n"), text.rfind("\r")) + 1 :]
    if "--" not in last_line:
        return False
    tokens = scan_text(last_line, False)
    return "--" in last_line[tokens.ends[tokens.token_count - 2] if tokens.token_count > 1 else 0 :]


def _separate_tokens(before: str, text: str, after: str) -> str:
    """Return `text`, with a space on each side where it would merge with the character `before` or `after`."""
    if not text:
        return " " if _MERGING_CHARACTERS.fullmatch(before + after) else ""
    return (
        " " * bool(_MERGING_CHARACTERS.fullmatch(before + text[0]))
        + text
        + " " * bool(_MERGING_CHARACTERS.fullmatch(text[-1] + after))
    )
