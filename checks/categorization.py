"""Legality of library unit pragmas (RM J.15), and of the dependencies of preelaborated and pure units (RM 10.2.1)."""

from typing import Final

from adalyze.analysis.queries.aspects import find_aspect, is_aspect_enabled
from adalyze.analysis.queries.diagnostics import DiagnosticCode
from adalyze.analysis.queries.model import (
    Entity,
    EntityKind,
    TypeKind,
    get_dotted_symbol,
    get_unit_item,
    get_unit_name,
)
from adalyze.analysis.queries.resolution import quote_node
from adalyze.analysis.queries.static import is_static
from adalyze.analysis.queries.types import get_base_type
from adalyze.analysis.queries.visibility import find_library_unit, get_first_part, get_unit_scope
from adalyze.checks import preelaboration
from adalyze.checks.checker import Checker
from adalyze.checks.cycles import collect_dependency_names, is_predefined_unit
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

_LIBRARY_UNIT_PRAGMAS: Final = ("pure", "preelaborate", "elaborate_body")
# The declaration of a unit with any of these aspects is preelaborated (RM E.2(8)).
_PREELABORATED_ASPECTS: Final = ("pure", "preelaborate", "remote_types", "shared_passive", "remote_call_interface")


def check_library_unit_pragma(checker: Checker, pragma: Node) -> None:
    """Check that `pragma` comes first in the declaration of a library unit, or follows the unit and names it."""
    symbol = pragma.f_id.symbol
    if (symbol not in _LIBRARY_UNIT_PRAGMAS and symbol != "inline") or checker.tables.tree.diagnostics:
        return
    container = pragma.parent.parent
    arguments = pragma.f_args.children
    if symbol == "inline":
        for argument in arguments if container.kind == NodeKind.GENERIC_FORMAL_PART else []:
            entity = checker.find_denoted_entity(argument.f_expr)
            if entity is not None and entity.decl == container.parent:  # RM J.15(4)
                message = f"pragma {pragma.f_id.text} for a generic unit must follow its declaration"
                checker.report_diagnostic(pragma, DiagnosticCode.LIBRARY_UNIT, message)
        return
    if container.kind == NodeKind.COMPILATION_UNIT:
        if pragma.parent != container.f_pragmas or not container.f_body.is_present:
            return
        unit_name = get_unit_name(container)
        is_valid = bool(arguments) and arguments[0].f_expr.symbol == unit_name.rpartition(".")[2]
        message = "after a library unit must name that unit"
    else:
        is_first = all(item.kind == NodeKind.PRAGMA_NODE for item in pragma.parent.children[: pragma.child_index])
        is_valid = is_first and (container.kind == NodeKind.PUBLIC_PART or container.parent.kind == NodeKind.SUBP_BODY)
        message = "must come first in the visible part of a library unit"
    if not is_valid:
        checker.report_diagnostic(pragma, DiagnosticCode.LIBRARY_UNIT, f"pragma {pragma.f_id.text} {message}")


def check_categorized_unit(checker: Checker, node: Node) -> None:
    """Check the dependencies and the library-level declarations of the compilation unit `node`."""
    item = get_unit_item(node)
    is_subunit = node.f_body.kind == NodeKind.SUBUNIT
    unit = get_unit_scope(node, checker.tables).unit
    while unit is not None and unit.node.f_body.kind == NodeKind.SUBUNIT:
        unit = unit.previous
    if unit is None or unit.entity is None or is_predefined_unit(unit.name):
        return
    declaration = get_first_part(unit.entity)
    if not is_subunit and not _check_static_aspects(checker, item):
        return
    is_pure = is_aspect_enabled(declaration, "pure", True)
    if not is_pure and not is_aspect_enabled(declaration, "preelaborate", True):
        return
    category = "pure" if is_pure else "preelaborated"
    for name in collect_dependency_names(node):
        dependency = find_library_unit(get_dotted_symbol(name), checker.tables, False)
        if dependency is not None and _lacks_category(dependency, get_dotted_symbol(name), is_pure):
            is_parent = name.parent.parent.kind != NodeKind.WITH_CLAUSE
            if is_parent and declaration.decl.tree is not node.tree:
                continue  # It is reported in the declaration.
            aspect = find_aspect(declaration, "pure" if is_pure else "preelaborate", True)
            reported_node = aspect.node if is_parent and aspect is not None else name
            message = f"a {category} unit cannot depend on {quote_node(name)}, which is not {category}"
            checker.report_diagnostic(reported_node, DiagnosticCode.LIBRARY_UNIT, message)
    if declaration.kind == EntityKind.PACKAGE and not is_subunit:
        preelaboration.check_library_level(checker, item, is_pure)


def _check_static_aspects(checker: Checker, item: Node) -> bool:
    """Check that the library unit aspects of `item` are static and Boolean (RM 13.1.1(32)); return whether they are."""
    for aspect in item.get_field(fields.ASPECTS).f_aspect_assocs.children:
        value = aspect.f_expr
        interpretation = checker.find_interpretation(value) if aspect.f_id.symbol in _LIBRARY_UNIT_PRAGMAS else None
        if interpretation is not None and not checker.tables.diagnostics.get(aspect):
            is_derived = get_base_type(interpretation.type).type_kind == TypeKind.DERIVED
            if is_derived or not is_static(value, checker.tables):
                message = f"{quote_node(aspect.f_id)} must be {'of type Boolean' if is_derived else 'static'}"
                checker.report_diagnostic(value, DiagnosticCode.LIBRARY_UNIT, message)
                return False
    return True


def _lacks_category(dependency: Entity, name: str, requires_pure: bool) -> bool:
    """Return whether `dependency` is certainly not pure or preelaborated. The predefined library may omit aspects."""
    if (
        is_predefined_unit(name)
        or dependency.decl.get_field(fields.RENAMES).is_present
        or dependency.decl.tree.diagnostics
    ):
        return False
    aspects = ("pure",) if requires_pure else _PREELABORATED_ASPECTS
    return not any(is_aspect_enabled(dependency, aspect, True) for aspect in aspects)
