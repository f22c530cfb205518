"""The enumerations of the binding graph. Each member is a string equal to its name, without a trailing underscore."""

from enum import auto

from adalyze.syntax.enums import _NameEnum


class ReferenceKind(_NameEnum):
    """How a reference uses the entity that it denotes."""

    read = auto()
    write = auto()
    call = auto()
    dispatching_call = auto()
    access = auto()
    type = auto()
    with_ = "with"
    use = auto()
    instantiation = auto()
    generic_actual = auto()
    renaming = auto()
    completion = auto()
    end_label = auto()
    prefix = auto()
    selector = auto()
    raise_ = "raise"
    handle = auto()
    jump = auto()
    mention = auto()


class Namespace(_NameEnum):
    """The category of a definition. The last four are for language-defined identifiers, which have no declaration."""

    object = auto()
    component = auto()
    type = auto()
    subprogram = auto()
    package = auto()
    exception = auto()
    label = auto()
    attribute = auto()
    pragma = auto()
    aspect = auto()
    word = auto()


class CallKind(_NameEnum):
    """The mechanism by which a caller can invoke a callee."""

    call = auto()
    dispatching_call = auto()
    access = auto()
    indirect = auto()
    renaming = auto()
    instance = auto()
    actual = auto()
