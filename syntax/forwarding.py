"""Dispatch from a p_ member to its property function, without importing the analysis layer."""

import os
from collections.abc import Callable
from typing import Any, Final

from adalyze.lexer.errors import PreconditionFailure, PropertyError, PropertyEvaluationError
from adalyze.syntax.wrapping import NodeHandle, unwrap


class VerbatimPropertyError(PropertyEvaluationError):
    """Its message reaches the caller without a location, because Libadalang scripts compare it exactly."""


class PropertyEvaluator:
    """Implemented by the analysis layer."""

    def evaluate(self, function: str, node: NodeHandle, arguments: tuple[object, ...]) -> Any:
        raise NotImplementedError


_factories: Final[list[Callable[[], PropertyEvaluator]]] = []
_evaluators: Final[list[PropertyEvaluator]] = []


def install_evaluator_factory(factory: Callable[[], PropertyEvaluator]) -> None:
    """`factory` is called when the first property is evaluated, so that parsing alone imports no resolver."""
    _factories.append(factory)


def call_property(node: NodeHandle, member: str, function: str, arguments: tuple[object, ...]) -> Any:
    """Call the property `function` ("module.name") on `node`. `member` is its public name, for error messages."""
    unwrap(node)
    if not _evaluators:
        _evaluators.append(_factories[0]())
    try:
        return _evaluators[0].evaluate(function, node, arguments)
    except VerbatimPropertyError as verbatim_error:
        public_error = PropertyError(str(verbatim_error))
        public_error.add_note(str(_create_property_error(node, member, "raised here")))
        raise public_error from None
    except PropertyError as error:
        raise _create_property_error(node, member, str(error)) from (
            None if isinstance(error, PropertyEvaluationError) else error
        )


def _create_property_error(node: Any, member: str, reason: str) -> PropertyError:
    location = f"{os.path.basename(unwrap(node).tree.filename)}:{node.sloc_range.start}"
    return PropertyError(f"{location}: {member} of {node!r}: {reason}")


def check_node_argument[Argument](
    node: Any, member: str, value: Argument, class_name: str, is_optional: bool
) -> Argument:
    """Return `value` after checking that it is a non-stale instance of `class_name` in the context of `node`."""
    argument: Any = value
    if argument is None:
        if not is_optional:
            raise _create_property_error(node, member, f"expected a {class_name} argument, not None")
    elif not any(base.__name__ == class_name for base in type(argument).__mro__):
        raise TypeError(f"{member} expects a {class_name}, not {type(argument).__name__}")
    elif argument.unit.context is not node.unit.context:
        raise PreconditionFailure(f"{member}: {argument!r} and {node!r} belong to different contexts")
    return value
