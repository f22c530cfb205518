"""Declarations: completions, parameters, renamings and the classes of objects and types."""

from collections.abc import Iterator
from typing import Final, cast

from adalyze.analysis.flow import storage
from adalyze.analysis.properties.adapters import find_entity
from adalyze.analysis.queries.aspects import is_aspect_enabled
from adalyze.analysis.queries.calls import has_output_mode
from adalyze.analysis.queries.generics import get_entity_rebindings
from adalyze.analysis.queries.model import Entity, Type
from adalyze.analysis.queries.parts import find_body
from adalyze.analysis.queries.types import get_structure
from adalyze.analysis.queries.visibility import find_previous_part, get_declared_entity, get_first_part
from adalyze.checks.lint.support.names import get_aspect_name, get_view_tables
from adalyze.checks.lint.support.nesting import find_declarative_part
from adalyze.syntax import fields, nodes as ada
from adalyze.syntax.declared_names import get_declared_names
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap, wrap_all, wrap_optional

#: The declarations and bodies that can introduce a subprogram, other than instantiations and renamings.
SUBPROGRAMS: Final = (
    ada.SubpDecl,
    ada.AbstractSubpDecl,
    ada.SubpBody,
    ada.ExprFunction,
    ada.NullSubpDecl,
    ada.SubpBodyStub,
)
SUBPROGRAMS_AND_GENERICS: Final = (*SUBPROGRAMS, ada.GenericSubpInternal)
WRITABLE_MODES: Final = (ada.ModeOut, ada.ModeInOut)

type SubprogramDecl = ada.ClassicSubpDecl | ada.BaseSubpBody | ada.SubpBodyStub | ada.GenericSubpInternal


def find_declared_entity(node: ada.BasicDecl | ada.DefiningName) -> Entity | None:
    """Return the entity of the query layer that a defining name, or the first name of a declaration, declares."""
    names = [unwrap(node)] if isinstance(node, ada.DefiningName) else get_declared_names(unwrap(node))
    return get_declared_entity(names[0], get_view_tables(node)) if names else None


def get_defining_name(entity: Entity) -> ada.DefiningName:
    return cast("ada.DefiningName", wrap(entity.name, get_entity_rebindings(entity)))


def get_location(decl: ada.BasicDecl) -> ada.AdaNode:
    """Return the node at which a finding about `decl` is reported: its first defining name."""
    names = get_declared_names(unwrap(decl))
    return wrap(names[0], get_rebindings(decl)) if names else decl


def is_completion(decl: ada.BasicDecl) -> bool:
    """Return whether `decl` is a body, a stub or a renaming that completes an earlier declaration."""
    entity = find_declared_entity(decl) if isinstance(decl, ada.BodyNode) else None
    return entity is not None and find_previous_part(entity) is not None


def is_full_view(decl: ada.BaseTypeDecl) -> bool:
    """Return whether `decl` completes a private type or a private extension."""
    return isinstance(find_declarative_part(decl), ada.PrivatePart) and decl.p_previous_part(False) is not None


def get_parameter_specs(decl: ada.AdaNode) -> list[ada.ParamSpec]:
    """Return the parameter specifications of a subprogram declaration or body, as written in `decl`."""
    parameters = unwrap(decl).get_field(fields.SUBP_SPEC).f_subp_params.f_params.children
    return cast("list[ada.ParamSpec]", wrap_all(parameters, get_rebindings(decl)))


def is_writable_parameter(formal: ada.DefiningName | None) -> bool:
    return formal is not None and has_output_mode(unwrap(formal.p_basic_decl))


def is_variable(decl: ada.AdaNode | None) -> bool:
    """Return whether `decl` declares variables. A renaming, a generic formal and a return object do not count."""
    return (
        type(decl) is ada.ObjectDecl
        and not isinstance(decl.f_has_constant, ada.ConstantPresent)
        and decl.f_renaming_clause is None
        and not isinstance(decl.parent, ada.GenericFormal)
    )


def is_volatile(definition: ada.DefiningName) -> bool:
    """Return whether the object `definition`, or its type, is declared volatile or atomic (RM C.6)."""
    entity = find_declared_entity(definition)
    return entity is not None and storage.is_volatile(entity)


def has_predicate(subtype: ada.BaseTypeDecl | None) -> bool:
    aspects = ("Predicate", "Static_Predicate", "Dynamic_Predicate")
    return subtype is not None and any(subtype.p_get_aspect(aspect).exists for aspect in aspects)


def iter_renaming_chain(name: ada.AdaNode | None) -> Iterator[ada.DefiningName]:
    """Yield the defining name that `name` denotes, then those that it renames, as long as they are entire entities."""
    visited = set()
    while isinstance(name, (ada.Identifier, ada.DottedName, ada.StringLiteral, ada.Op)):
        definition = name.p_referenced_defining_name()
        if definition is None or definition in visited:
            return
        visited.add(definition)
        yield definition
        match definition.p_basic_decl:
            case (
                ada.ObjectDecl(f_renaming_clause=ada.RenamingClause() as clause)
                | ada.ExceptionDecl(f_renames=ada.RenamingClause() as clause)
                | ada.SubpRenamingDecl(f_renames=clause)
            ):
                name = clause.f_renamed_object
            case _:
                return


def resolve_renamings(name: ada.AdaNode | None) -> ada.DefiningName | None:
    """Return the defining name that `name` denotes after all renamings."""
    chain = list(iter_renaming_chain(name))
    return chain[-1] if chain else None


def find_root_view(subtype: ada.BaseTypeDecl | None) -> Type | None:
    """Return the full view of the ultimate ancestor of `subtype`, whatever private types hide it."""
    entity = find_entity(subtype) if subtype is not None else None
    return get_structure(entity, None) if isinstance(entity, Type) else None


def find_type_definition(subtype: ada.BaseTypeDecl | None) -> ada.TypeDef | None:
    """Return the definition of the full view of the root type of `subtype`."""
    root = find_root_view(subtype)
    return cast("ada.TypeDef | None", wrap_optional(root.definition, get_entity_rebindings(root))) if root else None


def is_class_wide(subtype: ada.BaseTypeDecl | None) -> bool:
    return subtype is not None and isinstance(subtype.p_base_subtype(), ada.ClasswideTypeDecl)


def is_unchecked_conversion(decl: ada.AdaNode | None) -> bool:
    """Return whether `decl` instantiates Ada.Unchecked_Conversion."""
    if not isinstance(decl, ada.GenericSubpInstantiation):
        return False
    return get_generic_name(decl) in ("ada.unchecked_conversion", "unchecked_conversion")


def get_generic_name(instantiation: ada.GenericInstantiation) -> str:
    """Return the lower-case qualified name of the generic unit of `instantiation`, after renamings."""
    generic = instantiation.p_designated_generic_decl.p_get_uninstantiated_node
    return generic.p_canonical_fully_qualified_name if isinstance(generic, ada.BasicDecl) else ""


def find_subprogram_body(decl: ada.BasicDecl) -> ada.BasicDecl | None:
    """Return the body, expression function, null procedure or renaming that implements the subprogram `decl`."""
    if isinstance(decl, ada.GenericSubpInstantiation):
        decl = decl.p_designated_generic_decl
    if isinstance(decl, ada.GenericDecl):
        return decl.p_body_part_for_decl()
    if isinstance(decl, (ada.BaseSubpBody, ada.EntryBody)):
        return decl
    entity = find_declared_entity(decl)
    body = find_body(entity) if entity else None
    return cast("ada.BasicDecl", wrap(body.decl, get_entity_rebindings(body))) if body else None


def is_extension(definition: ada.DerivedTypeDef) -> bool:
    """Return whether `definition` has a record extension or is a private extension."""
    return definition.f_record_extension is not None or isinstance(
        definition.f_has_with_private, ada.WithPrivatePresent
    )


def find_record_definition(decl: ada.TypeDecl) -> ada.BaseRecordDef | None:
    """Return the record definition that the text of a record type or a record extension contains."""
    match decl.f_type_def:
        case (
            ada.RecordTypeDef(f_record_def=definition)
            | ada.DerivedTypeDef(f_record_extension=ada.BaseRecordDef() as definition)
        ):
            return definition
    return None


def get_own_aspects(decl: ada.BasicDecl) -> dict[str, ada.AspectAssoc]:
    """Return the aspects that the aspect specification of `decl` lists, by name."""
    specification = decl.f_aspects
    return {get_aspect_name(aspect): aspect for aspect in specification.f_aspect_assocs} if specification else {}


def is_inlined(decl: ada.BasicDecl | ada.DefiningName) -> bool:
    return has_aspect(decl, "inline")


def has_aspect(decl: ada.BasicDecl | ada.DefiningName, aspect: str) -> bool:
    """Return whether `decl` has `aspect`, in lower case, which only the file of its first part can specify."""
    entity = find_declared_entity(decl)
    if entity is None or not get_first_part(entity).name.tree.tokens.has_symbol(aspect):
        return False
    return is_aspect_enabled(entity, aspect)


def mentions_symbol(node: ada.AdaNode, symbol: str) -> bool:
    """Return whether the file of `node` has the identifier `symbol`, which is in lower case."""
    return unwrap(node).tree.tokens.has_symbol(symbol)


def count_parameters(decl: ada.BasicDecl, *, outputs_only: bool = False) -> int:
    specs = unwrap(decl).get_field(fields.SUBP_SPEC).f_subp_params.f_params.children
    return sum([spec.f_ids.child_count for spec in specs if not outputs_only or has_output_mode(spec)])
