"""URIs that identify definitions, and that are stable across edits outside their declarations.

In `ada:shapes/area(square):length/self`, the unit is followed by each enclosing declaration with its profile as
written. A body's unit ends in `;body`. If several declarations have the same URI, the later ones get the suffixes `~2`,
`~3` and so on.
"""

from collections import Counter
from urllib.parse import quote

from adalyze.analysis.queries.memoization import memoize_per_node
from adalyze.analysis.queries.model import get_compilation_units, get_unit_item, get_unit_name, is_body_unit
from adalyze.analysis.queries.visibility import get_defining_names
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

SCHEME = "ada:"
BODY_SUFFIX = ";body"


def escape_segment(text: str) -> str:
    return text if text.isascii() and text.isidentifier() else quote(text, safe="(),:.'").replace("~", "%7E")


@memoize_per_node
def get_uris_by_name(root: Node) -> dict[Node, str]:
    """Return the URI of each DefiningName under the file's `root` node."""
    uris_by_name: dict[Node, str] = {}
    uri_counts: Counter[str] = Counter()
    for unit in get_compilation_units(root.tree) or [root]:
        unit_uri = SCHEME + escape_segment(get_unit_name(unit)) + BODY_SUFFIX * is_body_unit(unit)
        # The enclosing declarations, each as (last token index, URI).
        enclosing_stack = [(unit.last, unit_uri)]
        for decl in [unit, *unit.find_descendants(node_classes.BASIC_DECL)]:
            while len(enclosing_stack) > 1 and enclosing_stack[-1][0] < decl.first:
                enclosing_stack.pop()
            names = [name for name in get_defining_names(decl) if name.is_present]
            for name in names:
                uri = (
                    unit_uri
                    if decl == get_unit_item(unit)
                    else f"{enclosing_stack[-1][1]}/{escape_segment(name.symbol + _format_profile(decl))}"
                )
                uri_counts[uri] += 1
                uris_by_name[name] = uri if uri_counts[uri] == 1 else f"{uri}~{uri_counts[uri]}"
            if names and decl.kind != NodeKind.EXCEPTION_HANDLER:
                enclosing_stack.append(
                    (decl.parent.last if decl.kind == NodeKind.ACCEPT_STMT_BODY else decl.last, uris_by_name[names[0]])
                )
    return uris_by_name


def _format_profile(decl: Node) -> str:
    if decl.kind == NodeKind.GENERIC_SUBP_INSTANTIATION:
        return f"({','.join(_normalize_text(actual.f_r_expr) for actual in decl.f_params.children)})"
    parameter_owner = decl.parent if decl.kind == NodeKind.ACCEPT_STMT_BODY else decl
    spec = decl.get_field(fields.SUBP_SPEC)
    formal_parts = (
        spec.f_subp_params,
        decl.get_field(fields.SPEC).f_entry_params,
        parameter_owner.get_field(fields.PARAMS).get_field(fields.PARAMS),
    )
    types = [
        _normalize_text(parameter_spec.f_type_expr)
        for formal_part in formal_parts
        for parameter_spec in formal_part.f_params.children
        for _ in parameter_spec.f_ids.children
    ]
    text = f"({','.join(types)})" if types else ""
    return f"{text}:{_normalize_text(spec.f_subp_returns)}" if spec.f_subp_returns.is_present else text


def _normalize_text(node: Node) -> str:
    """Return the text of `node` in lower case, without whitespace or comments."""
    tokens = node.tree.tokens
    token_texts = [tokens.text[tokens.starts[index] : tokens.ends[index]] for index in range(node.first, node.last + 1)]
    return "".join(token_texts).lower()
