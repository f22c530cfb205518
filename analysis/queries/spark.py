"""Ghost code (SPARK RM 6.9) and SPARK_Mode."""

from collections.abc import Iterator

from adalyze.analysis.queries.aspect_items import AspectItem, get_aspect_value, iter_part_items
from adalyze.analysis.queries.aspects import ASSERTION_ASPECTS, is_aspect_enabled, iter_aspects
from adalyze.analysis.queries.enclosing import INTERNAL_KINDS, find_enclosing_decl, find_enclosing_region
from adalyze.analysis.queries.entry import get_tree_tables
from adalyze.analysis.queries.generics import find_instance_tables
from adalyze.analysis.queries.model import Entity, EntityKind, SemanticTables, find_enclosing_unit
from adalyze.analysis.queries.resolution import find_denoted_entity
from adalyze.analysis.queries.unit_dependencies import collect_config_pragmas
from adalyze.analysis.queries.visibility import find_previous_part, get_declared_entity, is_instantiated_part
from adalyze.syntax import fields
from adalyze.syntax.declared_names import get_declared_names
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

ASSERTION_PRAGMAS = ASSERTION_ASPECTS | frozenset(
    "assert assert_and_cut assume check loop_invariant loop_variant post_class pre_class type_invariant_class".split()
)


def _find_declared_entity(decl: Node, tables: SemanticTables) -> Entity | None:
    decl = decl.parent if decl.kind in INTERNAL_KINDS else decl
    names = get_declared_names(decl) if decl.is_basic_decl else []
    return get_declared_entity(names[0], tables) if names else None


def iter_semantic_ancestors(node: Node, tables: SemanticTables) -> Iterator[tuple[Node, SemanticTables]]:
    """Yield `node` and its ancestors, following a subunit to its stub and an instance to its instantiation."""
    while node.is_present:
        yield node, tables
        is_unit = node.is_basic_decl and node.kind not in INTERNAL_KINDS
        if is_unit and tables.instance is not None and is_instantiated_part(node, tables):
            node, tables = tables.instance.decl, tables.instance.scope.tables
            continue
        body = _find_declared_entity(node, tables) if node.parent.kind == NodeKind.SUBUNIT else None
        stub = None if body is None else find_previous_part(body)
        node, tables = (node.parent, tables) if stub is None else (stub.decl, stub.scope.tables)


def _collect_enclosing_entities(node: Node, tables: SemanticTables) -> list[Entity]:
    """Return the entities whose declarations enclose `node`, then the parent of its library unit."""
    entities: list[Entity | None] = []
    for ancestor, ancestor_tables in iter_semantic_ancestors(node, tables):
        if ancestor != node and ancestor.kind not in INTERNAL_KINDS:
            entities.append(_find_declared_entity(ancestor, ancestor_tables))
        if ancestor.kind == NodeKind.LIBRARY_ITEM and (parent := find_enclosing_region(ancestor)).is_present:
            entities.append(_find_declared_entity(parent, get_tree_tables(parent)))
    return [entity for entity in entities if entity is not None]


def _is_any_ghost(entities: list[Entity]) -> bool:
    worklist = [entity for entity in entities if entity.name.is_present]
    visited = set(worklist)
    for entity in worklist:
        if is_aspect_enabled(entity, "ghost", True):
            return True
        decl, tables, instance = entity.decl, entity.scope.tables, find_instance_tables(entity)
        clause = decl.f_renames if decl.get_field(fields.RENAMES).is_present else decl.get_field(fields.RENAMING_CLAUSE)
        for source in (
            *_collect_enclosing_entities(find_enclosing_decl(entity.name), tables),
            _find_root_entity(clause.f_renamed_object, tables),
            None if instance is None else instance.generic,
        ):
            if source is not None and source not in visited:
                visited.add(source)
                worklist.append(source)
    return False


def _find_root_entity(name: Node, tables: SemanticTables) -> Entity | None:
    """Return the entire object that `name` denotes a part of, or the subprogram that it calls."""
    while name.is_present:
        entity = find_denoted_entity(name, tables) if name.symbol else None
        if entity is not None and entity.kind not in (EntityKind.COMPONENT, EntityKind.DISCRIMINANT):
            return entity if entity.name.is_present else None
        name = name.f_prefix if name.get_field(fields.PREFIX).is_present else name.f_name
    return None


def is_ghost_entity(entity: Entity) -> bool:
    """Return whether `entity` has the aspect Ghost, or is enclosed by, renames or instantiates a ghost entity."""
    return _is_any_ghost([entity])


def is_in_ghost_entity(node: Node, tables: SemanticTables) -> bool:
    """Return whether the declaration of a ghost entity encloses `node`."""
    return _is_any_ghost(_collect_enclosing_entities(node, tables))


def is_ghost_statement(statement: Node, tables: SemanticTables) -> bool:
    """Return whether `statement` is in a ghost body, assigns to a ghost variable or calls a ghost procedure."""
    name = statement.f_dest if statement.kind == NodeKind.ASSIGN_STMT else statement.get_field(fields.CALL)
    target = _find_root_entity(name, tables)
    return (target is not None and is_ghost_entity(target)) or is_in_ghost_entity(statement, tables)


def _find_leading_mode_pragma(items: Node) -> Node:
    for item in items.children:
        if item.kind != NodeKind.PRAGMA_NODE:
            break
        if item.f_id.symbol == "spark_mode":
            return item
    return NULL_NODE


def find_spark_mode(node: Node, tables: SemanticTables) -> AspectItem | None:
    """Return the SPARK_Mode that applies to `node`. A body does not inherit the mode of its specification."""
    for ancestor, ancestor_tables in iter_semantic_ancestors(node, tables):
        if ancestor.kind == NodeKind.PRIVATE_PART or ancestor.kind == NodeKind.HANDLED_STMTS:
            items = ancestor.f_decls if ancestor.kind == NodeKind.PRIVATE_PART else ancestor.f_stmts
            if (pragma := _find_leading_mode_pragma(items)).is_present:
                return AspectItem(pragma, ancestor_tables, ancestor != node)
        elif (entity := _find_declared_entity(ancestor, ancestor_tables)) is not None:
            for item in iter_part_items(entity, "spark_mode"):
                return item._replace(inherited=ancestor != node)
        elif ancestor.kind == NodeKind.COMPILATION_UNIT:
            return _find_configured_mode(node) or _find_configured_mode(ancestor)
    return None


def _find_configured_mode(node: Node) -> AspectItem | None:
    pragmas = collect_config_pragmas(find_enclosing_unit(node), includes_declaration=False)
    modes = (
        AspectItem(pragma, get_tree_tables(pragma), True) for pragma in pragmas if pragma.f_id.symbol == "spark_mode"
    )
    return next(modes, None)


def is_spark_mode_on(node: Node, tables: SemanticTables) -> bool:
    mode = find_spark_mode(node, tables)
    return mode is not None and get_aspect_value(mode.node, "spark_mode").symbol in ("", "on")


def _is_skip_proof_annotation(annotation: Node) -> bool:
    symbols = [identifier.symbol for identifier in annotation.find_descendants(NodeKind.IDENTIFIER)[1:3]]
    return symbols in (["gnatprove", "skip_proof"], ["gnatprove", "skip_flow_and_proof"])


def is_subject_to_proof(node: Node, tables: SemanticTables) -> bool:
    """Return whether SPARK_Mode is On at `node`, and no enclosing declaration is annotated to skip proof."""
    return is_spark_mode_on(node, tables) and not any(
        _is_skip_proof_annotation(annotation.node)
        for ancestor, ancestor_tables in iter_semantic_ancestors(node, tables)
        if (entity := _find_declared_entity(ancestor, ancestor_tables)) is not None
        for annotation in iter_aspects(entity, "annotate")
    )
