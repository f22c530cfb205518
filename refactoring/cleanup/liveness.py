"""Which declarations are needed, and by which others."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import adalyze as ada
from adalyze.refactoring.cleanup.declarations import Annotations, Declaration, get_item
from adalyze.refactoring.cleanup.implicit_uses import find_external_use, iter_implicit_users
from adalyze.refactoring.cleanup.uses import iter_unanalyzed_uses, iter_uses
from adalyze.refactoring.fixes.ancestors import InheritedValues


class Requirement(NamedTuple):
    declaration: Declaration
    reason: ada.Reason


class RequirementGraph:
    """For each of `declarations`, those that it needs. The key None stands for all other code of the project."""

    def __init__(self, context: ada.AnalysisContext, declarations: list[Declaration]) -> None:
        self.annotations = Annotations(declarations)
        self.requirements: dict[Declaration | None, list[Requirement]] = {None: []}
        self._by_name: dict[ada.AdaNode, Declaration] = {
            name: declaration for declaration in declarations for name in declaration.part_names
        }
        self._by_item: dict[ada.AdaNode, list[Declaration | None]] = {}
        for name in (name for declaration in declarations for name in declaration.part_names):
            siblings = name.parent if isinstance(name.parent, ada.DefiningNameList) else [name]
            self._by_item[get_item(name)] = [self._by_name.get(sibling) for sibling in siblings]
        for item, targets in self.annotations.targets.items():
            if not self._by_name.keys().isdisjoint(targets):
                self._by_item[item] = [self._by_name.get(target) for target in targets]
        self._owners = InheritedValues(self._by_item.get)
        for use in iter_uses(context, declarations):
            if use.node not in self.annotations.target_names:
                self._add_requirement(self.find_owners(use.node), use.declaration, use.reason)
        for declaration, reason in iter_unanalyzed_uses(context, declarations):
            self._add_requirement([None], declaration, reason)
        for declaration in declarations:
            self._add_implicit_requirements(declaration)
        self._add_default_actuals(context, declarations)

    def find_owners(self, node: ada.AdaNode) -> list[Declaration | None]:
        """Return the innermost declarations whose text contains `node`, or `[None]`."""
        return self._owners.find_value(node) or [None]

    def collect_required(self, roots: Iterable[Declaration]) -> set[Declaration | None]:
        """Return `roots`, and all that they and the other code of the project need."""
        worklist = [None, *roots]
        required = set(worklist)
        for user in worklist:
            for declaration, _ in self.requirements.get(user, ()):
                if declaration not in required:
                    required.add(declaration)
                    worklist.append(declaration)
        return required

    def _add_requirement(
        self, users: Iterable[Declaration | None], declaration: Declaration, reason: ada.Reason
    ) -> None:
        for user in users:
            self.requirements.setdefault(user, []).append(Requirement(declaration, reason))

    def _add_implicit_requirements(self, declaration: Declaration) -> None:
        if reason := find_external_use(declaration):
            self._add_requirement([None], declaration, reason)
        for name, message in iter_implicit_users(declaration):
            self._add_requirement([self._by_name.get(name)], declaration, ada.create_reason(declaration.name, message))
        for owner in filter(None, self.find_owners(declaration.items[0].parent_chain[1])):
            self._add_requirement(
                [declaration], owner, ada.create_reason(declaration.name, "this is declared inside it")
            )

    def _add_default_actuals(self, context: ada.AnalysisContext, declarations: Collection[Declaration]) -> None:
        """Add the subprograms that instantiations pass to `is <>` formals (RM 12.6(10))."""
        if not any(
            declaration.is_subprogram or isinstance(declaration.items[0], ada.GenericSubpInstantiation)
            for declaration in declarations
        ):
            return
        for instantiation in _iter_instantiations(context):
            for declaration in filter(None, map(self._by_name.get, instantiation.p_default_actuals)):
                message = f"{declaration.name.text} is a default actual of this instantiation"
                self._add_requirement(
                    self.find_owners(instantiation), declaration, ada.create_reason(instantiation, message)
                )


def _iter_instantiations(context: ada.AnalysisContext) -> Iterator[ada.GenericInstantiation]:
    for unit in ada.get_project_units(context):
        yield from unit.root.findall(ada.GenericInstantiation) if unit.root else ()
