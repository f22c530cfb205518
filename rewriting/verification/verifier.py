"""Runs the comparisons of the original program with the result of a change."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from adalyze.analysis.context import AnalysisContext, get_program
from adalyze.analysis.queries.entry import Query
from adalyze.analysis.queries.model import get_compilation_units, get_unit_name, is_body_unit
from adalyze.analysis.queries.overlays import create_overlay
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.rewriting.errors import Reason, create_offset_reason, raise_if_reasons
from adalyze.rewriting.file_change import FileChange
from adalyze.rewriting.ownership import iter_ownership_errors
from adalyze.rewriting.token_map import map_tokens
from adalyze.rewriting.verification.bindings import BindingComparer
from adalyze.rewriting.verification.dependents import collect_dependent_trees
from adalyze.rewriting.verification.effects import EffectComparer
from adalyze.rewriting.verification.elaboration import ElaborationEffects, iter_lost_elaboration
from adalyze.rewriting.verification.errors import iter_new_errors
from adalyze.rewriting.verification.jumps import iter_changed_jumps
from adalyze.rewriting.verification.node_map import EditedTree, NodeMap
from adalyze.rewriting.verification.recursion import RecursionFinder
from adalyze.rewriting.verification.violations import Allowance, Intent, Violation
from adalyze.syntax import node_classes
from adalyze.syntax.node import Node, get_root
from adalyze.syntax.tree import Tree
from adalyze.syntax.wrapping import get_tree


class Verifier:
    """Analyzes `context` with `files` applied, in an overlay. `context` and its nodes are not modified."""

    def __init__(self, context: AnalysisContext, files: Iterable[FileChange], intent: Intent | None = None) -> None:
        self._files = list(files)
        source_changes = [file for file in self._files if file.is_ada_source]
        self._intent = intent or Intent()
        self.overlay = create_overlay(
            context,
            {file.filename: file.code_tree for file in source_changes},
            _collect_unit_files(source_changes),
        )
        edited_trees = []
        for file in source_changes:
            old_tree, new_tree = (get_tree(owner.get_from_file(file.filename)) for owner in (context, self.overlay))
            edited_trees.append(EditedTree(old_tree, new_tree, *map_tokens(old_tree, new_tree, file.code_edits)))
        self.node_map = NodeMap(context, self.overlay, edited_trees)

    @cached_property
    def dependent_trees(self) -> list[Tree]:
        """The original trees whose analysis can be affected by the edits of other files."""
        return collect_dependent_trees(self.node_map.context, self.node_map.edited_trees)

    def verify_change(self) -> None:
        """Raise RefactoringError if a file must not be modified, or if there is a violation."""
        raise_if_reasons(iter_ownership_errors(file.unit for file in self._files))
        raise_if_reasons(map(convert_violation, self.collect_violations()))

    def collect_violations(self, verified_trees: Collection[Tree] = ()) -> list[Violation]:
        """Return the differences that the intent does not allow.

        `verified_trees` has original trees whose own edits have passed before. They are skipped unless the edits of
        other files can affect them.
        """
        node_map, intent = self.node_map, self._intent
        edited_trees = [edited.old_tree for edited in node_map.edited_trees if edited.old_tree not in verified_trees]
        effects, recursion = EffectComparer(node_map, intent), RecursionFinder(node_map)
        elaboration = ElaborationEffects(node_map.context)
        violations: list[Violation] = []
        for old_tree in dict.fromkeys([*edited_trees, *self.dependent_trees]):
            new_tree = node_map.get_new_tree(old_tree)
            try:
                with Query(get_program(node_map.context)), Query(get_program(self.overlay)):
                    errors = [] if intent.repairs_errors else list(iter_new_errors(node_map, new_tree))
                    violations += errors or self.compare_names(
                        get_root(new_tree).find_descendants(node_classes.BASE_ID),
                        get_root(new_tree).find_descendants(node_classes.GENERIC_INSTANTIATION),
                    )
                    if not errors and (edited := node_map.find_edited_tree(new_tree)):
                        violations += iter_changed_jumps(node_map, edited)
                        violations += effects.iter_violations(edited)
                        if Allowance.dropped_effects not in intent.allowances:
                            violations += iter_lost_elaboration(node_map, edited, elaboration)
                        if Allowance.recursion not in intent.allowances:
                            violations += recursion.iter_new_recursion(edited)
            except PropertyEvaluationError as error:
                violations.append(Violation(old_tree, 0, f"the change cannot be verified: {error}"))
        return [violation for violation in dict.fromkeys(violations) if violation.kind not in intent.allowances]

    def compare_names(self, new_names: list[Node], new_instantiations: list[Node]) -> list[Violation]:
        """Return the violations of the overlay's `new_names`. Captures suppress the unresolved names they cause."""
        comparer = BindingComparer(self.node_map, self._intent)
        comparer.compare_names(new_names)
        comparer.compare_default_actuals(new_instantiations)
        violations = [violation for violation in comparer.violations if violation.kind not in self._intent.allowances]
        return violations or comparer.unresolved_names


def _collect_unit_files(files: list[FileChange]) -> dict[tuple[str, bool], str | None]:
    """Return the file of each compilation unit that `files` add, and None for each that they remove."""

    def iter_unit_keys(tree: Tree) -> Iterator[tuple[str, bool]]:
        return ((get_unit_name(unit), is_body_unit(unit)) for unit in get_compilation_units(tree))

    old_files = {key: file.filename for file in files for key in iter_unit_keys(file.old_tree)}
    new_files = {key: file.filename for file in files for key in iter_unit_keys(file.code_tree)}
    return {key: new_files.get(key) for key in old_files | new_files if old_files.get(key) != new_files.get(key)}


def convert_violation(violation: Violation) -> Reason:
    return create_offset_reason(violation.tree, violation.offset, violation.description)
