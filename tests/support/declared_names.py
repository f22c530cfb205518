"""Lookup of declarations in test sources, and formatting of node locations."""

import os

from contexts import get_node_at

import adalyze


def get_enclosing_node(context, file, text, node_class, occurrence=0):
    """Return the innermost instance of `node_class` at the start of `text`, or at the `^` marker in it."""
    return next(node for node in get_node_at(context, file, text, occurrence).parents() if isinstance(node, node_class))


def get_name_at(context, file, text, occurrence=0):
    return get_enclosing_node(context, file, text, adalyze.DefiningName, occurrence)


def get_decl_at(context, file, text, occurrence=0):
    return get_name_at(context, file, text, occurrence).p_basic_decl


def get_nested_decl(node, spelling, occurrence=0):
    """Return the declaration named `spelling` under `node`, with the rebindings of `node`."""
    return node.findall(adalyze.DefiningName, text=spelling)[occurrence].p_basic_decl


def format_file_line(node):
    """Return the location of `node` as "p.ads:3"; None for None."""
    return node and f"{os.path.basename(node.unit.filename)}:{node.sloc_range.start.line}"


def format_file_lines(nodes):
    return [format_file_line(node) for node in nodes]
