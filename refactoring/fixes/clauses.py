"""Remove unused with and use clauses, and add missing with clauses."""

import adalyze as ada
from adalyze.refactoring.fixes.clause_usage import ClauseRemoval, is_clause_name
from adalyze.refactoring.fixes.common import find_declaration, find_enclosing_nodes


def remove_unused_clauses(scope: ada.Scope, *, on_skip: ada.OnSkip | None = None) -> ada.Change:
    """Remove each name of a with or use clause in `scope` that `check` reports as unused, until none remains.

    A with clause is kept if it is the only dependency on a unit whose elaboration has a side effect. `on_skip` receives
    the reason for each clause that is kept.
    """
    roots = ada.get_scope_roots(scope)
    if not roots:
        return ada.Change()
    context = roots[0].unit.context
    nodes_in_scope = {
        name for root in roots for name in (*root.parent_chain, *root.findall(ada.Name)) if is_clause_name(name)
    }
    files = sorted({name.unit.filename for name in nodes_in_scope})

    def create_change(names: list[ada.AdaNode]) -> ada.Change:
        rewrite = context.rewrite()
        for name in names:
            rewrite.remove(name, with_comments=True)
        return rewrite.finish()

    removal = ClauseRemoval(context, files, nodes_in_scope.__contains__, create_change)
    items = {name: [name] for name in removal.names}
    return ada.create_verified_change(context, items, create_change, on_skip=on_skip, skipped=removal.kept.values())


def add_missing_withs(scope: ada.Scope, *, on_skip: ada.OnSkip | None = None) -> ada.Change:
    """Add a with clause for each name in `scope` that would then denote a library unit.

    A name that matches several units, or that requires a use clause, is skipped and reported to `on_skip`.
    """
    roots = ada.get_scope_roots(scope)
    if not roots:
        return ada.Change()
    context, nodes_in_scope = roots[0].unit.context, set(roots)
    files = list(dict.fromkeys(root.unit.filename for root in roots))
    added_clauses: dict[tuple[ada.AdaNode | None, str], list[ada.AdaNode]] = {}

    def create_change(clauses: list[tuple[ada.AdaNode | None, str]]) -> ada.Change:
        rewrite = context.rewrite()
        for clause in clauses:
            _add_with_clause(rewrite, added_clauses[clause], clause[1])
        return rewrite.finish()

    change = ada.Change()
    # One error can mask another, so iterate until no clause is added.
    while True:
        preview, previous_count = ada.ChangePreview(context, change), len(added_clauses)
        skip_reasons: list[ada.Reason] = []
        for finding in ada.check(map(preview.context.get_from_file, files), configured=False, disable=["warnings"]):
            suggestions = [
                suggestion
                for suggestion in dict.fromkeys(finding.suggestions)
                if suggestion.kind != ada.SuggestionKind.spelling
            ]
            sloc = (
                preview.map_to_original(finding.filename, finding.sloc_range.start)
                if finding.sloc_range
                else ada.Sloc(1, 1)
            )
            enclosing_nodes = find_enclosing_nodes(context.get_from_file(finding.filename), sloc)
            if nodes_in_scope.isdisjoint(enclosing_nodes):
                continue
            unit_names = [
                suggestion.name
                for suggestion in suggestions
                if suggestion.replacement.strip() == f"with {suggestion.name};"
            ]
            unit_names = unit_names if suggestions else _find_units_withed_elsewhere(enclosing_nodes)
            if len(unit_names) == 1 >= len(suggestions):
                key = enclosing_nodes[0].p_enclosing_compilation_unit, unit_names[0]
                added_clauses.setdefault(key, enclosing_nodes)
            elif suggestions:
                skip_reasons.append(
                    ada.create_reason(
                        enclosing_nodes[0],
                        "no unique with clause resolves this name: "
                        + " or ".join(alternative.title for alternative in suggestions),
                    )
                )
        if len(added_clauses) == previous_count:
            items = {clause: ancestors[:1] for clause, ancestors in added_clauses.items()}
            return ada.create_verified_change(
                context, items, create_change, on_skip=on_skip, skipped=skip_reasons, repairs_errors=True
            )
        change = create_change(list(added_clauses))


def _find_units_withed_elsewhere(enclosing_nodes: list[ada.AdaNode]) -> list[str]:
    """Return the unit that a use clause names, if the with clause of a specification or parent does not apply to it."""
    unit = enclosing_nodes[0].p_enclosing_compilation_unit
    if (
        unit is None
        or unit.f_prelude not in enclosing_nodes
        or not any(isinstance(node, ada.UseClause) for node in enclosing_nodes)
    ):
        return []
    declarations = (
        find_declaration(enclosing_node)
        for enclosing_node in enclosing_nodes
        if isinstance(enclosing_node, ada.Identifier | ada.DottedName)
    )
    return [
        node.p_fully_qualified_name for node in declarations if node and node.p_basic_decl.p_is_compilation_unit_root
    ][-1:]


def _add_with_clause(rewrite: ada.Rewrite, enclosing_nodes: list[ada.AdaNode], name: str) -> None:
    """Add a with clause for `name`. It must precede a use clause or pragma that names the unit (RM 10.1.6(3))."""
    unit = enclosing_nodes[0].p_enclosing_compilation_unit
    if unit is not None and unit.f_prelude in enclosing_nodes:
        rewrite.insert_before(enclosing_nodes[enclosing_nodes.index(unit.f_prelude) - 1], f"with {name};")
    else:
        rewrite.add_with_clause(enclosing_nodes[0], name)
