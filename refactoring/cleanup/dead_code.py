"""Delete the declarations that are unreachable from the mains, the exports and a library's interface."""

from collections.abc import Iterator
from functools import cache

import adalyze as ada
from adalyze.refactoring.cleanup.declarations import (
    Declaration,
    find_last_body_requirements,
    get_item,
    is_declarative_item,
    is_visible_to_clients,
)
from adalyze.refactoring.cleanup.deletion import collect_deleted_actions, create_deletion
from adalyze.refactoring.cleanup.implicit_uses import find_elaboration_effect
from adalyze.refactoring.cleanup.liveness import RequirementGraph
from adalyze.refactoring.cleanup.project_views import has_unknown_clients
from adalyze.refactoring.fixes.common import find_declaration, get_simple_name


def remove_dead_code(scope: ada.Scope, *, on_skip: ada.OnSkip | None = None) -> ada.Change:
    """Delete each declaration in `scope` that is unreachable, as `safe_delete` does for one.

    The roots are the library subprograms, the exported entities, the elaboration code and all code outside `scope`. In
    a library, or in a project without a `Main` attribute, every visible declaration is a root too. `on_skip` receives
    the reason for each unreachable declaration that is kept.
    """
    roots = ada.get_scope_roots(scope)
    if not roots:
        return ada.Change()
    context = roots[0].unit.context
    declarations = [Declaration(name) for name in dict.fromkeys(_iter_candidate_names(roots))]
    graph = RequirementGraph(context, declarations)
    find_file_refusal = cache(ada.ProjectSources(context).find_refusal)
    kept: dict[Declaration, ada.Reason] = {}

    @cache
    def find_refusal(declaration: Declaration) -> ada.Reason | None:
        file_refusal = next(filter(None, (find_file_refusal(item.unit) for item in declaration.items)), None)
        return file_refusal or declaration.find_refusal() or find_elaboration_effect(declaration)

    def select_dead(candidates: list[Declaration], refusals: dict[Declaration, ada.Reason]) -> list[Declaration]:
        """Return the `candidates` that nothing else needs. Add those that must be kept to `refusals`."""
        others = set(declarations).difference(candidates)
        while True:
            required = graph.collect_required([*others, *refusals])
            dead = [declaration for declaration in candidates if declaration not in required]
            # A declaration inside a deleted one is deleted with it, and its elaboration is part of that one's.
            new_refusals = {
                declaration: reason
                for declaration in dead
                if required.issuperset(graph.find_owners(declaration.items[0].parent_chain[1]))
                and (reason := find_refusal(declaration))
            } or dict(find_last_body_requirements(dead))
            if not new_refusals:
                return dead
            refusals |= new_refusals

    dead_declarations = select_dead(declarations, kept)
    return ada.create_verified_change(
        context,
        {declaration: [declaration.name, *declaration.items] for declaration in dead_declarations},
        lambda candidates: create_deletion(context, select_dead(candidates, {}), graph.annotations),
        on_skip=on_skip,
        removed=collect_deleted_actions(dead_declarations),
        skipped=[reason._replace(message=f"kept: {reason.message}") for reason in kept.values()],
    )


def _iter_candidate_names(roots: list[ada.AdaNode]) -> Iterator[ada.DefiningName]:
    for root in roots:
        is_interface = has_unknown_clients(root.unit)
        for name in root.findall(ada.DefiningName):
            item = get_item(name)
            if is_declarative_item(item) and find_declaration(get_simple_name(name)) == name:
                if not (is_interface and is_visible_to_clients(item)):
                    yield name
