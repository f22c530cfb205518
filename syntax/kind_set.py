"""Sets of node kinds, for membership tests and tree searches."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr, u8

from adalyze.syntax.kinds import NODE_KINDS, NodeKind


@final
@mypyc_attr(acyclic=True)
class KindSet:
    """An immutable set of node kinds. `flags` is indexed by code."""

    def __init__(self, *members: NodeKind) -> None:
        self.members = list(members)
        self.codes = vec[i64]()
        self.flags = vec[u8]([0] * len(NODE_KINDS))
        for kind in members:
            code: i64 = kind
            self.codes = append(self.codes, code)
            self.flags[code] = 1

    def __contains__(self, kind: NodeKind) -> bool:
        code: i64 = kind
        return self.flags[code] != 0

    def __or__(self, other: KindSet) -> KindSet:
        return KindSet(*self.members, *[kind for kind in other.members if kind not in self])


def create_kind_range(first: NodeKind, last: NodeKind) -> KindSet:
    return KindSet(*NODE_KINDS[first : last + 1])
