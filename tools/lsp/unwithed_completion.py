"""The completion items that add a with clause."""

from functools import cache

from lsprotocol import types

import adalyze
from adalyze.analysis.editing.completion import complete_unwithed
from adalyze.syntax.wrapping import get_tree
from adalyze.tools.lsp.kinds import get_completion_kind
from adalyze.tools.lsp.server import Server


def create_unwithed_items(server: Server, unit: adalyze.AnalysisUnit, offset: int) -> types.CompletionList:
    """Return the items at `offset` from units that are not withed. They sort after all items with a numeric rank."""
    proposals, is_whole = complete_unwithed(unit, offset)
    if not isinstance(unit.root, adalyze.CompilationUnit):
        return types.CompletionList(False, [])

    @cache
    def create_clause_edits(unit_name: str) -> list[types.TextEdit]:
        rewrite = unit.context.rewrite()
        rewrite.add_with_clause(unit, unit_name)
        return [
            types.TextEdit(server.compute_range(get_tree(unit), start, end), text)
            for start, end, text in rewrite.compute_edits().get(unit.filename, [])
        ]

    items = [
        types.CompletionItem(
            label=qualifier + proposal.label,
            kind=get_completion_kind(server, proposal.category),
            detail=f"with {unit_name};",
            sort_text=f"with{rank:04}",
            filter_text=proposal.label,
            additional_text_edits=create_clause_edits(unit_name),
        )
        for rank, (proposal, unit_name, qualifier) in enumerate(proposals)
    ]
    return types.CompletionList(not is_whole, items)
