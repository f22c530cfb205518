"""The constructs that enclose a node: its declaration and its declarative region (RM 8.1)."""

from adalyze.analysis.queries.entry import get_node_program
from adalyze.analysis.queries.model import get_dotted_symbol, get_unit_item, get_unit_name
from adalyze.analysis.queries.visibility import BINDING_RULES
from adalyze.syntax import node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

# Inner declarations, each wrapped by a declaration with the same name.
INTERNAL_KINDS = (NodeKind.GENERIC_PACKAGE_INTERNAL, NodeKind.GENERIC_SUBP_INTERNAL, NodeKind.SINGLE_TASK_TYPE_DECL)


def find_enclosing(node: Node, kinds: KindSet) -> Node:
    """Return `node` or its nearest ancestor whose kind is in `kinds`, or NULL_NODE."""
    return node if node.kind in kinds else node.find_ancestor(kinds)


def find_enclosing_decl(name: Node) -> Node:
    """Return the declaration of the defining `name`, including its generic formal part if it has one."""
    decl = find_enclosing(name, node_classes.BASIC_DECL)
    return decl.parent if decl.kind in INTERNAL_KINDS else decl


def is_unit_root(decl: Node) -> bool:
    container = decl.parent.parent if decl.kind in INTERNAL_KINDS else decl.parent
    return container.kind == NodeKind.LIBRARY_ITEM or container.kind == NodeKind.SUBUNIT


def find_enclosing_region(node: Node) -> Node:
    """Return the construct whose declarative region immediately contains `node`; NULL_NODE for package Standard."""
    ancestor = node.parent
    while ancestor.is_present and ancestor.kind != NodeKind.COMPILATION_UNIT:
        if BINDING_RULES[ancestor.kind].opens_scope or ancestor.kind == NodeKind.PRIVATE_PART:
            return ancestor
        ancestor = ancestor.parent
    if not ancestor.is_present:
        return NULL_NODE
    program = get_node_program(node)
    name = get_unit_name(ancestor)
    if ancestor.f_body.kind == NodeKind.SUBUNIT:
        return get_unit_item(program.load_unit(get_dotted_symbol(ancestor.f_body.f_name), True, None))
    if name == "standard":
        return NULL_NODE
    parent = get_unit_item(program.load_unit(name.rpartition(".")[0] or "standard", False, None))
    return parent.f_package_decl if parent.kind == NodeKind.GENERIC_PACKAGE_DECL else parent
