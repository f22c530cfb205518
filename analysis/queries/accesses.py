"""How a name accesses the object that it denotes (RM 3.3), and which declared object contains a subcomponent."""

from enum import Enum, auto
from typing import Final, NamedTuple

from adalyze.analysis.queries.calls import get_mode, match_actuals
from adalyze.analysis.queries.generics import (
    find_instance_tables,
    is_formal,
    is_instantiation,
    match_generic_associations,
)
from adalyze.analysis.queries.model import Entity, EntityKind, Interpretation, InterpretationKind, SemanticTables
from adalyze.analysis.queries.resolution import get_actual_expression, get_arguments, get_interpretation
from adalyze.analysis.queries.subprograms import get_profile
from adalyze.analysis.queries.types import find_designated_subtype, get_nominal_subtype, is_declared_in_standard
from adalyze.analysis.queries.visibility import get_declared_entity, get_defining_names
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

ACCESS_ATTRIBUTES: Final = ("access", "unchecked_access", "unrestricted_access")
_BOUND_ATTRIBUTES: Final = ("first", "last", "length", "range")
_REPRESENTATION_ATTRIBUTES: Final = frozenset(
    """alignment bit bit_position component_size constrained first_bit has_same_storage initialized last_bit object_size
    overlaps_storage position size tag value_size valid valid_scalars""".split()
)


class AccessKind(Enum):
    NONE = auto()  # The name does not denote an object.
    READ = auto()
    ASSIGN = auto()
    OUT = auto()  # The actual of an `out` parameter.
    IN_OUT = auto()
    DEREFERENCE = auto()  # The value is read in order to access the object that it designates.
    SHAPE = auto()  # Only the bounds of a whole array are used, which no assignment changes.
    INSPECT = auto()  # An attribute that can depend on the value, but does not need one: 'Valid, 'Size.
    ACCESS = auto()  # The prefix of 'Access.
    ALIAS = auto()  # Another name can denote the object later: a renaming, 'Address, an aliased parameter.
    GENERIC_IN_OUT = auto()
    ITERATION = auto()  # The loop parameter of `for E of X` denotes each element.
    UNRESOLVED = auto()  # Part of a name or call that does not resolve.


class ObjectAccess(NamedTuple):
    kind: AccessKind
    #: Whether only a subcomponent or slice is accessed.
    is_partial: bool
    #: The longest name that denotes the object or a part of it.
    name: Node


def get_full_name_node(node: Node) -> Node:
    """Return the dotted name whose suffix is `node`, or `node` if there is none."""
    parent = node.parent
    return parent if parent.kind == NodeKind.DOTTED_NAME and parent.f_suffix == node else node


def classify_access(name: Node, tables: SemanticTables) -> ObjectAccess:
    """Return how the context of `name` accesses the object that it denotes. A designated object is not part of it."""
    name = get_full_name_node(name)
    interpretation = get_interpretation(name, tables)
    if interpretation is None or not _denotes_object(interpretation):
        return ObjectAccess(AccessKind.NONE, False, name)
    is_partial = False
    while True:
        if interpretation.through_reference and interpretation.kind != InterpretationKind.USER_INDEX:
            return ObjectAccess(AccessKind.DEREFERENCE, is_partial, name)
        parent = name.parent
        kind = parent.kind
        is_prefix = kind == NodeKind.DOTTED_NAME or (kind == NodeKind.CALL_EXPR and parent.f_name == name)
        enclosing_name = parent.parent.parent if kind == NodeKind.PARAM_ASSOC else parent
        outer = tables.interpretations.get(enclosing_name)
        if not is_prefix:
            if outer is None or kind != NodeKind.PARAM_ASSOC or outer.kind != InterpretationKind.CONVERSION:
                access_kind = _classify_context(name, interpretation, outer, tables)
                # The bounds of a component can depend on a discriminant, which an assignment can change.
                is_variable_shape = is_partial and access_kind == AccessKind.SHAPE
                return ObjectAccess(AccessKind.INSPECT if is_variable_shape else access_kind, is_partial, name)
        elif outer is None:
            return ObjectAccess(AccessKind.UNRESOLVED, is_partial, name)
        else:
            access_kind = _classify_prefix(interpretation, outer)
            if access_kind != AccessKind.NONE:
                return ObjectAccess(access_kind, is_partial, name)
            is_partial = True
        name, interpretation = enclosing_name, outer


def _denotes_object(interpretation: Interpretation) -> bool:
    kind = interpretation.kind
    if kind == InterpretationKind.VALUE:
        return interpretation.is_value
    return (
        kind == InterpretationKind.INDEX
        or kind == InterpretationKind.SLICE
        or kind == InterpretationKind.CONVERSION
        or kind == InterpretationKind.USER_INDEX
        or kind == InterpretationKind.DEREFERENCE
        or kind == InterpretationKind.FAILED
    )


def _classify_prefix(prefix: Interpretation, outer: Interpretation) -> AccessKind:
    """Return how `outer` accesses its `prefix`; NONE if it denotes a part of the same object."""
    is_access_value = find_designated_subtype(prefix.type, None) is not None
    callee = outer.entity
    if outer.kind == InterpretationKind.PREFIXED and callee is not None:
        parameters = get_profile(callee).parameters
        if parameters and find_designated_subtype(get_nominal_subtype(parameters[0]), None) is not None:
            return AccessKind.READ if is_access_value else AccessKind.ALIAS  # An implicit 'Access (RM 6.4(10.1)).
        if not is_access_value:
            return _classify_actual(parameters[0].decl if parameters else NULL_NODE, NodeKind.MODE_IN)
    if is_access_value or outer.kind == InterpretationKind.INDIRECT_CALL:
        return AccessKind.DEREFERENCE
    return AccessKind.NONE if _denotes_object(outer) else AccessKind.READ


def _classify_actual(formal_decl: Node, default_mode: NodeKind) -> AccessKind:
    mode = get_mode(formal_decl) if formal_decl.is_present else default_mode
    if mode == NodeKind.MODE_IN:
        is_aliased = formal_decl.get_field(fields.HAS_ALIASED).kind == NodeKind.ALIASED_PRESENT
        return AccessKind.ALIAS if is_aliased else AccessKind.READ
    return AccessKind.OUT if mode == NodeKind.MODE_OUT else AccessKind.IN_OUT


def _classify_context(
    name: Node, interpretation: Interpretation, outer: Interpretation | None, tables: SemanticTables
) -> AccessKind:
    parent = name.parent
    kind = parent.kind
    if kind == NodeKind.ASSIGN_STMT:
        return AccessKind.ASSIGN if parent.f_dest == name else AccessKind.READ
    if kind == NodeKind.EXPLICIT_DEREF:
        return AccessKind.DEREFERENCE
    if kind == NodeKind.RENAMING_CLAUSE:
        return AccessKind.ALIAS
    if kind == NodeKind.ATTRIBUTE_REF:
        return _classify_attribute_prefix(parent.f_attribute.symbol, interpretation)
    if kind == NodeKind.FOR_LOOP_SPEC and parent.f_loop_type.kind == NodeKind.ITER_TYPE_OF:
        is_access_value = find_designated_subtype(interpretation.type, None) is not None
        return AccessKind.DEREFERENCE if is_access_value else AccessKind.ITERATION
    if kind != NodeKind.PARAM_ASSOC:
        return AccessKind.READ
    call = parent.parent.parent
    if is_instantiation(call):
        formal = _find_generic_formal(parent, call, tables)
        if not formal.is_present:
            return AccessKind.UNRESOLVED
        return AccessKind.READ if get_mode(formal) == NodeKind.MODE_IN else AccessKind.GENERIC_IN_OUT
    if outer is None or outer.kind == InterpretationKind.FAILED:
        return AccessKind.UNRESOLVED
    if outer.kind == InterpretationKind.CALL or outer.kind == InterpretationKind.INDIRECT_CALL:
        for parameter, actual, mode in match_actuals(outer):
            if actual == name:
                return _classify_actual(NULL_NODE if parameter is None else parameter.decl, mode)
    return AccessKind.READ


def _classify_attribute_prefix(attribute: str, prefix: Interpretation) -> AccessKind:
    if attribute in ACCESS_ATTRIBUTES:
        return AccessKind.ACCESS
    if attribute == "address":
        return AccessKind.ALIAS
    if attribute not in _BOUND_ATTRIBUTES:
        return AccessKind.INSPECT if attribute in _REPRESENTATION_ATTRIBUTES else AccessKind.READ
    if find_designated_subtype(prefix.type, None) is not None:
        return AccessKind.DEREFERENCE  # RM 3.6.2(2)
    return AccessKind.SHAPE


def _find_generic_formal(association: Node, instantiation: Node, tables: SemanticTables) -> Node:
    names = get_defining_names(instantiation)
    instance = get_declared_entity(names[0], tables) if names else None
    instance_tables = None if instance is None else find_instance_tables(instance)
    generic = None if instance_tables is None else instance_tables.generic
    if generic is not None:
        for formal, candidate in match_generic_associations(instantiation, generic.decl):
            if candidate == association:
                return formal.parent.parent
    return NULL_NODE


def find_aliased_name(entity: Entity) -> tuple[Node, SemanticTables]:
    """Return the name of the object of which `entity` is a view or an element, with its tables; else NULL_NODE.

    This applies to a renaming, to the parameter of `for E of X`, and to a formal `in out` object in an instance.
    """
    decl, tables = entity.decl, entity.scope.tables
    if entity.kind == EntityKind.LOOP_PARAMETER:
        is_element = decl.parent.get_field(fields.LOOP_TYPE).kind == NodeKind.ITER_TYPE_OF
        return decl.parent.f_iter_expr if is_element else NULL_NODE, tables
    instance = tables.instance
    if instance is not None and is_formal(entity) and get_mode(decl) != NodeKind.MODE_IN:
        return tables.actuals.get(entity.name, NULL_NODE), instance.scope.tables
    return decl.get_field(fields.RENAMING_CLAUSE).f_renamed_object, tables


def find_root_object(name: Node, tables: SemanticTables) -> Entity | None:
    """Return the declared object that `name` denotes or is a part of, through renamings and view conversions.

    Return None for a designated object, a function result or a name that does not resolve.
    """
    visited: set[Entity] = set()
    is_prefix = False
    while True:
        interpretation = get_interpretation(name, tables)
        if interpretation is None or not _denotes_object(interpretation):
            return None
        kind, entity = interpretation.kind, interpretation.entity
        if is_prefix and find_designated_subtype(interpretation.type, None) is not None:
            return None
        if interpretation.through_reference and kind != InterpretationKind.USER_INDEX:
            return None
        is_prefix = kind != InterpretationKind.CONVERSION
        if kind == InterpretationKind.CONVERSION:
            name = get_actual_expression(get_arguments(name)[0])
        elif name.kind == NodeKind.CALL_EXPR:
            if kind == InterpretationKind.USER_INDEX and not is_predefined_entity(entity):
                return None  # Only the predefined containers are known to contain their elements.
            name = name.f_name
        elif entity is None or not entity.is_object or entity in visited:
            return None
        elif name.kind == NodeKind.DOTTED_NAME and _is_selected_component(name, tables):
            name = name.f_prefix
        else:
            visited.add(entity)
            name, tables = find_aliased_name(entity)
            if not name.is_present:
                return entity
            is_prefix = entity.kind == EntityKind.LOOP_PARAMETER


def _is_selected_component(name: Node, tables: SemanticTables) -> bool:
    prefix = tables.interpretations.get(name.f_prefix)
    return prefix is not None and prefix.is_value and prefix.kind != InterpretationKind.TYPE_MARK


def is_predefined_entity(entity: Entity | None) -> bool:
    """Return whether `entity` is declared in Standard or in a unit of the compiler's run-time library."""
    if entity is None or not entity.decl.is_present:
        return entity is not None
    tree = entity.decl.tree
    return is_declared_in_standard(entity) or bool(tree.unit.context.unit_provider.runtime.contains_file(tree.filename))
