"""The parameters of the target that determine layouts."""

from typing import NamedTuple

from adalyze.analysis.queries.model import Entity
from adalyze.analysis.queries.static import NotStaticError
lazy from adalyze.analysis.context import get_target


class TargetParameters(NamedTuple):
    """The fields are those of `gcc -gnatet`, and their defaults are those of x86-64."""

    bits_be: int = 0
    bits_per_unit: int = 8
    bits_per_word: int = 64
    double_float_alignment: int = 0
    double_scalar_alignment: int = 0
    int_size: int = 32
    long_long_long_size: int = 128
    maximum_alignment: int = 16
    pointer_size: int = 64
    short_enums: int = 0
    strict_alignment: int = 0

    def get_scalar_alignment(self, object_size: int) -> int:
        """Return the default alignment in bits of a scalar of `object_size` bits."""
        limit = self.double_scalar_alignment or self.maximum_alignment
        return min(object_size & -object_size, 8 * limit)


def get_target_parameters(entity: Entity) -> TargetParameters:
    """Return the parameters of the context that contains `entity`."""
    information = get_target(entity.scope.tables.tree.unit.context)
    figures = {} if information is None else {name.lower(): value for name, value in information.figures.items()}
    target = TargetParameters(**{name: figures[name] for name in TargetParameters._fields if name in figures})
    if target.bits_per_unit != 8 or target.double_float_alignment:
        raise NotStaticError("layouts require a target with Bits_Per_Unit 8 and Double_Float_Alignment 0")
    return target
