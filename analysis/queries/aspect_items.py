"""Lookup of the aspect specifications, pragmas and representation clauses that apply to an entity (RM 13.1)."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adalyze.analysis.queries.derivation import get_actual_type
from adalyze.analysis.queries.enclosing import find_enclosing
from adalyze.analysis.queries.memoization import memoize_per_node
from adalyze.analysis.queries.model import Entity, Inherited, SemanticTables, Type, TypeKind, get_unit_item
from adalyze.analysis.queries.parts import find_next_part, get_explicit_entity, get_parts_up_to
from adalyze.analysis.queries.resolution import (
    CONTRACT_PRAGMAS,
    PRAGMA_ARGUMENT_RULES,
    find_preceding_declaration,
    get_interpretation,
)
from adalyze.analysis.queries.subprograms import get_direct_bases
from adalyze.analysis.queries.types import get_last_view, get_parent_types, get_referenced_type
from adalyze.analysis.queries.visibility import get_explicit_declaration, get_first_part
from adalyze.syntax import fields, node_classes
from adalyze.syntax.declared_names import get_declared_names
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node, get_root

# Pseudo aspect names for the representation clauses that specify no attribute.
RECORD_REPRESENTATION = "record layout"
ENUMERATION_REPRESENTATION = "enumeration coding"

# Without an entity name, these apply to the preceding declaration or, at the start of a list, to the enclosing one.
_DECLARATION_PRAGMAS = CONTRACT_PRAGMAS | frozenset(
    """always_terminates async_readers async_writers constant_after_elaboration default_initial_condition
    effective_reads effective_writes exceptional_cases extensions_visible ghost max_entry_queue_length max_queue_length
    no_caching obsolescent part_of side_effects spark_mode subprogram_variant volatile_function""".split()
)
# Without an entity name, these apply to the enclosing program unit (RM 10.1.5).
_PROGRAM_UNIT_PRAGMAS = frozenset(
    """abstract_state all_calls_remote cpu discard_names dispatching_domain elaborate_body initial_condition initializes
    inline interrupt_priority lock_free no_elaboration_code_all preelaborate priority pure refined_depends
    refined_global refined_post refined_state relative_deadline remote_call_interface remote_types secondary_stack_size
    shared_passive storage_size task_info task_name""".split()
)
_NON_TARGETING_PRAGMAS = ("elaborate", "elaborate_all", "inspection_point", "part_of")
# GNAT's pragmas and aspects that specify a language-defined aspect of another name.
_CANONICAL_NAMES = {
    "precondition": "pre",
    "postcondition": "post",
    "invariant": "type_invariant",
    "invariant'class": "type_invariant'class",
    "pre_class": "pre'class",
    "post_class": "post'class",
    "type_invariant_class": "type_invariant'class",
}
_INTERFACING_PRAGMAS = ("import", "export", "interface", "external")
_CLAUSE_ASPECTS = {
    NodeKind.AT_CLAUSE: "address",
    NodeKind.RECORD_REP_CLAUSE: RECORD_REPRESENTATION,
    NodeKind.NAMED_RECORD_REP_CLAUSE: RECORD_REPRESENTATION,
    NodeKind.ENUM_REP_CLAUSE: ENUMERATION_REPRESENTATION,
}
_KINDS_COMPLETED_IN_BODY = (TypeKind.INCOMPLETE, TypeKind.TASK, TypeKind.PROTECTED)
_ITEM_KINDS = node_classes.ASPECT_CLAUSE | KindSet(NodeKind.PRAGMA_NODE)


class AspectItem(NamedTuple):
    """An aspect association, pragma or clause, with the tables in which its names are resolved."""

    node: Node
    tables: SemanticTables
    inherited: bool = False


def get_aspect_name(item: Node) -> str:
    """Return the lower-case name of the aspect that `item` specifies, such as "pre'class"."""
    if item.kind == NodeKind.ATTRIBUTE_DEF_CLAUSE:
        return item.f_attribute_expr.f_attribute.symbol
    if item.get_field(fields.ID).kind == NodeKind.ATTRIBUTE_REF:
        return f"{item.f_id.f_prefix.symbol}'{item.f_id.f_attribute.symbol}"
    return _CLAUSE_ASPECTS.get(item.kind) or item.get_field(fields.ID).symbol


def _get_pragma_arguments(pragma: Node) -> list[tuple[str, Node]]:
    """Return each argument of `pragma` with its explicit or positional selector."""
    selectors = [selector for selector, _ in PRAGMA_ARGUMENT_RULES.get(pragma.f_id.symbol, [("", "")])]
    return [
        (argument.f_name.symbol or selectors[min(position, len(selectors) - 1)], argument.f_expr)
        for position, argument in enumerate(pragma.f_args.children)
    ]


def get_target_names(item: Node) -> list[Node]:
    """Return the names of the entities to which the pragma or clause `item` applies."""
    if item.kind == NodeKind.ATTRIBUTE_DEF_CLAUSE:
        prefix = item.f_attribute_expr.f_prefix
        return [prefix.f_prefix if prefix.kind == NodeKind.ATTRIBUTE_REF else prefix]
    if item.kind != NodeKind.PRAGMA_NODE:
        return [item.f_type_name if item.kind == NodeKind.ENUM_REP_CLAUSE else item.f_name]
    symbol, arguments = item.f_id.symbol, _get_pragma_arguments(item)
    if symbol in ("attach_handler", "obsolescent"):
        names = [value for _, value in arguments[:1]]
    elif symbol == "warnings":
        names = [value for _, value in arguments[1:2] if value.symbol not in ("on", "off")]
    else:
        names = [value for selector, value in arguments if selector in ("entity", "internal", "on")]
    return [] if symbol in _NON_TARGETING_PRAGMAS else [name for name in names if name.symbol]


def _are_synonyms(name: str, aspect: str) -> bool:
    return name == aspect or _CANONICAL_NAMES.get(name, name) == _CANONICAL_NAMES.get(aspect, aspect)


def specifies_aspect(item: Node, aspect: str) -> bool:
    """Return whether `item` specifies `aspect`.

    An interfacing pragma also specifies the convention and the external names (RM J.15.5).
    """
    name = get_aspect_name(item)
    if _are_synonyms(name, aspect):
        return True
    is_implied = item.kind == NodeKind.PRAGMA_NODE and aspect in ("convention", "external_name", "link_name")
    return is_implied and name in _INTERFACING_PRAGMAS and get_aspect_value(item, aspect).is_present


def get_aspect_value(item: Node, aspect: str) -> Node:
    """Return the aspect definition that `item` gives `aspect` (the expression after `=>`), or NULL_NODE."""
    if item.kind != NodeKind.PRAGMA_NODE:
        return item.f_expr
    if item.f_id.symbol in _INTERFACING_PRAGMAS:
        return next((value for selector, value in _get_pragma_arguments(item) if selector == aspect), NULL_NODE)
    target_names = get_target_names(item)
    return next((value for _, value in _get_pragma_arguments(item) if value not in target_names), NULL_NODE)


def find_implicit_target(pragma: Node) -> Node:
    """Return the declaration to which `pragma` applies by position when it names no entity, or NULL_NODE."""
    symbol, container = pragma.f_id.symbol, pragma.parent.parent
    if symbol not in _DECLARATION_PRAGMAS and symbol not in _PROGRAM_UNIT_PRAGMAS:
        return NULL_NODE
    if container.kind == NodeKind.COMPILATION_UNIT:
        return get_unit_item(container) if pragma.parent == container.f_pragmas else NULL_NODE
    if not container.is_declarative_part:
        container = container if container.kind == NodeKind.COMPONENT_LIST else NULL_NODE
    preceding = find_preceding_declaration(pragma) if symbol in _DECLARATION_PRAGMAS else NULL_NODE
    if preceding.is_present:
        return preceding if preceding.is_basic_decl else NULL_NODE
    if container.parent.kind == NodeKind.DECL_BLOCK or (
        symbol == "spark_mode" and container.kind == NodeKind.PRIVATE_PART
    ):
        return NULL_NODE
    return find_enclosing(container, node_classes.BASIC_DECL)


@memoize_per_node
def _build_item_index(root: Node) -> dict[str | Node, list[Node]]:
    """Index the pragmas and clauses under `root` by the symbols that they name, or by their implicit target's names."""
    index: dict[str | Node, list[Node]] = {}
    for item in root.find_descendants(_ITEM_KINDS):
        keys: list[str | Node] = [name.symbol for name in get_target_names(item)]
        for key in keys or get_declared_names(find_implicit_target(item)):
            index.setdefault(key, []).append(item)
    return index


def resolve_targets(item: Node, tables: SemanticTables) -> list[Entity]:
    """Return the entities that `item` names: for an overloaded name, all its homonyms in the region (RM 13.1(5))."""
    targets: list[Entity] = []
    for name in get_target_names(item):
        interpretation = get_interpretation(name, tables)
        if interpretation is not None and interpretation.entity is not None:
            targets += interpretation.candidates or [interpretation.entity]
    return [entity for entity in targets if entity.name.is_present and not isinstance(entity, Inherited)]


def get_aspect_associations(decl: Node) -> list[Node]:
    """Return the aspect associations of the declaration `decl` itself."""
    for inner_decl in (
        decl.get_field(fields.PACKAGE_DECL),
        decl.get_field(fields.SUBP_DECL),
        decl.get_field(fields.TASK_TYPE),
        decl.get_field(fields.DECL),
        decl,
    ):
        if inner_decl.is_present:
            return inner_decl.get_field(fields.ASPECTS).f_aspect_assocs.children
    return []


def iter_part_items(part: Entity, aspect: str, exact_part: bool = False) -> Iterator[AspectItem]:
    """Yield the items that specify `aspect` on `part`.

    Unless `exact_part` is true, the parts in one region share their pragmas and clauses.
    """
    tables = part.scope.tables
    for association in get_aspect_associations(part.decl):
        if _are_synonyms(get_aspect_name(association), aspect):
            yield AspectItem(association, tables)
    index = _build_item_index(get_root(part.name.tree))
    for item in index.get(part.name, ()):
        if specifies_aspect(item, aspect):
            yield AspectItem(item, tables)
    for item in _select_region_items(index.get(part.symbol, []), part.scope.node):
        if specifies_aspect(item, aspect):
            if any(_matches_part(target, part, exact_part) for target in resolve_targets(item, tables)):
                yield AspectItem(item, tables)


def _select_region_items(items: list[Node], region: Node) -> list[Node]:
    """Return those of `items`, which are in source order, that are in `region`.

    This avoids resolving items that cannot see an entity or are outside its instance.
    """
    if not region.is_present:
        return items
    start = bisect_left(items, region.first, key=_get_first_token)
    return items[start : bisect_right(items, region.last, start, key=_get_first_token)]


def _get_first_token(node: Node) -> int:
    return node.first


def _matches_part(target: Entity, part: Entity, exact_part: bool) -> bool:
    if target.name == part.name:
        return True
    if exact_part or (target.scope is not part.scope and target.name.tree is part.name.tree):
        return False
    return get_first_part(target).name == get_first_part(part).name


def iter_entity_items(entity: Entity, aspect: str, previous_only: bool = False) -> Iterator[AspectItem]:
    """Yield the items that specify `aspect` on `entity`, then on its previous parts and its later parts."""
    entity = get_explicit_entity(entity)
    for part in get_parts_up_to(entity):
        yield from iter_part_items(part, aspect, previous_only)
    next_part = None if previous_only else find_next_part(entity)
    while next_part is not None:
        yield from iter_part_items(next_part, aspect)
        next_part = find_next_part(next_part)


def iter_items_with_inherited(entity: Entity, aspect: str, previous_only: bool = False) -> Iterator[AspectItem]:
    """Yield the results of `iter_entity_items`, then the items of a type's parent subtypes and ancestors.

    An item precedes those that it overrides (RM 13.1(15)). A subprogram inherits only class-wide aspects.
    """
    yield from iter_entity_items(entity, aspect, previous_only)
    if not isinstance(entity, Type) and not (entity.is_overloadable and aspect.endswith("'class")):
        return
    worklist = [entity if isinstance(entity, (Type, Inherited)) else get_first_part(entity)]
    visited = set(worklist)
    declarations = {entity if isinstance(entity, Type) else get_explicit_declaration(entity)}
    for current in worklist:
        for direct_source in _get_inheritance_sources(current, previous_only):
            source = _skip_sources_without_items(direct_source, aspect, previous_only)
            if source not in visited:
                visited.add(source)
                worklist.append(source)
                declaration = source if isinstance(source, Type) else get_explicit_declaration(source)
                if declaration not in declarations:
                    declarations.add(declaration)
                    for item in iter_entity_items(declaration, aspect, previous_only):
                        yield item._replace(inherited=True)


def _skip_sources_without_items(source: Entity, aspect: str, previous_only: bool) -> Entity:
    """Return the first of `source` and its successive sources that may have an item, or has not exactly one source.

    The result is cached for each skipped entity, so that the queries on a chain take linear time in total.
    """
    skipped: dict[Entity, None] = {}
    while source not in skipped:
        cached = source.scope.tables.query_results.get((source, aspect, previous_only))
        if isinstance(cached, Entity):
            source = cached
            break
        if not previous_only and isinstance(source, Type) and source.type_kind in _KINDS_COMPLETED_IN_BODY:
            break  # An edit of that body would not invalidate the cache.
        sources = _get_inheritance_sources(source, previous_only)
        if len(sources) != 1 or next(iter_entity_items(source, aspect, previous_only), None) is not None:
            break
        skipped[source] = None
        source = sources[0]
    for entity in skipped:
        entity.scope.tables.query_results[entity, aspect, previous_only] = source
    return source


def _get_inheritance_sources(entity: Entity, previous_only: bool) -> Sequence[Entity]:
    if not isinstance(entity, Type):
        return get_direct_bases(entity)  # RM 6.1.1(18)
    subtype = entity
    if subtype.type_kind == TypeKind.SUBTYPE:
        sources = [get_referenced_type(subtype)]
    elif (actual := get_actual_type(subtype)) is not subtype:
        sources = [actual]
    else:
        sources = get_parent_types(subtype if previous_only else get_last_view(subtype))
    return [source for source in sources if source.decl.is_present and source.name.is_present]
