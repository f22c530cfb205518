"""Calls the rules that are written on the `rule` decorator, with one traversal of a unit for all of them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, final

from adalyze.analysis.context import get_program
from adalyze.analysis.queries.entry import Query
from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks.preconditions import Precondition, find_precondition
from adalyze.checks.rule_failures import RuleFailure, create_failure
from adalyze.checks.rules import RuleRun, Violation
from adalyze.checks.selection import RuleInstance
from adalyze.lexer.positions import NULL_SLOC_RANGE, SlocRange
from adalyze.syntax.ada_node import AdaNode, get_class_kinds
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NODE_KINDS
from adalyze.syntax.node import NULL_NODE, Node, get_root
from adalyze.syntax.token import Token, create_sloc_range, get_token_tree
from adalyze.syntax.tree import Tree
from adalyze.syntax.wrapping import NodeHandle, get_tree, unwrap, wrap


@final
class _CachedTest:
    """A precondition, with its result for the last node."""

    def __init__(self, precondition: Precondition) -> None:
        self._precondition = precondition
        self._node = NULL_NODE
        self._result = False

    def accepts_node(self, node: Node) -> bool:
        if node is not self._node:
            self._result = self._precondition(node)
            self._node = node
        return self._result


@final
class BoundRule:
    """The function of `instance` with its arguments, and the attributes that each of its findings needs."""

    def __init__(self, instance: RuleInstance, run: RuleRun, test: _CachedTest | None) -> None:
        self.test = test
        rule = instance.rule
        defaults = {parameter.keyword: parameter.default for parameter in rule.parameters.values()}
        # A partial with keywords costs as much as a typical rule, so an argument that equals its default is left out.
        arguments = {key: value for key, value in instance.arguments.items() if value is not defaults[key]}
        if rule.run_keyword:
            arguments[rule.run_keyword] = run
        self.function: Callable[[Any], Any] = partial(rule.function, **arguments) if arguments else rule.function
        self.instance = instance
        self.name = rule.name
        self.severity = instance.severity
        self.language = instance.language
        self.is_bug_finder = instance.is_builtin and "bugs" in rule.groups


@final
class RuleReport:
    """One result of a rule. `violation` is None unless the rule produced a Violation."""

    def __init__(self, rule: BoundRule, sloc_range: SlocRange, message: str, violation: Violation | None) -> None:
        self.rule = rule
        self.sloc_range = sloc_range
        self.message = message
        self.violation = violation


@final
class Dispatcher:
    """The rules of `instances` by the kinds of node that they check."""

    def __init__(self, instances: Sequence[RuleInstance], run: RuleRun) -> None:
        self._unit_rules: list[BoundRule] = []
        self._rules_by_code: list[list[BoundRule]] = [[] for _ in NODE_KINDS]
        tests: dict[Precondition, _CachedTest] = {}
        for instance in instances:
            precondition = find_precondition(instance.rule.function)
            test = None if precondition is None else tests.setdefault(precondition, _CachedTest(precondition))
            bound_rule = BoundRule(instance, run, test)
            if AnalysisUnit in instance.rule.classes:
                self._unit_rules.append(bound_rule)
            node_classes = [node_class for node_class in instance.rule.classes if issubclass(node_class, AdaNode)]
            for kind in {kind for node_class in node_classes for kind in get_class_kinds(node_class).members}:
                self._rules_by_code[kind].append(bound_rule)
        self._kinds = KindSet(*[kind for kind in NODE_KINDS if self._rules_by_code[kind]])

    def run_rules(self, unit: AnalysisUnit) -> tuple[list[RuleReport], list[RuleFailure]]:
        """Return the reports on `unit`, and the failures. Raises RuleError if a user's rule has a defect."""
        run = _UnitRun(unit)
        root = get_root(get_tree(unit))
        if root.is_present:
            run.apply_rules(self._unit_rules, NULL_NODE)
            for node in [root, *root.find_descendants(self._kinds)]:
                run.apply_rules(self._rules_by_code[node.code], node)
        return run.reports, run.failures


@final
class _UnitRun:
    def __init__(self, unit: AnalysisUnit) -> None:
        self._unit = unit
        self._tree: Tree = get_tree(unit)
        self._query = Query(get_program(unit.context))
        self.reports: list[RuleReport] = []
        self.failures: list[RuleFailure] = []

    def apply_rules(self, rules: list[BoundRule], node: Node) -> None:
        """Call `rules` with the public node of `node`, or with the unit if `node` is NULL_NODE."""
        subject: Any = None if node.is_present else self._unit
        for rule in rules:
            try:
                # A Query for each call would cost as much as a typical rule, so only an exception enters it.
                try:
                    if rule.test is not None and not rule.test.accepts_node(node):
                        continue
                    if subject is None:
                        subject = wrap(node)
                    result = rule.function(subject)
                    if result is None:
                        continue
                    if isinstance(result, str) or type(result) is Violation:
                        self._add_report(rule, subject, result)
                    elif result:
                        for item in result:
                            self._add_report(rule, subject, item)
                except BaseException:
                    with self._query:
                        raise
            except Exception as error:
                self.failures.append(create_failure(rule.instance, subject or wrap(node), self._unit, error))

    def _add_report(self, rule: BoundRule, subject: object, result: Any) -> None:
        violation: Violation | None = None
        location: object
        message: object
        if isinstance(result, str):
            location, message = subject if isinstance(subject, NodeHandle) else NULL_SLOC_RANGE, result
        elif isinstance(result, Violation):
            location, message, violation = result.location, result.message, result
        elif isinstance(result, (tuple, list)) and len(result) == 2:
            location, message = result[0], result[1]
        else:
            location = message = None
        if not isinstance(message, str) or not isinstance(location, (NodeHandle, Token, SlocRange)):
            raise TypeError(f"a rule must produce a message, a (node, message) pair or a Violation, not {result!r}")
        self.reports.append(RuleReport(rule, self._get_sloc_range(location), message, violation))

    def _get_sloc_range(self, location: object) -> SlocRange:
        if isinstance(location, NodeHandle):
            node = unwrap(location)
            if node.tree is self._tree:
                start, end = node.span
                return create_sloc_range(node.tree.tokens, start, end)
        elif isinstance(location, SlocRange):
            return location
        elif isinstance(location, Token) and get_token_tree(location) is self._tree:
            return location.sloc_range
        raise ValueError(f"{location!r} is not in the unit that is being checked")
