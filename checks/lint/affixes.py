"""Rules on the prefixes and suffixes of defining identifiers."""

from collections.abc import Iterator
from typing import Final

from adalyze.checks.lint.support.declarations import is_class_wide
from adalyze.checks.lint.support.defining_names import (
    classify_name,
    get_spelling,
    iter_defining_names,
)
from adalyze.checks.lint.support.expressions import find_attribute_prefix
from adalyze.checks.lint.support.fixes import Violations
from adalyze.checks.lint.support.nesting import find_owner
from adalyze.checks.rules import Violation, rule
from adalyze.syntax import nodes as ada

_DEFAULT_SUFFIXES: Final = {"type": "_T", "access": "_A", "constant": "_C", "renaming": "_R"}


def _validate_derived(*, derived: tuple[str, ...], **prefixes: object) -> None:
    for item in derived:
        if not all(item.partition(":")):
            raise ValueError(f"the item {item!r} of derived must have the form Qualified.Type_Name:Prefix")


@rule(ada.CompilationUnit, validate=_validate_derived)
def identifier_prefixes(
    unit: ada.CompilationUnit,
    *,
    type_: str | None = None,
    concurrent: str | None = None,
    access: str | None = None,
    class_access: str | None = None,
    subprogram_access: str | None = None,
    derived: tuple[str, ...] = (),
    constant: str | None = None,
    exception: str | None = None,
    enum: str | None = None,
    exclusive: bool = True,
) -> Violations:
    """Flags a defining identifier that lacks the prefix that is set for its kind of entity.

    The kinds are `type`, `constant`, `exception` and `enum`. For types and subtypes, `concurrent`, `access`,
    `class_access` and `subprogram_access` are more specific than `type`. So is each item `Parent.Type:Prefix` of
    `derived`, for the types that are directly derived from that one. With `exclusive`, an identifier must not have the
    prefix of another kind. Completions and incomplete types are not checked.

    ```ada
    --  constant: C_
    Capacity : constant := 100;  -- flagged
    ```
    """
    settings = {
        **{"type": type_, "concurrent": concurrent, "access": access, "class_access": class_access},
        **{"subprogram_access": subprogram_access, "constant": constant, "exception": exception, "enum": enum},
        **{f"derived:{name.lower()}": prefix for name, _, prefix in (item.partition(":") for item in derived)},
    }
    prefixes = {kind: prefix for kind, prefix in settings.items() if prefix}
    for name in iter_defining_names(unit, bool) if prefixes else ():
        decl = name.p_basic_decl
        if isinstance(decl, (ada.SingleTaskTypeDecl, ada.SingleProtectedDecl)) or not _is_first_complete_view(name):
            continue
        kinds = _get_type_kinds(decl) if isinstance(decl, ada.BaseTypeDecl) else [classify_name(name)]
        kind = next((kind for kind in kinds if kind in prefixes), "")
        spelling, expected = get_spelling(name), prefixes.get(kind, "")
        if not spelling.startswith(expected):
            yield Violation(name, f'"{spelling}" does not start with "{expected}"', tag=kind.partition(":")[0])
        elif exclusive:
            # A prefix that is part of the expected one, as "T_" is of "T_Task_", is no mistake.
            for prefix in prefixes.values():
                if spelling.startswith(prefix) and not expected.startswith(prefix):
                    message = f'the prefix "{prefix}" of "{spelling}" is reserved for another kind of entity'
                    yield Violation(name, message, tag="exclusive")
                    break


def _is_first_complete_view(name: ada.DefiningName) -> bool:
    """Return whether `name` declares no incomplete type, and completes nothing but an incomplete type."""
    decl = name.p_basic_decl
    if not isinstance(decl, (ada.BaseTypeDecl, ada.BodyNode, ada.ObjectDecl)):
        return True
    previous = name.p_previous_part()
    is_first = previous is None or isinstance(previous.p_basic_decl, ada.IncompleteTypeDecl)
    return is_first and not isinstance(decl, ada.IncompleteTypeDecl)


def _get_type_kinds(decl: ada.BaseTypeDecl) -> list[str]:
    """Return the kinds to which the type or subtype `decl` belongs, the most specific first."""
    kinds = []
    if isinstance(decl, ada.TypeDecl) and isinstance(definition := decl.f_type_def, ada.DerivedTypeDef):
        parent = definition.f_subtype_indication.p_designated_type_decl
        if first_view := parent and parent.p_canonical_type():
            kinds.append(f"derived:{first_view.p_canonical_fully_qualified_name}")
    root = decl.p_root_type(decl) or decl
    if isinstance(root, (ada.TaskTypeDecl, ada.ProtectedTypeDecl)):
        kinds.append("concurrent")
    elif isinstance(root, ada.TypeDecl) and isinstance(root.f_type_def, ada.AccessToSubpDef):
        kinds += ["subprogram_access", "access"]
    elif isinstance(root, ada.TypeDecl) and isinstance(root.f_type_def, ada.AccessDef):
        kinds += ["class_access", "access"] if _designates_class(root.f_type_def) else ["access"]
    return [*kinds, "type"]


def _designates_class(definition: ada.AccessDef) -> bool:
    if not isinstance(definition, ada.TypeAccessDef):
        return False
    indication = definition.f_subtype_indication
    return find_attribute_prefix(indication.f_name, "class") is not None or is_class_wide(
        indication.p_designated_type_decl
    )


@rule(ada.CompilationUnit)
def identifier_suffixes(
    unit: ada.CompilationUnit,
    *,
    type_suffix: str | None = None,
    access_suffix: str | None = None,
    class_access_suffix: str | None = None,
    class_subtype_suffix: str | None = None,
    constant_suffix: str | None = None,
    renaming_suffix: str | None = None,
    access_obj_suffix: str | None = None,
    interrupt_suffix: str | None = None,
    default: bool = False,
) -> Violations:
    """Flags a defining identifier that lacks the suffix that is set for its kind of entity.

    `type_suffix` is for types. `access_suffix` and `class_access_suffix` are more specific; the value `_A(_A)` of the
    former requires `_A_A` for an access to an access type. `class_subtype_suffix` is for class-wide subtypes,
    `constant_suffix` for constants, `access_obj_suffix` for objects of access types, `renaming_suffix` for package
    renamings and `interrupt_suffix` for interrupt handlers. `default` sets `_T`, `_A`, `_C` and `_R` for types, access
    types, constants and renamings. Completions, incomplete types and formal types are not checked.

    ```ada
    --  type_suffix: _Type
    type Speed is range 0 .. 300;  -- flagged
    ```
    """
    access, _, nested_access = (access_suffix or "").removesuffix(")").partition("(")
    settings = {
        **{"type": type_suffix, "access": access, "access:access": nested_access and access + nested_access},
        **{"class_access": class_access_suffix, "class_subtype": class_subtype_suffix, "constant": constant_suffix},
        **{"renaming": renaming_suffix, "access_obj": access_obj_suffix, "interrupt": interrupt_suffix},
    }
    suffixes = (_DEFAULT_SUFFIXES if default else {}) | {kind: suffix for kind, suffix in settings.items() if suffix}
    for name in iter_defining_names(unit, bool) if suffixes else ():
        kind = next((kind for kind in _iter_suffix_kinds(name) if kind in suffixes), "")
        if kind and not get_spelling(name).endswith(suffixes[kind]) and _is_first_complete_view(name):
            message = f'"{get_spelling(name)}" does not end with "{suffixes[kind]}"'
            yield Violation(name, message, tag=kind.partition(":")[0])


def _iter_suffix_kinds(name: ada.DefiningName) -> Iterator[str]:
    """Yield the kinds to which the entity `name` belongs, the most specific first."""
    match decl := name.p_basic_decl:
        case ada.FormalTypeDecl() | ada.SingleTaskTypeDecl():
            pass
        case ada.BaseTypeDecl():
            kinds = _get_type_kinds(decl)
            if isinstance(decl, ada.SubtypeDecl) and is_class_wide(decl):
                yield "class_subtype"
            if "access" in kinds and (designated := decl.p_accessed_type()) and designated.p_is_access_type(decl):
                yield "access:access"
            yield from kinds
        case ada.ObjectDecl() | ada.ComponentDecl() | ada.DiscriminantSpec() | ada.ParamSpec():
            if (
                (indication := decl.p_type_expression)
                and (subtype := indication.p_designated_type_decl)
                and subtype.p_is_access_type(decl)
            ):
                yield "access_obj"
            if type(decl) is ada.ObjectDecl and isinstance(decl.f_has_constant, ada.ConstantPresent):
                yield "constant"
        case ada.PackageRenamingDecl():
            yield "renaming"
        case ada.SubpDecl() if isinstance(find_owner(decl), ada.ProtectedDef):
            if name.p_get_aspect("Interrupt_Handler").exists or name.p_get_aspect("Attach_Handler").exists:
                yield "interrupt"
