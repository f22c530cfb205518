"""Rules on which subprograms are called, and with which actual parameters."""

from enum import IntEnum
from itertools import combinations
from typing import TypeGuard

from adalyze.analysis.queries.calls import find_called_profile, has_output_mode
from adalyze.analysis.queries.model import InterpretationKind, type_kinds
from adalyze.analysis.queries.resolution import get_interpretation
from adalyze.checks.lint.support.access_paths import AccessPath, Step, find_access_path
from adalyze.checks.lint.support.declarations import (
    find_root_view,
    is_unchecked_conversion,
    is_writable_parameter,
    resolve_renamings,
)
from adalyze.checks.lint.support.expressions import (
    contains_function_call,
    find_call_kind,
    find_static_integer,
    get_actuals,
    get_explicit_actuals,
)
from adalyze.checks.lint.support.fixes import Violations
from adalyze.checks.lint.support.name_patterns import denotes_pattern, matches_name_pattern
from adalyze.checks.lint.support.names import (
    fold_names,
    get_qualified_names,
    get_symbol,
    get_token_key,
    get_view_tables,
    have_same_tokens,
    iter_listed_calls,
)
from adalyze.checks.lint.support.nesting import find_ancestor
from adalyze.checks.lint.support.preconditions import calls_instance_or_renaming, has_output_actual
from adalyze.checks.preconditions import requires
from adalyze.checks.rules import rule
from adalyze.syntax import nodes as ada
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.wrapping import unwrap


def _validate_patterns(*, forbidden: tuple[tuple[str, str, str], ...]) -> None:
    for subprogram, _, actual in forbidden:
        matches_name_pattern(subprogram, "")
        matches_name_pattern(actual, "")


@rule(ada.CallExpr, validate=_validate_patterns)
def actual_parameters(call: ada.CallExpr, *, forbidden: tuple[tuple[str, str, str], ...] = ()) -> Violations:
    """Flags a call that passes a listed object or function result to a listed parameter.

    Each item of `forbidden` is the qualified name of a subprogram, the name of its parameter, and the qualified name
    of the actual. A name that starts with `|` is a regular expression. Parentheses, conversions and qualification
    around the actual are ignored; renamings are not followed.

    ```ada
    --  forbidden: [[Support.Receive, Value, Support.Limit]]
    Receive (Limit);  -- flagged
    ```
    """
    for subprogram, formal_name, actual_name in forbidden:
        if call.p_is_call and denotes_pattern(call.f_name, subprogram):
            for formal, actual in get_explicit_actuals(call):
                name = _find_actual_name(actual) if get_symbol(formal) == formal_name.lower() else None
                if name and denotes_pattern(name, actual_name):
                    yield actual, f'"{name.text}" is passed for the parameter "{formal.text}"'


def _find_actual_name(actual: ada.Expr) -> ada.Name | None:
    match actual:
        case ada.ParenExpr(f_expr=operand) | ada.QualExpr(f_suffix=operand):
            return _find_actual_name(operand)
        case ada.CallExpr() if find_call_kind(actual) == InterpretationKind.CONVERSION:
            return _find_actual_name(get_actuals(actual)[0])
        case ada.CallExpr() if actual.p_is_call:
            return actual.f_name
    return actual if isinstance(actual, (ada.Identifier, ada.DottedName)) else None


@rule(ada.CompilationUnit)
def calls_outside_elaboration(unit: ada.CompilationUnit, *, forbidden: tuple[str, ...] = ()) -> Violations:
    """Flags a call of one of `forbidden`, qualified names, that is not part of the elaboration of a library package.

    ```ada
    --  forbidden: [Support.Run]
    Run;  -- flagged
    ```
    """
    for name in iter_listed_calls(unit, forbidden):
        if find_ancestor(name, (ada.BaseSubpBody, ada.BasicSubpDecl, ada.TaskBody, ada.EntryBody)):
            yield name, f'"{name.text}" is called outside the elaboration of a library package'


@rule(ada.AssocList)
def side_effect_parameters(associations: ada.AssocList, *, functions: tuple[str, ...] = ()) -> Violations:
    """Flags a call or an instantiation in which several actuals call the same one of `functions`, qualified names.

    The order of evaluation of the actuals is unspecified (RM 6.4(10)).

    ```ada
    --  functions: [Support.Next_Value]
    Move (Next_Value, Next_Value);  -- flagged
    ```
    """
    if not functions or len(associations) < 2:
        return
    owner = associations.parent
    if not (isinstance(owner, ada.GenericInstantiation) or (isinstance(owner, ada.CallExpr) and owner.p_is_call)):
        return
    earlier_callees: set[str] = set()
    for association in associations:
        callees = set()
        for identifier in association.findall(ada.Identifier):
            if identifier.p_is_call and (callee := resolve_renamings(identifier)):
                callees |= get_qualified_names(callee) & fold_names(functions)
        if repeated_callees := callees & earlier_callees:
            yield owner, f"several actuals call {min(repeated_callees)}, which has side effects"
            return
        earlier_callees |= callees


@rule(ada.CallExpr)
@requires(calls_instance_or_renaming)
def unchecked_conversions_as_actuals(call: ada.CallExpr) -> Violations:
    """Flags an unchecked conversion that is an actual of a procedure or entry call, or the default of a parameter.

    ```ada
    with Ada.Unchecked_Conversion;
    procedure Send (Value : Float) is
       function To_Bits is new Ada.Unchecked_Conversion (Float, Integer);
       procedure Write (Bits : Integer) is null;
    begin
       Write (To_Bits (Value));  -- flagged
    end Send;
    ```
    """
    context = unwrap(call).parent
    while context.kind == NodeKind.PAREN_EXPR:
        context = context.parent
    if context.kind == NodeKind.PARAM_SPEC or (
        context.kind == NodeKind.PARAM_ASSOC and context.parent.parent.parent.kind == NodeKind.CALL_STMT
    ):
        callee = resolve_renamings(call.f_name) if find_call_kind(call) == InterpretationKind.CALL else None
        if callee and is_unchecked_conversion(callee.p_basic_decl):
            yield "unchecked conversion as an actual parameter"


class _Overlap(IntEnum):
    NONE = 0
    POSSIBLE = 1
    CERTAIN = 2


@rule(ada.CallExpr)
@requires(has_output_actual)
def parameters_aliasing(call: ada.CallExpr, *, in_parameters: bool = False) -> Violations:
    """Flags a call that passes one variable, or a variable and a part of it, for two `out` or `in out` parameters.

    With `in_parameters`, one of the two may be an `in` parameter of a type that is not passed by copy.

    ```ada
    Swap (Count, Count);  -- flagged
    ```
    """
    if _compute_call_overlap(call, in_parameters) == _Overlap.CERTAIN:
        yield "two actual parameters are aliases of each other"


@rule(ada.CallExpr)
@requires(has_output_actual)
def potential_parameters_aliasing(call: ada.CallExpr, *, in_parameters: bool = False) -> Violations:
    """Flags a call with two `out` or `in out` actuals that overlap for some values of indexes that are not static.

    With `in_parameters`, one of the two may be an `in` parameter of a type that is not passed by copy.

    ```ada
    Swap (Values (Count), Values (Limit));  -- flagged
    ```
    """
    if _compute_call_overlap(call, in_parameters) == _Overlap.POSSIBLE:
        yield "two actual parameters can be aliases of each other"


def _compute_call_overlap(call: ada.CallExpr, in_parameters: bool) -> _Overlap:
    interpretation = get_interpretation(unwrap(call), get_view_tables(call))
    profile = find_called_profile(interpretation) if interpretation else None
    if profile is None or sum([has_output_mode(item.decl) for item in profile.parameters]) < (
        1 if in_parameters else 2
    ):
        return _Overlap.NONE
    paths_by_root: dict[ada.DefiningName, list[tuple[AccessPath, bool]]] = {}
    for formal, actual in get_explicit_actuals(call):
        is_output = is_writable_parameter(formal)
        if (is_output or (in_parameters and not _is_by_copy(actual))) and (path := find_access_path(actual)):
            paths_by_root.setdefault(path.root, []).append((path, is_output))
    overlaps = (
        _compute_overlap(left, right)
        for paths in paths_by_root.values()
        for (left, is_left_output), (right, is_right_output) in combinations(paths, 2)
        if is_left_output or is_right_output
    )
    return max(overlaps, default=_Overlap.NONE)


def _is_by_copy(actual: ada.Expr) -> bool:
    root = find_root_view(actual.p_expression_type)
    return root is None or type_kinds.is_elementary(root.type_kind)


def _compute_overlap(left: AccessPath, right: AccessPath) -> _Overlap:
    """Compare two paths that have the same root."""
    left_steps, right_steps = ([step for step in path.steps if not _is_slice(step)] for path in (left, right))
    common_length = min(len(left_steps), len(right_steps))
    if Step.DEREFERENCE in left_steps[common_length:] + right_steps[common_length:]:
        return _Overlap.NONE
    overlap = _Overlap.CERTAIN
    for left_step, right_step in zip(left_steps, right_steps, strict=False):
        if isinstance(left_step, ada.CallExpr) and isinstance(right_step, ada.CallExpr):
            overlap = min(
                overlap, *map(_compare_indexes, get_actuals(left_step), get_actuals(right_step), strict=False)
            )
        elif left_step != right_step:
            return _Overlap.NONE
    left_slices, right_slices = ([step for step in path.steps if _is_slice(step)] for path in (left, right))
    if list(map(get_token_key, left_slices)) != list(map(get_token_key, right_slices)):
        is_part_of_whole = (not left_slices and len(left_steps) == common_length) or (
            not right_slices and len(right_steps) == common_length
        )
        return overlap if is_part_of_whole else min(overlap, _Overlap.POSSIBLE)
    return overlap


def _is_slice(step: object) -> TypeGuard[ada.CallExpr]:
    return isinstance(step, ada.CallExpr) and step.p_is_array_slice


def _compare_indexes(left: ada.Expr, right: ada.Expr) -> _Overlap:
    left_value, right_value = find_static_integer(left), find_static_integer(right)
    if left_value is not None and right_value is not None:
        return _Overlap.CERTAIN if left_value == right_value else _Overlap.NONE
    return _Overlap.CERTAIN if have_same_tokens(left, right) and not contains_function_call(left) else _Overlap.POSSIBLE
