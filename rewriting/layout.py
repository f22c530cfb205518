"""The lines, indentation and comments around an offset in a source text."""

import re
from collections import Counter
from functools import cached_property

from adalyze.lexer.tokens import TokenTable, count_below
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import get_tree
lazy from adalyze.analysis.unit import AnalysisUnit

LINE_END = re.compile(r"\r\n?|\n")
_HORIZONTAL_WHITESPACE = re.compile(r"[ \t]*")
_REST_OF_LINE = re.compile(r"[ \t]*(--[^\r\n]*)?(?=[\r\n]|\x1a?\Z)")
_COMMENTS_THEN_BLANK_LINE = re.compile(r"(?:(?>\r\n?|\n)[ \t]*--[^\r\n]*)+(?=(?>\r\n?|\n)[ \t]*[\r\n])")
# A line that starts and opens a construct, and the first line inside it. Continuation lines have other offsets,
# and so may a generic formal part, whose indentation GNAT does not check.
_NESTED_LINES = re.compile(
    r"""^([ \t]*)(?=(?:package|procedure|function|overriding|task|protected|type|record|private|declare|begin
                     |if|elsif|then|else|case|is|for|while|loop)\b)
        (?:(?!--).)*?\b(?:is|record|private|declare|begin|then|else|loop)
        (?:[ \t]*(?:--.*)?\n)++(?=\1([ \t]+)\w)""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def get_extent(node: Node) -> tuple[int, int]:
    """Return the start and end offsets of the tokens of `node`. A ghost node is at the end of the previous token."""
    tokens = node.tree.tokens
    if node.last < node.first:
        offset = tokens.ends[node.last] if node.last >= 0 else tokens.starts[0]
        return offset, offset
    return tokens.starts[node.first], tokens.ends[node.last]


def reindent_text(text: str, old_indentation: str, new_indentation: str, line_ending: str) -> str:
    """Change the indentation of each line of `text` but the first from `old_indentation` to `new_indentation`."""
    first_line, *other_lines = LINE_END.split(text)
    return line_ending.join(
        [first_line, *(_reindent_line(line, old_indentation, new_indentation) for line in other_lines)]
    )


def _reindent_line(line: str, old_indentation: str, new_indentation: str) -> str:
    content = line.lstrip(" \t")
    if old_indentation == new_indentation or not content:
        return line
    if line.startswith(old_indentation):
        return new_indentation + line[len(old_indentation) :]
    extra_width = len(line[: -len(content)].expandtabs()) - len(old_indentation.expandtabs())
    return (
        new_indentation + " " * extra_width
        if extra_width >= 0
        else " " * (len(new_indentation.expandtabs()) + extra_width)
    ) + content


def get_indentation_step(unit: AnalysisUnit) -> str:
    """Return the white space by which `unit` indents nested code: three spaces if it has none."""
    return Layout(get_tree(unit).tokens).indentation_step


class Layout:
    def __init__(self, tokens: TokenTable) -> None:
        self.tokens = tokens
        self.text = tokens.text

    def get_line_start(self, offset: int) -> int:
        starts = self.tokens.get_line_starts()
        return starts[count_below(starts, offset + 1) - 1]

    def get_next_line_start(self, offset: int) -> int:
        """Return the start of the line after `offset`, or the end of the text if `offset` is on the last line."""
        starts = self.tokens.get_line_starts()
        line = count_below(starts, offset + 1)
        return starts[line] if line < len(starts) else len(self.text)

    def skip_whitespace_forward(self, offset: int) -> int:
        match = _HORIZONTAL_WHITESPACE.match(self.text, offset)
        return match.end() if match else offset

    def skip_whitespace_backward(self, offset: int) -> int:
        while offset and self.text[offset - 1] in " \t":
            offset -= 1
        return offset

    def get_indentation(self, offset: int) -> str:
        start = self.get_line_start(offset)
        return self.text[start : self.skip_whitespace_forward(start)]

    def get_alignment(self, offset: int) -> str:
        """Return the whitespace that indents another line to the column of `offset`."""
        return re.sub(r"[^\t]", " ", self.text[self.get_line_start(offset) : offset])

    def get_line_ending(self, offset: int) -> str:
        """Return the terminator of the line at `offset`, or that of the previous line if it has none."""
        for end in (self.get_next_line_start(offset), self.get_line_start(offset)):
            for ending in ("\r\n", "\n", "\r"):
                if self.text.endswith(ending, 0, end):
                    return ending
        return "\n"

    def is_first_on_line(self, offset: int) -> bool:
        return self.skip_whitespace_backward(offset) == self.get_line_start(offset)

    def find_end_of_line(self, offset: int) -> int | None:
        """Return the end offset of the line if only whitespace and a comment follow `offset`, else None."""
        match = _REST_OF_LINE.match(self.text, offset)
        return match.end() if match else None

    def is_blank_line(self, offset: int) -> bool:
        return not self.text[self.get_line_start(offset) : self.get_next_line_start(offset)].strip()

    def get_leading_comments_start(self, offset: int) -> int:
        """Return the start of the comments directly above the line of `offset`, unless they are the file header."""
        line = self.get_line_start(offset)
        while line and self.text.startswith("--", self.skip_whitespace_forward(self.get_line_start(line - 1))):
            line = self.get_line_start(line - 1)
        return line or self.get_line_start(offset)

    def get_trailing_comments_end(self, line_end: int) -> int:
        """Return the end of the comments directly below `line_end` if a blank line follows them, else `line_end`."""
        comments = _COMMENTS_THEN_BLANK_LINE.match(self.text, line_end)
        return comments.end() if comments else line_end

    @cached_property
    def indentation_step(self) -> str:
        """One level of indentation: the most frequent one at the start of a construct. The default is GNAT's."""
        step_counts = Counter(step for _, step in _NESTED_LINES.findall(LINE_END.sub("\n", self.text[:20_000])))
        return step_counts.most_common(1)[0][0] if step_counts else "   "
