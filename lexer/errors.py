"""The exceptions that adalyze raises."""


class AdalyzeError(Exception):
    """The base class of adalyze's exceptions."""


class PropertyError(AdalyzeError):
    """A property cannot be evaluated, usually because the code is illegal or a unit is missing."""


class PropertyEvaluationError(PropertyError):
    """Raised inside a property with only the reason; `call_property` adds the node and its location."""


class PreconditionFailure(AdalyzeError):
    """The arguments of a call violate its precondition."""


class StaleReferenceError(AdalyzeError):
    """A node or token was used after its unit had been reloaded."""


StaleReference = StaleReferenceError


class InvalidUnitNameError(AdalyzeError):
    """A string is not a valid Ada unit name."""


class ProjectError(AdalyzeError):
    """A project cannot be loaded, or does not support the requested operation."""


class InvalidProject(ProjectError):
    """A project file is missing or has errors."""


class UnsupportedViewError(ProjectError):
    """The requested projects cannot share one context, as when two aggregated projects define the same unit."""


class UnknownCharset(AdalyzeError):
    """A charset name is not recognized."""


class FileReadError(AdalyzeError):
    """A configuration file of the analysis cannot be read."""


class NativeException(AdalyzeError):
    """Libadalang's exception for an internal failure. Scripts may catch it; adalyze does not raise it."""
