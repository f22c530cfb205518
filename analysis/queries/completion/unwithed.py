"""Proposals from library units that no with clause mentions yet."""

import os
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from adalyze.analysis.queries.categories import get_category, get_declared_spelling
from adalyze.analysis.queries.completion import unit_names
from adalyze.analysis.queries.completion.cursor import Cursor
from adalyze.analysis.queries.completion.proposals import MISMATCH_WEIGHT, Proposal, find_parent_unit_name
from adalyze.analysis.queries.generics import find_package_scope
from adalyze.analysis.queries.model import (
    Entity,
    EntityKind,
    find_enclosing_unit,
    get_compilation_units,
    get_dotted_symbol,
    get_unit_name,
    is_body_unit,
)
from adalyze.analysis.queries.visibility import (
    find_library_unit,
    get_library_environment,
    get_library_unit_name,
    lookup_direct_name,
)
from adalyze.analysis.sources import read_bytes
from adalyze.lexer.token_kinds import TokenKind
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.wrapping import get_tree
lazy from adalyze.analysis.context import AnalysisContext

#: A direct name needs this many characters before other units are searched for it.
MIN_PREFIX_LENGTH = 3

_WORD = re.compile(rb"--[^\r\n]*|([\w\x80-\xff]+)")
_DECLARING_TOKENS = (
    TokenKind.END,
    TokenKind.PRAGMA,
    TokenKind.TICK,
    TokenKind.TYPE,
    TokenKind.SUBTYPE,
    TokenKind.PROCEDURE,
    TokenKind.FUNCTION,
    TokenKind.PACKAGE,
    TokenKind.BODY,
)


class UnwithedProposal(NamedTuple):
    """A proposal that is legal after a with clause for `unit_name`, if `qualifier` is inserted before its label."""

    proposal: Proposal
    unit_name: str
    qualifier: str = ""


def iter_unwithed_proposals(context: AnalysisContext, cursor: Cursor) -> Iterator[UnwithedProposal]:
    """Yield the children and declarations of the unit before a dot; else root units and the project's declarations."""
    unit = find_enclosing_unit(cursor.enclosing_node)
    if not unit.is_present or cursor.previous_token < unit.f_body.first:
        return
    if cursor.previous_kind in _DECLARING_TOKENS or find_parent_unit_name(cursor) is not None:
        return
    if cursor.previous_kind == TokenKind.DOT:
        last_token = cursor.previous_token - 1
        prefix = cursor.parse_fragment(cursor.find_name_start(last_token), last_token, "name")
        name = get_dotted_symbol(prefix) if prefix.is_present else ""
        if name and _is_root_visible(cursor, name) and find_library_unit(name, cursor.tables, False):
            yield from _propose_declarations(context, cursor, name, is_qualified=True)
            yield from _propose_children(context, cursor, name)
    elif len(cursor.typed_prefix) >= MIN_PREFIX_LENGTH:
        yield from _propose_children(context, cursor, "")
        for name in _iter_specs_with_prefix(context, cursor.typed_prefix):
            yield from _propose_declarations(context, cursor, name, is_qualified=False)


def _propose_children(context: AnalysisContext, cursor: Cursor, parent: str) -> Iterator[UnwithedProposal]:
    for symbol in unit_names.find_child_units(context, parent):
        name = f"{parent}.{symbol}".lstrip(".")
        if symbol.startswith(cursor.typed_prefix) and (entity := _find_withable_unit(cursor, name)):
            yield UnwithedProposal(_create_proposal([entity]), _get_full_spelling(context, name))


def _propose_declarations(
    context: AnalysisContext, cursor: Cursor, name: str, is_qualified: bool
) -> Iterator[UnwithedProposal]:
    package = _find_withable_unit(cursor, name)
    scope = find_package_scope(package) if package and package.kind == EntityKind.PACKAGE else None
    if scope is None:
        return
    spelling = _get_full_spelling(context, name)
    for symbol, homonyms in scope.names.items():
        if symbol.startswith(cursor.typed_prefix) and symbol[0] not in "\"'":
            if entities := [entity for entity in homonyms if entity.position < scope.private_start]:
                yield UnwithedProposal(_create_proposal(entities), spelling, "" if is_qualified else f"{spelling}.")


def _create_proposal(entities: list[Entity]) -> Proposal:
    return Proposal(
        get_declared_spelling(entities[0]), get_category(entities[0].decl), MISMATCH_WEIGHT, tuple(entities)
    )


def _get_full_spelling(context: AnalysisContext, name: str) -> str:
    parts = name.split(".")
    return ".".join(unit_names.get_unit_spelling(context, ".".join(parts[: index + 1])) for index in range(len(parts)))


def _is_root_visible(cursor: Cursor, name: str) -> bool:
    """Return whether no other declaration hides the root unit of `name` at `cursor`."""
    root = name.partition(".")[0]
    return all(get_library_unit_name(entity) == root for entity in lookup_direct_name(cursor.lookup_context, root))


def _find_withable_unit(cursor: Cursor, name: str) -> Entity | None:
    """Return the library unit `name`, unless it is visible already, hidden, or private (RM 10.1.2(8))."""
    unit = find_enclosing_unit(cursor.enclosing_node)
    own_prefix = f"{get_unit_name(unit)}."
    if own_prefix.startswith(f"{name}.") or name in get_library_environment(cursor.lookup_context).withed:
        return None
    if not _is_root_visible(cursor, name) or (f"{name}.".startswith(own_prefix) and not is_body_unit(unit)):
        return None
    ancestor = name
    while ancestor:
        item = cursor.tables.program.load_unit(ancestor, False, None, False).f_body
        ancestor = ancestor.rpartition(".")[0]
        if item.kind == NodeKind.LIBRARY_ITEM and item.f_has_private.kind == NodeKind.PRIVATE_PRESENT:
            if not (is_body_unit(unit) and f".{own_prefix}".startswith(f".{ancestor}." if ancestor else ".")):
                return None
    return find_library_unit(name, cursor.tables, False)


def _iter_specs_with_prefix(context: AnalysisContext, prefix: str) -> Iterator[str]:
    """Yield the names of the project's specifications that contain a word with `prefix`. No other file is parsed."""
    buffers = {unit.filename for unit in context.units if unit.is_buffer}
    # The encoding of a file is not known here, so only the leading ASCII characters are compared.
    word_start = b" " + re.split(rb"[\x80-\xff]", prefix.encode())[0]
    for path in sorted({*context.unit_provider.source_files(), *buffers}):
        if path.endswith(".adb"):
            continue
        if path in buffers or (os.path.isfile(path) and word_start in _read_words(path, os.stat(path).st_mtime_ns)):
            units = get_compilation_units(get_tree(context.get_from_file(path)))
            yield from (get_unit_name(unit) for unit in units if not is_body_unit(unit))


@lru_cache(maxsize=1 << 15)
def _read_words(path: str, modification_time: int) -> bytes:
    """Return the distinct lower-case words of the file `path`, each after a space."""
    try:
        return b" ".join([b"", *set(_WORD.findall(read_bytes(path).lower()))])
    except OSError:
        return b""
