"""An edited text as its tokens and the gaps between them. The gap of a token is the text that precedes it."""

import re
from bisect import bisect_right

from adalyze.lexer.tokens import TokenTable, count_below
from adalyze.rewriting.layout import LINE_END, Layout
from adalyze.rewriting.token_map import TokenEdit, TokenRun
from adalyze.syntax.node import NULL_NODE, Node, get_node
from adalyze.syntax.tree import Tree

_TRAILING_COMMENT = re.compile(r"([ \t]*)(--[^\r\n]*)")


def get_source_gap(tokens: TokenTable, token: int) -> str:
    return tokens.text[tokens.ends[token - 1] if token else 0 : tokens.starts[token]]


def has_line_break(gap: str) -> bool:
    return "\n" in gap or "\r" in gap


def split_trailing_comment(gap: str) -> tuple[str, str, str]:
    """Return the padding and the comment that end the line of the previous token, and the rest of `gap`."""
    match = _TRAILING_COMMENT.match(gap)
    return (match[1], match[2], gap[match.end() :]) if match else ("", "", gap)


def _get_line_index(tokens: TokenTable, offset: int) -> int:
    return int(count_below(tokens.get_line_starts(), offset + 1)) - 1


def _get_line_start(tokens: TokenTable, offset: int) -> int:
    return int(tokens.get_line_starts()[_get_line_index(tokens, offset)])


def get_source_column(tokens: TokenTable, offset: int) -> int:
    """Return the zero-based column of `offset`, with tab stops every 8 columns."""
    return len(tokens.text[_get_line_start(tokens, offset) : offset].expandtabs())


def find_token_owner(tree: Tree, token: int) -> Node:
    """Return the innermost node that contains `token`."""
    row: int = count_below(tree.lasts, token)
    while 0 <= row < len(tree.kinds) and (not tree.kinds[row] or tree.firsts[row] > token):
        row = tree.get_parent_row(row)
    return get_node(tree, row) if 0 <= row < len(tree.kinds) else NULL_NODE


class GapTable:
    """The gaps of `tree`, which `runs` and `edits` relate to `old_tree`. A line is identified by its first token."""

    def __init__(self, old_tree: Tree, tree: Tree, runs: list[TokenRun], edits: list[TokenEdit]) -> None:
        self.old_tree, self.tree, self.tokens = old_tree, tree, tree.tokens
        self.runs, self.edits = runs, edits
        self.end_token = self.tokens.token_count - 1
        self.changed_gaps: dict[int, str] = {}
        #: The tokens whose lines may have another length or other columns than in the original text.
        self.changed_tokens = {token for edit in edits for token in _get_changed_range(edit)}
        #: The original column of each trailing comment that has been moved, keyed by the token of its new gap.
        self.comment_columns: dict[int, int] = {}
        self._run_starts = [run.new_first for run in runs]
        # Where these show no change, lines and columns are read from the text.
        self._has_same_lines = True
        self._edited_lines: set[int] = set()

    def __getitem__(self, token: int) -> str:
        gap = self.changed_gaps.get(token)
        return get_source_gap(self.tokens, token) if gap is None else gap

    def __setitem__(self, token: int, gap: str) -> None:
        if gap != self[token]:
            self._has_same_lines = self._has_same_lines and has_line_break(gap) == has_line_break(self[token])
            self._edited_lines.add(_get_line_index(self.tokens, int(self.tokens.starts[token])))
            self.changed_gaps[token] = gap
            self.changed_tokens.update((max(0, token - 1), token))

    def find_run(self, token: int) -> TokenRun | None:
        index = bisect_right(self._run_starts, token) - 1
        return self.runs[index] if index >= 0 and token < self._run_starts[index] + self.runs[index].length else None

    def find_origin(self, token: int) -> int | None:
        """Return the token of the original file that `token` is or copies."""
        run = self.find_run(token)
        return run.old_first + token - run.new_first if run and run.old_tree is self.old_tree else None

    def get_old_column(self, old_token: int) -> int:
        return get_source_column(self.old_tree.tokens, self.old_tree.tokens.starts[old_token])

    def get_text(self, token: int) -> str:
        return self.tokens.text[self.tokens.starts[token] : self.tokens.ends[token]]

    def get_line_ending(self, token: int) -> str:
        return Layout(self.tokens).get_line_ending(self.tokens.starts[token])

    def starts_line(self, token: int) -> bool:
        return token in (0, self.end_token) or has_line_break(self[token])

    def find_line(self, token: int) -> int:
        if self._has_same_lines and token < self.end_token:
            return int(self.tokens.count_tokens_before(_get_line_start(self.tokens, int(self.tokens.starts[token]))))
        while not self.starts_line(token):
            token -= 1
        return token

    def find_next_line(self, token: int) -> int:
        if self._has_same_lines:
            tokens = self.tokens
            index = _get_line_index(tokens, int(tokens.starts[token])) + 1
            line_starts = tokens.get_line_starts()
            is_last = index >= len(line_starts)
            return (
                self.end_token
                if is_last
                else min(self.end_token, int(tokens.count_tokens_before(int(line_starts[index]))))
            )
        token = min(token + 1, self.end_token)
        while not self.starts_line(token):
            token += 1
        return token

    def collect_changed_ranges(self) -> list[tuple[int, int]]:
        """Return for each changed line its first changed token, and the first token of the next line."""
        ranges: list[tuple[int, int]] = []
        stop = 0
        for token in sorted(self.changed_tokens):
            if stop <= token < self.end_token:
                stop = self.find_next_line(token)
                ranges.append((token, stop))
        return ranges

    def get_indentation(self, line: int) -> str:
        return LINE_END.split(self[line])[-1]

    def get_prefix(self, token: int) -> str:
        """Return the text that precedes `token` on its line."""
        line = self.find_line(token)
        pieces = (self.get_text(index) + self[index + 1] for index in range(line, token))
        return self.get_indentation(line) + "".join(pieces)

    def get_column(self, token: int) -> int:
        offset = int(self.tokens.starts[token])
        if self._has_same_lines and _get_line_index(self.tokens, offset) not in self._edited_lines:
            return get_source_column(self.tokens, offset)
        return len(self.get_prefix(token).expandtabs())

    def get_end_column(self, token: int) -> int:
        return self.get_column(token) + len(self.get_text(token))

    def format_indentation(self, column: int, line: int) -> str:
        """Return the whitespace up to `column`. It starts with the tabs that indent `line`, as far as they fit."""
        indentation = self.get_indentation(line)
        tab_count = min(len(indentation) - len(indentation.lstrip("\t")), column // 8)
        return "\t" * tab_count + " " * (column - 8 * tab_count)


def _get_changed_range(edit: TokenEdit) -> range:
    """Return the tokens that `edit` inserts and the next one, and the previous one unless it only replaces tokens."""
    is_replacement = edit.old_first < edit.old_stop and edit.new_first < edit.new_stop
    return range(edit.new_first if is_replacement else max(0, edit.new_first - 1), edit.new_stop + 1)
