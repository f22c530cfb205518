"""The position of a field among the children of each node kind that has it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import mypyc_attr, u8

from adalyze.syntax.kinds import NODE_KINDS, NodeKind

NO_SUCH_FIELD: Final = 255


@final
@mypyc_attr(acyclic=True)
class Field:
    """`distances` maps a kind code to the number of children after this field, or to NO_SUCH_FIELD."""

    def __init__(self, name: str, kinds_by_distance: dict[int, list[NodeKind]]) -> None:
        self.name = name
        self.distances = vec[u8]([NO_SUCH_FIELD] * len(NODE_KINDS))
        for distance, kinds in kinds_by_distance.items():
            for kind in kinds:
                self.distances[kind] = distance
