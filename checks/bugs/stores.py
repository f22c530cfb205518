"""Values that are stored and never read, and variables that are never modified."""

import re
from collections.abc import Iterator

from adalyze.analysis.flow.control_flow import Step
from adalyze.analysis.flow.kinds import EdgeKind
from adalyze.analysis.flow.storage import is_plain_type
from adalyze.analysis.flow.variables import Access, Variable
from adalyze.analysis.queries.accesses import AccessKind
from adalyze.analysis.queries.calls import find_whole_call, match_actuals
from adalyze.analysis.queries.finalization import collect_subcomponent_views, is_controlled
from adalyze.analysis.queries.model import EntityKind, InterpretationKind, TypeKind
from adalyze.analysis.queries.resolution import get_interpretation
from adalyze.analysis.queries.static import is_static
from adalyze.analysis.queries.type_classes import is_definite
from adalyze.analysis.queries.types import find_type_aspects, get_nominal_subtype
from adalyze.checks.bugs.bodies import BODY_CLASSES, BodyAnalysis, analyze_body, is_exempt
from adalyze.checks.bugs.preconditions import has_initialized_variable, may_store_value
from adalyze.checks.preconditions import requires
from adalyze.checks.rules import FixFunction, Violation, rule
from adalyze.rewriting.text_edits import TextEdit
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import wrap

# By GNAT's convention, such a name says that the value is not needed (GNAT RM, Pragma Unreferenced).
_DISCARD_NAME = re.compile("discard|dummy|ignore|junk|unused")


@rule(*BODY_CLASSES)
@requires(may_store_value)
def dead_store(body: AdaNode) -> Iterator[Violation]:
    """A value is stored in a variable, and no path reads it.

    This applies to an assignment to a whole local variable or parameter, and to the actual of a procedure's only `out`
    parameter. If nothing ever reads a variable, the first assignment to a part of it, or in a nested body, counts too.
    Initial values are not reported, nor variables whose name contains `discard`, `dummy`, `ignore`, `junk` or
    `unused`, nor local variables that may have finalization.

    ```ada
    procedure Clamp (Value : Integer; Result : out Integer) is
    begin
       if Value < 0 then
          Result := 0;  -- flagged
       end if;
       Result := Value;
    end Clamp;
    ```
    """
    if (analysis := analyze_body(body)) is None:
        return
    for variable in analysis.flow.table.variables:
        stores = [access for access in variable.accesses if access.is_write and _is_dead_store(access, analysis)]
        if not stores and _is_write_only(variable):
            stores = [access for access in variable.accesses if access.is_write][:1]
        if stores and not _DISCARD_NAME.search(variable.entity.symbol) and not is_exempt(variable):
            for access in stores:
                message = f'the value stored in "{access.node.text}" is never read'
                yield Violation(wrap(access.node), message, notes=[(wrap(variable.entity.name), "declared here")])


def _is_dead_store(access: Access, analysis: BodyAnalysis) -> bool:
    step, variable = access.step, access.variable
    if not step.is_reachable or step.node.kind not in (NodeKind.ASSIGN_STMT, NodeKind.CALL_STMT):
        return False
    following = next((successor for successor, kind in step.successors if kind == EdgeKind.next), None)
    if following is None or variable.is_read_externally or not _is_whole_store(access, analysis):
        return False
    if analysis.flow.live_variables[following.index] & variable.mask:
        return _is_overwritten_by_name(variable, following, analysis)
    return is_plain_type(get_nominal_subtype(variable.entity))


def _is_overwritten_by_name(variable: Variable, step: Step, analysis: BodyAnalysis) -> bool:
    """Return whether `step` assigns another object of the same subtype to `variable`, and so no check can fail."""
    accesses = analysis.flow.table.by_step[step.index]
    if step.node.kind != NodeKind.ASSIGN_STMT or not accesses.assigned & ~accesses.reads & variable.mask:
        return False
    source = get_interpretation(step.node.f_expr, analysis.tables)
    if source is None or source.kind != InterpretationKind.VALUE or source.entity is None:
        return False
    subtype = get_nominal_subtype(variable.entity)
    return (
        source.entity.kind in (EntityKind.OBJECT, EntityKind.PARAMETER)
        and get_nominal_subtype(source.entity) is subtype
        and is_definite(subtype, None)
        and not is_controlled(subtype)
    )


def _is_write_only(variable: Variable) -> bool:
    """Return whether `variable` is a local object that is only assigned, in part or by a nested body."""
    return (
        variable.entity.decl.kind == NodeKind.OBJECT_DECL
        and not variable.is_read_externally
        and all(access.kind in (AccessKind.ASSIGN, AccessKind.SHAPE) for access in variable.accesses)
    )


def _is_whole_store(access: Access, analysis: BodyAnalysis) -> bool:
    statement = access.step.node
    if access.is_partial or access.kind not in (AccessKind.ASSIGN, AccessKind.OUT):
        return False
    if statement.kind == NodeKind.ASSIGN_STMT:
        return access.kind == AccessKind.ASSIGN
    # A caller that needs one output of a procedure must also provide variables for the others.
    call = find_whole_call(statement.f_call, analysis.tables)
    outputs = [] if call is None else [actual for _, actual, mode in match_actuals(call) if mode != NodeKind.MODE_IN]
    return outputs == [access.node] and access.variable.is_elementary


@rule(*BODY_CLASSES, has_fix=True)
@requires(has_initialized_variable)
def could_be_constant(body: AdaNode) -> Iterator[Violation]:
    """A variable has an initial value, is read, and is never modified.

    This applies to the variables of subprogram, task and package bodies, and of their blocks, and to return objects.
    The fix adds `constant`. It is unsafe if the value is static, because a static expression that fails a check is
    illegal (RM 4.9(34)).

    ```ada
    function Area (Radius : Float) return Float is
       Square : Float := Radius * Radius;  -- flagged
    begin
       return 3.14 * Square;
    end Area;
    ```
    """
    if (analysis := analyze_body(body)) is None:
        return
    variables = [variable for variable in analysis.flow.table.variables if _could_be_constant(variable)]
    for variable in variables:
        name, decl = variable.entity.name, variable.entity.decl
        # One insertion changes all the names of a declaration, so the first name carries the fix for all.
        has_fix = name.child_index == 0 and decl.f_ids.child_count == sum(
            item.entity.decl == decl for item in variables
        )
        yield Violation(
            wrap(name),
            f'"{name.text}" is never modified, and could be declared constant',
            _create_constant_fix(decl) if has_fix else None,
            fix_title="Declare it constant",
            is_unsafe=is_static(decl.f_default_expr, analysis.tables),
        )


def _create_constant_fix(decl: Node) -> FixFunction:
    offset = decl.f_type_expr.span[0]
    return lambda _: [TextEdit(offset, offset, "constant ")]


def _could_be_constant(variable: Variable) -> bool:
    decl = variable.entity.decl
    if (
        variable.is_written_externally
        or decl.kind not in (NodeKind.OBJECT_DECL, NodeKind.EXTENDED_RETURN_STMT_OBJECT_DECL)
        or decl.f_has_constant.kind == NodeKind.CONSTANT_PRESENT
        or not decl.f_default_expr.is_present
        or any(access.is_write for access in variable.accesses)
        or not variable.accesses
    ):
        return False
    subtype = get_nominal_subtype(variable.entity)
    # A protected procedure or an entry needs a variable, although the object is not its parameter (RM 9.5(7.1)).
    if is_exempt(variable) or any(
        view.type_kind in (TypeKind.UNKNOWN, TypeKind.TASK, TypeKind.PROTECTED)
        for view in collect_subcomponent_views(subtype)
    ):
        return False
    # Indexing a constant container, or iterating over it, calls other subprograms than for a variable (RM 4.1.6).
    return not find_type_aspects(subtype, "variable_indexing") or not any(
        access.kind == AccessKind.ITERATION or access.node.parent.kind == NodeKind.CALL_EXPR
        for access in variable.accesses
    )
