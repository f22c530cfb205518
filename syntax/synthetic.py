"""Synthetic nodes, which have no source text: T'Class, predefined operators, generic actuals as declarations."""

from collections.abc import Callable, Hashable, Mapping
from typing import TYPE_CHECKING, Any

from adalyze.lexer.positions import Sloc
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.node import Node
from adalyze.syntax.rebindings import Rebindings
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap

if TYPE_CHECKING:
    _Base = AdaNode
else:
    _Base = object


class Synthetic(_Base):
    """The mixin of the synthetic classes. `_node` is the anchor: the node that provides the unit and source range."""

    # Only one base of a class may add slots, so each synthetic class declares these itself.
    if not TYPE_CHECKING:
        __slots__ = ()
    _SLOTS = ("_field_values", "_text", "_payload", "_parent", "__weakref__")
    _field_values: Mapping[str, AdaNode | None]
    _text: str
    _payload: Any
    _parent: AdaNode | None

    @classmethod
    def _define_fields(cls, types: dict[str, str]) -> None:
        for name in {*types, *(name for name in dir(cls) if name.startswith("f_"))}:
            inherited = getattr(cls, name, None)
            doc = f"A field: {types[name]}." if name in types else inherited.__doc__
            setattr(cls, name, property(_create_field_getter(name), doc=doc))

    @property
    def is_synthetic(self) -> bool:
        """Whether the node was created by semantic analysis and has no source text."""
        unwrap(self)
        return True

    @property
    def parent(self) -> AdaNode | None:
        """The synthetic node that has this one as a field; otherwise the anchor node."""
        anchor = unwrap(self)
        return self._parent or wrap(anchor, get_rebindings(self))

    @property
    def children(self) -> list[AdaNode | None]:
        """The fields in order, with None for an absent one."""
        unwrap(self)
        return [self._field_values.get(name) for name in self._field_names]

    @property
    def child_index(self) -> int:
        """The index among the children of a synthetic parent; otherwise 0."""
        unwrap(self)
        return self._parent.children.index(self) if self._parent else 0

    def _get_sibling(self, step: int) -> AdaNode | None:
        unwrap(self)
        return super()._get_sibling(step) if self._parent else None

    @property
    def text(self) -> str:
        """The name that the node represents, or ""."""
        unwrap(self)
        return self._text

    def lookup(self, sloc: Sloc) -> AdaNode | None:
        """Return this node if its range contains `sloc`; otherwise None."""
        return self if sloc in self.sloc_range else None

    def _find_descendants(self, kinds: KindSet) -> list[AdaNode]:
        return [node for node in self._iter_descendants() if node._kinds.members[0] in kinds]

    def __len__(self) -> int:
        return len(self.children)

    def __getitem__(self, index: int) -> AdaNode | None:
        return self.children[index]


def _create_field_getter(name: str) -> Callable[[Synthetic], AdaNode | None]:
    def get_field(node: Synthetic) -> AdaNode | None:
        unwrap(node)
        return node._field_values.get(name)

    return get_field


def get_synthetic_node[SyntheticT: Synthetic](
    node_class: type[SyntheticT],
    anchor: Node,
    rebindings: Rebindings | None = None,
    key: Hashable = None,
    *,
    text: str = "",
    payload: object = None,
    **fields: AdaNode | None,
) -> SyntheticT:
    """Return the instance of `node_class` for `anchor`, `rebindings` and `key`, interned while it is referenced.

    `fields` are its f_ members; a synthetic field without a parent gets this node as its parent. `text` is its text,
    and the name that `repr` shows for a declaration without `f_name`. `payload` is stored as `_payload` for the
    properties. All three are replaced on each call, so that they are current after a reload.
    """
    if unknown_fields := fields.keys() - node_class._field_names:
        raise TypeError(f"{node_class.__name__} has no field {', '.join(sorted(unknown_fields))}")
    unit: Any = anchor.tree.unit
    interned = unit.context._synthetic_nodes
    node: SyntheticT | None = interned.get((node_class, anchor, rebindings, key))
    if node is None:
        node = interned[node_class, anchor, rebindings, key] = node_class(anchor, rebindings, unit)
        node._parent = None
    node._field_values, node._text, node._payload = fields, text, payload
    for value in fields.values():
        if isinstance(value, Synthetic) and value._parent is None:
            value._parent = node
    return node


def get_payload(node: AdaNode) -> Any:
    """Return the `payload` with which the synthetic `node` was created."""
    return node._payload if isinstance(node, Synthetic) else None


def set_parent(node: Synthetic, parent: AdaNode) -> None:
    """Make `parent` the parent of `node`, which is not one of its fields."""
    node._parent = parent


def set_reference_field(node: Synthetic, field: str, target: AdaNode) -> None:
    """Make `target` the only field of `node`, without making `node` its parent."""
    node._field_values = {field: target}
