"""The parts of an entity: specifications and bodies, stubs and subunits, partial and full views."""

from typing import Any, cast

from adalyze.analysis.properties.adapters import find_entity, get_node_lookup_context, to_decl_node
from adalyze.analysis.properties.declarations import wrap_relative_to
from adalyze.analysis.properties.registry import node_method, node_property
from adalyze.analysis.queries.enclosing import INTERNAL_KINDS, find_enclosing_decl, find_enclosing_region
from adalyze.analysis.queries.generics import (
    get_entity_rebindings,
    is_instance_site,
    resolve_renamings,
)
from adalyze.analysis.queries.model import NO_POSITION, Entity, EntityKind, LookupContext, Type
from adalyze.analysis.queries.parts import (
    find_accept_statements,
    find_body,
    find_most_visible_part,
    find_next_part,
    find_nonconforming_part,
    get_parts_from,
    get_parts_up_to,
    is_in_scope,
)
from adalyze.analysis.queries.visibility import (
    find_previous_part,
    get_direct_visibility_limit,
    get_first_part,
    resolve_entity_name,
)
from adalyze.syntax.declared_names import get_declared_names
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.nodes import BaseTypeDecl, BodyNode, BodyStub, DefiningName, IncompleteTypeDecl
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap
lazy from adalyze.syntax.ada_node import AdaNode
lazy from adalyze.syntax.nodes import (
    AcceptStmt,
    BasePackageDecl,
    BaseSubpBody,
    BasicDecl,
    ClassicSubpDecl,
    EntryDecl,
    GenericPackageDecl,
    GenericSubpDecl,
    ObjectDecl,
    PackageBody,
    PackageRenamingDecl,
    Subunit,
)


def find_source_entity(public_node: AdaNode) -> Entity | None:
    """Return the entity that a non-synthetic name or declaration declares. A single task's type maps to the task."""
    if public_node.is_synthetic:
        return None
    node = unwrap(public_node)
    entity = find_entity(wrap(node.parent, get_rebindings(public_node)) if node.kind in INTERNAL_KINDS else public_node)
    return entity if entity is not None and entity.name.is_present else None


def _wrap_part(public_node: AdaNode, part: Entity | None) -> Any:
    """Return `part` as a node of the same category as `public_node` (name or declaration), in the same instance."""
    if part is None:
        return None
    rebindings = get_rebindings(public_node)
    if rebindings is not None and not is_instance_site(rebindings.site):
        entity = find_source_entity(public_node)
        rebindings = rebindings if entity is not None and entity.name == part.name else get_entity_rebindings(part)
    return wrap(part.name if isinstance(public_node, DefiningName) else find_enclosing_decl(part.name), rebindings)


def _find_next_node(public_node: AdaNode, imprecise_fallback: bool = False) -> Any:
    entity = find_source_entity(public_node)
    if entity is None:
        return None
    part = find_next_part(entity)
    return _wrap_part(
        public_node, find_nonconforming_part(entity, True) if part is None and imprecise_fallback else part
    )


def _find_previous_node(public_node: AdaNode, imprecise_fallback: bool = False) -> Any:
    entity = find_source_entity(public_node)
    if entity is None:
        return None
    part = find_previous_part(entity)
    return _wrap_part(
        public_node, find_nonconforming_part(entity, False) if part is None and imprecise_fallback else part
    )


def _get_canonical_node(public_node: AdaNode) -> Any:
    entity = find_source_entity(public_node)
    return (
        public_node
        if entity is None or find_previous_part(entity) is None
        else _wrap_part(public_node, get_first_part(entity))
    )


def _get_all_part_nodes(public_node: AdaNode) -> list[Any]:
    entity = find_source_entity(public_node)
    if entity is None:
        return [public_node]
    previous_parts = [_wrap_part(public_node, part) for part in get_parts_up_to(entity)[:0:-1]]
    return [
        *previous_parts,
        public_node,
        *(_wrap_part(public_node, part) for part in get_parts_from(entity)[1:]),
    ]


@node_method("p_next_part")
def find_next_name(name: DefiningName, imprecise_fallback: bool = False) -> DefiningName | None:
    """The same name in the next part: in the body, the subunit, the full view or the full constant declaration."""
    return cast("DefiningName | None", _find_next_node(name, imprecise_fallback))


@node_method("p_previous_part")
def find_previous_name(name: DefiningName, imprecise_fallback: bool = False) -> DefiningName | None:
    """The same name in the declaration that this one completes."""
    return cast("DefiningName | None", _find_previous_node(name, imprecise_fallback))


@node_method("p_canonical_part")
def get_canonical_name(name: DefiningName, imprecise_fallback: bool = False) -> DefiningName:
    """The same name in the first part, which may be this one."""
    return cast("DefiningName", _get_canonical_node(name))


@node_method("p_all_parts")
def get_all_names(name: DefiningName, imprecise_fallback: bool = False) -> list[DefiningName]:
    """The name in each part, from the first declaration to the last completion."""
    return _get_all_part_nodes(name)


@node_method("p_next_part_for_decl")
def find_next_decl(decl: BasicDecl, imprecise_fallback: bool = False) -> BasicDecl | None:
    """The completion of this declaration: a body, a stub, a subunit, a full view or a full constant declaration."""
    return cast("BasicDecl | None", _find_next_node(decl, imprecise_fallback))


@node_method("p_previous_part_for_decl")
def find_previous_decl(decl: BasicDecl, imprecise_fallback: bool = False) -> BasicDecl | None:
    """The declaration that this one completes."""
    return cast("BasicDecl | None", _find_previous_node(decl, imprecise_fallback))


@node_method("p_canonical_part")
def get_canonical_decl(decl: BasicDecl, imprecise_fallback: bool = False) -> BasicDecl:
    """The first part, which may be this one."""
    return cast("BasicDecl", _get_canonical_node(decl))


@node_method("p_all_parts")
def get_all_decls(decl: BasicDecl, imprecise_fallback: bool = False) -> list[BasicDecl]:
    """Each part, from the first declaration to the last completion."""
    return _get_all_part_nodes(decl)


@node_method("p_body_part_for_decl")
def find_body_for_decl(decl: BasicDecl, imprecise_fallback: bool = False) -> BodyNode | None:
    """The body that completes this declaration. If there is a stub, it is the proper body in the subunit."""
    entity = find_source_entity(decl)
    if entity is None:
        return None
    body = find_body(entity) or (find_nonconforming_part(entity, True) if imprecise_fallback else None)
    return cast("BodyNode | None", _wrap_part(decl, body))


@node_property("p_body_part")
def find_package_body(decl: BasePackageDecl | GenericPackageDecl) -> PackageBody | None:
    """The package's body, if it has one."""
    return cast("PackageBody | None", find_body_for_decl(decl))


@node_method("p_body_part")
def find_subprogram_body(
    decl: ClassicSubpDecl | GenericSubpDecl, imprecise_fallback: bool = False
) -> BaseSubpBody | None:
    """The body, expression function, null procedure or renaming that completes the subprogram."""
    return cast("BaseSubpBody | None", find_body_for_decl(decl, imprecise_fallback))


@node_method("p_body_part")
def find_entry_body(decl: EntryDecl, imprecise_fallback: bool = False) -> BodyNode | None:
    """The body of a protected entry. A task's entry has `p_accept_stmts` instead."""
    return find_body_for_decl(decl, imprecise_fallback)


@node_method("p_previous_part")
def find_previous_part_of_body(body: BodyNode, imprecise_fallback: bool = False) -> BasicDecl | None:
    """The stub or the declaration that this body completes. For a generic package, its GenericPackageInternal."""
    previous_part = find_previous_decl(body, imprecise_fallback)
    return previous_part.f_package_decl if isinstance(previous_part, GenericPackageDecl) else previous_part


@node_method("p_decl_part")
def find_decl_part(body: BodyNode, imprecise_fallback: bool = False) -> BasicDecl | None:
    """The declaration that this body completes, skipping any stub."""
    previous_part = find_previous_decl(body, imprecise_fallback)
    return find_previous_decl(previous_part) if isinstance(previous_part, BodyStub) else previous_part


@node_property("p_subunit_root")
def find_subunit_root(body: BodyNode) -> BasicDecl | None:
    """For the proper body of a subunit, the body that contains its stub."""
    node = unwrap(body)
    return (
        cast("BasicDecl | None", wrap_relative_to(body, find_enclosing_region(node)))
        if node.parent.kind == NodeKind.SUBUNIT
        else None
    )


@node_property("p_body_root")
def find_body_root(subunit: Subunit) -> BasicDecl | None:
    """The body that contains the subunit's stub."""
    return cast("BasicDecl | None", wrap_relative_to(subunit, find_enclosing_region(unwrap(subunit))))


@node_method("p_previous_part")
def find_previous_view(decl: BaseTypeDecl, go_to_incomplete: bool = True) -> BaseTypeDecl | None:
    """The partial view that this declaration completes or, with `go_to_incomplete`, the incomplete one."""
    previous_part = _find_previous_node(decl)
    return None if isinstance(previous_part, IncompleteTypeDecl) and not go_to_incomplete else previous_part


@node_property("p_next_part")
def find_next_view(decl: BaseTypeDecl) -> BaseTypeDecl | None:
    """The type declaration that completes this incomplete or partial view. For a body, see `p_next_part_for_decl`."""
    entity = find_source_entity(decl)
    return _find_next_node(decl) if isinstance(entity, Type) and entity.is_partial else None


@node_property("p_full_view")
def get_full_view(decl: BaseTypeDecl) -> BaseTypeDecl:
    """The last declaration of the type, which may be this one."""
    while (next_part := find_next_view(decl)) is not None:
        decl = next_part
    return decl


@node_property("p_private_completion")
def find_private_completion(decl: BaseTypeDecl) -> BaseTypeDecl | None:
    """The full view of a private type or a private extension."""
    return None if isinstance(decl, IncompleteTypeDecl) else find_next_view(decl)


@node_property("p_private_part_decl")
def find_full_constant(decl: ObjectDecl) -> BasicDecl | None:
    """The full declaration of a deferred constant."""
    return find_next_decl(decl)


@node_property("p_public_part_decl")
def find_deferred_constant(decl: ObjectDecl) -> BasicDecl | None:
    """The deferred constant that this declaration completes."""
    return find_previous_decl(decl)


@node_method("p_corresponding_entry")
def find_corresponding_entry(statement: AcceptStmt, origin: AdaNode | None = None) -> EntryDecl | None:
    """The entry that this statement accepts."""
    return cast("EntryDecl | None", find_previous_decl(statement.f_body_decl))


@node_property("p_accept_stmts")
def find_accept_stmts(entry: EntryDecl) -> list[AcceptStmt]:
    """The statements that accept this entry, in the body of its task."""
    entity = find_source_entity(entry)
    accepts = [] if entity is None else find_accept_statements(entity)
    return [_wrap_part(entry, accept).parent for accept in accepts]


@node_property("p_renamed_package")
def find_renamed_package(decl: PackageRenamingDecl) -> BasicDecl | None:
    """The package that is named after `renames`, which may be a renaming itself."""
    entity = find_source_entity(decl)
    node = unwrap(decl)
    renamed_entity = (
        None
        if entity is None
        else resolve_entity_name(node.f_renames.f_renamed_object, LookupContext(entity.scope, node.last))
    )
    return (
        to_decl_node(renamed_entity)
        if renamed_entity is not None and renamed_entity.kind in (EntityKind.PACKAGE, EntityKind.GENERIC_PACKAGE)
        else None
    )


@node_property("p_final_renamed_package")
def find_final_renamed_package(decl: PackageRenamingDecl) -> BasicDecl | None:
    """The package at the end of the chain of renamings."""
    entity = find_source_entity(decl)
    renamed_entity = None if entity is None else resolve_renamings(entity)
    return (
        None
        if renamed_entity is None or renamed_entity.decl.kind == NodeKind.PACKAGE_RENAMING_DECL
        else to_decl_node(renamed_entity)
    )


def _resolve_entity_and_origin(public_node: AdaNode, origin: AdaNode) -> tuple[Entity | None, LookupContext]:
    """Return the entity of `public_node` and the lookup context of `origin`.

    If `origin` is inside the generic, return the generic's entity instead of the instance's.
    """
    lookup_context = get_node_lookup_context(origin)
    entity = find_source_entity(public_node)
    if entity is not None and get_rebindings(public_node) is not None and get_rebindings(origin) is None:
        uninstantiated = find_source_entity(wrap(unwrap(public_node)))
        if (
            uninstantiated is not None
            and get_direct_visibility_limit(lookup_context, uninstantiated.scope) != NO_POSITION
        ):
            entity = uninstantiated
    return entity, lookup_context


@node_method("p_is_visible")
def is_visible(decl: BasicDecl, from_node: AdaNode) -> bool:
    """Whether this declaration is visible from `from_node`, assuming that the required with clauses are present.

    Declarations in private parts and bodies are hidden from outside, and a declaration is not visible from earlier
    locations in its region.
    """
    entity, lookup_context = _resolve_entity_and_origin(wrap(unwrap(decl), get_rebindings(decl)), from_node)
    return entity is not None and is_in_scope(entity, lookup_context)


def _find_most_visible_part(public_node: AdaNode, origin: AdaNode | None) -> Any:
    if origin is None:
        return _get_all_part_nodes(public_node)[-1]
    entity, lookup_context = _resolve_entity_and_origin(public_node, origin)
    if entity is None:
        return public_node
    if not origin.is_synthetic and unwrap(origin).is_basic_decl and (names := get_declared_names(unwrap(origin))):
        lookup_context = LookupContext(lookup_context.scope, names[-1].last)  # A declaration is visible from itself.
    visible_part = find_most_visible_part(entity, lookup_context)
    if visible_part is None and isinstance(entity, Type) and (entity.is_partial or find_previous_part(entity)):
        visible_part = get_first_part(entity)
    return public_node if visible_part is entity else _wrap_part(public_node, visible_part)


@node_method("p_most_visible_part")
def find_most_visible_decl(
    decl: BasicDecl, origin: AdaNode | None, imprecise_fallback: bool = False
) -> BasicDecl | None:
    """The last part that is visible from `origin`; else the partial view of a type, or None.

    If `origin` is None, the last part.
    """
    return cast("BasicDecl | None", _find_most_visible_part(decl, origin))


@node_method("p_most_visible_part")
def find_most_visible_name(
    name: DefiningName, origin: AdaNode | None, imprecise_fallback: bool = False
) -> DefiningName | None:
    """The name in the last part that is visible from `origin`, or None. If `origin` is None, in the last part."""
    return cast("DefiningName | None", _find_most_visible_part(name, origin))
