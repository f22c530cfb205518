"""Rules on type definitions and on the use of types."""

from functools import partial
from typing import Final

from adalyze.analysis.queries.entry import get_tree_tables
from adalyze.analysis.queries.finalization import is_controlled
from adalyze.analysis.queries.model import Type
from adalyze.analysis.queries.resolution import find_denoted_entity
from adalyze.analysis.queries.types import is_declared_in_standard
from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks.lint.support.declarations import (
    find_record_definition,
    find_root_view,
    find_type_definition,
    get_defining_name,
    get_location,
    is_extension,
)
from adalyze.checks.lint.support.fixes import Violations, require_comments_preserved
from adalyze.checks.lint.support.instances import iter_all_views
from adalyze.checks.lint.support.names import get_symbol, is_in_standard, is_predefined
from adalyze.checks.lint.support.nesting import find_ancestor, find_declarative_part
from adalyze.checks.lint.support.numeric_usage import NumericUsage
from adalyze.checks.rules import RuleRun, Violation, rule
from adalyze.rewriting.rewrite import Rewrite
from adalyze.rewriting.text_edits import TextEdit
from adalyze.syntax import fields, nodes as ada
from adalyze.syntax.node import find_nodes_with_symbol
from adalyze.syntax.wrapping import get_tree, unwrap, wrap

_NUMERIC_TYPE_SYMBOLS: Final = """
    duration float integer long_float long_integer long_long_float long_long_integer long_long_long_integer natural
    positive short_float short_integer short_short_integer
""".split()


@rule(ada.AbstractPresent)
def abstract_type_declarations(keyword: ada.AbstractPresent) -> Violations:
    """Flags a type or a generic formal type that is declared abstract. An interface is not flagged.

    ```ada
    type Device is abstract tagged null record;  -- flagged
    ```
    """
    if isinstance(decl := find_ancestor(keyword, ada.BasicDecl), ada.BaseTypeDecl):
        yield get_location(decl), "abstract type"


@rule(ada.AnonymousType)
def anonymous_access(anonymous_type: ada.AnonymousType) -> Violations:
    """Flags an object, a generic formal object or a component of an anonymous access type.

    ```ada
    Cursor : access Integer;  -- flagged
    ```
    """
    if isinstance(anonymous_type.f_type_decl.f_type_def, ada.AccessDef):
        owner = anonymous_type.parent
        if isinstance(owner, ada.ObjectDecl) or (
            isinstance(owner, ada.ComponentDef) and isinstance(owner.parent, ada.ComponentDecl)
        ):
            yield "anonymous access type"


@rule(ada.ArrayTypeDef)
def anonymous_arrays(definition: ada.ArrayTypeDef) -> Violations:
    """Flags an object declaration with an anonymous array type.

    ```ada
    Totals : array (Color) of Integer;  -- flagged
    ```
    """
    if isinstance(definition.parent, ada.AnonymousTypeDecl):
        yield "anonymous array type"


@rule(ada.UnconstrainedArrayIndices)
def unconstrained_arrays(indices: ada.UnconstrainedArrayIndices) -> Violations:
    """Flags the definition of an array type whose indexes are `range <>`.

    ```ada
    type Samples is array (Positive range <>) of Float;  -- flagged
    ```
    """
    yield indices.parent or indices, "unconstrained array type"


@rule(ada.AccessToSubpDef)
def subprogram_access(definition: ada.AccessToSubpDef) -> str:
    """Flags every access-to-subprogram definition, named or anonymous.

    ```ada
    type Handler is access procedure (Code : Integer);  -- flagged
    ```
    """
    return "access-to-subprogram type"


@rule(ada.DerivedTypeDef)
def non_tagged_derived_types(definition: ada.DerivedTypeDef) -> Violations:
    """Flags a derived type that has neither a record extension nor a private extension.

    ```ada
    type Meters is new Float;  -- flagged
    ```
    """
    if isinstance(decl := definition.parent, ada.ConcreteTypeDecl) and not is_extension(definition):
        yield get_location(decl), "derived type has no record extension"


@rule(ada.DerivedTypeDef)
def deriving_from_predefined_type(definition: ada.DerivedTypeDef, *, run: RuleRun) -> Violations:
    """Flags a derived type without an extension whose ultimate ancestor is predefined, also in an instance.

    ```ada
    type Meters is new Float;  -- flagged
    ```
    """
    decl = definition.parent
    if isinstance(decl, ada.ConcreteTypeDecl) and not is_extension(definition):
        for view in iter_all_views(decl, run):
            root = find_root_view(view)
            if root and root.name.is_present and is_predefined(name := get_defining_name(root)):
                yield get_location(decl), f"type is derived from the predefined type {name.p_fully_qualified_name}"
                return


@rule(ada.DerivedTypeDef, ada.PrivateTypeDef)
def controlled_type_declarations(definition: ada.DerivedTypeDef | ada.PrivateTypeDef) -> Violations:
    """Flags a type that descends from a type of Ada.Finalization, and a private type whose full view does.

    ```ada
    with Ada.Finalization;
    package Locks is
       type Lock is new Ada.Finalization.Limited_Controlled with null record;  -- flagged
    end Locks;
    ```
    """
    decl = definition.parent
    if isinstance(decl, ada.ConcreteTypeDecl) and (root := find_root_view(decl)) and is_controlled(root):
        yield get_location(decl), "controlled type"


@rule(ada.KnownDiscriminantPart)
def discriminated_records(discriminants: ada.KnownDiscriminantPart) -> Violations:
    """Flags a record type or a record extension with discriminants.

    A derived type is flagged if it replaces its parent's discriminants with ones of other names.

    ```ada
    type Text (Length : Natural) is record  -- flagged
       Content : String (1 .. Length);
    end record;
    ```
    """
    decl = discriminants.parent
    if not isinstance(decl, ada.ConcreteTypeDecl):
        return
    definition = decl.f_type_def
    if isinstance(definition, ada.DerivedTypeDef) and not is_extension(definition):
        parent = decl.p_base_type()
        parent_names = {
            get_symbol(name)
            for item in (parent.p_discriminants_list() if parent else ())
            for name in item.p_defining_names
        }
        is_flagged = decl.p_is_record_type() and any(
            get_symbol(name) not in parent_names for name in discriminants.p_formal_params
        )
    else:
        is_flagged = find_record_definition(decl) is not None
    if is_flagged:
        yield get_location(decl), "record type has discriminants"


@rule(ada.ComponentDecl, has_fix=True)
def default_values_for_record_components(component: ada.ComponentDecl) -> Violations:
    """Flags a record component with a default expression. The fix, which is unsafe, removes the default.

    ```ada
    type Counter is record
       Value : Natural := 0;  -- flagged
    end record;
    ```
    """
    default = component.f_default_expr
    if default is not None and find_declarative_part(component) is None:
        fix = partial(_remove_default, component, default)
        yield Violation(
            component, "record component has a default", fix, fix_title="Remove the default", is_unsafe=True
        )


def _remove_default(component: ada.ComponentDecl, default: ada.Expr, rewrite: Rewrite) -> list[TextEdit]:
    require_comments_preserved(component.f_component_def, default, [])
    return [TextEdit(unwrap(component.f_component_def).span[1], unwrap(default).span[1], "")]


@rule(ada.EnumTypeDef)
def single_value_enumeration_types(definition: ada.EnumTypeDef) -> Violations:
    """Flags an enumeration type with one literal.

    ```ada
    type Mode is (Normal);  -- flagged
    ```
    """
    if len(definition.f_enum_literals) == 1:
        yield "enumeration type has only one literal"


@rule(ada.FloatingPointDef, ada.DecimalFixedPointDef, ada.DerivedTypeDef)
def no_explicit_real_range(
    definition: ada.FloatingPointDef | ada.DecimalFixedPointDef | ada.DerivedTypeDef,
) -> Violations:
    """Flags a floating point or decimal type that has no range of its own and inherits none.

    ```ada
    type Voltage is digits 6;  -- flagged
    ```
    """
    decl = definition.parent
    if not isinstance(decl, ada.ConcreteTypeDecl):
        return
    root_definition = find_type_definition(decl)
    if isinstance(root_definition, (ada.FloatingPointDef, ada.DecimalFixedPointDef)):
        bounds = decl.p_discrete_range
        if bounds.low_bound is None or (is_in_standard(bounds.low_bound) and is_in_standard(root_definition)):
            yield get_location(decl), "real type has no explicit range"


@rule(AnalysisUnit)
def predefined_numeric_types(unit: AnalysisUnit) -> Violations:
    """Flags each use of a numeric type or subtype of package Standard, whose range depends on the target.

    ```ada
    Sum : Long_Integer;  -- flagged
    ```
    """
    for symbol in _NUMERIC_TYPE_SYMBOLS:
        for name in find_nodes_with_symbol(get_tree(unit), symbol):
            entity = find_denoted_entity(name, get_tree_tables(name))
            if isinstance(entity, Type) and is_declared_in_standard(entity):
                yield wrap(name), f"use of the predefined numeric type {name.text}"


@rule(ada.SignedIntTypeDef, ada.ModIntTypeDef, ada.DerivedTypeDef, ada.CompilationUnit)
def integer_types_as_enum(node: ada.TypeDef | ada.CompilationUnit, *, run: RuleRun) -> Violations:
    """Flags an integer type that the checked units use only as they could use an enumeration type.

    No arithmetic or bitwise operator applies to it, nothing converts to or from it, and it is neither a generic actual
    nor the base of a subtype or a derived type.

    ```ada
    type Channel is range 1 .. 4;  -- flagged
    ```
    """
    if isinstance(node, ada.CompilationUnit):
        run.get_cached(NumericUsage).add_unit(node.unit)  # Later, a body would have to be resolved again.
        return
    decl = node.parent
    if not isinstance(decl, ada.ConcreteTypeDecl) or not decl.p_is_int_type():
        return
    name = unwrap(decl.p_canonical_type() or decl).get_field(fields.NAME)
    if not run.get_cached(NumericUsage).is_used_numerically(name):
        yield get_location(decl), "integer type can be an enumeration type"
