"""Rules on loops that a for loop, an element iterator or an array assignment can replace."""

from functools import partial
from itertools import count

from adalyze.analysis.queries.model import InterpretationKind
from adalyze.checks.lint.support.access_paths import find_access_path
from adalyze.checks.lint.support.declarations import is_variable
from adalyze.checks.lint.support.expressions import (
    contains_function_call,
    find_attribute_prefix,
    find_call_kind,
    get_actuals,
    is_predefined_operator,
    mentions_discriminant,
    strip_parentheses,
)
from adalyze.checks.lint.support.fixes import Violations, refuse_fix, replace_node, require_ada_2012
from adalyze.checks.lint.support.names import find_identifiers, find_references, have_same_tokens
from adalyze.checks.lint.support.nesting import contains_node, find_ancestor, find_owner
from adalyze.checks.lint.support.statements import find_exited_loop, find_only_statement, get_enclosing_loops
from adalyze.checks.rules import Violation, rule
from adalyze.rewriting.rewrite import Rewrite
from adalyze.syntax import nodes as ada


@rule(ada.ForLoopStmt)
def use_array_slices(loop: ada.ForLoopStmt) -> Violations:
    """Flags a for loop that only copies one array into another, or fills one with a constant value.

    ```ada
    for Index in Line'Range loop  -- flagged
       Line (Index) := ' ';
    end loop;
    ```
    """
    scheme, assignment = loop.f_spec, find_only_statement(loop.f_stmts)
    if not isinstance(scheme, ada.ForLoopSpec) or not isinstance(assignment, ada.AssignStmt):
        return
    if isinstance(scheme.f_loop_type, ada.IterTypeOf) or scheme.f_iter_filter:
        return
    references = find_references(assignment, scheme.f_var_decl.f_id)
    indexings = [_find_indexing(reference) for reference in references]
    value = strip_parentheses(assignment.f_expr)
    is_constant = value.p_is_static_expr() or (
        isinstance(value, (ada.Identifier, ada.DottedName)) and not value.p_is_call and value.p_is_constant
    )
    if indexings == [assignment.f_dest, value] or (indexings == [assignment.f_dest] and is_constant):
        yield "loop can be one array assignment"


def _find_indexing(index: ada.Identifier) -> ada.CallExpr | None:
    """Return the indexed component whose only index is `index`."""
    association = index.parent
    call = association.parent.parent if isinstance(association, ada.ParamAssoc) and association.parent else None
    if isinstance(call, ada.CallExpr) and get_actuals(call) == [index]:
        return call if find_call_kind(call) == InterpretationKind.INDEX else None
    return None


@rule(ada.WhileLoopStmt)
def use_for_loops(loop: ada.WhileLoopStmt, *, no_exit: bool = False, no_function: bool = False) -> Violations:
    """Flags a while loop that compares a local counter with a bound and ends by adding or subtracting 1.

    Nothing else in the loop may change the counter, and no later statement or nested body may use it. `no_exit` allows
    loops that an exit statement leaves, and `no_function` those whose bound calls a function.

    ```ada
    declare
       Index : Integer := 1;
    begin
       while Index <= Limit loop  -- flagged
          Index := Index + 1;
       end loop;
    end;
    ```
    """
    condition = strip_parentheses(loop.f_spec.f_expr) if isinstance(loop.f_spec, ada.WhileLoopSpec) else None
    step = loop.f_stmts[-1] if len(loop.f_stmts) else None
    if not isinstance(condition, ada.RelationOp) or not isinstance(step, ada.AssignStmt):
        return
    counter = condition.f_left
    if not (isinstance(counter, ada.Identifier) and _is_unit_step(step, counter)):
        return
    definition = counter.p_referenced_defining_name()
    if definition is None or not is_variable(definition.p_basic_decl) or not is_predefined_operator(condition.f_op):
        return
    if no_function and contains_function_call(condition.f_right):
        return
    exits = loop.findall(ada.ExitStmt) if no_exit else []
    if all(find_exited_loop(statement) is not loop for statement in exits) and _is_loop_counter(definition, loop, step):
        yield "while loop can be a for loop"


def _is_unit_step(step: ada.AssignStmt, counter: ada.Identifier) -> bool:
    match step.f_expr:
        case (
            ada.BinOp(f_op=ada.OpPlus() | ada.OpMinus() as operator, f_right=ada.IntLiteral(p_denoted_value=1)) as value
        ):
            return (
                have_same_tokens(step.f_dest, counter)
                and (isinstance(value.f_left, ada.TargetName) or have_same_tokens(value.f_left, counter))
                and is_predefined_operator(operator)
            )
    return False


def _is_loop_counter(definition: ada.DefiningName, loop: ada.WhileLoopStmt, step: ada.AssignStmt) -> bool:
    """Return whether only `step` changes the variable in `loop`, and nothing uses it afterwards."""
    owner = find_owner(definition.p_basic_decl)
    body = find_ancestor(loop, ada.BodyNode)
    if owner is None or isinstance(owner, (ada.BasePackageDecl, ada.PackageBody)) or not contains_node(owner, loop):
        return False
    for reference in find_references(owner, definition):
        if contains_node(loop, reference):
            if reference is not step.f_dest and reference.p_is_write_reference():
                return False
        elif reference.token_start > loop.token_start or find_ancestor(reference, ada.BodyNode) is not body:
            return False
    return True


@rule(ada.ForLoopStmt, has_fix=True)
def use_for_of_loops(loop: ada.ForLoopStmt, *, n: int = 1) -> Violations:
    """Flags a loop over `X'Range` whose parameter only indexes the array X, at least `n` times.

    The fix iterates over the elements. A component that depends on a discriminant of a mutable variable is not
    flagged, because an element iterator cannot name it (RM 5.5.2(6.1)).

    ```ada
    for Index in Values'Range loop  -- flagged
       Total := Total + Values (Index);
    end loop;
    ```
    """
    scheme = loop.f_spec
    if not isinstance(scheme, ada.ForLoopSpec) or not isinstance(scheme.f_loop_type, ada.IterTypeIn):
        return
    array = find_attribute_prefix(scheme.f_iter_expr, "range")
    path = find_access_path(array)
    if array is None or path is None:
        return
    indexings = []
    for reference in find_references(loop, scheme.f_var_decl.f_id):
        indexing = _find_indexing(reference)
        if indexing is None or not have_same_tokens(indexing.f_name, array):
            return
        if (indexed_path := find_access_path(indexing.f_name)) is None or indexed_path.root != path.root:
            return
        indexings.append(indexing)
    if len(indexings) >= n and not _depends_on_mutable_discriminant(array):
        fix = partial(_convert_to_element_loop, loop, scheme, array, indexings)
        # The iterator evaluates the array's name once, so a change of an access value or an index is not seen.
        subtype = array.p_expression_type
        is_unsafe = not all(isinstance(step, str) for step in path.steps) or not (subtype and subtype.p_is_array_type())
        message = "loop can iterate over the elements of the array"
        yield Violation(loop, message, fix, fix_title='Use "for ... of"', is_unsafe=is_unsafe)


def _depends_on_mutable_discriminant(name: ada.Expr) -> bool:
    is_dependent = False
    while isinstance(name, ada.DottedName) and isinstance(component := name.p_referenced_decl(), ada.ComponentDecl):
        is_dependent = is_dependent or _depends_on_discriminant(component)
        name = name.f_prefix
        subtype = name.p_expression_type
        if subtype is None or subtype.p_is_access_type():
            return False
        has_defaults = any(getattr(item, "f_default_expr", None) for item in subtype.p_discriminants_list())
        if is_dependent and has_defaults and not name.p_is_constant:
            return True
    return False


def _depends_on_discriminant(component: ada.ComponentDecl) -> bool:
    return find_ancestor(component, ada.Variant) is not None or mentions_discriminant(component.f_component_def)


def _convert_to_element_loop(
    loop: ada.ForLoopStmt, scheme: ada.ForLoopSpec, array: ada.Name, indexings: list[ada.CallExpr], rewrite: Rewrite
) -> None:
    require_ada_2012(loop)
    subtype = array.p_expression_type
    if subtype is None or subtype.p_index_type(1) is not None:
        raise refuse_fix(loop, "the array has more than one dimension")
    depth = len(get_enclosing_loops(loop))
    # A name that the loop does not contain hides nothing that it uses. Each depth has its own, for nested fixes.
    candidates = (f"Element{f'_{number}' * (number > 1)}" for number in count(depth + 1))
    name = next(name for name in candidates if not find_identifiers(loop, name.lower()))
    rewrite.replace(scheme.f_var_decl.f_id, name)
    rewrite.replace(scheme.f_loop_type, "of")
    replace_node(rewrite, scheme.f_iter_expr, "{}" if subtype.p_is_array_type() else "{}.all", array)
    for indexing in indexings:
        replace_node(rewrite, indexing, name)
