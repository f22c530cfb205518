"""Conversion of nodes to text and data, in Libadalang's formats. Traversal is iterative, so depth is unlimited."""

import os
from collections.abc import Iterator
from typing import Any

from adalyze.syntax import node_classes
from adalyze.syntax.declared_names import get_declared_names
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.wrapping import get_rebindings, unwrap
lazy from adalyze.syntax.ada_node import AdaNode


def format_image(node: AdaNode) -> str:
    filename = os.path.basename(unwrap(node).tree.filename)
    base_image = f"{node._dump_name}{_format_label(node)} {filename}:{node.sloc_range}"
    sites = node.p_generic_instantiations if get_rebindings(node) else []
    if not sites:
        return f"<{base_image}>"
    locations = ", ".join(site.full_sloc_image.removesuffix(": ") for site in reversed(sites))
    return f"<| {base_image} [{locations}] |>"


def _format_label(node: AdaNode) -> str:
    kind = node._kinds.members[0]
    if kind in node_classes.BASE_ID or kind in node_classes.DEFINING_NAME:
        return f' "{node.text}"'
    if kind in node_classes.BASIC_DECL and kind != NodeKind.ERROR_DECL:
        return " [" + ", ".join(f'"{name}"' for name in _get_name_texts(node) or ["None"]) + "]"
    return ""


def _get_name_texts(decl: AdaNode) -> list[str]:
    if not decl.is_synthetic:
        return [name.text for name in get_declared_names(unwrap(decl))]
    name = getattr(decl, "f_name", None)
    return [text] if (text := name.text if name else decl.text) else []


def iter_dump_lines(root: AdaNode, indent: str) -> Iterator[str]:
    # The indentation of a pending node is a prefix of the current one, so only its length is stored.
    pending: list[tuple[int, str, AdaNode | None]] = [(len(indent), "", root)]
    while pending:
        indent_length, label, node = pending.pop()
        indent = indent[:indent_length]
        if node is None:
            yield f"{indent}{label}: None\n"
            continue
        if label:
            yield f"{indent}{label}:\n"
            indent += "  "
        yield f"{indent}{format_image(node)[1:-1]}{': ' + node.text if node._is_token else ''}\n"
        children = node.children
        labels = list(node._field_names) or [f"item_{index}" for index in range(len(children))]
        indent += "|"
        pending += reversed([(len(indent), label, child) for label, child in zip(labels, children, strict=True)])


def convert_to_data(root: AdaNode) -> dict[str, Any] | list[Any]:
    pending: list[tuple[AdaNode, Any]] = []

    def enqueue_node(node: AdaNode) -> dict[str, Any] | list[Any]:
        data: dict[str, Any] | list[Any] = [] if node.is_list_type else {}
        pending.append((node, data))
        return data

    result = enqueue_node(root)
    for node, data in pending:
        if isinstance(data, list):
            data += (enqueue_node(child) for child in node if child)
        else:
            data.update((name, enqueue_node(child)) for name, child in node.iter_fields() if child)
    return result


def format_json(root: AdaNode) -> str:
    """Serialize `root` iteratively, because the json module recurses and a long operator chain is a deep tree.

    The only strings are field names, which need no escaping.
    """
    pieces: list[str] = []
    pending: list[Any] = [convert_to_data(root)]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            pieces.append(item)
            continue
        is_list = isinstance(item, list)
        entries = [("", value) for value in item] if is_list else [(f'"{key}": ', item[key]) for key in item]
        pieces.append("[" if is_list else "{")
        pending.append("]" if is_list else "}")
        for index, (key, value) in reversed(list(enumerate(entries))):
            pending += (value, ", " + key if index else key)
    return "".join(pieces)
