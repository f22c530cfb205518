"""The line length that a file keeps to, where its project sets no limit."""

from adalyze.rewriting.layout import LINE_END

_CUSTOMARY_LIMITS = (79, 80, 100, 120)
#: With fewer long lines than this, a file shows no limit.
_MIN_LONG_LINE_COUNT = 3
_LONG_LINE_LENGTH = 60


def infer_line_length(text: str) -> int | None:
    """Return the smallest customary limit that no line of `text` exceeds, if `text` has enough long lines."""
    lengths = [length for length in map(len, LINE_END.split(text)) if length > _LONG_LINE_LENGTH]
    if len(lengths) < _MIN_LONG_LINE_COUNT:
        return None
    return next((limit for limit in _CUSTOMARY_LIMITS if limit >= max(lengths)), None)
