"""Verifies that each name and operator that survives a change denotes what it did, with the same type."""

import os
from typing import final

from adalyze.analysis.queries.default_actuals import collect_box_candidates, get_box_formals, get_defaulted_box_formals
from adalyze.analysis.queries.entry import Query, get_tree_tables
from adalyze.analysis.queries.model import Entity, Interpretation, InterpretationKind, Type, type_kinds
from adalyze.analysis.queries.resolution import find_cross_reference, get_interpretation, quote_node
from adalyze.analysis.queries.types import describe_type, get_base_type, get_specific_type, is_declared_in_standard
from adalyze.analysis.queries.visibility import get_defining_names, get_explicit_declaration, get_first_part
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.rewriting.verification.node_map import NodeMap
from adalyze.rewriting.verification.pragma_overloads import exclude_earlier_overloads
from adalyze.rewriting.verification.violations import Allowance, Intent, Violation
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node


@final
class BindingComparer:
    def __init__(self, node_map: NodeMap, intent: Intent) -> None:
        self._map = node_map
        self._intent = intent
        self._equivalents: dict[Entity, Entity] = {}
        self.violations: list[Violation] = []
        #: The names that no longer resolve. Most are consequences of another violation.
        self.unresolved_names: list[Violation] = []

    def compare_names(self, new_names: list[Node]) -> None:
        """Compare the single-token names `new_names` of the overlay with their originals."""
        for new_name in new_names:
            old_name = self._map.find_old_node(new_name) if new_name.symbol else NULL_NODE
            if old_name.is_present and not self._is_selector_of_new_callee(new_name):
                self._compare_name(old_name, new_name)

    def compare_default_actuals(self, new_instantiations: list[Node]) -> None:
        """Compare the actuals of `is <>` formals, which are looked up by name without any token (RM 12.6(10))."""
        for new_instantiation in new_instantiations:
            new_name = get_defining_names(new_instantiation)[0]
            old_instance, new_instance = _resolve_name(self._map.find_old_node(new_name))[0], _resolve_name(new_name)[0]
            if old_instance is None or new_instance is None:
                continue
            new_formals = {self._map.find_old_node(formal.name): formal for formal in get_box_formals(new_instance)}
            defaulted_formals = get_defaulted_box_formals(old_instance) + get_defaulted_box_formals(new_instance)
            for old_formal in get_box_formals(old_instance):
                new_formal = new_formals.get(old_formal.name)
                if new_formal is not None and (old_formal in defaulted_formals or new_formal in defaulted_formals):
                    old_actual = _find_actual(old_formal, old_instance)
                    if not self.is_same_entity(old_actual, _find_actual(new_formal, new_instance)):
                        message = (
                            f"this instance would have another default actual for {quote_node(old_formal.name)} (is <>)"
                        )
                        self.violations.append(
                            self._create_violation(new_instantiation, message, Allowance.bindings, old_actual)
                        )

    def _compare_name(self, old_name: Node, new_name: Node) -> None:
        old_entity, old = _resolve_name(old_name)
        if old_entity is None and old is None:
            return  # An unresolved name may become resolved.
        new_entity, new = _resolve_name(new_name)
        if new_entity is None and new is None:
            message = f"{quote_node(new_name)} would be hidden, ambiguous or not visible here"
            self.unresolved_names.append(self._create_violation(new_name, message, None, old_entity))
        elif self._denotes_same_entities(old_entity, old, new_entity, new):
            if old is not None and new is not None:
                self._compare_types(new_name, old, new, old_entity)
        elif not self._is_redirected(old_entity, new_entity) and not self._is_revealed_operator(old_entity, old):
            message = f"{quote_node(new_name)} would come to denote {self.describe_entity(new_entity)}"
            self.violations.append(self._create_violation(new_name, message, Allowance.bindings, old_entity))

    def _denotes_same_entities(
        self,
        old_entity: Entity | None,
        old: Interpretation | None,
        new_entity: Entity | None,
        new: Interpretation | None,
    ) -> bool:
        if old is None or new is None or not old.candidates or not new.candidates:
            return self.is_same_entity(old_entity, new_entity)
        # A name in a pragma denotes several overloads. It may lose some, but must not gain any.
        old_overloads = [get_explicit_declaration(candidate).name for candidate in old.candidates]
        new_overloads = [get_explicit_declaration(candidate).name for candidate in new.candidates]
        return all(
            any(self._is_same_declaration(old_overload, new_overload) for old_overload in old_overloads)
            for new_overload in exclude_earlier_overloads(new.node, new_overloads)
        )

    def _compare_types(self, new_name: Node, old: Interpretation, new: Interpretation, entity: Entity | None) -> None:
        if not (old.is_value and new.is_value):
            return
        pairs: list[tuple[Type | None, Type | None]] = [(old.type, new.type)]
        if old.kind == InterpretationKind.OPERATOR and new.kind == InterpretationKind.OPERATOR:
            pairs += [(old.left, new.left), (old.right, new.right)]
        for old_type, new_type in pairs:
            if old_type is not None and new_type is not None and not self._is_same_type(old_type, new_type):
                subject = "operate on" if entity is None else "have"
                message = (
                    f"{quote_node(new_name)} would {subject} {describe_type(new_type)} "
                    f"instead of {describe_type(old_type)}"
                )
                self.violations.append(self._create_violation(new_name, message, Allowance.types, entity))
                return

    def _is_same_type(self, old_type: Type, new_type: Type) -> bool:
        if _has_no_identity(old_type) or _has_no_identity(new_type):
            return True
        old_base, new_base = get_base_type(old_type), get_base_type(new_type)
        old_specific, new_specific = get_specific_type(old_base), get_specific_type(new_base)
        if (old_specific is old_base) != (new_specific is new_base):
            return False
        if old_specific.name.is_present and new_specific.name.is_present:
            return self.is_same_entity(old_specific, new_specific)
        return old_specific.type_kind == new_specific.type_kind

    def is_same_entity(self, old: Entity | None, new: Entity | None) -> bool:
        """Return whether `new` is the overlay's entity for `old`, in the same generic instance."""
        if old is None or new is None:
            return old is new
        if self._equivalents.get(old) is new:
            return True
        is_same = self._is_same_declaration(old.name, new.name) and self.is_same_entity(
            old.scope.tables.instance, new.scope.tables.instance
        )
        if is_same:
            self._equivalents[old] = new
        return is_same

    def _is_same_declaration(self, old_name: Node, new_name: Node) -> bool:
        origin = self._map.find_old_node(new_name)
        if origin == old_name:
            return True
        # The change may insert or delete the first part of the entity, or write its defining name anew.
        survivor = self._map.find_new_node(old_name)
        if survivor.is_present:
            return _find_first_part_name(survivor) == new_name
        return _find_first_part_name(origin) == old_name if origin.is_present else old_name.symbol == new_name.symbol

    def _is_redirected(self, old: Entity | None, new: Entity | None) -> bool:
        return (
            old is not None
            and new is not None
            and old.name in self._intent.redirected_names
            and not self._map.find_old_node(new.name).is_present
        )

    def _is_revealed_operator(self, old_entity: Entity | None, old: Interpretation | None) -> bool:
        """Return whether a repair may make visible the declared operator for which a predefined one was assumed."""
        is_predefined = old is not None and old.kind == InterpretationKind.OPERATOR and old_entity is None
        return is_predefined and self._intent.repairs_errors

    def _is_selector_of_new_callee(self, new_name: Node) -> bool:
        """Return whether `new_name` names a formal of a subprogram or generic whose name the change inserts."""
        association = new_name.parent
        if association.kind != NodeKind.PARAM_ASSOC or association.f_designator != new_name:
            return False
        call = association.parent.parent
        callee = call.f_name if call.kind == NodeKind.CALL_EXPR else NULL_NODE
        for field in (fields.GENERIC_PKG_NAME, fields.GENERIC_SUBP_NAME):
            callee = callee if callee.is_present else call.get_field(field)
        callee = callee.f_suffix if callee.kind == NodeKind.DOTTED_NAME else callee
        return callee.is_base_id and not self._map.find_old_node(callee).is_present

    def describe_entity(self, new_entity: Entity | None) -> str:
        """Describe `new_entity` by the location of its declaration in the original text."""
        if new_entity is None or not new_entity.name.is_present or is_declared_in_standard(new_entity):
            return "a predefined declaration"
        old_name = self._map.find_old_node(new_entity.name)
        if not old_name.is_present:
            return "a declaration that the change inserts"
        line, column = old_name.tree.tokens.get_line_column(old_name.span[0])
        adjective = "" if old_name.symbol == new_entity.symbol else "renamed "
        return f"the {adjective}declaration at {os.path.basename(old_name.tree.filename)}:{line}:{column}"

    def _create_violation(
        self, new_name: Node, message: str, kind: Allowance | None, cause: Entity | None
    ) -> Violation:
        return Violation(
            self._map.get_old_tree(new_name.tree),
            self._map.get_old_offset(new_name.tree, new_name.first),
            message,
            kind,
            NULL_NODE if cause is None else cause.name,
        )


def _has_no_identity(subtype: Type) -> bool:
    """Return whether `subtype` is that of a literal or static expression, which the context converts implicitly."""
    return type_kinds.is_universal(subtype.type_kind) or type_kinds.is_placeholder(subtype.type_kind)


def _resolve_name(name: Node) -> tuple[Entity | None, Interpretation | None]:
    """Return the first declaration and the interpretation of `name`. Both are None if it does not resolve."""
    if not name.is_present:
        return None, None
    tables = get_tree_tables(name)
    try:
        with Query(tables.program):
            entity = find_cross_reference(name, tables)
            interpretation = get_interpretation(name, tables)
    except PropertyEvaluationError:
        return None, None
    if interpretation is not None and interpretation.kind == InterpretationKind.FAILED:
        return None, None
    return entity, interpretation


def _find_first_part_name(name: Node) -> Node:
    entity, _ = _resolve_name(name)
    return NULL_NODE if entity is None else get_first_part(entity).name


def _find_actual(formal: Entity, instance: Entity) -> Entity | None:
    """Return the actual of the `is <>` formal `formal`: None if it is predefined, and `formal` if it is ambiguous."""
    explicit_actual = formal.scope.tables.actuals.get(formal.name)
    if explicit_actual is not None:
        return _resolve_name(explicit_actual)[0]
    candidates = {get_explicit_declaration(candidate) for candidate in collect_box_candidates(formal, instance)}
    return None if not candidates else candidates.pop() if len(candidates) == 1 else formal
