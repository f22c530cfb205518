"""Legality of iterators (RM 5.5.1, 5.5.2)."""

from adalyze.analysis.queries import nominal_subtypes
from adalyze.analysis.queries.diagnostics import DiagnosticCode
from adalyze.analysis.queries.model import UNKNOWN_TYPE, EntityKind, Type, TypeKind
from adalyze.analysis.queries.nominal_subtypes import NominalSubtype
from adalyze.analysis.queries.resolution import quote_node
from adalyze.analysis.queries.subprograms import is_same_type
from adalyze.analysis.queries.types import (
    find_type_aspects,
    get_ancestors,
    get_base_type,
    get_dereferenced_type,
    get_referenced_type,
    get_structure,
    get_type_kind,
    is_tagged,
)
from adalyze.checks import renamings
from adalyze.checks.checker import Checker
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node


def check_iterated_array(checker: Checker, spec: Node) -> None:
    """Check that the array of the iterator `spec` cannot cease to exist during the loop (RM 5.5.2(6.1))."""
    array = checker.find_interpretation(spec.f_iter_expr) if spec.f_loop_type.kind == NodeKind.ITER_TYPE_OF else None
    if array is None:
        return
    lookup_context = checker.get_lookup_context(spec)
    if get_type_kind(array.type, lookup_context) == TypeKind.ARRAY:
        if reason := renamings.explain_discriminant_dependence(checker, array, lookup_context):
            message = f"{quote_node(array.node)} cannot be iterated over: {reason}"
            checker.report_diagnostic(array.node, DiagnosticCode.RENAMING, message)


def check_iterator_aspect(checker: Checker, aspect: Node) -> None:
    """Check that Iterator_Element names a subtype, and is specified for an indexable type (RM 5.5.1(7-9))."""
    if aspect.f_id.symbol != "iterator_element":
        return
    container = checker.find_declared_entity(aspect.parent.parent.parent)
    element = checker.find_denoted_entity(aspect.f_expr)
    if element is not None and element.kind != EntityKind.TYPE:
        message = f"{quote_node(aspect.f_expr)} is not a subtype"
        checker.report_diagnostic(aspect.f_expr, DiagnosticCode.WRONG_KIND, message)
    elif isinstance(container, Type) and UNKNOWN_TYPE not in get_ancestors(container):
        is_indexable = find_type_aspects(container, "constant_indexing") or find_type_aspects(
            container, "variable_indexing"
        )
        if not is_indexable or not is_tagged(container, checker.get_lookup_context(aspect)):
            message = f"{quote_node(aspect.f_id)} needs a tagged type with Constant_Indexing or Variable_Indexing"
            checker.report_diagnostic(aspect.f_id, DiagnosticCode.WRONG_KIND, message)


def check_iterator_subtype(checker: Checker, spec: Node) -> None:
    """Check that the subtype indication of the array iterator `spec` matches the component subtype (RM 5.5.2(5))."""
    indication = spec.f_var_decl.f_id_type
    if indication.kind != NodeKind.SUBTYPE_INDICATION or spec.f_loop_type.kind != NodeKind.ITER_TYPE_OF:
        return
    container = checker.find_interpretation(spec.f_iter_expr)
    subtype = checker.find_denoted_entity(indication.f_name)
    if container is None or not isinstance(subtype, Type):
        return
    lookup_context = checker.get_lookup_context(spec)
    root_type = get_structure(get_dereferenced_type(container.type, lookup_context), lookup_context)
    if root_type.type_kind == TypeKind.ARRAY and get_base_type(get_referenced_type(root_type)) is not UNKNOWN_TYPE:
        component_subtype = NominalSubtype(
            get_referenced_type(root_type),
            root_type.definition.f_component_type.f_type_expr,
            root_type.scope.tables,
        )
        declared_subtype = NominalSubtype(subtype, indication, checker.tables)
        if not is_same_type(subtype, component_subtype.subtype) or not nominal_subtypes.are_statically_matching(
            declared_subtype, component_subtype
        ):
            component_text = quote_node(component_subtype.indication)
            message = f"{quote_node(indication)} is not the subtype of the components, {component_text}"
            checker.report_diagnostic(indication, DiagnosticCode.TYPE_MISMATCH, message)
