"""Signature help: the parameters of the call, or the formals of the instantiation, at a cursor."""

from typing import NamedTuple

from adalyze.analysis.editing.descriptions import extract_comment, format_inline_code
from adalyze.analysis.queries.categories import get_declared_spelling
from adalyze.analysis.queries.completion import associations
from adalyze.analysis.queries.completion.associations import AssociationTarget
from adalyze.analysis.queries.completion.cursor import Cursor, repair_syntax
from adalyze.analysis.queries.entry import Query
from adalyze.analysis.queries.model import Entity
from adalyze.analysis.queries.subprograms import get_result_type
from adalyze.analysis.queries.visibility import get_explicit_declaration
from adalyze.syntax import fields
from adalyze.syntax.wrapping import get_tree
lazy from adalyze.analysis.unit import AnalysisUnit


class Signature(NamedTuple):
    label: str
    #: The start and end offsets of each parameter in `label`.
    parameter_spans: list[tuple[int, int]]
    #: The index of the parameter at the cursor; the parameter count if there is none.
    active_parameter: int
    #: Whether the signature accepts the arguments typed so far.
    is_applicable: bool
    comment: str


def find_signatures(unit: AnalysisUnit, offset: int) -> list[Signature]:
    """Return a signature for each overload of the innermost call that encloses `offset`, in declaration order."""
    original_cursor = Cursor(get_tree(unit), offset)
    with Query(original_cursor.tables.program), repair_syntax(unit, original_cursor) as cursor:
        for bracket in cursor.open_brackets:
            if targets := associations.find_targets(cursor, bracket):
                return [
                    _create_signature(
                        target,
                        target.get_formal_index(cursor, bracket, len(bracket.association_starts) - 1),
                        target.accepts_associations(cursor, bracket),
                    )
                    for target in reversed(targets)
                ]
    return []


def _create_signature(target: AssociationTarget, active_parameter: int, is_applicable: bool) -> Signature:
    label = get_declared_spelling(target.entity)
    spans: list[tuple[int, int]] = []
    for formal in target.formals:
        label += "; " if spans else " ("
        text = _format_formal(formal)
        spans.append((len(label), len(label) + len(text)))
        label += text
    label += ")" * bool(spans)
    if target.profile is not None and target.profile.is_function:
        result_subtype = target.profile.result_subtype_node
        result_text = (
            format_inline_code(result_subtype)
            if result_subtype.is_present
            else get_declared_spelling(get_result_type(target.profile))
        )
        label += f" return {result_text}"
    return Signature(
        label.strip(),
        spans,
        active_parameter,
        is_applicable,
        extract_comment(get_explicit_declaration(target.entity)),
    )


def _format_formal(formal: Entity) -> str:
    """Format the declaration of `formal`, omitting the other names in its identifier list."""
    text = format_inline_code(formal.decl).removesuffix(";")
    return (
        f"{get_declared_spelling(formal)} :{text.partition(':')[2]}"
        if formal.decl.get_field(fields.IDS).is_present
        else text
    )
