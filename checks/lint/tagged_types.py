"""Rules on tagged types and interfaces."""

from adalyze.analysis.queries.model import Type
from adalyze.analysis.queries.subprograms import (
    collect_all_primitives,
)
from adalyze.analysis.queries.types import get_specific_type
from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks.lint.support.chains import fold_successors
from adalyze.checks.lint.support.declarations import (
    find_declared_entity,
    get_location,
    is_extension,
    is_full_view,
)
from adalyze.checks.lint.support.expressions import find_denoted_subtype, get_actuals
from adalyze.checks.lint.support.fixes import Violations
from adalyze.checks.lint.support.instances import iter_all_views
from adalyze.checks.lint.support.names import get_symbol
from adalyze.checks.lint.support.nesting import (
    find_ancestor,
    find_declarative_part,
    find_owner,
    is_library_item,
    is_private_unit,
)
from adalyze.checks.lint.support.preconditions import is_tagged_or_access_conversion
from adalyze.checks.preconditions import requires
from adalyze.checks.rules import RuleRun, rule
from adalyze.syntax import nodes as ada


@rule(ada.AspectAssoc)
def specific_type_invariants(aspect: ada.AspectAssoc) -> Violations:
    """Flags a Type_Invariant of a tagged type that is not class-wide.

    ```ada
    package Accounts is
       type Account is tagged private with Type_Invariant => True;  -- flagged
    private
       type Account is tagged null record;
    end Accounts;
    ```
    """
    if get_symbol(aspect.f_id) == "type_invariant":
        decl = find_ancestor(aspect, ada.BasicDecl)
        if isinstance(decl, ada.TypeDecl) and _is_declared_tagged(decl):
            yield "Type_Invariant of a tagged type is not class-wide"


def _is_declared_tagged(decl: ada.AdaNode) -> bool:
    """Return whether the text of `decl` declares a tagged type, an extension or an interface."""
    match decl.f_type_def if isinstance(decl, ada.TypeDecl) else None:
        case ada.RecordTypeDef(f_has_tagged=keyword) | ada.PrivateTypeDef(f_has_tagged=keyword):
            return isinstance(keyword, ada.TaggedPresent)
        case ada.DerivedTypeDef() as definition:
            return is_extension(definition)
        case ada.InterfaceTypeDef():
            return True
    return False


@rule(ada.DerivedTypeDef)
def specific_parent_type_invariant(definition: ada.DerivedTypeDef) -> Violations:
    """Flags a type extension whose parent has a Type_Invariant that is not class-wide, and so does not apply to it.

    ```ada
    package Accounts is
       type Account is tagged private with Type_Invariant => True;
    private
       type Account is tagged null record;
       type Savings is new Account with null record;  -- flagged
    end Accounts;
    ```
    """
    decl = definition.parent
    if isinstance(decl, ada.ConcreteTypeDecl) and is_extension(definition) and not is_full_view(decl):
        parent = definition.f_subtype_indication.p_designated_type_decl
        if parent and parent.p_get_aspect("Type_Invariant").exists:
            yield get_location(decl), "the parent type has a Type_Invariant that is not class-wide"


@rule(ada.CallExpr)
@requires(is_tagged_or_access_conversion)
def downward_view_conversions(conversion: ada.CallExpr) -> Violations:
    """Flags a conversion from a tagged type to one of its descendants, also between access types.

    ```ada
    type Circle is new Shape with null record;
    function To_Circle (Item : Shape'Class) return Circle is (Circle (Item));  -- flagged
    ```
    """
    operands = get_actuals(conversion)
    target = _find_specific_type(find_denoted_subtype(conversion.f_name)) if len(operands) == 1 else None
    source = _find_specific_type(operands[0].p_expression_type) if target else None
    if source and target and source != target and target.p_is_derived_type(source):
        yield "downward view conversion"


def _find_specific_type(subtype: ada.BaseTypeDecl | None) -> ada.BaseTypeDecl | None:
    """Return the first view of the specific tagged type that `subtype` is, covers or designates."""
    subtype = subtype.p_accessed_type() if subtype and subtype.p_is_access_type() else subtype
    specific_type = subtype.p_specific_type if subtype and subtype.p_is_tagged_type() else None
    return specific_type.p_canonical_type() if specific_type else None


@rule(ada.ConcreteTypeDecl)
def deep_inheritance_hierarchies(decl: ada.ConcreteTypeDecl, *, n: int = 2, run: RuleRun) -> Violations:
    """Flags a tagged type or an interface that is more than `n` derivations away from a root, also in an instance.

    For a private extension, the full view is flagged.

    ```ada
    --  n: 0
    type Circle is new Shape with null record;  -- flagged
    ```
    """
    if _is_declared_tagged(decl) and not decl.p_is_private:
        depths = run.get_cached(_create_depth_memo)
        depth = max(
            fold_successors(view, _get_parent_views, _compute_depth, depths) for view in iter_all_views(decl, run)
        )
        if depth > n:
            yield get_location(decl), f"inheritance depth is {depth}; the limit is {n}"


def _create_depth_memo(units: list[AnalysisUnit]) -> dict[ada.BaseTypeDecl, int]:
    return {}


def _get_parent_views(decl: ada.BaseTypeDecl) -> list[ada.BaseTypeDecl]:
    return [(parent.p_base_subtype() or parent).p_full_view for parent in decl.p_base_types()]


def _compute_depth(decl: ada.BaseTypeDecl, parent_depths: list[int]) -> int:
    # A formal type with one parent may be that parent.
    step = 0 if isinstance(decl, ada.FormalTypeDecl) and len(parent_depths) == 1 else 1
    return max(parent_depths, default=-1) + step


@rule(ada.ParentList)
def too_many_parents(interfaces: ada.ParentList, *, n: int = 5) -> Violations:
    """Flags a type, task or protected object that has more than `n` parents and progenitors.

    ```ada
    --  n: 1
    type Printable is interface;
    type Label is new Shape and Printable with null record;  -- flagged
    ```
    """
    parent_count = len(interfaces) + isinstance(interfaces.parent, ada.DerivedTypeDef)
    decl = find_ancestor(interfaces, ada.BasicDecl) if parent_count > n else None
    if isinstance(decl, ada.BasicDecl):
        yield get_location(decl), f"declaration has {parent_count} parents; the limit is {n}"


@rule(ada.ConcreteTypeDecl)
def too_many_primitives(decl: ada.ConcreteTypeDecl, *, n: int = 5) -> Violations:
    """Flags a tagged type in a visible part that has more than `n` primitive operations, inherited ones included.

    ```ada
    --  n: 1
    type Circle is new Shape with null record;  -- flagged
    procedure Scale (This : in out Circle);
    ```
    """
    if _is_declared_tagged(decl) and isinstance(find_declarative_part(decl), ada.PublicPart):
        subtype = find_declared_entity(decl)
        primitive_count = len(collect_all_primitives(get_specific_type(subtype))) if isinstance(subtype, Type) else 0
        if primitive_count > n:
            yield get_location(decl), f"type has {primitive_count} primitive operations; the limit is {n}"


@rule(ada.BasePackageDecl)
def one_tagged_type_per_package(package: ada.BasePackageDecl) -> Violations:
    """Flags a package whose visible part declares more than one tagged type.

    ```ada
    package Bank is  -- flagged
       type Account is tagged null record;
       type Customer is tagged null record;
    end Bank;
    ```
    """
    if sum(map(_is_declared_tagged, package.f_public_part.f_decls)) > 1:
        yield get_location(package), "package declares more than one tagged type"


@rule(ada.BaseRecordDef)
def visible_components(definition: ada.BaseRecordDef, *, tagged_only: bool = False) -> Violations:
    """Flags a record type or record extension in the visible part of a public library package.

    With `tagged_only`, untagged records are allowed.

    ```ada
    type Size is record  -- flagged
       Width, Height : Natural;
    end record;
    ```
    """
    decl = find_ancestor(definition, ada.BasicDecl)
    if isinstance(decl, ada.TypeDecl) and isinstance(find_declarative_part(decl), ada.PublicPart):
        if is_library_item(find_owner(decl)) and not is_private_unit(decl):
            if not tagged_only or _is_declared_tagged(decl):
                yield get_location(decl), "record components are visible to clients"
