"""The public search API: Pattern, Match and `search`."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
lazy from difflib import get_close_matches

from adalyze.analysis.context import AnalysisContext, get_program, get_version
from adalyze.analysis.queries.entry import Query
from adalyze.analysis.queries.model import Type
from adalyze.lexer.positions import SlocRange
from adalyze.rewriting.patterns import name_matching
from adalyze.rewriting.patterns.matching import Matcher, Restriction
from adalyze.rewriting.patterns.metavariables import PatternError, PatternSource
from adalyze.rewriting.patterns.parsing import parse_pattern
from adalyze.rewriting.scopes import Scope, get_scope_roots
from adalyze.syntax import nodes
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import unwrap, wrap, wrap_all

type Kind = str | type[AdaNode] | tuple[type[AdaNode], ...]


class Match:
    """One occurrence of a pattern. `match["X"]` is the node that `$X` captured, or the list that `$$X` captured."""

    def __init__(
        self,
        matched: list[AdaNode],
        captures: dict[str, AdaNode | list[AdaNode]],
        wildcard_nodes: Sequence[AdaNode] = (),
    ) -> None:
        #: More than one if the pattern is a sequence of statements or declarations.
        self.nodes = matched
        #: Keyed by the upper-case names of the metavariables.
        self.captures = captures
        #: The nodes that `$_` and `$$_` matched.
        self.wildcard_nodes = wildcard_nodes

    @property
    def node(self) -> AdaNode:
        """The matched node, or the first node of a matched sequence."""
        return self.nodes[0]

    @property
    def sloc_range(self) -> SlocRange:
        """The range from the start of the first node to the end of the last."""
        return SlocRange(self.node.sloc_range.start, self.nodes[-1].sloc_range.end)

    @property
    def text(self) -> str:
        """The matched source text."""
        return get_sequence_text(self.nodes)

    def text_of(self, hole: str) -> str:
        """Return the source text that the metavariable named `hole` captured."""
        captured = self[hole]
        return get_sequence_text(captured if isinstance(captured, list) else [captured])

    def __getitem__(self, metavariable: str) -> AdaNode | list[AdaNode]:
        return self.captures[metavariable.lstrip("$").upper()]

    def __repr__(self) -> str:
        return f"<Match {self.node!r}>"


def get_sequence_text(sequence: list[AdaNode], max_length: int = sys.maxsize) -> str:
    """Return at most `max_length` characters of the source text of `sequence`.

    Arguments that are not adjacent are joined with commas.
    """
    if not sequence:
        return ""
    internal_nodes = [unwrap(node) for node in sequence]
    if any(
        following.first > previous.last + 2
        for previous, following in zip(internal_nodes, internal_nodes[1:], strict=False)
    ) or (len(internal_nodes) > 1 and internal_nodes[0].tree.tokens.get_spelling(internal_nodes[0].last + 1) == "."):
        return ", ".join(node.text for node in sequence)[:max_length]
    start, end = internal_nodes[0].span[0], internal_nodes[-1].span[1]
    return sequence[0].unit.text[start : min(end, start + max_length)]


class Pattern:
    """Ada text with metavariables: `$X` for one node, `$$XS` for any number of list items. Raises PatternError.

    The keyword arguments map metavariable names to restrictions. A value of `kinds` is a node class, its name, or
    several names ("IntLiteral|RealLiteral"). A value of `types` is the full name of a type or subtype, with "'Class" to
    include its descendants. A value of `where` is a predicate on the node. A restriction on `$$XS` applies to each
    item.
    """

    def __init__(
        self,
        text: str,
        *,
        kinds: Mapping[str, Kind] | None = None,
        types: Mapping[str, str] | None = None,
        where: Mapping[str, Callable[[AdaNode], bool]] | None = None,
    ) -> None:
        self.text = text
        source = PatternSource("pattern", text)
        self._parsed = parse_pattern(source)
        #: The upper-case name of each metavariable, and whether it is a sequence.
        self.metavariables: dict[str, bool] = {}
        for metavariable in self._parsed.metavariables.values():
            if (
                metavariable.name != "_"
                and self.metavariables.setdefault(metavariable.name, metavariable.is_sequence)
                != metavariable.is_sequence
            ):
                raise source.create_error(
                    metavariable.start, f"${metavariable.name} and $${metavariable.name} cannot share a name"
                )
        self._kinds = {
            self._resolve_metavariable(name): _resolve_node_classes(kind) for name, kind in (kinds or {}).items()
        }
        self._types = {self._resolve_metavariable(name): subtype for name, subtype in (types or {}).items()}
        self._where = {self._resolve_metavariable(name): predicate for name, predicate in (where or {}).items()}

    def __repr__(self) -> str:
        return f"Pattern({self.text!r})"

    def match(self, node: AdaNode) -> Match | None:
        """Return the match that consists of exactly `node`, or None."""
        return next((candidate for candidate in self.find_matches(node) if candidate.nodes == [node]), None)

    def _resolve_metavariable(self, name: str) -> str:
        metavariable = name.lstrip("$").upper()
        if metavariable not in self.metavariables:
            raise PatternError(f"cannot restrict ${metavariable}: the pattern has no such metavariable")
        return metavariable

    def _create_restrictions(self, context: AnalysisContext) -> dict[str, list[Restriction]]:
        restrictions: dict[str, list[Restriction]] = {}
        for metavariable, classes in self._kinds.items():
            restrictions.setdefault(metavariable, []).append(partial(_has_node_class, classes))
        for metavariable, subtype in self._types.items():
            restrictions.setdefault(metavariable, []).append(_create_type_restriction(context, metavariable, subtype))
        for metavariable, predicate in self._where.items():
            restrictions.setdefault(metavariable, []).append(partial(_satisfies_predicate, predicate))
        return restrictions

    def find_matches(self, root: AdaNode) -> list[Match]:
        """Return the matches at or under `root`, in source order."""
        return list(self.iter_matches([root]))

    def iter_matches(self, roots: Iterable[AdaNode]) -> Iterator[Match]:
        """Iterate over the matches of each of `roots` in turn. This is faster than a `find_matches` for each."""
        matcher, matcher_state = None, None
        for root in roots:
            context = root.unit.context
            # A reload between two roots invalidates the matcher's entities.
            state = context, get_version(context)
            with Query(get_program(context)):
                if matcher is None or state != matcher_state:
                    matcher, matcher_state = Matcher(context, self._parsed, self._create_restrictions(context)), state
                matches = self._collect_matches(matcher, root)
            yield from matches

    def _collect_matches(self, matcher: Matcher, root: AdaNode) -> list[Match]:
        matches = []
        for matched, captures in matcher.iter_matches(unwrap(root)):
            captured = {name: wrap_all(captures[name].nodes) for name in self.metavariables if name in captures}
            public_captures = {
                name: sequence if self.metavariables[name] or len(sequence) > 1 else sequence[0]
                for name, sequence in captured.items()
            }
            wildcard_nodes = [node for key, capture in captures.items() if key[0] == "_" for node in capture.nodes]
            matches.append(Match(wrap_all(matched), public_captures, wrap_all(wildcard_nodes)))
        return sorted(matches, key=lambda match: (unwrap(match.node).first, -unwrap(match.nodes[-1]).last))


def _resolve_node_classes(kind: Kind) -> tuple[type[AdaNode], ...]:
    if not isinstance(kind, str):
        return kind if isinstance(kind, tuple) else (kind,)
    classes_by_name = {name.lower(): getattr(nodes, name) for name in nodes.__all__}
    names = [name.strip() for name in kind.split("|")]
    for name in names:
        if name.lower() not in classes_by_name:
            suggestions = [
                classes_by_name[similar_name].__name__
                for similar_name in get_close_matches(name.lower(), classes_by_name, 1)
            ]
            raise PatternError(
                f'"{name}" is not a node class' + "".join(f": did you mean {suggestion}?" for suggestion in suggestions)
            )
    return tuple(classes_by_name[name.lower()] for name in names)


def _has_node_class(classes: tuple[type[AdaNode], ...], node: Node) -> bool:
    public_node = wrap(node)
    return isinstance(public_node, classes) or (
        isinstance(public_node, nodes.ParamAssoc) and isinstance(public_node.f_r_expr, classes)
    )


def _satisfies_predicate(predicate: Callable[[AdaNode], bool], node: Node) -> bool:
    return bool(predicate(wrap(node)))


def _create_type_restriction(context: AnalysisContext, metavariable: str, subtype: str) -> Restriction:
    name = "".join(subtype.lower().split())
    entities = name_matching.find_entities_by_full_name(context, name.removesuffix("'class").split("."))
    if not any(isinstance(entity, Type) for entity in entities):
        raise PatternError(f'cannot restrict ${metavariable}: "{subtype}" is not the full name of a type')
    return partial(name_matching.has_type, expected_subtypes=entities, class_wide=name.endswith("'class"))


def search(scope: Scope, pattern: Pattern | str) -> Iterator[Match]:
    """Iterate over the matches of `pattern` in source order, including nested ones.

    `scope` is a context, a unit, a node, or several units or nodes.
    """
    compiled_pattern = Pattern(pattern) if isinstance(pattern, str) else pattern
    return compiled_pattern.iter_matches(get_scope_roots(scope))
