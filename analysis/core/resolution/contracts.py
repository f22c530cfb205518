"""Assertions and contracts (RM 6.1.1, 11.4.2; SPARK RM 6.1), each of which can be split by assertion level."""

from typing import TYPE_CHECKING, Final

from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.placeholder_types import ANY_BOOLEAN, ANY_TYPE
from adalyze.analysis.core.resolution import assertion_policies, names, ranges
from adalyze.analysis.core.scopes import lookup
from adalyze.analysis.core.types import views
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver

# The rules of aspect_table.py that this module implements.
CONTRACT_RULES: Final = frozenset(["condition", "ghost", "cases", "variant", "exceptions", "exits", "modifies"])
_VARIANT_SELECTORS: Final = ("increases", "decreases", "structural", "name", "requires", "ensures")


def resolve_contract(resolver: Resolver, node: Node, rule: str) -> None:
    """Resolve `node` by `rule`. If it is a list `(Level => Contract, ...)`, resolve each contract of the list."""
    associations = node.f_assocs.children if node.kind == NodeKind.AGGREGATE else []
    if rule == "condition" and len(associations) == 2 and _get_selector_symbol(associations[1]) in ("", "message"):
        if node.parent.kind == NodeKind.PRAGMA_ARGUMENT_ASSOC:  # `pragma Assert (Level => (Condition, Message))`
            resolver.resolve_expression(associations[0].f_r_expr, ANY_BOOLEAN)
            resolver.resolve_expression(associations[1].f_r_expr, resolver.get_standard_type("string"))
            return
    if associations and all(_is_level_association(association, rule) for association in associations):
        for association in associations:
            assertion_policies.resolve_level_name(resolver, association.f_designators.get_child(0))
            resolve_contract(resolver, association.f_r_expr, rule)
    elif rule == "condition" or (rule == "ghost" and not _is_assertion_level(resolver, node)):
        if node.kind != NodeKind.NULL_LITERAL:
            resolver.resolve_expression(node, ANY_BOOLEAN)
    elif rule == "ghost":
        assertion_policies.resolve_level_name(resolver, node)
    elif rule == "modifies":
        _resolve_modified_objects(resolver, node)
    else:
        for association in associations:
            _resolve_case(resolver, association.get_field(fields.DESIGNATORS), association.f_r_expr, rule)


def _get_selector_symbol(association: Node) -> str:
    """Return the symbol of the only choice of `association` if that is an identifier; else ""."""
    choices = association.get_field(fields.DESIGNATORS).children
    return choices[0].symbol if len(choices) == 1 and choices[0].kind == NodeKind.IDENTIFIER else ""


def _is_level_association(association: Node, rule: str) -> bool:
    """Whether the choice of `association` is an assertion level (GNAT RM, Assertion_Level)."""
    selector = _get_selector_symbol(association)
    value = association.f_r_expr
    if not selector or rule == "condition" or rule == "modifies":
        return selector != ""
    if value.kind != NodeKind.AGGREGATE:
        return False
    if rule == "exits":
        return not any(_get_selector_symbol(nested) == "exception_raised" for nested in value.f_assocs.children)
    return rule != "variant" or selector not in _VARIANT_SELECTORS


def _is_assertion_level(resolver: Resolver, node: Node) -> bool:
    """Whether `node`, the value of the aspect Ghost, is an identifier that denotes no boolean value."""
    if node.kind != NodeKind.IDENTIFIER:
        return False
    return not any(
        (entity.is_object or entity.kind == EntityKind.LITERAL)
        and views.is_boolean(views.get_nominal_subtype(entity), resolver.context)
        for entity in lookup.lookup_direct_name(resolver.context, node.symbol)
    )


def _resolve_case(resolver: Resolver, choices: Node, value: Node, rule: str) -> None:
    if rule == "cases":
        ranges.resolve_choices(resolver, choices, ANY_BOOLEAN)
        resolve_contract(resolver, value, "condition")
    elif rule == "exceptions":
        for choice in choices.children:
            if choice.kind != NodeKind.OTHERS_DESIGNATOR:
                names.resolve_entity_name(resolver, choice, (EntityKind.EXCEPTION,), "an exception")
        resolve_contract(resolver, value, "condition")
    elif rule == "exits":
        ranges.resolve_choices(resolver, choices, ANY_BOOLEAN)
        for exit_kind in value.get_field(fields.ASSOCS).children:
            names.resolve_entity_name(resolver, exit_kind.f_r_expr, (EntityKind.EXCEPTION,), "an exception")
    elif rule == "variant" and choices.has_children and choices.get_child(0).symbol != "mode":
        resolver.resolve_expression(value, ANY_TYPE)


def _resolve_modified_objects(resolver: Resolver, node: Node) -> None:
    if node.kind == NodeKind.MODIFIES_EXPR:
        for clause in node.f_clauses.children:
            _resolve_modified_objects(resolver, clause.f_objects)
            resolver.resolve_expression(clause.f_guard, ANY_BOOLEAN)
    elif node.kind == NodeKind.AGGREGATE:
        for association in node.f_assocs.children:
            _resolve_modified_objects(resolver, association.f_r_expr)
    elif node.kind == NodeKind.PAREN_EXPR:
        _resolve_modified_objects(resolver, node.f_expr)
    elif resolver.accepts_type(ANY_TYPE, node):
        resolver.resolve_expression(node, ANY_TYPE)
    else:
        names.resolve_entity_name(resolver, node, (EntityKind.STATE,), "an object or a state abstraction")
