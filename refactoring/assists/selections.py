"""The statements or the expression that a source range selects."""

import adalyze as ada


def select_nodes(unit: ada.AnalysisUnit, sloc_range: ada.SlocRange) -> list[ada.AdaNode]:
    """Return the consecutive statements, or the one expression, whose tokens are exactly those in `sloc_range`.

    The end of the range is exclusive. White space and comments at either end are ignored. Raises RefactoringError if
    the range selects anything else. This does not resolve names.
    """
    start, end = sloc_range.start, sloc_range.end
    first = unit.lookup_token(start)
    while first is not None and (first.is_trivia or first.sloc_range.end <= start):
        first = first.next
    last = unit.lookup_token(end) or unit.last_token
    while last is not None and (last.is_trivia or not last.text or last.sloc_range.start >= end):
        last = last.previous
    if unit.root and first and last and start <= first.sloc_range.start < last.sloc_range.end <= end:
        innermost = unit.root.lookup(first.sloc_range.start)
        candidates = [node for node in (innermost.parent_chain if innermost else ()) if node.token_start == first]
        for node in candidates:
            if isinstance(node.parent, ada.StmtList):
                siblings = list(node.parent)[node.child_index :]
                for count, sibling in enumerate(siblings, 1):
                    if sibling.token_end == last:
                        return list(siblings[:count])
        for node in candidates:
            if isinstance(node, ada.Expr) and node.token_end == last:
                return [node]
    message = "the range must consist of one whole expression, or of whole statements of one sequence"
    raise ada.RefactoringError([ada.Reason(unit.filename, start.line, start.column, message)])
