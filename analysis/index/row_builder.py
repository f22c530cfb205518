"""The index rows of the names, types and calls of one tree."""

from typing import TYPE_CHECKING, cast

from adalyze.analysis.graph import facts, uris
from adalyze.analysis.graph.inheritance_facts import InheritanceFacts
from adalyze.analysis.index.schema import DECLARATION, FileRows
from adalyze.analysis.queries import bindings, search, usage
from adalyze.analysis.queries.model import SemanticTables
from adalyze.analysis.queries.resolution import find_defining_name, find_denoted_entity
from adalyze.lexer.errors import PropertyError
from adalyze.syntax import node_classes
from adalyze.syntax.node import Node, get_root
from adalyze.syntax.wrapping import wrap

if TYPE_CHECKING:
    from adalyze.syntax.nodes import DefiningName


class RowBuilder:
    def __init__(self, tables: SemanticTables, project_files: set[str]) -> None:
        self.tables = tables
        self.rows = rows = FileRows([], [], [], [], [], [], [], [], [], [], [])
        self.declaration_indexes: dict[Node, int] = {}
        self.qualified_declarations: set[Node] = set()
        root = get_root(tables.tree)
        if not root.is_present:
            return
        uris_by_name = uris.get_uris_by_name(root)
        for node in root.find_descendants(node_classes.BASE_ID):
            if node.symbol:
                self.read_name(node, uris_by_name)
        inheritance = InheritanceFacts(tables, project_files)
        for derived_type, ancestor, is_transitive, is_parent in inheritance.derivations:
            rows.derivations.append(
                (
                    self.intern_qualified_declaration(derived_type),
                    self.intern_qualified_declaration(ancestor),
                    is_transitive,
                    is_parent,
                )
            )
        for overrider, overridden, is_transitive, is_inherited, owner in inheritance.overridings:
            rows.overridings.append(
                (
                    self.intern_qualified_declaration(overrider),
                    self.intern_qualified_declaration(overridden),
                    is_transitive,
                    is_inherited,
                    self.intern_declaration(owner),
                )
            )
        for caller, callee, kind, site, class_root, signature in facts.CallSites(tables).sites:
            if caller.is_present:
                line, column = search.get_start_position(site)
                indexes = (
                    self.intern_qualified_declaration(caller),
                    self.intern_qualified_declaration(callee),
                    self.intern_declaration(class_root),
                )
                rows.calls.append((line, column, kind, signature, indexes[0], indexes[1], indexes[2]))

    def read_name(self, node: Node, uris_by_name: dict[Node, str]) -> None:
        tables = self.tables
        name = search.find_first_declaration(node, tables)
        if not name.is_present:
            return
        try:
            if find_defining_name(node) == name:
                kind = DECLARATION
                entity = find_denoted_entity(node, tables)
                if entity is not None and name in uris_by_name:
                    self.rows.definitions.append(
                        (bindings.get_namespace(entity), uris_by_name[name], self.intern_declaration(name))
                    )
            else:
                kind = usage.classify_reference(node, tables)
        except PropertyError:
            kind = usage.MENTION
        line, column = search.get_start_position(node)
        self.rows.names.append((line, column, node.text, kind, self.intern_declaration(name)))

    def intern_declaration(self, name: Node) -> int:
        """Return the index of `name` in `rows.declarations`, adding it if necessary; -1 for NULL_NODE."""
        index = self.declaration_indexes.get(name)
        if index is None:
            if not name.is_present:
                return -1
            index = self.declaration_indexes[name] = len(self.declaration_indexes)
            line, column = search.get_start_position(name)
            self.rows.declarations.append((name.tree.filename, line, column, name.last, name.text))
        return index

    def intern_qualified_declaration(self, name: Node) -> int:
        """Return the same index as `intern_declaration`, and also record the fully qualified name of `name`."""
        if name.is_present and name not in self.qualified_declarations:
            self.qualified_declarations.add(name)
            try:
                self.rows.full_names.append(
                    (cast("DefiningName", wrap(name)).p_fully_qualified_name, self.intern_declaration(name))
                )
            except PropertyError:
                self.rows.full_names.append((name.text, self.intern_declaration(name)))
        return self.intern_declaration(name)
