"""Move a declaration to another library package."""

import os
from collections.abc import Iterator

import adalyze as ada
from adalyze.refactoring.cleanup.declarations import (
    Annotations,
    Declaration,
    get_symbol,
    get_unit,
    is_movable_item,
    remove_declarations,
    select_declaration,
)
from adalyze.refactoring.cleanup.move_preconditions import collect_region_pragmas, get_category, iter_move_refusals
from adalyze.refactoring.cleanup.project_views import find_project_without_import
from adalyze.refactoring.cleanup.qualification import Qualifier, get_declaring_unit
from adalyze.refactoring.cleanup.unused_clauses import finish_without_unused_clauses
from adalyze.refactoring.cleanup.uses import iter_unanalyzed_uses, iter_uses
from adalyze.refactoring.fixes.common import compute_body_filename, create_refusal, is_direct_name


def move_declaration(name: ada.Name, package: str) -> ada.Change:
    """Move the entity of `name` from the visible part of a library package to that of the library package `package`.

    Its body, pragmas and comments move with it. Its uses and the with clauses are updated. Raises RefactoringError for
    a new dependency cycle, the loss of a primitive operation, or any other change in behavior.
    """
    declaration = select_declaration(name)
    if not is_movable_item(declaration.items[0]):
        raise create_refusal(
            declaration.name, f"{declaration.name.text} is not in the visible part of a non-generic library package"
        )
    target = _find_package(declaration.name, package)
    if target == declaration.items[0].parent_chain[3]:
        return ada.Change()
    ada.raise_if_reasons(ada.iter_ownership_errors(node.unit for node in (*declaration.items, target)))
    ada.raise_if_reasons(iter_move_refusals(declaration, target))
    return _Move(declaration, target).create_change()


def _find_package(name: ada.AdaNode, package: str) -> ada.PackageDecl:
    try:
        root = name.unit.context.get_from_provider(package, ada.AnalysisUnitKind.unit_specification).root
    except ada.InvalidUnitNameError:
        root = None
    target = root.p_decl if isinstance(root, ada.CompilationUnit) else None
    if not isinstance(target, ada.PackageDecl):
        raise create_refusal(name, f"the target {package!r} is not a non-generic library package")
    return target


class _Move:
    def __init__(self, declaration: Declaration, target: ada.PackageDecl) -> None:
        self._declaration = declaration
        self._target = target
        self._target_name = target.f_package_name.text
        self._target_body = target.p_body_part
        self._context = target.unit.context
        self._rewrite = self._context.rewrite()
        #: The names that denote the entity, outside the moved text.
        self._references: list[ada.AdaNode] = []
        #: The with clauses of the body that is created if the target has none.
        self._new_body_units: set[str] = set()
        self._spec_units: set[str] = set()
        self._used_types: set[ada.AdaNode] = set()

    def create_change(self) -> ada.Change:
        declaration = self._declaration
        annotations = Annotations([declaration])
        removed_nodes = remove_declarations(self._rewrite, [declaration], annotations)
        self._update_references(removed_nodes, annotations)
        qualifier = Qualifier(self._rewrite, removed_nodes, self._target)
        for part_class in (ada.PublicPart, ada.PrivatePart, ada.DeclarativePart):
            items = [node for node in removed_nodes if type(_get_declarative_part(node)) is part_class]
            if items:
                self._insert_items(sorted(items, key=lambda item: item.sloc_range.start), qualifier)
        change = finish_without_unused_clauses(self._context, self._rewrite, removed_nodes, keeps_comments=True)
        ada.raise_if_reasons(self._iter_new_cycles(ada.ChangePreview(self._context, change).context, change))
        change.verify()
        return change

    def _update_references(self, moved_nodes: list[ada.AdaNode], annotations: Annotations) -> None:
        ada.raise_if_reasons(reason for _, reason in iter_unanalyzed_uses(self._context, [self._declaration]))
        uses = [
            use for use in iter_uses(self._context, [self._declaration]) if use.node not in annotations.target_names
        ]
        ada.raise_if_reasons(use.reason for use in uses if not use.is_certain)
        for name in (use.node for use in uses):
            is_moved = any(node in moved_nodes for node in name.parent_chain)
            if isinstance(name, ada.Op):
                continue  # The verifier refuses an operator that ceases to be visible.
            if not self._is_denoted_directly(name):
                continue
            if is_moved:
                if not is_direct_name(name):
                    raise create_refusal(name, f"the moved text names {name.text} by its expanded name")
                continue
            unit = get_unit(name)
            self._references.append(name)
            is_inside_target = ".".join([*unit.p_syntactic_fully_qualified_name, ""]).startswith(
                f"{self._target_name.lower()}."
            )
            if not is_direct_name(name):
                self._rewrite.replace(
                    name.parent_chain[1], "{}" if is_inside_target else f"{self._target_name}.{{}}", name
                )
            elif not is_inside_target:
                self._rewrite.replace(name, f"{self._target_name}.{{}}", name)
            if not is_inside_target:
                self._check_dependency(name, unit, get_unit(self._target))
                self._rewrite.add_with_clause(unit, self._target_name)

    def _is_denoted_directly(self, name: ada.AdaNode) -> bool:
        """Return whether `name` denotes the entity itself, and not a renaming of it or an inherited literal."""
        denoted_name = name.p_xref()
        if denoted_name not in self._declaration.exported_names:
            return False
        literal_type = name.p_expression_type if isinstance(name, ada.Expr) else None
        is_literal = denoted_name not in self._declaration.part_names
        return not (is_literal and literal_type and literal_type.p_canonical_type() not in self._declaration.items)

    def _insert_items(self, items: list[ada.AdaNode], qualifier: Qualifier) -> None:
        """Insert `items`, which are all in one declarative part, in the corresponding part of the target."""
        part = self._find_target_part(items[0])
        is_body = not isinstance(part, ada.PublicPart | ada.PrivatePart)
        unit = get_unit(part or self._target)
        if pragmas := collect_region_pragmas(get_unit(items[0])) ^ collect_region_pragmas(unit):
            raise create_refusal(
                items[0], f"only one of the two packages has {min(pragmas).replace('pragma', 'pragma ', 1)[:-1]}"
            )
        # A later version accepts the code of Ada 2005 and Ada 2012 with the same meaning.
        old_version, new_version = items[0].p_language_version, (part or unit).p_language_version
        if new_version != old_version and not new_version > old_version >= 2005:
            raise create_refusal(items[0], f"this is Ada {old_version}, and the target is Ada {new_version}")

        def require_unit(user: ada.AdaNode, withed_unit: ada.CompilationUnit) -> None:
            name = _get_unit_name(withed_unit)
            if f"{self._target_name.lower()}.".startswith(f"{name.lower()}.") or name in self._spec_units:
                return
            self._check_dependency(user, unit, withed_unit)
            if part is None:
                self._new_body_units.add(name)
            else:
                self._rewrite.add_with_clause(unit, name)
            if not is_body:
                self._spec_units.add(name)

        lines: list[str] = []
        for item in items:
            qualifier.qualify_names(item, require_unit)
            for operator, type_name in qualifier.iter_operator_types(item):
                if type_name not in self._used_types:
                    self._used_types.add(type_name)
                    require_unit(operator, get_declaring_unit(type_name))
                    lines.insert(0, f"use type {type_name.p_fully_qualified_name};")
            # An argument of a pragma that also applies to other entities gets a pragma of its own.
            pragma = item.parent_chain[2] if isinstance(item, ada.BaseAssoc) else None
            lines.append(f"pragma {pragma.f_id.text} ({{}});" if isinstance(pragma, ada.PragmaNode) else "{}")
        template = "\n".join(lines)
        if part is None:
            self._create_body(template, items)
        elif next_item := self._find_next_item(part, is_body):
            self._insert_before(next_item, template, items)
        else:
            is_separated = len(part.f_decls) > 0 and part.sloc_range.end.line > unit.f_body.sloc_range.start.line
            self._rewrite.insert_after(part.f_decls, "{}\n" * is_separated + template, *[""] * is_separated, *items)

    def _insert_before(self, item: ada.AdaNode, template: str, fillers: list[ada.AdaNode]) -> None:
        previous_item = item.previous_sibling
        if previous_item and previous_item.sloc_range.end.line + 1 < item.sloc_range.start.line:
            # Comments above `item`, such as a box with its name, stay adjacent to it.
            self._rewrite.insert_after(previous_item, f"{{}}\n{template}", "", *fillers)
        else:
            self._rewrite.insert_before(item, template, *fillers)

    def _find_target_part(self, item: ada.AdaNode) -> ada.DeclarativePart | None:
        part = _get_declarative_part(item)
        if isinstance(part, ada.PublicPart):
            return self._target.f_public_part
        if not isinstance(part, ada.PrivatePart):
            return self._target_body.f_decls if self._target_body else None
        if self._target.f_private_part is None:
            raise create_refusal(item, f"{self._target_name} has no private part for this completion")
        return self._target.f_private_part

    def _find_next_item(self, part: ada.DeclarativePart, is_body: bool) -> ada.AdaNode | None:
        """Return the first item of `part` that uses the entity or, in a body, that follows it alphabetically."""
        users = {ancestor for name in self._references for ancestor in name.parent_chain}
        for item in part.f_decls:
            name = item.f_subp_spec.f_subp_name if is_body and isinstance(item, ada.SubpBody) else None
            if item in users or (name and get_symbol(name) > get_symbol(self._declaration.name)):
                return item
        return None

    def _create_body(self, template: str, fillers: list[ada.AdaNode]) -> None:
        clauses = "".join(f"with {name};\n" for name in sorted(self._new_body_units, key=str.lower))
        step = ada.get_indentation_step(self._target.unit)
        items = "".join(f"{step}{line}\n" for line in template.split("\n"))
        text = (
            f"{clauses}{'\n' * bool(clauses)}package body {self._target_name} is\n\n{items}\nend {self._target_name};"
        )
        self._rewrite.create_file(compute_body_filename(get_unit(self._target)), text, *fillers)

    def _check_dependency(self, user: ada.AdaNode, unit: ada.CompilationUnit, withed_unit: ada.CompilationUnit) -> None:
        """Raise RefactoringError if `unit` cannot have a with clause for `withed_unit`, which the name `user` needs."""
        unit_parts, withed_parts = unit.p_syntactic_fully_qualified_name, withed_unit.p_syntactic_fully_qualified_name
        withed_name = _get_unit_name(withed_unit)
        cause = ""
        if get_category(unit) > get_category(withed_unit):
            cause = "is not as pure or preelaborated (RM 10.2.1)"
        elif _is_private(withed_unit) and not (
            unit_parts[: len(withed_parts) - 1] == withed_parts[:-1]
            and (_is_private(unit) or isinstance(unit.p_decl, ada.BodyNode))
        ):
            cause = "is private (RM 10.1.2(8))"
        elif project_name := find_project_without_import(unit.unit, withed_unit.unit):
            cause = f"is in a project that {project_name} does not import"
        if cause:
            raise create_refusal(
                user, f"{os.path.basename(unit.unit.filename)} would depend on {withed_name}, which {cause}"
            )

    def _iter_new_cycles(self, overlay: ada.AnalysisContext, change: ada.Change) -> Iterator[ada.Reason]:
        for filename in change.filenames:
            overlay.get_from_file(filename)
        old_graph, new_graph = (context.binding_graph.dependencies() for context in (self._context, overlay))
        for cycle in new_graph.cycles():
            for unit in cycle:
                for dependency, kind in new_graph.depends_on[unit].items():
                    old_kind = old_graph.depends_on.get(unit, {}).get(dependency, "limited")
                    if (
                        dependency in cycle
                        and kind not in ("limited", old_kind)
                        and (old_kind, kind) != ("spec", "body")
                    ):
                        message = f"{unit} would depend on {dependency}, in a dependency cycle"
                        yield ada.create_reason(self._declaration.name, message)


def _get_declarative_part(node: ada.AdaNode) -> ada.DeclarativePart:
    return next(ancestor for ancestor in node.parent_chain if isinstance(ancestor, ada.DeclarativePart))


def _get_unit_name(unit: ada.CompilationUnit) -> str:
    return unit.p_decl.p_fully_qualified_name if unit.p_decl else ""


def _is_private(unit: ada.CompilationUnit) -> bool:
    return isinstance(unit.f_body, ada.LibraryItem) and isinstance(unit.f_body.f_has_private, ada.PrivatePresent)
