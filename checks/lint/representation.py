"""Rules on representation clauses, pragmas and aspects."""

from typing import Final, cast

from adalyze.analysis.queries.aspect_items import get_target_names, resolve_targets
from adalyze.checks.lint.support.declarations import (
    find_root_view,
    find_type_definition,
    get_location,
    is_unchecked_conversion,
)
from adalyze.checks.lint.support.expressions import find_attribute_prefix, find_denoted_subtype
from adalyze.checks.lint.support.fixes import Violations
from adalyze.checks.lint.support.instances import iter_all_views
from adalyze.checks.lint.support.names import get_aspect_name, get_symbol, get_view_tables
from adalyze.checks.lint.support.nesting import find_ancestor
from adalyze.checks.lint.support.preconditions import create_attribute_test
from adalyze.checks.preconditions import requires
from adalyze.checks.rules import RuleRun, rule
from adalyze.syntax import nodes as ada
from adalyze.syntax.wrapping import unwrap, wrap

_ADJACENT_PRAGMAS: Final = frozenset(
    """atomic atomic_components independent independent_components pack unchecked_union volatile
    volatile_components""".split()
)
_REPRESENTATION_PRAGMAS: Final = _ADJACENT_PRAGMAS | frozenset(
    "asynchronous controlled convention discard_names export import no_return".split()
)
_REPRESENTATION_ASPECTS: Final = _REPRESENTATION_PRAGMAS | frozenset(
    """address alignment bit_order component_size default_component_value default_value external_name external_tag
    full_access_only link_name machine_radix object_size scalar_storage_order size small storage_pool storage_size
    stream_size value_size""".split()
)


@rule(ada.AtClause, ada.RecordRepClause)
def at_representation_clauses(clause: ada.AtClause | ada.RecordRepClause) -> Violations:
    """Flags the obsolescent clauses `use at` and `at mod` (RM J.7, J.8).

    ```ada
    Alias : Integer;
    for Alias use at Count'Address;  -- flagged
    ```
    """
    if isinstance(clause, ada.AtClause):
        yield "obsolescent at clause"
    elif clause.f_at_expr is not None:
        yield "obsolescent mod clause"


@rule(ada.EnumRepClause)
def enumeration_representation_clauses(clause: ada.EnumRepClause) -> str:
    """Flags every enumeration representation clause.

    ```ada
    type Speed is (Slow, Fast);
    for Speed use (Slow => 1, Fast => 8);  -- flagged
    ```
    """
    return "enumeration representation clause"


@rule(ada.CompilationUnit)
def representation_specifications(unit: ada.CompilationUnit, *, record_rep_clauses_only: bool = False) -> Violations:
    """Flags each record or enumeration representation clause, and each declaration with a representation aspect.

    The aspect can come from an aspect specification, an attribute definition clause or a pragma. With
    `record_rep_clauses_only`, only record representation clauses are flagged.

    ```ada
    type Byte is mod 256 with Size => 8;  -- flagged
    ```
    """
    classes = (ada.RecordRepClause,) if record_rep_clauses_only else (ada.AspectClause, ada.AspectAssoc, ada.PragmaNode)
    locations: dict[ada.AdaNode, None] = {}
    for item in unit.findall(classes):
        if isinstance(item, (ada.RecordRepClause, ada.EnumRepClause)):
            locations[item] = None
        elif isinstance(item, ada.AspectAssoc):
            if get_aspect_name(item) in _REPRESENTATION_ASPECTS and isinstance(
                decl := find_ancestor(item, ada.BasicDecl), ada.BasicDecl
            ):
                locations[get_location(decl)] = None
        elif isinstance(item, (ada.AspectClause, ada.PragmaNode)):
            if get_aspect_name(item) in (
                _REPRESENTATION_PRAGMAS if isinstance(item, ada.PragmaNode) else _REPRESENTATION_ASPECTS
            ):
                for target in _get_targets(item):
                    locations[target if target.unit is unit.unit else item] = None
    yield from ((location, "representation is specified") for location in locations)


def _get_targets(item: ada.AspectClause | ada.PragmaNode) -> list[ada.DefiningName]:
    """Return the defining names of the entities that a clause or a pragma names."""
    if isinstance(item, ada.PragmaNode):
        return item.p_associated_entities
    return [
        cast("ada.DefiningName", wrap(entity.name)) for entity in resolve_targets(unwrap(item), get_view_tables(item))
    ]


@rule(ada.AspectClause, ada.PragmaNode)
def misplaced_representation_items(item: ada.AspectClause | ada.PragmaNode) -> Violations:
    """Flags a representation item that does not directly follow its entity's declaration or its other items.

    The items are the representation clauses and the pragmas Atomic, Atomic_Components, Independent,
    Independent_Components, Pack, Unchecked_Union, Volatile and Volatile_Components.

    ```ada
    type Byte is mod 256;
    type Word is mod 65_536;
    for Byte'Size use 8;  -- flagged
    ```
    """
    symbol = _get_item_target_symbol(item)
    previous = item.previous_sibling if symbol else None
    while previous and _get_item_target_symbol(previous) == symbol:
        previous = previous.previous_sibling
    if symbol and not (isinstance(previous, ada.BasicDecl) and symbol in map(get_symbol, previous.p_defining_names)):
        yield "representation item does not follow the declaration of its entity"


def _get_item_target_symbol(item: ada.AdaNode) -> str:
    """Return the name of the entity that `item` applies to if it is a representation item; otherwise ""."""
    if isinstance(item, ada.AspectClause) or (
        isinstance(item, ada.PragmaNode) and get_symbol(item.f_id) in _ADJACENT_PRAGMAS
    ):
        return next((name.symbol for name in get_target_names(unwrap(item))), "")
    return ""


@rule(ada.RecordTypeDef)
def bit_records_without_layout_definition(definition: ada.RecordTypeDef) -> Violations:
    """Flags a packed record type that has a modular component and no record representation clause.

    ```ada
    type Nibble is mod 16;
    type Header is record  -- flagged
       Version, Length : Nibble;
    end record with Pack;
    ```
    """
    decl = definition.parent
    if isinstance(decl, ada.TypeDecl) and decl.p_has_aspect("Pack") and not decl.p_get_record_representation_clause():
        subtypes = definition.f_record_def.f_components.p_param_types()
        if any(isinstance(find_type_definition(subtype), ada.ModIntTypeDef) for subtype in subtypes):
            yield get_location(decl), "packed record with a modular component has no representation clause"


@rule(ada.RecordRepClause)
def incomplete_representation_specifications(clause: ada.RecordRepClause) -> Violations:
    """Flags a record type that has a representation clause, but lacks Size or Pack.

    ```ada
    type Flag is record  -- flagged
       Is_Set : Boolean;
    end record;
    for Flag use record
       Is_Set at 0 range 0 .. 0;
    end record;
    ```
    """
    decl = clause.f_name.p_name_designated_type
    if decl and decl.unit is clause.unit and not (decl.p_get_aspect("Size").exists and decl.p_has_aspect("Pack")):
        yield get_location(decl), "record with a representation clause lacks Size or Pack"


@rule(ada.RecordTypeDef, ada.DerivedTypeDef)
def no_scalar_storage_order_specified(definition: ada.RecordTypeDef | ada.DerivedTypeDef) -> Violations:
    """Flags a record type with component clauses, its own or inherited, that has no Scalar_Storage_Order.

    ```ada
    type Flag is record  -- flagged
       Is_Set : Boolean;
    end record;
    for Flag use record
       Is_Set at 0 range 0 .. 0;
    end record;
    ```
    """
    decl = definition.parent
    if isinstance(decl, ada.ConcreteTypeDecl) and not decl.p_is_private:
        clause = decl.p_get_record_representation_clause()
        if clause and clause.find(ada.ComponentClause) and not decl.p_get_aspect("Scalar_Storage_Order").exists:
            yield get_location(decl), "record with component clauses has no Scalar_Storage_Order"


@rule(ada.OrdinaryFixedPointDef)
def implicit_small_for_fixed_point_types(definition: ada.OrdinaryFixedPointDef) -> Violations:
    """Flags an ordinary fixed point type whose Small is not specified.

    ```ada
    type Angle is delta 0.1 range 0.0 .. 360.0;  -- flagged
    ```
    """
    decl = definition.parent
    if isinstance(decl, ada.ConcreteTypeDecl) and not decl.p_get_aspect("Small").exists:
        yield get_location(decl), "fixed point type does not specify Small"


@rule(ada.AttributeRef)
@requires(create_attribute_test("size"))
def size_attribute_for_types(reference: ada.AttributeRef) -> Violations:
    """Flags 'Size of a type or a subtype, outside attribute definition clauses and aspects.

    It is the minimum number of bits, which often differs from the size of an object.

    ```ada
    Count := Color'Size;  -- flagged
    ```
    """
    if find_denoted_subtype(find_attribute_prefix(reference, "size")):
        if not find_ancestor(reference, (ada.AttributeDefClause, ada.AspectAssoc)):
            yield "'Size of a type"


@rule(ada.GenericSubpInstantiation)
def unchecked_address_conversions(
    decl: ada.GenericSubpInstantiation, *, all_: bool = False, no_instantiations: bool = False, run: RuleRun
) -> Violations:
    """Flags an instance of Unchecked_Conversion from System.Address to an access type, also if they are private.

    With `all`, every conversion to or from System.Address is flagged. An instantiation inside a generic unit is also
    checked with the actuals of each instance, unless `no_instantiations` is set.

    ```ada
    with Ada.Unchecked_Conversion, System;
    package Memory is
       type Pointer is access all Integer;
       function To_Pointer is new Ada.Unchecked_Conversion (System.Address, Pointer);  -- flagged
    end Memory;
    ```
    """
    if not is_unchecked_conversion(decl):
        return
    for view in [decl] if no_instantiations else iter_all_views(decl, run):
        match [find_denoted_subtype(pair.actual) for pair in view.p_inst_params]:
            case [ada.BaseTypeDecl() as source, ada.BaseTypeDecl() as target]:
                if (_is_address(source) and (all_ or isinstance(find_type_definition(target), ada.AccessDef))) or (
                    all_ and _is_address(target)
                ):
                    yield get_location(decl), "unchecked conversion of an address"
                    return


def _is_address(subtype: ada.BaseTypeDecl) -> bool:
    root = find_root_view(subtype)
    return root is not None and root.symbol == "address" and getattr(root.scope.unit, "name", "") == "system"
