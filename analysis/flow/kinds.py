"""The enumerations of flow analysis. Each member is a string equal to its name, without a trailing underscore."""

from enum import auto

from adalyze.syntax.enums import _NameEnum


class EffectKind(_NameEnum):
    """The category of a side effect."""

    write = auto()
    indirect_write = auto()
    allocation = auto()
    raise_ = "raise"
    tasking = auto()
    external = auto()
    linking = auto()
    unknown = auto()


class StepKind(_NameEnum):
    """The role of a vertex of a control-flow graph."""

    entry = auto()
    exit = auto()
    exceptional_exit = auto()
    declaration = auto()
    statement = auto()
    condition = auto()
    iteration = auto()
    dispatch = auto()
    handler = auto()
    return_ = "return"


class EdgeKind(_NameEnum):
    """The reason why control passes from one step to another."""

    next = auto()
    true = auto()
    false = auto()
    alternative = auto()
    jump = auto()
    exception = auto()
