"""The metrics of files, bodies and library units, as records that reference no nodes."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from adalyze.analysis.graph.dependencies import Part, UnitGraph, read_unit_dependencies
from adalyze.analysis.queries.visibility import get_defining_names
from adalyze.checks.metrics import complexity
from adalyze.checks.metrics.lines import LineClassifier, count_logical_lines
from adalyze.syntax import node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node, get_root
from adalyze.syntax.wrapping import get_tree
lazy from adalyze.analysis.unit import AnalysisUnit


class BodyMetrics(NamedTuple):
    """The metrics of an executable body. `line` and `column` locate its name."""

    name: str
    filename: str
    line: int
    column: int
    code_lines: int
    logical_lines: int
    cyclomatic: int
    essential: int
    nesting: int


class FileMetrics(NamedTuple):
    filename: str
    lines: int
    code_lines: int
    comment_lines: int
    blank_lines: int
    logical_lines: int
    bodies: list[BodyMetrics]
    #: The compilation units of the file, from which `compute_coupling` builds the dependency graph.
    parts: list[Part]


class UnitCoupling(NamedTuple):
    """The number of measured library units that depend on the unit `name`, and on which it depends."""

    name: str
    filename: str
    fan_in: int
    fan_out: int


def measure_file(unit: AnalysisUnit) -> FileMetrics:
    tree = get_tree(unit)
    classifier = LineClassifier(tree.tokens)
    root = get_root(tree)
    bodies = [
        BodyMetrics(
            _format_expanded_name(body),
            unit.filename,
            *tree.tokens.get_line_column(name.span[0]),
            classifier.count_node_lines(body).code_lines,
            count_logical_lines(body),
            complexity.compute_cyclomatic_complexity(body),
            complexity.compute_essential_complexity(body),
            complexity.compute_construct_nesting(body),
        )
        for body in root.find_descendants(node_classes.BODY_NODE)
        if complexity.is_executable_body(body)
        for name in get_defining_names(body)
    ]
    return FileMetrics(
        unit.filename, *classifier.count_file_lines(), count_logical_lines(root), bodies, read_unit_dependencies(unit)
    )


def _format_expanded_name(body: Node) -> str:
    """Return the name of `body`, prefixed by those of the units that enclose it in the text. Nothing is resolved."""
    names: list[Node] = []
    node = body
    while node.is_present:
        if node.kind == NodeKind.SUBUNIT:
            names.append(node.f_name)
        elif node.kind in node_classes.BODY_NODE or node.kind in (NodeKind.PACKAGE_DECL, NodeKind.GENERIC_PACKAGE_DECL):
            names += get_defining_names(node)
        node = node.parent
    return ".".join("".join(name.text.split()) for name in reversed(names))


def compute_coupling(files: Iterable[FileMetrics]) -> list[UnitCoupling]:
    """Return the coupling of each library unit of `files`, by name. Units outside `files` do not count."""
    graph = UnitGraph(part for file in files for part in file.parts)
    dependencies = {
        name: [target for target in targets if target in graph.files and target != name]
        for name, targets in graph.depends_on.items()
    }
    fan_in = Counter(target for targets in dependencies.values() for target in targets)
    return [
        UnitCoupling(name, graph.files[name][0], fan_in[name], len(targets)) for name, targets in dependencies.items()
    ]
