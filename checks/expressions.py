"""Legality rules for aggregates, attributes and conversions that overload resolution does not enforce."""

from adalyze.analysis.queries import nominal_subtypes
from adalyze.analysis.queries.diagnostics import DiagnosticCode, describe_distinct_types
from adalyze.analysis.queries.generics import is_formal
from adalyze.analysis.queries.model import (
    Entity,
    EntityKind,
    InterpretationKind,
    Type,
    TypeKind,
    type_kinds,
)
from adalyze.analysis.queries.nominal_subtypes import NominalSubtype
from adalyze.analysis.queries.resolution import Resolver, find_complete_context, match_component_values, quote_node
from adalyze.analysis.queries.subprograms import get_profile
from adalyze.analysis.queries.types import (
    describe_type,
    find_type_aspects,
    get_dereferenced_type,
    get_structure,
    get_type_kind,
    is_tagged,
)
from adalyze.analysis.queries.visibility import get_first_part
from adalyze.checks import variables
from adalyze.checks.checker import Checker, add_declaration_note
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node, contains_symbol
from adalyze.syntax.wrapping import get_tree


def check_aggregate(checker: Checker, node: Node) -> None:
    interpretation = checker.find_interpretation(node)
    if (
        interpretation is None
        or type_kinds.is_placeholder(interpretation.type.type_kind)
        or node.parent.kind == NodeKind.UPDATE_ATTRIBUTE_REF
    ):
        return
    if checker.tables.diagnostics.get(find_complete_context(node)):
        return
    lookup_context = checker.get_lookup_context(node)
    root_type = get_structure(interpretation.type, lookup_context)
    associations = node.f_assocs.children
    choices = associations[-1].f_designators.children if associations else []
    if choices and choices[0].kind == NodeKind.OTHERS_DESIGNATOR:
        if root_type.type_kind == TypeKind.ARRAY and _lacks_index_constraint(checker, node, root_type):
            checker.report_diagnostic(choices[0], DiagnosticCode.CHOICES, "`others` needs a constrained array subtype")
    elif (
        root_type.type_kind == TypeKind.RECORD
        and not node.f_ancestor_expr.is_present
        and not find_type_aspects(interpretation.type, "aggregate")
    ):
        values = match_component_values(Resolver(lookup_context, []), node, interpretation.type)
        missing_components = [component for component, value in values if not value.is_present]
        if missing_components and all(len(member.scope.names[member.symbol]) == 1 for member, _ in values):
            names = ", ".join([quote_node(member.name) for member in missing_components[:5]])
            message = f"the aggregate has no value for {names}"
            diagnostic = checker.report_diagnostic(node, DiagnosticCode.TYPE_MISMATCH, message)
            add_declaration_note(diagnostic, missing_components[0], "the component")


def _lacks_index_constraint(checker: Checker, node: Node, array_type: Type) -> bool:
    """Return whether the array aggregate `node` has no applicable index constraint (RM 4.3.3(10-15)).

    Only initial values, defaults, results of expression functions and qualified expressions are examined.
    """
    parent = node.parent
    if not array_type.definition.f_indices.get_field(fields.TYPES).is_present:
        return False
    nominal: NominalSubtype | None = None
    if parent.kind == NodeKind.QUAL_EXPR:
        subtype = checker.find_denoted_entity(parent.f_prefix)
        nominal = NominalSubtype(subtype, NULL_NODE, checker.tables) if isinstance(subtype, Type) else None
    elif parent.get_field(fields.DEFAULT_EXPR) == node and parent.get_field(fields.TYPE_EXPR).is_present:
        entity = checker.find_declared_entity(parent)
        nominal = None if entity is None else nominal_subtypes.get_declared_subtype(_get_renamed_parameter(entity))
    elif parent.kind == NodeKind.EXPR_FUNCTION:
        function = checker.find_declared_entity(parent)
        nominal = None if function is None else nominal_subtypes.get_result_subtype(get_profile(function))
    return nominal is not None and not nominal_subtypes.is_constrained(nominal)


def _get_renamed_parameter(entity: Entity) -> Entity:
    """If `entity` is a parameter of a renaming, return the renamed subprogram's parameter, whose subtype it has.

    Otherwise return `entity`.
    """
    owner = entity.scope.owner
    if entity.kind != EntityKind.PARAMETER or owner is None or owner.kind != EntityKind.SUBPROGRAM:
        return entity
    parameters = get_profile(owner).parameters
    renamed_parameters = get_profile(nominal_subtypes.resolve_subprogram_renamings(owner)).parameters
    return (
        renamed_parameters[parameters.index(entity)]
        if len(parameters) == len(renamed_parameters) and entity in parameters
        else entity
    )


def check_prefixed_view(checker: Checker, node: Node) -> None:
    """Check that the prefix of a prefixed view is tagged, unless GNAT's extensions are enabled (RM 4.1.3(9.2))."""
    interpretation = checker.tables.interpretations.get(node) or checker.find_interpretation(node)
    if interpretation is None or interpretation.kind != InterpretationKind.PREFIXED or interpretation.prefix is None:
        return
    lookup_context = checker.get_lookup_context(node)
    prefix_type = get_dereferenced_type(interpretation.prefix.type, lookup_context)
    if (
        not is_tagged(prefix_type, None)
        and not is_tagged(prefix_type, lookup_context)
        and not may_have_extensions(node)
    ):
        message = (
            f"{describe_type(prefix_type)} is not tagged, so {quote_node(node.f_suffix)} cannot be called with a prefix"
        )
        checker.report_diagnostic(node.f_suffix, DiagnosticCode.NO_COMPONENT, message)


def may_have_extensions(node: Node) -> bool:
    """Return whether GNAT's extensions may be enabled for `node`. A project's -gnatX is recorded as Ada 2022."""
    unit = node.tree.unit
    if unit.context.unit_provider.settings_for(unit.filename).language_version == 2022:
        return True
    return any(
        contains_symbol(get_tree(source_unit), "extensions_allowed")
        for source_unit in [unit, *unit.context.config_pragma_units(unit)]
    )


def check_statement_declaration(checker: Checker, node: Node) -> None:
    """Check that GNAT's extensions are enabled for `node`, a declaration in a sequence of statements (RM 5.1(2))."""
    if not checker.tables.tree.diagnostics and not may_have_extensions(node):
        message = "a declaration among statements needs a block, or GNAT's extensions"
        checker.report_diagnostic(node, DiagnosticCode.SYNTAX, message)


def check_attribute_prefix(checker: Checker, node: Node) -> None:
    """Check that the prefix of 'Count or 'Caller is an entry. A renamed entry is a procedure (RM 9.9(4), C.7.1(14))."""
    if node.f_attribute.symbol == "count" or node.f_attribute.symbol == "caller":
        entry = checker.find_denoted_entity(node.f_prefix)
        if entry is not None and get_first_part(entry).kind != EntityKind.ENTRY:
            checker.report_diagnostic(
                node.f_prefix, DiagnosticCode.WRONG_KIND, f"{quote_node(node.f_prefix)} is not an entry"
            )


def check_access_prefix(checker: Checker, node: Node) -> None:
    """Check that an object or component that is the prefix of 'Access is declared `aliased` (RM 3.10.2(25))."""
    if node.f_attribute.symbol != "access" and node.f_attribute.symbol != "unchecked_access":
        return
    prefix = checker.find_interpretation(node.f_prefix)
    entity = None if prefix is None or prefix.kind != InterpretationKind.VALUE else prefix.entity
    if prefix is None or entity is None or prefix.through_reference or is_formal(entity):
        return
    decl = entity.decl
    if decl.kind == NodeKind.COMPONENT_DECL:
        decl = decl.f_component_def
    elif decl.kind != NodeKind.OBJECT_DECL or decl.f_renaming_clause.is_present or get_first_part(entity) is not entity:
        return
    # GNAT dereferences an access-to-subprogram prefix implicitly.
    type_kind = get_type_kind(prefix.type, None)
    if decl.f_has_aliased.kind != NodeKind.ALIASED_PRESENT and type_kind not in (
        TypeKind.ACCESS_SUBPROGRAM,
        TypeKind.UNKNOWN,
    ):
        message = f"{quote_node(node.f_prefix)} is not aliased, so it has no '{node.f_attribute.text}"
        diagnostic = checker.report_diagnostic(node.f_prefix, DiagnosticCode.WRONG_KIND, message)
        add_declaration_note(diagnostic, entity, "the declaration")


def check_integer_literal(checker: Checker, node: Node) -> None:
    """Check that the integer literal `node` has no negative exponent (RM 2.4.1(5))."""
    if "-" in node.text and not checker.tables.tree.diagnostics:
        checker.report_diagnostic(node, DiagnosticCode.SYNTAX, "an integer literal cannot have a negative exponent")


def check_conversion(checker: Checker, node: Node) -> None:
    """Reject conversions across type categories, or of unrelated enumerations or untagged records (RM 4.6(21-24))."""
    interpretation = checker.tables.interpretations.get(node)
    operand = (
        variables.find_operand(interpretation, checker.tables)
        if interpretation and interpretation.kind == InterpretationKind.CONVERSION
        else None
    )
    if interpretation is None or operand is None:
        return
    target_type = get_structure(interpretation.type, None)
    source_type = get_structure(operand.type, None)
    target_category, source_category = _get_type_category(target_type), _get_type_category(source_type)
    is_context_typed = operand.node.kind in (
        NodeKind.STRING_LITERAL,
        NodeKind.CHAR_LITERAL,
        NodeKind.AGGREGATE,
        NodeKind.ALLOCATOR,
    )
    is_unrelated = (
        target_type is not source_type
        and target_type.type_kind in (TypeKind.ENUMERATION, TypeKind.RECORD)
        and not is_tagged(target_type, None)
    )
    if target_type is not source_type and not is_tagged(target_type, None) and target_category and source_category:
        lookup_context = checker.get_lookup_context(node)
        is_unrelated = is_unrelated or TypeKind.PRIVATE in (
            get_type_kind(interpretation.type, lookup_context),
            get_type_kind(operand.type, lookup_context),
        )
    if is_context_typed and target_category:
        checker.report_diagnostic(
            operand.node,
            DiagnosticCode.TYPE_MISMATCH,
            "this takes its type from the context, so it cannot be converted",
        )
    elif target_category and source_category and (target_category != source_category or is_unrelated):
        source_name, target_name = describe_distinct_types(operand.type, interpretation.type)
        message = f"{source_name} cannot be converted to {target_name}"
        checker.report_diagnostic(operand.node, DiagnosticCode.TYPE_MISMATCH, message)


def _get_type_category(root_type: Type) -> str:
    """Return the category of `root_type` for conversions, or "" if its full type is unknown."""
    if type_kinds.is_numeric(root_type.type_kind):
        return "numeric"
    if type_kinds.is_access(root_type.type_kind) or root_type.type_kind == TypeKind.NULL:
        return "access"
    if type_kinds.is_record_or_concurrent(root_type.type_kind):
        return "composite"
    return (
        "array"
        if root_type.type_kind == TypeKind.ARRAY
        else "enumeration"
        if root_type.type_kind == TypeKind.ENUMERATION
        else ""
    )


def check_null_exclusion(checker: Checker, node: Node) -> None:
    """Check that the null exclusion `node` applies to an access subtype (RM 3.10(14.1))."""
    subtype = (
        checker.find_denoted_entity(node.parent.f_name) if node.parent.kind == NodeKind.SUBTYPE_INDICATION else None
    )
    if isinstance(subtype, Type) and _get_type_category(get_structure(subtype, None)) not in ("access", ""):
        checker.report_diagnostic(
            node.parent,
            DiagnosticCode.TYPE_MISMATCH,
            f"{describe_type(subtype)} is not an access type, so it has no null",
        )
