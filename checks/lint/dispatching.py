"""Rules on dispatching operations and on overriding."""

from typing import Final, cast

from adalyze.analysis.queries.aspects import find_aspect
from adalyze.analysis.queries.model import Entity
from adalyze.analysis.queries.resolution import quote_node
from adalyze.analysis.queries.subprograms import (
    find_controlling_type,
    find_overridden,
    get_operand_type,
    get_parameter_type,
    get_profile,
    is_dispatching_call,
    overrides_subprogram,
)
from adalyze.analysis.queries.types import get_base_type, is_tagged
from adalyze.analysis.queries.visibility import get_lookup_context
from adalyze.checks.lint.support.calls import collect_direct_calls
from adalyze.checks.lint.support.chains import fold_successors
from adalyze.checks.lint.support.declarations import (
    SUBPROGRAMS,
    SubprogramDecl,
    find_declared_entity,
    get_location,
    get_own_aspects,
)
from adalyze.checks.lint.support.fixes import Violations
from adalyze.checks.lint.support.names import get_view_tables
from adalyze.checks.lint.support.nesting import (
    find_ancestor,
)
from adalyze.checks.lint.support.preconditions import declares_dispatching_operation, lacks_overriding_indicator
from adalyze.checks.preconditions import requires
from adalyze.checks.rules import rule
from adalyze.syntax import nodes as ada
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import unwrap, wrap

_SUBPROGRAMS_AND_RENAMINGS: Final = (*SUBPROGRAMS, ada.SubpRenamingDecl)


def _get_controlling_flags(operation: Entity | None) -> list[bool]:
    """Return whether each parameter of `operation` is a controlling parameter (RM 3.9.2(2))."""
    if operation is None or (tagged_type := find_controlling_type(operation)) is None:
        return []
    profile = get_profile(operation)
    operand_types = [get_operand_type(get_parameter_type(profile, index)) for index in range(profile.parameter_count)]
    return [get_base_type(subtype) is get_base_type(tagged_type) for subtype in operand_types]


@rule(*_SUBPROGRAMS_AND_RENAMINGS)
@requires(declares_dispatching_operation)
def constructors(subprogram: SubprogramDecl) -> Violations:
    """Flags a primitive function of a tagged type that has a controlling result and no controlling parameter.

    ```ada
    type Account is tagged null record;
    function Open (Number : Positive) return Account;  -- flagged
    ```
    """
    if subprogram.f_subp_spec.f_subp_returns is not None and not any(
        _get_controlling_flags(find_declared_entity(subprogram))
    ):
        yield get_location(subprogram), "function dispatches only on its result"


@rule(*_SUBPROGRAMS_AND_RENAMINGS)
@requires(declares_dispatching_operation)
def misnamed_controlling_parameters(subprogram: SubprogramDecl) -> Violations:
    """Flags a dispatching operation whose first parameter is not a controlling parameter named This.

    A function that dispatches only on its result is allowed.

    ```ada
    type Account is tagged null record;
    procedure Close (Self : in out Account);  -- flagged
    ```
    """
    if (entity := find_declared_entity(subprogram)) and any(flags := _get_controlling_flags(entity)):
        if not (flags[0] and get_profile(entity).parameters[0].symbol == "this"):
            yield get_location(subprogram), 'the first parameter is not a controlling parameter named "This"'


@rule(ada.CompilationUnit)
def direct_calls_to_primitives(unit: ada.CompilationUnit, *, except_constructors: bool = False) -> Violations:
    """Flags a call of a dispatching operation that does not dispatch.

    An overriding operation may call the operation that it overrides, and any call is allowed where the type is not
    visibly tagged. With `except_constructors`, so is a call of a function that dispatches only on its result.

    ```ada
    Draw (Square);  -- flagged
    ```
    """
    tables = get_view_tables(unit)
    for name, callee in collect_direct_calls(unwrap(unit), tables):
        tagged_type = find_controlling_type(callee)
        if tagged_type is None or is_dispatching_call(name, tables) or _calls_overridden_operation(name, callee):
            continue
        if is_tagged(get_base_type(tagged_type), get_lookup_context(name, tables)):
            if not except_constructors or any(_get_controlling_flags(callee)):
                yield wrap(name), f"call of the primitive operation {quote_node(callee.name)} does not dispatch"


def _calls_overridden_operation(name: Node, callee: Entity) -> bool:
    body = find_ancestor(wrap(name), ada.BaseSubpBody)
    caller = find_declared_entity(body) if isinstance(body, ada.BaseSubpBody) else None
    return caller is not None and overrides_subprogram(caller, callee)


@rule(*_SUBPROGRAMS_AND_RENAMINGS, ada.GenericSubpInstantiation)
@requires(lacks_overriding_indicator)
def overriding_indicators(
    subprogram: ada.ClassicSubpDecl | ada.BaseSubpBody | ada.SubpBodyStub | ada.GenericSubpInstantiation,
) -> Violations:
    """Flags a declaration or body of an overriding subprogram that does not start with `overriding`.

    ```ada
    type Circle is new Shape with null record;
    procedure Draw (This : Circle);  -- flagged
    ```
    """
    yield get_location(subprogram), 'overriding subprogram is not marked "overriding"'


@rule(*_SUBPROGRAMS_AND_RENAMINGS)
@requires(declares_dispatching_operation)
def no_inherited_classwide_pre(subprogram: SubprogramDecl) -> Violations:
    """Flags an overriding operation of a tagged type if an operation that it overrides has no Pre'Class.

    ```ada
    type Circle is new Shape with null record;
    overriding procedure Draw (This : Circle);  -- flagged
    ```
    """
    memo = cast("dict[Entity, bool]", get_view_tables(subprogram).query_results.setdefault(_lacks_precondition, {}))
    entity = find_declared_entity(subprogram)
    for operation in find_overridden(entity) if entity else ():
        if fold_successors(operation, find_overridden, _lacks_precondition, memo):
            yield get_location(subprogram), "an overridden operation has no Pre'Class"
            return


def _lacks_precondition(operation: Entity, overridden_results: list[bool]) -> bool:
    """Return whether `operation`, or one that it overrides, has no Pre'Class."""
    return any(overridden_results) or find_aspect(operation, "pre'class") is None


@rule(ada.AspectSpec)
def specific_pre_post(aspects: ada.AspectSpec) -> Violations:
    """Flags a dispatching operation that has a Pre or a Post aspect that is not class-wide.

    ```ada
    type Account is tagged null record;
    procedure Deposit (This : Account; Amount : Integer) with Pre => Amount > 0;  -- flagged
    ```
    """
    subprogram = aspects.parent
    if isinstance(subprogram, _SUBPROGRAMS_AND_RENAMINGS) and get_own_aspects(subprogram).keys() & {"pre", "post"}:
        if subprogram.f_subp_spec.p_primitive_subp_tagged_type():
            yield get_location(subprogram), "dispatching operation has a Pre or Post that is not class-wide"
