"""`AnalysisUnit`: one parsed source file."""

import os
from collections.abc import Callable, Iterator
from typing import Any, cast

import adalyze.syntax.nodes  # noqa: F401  (node classes must be defined before nodes are created)
from adalyze.analysis import sources
from adalyze.analysis.properties.registry import import_property_function
from adalyze.analysis.sources import Source
from adalyze.lexer.positions import Diagnostic, Sloc
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.forwarding import PropertyEvaluator, install_evaluator_factory
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import get_root
from adalyze.syntax.token import Token, create_sloc_range, find_token_before, iter_tokens_between
from adalyze.syntax.tree import Tree
from adalyze.syntax.wrapping import TreeOwner, get_tree, replace_tree, wrap_optional
lazy from adalyze.analysis.context import AnalysisContext
lazy from adalyze.analysis.queries.cross_references import collect_references
lazy from adalyze.analysis.queries.entry import Query, QueryEvaluator
lazy from adalyze.analysis.queries.model import get_compilation_units
lazy from adalyze.analysis.queries.resolution import resolve_complete_context
lazy from adalyze.syntax.nodes import BaseId, DefiningName

PROPERTY_FUNCTIONS: dict[str, Callable[..., Any]] = {}


def _create_evaluator() -> PropertyEvaluator:
    return QueryEvaluator(PROPERTY_FUNCTIONS, import_property_function)


install_evaluator_factory(_create_evaluator)


class AnalysisUnit(TreeOwner):
    """One source file or buffer: its text, tokens, tree and diagnostics. Get one from an AnalysisContext.

    A unit stays the same object when it is reloaded; its old nodes and tokens become stale.
    """

    __slots__ = ("_context", "_source", "_charset", "_rule", "_memoized_results", "__weakref__")

    def __init__(self, context: AnalysisContext, tree: Tree, source: Source, charset: str | None, rule: str) -> None:
        super().__init__(tree, context._shared_state)
        self._context = context
        self._set_source(source, charset, rule)

    def _replace_contents(self, tree: Tree, source: Source, charset: str | None, rule: str) -> None:
        replace_tree(self, tree)
        self._set_source(source, charset, rule)

    def _set_source(self, source: Source, charset: str | None, rule: str) -> None:
        self._source, self._charset, self._rule = source, charset, rule
        self._memoized_results: dict[object, object] = {}

    @property
    def context(self) -> AnalysisContext:
        """The context that owns this unit."""
        return self._context

    @property
    def root(self) -> AdaNode | None:
        """A CompilationUnit, a CompilationUnitList or a PragmaNodeList; None if there is no text to parse."""
        return None if self._source.read_error else wrap_optional(get_root(get_tree(self)))

    @property
    def filename(self) -> str:
        """The absolute path, in the form under which the unit was first loaded."""
        return get_tree(self).filename

    @property
    def text(self) -> str:
        """The source text, with its original line endings and without a byte order mark."""
        return self._source.decoded.text

    @property
    def encoding(self) -> str:
        """The Python codec name of the source's charset."""
        return self._source.decoded.encoding

    @property
    def has_bom(self) -> bool:
        """Whether the source starts with a byte order mark."""
        return self._source.decoded.has_bom

    @property
    def is_buffer(self) -> bool:
        """Whether the text came from a buffer instead of the file."""
        return self._source.is_buffer

    def encode(self, text: str | None = None) -> bytes:
        """`text`, by default the unit's text, encoded for writing to the unit's file. Raises UnicodeEncodeError."""
        return self._source.decoded.encode(text)

    def changed_on_disk(self) -> bool:
        """Whether the file differs from the contents last read. If it was never read, whether it exists."""
        try:
            return sources.compute_digest(sources.read_bytes(self.filename)) != self._source.digest
        except OSError:
            return self._source.digest is not None

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """The errors from reading and parsing the source."""
        if self._source.read_error:
            return [self._source.read_error]
        tokens = get_tree(self).tokens
        return [
            Diagnostic(create_sloc_range(tokens, start, end), message)
            for start, end, message in get_tree(self).diagnostics
        ]

    def format_gnu_diagnostic(self, d: Diagnostic) -> str:
        """The diagnostic `d` of this unit, formatted as "pkg.ads:5:7: message"."""
        location = f":{d.sloc_range.start}" if d.sloc_range else ""
        return f"{os.path.basename(self.filename)}{location}: {d.message}"

    @property
    def first_token(self) -> Token | None:
        """The first token or trivia; None if the source could not be read."""
        return next(self.iter_tokens(), None)

    @property
    def last_token(self) -> Token | None:
        """The "Termination" token at the end; None if the source could not be read."""
        return None if self._source.read_error else Token(get_tree(self), self.token_count - 1, False)

    @property
    def token_count(self) -> int:
        """The number of tokens, including the final "Termination" and excluding trivia."""
        return 0 if self._source.read_error else get_tree(self).tokens.token_count

    @property
    def trivia_count(self) -> int:
        """The number of trivia."""
        return get_tree(self).tokens.trivia_count

    def iter_tokens(self) -> Iterator[Token]:
        """Every token and trivia, in order. Their concatenated texts equal the source."""
        return iter_tokens_between(
            get_tree(self), 0, -1 if self._source.read_error else len(get_tree(self).tokens.text)
        )

    def lookup_token(self, sloc: Sloc) -> Token | None:
        """The token or trivia at `sloc`, else the preceding one, else the first."""
        if self._source.read_error:
            return None
        offset = get_tree(self).tokens.get_offset(sloc.line, sloc.column)
        return find_token_before(get_tree(self), offset + 1) or self.first_token

    def reparse(self, buffer: str | bytes | None = None, charset: str | None = None) -> None:
        """Parse again, from `buffer` or else from the file. The unit's old nodes and tokens become stale."""
        self._context._parse_unit(self.filename, self, buffer, charset, self._rule)

    def iter_references(self) -> Iterator[tuple[BaseId, DefiningName]]:
        """Each identifier, operator and character literal that denotes a declaration, with its `p_xref()`, in order.

        Defining names, and names that are predefined or do not resolve, are left out. This is the fastest way to
        cross-reference a whole unit.
        """
        return iter(cast("list[tuple[BaseId, DefiningName]]", collect_references(get_tree(self))))

    def populate_lexical_env(self, ple_root_index: int = 0) -> None:
        """Load the units that the with clauses name. No script needs to: scopes are built on demand."""
        with Query(self._context._program) as program:
            tables = program.get_tables(get_tree(self))
            for compilation_unit in get_compilation_units(get_tree(self)):
                for clause in compilation_unit.f_prelude.find_descendants(NodeKind.WITH_CLAUSE):
                    resolve_complete_context(clause, tables)

    def __lt__(self, other: AnalysisUnit) -> bool:
        return self.filename < other.filename

    def __repr__(self) -> str:
        return f"<AnalysisUnit {os.path.basename(self.filename)!r}>"


def get_source(unit: AnalysisUnit) -> Source:
    return unit._source


def get_rule(unit: AnalysisUnit) -> str:
    """Return the grammar rule with which `unit` was parsed."""
    return unit._rule


def get_charset(unit: AnalysisUnit) -> str | None:
    """Return the charset that the caller named for `unit`, if any."""
    return unit._charset


def get_memoized_results(unit: AnalysisUnit) -> dict[object, object]:
    """Return the cache for results that depend on the text of `unit` alone. A reload empties it."""
    return unit._memoized_results


def set_source(unit: AnalysisUnit, source: Source) -> None:
    """Replace the record of where the text of `unit` came from, after that text was saved."""
    unit._source = source
