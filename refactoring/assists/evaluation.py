"""When an expression is evaluated, relative to the rest of its statement or declaration."""

from collections.abc import Iterator
from itertools import pairwise

import adalyze as ada
from adalyze.refactoring.assists.expressions import get_prefix, is_object_name
from adalyze.refactoring.assists.interference import Interference, reads_variables
from adalyze.refactoring.fixes.common import find_declaration


def _is_short_circuit(node: ada.AdaNode) -> bool:
    return isinstance(node, ada.BinOp) and isinstance(node.f_op, ada.OpAndThen | ada.OpOrElse)


def _is_evaluated_once(child: ada.AdaNode, parent: ada.AdaNode) -> bool:
    """Return whether each evaluation of `parent` evaluates `child` exactly once."""
    match parent:
        case ada.BinOp() if _is_short_circuit(parent):
            return child == parent.f_left
        case ada.IfExpr() | ada.IfStmt():
            return child == parent.f_cond_expr
        case ada.CaseExpr() | ada.CaseStmt() | ada.MembershipExpr():
            return child == parent.f_expr
        case ada.BaseLoopStmt():
            return child == parent.f_spec
        case ada.ForLoopSpec():
            return child == parent.f_iter_expr
        case ada.ExtendedReturnStmt():
            return child == parent.f_decl
        case ada.ObjectDecl():
            return len(parent.f_ids) == 1
        case ada.AggregateAssoc():
            # An association with several choices, a range or `others` is evaluated for each component.
            choices = list(parent.f_designators)
            is_component = len(choices) == 1 and isinstance(choices[0], ada.Identifier | ada.IntLiteral)
            return not choices or (is_component and choices[0].cast(ada.Name).p_name_designated_type is None)
        case ada.QuantifiedExpr() | ada.DeclExpr() | ada.IteratedAssoc() | ada.WhileLoopSpec():
            return False
    return not isinstance(parent, ada.PragmaNode | ada.CompositeStmt | ada.BasicDecl | ada.ConditionalStmt)


def _iter_path(expression: ada.AdaNode, root: ada.AdaNode) -> Iterator[tuple[ada.AdaNode, ada.AdaNode]]:
    chain = expression.parent_chain
    return pairwise(chain[: chain.index(root) + 1])


def is_evaluated_once(expression: ada.AdaNode, root: ada.AdaNode) -> bool:
    """Return whether each execution of `root`, which is or contains `expression`, evaluates it exactly once."""
    return all(_is_evaluated_once(child, parent) for child, parent in _iter_path(expression, root))


def _iter_operands(node: ada.AdaNode) -> Iterator[ada.Expr]:
    """Yield the outermost expressions in `node`, except for operators, selectors and formal parameter names."""
    if isinstance(node, ada.ParamAssoc | ada.AggregateAssoc):
        yield from _iter_operands(node.f_r_expr)
    elif isinstance(node, ada.ConcatOperand):
        yield node.f_operand
    elif not isinstance(node, ada.Expr):
        yield from (operand for child in node.children if child is not None for operand in _iter_operands(child))
    elif not isinstance(node, ada.Op | ada.DefiningName):
        yield node


def _iter_unordered_operands(expression: ada.AdaNode, root: ada.AdaNode) -> Iterator[ada.Expr]:
    """Yield the other expressions of `root` that may be evaluated before `expression`."""
    for child, parent in _iter_path(expression, root):
        if isinstance(parent, ada.DottedName | ada.ParamAssoc | ada.AggregateAssoc):
            continue
        for sibling in parent.children:
            if sibling is None or sibling == child or not _is_evaluated_once(sibling, parent):
                continue
            if isinstance(parent, ada.CallExpr) and sibling == parent.f_name and parent.p_kind == "call":
                prefix = get_prefix(sibling)
                yield from [prefix] if prefix else [sibling.cast(ada.Expr)] * parent.p_is_access_call
            elif not (isinstance(parent, ada.AssignStmt) and isinstance(sibling, ada.Identifier)):
                yield from _iter_operands(sibling)


def _is_passed_by_reference(operand: ada.Expr) -> bool:
    """Return whether `operand` is the simple name of a tagged object, whose evaluation reads nothing (RM 6.2(5))."""
    is_actual = isinstance(operand.parent, ada.ParamAssoc | ada.DottedName)
    subtype = operand.p_expression_type if is_actual and isinstance(operand, ada.Identifier) else None
    return subtype is not None and is_object_name(operand) and subtype.p_is_tagged_type(operand)


def find_order_conflict(
    expression: ada.AdaNode, root: ada.AdaNode, summary: ada.EffectSummary, interference: Interference
) -> ada.Expr | None:
    """Return an operand of `root` whose order matters relative to code with `summary` at the location `expression`."""
    if not summary.effects and not reads_variables(summary):
        return None
    for operand in _iter_unordered_operands(expression, root):
        if not _is_passed_by_reference(operand):
            if interference.is_order_relevant(summary, ada.summarize_effects(operand)):
                return operand
    return None


def can_fail_check(expression: ada.Expr, ignores_overflow: bool = False) -> bool:
    """Return whether evaluating `expression` may raise an exception. False only for a few simple forms."""
    pending: list[ada.AdaNode] = [expression]
    while pending:
        operands = _find_operands_of_safe_operation(pending.pop(), ignores_overflow)
        if operands is None:
            return True
        pending += operands
    return False


def _find_operands_of_safe_operation(node: ada.AdaNode, ignores_overflow: bool) -> list[ada.AdaNode] | None:
    """Return the evaluated operands of `node` if it makes no check itself, else None."""
    match node:
        case ada.StringLiteral() | ada.NullLiteral():
            return []
        case ada.ParenExpr():
            return [node.f_expr]
        case ada.BinOp() | ada.UnOp() if _is_safe_operator(node, ignores_overflow):
            return [node.f_left, node.f_right] if isinstance(node, ada.BinOp) else [node.f_expr]
        case ada.Expr() if node.p_is_static_expr():
            return []
        case ada.Identifier() if not node.p_is_call:
            return []
        case ada.AttributeRef() if node.f_attribute.text.lower() in ("first", "last", "length"):
            subtype = node.f_prefix.p_expression_type
            return None if subtype and subtype.p_is_access_type() else [node.f_prefix]
        case ada.DottedName() if not node.p_is_call:
            component = node.p_referenced_decl()
            if not isinstance(component, ada.ComponentDecl | ada.DiscriminantSpec):
                return []
            subtype = node.f_prefix.p_expression_type
            is_variant = any(isinstance(ancestor, ada.Variant) for ancestor in component.parent_chain)
            return None if is_variant or subtype is None or subtype.p_is_access_type() else [node.f_prefix]
    return None


def _is_safe_operator(operation: ada.BinOp | ada.UnOp, ignores_overflow: bool) -> bool:
    operator = operation.f_op
    if find_declaration(operator) is not None:
        return False
    if isinstance(operator, ada.OpAnd | ada.OpOr | ada.OpXor | ada.OpNot):
        subtype = operation.p_expression_type
        return subtype is not None and subtype.p_is_scalar_type()  # Those of arrays check the lengths.
    is_arithmetic = isinstance(operator, ada.OpPlus | ada.OpMinus | ada.OpMult | ada.OpAbs)
    return isinstance(operation, ada.RelationOp) or _is_short_circuit(operation) or (is_arithmetic and ignores_overflow)
