"""Limits on source text. Input that exceeds a limit gets a diagnostic that names the limit."""

from typing import Final

# Characters per file. Offsets and row numbers are 32-bit, and one character can produce several rows.
MAX_SOURCE_LENGTH: Final = 100_000_000

# Combined nesting depth of declarations, statements and parentheses. Flat chains do not count.
MAX_NESTING: Final = 200

# Diagnostics per file, counted separately for the scanner and the parser. Both continue to the end of the text.
MAX_DIAGNOSTICS: Final = 1_000
