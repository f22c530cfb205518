"""Rules on positional notation in calls, instantiations and aggregates, and on other forms of aggregates."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from adalyze.analysis.queries.calls import find_called_profile
from adalyze.analysis.queries.model import InterpretationKind, Profile
from adalyze.analysis.queries.resolution import count_implicit_arguments, get_interpretation
from adalyze.checks.lint.support.access_paths import AccessPath, find_access_path
from adalyze.checks.lint.support.declarations import find_type_definition
from adalyze.checks.lint.support.expressions import (
    contains_function_call,
    find_call_kind,
    get_outermost_parentheses,
    is_range,
)
from adalyze.checks.lint.support.fixes import Violations, insert_text, refuse_fix, require_comments_preserved
from adalyze.checks.lint.support.names import get_symbol, get_token_key, get_view_tables
from adalyze.checks.lint.support.nesting import find_ancestor
from adalyze.checks.lint.support.preconditions import has_consecutive_assignments
from adalyze.checks.preconditions import requires
from adalyze.checks.rules import Violation, rule
from adalyze.rewriting.rewrite import Rewrite
from adalyze.rewriting.text_edits import TextEdit
from adalyze.syntax import nodes as ada
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import unwrap, wrap


def _get_positional_actuals(associations: ada.AdaNode | None) -> list[ada.ParamAssoc]:
    """Return the positional associations of a call or an instantiation. The `<>` of a formal package is not one."""
    return [
        association
        for association in (associations if isinstance(associations, ada.AssocList) else ())
        if isinstance(association, ada.ParamAssoc)
        and association.f_designator is None
        and not isinstance(association.f_r_expr, ada.BoxExpr)
    ]


def _report_actuals(actuals: Sequence[ada.AdaNode], message: str) -> Violations:
    for actual in actuals:
        yield Violation(actual, message, partial(_name_actuals, actual), fix_title="Use named notation")


def _name_actuals(first: ada.AdaNode, rewrite: Rewrite) -> list[TextEdit]:
    """Name `first` and the positional actuals after it, because none may follow a named one (RM 6.4(7))."""
    if calls_function_result(first.parent and first.parent.parent):
        raise refuse_fix(first, "GNAT 12 can crash on a named association in a call through a function's result")
    edits = []
    for actual in _get_positional_actuals(first.parent)[first.child_index :]:
        formals = actual.p_get_params()
        if len(formals) != 1 or formals[0].is_synthetic or _is_overloaded_formal(formals[0]):
            raise refuse_fix(actual, "no name identifies the formal")
        edits.append(insert_text(actual.token_start, f"{formals[0].text} => "))
    return edits


def calls_function_result(call: ada.AdaNode | None) -> bool:
    """Return whether `call` calls the subprogram that the result of a function call designates."""
    name = call.f_name if isinstance(call, ada.CallExpr) else None
    name = name.f_prefix if isinstance(name, ada.ExplicitDeref) else name
    return isinstance(name, ada.CallExpr) and find_call_kind(name) == InterpretationKind.CALL


def _is_overloaded_formal(formal: ada.DefiningName) -> bool:
    """Return whether another formal subprogram has the name of `formal`, which forbids naming it (RM 12.3(9))."""
    formal_part = find_ancestor(formal, (ada.GenericFormalPart, ada.Params))
    return isinstance(formal_part, ada.GenericFormalPart) and (
        [get_symbol(name) for name in formal_part.p_formal_params].count(get_symbol(formal)) > 1
    )


def _has_default(formal: ada.DefiningName) -> bool:
    decl = formal.p_basic_decl
    if isinstance(decl, ada.GenericFormal):
        decl = decl.f_decl
    return (getattr(decl, "f_default_expr", None) or getattr(decl, "f_default_type", None)) is not None


def _find_positional_actuals(call: ada.CallExpr) -> tuple[Profile | None, list[tuple[Node, int]]]:
    """Return the profile that `call` invokes, and each positional association with the index of its parameter.

    An attribute and a predefined operator have no parameter names, so their calls give no association.
    """
    interpretation = get_interpretation(unwrap(call), get_view_tables(call))
    profile = find_called_profile(interpretation) if interpretation else None
    if interpretation is None or profile is None or not profile.parameters:
        return None, []
    first_index = count_implicit_arguments(interpretation.prefix) if interpretation.prefix else 0
    associations = unwrap(call).f_suffix.children
    return profile, [
        (association, index)
        for index, association in enumerate(associations, first_index)
        if association.kind == NodeKind.PARAM_ASSOC and not association.f_designator.is_present
    ]


@rule(ada.CallExpr, has_fix=True)
def positional_parameters(call: ada.CallExpr, *, all_: bool = False) -> Violations:
    """Flags a positional actual in a call, other than a call of an operator or an attribute. The fix names it.

    Unless `all` is set, the only actual of a call is allowed if it is for the only parameter, or for the only one
    without a default. The prefix of a call does not count as a parameter.

    ```ada
    Move (Count, Limit);  -- flagged
    ```
    """
    profile, actuals = _find_positional_actuals(call)
    if profile is None or not actuals or unwrap(call).f_name.symbol.startswith('"'):
        return
    if not all_ and unwrap(call).f_suffix.child_count == 1:
        index = actuals[0][1]
        if profile.parameter_count == index + 1 or (
            index == 0 and profile.required_count == 1 and not profile.optional[0]
        ):
            return
    yield from _report_actuals([wrap(actual) for actual, _ in actuals], "positional parameter association")


@rule(ada.CallExpr, has_fix=True)
def positional_actuals_for_defaulted_parameters(call: ada.CallExpr) -> Violations:
    """Flags a positional actual for a parameter that has a default. The fix names it.

    ```ada
    Log ("started", 2);  -- flagged
    ```
    """
    profile, actuals = _find_positional_actuals(call)
    if profile is not None and profile.required_count < profile.parameter_count:
        defaulted_actuals = [wrap(actual) for actual, index in actuals if any(profile.optional[index : index + 1])]
        yield from _report_actuals(defaulted_actuals, "positional actual for a parameter that has a default")


@rule(ada.GenericPackageInstantiation, ada.GenericSubpInstantiation, has_fix=True)
def positional_generic_parameters(decl: ada.GenericPackageInstantiation | ada.GenericSubpInstantiation) -> Violations:
    """Flags a positional generic actual, unless the generic unit has only one formal. The fix names it.

    ```ada
    package Color_Stacks is new Stacks (Color, 10);  -- flagged
    ```
    """
    actuals = _get_positional_actuals(decl.f_params)
    if actuals and len(decl.p_designated_generic_decl.f_formal_part.p_formal_params) > 1:
        yield from _report_actuals(actuals, "positional generic association")


@rule(ada.GenericPackageInstantiation, ada.GenericSubpInstantiation, has_fix=True)
def positional_actuals_for_defaulted_generic_parameters(
    decl: ada.GenericPackageInstantiation | ada.GenericSubpInstantiation,
) -> Violations:
    """Flags a positional actual for a generic formal that has a default. The fix names it.

    ```ada
    package Color_Stacks is new Stacks (Color, 10);  -- flagged
    ```
    """
    actuals = [
        actual for actual in _get_positional_actuals(decl.f_params) if any(map(_has_default, actual.p_get_params()))
    ]
    yield from _report_actuals(actuals, "positional actual for a generic formal that has a default")


@rule(ada.Aggregate, has_fix=True)
def positional_components(aggregate: ada.Aggregate) -> Violations:
    """Flags an aggregate with a positional association. The fix names the components of a record aggregate.

    ```ada
    Origin := (0, 0);  -- flagged
    ```
    """
    associations = [
        association
        for association in aggregate.f_assocs
        if isinstance(association, ada.AggregateAssoc) and not len(association.f_designators)
    ]
    if associations and _is_value(aggregate):
        fix = partial(_name_components, associations)
        yield Violation(aggregate, "aggregate has a positional association", fix, fix_title="Use named notation")


def _is_value(aggregate: ada.BaseAggregate) -> bool:
    """Return whether `aggregate` is an expression, unlike the parenthesized lists of aspects such as Global."""
    is_in_aspect = find_ancestor(aggregate, (ada.AspectAssoc, ada.PragmaNode)) is not None
    return not is_in_aspect or aggregate.p_expression_type is not None or aggregate.p_is_subaggregate


def _name_components(associations: list[ada.AggregateAssoc], rewrite: Rewrite) -> list[TextEdit]:
    edits = []
    for association in associations:
        components = association.p_get_params()
        if len(components) != 1:
            raise refuse_fix(association, "the association is not for one record component")
        edits.append(insert_text(association.token_start, f"{components[0].text} => "))
    return edits


@rule(ada.BaseAggregate)
def non_qualified_aggregates(aggregate: ada.BaseAggregate) -> Violations:
    """Flags an aggregate that is not the operand of a qualified expression.

    Subaggregates, aggregates of an anonymous array type and those of enumeration representation clauses are allowed.

    ```ada
    Origin := (X => 0, Y => 0);  -- flagged
    ```
    """
    if isinstance(
        get_outermost_parentheses(aggregate).parent, (ada.QualExpr, ada.EnumRepClause, ada.UpdateAttributeRef)
    ):
        return
    subtype = None if aggregate.p_is_subaggregate else aggregate.p_expression_type
    if subtype is not None and not isinstance(subtype, ada.AnonymousTypeDecl):
        yield "aggregate is not qualified"


@rule(ada.OthersDesignator)
def others_in_aggregates(choice: ada.OthersDesignator) -> Violations:
    """Flags `others` in an extension aggregate, and in any aggregate that gives more than one other component.

    A range or a subtype counts as several components.

    ```ada
    Values := (1, 2, others => 0);  -- flagged
    ```
    """
    association = choice.parent.parent if choice.parent else None
    aggregate = association.parent.parent if association and association.parent else None
    if not isinstance(association, ada.AggregateAssoc) or not isinstance(aggregate, ada.Aggregate):
        return
    match [other for other in aggregate.f_assocs if other is not association]:
        case [] if aggregate.f_ancestor_expr is None:
            return
        case [ada.AggregateAssoc(f_designators=choices)] if aggregate.f_ancestor_expr is None:
            if len(choices) <= 1 and not any(map(is_range, choices)):
                return
    yield '"others" choice in an aggregate'


@rule(ada.StmtList, has_fix=True)
@requires(has_consecutive_assignments)
def use_record_aggregates(statements: ada.StmtList) -> Violations:
    """Flags consecutive assignments that set all components of a record. The fix assigns one aggregate.

    The record must have several components, and be untagged and without discriminants.

    ```ada
    Origin.X := 0;  -- flagged
    Origin.Y := 0;
    ```
    """
    for prefix_key, group in groupby(statements, _get_assigned_record):
        assignments = [statement for statement in group if isinstance(statement, ada.AssignStmt)]
        target = assignments[0].f_dest if prefix_key and len(assignments) > 1 else None
        if isinstance(target, ada.DottedName) and (components := _get_plain_components(target.f_prefix)):
            if components == {get_symbol(assignment.f_dest) for assignment in assignments}:
                fix = partial(_convert_to_aggregate, target.f_prefix, assignments)
                yield Violation(assignments[0], "assignments can be one aggregate", fix, fix_title="Use an aggregate")


def _get_assigned_record(statement: ada.AdaNode) -> tuple[str, ...]:
    if isinstance(statement, ada.AssignStmt) and isinstance(target := statement.f_dest, ada.DottedName):
        return get_token_key(target.f_prefix)
    return ()


def _get_plain_components(record: ada.Name) -> set[str]:
    """Return the component names of `record` if it has several, and has neither a tag nor discriminants."""
    subtype = record.p_expression_type
    subtype = (subtype.p_accessed_type(record) or subtype) if subtype else None
    if subtype is None or subtype.p_is_tagged_type() or subtype.p_is_limited_type or subtype.p_discriminants_list():
        return set()
    definition = find_type_definition(subtype)
    if not isinstance(definition, ada.RecordTypeDef):
        return set()
    components = {get_symbol(name) for name in definition.f_record_def.f_components.p_formal_params}
    return components if len(components) > 1 else set()


def _convert_to_aggregate(record: ada.Name, assignments: list[ada.AssignStmt], rewrite: Rewrite) -> None:
    values = [assignment.f_expr for assignment in assignments]
    path, subtype = find_access_path(record), record.p_expression_type
    if (
        path is None
        or subtype is None
        or contains_function_call(record)
        or any(not _is_independent(value, path) for value in values)
    ):
        raise refuse_fix(record, "a value may depend on the record or on the order of the assignments")
    if len({get_symbol(assignment.f_dest) for assignment in assignments}) < len(assignments):
        raise refuse_fix(record, "a component is assigned twice")
    require_comments_preserved(assignments[0], assignments[-1], values)
    components = [assignment.f_dest.p_relative_name or assignment.f_dest for assignment in assignments]
    associations = ",\n   ".join(f"{component.text} => {{}}" for component in components)
    target = "{}.all" if subtype.p_is_access_type() else "{}"
    rewrite.replace(assignments[0], f"{target} :=\n  ({associations});", record, *values)
    for assignment in assignments[1:]:
        rewrite.remove(assignment)


def _is_independent(value: ada.Expr, record: AccessPath) -> bool:
    """Return whether `value` calls no function, and reads neither `record` nor anything through an access value."""
    if contains_function_call(value):
        return False
    for name in (value, *value.findall(ada.Name)):
        if isinstance(name, ada.TargetName):
            return False
        if (path := find_access_path(name)) and (path.root == record.root or not path.is_part_of_root):
            return False
    return True
