"""Classifies the identifiers of a file for semantic highlighting."""

from collections.abc import Iterator
from typing import NamedTuple

from adalyze.analysis.queries.categories import Category, get_category
from adalyze.analysis.queries.constant_views import find_entity_constant_reason
from adalyze.analysis.queries.entry import Query, get_node_program
from adalyze.analysis.queries.resolution import find_defining_name, find_denoted_entity
from adalyze.analysis.queries.types import is_declared_in_standard
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.providers.base import UnitProvider
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node, get_root
from adalyze.syntax.wrapping import get_tree
lazy from adalyze.analysis.queries.model import Entity
lazy from adalyze.analysis.unit import AnalysisUnit


class SemanticToken(NamedTuple):
    name: Node
    category: Category
    is_declaration: bool = False
    is_constant: bool = False
    #: Declared in the predefined library.
    is_predefined: bool = False


def iter_semantic_tokens(unit: AnalysisUnit, start: int = 0, end: int | None = None) -> Iterator[SemanticToken]:
    """Yield a token for each resolvable identifier between the offsets `start` and `end`, in order and lazily."""
    tree = get_tree(unit)
    if not get_root(tree).is_present:
        return
    first_token = tree.tokens.count_tokens_before(start) - 1
    end_token = tree.tokens.token_count if end is None else tree.tokens.count_tokens_before(end)
    program = get_node_program(get_root(tree))
    classifications: dict[Entity, tuple[Category, bool, bool]] = {}
    for name in get_root(tree).find_descendants(NodeKind.IDENTIFIER):
        if not first_token <= name.first < end_token:
            continue
        parent = name.parent
        if parent.get_field(fields.ATTRIBUTE) == name or (
            parent.kind in (NodeKind.PRAGMA_NODE, NodeKind.ASPECT_ASSOC) and parent.f_id == name
        ):
            yield SemanticToken(name, Category.attribute)
            continue
        try:
            with Query(program):
                entity = find_denoted_entity(name, program.get_tables(tree))
                if entity is None or not entity.name.is_present:
                    continue
                if entity not in classifications:
                    classifications[entity] = _classify_entity(entity, unit.context.unit_provider)
        except PropertyEvaluationError:
            continue
        category, is_constant, is_predefined = classifications[entity]
        yield SemanticToken(name, category, find_defining_name(name).is_present, is_constant, is_predefined)


def _classify_entity(entity: Entity, provider: UnitProvider) -> tuple[Category, bool, bool]:
    category = get_category(entity.decl)
    is_predefined = is_declared_in_standard(entity) or provider.runtime.contains_file(entity.decl.tree.filename)
    return category, entity.is_object_or_number and find_entity_constant_reason(entity) is not None, is_predefined
