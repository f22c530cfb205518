"""The line and indentation of each token. Only error recovery uses them, to infer the intended structure."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i32, i64, u8

from adalyze.lexer.tokens import TokenTable


@final
class Layout:
    def __init__(self, tokens: TokenTable) -> None:
        token_count: i64 = len(tokens.kinds)
        self.lines = vec[i32]([0] * token_count)
        # The column at which each token's line starts.
        self.margins = vec[i32]([0] * token_count)
        # 1 for each token inside a construct that parsed without an error, whose indentation is ignored.
        self.error_free = vec[u8]([0] * token_count)
        line_starts = tokens.get_line_starts()
        line: i64 = 0
        margin: i64 = 0
        for position in range(token_count):
            start = tokens.starts[position]
            if line < len(line_starts) and line_starts[line] <= start:
                line, margin = tokens.get_line_column(int(start))
            self.lines[position] = i32(line)
            self.margins[position] = i32(margin)

    def is_line_start(self, position: i64) -> bool:
        return position == 0 or self.lines[position] != self.lines[position - 1]

    def get_indentation(self, position: i64, owner_position: i64) -> i64:
        """Return the indentation of the line of `position` relative to the line of `owner_position`."""
        return i64(self.margins[position] - self.margins[owner_position])

    def mark_error_free(self, first: i64, last: i64) -> None:
        for position in range(first + 1, last + 1):
            self.error_free[position] = 1
