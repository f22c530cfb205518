"""Rules on the number, modes, defaults and order of formal parameters."""

from typing import Final, Literal

from adalyze.analysis.queries.calls import has_output_mode
from adalyze.checks.lint.support.declarations import (
    SUBPROGRAMS_AND_GENERICS,
    WRITABLE_MODES,
    count_parameters,
    get_location,
    get_parameter_specs,
    is_completion,
)
from adalyze.checks.lint.support.expressions import strip_parentheses
from adalyze.checks.lint.support.fixes import Violations
from adalyze.checks.lint.support.nesting import find_owner
from adalyze.checks.lint.support.preconditions import (
    has_default_parameter,
    has_implicit_mode,
    has_output_parameter,
    has_unlike_parameters,
)
from adalyze.checks.preconditions import requires
from adalyze.checks.rules import rule
from adalyze.syntax import nodes as ada
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import unwrap, wrap

type _ParameterClass = Literal["in", "access", "in_out", "out", "defaulted_in"]
_DEFAULT_ORDER: Final[tuple[_ParameterClass, ...]] = ("in", "access", "in_out", "out", "defaulted_in")


def _is_function(decl: ada.BasicDecl) -> bool:
    return decl.p_type_expression is not None


@rule(*SUBPROGRAMS_AND_GENERICS)
def maximum_parameters(decl: ada.BasicDecl, *, n: int = 3) -> Violations:
    """Flags the first declaration of a subprogram that has more than `n` parameters.

    ```ada
    procedure Draw_Line (X1, Y1, X2, Y2 : Integer);  -- flagged
    ```
    """
    if (parameter_count := count_parameters(decl)) > n and not is_completion(decl):
        yield get_location(decl), f"subprogram has {parameter_count} parameters; the limit is {n}"


@rule(*SUBPROGRAMS_AND_GENERICS)
@requires(has_output_parameter)
def maximum_out_parameters(decl: ada.BasicDecl, *, n: int = 3) -> Violations:
    """Flags the first declaration of a subprogram that has more than `n` parameters of mode `out` or `in out`.

    ```ada
    procedure Get_Bounds (Left, Top, Right, Bottom : out Integer);  -- flagged
    ```
    """
    if (parameter_count := count_parameters(decl, outputs_only=True)) > n and not is_completion(decl):
        yield get_location(decl), f"subprogram has {parameter_count} output parameters; the limit is {n}"


@rule(*SUBPROGRAMS_AND_GENERICS)
@requires(has_output_parameter)
def function_out_parameters(decl: ada.BasicDecl) -> Violations:
    """Flags the first declaration of a function that has a parameter of mode `out` or `in out`.

    ```ada
    function Next (Seed : in out Integer) return Float;  -- flagged
    ```
    """
    if count_parameters(decl, outputs_only=True) and _is_function(decl) and not is_completion(decl):
        yield get_location(decl), "function has an output parameter"


@rule(ada.SubpDecl, ada.SubpBody, ada.SubpBodyStub, ada.GenericSubpInternal, ada.FormalSubpDecl)
@requires(has_output_parameter)
def function_style_procedures(decl: ada.BasicDecl) -> Violations:
    """Flags a procedure that could be a function: it has one `out` parameter and none of mode `in out`.

    It is allowed if that parameter is limited, if it is protected, or if its Global aspect is not null.

    ```ada
    procedure Get_Width (Width : out Natural);  -- flagged
    ```
    """
    outputs = [spec for spec in get_parameter_specs(decl) if isinstance(spec.f_mode, WRITABLE_MODES)]
    if len(outputs) != 1 or len(outputs[0].f_ids) != 1 or isinstance(outputs[0].f_mode, ada.ModeInOut):
        return
    if _is_function(decl) or is_completion(decl) or isinstance(find_owner(decl), (ada.ProtectedDef, ada.ProtectedBody)):
        return
    subtype, effects = outputs[0].p_formal_type(), decl.p_get_aspect("Global").value
    if (
        subtype
        and not subtype.p_is_limited_type
        and (effects is None or isinstance(strip_parentheses(effects), ada.NullLiteral))
    ):
        yield get_location(decl), "procedure can be a function"


@rule(ada.Params)
@requires(has_default_parameter)
def default_parameters(formal_part: ada.Params, *, n: int = 0) -> Violations:
    """Flags a formal part in which more than `n` parameters have a default.

    ```ada
    procedure Wait (Seconds : Natural := 1);  -- flagged
    ```
    """
    specs = unwrap(formal_part).f_params.children
    default_count = sum([spec.f_ids.child_count for spec in specs if spec.f_default_expr.is_present])
    if default_count > n:
        yield f"number of parameters with a default is {default_count}; the limit is {n}"


@rule(ada.ParamSpec)
@requires(has_implicit_mode)
def implicit_in_mode_parameters(parameter: ada.ParamSpec) -> str:
    """Flags a parameter without a mode, unless it is an access parameter.

    ```ada
    procedure Wait (Seconds : Natural);  -- flagged
    ```
    """
    return 'the mode "in" is implicit'


def _validate_order(*, order: tuple[_ParameterClass, ...]) -> None:
    if sorted(order) != sorted(_DEFAULT_ORDER):
        raise ValueError(f"order must list each of {', '.join(_DEFAULT_ORDER)} once, not {', '.join(order)}")


@rule(ada.Params, validate=_validate_order)
@requires(has_unlike_parameters)
def parameters_out_of_order(
    formal_part: ada.Params, *, order: tuple[_ParameterClass, ...] = _DEFAULT_ORDER
) -> Violations:
    """Flags a parameter that precedes one which `order` puts before it.

    `order` lists the five classes of parameters. `defaulted_in` is that of all parameters with a default.

    ```ada
    procedure Parse (Value : out Integer; Text : String);  -- flagged
    ```
    """
    lowest_later_rank = len(order)
    for parameter in reversed(unwrap(formal_part).f_params.children):
        rank = order.index(_classify_parameter(parameter))
        if rank > lowest_later_rank:
            yield (
                wrap(parameter),
                f'parameter of class "{order[rank]}" precedes one of class "{order[lowest_later_rank]}"',
            )
        else:
            lowest_later_rank = rank


def _classify_parameter(parameter: Node) -> _ParameterClass:
    if has_output_mode(parameter):
        return "out" if parameter.f_mode.kind == NodeKind.MODE_OUT else "in_out"
    if parameter.f_default_expr.is_present:
        return "defaulted_in"
    return "access" if parameter.f_type_expr.kind == NodeKind.ANONYMOUS_TYPE else "in"
