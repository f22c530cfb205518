"""The other subprojects and scenarios of a context's project."""

from adalyze.analysis.context import AnalysisContext, get_options
from adalyze.analysis.unit import get_source, set_source


def create_project_contexts(context: AnalysisContext) -> list[AnalysisContext]:
    """Return `context`, and a new context for each subproject or scenario that has sources the earlier ones lack."""
    provider = context.unit_provider
    contexts = [context]
    covered_files = set(provider.source_files())
    for other_provider in provider.iter_alternative_providers():
        if not covered_files.issuperset(other_provider.get_project_files()):
            files = set(other_provider.source_files())
            covered_files |= files
            other_context = AnalysisContext(
                *get_options(context)._replace(unit_provider=other_provider, event_handler=None)
            )
            for unit in context.units:
                if unit.filename in files and (unit.is_buffer or unit.changed_on_disk()):
                    set_source(other_context.get_from_buffer(unit.filename, unit.text), get_source(unit))
            contexts.append(other_context)
    return contexts
