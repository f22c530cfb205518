"""What the context of an expression requires of it, and whether a name or a call can replace it."""

import adalyze as ada
from adalyze.refactoring.assists.common import (
    find_ancestor,
    get_parenthesized,
    is_inside,
    iter_nodes,
    strip_parentheses,
)
from adalyze.refactoring.assists.subtypes import get_value_type
from adalyze.refactoring.fixes.ancestors import InheritedValues
from adalyze.refactoring.fixes.common import create_refusal

OBJECT_DECLARATIONS = (
    ada.ObjectDecl,
    ada.ParamSpec,
    ada.ForLoopVarDecl,
    ada.ExceptionHandler,
    ada.EntryIndexSpec,
)
_ASSERTION_PRAGMAS = frozenset({"assert", "assume", "check", "debug"})


def is_executable_pragma(pragma: ada.PragmaNode) -> bool:
    return pragma.f_id.text.lower() in _ASSERTION_PRAGMAS


def find_static_requirement(child: ada.AdaNode) -> bool | None:
    """Return whether `child` is a choice, a type definition or the like, which may have to be static.

    None means that it has the requirement of its parent.
    """
    match child.parent:
        case ada.Stmt() | ada.BodyNode():
            return False
        case ada.CaseStmtAlternative(f_choices=choices) | ada.CaseExprAlternative(f_choices=choices) if (
            child == choices
        ):
            return True
        case ada.AggregateAssoc(f_designators=designators) if child == designators:
            return True
        case ada.AttributeRef(f_args=arguments, f_attribute=attribute) if child == arguments:
            return attribute.text.lower() in ("first", "last", "length", "range") or None
        case ada.PragmaNode() as pragma if not is_executable_pragma(pragma):
            return True
        case ada.NumberDecl() | ada.BaseTypeDecl() | ada.AspectSpec() | ada.AspectClause():
            return True
    return None


def is_case_selector(expression: ada.Expr) -> bool:
    expression = get_parenthesized(expression)
    parent = expression.parent
    return isinstance(parent, ada.CaseStmt | ada.CaseExpr) and parent.f_expr == expression


def is_static_operand(expression: ada.Expr) -> bool:
    """Return whether `expression` is part of a larger static expression, which is evaluated exactly (RM 4.9(33))."""
    parent = find_ancestor(get_parenthesized(expression), ada.Expr, ada.Stmt, ada.BasicDecl)
    return isinstance(parent, ada.Expr) and not is_range(parent) and parent.p_is_static_expr()


def is_range(node: ada.AdaNode) -> bool:
    if isinstance(node, ada.AttributeRef):
        return node.f_attribute.text.lower() == "range"
    return isinstance(node, ada.BinOp) and isinstance(node.f_op, ada.OpDoubleDot)


def get_prefix(name: ada.AdaNode) -> ada.Name | None:
    """Return the prefix of a selected or indexed component, slice, call or dereference."""
    if isinstance(name, ada.DottedName | ada.ExplicitDeref):
        return name.f_prefix
    return name.f_name if isinstance(name, ada.CallExpr) else None


def get_call(name: ada.Name) -> ada.Name:
    """Return `name` with its actual parameter part, if it has one."""
    parent = name.parent
    return parent if isinstance(parent, ada.CallExpr) and parent.f_name == name and parent.p_kind == "call" else name


def is_declared_object(name: ada.AdaNode) -> bool:
    """Return whether `name` is the direct or expanded name of an entire object."""
    is_named = isinstance(name, ada.Identifier | ada.DottedName) and not name.p_is_call
    return is_named and isinstance(name.cast(ada.Name).p_referenced_decl(), OBJECT_DECLARATIONS)


def is_object_name(expression: ada.AdaNode) -> bool:
    """Return whether `expression` names a declared or designated object or a part of one, without a function call."""
    if not isinstance(expression, ada.Name) or expression.p_is_call:
        return False
    if isinstance(expression, ada.Identifier | ada.DottedName):
        declaration = expression.p_referenced_decl()
        if not isinstance(declaration, ada.ComponentDecl | ada.DiscriminantSpec):
            return isinstance(declaration, OBJECT_DECLARATIONS)
    if isinstance(expression, ada.CallExpr) and expression.p_kind not in ("array_index", "array_slice"):
        return False
    prefix = get_prefix(expression)
    return isinstance(expression, ada.Identifier) if prefix is None else is_object_name(prefix)


def is_written(expression: ada.Expr) -> bool:
    """Return whether all or part of the object that `expression` names is assigned or passed as a variable."""
    return isinstance(expression, ada.Name) and expression.p_is_write_reference()


def _is_value(expression: ada.Expr) -> bool:
    parent = expression.parent
    if is_range(expression) or isinstance(
        expression,
        ada.Op | ada.DefiningName | ada.EndName | ada.BoxExpr | ada.CaseExprAlternative | ada.ConcatOperand,
    ):
        return False
    if isinstance(parent, ada.DefiningName | ada.EndName | ada.CallStmt | ada.SubtypeIndication):
        return False
    if isinstance(parent, ada.DottedName) and parent.f_suffix == expression:
        return False
    if isinstance(parent, ada.ParamAssoc) and parent.f_designator == expression:
        return False
    if isinstance(parent, ada.CallExpr) and parent.f_name == expression and parent.p_kind == "call":
        return False
    if isinstance(expression, ada.AttributeRef) and expression.f_attribute.text.lower() in ("class", "base"):
        return False
    if isinstance(expression, ada.Identifier | ada.DottedName):
        return not isinstance(expression.p_referenced_decl(), ada.BaseTypeDecl)
    return True


def require_replaceable(expression: ada.Expr) -> None:
    """Raise RefactoringError unless `expression` has a value that does not depend on its context."""
    if not _is_value(expression):
        raise create_refusal(expression, "this is not an expression with a value")
    subtype, parent = get_value_type(expression), get_parenthesized(expression).parent
    if InheritedValues(find_static_requirement).find_value(expression):
        raise create_refusal(expression, "this expression is in a construct that may have to be static")
    if is_static_operand(expression):
        raise create_refusal(expression, "this is part of a static expression, which is evaluated exactly")
    if isinstance(parent, ada.AttributeRef | ada.QualExpr | ada.RenamingClause | ada.Allocator):
        raise create_refusal(
            expression, "an attribute, qualification, allocator or renaming applies to this expression"
        )
    for target in iter_nodes([expression], ada.TargetName):
        raise create_refusal(target, "@ cannot be moved out of its assignment")
    for aggregate in iter_nodes([expression], ada.BaseAggregate):
        is_result = all(
            isinstance(node, ada.ParenExpr | ada.CondExpr | ada.CaseExprAlternative | ada.ElsifExprPart)
            for node in aggregate.parent_chain[1:]
            if is_inside(node, expression) and not node.is_list_type and node.sloc_range != aggregate.sloc_range
        )
        if is_result and (aggregate.p_is_subaggregate or subtype.p_is_array_type(expression)):
            raise create_refusal(aggregate, "the bounds of an array aggregate depend on its context")
    operand = strip_parentheses(expression)
    if isinstance(operand, ada.RaiseExpr | ada.NullLiteral):
        raise create_refusal(expression, "the type of this expression depends on its context")
    if subtype.p_is_tagged_type(expression) and not subtype.p_is_classwide and not is_object_name(operand):
        if operand.p_is_dispatching_call() or operand.p_is_dynamically_tagged():
            raise create_refusal(expression, "the tag of this expression is determined at run time")


def require_copyable(expression: ada.Expr) -> None:
    """Raise RefactoringError unless a copy of the value of `expression` is equivalent to the original."""
    subtype, parent = get_value_type(expression), expression.parent
    is_iterated = isinstance(parent, ada.ForLoopSpec)
    if is_written(expression) or (is_iterated and not (isinstance(expression, ada.Name) and expression.p_is_constant)):
        raise create_refusal(expression, "this expression is used as a variable")
    if subtype.p_is_limited_type:
        raise create_refusal(expression, "the type of this expression is limited")
    if subtype.p_may_need_finalization:
        raise create_refusal(expression, "a copy of this expression may call Adjust and Finalize")
    is_name = isinstance(operand := strip_parentheses(expression), ada.Name) and not operand.p_is_call
    if is_name and subtype.p_is_tagged_type(expression):
        raise create_refusal(expression, "an object of a tagged type is passed by reference")
