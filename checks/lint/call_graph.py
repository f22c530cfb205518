"""Rules that follow calls into the bodies of the called subprograms."""

from collections.abc import Callable
from functools import cache, partial
from typing import Final

from adalyze.analysis.queries.calls import find_indirect_call
from adalyze.analysis.queries.entry import get_tree_tables
from adalyze.analysis.queries.resolution import quote_node
from adalyze.analysis.queries.visibility import get_first_part
from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks.lint.support.call_graph import BodyIndex, CallGraph, get_vertex
from adalyze.checks.lint.support.chains import has_chain
from adalyze.checks.lint.support.declarations import (
    SUBPROGRAMS,
    find_declared_entity,
    get_defining_name,
    is_completion,
    is_inlined,
)
from adalyze.checks.lint.support.fixes import Violations
from adalyze.checks.lint.support.instances import iter_instance_views
from adalyze.checks.lint.support.names import get_view_tables
from adalyze.checks.lint.support.preconditions import may_be_inlined, may_have_body
from adalyze.checks.preconditions import requires
from adalyze.checks.rules import RuleRun, rule
from adalyze.syntax import nodes as ada
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.wrapping import unwrap, wrap


def _create_graph_cache(units: list[AnalysisUnit]) -> Callable[[bool, bool], CallGraph]:
    return cache(partial(CallGraph, units))


@rule(*SUBPROGRAMS)
@requires(may_have_body)
def recursive_subprograms(
    decl: ada.BasicDecl, *, follow_dispatching_calls: bool = False, follow_ghost_code: bool = False, run: RuleRun
) -> Violations:
    """Flags a subprogram that can call itself through the bodies of the checked units.

    A subprogram of a generic unit is flagged if it is recursive in an instance. Calls through access values are not
    followed. `follow_dispatching_calls` follows a dispatching call to every overriding operation, and
    `follow_ghost_code` includes ghost subprograms and assertion pragmas.

    ```ada
    function Depth (Level : Natural) return Natural is  -- flagged
      (if Level = 0 then 0 else Depth (Level - 1) + 1);
    ```
    """
    entity = find_declared_entity(decl)
    if entity is None:
        return
    first_part = get_first_part(entity)
    if first_part is entity or first_part.decl.kind in (NodeKind.GENERIC_SUBP_DECL, NodeKind.GENERIC_SUBP_INTERNAL):
        graph = run.get_cached(_create_graph_cache)(follow_dispatching_calls, follow_ghost_code)
        name = get_defining_name(entity)
        if any(map(graph.is_recursive, iter_instance_views(get_defining_name(first_part), run))):
            if follow_ghost_code or not name.p_is_ghost_code:
                yield name, "recursive subprogram"


@rule(*SUBPROGRAMS, ada.GenericSubpDecl, ada.GenericSubpInstantiation)
@requires(may_be_inlined)
def deeply_nested_inlining(decl: ada.BasicDecl, *, n: int = 3, run: RuleRun) -> Violations:
    """Flags an inlined subprogram that starts a chain of more than `n` calls of inlined subprograms.

    ```ada
    --  n: 1
    function Low return Integer is (1) with Inline;
    function Middle return Integer is (Low + 1) with Inline;
    function High return Integer is (Middle + 1) with Inline;  -- flagged
    ```
    """
    name = decl.p_defining_name
    if name is None or not (is_inlined(name) or is_inlined(get_vertex(name))) or is_completion(decl):
        return
    graph = run.get_cached(_create_graph_cache)(False, False)
    if has_chain(get_vertex(name), lambda caller: filter(is_inlined, graph.get_callees(caller)), n + 1):
        yield name, f"inlined subprogram starts a chain of more than {n} inlined calls"


@rule(ada.CompilationUnit)
def unavailable_body_calls(unit: ada.CompilationUnit, *, indirect_calls: bool = False, run: RuleRun) -> Violations:
    """Flags a call of a subprogram whose body is not in the checked units, such as an imported one.

    With `indirect_calls`, every call through an access value is flagged too.

    ```ada
    procedure Beep with Import;
    procedure Alert is
    begin
       Beep;  -- flagged
    end Alert;
    ```
    """
    for name, callee in run.get_cached(BodyIndex).collect_unavailable_calls(unwrap(unit), get_view_tables(unit)):
        yield wrap(name), f"the body of {quote_node(callee.name)} is not available"
    for node in unwrap(unit).find_descendants(_INDIRECT_CALL_KINDS) if indirect_calls else ():
        call = find_indirect_call(node, get_tree_tables(node))
        if call is not None and call.node == node:
            yield wrap(node), "call through an access value"


_INDIRECT_CALL_KINDS: Final = KindSet(
    NodeKind.CALL_EXPR, NodeKind.EXPLICIT_DEREF, NodeKind.IDENTIFIER, NodeKind.DOTTED_NAME
)
