"""Rules on generic units and instantiations."""

from contextlib import suppress

from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks.lint.support.access_paths import find_access_path
from adalyze.checks.lint.support.chains import has_chain
from adalyze.checks.lint.support.declarations import get_generic_name, get_location
from adalyze.checks.lint.support.expressions import strip_parentheses
from adalyze.checks.lint.support.fixes import Violations
from adalyze.checks.lint.support.instances import get_instantiations
from adalyze.checks.lint.support.names import fold_names
from adalyze.checks.lint.support.nesting import (
    CALLABLE_BODIES,
    count_ancestors,
    find_ancestor,
    is_library_item,
    is_local,
    iter_ancestors,
)
from adalyze.checks.rules import RuleRun, rule
from adalyze.lexer.errors import PropertyError
from adalyze.syntax import nodes as ada


def _is_formal_package(decl: ada.GenericInstantiation) -> bool:
    return isinstance(decl.parent, ada.GenericFormal)


@rule(ada.GenericFormalPackage)
def ada05_formal_packages(formal: ada.GenericFormalPackage) -> Violations:
    """Flags a formal package that uses a box other than as its whole actual part, which Ada 95 does not allow.

    ```ada
    generic
       with package Items is new Stacks (Element => <>, Capacity => 8);  -- flagged
    package Reports is
    end Reports;
    ```
    """
    actuals = formal.f_decl.f_params if isinstance(formal.f_decl, ada.GenericPackageInstantiation) else ()
    for actual in actuals:
        if isinstance(actual, ada.ParamAssoc) and isinstance(actual.f_r_expr, ada.BoxExpr):
            if actual.f_designator is not None or len(actuals) > 1:
                yield "formal package needs Ada 2005"
                return


@rule(ada.GenericFormalObjDecl)
def generic_in_out_objects(formal: ada.GenericFormalObjDecl) -> Violations:
    """Flags a generic formal object of mode `in out`.

    ```ada
    generic
       State : in out Integer;  -- flagged
    procedure Advance;
    ```
    """
    if isinstance(formal.f_decl, ada.ObjectDecl) and isinstance(formal.f_decl.f_mode, ada.ModeInOut):
        yield 'generic formal object of mode "in out"'


@rule(ada.GenericDecl)
def generics_in_subprograms(decl: ada.GenericDecl) -> Violations:
    """Flags a generic unit inside a subprogram body, unless it is inside a generic package there.

    ```ada
    procedure Sort is
       generic
       package Buffers is  -- flagged
       end Buffers;
    begin
       Run;
    end Sort;
    ```
    """
    if isinstance(find_ancestor(decl, (ada.SubpBody, ada.GenericDecl)), ada.SubpBody):
        yield get_location(decl), "generic unit inside a subprogram body"


@rule(ada.GenericDecl)
def deeply_nested_generics(decl: ada.GenericDecl, *, n: int = 5) -> Violations:
    """Flags a generic declaration that more than `n` generic declarations enclose.

    ```ada
    --  n: 0
    generic
    package Tables is
       generic
       procedure Visit;  -- flagged
    end Tables;
    ```
    """
    if (depth := count_ancestors(decl, (ada.GenericDecl,))) > n:
        yield get_location(decl), f"generic unit is nested in {depth} generic units; the limit is {n}"


@rule(ada.GenericPackageInstantiation)
def deeply_nested_instantiations(decl: ada.GenericInstantiation, *, n: int = 3) -> Violations:
    """Flags a package instantiation that starts a chain of more than `n` instantiations in generic specifications.

    ```ada
    --  n: 1
    generic
    package Queues is
       package Storage is new Stacks (Integer);
    end Queues;
    package Jobs is new Queues;  -- flagged
    ```
    """
    if not _is_formal_package(decl) and has_chain(decl, _get_nested_instantiations, n):
        yield get_location(decl), f"instantiation starts a chain of more than {n} nested instantiations"


def _get_nested_instantiations(decl: ada.GenericInstantiation) -> list[ada.GenericInstantiation]:
    generic = decl.p_designated_generic_decl.p_get_uninstantiated_node
    return [nested for nested in generic.findall(ada.GenericInstantiation) if not _is_formal_package(nested)]


@rule(ada.GenericInstantiation)
def improperly_located_instantiations(decl: ada.GenericInstantiation) -> Violations:
    """Flags an instantiation in the specification of a library package or in a subprogram body.

    ```ada
    package Color_Stacks is new Stacks (Color);  -- flagged
    ```
    """
    if _is_formal_package(decl):
        return
    if isinstance(find_ancestor(decl, CALLABLE_BODIES), ada.SubpBody):
        yield get_location(decl), "instantiation in a subprogram body"
    elif any(isinstance(node, ada.BasePackageDecl) and is_library_item(node) for node in iter_ancestors(decl)):
        yield get_location(decl), "instantiation in the specification of a library package"


@rule(ada.GenericInstantiation)
def local_instantiations(decl: ada.GenericInstantiation, *, packages: tuple[str, ...] = ()) -> Violations:
    """Flags an instantiation inside a subprogram, task, entry or block.

    If `packages` lists the qualified names of generic units, only their instantiations are flagged.

    ```ada
    procedure Paint is
       package Color_Stacks is new Stacks (Color);  -- flagged
    begin
       Run;
    end Paint;
    ```
    """
    if (
        is_local(decl)
        and not _is_formal_package(decl)
        and (not packages or get_generic_name(decl) in fold_names(packages))
    ):
        yield get_location(decl), "instantiation is not at library level"


@rule(ada.GenericPackageInstantiation)
def same_instantiations(
    decl: ada.GenericPackageInstantiation, *, library_level_only: bool = False, run: RuleRun
) -> Violations:
    """Flags a package instantiation if another in the checked units has the same generic unit and the same actuals.

    Actuals are the same if they are equal literals or denote the same entity. With `library_level_only`,
    instantiations inside subprograms, tasks, entries and blocks are ignored.

    ```ada
    package Undo_Stacks is new Stacks (Color);  -- flagged
    package Redo_Stacks is new Stacks (Color);  -- flagged
    ```
    """
    if _is_formal_package(decl) or (library_level_only and is_local(decl)) or not (key := _get_instance_key(decl)):
        return
    for other in run.get_cached(_group_instantiations).get(key, ()):
        if other is not decl and not (library_level_only and is_local(other)):
            yield get_location(decl), f"same instantiation as at {other.full_sloc_image.removesuffix(': ')}"
            return


def _get_instance_key(decl: ada.GenericInstantiation) -> tuple[object, ...]:
    """Return the generic unit and the actuals of `decl`; () if it has no actuals or one cannot be compared."""
    actual_keys: list[object] = []
    for pair in decl.p_inst_params:
        match pair.actual and strip_parentheses(pair.actual):
            case ada.IntLiteral() as literal:
                actual_keys.append(literal.p_denoted_value)
            case ada.Identifier() | ada.DottedName() as name if not name.p_is_call or name.p_is_static_expr():
                path = find_access_path(name)
                actual_keys.append(path or name.p_referenced_defining_name() or name)
            case ada.StringLiteral() as literal if literal.p_is_operator_name and (
                target := literal.p_referenced_defining_name()
            ):
                actual_keys.append(target)
            case ada.CharLiteral() | ada.StringLiteral() | ada.BoxExpr() | ada.NullLiteral() as literal:
                actual_keys.append(literal.text)
            case None:
                actual_keys.append(None)
            case _:
                return ()
    return (decl.p_designated_generic_decl.p_get_uninstantiated_node, *actual_keys) if actual_keys else ()


def _group_instantiations(units: list[AnalysisUnit]) -> dict[tuple[object, ...], list[ada.GenericInstantiation]]:
    groups: dict[tuple[object, ...], list[ada.GenericInstantiation]] = {}
    for decl in get_instantiations(units):
        with suppress(PropertyError):
            if isinstance(decl, ada.GenericPackageInstantiation):
                groups.setdefault(_get_instance_key(decl), []).append(decl)
    return groups


@rule(ada.WithClause)
def too_many_generic_dependencies(clause: ada.WithClause, *, n: int = 3) -> Violations:
    """Flags a with clause that starts a chain of more than `n` generic library units, each of which withs the next.

    ```ada
    --  n: 0
    with Ada.Containers.Vectors;  -- flagged
    package Inventory is
    end Inventory;
    ```
    """
    for name in clause.f_packages:
        generic = _find_generic_unit(name)
        if generic and has_chain(generic, _get_withed_generics, n):
            yield name, f"with clause starts a chain of more than {n} generic units"


def _find_generic_unit(name: ada.Name) -> ada.GenericDecl | None:
    definition = name.p_referenced_defining_name()
    decl = definition.p_basic_decl if definition else None
    return decl if isinstance(decl, ada.GenericDecl) else None


def _get_withed_generics(generic: ada.GenericDecl) -> list[ada.GenericDecl]:
    unit = generic.p_enclosing_compilation_unit
    decls = (withed_unit.p_decl for withed_unit in (unit.p_withed_units() if unit else ()))
    return [decl for decl in decls if isinstance(decl, ada.GenericDecl)]
