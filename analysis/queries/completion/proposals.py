"""The ranked proposals at a cursor."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from adalyze.analysis.queries.categories import Category, get_category, get_declared_spelling
from adalyze.analysis.queries.completion import associations, candidates, keywords, unit_names
from adalyze.analysis.queries.completion.candidates import Candidate
from adalyze.analysis.queries.completion.cursor import Cursor, find_enclosing_node
from adalyze.analysis.queries.model import (
    PROCEDURE_CALL,
    UNKNOWN_TYPE,
    Entity,
    EntityKind,
    Type,
    get_dotted_symbol,
    type_kinds,
)
from adalyze.analysis.queries.resolution import ASPECT_RULES, PRAGMA_ARGUMENT_RULES
from adalyze.analysis.queries.subprograms import get_profile, get_result_type
from adalyze.analysis.queries.types import covers_type, get_nominal_subtype, get_type_kind
from adalyze.analysis.queries.visibility import get_defining_names, resolve_entity_name
from adalyze.lexer.token_kinds import TokenKind, is_identifier
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kinds import NodeKind
lazy from adalyze.analysis.context import AnalysisContext

# Values of `Proposal.weight`.
DESIGNATOR_WEIGHT = 100
MATCHING_WEIGHT = 75
DEFAULT_WEIGHT = 50
MISMATCH_WEIGHT = 25

# Pragmas and aspects that name no entity, and so are not in the resolver's tables.
_ADDITIONAL_PRAGMAS = """ada_2012 ada_2022 assertion_policy detect_blocking list locking_policy normalize_scalars
    optimize page
    partition_elaboration_policy profile queuing_policy restrictions reviewable spark_mode task_dispatching_policy"""
_ADDITIONAL_ASPECTS = "convention spark_mode synchronization warnings"


class Proposal(NamedTuple):
    """A proposed name or reserved word. Overloads share one proposal."""

    label: str
    category: Category
    #: Proposals with a greater weight rank first.
    weight: int = DEFAULT_WEIGHT
    entities: tuple[Entity, ...] = ()
    is_dot_call: bool = False
    #: Text to insert after `label`: the arrow of a named association.
    suffix: str = ""


def iter_proposals(context: AnalysisContext, cursor: Cursor) -> Iterator[Proposal]:
    previous_kind = cursor.previous_kind
    if (parent := find_parent_unit_name(cursor)) is not None:
        for symbol in unit_names.find_child_units(context, parent):
            if symbol.startswith(cursor.typed_prefix):
                yield Proposal(
                    unit_names.get_unit_spelling(context, f"{parent}.{symbol}".lstrip(".")), Category.package
                )
    elif cursor.get_token_kind(leading_token := _get_token_before_name(cursor)) == TokenKind.END:
        yield from _propose_end_names(cursor, leading_token)
        yield from _propose_words(cursor, keywords.collect_keywords(cursor), Category.keyword)
    elif previous_kind == TokenKind.DOT:
        prefixes = cursor.collect_interpretations(cursor.previous_token - 1)
        yield from _propose_candidates(
            cursor, candidates.iter_selectors(cursor.lookup_context, prefixes, cursor.typed_prefix)
        )
        if any(type_kinds.is_access(get_type_kind(prefix.type, cursor.lookup_context)) for prefix in prefixes):
            yield from _propose_words(cursor, ["all"], Category.keyword)
    elif previous_kind == TokenKind.TICK:
        yield from _propose_words(
            cursor,
            keywords.collect_attributes(
                cursor.lookup_context, cursor.collect_interpretations(cursor.previous_token - 1)
            ),
            Category.attribute,
        )
    elif previous_kind == TokenKind.PRAGMA:
        yield from _propose_words(
            cursor, sorted([*PRAGMA_ARGUMENT_RULES, "debug", *_ADDITIONAL_PRAGMAS.split()]), Category.attribute
        )
    else:
        yield from _propose_designators(cursor)
        yield from _propose_words(cursor, keywords.collect_keywords(cursor), Category.keyword)
        if _is_aspect_start(cursor):
            yield from _propose_words(cursor, sorted([*ASPECT_RULES, *_ADDITIONAL_ASPECTS.split()]), Category.attribute)
        elif previous_kind not in (TokenKind.TYPE, TokenKind.SUBTYPE) or cursor.get_token_kind(
            cursor.previous_token - 1
        ) in (
            TokenKind.USE,
            TokenKind.ALL,
        ):
            yield from _propose_candidates(
                cursor, candidates.iter_direct_names(cursor.lookup_context, cursor.typed_prefix)
            )


def _get_token_before_name(cursor: Cursor) -> int:
    """Return the index of the token before the dotted name at `cursor`."""
    return (
        cursor.find_name_start(cursor.previous_token - 1) - 1
        if cursor.previous_kind == TokenKind.DOT
        else cursor.previous_token
    )


def _propose_words(cursor: Cursor, symbols: Iterable[str], category: Category) -> Iterator[Proposal]:
    for symbol in symbols:
        if symbol.startswith(cursor.typed_prefix):
            is_keyword = category == Category.keyword
            yield Proposal(symbol if is_keyword else symbol.title(), category, DEFAULT_WEIGHT - is_keyword)


def find_parent_unit_name(cursor: Cursor) -> str | None:
    """Return the parent part of the library unit name at `cursor`: "" for a root unit, None in other contexts."""
    token = cursor.previous_token
    while cursor.get_token_kind(token) in (TokenKind.DOT, TokenKind.COMMA) and is_identifier(
        cursor.get_token_kind(token - 1)
    ):
        token -= 2
    if cursor.get_token_kind(token) == TokenKind.WITH:
        starts_clause = cursor.get_token_kind(token - 1) in (
            TokenKind.TERMINATION,
            TokenKind.SEMICOLON,
            TokenKind.LIMITED,
            TokenKind.PRIVATE,
        )
        if not starts_clause or cursor.lookup_context.scope.node.kind not in (NodeKind.COMPILATION_UNIT, NodeKind.NULL):
            return None
    elif cursor.get_token_kind(token) in (TokenKind.PACKAGE, TokenKind.BODY, TokenKind.PROCEDURE, TokenKind.FUNCTION):
        if cursor.previous_kind != TokenKind.DOT:
            return None
    elif (cursor.get_token_kind(token - 1), cursor.get_token_kind(token)) != (TokenKind.SEPARATE, TokenKind.PAR_OPEN):
        return None
    if cursor.previous_kind != TokenKind.DOT:
        return ""
    return get_dotted_symbol(
        cursor.parse_fragment(cursor.find_name_start(cursor.previous_token - 1), cursor.previous_token - 1, "name")
    )


def _is_aspect_start(cursor: Cursor) -> bool:
    enclosing_node = cursor.enclosing_node
    is_in_aspects = enclosing_node.kind == NodeKind.ASPECT_SPEC or enclosing_node.parent.kind == NodeKind.ASPECT_SPEC
    return not cursor.open_brackets and cursor.previous_kind in (TokenKind.WITH, TokenKind.COMMA) and is_in_aspects


def _propose_end_names(cursor: Cursor, end_token: int) -> Iterator[Proposal]:
    """Yield the remaining part of the name of the construct that `end_token` closes."""
    node = find_enclosing_node(cursor.tree, end_token)
    if node.kind in (NodeKind.TASK_DEF, NodeKind.PROTECTED_DEF, NodeKind.GENERIC_PACKAGE_INTERNAL):
        node = node.parent
    elif node.parent.kind == NodeKind.NAMED_STMT:
        node = node.parent.f_decl
    for name in get_defining_names(node.f_body_decl if node.get_field(fields.BODY_DECL).is_present else node):
        remaining_parts = name.text.split(".")[(cursor.previous_token - end_token) // 2 :]
        label = ".".join(
            remaining_parts[:1]
            if cursor.get_token_kind(cursor.previous_token + 1 + cursor.has_word) == TokenKind.DOT
            else remaining_parts
        )
        if label and label.casefold().startswith(cursor.typed_prefix):
            yield Proposal(label, get_category(node), DESIGNATOR_WEIGHT)


def _propose_designators(cursor: Cursor) -> Iterator[Proposal]:
    entities: Iterable[Entity] = associations.iter_designators(cursor)
    suffix = (
        ""
        if cursor.has_word and cursor.get_token_kind(cursor.previous_token + 2) in (TokenKind.ARROW, TokenKind.PIPE)
        else " => "
    )
    clause = cursor.preceding_item.parent.parent if cursor.preceding_item.is_present else cursor.enclosing_node
    if clause.kind in node_classes.RECORD_REP_CLAUSE and cursor.previous_kind in (
        TokenKind.RECORD,
        TokenKind.SEMICOLON,
    ):
        record_type = resolve_entity_name(clause.f_name, cursor.lookup_context)
        entities, suffix = (
            associations.collect_visible_components(cursor, record_type) if isinstance(record_type, Type) else [],
            "",
        )
    for entity in entities:
        if entity.symbol.startswith(cursor.typed_prefix):
            yield Proposal(
                get_declared_spelling(entity), get_category(entity.decl), DESIGNATOR_WEIGHT, (entity,), suffix=suffix
            )


def _propose_candidates(cursor: Cursor, visible_candidates: Iterable[Candidate]) -> Iterator[Proposal]:
    name = (
        cursor.identifier.parent
        if cursor.identifier.parent.get_field(fields.SUFFIX) == cursor.identifier
        else cursor.identifier
    )
    interpretation = cursor.find_interpretation(name) if cursor.identifier.is_present else None
    expected = interpretation.expected if interpretation else None
    expected_kinds = _EXPECTED_KINDS_AFTER.get(cursor.get_token_kind(_get_token_before_name(cursor)))
    if name.parent.kind == NodeKind.SUBTYPE_INDICATION and name.parent.f_name == name:
        expected_kinds = (EntityKind.TYPE,)
    for entities, is_dot_call in visible_candidates:
        first_entity = entities[0]
        if expected_kinds is not None:
            weight = (
                MATCHING_WEIGHT
                if first_entity.kind in expected_kinds
                else DEFAULT_WEIGHT
                if first_entity.kind == EntityKind.PACKAGE
                else MISMATCH_WEIGHT
            )
        else:
            weight = (
                MATCHING_WEIGHT
                if expected and any(_has_expected_type(cursor, entity, expected) for entity in entities)
                else DEFAULT_WEIGHT
            )
        yield Proposal(
            get_declared_spelling(first_entity), get_category(first_entity.decl), weight, tuple(entities), is_dot_call
        )


_EXPECTED_KINDS_AFTER: dict[TokenKind, tuple[EntityKind, ...]] = {
    **dict.fromkeys(
        (TokenKind.COLON, TokenKind.CONSTANT, TokenKind.ACCESS, TokenKind.OUT, TokenKind.TYPE), (EntityKind.TYPE,)
    ),
    TokenKind.NEW: (EntityKind.TYPE, EntityKind.GENERIC_PACKAGE, EntityKind.GENERIC_SUBPROGRAM),
    TokenKind.RAISE: (EntityKind.EXCEPTION,),
    TokenKind.GOTO: (EntityKind.LABEL,),
    TokenKind.EXIT: (EntityKind.STATEMENT,),
}


def _has_expected_type(cursor: Cursor, entity: Entity, expected: Type) -> bool:
    """Return whether `entity` is a value of type `expected`, or a subprogram whose call has that type."""
    if expected is UNKNOWN_TYPE or not (entity.is_object_or_number or entity.is_overloadable):
        return False
    if expected is PROCEDURE_CALL:
        return entity.is_object_or_number or not get_profile(entity).is_function
    actual = get_nominal_subtype(entity) if entity.is_object_or_number else get_result_type(get_profile(entity))
    return actual is not UNKNOWN_TYPE and covers_type(expected, actual, cursor.lookup_context)
