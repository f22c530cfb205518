"""The `rule` decorator, on which both the built-in optional rules and users' rules are written."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from inspect import cleandoc
from typing import Any

import attrs

from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks import catalogue
from adalyze.checks.findings import Severity
from adalyze.lexer.errors import AdalyzeError
from adalyze.lexer.positions import SlocRange
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.token import Token
lazy from adalyze.checks.rule_parameters import RuleParameter, read_parameters
lazy from adalyze.rewriting.change import Change
lazy from adalyze.rewriting.rewrite import Rewrite
lazy from adalyze.rewriting.text_edits import TextEdit

type ViolationLocation = AdaNode | Token | SlocRange
type FixFunction = Callable[[Rewrite], Change | Iterable[TextEdit] | None]
type RuleResult = str | tuple[ViolationLocation, str] | Violation
type RuleFunction = Callable[..., Iterable[RuleResult] | str | Violation | None]


class RuleError(AdalyzeError):
    """A rule's name or parameter is invalid, a rule file cannot be loaded, or a rule raised an exception."""


@attrs.frozen
class Violation:
    """What a rule yields to report `location` with more than a message.

    `fix` is called only if fixes are requested. It records edits in the Rewrite that it receives, or returns a Change
    or the TextEdits of the checked unit. It raises RefactoringError to offer no fix.
    """

    location: ViolationLocation
    message: str
    fix: FixFunction | None = None
    #: A one-line description of the fix, suitable for a menu.
    fix_title: str = attrs.field(default="", kw_only=True)
    #: Whether the fix can change what the program does. Only `--unsafe-fixes` applies such a fix.
    is_unsafe: bool = attrs.field(default=False, kw_only=True)
    #: The kinds of difference that the fix intends, as for `Change.verify`.
    allow: Sequence[str] = attrs.field(default=(), kw_only=True)
    #: The calls, statements and declarations that the fix deletes although they have side effects.
    removed: Sequence[AdaNode] = attrs.field(default=(), kw_only=True)
    #: Related nodes, each with its message.
    notes: Sequence[tuple[AdaNode, str]] = attrs.field(default=(), kw_only=True)
    #: The value by which a parametric GNATcheck exemption selects this violation, such as the name of a pragma.
    tag: str = attrs.field(default="", kw_only=True)


class RuleRun:
    """One run of the checks. A rule that has a keyword parameter of this type can look at all checked units."""

    def __init__(self, load_units: Callable[[], Iterable[AnalysisUnit]]) -> None:
        self._load_units = load_units
        self._results: dict[object, Any] = {}

    @cached_property
    def units(self) -> list[AnalysisUnit]:
        """The units that the run checks."""
        return list(self._load_units())

    def get_cached[Result](self, function: Callable[[list[AnalysisUnit]], Result]) -> Result:
        """Return `function(self.units)`, which is computed once per run and process."""
        if function not in self._results:
            self._results[function] = function(self.units)
        result: Result = self._results[function]
        return result


@attrs.frozen
class Rule:
    """A rule, created by the `rule` decorator."""

    name: str
    severity: Severity
    description: str
    classes: tuple[type[AdaNode] | type[AnalysisUnit], ...]
    function: RuleFunction
    groups: tuple[str, ...] = ()
    #: The function's whole docstring, in Markdown.
    documentation: str = ""
    validate: Callable[..., object] | None = None
    has_fix: bool = False
    #: The file from which `load_rules` read the rule, if any.
    source_file: str = ""

    @cached_property
    def parameters(self) -> dict[str, RuleParameter]:
        """The configurable parameters, by name."""
        return {name: value for name, value in read_parameters(self.function).items() if value.type is not RuleRun}

    @cached_property
    def run_keyword(self) -> str:
        """The name of the function's RuleRun parameter, or "" if it has none."""
        return next((value.keyword for value in read_parameters(self.function).values() if value.type is RuleRun), "")


def rule(
    *classes: type[AdaNode] | type[AnalysisUnit],
    name: str | None = None,
    severity: Severity | str = Severity.warning,
    groups: Iterable[str] = (),
    validate: Callable[..., object] | None = None,
    has_fix: bool = False,
) -> Callable[[RuleFunction], Rule]:
    """Return a decorator that creates a Rule from a function, which is called with each node of `classes`.

    With the class AnalysisUnit, it is called once for each file. The function returns or yields messages. To report
    another node, a token or a SlocRange, it yields `(location, message)`; to offer a fix, a Violation. Its keyword-only
    parameters can be set in the configuration. `validate` is called once with all their values, and raises ValueError
    to reject them.

    `name` defaults to the function's name, with hyphens for underscores. The rule's description is the first line of
    the function's docstring, and its findings have `severity`. Each name in `groups` selects it too. `has_fix` marks it
    as fixable in the list of rules.
    """
    if not classes or not all(
        isinstance(value, type) and issubclass(value, (AdaNode, AnalysisUnit)) for value in classes
    ):
        raise TypeError(
            f"name the classes of the nodes to check, as in @adalyze.rule(adalyze.GotoStmt), not {classes!r}"
        )

    def create_rule(function: RuleFunction) -> Rule:
        rule_name = name or function.__name__.replace("_", "-").lower()
        validate_rule_name(rule_name)
        documentation = cleandoc(function.__doc__ or "").strip() or rule_name
        group_names = (groups,) if isinstance(groups, str) else tuple(groups)
        description = documentation.partition("\n")[0]
        return Rule(
            rule_name, Severity(severity), description, classes, function, group_names, documentation, validate, has_fix
        )

    return create_rule


def validate_rule_name(name: str) -> None:
    """Raise RuleError if a new rule cannot be called `name`."""
    if name in catalogue.ERRORS or name in catalogue.WARNINGS:
        raise RuleError(f'"{name}" is the name of a built-in rule')
    if not re.fullmatch(r"[a-z0-9][a-z0-9.-]*", name):
        raise RuleError(f'invalid rule name "{name}": use lower-case letters, digits, dots and hyphens')
