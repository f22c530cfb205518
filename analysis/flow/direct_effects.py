"""The effects that a construct has by itself, and the operations that it invokes. `effects.py` takes the closure."""

from enum import Enum, auto
from typing import NamedTuple

from adalyze.analysis.flow.kinds import EffectKind
from adalyze.analysis.flow.storage import has_external_storage, is_volatile
from adalyze.analysis.queries.accesses import (
    AccessKind,
    classify_access,
    find_root_object,
    get_full_name_node,
    is_predefined_entity,
)
from adalyze.analysis.queries.aspects import is_exported
from adalyze.analysis.queries.calls import find_whole_call, match_actuals
from adalyze.analysis.queries.model import (
    Entity,
    EntityKind,
    Interpretation,
    InterpretationKind,
    SemanticTables,
    Type,
    TypeKind,
    type_kinds,
)
from adalyze.analysis.queries.parts import find_body
from adalyze.analysis.queries.resolution import get_interpretation
from adalyze.analysis.queries.subprograms import is_dispatching_call
from adalyze.analysis.queries.types import (
    find_designated_subtype,
    find_type_aspects,
    get_dereferenced_type,
    get_derivation_chain,
    get_nominal_subtype,
    get_structure,
    get_type_kind,
)
from adalyze.analysis.queries.visibility import (
    get_declared_entity,
    get_defining_names,
    get_first_part,
    is_deferred_constant,
)
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

#: The pragmas that evaluate their arguments where they appear.
EXECUTABLE_PRAGMAS = frozenset("assert assert_and_cut assume check debug loop_invariant loop_variant".split())

_TASKING_KINDS = node_classes.ACCEPT_STMT | KindSet(
    NodeKind.ABORT_STMT, NodeKind.DELAY_STMT, NodeKind.REQUEUE_STMT, NodeKind.SELECT_STMT, NodeKind.SINGLE_TASK_DECL
)
_PARALLEL_KINDS = KindSet(NodeKind.PARALLEL_BLOCK, NodeKind.PARALLEL_LOOP_STMT)
# Elaborating these evaluates nothing.
_INERT_KINDS = (
    node_classes.BASIC_SUBP_DECL
    | node_classes.GENERIC_DECL
    | node_classes.USE_CLAUSE
    | KindSet(NodeKind.SUBP_BODY, NodeKind.EXPR_FUNCTION, NodeKind.NULL_SUBP_DECL, NodeKind.TASK_BODY)
    | KindSet(
        NodeKind.PROTECTED_BODY, NodeKind.ENTRY_BODY, NodeKind.SUBP_SPEC, NodeKind.DEFINING_NAME, NodeKind.END_NAME
    )
)
_LITERAL_ASPECTS = {
    NodeKind.INT_LITERAL: "integer_literal",
    NodeKind.REAL_LITERAL: "real_literal",
    NodeKind.STRING_LITERAL: "string_literal",
}
_DESCRIPTIONS = {
    EffectKind.write: "writes a variable",
    EffectKind.indirect_write: "writes through an access value",
    EffectKind.allocation: "allocates an object",
    EffectKind.raise_: "raises an exception",
    EffectKind.tasking: "interacts with a task",
    EffectKind.external: "accesses external state",
    EffectKind.linking: "affects linking",
    EffectKind.unknown: "has unknown effects",
}


class Effect(NamedTuple):
    kind: EffectKind
    #: The construct that causes the effect. It may be in a callee.
    node: Node

    def describe(self) -> str:
        """Return the effect and its location, such as "writes a variable at main.adb:7:4"."""
        line, column = self.node.tree.tokens.get_line_column(self.node.span[0])
        return f"{_DESCRIPTIONS[self.kind]} at {self.node.tree.filename}:{line}:{column}"


class OperationKind(Enum):
    CALL = auto()
    DISPATCH = auto()
    ELABORATE = auto()  # Of a package instance.
    INITIALIZE = auto()  # Default initialization of an object of a type.
    FINALIZE = auto()  # Includes adjustment.
    COMPARE = auto()


type Operation = tuple[OperationKind, Entity]


class DirectEffects:
    """Accumulates the direct effects of constructs. Each variable and operation maps to the first node that uses it."""

    def __init__(self) -> None:
        self.effects: list[Effect] = []
        self.reads: dict[Entity, Node] = {}
        self.writes: dict[Entity, Node] = {}
        self.has_indirect_read = False
        self.operations: dict[Operation, Node] = {}
        self._pending: list[tuple[Node, SemanticTables]] = []
        self._scanned_defaults: set[Entity] = set()

    def add_effect(self, kind: EffectKind, node: Node) -> None:
        self.effects.append(Effect(kind, node))

    def add_operation(self, kind: OperationKind, entity: Entity, node: Node) -> None:
        if isinstance(entity, Type):
            type_kind = get_type_kind(entity, None)
            # Nothing is called implicitly for an elementary type, nor for a literal, whose operation has a type.
            if type_kinds.is_elementary(type_kind) or (
                type_kinds.is_placeholder(type_kind) and type_kind != TypeKind.UNKNOWN
            ):
                return
        self.operations.setdefault((kind, entity), node)

    def scan(self, node: Node, tables: SemanticTables) -> None:
        """Add the effects of evaluating, executing or elaborating `node`, and of finalizing what it creates."""
        self._pending.append((node, tables))
        self._drain()

    def scan_call(self, call: Interpretation, tables: SemanticTables) -> None:
        """Add the effects of `call`, without the evaluation of its explicit actuals."""
        self._add_call(call, tables)
        self._drain()

    def _drain(self) -> None:
        while self._pending:
            node, tables = self._pending.pop()
            if node.is_present and node.kind not in _INERT_KINDS:
                if node.is_expr:
                    self._add_expression(node, tables)
                    children = node.children
                else:
                    children = self._add_construct(node, tables)
                self._pending.extend((child, tables) for child in reversed(children))

    def _add_construct(self, node: Node, tables: SemanticTables) -> list[Node]:
        """Add the effects of `node` itself, which is not an expression. Return its children that are evaluated."""
        kind = node.kind
        if kind in _TASKING_KINDS or kind in _PARALLEL_KINDS:
            self.add_effect(EffectKind.tasking, node)
        elif kind == NodeKind.RAISE_STMT:
            self.add_effect(EffectKind.raise_, node)
        elif kind in (NodeKind.ERROR_STMT, NodeKind.ERROR_DECL, NodeKind.PROCEDURAL_LOOP_SPEC):
            self.add_effect(EffectKind.unknown, node)
        elif kind == NodeKind.ASSIGN_STMT:
            self._add_write(node.f_dest, tables)
            if (target := get_interpretation(node.f_dest, tables)) is not None:
                self.add_operation(OperationKind.FINALIZE, target.type, node)
        elif kind == NodeKind.PRAGMA_NODE:
            return [node.f_args] if node.f_id.symbol in EXECUTABLE_PRAGMAS else []
        elif kind == NodeKind.ASPECT_ASSOC:
            return [node.f_expr] if node.f_id.symbol in ("address", "storage_size", "storage_pool") else []
        elif kind == NodeKind.COMPONENT_DECL:
            return [node.f_component_def]
        elif kind == NodeKind.DISCRIMINANT_SPEC:
            return []
        elif kind == NodeKind.FOR_LOOP_SPEC:
            self._add_iteration(node, tables)
        elif node.is_basic_decl:
            return node.children if self._add_declaration(node, tables) else []
        return node.children

    def _add_declaration(self, decl: Node, tables: SemanticTables) -> bool:
        """Add the implicit effects of elaborating `decl`. Return whether its children are elaborated."""
        kind = decl.kind
        is_object = decl.is_object_decl or kind == NodeKind.SINGLE_PROTECTED_DECL
        is_package_body = kind == NodeKind.PACKAGE_BODY or kind == NodeKind.PACKAGE_BODY_STUB
        if not (is_object or is_package_body or kind == NodeKind.GENERIC_PACKAGE_INSTANTIATION):
            return True
        names = get_defining_names(decl)
        entity = get_declared_entity(names[0], tables) if names else None
        if entity is None:
            self.add_effect(EffectKind.unknown, decl)
        elif is_package_body and get_first_part(entity).is_generic:
            return False
        elif kind == NodeKind.PACKAGE_BODY_STUB:
            if (body := find_body(entity)) is None:
                self.add_effect(EffectKind.unknown, decl)
            else:
                self._pending.append((body.decl, body.scope.tables))
        elif kind == NodeKind.GENERIC_PACKAGE_INSTANTIATION:
            self.add_operation(OperationKind.ELABORATE, entity, decl)
        elif is_object and not decl.get_field(fields.RENAMING_CLAUSE).is_present:
            subtype = get_nominal_subtype(entity)
            if not decl.get_field(fields.DEFAULT_EXPR).is_present:
                if not is_deferred_constant(decl):
                    self.add_operation(OperationKind.INITIALIZE, subtype, decl)
            elif has_external_storage(entity) and not is_exported(entity):
                self.add_effect(EffectKind.external, decl)
            self.add_operation(OperationKind.FINALIZE, subtype, decl)
        return True

    def _add_iteration(self, spec: Node, tables: SemanticTables) -> None:
        domain = get_interpretation(spec.f_iter_expr, tables)
        if domain is None or not domain.is_value:
            return
        structure = get_structure(get_dereferenced_type(domain.type, None), None)
        if structure.type_kind == TypeKind.ARRAY or type_kinds.is_discrete(structure.type_kind):
            return
        # A predefined iterator interface may be implemented by the program; a predefined container's is not.
        is_element_iteration = spec.f_loop_type.kind == NodeKind.ITER_TYPE_OF
        source = get_derivation_chain(domain.type, None)[0] if is_element_iteration else domain.entity
        if not (is_predefined_entity(source) and (is_element_iteration or domain.is_direct_call)):
            self.add_effect(EffectKind.unknown, spec)

    def _add_expression(self, node: Node, tables: SemanticTables) -> None:
        kind = node.kind
        if kind == NodeKind.RAISE_EXPR:
            self.add_effect(EffectKind.raise_, node)
        interpretation = None if node.is_op else get_interpretation(node, tables)
        if interpretation is None:
            return
        entity = interpretation.entity
        if interpretation.kind == InterpretationKind.FAILED or kind == NodeKind.REDUCE_ATTRIBUTE_REF:
            self.add_effect(EffectKind.unknown, node)
        elif (call := find_whole_call(node, tables)) is not None:
            self._add_call(call, tables)
        elif kind == NodeKind.IDENTIFIER:
            if entity is not None and entity.is_object and interpretation.kind == InterpretationKind.VALUE:
                self._add_read(node, entity, tables)
        elif kind == NodeKind.ALLOCATOR:
            self.add_effect(EffectKind.allocation, node)
            if (designated := find_designated_subtype(interpretation.type, None)) is not None:
                self.add_operation(OperationKind.FINALIZE, designated, node)
                if node.f_type_or_expr.kind != NodeKind.QUAL_EXPR:
                    self.add_operation(OperationKind.INITIALIZE, designated, node)
        elif node.is_base_aggregate:
            self._add_aggregate(node, interpretation.type)
        elif kind == NodeKind.MEMBERSHIP_EXPR:
            if (operand := get_interpretation(node.f_expr, tables)) is not None:
                self.add_operation(OperationKind.COMPARE, operand.type, node)
        elif interpretation.kind == InterpretationKind.ATTRIBUTE and kind == NodeKind.ATTRIBUTE_REF:
            if node.f_attribute.symbol in ("callable", "count", "terminated"):
                self.add_effect(EffectKind.tasking, node)
            elif node.f_attribute.symbol.endswith(("image", "img")):
                self._add_image(node, get_interpretation(node.f_prefix, tables))
        elif kind in _LITERAL_ASPECTS:
            self._add_aspect_call(node, interpretation.type, _LITERAL_ASPECTS[kind])
        if interpretation.kind == InterpretationKind.DEREFERENCE or interpretation.through_reference:
            self.has_indirect_read = True
        elif (prefix := interpretation.prefix) is not None and prefix.is_value:
            self.has_indirect_read |= find_designated_subtype(prefix.type, None) is not None

    def _add_aspect_call(self, node: Node, subtype: Type, aspect: str) -> None:
        if any(not is_predefined_entity(item.owner) for item in find_type_aspects(subtype, aspect)):
            self.add_effect(EffectKind.unknown, node)

    def _add_image(self, node: Node, operand: Interpretation | None) -> None:
        if operand is not None and type_kinds.is_scalar(get_type_kind(operand.type, None)):
            self._add_aspect_call(node, operand.type, "put_image")
        else:
            self.add_effect(EffectKind.unknown, node)

    def _add_aggregate(self, node: Node, subtype: Type) -> None:
        self._add_aspect_call(node, subtype, "aggregate")
        self.add_operation(OperationKind.FINALIZE, subtype, node)
        has_box = any(item.get_field(fields.R_EXPR).kind == NodeKind.BOX_EXPR for item in node.f_assocs.children)
        if has_box or (node.f_ancestor_expr.is_present and not node.is_delta_aggregate):
            self.add_operation(OperationKind.INITIALIZE, subtype, node)

    def _add_read(self, node: Node, entity: Entity, tables: SemanticTables) -> None:
        access = classify_access(node, tables)
        if access.kind == AccessKind.SHAPE:
            return
        is_selector = (
            entity.kind in (EntityKind.COMPONENT, EntityKind.DISCRIMINANT) and get_full_name_node(node) != node
        )
        variable = entity if is_selector else find_root_object(node, tables)
        if variable is None:
            self.has_indirect_read = True
        elif variable not in self.reads:
            if is_volatile(variable):
                self.add_effect(EffectKind.external, node)
            if not is_selector and access.kind != AccessKind.ASSIGN:
                self.reads[variable] = node

    def _add_write(self, name: Node, tables: SemanticTables) -> None:
        variable = find_root_object(name, tables)
        if variable is None:
            self.add_effect(EffectKind.indirect_write, name)
        elif variable not in self.writes:
            if has_external_storage(variable):
                self.add_effect(EffectKind.external, name)
            self.writes[variable] = name

    def _add_call(self, call: Interpretation, tables: SemanticTables) -> None:
        node, callee = call.node, call.entity
        if call.kind == InterpretationKind.OPERATOR:
            if call.left is not None and call.right is not None:
                if is_dispatching_call(node, tables):
                    self.add_effect(EffectKind.unknown, node)
                else:
                    self.add_operation(OperationKind.COMPARE, call.left, node)
                    self.add_operation(OperationKind.FINALIZE, call.type, node)
            return
        if callee is not None and callee.kind == EntityKind.LITERAL:
            return
        is_predefined = is_predefined_entity(callee)
        for parameter, actual, mode in match_actuals(call):
            if not actual.is_present:
                if parameter is not None and parameter not in self._scanned_defaults:
                    self._scanned_defaults.add(parameter)
                    self._pending.append((parameter.decl.f_default_expr, parameter.scope.tables))
            elif mode != NodeKind.MODE_IN and not (is_predefined and call.kind == InterpretationKind.USER_INDEX):
                operand = get_interpretation(actual, tables)
                is_prefix = actual.parent.kind != NodeKind.PARAM_ASSOC
                if is_prefix and operand is not None and find_designated_subtype(operand.type, None) is not None:
                    self.add_effect(EffectKind.indirect_write, actual)
                else:
                    self._add_write(actual, tables)
        if callee is None:
            self.add_effect(EffectKind.unknown, node)
        elif not callee.decl.is_present and callee.symbol.endswith("image"):
            self._add_image(node, get_interpretation(match_actuals(call)[0][1], tables))
        else:
            is_dispatching = is_dispatching_call(node, tables)
            self.add_operation(OperationKind.DISPATCH if is_dispatching else OperationKind.CALL, callee, node)
            if not is_predefined:
                self.add_operation(OperationKind.FINALIZE, call.type, node)
