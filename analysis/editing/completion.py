"""Code completion at an offset."""

from itertools import islice
from typing import NamedTuple

from adalyze.analysis.queries.completion.cursor import Cursor, repair_syntax
from adalyze.analysis.queries.completion.proposals import Proposal, iter_proposals
from adalyze.analysis.queries.completion.unwithed import MIN_PREFIX_LENGTH, UnwithedProposal, iter_unwithed_proposals
from adalyze.analysis.queries.entry import Query
from adalyze.lexer.token_kinds import TokenKind
from adalyze.syntax.wrapping import get_tree
lazy from adalyze.analysis.unit import AnalysisUnit

__all__ = ["Completion", "Proposal", "UnwithedProposal", "complete", "complete_unwithed"]


class Completion(NamedTuple):
    """The proposals, by descending weight. Each replaces the text from `start` to the cursor."""

    start: int
    proposals: list[Proposal]
    #: False if `proposals` was truncated to the limit.
    is_whole: bool


def complete(unit: AnalysisUnit, offset: int, limit: int = 500) -> Completion:
    """Return up to `limit` names and reserved words that are valid at `offset` and match the prefix typed there."""
    cursor = Cursor(get_tree(unit), offset)
    if not cursor.is_in_code:
        return Completion(offset, [], True)
    with Query(cursor.tables.program), repair_syntax(unit, cursor) as repaired_cursor:
        proposals_by_label: dict[str, Proposal] = {}
        remaining_proposals = (
            item for item in iter_proposals(unit.context, repaired_cursor) if item.label[0] not in "\"'"
        )
        for proposal in islice(remaining_proposals, limit + 1):
            proposals_by_label.setdefault(proposal.label.casefold() + proposal.suffix, proposal)
        is_complete = next(remaining_proposals, None) is None and len(proposals_by_label) <= limit
    return Completion(
        cursor.start, sorted(proposals_by_label.values(), key=lambda item: -item.weight)[:limit], is_complete
    )


def complete_unwithed(unit: AnalysisUnit, offset: int, limit: int = 100) -> tuple[list[UnwithedProposal], bool]:
    """Return up to `limit` names at `offset` that need a new with clause, and whether a longer prefix can add none."""
    cursor = Cursor(get_tree(unit), offset)
    if not cursor.is_in_code:
        return [], True
    with Query(cursor.tables.program):
        proposals = list(islice(iter_unwithed_proposals(unit.context, cursor), limit + 1))
    is_searched = (
        cursor.previous_kind in (TokenKind.DOT, TokenKind.TICK) or len(cursor.typed_prefix) >= MIN_PREFIX_LENGTH
    )
    return proposals[:limit], is_searched and len(proposals) <= limit
