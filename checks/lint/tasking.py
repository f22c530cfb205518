"""Rules on tasks, protected units and the statements that concern them."""

from types import NoneType

from adalyze.checks.lint.support.access_paths import find_access_path
from adalyze.checks.lint.support.declarations import get_location
from adalyze.checks.lint.support.fixes import Violations
from adalyze.checks.lint.support.nesting import contains_node, find_owner
from adalyze.checks.rules import rule
from adalyze.syntax import nodes as ada


@rule(ada.AbortStmt)
def abort_statements(statement: ada.AbortStmt) -> str:
    """Flags every abort statement.

    ```ada
    abort Server;  -- flagged
    ```
    """
    return "abort statement"


@rule(ada.DelayStmt)
def relative_delay_statements(statement: ada.DelayStmt) -> Violations:
    """Flags a delay statement without `until`.

    ```ada
    delay 0.5;  -- flagged
    ```
    """
    if not isinstance(statement.f_has_until, ada.UntilPresent):
        yield "relative delay statement"


@rule(ada.InterfaceTypeDef)
def concurrent_interfaces(definition: ada.InterfaceTypeDef) -> Violations:
    """Flags a synchronized, task or protected interface.

    ```ada
    type Channel is synchronized interface;  -- flagged
    ```
    """
    if not isinstance(definition.f_interface_kind, (ada.InterfaceKindLimited, NoneType)):
        yield "concurrent interface"


@rule(ada.ProtectedDef)
def multiple_entries_in_protected_definitions(definition: ada.ProtectedDef) -> Violations:
    """Flags each entry after the first in a protected type or object, including its private part.

    ```ada
    protected Gate is
       entry Enter;
       entry Leave;  -- flagged
    end Gate;
    ```
    """
    for entry in definition.findall(ada.EntryDecl)[1:]:
        yield get_location(entry), "protected unit has more than one entry"


def _is_declared_in_protected_unit(definition: ada.DefiningName, body: ada.ProtectedBody) -> bool:
    return any(contains_node(part, definition) for part in body.p_all_parts())


@rule(ada.EntryBody)
def non_component_in_barriers(entry: ada.EntryBody) -> Violations:
    """Flags a variable or constant in an entry barrier that is not a component of the protected unit.

    ```ada
    protected Gate is
       entry Enter;
    end Gate;
    protected body Gate is
       entry Enter when Ready is  -- flagged
       begin
          null;
       end Enter;
    end Gate;
    ```
    """
    body = find_owner(entry)
    barrier = entry.f_barrier
    for identifier in (barrier, *barrier.findall(ada.Identifier)) if barrier else ():
        if isinstance(identifier, ada.Identifier) and isinstance(body, ada.ProtectedBody):
            definition = identifier.p_referenced_defining_name()
            if definition and isinstance(definition.p_basic_decl, (ada.ObjectDecl, ada.ParamSpec)):
                if not _is_declared_in_protected_unit(definition, body):
                    yield identifier, f'barrier reads "{identifier.text}", which is outside the protected unit'


@rule(ada.ProtectedBody)
def outbound_protected_assignments(body: ada.ProtectedBody) -> Violations:
    """Flags an assignment in a protected body to an object that is declared outside the protected unit.

    ```ada
    protected Gate is
       procedure Open;
    end Gate;
    protected body Gate is
       procedure Open is
       begin
          Ready := True;  -- flagged
       end Open;
    end Gate;
    ```
    """
    for assignment in body.findall(ada.AssignStmt):
        path = find_access_path(assignment.f_dest)
        if path and not _is_declared_in_protected_unit(path.root, body):
            yield assignment, f'assigns to "{path.root.text}", which is outside the protected unit'
