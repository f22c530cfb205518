"""Removes the with and use clauses that a change leaves unused."""

import adalyze as ada
from adalyze.refactoring.fixes.clause_usage import ClauseRemoval, iter_unused_clause_names
from adalyze.refactoring.fixes.common import has_comments


def finish_without_unused_clauses(
    context: ada.AnalysisContext, rewrite: ada.Rewrite, removed_nodes: list[ada.AdaNode], keeps_comments: bool
) -> ada.Change:
    """Finish `rewrite`, after removing the clauses that only its edits leave unused.

    Clauses inside `removed_nodes` are not edited. A with clause that may have an elaboration side effect is kept,
    and with `keeps_comments` so is a clause that has comments.
    """
    change, removed = rewrite.finish(infer_line_length=True), set(removed_nodes)
    files = _collect_clause_files(context, change)
    already_unused = {name for names in iter_unused_clause_names(context, files) for name in names}

    def is_candidate(name: ada.AdaNode) -> bool:
        if keeps_comments and has_comments(name.parent_chain[2]):
            return False
        return name not in already_unused and removed.isdisjoint(name.parent_chain)

    def create_change(names: list[ada.AdaNode]) -> ada.Change:
        for name in names:
            rewrite.remove(name, with_comments=True)
        return rewrite.finish(infer_line_length=True) if names else change

    return ClauseRemoval(context, files, is_candidate, create_change).change


def _collect_clause_files(context: ada.AnalysisContext, change: ada.Change) -> list[str]:
    """Return the existing files of `change`, and those of their specifications."""
    roots = filter(None, (context.get_from_file(file).root for file in change.filenames))
    units = [unit for root in roots for unit in (root, *root.children) if isinstance(unit, ada.CompilationUnit)]
    specs = (unit.p_other_part for unit in units if isinstance(unit.p_decl, ada.BodyNode))
    return sorted({unit.unit.filename for unit in (*units, *specs) if unit})
