"""The code that a bulk operation processes."""

from collections.abc import Iterable

from adalyze.analysis.context import AnalysisContext
from adalyze.analysis.unit import AnalysisUnit
from adalyze.rewriting.ownership import ProjectSources
from adalyze.syntax.ada_node import AdaNode

#: A context represents the sources of its project.
type Scope = AnalysisContext | AnalysisUnit | AdaNode | Iterable[AnalysisUnit | AdaNode]


def get_project_units(context: AnalysisContext) -> list[AnalysisUnit]:
    """Return the units that a refactoring searches: those of `ProjectSources`."""
    return [context.get_from_file(file) for file in ProjectSources(context).get_filenames()]


def get_scope_roots(scope: Scope) -> list[AdaNode]:
    """Return the distinct nodes of `scope`: a node itself, the root of a unit, and the roots of a context's project."""
    if isinstance(scope, AnalysisContext):
        scope = get_project_units(scope)
    scope_items = [scope] if isinstance(scope, AnalysisUnit | AdaNode) else scope
    roots = (scope_item.root if isinstance(scope_item, AnalysisUnit) else scope_item for scope_item in scope_items)
    return [root for root in dict.fromkeys(roots) if root is not None]
