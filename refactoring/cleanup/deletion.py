"""Delete a declaration that nothing uses."""

import adalyze as ada
from adalyze.refactoring.cleanup.declarations import (
    Annotations,
    Declaration,
    find_last_body_requirements,
    remove_declarations,
    select_declaration,
)
from adalyze.refactoring.cleanup.implicit_uses import find_elaboration_effect
from adalyze.refactoring.cleanup.liveness import RequirementGraph
from adalyze.refactoring.cleanup.unused_clauses import finish_without_unused_clauses


def safe_delete(name: ada.Name) -> ada.Change:
    """Delete the entity that `name` declares or denotes, with its body, comments, pragmas and representation clauses.

    The with and use clauses that only it needed are removed too. Raises RefactoringError, with each use, if the project
    uses the entity, or if its elaboration may have a side effect.
    """
    declaration = select_declaration(name)
    context = name.unit.context
    ada.raise_if_reasons(ada.iter_ownership_errors(item.unit for item in declaration.items))
    graph = RequirementGraph(context, [declaration])
    ada.raise_if_reasons(requirement.reason for requirement in graph.requirements[None])
    ada.raise_if_reasons(filter(None, [declaration.find_refusal() or find_elaboration_effect(declaration)]))
    ada.raise_if_reasons(reason for _, reason in find_last_body_requirements([declaration]))
    change = create_deletion(context, [declaration], graph.annotations)
    change.verify(removed=collect_deleted_actions([declaration]))
    return change


def create_deletion(
    context: ada.AnalysisContext, declarations: list[Declaration], annotations: Annotations
) -> ada.Change:
    """Return the unverified change that deletes `declarations`, and the clauses that only they needed."""
    rewrite = context.rewrite()
    removed_nodes = remove_declarations(rewrite, declarations, annotations)
    return finish_without_unused_clauses(context, rewrite, removed_nodes, keeps_comments=False)


def collect_deleted_actions(declarations: list[Declaration]) -> list[ada.AdaNode]:
    """Return the nodes in those `declarations` that are subprograms or generics, which execute only when used."""
    return [
        node
        for declaration in declarations
        if declaration.is_subprogram or isinstance(declaration.items[0], ada.GenericDecl)
        for item in declaration.items
        for node in (item, *item.findall((ada.Expr, ada.Stmt, ada.BasicDecl)))
        if not node.is_ghost
    ]
