"""The names that a rename changes in one context, and the possible references that it cannot verify."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from adalyze.analysis.context import find_preprocessor, get_program
from adalyze.analysis.queries import search
from adalyze.analysis.queries.model import Entity, EntityKind
from adalyze.analysis.queries.resolution import ASPECT_RULES, PRAGMA_ARGUMENT_RULES
from adalyze.analysis.queries.visibility import get_explicit_declaration, get_lookup_context, lookup_direct_name
from adalyze.analysis.unit import get_source
from adalyze.lexer.scanner import scan_text
from adalyze.lexer.tokens import TokenTable
from adalyze.refactoring.renaming import denotations
from adalyze.refactoring.renaming.names import quote_name
from adalyze.refactoring.renaming.overriding_sets import collect_names_renamed_together
from adalyze.refactoring.renaming.sources import SearchScope, Sources, get_tree_unit
from adalyze.rewriting.errors import Reason, create_node_reason, create_offset_reason
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node, contains_symbol
from adalyze.syntax.tree import Tree


class Occurrences:
    def __init__(self, sources: Sources, symbol: str) -> None:
        self.sources = sources
        self.program = get_program(sources.context)
        self.symbol = symbol
        #: The first declarations that are renamed.
        self.targets: dict[Node, Entity] = {}
        self.search_scope = SearchScope([], {})
        #: The denotation of each name that has `symbol` and could refer to a target; None if it does not resolve.
        self.denotations: dict[Node, list[Node] | None] = {}
        #: The names that denote a target.
        self.target_names: list[Node] = []

    def add_targets(self, declarations: Iterable[Node]) -> bool:
        """Add `declarations` and their overriding sets to `targets`. Return whether any target is new."""
        previous_count = len(self.targets)
        for declaration in declarations:
            for name in (
                [] if declaration in self.targets else collect_names_renamed_together(self.sources, declaration)
            ):
                if entity := denotations.find_declared_entity(self.program, name):
                    self.targets[name] = entity
        if len(self.targets) > previous_count:
            self.search_scope = self.sources.compute_search_scope(self.targets)
            self.denotations = {
                node: denotations.resolve_denotation(self.program, node)
                for node in self.find_candidate_names(self.symbol)
            }
            self.target_names = [node for node, names in self.denotations.items() if self._has_target(names or [])]
        return len(self.targets) > previous_count

    @cached_property
    def dependency_trees(self) -> list[Tree]:
        """The trees that can declare an entity visible in `search_scope`. Read it only after all targets are added."""
        return self.sources.collect_dependency_closure(self.search_scope.trees)

    def _has_target(self, names: list[Node]) -> bool:
        return any(name in self.targets for name in names)

    def find_candidate_names(self, symbol: str) -> list[Node]:
        """Return the names with `symbol` that occur where a target could be referenced."""
        nodes = self.search_scope.find_names(symbol)
        if any(target.kind != EntityKind.PARAMETER for target in self.targets.values()):
            return nodes
        owner_symbols = {target.scope.owner.symbol if target.scope.owner else "" for target in self.targets.values()}
        if "" in owner_symbols:
            return nodes
        trees_with_owner = {
            tree for tree in self.search_scope.trees if any(contains_symbol(tree, owner) for owner in owner_symbols)
        }
        return [
            node
            for node in nodes
            if node == node.parent.get_field(fields.DESIGNATOR)
            or (node.tree in trees_with_owner and _may_name_parameter(node, owner_symbols))
        ]

    def iter_uncertain_references(self, new_symbol: str) -> Iterator[Reason]:
        for node, names in self.denotations.items():
            if names is None:
                if self._has_target(denotations.get_candidate_names(self.program, node) or list(self.targets)):
                    yield create_node_reason(
                        node, f"{quote_name(node.text)} does not resolve here, and may be a reference"
                    )
            elif not names and self._may_be_unanalyzed_reference(node):
                annotation = denotations.find_enclosing_annotation(node)
                yield create_node_reason(
                    node,
                    f'{quote_name(node.text)} may be a reference, in unknown pragma or aspect "{annotation.f_id.text}"',
                )
        edited_trees = {node.tree for node in self.target_names}
        for tree in self.search_scope.trees:
            if read_diagnostic := get_source(get_tree_unit(tree)).read_error:
                yield Reason(tree.filename, 0, 0, f"cannot be searched for references: {read_diagnostic.message}")
            yield from self._check_unparsed_tokens(tree)
            yield from self._check_preprocessed_text(tree, self.symbol, "may be a reference")
            if tree in edited_trees:
                yield from self._check_preprocessed_text(tree, new_symbol, "may clash with the new name")

    def _may_be_unanalyzed_reference(self, node: Node) -> bool:
        annotation = denotations.find_enclosing_annotation(node)
        if not annotation.is_present or annotation.f_id.symbol in (
            PRAGMA_ARGUMENT_RULES if annotation.kind == NodeKind.PRAGMA_NODE else ASPECT_RULES
        ):
            return False
        if annotation.f_id.symbol.endswith(("_policy", "restrictions", "warnings", "profile", "optimize", "_mode")):
            return False  # Their arguments are identifiers specific to the pragma (RM 2.8(10)).
        if node == node.parent.get_field(fields.SUFFIX):
            return True
        visible = lookup_direct_name(get_lookup_context(node, self.program.get_tables(node.tree)), node.symbol)
        return self._has_target([get_explicit_declaration(entity).name for entity in visible])

    def _check_unparsed_tokens(self, tree: Tree) -> Iterator[Reason]:
        for offset, spelling in _iter_unparsed_words(tree, self.symbol):
            yield create_offset_reason(tree, offset, f"{quote_name(spelling)} may be a reference, in a syntax error")

    def _check_preprocessed_text(self, tree: Tree, symbol: str, risk_description: str) -> Iterator[Reason]:
        text = tree.tokens.text
        preprocessor = find_preprocessor(self.sources.context, tree.filename) if "#" in text or "$" in text else None
        if preprocessor is None:
            return
        for start, end in preprocessor.inactive_ranges(text):
            tokens = scan_text(text[start:end], False)
            for token in (
                _find_matching_tokens(tokens, symbol) if self.search_scope.overlaps_span(tree, start, end) else ()
            ):
                message = (
                    f"{quote_name(tokens.get_spelling(token))} {risk_description}, in an inactive preprocessor branch"
                )
                yield create_offset_reason(tree, start + tokens.starts[token], message)
        for start, end in preprocessor.substituted_ranges(text):
            value_tokens = scan_text(preprocessor.symbols[text[start + 1 : end].lower()], False)
            if _find_matching_tokens(value_tokens, symbol) and self.search_scope.overlaps_span(tree, start, end):
                yield create_offset_reason(
                    tree, start, f"the preprocessor's value for {text[start:end]} {risk_description}"
                )


def _iter_unparsed_words(tree: Tree, symbol: str) -> Iterator[tuple[int, str]]:
    """Yield the offset and the spelling of each occurrence of `symbol` that a syntax error left out of `tree`."""
    if tree.diagnostics:
        parsed_tokens = {node.first for node in search.find_occurrences(tree, symbol)}
        for token in _find_matching_tokens(tree.tokens, symbol):
            if token not in parsed_tokens:
                yield tree.tokens.starts[token], tree.tokens.get_spelling(token)
    for start, end, _ in tree.tokens.diagnostics:
        # An unterminated string literal takes in the rest of its line, which is probably code.
        tokens = scan_text(tree.tokens.text[start + 1 : end], False)
        for token in _find_matching_tokens(tokens, symbol):
            yield start + 1 + tokens.starts[token], tokens.get_spelling(token)


def _find_matching_tokens(tokens: TokenTable, symbol: str) -> list[int]:
    spellings = (symbol, symbol.strip('"'))
    return [
        token
        for token in range(tokens.token_count)
        if (tokens.get_symbol(token) or tokens.get_spelling(token).lower()) in spellings
    ]


def _may_name_parameter(node: Node, subprogram_symbols: set[str]) -> bool:
    """Return whether `node` is in a pragma, in a subunit, or in a subprogram of `subprogram_symbols`.

    Outside associations, a parameter can be named only there.
    """
    while node.is_present:
        if node.kind in (NodeKind.PRAGMA_NODE, NodeKind.SUBUNIT):
            return True
        if node.is_basic_decl or node.get_field(fields.BODY_DECL).is_present:
            names = (
                node.get_field(fields.SUBP_SPEC).f_subp_name,
                node.get_field(fields.SPEC).f_entry_name,
                node.get_field(fields.ENTRY_NAME),
                node.get_field(fields.BODY_DECL).f_name,
            )
            if any(name.symbol in subprogram_symbols for name in names):
                return True
        node = node.parent
    return False
