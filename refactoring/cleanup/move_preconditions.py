"""The conditions under which a declaration can move to another package without a change in behavior."""

import re
from collections.abc import Iterator

import adalyze as ada
from adalyze.refactoring.cleanup.declarations import Declaration, find_last_body_requirements, get_item, get_symbol
from adalyze.refactoring.cleanup.implicit_uses import find_elaboration_effect, find_external_use
from adalyze.refactoring.fixes.common import find_declaration

# The names through which a program can read the expanded name of an exception, or of a tagged type.
_EXCEPTION_IMAGES = re.compile(r"\b(?:\w+_)?Exception_(?:Name|Information)\b", re.IGNORECASE)
_TAG_IMAGES = re.compile(
    r"\b(?:\w+_)?(?:Expanded_Name|(?:External|Internal|Descendant)_Tag)\b|'Class'(?:In|Out)put\b", re.IGNORECASE
)
# Pragmas that affect the meaning or legality of the declarations after them.
_REGION_PRAGMAS = (
    *("suppress", "unsuppress", "suppress_all", "assertion_policy", "check_policy", "debug_policy", "overflow_mode"),
    *("discard_names", "default_storage_pool", "default_scalar_storage_order", "extensions_allowed", "spark_mode"),
)


def iter_move_refusals(declaration: Declaration, target: ada.PackageDecl) -> Iterator[ada.Reason]:
    """Yield the reasons why `declaration` cannot move from the visible part of its package to `target`."""
    name = declaration.name
    yield from filter(None, [declaration.find_refusal(), find_external_use(declaration)])
    yield from (reason for _, reason in find_last_body_requirements([declaration]))
    for part in declaration.part_names:
        if isinstance(part.parent, ada.DefiningNameList) and len(part.parent) > 1:
            yield ada.create_reason(part, f"{name.text} shares its declaration with other names")
    yield from _iter_primitive_refusals(declaration, target)
    if not declaration.is_subprogram:
        yield from _iter_elaboration_refusals(declaration, target)
    yield from _iter_image_refusals(declaration)


def _iter_primitive_refusals(declaration: Declaration, target: ada.PackageDecl) -> Iterator[ada.Reason]:
    name, item = declaration.name, declaration.items[0]
    if isinstance(item, ada.BaseTypeDecl) and not isinstance(item, ada.SubtypeDecl):
        for spec in item.parent_chain[3].findall(ada.SubpSpec):
            if spec.f_subp_name and name in _get_owner_names(spec):
                yield ada.create_reason(
                    spec, f"{spec.f_subp_name.text} would cease to be a primitive operation of {name.text}"
                )
    elif declaration.is_subprogram or isinstance(item, ada.GenericSubpInstantiation):
        profile = name.p_basic_decl.p_subp_spec_or_null(True)
        for owner in _get_owner_names(profile) if profile else ():
            yield ada.create_reason(name, f"{name.text} would cease to be a primitive operation of {owner.text}")
        for mark in profile.findall(ada.SubtypeIndication) if profile else ():
            subtype = mark.p_designated_type_decl
            if subtype and subtype.unit == target.unit and subtype.p_is_tagged_type() and not subtype.p_is_classwide:
                yield ada.create_reason(mark, f"{name.text} would become a dispatching operation of {mark.text}")


def _get_owner_names(spec: ada.BaseSubpSpec) -> list[ada.DefiningName]:
    names = (owner.f_name for owner in spec.p_primitive_subp_types() if owner)
    return [name.p_canonical_part() or name for name in names if name]


def _iter_elaboration_refusals(declaration: Declaration, target: ada.PackageDecl) -> Iterator[ada.Reason]:
    name, item = declaration.name, declaration.items[0]
    yield from filter(None, [find_elaboration_effect(declaration)])
    for part in declaration.items if not isinstance(item, ada.GenericDecl) else ():
        for variable in ada.summarize_effects(part).reads:
            if not variable.p_basic_decl.p_is_constant_object:
                yield ada.create_reason(
                    part, f"the elaboration of {name.text} would read {variable.text} at another time"
                )
    for identifier in item.findall(ada.Identifier):
        entity = find_declaration(identifier)
        if entity and entity.unit == target.unit and get_item(entity) != target and len(entity.p_all_parts()) > 1:
            yield ada.create_reason(identifier, f"{identifier.text} would be used before its completion (RM 3.11.1(8))")
    source_unit, target_unit = item.p_enclosing_compilation_unit, target.p_enclosing_compilation_unit
    is_unrestricted = isinstance(item, ada.ExceptionDecl | ada.NumberDecl)
    if source_unit and target_unit and not is_unrestricted and get_category(source_unit) < get_category(target_unit):
        yield ada.create_reason(
            name, "the target is pure or preelaborated, which restricts its declarations (RM 10.2.1)"
        )


def _iter_image_refusals(declaration: Declaration) -> Iterator[ada.Reason]:
    declarations = [node for item in declaration.items for node in (item, *item.findall(ada.BasicDecl))]
    for node in declarations:
        is_tagged = isinstance(node, ada.ConcreteTypeDecl) and node.p_is_tagged_type()
        pattern = _TAG_IMAGES if is_tagged else _EXCEPTION_IMAGES if isinstance(node, ada.ExceptionDecl) else None
        if pattern and (filename := _find_file_with(node.unit.context, pattern)):
            yield ada.create_reason(node, f"its expanded name would change, and {filename} can read such names")
            return


def _find_file_with(context: ada.AnalysisContext, pattern: re.Pattern[str]) -> str | None:
    units = (unit for unit in ada.get_project_units(context) if pattern.search(unit.text))
    return next((ada.Reason(unit.filename, 0, 0, "").short_location for unit in units), None)


def get_category(unit: ada.CompilationUnit) -> int:
    """Return 2 for a unit that is declared pure, 1 for any other that is preelaborated, else 0 (RM 10.2.1)."""
    declaration = unit.p_decl
    while isinstance(unit.f_body, ada.Subunit) and (stub := declaration and declaration.p_previous_part_for_decl()):
        unit = stub.parent_chain[-1].cast(ada.CompilationUnit)
        declaration = unit.p_decl
    return 2 if declaration and declaration.p_has_aspect("Pure") else int(unit.p_is_preelaborable())


def collect_region_pragmas(unit: ada.CompilationUnit) -> set[str]:
    """Return the normalized text of the pragmas, such as Suppress, that apply to the declarations of a package unit."""
    other_part = unit.p_other_part if isinstance(unit.p_decl, ada.BodyNode) else None
    return {
        "".join(pragma.text.lower().split())
        for part in filter(None, (unit, other_part))
        for pragma in part.findall(ada.PragmaNode)
        if get_symbol(pragma.f_id) in _REGION_PRAGMAS and _is_at_package_level(pragma, part)
    }


def _is_at_package_level(pragma: ada.AdaNode, unit: ada.CompilationUnit) -> bool:
    return pragma.parent == unit.f_prelude or unit.p_decl in pragma.parent_chain[3:4]
