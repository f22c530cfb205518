"""Rules on where objects are declared, initialized and assigned."""

from functools import partial
from itertools import dropwhile, takewhile
from typing import Final

from adalyze.analysis.queries.aspects import is_aspect_enabled
from adalyze.analysis.queries.model import EntityKind, Type
from adalyze.analysis.queries.resolution import find_denoted_entity
from adalyze.checks.lint.support.access_paths import find_access_path
from adalyze.checks.lint.support.calls import collect_direct_calls
from adalyze.checks.lint.support.declarations import (
    get_parameter_specs,
    has_predicate,
    is_variable,
)
from adalyze.checks.lint.support.fixes import Violations, insert_text, refuse_fix, require_ada_2012
from adalyze.checks.lint.support.instances import iter_instance_views
from adalyze.checks.lint.support.names import find_references, get_full_name, get_view_tables
from adalyze.checks.lint.support.nesting import (
    contains_node,
    find_declarative_part,
    find_local_nodes,
    find_owner,
    is_library_item,
    is_local,
    is_private_unit,
    iter_ancestors,
)
from adalyze.checks.lint.support.preconditions import has_output_parameter, may_be_local
from adalyze.checks.lint.support.statements import get_handlers, is_raising_statement
from adalyze.checks.preconditions import requires
from adalyze.checks.rules import RuleRun, Violation, rule
from adalyze.rewriting.rewrite import Rewrite
from adalyze.rewriting.text_edits import TextEdit
from adalyze.syntax import nodes as ada
from adalyze.syntax.wrapping import unwrap

_PROGRAM_UNITS: Final = (
    *(ada.BasicSubpDecl, ada.BodyNode, ada.BasePackageDecl, ada.GenericDecl, ada.GenericInstantiation),
    *(ada.TaskTypeDecl, ada.SingleTaskDecl, ada.ProtectedTypeDecl, ada.SingleProtectedDecl),
)


@rule(ada.NumberDecl)
def number_declarations(decl: ada.NumberDecl) -> str:
    """Flags every declaration of named numbers.

    ```ada
    Capacity : constant := 100;  -- flagged
    ```
    """
    return "number declaration"


@rule(ada.ObjectDecl)
def global_variables(decl: ada.ObjectDecl, *, only_public: bool = False) -> Violations:
    """Flags a variable that is declared directly in the specification of a library package.

    With `only_public`, private parts and private packages may declare variables.

    ```ada
    Request_Count : Natural := 0;  -- flagged
    ```
    """
    owner = find_owner(decl)
    if isinstance(owner, ada.BasePackageDecl) and is_library_item(owner) and is_variable(decl):
        if not (only_public and (isinstance(find_declarative_part(decl), ada.PrivatePart) or is_private_unit(decl))):
            yield "global variable"


@rule(ada.ObjectDecl, has_fix=True)
def uninitialized_global_variables(decl: ada.ObjectDecl) -> Violations:
    """Flags a variable at library level that has no initialization expression.

    The fix writes out the initial value that the language defines: `null`, or the default components of a record. A
    scalar has none, so its fix, which assigns 'First, is unsafe.

    ```ada
    Request_Count : Natural;  -- flagged
    ```
    """
    if decl.f_default_expr is None and is_variable(decl) and not is_local(decl):
        subtype = decl.f_type_expr.p_designated_type_decl if decl.f_type_expr else None
        is_unsafe = subtype is not None and subtype.p_is_scalar_type(decl)
        fix = partial(_add_initial_value, decl, subtype) if subtype else None
        message = "global variable has no initialization expression"
        yield Violation(decl, message, fix, fix_title="Add an initial value", is_unsafe=is_unsafe)


def _add_initial_value(decl: ada.ObjectDecl, subtype: ada.BaseTypeDecl, rewrite: Rewrite) -> list[TextEdit]:
    indication = decl.f_type_expr
    aspects = ("Import", "Address", "Default_Value", "Suppress_Initialization", "Thread_Local_Storage")
    has_aspect = any(entity.p_get_aspect(aspect).exists for entity in (*decl.f_ids, subtype) for aspect in aspects)
    if not isinstance(indication, ada.SubtypeIndication) or indication.f_constraint or has_aspect or decl.p_is_imported:
        raise refuse_fix(decl, "a constraint or an aspect determines the initial value")
    if subtype.p_is_access_type(decl):
        value = "null"
    elif subtype.p_is_scalar_type(decl) and not has_predicate(subtype):
        value = f"{indication.f_name.text}'First"
    elif subtype.p_is_record_type(decl) and not (subtype.p_is_tagged_type() or subtype.p_discriminants_list()):
        require_ada_2012(decl)
        value = "(others => <>)"
    else:
        raise refuse_fix(decl, "no expression denotes the default value of the type")
    return [insert_text(indication.token_end, f" := {value}", is_after=True)]


@rule(ada.AnonymousType)
def objects_of_anonymous_types(anonymous_type: ada.AnonymousType) -> Violations:
    """Flags an object of a package, or a generic formal object, that has an anonymous array or access type.

    ```ada
    Totals : array (Color) of Integer;  -- flagged
    ```
    """
    decl = anonymous_type.parent
    if isinstance(decl, ada.ObjectDecl):
        if isinstance(decl.parent, ada.GenericFormal) or isinstance(
            find_owner(decl), (ada.BasePackageDecl, ada.PackageBody)
        ):
            yield decl, "object has an anonymous type"


@rule(ada.LibraryItem)
def object_declarations_out_of_order(item: ada.LibraryItem) -> Violations:
    """Flags an object that follows a program unit in the declarative part of a library unit's body.

    ```ada
    procedure Start is
       procedure Reset is null;
       Attempts : Natural := 0;  -- flagged
    begin
       Reset;
    end Start;
    ```
    """
    body = item.f_item
    if isinstance(body, (ada.PackageBody, ada.SubpBody)):
        for decl in dropwhile(lambda decl: not isinstance(decl, _PROGRAM_UNITS), body.f_decls.f_decls):
            if isinstance(decl, ada.ObjectDecl):
                yield decl, "object is declared after a program unit"


@rule(ada.SubpBody, ada.TaskBody, ada.EntryBody, ada.DeclBlock)
def variable_scoping(owner: ada.SubpBody | ada.TaskBody | ada.EntryBody | ada.DeclBlock) -> Violations:
    """Flags a local variable without an initial value that only one nested declare block uses, outside any loop.

    ```ada
    procedure Refresh is
       Value : Integer;  -- flagged
    begin
       declare
          Step : constant Integer := 2;
       begin
          Receive (Value);
       end;
    end Refresh;
    ```
    """
    decls = [decl for decl in owner.f_decls.f_decls if isinstance(decl, ada.ObjectDecl) and not decl.f_default_expr]
    if not decls or not owner.f_stmts.findall(ada.DeclBlock):
        return
    for name in (name for decl in decls if is_variable(decl) for name in decl.f_ids):
        references = find_references(owner, name)
        enclosing_nodes = takewhile(lambda node: node is not owner, iter_ancestors(references[0])) if references else ()
        for node in reversed(list(enclosing_nodes)):
            if isinstance(node, (ada.BaseLoopStmt, ada.BodyNode)):
                break
            if isinstance(node, ada.DeclBlock):
                if contains_node(node, references[-1]):
                    yield name, f'"{name.text}" can be declared in the block at line {node.sloc_range.start.line}'
                break


@rule(ada.SubpBody, ada.ExprFunction)
@requires(may_be_local)
def outside_references_from_subprograms(body: ada.SubpBody | ada.ExprFunction, *, run: RuleRun) -> Violations:
    """Flags a name in a subprogram that denotes an object of an enclosing subprogram, task, entry or block.

    Renamings are followed. A generic unit is checked in each of its instances.

    ```ada
    procedure Sum is
       Result : Integer := 0;
       function Doubled return Integer is (2 * Result);  -- flagged
    begin
       Total := Doubled;
    end Sum;
    ```
    """
    outside_names: dict[ada.AdaNode, None] = {}
    for view in filter(is_local, iter_instance_views(body, run)):
        tables = get_view_tables(view)
        for identifier in find_local_nodes(view, (ada.Identifier,)):
            entity = find_denoted_entity(unwrap(identifier), tables)
            if entity is not None and entity.kind != EntityKind.COMPONENT and not _is_designator(identifier):
                path = None if isinstance(entity, Type) else find_access_path(identifier)
                if path and not isinstance(path.root.p_basic_decl, ada.DiscriminantSpec):
                    if not contains_node(view, path.root) and is_local(path.root):
                        outside_names[identifier.p_get_uninstantiated_node] = None
    yield from ((name, f'"{name.text}" is an object of an enclosing scope') for name in outside_names)


def _is_designator(identifier: ada.AdaNode) -> bool:
    parent = identifier.parent
    return isinstance(parent, ada.ParamAssoc) and parent.f_designator is identifier


@rule(ada.SubpBody)
@requires(has_output_parameter)
def unassigned_out_parameters(body: ada.SubpBody, *, ignore_component_assignments: bool = False) -> Violations:
    """Flags an `out` parameter that the body never assigns, or that a handler which does not raise never assigns.

    Passing it as an `out` or `in out` actual counts as an assignment. So does assigning a part of it, unless
    `ignore_component_assignments` is set.

    ```ada
    procedure Get_Width (Width : out Natural) is  -- flagged
    begin
       Run;
    end Get_Width;
    ```
    """
    names = [name for spec in get_parameter_specs(body) if isinstance(spec.f_mode, ada.ModeOut) for name in spec.f_ids]
    handlers = [handler for handler in get_handlers(body.f_stmts) if not _can_raise(handler)] if names else []
    for name in names:
        writes = [
            reference
            for reference in find_references(body, name)
            if reference.p_is_write_reference() and not (ignore_component_assignments and _is_prefix(reference))
        ]
        if all(contains_node(body.f_stmts.f_exceptions, write) for write in writes):
            yield name, f'the out parameter "{name.text}" is not assigned'
        elif handler := next(
            (item for item in handlers if not any(contains_node(item, write) for write in writes)), None
        ):
            yield name, f'the handler at line {handler.sloc_range.start.line} does not assign "{name.text}"'


def _is_prefix(reference: ada.Identifier) -> bool:
    return isinstance(get_full_name(reference).parent, (ada.DottedName, ada.CallExpr))


def _can_raise(handler: ada.ExceptionHandler) -> bool:
    return any(map(is_raising_statement, handler.findall((ada.RaiseStmt, ada.CallStmt)))) or any(
        is_aspect_enabled(callee, "no_return")
        for _, callee in collect_direct_calls(unwrap(handler), get_view_tables(handler))
    )
