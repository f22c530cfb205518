"""What a name denotes, in the form that a rename compares: the defining names of first declarations."""

from adalyze.analysis.queries.entry import Query, get_tree_tables
from adalyze.analysis.queries.model import Entity, InterpretationKind, Program, SemanticTables
from adalyze.analysis.queries.resolution import (
    find_complete_context,
    find_cross_reference,
    find_defining_name,
    get_interpretation,
    resolve_complete_context,
)
from adalyze.analysis.queries.subprograms import get_profile
from adalyze.analysis.queries.visibility import get_declared_entity, get_explicit_declaration
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.rewriting.verification.pragma_overloads import exclude_earlier_overloads
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node


def find_declared_entity(program: Program, node: Node) -> Entity | None:
    """Return the entity that `node` declares, if it is a defining name or the last identifier of one."""
    name = find_defining_name(node)
    return get_declared_entity(name, program.get_tables(name.tree)) if name.is_present else None


def resolve_denotation(program: Program, node: Node) -> list[Node] | None:
    """Return the first declarations that `node` denotes, or None if it does not resolve.

    The list is empty for an identifier that denotes no entity, and for a predefined entity.
    """
    tables = program.get_tables(node.tree)
    try:
        with Query(program):
            return _resolve_denotation(node, tables)
    except PropertyEvaluationError:
        return None


def _resolve_denotation(node: Node, tables: SemanticTables) -> list[Node] | None:
    entity = find_cross_reference(node, tables) or _find_mechanism_parameter(node, tables)
    interpretation = tables.interpretations.get(node)
    if entity is None:
        is_unresolved = (
            has_diagnostics(node) if interpretation is None else interpretation.kind == InterpretationKind.FAILED
        )
        return None if is_unresolved and not _is_language_defined_identifier(node) else []
    if interpretation is None or not interpretation.candidates:
        return [entity.name]
    names = dict.fromkeys(get_explicit_declaration(candidate).name for candidate in interpretation.candidates)
    return exclude_earlier_overloads(node, [name for name in names if name.is_present])


def _find_mechanism_parameter(name: Node, tables: SemanticTables) -> Entity | None:
    """Return the parameter that `name` selects in the Mechanism of pragma Import_Function and its like (GNAT RM)."""
    if name.parent.kind != NodeKind.ALTERNATIVES_LIST:
        return None
    pragma = find_complete_context(name)
    if pragma.kind != NodeKind.PRAGMA_NODE or not pragma.f_id.symbol.startswith(("import_", "export_")):
        return None
    arguments = pragma.f_args.children
    internal = next((argument for argument in arguments if argument.f_name.symbol == "internal"), arguments[0]).f_expr
    interpretation = get_interpretation(internal, tables)
    overloads = [] if interpretation is None else [*(interpretation.candidates or ()), interpretation.entity]
    parameters = (
        parameter
        for overload in overloads
        if overload and overload.has_profile
        for parameter in get_profile(overload).parameters
    )
    return next((parameter for parameter in parameters if parameter.symbol == name.symbol), None)


def get_candidate_names(program: Program, node: Node) -> list[Node]:
    """Return the declarations of the candidates for the unresolved name `node`, if resolution recorded any."""
    interpretation = program.get_tables(node.tree).interpretations.get(node)
    return [
        get_explicit_declaration(entity).name for entity in (interpretation.candidates or [] if interpretation else [])
    ]


def has_diagnostics(node: Node) -> bool:
    return bool(resolve_complete_context(find_complete_context(node), get_tree_tables(node)))


def _is_language_defined_identifier(node: Node) -> bool:
    parent = node.parent
    if parent.kind == NodeKind.PRAGMA_ARGUMENT_ASSOC:
        return node == parent.f_name
    return node == parent.get_field(fields.ATTRIBUTE) or (
        node == parent.get_field(fields.ID) and parent.kind in (NodeKind.PRAGMA_NODE, NodeKind.ASPECT_ASSOC)
    )


def find_enclosing_annotation(node: Node) -> Node:
    """Return the pragma or aspect in one of whose arguments `node` occurs, else NULL_NODE."""
    complete_context = find_complete_context(node)
    return (
        complete_context
        if complete_context.kind in (NodeKind.PRAGMA_NODE, NodeKind.ASPECT_ASSOC)
        and not _is_language_defined_identifier(node)
        else NULL_NODE
    )
