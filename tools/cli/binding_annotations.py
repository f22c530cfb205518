"""Source text annotated with name bindings, for `adalyze dump --bind`."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from adalyze.analysis.graph.definitions import Reference
from adalyze.analysis.graph.kinds import Namespace
from adalyze.analysis.unit import AnalysisUnit
from adalyze.lexer.positions import SlocRange
from adalyze.syntax import nodes
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.wrapping import get_tree, unwrap

_LANGUAGE_NAMESPACES = (Namespace.attribute, Namespace.pragma, Namespace.aspect, Namespace.word)


class Annotation(NamedTuple):
    """A comment to insert after `token`: the last token of `node` if it is a name, otherwise its first token."""

    token: int
    node: AdaNode
    text: str


def collect_annotations(unit: AnalysisUnit) -> list[Annotation]:
    return sorted(_iter_annotations(unit), key=lambda annotation: annotation.token)


def annotate_source(unit: AnalysisUnit) -> str:
    fragments, copied_offset = [], 0
    for annotation in collect_annotations(unit):
        end = get_tree(unit).tokens.ends[annotation.token]
        fragments += [unit.text[copied_offset:end], f"/*{annotation.text}*/"]
        copied_offset = end
    return "".join(fragments) + unit.text[copied_offset:]


def _iter_annotations(unit: AnalysisUnit) -> Iterator[Annotation]:
    graph = unit.context.binding_graph
    for definition in graph.definitions(unit):
        name = definition.name_location.node
        if name is not None and definition.namespace == Namespace.subprogram:
            yield Annotation(unwrap(name).last, name, definition.qualified_name)
        elif name is not None and definition.escapes:
            yield Annotation(unwrap(name).last, name, "e")
    for reference in graph.references(unit):
        name = reference.location.node
        if name is not None and (text := _format_binding(reference, name)):
            yield Annotation(unwrap(name).last, name, text)
    for statement in unit.root.findall(nodes.ExitStmt) if unit.root else []:
        loop = graph.loop_of(statement)
        yield Annotation(
            unwrap(statement).first, statement, f"loop:{_format_range(loop.token_start.sloc_range) if loop else '?'}"
        )


def _format_binding(reference: Reference, name: AdaNode) -> str:
    """Format the declaration of `reference`; "" for language-defined names, predefined operators and characters."""
    definitions = reference.definitions()
    if not definitions:
        return "decl:?"
    location = definitions[0].name_location
    if definitions[0].namespace in _LANGUAGE_NAMESPACES or (
        location.node is None and not isinstance(name, nodes.Identifier)
    ):
        return ""
    if location.is_builtin or location.sloc_range is None:
        return "decl:<none>:0.0"
    file_prefix = "" if location.filename == name.unit.filename else f"{os.path.basename(location.filename)}:"
    is_use = definitions[0].namespace == Namespace.object and reference.kind != "selector"
    depth_suffix = f" depth_diff:{reference.depth_diff}" if is_use and reference.depth_diff else ""
    return f"decl:{file_prefix}{_format_range(location.sloc_range)}{depth_suffix}"


def _format_range(sloc_range: SlocRange) -> str:
    """Format `sloc_range` with an inclusive end column."""
    start, end = sloc_range.start, sloc_range.end
    end_suffix = f"-{end.line}.{end.column - 1}" if end.line > start.line else f"-{end.column - 1}"
    return f"{start.line}.{start.column}{end_suffix * (end.line > start.line or end.column - 1 > start.column)}"
