"""The targets of exit, goto and return statements (RM 5.7, 5.8, 6.5), and the handlers of exceptions (RM 11.4)."""

from adalyze.analysis.core.resolution.statements import is_continue_statement
from adalyze.analysis.queries.enclosing import find_enclosing
from adalyze.analysis.queries.model import Entity, EntityKind, SemanticTables
from adalyze.analysis.queries.resolution import find_denoted_entity
from adalyze.analysis.queries.visibility import get_first_part, get_lookup_context
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

_JUMP_BOUNDARY_KINDS = node_classes.BODY_NODE | KindSet(NodeKind.ACCEPT_STMT_WITH_STMTS)


def find_enclosing_body(node: Node) -> Node:
    """Return the innermost body or accept statement that is or contains `node`, or NULL_NODE. No jump leaves it."""
    return find_enclosing(node, _JUMP_BOUNDARY_KINDS)


def find_enclosing_loop(node: Node, label: str = "") -> Node:
    """Return the innermost loop statement around `node`, in any body; if `label` is not empty, the one so named."""
    node = node.parent
    while node.is_present and not (
        node.is_base_loop_stmt and (not label or node.parent.get_field(fields.DECL).f_name.symbol == label)
    ):
        node = node.parent
    return node


def find_exited_loop(statement: Node) -> Node:
    """Return the loop that `statement` exits in its innermost body or accept statement, or NULL_NODE (RM 5.7(4))."""
    loop = find_enclosing_loop(statement, statement.get_field(fields.LOOP_NAME).symbol)
    return loop if loop.is_present and find_enclosing_body(loop) == find_enclosing_body(statement) else NULL_NODE


def is_continue(statement: Node, tables: SemanticTables) -> bool:
    """Return whether `statement` is GNAT's continue statement. Its shortest form is parsed as a call."""
    if statement.kind != NodeKind.CALL_STMT or statement.f_call.symbol != "continue":
        return statement.kind == NodeKind.CONTINUE_STMT
    return is_continue_statement(statement, get_lookup_context(statement, tables))


def find_goto_label(statement: Node, tables: SemanticTables) -> Node:
    """Return the Label statement that the goto `statement` names, or NULL_NODE. The jump may be illegal."""
    label = find_denoted_entity(statement.f_label_name, tables)
    return label.decl.parent if label is not None and label.kind == EntityKind.LABEL else NULL_NODE


def find_returned_construct(statement: Node) -> Node:
    """Return the innermost body, accept statement or extended return statement around `statement` (RM 6.5(4))."""
    body = find_enclosing_body(statement)
    node = statement.parent
    while node != body and node.kind != NodeKind.EXTENDED_RETURN_STMT:
        node = node.parent
    return node


def find_jump_target(statement: Node, tables: SemanticTables) -> Node:
    """Return the loop, Label or returned construct of the jump `statement`; NULL_NODE for any other node."""
    kind = statement.kind
    if kind == NodeKind.EXIT_STMT or is_continue(statement, tables):
        return find_exited_loop(statement)
    if kind == NodeKind.GOTO_STMT:
        return find_goto_label(statement, tables)
    if kind == NodeKind.RETURN_STMT or kind == NodeKind.EXTENDED_RETURN_STMT or kind == NodeKind.REQUEUE_STMT:
        return find_returned_construct(statement)
    return NULL_NODE


def get_handlers(handled_statements: Node) -> list[Node]:
    """Return the exception handlers of `handled_statements`, without the pragmas between them."""
    return [node for node in handled_statements.f_exceptions.children if node.kind == NodeKind.EXCEPTION_HANDLER]


def is_others_handler(handler: Node) -> bool:
    return any(choice.kind == NodeKind.OTHERS_DESIGNATOR for choice in handler.f_handled_exceptions.children)


def find_exception(name: Node, tables: SemanticTables) -> Entity | None:
    """Return the exception that `name` denotes, through renamings; None if it does not resolve."""
    entity = find_denoted_entity(name, tables) if name.is_present else None
    visited: list[Entity] = []
    while entity is not None and entity.kind == EntityKind.EXCEPTION and entity not in visited:
        renamed_name = entity.decl.get_field(fields.RENAMES).f_renamed_object
        if not renamed_name.is_present:
            return get_first_part(entity)
        visited.append(entity)
        entity = find_denoted_entity(renamed_name, entity.scope.tables)
    return None


def handles_exception(handler: Node, exception: Entity, tables: SemanticTables) -> bool:
    """Return whether a choice of `handler` covers `exception` (RM 11.2(6))."""
    return is_others_handler(handler) or any(
        find_exception(choice, tables) is exception for choice in handler.f_handled_exceptions.children
    )
