"""Legality of renamings (RM 8.5). Each `_explain_*` function returns the reason for an error, or ""."""

from adalyze.analysis.queries import generics as generics_queries, nominal_subtypes
from adalyze.analysis.queries.constant_views import ConstantReason, find_constant_reason, find_enclosing_object
from adalyze.analysis.queries.diagnostics import DiagnosticCode
from adalyze.analysis.queries.generics import find_instance_tables
from adalyze.analysis.queries.model import (
    NULL_SCOPE,
    Builtin,
    Entity,
    EntityKind,
    Inherited,
    Interpretation,
    InterpretationKind,
    LookupContext,
    Profile,
    Scope,
    Type,
    TypeKind,
    type_kinds,
)
from adalyze.analysis.queries.nominal_subtypes import NominalSubtype
from adalyze.analysis.queries.resolution import count_implicit_arguments, find_callable_profile, quote_node
from adalyze.analysis.queries.subprograms import (
    are_type_conformant,
    find_controlling_type,
    find_parameter_index,
    get_operand_type,
    get_profile,
    get_result_type,
    is_same_type,
)
from adalyze.analysis.queries.types import (
    describe_type,
    get_all_views,
    get_base_type,
    get_declared_members,
    get_derivation_chain,
    get_discriminants,
    get_last_view,
    get_structure,
    get_type_kind,
    is_tagged,
)
from adalyze.analysis.queries.visibility import find_previous_part, get_explicit_declaration, get_first_part
from adalyze.checks import conformance, variables
from adalyze.checks.checker import Checker, contains_node
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node, find_nodes_with_symbol


def check_object_renaming(checker: Checker, decl: Node) -> None:
    name = decl.f_renaming_clause.f_renamed_object
    renamed = checker.find_interpretation(name)
    declared = None if renamed is None else checker.find_declared_entity(decl)
    if renamed is None or declared is None or not renamed.is_value:
        return
    lookup_context = checker.get_lookup_context(decl)
    if decl.f_type_expr.get_field(fields.CONSTRAINT).is_present:
        checker.report_diagnostic(
            decl.f_type_expr.f_constraint, DiagnosticCode.RENAMING, "a renaming cannot have a constraint"
        )
        return
    reason = _explain_non_name(renamed) or explain_discriminant_dependence(checker, renamed, lookup_context)
    if not reason and decl.f_type_expr.is_present:
        reason = _explain_type_mismatch(
            nominal_subtypes.get_declared_subtype(declared),
            nominal_subtypes.get_nominal_subtype(renamed, checker.tables),
            renamed,
        )
    if not reason and nominal_subtypes.has_explicit_null_exclusion(decl.f_type_expr):
        reason = _explain_null_exclusion_mismatch(
            renamed, nominal_subtypes.get_nominal_subtype(renamed, checker.tables), lookup_context
        )
    if reason:
        checker.report_diagnostic(name, DiagnosticCode.RENAMING, f"{quote_node(name)} cannot be renamed: {reason}")


def _explain_non_name(renamed: Interpretation) -> str:
    """Return a reason if `renamed` is not a name. Ada 2022 can rename any value that is written as a name."""
    kind = renamed.node.kind
    is_literal = kind in (NodeKind.STRING_LITERAL, NodeKind.NULL_LITERAL) or kind in node_classes.NUM_LITERAL
    return "it is not a name" if is_literal or kind not in node_classes.NAME else ""


def _explain_type_mismatch(declared: NominalSubtype, actual: NominalSubtype, renamed: Interpretation) -> str:
    """Return a reason if `actual` does not match `declared`. No implicit conversion applies (RM 8.5.1(3-4.3))."""
    declared_type = get_base_type(declared.subtype)
    renamed_type = get_base_type(renamed.type)
    if (
        declared_type.scope is NULL_SCOPE
        or renamed_type.scope is NULL_SCOPE
        or renamed.node.kind == NodeKind.ATTRIBUTE_REF
    ):
        return ""
    if not is_same_type(declared_type, renamed_type):
        return f"its type is {describe_type(renamed.type)}"
    if not declared_type.is_anonymous:
        return ""
    if declared_type.type_kind == TypeKind.ACCESS_SUBPROGRAM:
        profile, renamed_profile = get_profile(declared_type), get_profile(renamed_type)
        is_conformant = conformance.find_mode_mismatch(profile, renamed_profile) is None
        is_conformant = (
            is_conformant
            and declared_type.definition.f_has_protected.kind == renamed_type.definition.f_has_protected.kind
        )
        return (
            ""
            if is_conformant and not conformance.find_subtype_mismatch(profile, renamed_profile).is_present
            else "its profile differs"
        )
    return (
        ""
        if nominal_subtypes.are_statically_matching(declared, actual)
        else "it designates another subtype, or a constant one"
    )


def _is_formal_in_generic_body(formal: Entity, lookup_context: LookupContext) -> bool:
    """Return whether `formal` is a generic formal whose actual is unknown in the generic body at `lookup_context`."""
    if not generics_queries.is_formal(formal) or formal.scope.tables.instance is not None:
        return False
    scope: Scope | None = lookup_context.scope
    while scope is not None:
        owner = scope.owner
        if scope.node.get_field(fields.DECLS).kind == NodeKind.DECLARATIVE_PART and owner is not None:
            if get_first_part(owner).is_generic:
                return True
        scope = scope.parent
    return False


def _explain_null_exclusion_mismatch(
    renamed: Interpretation, nominal: NominalSubtype, lookup_context: LookupContext
) -> str:
    """Return a reason if `renamed` does not satisfy the null exclusion of the renaming (RM 8.5.1(4.4))."""
    entity = renamed.entity
    if entity is not None and _is_formal_in_generic_body(entity, lookup_context):
        if entity.kind == EntityKind.SUBPROGRAM or entity.decl.f_mode.kind == NodeKind.MODE_IN_OUT:
            return (
                ""
                if nominal_subtypes.has_explicit_null_exclusion(nominal.indication)
                else "its declaration lacks `not null`"
            )
    if (
        entity is not None
        and entity.kind == EntityKind.PARAMETER
        and _is_controlling_access_parameter(nominal.subtype, entity.scope.owner)
    ):
        return ""
    is_subtype_resolved = (
        get_base_type(nominal.subtype).scope is not NULL_SCOPE and renamed.node.kind != NodeKind.ATTRIBUTE_REF
    )
    return "it may be null" if is_subtype_resolved and not nominal_subtypes.excludes_null(nominal) else ""


def _is_controlling_access_parameter(subtype: Type, subprogram: Entity | None) -> bool:
    """Return whether `subtype` is a controlling access type of `subprogram`, and so excludes null (RM 3.10(13.1))."""
    if subprogram is None or not subtype.is_anonymous or subtype.type_kind != TypeKind.ACCESS:
        return False
    return find_controlling_type(subprogram) is get_operand_type(subtype)


def explain_discriminant_dependence(checker: Checker, renamed: Interpretation, lookup_context: LookupContext) -> str:
    """Return a reason if `renamed` is a component that depends on a mutable discriminant (RM 8.5.1(5)).

    An assignment to the enclosing object could change the discriminants, so that the component no longer exists.
    """
    subcomponent: Interpretation | None = renamed
    while subcomponent is not None and not subcomponent.through_reference:
        if subcomponent.kind == InterpretationKind.CONVERSION and not is_tagged(subcomponent.type, lookup_context):
            return ""
        if subcomponent.kind == InterpretationKind.CONVERSION or subcomponent.node.kind == NodeKind.QUAL_EXPR:
            subcomponent = variables.find_operand(subcomponent, checker.tables)
            continue
        containing_object = find_enclosing_object(subcomponent)
        component = subcomponent.entity
        if containing_object is None:
            return ""
        if (
            component is not None
            and _depends_on_discriminants(component)
            and _is_mutable(checker, containing_object, lookup_context)
        ):
            return f"{quote_node(component.name)} depends on a discriminant that can change"
        subcomponent = (
            None if type_kinds.is_access(get_type_kind(containing_object.type, lookup_context)) else containing_object
        )
    return ""


def _depends_on_discriminants(component: Entity) -> bool:
    """Return whether `component` is in a variant, or its constraint names a discriminant (RM 3.7(20-23))."""
    if component.kind != EntityKind.COMPONENT:
        return False
    if component.decl.parent.parent.parent.kind == NodeKind.VARIANT:
        return True
    for name in component.decl.f_component_def.f_type_expr.get_field(fields.CONSTRAINT).find_descendants(
        NodeKind.IDENTIFIER
    ):
        homonyms = component.scope.names.get(name.symbol)
        is_selector = (
            name.parent.get_field(fields.SUFFIX) == name or name.parent.parent.get_field(fields.IDS) == name.parent
        )
        if homonyms and homonyms[0].kind == EntityKind.DISCRIMINANT and not is_selector:
            return True
    return False


def _is_mutable(checker: Checker, containing_object: Interpretation, lookup_context: LookupContext) -> bool:
    """Return whether `containing_object`, or what it designates, may be unconstrained (RM 3.3(23.1-23.13))."""
    root_type = get_structure(containing_object.type, lookup_context)
    access_type = (
        root_type
        if root_type.type_kind == TypeKind.ACCESS
        else containing_object.left
        if containing_object.kind == InterpretationKind.DEREFERENCE
        else None
    )
    nominal = (
        nominal_subtypes.get_nominal_subtype(containing_object, checker.tables)
        if access_type is None
        else nominal_subtypes.get_designated_subtype(access_type)
    )
    discriminants = get_discriminants(nominal.subtype, lookup_context)
    # The actual of a formal object of mode `in out` may be unconstrained, whatever the formal's subtype.
    is_formal = (
        access_type is None
        and containing_object.entity is not None
        and generics_queries.is_formal(containing_object.entity)
    )
    is_constrained = nominal_subtypes.is_constrained(nominal) and not (is_formal and nominal.tables.instance is None)
    if not discriminants or is_constrained or nominal_subtypes.is_immutably_limited(nominal.subtype, None):
        return False
    has_unknown_actual = _descends_from_formal(nominal.subtype, lookup_context) and not is_tagged(
        nominal.subtype, lookup_context
    )
    if not discriminants[0].decl.f_default_expr.is_present and not has_unknown_actual:
        return False
    if access_type is not None:
        definition = access_type.definition
        is_general = (
            definition.f_has_all.kind == NodeKind.ALL_PRESENT
            or definition.f_has_constant.kind == NodeKind.CONSTANT_PRESENT
        )
        is_general = is_general or access_type.is_anonymous or _is_formal_in_generic_body(access_type, lookup_context)
        return is_general or has_unknown_actual or _has_constrained_partial_view(nominal.subtype)
    if containing_object.kind == InterpretationKind.CONVERSION or containing_object.node.kind == NodeKind.QUAL_EXPR:
        operand = variables.find_operand(containing_object, checker.tables)
        return operand is not None and operand.is_value and _is_mutable(checker, operand, lookup_context)
    return find_constant_reason(containing_object, checker.tables) in (None, ConstantReason.ACCESS_TO_CONSTANT)


def _descends_from_formal(subtype: Type, lookup_context: LookupContext) -> bool:
    return any(
        _is_formal_in_generic_body(ancestor, lookup_context)
        for ancestor in get_derivation_chain(subtype, lookup_context)
    )


def _has_constrained_partial_view(subtype: Type) -> bool:
    for ancestor in get_derivation_chain(subtype, None):
        for view in get_all_views(ancestor):
            if view.is_partial and view.type_kind != TypeKind.INCOMPLETE and not view.decl.f_discriminants.is_present:
                return True
    return False


def check_subprogram_renaming(checker: Checker, decl: Node) -> None:
    name = decl.f_renames.f_renamed_object
    renamed = checker.find_interpretation(name)
    declared = checker.find_declared_entity(decl)
    renamed_profile = None if renamed is None else find_callable_profile(renamed)
    if renamed is not None and isinstance(renamed.entity, Builtin):
        renamed_profile = renamed.entity.profile
    if renamed is None or declared is None or renamed_profile is None:
        return
    profile = get_profile(declared)
    bound_count = count_implicit_arguments(renamed)
    if not are_type_conformant(renamed_profile, profile, bound_count):
        return
    lookup_context = checker.get_lookup_context(decl)
    mismatched_parameter = conformance.find_mode_mismatch(profile, renamed_profile, bound_count)
    reason = "" if mismatched_parameter is None else f"the mode of {quote_node(mismatched_parameter.name)} differs"
    reason = (
        reason
        or _explain_profile_null_exclusion_mismatch(profile, renamed, renamed_profile, lookup_context)
        or _explain_parameter_reference(checker, name, profile)
    )
    if not reason and renamed.prefix is not None and renamed.prefix.is_value:
        reason = explain_discriminant_dependence(checker, renamed.prefix, lookup_context)
    if not reason and renamed_profile.family.is_present and renamed.kind != InterpretationKind.FAMILY:
        reason = "it is a whole family of entries"
    previous_part = find_previous_part(declared)
    if not reason and renamed.entity is not None:
        reason = _explain_required_overriding(renamed.entity)
        if not reason and previous_part is not None and decl.parent.kind != NodeKind.LIBRARY_ITEM:
            reason = _explain_illegal_renaming_as_body(declared, previous_part, renamed.entity, bound_count)
    if reason:
        checker.report_diagnostic(name, DiagnosticCode.RENAMING, f"{quote_node(name)} cannot be renamed: {reason}")


def _explain_parameter_reference(checker: Checker, name: Node, profile: Profile) -> str:
    """Return a reason if the renamed `name` mentions a parameter of the renaming's `profile` (RM 8.5.4(6))."""
    for identifier in [name, *name.find_descendants(NodeKind.IDENTIFIER)]:
        is_selector = (
            identifier.parent.get_field(fields.SUFFIX) == identifier
            or identifier.parent.get_field(fields.DESIGNATOR) == identifier
            or identifier.parent.get_field(fields.ATTRIBUTE) == identifier
        )
        if (
            identifier.kind == NodeKind.IDENTIFIER
            and not is_selector
            and find_parameter_index(profile, identifier.symbol) >= 0
        ):
            # GNAT looks the name up outside the profile, and accepts a package with the name of a parameter.
            entity = checker.find_denoted_entity(identifier)
            if entity is None or entity.kind not in (EntityKind.PACKAGE, EntityKind.GENERIC_PACKAGE):
                return f"{quote_node(identifier)} is a parameter of the renaming"
    return ""


def _explain_profile_null_exclusion_mismatch(
    profile: Profile, renamed: Interpretation, renamed_profile: Profile, lookup_context: LookupContext
) -> str:
    """Return a reason if `renamed_profile` does not exclude null wherever `profile` does (RM 8.5.4(4.1))."""
    callee = renamed.entity
    is_formal = callee is not None and _is_formal_in_generic_body(callee, lookup_context)
    if callee is not None:
        callee = nominal_subtypes.resolve_subprogram_renamings(callee)
        renamed_profile = get_profile(callee)
    bound_count = len(renamed_profile.parameters) - profile.parameter_count
    if bound_count < 0:
        return ""
    pairs = [
        (
            nominal_subtypes.get_declared_subtype(parameter),
            nominal_subtypes.get_declared_subtype(renamed_profile.parameters[index + bound_count]),
        )
        for index, parameter in enumerate(profile.parameters)
    ]
    if renamed_profile.result_subtype_node.is_present:
        pairs.append(
            (nominal_subtypes.get_result_subtype(profile), nominal_subtypes.get_result_subtype(renamed_profile))
        )
    for declared_subtype, renamed_subtype in pairs:
        if nominal_subtypes.has_explicit_null_exclusion(declared_subtype.indication):
            if not (
                nominal_subtypes.has_explicit_null_exclusion(renamed_subtype.indication)
                if is_formal
                else nominal_subtypes.excludes_null(renamed_subtype)
            ):
                callee_declaration = None if callee is None else get_explicit_declaration(callee)
                if (
                    renamed_subtype.indication == renamed_profile.result_subtype_node
                    or not _is_controlling_access_parameter(renamed_subtype.subtype, callee_declaration)
                ):
                    return f"it does not exclude null where {quote_node(declared_subtype.indication)} does"
    return ""


def _explain_required_overriding(callee: Entity) -> str:
    """Return a reason if `callee` is an inherited subprogram that requires overriding (RM 8.5.4(5.1), 3.9.3(6))."""
    if (
        not isinstance(callee, Inherited)
        or not is_tagged(callee.derived_type, None)
        or generics_queries.is_formal(callee.derived_type)
    ):
        return ""
    derived_type = get_last_view(callee.derived_type)
    if (
        derived_type.definition.f_has_abstract.kind == NodeKind.ABSTRACT_PRESENT
        or derived_type.type_kind != TypeKind.DERIVED
        or callee.derived_type.is_partial
    ):
        return ""
    if callee.decl.kind == NodeKind.ABSTRACT_SUBP_DECL:
        return "it must be overridden"
    is_extended = bool(get_declared_members(derived_type, EntityKind.COMPONENT))
    has_controlling_result = get_operand_type(get_result_type(get_profile(callee))) is get_base_type(derived_type)
    return "it must be overridden" if is_extended and has_controlling_result else ""


def _explain_illegal_renaming_as_body(declared: Entity, previous_part: Entity, callee: Entity, bound_count: int) -> str:
    """Return a reason if a renaming of `callee` cannot complete `previous_part` (RM 8.5.4(5, 5.2)).

    A declaration in a package specification is frozen before the package body starts.
    """
    if callee.decl.kind == NodeKind.ABSTRACT_SUBP_DECL:
        return "it is abstract"
    if declared.scope is previous_part.scope:
        return "it leads back to this renaming" if _is_circular_renaming(declared, previous_part, callee) else ""
    original = nominal_subtypes.resolve_subprogram_renamings(callee)
    if isinstance(original, Builtin) or original.kind == EntityKind.LITERAL:
        return "it is intrinsic, so it cannot be a body"
    if generics_queries.is_formal(original):
        return "it is a generic formal subprogram, so it cannot be a body"
    subtype_mark = conformance.find_subtype_mismatch(get_profile(declared), get_profile(original), bound_count)
    return f"it has another subtype than {quote_node(subtype_mark)}" if subtype_mark.is_present else ""


def _is_circular_renaming(declared: Entity, previous_part: Entity, callee: Entity) -> bool:
    """Return whether `callee` leads back to `previous_part` through a chain of renamings.

    A subprogram of the chain that is named anywhere else before `declared` is frozen, and then the result is False.
    """
    chain = [declared]
    while get_first_part(callee) is not previous_part:
        homonyms = callee.scope.names.get(callee.symbol, [])
        renamings = [
            homonym
            for homonym in homonyms
            if homonym.decl.get_field(fields.RENAMES).is_present and get_first_part(homonym) is get_first_part(callee)
        ]
        interpretation = (
            nominal_subtypes.find_renamed_interpretation(renamings[0])
            if renamings and renamings[0] not in chain
            else None
        )
        if interpretation is None or interpretation.entity is None or renamings[0].name.first > declared.name.first:
            return False
        chain.append(renamings[0])
        callee = interpretation.entity
    for renaming in chain:
        for name in find_nodes_with_symbol(declared.decl.tree, renaming.symbol):
            is_between = (
                contains_node(declared.scope.node, name) and previous_part.name.first < name.first < declared.name.first
            )
            if (
                is_between
                and name.parent.kind != NodeKind.DEFINING_NAME
                and name.parent.kind != NodeKind.RENAMING_CLAUSE
            ):
                return False
    return True


def check_generic_renaming(checker: Checker, decl: Node) -> None:
    """Check that the generic renaming `decl` renames a generic unit of the same kind (RM 8.5.5(3))."""
    name = decl.f_renames.f_renamed_object
    renamed = checker.find_denoted_entity(name)
    if renamed is None or not renamed.is_generic:
        return
    if not is_generic_of_kind(renamed, decl):
        checker.report_diagnostic(name, DiagnosticCode.RENAMING, f"{quote_node(name)} is another kind of generic unit")


def is_generic_of_kind(generic: Entity, decl: Node) -> bool:
    """Return whether `generic` has the kind (package, procedure, function) of the renaming or instance `decl`."""
    subprogram_kind = (
        generic.decl.get_field(fields.KIND)
        if generic.decl.get_field(fields.RENAMES).is_present
        else generic.decl.get_field(fields.SUBP_DECL).f_subp_spec.f_subp_kind
    )
    return subprogram_kind.kind == decl.get_field(fields.KIND).kind


def check_instance_renamings(checker: Checker, node: Node) -> None:
    """Recheck the renamings in the specification of the instance `node`, with its actuals (RM 12.3(11))."""
    instance = checker.find_declared_entity(node)
    tables = None if instance is None or generics_queries.is_formal(instance) else find_instance_tables(instance)
    if instance is None or tables is None or tables.generic is None:
        return
    spec = tables.generic.decl.f_package_decl
    instance_checker = Checker(tables)
    for decl in spec.f_public_part.f_decls.children + spec.f_private_part.f_decls.children:
        if decl.get_field(fields.RENAMING_CLAUSE).is_present:
            check_object_renaming(instance_checker, decl)
        elif decl.kind == NodeKind.SUBP_RENAMING_DECL and decl.f_subp_spec.find_descendants(NodeKind.NOT_NULL_PRESENT):
            check_subprogram_renaming(instance_checker, decl)
    for instance_diagnostic in instance_checker.diagnostics[:1]:
        diagnostic = checker.report_diagnostic(
            instance.name, DiagnosticCode.RENAMING, f"in this instance, {instance_diagnostic.message}"
        )
        diagnostic.notes.append((instance_diagnostic.node, "the renaming in the generic"))


def check_in_out_renamings(checker: Checker, instantiation: Node) -> None:
    """Check the `in out` actuals of `instantiation` as renamed objects: their formals rename them (RM 12.4(7))."""
    for _, actual in variables.collect_in_out_associations(checker, instantiation):
        interpretation = checker.find_interpretation(actual)
        reason = (
            ""
            if interpretation is None
            else explain_discriminant_dependence(checker, interpretation, checker.get_lookup_context(actual))
        )
        if reason:
            checker.report_diagnostic(
                actual, DiagnosticCode.RENAMING, f"{quote_node(actual)} cannot be an `in out` actual: {reason}"
            )
