"""The preconditions of built-in rules. The dispatcher tests them before it creates a public node."""

from collections.abc import Callable

from adalyze.syntax.node import Node

type Precondition = Callable[[Node], bool]


def requires[Function](precondition: Precondition) -> Callable[[Function], Function]:
    """Return a decorator, to put below `rule`, that restricts the rule to the nodes that satisfy `precondition`.

    A compiled precondition costs a tenth of a call of a rule, and is evaluated once for all rules that share it.
    """

    def set_precondition(function: Function) -> Function:
        vars(function)["precondition"] = precondition
        return function

    return set_precondition


def find_precondition(function: object) -> Precondition | None:
    return getattr(function, "precondition", None)
