"""The profiles of subprograms, entries, literals and access-to-subprogram types, and their conformance (RM 6.3.1)."""

from typing import Final

from adalyze.analysis.core.generics import instances
from adalyze.analysis.core.model.entities import Entity, Inherited, Profile, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.placeholder_types import PROCEDURE_CALL, UNKNOWN_TYPE
from adalyze.analysis.core.model.regions import LookupContext, Scope
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.scopes import lookup_contexts
from adalyze.analysis.core.types import views
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE

# Profiles with the same pattern of defaults share one list of flags, which no one modifies.
_MAX_SHARED_PARAMETERS: Final = 8
_OPTIONAL_FLAGS: Final[dict[int, list[bool]]] = {}
_NO_PARAMETERS: Final[list[Entity]] = []


def get_profile(entity: Entity) -> Profile:
    profile = entity.profile
    if profile is None:
        profile = entity.profile = _build_profile(entity)
    return profile


def create_builtin_profile(parameter_types: list[Type], result: Type | None, optional_count: int = 0) -> Profile:
    optional = [index >= len(parameter_types) - optional_count for index in range(len(parameter_types))]
    profile = Profile(_NO_PARAMETERS, _share_flags(optional), result is not None)
    if parameter_types:
        profile.types = list(parameter_types)
    profile.result = result or PROCEDURE_CALL
    return profile


def _build_profile(entity: Entity) -> Profile:
    if isinstance(entity, Inherited):
        source = get_profile(entity.source)
        profile = Profile(source.parameters, source.optional, source.is_function)
        profile.types = [None] * source.parameter_count
        profile.inherited = entity
        return profile
    if entity.kind == EntityKind.LITERAL:
        return create_builtin_profile([], entity.type)
    decl = entity.decl
    tables = entity.scope.tables
    if decl.kind == NodeKind.GENERIC_SUBP_INSTANTIATION:
        instance = instances.find_instance_tables(entity)
        generic = None if instance is None else instance.generic
        if instance is None or generic is None or generic.kind != EntityKind.GENERIC_SUBPROGRAM:
            return _create_unknown_profile(decl.f_kind.kind == NodeKind.SUBP_KIND_FUNCTION)
        decl = generic.decl
        tables = instance
    if decl.kind == NodeKind.GENERIC_SUBP_DECL:
        decl = decl.f_subp_decl
    elif decl.kind == NodeKind.ACCEPT_STMT_BODY:
        decl = decl.parent
    elif isinstance(entity, Type):
        decl = entity.definition
    return _build_profile_from_scope(lookup_contexts.get_scope(decl, tables))


def _create_unknown_profile(is_function: bool) -> Profile:
    """Create the profile of an instance of an unresolved generic. It accepts any call, to avoid cascading errors."""
    max_parameter_count = 32
    return create_builtin_profile(
        [UNKNOWN_TYPE] * max_parameter_count, UNKNOWN_TYPE if is_function else None, max_parameter_count
    )


def _build_profile_from_scope(scope: Scope) -> Profile:
    decl = scope.node
    parameters: list[Entity] = []
    for entity in scope.declarations:
        if entity.kind == EntityKind.PARAMETER:
            parameters.append(entity)
        elif entity.kind != EntityKind.BODY and entity.kind != EntityKind.LOOP_PARAMETER:
            break
    if len(parameters) == len(scope.declarations):
        parameters = scope.declarations
    returns = decl.get_field(fields.SUBP_SPEC).f_subp_returns
    optional = [parameter.decl.f_default_expr.is_present for parameter in parameters]
    profile = Profile(parameters, _share_flags(optional), returns.is_present)
    profile.scope = scope
    profile.result_subtype_node = returns
    if decl.kind == NodeKind.ENTRY_DECL:
        profile.family = decl.f_spec.f_family_type
    return profile


def _share_flags(optional: list[bool]) -> list[bool]:
    if len(optional) > _MAX_SHARED_PARAMETERS:
        return optional
    pattern = 1
    for is_optional in optional:
        pattern = pattern * 2 + int(is_optional)
    return _OPTIONAL_FLAGS.setdefault(pattern, optional)


def get_parameter_type(profile: Profile, index: int) -> Type:
    if not profile.types:
        return views.get_nominal_subtype(profile.parameters[index])
    subtype = profile.types[index]
    if subtype is None:
        inherited = profile.inherited
        assert inherited is not None
        subtype = _substitute_derived_type(get_parameter_type(get_profile(inherited.source), index), inherited)
        profile.types[index] = subtype
    return subtype


def get_result_type(profile: Profile) -> Type:
    """Return the result subtype of `profile`, or PROCEDURE_CALL for a procedure."""
    subtype = profile.result
    if subtype is None:
        inherited = profile.inherited
        if not profile.is_function:
            subtype = PROCEDURE_CALL
        elif inherited is None:
            subtype = views.get_denoted_subtype(
                profile.result_subtype_node, LookupContext(profile.scope, profile.result_subtype_node.first)
            )
        else:
            subtype = _substitute_derived_type(get_result_type(get_profile(inherited.source)), inherited)
        profile.result = subtype
    return subtype


def _substitute_derived_type(subtype: Type, inherited: Inherited) -> Type:
    """Return `subtype` with the parent type of `inherited` replaced by its derived type (RM 3.4(18)).

    The designated type of an access parameter is replaced too.
    """
    if views.get_base_type(subtype) is inherited.parent:
        return inherited.derived_type
    if (
        subtype.is_anonymous
        and subtype.type_kind == TypeKind.ACCESS
        and views.get_base_type(views.get_referenced_type(subtype)) is inherited.parent
    ):
        access_type = Type(TypeKind.ACCESS, NULL_NODE, subtype.decl, subtype.scope, subtype.position)
        access_type.is_anonymous = True
        access_type.base = access_type
        access_type.referenced_type = inherited.derived_type
        return access_type
    return subtype


def get_operand_type(subtype: Type) -> Type:
    """Return the base of the type that a parameter or a result of `subtype` operates on (RM 3.2.3(1))."""
    return views.get_base_type(
        views.get_referenced_type(subtype) if subtype.is_anonymous and subtype.type_kind == TypeKind.ACCESS else subtype
    )


def get_operand_types(profile: Profile) -> list[Type]:
    """Return the distinct base types that the parameters and the result of `profile` operate on."""
    subtypes = [get_parameter_type(profile, index) for index in range(profile.parameter_count)]
    subtypes.append(get_result_type(profile))
    return list(dict.fromkeys([get_operand_type(subtype) for subtype in subtypes]))


def operates_on_type(profile: Profile, base: Type) -> bool:
    for index in range(profile.parameter_count):
        if get_operand_type(get_parameter_type(profile, index)) is base:
            return True
    return profile.is_function and get_operand_type(get_result_type(profile)) is base


def is_same_type(left: Type, right: Type) -> bool:
    """Return whether `left` and `right` are the same type.

    Anonymous access types match if their designated types or profiles do (RM 6.3.1(15)).
    """
    left = views.get_base_type(left)
    right = views.get_base_type(right)
    if left is right:
        return True
    if not (left.is_anonymous and right.is_anonymous) or left.type_kind != right.type_kind:
        return False
    if left.type_kind == TypeKind.ACCESS:
        return views.get_base_type(views.get_referenced_type(left)) is views.get_base_type(
            views.get_referenced_type(right)
        )
    return left.type_kind == TypeKind.ACCESS_SUBPROGRAM and are_type_conformant(get_profile(left), get_profile(right))


def are_type_conformant(left: Profile, right: Profile, skipped_count: int = 0, allow_unknown: bool = False) -> bool:
    """Return whether `left`, without its first `skipped_count` parameters, is type conformant with `right`.

    If `allow_unknown` is true, an unknown type matches any type.
    """
    if left.parameter_count - skipped_count != right.parameter_count or left.is_function != right.is_function:
        return False
    for index in range(right.parameter_count):
        if not _are_matching_types(
            get_parameter_type(left, index + skipped_count), get_parameter_type(right, index), allow_unknown
        ):
            return False
    return not left.is_function or _are_matching_types(get_result_type(left), get_result_type(right), allow_unknown)


def _are_matching_types(left: Type, right: Type, allow_unknown: bool) -> bool:
    return is_same_type(left, right) or (
        allow_unknown and (get_operand_type(left) is UNKNOWN_TYPE or get_operand_type(right) is UNKNOWN_TYPE)
    )


def are_homographs(left: Entity, right: Entity) -> bool:
    return are_type_conformant(get_profile(left), get_profile(right))


def find_parameter_index(profile: Profile, symbol: str) -> int:
    """Return the index of the parameter `symbol` in `profile`, or -1 if there is none."""
    for index in range(len(profile.parameters)):
        if profile.parameters[index].symbol == symbol:
            return index
    return -1
