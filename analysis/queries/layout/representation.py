"""The representation items that apply to a subtype, specified or inherited (RM 13.1)."""

from adalyze.analysis.queries.aspect_items import AspectItem, get_aspect_value, iter_entity_items
from adalyze.analysis.queries.aspects import is_aspect_enabled
from adalyze.analysis.queries.memoization import memoize_per_node
from adalyze.analysis.queries.model import Entity, Type
from adalyze.analysis.queries.static import (
    NotStaticError,
    evaluate_expression,
    find_declared_constraint,
    require_integer,
)
from adalyze.analysis.queries.types import describe_type, get_subtype_chain
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node, get_root

FULL_ACCESS_ASPECTS = ("atomic", "volatile_full_access")
_UNSUPPORTED_PRAGMAS = ("component_alignment", "default_scalar_storage_order", "optimize_alignment")


def create_layout_error(subtype: Type, reason: str) -> NotStaticError:
    return NotStaticError(f"the layout of {describe_type(subtype)} is unknown: {reason}")


def is_any_enabled(entity: Entity, *aspects: str) -> bool:
    return any(is_aspect_enabled(entity, aspect, True) for aspect in aspects)


def evaluate_item(item: AspectItem, aspect: str) -> int:
    return require_integer(evaluate_expression(get_aspect_value(item.node, aspect), item.tables, {}))


class Representation:
    """The views whose representation items apply to `subtype`, nearest first. They end at a record extension."""

    def __init__(self, subtype: Type) -> None:
        self.subtype = subtype
        self.views = get_subtype_chain(subtype, stop_at_extension=True)
        self.definition_view = self.views[-1]
        self.named_views = [view for view in self.views if view.name.is_present and view.decl.is_present]

    def find_item(self, aspect: str) -> AspectItem | None:
        items = (item for view in self.named_views for item in iter_entity_items(view, aspect, True))
        return next(items, None)

    def is_enabled(self, *aspects: str) -> bool:
        """Return whether one of the Boolean `aspects` is True in the nearest view that specifies it."""
        for aspect in aspects:
            for view in self.named_views:
                if next(iter_entity_items(view, aspect, True), None):
                    if is_any_enabled(view, aspect):
                        return True
                    break
        return False

    def evaluate_aspect(self, aspect: str) -> int | None:
        item = self.find_item(aspect)
        return None if item is None else evaluate_item(item, aspect)

    def evaluate_alignment(self) -> int | None:
        """Return the specified alignment in bits, or None."""
        alignment = self.evaluate_aspect("alignment")
        if alignment is not None and (alignment < 0 or alignment.bit_count() > 1):
            raise create_layout_error(self.subtype, f"its alignment {alignment} is not a power of 2")
        return None if alignment is None else 8 * max(alignment, 1)

    def evaluate_size(self, *aspects: str) -> int | None:
        """Return the value of the nearest of the subtype-specific `aspects`. A constraint ends their inheritance."""
        for view in self.named_views:
            for aspect in aspects:
                for item in iter_entity_items(view, aspect, True):
                    return evaluate_item(item, aspect)
            if find_declared_constraint(view).is_present:
                break
        return None

    def evaluate_first_subtype_size(self) -> int | None:
        """Return the size that is specified for the type, regardless of the constraints of `subtype`."""
        sizes = (self.evaluate_aspect(aspect) for aspect in ("object_size", "size", "value_size"))
        return next((size for size in sizes if size is not None), None)

    def has_foreign_convention(self) -> bool:
        item = self.find_item("convention")
        convention = "ada" if item is None else get_aspect_value(item.node, "convention").symbol
        return convention not in ("ada", "ada_pass_by_copy", "ada_pass_by_reference", "intrinsic")

    def collect_configuration_pragmas(self) -> set[str]:
        """Return the names of the layout pragmas in the file of the type definition and in its configuration files."""
        view = self.definition_view
        trees = [view.decl.tree, *view.scope.tables.program.get_configuration(view.decl.tree)]
        return {symbol for tree in trees for symbol in _collect_layout_pragmas(get_root(tree))}

    def reject_unsupported_pragmas(self) -> None:
        for symbol in sorted(self.collect_configuration_pragmas().intersection(_UNSUPPORTED_PRAGMAS)):
            raise create_layout_error(self.subtype, f"pragma {symbol.title()} is not supported")


@memoize_per_node
def _collect_layout_pragmas(root: Node) -> set[str]:
    return {
        pragma.f_id.symbol
        for pragma in root.find_descendants(NodeKind.PRAGMA_NODE)
        if pragma.f_id.symbol in _UNSUPPORTED_PRAGMAS
        or (pragma.f_id.symbol == "no_component_reordering" and not pragma.f_args.has_children)
    }
