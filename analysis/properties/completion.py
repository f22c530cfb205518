"""Code completion at the location of a node."""

from collections.abc import Iterator

from adalyze.analysis.properties.adapters import get_node_tables, to_decl_node
from adalyze.analysis.properties.registry import node_property
from adalyze.analysis.queries.completion import candidates, keywords, proposals
from adalyze.analysis.queries.completion.cursor import Cursor
from adalyze.analysis.queries.homonyms import collect_child_units
from adalyze.analysis.queries.model import Entity, EntityKind, get_compilation_units, get_unit_name
from adalyze.analysis.queries.subprograms import get_profile
from adalyze.analysis.records import CompletionItem
from adalyze.lexer.token_kinds import TokenKind
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import get_tree, unwrap
lazy from adalyze.syntax.ada_node import AdaNode

_PROCEDURE_WEIGHT = 75
_MATCHING_VALUE_WEIGHT = 100


def _create_cursor(public_node: AdaNode, token_index: int, is_name: bool) -> Cursor:
    """Return a cursor at the token `token_index`, with an empty completion prefix."""
    tokens = unwrap(public_node).tree.tokens
    cursor = Cursor(
        unwrap(public_node).tree,
        int(tokens.ends[token_index] if is_name else tokens.starts[token_index]),
        get_node_tables(public_node),
    )
    cursor.typed_prefix = ""
    cursor.previous_token = token_index - 1
    cursor.has_word = is_name
    return cursor


def _get_weight(entity: Entity, proposal_weight: int) -> int:
    is_value = entity.is_object_or_number or (entity.is_overloadable and get_profile(entity).is_function)
    return _MATCHING_VALUE_WEIGHT if is_value and proposal_weight > proposals.DEFAULT_WEIGHT else 0


def _is_in_statement_name(node: Node) -> bool:
    """Return whether `node` is at the start of a statement, or in the dotted name with which one starts."""
    if node.kind == NodeKind.CALL_EXPR:
        return False
    while node.parent.kind == NodeKind.DOTTED_NAME:
        node = node.parent
    return node.is_stmt or node.parent.kind in (NodeKind.CALL_STMT, NodeKind.ERROR_STMT)


def _collect_additional_selectors(node: AdaNode, cursor: Cursor) -> list[tuple[Entity, bool, bool, int]]:
    """Return the selectors that are not visible at `cursor`: private entities, and loaded units that are not withed."""
    prefixes = cursor.collect_interpretations(cursor.previous_token - 1)
    entities = list(candidates.iter_private_entities(cursor.lookup_context, prefixes))
    loaded_units = [unit for file in node.unit.context.units for unit in get_compilation_units(get_tree(file))]
    loaded_names = {get_unit_name(unit) for unit in loaded_units}
    entries = [(entity, False, False, 0) for entity in entities]
    for prefix in prefixes:
        if prefix.entity is not None and prefix.entity.kind == EntityKind.PACKAGE:
            children = collect_child_units(prefix.entity, cursor.lookup_context, loaded_names)
            entries += [(child, False, is_visible, 0) for child, is_visible in children]
    return entries


@node_property("p_complete")
def get_completion_items(node: AdaNode) -> Iterator[CompletionItem]:
    """The declarations that can be named at this node's location, regardless of its text, sorted by simple name.

    For a dotted name or its suffix, they are the selectors. Those in a hidden private part, and loaded child units that
    are not withed, have `is_visible` false. In a call or an aggregate, the formals or components are included. `weight`
    is 100 for a value of the expected type or a formal, 75 for a procedure at the start of a statement, and else 0.
    """
    internal_node = unwrap(node)
    token_index = internal_node.first
    if internal_node.kind == NodeKind.DOTTED_NAME:
        token_index = internal_node.f_prefix.last + 2
    elif internal_node.kind == NodeKind.CALL_EXPR:
        token_index = internal_node.f_name.last + 2
    name = internal_node.f_suffix if internal_node.kind == NodeKind.DOTTED_NAME else internal_node
    cursor = _create_cursor(node, token_index, name.kind == NodeKind.IDENTIFIER)
    is_statement = _is_in_statement_name(internal_node)
    entries = [
        (entity, proposal.is_dot_call, True, _get_weight(entity, proposal.weight))
        for proposal in proposals.iter_proposals(node.unit.context, cursor)
        for entity in proposal.entities
    ]
    if cursor.previous_kind == TokenKind.DOT:
        entries += _collect_additional_selectors(node, cursor)
    # The names of one declaration, as in `A, B : T`, produce one item.
    items: dict[AdaNode, CompletionItem] = {}
    for entity, is_dot_call, is_visible, weight in sorted(entries, key=lambda entry: entry[0].symbol):
        if (decl := to_decl_node(entity)) is not None:
            is_procedure = entity.is_overloadable and not get_profile(entity).is_function
            weight = _PROCEDURE_WEIGHT if is_procedure and is_statement else weight
            items.setdefault(decl, CompletionItem(decl, is_dot_call, is_visible, weight))
    return iter(items.values())


@node_property("p_valid_keywords")
def get_valid_keywords(node: AdaNode) -> list[str]:
    """The reserved words that are valid where this node starts, in lower case and sorted."""
    return keywords.collect_keywords(_create_cursor(node, unwrap(node).first, False))
