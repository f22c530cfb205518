"""Extracts one file's call sites. Each declaration is keyed by its first DefiningName."""

from adalyze.analysis.queries import usage
from adalyze.analysis.queries.calls import find_class_root, is_callable, is_indirect_call
from adalyze.analysis.queries.default_actuals import resolve_default_subprogram
from adalyze.analysis.queries.entry import Query
from adalyze.analysis.queries.generics import find_instance_tables, is_formal, is_instantiation
from adalyze.analysis.queries.model import (
    Entity,
    EntityKind,
    InterpretationKind,
    Profile,
    SemanticTables,
    Type,
)
from adalyze.analysis.queries.resolution import find_cross_reference, find_denoted_entity, get_interpretation
from adalyze.analysis.queries.subprograms import (
    get_operand_type,
    get_parameter_type,
    get_profile,
    get_result_type,
)
from adalyze.analysis.queries.types import get_specific_type
from adalyze.analysis.queries.visibility import (
    get_declared_entity,
    get_defining_names,
    get_explicit_declaration,
    get_scope,
)
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.syntax import node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node, get_root


def format_signature(profile: Profile) -> str:
    """Return a string that is equal for `profile` and every profile that is type conformant with it."""
    types = [_format_type_name(get_parameter_type(profile, index)) for index in range(profile.parameter_count)]
    return f"({','.join(types)}){_format_type_name(get_result_type(profile)) if profile.is_function else ''}"


def _format_type_name(subtype: Type) -> str:
    base = get_specific_type(get_operand_type(subtype))
    unit = base.scope.unit
    return f"{'' if unit is None or base.is_anonymous else unit.name}.{base.symbol}"


class CallSites:
    """The call sites of one file. A row of `sites` is (caller, callee, kind, site node, dispatch root, signature).

    An indirect call has no callee: it can invoke the callee of any site of kind "access" that has the same signature.
    """

    def __init__(self, tables: SemanticTables) -> None:
        self.tables = tables
        self._callers: dict[Node, Node] = {}
        self.sites: list[tuple[Node, Node, str, Node, Node, str]] = []
        root = get_root(tables.tree)
        nodes = root.find_descendants(node_classes.NAME)
        nodes.extend(root.find_descendants(node_classes.GENERIC_INSTANTIATION))
        for node in nodes:
            try:
                with Query(tables.program):
                    if is_instantiation(node):
                        self._read_instantiation(node)
                    elif node.kind != NodeKind.DEFINING_NAME and node.parent.kind != NodeKind.DEFINING_NAME:
                        self._read_name(node)
            except PropertyEvaluationError:
                continue

    def _read_name(self, node: Node) -> None:
        tables = self.tables
        interpretation = get_interpretation(node, tables)
        if interpretation is None:
            return
        callee = interpretation.entity
        is_token = node.is_base_id
        if callee is None:
            access_type = interpretation.left
            if access_type is not None and not is_token and is_indirect_call(interpretation, tables):
                signature = format_signature(get_profile(access_type))
                self.sites.append((self._find_caller(node), NULL_NODE, "indirect", node, NULL_NODE, signature))
        elif (
            callee.kind in (EntityKind.GENERIC_SUBPROGRAM, EntityKind.BODY, EntityKind.SUBPROGRAM, EntityKind.ENTRY)
            and callee.name.is_present
        ):
            if is_token or interpretation.kind == InterpretationKind.USER_INDEX:
                self._read_callee(node, callee, usage.classify_reference(node, tables))

    def _read_callee(self, node: Node, callee: Entity, kind: str) -> None:
        root = NULL_NODE
        signature = ""
        if kind == usage.DISPATCHING_CALL:
            root = find_class_root(callee)
        elif kind == usage.ACCESS:
            signature = format_signature(get_profile(callee))
        elif kind != usage.CALL and kind != usage.RENAMING:
            return
        self.sites.append((self._find_caller(node), get_explicit_declaration(callee).name, kind, node, root, signature))

    def _find_caller(self, node: Node) -> Node:
        """Return the name of the subprogram, entry or task that contains `node`; else of the unit being elaborated."""
        # Each ancestor remembers the result, so that the sites in a chain of N calls cost N steps in total.
        path: list[Node] = []
        caller = NULL_NODE
        while node.is_present:
            if node in self._callers:
                caller = self._callers[node]
                break
            path.append(node)
            node = node.parent
            kind = node.kind
            if kind == NodeKind.GENERIC_PACKAGE_INTERNAL or kind == NodeKind.GENERIC_SUBP_INTERNAL:
                node = node.parent
            elif kind == NodeKind.ACCESS_TO_SUBP_DEF or not _can_be_caller(node):
                continue
            names = get_defining_names(node)
            entity = find_cross_reference(names[0], self.tables) if names else None
            if entity is not None:
                caller = entity.name
                break
        for descendant in path:
            self._callers[descendant] = caller
        return caller

    def _read_instantiation(self, node: Node) -> None:
        names = get_defining_names(node)
        instance = get_declared_entity(names[0], self.tables) if names else None
        instance_tables = None if instance is None else find_instance_tables(instance)
        generic = None if instance_tables is None else instance_tables.generic
        if instance is None or instance_tables is None or generic is None:
            return
        self.sites.append((instance.name, generic.name, "instance", instance.name, NULL_NODE, ""))
        for formal in get_scope(generic.decl, instance_tables).entities.values():
            if formal.kind == EntityKind.SUBPROGRAM:
                actual_node = instance_tables.actuals.get(formal.name)
                if actual_node is not None:
                    actual = find_denoted_entity(actual_node, self.tables)
                else:
                    actual = None if is_formal(instance) else resolve_default_subprogram(formal, instance)
                if actual is not None and actual.name.is_present and actual.kind != EntityKind.LITERAL:
                    is_abstract = formal.decl.kind == NodeKind.ABSTRACT_FORMAL_SUBP_DECL
                    root = find_class_root(actual) if is_abstract else NULL_NODE
                    site = instance.name if actual_node is None else actual_node
                    self.sites.append((formal.name, get_explicit_declaration(actual).name, "actual", site, root, ""))


def _can_be_caller(decl: Node) -> bool:
    kind = decl.kind
    if kind == NodeKind.PACKAGE_DECL or kind == NodeKind.PACKAGE_BODY or kind in node_classes.GENERIC_DECL:
        return True
    return is_callable(decl) or (kind != NodeKind.NULL and decl.parent.kind == NodeKind.LIBRARY_ITEM)
