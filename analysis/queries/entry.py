"""The entry point of all queries. It owns the recursion depth and the clean-up after an exception.

    with Query(get_node_program(node)):
        entity = find_denoted_entity(node, get_tree_tables(node))

Each operation of a client opens a query. So does each step whose PropertyError the client catches in order to continue,
with the `try` around the `with`. Queries nest.
"""

from collections.abc import Callable
from types import TracebackType
from typing import Any, final

from adalyze.analysis.context import get_program
from adalyze.analysis.core.model.program import Program
from adalyze.analysis.core.model.tables import SemanticTables
from adalyze.lexer.errors import PropertyError, PropertyEvaluationError
from adalyze.syntax.forwarding import PropertyEvaluator
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import NodeHandle, get_node_shared_state, get_shared_state, unwrap


@final
class Query:
    """Restores the recursion depth of `program` on exit, and discards its results if an exception interrupted them."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.depth = program.depth

    def __enter__(self) -> Program:
        return self.program

    def __exit__(
        self, error_type: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self.program.depth = self.depth
        if error is not None:
            _clean_up(self.program, error)


def _clean_up(program: Program, error: BaseException) -> None:
    if not isinstance(error, (PropertyError, GeneratorExit)):
        # KeyboardInterrupt, or an exception in a user's provider or handler, can leave a table incomplete.
        program.discard_results()
        if isinstance(error, RecursionError):
            raise PropertyEvaluationError("the code is nested too deeply") from None


@final
class QueryEvaluator(PropertyEvaluator):
    """Evaluates each property as a query. `functions` caches the results of `load_function`, by "module.name"."""

    def __init__(self, functions: dict[str, Callable[..., Any]], load_function: Callable[[str], Any]) -> None:
        self._functions = functions
        self._load_function = load_function

    def evaluate(self, function: str, node: NodeHandle, arguments: tuple[object, ...]) -> Any:
        implementation = self._functions.get(function)
        if implementation is None:
            implementation = self._functions[function] = self._load_function(function)
        program = get_public_node_program(node)
        # The equivalent of `with Query(program)`, without its cost for each of millions of calls.
        depth = program.depth
        try:
            if len(arguments) == 1:
                return implementation(node, arguments[0])
            return implementation(node, *arguments)
        except BaseException as error:
            program.depth = depth
            _clean_up(program, error)
            raise


def get_node_program(node: Node) -> Program:
    """The program that analyses the tree of `node`."""
    program = get_shared_state(node.tree).program
    return program if isinstance(program, Program) else get_program(node.tree.unit.context)


def get_public_node_program(node: NodeHandle) -> Program:
    """The same as `get_node_program(unwrap(node))`, but faster."""
    program = get_node_shared_state(node).program
    return program if isinstance(program, Program) else get_node_program(unwrap(node))


def get_tree_tables(node: Node) -> SemanticTables:
    """The tables of the tree of `node`, outside any generic instance."""
    return get_node_program(node).get_tables(node.tree)
