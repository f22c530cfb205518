"""Fully qualified and unique names."""

from typing import cast

from adalyze.analysis.properties import declarations
from adalyze.analysis.properties.adapters import find_entity, to_defining_name
from adalyze.analysis.properties.lexical import fold_case
from adalyze.analysis.properties.registry import node_method, node_property
from adalyze.analysis.queries.enclosing import find_enclosing_decl, find_enclosing_region
from adalyze.analysis.queries.model import EntityKind, Inherited, Type, TypeKind, get_name_parts
from adalyze.analysis.queries.subprograms import get_parameter_type, get_profile, get_result_type
from adalyze.analysis.queries.types import get_referenced_type
from adalyze.analysis.queries.visibility import get_first_part
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.nodes import AnonymousTypeDecl, DefiningName
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap
lazy from adalyze.analysis.queries.model import Entity
lazy from adalyze.syntax.nodes import BasicDecl

_ATTRIBUTE_SUFFIXES = {"ClasswideTypeDecl": "'Class", "DiscreteBaseSubtypeDecl": "'Base"}


def _get_part_spellings(name: Node) -> list[str]:
    return [(part.f_suffix if part.kind == NodeKind.DOTTED_NAME else part).text for part in get_name_parts(name)]


def _get_enclosing_names(name: DefiningName) -> list[DefiningName]:
    """Return the names of the enclosing declarations, outermost first, then `name`.

    An instance has the name of its instantiation.
    """
    entity = find_entity(name) if get_rebindings(name) is not None and not name.is_synthetic else None
    if isinstance(entity, Inherited) and entity.kind == EntityKind.SUBPROGRAM:
        type_name = to_defining_name(entity.derived_type)  # The subprogram is implicitly declared beside that type.
        if type_name is not None:
            return [*_get_enclosing_names(type_name)[:-1], name]
    names: list[DefiningName] = []
    decl: BasicDecl | None = declarations.get_basic_decl(name)
    current_name: DefiningName | None = name
    while decl is not None:
        if (instantiation := declarations.find_instantiation(decl)) is not None:
            decl, current_name = instantiation, declarations.find_defining_name(instantiation)
        if current_name is not None and (not names or decl.kind_name != "ExceptionHandler"):
            names.append(current_name)
        if declarations.is_compilation_unit_root(decl) and not _is_in_parent_instance(decl):
            break
        decl = declarations.find_enclosing_basic_decl(decl)
        current_name = None if decl is None else declarations.find_defining_name(decl)
    return names[::-1]


def _is_in_parent_instance(root: BasicDecl) -> bool:
    """Return whether the qualified name of the compilation unit `root` continues in its parent.

    A subunit is qualified by the body with its stub, and a child of a generic by the instance that contains it.
    """
    if unwrap(root).parent.kind == NodeKind.SUBUNIT:
        return find_enclosing_region(unwrap(root)).is_present
    return (
        get_rebindings(root) is not None
        and (parent := declarations.find_enclosing_basic_decl(root)) is not None
        and get_rebindings(parent) is not None
    )


def _find_designated_decl(decl: AnonymousTypeDecl) -> BasicDecl | None:
    access_type = find_entity(decl)
    is_object_access = isinstance(access_type, Type) and access_type.type_kind == TypeKind.ACCESS
    return decl.p_accessed_type() if is_object_access else None


def _compute_name_parts(
    decl_or_name: BasicDecl | DefiningName, canonical: bool, with_profiles: bool = False
) -> list[str]:
    if isinstance(decl_or_name, AnonymousTypeDecl) and (designated := _find_designated_decl(decl_or_name)) is not None:
        *prefix, simple_name = _compute_name_parts(designated, canonical, with_profiles)
        return [*prefix, simple_name + ("'anonymous_access" if canonical else "'Anonymous_Access")]
    suffix = _ATTRIBUTE_SUFFIXES.get(decl_or_name.kind_name, "")
    name = declarations.get_single_name(
        cast("BasicDecl", wrap(unwrap(decl_or_name), get_rebindings(decl_or_name))) if suffix else decl_or_name
    )
    name_parts: list[str] = []
    for enclosing_name in _get_enclosing_names(name):
        node = unwrap(enclosing_name)
        spellings = [enclosing_name.text] if enclosing_name.is_synthetic else _get_part_spellings(node.f_name)
        if name_parts:
            spellings = spellings[-1:]
        elif (container := find_enclosing_decl(node).parent).kind == NodeKind.SUBUNIT:
            spellings = _get_part_spellings(container.f_name) + spellings
        name_parts += map(fold_case, spellings) if canonical else spellings
        if with_profiles:
            name_parts[-1] += _format_profile(find_entity(declarations.get_basic_decl(enclosing_name)))
    name_parts[-1] += suffix.lower() if canonical else suffix
    return name_parts


def _format_profile(entity: Entity | None) -> str:
    if entity is not None and entity.kind == EntityKind.BODY:
        entity = get_first_part(entity)
    if entity is None or (not entity.is_overloadable and not (isinstance(entity, Type) and entity.is_anonymous)):
        return ""
    if isinstance(entity, Type) and entity.type_kind != TypeKind.ACCESS_SUBPROGRAM:
        return ""
    profile = get_profile(entity)
    parameter_types = [_format_type(get_parameter_type(profile, index)) for index in range(profile.parameter_count)]
    parameters = f"({', '.join(parameter_types)})"
    if not profile.is_function:
        return parameters
    literal_name = to_defining_name(entity) if entity.kind == EntityKind.LITERAL else None
    result = _format_type(get_result_type(profile)) if literal_name is None else get_canonical_name(literal_name)
    return f"({parameters} -> {result})"


def _format_type(subtype: Type) -> str:
    if subtype.type_kind == TypeKind.UNKNOWN:
        raise PropertyEvaluationError("a type in the profile does not resolve")
    if subtype.type_kind == TypeKind.ACCESS_SUBPROGRAM and subtype.is_anonymous:
        return f"access subprogram{_format_profile(subtype)}"
    if subtype.type_kind in (TypeKind.ACCESS, TypeKind.ARRAY) and subtype.is_anonymous:
        keyword = "access" if subtype.type_kind == TypeKind.ACCESS else "array of"
        return f"{keyword} {_format_type(get_referenced_type(subtype))}"
    name = to_defining_name(subtype)
    if name is None:
        return f"standard.{subtype.symbol}"  # A universal type.
    return get_canonical_name(name) + ("'class" if subtype.type_kind == TypeKind.CLASS_WIDE else "")


@node_property("p_fully_qualified_name")
def get_fully_qualified_name(decl_or_name: BasicDecl | DefiningName) -> str:
    """The name qualified by all enclosing declarations, in source casing: "Ada.Text_IO.Put_Line".

    In an instance, the instantiation's name replaces the generic's. A declaration must have exactly one name.
    """
    return ".".join(_compute_name_parts(decl_or_name, False))


@node_property("p_canonical_fully_qualified_name")
def get_canonical_name(decl_or_name: BasicDecl | DefiningName) -> str:
    """The fully qualified name in lower case."""
    return ".".join(_compute_name_parts(decl_or_name, True))


@node_property("p_fully_qualified_name_array")
def get_name_array(name: DefiningName) -> list[str]:
    """The parts of the fully qualified name, in lower case."""
    return _compute_name_parts(name, True)


@node_method("p_fully_qualified_name_array")
def get_decl_name_array(decl: BasicDecl, include_profile: bool = False) -> list[str]:
    """The parts of the fully qualified name, in lower case. `include_profile` appends each subprogram's profile."""
    return _compute_name_parts(decl, True, include_profile)


@node_property("p_unique_identifying_name")
def get_unique_name(decl_or_name: BasicDecl | DefiningName) -> str:
    """The canonical name, with the profile of each subprogram in it: "p.f((standard.integer) -> p.t)", "p.run()"."""
    if isinstance(decl_or_name, AnonymousTypeDecl) and isinstance(entity := find_entity(decl_or_name), Type):
        return _format_type(entity)
    return ".".join(_compute_name_parts(decl_or_name, True, True))
