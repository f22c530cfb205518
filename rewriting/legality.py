"""The verifier's access to the legality rules. They are in checks/, a higher layer, so the public API installs them."""

from typing import Protocol
lazy from collections.abc import Callable, Iterable

lazy from adalyze.analysis.unit import AnalysisUnit
lazy from adalyze.lexer.positions import SlocRange


class LegalityError(Protocol):
    """The part of a Finding that the verifier reads."""

    @property
    def rule(self) -> str: ...
    @property
    def sloc_range(self) -> SlocRange: ...
    @property
    def message(self) -> str: ...


_error_finders: list[Callable[[AnalysisUnit], Iterable[LegalityError]]] = []


def install_error_finder(error_finder: Callable[[AnalysisUnit], Iterable[LegalityError]]) -> None:
    _error_finders.append(error_finder)


def find_errors(unit: AnalysisUnit) -> list[LegalityError]:
    [error_finder] = _error_finders
    return list(error_finder(unit))
