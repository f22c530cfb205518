"""Resolution of complete contexts (RM 8.6): a statement, declaration, clause or pragma, excluding nested ones."""

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from adalyze.analysis.core.model import type_kinds
from adalyze.analysis.core.model.diagnostics import SemanticDiagnostic
from adalyze.analysis.core.model.entities import Entity, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.interpretations import Interpretation
from adalyze.analysis.core.model.placeholder_types import UNIVERSAL_INTEGER, UNIVERSAL_REAL, UNKNOWN_TYPE
from adalyze.analysis.core.model.program import DepthLimitError
from adalyze.analysis.core.model.regions import LookupContext
from adalyze.analysis.core.model.tables import SemanticTables
from adalyze.analysis.core.resolution import (
    handlers,
    iteration,
    ranges,
)
from adalyze.analysis.core.scopes import lookup_contexts
from adalyze.analysis.core.types import views
from adalyze.syntax import fields
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NODE_KINDS, NodeKind
from adalyze.syntax.node import Node, get_root

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver


from collections.abc import Callable

from adalyze.analysis.core.resolution import resolver as resolving

# The limit on nested resolutions: a complete context is opened when the previous one needs a type from it.
_MAX_OPEN_CONTEXTS: Final = 8

# Populated on first use, because the resolution modules import each other.
_HANDLERS: Final[list[Callable[[Resolver, Node], None] | None]] = []
_KIND_SETS: Final[list[KindSet]] = []


def is_complete_context(node: Node) -> bool:
    return get_complete_context_kinds().flags[i64(node.code)] != 0


def get_complete_context_kinds() -> KindSet:
    if not _KIND_SETS:
        table = handlers.build_handler_table()
        _HANDLERS[:] = [table.get(kind) for kind in NODE_KINDS]
        _KIND_SETS.append(KindSet(*table))
    return _KIND_SETS[0]


def find_complete_context(node: Node) -> Node:
    """Return the innermost complete context that is or contains `node`; for a standalone expression, the root."""
    if not node.is_present or is_complete_context(node):
        return node
    ancestor = node.find_ancestor(get_complete_context_kinds())
    return ancestor if ancestor.is_present else get_root(node.tree)


def resolve_complete_context(complete_context: Node, tables: SemanticTables) -> list[SemanticDiagnostic]:
    """Resolve `complete_context`, at most once for `tables`, and return its diagnostics."""
    if not tables.interpretations.is_resolved(complete_context):
        program = tables.program
        if program.open_context_count == 0:
            _resolve_outermost_context(complete_context, tables)
        elif program.open_context_count > _MAX_OPEN_CONTEXTS:
            raise _DeferredResolution(complete_context, tables)
        else:
            program.open_context_count += 1
            _run_handler(complete_context, tables)
            program.open_context_count -= 1
    return tables.diagnostics.get(complete_context, _NO_DIAGNOSTICS) if tables.diagnostics else _NO_DIAGNOSTICS


class _DeferredResolution(Exception):
    """Raised when too many complete contexts are open: `complete_context` must be resolved before its dependents."""

    def __init__(self, complete_context: Node, tables: SemanticTables) -> None:
        super().__init__()
        self.complete_context = complete_context
        self.tables = tables


def _resolve_outermost_context(complete_context: Node, tables: SemanticTables) -> None:
    program = tables.program
    depth = program.depth
    program.open_context_count = 1
    try:
        _run_handler(complete_context, tables)
    except _DeferredResolution as deferred:
        _resolve_deferred_contexts([(complete_context, tables), (deferred.complete_context, deferred.tables)], depth)
    finally:
        program.open_context_count = 0
    while program.uncompacted_tables:
        program.uncompacted_tables.pop().compact()


def _resolve_deferred_contexts(stack: list[tuple[Node, SemanticTables]], depth: int) -> None:
    """Resolve the complete contexts of `stack` from its top, each at the recursion `depth` of the outermost one."""
    program = stack[0][1].program
    pending = set(stack)
    while stack:
        program.open_context_count = 1
        program.depth = depth
        try:
            _run_handler(stack[-1][0], stack[-1][1])
            pending.discard(stack.pop())
        except _DeferredResolution as deferred:
            if (deferred.complete_context, deferred.tables) in pending:
                raise DepthLimitError(deferred.complete_context) from None
            stack.append((deferred.complete_context, deferred.tables))
            pending.add(stack[-1])


def _run_handler(complete_context: Node, tables: SemanticTables) -> None:
    if complete_context.kind == NodeKind.FOR_LOOP_SPEC and complete_context.parent.kind == NodeKind.ITERATED_ASSOC:
        # The enclosing aggregate determines the expected index type.
        resolve_complete_context(find_complete_context(complete_context.parent), tables)
        if tables.interpretations.is_resolved(complete_context):
            return
    resolver = _create_resolver(complete_context, tables)
    try:
        handler = _HANDLERS[complete_context.code] if is_complete_context(complete_context) else None
        if handler is not None:
            handler(resolver, complete_context)
        elif complete_context.is_expr:
            resolver.resolve_expression(complete_context, UNKNOWN_TYPE)
        elif ranges.is_subtype_indication(complete_context):
            ranges.resolve_subtype_indication(resolver, complete_context)
    except BaseException:
        # Interpretations left by an interrupted resolution would make later results depend on the query order.
        for node in complete_context.find_descendants():
            if node in tables.interpretations and find_complete_context(node) == complete_context:
                tables.interpretations.discard(node)
        raise
    _store_diagnostics(complete_context, resolver)


_NO_DIAGNOSTICS: Final[list[SemanticDiagnostic]] = []


def _store_diagnostics(complete_context: Node, resolver: Resolver) -> None:
    resolver.tables.interpretations.mark_resolved(complete_context)
    if resolver.diagnostics:
        resolver.tables.diagnostics[complete_context] = resolver.diagnostics


def _create_resolver(complete_context: Node, tables: SemanticTables) -> Resolver:
    """Create the resolver for `complete_context`.

    A declaration is resolved at its end position, where its entity hides outer homographs but is not yet visible.
    """
    context = lookup_contexts.get_lookup_context(complete_context, tables)
    kind = complete_context.kind
    if kind == NodeKind.FOR_LOOP_SPEC:
        context = LookupContext(context.scope, complete_context.f_iter_expr.last)
    elif kind == NodeKind.SUBP_SPEC:
        context = LookupContext(context.scope, complete_context.last)
    elif complete_context.is_basic_decl and kind != NodeKind.EXCEPTION_HANDLER:
        end_node = complete_context.f_subtype if kind == NodeKind.SUBTYPE_DECL else complete_context
        context = LookupContext(context.scope, end_node.last)
    return resolving.Resolver(context, [])


def resolve_association_iterator(spec: Node, tables: SemanticTables, index_type: Type) -> None:
    """Resolve `spec`, the loop specification of an iterated association in an aggregate indexed by `index_type`."""
    resolver = _create_resolver(spec, tables)
    iteration.resolve_loop_specification(resolver, spec, index_type)
    _store_diagnostics(spec, resolver)


def get_interpretation(node: Node, tables: SemanticTables) -> Interpretation | None:
    """Return the selected interpretation of `node`, or None if it has none, as for the name of a pragma."""
    interpretation = tables.interpretations.get(node)
    if interpretation is None:
        resolve_complete_context(find_complete_context(node), tables)
        interpretation = tables.interpretations.get(node)
    return interpretation


def get_range_type(node: Node, tables: SemanticTables) -> Type:
    """Return the type of `node`, a discrete range in an array definition or an entry family."""
    interpretation = get_interpretation(node, tables)
    if interpretation is None:
        return UNKNOWN_TYPE
    return interpretation.entity if isinstance(interpretation.entity, Type) else interpretation.type


def infer_entity_type(entity: Entity) -> Type:
    """Return the type of `entity`, whose declaration has no subtype mark."""
    decl = entity.decl
    tables = entity.scope.tables
    if decl.kind == NodeKind.ENTRY_INDEX_SPEC:
        return get_range_type(decl.f_subtype, tables)
    if decl.kind == NodeKind.FOR_LOOP_VAR_DECL or decl.kind == NodeKind.PATTERN_BINDING_DECL:
        resolve_complete_context(find_complete_context(decl), tables)
        return entity.type or UNKNOWN_TYPE
    renamed = decl.get_field(fields.RENAMING_CLAUSE).f_renamed_object
    value = decl.f_expr if entity.kind == EntityKind.NUMBER else renamed if renamed.is_present else decl.f_default_expr
    resolve_complete_context(decl, tables)
    interpretation = tables.interpretations.get(value)
    if interpretation is None or not interpretation.is_value:
        return UNKNOWN_TYPE
    if entity.kind != EntityKind.NUMBER:
        return interpretation.type
    type_kind = views.get_type_kind(interpretation.type, None)
    return (
        UNIVERSAL_INTEGER
        if type_kinds.is_integer(type_kind)
        else UNIVERSAL_REAL
        if type_kinds.is_real(type_kind)
        else UNKNOWN_TYPE
    )
