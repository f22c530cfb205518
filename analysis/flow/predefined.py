"""Which subprograms of the run-time library have no side effect. Their bodies are not analysed."""

import re

from adalyze.analysis.queries.model import Entity, TypeKind
from adalyze.analysis.queries.subprograms import get_parameter_type, get_profile
from adalyze.analysis.queries.types import get_type_kind

# The subprograms of these units change nothing but their own `out` and `in out` parameters.
_PURE_UNITS = re.compile(
    r"""standard | interfaces | interfaces\.c | system | system\.storage_elements | ada\.unchecked_conversion
    | ada\.tags | ada\.finalization | ada\.(wide_)*characters\..* | ada\.strings\.(?!text_buffers).*
    | ada\.containers\.(?!.*queue).* | ada\.numerics\.(?!.*random).* | ada\.calendar\.arithmetic""",
    re.VERBOSE,
)
# The same holds for the functions of these units, except Clock.
_PURE_FUNCTION_UNITS = frozenset(("ada.calendar", "ada.real_time", "ada.exceptions", "ada.command_line"))


def is_pure_predefined(subprogram: Entity) -> bool:
    """Return whether the predefined `subprogram` has no side effect, apart from those of generic actuals."""
    unit_name = "" if subprogram.scope.unit is None else subprogram.scope.unit.name
    profile = get_profile(subprogram)
    if subprogram.symbol == "free" or any(
        get_type_kind(get_parameter_type(profile, index), None) == TypeKind.ACCESS_SUBPROGRAM
        for index in range(profile.parameter_count)
    ):
        return False
    if unit_name in _PURE_FUNCTION_UNITS:
        return profile.is_function and subprogram.symbol != "clock"
    return _PURE_UNITS.fullmatch(unit_name) is not None
