"""Extracts one file's index rows, as picklable data that a worker process can return."""

from itertools import islice

from adalyze.analysis.context import get_program, get_unit_table
from adalyze.analysis.index.row_builder import RowBuilder
from adalyze.analysis.index.schema import FileRows
from adalyze.analysis.queries.entry import Query
from adalyze.analysis.queries.incremental.results import RequestReader
from adalyze.analysis.queries.incremental.summaries import collect_box_symbols, summarize_tree
from adalyze.analysis.unit import AnalysisUnit
from adalyze.syntax.wrapping import get_tree


class Extractor:
    """The per-unit indexing job. It reports each unit request and each loaded file once, whichever file caused it."""

    def __init__(self) -> None:
        self._graph: object = None
        self._reader: RequestReader | None = None
        self._file_count = 0
        self._project_files: set[str] = set()

    def __call__(self, unit: AnalysisUnit) -> FileRows:
        self._project_files = self._project_files or set(get_unit_table(unit.context).get_project_files())
        with Query(get_program(unit.context)) as program:
            rows = RowBuilder(program.get_tables(get_tree(unit)), self._project_files).rows
        graph = program.dependency_graph
        if graph is not self._graph:
            self._graph, self._file_count = graph, 0
        self._reader = self._reader or RequestReader()
        rows.requests.extend(self._reader.read_requests(program))
        nodes = graph.nodes
        for node in islice(nodes, self._file_count, None):
            rows.box_symbols.extend(collect_box_symbols(node.tree))
        self._file_count = len(nodes)
        for diagnostic in unit.diagnostics[:1]:
            rows.errors.append(
                (diagnostic.sloc_range.start.line, diagnostic.sloc_range.start.column, diagnostic.message)
            )
        rows.segments.extend(summarize_tree(get_tree(unit)))
        return rows
