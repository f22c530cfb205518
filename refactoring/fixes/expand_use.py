"""Expand use clauses into qualified names."""

from collections.abc import Iterator
from functools import cache, partial
from operator import attrgetter

import adalyze as ada
from adalyze.refactoring.fixes.common import can_encode, find_declaration
from adalyze.refactoring.fixes.visibility import (
    UseDependency,
    collect_use_dependencies,
    find_qualified_package_name,
)


def expand_use_clauses(
    scope: ada.Scope, *, package: str | None = None, on_skip: ada.OnSkip | None = None
) -> ada.Change:
    """Remove each `use P;` in `scope`, or only those of `package`, and qualify the dependent names as `P.Name`.

    This includes the body, subunits and children of the clause's unit. Primitive operators keep their form, and a `use
    type` clause replaces the use clause. A clause is kept, and reported to `on_skip`, if a dependent name cannot be
    qualified.
    """
    names_to_remove = dict.fromkeys(
        name for root in ada.get_scope_roots(scope) for name in _iter_used_package_names(root, package)
    )
    if not names_to_remove:
        return ada.Change()
    context = next(iter(names_to_remove)).unit.context
    get_refusal = cache(ada.ProjectSources(context).find_refusal)
    get_dependencies, get_dependent_units = cache(collect_use_dependencies), cache(attrgetter("p_clause_scope_units"))

    rejected: list[ada.Reason] = []

    def keep_clause(name: ada.AdaNode, reason: ada.Reason) -> None:
        if name in names_to_remove:
            del names_to_remove[name]
            clause = name.full_sloc_image.rstrip(": ")
            rejected.append(reason._replace(message=f"`use {name.text}` at {clause} is kept: {reason.message}"))

    affected_units: dict[ada.CompilationUnit, None] = {}
    for name in list(names_to_remove):
        clause_unit = name.p_enclosing_compilation_unit
        if clause_unit is None:
            keep_clause(name, ada.create_reason(name, "the clause is not in a compilation unit"))
            continue
        if refusal := get_refusal(name.unit):
            keep_clause(name, ada.create_reason(name, f"this file {refusal.message}"))
            continue
        for unit in get_dependent_units(clause_unit) if _applies_to_other_units(name) else [clause_unit]:
            affected_units[unit] = None
            for unit_dependency in (candidate for candidate in get_dependencies(unit)[:1] if not candidate.use_names):
                keep_clause(name, ada.create_reason(unit_dependency.node, unit_dependency.uncertainty))

    dependencies = [
        dependency for unit in affected_units for dependency in get_dependencies(unit) if dependency.use_names
    ]
    for dependency in dependencies:
        if all(use_name in names_to_remove for use_name in dependency.use_names):
            refusal = get_refusal(dependency.node.unit)
            error_message = f"this file {refusal.message}" if refusal else _find_expansion_error(dependency)
            if error_message:
                keep_clause(dependency.use_names[0], ada.create_reason(dependency.node, error_message))

    items: dict[ada.AdaNode, list[ada.AdaNode]] = {name: [name] for name in names_to_remove}
    for dependency in dependencies:
        if all(use_name in items for use_name in dependency.use_names):
            items[dependency.use_names[0]].append(dependency.node)
    return ada.create_verified_change(
        context, items, partial(_create_change, context, dependencies), on_skip=on_skip, skipped=rejected
    )


def _create_change(
    context: ada.AnalysisContext, dependencies: list[UseDependency], names: list[ada.AdaNode]
) -> ada.Change:
    """Return the change that removes the use clause `names`, and qualifies the `dependencies` that need them."""
    names_to_remove = dict.fromkeys(names)
    rewrite = context.rewrite()
    used_types: dict[ada.AdaNode, dict[str, None]] = {name: {} for name in names_to_remove}
    actuals: dict[ada.AdaNode, list[str]] = {}
    for node, use_names, operator_type_name, formal, _ in dependencies:
        if all(use_name in names_to_remove for use_name in use_names) and names_to_remove.keys().isdisjoint(
            node.parent_chain
        ):
            prefix = find_qualified_package_name(use_names[0], use_names[0] if operator_type_name else node)
            if operator_type_name:
                used_types[use_names[0]][f"{prefix}.{operator_type_name}"] = None
            elif formal:
                actuals.setdefault(node, []).append(f"{formal} => {prefix}.{formal}")
            elif isinstance(node, ada.Op):
                operation, operands = _get_operation_and_operands(node)
                placeholders = ", ".join("{}" for _ in operands)
                rewrite.replace(operation, f'{prefix}."{node.text}" ({placeholders})', *operands)
            else:
                rewrite.replace(node, f"{prefix}.{{}}", node)
    for instantiation, associations in actuals.items():
        _add_actuals(rewrite, instantiation, ", ".join(associations))
    for clause in dict.fromkeys(name.parent_chain[2].cast(ada.UsePackageClause) for name in names_to_remove):
        _replace_clause(rewrite, clause, used_types)
    return rewrite.finish()


def _iter_used_package_names(root: ada.AdaNode, package: str | None) -> Iterator[ada.AdaNode]:
    """Yield the package names of the use clauses under `root`, which may also be a clause or one of its names."""
    enclosing_clauses = [node for node in root.parent_chain if isinstance(node, ada.UsePackageClause)]
    for clause in enclosing_clauses or root.findall(ada.UsePackageClause):
        for name in clause.f_packages:
            declaration = find_declaration(name)
            if declaration and (root in name.parent_chain or name in root.parent_chain):
                if package is None or package.lower() in (
                    name.text.lower(),
                    declaration.p_canonical_fully_qualified_name,
                ):
                    yield name


def _applies_to_other_units(name: ada.AdaNode) -> bool:
    """Return whether the use clause of `name` can apply to other units.

    One in a block or a nested subprogram cannot, because stubs occur only at the outermost level (RM 10.1.3(13)).
    """
    return not any(
        isinstance(ancestor, ada.BlockStmt)
        or (isinstance(ancestor, ada.BodyNode) and not ancestor.p_is_compilation_unit_root)
        for ancestor in name.parent_chain
    )


def _find_expansion_error(dependency: UseDependency) -> str:
    node, (use_name, *_), operator_type_name, formal, uncertainty = dependency
    if uncertainty:
        return uncertainty
    if isinstance(node, ada.GenericInstantiation) and not operator_type_name and not formal:
        return "this instantiation takes one of several homonymous defaults from the package"
    if isinstance(node, ada.Op) and not operator_type_name and not _get_operation_and_operands(node)[1]:
        return 'no `use type` makes this "&" visible, and the concatenation cannot be split'
    prefix = find_qualified_package_name(use_name, use_name if operator_type_name else node)
    if prefix is None:
        return "the package's name is hidden here"
    return (
        ""
        if can_encode((use_name if operator_type_name else node).unit, prefix + operator_type_name)
        else "the file's encoding cannot represent the package name"
    )


def _get_operation_and_operands(operator: ada.Op) -> tuple[ada.AdaNode, list[ada.AdaNode]]:
    """Return the operation of `operator` and its operands. The list is empty if a concatenation has more than two."""
    parent = operator.parent_chain[1]
    if isinstance(parent, ada.ConcatOperand):
        concatenation = parent.parent_chain[2].cast(ada.ConcatOp)
        return concatenation, [concatenation.f_first_operand, parent.f_operand] if len(
            concatenation.f_other_operands
        ) == 1 else []
    return parent, [child for child in parent.children if child is not None and child != operator]


def _add_actuals(rewrite: ada.Rewrite, instantiation: ada.AdaNode, text: str) -> None:
    associations = next(child for child in instantiation.children if isinstance(child, ada.AssocList))
    if len(associations):
        rewrite.insert_after(associations, text)
    else:
        rewrite.insert_after(associations.previous_sibling or associations, f"({text})")


def _replace_clause(
    rewrite: ada.Rewrite, clause: ada.UsePackageClause, used_types: dict[ada.AdaNode, dict[str, None]]
) -> None:
    names = [name for name in clause.f_packages if name in used_types]
    for node in [clause] if len(names) == len(clause.f_packages) else names:
        rewrite.remove(node)
    if types := [subtype for name in names for subtype in used_types[name]]:
        rewrite.insert_after(clause, "\n".join(f"use type {subtype};" for subtype in types))
