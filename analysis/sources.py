"""Loading a unit's text from a file or a buffer. Failures are reported as diagnostics."""

import os
import re
import stat
from typing import NamedTuple

from adalyze.lexer.encoding import BYTE_ORDER_MARK, DecodedText, decode_bytes
from adalyze.lexer.errors import UnknownCharset
from adalyze.lexer.limits import MAX_SOURCE_LENGTH
from adalyze.lexer.positions import NULL_SLOC_RANGE, Diagnostic, Sloc, SlocRange

EMPTY_TEXT = DecodedText("", "utf-8", False)
# The code of a line, up to an undecodable byte that is not in a comment.
_UNDECODABLE_CODE_PATTERN = re.compile(
    r"""(?<![^\r\n])(?:'"'|"[^"\r\n\udc80-\udcff]*+"?|(?!--)[^"\r\n\udc80-\udcff])*+[\udc80-\udcff]"""
)


class Source(NamedTuple):
    decoded: DecodedText
    #: The digest of the bytes last read from the file; None if it was never read.
    digest: int | None = None
    is_buffer: bool = False
    #: The reason why the source could not be read or decoded.
    read_error: Diagnostic | None = None


def compute_digest(data: bytes) -> int:
    """Return a hash of `data` that is comparable only within one process. This avoids importing hashlib."""
    return hash(data)


def read_bytes(filename: str) -> bytes:
    """Return the contents of `filename`. Raises OSError, also for a pipe or device, which could block indefinitely."""
    try:
        status = os.stat(filename)
    except ValueError as error:
        raise OSError(0, str(error)) from None
    if not stat.S_ISREG(status.st_mode):
        raise OSError(0, "not a regular file")
    if status.st_size > MAX_SOURCE_LENGTH:
        raise OSError(0, f"larger than the limit of {MAX_SOURCE_LENGTH:,} bytes")
    with open(filename, "rb") as file:
        return file.read()


def create_unreadable_source(message: str) -> Source:
    return Source(EMPTY_TEXT, read_error=Diagnostic(NULL_SLOC_RANGE, message))


def read_source_file(filename: str, charset: str | None, generated_text: str | None = None) -> Source:
    """Read `filename`. If it does not exist yet, `generated_text` is the text that a build would write to it."""
    if generated_text is not None and not os.path.exists(filename):
        return Source(DecodedText(generated_text, "utf-8", False))
    try:
        data = read_bytes(filename)
    except OSError as error:
        return create_unreadable_source(f"Cannot open {os.path.basename(filename)}: {error.strerror}")
    return _decode_source(data, charset)._replace(digest=compute_digest(data))


def create_buffer_source(buffer: str | bytes, charset: str | None, previous_source: Source | None) -> Source:
    """Return a Source for `buffer`. A str keeps the encoding and digest of `previous_source`, for writing back."""
    digest = previous_source.digest if previous_source else None
    if isinstance(buffer, bytes | bytearray | memoryview):
        return _decode_source(bytes(buffer), charset)._replace(digest=digest, is_buffer=True)
    if not isinstance(buffer, str):
        raise TypeError(f"buffer must be a str or bytes, not {type(buffer).__name__}")
    _, encoding, has_bom = (
        previous_source if previous_source and not previous_source.read_error else _decode_source(b"", charset)
    ).decoded
    text = buffer.removeprefix(BYTE_ORDER_MARK)
    return Source(DecodedText(text, encoding, has_bom or len(text) < len(buffer)), digest, is_buffer=True)


def _decode_source(data: bytes, charset: str | None) -> Source:
    try:
        decoded = decode_bytes(data, charset)
    except UnknownCharset as error:
        return create_unreadable_source(str(error))
    except UnicodeDecodeError as error:
        valid_text = data[: error.start].decode(error.encoding, "replace")
        return _create_undecodable_source(valid_text, charset or error.encoding, error.reason)
    text = decoded.text
    # A detected encoding without a BOM decodes every byte.
    may_have_escapes = (charset or decoded.has_bom) and not text.isascii()
    if may_have_escapes and re.search("[\udc80-\udcff]", text) and (match := _UNDECODABLE_CODE_PATTERN.search(text)):
        reason = f"invalid byte 0x{ord(match[0][-1]) & 0xFF:02x} outside a comment"
        return _create_undecodable_source(text[: match.end() - 1], charset or decoded.encoding, reason)
    return Source(decoded)


def _create_undecodable_source(valid_text: str, charset: str, reason: str) -> Source:
    lines = (valid_text + " ").splitlines()
    sloc = Sloc(len(lines), len(lines[-1].expandtabs()))
    message = f'Could not decode source as "{charset}": {reason}'
    return Source(EMPTY_TEXT, read_error=Diagnostic(SlocRange(sloc, sloc), message))
