"""Finds the substitute library, if any, in which the lookup of a diagnostic failed.

A substitute replaces a library that is not on this machine, so it may lack declarations that the sources rely on.
"""

from collections.abc import Iterator

from adalyze.analysis.queries.diagnostics import DiagnosticCode, SemanticDiagnostic
from adalyze.analysis.queries.model import Entity, Type
from adalyze.analysis.queries.resolution import Resolver
from adalyze.analysis.queries.subprograms import get_operand_type, get_parameter_type, get_profile
from adalyze.analysis.queries.types import get_ancestors, get_dereferenced_type, get_specific_type
from adalyze.analysis.queries.use_clauses import collect_applicable_use_clauses
from adalyze.analysis.queries.visibility import get_declared_entity, resolve_use_clause
from adalyze.checks.checker import Checker
from adalyze.providers.base import Substitute, SubstituteKind
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind


def is_explained_by_substitute(checker: Checker, diagnostic: SemanticDiagnostic) -> bool:
    """Return whether `diagnostic` could disappear once the real library replaces an unrelated substitute."""
    entities = list(_iter_searched_entities(checker, diagnostic))
    entities += [ancestor for entity in entities if isinstance(entity, Type) for ancestor in get_ancestors(entity)]
    substitutes = filter(None, (_find_substitute(diagnostic, entity) for entity in entities))
    return any(substitute.kind == SubstituteKind.UNRELATED for substitute in substitutes)


def could_be_declared_by_required_compiler(checker: Checker, diagnostic: SemanticDiagnostic) -> bool:
    """Return whether `diagnostic` is for an expanded name that an outdated predefined library does not declare."""
    node = diagnostic.node
    if diagnostic.code != DiagnosticCode.UNDECLARED or node.parent.get_field(fields.SUFFIX) != node:
        return False
    substitutes = (_find_substitute(diagnostic, entity) for entity in _iter_searched_entities(checker, diagnostic))
    return any(substitute and substitute.kind == SubstituteKind.OUTDATED for substitute in substitutes)


def add_substitute_note(checker: Checker, diagnostic: SemanticDiagnostic) -> None:
    """Add a note to `diagnostic` if its lookup failed in a substitute for the predefined library."""
    for entity in _iter_searched_entities(checker, diagnostic):
        if substitute := _find_substitute(diagnostic, entity):
            diagnostic.notes.append((entity.name, substitute.description))
            return


def _find_substitute(diagnostic: SemanticDiagnostic, entity: Entity) -> Substitute | None:
    if not entity.name.is_present:
        return None
    substitute: Substitute | None = diagnostic.node.tree.unit.context.unit_provider.find_substitute(
        entity.name.tree.filename
    )
    return substitute


def _iter_searched_entities(checker: Checker, diagnostic: SemanticDiagnostic) -> Iterator[Entity]:
    """Yield the rejected candidates of `diagnostic`, and the packages and types in which its name is looked up."""
    yield from (entity for entity, _ in diagnostic.candidates)
    node = diagnostic.node
    if node.kind == NodeKind.DEFINING_NAME:
        entity = get_declared_entity(node, checker.tables)
        if diagnostic.code == DiagnosticCode.OVERRIDING and entity is not None and entity.is_overloadable:
            profile = get_profile(entity)
            yield from (get_operand_type(get_parameter_type(profile, i)) for i in range(profile.parameter_count))
        return
    name = node.parent if node.parent.get_field(fields.SUFFIX) == node else node
    name = name.f_name if name.kind == NodeKind.CALL_EXPR else name
    lookup_context = checker.get_lookup_context(name)
    if name.kind == NodeKind.DOTTED_NAME:
        for prefix in Resolver(lookup_context, []).collect_interpretations(name.f_prefix):
            if prefix.is_value:
                yield get_specific_type(get_dereferenced_type(prefix.type, lookup_context))
            elif prefix.entity is not None:
                yield prefix.entity
    elif diagnostic.code == DiagnosticCode.UNDECLARED:
        yield from lookup_context.scope.unit.ancestors if lookup_context.scope.unit else ()
        yield from filter(None, map(resolve_use_clause, collect_applicable_use_clauses(lookup_context)))
