"""Verifies a rename. Only names with the old or the new spelling can be affected, so only those are compared."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial

from adalyze.analysis.context import get_program
from adalyze.analysis.queries import generics as generics_queries
from adalyze.analysis.queries.entry import Query
from adalyze.analysis.queries.generics import is_instantiation
from adalyze.analysis.queries.model import Entity, EntityKind, Scope, Type
from adalyze.analysis.queries.resolution import find_defining_name
from adalyze.analysis.queries.subprograms import are_homographs, find_overridden, get_profile
from adalyze.analysis.queries.types import find_members, get_parent_types
from adalyze.analysis.queries.visibility import (
    find_library_unit,
    get_explicit_declaration,
    get_first_part,
    get_library_unit_name,
    get_standard_scope,
)
from adalyze.analysis.unit_table import STANDARD_FILE
from adalyze.refactoring.renaming import denotations
from adalyze.refactoring.renaming.edits import is_in_name_list_pragma
from adalyze.refactoring.renaming.names import quote_name
from adalyze.refactoring.renaming.occurrences import Occurrences
from adalyze.refactoring.renaming.overriding_sets import iter_implementation_groups
from adalyze.refactoring.renaming.sources import BODY_KINDS
from adalyze.rewriting.errors import Reason, create_node_reason, raise_if_reasons
from adalyze.rewriting.verification.verifier import Verifier, convert_violation
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node, contains_symbol


def verify_rename(
    occurrences: Occurrences, verifier: Verifier, new_name: str, new_symbol: str, instantiations: list[Node]
) -> None:
    """Raise RefactoringError with the root causes that prevent the rename. Conflicts suppress their captures."""
    finder = _ConflictFinder(occurrences, verifier, new_name, new_symbol)
    node_map = verifier.node_map
    with Query(get_program(verifier.overlay)):
        raise_if_reasons(sorted(finder.iter_conflicts()))
        name_pairs = [(name, node_map.find_new_node(name)) for name in finder.collect_capturable_names()]
        new_names = [name for _, name in name_pairs if name.is_present]
        new_instantiations = [node_map.find_new_node(instantiation) for instantiation in instantiations]
        violations = verifier.compare_names(new_names, new_instantiations)
        # A rename never intends a capture, so the reasons name no allowance.
        raise_if_reasons(sorted(convert_violation(violation._replace(kind=None)) for violation in violations))
        raise_if_reasons(
            create_node_reason(old, f"{quote_name(new.text)} would be hidden, ambiguous or not visible here")
            for old, new in name_pairs
            if new.is_present and denotations.has_diagnostics(new) and not denotations.has_diagnostics(old)
        )


class _ConflictFinder:
    def __init__(self, occurrences: Occurrences, verifier: Verifier, new_name: str, new_symbol: str) -> None:
        self._occurrences = occurrences
        self._map = verifier.node_map
        self._quoted_name = quote_name(new_name)
        self._new_symbol = new_symbol
        self._existing_homonyms = occurrences.find_candidate_names(new_symbol)
        self._affected_names = [*occurrences.target_names, *self._existing_homonyms]
        self._renamed_declarations = {self._map.find_new_node(name) for name in occurrences.targets}

    def _format_old_location(self, new_name: Node) -> str:
        """Return the location in the original text of `new_name`, a defining name of the overlay."""
        name = self._map.find_old_node(new_name)
        if not name.is_present or name.tree.filename == STANDARD_FILE:
            return "package Standard"
        return create_node_reason(name, "").short_location

    def _is_renamed(self, entity: Entity) -> bool:
        return get_explicit_declaration(entity).name in self._renamed_declarations

    def iter_conflicts(self) -> Iterator[Reason]:
        program = get_program(self._map.overlay)
        target_names = set(self._occurrences.target_names)
        nodes_by_entity = {
            entity: node
            for node in self._affected_names
            if find_defining_name(node).is_present
            if (entity := denotations.find_declared_entity(program, self._map.find_new_node(node))) is not None
            if entity.symbol == self._new_symbol
        }
        homonyms = list(nodes_by_entity)
        is_target_by_name = {entity.name: node in target_names for entity, node in nodes_by_entity.items()}

        def is_target(entity: Entity) -> bool:
            return is_target_by_name.get(entity.name, self._is_renamed(entity))

        @cache
        def get_scope_homonyms(scope: Scope, are_targets: bool) -> list[Entity]:
            return [item for item in scope.names.get(self._new_symbol, []) if is_target(item) == are_targets]

        for entity, node in nodes_by_entity.items():
            if _is_named_in_its_profile(entity):
                yield create_node_reason(
                    node, f"an expression function {self._quoted_name} would clash with a name in its profile"
                )
            get_opposites = partial(get_scope_homonyms, are_targets=node not in target_names)
            homographs = _iter_homographs(entity, homonyms, get_opposites)
            for homonym in (*homographs, *self._iter_problematic_homonyms(entity)):
                if is_target(homonym) != (node in target_names):
                    message = f"{self._quoted_name} would clash with, or override, the declaration at "
                    yield create_node_reason(node, message + self._format_old_location(homonym.name))
        if any(target.is_overloadable for target in self._occurrences.targets.values()) and self._is_new_name_in_use:
            for progenitors in self._occurrences.search_scope.find_nodes(NodeKind.PARENT_LIST):
                new_progenitors = self._map.find_new_node(progenitors) if progenitors.has_children else NULL_NODE
                for group in iter_implementation_groups(program, [new_progenitors], self._new_symbol):
                    if len({self._is_renamed(member) for member in group}) > 1:
                        yield create_node_reason(
                            progenitors, f"this type would inherit two operations {self._quoted_name}"
                        )

    def _iter_problematic_homonyms(self, entity: Entity) -> Iterator[Entity]:
        """Yield the homonyms of `entity` that are illegal only in instantiations, or legal but mishandled by GNAT."""
        owner, is_formal = entity.scope.owner, generics_queries.is_formal(entity)
        if is_formal and any(map(_is_formal_selector, self._affected_names)):
            yield from entity.scope.names.get(entity.symbol, [])  # RM 12.3(9)
        if owner and owner.symbol == entity.symbol:
            # GNAT declares a generic's name again inside each instance, and lets an entry hide its index.
            is_in_unit = get_first_part(owner).kind == EntityKind.GENERIC_PACKAGE and any(
                map(_is_instantiated_as_library_unit, self._affected_names)
            )
            if is_formal or is_in_unit or entity.decl.kind == NodeKind.ENTRY_INDEX_SPEC:
                yield owner

    @cached_property
    def _is_new_name_in_use(self) -> bool:
        """Whether a declaration that could be visible may already have the new name."""
        standard = get_standard_scope(self._occurrences.program.get_tables(self._occurrences.search_scope.trees[0]))
        return any(
            contains_symbol(tree, self._new_symbol)
            for tree in (*self._occurrences.dependency_trees, standard.node.tree)
        )

    def collect_capturable_names(self) -> list[Node]:
        """Return the original names whose denotation the rename could change."""
        occurrences = self._occurrences
        # Any other name that keeps the old spelling can be affected only by a previously hidden overload.
        overloaded_names = {
            node: names for node, names in occurrences.denotations.items() if names and _is_overloadable(names[0])
        }
        if self._is_new_name_in_use or '"' in occurrences.symbol + self._new_symbol:
            names = [*occurrences.target_names, *overloaded_names]
        else:
            # No declaration can capture a reference, and an unused name has the same visibility as the old one.
            names = [node for node in occurrences.target_names if node.parent.kind == NodeKind.DEFINING_NAME]
            names += (
                node for node, denoted in overloaded_names.items() if occurrences.targets.keys().isdisjoint(denoted)
            )
        # In `pragma Inline (New, Old)`, the first name takes over the overload that the second denoted.
        merging_lists = {node.parent.parent for node in occurrences.target_names if is_in_name_list_pragma(node)}
        homonyms = (node for node in self._existing_homonyms if node.parent.parent not in merging_lists)
        return list(dict.fromkeys([*names, *homonyms]))


def _is_overloadable(name: Node) -> bool:
    return name.parent.kind in (
        NodeKind.SUBP_SPEC,
        NodeKind.ENTRY_SPEC,
        NodeKind.ENUM_LITERAL_DECL,
        NodeKind.GENERIC_SUBP_INSTANTIATION,
    )


def _iter_homographs(
    entity: Entity, homonyms: list[Entity], get_candidates: Callable[[Scope], list[Entity]]
) -> Iterator[Entity]:
    """Yield the declarations of the same name that conflict with `entity` or that it directly overrides (RM 8.3(26)).

    In each part of its declarative region, only the results of `get_candidates` are compared.
    """
    scope: Scope | None = entity.scope
    while scope is not None:
        for homonym in get_candidates(scope):
            if not _may_overload(entity, homonym):
                yield homonym
        scope = scope.previous
    tables, owner = entity.scope.tables, entity.scope.owner
    if owner and (package := get_library_unit_name(get_first_part(owner))):
        if child := find_library_unit(f"{package}.{entity.symbol}", tables, False):
            yield child
    if entity.scope.node.kind == NodeKind.COMPILATION_UNIT and entity.name.f_name.kind != NodeKind.DOTTED_NAME:
        if entity.scope.node.f_body.kind != NodeKind.SUBUNIT:
            yield from get_standard_scope(tables).names.get(entity.symbol, [])
    if entity.kind in (EntityKind.COMPONENT, EntityKind.DISCRIMINANT) and isinstance(owner, Type):
        for parent in get_parent_types(owner):
            # New discriminants replace the parent's (RM 3.4(11)).
            has_new_discriminants = owner.decl.f_discriminants.is_present
            inherited = find_members(parent, entity.symbol, None)
            yield from (
                homonym
                for homonym in inherited
                if not (has_new_discriminants and homonym.kind == EntityKind.DISCRIMINANT)
            )
    elif entity.kind in (EntityKind.LABEL, EntityKind.STATEMENT):
        # RM 5.1(11): even in different blocks.
        labels = (homonym for homonym in homonyms if homonym.kind in (EntityKind.LABEL, EntityKind.STATEMENT))
        yield from (
            homonym for homonym in labels if _find_enclosing_body(homonym.name) == _find_enclosing_body(entity.name)
        )
    elif entity.is_overloadable:
        yield from find_overridden(entity)


def _is_named_in_its_profile(entity: Entity) -> bool:
    """Return whether `entity` is an expression function whose name occurs in its own profile.

    That is legal, but GNAT lets an expression function hide outer declarations too early.
    """
    spec = entity.decl.f_subp_spec if entity.decl.kind == NodeKind.EXPR_FUNCTION else NULL_NODE
    names = (name for name in spec.find_descendants(NodeKind.IDENTIFIER) if name.symbol == entity.symbol)
    return any(
        name.parent.kind != NodeKind.DEFINING_NAME and name != name.parent.get_field(fields.SUFFIX) for name in names
    )


def _may_overload(entity: Entity, other_entity: Entity) -> bool:
    if not entity.is_overloadable or not other_entity.is_overloadable:
        return False
    is_entry_family = any(get_profile(operation).family.is_present for operation in (entity, other_entity))
    return not is_entry_family and not are_homographs(entity, other_entity)


def _is_formal_selector(name: Node) -> bool:
    return name == name.parent.get_field(fields.DESIGNATOR) and is_instantiation(name.parent.parent.parent)


def _is_instantiated_as_library_unit(name: Node) -> bool:
    """Return whether `name` denotes the generic of an instantiation that is a library unit."""
    parent = name.parent.parent if name == name.parent.get_field(fields.SUFFIX) else name.parent
    return is_instantiation(parent) and parent.parent.kind == NodeKind.LIBRARY_ITEM


def _find_enclosing_body(node: Node) -> Node:
    while node.is_present and node.kind not in BODY_KINDS:
        node = node.parent
    return node
