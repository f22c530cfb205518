"""Rules on packages, library units, and with and use clauses."""

from adalyze.checks.lint.support.declarations import get_location, is_completion
from adalyze.checks.lint.support.fixes import Violations
from adalyze.checks.lint.support.names import denotes_any, fold_names, get_symbol, get_token_key
from adalyze.checks.lint.support.nesting import find_owner
from adalyze.checks.rules import rule
from adalyze.syntax import nodes as ada


@rule(ada.PackageDecl)
def local_packages(package: ada.PackageDecl) -> Violations:
    """Flags a package that is declared in a package specification.

    ```ada
    package Limits is  -- flagged
       Maximum : constant := 100;
    end Limits;
    ```
    """
    if isinstance(find_owner(package), ada.BasePackageDecl):
        yield get_location(package), "package is declared in a package specification"


@rule(ada.LibraryItem)
def deep_library_hierarchy(item: ada.LibraryItem, *, n: int = 3) -> Violations:
    """Flags a library package, generic package or package instance that has more than `n` ancestor units.

    ```ada
    --  n: 0
    package Support.Tools is  -- flagged
    end Support.Tools;
    ```
    """
    decl = item.f_item
    if isinstance(decl, (ada.PackageDecl, ada.GenericPackageDecl, ada.GenericPackageInstantiation)):
        ancestor_count = get_token_key(get_location(decl)).count(".")
        if ancestor_count > n:
            yield get_location(decl), f"package has {ancestor_count} ancestor units; the limit is {n}"


@rule(ada.LibraryItem)
def final_package(item: ada.LibraryItem) -> Violations:
    """Flags a child of a package that has the aspect `Annotate => (GNATcheck, Final)`.

    ```ada
    package Core with Annotate => (GNATcheck, Final) is
    end Core;

    package Core.Extras is  -- flagged
    end Core.Extras;
    ```
    """
    name = item.f_item.p_defining_name
    if name is None or not isinstance(name.f_name, ada.DottedName) or is_completion(item.f_item):
        return
    parent = item.f_item.p_semantic_parent
    for annotation in parent.p_get_annotations() if isinstance(parent, ada.BasicDecl) else ():
        if annotation.node and {"gnatcheck", "final"} <= set(get_token_key(annotation.node)):
            yield name, f"child of the final package {name.f_name.f_prefix.text}"


@rule(ada.Subunit)
def separates(subunit: ada.Subunit) -> str:
    """Flags every subunit.

    ```ada
    procedure Start is
       procedure Load is separate;
    begin
       Load;
    end Start;

    separate (Start)  -- flagged
    procedure Load is
    begin
       null;
    end Load;
    ```
    """
    return "subunit"


@rule(ada.RenamingClause)
def renamings(clause: ada.RenamingClause) -> Violations:
    """Flags every renaming declaration.

    ```ada
    Width : Integer renames Origin.X;  -- flagged
    ```
    """
    if isinstance(decl := clause.parent, ada.BasicDecl):
        yield get_location(decl), "renaming declaration"


@rule(ada.WithClause)
def no_dependence(clause: ada.WithClause, *, unit_names: tuple[str, ...] = ()) -> Violations:
    """Flags a with clause for one of the library units `unit_names`.

    ```ada
    --  unit_names: [Ada.Text_IO]
    with Ada.Text_IO;  -- flagged
    package Reports is
    end Reports;
    ```
    """
    for name in clause.f_packages if unit_names else ():
        if "".join(get_token_key(name)) in fold_names(unit_names):
            yield name, f"dependence on {name.text} is forbidden"


@rule(ada.CompilationUnit)
def too_many_dependencies(unit: ada.CompilationUnit, *, n: int = 5) -> Violations:
    """Flags a compilation unit that withs more than `n` units. Its ancestors and those of withed units do not count.

    ```ada
    --  n: 1
    with Ada.Calendar, Ada.Text_IO;
    package Reports is  -- flagged
    end Reports;
    ```
    """
    clauses = [clause for clause in unit.f_prelude if isinstance(clause, ada.WithClause)]
    names = {get_token_key(name)[::2] for clause in clauses for name in clause.f_packages}
    all_names = {*names, tuple(unit.p_syntactic_fully_qualified_name)} if len(names) > n else ()
    dependency_count = len(names - {name[:length] for name in all_names for length in range(1, len(name))})
    if dependency_count > n and (decl := unit.p_decl):
        yield get_location(decl), f"unit depends on {dependency_count} library units; the limit is {n}"


@rule(ada.UsePackageClause)
def use_package_clauses(clause: ada.UsePackageClause) -> str:
    """Flags every use clause for packages. Use type clauses are allowed.

    ```ada
    with Ada.Text_IO; use Ada.Text_IO;  -- flagged
    package Reports is
    end Reports;
    ```
    """
    return "use clause for a package"


@rule(ada.UsePackageClause)
def use_clauses(
    clause: ada.UsePackageClause, *, exempt_operator_packages: bool = False, allowed: tuple[str, ...] = ()
) -> Violations:
    """Flags each package name in a use clause, except the qualified names in `allowed`.

    With `exempt_operator_packages`, a package whose visible part declares only operators is allowed too.

    ```ada
    with Ada.Text_IO; use Ada.Text_IO;  -- flagged
    package Reports is
    end Reports;
    ```
    """
    for name in clause.f_packages:
        if not (allowed and denotes_any(name, allowed)):
            if not (exempt_operator_packages and _declares_only_operators(name.p_referenced_decl())):
                yield name, f"use clause for {name.text}"


def _declares_only_operators(package: ada.BasicDecl | None) -> bool:
    if isinstance(package, ada.PackageRenamingDecl):
        package = package.p_final_renamed_package
    if isinstance(package, ada.GenericPackageInstantiation):
        package = package.p_designated_generic_decl
    if isinstance(package, ada.GenericPackageDecl):
        package = package.f_package_decl
    items = package.f_public_part.f_decls if isinstance(package, ada.BasePackageDecl) else ()
    symbols = [get_symbol(item.p_defining_name) for item in items if isinstance(item, ada.BasicDecl)]
    return bool(symbols) and all(symbol.startswith('"') for symbol in symbols)


@rule(ada.UseClause)
def local_use_clauses(clause: ada.UseClause, *, except_use_type_clauses: bool = False) -> Violations:
    """Flags a use clause outside a context clause. With `except_use_type_clauses`, use type clauses are allowed.

    ```ada
    use type Color;  -- flagged
    ```
    """
    if clause.parent and not isinstance(clause.parent.parent, ada.CompilationUnit):
        if not (except_use_type_clauses and isinstance(clause, ada.UseTypeClause)):
            yield "use clause outside a context clause"
