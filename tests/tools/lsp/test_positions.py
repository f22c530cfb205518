import re

from hypothesis import given, settings, strategies as st

from adalyze.tools.lsp.positions import DocumentBuffer, PositionEncoding

TEXTS = st.text("a\t\f\r\né😀\u2028", max_size=12)


def compute_point(text, offset):
    *previous_lines, line = re.split("\r\n|\r|\n", text[:offset])
    return len(previous_lines), len(line.encode("utf-16-le")) // 2


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(TEXTS, st.data())
def test_buffer_text_matches_after_random_edits(text, data):
    buffer = DocumentBuffer("file:///main.adb", text, 0)
    for _ in range(3):
        offsets = [offset for offset in range(len(text) + 1) if not offset or text[offset - 1 : offset + 1] != "\r\n"]
        start, end = sorted(data.draw(st.sampled_from(offsets)) for _ in range(2))
        new_text = data.draw(TEXTS)
        buffer.apply_edit(compute_point(text, start), compute_point(text, end), new_text, PositionEncoding())
        text = text[:start] + new_text + text[end:]
        assert buffer.text == text
