"""Rules on the declarations and bodies of subprograms."""

from typing import Final

from adalyze.analysis.queries.visibility import find_previous_part
from adalyze.checks.lint.support.declarations import (
    SUBPROGRAMS,
    SUBPROGRAMS_AND_GENERICS,
    SubprogramDecl,
    find_declared_entity,
    find_subprogram_body,
    get_location,
    is_completion,
    is_inlined,
    is_unchecked_conversion,
    resolve_renamings,
)
from adalyze.checks.lint.support.fixes import Violations
from adalyze.checks.lint.support.instances import iter_instance_views
from adalyze.checks.lint.support.names import get_symbol, have_same_tokens
from adalyze.checks.lint.support.nesting import CALLABLE_BODIES, find_ancestor, find_owner
from adalyze.checks.lint.support.preconditions import (
    declares_operator,
    is_in_executable_region,
    may_be_inlined,
    may_return_array,
)
from adalyze.checks.preconditions import requires
from adalyze.checks.rules import RuleRun, rule
from adalyze.syntax import fields, nodes as ada
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import unwrap, wrap

_COMPLEX_ITEMS: Final = (
    *(ada.SubpBody, ada.BasePackageDecl, ada.PackageBody, ada.TaskTypeDecl, ada.ProtectedTypeDecl),
    *(ada.SingleProtectedDecl, ada.GenericInstantiation, ada.BaseLoopStmt, ada.CaseStmt, ada.IfStmt),
)


@rule(ada.BaseSubpBody, ada.SubpBodyStub, ada.EntryBody)
def profile_discrepancies(body: ada.BodyNode) -> Violations:
    """Flags a body or a stub whose profile is not written token for token like that of its declaration.

    ```ada
    procedure Wait (Seconds : Natural);
    procedure Wait (Seconds : in Natural) is null;  -- flagged
    ```
    """
    entity = find_declared_entity(body)
    previous_part = find_previous_part(entity) if entity else None
    if previous_part is not None:
        expected, actual = _get_profile_parts(previous_part.decl), _get_profile_parts(unwrap(body))
        if len(expected) != len(actual) or not all(map(have_same_tokens, expected, actual, strict=False)):
            yield get_location(body), "profile is written differently from that of the declaration"


def _get_profile_parts(decl: Node) -> list[ada.AdaNode]:
    """Return the formal part and the result type that a subprogram or entry declaration or body has."""
    if decl.kind == NodeKind.ENTRY_DECL:
        parts = [decl.f_spec.f_entry_params]
    elif decl.kind == NodeKind.ENTRY_BODY:
        parts = [decl.f_params.f_params]
    else:
        specification = (decl.f_subp_decl if decl.kind == NodeKind.GENERIC_SUBP_DECL else decl).get_field(
            fields.SUBP_SPEC
        )
        parts = [specification.f_subp_params, specification.f_subp_returns]
    return [wrap(part) for part in parts if part.is_present]


@rule(ada.SubpDecl, ada.SubpBody, ada.ExprFunction, ada.SubpBodyStub, ada.GenericSubpInstantiation)
@requires(is_in_executable_region)
def nested_subprograms(decl: ada.BasicDecl) -> Violations:
    """Flags the first declaration of a subprogram inside a subprogram, task or entry body.

    Null procedures and protected subprograms are allowed.

    ```ada
    procedure Sort is
       function Is_Sorted return Boolean is (Done);  -- flagged
    begin
       Run;
    end Sort;
    ```
    """
    if find_ancestor(decl, CALLABLE_BODIES) and not isinstance(find_owner(decl), (ada.ProtectedDef, ada.ProtectedBody)):
        if not is_completion(decl) and not (
            isinstance(decl, ada.SubpDecl) and isinstance(find_subprogram_body(decl), ada.NullSubpDecl)
        ):
            yield get_location(decl), "subprogram is declared inside an executable body"


@rule(ada.LibraryItem)
def library_level_subprograms(item: ada.LibraryItem) -> Violations:
    """Flags a subprogram or a subprogram instance that is a library unit.

    ```ada
    procedure Start is  -- flagged
    begin
       null;
    end Start;
    ```
    """
    if isinstance(item.f_item, (ada.SubpDecl, ada.SubpBody, ada.GenericSubpInstantiation)):
        if not isinstance(item.f_item.p_canonical_part(), (ada.GenericDecl, ada.GenericSubpInternal)):
            yield get_location(item.f_item), "subprogram is a library unit"


@rule(ada.ExprFunction)
def expression_functions(function: ada.ExprFunction) -> Violations:
    """Flags an expression function in a package specification.

    ```ada
    function Is_Idle return Boolean is (Count = 0);  -- flagged
    ```
    """
    if isinstance(find_owner(function), ada.BasePackageDecl):
        yield get_location(function), "expression function in a package specification"


@rule(*SUBPROGRAMS_AND_GENERICS, ada.FormalSubpDecl, ada.SubpRenamingDecl, ada.GenericSubpInstantiation)
@requires(declares_operator)
def overloaded_operators(decl: SubprogramDecl | ada.GenericSubpInstantiation) -> Violations:
    """Flags the first declaration of a function whose name is an operator symbol.

    ```ada
    function "+" (Left, Right : Point) return Point;  -- flagged
    ```
    """
    name = decl.f_subp_name if isinstance(decl, ada.GenericSubpInstantiation) else decl.f_subp_spec.f_subp_name
    if name and not is_completion(decl):
        yield name, f"overloads the operator {name.text}"


@rule(ada.SubpRenamingDecl)
def operator_renamings(decl: ada.SubpRenamingDecl, *, name_mismatch: bool = False) -> Violations:
    """Flags a renaming of an operator. With `name_mismatch`, only one that renames it as a different operator.

    ```ada
    function Add (Left, Right : Integer) return Integer renames "+";  -- flagged
    ```
    """
    old_symbol, new_symbol = get_symbol(decl.f_renames.f_renamed_object), get_symbol(decl.f_subp_spec.f_subp_name)
    if old_symbol.startswith('"') and (not name_mismatch or (new_symbol.startswith('"') and new_symbol != old_symbol)):
        yield get_location(decl), f"renames the operator {old_symbol}"


@rule(*SUBPROGRAMS, ada.GenericSubpDecl, ada.GenericSubpInstantiation)
@requires(may_be_inlined)
def explicit_inlining(decl: ada.BasicDecl) -> Violations:
    """Flags the first declaration of a subprogram that has the aspect or pragma Inline.

    ```ada
    function Is_Idle return Boolean with Inline;  -- flagged
    ```
    """
    if is_inlined(decl) and not is_completion(decl):
        yield get_location(decl), "subprogram is inlined"


@rule(ada.SubpBody, ada.GenericSubpInstantiation, ada.SubpRenamingDecl)
@requires(may_be_inlined)
def complex_inlined_subprograms(decl: ada.BasicDecl, *, n: int = 5) -> Violations:
    """Flags an inlined subprogram that has a nested program unit, a loop, if or case, or more than `n` statements.

    An instance of Unchecked_Conversion does not count as a nested unit.

    ```ada
    procedure Restart with Inline is  -- flagged
    begin
       if Done then
          Run;
       end if;
    end Restart;
    ```
    """
    if not is_inlined(decl):
        return
    renamed = resolve_renamings(decl.f_renames.f_renamed_object) if isinstance(decl, ada.SubpRenamingDecl) else None
    body = find_subprogram_body(renamed.p_basic_decl if renamed else decl)
    if isinstance(body, ada.SubpBody):
        if not all(map(is_unchecked_conversion, body.findall(_COMPLEX_ITEMS))):
            yield get_location(decl), "inlined subprogram has a nested unit or a compound statement"
        elif (statement_count := len(body.findall(ada.Stmt))) > n:
            yield get_location(decl), f"inlined subprogram has {statement_count} statements; the limit is {n}"


@rule(ada.SubpDecl, ada.SubpBody, ada.ExprFunction, ada.SubpBodyStub, ada.AbstractSubpDecl, ada.GenericSubpInternal)
@requires(may_return_array)
def unconstrained_array_returns(decl: SubprogramDecl, *, except_string: bool = False, run: RuleRun) -> Violations:
    """Flags the first declaration of a function that returns an unconstrained array.

    A function of a generic unit is flagged if it does so in an instance. With `except_string`, String and the types
    derived from it are allowed.

    ```ada
    function Name return String;  -- flagged
    ```
    """
    result = decl.f_subp_spec.f_subp_returns
    if result is None or is_completion(decl):
        return
    for view in iter_instance_views(result, run):
        subtype = view.p_designated_type_decl
        if subtype and subtype.p_is_array_type(view) and not subtype.p_is_definite_subtype():
            if not (except_string and subtype.p_root_type() == decl.p_std_string_type):
                yield get_location(decl), "function returns an unconstrained array"
                return
