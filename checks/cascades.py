"""Reports each error once: drops the diagnostics that cascade from another error, and merges those with one cause."""

from bisect import bisect_left
from typing import Final

from adalyze.analysis.queries.diagnostics import Cause, DiagnosticCode, SemanticDiagnostic
from adalyze.analysis.queries.entry import Query
from adalyze.analysis.queries.model import (
    find_enclosing_unit,
    get_compilation_units,
    get_dotted_symbol,
    get_unit_name,
)
from adalyze.analysis.queries.resolution import find_complete_context
from adalyze.analysis.queries.types import get_derivation_chain
from adalyze.checks import suggestions
from adalyze.checks.checker import Checker, contains_node
from adalyze.checks.cycles import collect_dependency_names, load_declaration_unit
from adalyze.checks.missing_units import is_explained_by_missing_unit
from adalyze.checks.substitutes import (
    add_substitute_note,
    could_be_declared_by_required_compiler,
    is_explained_by_substitute,
)
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.lexer.token_kinds import TokenKind
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node, contains_symbol, get_root
from adalyze.syntax.tree import Tree

# The diagnostics that a missing or duplicate declaration can cause.
_LOOKUP_CODES = (
    DiagnosticCode.UNDECLARED,
    DiagnosticCode.NO_COMPONENT,
    DiagnosticCode.NO_MATCH,
    DiagnosticCode.AMBIGUOUS,
    DiagnosticCode.TYPE_MISMATCH,
    DiagnosticCode.WRONG_KIND,
)
_ASSOCIATION_KINDS = (NodeKind.PARAM_ASSOC, NodeKind.AGGREGATE_ASSOC, NodeKind.ASSOC_LIST)
_STRUCTURAL_TOKENS = (
    TokenKind.BEGIN,
    TokenKind.END,
    TokenKind.IS,
    TokenKind.LOOP,
    TokenKind.THEN,
    TokenKind.DECLARE,
    TokenKind.DO,
    TokenKind.RECORD,
    TokenKind.SELECT,
    TokenKind.SEMICOLON,
)
# Each explanation may need a search. A file with more diagnostics than this is unlikely to be edited interactively.
MAX_EXPLAINED_DIAGNOSTICS: Final = 200
REPEATED_ERROR_NOTE: Final = "the same mistake shows here"


def collect_independent_diagnostics(checker: Checker) -> list[SemanticDiagnostic]:
    """Return the diagnostics of `checker` that do not cascade from another, in source order, with suggestions."""
    diagnostics = _filter_by_syntax_errors(
        checker, sorted(checker.diagnostics, key=lambda diagnostic: diagnostic.node.first)
    )
    diagnostics = _keep_innermost_diagnostics(
        [diagnostic for diagnostic in diagnostics if not diagnostic.is_fallback] or diagnostics
    )
    independent: list[SemanticDiagnostic] = []
    diagnostics_by_cause: dict[Cause, SemanticDiagnostic] = {}
    suggested_unit_names: set[str] = set()
    for diagnostic in diagnostics:
        if diagnostic.code == DiagnosticCode.MISSING_UNIT:
            suggestions.explain_diagnostic(checker, diagnostic, ())
            suggested_unit_names.update([edit.name.lower() for edit in diagnostic.suggestions])
    malformed_trees = _collect_malformed_dependencies(checker) if diagnostics else []
    for diagnostic in diagnostics:
        if diagnostic.code != DiagnosticCode.MISSING_UNIT:
            try:
                with Query(checker.tables.program):
                    if _is_cascaded(checker, diagnostic, malformed_trees):
                        continue
                    if len(independent) < MAX_EXPLAINED_DIAGNOSTICS:
                        suggestions.explain_diagnostic(checker, diagnostic, diagnostics_by_cause)
                        if diagnostic.code in _LOOKUP_CODES and not diagnostic.suggestions:
                            if could_be_declared_by_required_compiler(checker, diagnostic):
                                continue
                            add_substitute_note(checker, diagnostic)
            except PropertyEvaluationError:
                pass
            if any(edit.name.lower() in suggested_unit_names for edit in diagnostic.suggestions):
                continue
        primary = diagnostics_by_cause.get(diagnostic.broader_cause) or diagnostics_by_cause.get(diagnostic.cause)
        if primary is not None:
            primary.notes.append((diagnostic.node, REPEATED_ERROR_NOTE))
        else:
            independent.append(diagnostic)
            if diagnostic.cause:
                diagnostics_by_cause[diagnostic.cause] = diagnostic
    if checker.aborted_checks and not independent and not checker.tables.tree.diagnostics:
        node, reason = checker.aborted_checks[0]
        independent.append(SemanticDiagnostic(node, DiagnosticCode.CYCLE, reason))
    return independent


def _collect_malformed_dependencies(checker: Checker) -> list[Tree]:
    """Return the other files with syntax errors on which the checked file depends semantically (RM 10.1.1(26))."""
    program, tree = checker.tables.program, checker.tables.tree
    units = list(get_compilation_units(tree))
    visited_keys: set[tuple[str, bool]] = set()
    for unit in units:
        keys = [(get_dotted_symbol(name), False) for name in collect_dependency_names(unit)]
        if unit.f_body.kind == NodeKind.SUBUNIT:
            keys.append((get_dotted_symbol(unit.f_body.f_name), True))
        else:
            keys.append((get_unit_name(unit), False))
        for key in keys:
            if key[0] and key not in visited_keys:
                visited_keys.add(key)
                name, is_body = key
                dependency = (
                    program.load_unit(name, True, None, False) if is_body else load_declaration_unit(program, name)
                )
                if dependency.is_present:
                    units.append(dependency)
    return [unit.tree for unit in units if unit.tree is not tree and unit.tree.diagnostics]


def _keep_innermost_diagnostics(diagnostics: list[SemanticDiagnostic]) -> list[SemanticDiagnostic]:
    """Keep the innermost of nested `diagnostics` in each complete context; for equal ranges, keep the first."""
    by_complete_context: dict[Node, list[SemanticDiagnostic]] = {}
    for diagnostic in diagnostics:
        by_complete_context.setdefault(find_complete_context(diagnostic.node), []).append(diagnostic)
    dropped: set[SemanticDiagnostic] = set()
    for group in by_complete_context.values():
        for earlier, later in zip(group, group[1:], strict=False):
            if contains_node(later.node, earlier.node):
                dropped.add(later)
            elif contains_node(earlier.node, later.node):
                dropped.add(earlier)
    return [diagnostic for diagnostic in diagnostics if diagnostic not in dropped]


def _filter_by_syntax_errors(checker: Checker, diagnostics: list[SemanticDiagnostic]) -> list[SemanticDiagnostic]:
    """Return the `diagnostics` that no syntax error can have caused.

    A syntax error in a simple statement or object declaration affects only that node. Any other may have moved the rest
    of the file into another scope.
    """
    tree = checker.tables.tree
    if not tree.diagnostics or not diagnostics:
        return diagnostics
    simple_nodes = get_root(tree).find_descendants(KindSet(NodeKind.ERROR_STMT) | node_classes.SIMPLE_STMT)
    simple_nodes += get_root(tree).find_descendants(node_classes.OBJECT_DECL)
    simple_nodes.sort(key=lambda node: node.first)
    first_tokens = [node.first for node in simple_nodes]
    malformed_nodes: list[Node] = []
    token_limit = tree.tokens.token_count
    for start, _, _ in tree.diagnostics:
        token_index = int(tree.tokens.count_tokens_before(start + 1)) - 1
        enclosing_node = simple_nodes[index - 1] if (index := bisect_left(first_tokens, token_index)) else NULL_NODE
        if token_index <= enclosing_node.last and _is_self_contained(enclosing_node):
            malformed_nodes.append(enclosing_node)
        else:
            token_limit = min(token_limit, token_index - 1)
    unreliable_symbols = {
        name.symbol for enclosing_node in malformed_nodes for name in enclosing_node.get_field(fields.IDS).children
    }
    return [
        diagnostic
        for diagnostic in diagnostics
        if _get_dependency_extent(diagnostic).last < token_limit
        and not any(contains_node(enclosing_node, diagnostic.node) for enclosing_node in malformed_nodes)
        and unreliable_symbols.isdisjoint(_collect_symbols(diagnostic))
    ]


def _is_self_contained(node: Node) -> bool:
    """Return whether `node` ends with a semicolon and contains no token that opens or closes a construct."""
    kinds = node.tree.tokens.kinds
    return kinds[node.last] == TokenKind.SEMICOLON and not any(
        kinds[token_index] in _STRUCTURAL_TOKENS for token_index in range(node.first, node.last)
    )


def _get_dependency_extent(diagnostic: SemanticDiagnostic) -> Node:
    """Return the node whose text `diagnostic` depends on: the whole unit if a later body or label matters."""
    complete_context = find_complete_context(diagnostic.node)
    if diagnostic.code in (DiagnosticCode.COMPLETION, DiagnosticCode.JUMP) or complete_context.kind in (
        NodeKind.GOTO_STMT,
        NodeKind.ASPECT_ASSOC,
    ):
        return find_enclosing_unit(complete_context)
    return (
        complete_context.parent
        if complete_context.kind in (NodeKind.DEFINING_NAME, NodeKind.END_NAME)
        else complete_context
    )


def _collect_symbols(diagnostic: SemanticDiagnostic) -> set[str]:
    node = diagnostic.node
    if (
        node.parent.get_field(fields.OP) == node
        or node.parent.get_field(fields.SUFFIX) == node
        or node.parent.get_field(fields.OPERATOR) == node
    ):
        node = node.parent
    return {name.symbol for name in (node, *node.find_descendants(node_classes.BASE_ID))} - {""}


def _is_cascaded(checker: Checker, diagnostic: SemanticDiagnostic, malformed_trees: list[Tree]) -> bool:
    is_lookup_error = diagnostic.code in _LOOKUP_CODES
    if not is_lookup_error and diagnostic.code not in (DiagnosticCode.COMPLETION, DiagnosticCode.OVERRIDING):
        return False
    node = diagnostic.node
    if is_lookup_error and checker.rejected_entities and _involves_duplicate(checker, node):
        return True
    if any(contains_node(package, node) for package in checker.packages_with_bodies):
        return True
    symbols = _collect_symbols(diagnostic) if malformed_trees else set()
    for tree in malformed_trees:
        if not is_lookup_error or any(contains_symbol(tree, symbol) for symbol in symbols):
            return True
    if diagnostic.code == DiagnosticCode.UNDECLARED:
        full_name = node.parent
        if full_name.get_field(fields.PREFIX) == node and checker.find_interpretation(node) is not None:
            while full_name.parent.kind == NodeKind.DOTTED_NAME:
                full_name = full_name.parent
            # The with clause that the full name lacks would also make this prefix visible.
            if checker.find_interpretation(full_name) is None:
                return True
        for body, parameter in checker.nonconforming_parameters:
            if parameter.symbol == node.symbol and contains_node(body, node):
                return True
    return is_explained_by_missing_unit(checker, diagnostic) or is_explained_by_substitute(checker, diagnostic)


def _involves_duplicate(checker: Checker, node: Node) -> bool:
    """Return whether the expression at `node`, or its assignment target, involves the later of two homographs."""
    while node.parent.is_expr or node.parent.kind in _ASSOCIATION_KINDS:
        node = node.parent
    node = node.parent if node.parent.kind == NodeKind.ASSIGN_STMT else node
    for subexpression in (node, *node.find_descendants(node_classes.EXPR)):
        interpretation = checker.tables.interpretations.get(subexpression)
        if interpretation is not None:
            involved_entities = [
                interpretation.entity,
                interpretation.type,
                interpretation.expected,
                *(interpretation.candidates or ()),
            ]
            if not checker.rejected_entities.isdisjoint(involved_entities):
                return True
            if subexpression.kind == NodeKind.AGGREGATE:
                record_types = get_derivation_chain(interpretation.type, None)
                if any(duplicate.scope.owner in record_types for duplicate in checker.rejected_entities):
                    return True
    return False
