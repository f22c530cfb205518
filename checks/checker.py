"""The state and helper functions that the rules share while they check one tree."""

from typing import final

from adalyze.analysis.queries.diagnostics import DiagnosticCode, SemanticDiagnostic
from adalyze.analysis.queries.model import (
    Entity,
    Interpretation,
    LookupContext,
    Scope,
    SemanticTables,
    UnitContext,
)
from adalyze.analysis.queries.nominal_subtypes import find_valid_interpretation
from adalyze.analysis.queries.types import is_declared_in_standard
from adalyze.analysis.queries.visibility import get_declared_entity, get_defining_names, get_lookup_context
from adalyze.syntax.node import Node


@final
class Checker:
    def __init__(self, tables: SemanticTables) -> None:
        self.tables = tables
        self.diagnostics: list[SemanticDiagnostic] = []
        # The later of two homographs, and each type that closes a derivation cycle.
        self.rejected_entities: set[Entity] = set()
        # Each nonconforming body, paired with each parameter of its declaration.
        self.nonconforming_parameters: list[tuple[Node, Entity]] = []
        self.completed_entities: set[Entity] = set()
        self.labels: dict[tuple[Scope, str], Entity] = {}  # Keyed by enclosing body and symbol.
        self.overload_indexes: dict[tuple[Scope, str], dict[str, list[Entity]]] = {}
        self.stubs: dict[tuple[Node, str], Node] = {}
        self.limited_units: dict[UnitContext, set[str]] = {}
        self.has_limited_views = False
        self.packages_with_bodies: list[Node] = []  # Declarations that probably lack the word `body`.
        # The nodes whose check hit a cycle or a depth limit, with the error message.
        self.aborted_checks: list[tuple[Node, str]] = []

    def report_diagnostic(self, node: Node, code: DiagnosticCode, message: str) -> SemanticDiagnostic:
        diagnostic = SemanticDiagnostic(node, code, message)
        self.diagnostics.append(diagnostic)
        return diagnostic

    def find_interpretation(self, node: Node) -> Interpretation | None:
        return find_valid_interpretation(node, self.tables)

    def find_denoted_entity(self, node: Node) -> Entity | None:
        interpretation = self.find_interpretation(node)
        return None if interpretation is None else interpretation.entity

    def find_declared_entity(self, decl: Node) -> Entity | None:
        names = get_defining_names(decl)
        return get_declared_entity(names[0], self.tables) if names else None

    def get_lookup_context(self, node: Node) -> LookupContext:
        return get_lookup_context(node, self.tables)


def add_declaration_note(diagnostic: SemanticDiagnostic, entity: Entity, message: str) -> None:
    if entity.name.is_present and not is_declared_in_standard(entity):
        diagnostic.notes.append((entity.name, message))


def contains_node(outer: Node, inner: Node) -> bool:
    return outer.tree is inner.tree and outer.first <= inner.first and inner.last <= outer.last


def get_line_number(node: Node) -> int:
    return node.tree.tokens.get_line_column(node.span[0])[0]
