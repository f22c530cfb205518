"""Computes the with clauses and use clauses that the names of one compilation unit require."""

from typing import Final, final

from mypy_extensions import i64

from adalyze.analysis.queries.complete_context_kinds import COMPLETE_CONTEXT_KINDS
from adalyze.analysis.queries.default_actuals import get_box_formals
from adalyze.analysis.queries.entry import Query
from adalyze.analysis.queries.generics import (
    get_instantiation_context,
    is_instantiation,
)
from adalyze.analysis.queries.model import (
    NULL_SCOPE,
    Builtin,
    Entity,
    EntityKind,
    Inherited,
    Interpretation,
    InterpretationKind,
    LookupContext,
    SemanticTables,
    Type,
    UnitContext,
    UseClause,
    is_body_unit,
)
from adalyze.analysis.queries.resolution import is_complete_context, resolve_complete_context
from adalyze.analysis.queries.subprograms import get_parameter_type, get_profile
from adalyze.analysis.queries.types import (
    get_dereferenced_type,
    get_specific_type,
    is_declared_in_standard,
)
from adalyze.analysis.queries.use_clauses import (
    collect_applicable_use_clauses,
    collect_use_clauses_for_entity,
    collect_use_clauses_for_operator,
    find_use_visible_entities,
    get_use_clause_names,
    is_direct_name,
    is_immediately_visible,
)
from adalyze.analysis.queries.visibility import (
    BINDING_RULES,
    get_declared_entity,
    get_defining_names,
    get_library_unit_name,
    get_lookup_context,
    get_scope,
    get_unit_scope,
    lookup_direct_name,
)
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node, get_node

_NON_DECLARING_KINDS: Final = KindSet(
    NodeKind.BIN_OP,
    NodeKind.RELATION_OP,
    NodeKind.PAREN_EXPR,
    NodeKind.CALL_EXPR,
    NodeKind.DOTTED_NAME,
    NodeKind.EXPLICIT_DEREF,
    NodeKind.ATTRIBUTE_REF,
)

_SCANNED_KINDS: Final = (
    node_classes.BASE_ID
    | node_classes.USE_CLAUSE
    | node_classes.BODY_NODE
    | KindSet(NodeKind.LIBRARY_ITEM, NodeKind.SUBUNIT, NodeKind.PRIVATE_PART, NodeKind.ASPECT_SPEC)
    | KindSet(NodeKind.END_NAME, NodeKind.DEFINING_NAME, NodeKind.CALL_EXPR, NodeKind.EXPLICIT_DEREF)
    | COMPLETE_CONTEXT_KINDS
)
_MAX_RECENT_USAGES: Final = 2


@final
class Requirements:
    """The library units and use clauses that a range of source text requires.

    A use clause is identified by its name node, which is the same in every generic instance.
    """

    def __init__(self) -> None:
        self.unit_names: set[str] = set()
        self.use_names: set[Node] = set()


@final
class UnitUsage:
    """The requirements and references of one compilation unit.

    The requirements of each name in a use clause are kept separately, because removing the clause removes them.
    """

    def __init__(self, node: Node, tables: SemanticTables) -> None:
        self.node = node
        self.tables = tables
        unit = get_unit_scope(node, tables).unit
        assert unit is not None
        self.unit: UnitContext = unit
        self.requirements = Requirements()
        self.use_requirements: dict[Node, Requirements] = {}
        # For a body: the references to its own entities, to those of its declaration and to inherited operations. The
        # key is the defining name of the denoted view.
        self.references: dict[Node, list[Node]] = {}
        self.own_units: list[UnitContext] = []
        own_unit = unit if is_body_unit(node) else None
        while own_unit is not None:
            self.own_units.append(own_unit)
            own_unit = own_unit.previous
        self.unresolved_symbols: set[str] = set()  # Of pragma and aspect identifiers with no interpretation.
        self.declaring_units: set[UnitContext] = set()  # Of the entities and types that the unit uses.
        self.is_complete = not node.tree.diagnostics  # Whether every name was visited.
        self.failed_contexts: list[Node] = []  # The complete contexts that do not resolve.
        self._use_visible_cache: dict[tuple[UseClause, str], list[Entity]] = {}
        self.recorded_types: set[Type] = set()
        # The entities whose use clauses have been recorded since the last point at which more clauses came into scope.
        self.use_visible_entities: set[Entity] = set()
        self.last_aspect_token = -1  # An aspect also sees the use clauses that follow it (RM 13.1.1(11)).
        self._lookup_contexts: dict[int, LookupContext] = {}  # By row.

    def get_use_visible_entities(
        self, use_clause: UseClause, symbol: str, lookup_context: LookupContext
    ) -> list[Entity]:
        entities = self._use_visible_cache.get((use_clause, symbol))
        if entities is None:
            entities = find_use_visible_entities(use_clause, symbol, lookup_context)
            self._use_visible_cache[use_clause, symbol] = entities
        return entities

    def get_lookup_context(self, node: Node) -> LookupContext:
        """Return the lookup context of `node`. The parts of an expression share one, so that a chain is linear."""
        rows: list[int] = []
        lookup_context: LookupContext | None = None
        parent = node.parent
        while lookup_context is None and _NON_DECLARING_KINDS.flags[i64(parent.code)] != 0:
            lookup_context = self._lookup_contexts.get(parent.row)
            rows.append(parent.row)
            node = parent
            parent = node.parent
        if lookup_context is None:
            lookup_context = get_lookup_context(node, self.tables)
        for row in rows:
            self._lookup_contexts[row] = lookup_context
        return lookup_context


def compute_unit_usage(unit: Node, tables: SemanticTables) -> UnitUsage:
    """Return the usage of `unit`, which callers must not change."""
    recent_usages = tables.program.recent_usages
    recent_usage = recent_usages.get(unit)
    if isinstance(recent_usage, UnitUsage):
        return recent_usage
    usage = UnitUsage(unit, tables)
    try:
        with Query(tables.program):
            _scan_unit(usage)
    except PropertyEvaluationError:
        usage.is_complete = False
    recent_usages[unit] = usage
    if len(recent_usages) > _MAX_RECENT_USAGES:
        del recent_usages[next(iter(recent_usages))]
    return usage


def _scan_unit(usage: UnitUsage) -> None:
    tables = usage.tables
    requirements = usage.requirements
    use_clause = NULL_NODE
    last_skipped_token = -1
    for row in usage.node.find_descendant_rows(_SCANNED_KINDS):
        node = get_node(usage.node.tree, i64(row))
        kind = node.kind
        if is_complete_context(node) and resolve_complete_context(node, tables):
            usage.failed_contexts.append(node)
        if node.first <= last_skipped_token:
            continue
        if use_clause.is_present and node.first > use_clause.last:
            use_clause = NULL_NODE
            requirements = usage.requirements
            usage.use_visible_entities.clear()
        if node.is_base_id:
            _record_name(
                usage,
                node,
                usage.use_requirements.get(_get_outermost_name(node), requirements)
                if use_clause.is_present
                else requirements,
            )
        elif kind == NodeKind.WITH_CLAUSE or kind == NodeKind.END_NAME or kind == NodeKind.DEFINING_NAME:
            last_skipped_token = node.last
        elif node.is_use_clause:
            use_clause = node
            for name in get_use_clause_names(node):
                usage.use_requirements[name] = Requirements()
        elif is_instantiation(node):
            _record_box_defaults(usage, node)
        elif kind == NodeKind.CALL_EXPR or kind == NodeKind.EXPLICIT_DEREF:
            interpretation = tables.interpretations.get(node)
            if interpretation is not None:
                _record_declaring_unit(usage, interpretation.type)
        elif kind == NodeKind.ASPECT_SPEC:
            usage.last_aspect_token = max(node.last, usage.last_aspect_token)
        elif _may_add_use_clauses(node, tables):
            usage.use_visible_entities.clear()


def _may_add_use_clauses(node: Node, tables: SemanticTables) -> bool:
    """Whether use clauses that are not in `node` can apply in it, but not before it."""
    kind = node.kind
    if node.is_body and BINDING_RULES[node.code].opens_scope:
        return get_scope(node, tables).previous is not None
    return kind == NodeKind.LIBRARY_ITEM or kind == NodeKind.SUBUNIT or kind == NodeKind.PRIVATE_PART


def _get_outermost_name(node: Node) -> Node:
    while node.parent.is_name:
        node = node.parent
    return node


def _record_name(usage: UnitUsage, node: Node, requirements: Requirements) -> None:
    interpretation = usage.tables.interpretations.get(node)
    if interpretation is None:
        parent = node.parent
        if (
            node.kind == NodeKind.IDENTIFIER
            and parent.get_field(fields.ID) != node
            and parent.get_field(fields.ATTRIBUTE) != node
        ):
            usage.unresolved_symbols.add(node.symbol)
            _record_symbol(usage, node.symbol, usage.get_lookup_context(node))
        return
    entity = interpretation.entity
    if interpretation.kind == InterpretationKind.OPERATOR or isinstance(entity, Builtin):
        if is_direct_name(node):
            _record_operator(
                usage,
                _collect_operand_types(interpretation),
                usage.get_lookup_context(node),
                requirements,
            )
    elif entity is not None:
        _record_declaring_unit(usage, interpretation.type)
        if interpretation.candidates:
            for candidate in interpretation.candidates:
                _record_entity(usage, node, candidate, requirements)
        else:
            _record_entity(usage, node, entity, requirements)


def _collect_operand_types(interpretation: Interpretation) -> list[Type]:
    entity = interpretation.entity
    types = [
        subtype for subtype in (interpretation.left, interpretation.right, interpretation.type) if subtype is not None
    ]
    return [*types, entity.owner] if isinstance(entity, Builtin) else types


def _record_declaring_unit(usage: UnitUsage, subtype: Type) -> None:
    if subtype.scope is not NULL_SCOPE and subtype not in usage.recorded_types:
        usage.recorded_types.add(subtype)
        declaring_unit = get_specific_type(get_dereferenced_type(subtype, None)).scope.unit
        if declaring_unit is not None:
            usage.declaring_units.add(declaring_unit)


def _record_entity(usage: UnitUsage, node: Node, entity: Entity, requirements: Requirements) -> None:
    declaring_unit = entity.scope.unit
    if _is_own_entity(usage, entity):
        references = usage.references.get(entity.name)
        if references is None:
            usage.references[entity.name] = [node]
        else:
            references.append(node)
    if declaring_unit is None or is_declared_in_standard(entity):
        return
    usage.declaring_units.add(declaring_unit)
    if declaring_unit.entity is entity:
        requirements.unit_names.add(declaring_unit.name)
    elif _is_in_declaring_region(usage, node, entity):
        return
    if entity.kind != EntityKind.COMPONENT and entity.kind != EntityKind.PARAMETER:
        _record_use_clauses(usage, node, entity, requirements)


def _is_own_entity(usage: UnitUsage, entity: Entity) -> bool:
    """Whether `usage.references` covers `entity`."""
    for unit in usage.own_units:
        if entity.scope.unit is unit or isinstance(entity, Inherited):
            return True
    return False


def _is_in_declaring_region(usage: UnitUsage, node: Node, entity: Entity) -> bool:
    """Whether `node` is within the construct that declares `entity`, where it needs no use clause."""
    region = entity.scope.node
    return (
        entity.scope.tables is usage.tables and region.tree is node.tree and region.first <= node.first <= region.last
    )


def _record_use_clauses(usage: UnitUsage, node: Node, entity: Entity, requirements: Requirements) -> None:
    is_reusable = requirements is usage.requirements and node.first > usage.last_aspect_token
    if (is_reusable and entity in usage.use_visible_entities) or not is_direct_name(node):
        return
    lookup_context = usage.get_lookup_context(node)
    if not get_library_unit_name(entity) and is_immediately_visible(entity, lookup_context):
        return
    if is_reusable:
        usage.use_visible_entities.add(entity)
    for use_clause in collect_use_clauses_for_entity(lookup_context, entity):
        if use_clause.name not in requirements.use_names and entity in usage.get_use_visible_entities(
            use_clause, entity.symbol, lookup_context
        ):
            requirements.use_names.add(use_clause.name)


def _record_operator(
    usage: UnitUsage, types: list[Type], lookup_context: LookupContext, requirements: Requirements
) -> None:
    for subtype in types:
        for use_clause in collect_use_clauses_for_operator(subtype, lookup_context):
            requirements.use_names.add(use_clause.name)


def _record_symbol(usage: UnitUsage, symbol: str, lookup_context: LookupContext) -> None:
    """Record everything that `symbol` could require at `lookup_context`, for a name that has no interpretation."""
    for use_clause in collect_applicable_use_clauses(lookup_context):
        if usage.get_use_visible_entities(use_clause, symbol, lookup_context):
            usage.requirements.use_names.add(use_clause.name)
    for entity in lookup_direct_name(lookup_context, symbol):
        usage.references.setdefault(entity.name, []).append(NULL_NODE)
        usage.requirements.unit_names.add(get_library_unit_name(entity))


def _record_box_defaults(usage: UnitUsage, node: Node) -> None:
    """Record the names that `is <>` defaults denote at the instantiation `node` (RM 12.6(10))."""
    instance = get_declared_entity(get_defining_names(node)[0], usage.tables)
    if instance is None:
        return
    lookup_context = get_instantiation_context(instance)
    for formal in get_box_formals(instance):
        if formal.name not in formal.scope.tables.actuals:
            _record_symbol(usage, formal.symbol, lookup_context)
            if formal.symbol == '"/="':
                _record_symbol(usage, '"="', lookup_context)
            if formal.symbol.startswith('"'):
                profile = get_profile(formal)
                operand_types = [get_parameter_type(profile, index) for index in range(profile.parameter_count)]
                _record_operator(usage, operand_types, lookup_context, usage.requirements)
