"""Rules on address specifications, overlays and volatile objects."""

from typing import Final, NamedTuple

from adalyze.checks.lint.support.access_paths import find_access_path
from adalyze.checks.lint.support.declarations import is_variable, is_volatile, resolve_renamings
from adalyze.checks.lint.support.expressions import find_attribute_prefix, strip_parentheses
from adalyze.checks.lint.support.fixes import Violations
from adalyze.checks.lint.support.names import get_aspect_name
from adalyze.checks.lint.support.nesting import find_ancestor, is_library_item, is_local
from adalyze.checks.lint.support.preconditions import create_attribute_test, declares_volatile_object
from adalyze.checks.preconditions import requires
from adalyze.checks.rules import rule
from adalyze.syntax import nodes as ada

_ADDRESS_ITEMS: Final = (ada.AttributeDefClause, ada.AtClause, ada.AspectAssoc)

type _AddressItem = ada.AttributeDefClause | ada.AtClause | ada.AspectAssoc


class _AddressSpecification(NamedTuple):
    """The object whose address is specified and, if the value is `X'Address` for an entire object X, that object."""

    name: ada.DefiningName
    decl: ada.ObjectDecl
    overlaid: ada.DefiningName | None


def _parse_specification(item: _AddressItem) -> _AddressSpecification | None:
    if get_aspect_name(item) != "address":
        return None
    name: ada.DefiningName | None
    if isinstance(item, ada.AspectAssoc):
        name = owner.p_defining_name if isinstance(owner := find_ancestor(item, ada.BasicDecl), ada.BasicDecl) else None
    else:
        target = (
            item.f_name if isinstance(item, ada.AtClause) else find_attribute_prefix(item.f_attribute_expr, "address")
        )
        name = target.p_referenced_defining_name() if target else None
    if name is None or not isinstance(decl := name.p_basic_decl, ada.ObjectDecl):
        return None
    overlaid = resolve_renamings(find_attribute_prefix(item.f_expr and strip_parentheses(item.f_expr), "address"))
    is_object = overlaid is not None and isinstance(overlaid.p_basic_decl, (ada.ObjectDecl, ada.ParamSpec))
    return _AddressSpecification(name, decl, overlaid if is_object else None)


@rule(*_ADDRESS_ITEMS)
def address_specifications_for_initialized_objects(item: _AddressItem) -> Violations:
    """Flags an address specification for an object that has an initialization expression.

    ```ada
    Alias : Integer := 0 with Address => Count'Address;  -- flagged
    ```
    """
    if (specification := _parse_specification(item)) and specification.decl.f_default_expr:
        yield "address specification for an initialized object"


@rule(*_ADDRESS_ITEMS)
def address_specifications_for_local_objects(item: _AddressItem) -> Violations:
    """Flags an address specification for an object of a subprogram body, unless that is a library unit.

    ```ada
    procedure Peek is
       Alias : Integer with Address => Count'Address;  -- flagged
    begin
       Total := Alias;
    end Peek;
    ```
    """
    if _parse_specification(item) and (body := find_ancestor(item, ada.SubpBody)) and not is_library_item(body):
        yield "address specification for a local object"


@rule(*_ADDRESS_ITEMS)
def nonoverlay_address_specifications(item: _AddressItem) -> Violations:
    """Flags an address specification for an object whose value is not the 'Address of an entire object or parameter.

    ```ada
    Alias : Integer with Address => Origin.Y'Address;  -- flagged
    ```
    """
    if (specification := _parse_specification(item)) and specification.overlaid is None:
        yield "address specification is not an overlay of an entire object"


@rule(*_ADDRESS_ITEMS)
def not_imported_overlays(item: _AddressItem) -> Violations:
    """Flags an overlay of a declared object by one without Import, whose initialization can overwrite the first.

    ```ada
    Alias : Integer with Address => Count'Address;  -- flagged
    ```
    """
    match _parse_specification(item):
        case (name, _, ada.DefiningName(p_basic_decl=ada.ObjectDecl())) if not name.p_is_imported:
            yield "overlaying object is not imported"


@rule(*_ADDRESS_ITEMS)
def constant_overlays(item: _AddressItem) -> Violations:
    """Flags an overlay of a constant or an `in` parameter by a variable, or where either object is volatile.

    ```ada
    Maximum : constant Integer := 100;
    Alias : Integer with Import, Address => Maximum'Address;  -- flagged
    ```
    """
    match _parse_specification(item):
        case (name, decl, ada.DefiningName() as overlaid) if overlaid.p_basic_decl.p_is_constant_object:
            if not decl.p_is_constant_object or is_volatile(name) or is_volatile(overlaid):
                yield "variable or volatile overlay of a constant"


@rule(*_ADDRESS_ITEMS)
def non_constant_overlays(item: _AddressItem) -> Violations:
    """Flags an overlay of a variable, if the overlaying object is a constant or either is not volatile.

    An overlaid parameter need not be volatile.

    ```ada
    Alias : Integer with Import, Address => Count'Address;  -- flagged
    ```
    """
    match _parse_specification(item):
        case (name, decl, ada.DefiningName() as overlaid) if not overlaid.p_basic_decl.p_is_constant_object:
            is_overlaid_valid = isinstance(overlaid.p_basic_decl, ada.ParamSpec) or is_volatile(overlaid)
            if decl.p_is_constant_object or not is_volatile(name) or not is_overlaid_valid:
                yield "constant or non-volatile overlay of a variable"


@rule(ada.AttributeRef)
@requires(create_attribute_test("address"))
def address_attribute_for_non_volatile_objects(reference: ada.AttributeRef) -> Violations:
    """Flags the 'Address of a declared variable that is neither volatile nor atomic.

    ```ada
    Alias : Integer with Import, Address => Count'Address;  -- flagged
    ```
    """
    prefix = find_attribute_prefix(reference, "address")
    if prefix is None or (
        isinstance(clause := reference.parent, ada.AttributeDefClause) and clause.f_expr is not reference
    ):
        return
    variable = resolve_renamings(prefix)
    if variable and is_variable(variable.p_basic_decl) and not is_volatile(variable):
        yield "'Address of a variable that is not volatile"


@rule(ada.ObjectDecl)
@requires(declares_volatile_object)
def volatile_objects_without_address_clauses(decl: ada.ObjectDecl) -> Violations:
    """Flags a variable that is volatile or atomic, itself or by its type, and has no address specification.

    ```ada
    Status : Integer with Volatile;  -- flagged
    ```
    """
    for name in decl.f_ids if is_variable(decl) else ():
        if is_volatile(name) and not name.p_get_aspect("Address").exists:
            yield name, "volatile variable has no address specification"


@rule(ada.AttributeRef)
@requires(create_attribute_test("access"))
def access_to_local_objects(reference: ada.AttributeRef) -> Violations:
    """Flags the 'Access of an object, or of a part of one, that is not declared at library level.

    ```ada
    procedure Update is
       Value : aliased Integer := 0;
       Cursor : access Integer := Value'Access;  -- flagged
    begin
       Cursor.all := 1;
    end Update;
    ```
    """
    path = find_access_path(find_attribute_prefix(reference, "access"))
    if path and path.is_part_of_root and (isinstance(path.root.p_basic_decl, ada.ParamSpec) or is_local(path.root)):
        yield "'Access of a local object"
