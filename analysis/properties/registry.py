"""Registration and lookup of the functions that implement node properties.

    @node_property("p_is_formal")
    def is_formal(decl: BasicDecl) -> bool:
        '''The public docstring.'''

The first annotation names the class, or a union of classes, that gets the member. After a change of name, signature
or docstring, run scripts/generate.py. Defaults must be literals. Node arguments are already validated: not stale, of
the annotated class and in the node's context. A function with no result raises PropertyEvaluationError.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def node_property[Function: Callable[..., Any]](name: str) -> Callable[[Function], Function]:
    """Mark a function as the implementation of the node attribute `name`."""
    return lambda function: function


def node_method[Function: Callable[..., Any]](name: str) -> Callable[[Function], Function]:
    """Mark a function as the implementation of the node method `name`."""
    return node_property(name)


def import_property_function(qualified_name: str) -> Any:
    """Return the property function "module.name". A module is imported on first use of one of its properties."""
    module, _, name = qualified_name.rpartition(".")
    return getattr(import_module(f"adalyze.analysis.properties.{module}"), name)
