"""The aspects of an entity, from an aspect specification, a pragma or a representation clause (RM 13.1).

An `aspect` is a name in lower case, such as "pre'class". With `previous_only`, the parts after `entity` are not
searched, so no body is loaded.
"""

from collections.abc import Iterator

from adalyze.analysis.queries.aspect_items import (
    AspectItem,
    get_aspect_value,
    iter_entity_items,
    iter_items_with_inherited,
)
from adalyze.analysis.queries.model import Entity, Type
from adalyze.analysis.queries.resolution import ASPECT_RULES
from adalyze.analysis.queries.static import try_evaluate_integer
from adalyze.analysis.queries.types import get_last_view, get_nominal_subtype, get_specific_type
from adalyze.syntax.kinds import NodeKind

# Their expression is a condition to check, and does not enable or disable them.
ASSERTION_ASPECTS = frozenset(
    """contract_cases default_initial_condition dynamic_predicate exceptional_cases ghost_predicate initial_condition
    invariant post postcondition pre precondition predicate refined_post static_predicate subprogram_variant
    type_invariant""".split()
)
_NON_INHERITED_ASPECTS = frozenset("export external_name external_tag import link_name unreferenced warnings".split())
_IMPORT_ASPECTS = ("import", "interface", "cpp_constructor")


def iter_aspects(entity: Entity, aspect: str, previous_only: bool = False) -> Iterator[AspectItem]:
    """Yield the items that specify `aspect` for `entity`: its own, then those that it inherits."""
    if not entity.name.is_present:
        return iter(())
    if aspect in _NON_INHERITED_ASPECTS:
        return iter_entity_items(entity, aspect, previous_only)
    return iter_items_with_inherited(entity, aspect, previous_only)


def find_aspect(entity: Entity, aspect: str, previous_only: bool = False) -> AspectItem | None:
    """Return the item that determines `aspect` for `entity`, or None. `get_aspect_value` reads its definition."""
    return next(iter_aspects(entity, aspect, previous_only), None)


def is_aspect_enabled(entity: Entity, aspect: str, previous_only: bool = False) -> bool:
    """Return whether `entity` has `aspect`, and it is not disabled, as by `Inline => False`."""
    item = find_aspect(entity, aspect, previous_only)
    if item is None:
        return False
    value = get_aspect_value(item.node, aspect)
    if not value.is_present or aspect.partition("'")[0] in ASSERTION_ASPECTS:
        return True
    if aspect not in ASPECT_RULES:
        return value.symbol != "false"  # The definition of an unrecognized aspect is not resolved.
    return ASPECT_RULES[aspect] not in ("condition", "ghost") or try_evaluate_integer(value, item.tables, {}) != 0


def is_imported(entity: Entity) -> bool:
    """Return whether `entity` is imported, and so has no completion (RM B.1(22))."""
    return any(is_aspect_enabled(entity, aspect, True) for aspect in _IMPORT_ASPECTS)


def is_exported(entity: Entity) -> bool:
    """Return whether `entity` is exported (RM B.1)."""
    return is_aspect_enabled(entity, "export", True) or is_aspect_enabled(entity, "external", True)


def has_explicit_link_name(entity: Entity) -> bool:
    """Return whether the external symbol of `entity` is specified, and so is independent of its name (RM B.1(35))."""
    if any(find_aspect(entity, aspect) for aspect in ("external_name", "link_name", "interface_name", "address")):
        return True
    return any(
        len(item.node.f_args.children) > 1
        for direction in ("import", "export")
        for category in ("function", "procedure", "valued_procedure", "object")
        for item in iter_entity_items(entity, f"{direction}_{category}")
        if item.node.kind == NodeKind.PRAGMA_NODE
    )


def is_unreferenced(entity: Entity) -> bool:
    """Return whether `entity` or a previous part is marked as intentionally unused.

    GNAT's marks are Unreferenced, Unused, `Warnings => Off`, and Unreferenced_Objects on the type of an object.
    """
    if is_aspect_enabled(entity, "unreferenced", True) or is_aspect_enabled(entity, "unused", True):
        return True
    warnings = find_aspect(entity, "warnings", True)
    if warnings is not None and get_aspect_value(warnings.node, "warnings").symbol == "off":
        return True
    return entity.has_declared_subtype and has_unreferenced_objects(get_nominal_subtype(entity))


def has_unreferenced_objects(subtype: Type) -> bool:
    """Return whether the objects of `subtype` are intentionally unused (GNAT RM, Pragma Unreferenced_Objects)."""
    return is_aspect_enabled(get_last_view(get_specific_type(subtype)), "unreferenced_objects", True) or (
        subtype.decl.is_present and is_aspect_enabled(subtype, "unreferenced_objects", True)
    )
