"""Resolution of the arguments of pragmas (RM 2.8, Annex L, and those that GNAT defines)."""

from typing import TYPE_CHECKING, Final

from adalyze.analysis.core.model.compilation_units import get_dotted_symbol
from adalyze.analysis.core.model.entities import Entity
from adalyze.analysis.core.model.placeholder_types import ANY_BOOLEAN, PROCEDURE_CALL
from adalyze.analysis.core.resolution import aspects, assertion_policies, context_clauses, names
from adalyze.analysis.core.resolution.contracts import CONTRACT_RULES
from adalyze.analysis.core.scopes import lookup_contexts
from adalyze.analysis.core.scopes.rules import get_defining_names
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver


from adalyze.analysis.core.resolution.aspect_table import CONTRACT_PRAGMAS, DEFERRED_PRAGMAS, PRAGMA_ARGUMENT_RULES
from adalyze.analysis.core.scopes.rules import BINDING_RULES

_SWITCH_IDENTIFIERS: Final = ("on", "off", "gnat", "gnatprove", "all_checks")


def resolve_pragma(resolver: Resolver, node: Node) -> None:
    symbol = node.f_id.symbol
    if symbol == "assertion_level" or symbol == "assertion_policy":
        assertion_policies.resolve_level_pragma(resolver, node)
    else:
        _resolve_arguments(resolver, node, symbol)
        assertion_policies.discard_diagnostics_if_disabled(resolver, node, symbol)


def _resolve_arguments(resolver: Resolver, node: Node, symbol: str) -> None:
    arguments = node.f_args.children
    if symbol == "debug":
        for position, argument in enumerate(arguments):
            is_call = position + 1 == len(arguments) or argument.get_field(fields.NAME).is_present
            assertion_policies.resolve_level_name(resolver, argument.get_field(fields.NAME))
            resolver.resolve_expression(argument.f_expr, PROCEDURE_CALL if is_call else ANY_BOOLEAN)
        return
    argument_rules = PRAGMA_ARGUMENT_RULES.get(symbol)
    if argument_rules is None:
        return
    if symbol in CONTRACT_PRAGMAS:
        resolver = _get_contract_resolver(resolver, node)
    elif symbol in DEFERRED_PRAGMAS:
        resolver = resolver.create_at_position(node.parent.last + 1)
    elif symbol == "default_initial_condition":
        declared_names = get_defining_names(find_preceding_declaration(node))
        entity = lookup_contexts.get_declared_entity(declared_names[0], resolver.tables) if declared_names else None
        resolver = _get_current_instance_resolver(resolver, entity, node)
    for position, argument in enumerate(arguments):
        value = argument.f_expr
        rule = _get_argument_rule(argument_rules, argument.f_name.symbol, position)
        if rule in CONTRACT_RULES and argument.f_name.is_present:
            assertion_policies.resolve_level_name(resolver, argument.f_name)
        if symbol == "warnings" or symbol == "style_checks":
            is_switch = value.symbol in _SWITCH_IDENTIFIERS and (position == 0 or position + 1 < len(arguments))
            is_switch = is_switch or (position == 1 and arguments[0].f_expr.symbol.startswith("gnat"))
            rule = "identifier" if is_switch else "name" if not argument.f_name.is_present else rule
        if rule == "value" and symbol == "loop_variant" and value.kind == NodeKind.AGGREGATE:
            rule = "variant"
        if node.parent.parent.kind == NodeKind.COMPILATION_UNIT and (
            symbol == "elaborate" or symbol == "elaborate_all" or (rule == "name" and _is_unit_name(resolver, value))
        ):
            context_clauses.resolve_unit_name(resolver, value)
        elif position == 0 and len(argument_rules) == 3 and argument_rules[1][0] == "check" and rule == "name":
            resolver = _get_current_instance_resolver(resolver, names.resolve_local_name(resolver, value), node)
        else:
            aspects.resolve_by_rule(resolver, value, rule, symbol, None)


def _is_unit_name(resolver: Resolver, name: Node) -> bool:
    """Whether `name` is the full name of the current child unit, or of a unit that it withs, even privately."""
    unit = resolver.context.scope.unit
    symbol = get_dotted_symbol(name)
    return unit is not None and (symbol in unit.first_mentions or (symbol == unit.name and unit.parent is not None))


def _get_argument_rule(argument_rules: list[tuple[str, str]], selector: str, position: int) -> str:
    for name, rule in argument_rules:
        if selector and name == selector:
            return rule
    if selector == "entity":
        return "name"
    if selector:
        # In an assertion, any other selector is an assertion level.
        first_name, first_rule = argument_rules[0]
        return first_rule if first_name == "increases" or first_rule in CONTRACT_RULES else "identifier"
    return argument_rules[min(position, len(argument_rules) - 1)][1]


def _get_current_instance_resolver(resolver: Resolver, entity: Entity | None, node: Node) -> Resolver:
    """Return a resolver for a predicate or an invariant, where the name of `entity` denotes its current instance."""
    region = None if entity is None else lookup_contexts.get_region(entity)
    return resolver if region is None else resolver.create_in_scope(region, node.parent.last + 1)


def find_preceding_declaration(node: Node) -> Node:
    """Return the declaration that precedes the pragma `node`, skipping other pragmas; NULL_NODE if there is none."""
    if node.parent.parent.kind == NodeKind.COMPILATION_UNIT:
        return node.parent.parent.f_body.f_item if node.parent == node.parent.parent.f_pragmas else NULL_NODE
    while node.kind == NodeKind.PRAGMA_NODE:
        node = node.previous_item
    return node


def _get_contract_resolver(resolver: Resolver, node: Node) -> Resolver:
    decl = find_preceding_declaration(node)
    if decl.kind == NodeKind.GENERIC_SUBP_DECL:
        decl = decl.f_subp_decl
    if not BINDING_RULES[decl.kind].opens_scope or not (
        decl.f_subp_spec.is_present or decl.kind == NodeKind.ENTRY_DECL
    ):
        return resolver
    return resolver.create_in_scope(lookup_contexts.get_scope(decl, resolver.tables), node.parent.last + 1)
