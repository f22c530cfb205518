"""Memoization of results that depend only on the text of one unit."""

from collections.abc import Callable
from functools import wraps
from typing import cast

from adalyze.syntax.node import Node
lazy from adalyze.analysis.unit import get_memoized_results


def memoize_per_node[Result](function: Callable[[Node], Result]) -> Callable[[Node], Result]:
    """Cache the result of `function` for each node until its unit is reloaded. `function` must read no other unit."""

    @wraps(function)
    def get_memoized_result(node: Node) -> Result:
        cache = cast("dict[object, Result]", get_memoized_results(node.tree.unit))
        key = function, node.row
        if key not in cache:
            cache[key] = function(node)
        return cache[key]

    return get_memoized_result
