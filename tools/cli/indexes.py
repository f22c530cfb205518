"""The project index of the command line."""

import sys
from collections.abc import Callable, Iterable, Iterator

from adalyze.analysis.context import AnalysisContext
from adalyze.analysis.index.project_index import IndexedDeclaration, ProjectIndex
from adalyze.analysis.index.schema import FileRows
from adalyze.analysis.unit import AnalysisUnit
from adalyze.syntax.nodes import DefiningName
from adalyze.tools.cli.jobs import run_job
from adalyze.tools.cli.output import EXIT_FINDINGS, Location, print_message


class CommandIndex(ProjectIndex):
    """A ProjectIndex that updates itself in up to `jobs` processes and shows a progress bar."""

    def __init__(self, context: AnalysisContext, jobs: int | None, directory: str | None = None) -> None:
        super().__init__(context, directory)
        self._jobs = jobs

    def _refresh_source_list(self) -> None:
        """Skip the scan for new files, because the command has just loaded the project."""

    def _run_job(
        self, context: AnalysisContext, job: Callable[[AnalysisUnit], FileRows], files: list[str]
    ) -> Iterator[FileRows]:
        return run_job(context, job, "Indexing", files, self._jobs)


def create_indexed_declaration(name: DefiningName) -> IndexedDeclaration:
    return IndexedDeclaration(*Location.from_node(name))


def exit_on_source_errors(indexes: Iterable[ProjectIndex]) -> None:
    """Report the sources of `indexes` that cannot be read or parsed, and exit with 1 if there is one."""
    errors = sorted({error for project_index in indexes for error in project_index.errors()})
    for filename, line, column, message in errors:
        print_message(
            Location(filename, line, column), "error", f"{message}; the results for this file may be incomplete"
        )
    if errors:
        sys.exit(EXIT_FINDINGS)
