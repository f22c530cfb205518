"""Dependencies between library units (RM 10.1.1(26)), read from the syntax tree without name resolution."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from adalyze.analysis.queries.model import get_compilation_units, get_name_parts, get_unit_item, is_body_unit
from adalyze.analysis.queries.visibility import get_defining_names
from adalyze.lexer.symbols import get_identifier_symbol
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import get_tree
lazy from adalyze.analysis.unit import AnalysisUnit

# Ordered from strongest to weakest.
_DEPENDENCY_KINDS = ("parent", "spec", "body", "limited")


class Part(NamedTuple):
    """One compilation unit: the name of its library unit, and a (unit name, kind) pair for each dependency."""

    unit: str
    filename: str
    is_body: bool
    dependencies: list[tuple[str, str]]


def read_unit_dependencies(unit: AnalysisUnit) -> list[Part]:
    parts = []
    for node in get_compilation_units(get_tree(unit)):
        parent = node.f_body.get_field(fields.NAME)
        names = get_defining_names(get_unit_item(node))
        if not names:
            continue
        name = _format_dotted_name(parent if parent.is_present else names[0].f_name)
        is_body = is_body_unit(node)
        dependencies = [(name.rpartition(".")[0], "parent")] if "." in name and not parent.is_present else []
        for clause in node.f_prelude.children:
            if clause.kind == NodeKind.WITH_CLAUSE:
                kind = (
                    "limited"
                    if clause.f_has_limited.kind == NodeKind.LIMITED_PRESENT
                    else "body"
                    if is_body
                    else "spec"
                )
                dependencies += [(_format_dotted_name(withed_name), kind) for withed_name in clause.f_packages.children]
        parts.append(Part(name + "." * parent.is_present, unit.filename, is_body, dependencies))
    return parts


def _format_dotted_name(name: Node) -> str:
    return ".".join(
        (part.f_suffix if part.kind == NodeKind.DOTTED_NAME else part).text for part in get_name_parts(name)
    )


def _normalize_unit_name(name: str) -> str:
    return ".".join(map(get_identifier_symbol, name.split(".")))


class UnitGraph:
    """The dependency graph of library units, by name. A unit's specification, body and subunits form one vertex."""

    def __init__(self, parts: Iterable[Part]) -> None:
        # A subunit's `unit` is its parent's name plus a dot. Specifications sort first, so their casing is used.
        sorted_parts = sorted(parts, key=lambda part: (part.unit.endswith("."), part.is_body))
        spellings: dict[str, str] = {}
        #: The files of each unit.
        self.files: dict[str, list[str]] = {}
        #: The dependencies of each unit, with their kind: "parent", "spec" or "body" (the part that has the with
        #: clause), or "limited". A unit that is not a key of `files` is outside the project.
        self.depends_on: dict[str, dict[str, str]] = {}
        library_unit_names = []
        for part in sorted_parts:
            name = part.unit
            while name.endswith(".") and "." in name[:-1] and _normalize_unit_name(name[:-1]) not in spellings:
                name = name[:-1].rpartition(".")[0] + "."
            name = spellings.setdefault(_normalize_unit_name(name.removesuffix(".")), name.removesuffix("."))
            files = self.files.setdefault(name, [])
            files += [part.filename] * (part.filename not in files)
            library_unit_names.append(name)
        for name, part in zip(library_unit_names, sorted_parts, strict=True):
            dependencies = self.depends_on.setdefault(name, {})
            for spelling, kind in part.dependencies:
                dependency = spellings.setdefault(_normalize_unit_name(spelling), spelling)
                if dependency != name or not part.is_body:
                    dependencies[dependency] = min(
                        kind, dependencies.get(dependency, kind), key=_DEPENDENCY_KINDS.index
                    )
        self.depends_on = {
            name: dict(sorted(dependencies.items())) for name, dependencies in sorted(self.depends_on.items())
        }

    def _compute_components(self, kinds: tuple[str, ...]) -> list[list[str]]:
        return compute_strongly_connected_components(
            {
                name: [
                    dependency
                    for dependency, kind in dependencies.items()
                    if kind in kinds and dependency in self.files
                ]
                for name, dependencies in self.depends_on.items()
            }
        )

    def order(self) -> list[str]:
        """Return the unit names with dependencies first. Within a cycle, only specifications determine the order."""
        rank = {
            name: index
            for index, component in enumerate(self._compute_components(_DEPENDENCY_KINDS[:2]))
            for name in component
        }
        return [
            name
            for component in self._compute_components(_DEPENDENCY_KINDS[:3])
            for name in sorted(component, key=rank.__getitem__)
        ]

    def cycles(self, through_bodies: bool = True) -> list[list[str]]:
        """Return the groups of mutually dependent units. Limited with clauses are ignored.

        Ada allows a cycle through a body. If `through_bodies` is false, return only the illegal cycles.
        """
        components = self._compute_components(_DEPENDENCY_KINDS[: 3 if through_bodies else 2])
        return [
            component
            for component in components
            if len(component) > 1 or self.depends_on[component[0]].get(component[0]) == "spec"
        ]


def compute_strongly_connected_components(edges: Mapping[str, list[str]]) -> list[list[str]]:
    """Return the strongly connected components of `edges`, each sorted, in reverse topological order.

    This is Tarjan's algorithm with an explicit stack.
    """
    components: list[list[str]] = []
    low_links: dict[str, int] = {}
    component_stack: list[str] = []
    call_stack: list[tuple[str, int, Iterator[str]]] = [("", -1, iter(edges))]
    while call_stack:
        name, stack_index, successors = call_stack[-1]
        successor = next(successors, None)
        if successor is None:
            call_stack.pop()
            if low_links.get(name) == stack_index:
                components.append(sorted(component_stack[stack_index:]))
                low_links.update(dict.fromkeys(component_stack[stack_index:], len(edges)))
                del component_stack[stack_index:]
            name, successor = (call_stack[-1][0] if call_stack else ""), name
        elif successor not in low_links:
            low_links[successor] = len(component_stack)
            call_stack.append((successor, len(component_stack), iter(edges[successor])))
            component_stack.append(successor)
            continue
        if name:
            low_links[name] = min(low_links[name], low_links[successor])
    return components
