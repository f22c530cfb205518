"""GNAT's assertion levels, and the assertions that the policy Disable exempts from analysis (GNAT RM, chapter 2)."""

from typing import TYPE_CHECKING, Final

from adalyze.analysis.core.model.regions import LookupContext, Scope, UnitContext
from adalyze.analysis.core.scopes import lookup_contexts, units
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver

_STATEMENT_ASSERTIONS: Final = frozenset("assert assert_and_cut assume loop_invariant loop_variant".split())
_ASSERTION_KINDS: Final = _STATEMENT_ASSERTIONS | frozenset(
    """contract_cases debug default_initial_condition dynamic_predicate initial_condition invariant post postcondition
    pre precondition predicate refined_post static_predicate subprogram_variant type_invariant""".split()
)


def resolve_level_name(resolver: Resolver, name: Node) -> None:
    """Resolve `name` as an assertion level. Runtime, Static and the levels of other projects have no declaration."""
    unit: UnitContext | None = resolver.context.scope.unit if name.kind == NodeKind.IDENTIFIER else None
    while unit is not None:
        for pragma in units.get_configuration_pragmas(unit):
            if pragma.f_id.symbol == "assertion_level":
                for decl in pragma.find_descendants(NodeKind.ASSERTION_LEVEL_DECL):
                    if decl.f_name.symbol == name.symbol:
                        tables = resolver.tables.program.get_tables(decl.tree)
                        level = lookup_contexts.get_declared_entity(decl.f_name, tables)
                        if level is not None:
                            resolver.record_entity(name, level)
                        return
        unit = unit.previous or unit.parent


def resolve_level_pragma(resolver: Resolver, pragma: Node) -> None:
    """Resolve the levels that `pragma` names: the selectors of Assertion_Policy, or Depends of Assertion_Level."""
    for argument in pragma.f_args.children:
        if pragma.f_id.symbol == "assertion_policy":
            resolve_level_name(resolver, argument.get_field(fields.NAME))
        elif argument.get_field(fields.NAME).symbol == "depends":
            for name in [argument.f_expr, *argument.f_expr.find_descendants(NodeKind.IDENTIFIER)]:
                resolve_level_name(resolver, name)


def discard_diagnostics_if_disabled(resolver: Resolver, item: Node, kind: str) -> None:
    """Discard the diagnostics of `item`, a pragma or an aspect, if the policy of the assertion `kind` is Disable."""
    if resolver.diagnostics:
        is_check = kind == "check" and item.kind == NodeKind.PRAGMA_NODE and item.f_args.has_children
        if is_check or kind in _ASSERTION_KINDS:
            policy = ""
            for pragma in _collect_applicable_pragmas(item, resolver.context):
                policy = _get_policy(pragma, item.f_args.get_child(0).f_expr.symbol if is_check else kind) or policy
            if policy == "disable":
                resolver.diagnostics.clear()


def _collect_applicable_pragmas(item: Node, context: LookupContext) -> list[Node]:
    """Return the pragmas whose scope includes `item`, from the configuration pragmas to the innermost one."""
    pragmas: list[Node] = []
    while item.is_present:
        for sibling in reversed(item.parent.children):
            if sibling.first < item.first:
                pragmas += reversed(sibling.f_decls.children) if sibling.is_declarative_part else [sibling]
        item = item.parent
    scope: Scope | None = context.scope
    while scope is not None:
        if scope.previous is not None:
            for field in (fields.PRIVATE_PART, fields.PUBLIC_PART):
                pragmas += reversed(scope.previous.node.get_field(field).f_decls.children)
        scope = scope.parent
    unit = context.scope.unit
    configuration = [] if unit is None else units.get_configuration_pragmas(unit)
    return configuration + [pragma for pragma in reversed(pragmas) if pragma.kind == NodeKind.PRAGMA_NODE]


def _get_policy(pragma: Node, kind: str) -> str:
    """Return the policy that `pragma` sets for the assertion `kind`, or "" if it sets none."""
    symbol = pragma.f_id.symbol
    if symbol != "assertion_policy" and symbol != "check_policy" and (symbol != "debug_policy" or kind != "debug"):
        return ""
    pairs = [(argument.f_name.symbol, argument.f_expr.symbol) for argument in pragma.f_args.children]
    if symbol == "check_policy" and len(pairs) == 2 and pairs[0][0] in ("", "name"):
        pairs = [(pairs[0][1], pairs[1][1])]
    policy = ""
    for selector, value in pairs:
        if selector == "statement_assertions":
            applies = kind in _STATEMENT_ASSERTIONS
        else:
            applies = selector == kind or (selector in ("", "assertion", "assertions") and kind in _ASSERTION_KINDS)
        policy = value if applies else policy
    return policy
