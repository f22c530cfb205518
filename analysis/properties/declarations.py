"""Declarations, their defining names, and the enclosing constructs of a node."""

from typing import Any, cast

from adalyze.analysis.properties.adapters import get_node_tables
from adalyze.analysis.properties.registry import node_property
from adalyze.analysis.queries.enclosing import (
    INTERNAL_KINDS,
    find_enclosing,
    find_enclosing_decl,
    find_enclosing_region,
    is_unit_root,
)
from adalyze.analysis.queries.entry import get_node_program
from adalyze.analysis.queries.generics import find_inherited_entity, get_tables
from adalyze.analysis.queries.model import find_enclosing_unit
from adalyze.analysis.queries.visibility import is_instantiated_part
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.syntax import fields, node_classes
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.declared_names import get_declared_names
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.nodes import (
    BasicDecl,
    BodyNode,
    CompilationUnit,
    DeclarativePart,
    DefiningName,
    EndName,
    EnumSubpSpec,
    GenericInstantiation,
)
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap, wrap_all, wrap_optional
lazy from adalyze.analysis.properties import implicit


def wrap_relative_to(public_node: AdaNode, node: Node) -> Any:
    """Return the public form of `node`, with the rebindings of `public_node` that apply to it. None for NULL_NODE."""
    if not node.is_present:
        return None
    rebindings = get_rebindings(public_node)
    if rebindings is None:
        return wrap(node)
    program = get_node_program(node)
    if find_inherited_entity(program, node, rebindings) is not None:
        return wrap(node, rebindings)
    return wrap(node, get_tables(program, node, get_node_tables(public_node).rebindings).rebindings)


@node_property("p_defining_names")
def get_defining_names(decl: BasicDecl) -> list[DefiningName]:
    """The names that the declaration introduces: two for `A, B : Integer`, none for an anonymous type."""
    if not decl.is_synthetic:
        return cast("list[DefiningName]", wrap_all(get_declared_names(unwrap(decl)), get_rebindings(decl)))

    name = implicit.find_synthetic_name(decl)
    return [] if name is None else [name]


@node_property("p_defining_name")
def find_defining_name(decl: BasicDecl) -> DefiningName | None:
    """The first name that the declaration introduces."""
    return next(iter(get_defining_names(decl)), None)


def get_single_name(decl_or_name: BasicDecl | DefiningName) -> DefiningName:
    """Return the single defining name of `decl_or_name`. Raises if a declaration has none or several."""
    names = [decl_or_name] if isinstance(decl_or_name, DefiningName) else get_defining_names(decl_or_name)
    if not names:
        raise PropertyEvaluationError("the declaration has no name")
    if len(names) > 1:
        raise PropertyEvaluationError("the declaration has several names: query one of its p_defining_names")
    return names[0]


@node_property("p_basic_decl")
def get_basic_decl(name: DefiningName) -> BasicDecl:
    """The declaration that introduces this name. For a generic unit, that includes its formal part."""
    if name.is_synthetic:
        return next(parent for parent in name.parents() if isinstance(parent, BasicDecl))
    decl = find_enclosing_decl(unwrap(name))
    if not decl.is_present:
        raise PropertyEvaluationError("the name has no enclosing declaration")
    return cast("BasicDecl", wrap(decl, get_rebindings(name)))


@node_property("p_basic_decl")
def find_end_name_decl(name: EndName) -> BasicDecl | None:
    """The declaration whose name is repeated here, after `end`."""
    construct = unwrap(name).parent
    if construct.parent.kind == NodeKind.NAMED_STMT and not construct.get_field(fields.BODY_DECL).is_present:
        decl = construct.parent.f_decl
    else:
        decl = (
            construct.f_body_decl
            if construct.get_field(fields.BODY_DECL).is_present
            else find_enclosing_decl(construct)
        )
    return cast("BasicDecl", wrap(decl, get_rebindings(name))) if decl.is_present else None


@node_property("p_is_compilation_unit_root")
def is_compilation_unit_root(decl: BasicDecl) -> bool:
    """Whether this is the library item or the proper body of a compilation unit."""
    return not decl.is_synthetic and is_unit_root(unwrap(decl))


@node_property("p_enclosing_compilation_unit")
def find_enclosing_compilation_unit(node: AdaNode) -> CompilationUnit | None:
    """The compilation unit that is or contains the node, in the same generic instance."""
    return cast("CompilationUnit | None", wrap_optional(find_enclosing_unit(unwrap(node)), get_rebindings(node)))


@node_property("p_declarative_scope")
def find_declarative_scope(node: AdaNode) -> DeclarativePart | None:
    """The innermost declarative, visible or private part that is or contains the node."""
    part = find_enclosing(unwrap(node), node_classes.DECLARATIVE_PART)
    return cast("DeclarativePart | None", wrap_relative_to(node, part))


@node_property("p_semantic_parent")
def find_semantic_parent(node: AdaNode) -> AdaNode | None:
    """The construct whose scope contains the node: a declaration, a body, a private part, a block or a `for` loop.

    For a child unit it is the parent package, for a subunit the parent body, and for a root unit package Standard.
    """
    if isinstance(node, EnumSubpSpec):
        return node.parent
    while node.is_synthetic and node.parent is not None:
        node = node.parent
        if node.is_synthetic and isinstance(node, BasicDecl):
            return node
        if unwrap(node).is_type_def:  # A predefined operator is declared beside its type.
            node = node.parent or node
    return cast("AdaNode | None", wrap_relative_to(node, find_enclosing_region(unwrap(node))))


def find_instantiation(decl: AdaNode) -> GenericInstantiation | None:
    """Return the instantiation if `decl` is a generic's declaration or body, rebound to an instance of that generic."""
    if get_rebindings(decl) is None or decl.is_synthetic:
        return None
    tables = get_node_tables(decl)
    node = unwrap(decl).parent if unwrap(decl).kind in INTERNAL_KINDS else unwrap(decl)
    if (
        tables.rebindings is None
        or not tables.rebindings.site.is_generic_instantiation
        or not is_instantiated_part(node, tables)
    ):
        return None
    return cast("GenericInstantiation", wrap(tables.rebindings.site, tables.rebindings.outer))


def find_enclosing_basic_decl(node: AdaNode) -> BasicDecl | None:
    """Return the declaration whose scope contains `node`; for a generic unit in an instance, the instantiation."""
    if (instantiation := find_instantiation(node)) is not None and unwrap(node).kind not in INTERNAL_KINDS:
        return instantiation
    parent = find_semantic_parent(node)
    while parent is not None and not isinstance(parent, BasicDecl):
        parent = find_semantic_parent(parent)
    if parent is not None and not parent.is_synthetic and unwrap(parent).kind in INTERNAL_KINDS:
        return cast("BasicDecl", parent.parent)
    return parent


@node_property("p_parent_basic_decl")
def find_parent_basic_decl(node: AdaNode) -> BasicDecl | None:
    """The declaration whose scope contains the node. For a generic unit in one of its instances, the instantiation.

    For the proper body of a subunit it is the stub, and for the `Subunit` node None.
    """
    if not node.is_synthetic and unwrap(node).kind == NodeKind.SUBUNIT:
        return None
    if isinstance(node, BodyNode) and unwrap(node).parent.kind == NodeKind.SUBUNIT and find_instantiation(node) is None:
        return node.p_previous_part_for_decl() or find_enclosing_basic_decl(node)
    return find_enclosing_basic_decl(node)
