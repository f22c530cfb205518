"""Conversion between internal and public nodes. A public node is interned for as long as it is referenced."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final, cast, final
from weakref import ref

from mypy_extensions import i64, mypyc_attr

from adalyze.lexer.errors import StaleReferenceError
from adalyze.syntax.field import Field
from adalyze.syntax.intern_table import InternTable
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NODE_KINDS
from adalyze.syntax.node import Node, forget_recent_nodes, get_node
from adalyze.syntax.rebindings import Rebindings
from adalyze.syntax.tree import Tree

if TYPE_CHECKING:
    from adalyze.syntax.ada_node import AdaNode

# The public class of each kind, by code. Each class registers itself when it is defined.
CLASSES: Final[list[Any]] = [None] * len(NODE_KINDS)


@mypyc_attr(allow_interpreted_subclasses=True)
class NodeHandle:
    """The base class of AdaNode. It keeps the unit and its context alive, which a tree references only weakly."""

    __slots__ = ("_node", "_rebindings", "_owner")

    def __init__(self, node: Node, rebindings: Rebindings | None, owner: TreeOwner) -> None:
        self._node = node
        self._rebindings = rebindings
        self._owner = owner


_allocate: Final[Any] = NodeHandle.__new__


@final
class SharedState:
    """What the units of one context share, where compiled code reaches it without an attribute lookup."""

    def __init__(self) -> None:
        self.public_nodes = InternTable()
        self.program: object = None


@mypyc_attr(allow_interpreted_subclasses=True)
class TreeOwner:
    """The base of AnalysisUnit: the current tree, and the objects that are interned for it."""

    __slots__ = ("_tree", "_shared_state", "_interned_rebindings")

    def __init__(self, tree: Tree, shared_state: SharedState) -> None:
        tree.unit_reference = ref(self)
        self._tree = tree
        self._shared_state = shared_state
        self._interned_rebindings: dict[tuple[Node, Rebindings | None], Rebindings] = {}


def get_tree(owner: TreeOwner) -> Tree:
    return owner._tree


def replace_tree(owner: TreeOwner, tree: Tree) -> None:
    """Make `tree` the current tree of `owner`, and its former tree stale."""
    owner._tree.is_stale = True
    _release_stale_nodes(owner._shared_state.public_nodes, owner._tree)
    forget_recent_nodes()
    TreeOwner.__init__(owner, tree, owner._shared_state)


def _release_stale_nodes(table: InternTable, stale_tree: Tree) -> None:
    """Release the public nodes that refer to `stale_tree`, which they would keep alive."""
    for slot in range(i64(len(table.values)) - 1, 0, -1):
        rebindings = cast(NodeHandle, table.values[slot])._rebindings if table.secondary_keys[slot] != 0 else None
        if table.keys[slot] >> 32 == stale_tree.key_base >> 32 or (rebindings and rebindings.stale_tree):
            table.remove_slot(slot)


def drop_stale_rebindings(owner: TreeOwner) -> None:
    """Release the rebindings of `owner` that refer to a stale tree, which they would keep alive."""
    if owner._interned_rebindings:
        owner._interned_rebindings = {
            key: rebindings for key, rebindings in owner._interned_rebindings.items() if rebindings.stale_tree is None
        }


def create_stale_error(tree: Tree) -> StaleReferenceError:
    return StaleReferenceError(f"{tree.filename} has been reloaded: get its nodes and tokens from the unit again")


def _get_owner(tree: Tree) -> TreeOwner:
    if tree.is_stale:
        raise create_stale_error(tree)
    return cast(TreeOwner, cast(object, tree.unit))


def intern_rebindings(site: Node, outer: Rebindings | None = None) -> Rebindings:
    interned = _get_owner(site.tree)._interned_rebindings
    rebindings = interned.get((site, outer))
    if rebindings is None:
        rebindings = interned[site, outer] = Rebindings(site, outer)
    return rebindings


def unwrap(public_node: NodeHandle) -> Node:
    """Return the internal node of `public_node`, or its anchor if it is synthetic. Raises StaleReferenceError."""
    node = public_node._node
    if node.tree.is_stale:
        raise create_stale_error(node.tree)
    rebindings = public_node._rebindings
    if rebindings is not None:
        tree = rebindings.stale_tree
        if tree is not None:
            raise create_stale_error(tree)
    return node


def get_shared_state(tree: Tree) -> SharedState:
    return _get_owner(tree)._shared_state


def get_node_shared_state(public_node: NodeHandle) -> SharedState:
    return public_node._owner._shared_state


def get_rebindings(public_node: NodeHandle) -> Rebindings | None:
    return public_node._rebindings


def _intern(owner: TreeOwner, node: Node, rebindings: Rebindings | None) -> Any:
    table = owner._shared_state.public_nodes
    key = node.tree.key_base + node.row
    rebindings_key = i64(0) if rebindings is None else rebindings.serial_number
    public_node = table.get(key, rebindings_key)
    if public_node is None:
        node_class = CLASSES[node.code]
        public_node = table.release_unreferenced()
        if type(public_node) is not node_class:
            # This avoids the parsing of constructor arguments, which costs as much as all the rest.
            public_node = _allocate(node_class)
        handle = cast(NodeHandle, public_node)
        handle._node = node
        handle._rebindings = rebindings
        handle._owner = owner
        table.add(key, rebindings_key, public_node)
    return public_node


def wrap(node: Node, rebindings: Rebindings | None = None) -> AdaNode:
    """Return the public node for `node`, which must not be NULL_NODE."""
    if not node.is_present:
        raise ValueError("node is NULL_NODE, which has no public node: use wrap_optional")
    return cast("AdaNode", _intern(_get_owner(node.tree), node, rebindings))


def wrap_optional(node: Node, rebindings: Rebindings | None = None) -> AdaNode | None:
    """Return the public node for `node`, or None for NULL_NODE."""
    return wrap(node, rebindings) if node.is_present else None


def wrap_all(nodes: list[Node], rebindings: Rebindings | None = None) -> list[AdaNode]:
    return [wrap(node, rebindings) for node in nodes]


def wrap_descendants(public_node: NodeHandle, kinds: KindSet) -> list[AdaNode]:
    node = unwrap(public_node)
    owner, tree, rebindings = public_node._owner, node.tree, public_node._rebindings
    return [_intern(owner, get_node(tree, i64(row)), rebindings) for row in node.find_descendant_rows(kinds)]


def wrap_parent(public_node: NodeHandle) -> AdaNode | None:
    parent = unwrap(public_node).parent
    return cast("AdaNode", _intern(public_node._owner, parent, public_node._rebindings)) if parent.is_present else None


def wrap_children(public_node: NodeHandle) -> list[AdaNode | None]:
    owner, rebindings = public_node._owner, public_node._rebindings
    return [_intern(owner, child, rebindings) if child.is_present else None for child in unwrap(public_node).children]


def create_field_reader(field: Field) -> Callable[[NodeHandle], AdaNode | None]:
    """Return the getter of the public `f_` property for `field`."""

    def read_field(public_node: NodeHandle) -> AdaNode | None:
        child = unwrap(public_node).get_field(field)
        return (
            cast("AdaNode", _intern(public_node._owner, child, public_node._rebindings)) if child.is_present else None
        )

    return read_field
