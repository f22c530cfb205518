"""The objects that each step of a control-flow graph reads and writes. A set of variables is a bit mask."""

from typing import Final, final

from adalyze.analysis.flow.control_flow import FlowGraph, Step
from adalyze.analysis.flow.direct_effects import EXECUTABLE_PRAGMAS
from adalyze.analysis.flow.kinds import StepKind
from adalyze.analysis.flow.storage import has_external_storage, is_plain_type, is_volatile, lacks_initial_value
from adalyze.analysis.queries.accesses import (
    AccessKind,
    classify_access,
    find_aliased_name,
    find_root_object,
    get_full_name_node,
)
from adalyze.analysis.queries.calls import get_mode
from adalyze.analysis.queries.enclosing import find_enclosing
from adalyze.analysis.queries.model import Entity, EntityKind, InterpretationKind, type_kinds
from adalyze.analysis.queries.resolution import get_interpretation
from adalyze.analysis.queries.types import get_nominal_subtype, get_type_kind
from adalyze.analysis.queries.visibility import get_declared_entity, get_defining_names, get_scope
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

_NAME_KINDS: Final = KindSet(NodeKind.IDENTIFIER, NodeKind.TARGET_NAME)
_ESCAPING_KINDS: Final = (AccessKind.ACCESS, AccessKind.ALIAS, AccessKind.GENERIC_IN_OUT, AccessKind.UNRESOLVED)
_WRITING_KINDS: Final = (AccessKind.ASSIGN, AccessKind.OUT, AccessKind.IN_OUT, *_ESCAPING_KINDS)
_ELEMENT_WRITING_KINDS: Final = (*_WRITING_KINDS, AccessKind.ITERATION)
_OPAQUE_KINDS: Final = node_classes.BODY_STUB | KindSet(NodeKind.ERROR_STMT, NodeKind.ERROR_DECL)
_ASSIGNMENT_KINDS: Final = KindSet(NodeKind.ASSIGN_STMT)
# An operand of these may be skipped.
_CONDITIONAL_KINDS: Final = node_classes.COND_EXPR | KindSet(
    NodeKind.QUANTIFIED_EXPR, NodeKind.ITERATED_ASSOC, NodeKind.MEMBERSHIP_EXPR, NodeKind.PRAGMA_NODE
)


@final
class Variable:
    """An object that a body declares or names. A part of an object is not a separate variable."""

    def __init__(self, entity: Entity, mask: int) -> None:
        self.entity = entity
        self.mask = mask
        #: Whether the body's own formal part or one of its steps declares it.
        self.is_local = False
        #: Whether something other than the accesses of the steps can read or write it: a callee, a task, an alias.
        self.is_read_externally = False
        self.is_written_externally = False
        self.is_elementary = type_kinds.is_elementary(get_type_kind(get_nominal_subtype(entity), None))
        self.accesses: list[Access] = []


@final
class Access:
    def __init__(
        self, variable: Variable, step: Step, node: Node, kind: AccessKind, is_partial: bool, is_deferred: bool
    ) -> None:
        self.variable = variable
        self.step = step
        self.node = node
        self.kind = kind
        #: Whether only a part is accessed, or the object is accessed through another name.
        self.is_partial = is_partial
        #: Whether the access is in a nested body, a default or an aspect, and so can happen after `step`.
        self.is_deferred = is_deferred
        self.is_write = kind in _WRITING_KINDS
        #: Whether the value may be used. Part of a nonscalar `out` actual is passed in (RM 6.4.1(13-15)).
        self.is_read = kind != AccessKind.ASSIGN and kind != AccessKind.OUT and kind != AccessKind.SHAPE
        if kind == AccessKind.OUT and not is_partial:
            self.is_read = not type_kinds.is_scalar(get_type_kind(get_nominal_subtype(variable.entity), None))


@final
class StepAccesses:
    def __init__(self) -> None:
        self.accesses: list[Access] = []
        self.reads = 0
        #: May be written, in whole or in part.
        self.writes = 0
        #: The `writes` other than the target of an assignment statement.
        self.call_writes = 0
        #: Assigned as a whole whenever the step completes normally.
        self.assigned = 0
        #: Created by the step. Those that are not also `assigned` have no value.
        self.declared = 0


@final
class VariableTable:
    """The variables of `graph`, and the accesses of each step, indexed like `graph.steps`."""

    def __init__(self, graph: FlowGraph) -> None:
        self.graph = graph
        self._tables = graph.tables
        self._variables: dict[Entity, Variable] = {}
        self.by_step = [StepAccesses() for _ in graph.steps]
        self._unresolved_symbols: set[str] = set()
        self._declare_parameters(graph.body, graph.entry)
        for step in graph.steps:
            self._scan_step(step)
        self.variables = list(self._variables.values())
        # A subunit or text that does not parse can access any variable.
        is_opaque = len(graph.body.find_descendant_rows(_OPAQUE_KINDS)) > 0
        for variable in self.variables:
            self._classify_variable(variable, is_opaque)

    def select_variables(self, mask: int) -> list[Variable]:
        """Return the variables in `mask`, in order of first occurrence."""
        return [self.variables[index] for index, bit in enumerate(reversed(f"{mask:b}")) if bit == "1"]

    def is_written_by_call(self, access: Access) -> bool:
        """Return whether a call in the step of `access` may write its variable, possibly before `access` happens."""
        return bool(self.by_step[access.step.index].call_writes & access.variable.mask)

    def find_variable(self, entity: Entity | None) -> Variable | None:
        return None if entity is None else self._variables.get(entity)

    def _get_variable(self, entity: Entity) -> Variable:
        if entity not in self._variables:
            self._variables[entity] = Variable(entity, 1 << len(self._variables))
        return self._variables[entity]

    def _classify_variable(self, variable: Variable, is_opaque: bool) -> None:
        entity = variable.entity
        is_shared = (
            not variable.is_local
            or is_opaque
            or entity.symbol in self._unresolved_symbols
            or find_aliased_name(entity)[0].is_present
            or (entity.kind != EntityKind.LOOP_PARAMETER and (is_volatile(entity) or has_external_storage(entity)))
        )
        # Finalization can read an object, and so can the caller of an entry.
        variable.is_read_externally |= is_shared or (
            entity.scope.node.is_accept_stmt
            or (entity.kind == EntityKind.OBJECT and not is_plain_type(get_nominal_subtype(entity)))
        )
        variable.is_written_externally |= is_shared

    def _declare(self, entity: Entity | None, step: Step, has_value: bool) -> None:
        if entity is not None:
            variable = self._get_variable(entity)
            variable.is_local = True
            self.by_step[step.index].declared |= variable.mask
            self.by_step[step.index].assigned |= variable.mask if has_value else 0

    def _declare_parameters(self, construct: Node, step: Step) -> None:
        for entity in get_scope(construct, self._tables).entities.values():
            if entity.kind == EntityKind.PARAMETER or entity.decl.kind == NodeKind.ENTRY_INDEX_SPEC:
                self._declare(entity, step, get_mode(entity.decl) != NodeKind.MODE_OUT)

    def _declare_objects(self, decl: Node, step: Step) -> None:
        is_initialized = not decl.is_object_decl or decl.f_default_expr.is_present or decl.f_renaming_clause.is_present
        for name in get_defining_names(decl):
            if name.is_present and (entity := get_declared_entity(name, self._tables)) is not None:
                self._declare(entity, step, is_initialized or not lacks_initial_value(get_nominal_subtype(entity)))

    def _scan_step(self, step: Step) -> None:
        node = step.node
        if step.kind == StepKind.handler:
            self._declare_objects(node, step)
        elif step.kind == StepKind.return_ and node.kind == NodeKind.EXTENDED_RETURN_STMT:
            for name in get_defining_names(node.f_decl):
                if (entity := get_declared_entity(name, self._tables)) is not None:
                    self._add(Access(self._get_variable(entity), step, node, AccessKind.READ, True, False))
        elif node.is_accept_stmt:
            self._declare_parameters(node, step)
        for part in step.parts:
            if part.is_object_decl or part.kind == NodeKind.FOR_LOOP_VAR_DECL:
                self._declare_objects(part, step)
            if part.kind == NodeKind.PRAGMA_NODE and part.f_id.symbol not in EXECUTABLE_PRAGMAS:
                if part.f_id.symbol in ("unreferenced", "unmodified", "unused", "warnings"):
                    continue
                self._scan_names(part, step, is_deferred=True)
            elif part.kind == NodeKind.FINALLY_PART:
                self._scan_names(part, step, is_deferred=True)
            elif part.is_basic_decl or part.is_aspect_clause:
                is_immediate = part.is_object_decl or part.kind == NodeKind.SUBTYPE_DECL
                for child in part.children:
                    self._scan_names(child, step, not is_immediate or child.kind == NodeKind.ASPECT_SPEC)
            else:
                self._scan_names(part, step, is_deferred=False)

    def _scan_names(self, root: Node, step: Step, is_deferred: bool) -> None:
        for node in [root] if root.kind in _NAME_KINDS else root.find_descendants(_NAME_KINDS):
            if node.kind == NodeKind.TARGET_NAME:
                target = find_enclosing(node, _ASSIGNMENT_KINDS).f_dest
                if (entity := find_root_object(target, self._tables)) is not None:
                    self._add(Access(self._get_variable(entity), step, node, AccessKind.READ, True, is_deferred))
            elif node.parent.kind != NodeKind.DEFINING_NAME:
                self._scan_name(node, step, is_deferred)

    def _scan_name(self, node: Node, step: Step, is_deferred: bool) -> None:
        interpretation = get_interpretation(node, self._tables)
        entity = None if interpretation is None else interpretation.entity
        if interpretation is None or interpretation.kind == InterpretationKind.FAILED:
            parent = node.parent
            if parent.get_field(fields.ATTRIBUTE) != node and parent.get_field(fields.ID) != node:
                self._unresolved_symbols.add(node.symbol)
            return
        if entity is None or not entity.is_object or interpretation.kind != InterpretationKind.VALUE:
            return
        if entity.kind in (EntityKind.COMPONENT, EntityKind.DISCRIMINANT) and (
            entity.scope.node.kind not in (NodeKind.PROTECTED_TYPE_DECL, NodeKind.SINGLE_PROTECTED_DECL)
            or get_full_name_node(node) != node
        ):
            return
        part_name = entity.name
        if part_name.tree is node.tree and any(part.first <= part_name.first <= part.last for part in step.parts):
            return  # It is declared by a nested body or an expression, and does not outlive the step.
        kind, is_partial, name = classify_access(node, self._tables)
        if kind == AccessKind.ALIAS and name.parent.kind == NodeKind.RENAMING_CLAUSE and not is_deferred:
            kind = AccessKind.SHAPE  # Each access of the renaming is recorded for the renamed object too.
        if kind == AccessKind.ITERATION and (is_deferred or not name.parent.parent.is_base_loop_stmt):
            kind = AccessKind.IN_OUT if self._is_element_written(name.parent) else kind
        self._add(Access(self._get_variable(entity), step, node, kind, is_partial, is_deferred))
        if find_aliased_name(entity)[0].is_present and (root := find_root_object(node, self._tables)) is not None:
            self._add(Access(self._get_variable(root), step, node, kind, True, is_deferred))

    def _is_element_written(self, spec: Node) -> bool:
        """Return whether the construct of the loop specification `spec` may modify its loop parameter."""
        symbol = spec.f_var_decl.f_id.symbol
        return any(
            node.symbol == symbol
            and node.parent.kind != NodeKind.DEFINING_NAME
            and classify_access(node, self._tables).kind in _ELEMENT_WRITING_KINDS
            for node in spec.parent.find_descendants(NodeKind.IDENTIFIER)
        )

    def _add(self, access: Access) -> None:
        variable, accesses = access.variable, self.by_step[access.step.index]
        variable.accesses.append(access)
        accesses.accesses.append(access)
        if access.is_read:
            accesses.reads |= variable.mask
        if access.is_write:
            accesses.writes |= variable.mask
            accesses.call_writes |= 0 if access.kind == AccessKind.ASSIGN else variable.mask
        if access.is_deferred or access.kind in _ESCAPING_KINDS:
            variable.is_read_externally |= access.is_read
            variable.is_written_externally |= access.is_write
        elif access.kind in (AccessKind.ASSIGN, AccessKind.OUT) and not access.is_partial:
            accesses.assigned |= 0 if is_conditionally_evaluated(access.node, access.step) else variable.mask


def is_conditionally_evaluated(node: Node, step: Step) -> bool:
    """Return whether `step` can complete without evaluating `node`, which is in one of its parts."""
    while node.is_present and node not in step.parts:
        parent = node.parent
        if parent.kind in _CONDITIONAL_KINDS and parent.get_child(0) != node:
            return True
        if parent.kind == NodeKind.BIN_OP and parent.f_right == node:
            if parent.f_op.kind in (NodeKind.OP_AND_THEN, NodeKind.OP_OR_ELSE):
                return True
        node = parent
    return False
