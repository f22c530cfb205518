"""What the project files say about a source: whether it has unknown clients, and which sources it can import."""

import adalyze as ada
from adalyze.providers.gpr.project import TreeProvider
from adalyze.providers.gpr.view import ProjectView


def _find_view(unit: ada.AnalysisUnit) -> ProjectView | None:
    provider = unit.context.unit_provider
    return provider.get_source_view(unit.filename) if isinstance(provider, TreeProvider) else None


def has_unknown_clients(unit: ada.AnalysisUnit) -> bool:
    """Return whether the project of `unit` is a library or has no mains."""
    view = _find_view(unit)
    return view is None or not view.get_strings("main") or bool(view.get_string("library_name"))


def find_project_without_import(unit: ada.AnalysisUnit, withed_unit: ada.AnalysisUnit) -> str | None:
    """Return the name of the project of `unit` if it does not import that of `withed_unit`."""
    view, withed_view = _find_view(unit), _find_view(withed_unit)
    if view is None or withed_view is None:
        return None
    return None if withed_view in (view, *view.get_linked_views("with", "limited with", "extends")) else view.name
