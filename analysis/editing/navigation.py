"""Navigation targets for the name at a cursor: declarations, definitions and types."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate

from adalyze.analysis.queries import parts
from adalyze.analysis.queries.completion.cursor import find_enclosing_node
from adalyze.analysis.queries.entry import Query, get_node_program, get_tree_tables
from adalyze.analysis.queries.model import Entity, Type, TypeKind
from adalyze.analysis.queries.resolution import find_defining_name, find_denoted_entity
from adalyze.analysis.queries.subprograms import get_profile, get_result_type
from adalyze.analysis.queries.types import find_completion, get_nominal_subtype, get_referenced_type
from adalyze.analysis.queries.visibility import get_explicit_declaration
from adalyze.syntax.node import NULL_NODE, Node
from adalyze.syntax.wrapping import get_tree
lazy from adalyze.analysis.unit import AnalysisUnit


def run_as_query[Item, **Options](
    find_items: Callable[Concatenate[Node, Options], list[Item]],
) -> Callable[Concatenate[Node, Options], list[Item]]:
    """Decorate an operation on a name: it runs in a Query, and gives an empty list for NULL_NODE."""

    @wraps(find_items)
    def run_query(name: Node, /, *args: Options.args, **kwargs: Options.kwargs) -> list[Item]:
        if not name.is_present:
            return []
        with Query(get_node_program(name)):
            return find_items(name, *args, **kwargs)

    return run_query


def find_name_at(unit: AnalysisUnit, offset: int) -> Node:
    """Return the identifier, operator or literal that contains or ends at `offset`; otherwise NULL_NODE."""
    tokens = get_tree(unit).tokens
    last_token = tokens.count_tokens_before(offset + 1) - 1
    adjacent_tokens = [token for token in (last_token, last_token - 1) if token >= 0 and tokens.ends[token] >= offset]
    for token in adjacent_tokens:
        node = find_enclosing_node(get_tree(unit), token)
        if node.is_base_id:
            return node
    return NULL_NODE


def _find_entity(name: Node) -> Entity | None:
    """Return the entity that `name` denotes or defines; None if it does not resolve."""
    return find_denoted_entity(name, get_tree_tables(name))


@run_as_query
def find_candidate_entities(name: Node) -> list[Entity]:
    """Return the entity that `name` denotes or, for a call with mismatched arguments, all candidates."""
    if (entity := _find_entity(name)) is not None:
        return [entity]
    interpretation = get_tree_tables(name).interpretations.get(name)
    return interpretation.candidates[::-1] if interpretation and interpretation.candidates else []


def _find_declared_candidates(name: Node) -> list[Entity]:
    return [entity for entity in find_candidate_entities(name) if entity.name.is_present]


@run_as_query
def find_declarations(name: Node) -> list[Node]:
    """Return the defining name of the first declaration of each entity that `name` may denote."""
    return [get_explicit_declaration(entity).name for entity in _find_declared_candidates(name)]


@run_as_query
def find_definitions(name: Node) -> list[Node]:
    """Return the declaration if `name` is a reference; if it defines a part, the next part, cyclically."""
    entity = _find_entity(name)
    if entity is not None and find_defining_name(name).is_present:
        return [(parts.find_next_part(entity) or get_explicit_declaration(entity)).name]
    return [_skip_incomplete_view(get_explicit_declaration(entity)).name for entity in _find_declared_candidates(name)]


def _skip_incomplete_view(entity: Entity) -> Entity:
    return (
        (find_completion(entity) or entity)
        if isinstance(entity, Type) and entity.type_kind == TypeKind.INCOMPLETE
        else entity
    )


@run_as_query
def find_all_parts(name: Node) -> list[Entity]:
    """Return the parts of the entity of `name`, from the first declaration to the body, full view or full constant."""
    entity = _find_entity(name)
    return parts.get_all_parts(entity) if entity is not None and entity.name.is_present else []


@run_as_query
def find_type_definitions(name: Node) -> list[Node]:
    """Return the defining name of the subtype of the object or function result that `name` denotes.

    For an anonymous type, use its designated or component subtype.
    """
    type_names = []
    for entity in _find_declared_candidates(name):
        if isinstance(entity, Type):
            subtype = entity
        elif entity.is_object_or_number:
            subtype = get_nominal_subtype(entity)
        elif entity.is_overloadable:
            subtype = get_result_type(get_profile(entity))
        else:
            continue
        while subtype.type_kind == TypeKind.CLASS_WIDE or (
            subtype.is_anonymous and subtype.type_kind in (TypeKind.ACCESS, TypeKind.ARRAY)
        ):
            subtype = get_referenced_type(subtype)
        if subtype.name.is_present:
            type_names.append(_skip_incomplete_view(subtype).name)
    return list(dict.fromkeys(type_names))
