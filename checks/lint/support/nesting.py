"""The constructs that enclose a node, and the nodes that a body contains."""

from collections.abc import Hashable, Iterator
from functools import cache
from typing import Final, cast

from adalyze.analysis.queries.enclosing import find_enclosing
from adalyze.analysis.queries.local_nodes import collect_local_nodes
from adalyze.checks.lint.support.names import get_aspect_name, get_symbol
from adalyze.syntax import nodes as ada
from adalyze.syntax.ada_node import get_class_kinds
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap, wrap_all, wrap_optional

type NodeClasses = tuple[type[ada.AdaNode], ...]

#: The bodies that have statements and run when they are called or activated.
CALLABLE_BODIES: Final = (ada.SubpBody, ada.TaskBody, ada.EntryBody)
_LOCAL_REGIONS: Final = (ada.BaseSubpBody, ada.TaskBody, ada.EntryBody, ada.BlockStmt, ada.DeclExpr)
_ASSERTION_NAMES: Final = frozenset(
    """assert assert_and_cut assume contract_cases debug default_initial_condition dynamic_predicate invariant
    loop_invariant loop_variant post postcondition pre precondition predicate predicate_failure refined_post
    static_predicate type_invariant""".split()
)


def iter_ancestors(node: ada.AdaNode) -> Iterator[ada.AdaNode]:
    """Yield the ancestors of `node`, innermost first. After a subunit comes the body that contains its stub."""
    ancestor = node.parent
    while ancestor is not None:
        yield ancestor
        ancestor = ancestor.p_body_root if isinstance(ancestor, ada.Subunit) else ancestor.parent


def find_ancestor(node: ada.AdaNode, classes: type[ada.AdaNode] | NodeClasses) -> ada.AdaNode | None:
    """Return the innermost ancestor of `node` that is an instance of `classes`."""
    ancestor = find_enclosing(unwrap(node).parent, _get_search_kinds(cast("Hashable", classes)))
    if not ancestor.is_present:
        return None
    result = wrap(ancestor, get_rebindings(node))
    if not isinstance(result, ada.Subunit):
        return result
    parent_body = result.p_body_root
    return (
        parent_body if parent_body is None or isinstance(parent_body, classes) else find_ancestor(parent_body, classes)
    )


@cache
def _get_search_kinds(classes: type[ada.AdaNode] | NodeClasses) -> KindSet:
    return _get_kinds((ada.Subunit, *classes) if isinstance(classes, tuple) else (ada.Subunit, classes))


@cache
def _get_kinds(classes: NodeClasses) -> KindSet:
    return KindSet(*[kind for node_class in classes for kind in get_class_kinds(node_class).members])


def count_ancestors(node: ada.AdaNode, classes: NodeClasses) -> int:
    ancestor_count, ancestor = 0, find_ancestor(node, classes)
    while ancestor is not None:
        ancestor_count, ancestor = ancestor_count + 1, find_ancestor(ancestor, classes)
    return ancestor_count


def iter_enclosing_constructs(statement: ada.AdaNode) -> Iterator[ada.AdaNode]:
    """Yield the ancestors of `statement` that are inside the innermost enclosing body."""
    ancestor = statement.parent
    while ancestor is not None and not isinstance(ancestor, ada.BodyNode):
        yield ancestor
        ancestor = ancestor.parent


def contains_node(outer: ada.AdaNode, inner: ada.AdaNode) -> bool:
    """Return whether the source text of `outer` includes that of `inner`."""
    outer_node, inner_node = unwrap(outer), unwrap(inner)
    return outer_node.tree is inner_node.tree and outer_node.first <= inner_node.first <= outer_node.last


def find_local_nodes(root: ada.AdaNode, classes: NodeClasses) -> list[ada.AdaNode]:
    """Return the descendants of `root` that are instances of `classes`, except those inside a nested body."""
    return wrap_all(collect_local_nodes(unwrap(root), _get_kinds(cast("Hashable", classes))), get_rebindings(root))


def find_declarative_part(item: ada.AdaNode) -> ada.DeclarativePart | None:
    """Return the declarative, visible or private part that immediately contains `item`."""
    part = unwrap(item).parent.parent
    return cast("ada.DeclarativePart", wrap(part, get_rebindings(item))) if part.is_declarative_part else None


def find_owner(item: ada.AdaNode) -> ada.AdaNode | None:
    """Return the package, body, block or task or protected definition that immediately declares `item`."""
    part = unwrap(item).parent.parent
    return wrap_optional(part.parent, get_rebindings(item)) if part.is_declarative_part else None


def is_library_item(decl: ada.AdaNode | None) -> bool:
    """Return whether `decl` is a library unit's declaration or body, or the specification inside a generic one."""
    if isinstance(decl, (ada.GenericPackageInternal, ada.GenericSubpInternal)):
        decl = decl.parent
    return decl is not None and isinstance(decl.parent, ada.LibraryItem)


def is_private_unit(node: ada.AdaNode) -> bool:
    """Return whether `node` is inside the declaration of a private library unit."""
    item = find_ancestor(node, ada.LibraryItem)
    return isinstance(item, ada.LibraryItem) and isinstance(item.f_has_private, ada.PrivatePresent)


def is_local(node: ada.AdaNode) -> bool:
    """Return whether a subprogram, task, entry or block encloses `node`, or an instantiation that it belongs to."""
    if find_ancestor(node, _LOCAL_REGIONS) is not None:
        return True
    return get_rebindings(node) is not None and any(map(is_local, node.p_generic_instantiations))


def is_in_assertion(node: ada.AdaNode) -> bool:
    """Return whether `node` is inside a pragma or an aspect that states an assertion or a contract."""
    match find_ancestor(node, (ada.PragmaNode, ada.AspectAssoc)):
        case ada.PragmaNode(f_id=name):
            return get_symbol(name) in _ASSERTION_NAMES
        case ada.AspectAssoc() as aspect:
            return get_aspect_name(aspect).removesuffix("'class") in _ASSERTION_NAMES
    return False


def is_ghost_or_assertion(node: ada.AdaNode) -> bool:
    """Return whether `node` is ghost code or assertion code, which a production build omits."""
    for ancestor in (node, *iter_ancestors(node)):
        if isinstance(ancestor, (ada.Stmt, ada.PragmaNode, ada.AspectAssoc)) and ancestor.p_is_ghost_code:
            return True
        if isinstance(ancestor, ada.BasicDecl) and ancestor.p_defining_names:
            return any(name.p_is_ghost_code for name in ancestor.p_defining_names) or is_in_assertion(node)
    return False


def has_descendant(root: ada.AdaNode, kinds: KindSet) -> bool:
    return len(unwrap(root).find_descendant_rows(kinds)) > 0
