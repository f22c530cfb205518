"""Rename: find the occurrences, edit them, and verify that every name still denotes the same declaration."""

from collections.abc import Iterable, Iterator

from adalyze.analysis.context import get_program
from adalyze.analysis.queries import search
from adalyze.analysis.queries.entry import Query, get_node_program
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.refactoring.renaming import files, names
from adalyze.refactoring.renaming.conflicts import verify_rename
from adalyze.refactoring.renaming.defaults import Actual, find_affected_instantiations, iter_association_edits
from adalyze.refactoring.renaming.edits import (
    NameEdit,
    convert_to_text_edits,
    iter_name_edits,
    sort_edits,
)
from adalyze.refactoring.renaming.images import check_images
from adalyze.refactoring.renaming.link_names import check_link_names
from adalyze.refactoring.renaming.occurrences import Occurrences
from adalyze.refactoring.renaming.pragma_names import iter_pragma_name_edits
from adalyze.refactoring.renaming.project_files import create_project_file_changes
from adalyze.refactoring.renaming.projects import create_project_contexts
from adalyze.refactoring.renaming.reparenting import find_new_parent, iter_reparenting_edits
from adalyze.refactoring.renaming.sources import Sources, get_last_token_offset, get_tree_unit
from adalyze.rewriting.change import Change
from adalyze.rewriting.errors import Reason, RefactoringError, create_node_reason, raise_if_reasons
from adalyze.rewriting.file_change import FileChange
from adalyze.rewriting.ownership import ProjectSources, iter_ownership_errors
from adalyze.rewriting.templates import unwrap_source_node
from adalyze.rewriting.verification.verifier import Verifier
from adalyze.rewriting.verification.violations import Allowance, parse_allowances
from adalyze.syntax import nodes
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.declared_names import get_declared_names
from adalyze.syntax.node import Node, contains_symbol
from adalyze.syntax.wrapping import get_tree, wrap


def rename(name: AdaNode, new_name: str, *, allow: Iterable[str] = ()) -> Change:
    """Return the change that renames an entity to `new_name`. `name` is any of its names, or its declaration.

    `new_name` is an identifier or a quoted operator. Renaming an operation also renames those that override it or that
    it overrides; renaming a parameter also renames the corresponding parameters of those operations. The files of a
    renamed unit, its children and its subunits are renamed according to the naming scheme, and project files that name
    them are updated. All subprojects of an aggregate project and the sources of other scenarios are included. A dotted
    `new_name` gives a library unit that parent; `Standard.Name` makes it a root unit.

    Raises RefactoringError, with the locations, if the result would be illegal or could have different semantics. With
    "images" in `allow`, the results of 'Image, 'Value and Exception_Name may change.
    """
    if not isinstance(new_name, str):
        raise TypeError(f"new_name must be a str, not {type(new_name).__name__}")
    node, allowances = unwrap_source_node(name), parse_allowances(allow)
    try:
        with Query(get_node_program(node)):
            return _rename_declaration(_resolve_declaration(node), new_name, allowances)
    except PropertyEvaluationError as error:
        raise RefactoringError([create_node_reason(node, f"the rename cannot be verified: {error}")]) from None


def _resolve_declaration(node: Node) -> Node:
    if node.is_basic_decl and len(declared_names := get_declared_names(node)) == 1:
        node = declared_names[0]
    if not node.symbol:
        raise RefactoringError([create_node_reason(node, "expected a name, or a declaration of exactly one name")])
    unit = get_tree_unit(node.tree)
    declaration = search.find_first_declaration(node, get_program(unit.context).get_tables(node.tree))
    if not declaration.is_present:
        message = f"{names.quote_name(node.text)} has no declaration: it is predefined, or does not resolve"
        raise RefactoringError([create_node_reason(node, message)])
    if get_tree_unit(declaration.tree) not in ProjectSources(unit.context):
        message = (
            f"{names.quote_name(node.text)} is declared in {declaration.tree.filename}, outside the project's sources"
        )
        raise RefactoringError([create_node_reason(node, message)])
    return declaration


def _rename_declaration(declaration: Node, new_name: str, allowances: frozenset[Allowance]) -> Change:
    new_parent = None
    if "." in new_name:
        new_parent, new_name = find_new_parent(declaration, new_name), new_name.rpartition(".")[2]
    context = get_tree_unit(declaration.tree).context
    version = context.unit_provider.settings_for(declaration.tree.filename).language_version
    symbol = names.parse_new_name(new_name, declaration, version)
    all_occurrences = [
        Occurrences(Sources(project_context), declaration.symbol)
        for project_context in create_project_contexts(context)
    ]
    all_occurrences[0].add_targets([declaration])
    _propagate_targets(all_occurrences)
    all_occurrences = [occurrences for occurrences in all_occurrences if occurrences.targets]
    for occurrences in all_occurrences if symbol != declaration.symbol or new_parent is not None else ():
        raise_if_reasons(_check_preconditions(occurrences, symbol))
        if Allowance.images not in allowances:
            raise_if_reasons(check_images(occurrences))
    affected_instantiations = {
        occurrences: {} if symbol == occurrences.symbol else find_affected_instantiations(occurrences, symbol)
        for occurrences in all_occurrences
    }
    full_names = _compute_full_names(all_occurrences[0], new_parent, new_name)
    edits = _collect_edits(affected_instantiations, new_name, symbol, new_parent, full_names)
    source_files = {
        file for occurrences in all_occurrences for file in occurrences.sources.context.unit_provider.source_files()
    }
    file_changes = {
        occurrences: _create_file_changes(occurrences, edits, source_files) for occurrences in all_occurrences
    }
    all_files = [file for context_files in file_changes.values() for file in context_files]
    if not new_name.isascii():
        has_latin1_sources = any(
            unit.encoding != "utf-8" and not unit.has_bom and not unit.text.isascii() for unit in context.units
        )
        raise_if_reasons(
            reason for file in all_files for reason in files.adopt_compiler_charset(file, has_latin1_sources)
        )
    raise_if_reasons(iter_ownership_errors(file.unit for file in all_files))
    changes = [Change(context_files) for context_files in file_changes.values()]
    raise_if_reasons(reason for file in all_files for reason in files.check_unit_conflicts(file))
    for occurrences in all_occurrences if symbol != declaration.symbol or new_parent is not None else ():
        verifier = Verifier(occurrences.sources.context, file_changes[occurrences])
        if new_parent is not None:
            verifier.verify_change()  # Another parent changes the visibility of names of any spelling.
        verify_rename(occurrences, verifier, new_name, symbol, list(affected_instantiations[occurrences]))
    return Change.combine([*changes, Change(create_project_file_changes(context, all_files, full_names))])


def _create_file_changes(
    occurrences: Occurrences, edits: dict[str, list[NameEdit]], source_files: set[str]
) -> list[FileChange]:
    """Return the changes of the context's files, including files whose occurrences only another context found."""
    file_changes = []
    # An editor may have loaded a source of another context into this one.
    foreign_files = source_files.difference(occurrences.sources.context.unit_provider.source_files())
    for unit in occurrences.sources.context.units:
        if unit.filename not in foreign_files and (file_edits := edits.get(unit.filename)):
            file = FileChange(unit, convert_to_text_edits(get_tree(unit), file_edits))
            file.new_filename = files.compute_new_filename(file)
            file_changes.append(file)
    return file_changes


def _compute_full_names(occurrences: Occurrences, new_parent: str | None, new_name: str) -> dict[str, str]:
    """Map the lower-case full name of each target to its new full name."""
    full_names = {}
    for target in occurrences.targets:
        old_name = wrap(target).cast(nodes.DefiningName).p_fully_qualified_name
        parent = old_name.rpartition(".")[0] if new_parent is None else new_parent
        full_names[old_name.lower()] = f"{parent}.{new_name}" if parent else new_name
    return full_names


def _propagate_targets(all_occurrences: list[Occurrences]) -> None:
    """Add as targets, in each context, whatever the names that another context renames in shared files denote."""
    changed_occurrences = all_occurrences[:1] if len(all_occurrences) > 1 else []
    while changed_occurrences:
        # By file name and offset: the contexts that rename the name there.
        renamers: dict[str, dict[int, set[Occurrences]]] = {}
        for occurrences in changed_occurrences:
            for node in occurrences.target_names:
                renamers.setdefault(node.tree.filename, {}).setdefault(get_last_token_offset(node), set()).add(
                    occurrences
                )
        changed_occurrences = [
            occurrences for occurrences in all_occurrences if _add_shared_targets(occurrences, renamers)
        ]


def _add_shared_targets(occurrences: Occurrences, renamers: dict[str, dict[int, set[Occurrences]]]) -> bool:
    """Return whether `occurrences` gained a target from the names that other contexts of `renamers` rename."""
    context = occurrences.sources.context
    declarations = []
    for filename in sorted(renamers.keys() & context.unit_provider.source_files()):
        tree = get_tree(context.get_from_file(filename))
        declarations += [
            search.find_first_declaration(node, occurrences.program.get_tables(tree))
            for node in search.find_occurrences(tree, occurrences.symbol)
            if any(other is not occurrences for other in renamers[filename].get(get_last_token_offset(node), ()))
        ]
    return occurrences.add_targets(name for name in declarations if name.is_present)


def _check_preconditions(occurrences: Occurrences, symbol: str) -> Iterator[Reason]:
    for name, entity in occurrences.targets.items():
        if get_tree_unit(name.tree) not in occurrences.sources.project_sources:
            message = (
                f"{names.quote_name(name.text)} would have to be renamed too, but is outside the project's sources"
            )
            yield create_node_reason(name, message)
        yield from names.check_entity_name(entity, symbol)
    yield from occurrences.iter_uncertain_references(symbol)
    yield from check_link_names(occurrences)


def _collect_edits(
    affected_instantiations: dict[Occurrences, dict[Node, dict[Node, Actual]]],
    new_name: str,
    symbol: str,
    new_parent: str | None,
    full_names: dict[str, str],
) -> dict[str, list[NameEdit]]:
    edits: dict[str, set[NameEdit]] = {}
    reasons = []
    for occurrences, instantiations in affected_instantiations.items():
        for node, actuals_by_formal in instantiations.items():
            if associations := set(iter_association_edits(occurrences, node, actuals_by_formal, new_name, symbol)):
                edits.setdefault(node.tree.filename, set()).update(associations)
        for tree in occurrences.search_scope.trees:
            if contains_symbol(tree, occurrences.symbol):
                for start, end, text in iter_pragma_name_edits(tree.tokens, full_names, {}):
                    edits.setdefault(tree.filename, set()).add(NameEdit(start, end, 1, text))
        if new_parent is not None:
            for tree, name_edit in iter_reparenting_edits(
                occurrences, next(iter(occurrences.targets)), new_parent, new_name
            ):
                edits.setdefault(tree.filename, set()).add(name_edit)
            continue
        for node in occurrences.target_names:
            for edit in iter_name_edits(occurrences, node, new_name, symbol):
                if isinstance(edit, Reason):
                    reasons.append(edit)
                else:
                    edits.setdefault(node.tree.filename, set()).add(edit)
    raise_if_reasons(reasons)
    return {path: sort_edits(file_edits) for path, file_edits in edits.items()}
