"""Finds unreferenced declarations in bodies. Library specifications are exempt: they declare names for clients."""

import re

from adalyze.analysis.queries import dependents
from adalyze.analysis.queries.aspects import is_aspect_enabled, is_unreferenced
from adalyze.analysis.queries.context_clauses import is_fully_scanned
from adalyze.analysis.queries.model import Entity, EntityKind, Type, TypeKind, is_body_unit
from adalyze.analysis.queries.resolution import is_complete_context
from adalyze.analysis.queries.subprograms import (
    collect_primitive_symbols,
    find_controlling_type,
    find_primitives,
    get_operand_type,
    get_parameter_type,
    get_profile,
    is_package_scope,
)
from adalyze.analysis.queries.types import (
    find_component_list,
    get_base_type,
    get_declared_members,
    get_derivation_chain,
    get_nominal_subtype,
    get_referenced_type,
    get_type_kind,
)
from adalyze.analysis.queries.unit_usage import UnitUsage, compute_unit_usage
from adalyze.analysis.queries.visibility import get_declared_entity, get_first_part
from adalyze.checks.checker import contains_node
from adalyze.checks.suggestions import find_similar_spellings
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

# GNAT's naming convention for intentionally unused entities.
_INTENTIONALLY_UNUSED_NAME = re.compile("discard|dummy|ignore|junk|unuse")
_EXTERNAL_ASPECTS = (
    "export",
    "import",
    "address",
    "volatile",
    "atomic",
    "linker_section",
    "attach_handler",
    "link_name",
)
_CODE_GENERATION_PRAGMAS = ("inline", "inline_always", "no_inline", "no_return", "pure_function")


def find_unused_entities(usage: UnitUsage, erroneous_nodes: list[Node]) -> list[Entity]:
    """Return the first part of each unused entity of `usage`, in source order; for a parameter, the body's part.

    An entity is omitted if the correction of one of `erroneous_nodes`, or of an unresolved name, could use it.
    """
    if not is_body_unit(usage.node):
        return []
    program = usage.tables.program
    usages = [usage]
    for unit in dependents.iter_subunits(usage.node, program):
        if not unit.is_present:
            return []
        usages.append(compute_unit_usage(unit, program.get_tables(unit.tree)))
    if not all(map(is_fully_scanned, usages)):
        return []
    unused = _find_unreferenced_entities(usage, usages)
    nodes = erroneous_nodes + [node for unit_usage in usages for node in unit_usage.failed_contexts]
    if not nodes or not unused:
        return unused
    symbols = {name.symbol for node in nodes for name in _collect_context_names(node)}
    return [entity for entity in unused if not _could_be_meant(entity, symbols)]


def _collect_context_names(node: Node) -> list[Node]:
    """Return the names in `node`, without those of the complete contexts that are nested in it."""
    names: list[Node] = []
    worklist = [node]
    for ancestor in worklist:
        if ancestor.is_base_id:
            names.append(ancestor)
        worklist += [child for child in ancestor.children if child.is_present and not is_complete_context(child)]
    return names


def _could_be_meant(entity: Entity, symbols: set[str]) -> bool:
    """Return whether erroneous code with the names `symbols` may be meant to use `entity`, or change its profile."""
    owner = entity.scope.owner
    if entity.kind == EntityKind.PARAMETER and owner is not None and owner.symbol in symbols:
        return True
    if any(literal.symbol in symbols for literal in _collect_enumeration_primitives(entity)):
        return True
    return entity.symbol in symbols or bool(find_similar_spellings(entity.symbol, symbols))


def _find_unreferenced_entities(usage: UnitUsage, usages: list[UnitUsage]) -> list[Entity]:
    parts_by_entity: dict[Entity, list[Entity]] = {}
    for name in usage.node.find_descendants(NodeKind.DEFINING_NAME):
        entity = get_declared_entity(name, usage.tables)
        if entity is not None and not _is_trivially_used(entity, usage):
            parts_by_entity.setdefault(get_first_part(entity), []).append(entity)

    def collect_references(entity: Entity) -> list[Node]:
        first_part = get_first_part(entity)
        names = {first_part.name, *(part.name for part in parts_by_entity.get(first_part, ()))}
        return [node for unit_usage in usages for name in names for node in unit_usage.references.get(name, ())]

    unused = []
    for first_part, entity_parts in parts_by_entity.items():
        if first_part.kind == EntityKind.PARAMETER:
            owner = entity_parts[-1].scope.owner
            if (
                owner is not None
                and not any(_is_parameter_use(node) for node in collect_references(first_part))
                and _must_use_parameter(entity_parts[-1], owner)
                and not _is_profile_imposed(collect_references(owner))
                and not _is_intentionally_unused(first_part, entity_parts)
            ):
                unused.append(entity_parts[-1])
        elif (
            first_part is entity_parts[0]
            and _is_local_declaration(first_part)
            and not any(_is_declaration_use(node, entity_parts) for node in collect_references(first_part))
        ):
            if not _is_intentionally_unused(first_part, entity_parts) and not _has_implicit_use(first_part):
                if not any(
                    collect_references(primitive) for primitive in _collect_enumeration_primitives(entity_parts[-1])
                ):
                    unused.append(first_part)
    return unused


def _is_trivially_used(entity: Entity, usage: UnitUsage) -> bool:
    """Return whether a quick test excludes `entity`: most declarations are parameters that their body uses."""
    if entity.kind != EntityKind.PARAMETER:
        return False
    kind = entity.scope.node.kind
    if kind != NodeKind.SUBP_BODY and kind != NodeKind.EXPR_FUNCTION:
        return True
    return any(_is_parameter_use(node) for node in usage.references.get(entity.name, []))


def _is_local_declaration(entity: Entity) -> bool:
    if entity.kind == EntityKind.LABEL:
        return True
    is_excluded_kind = entity.kind in (
        EntityKind.BODY,
        EntityKind.LITERAL,
        EntityKind.STATEMENT,
        EntityKind.LOOP_PARAMETER,
    )
    return not is_excluded_kind and (
        entity.scope.node.get_field(fields.DECLS).is_present or is_package_scope(entity.scope)
    )


def _is_declaration_use(reference: Node, entity_parts: list[Entity]) -> bool:
    """Return whether `reference` is a use. Recursive calls and code generation pragmas are not."""
    pragma = reference.parent.parent.parent
    if pragma.kind == NodeKind.PRAGMA_NODE and pragma.f_id.symbol in _CODE_GENERATION_PRAGMAS:
        return False
    return not any(part.kind == EntityKind.SUBPROGRAM and contains_node(part.decl, reference) for part in entity_parts)


def _is_intentionally_unused(first_part: Entity, entity_parts: list[Entity]) -> bool:
    return bool(_INTENTIONALLY_UNUSED_NAME.search(first_part.symbol)) or is_unreferenced(entity_parts[-1])


def _collect_enumeration_primitives(entity: Entity) -> list[Entity]:
    """Return the literals and primitive subprograms of the enumeration type `entity`. Using one uses the type."""
    if not isinstance(entity, Type) or entity.type_kind not in (TypeKind.ENUMERATION, TypeKind.DERIVED):
        return []
    if get_type_kind(entity, None) != TypeKind.ENUMERATION:
        return []
    return [primitive for symbol in collect_primitive_symbols(entity) for primitive in find_primitives(entity, symbol)]


def _has_implicit_use(entity: Entity) -> bool:
    """Return whether `entity` can be used without a reference: by dispatching, by its elaboration or by the linker."""
    if any(is_aspect_enabled(entity, aspect, True) for aspect in _EXTERNAL_ASPECTS):
        return True
    if entity.kind == EntityKind.SUBPROGRAM:
        return find_controlling_type(entity) is not None or entity.symbol == '"="'
    if entity.kind == EntityKind.PACKAGE:
        return entity.decl.kind == NodeKind.PACKAGE_DECL
    if entity.kind != EntityKind.OBJECT or entity.decl.get_field(fields.RENAMING_CLAUSE).is_present:
        return False
    return _has_lifetime_side_effects(get_nominal_subtype(entity), set())


def _has_lifetime_side_effects(subtype: Type, visited_types: set[Type]) -> bool:
    """Return whether creating or finalizing an object of `subtype` can have side effects, like a task or a guard."""
    base = get_base_type(subtype)
    if base in visited_types or base.is_anonymous and base.type_kind == TypeKind.ACCESS:
        return False
    visited_types.add(base)
    for ancestor in get_derivation_chain(subtype, None):
        unit = ancestor.scope.unit
        declaring_unit_name = "" if unit is None else unit.name
        if declaring_unit_name.startswith(("ada.containers.", "ada.strings.")):
            return False
        if (
            ancestor.type_kind in (TypeKind.TASK, TypeKind.PROTECTED, TypeKind.INTERFACE, TypeKind.PRIVATE)
            or declaring_unit_name == "ada.finalization"
        ):
            return True
        if ancestor.type_kind == TypeKind.ARRAY:
            return _has_lifetime_side_effects(get_referenced_type(ancestor), visited_types)
        if find_component_list(ancestor).is_present:
            if any(
                _has_lifetime_side_effects(get_nominal_subtype(component), visited_types)
                for component in get_declared_members(ancestor, EntityKind.COMPONENT)
            ):
                return True
    return base.type_kind == TypeKind.CLASS_WIDE


def _must_use_parameter(parameter: Entity, owner: Entity) -> bool:
    """Return whether the body of `owner` is expected to use `parameter`.

    It is not if `owner` is a dispatching operation, whose profile is imposed, or if the body is a placeholder.
    """
    body = parameter.scope.node
    if find_controlling_type(owner) is not None:
        return False
    if body.f_overriding.kind == NodeKind.OVERRIDING_OVERRIDING or _has_stream_parameter(owner):
        return False
    statements = [
        statement
        for statement in body.get_field(fields.STMTS).f_stmts.children
        if statement.kind != NodeKind.PRAGMA_NODE
    ]
    return body.kind == NodeKind.EXPR_FUNCTION or not (
        statements and statements[0].kind in (NodeKind.NULL_STMT, NodeKind.RAISE_STMT)
    )


def _has_stream_parameter(subprogram: Entity) -> bool:
    """Return whether `subprogram` takes a stream first, like a stream attribute, whose profile the language fixes."""
    profile = get_profile(subprogram)
    return profile.parameter_count > 0 and get_operand_type(get_parameter_type(profile, 0)).symbol == "root_stream_type"


def _is_profile_imposed(references: list[Node]) -> bool:
    """Return whether one of `references` imposes the subprogram's profile, as for a callback or a generic actual."""
    for node in references:
        name = node.parent if node.parent.get_field(fields.SUFFIX) == node else node
        parent = name.parent
        if not node.is_present or parent.kind in (
            NodeKind.ATTRIBUTE_REF,
            NodeKind.RENAMING_CLAUSE,
            NodeKind.ASPECT_ASSOC,
        ):
            return True
        if parent.parent.parent.is_generic_instantiation:
            return True
    return False


def _is_parameter_use(reference: Node) -> bool:
    """Return whether `reference` uses a parameter. The selector of a named association does not."""
    return reference.parent.get_field(fields.DESIGNATOR) != reference
