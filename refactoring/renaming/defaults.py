"""Defaults of `is <>` formal subprograms, which refer by name to a subprogram without any token (RM 12.6(10))."""

from collections.abc import Iterator
from typing import NamedTuple

from adalyze.analysis.queries import search
from adalyze.analysis.queries.default_actuals import collect_box_candidates, get_box_formals, has_unspecified_actuals
from adalyze.analysis.queries.generics import (
    get_formal_names,
    get_generic_name,
)
from adalyze.analysis.queries.model import EntityKind, Program
from adalyze.analysis.queries.visibility import (
    get_defining_names,
    get_explicit_declaration,
)
from adalyze.refactoring.renaming.denotations import find_declared_entity, resolve_denotation
from adalyze.refactoring.renaming.edits import NameEdit
from adalyze.refactoring.renaming.occurrences import Occurrences
from adalyze.rewriting.layout import get_extent
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node


class Actual(NamedTuple):
    #: The actual's first declaration; empty if it is predefined, and None if there is no unique matching subprogram.
    denoted: list[Node] | None
    #: NULL_NODE if the default is used.
    explicit_actual: Node


def find_affected_instantiations(occurrences: Occurrences, new_symbol: str) -> dict[Node, dict[Node, Actual]]:
    """Return the instantiations that have an `is <>` formal with the old or new name, with those formals' actuals."""
    if all(target.kind == EntityKind.COMPONENT for target in occurrences.targets.values()):
        return {}
    symbols = (occurrences.symbol, new_symbol)
    nodes = (
        node
        for tree in occurrences.dependency_trees
        for symbol in symbols
        for node in search.find_occurrences(tree, symbol)
    )
    if not any(node.parent.parent.parent.get_field(fields.DEFAULT_EXPR).kind == NodeKind.BOX_EXPR for node in nodes):
        return {}
    instantiations = occurrences.search_scope.find_nodes(node_classes.GENERIC_INSTANTIATION)
    return {
        node: actuals_by_formal
        for node in instantiations
        if (actuals_by_formal := collect_box_actuals(occurrences.program, node, symbols))
    }


def collect_box_actuals(program: Program, instantiation: Node, symbols: tuple[str, str]) -> dict[Node, Actual]:
    names = get_defining_names(instantiation)
    instance = find_declared_entity(program, names[0]) if names else None
    if instance is None:
        return {}
    actuals_by_formal = {}
    for formal in get_box_formals(instance):
        if formal.symbol in symbols:
            if explicit_actual := formal.scope.tables.actuals.get(formal.name):
                actuals_by_formal[formal.name] = Actual(resolve_denotation(program, explicit_actual), explicit_actual)
            elif not has_unspecified_actuals(instance):
                candidates = collect_box_candidates(formal, instance)
                declarations = {get_explicit_declaration(candidate).name for candidate in candidates}
                is_resolved = len(declarations) == 1 or (not declarations and formal.symbol.startswith('"'))
                actuals_by_formal[formal.name] = Actual(list(declarations) if is_resolved else None, NULL_NODE)
    return actuals_by_formal


def iter_association_edits(
    occurrences: Occurrences, instantiation: Node, actuals_by_formal: dict[Node, Actual], new_name: str, new_symbol: str
) -> Iterator[NameEdit]:
    """Yield edits that add an explicit association if the names of a formal and its default actual would differ.

    The inverse rename removes that association.
    """
    associations = instantiation.f_params.children
    for formal, (denoted, explicit_actual) in actuals_by_formal.items():
        renames_formal = formal in occurrences.targets
        if renames_formal == any(name in occurrences.targets for name in denoted or []):
            continue
        if not explicit_actual.is_present:
            if _allows_named_association(formal):
                text = f"{new_name} => {formal.text}" if renames_formal else f"{formal.text} => {new_name}"
                _, end = get_extent(associations[-1] if associations else get_generic_name(instantiation))
                yield NameEdit(end, end, 0, f", {text}" if associations else f" ({text})")
        elif (
            explicit_actual if renames_formal else formal
        ).symbol == new_symbol and explicit_actual.parent == associations[-1]:
            tokens, last_association = explicit_actual.tree.tokens, associations[-1]
            is_only_association = len(associations) == 1
            start, end = (
                tokens.ends[last_association.first - 2],
                tokens.ends[last_association.last + is_only_association],
            )
            text = f"{last_association.f_designator.text} => {explicit_actual.text}"
            if explicit_actual.first == explicit_actual.last and tokens.text[start:end] == (
                f" ({text})" if is_only_association else f", {text}"
            ):
                yield NameEdit(start, end, 0, "")


def _allows_named_association(formal: Node) -> bool:
    """Return whether no other formal has the name of `formal`, as a named association requires (RM 12.3(9))."""
    generic = formal
    while generic.is_present and not generic.get_field(fields.FORMAL_PART).is_present:
        generic = generic.parent
    return [name.symbol for name in get_formal_names(generic)].count(formal.symbol) == 1
