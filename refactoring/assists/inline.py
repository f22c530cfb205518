"""Replaces the uses of a constant, a renaming or an expression function by its definition."""

import adalyze as ada
from adalyze.refactoring.assists.common import (
    add_with_clauses,
    finish_verified,
    is_inside,
    require_valid_syntax,
)
from adalyze.refactoring.assists.expressions import get_call
from adalyze.refactoring.assists.inline_calls import check_function, create_call_template
from adalyze.refactoring.assists.inline_objects import check_object, create_use_template
from adalyze.refactoring.assists.inline_subprograms import check_subprogram_renaming, rename_selectors
from adalyze.refactoring.assists.subtypes import is_universal
from adalyze.refactoring.assists.templates import TemplateBuilder
from adalyze.refactoring.cleanup.declarations import Declaration
from adalyze.refactoring.cleanup.unused_clauses import finish_without_unused_clauses
from adalyze.refactoring.cleanup.uses import iter_unanalyzed_uses
from adalyze.refactoring.fixes.ancestors import InheritedValues
from adalyze.refactoring.fixes.common import create_refusal, find_declaration, get_complete_name, has_comments

_VERSIONS_BY_CONSTRUCT = {
    (ada.CondExpr, ada.QuantifiedExpr, ada.RaiseExpr): 2012,
    (ada.DeclExpr, ada.DeltaAggregate, ada.BracketAggregate, ada.IteratedAssoc): 2022,
}


def inline(name: ada.Name) -> ada.Change:
    """Replace each use of the constant, named number, renaming or expression function `name` by its definition.

    The declaration is removed, unless it has comments or is in a package specification, where other projects can use
    it. It also stays if a file that cannot be analyzed may use it, which `Change.skipped` reports. Raises
    RefactoringError.
    """
    require_valid_syntax(name)
    defining_name = name.p_enclosing_defining_name if name.p_is_defining else find_declaration(name)
    if defining_name is None:
        raise create_refusal(name, f"{name.text} does not denote a declaration in the sources")
    parts = defining_name.p_all_parts()
    items = [part.p_basic_decl for part in parts]
    declaration = items[-1]
    if not is_inlinable(declaration):
        raise create_refusal(name, f"{name.text} is not a constant, a renaming or an expression function")
    for part in parts:
        if part.p_basic_decl.f_aspects or part.p_is_imported or part.p_has_aspect("Address"):
            raise create_refusal(part, f"the aspects of {part.text} would be lost")
    uses = _collect_uses(parts)
    if not uses:
        raise create_refusal(defining_name, f"{defining_name.text} has no uses")
    _require_legal_syntax(declaration, uses)
    skipped = [reason for _, reason in iter_unanalyzed_uses(name.unit.context, [Declaration(parts[0])])]
    is_removed = not skipped and not any(
        has_comments(item) or isinstance(item.parent_chain[2], ada.PublicPart) for item in items
    )
    if isinstance(declaration, ada.ExprFunction):
        check_function(declaration)
    elif isinstance(declaration, ada.SubpRenamingDecl):
        check_subprogram_renaming(declaration, uses)
    else:
        check_object(declaration, uses, is_removed)
    removed_parts = parts if is_removed else []
    try:
        change = _create_change(declaration, uses, removed_parts, is_explicit=False)
    except ada.RefactoringError:
        change = _create_change(declaration, uses, removed_parts, is_explicit=True)
    change.skipped = skipped
    return change


def is_inlinable(declaration: ada.AdaNode) -> bool:
    """Return whether `declaration` has the syntax of something that `inline` accepts."""
    match declaration:
        case ada.ObjectDecl() if isinstance(declaration.parent, ada.GenericFormal | ada.ExtendedReturnStmt):
            return False
        case ada.ObjectDecl():
            is_constant = declaration.f_has_constant.p_as_bool and declaration.f_default_expr is not None
            return is_constant or declaration.f_renaming_clause is not None
        case ada.ExceptionDecl():
            return declaration.f_renames is not None
        case ada.NumberDecl() | ada.ExprFunction() | ada.PackageRenamingDecl() | ada.SubpRenamingDecl():
            return not isinstance(declaration.parent, ada.LibraryItem)
    return False


def _collect_uses(parts: list[ada.DefiningName]) -> list[ada.Name]:
    units = dict.fromkeys([parts[0].unit, *ada.get_project_units(parts[0].unit.context)])
    uses: dict[ada.Name, None] = {}
    pragmas = InheritedValues(lambda node: node if isinstance(node, ada.PragmaNode) else None)
    for reference in parts[0].p_find_all_references(list(units)):
        use = reference.ref
        if isinstance(use.parent, ada.DefiningName):
            continue
        if any(is_inside(use, part.p_basic_decl) for part in parts):
            raise create_refusal(use, f"{use.text} is used in its own definition")
        if not isinstance(use, ada.Identifier):
            raise create_refusal(use, "an operator cannot be inlined")
        declaration = use.p_referenced_decl()
        if declaration and declaration.p_generic_instantiations:
            raise create_refusal(use, "this use is through a generic instance")
        pragma = pragmas.find_value(use)
        if pragma and pragma.p_associated_entities:
            raise create_refusal(use, f"pragma {pragma.f_id.text} applies to {use.text}")
        uses[get_complete_name(use).cast(ada.Name)] = None
    return list(uses)


def _require_legal_syntax(declaration: ada.BasicDecl, uses: list[ada.Name]) -> None:
    """Raise RefactoringError if the definition needs a later language version than one of `uses` has."""
    for node_classes, version in _VERSIONS_BY_CONSTRUCT.items():
        for use in uses if declaration.find(node_classes) else ():
            if use.p_language_version < min(version, declaration.p_language_version):
                raise create_refusal(use, f"the definition needs Ada {version}")


def _get_operand_type(node: ada.AdaNode | None) -> ada.BaseTypeDecl | None:
    subtype = node.p_expression_type if isinstance(node, ada.Expr) else None
    return subtype.p_canonical_type() if subtype and not is_universal(subtype) else None


def _require_predefined_operator(operator: ada.Op, use: ada.Name) -> None:
    """The verifier would not notice that `operator`, which is copied as text, denotes another function at `use`."""
    if find_declaration(operator) is not None:
        raise create_refusal(operator, "this user-defined operator may not be the one that is visible at each use")
    operand_types = set(filter(None, map(_get_operand_type, operator.parent_chain[1].children)))
    symbols = (f'"{operator.text.lower()}"', '"="' if isinstance(operator, ada.OpNeq) else "")
    for name in use.parent_chain[-1].findall(ada.DefiningName):
        if name.text.lower() in symbols and (spec := name.p_basic_decl.p_subp_spec_or_null(True)):
            if not operand_types or any(
                item and item.p_canonical_type() in operand_types for item in spec.p_param_types()
            ):
                raise create_refusal(name, "this operator may hide one that the definition calls")


def _create_change(
    declaration: ada.BasicDecl, uses: list[ada.Name], removed_parts: list[ada.DefiningName], is_explicit: bool
) -> ada.Change:
    """With `is_explicit`, each value is qualified by its subtype, and each name from another unit is expanded."""
    rewrite = declaration.unit.context.rewrite()
    checked_operators: set[tuple[ada.Op, ada.AnalysisUnit]] = set()
    for use in uses:
        builder = TemplateBuilder(expands_names=is_explicit and use.unit is not declaration.unit)
        if isinstance(declaration, ada.ExprFunction):
            use = get_call(use)
            template = create_call_template(builder, declaration, use, is_explicit)
        else:
            template = create_use_template(builder, declaration, use, is_explicit)
        if isinstance(declaration, ada.SubpRenamingDecl):
            rename_selectors(rewrite, declaration, use)
        for operator in builder.untraced_operators:
            if (operator, use.unit) not in checked_operators:
                checked_operators.add((operator, use.unit))
                _require_predefined_operator(operator, use)
        rewrite.replace(use, template if builder.fillers else template.format(), *builder.fillers)
        add_with_clauses(rewrite, use, builder.unit_names)
    removed: list[ada.AdaNode] = [
        part if len(part.p_basic_decl.p_defining_names) > 1 else part.p_basic_decl for part in removed_parts
    ]
    for node in removed:
        rewrite.remove(node)
    finish_without_unused_clauses(declaration.unit.context, rewrite, [*removed, *uses], keeps_comments=True)
    if isinstance(declaration, ada.SubpRenamingDecl | ada.ExprFunction):
        removed += map(get_call, uses)
    # The order of evaluation has been checked with the variables that are actually read and written.
    return finish_verified(rewrite, allow=["reordered-effects"], removed=removed)
