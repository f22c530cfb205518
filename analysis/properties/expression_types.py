"""The type and the expected type of an expression, in Libadalang's conventions.

The resolver follows RM 8.6, which leaves the subtype open and defines no expected type for a prefix. Libadalang's
choices are the rules of this module.
"""

from adalyze.analysis.properties import adapters
from adalyze.analysis.properties.registry import node_property
from adalyze.analysis.queries.aspect_items import get_target_names
from adalyze.analysis.queries.constant_views import get_type_before_dereference
from adalyze.analysis.queries.derivation import get_actual_type, skip_incomplete_view
from adalyze.analysis.queries.enclosing import find_enclosing
from adalyze.analysis.queries.model import (
    NULL_SCOPE,
    UNIVERSAL_INTEGER,
    UNIVERSAL_REAL,
    UNKNOWN_TYPE,
    Builtin,
    EntityKind,
    Interpretation,
    InterpretationKind,
    SemanticTables,
    Type,
    TypeKind,
    type_kinds,
)
from adalyze.analysis.queries.resolution import ASPECT_RULES, get_interpretation
from adalyze.analysis.queries.subprograms import get_parameter_type, get_profile
from adalyze.analysis.queries.types import (
    get_attribute_subtype,
    get_nominal_subtype,
    get_referenced_type,
    get_visible_view,
)
from adalyze.analysis.queries.visibility import get_lookup_context, get_standard_type
from adalyze.syntax import fields, node_classes, nodes as N
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node
from adalyze.syntax.wrapping import unwrap

# Type marks that are the prefix of these attributes are resolved like expressions, and have the type that they denote.
_TYPED_PREFIX_ATTRIBUTES = frozenset(
    "alignment external_tag passed_by_reference preelaborable_initialization type_class type_key".split()
)
_VALUE_ATTRIBUTES = ("value", "wide_value", "wide_wide_value")
_ACCESS_ATTRIBUTES = ("access", "unchecked_access", "unrestricted_access")
_DIMENSION_ATTRIBUTES = ("first", "last", "length", "range")
_CHOICE_LISTS = (NodeKind.ALTERNATIVES_LIST, NodeKind.EXPR_ALTERNATIVES_LIST)
_CONDITIONALS = (NodeKind.IF_EXPR, NodeKind.CASE_EXPR)
_OPERATIONS = (NodeKind.BIN_OP, NodeKind.RELATION_OP, NodeKind.UN_OP, NodeKind.CONCAT_OP, NodeKind.CONCAT_OPERAND)
# An expression directly in one of these is resolved without context, as far as Libadalang reports.
_CONTEXT_FREE_PARENTS = (
    NodeKind.CASE_STMT,
    NodeKind.CASE_EXPR,
    *node_classes.VARIANT_PART.members,
    NodeKind.MEMBERSHIP_EXPR,
    NodeKind.AT_CLAUSE,
)
_CONTEXT_FREE_ASPECTS = ("default_initial_condition", "size")
_ASSOCIATION_KINDS = KindSet(NodeKind.AGGREGATE_ASSOC)
_ROOT_TYPE_NAMES = {TypeKind.UNIVERSAL_INTEGER: "root_integer", TypeKind.UNIVERSAL_REAL: "root_real"}


def get_named_base(subtype: Type) -> Type:
    """Return the end of the chain of subtype declarations that starts at `subtype`: a type, or a `'Base`."""
    subtype = get_actual_type(subtype)
    while subtype.type_kind == TypeKind.SUBTYPE and subtype.decl.is_present:
        subtype = get_actual_type(get_referenced_type(subtype))
    return subtype


def _get_operator_type(subtype: Type, tables: SemanticTables) -> Type:
    """Return the type that the profile of a predefined operator has for `subtype` (RM 4.5(9), 3.4.1(8))."""
    root_name = _ROOT_TYPE_NAMES.get(subtype.type_kind)
    return get_named_base(subtype) if root_name is None else get_standard_type(tables, root_name)


def _find_definition_range_type(node: Node) -> Type | None:
    """Return the universal type of the range `node` if it is that of a numeric type definition."""
    definition = node.parent.parent
    if node.parent.kind != NodeKind.RANGE_SPEC or not definition.is_type_def:
        return None
    return UNIVERSAL_INTEGER if definition.kind == NodeKind.SIGNED_INT_TYPE_DEF else UNIVERSAL_REAL


def _get_argument_owner(node: Node, tables: SemanticTables) -> Interpretation | None:
    """Return the call, indexing or attribute of which `node` is an argument."""
    if node.parent.kind == NodeKind.PARAM_ASSOC:
        return tables.interpretations.get(node.parent.parent.parent) if node.parent.f_r_expr == node else None
    is_suffix = node.parent.kind == NodeKind.CALL_EXPR and node.parent.f_suffix == node
    return tables.interpretations.get(node.parent) if is_suffix else None


def _is_slice_range(node: Node, tables: SemanticTables) -> bool:
    owner = _get_argument_owner(node, tables)
    return owner is not None and owner.kind == InterpretationKind.SLICE


def _get_range_type(interpretation: Interpretation, tables: SemanticTables) -> Type:
    parent = interpretation.node.parent
    if parent.kind == NodeKind.RANGE_SPEC or type_kinds.is_universal(interpretation.type.type_kind):
        return _get_operator_type(interpretation.type, tables)
    return interpretation.type


def _is_type_mark_typed(node: Node, tables: SemanticTables) -> bool:
    parent = node.parent
    if parent.kind == NodeKind.ATTRIBUTE_REF:
        return (node.kind != NodeKind.ATTRIBUTE_REF and parent.f_attribute.symbol in _TYPED_PREFIX_ATTRIBUTES) or (
            parent.parent.get_field(fields.ATTRIBUTE_EXPR) == parent
        )
    return (
        parent.get_field(fields.ITER_EXPR) == node
        or parent.kind in _CHOICE_LISTS
        or parent.parent.kind in (NodeKind.TASK_DEF, NodeKind.PROTECTED_TYPE_DECL, NodeKind.SINGLE_PROTECTED_DECL)
        or _is_slice_range(node, tables)
    )


def _names_entity(name: Node) -> bool:
    """Return whether `name` identifies an entity for a pragma or an aspect, and so is not an expression."""
    parent = name.parent
    if parent.kind == NodeKind.ASPECT_ASSOC:
        return ASPECT_RULES.get(parent.f_id.symbol) == "name"
    return parent.kind == NodeKind.PRAGMA_ARGUMENT_ASSOC and name in get_target_names(parent.parent.parent)


def _find_name_type(interpretation: Interpretation, tables: SemanticTables) -> Type | None:
    """Return the type of a name that is not a value."""
    node, entity = interpretation.node, interpretation.entity
    if isinstance(entity, Type):
        is_current_instance = node.parent.kind == NodeKind.DOTTED_NAME and node.parent.f_prefix == node
        return entity if is_current_instance or _is_type_mark_typed(node, tables) else None
    association = find_enclosing(node, _ASSOCIATION_KINDS)
    if entity is not None and entity.is_object and association.parent.parent.is_delta_aggregate:
        return get_nominal_subtype(entity)
    return None


def _find_access_type(interpretation: Interpretation) -> Type:
    """Return the type of an access attribute: anonymous, unless the context expects a named or explicit one."""
    access_type, placeholder = interpretation.type, interpretation.left
    is_prefix = interpretation.node.parent.get_field(fields.PREFIX) == interpretation.node
    return placeholder if is_prefix and placeholder is not None else access_type


def _find_type(node: Node, tables: SemanticTables) -> Type | None:
    while node.kind == NodeKind.PAREN_EXPR and node.f_expr.kind in (*_OPERATIONS, *_CONDITIONALS, NodeKind.PAREN_EXPR):
        node = node.f_expr
    if node.is_op or node.kind == NodeKind.CASE_EXPR_ALTERNATIVE:
        return None
    interpretation = get_interpretation(node, tables)
    if (universal_type := _find_definition_range_type(node)) is not None:
        return universal_type
    if node.parent.get_field(fields.ATTRIBUTE_EXPR) == node and node.f_attribute.symbol == "address":
        specified = get_interpretation(node.parent.f_expr, tables)
        return None if specified is None else specified.expected
    if interpretation is None or node.parent.get_field(fields.ATTRIBUTE) == node:
        return None
    node, subtype = interpretation.node, interpretation.type
    if interpretation.kind == InterpretationKind.RANGE:
        is_untyped = node.kind == NodeKind.BIN_OP and _is_slice_range(node, tables)
        return None if is_untyped else _get_range_type(interpretation, tables)
    if _names_entity(node):
        return None
    if not interpretation.is_value:
        return _find_name_type(interpretation, tables)
    if interpretation.kind in (InterpretationKind.OPERATOR, InterpretationKind.OPERATOR_NAME):
        return _get_operator_type(subtype, tables)
    if node.kind in _CONDITIONALS:
        return _get_conditional_type(interpretation)
    if node.is_base_aggregate and interpretation.left is not None:
        return None  # A subaggregate has no type (RM 4.3.3(6)).
    if node.kind == NodeKind.ATTRIBUTE_REF:
        if interpretation.kind == InterpretationKind.CALLABLE and node.parent.kind == NodeKind.CALL_EXPR:
            return None
        if node.f_attribute.symbol in _ACCESS_ATTRIBUTES:
            return _find_access_type(interpretation)
    if isinstance(interpretation.entity, Builtin) and interpretation.entity.symbol in _VALUE_ATTRIBUTES:
        return get_attribute_subtype(subtype, "base")
    if isinstance(interpretation.entity, Builtin):
        return get_named_base(subtype)
    if node.kind == NodeKind.STRING_LITERAL and node.parent.kind in _OPERATIONS:
        return get_named_base(subtype)
    if node.kind == NodeKind.EXPLICIT_DEREF and subtype.is_partial:
        return get_visible_view(subtype, get_lookup_context(node, tables))
    return get_type_before_dereference(interpretation)


def _get_conditional_type(conditional: Interpretation) -> Type:
    expected = conditional.expected
    has_specific_context = expected is not None and expected.scope is not NULL_SCOPE
    return get_named_base(expected if expected is not None and has_specific_context else conditional.type)


def _find_selector_prefix_type(selection: Interpretation, prefix: Interpretation) -> Type | None:
    """Return the type that the selector of `selection` requires of its `prefix`."""
    entity = selection.entity
    if entity is None:
        return None
    if selection.kind == InterpretationKind.PREFIXED:
        is_call = selection.node.parent.kind not in (NodeKind.RENAMING_CLAUSE, NodeKind.REQUEUE_STMT)
        return get_parameter_type(get_profile(entity), 0) if is_call else None
    owner = entity.scope.owner
    is_component = entity.kind in (EntityKind.COMPONENT, EntityKind.DISCRIMINANT)
    return owner if is_component and isinstance(owner, Type) else None


def _find_prefix_expected_type(prefix: Interpretation, tables: SemanticTables) -> Type | None:
    parent = prefix.node.parent
    outer = tables.interpretations.get(parent)
    if outer is None:
        return None
    if parent.kind == NodeKind.DOTTED_NAME:
        return _find_selector_prefix_type(outer, prefix)
    if parent.kind == NodeKind.EXPLICIT_DEREF:
        return prefix.left or prefix.type if prefix.node.kind == NodeKind.ATTRIBUTE_REF else prefix.type
    attribute = parent.get_field(fields.ATTRIBUTE).symbol
    if attribute in ("old", "loop_entry"):
        return _find_expected_type(parent, tables)
    return prefix.type if attribute in _ACCESS_ATTRIBUTES and prefix.is_value else None


def _is_context_free(interpretation: Interpretation, tables: SemanticTables) -> bool:
    node = interpretation.node
    parent = node.parent
    if parent.kind in _CONTEXT_FREE_PARENTS or parent.get_field(fields.ANCESTOR_EXPR) == node:
        operand = node.f_expr if node.kind == NodeKind.PAREN_EXPR else node
        return operand.kind != NodeKind.CASE_EXPR
    if parent.kind == NodeKind.FOR_LOOP_SPEC:
        is_index_range = parent.parent.kind == NodeKind.ITERATED_ASSOC and not interpretation.is_value
        return node.kind != NodeKind.BIN_OP and not is_index_range
    if parent.kind == NodeKind.ASPECT_ASSOC:
        return parent.f_id.symbol in _CONTEXT_FREE_ASPECTS
    owner = _get_argument_owner(node, tables)
    if owner is None:
        return parent.parent.kind == NodeKind.ABORT_STMT
    if owner.kind == InterpretationKind.SLICE:
        return node.kind != NodeKind.BIN_OP
    return owner.node.get_field(fields.ATTRIBUTE).symbol in _DIMENSION_ATTRIBUTES


def _find_enclosing_conditional(node: Node) -> Node:
    """Return the conditional expression of which `node` is a dependent expression, or NULL_NODE."""
    parent = node.parent
    if parent.kind == NodeKind.CASE_EXPR_ALTERNATIVE or (
        parent.kind == NodeKind.ELSIF_EXPR_PART and parent.f_then_expr == node
    ):
        return parent.parent.parent
    return parent if parent.kind == NodeKind.IF_EXPR and parent.f_cond_expr != node else NULL_NODE


def _find_expected_type(node: Node, tables: SemanticTables) -> Type | None:
    if node.is_op or node.kind == NodeKind.CASE_EXPR_ALTERNATIVE:
        return None
    interpretation = get_interpretation(node, tables)
    if (universal_type := _find_definition_range_type(node)) is not None:
        return universal_type
    if interpretation is None:
        return None
    while interpretation is not None and interpretation.node.parent.kind == NodeKind.PAREN_EXPR:
        interpretation = tables.interpretations.get(interpretation.node.parent)
    if interpretation is None or _is_context_free(interpretation, tables):
        return None
    node, expected = interpretation.node, interpretation.expected
    parent = node.parent
    if parent.get_field(fields.PREFIX) == node and parent.kind != NodeKind.QUAL_EXPR:
        return _find_prefix_expected_type(interpretation, tables)
    if expected is None or expected is UNKNOWN_TYPE:
        return None
    if (conditional := tables.interpretations.get(_find_enclosing_conditional(node))) is not None:
        return _get_conditional_type(conditional)
    if interpretation.kind == InterpretationKind.RANGE:
        return _get_range_type(interpretation, tables)
    operation = tables.interpretations.get(_find_operation(node))
    if operation is not None and operation.kind == InterpretationKind.OPERATOR:
        return _get_operator_type(expected, tables)
    if operation is not None and operation.kind == InterpretationKind.RANGE:
        return _get_range_type(operation, tables)
    if (universal_type := _find_definition_range_type(parent)) is not None:
        return universal_type
    if expected.type_kind == TypeKind.ANY_BOOLEAN and node.kind not in _OPERATIONS:
        return get_standard_type(tables, "boolean")
    if expected.is_partial and parent.kind == NodeKind.PARAM_ASSOC:
        return get_visible_view(expected, get_lookup_context(node, tables))
    return interpretation.type if type_kinds.is_expected_class(expected.type_kind) else expected


def _find_operation(operand: Node) -> Node:
    """Return the operation or the call of which `operand` is an operand, or NULL_NODE."""
    parent = operand.parent
    if operand.kind == NodeKind.CONCAT_OPERAND:
        return parent.parent
    if parent.kind == NodeKind.CONCAT_OP:
        return parent.f_other_operands.get_child(0)
    if parent.kind == NodeKind.PARAM_ASSOC:
        return parent.parent.parent
    return parent if parent.kind in _OPERATIONS else NULL_NODE


def _to_expression_type_decl(subtype: Type | None, expr: N.Expr) -> N.BaseTypeDecl | None:
    if subtype is None:
        return None
    subtype = get_actual_type(subtype)
    if subtype.type_kind == TypeKind.SUBTYPE and not subtype.decl.is_present:
        base = get_referenced_type(subtype)
        if base.type_kind in (TypeKind.ENUMERATION, TypeKind.MODULAR, TypeKind.FLOAT):
            subtype = base  # The first subtype represents the 'Base of these types.
    if subtype.type_kind == TypeKind.INCOMPLETE:
        subtype = skip_incomplete_view(subtype)
    return adapters.to_type_decl(subtype, expr)


@node_property("p_expression_type")
def find_expression_type(expr: N.Expr) -> N.BaseTypeDecl | None:
    """The type of this expression, as the subtype that its declaration names.

    A numeric literal has a universal type: see `p_expected_expression_type`. A predefined operation has the base type,
    or `root_integer` or `root_real`. A name with Implicit_Dereference has the reference type. None for an operator
    node, a subaggregate, the range of a slice, a name that is not a value, and an expression that does not resolve.
    """
    if expr.is_synthetic:
        return None
    return _to_expression_type_decl(_find_type(unwrap(expr), adapters.get_node_tables(expr)), expr)


@node_property("p_expected_expression_type")
def find_expected_expression_type(expr: N.Expr) -> N.BaseTypeDecl | None:
    """The expected type of this expression (RM 8.6); None if its context has none, as for the selector of a `case`.

    For the prefix of a component, it is the type that declares the component. For the prefix of a call, it is the type
    of the first parameter. For a condition, it is Boolean.
    """
    if expr.is_synthetic:
        return None
    return _to_expression_type_decl(_find_expected_type(unwrap(expr), adapters.get_node_tables(expr)), expr)
