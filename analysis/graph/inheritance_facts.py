"""Extracts one file's derivations and overridings. Each declaration is keyed by its first DefiningName."""

from adalyze.analysis.queries.calls import is_callable
from adalyze.analysis.queries.entry import Query
from adalyze.analysis.queries.generics import find_package_scope, is_instantiation
from adalyze.analysis.queries.inheritance import collect_parent_types, find_overriding_type_name, get_type_name
from adalyze.analysis.queries.model import Entity, Inherited, SemanticTables, Type
from adalyze.analysis.queries.subprograms import collect_all_primitives, get_direct_bases
from adalyze.analysis.queries.visibility import (
    find_previous_part,
    get_declared_entity,
    get_defining_names,
    get_explicit_declaration,
    get_progenitor_names,
)
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node, get_root


class InheritanceFacts:
    """The inheritance relations of one file, from which `relations.Hierarchy` computes their transitive closure.

    A row of `derivations` is (type, ancestor, is_transitive, is_parent). A row of `overridings` is (overrider,
    overridden, is_transitive, is_inherited, the type for which it overrides).

    A row is transitive if the ancestor or the overridden operation has rows of its own that apply. Otherwise it is in a
    generic instance or outside `analyzed_files`, and further rows list its bases.
    """

    def __init__(self, tables: SemanticTables, analyzed_files: set[str]) -> None:
        self.derivations: list[tuple[Node, Node, bool, bool]] = []
        self.overridings: list[tuple[Node, Node, bool, bool, Node]] = []
        self._analyzed_files = analyzed_files
        self._bases_by_operation: dict[Entity, list[Entity]] = {}
        for decl in get_root(tables.tree).find_descendants(node_classes.BASIC_DECL):
            try:
                with Query(tables.program):
                    self._read_declaration(decl, tables)
            except PropertyEvaluationError:
                continue

    def _read_declaration(self, decl: Node, tables: SemanticTables) -> None:
        kind = decl.kind
        is_derived = (
            decl.get_field(fields.TYPE_DEF).kind == NodeKind.DERIVED_TYPE_DEF or len(get_progenitor_names(decl)) > 0
        )
        if not (is_derived or is_callable(decl) or is_instantiation(decl)):
            return
        names = get_defining_names(decl)
        entity = get_declared_entity(names[0], tables) if names else None
        if entity is None:
            return
        if is_derived:
            derived_type = entity if isinstance(entity, Type) else entity.type
            if derived_type is not None:
                self._add_type(derived_type)
        elif kind == NodeKind.GENERIC_PACKAGE_INSTANTIATION:
            # A type declared in a generic has the ancestors that it has in any instance.
            scope = find_package_scope(entity)
            for derived_type in [] if scope is None else scope.derived_types:
                self._add_type(derived_type)
        elif entity.is_overloadable and find_previous_part(entity) is None:
            self._add_operation(entity)

    def _has_own_rows(self, entity: Entity) -> bool:
        return (
            not isinstance(entity, Inherited)
            and entity.scope.tables.rebindings is None
            and entity.scope.tables.tree.filename in self._analyzed_files
        )

    def _add_type(self, derived_type: Type) -> None:
        name = get_type_name(derived_type)
        ancestors = collect_parent_types(derived_type)
        parent_count, visited = len(ancestors), set(ancestors)
        index = 0
        while index < len(ancestors):
            ancestor = ancestors[index]
            # The rows of an instance include all the derived types of its scope.
            is_transitive = self._has_own_rows(ancestor) or ancestor.scope is derived_type.scope
            self.derivations.append((name, ancestor.name, is_transitive, index < parent_count))
            if not is_transitive:
                parents = [parent for parent in collect_parent_types(ancestor) if parent not in visited]
                visited.update(parents)
                ancestors.extend(parents)
            index += 1
        if parent_count > 1:
            # An inherited operation may implement an interface that the parent type does not have.
            for operation in collect_all_primitives(derived_type):
                if isinstance(operation, Inherited):
                    self._add_operation(operation)

    def _collect_bases(self, operation: Entity) -> list[Entity]:
        """Return the explicit declarations that `operation` overrides or inherits, up to those with their own rows."""
        bases = list(dict.fromkeys(get_direct_bases(operation)))
        visited = set(bases)
        explicit_bases: dict[Entity, None] = {}
        for base in bases:
            if not isinstance(base, Inherited):
                explicit_bases[base] = None
            if base in self._bases_by_operation and not self._has_own_rows(base):
                explicit_bases.update(dict.fromkeys(self._bases_by_operation[base]))
            elif not self._has_own_rows(base):
                new_bases = [candidate for candidate in get_direct_bases(base) if candidate not in visited]
                visited.update(new_bases)
                bases.extend(new_bases)
        self._bases_by_operation[operation] = list(explicit_bases)
        return list(explicit_bases)

    def _add_operation(self, operation: Entity) -> None:
        declaration = get_explicit_declaration(operation)
        for base in self._collect_bases(operation):
            overridden = get_explicit_declaration(base)
            if overridden is not declaration:
                self.overridings.append(
                    (
                        declaration.name,
                        overridden.name,
                        self._has_own_rows(overridden),
                        isinstance(operation, Inherited),
                        find_overriding_type_name(operation),
                    )
                )
