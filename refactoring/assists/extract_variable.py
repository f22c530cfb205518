"""Gives an expression a name, as a constant or a renaming."""

import adalyze as ada
from adalyze.refactoring.assists.common import (
    add_with_clauses,
    find_ancestor,
    finish_verified,
    has_unactivated_tasks,
    require_new_name,
    require_valid_syntax,
)
from adalyze.refactoring.assists.evaluation import find_order_conflict, is_evaluated_once
from adalyze.refactoring.assists.expressions import (
    get_prefix,
    is_case_selector,
    is_object_name,
    is_written,
    require_copyable,
    require_replaceable,
)
from adalyze.refactoring.assists.interference import Interference
from adalyze.refactoring.assists.subtype_marks import SubtypeNamer
from adalyze.refactoring.assists.subtypes import get_value_type, is_elementary
from adalyze.refactoring.assists.templates import TemplateBuilder
from adalyze.refactoring.fixes.common import create_refusal


def extract_variable(expression: ada.Expr, name: str) -> ada.Change:
    """Declare `name` as a constant for `expression`, or as a renaming if it names a composite or assigned object.

    The declaration directly precedes the statement or declaration of `expression`, if necessary in a new block. Raises
    RefactoringError if that would change whether, how often or in which order anything is evaluated.
    """
    if not isinstance(expression, ada.Expr):
        raise TypeError(f"expression must be an Expr, not {type(expression).__name__}")
    require_valid_syntax(expression)
    require_replaceable(expression)
    item = _get_enclosing_item(expression)
    if not expression.p_is_static_expr() and not is_evaluated_once(expression, item):
        raise create_refusal(expression, "this expression is evaluated conditionally or repeatedly")
    if conflict := find_order_conflict(expression, item, ada.summarize_effects(expression), Interference(expression)):
        raise create_refusal(conflict, "the order of this operand and the extracted expression matters")
    namer = SubtypeNamer(expression)
    if _needs_renaming(expression):
        declaration = f"{name} : {namer.format_value_subtype(expression)} renames {{0}};"
    else:
        require_copyable(expression)
        declaration = f"{name} : constant {namer.format_value_subtype(expression)} := {{0}};"

    rewrite = expression.unit.context.rewrite()
    rewrite.replace(expression, name)
    add_with_clauses(rewrite, expression, namer.unit_names)
    if isinstance(item, ada.ObjectDecl):
        require_new_name(name, expression, item.parent_chain[3])
        rewrite.insert_before(item, declaration, expression)
    elif owner := _find_adjacent_declarations(item):
        require_new_name(name, expression, owner)
        rewrite.insert_after(owner.f_decls.f_decls, declaration, expression)
    else:
        statement = item.parent if isinstance(item.parent, ada.NamedStmt) else item
        require_new_name(name, expression, statement)
        step = ada.get_indentation_step(expression.unit)
        # The replacement of `expression` applies to a placeholder for it, so its tokens are copied one by one.
        builder = TemplateBuilder()
        value = builder.copy_expression(expression).replace("\n", f"\n{step}")
        if isinstance(expression, ada.BaseId):
            value = expression.text.replace("{", "{{").replace("}", "}}")
        elif isinstance(expression, ada.CondExpr | ada.QuantifiedExpr | ada.DeclExpr):
            value = f"({value})"
        block = f"declare\n{step}{declaration.format(value)}\nbegin\n{step}{builder.add_filler(statement)}\nend;"
        rewrite.replace(statement, block, *builder.fillers)
    # The order of evaluation has been checked with the variables that are actually read and written.
    removed = [expression] * isinstance(expression, ada.BaseId)
    return finish_verified(rewrite, allow=["reordered-effects"], removed=removed)


def _get_enclosing_item(expression: ada.Expr) -> ada.AdaNode:
    """Return the statement or object declaration that evaluates `expression`."""
    item = find_ancestor(expression, ada.Stmt, ada.BasicDecl, ada.PragmaNode)
    if isinstance(item, ada.ExtendedReturnStmtObjectDecl):
        item = find_ancestor(item, ada.Stmt)
    if isinstance(item, ada.ObjectDecl) and isinstance(item.parent_chain[2], ada.DeclarativePart):
        return item
    if not isinstance(item, ada.Stmt):
        raise create_refusal(expression, "this expression is not part of a statement or an object declaration")
    if isinstance(item.parent_chain[2], ada.SelectWhenPart) and item.child_index == 0:
        raise create_refusal(expression, "this expression is in the alternative of a select statement")
    return item


def _needs_renaming(expression: ada.Expr) -> bool:
    """Raises RefactoringError if `expression` must be renamed and cannot be."""
    if not is_object_name(expression):
        return False
    is_required = is_written(expression) or is_case_selector(expression)
    if component := _find_unrenamable_component(expression):
        if is_required:
            raise create_refusal(component, "a component that depends on a mutable discriminant cannot be renamed")
        return False
    return is_required or not is_elementary(get_value_type(expression), expression)


def _find_unrenamable_component(expression: ada.Expr) -> ada.Expr | None:
    """A component that depends on a discriminant of a mutable variable cannot be renamed (RM 8.5.1(5))."""
    name: ada.Expr | None = expression
    while name is not None:
        component = name.p_referenced_decl() if isinstance(name, ada.DottedName) else None
        if isinstance(component, ada.ComponentDecl) and (record := find_ancestor(component, ada.TypeDecl)):
            is_mutable = any(spec.f_default_expr for spec in record.findall(ada.DiscriminantSpec))
            is_dependent = find_ancestor(component, ada.Variant) or component.find(ada.Constraint)
            if is_mutable and is_dependent:
                return name
        name = get_prefix(name)
        subtype = name.p_expression_type if name else None
        if subtype and subtype.p_is_access_type(name):
            # The designated object is unrelated to the object that holds the access value.
            break
    return None


def _find_adjacent_declarations(statement: ada.AdaNode) -> ada.SubpBody | ada.DeclBlock | None:
    """Return the body or block whose last declaration is directly followed by `statement`, under the same handlers."""
    sequence, owner = statement.parent_chain[2:4]
    if not isinstance(sequence, ada.HandledStmts) or not isinstance(owner, ada.SubpBody | ada.DeclBlock):
        return None
    if statement.child_index or len(sequence.f_exceptions) or sequence.f_finally_part:
        return None
    return None if has_unactivated_tasks(owner.f_decls.f_decls) else owner
