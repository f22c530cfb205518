"""Replaces the matches of a pattern by a template."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from adalyze.analysis.context import AnalysisContext, get_program
from adalyze.analysis.queries.entry import Query
from adalyze.rewriting.change import Change
from adalyze.rewriting.errors import OnSkip, Reason, RefactoringError, ignore, raise_if_reasons
from adalyze.rewriting.patterns.qualification import collect_library_symbols, qualify_symbols, select_hidden_symbols
from adalyze.rewriting.patterns.searching import Match, Pattern, search
from adalyze.rewriting.patterns.substitution import (
    MatchTemplate,
    get_copied_ranges,
    get_token_range,
    parse_match_template,
    replace_match,
)
from adalyze.rewriting.required_units import find_named_units, select_required_units
from adalyze.rewriting.rewrite import Rewrite
from adalyze.rewriting.scopes import Scope
from adalyze.rewriting.verification.bulk import create_safe_change
from adalyze.rewriting.verification.violations import Intent, parse_allowances
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import unwrap


def replace(
    scope: Scope,
    pattern: Pattern | str,
    template: str,
    *,
    check: bool = True,
    allow: Iterable[str] = (),
    on_skip: OnSkip | None = None,
) -> Change:
    """Replace each match of `pattern` in `scope` by `template`, which may use the pattern's metavariables.

    An empty `template` removes the match. Matches inside a capture are replaced too. Each unit receives the with
    clauses that the template's full names require. A match that fails `Change.verify` with `allow` is skipped, and is
    passed to `on_skip` and listed in the result's `skipped`. With `check=False`, the result only has to parse.

    Raises PatternError for an invalid pattern or template. Without `on_skip`, raises RefactoringError if every match
    is skipped.
    """
    allowances = parse_allowances(allow)
    compiled_pattern = Pattern(pattern) if isinstance(pattern, str) else pattern
    parsed_template = parse_match_template(template, compiled_pattern)
    matches = list(_iter_surviving_matches(search(scope, compiled_pattern), parsed_template))
    if not matches:
        return Change()
    context = matches[0].node.unit.context
    replacer = MatchReplacer(context, compiled_pattern, template)
    replacements: dict[Match, Callable[[Rewrite], None]] = {}
    rejected: list[Reason] = []
    for match in matches:
        try:
            replacements[match] = replacer.prepare_replacement(match)
        except RefactoringError as error:
            if not check:
                raise
            rejected += (reason._replace(message=f"skipped: {reason.message}") for reason in error.reasons)

    def create_change(selected_matches: list[Match]) -> Change:
        rewrite = context.rewrite()
        for match in selected_matches:
            replacements[match](rewrite)
        return rewrite.finish()

    if not check:
        return create_change(matches)
    intent = Intent(
        allowances, removed_nodes=frozenset(node for match in matches for node in iter_literal_nodes(match))
    )
    items = {match: [unwrap(node) for node in match.nodes] for match in replacements}
    change = create_safe_change(context, items, create_change, on_skip or ignore, intent, rejected)
    if on_skip is None and not change:
        raise_if_reasons(reason._replace(message=reason.message.removeprefix("skipped: ")) for reason in change.skipped)
    return change


class MatchReplacer:
    """Records the replacement of single matches of `pattern` in `context` by `template`. Raises PatternError."""

    def __init__(self, context: AnalysisContext, pattern: Pattern, template: str) -> None:
        names = parse_match_template(template, pattern).names
        self._program = get_program(context)
        self._required_units = find_named_units(context, names)
        self._library_symbols = collect_library_symbols(context, names, pattern.text)
        self._get_template = cache(lambda symbols: parse_match_template(qualify_symbols(template, symbols), pattern))

    def prepare_replacement(self, match: Match) -> Callable[[Rewrite], None]:
        """Return a function that records the edits for `match`, with its with clauses. Raises RefactoringError."""
        with Query(self._program):
            hidden_symbols = select_hidden_symbols(self._library_symbols, unwrap(match.node))
            unit_names = select_required_units(match.node, self._required_units, hidden_symbols)

        def record_edits(rewrite: Rewrite) -> None:
            replace_match(rewrite, match, self._get_template(hidden_symbols))
            for unit_name in unit_names:
                rewrite.add_with_clause(match.node, unit_name)

        return record_edits


def iter_literal_nodes(match: Match) -> Iterator[Node]:
    """Yield the nodes of `match` that the pattern spells out. Their replacement is what its author asks for."""
    captures = (
        node for capture in match.captures.values() for node in (capture if isinstance(capture, list) else [capture])
    )
    captured_nodes = {unwrap(node) for node in (*captures, *match.wildcard_nodes)}
    worklist = [unwrap(node) for node in match.nodes]
    while worklist:
        node = worklist.pop()
        if node.is_present and node not in captured_nodes:
            yield node
            worklist += node.children


def _iter_surviving_matches(matches: Iterable[Match], template: MatchTemplate) -> Iterator[Match]:
    """Yield `matches`, except nested ones that are outside every capture that `template` uses."""
    enclosing_matches: list[Match] = []
    for match in matches:
        first, last = get_token_range(match.nodes)
        while enclosing_matches and (
            enclosing_matches[-1].node.unit is not match.node.unit
            or get_token_range(enclosing_matches[-1].nodes)[1] < first
        ):
            enclosing_matches.pop()
        if not enclosing_matches or any(
            start <= first and last <= end for start, end in get_copied_ranges(enclosing_matches[-1], template)
        ):
            enclosing_matches.append(match)
            yield match
