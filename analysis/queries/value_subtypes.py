"""The named subtype to which the value of a name is known to belong (RM 3.3(23))."""

from adalyze.analysis.queries.generics import is_formal
from adalyze.analysis.queries.model import (
    Entity,
    EntityKind,
    Inherited,
    InterpretationKind,
    SemanticTables,
    Type,
    TypeKind,
    type_kinds,
)
from adalyze.analysis.queries.nominal_subtypes import (
    find_renamed_interpretation,
    find_valid_interpretation,
    get_nominal_subtype,
)
from adalyze.analysis.queries.types import get_dereferenced_type, get_structure, get_type_kind
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node


def find_value_subtype(name: Node, tables: SemanticTables) -> Type | None:
    """Return the nominal subtype of `name` without an explicit constraint; None if only its type is known."""
    interpretation = find_valid_interpretation(name, tables)
    if interpretation is None or not interpretation.is_value:
        return None
    if name.kind == NodeKind.QUAL_EXPR or interpretation.kind == InterpretationKind.CONVERSION:
        mark = name.f_prefix if name.kind == NodeKind.QUAL_EXPR else name.f_name
        return None if _mentions_base(mark) else interpretation.type
    entity = interpretation.entity
    if entity is not None and _takes_subtype_from_elsewhere(entity):
        return None
    if entity is not None and entity.kind == EntityKind.LOOP_PARAMETER:
        return interpretation.type if _iterates_over_named_subtype(entity) else None
    nominal = get_nominal_subtype(interpretation, tables)
    if nominal.indication.is_present:
        return None if _mentions_base(nominal.indication) else nominal.subtype
    # A scalar or array result of an operator, an attribute or a slice need not satisfy the constraint of its type.
    kind = get_type_kind(nominal.subtype, None)
    return None if type_kinds.is_scalar(kind) or kind == TypeKind.ARRAY else nominal.subtype


def _mentions_base(node: Node) -> bool:
    attributes = [node, *node.find_descendants(NodeKind.ATTRIBUTE_REF)] if node.is_present else []
    return any(attribute.get_field(fields.ATTRIBUTE).symbol == "base" for attribute in attributes)


def _takes_subtype_from_elsewhere(entity: Entity) -> bool:
    """An inherited function has its parent's result subtype (RM 3.4(18)), and a formal that of its actual."""
    if isinstance(entity, Inherited):
        return True
    if not entity.decl.is_present or not is_formal(entity) or find_renamed_interpretation(entity) is not None:
        return False
    return entity.kind == EntityKind.SUBPROGRAM or entity.decl.get_field(fields.MODE).kind == NodeKind.MODE_IN_OUT


def _iterates_over_named_subtype(parameter: Entity) -> bool:
    spec = parameter.decl.parent
    domain = spec.get_field(fields.ITER_EXPR)
    if spec.get_field(fields.LOOP_TYPE).kind != NodeKind.ITER_TYPE_OF:
        return domain.kind != NodeKind.BIN_OP and not _mentions_base(domain)
    iterable = find_valid_interpretation(domain, parameter.scope.tables)
    structure = None if iterable is None else get_structure(get_dereferenced_type(iterable.type, None), None)
    return structure is not None and not _mentions_base(structure.definition.get_field(fields.COMPONENT_TYPE))
