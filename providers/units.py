"""Extraction of the names and kinds of the compilation units in a file."""

import os

from adalyze.lexer.encoding import decode_bytes
from adalyze.lexer.limits import MAX_SOURCE_LENGTH
from adalyze.lexer.scanner import scan_text
from adalyze.providers.base import is_unit_name
from adalyze.providers.naming import BODY, SPEC, UnitKey
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import get_root
from adalyze.syntax.parsing import parse_tokens
lazy from adalyze.providers.base import SourceSettings
lazy from adalyze.syntax.node import Node


def read_unit_keys(path: str, settings: SourceSettings) -> list[UnitKey]:
    """Return the lower-case name and the kind of each unit in `path`; empty if the file cannot be read."""
    try:
        if not os.path.isfile(path) or os.path.getsize(path) > MAX_SOURCE_LENGTH:
            return []
        with open(path, "rb") as file:
            text = decode_bytes(file.read(), settings.charset).text
    except OSError, UnicodeError:
        return []
    tokens = settings.preprocessor.scan_text(text, False) if settings.preprocessor else scan_text(text, False)
    root = get_root(parse_tokens(tokens, path))
    units = (
        _get_unit_key(unit.f_body) for unit in ([root] if root.kind == NodeKind.COMPILATION_UNIT else root.children)
    )
    return [(name, kind) for name, kind in units if is_unit_name(name)]


def _get_unit_key(body: Node) -> UnitKey:
    if body.kind == NodeKind.SUBUNIT:
        return f"{_get_dotted_name(body.f_name)}.{_get_declared_name(body.f_body)}", BODY
    item = body.f_item
    return _get_declared_name(item), BODY if item.kind in (NodeKind.PACKAGE_BODY, NodeKind.SUBP_BODY) else SPEC


def _get_declared_name(item: Node) -> str:
    for owner in (
        item,
        item.get_field(fields.PACKAGE_DECL),
        item.get_field(fields.SUBP_SPEC),
        item.get_field(fields.SUBP_DECL).f_subp_spec,
    ):
        for child in owner.children:
            if child.kind == NodeKind.DEFINING_NAME:
                return _get_dotted_name(child.f_name)
    return ""


def _get_dotted_name(name: Node) -> str:
    parts = []
    while name.kind == NodeKind.DOTTED_NAME:
        parts.append(name.symbol)
        name = name.f_prefix
    return ".".join([name.symbol, *reversed(parts)])
