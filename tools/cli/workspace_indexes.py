"""The indexes in which to search for references, such that the members of a workspace share the work."""

import os
from collections.abc import Sequence

from adalyze.analysis.context import AnalysisContext
from adalyze.analysis.fingerprints import get_cache_directory
from adalyze.providers.ownership import divide_project_files
from adalyze.tools.cli.indexes import CommandIndex
from adalyze.tools.cli.workspace import ProjectSet


def create_reference_indexes(project_sets: Sequence[ProjectSet], jobs: int | None) -> dict[ProjectSet, CommandIndex]:
    """Return an index for each of `project_sets`. A source that several members have is in the indexes of one."""
    divided_files = divide_project_files([project_set.context.unit_provider for project_set in project_sets])
    indexes = {}
    for project_set in project_sets:
        if (provider := project_set.context.unit_provider) in divided_files:
            # In another directory, so that it does not replace the complete index that other commands use.
            context = AnalysisContext(unit_provider=provider.restrict_project_files(divided_files[provider]))
            indexes[project_set] = CommandIndex(context, jobs, os.path.join(get_cache_directory(), "partial"))
        else:
            indexes[project_set] = CommandIndex(project_set.context, jobs)
    return indexes
