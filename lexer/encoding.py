"""Decoding and re-encoding of sources and project files."""

import codecs
from typing import NamedTuple

lazy from charset_normalizer import from_bytes

from adalyze.lexer.errors import UnknownCharset

BYTE_ORDER_MARK = "\ufeff"
_DETECTED_ENCODINGS = ["utf_8", "utf_16", "latin_1"]


class DecodedText(NamedTuple):
    """Decoded text, with the encoding and byte order mark needed to reproduce its bytes."""

    text: str
    encoding: str
    has_bom: bool

    def encode(self, text: str | None = None) -> bytes:
        """Encode `text` (by default `self.text`) with the original encoding and BOM. Raises UnicodeEncodeError."""
        text = BYTE_ORDER_MARK * self.has_bom + (self.text if text is None else text)
        return text.encode(self.encoding, _get_error_handler(self.encoding))


def _get_error_handler(encoding: str) -> str:
    """GNAT accepts any byte in a comment of a UTF-8 source. Such a byte is decoded to a lone surrogate."""
    return "surrogateescape" if encoding == "utf-8" else "strict"


def get_codec_name(charset: str) -> str:
    """Return Python's codec name for `charset`. Raises UnknownCharset."""
    try:
        "\n".encode(charset)  # Also rejects non-text codecs, such as "hex".
    except LookupError, ValueError:
        raise UnknownCharset(f'Unknown charset "{charset}"') from None
    return codecs.lookup(charset).name


def decode_bytes(data: bytes, charset: str | None = None) -> DecodedText:
    """Decode `data` with `charset`, or by default with the detected encoding: UTF-8, UTF-16 or Latin-1.

    Raises UnknownCharset or UnicodeDecodeError.
    """
    if charset:
        encoding = get_codec_name(charset).removesuffix("-sig")
    elif data.isascii() or data.startswith(codecs.BOM_UTF8):
        encoding = "utf-8"
    else:
        encoding = _detect_encoding(data)
    if encoding in ("utf-16", "utf-32"):
        # These codecs discard the byte order and the BOM, which re-encoding needs.
        encoding += "-be" if data.startswith(BYTE_ORDER_MARK.encode(encoding + "-be")) else "-le"
    text = data.decode(encoding, _get_error_handler(encoding))
    return DecodedText(text.removeprefix(BYTE_ORDER_MARK), encoding, text.startswith(BYTE_ORDER_MARK))


def _detect_encoding(data: bytes) -> str:
    # The smallest sample: the first encoding that decodes `data` wins, and not the one that looks most like prose.
    best_match = from_bytes(
        data, steps=1, chunk_size=1, threshold=1, cp_isolation=_DETECTED_ENCODINGS, preemptive_behaviour=False
    ).best()
    return get_codec_name(best_match.encoding if best_match else "latin_1")
