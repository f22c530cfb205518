"""The krunched (shortened) file names of the units of GNAT's predefined library."""

from functools import lru_cache

_PREFIXES = (
    ("ada.wide_wide_text_io.", "a-", "zt."),
    ("ada.wide_text_io.", "a-", "wt."),
    ("ada.long_long_long_integer_", "a-", "l_l_l_"),
    ("ada.", "a-", ""),
    ("gnat.", "g-", ""),
    ("system.", "s-", ""),
    ("interfaces.", "i-", ""),
)
# The root packages, and the renamings of RM J.1.
_TOP_LEVEL_UNITS = frozenset(
    "ada gnat interfaces system calendar direct_io io_exceptions machine_code sequential_io text_io "
    "unchecked_conversion unchecked_deallocation".split()
)


@lru_cache(maxsize=4096)
def get_predefined_stems(name: str) -> tuple[str, ...]:
    """Return the candidate file stems for the lower-case unit `name`, most likely first.

    Most are krunched to eight characters, those of units for 128-bit types to nine, and those of newer units not at
    all. The result is empty for a unit outside the predefined hierarchies.
    """
    if name in _TOP_LEVEL_UNITS:
        return (_krunch_name(name, 8),)
    for unit_prefix, file_prefix, abbreviation in _PREFIXES:
        if name.startswith(unit_prefix):
            child_name = abbreviation + name[len(unit_prefix) :]
            if name.endswith("128"):
                child_name = child_name.replace("compare_array", "ca")
            is_long = name.endswith("128") or (
                file_prefix == "s-" and ("_lll" in child_name or child_name.startswith("pack_"))
            )
            stems = [_krunch_name(child_name, width) for width in ((7, 6) if is_long else (6,))]
            return tuple(file_prefix + stem for stem in dict.fromkeys([*stems, child_name.replace(".", "-")]))
    return ()


def _krunch_name(name: str, width: int) -> str:
    """Drop the last letter of the first longest word of `name` until the concatenated words fit in `width`."""
    if len(name) <= width:
        return name.replace(".", "-")
    words = f"_{name.replace('.', '_')}_".replace("_wide_wide_", "_z_").strip("_").split("_")[: 4 * width]
    lengths = [min(len(word), width) for word in words]
    for _ in range(sum(lengths) - width):
        lengths[lengths.index(max(lengths))] -= 1
    return "".join(word[:length] for word, length in zip(words, lengths, strict=True))
