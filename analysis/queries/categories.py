"""The category and the spelling of a declared name."""

from enum import StrEnum

from adalyze.analysis.queries.model import Entity, EntityKind
from adalyze.analysis.queries.visibility import BINDING_RULES
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node


class Category(StrEnum):
    """The kinds of names that an editor distinguishes."""

    package = "package"
    subprogram = "subprogram"
    entry = "entry"
    type = "type"
    record = "record"
    tagged = "tagged"
    interface = "interface"
    enumeration = "enumeration"
    formal_type = "formal_type"
    concurrent = "concurrent"
    literal = "literal"
    variable = "variable"
    constant = "constant"
    parameter = "parameter"
    component = "component"
    exception = "exception"
    label = "label"
    #: The name of an attribute, an aspect or a pragma.
    attribute = "attribute"
    keyword = "keyword"


_CATEGORY_BY_DECLARATION = {
    **dict.fromkeys(
        (NodeKind.PACKAGE_BODY, NodeKind.PACKAGE_BODY_STUB, NodeKind.GENERIC_PACKAGE_INTERNAL), Category.package
    ),
    **dict.fromkeys((NodeKind.ENTRY_BODY, NodeKind.ACCEPT_STMT_BODY, NodeKind.ACCEPT_STMT_WITH_STMTS), Category.entry),
    **dict.fromkeys(
        (NodeKind.TASK_TYPE_DECL, NodeKind.SINGLE_TASK_TYPE_DECL, NodeKind.TASK_BODY, NodeKind.TASK_BODY_STUB),
        Category.concurrent,
    ),
    **dict.fromkeys((NodeKind.PROTECTED_TYPE_DECL, NodeKind.SINGLE_PROTECTED_DECL), Category.concurrent),
    **dict.fromkeys((NodeKind.PROTECTED_BODY, NodeKind.PROTECTED_BODY_STUB), Category.concurrent),
    **dict.fromkeys((NodeKind.FORMAL_TYPE_DECL, NodeKind.INCOMPLETE_FORMAL_TYPE_DECL), Category.formal_type),
    NodeKind.GENERIC_SUBP_INTERNAL: Category.subprogram,
    NodeKind.NAMED_STMT: Category.label,
}
_CATEGORY_BY_ENTITY = {
    **dict.fromkeys((EntityKind.PACKAGE, EntityKind.GENERIC_PACKAGE), Category.package),
    **dict.fromkeys((EntityKind.SUBPROGRAM, EntityKind.GENERIC_SUBPROGRAM), Category.subprogram),
    **dict.fromkeys((EntityKind.COMPONENT, EntityKind.DISCRIMINANT), Category.component),
    **dict.fromkeys((EntityKind.LABEL, EntityKind.STATEMENT), Category.label),
    EntityKind.NUMBER: Category.constant,
    EntityKind.PARAMETER: Category.parameter,
    EntityKind.EXCEPTION: Category.exception,
    EntityKind.ENTRY: Category.entry,
    EntityKind.LITERAL: Category.literal,
}
_CATEGORY_BY_DEFINITION = {
    NodeKind.ENUM_TYPE_DEF: Category.enumeration,
    NodeKind.INTERFACE_TYPE_DEF: Category.interface,
    NodeKind.RECORD_TYPE_DEF: Category.record,
}


def get_category(decl: Node) -> Category:
    """Return the category of `decl`, using only its syntax."""
    if decl.kind in _CATEGORY_BY_DECLARATION:
        return _CATEGORY_BY_DECLARATION[decl.kind]
    entity_kind = BINDING_RULES[decl.kind].entity_kind
    if entity_kind != EntityKind.TYPE:
        is_constant = decl.get_field(fields.HAS_CONSTANT).kind == NodeKind.CONSTANT_PRESENT
        default = Category.constant if is_constant else Category.variable
        return default if entity_kind is None else _CATEGORY_BY_ENTITY.get(entity_kind, default)
    definition = decl.get_field(fields.TYPE_DEF)
    is_extension = (
        definition.get_field(fields.RECORD_EXTENSION).is_present
        or definition.get_field(fields.HAS_WITH_PRIVATE).kind == NodeKind.WITH_PRIVATE_PRESENT
    )
    if is_extension or definition.get_field(fields.HAS_TAGGED).kind == NodeKind.TAGGED_PRESENT:
        return Category.tagged
    return _CATEGORY_BY_DEFINITION.get(definition.kind, Category.type)


def get_declared_spelling(entity: Entity) -> str:
    """Return the simple name of `entity` with its declared casing, without parent unit names."""
    return entity.name.tree.tokens.get_spelling(entity.name.last) if entity.name.is_present else entity.symbol
