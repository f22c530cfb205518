"""Short descriptions of declarations: heading, summary and documentation comment."""

import textwrap
from typing import NamedTuple, cast

from adalyze.analysis.queries import parts
from adalyze.analysis.queries.categories import get_declared_spelling
from adalyze.analysis.queries.documentation import get_documentation
from adalyze.analysis.queries.entry import Query
from adalyze.analysis.queries.generics import get_entity_rebindings
from adalyze.analysis.queries.model import Entity, EntityKind, Type
from adalyze.analysis.queries.subprograms import get_parameter_type, get_profile, get_result_type
from adalyze.analysis.queries.types import describe_type
from adalyze.analysis.queries.visibility import get_explicit_declaration
from adalyze.lexer.errors import PropertyError
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import wrap
lazy from adalyze.syntax.nodes import DefiningName

_MAX_HEADING_LINES = 24
_MAX_SUMMARY_TOKENS = 160


def format_heading(decl: Node) -> str:
    """Return the text of `decl` without its nested declarations and statements."""
    decl = decl.parent if decl.kind in (NodeKind.FOR_LOOP_VAR_DECL, NodeKind.SINGLE_TASK_TYPE_DECL) else decl
    tokens = decl.tree.tokens
    first_token, last_token = decl.first, decl.last
    if decl.kind == NodeKind.FOR_LOOP_SPEC:
        return f"for {collapse_whitespace(decl.text).removeprefix('for ')}"
    if decl.kind == NodeKind.GENERIC_PACKAGE_DECL:
        last_token = decl.f_package_decl.f_package_name.last
    elif decl.kind == NodeKind.EXCEPTION_HANDLER:
        last_token = decl.f_handled_exceptions.last
    elif decl.kind == NodeKind.SUBP_BODY:
        last_token = decl.f_subp_spec.last
    elif decl.get_field(fields.DECLS).is_present or decl.get_field(fields.PUBLIC_PART).is_present:
        last_token = max(
            decl.f_package_name.last,
            decl.get_field(fields.NAME).last,
            decl.get_field(fields.ENTRY_NAME).last,
            decl.get_field(fields.PARAMS).last,
        )
    indent = " " * (tokens.get_line_column(int(tokens.starts[first_token]))[1] - 1)
    text = indent + tokens.text[tokens.starts[first_token] : tokens.ends[max(first_token, last_token)]]
    lines = textwrap.dedent("\n".join(line.expandtabs() for line in text.splitlines()[: _MAX_HEADING_LINES + 1])).split(
        "\n"
    )
    return "\n".join(lines[:_MAX_HEADING_LINES] + ["..."] * (len(lines) > _MAX_HEADING_LINES))


def collapse_whitespace(text: str) -> str:
    return " ".join(text.split())


def format_inline_code(node: Node) -> str:
    """Return the text of `node` on one line, without comments, truncated to `_MAX_SUMMARY_TOKENS` tokens."""
    tokens = node.tree.tokens
    fragments = []
    for token in range(node.first, min(node.last + 1, node.first + _MAX_SUMMARY_TOKENS)):
        follows_space = token > node.first and tokens.starts[token] > tokens.ends[token - 1]
        fragments.append(" " * follows_space + tokens.get_spelling(token))
    return "".join(fragments) + "..." * (node.last - node.first >= _MAX_SUMMARY_TOKENS)


def format_summary(decl: Node) -> str:
    """Return the detail text of `decl` for a list of names: a subprogram's profile or an object's subtype."""
    spec = decl.f_subp_decl.f_subp_spec if decl.kind == NodeKind.GENERIC_SUBP_DECL else decl.f_subp_spec
    if spec.is_present:
        result = f" return {format_inline_code(spec.f_subp_returns)}" if spec.f_subp_returns.is_present else ""
        return (format_inline_code(spec.f_subp_params) + result).strip()
    for part in (decl.f_type_expr, decl.f_component_def, decl.f_subtype, decl.f_spec.f_entry_params):
        if part.is_present:
            return format_inline_code(part)
    return ""


class Description(NamedTuple):
    """The hover text of an entity. `declaration` is Ada code; the other fields are plain text and may be empty."""

    declaration: str
    full_name: str
    comment: str


def describe_entity(entity: Entity) -> Description:
    """Describe the first declaration of `entity`, with its comment or else the comment of `entity` itself."""
    with Query(entity.scope.tables.program):
        return _describe_entity(entity)


def _describe_entity(entity: Entity) -> Description:
    if not entity.name.is_present:
        return Description(_format_predefined(entity), "", "")
    first_part = get_explicit_declaration(entity)
    if first_part.decl.kind in (NodeKind.INCOMPLETE_TYPE_DECL, NodeKind.INCOMPLETE_TAGGED_TYPE_DECL):
        first_part = parts.find_next_part(first_part) or first_part
    text = format_heading(first_part.decl)
    if first_part.kind == EntityKind.LITERAL and first_part.type is not None:
        text = f"{text} : {get_declared_spelling(first_part.type)}"
    name = cast("DefiningName", wrap(first_part.name, get_entity_rebindings(first_part)))
    try:
        full_name = name.p_fully_qualified_name
    except PropertyError:
        full_name = ""
    return Description(text, full_name, extract_comment(first_part) or extract_comment(entity))


def describe_syntax(entity: Entity) -> Description:
    """Describe `entity` without name resolution, so the entity may belong to a stale tree."""
    return Description(format_heading(entity.decl), "", "")


def extract_comment(entity: Entity) -> str:
    """Return the documentation comment of `entity`; "" if it is predefined."""
    return get_documentation(entity.decl) if entity.name.is_present and entity.decl.is_present else ""


def _format_predefined(entity: Entity) -> str:
    if entity.kind != EntityKind.SUBPROGRAM:
        return format_inline_code(entity.decl)
    profile = get_profile(entity)
    parameter_types = ", ".join(
        _format_type_name(get_parameter_type(profile, index)) for index in range(profile.parameter_count)
    )
    result = f" return {_format_type_name(get_result_type(profile))}" if profile.is_function else ""
    return f"{'function' if profile.is_function else 'procedure'} {entity.symbol.title()} ({parameter_types}){result}"


def _format_type_name(subtype: Type) -> str:
    return describe_type(subtype).removeprefix("type ").strip('"')
