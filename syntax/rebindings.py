"""Rebindings: the chain of generic instantiations and derived types in whose context a node is interpreted."""

from itertools import count
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from adalyze.syntax.node import Node
from adalyze.syntax.tree import Tree

_SERIAL_NUMBERS: Final = count(1)


@final
@mypyc_attr(acyclic=True)
class Rebindings:
    """`site` is an instantiation or the declaration of a derived type; `outer` is the rebindings of the site.

    Rebindings consist of syntax alone, so they remain valid when other units are reloaded. They are interned.
    """

    def __init__(self, site: Node, outer: Rebindings | None) -> None:
        self.site = site
        self.outer = outer
        self.serial_number: i64 = next(_SERIAL_NUMBERS)

    @property
    def stale_tree(self) -> Tree | None:
        """The tree of a site whose unit has been reloaded, if there is one."""
        rebindings: Rebindings | None = self
        while rebindings is not None:
            if rebindings.site.tree.is_stale:
                return rebindings.site.tree
            rebindings = rebindings.outer
        return None

    def get_instantiations(self) -> list[Rebindings]:
        """Return the links of this chain whose site is an instantiation, innermost first."""
        links: list[Rebindings] = []
        rebindings: Rebindings | None = self
        while rebindings is not None:
            if rebindings.site.is_generic_instantiation:
                links.append(rebindings)
            rebindings = rebindings.outer
        return links
