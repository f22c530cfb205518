"""The cache of layouts. A long chain of parent or component types is computed from its far end, without recursion."""

from collections.abc import Callable
from typing import cast

from adalyze.analysis.queries.layout.constraints import Constraint
from adalyze.analysis.queries.layout.model import Layout
from adalyze.analysis.queries.layout.representation import create_layout_error
from adalyze.analysis.queries.model import Type
from adalyze.analysis.queries.static import NotStaticError

type LayoutFunction = Callable[[Type, Constraint | None], Layout]

# The query depth from which a layout is deferred.
_MAX_RECURSION_DEPTH = 20


class _DeferredLayout(Exception):
    """The layout of `subtype` with `constraint`, which must be cached before the interrupted computation is retried."""

    def __init__(self, subtype: Type, constraint: Constraint | None, compute: LayoutFunction) -> None:
        self.subtype, self.constraint, self.compute = subtype, constraint, compute


def _get_cache(subtype: Type) -> dict[Constraint | None, Layout | str]:
    """Return the layouts of `subtype`, or the reasons why they are unknown, by constraint."""
    key = subtype.name if subtype.name.is_present else subtype.definition
    return cast("dict[Constraint | None, Layout | str]", subtype.scope.tables.static_values.setdefault(key, {}))


def _fill_cache(subtype: Type, constraint: Constraint | None, compute: LayoutFunction) -> None:
    program = subtype.scope.tables.program
    depth = program.depth
    try:
        program.increment_depth(subtype.decl)
        _get_cache(subtype)[constraint] = compute(subtype, constraint)
    except NotStaticError as error:
        _get_cache(subtype)[constraint] = str(error)
    finally:
        program.depth = depth


def get_cached_layout(subtype: Type, constraint: Constraint | None, compute: LayoutFunction) -> Layout:
    """Return the cached result of `compute(subtype, constraint)`, or raise its NotStaticError."""
    cache = _get_cache(subtype)
    if constraint not in cache:
        if subtype.scope.tables.program.depth >= _MAX_RECURSION_DEPTH:
            raise _DeferredLayout(subtype, constraint, compute)
        _fill_cache(subtype, constraint, compute)
    result = cache[constraint]
    if isinstance(result, str):
        raise NotStaticError(result)
    return result


def run_layout_query[Result](query: Callable[[], Result]) -> Result:
    """Return the result of `query`, which calls `get_cached_layout`."""
    pending_types: set[Type] = set()
    stack: list[_DeferredLayout] = []
    while True:
        try:
            if not stack:
                return query()
            _fill_cache(stack[-1].subtype, stack[-1].constraint, stack[-1].compute)
            pending_types.remove(stack.pop().subtype)
        except _DeferredLayout as deferred:
            if deferred.subtype in pending_types:
                raise create_layout_error(deferred.subtype, "it contains itself") from None
            pending_types.add(deferred.subtype)
            stack.append(deferred.with_traceback(None))
