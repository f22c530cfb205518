"""Searches of the ancestors of many nodes, in time that is linear in the size of the tree."""

from collections.abc import Callable

import adalyze as ada


class InheritedValues[Value]:
    """The first result of `find_own_value` that is not None, for a node and then for each of its ancestors."""

    def __init__(self, find_own_value: Callable[[ada.AdaNode], Value | None]) -> None:
        self._find_own_value = find_own_value
        self._values: dict[ada.AdaNode | None, Value | None] = {None: None}

    def find_value(self, node: ada.AdaNode) -> Value | None:
        path: list[ada.AdaNode] = []
        ancestor: ada.AdaNode | None = node
        while ancestor is not None and ancestor not in self._values:
            if (own_value := self._find_own_value(ancestor)) is not None:
                self._values[ancestor] = own_value
            else:
                path.append(ancestor)
                ancestor = ancestor.parent
        value = self._values[ancestor]
        self._values.update(dict.fromkeys(path, value))
        return value
