"""Name resolution status and diagnostics, and the candidates for a name before overload resolution."""

from typing import cast

from adalyze.analysis.properties import adapters
from adalyze.analysis.properties.registry import node_method, node_property
from adalyze.analysis.queries.diagnostics import DiagnosticCode
from adalyze.analysis.queries.homonyms import collect_homonyms, collect_matching_homonyms
from adalyze.analysis.queries.model import END_POSITION, Entity, LookupContext, SemanticDiagnostic
from adalyze.analysis.queries.resolution import is_complete_context, resolve_complete_context
from adalyze.analysis.records import (
    SolverDiagnostic,
)
from adalyze.syntax import node_classes, nodes as N
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap, wrap_optional


def _is_entry_point(node: Node) -> bool:
    kind = node.kind
    if kind in node_classes.STMT or kind in node_classes.BASIC_DECL:
        return kind != NodeKind.ANONYMOUS_TYPE_DECL
    is_declaration_part = kind in node_classes.TYPE_DEF or kind in (NodeKind.PARENT_LIST, NodeKind.DEFINING_NAME)
    return not is_declaration_part and is_complete_context(node)


@node_property("p_xref_entry_point")
def is_xref_entry_point(node: AdaNode) -> bool:
    """Whether this node is a unit of name resolution, such as a statement, declaration, clause or pragma."""
    return not node.is_synthetic and _is_entry_point(unwrap(node))


def _collect_diagnostics(public_node: AdaNode) -> list[SemanticDiagnostic]:
    if public_node.is_synthetic:
        return []
    entry_point = unwrap(public_node)
    while not _is_entry_point(entry_point) and entry_point.parent.is_present:
        entry_point = entry_point.parent
    diagnostics: list[SemanticDiagnostic] = []
    stack = [entry_point]
    while stack:
        node = stack.pop()
        if is_complete_context(node) or (node == entry_point and not _is_entry_point(node)):
            diagnostics += resolve_complete_context(
                node, adapters.get_node_tables(wrap(node, get_rebindings(public_node)))
            )
        stack += [child for child in reversed(node.children) if child.is_present and not _is_entry_point(child)]
    return diagnostics


@node_property("p_resolve_names")
def resolve_names(node: AdaNode) -> bool:
    """Whether all names and expressions of this entry point resolve, excluding nested entry points.

    For any other node, the result is that of the enclosing entry point.
    """
    return not isinstance(node, N.ErrorDecl | N.ErrorStmt) and not _collect_diagnostics(node)


@node_property("p_nameres_diagnostics")
def get_nameres_diagnostics(node: AdaNode) -> list[SolverDiagnostic]:
    """The reasons why `p_resolve_names` is false: each error, followed by each rejected candidate with the reason."""
    if isinstance(node, N.ErrorDecl | N.ErrorStmt):
        return [SolverDiagnostic("the text has a syntax error", [], node)]
    diagnostics = []
    for diagnostic in _collect_diagnostics(node):
        location = wrap_optional(diagnostic.node, get_rebindings(node)) or node
        rejected = [
            (decl, reason) for entity, reason in diagnostic.candidates if (decl := adapters.to_decl_node(entity, node))
        ]
        diagnostics.append(SolverDiagnostic(diagnostic.message, [], location, [decl for decl, _ in rejected]))
        diagnostics += [
            SolverDiagnostic(f"candidate {{}} {reason}", [decl], location, [decl]) for decl, reason in rejected
        ]
    return diagnostics


def _to_decl_nodes(entities: list[Entity], expr: N.Expr) -> list[AdaNode]:
    return [decl for entity in entities if (decl := adapters.to_decl_node(entity, expr))]


def _lookup_homonyms(expr: N.Expr, lookup_context: LookupContext) -> list[AdaNode]:
    return [] if expr.is_synthetic else _to_decl_nodes(collect_homonyms(unwrap(expr), lookup_context), expr)


@node_method("p_all_env_elements")
def get_all_env_elements(name: N.Name, seq: bool = True, seq_from: AdaNode | None = None) -> list[AdaNode]:
    """The visible declarations that have this name, innermost and latest first.

    They are those declared before `seq_from`, by default the name itself. If `seq` is false, later ones are included.
    """
    lookup_context = adapters.get_node_lookup_context(name)
    if not seq:
        return _lookup_homonyms(name, LookupContext(lookup_context.scope, END_POSITION))
    is_same_tree = seq_from is not None and unwrap(seq_from).tree is unwrap(name).tree
    return _lookup_homonyms(
        name,
        LookupContext(lookup_context.scope, unwrap(seq_from).first) if seq_from and is_same_tree else lookup_context,
    )


@node_property("p_matching_nodes")
def get_matching_nodes(expr: N.Expr) -> list[AdaNode]:
    """The declarations that this name could denote, by the number and names of its arguments but not their types."""
    if expr.is_synthetic:
        return []
    return _to_decl_nodes(collect_matching_homonyms(unwrap(expr), adapters.get_node_lookup_context(expr)), expr)


@node_property("p_first_corresponding_decl")
def find_first_corresponding_decl(expr: N.Expr) -> N.BasicDecl | None:
    """The innermost visible declaration that has this name, or None."""
    return cast("N.BasicDecl | None", next(iter(_lookup_homonyms(expr, adapters.get_node_lookup_context(expr))), None))


@node_property("p_is_nameres_ambiguous")
def is_nameres_ambiguous(node: AdaNode) -> bool:
    """Whether this entry point has more than one acceptable interpretation (RM 8.6(31))."""
    return any(diagnostic.code == DiagnosticCode.AMBIGUOUS for diagnostic in _collect_diagnostics(node))
