"""The formals of the association list at a cursor: call parameters, generic formals or record components."""

from collections.abc import Iterator
from typing import NamedTuple

from adalyze.analysis.queries.completion.candidates import iter_member_regions
from adalyze.analysis.queries.completion.cursor import Bracket, Cursor, find_enclosing_node
from adalyze.analysis.queries.generics import get_formal_names, resolve_renamings
from adalyze.analysis.queries.model import (
    Entity,
    EntityKind,
    Interpretation,
    InterpretationKind,
    Profile,
    Type,
    TypeKind,
)
from adalyze.analysis.queries.resolution import count_implicit_arguments, find_callable_profile, is_eligible_callee
from adalyze.analysis.queries.subprograms import get_parameter_type, get_profile
from adalyze.analysis.queries.types import find_members, get_dereferenced_type, get_discriminants, get_structure
from adalyze.analysis.queries.visibility import get_region
from adalyze.lexer.token_kinds import TokenKind
from adalyze.syntax.kinds import NodeKind


class AssociationTarget(NamedTuple):
    """A subprogram, generic unit or discriminated type to which an association list may apply."""

    entity: Entity
    formals: list[Entity]
    #: Set for a subprogram. The prefix supplies its first `bound_count` parameters, which `formals` omits.
    profile: Profile | None = None
    bound_count: int = 0

    def get_formal_index(self, cursor: Cursor, bracket: Bracket, association_index: int) -> int:
        """Return the index of the formal for association `association_index`; `len(formals)` if there is none."""
        symbol = get_designator(cursor, bracket.association_starts[association_index])
        symbols = [formal.symbol for formal in self.formals]
        if symbol:
            return symbols.index(symbol) if symbol in symbols else len(symbols)
        if association_index and get_designator(cursor, bracket.association_starts[association_index - 1]):
            used_indexes = {
                self.get_formal_index(cursor, bracket, earlier_index) for earlier_index in range(association_index)
            }
            unused_indexes = [index for index in range(len(symbols)) if index not in used_indexes]
            return next(
                (index for index in unused_indexes if symbols[index].startswith(cursor.typed_prefix)), len(symbols)
            )
        return min(association_index, len(symbols))

    def accepts_associations(self, cursor: Cursor, bracket: Bracket) -> bool:
        """Return whether the complete associations in `bracket` match, and a formal remains for the current one."""
        resolver = cursor.create_resolver()
        for association_index, first_token in enumerate(bracket.association_starts):
            index = self.get_formal_index(cursor, bracket, association_index)
            if index == len(self.formals):
                return False
            if self.profile is not None and association_index + 1 < len(bracket.association_starts):
                first_token += 2 if get_designator(cursor, first_token) else 0
                actual = cursor.parse_fragment(
                    first_token, bracket.association_starts[association_index + 1] - 2, "expr"
                )
                expected = get_parameter_type(self.profile, index + self.bound_count)
                if actual.is_present and not resolver.accepts_type(expected, actual):
                    return False
        return True


def get_designator(cursor: Cursor, first_token: int) -> str:
    """Return the designator of the association at `first_token`; "" if it has none or it is still being typed."""
    return (
        cursor.tokens.get_symbol(first_token)
        if first_token <= cursor.previous_token and cursor.get_token_kind(first_token + 1) == TokenKind.ARROW
        else ""
    )


def find_targets(cursor: Cursor, bracket: Bracket) -> list[AssociationTarget]:
    """Return the subprograms, generic unit or discriminated type that the name before `bracket` can denote."""
    interpretations = cursor.collect_interpretations(bracket.token - 1)
    homonyms = [interpretation.entity for interpretation in interpretations if interpretation.entity is not None]
    targets = []
    for interpretation in interpretations:
        entity = interpretation.entity
        is_callable = entity is not None and entity.is_overloadable
        if interpretation.through_reference or (
            entity and is_callable and not is_eligible_callee(cursor.lookup_context, entity, homonyms)
        ):
            continue
        if target := _create_target(
            cursor,
            interpretation,
            cursor.get_token_kind(cursor.find_name_start(bracket.token - 1) - 1) == TokenKind.NEW,
        ):
            targets.append(target)
    return targets


def _create_target(cursor: Cursor, interpretation: Interpretation, follows_new: bool) -> AssociationTarget | None:
    entity = interpretation.entity
    if (
        entity is not None
        and entity.kind in (EntityKind.GENERIC_PACKAGE, EntityKind.GENERIC_SUBPROGRAM)
        and follows_new
    ):
        generic = resolve_renamings(entity)
        region = get_region(generic)
        formals = [region.entities.get(name) for name in get_formal_names(generic.decl)] if region else []
        return AssociationTarget(entity, [formal for formal in formals if formal is not None])
    if isinstance(entity, Type) and interpretation.kind == InterpretationKind.TYPE_MARK:
        discriminants = get_discriminants(get_dereferenced_type(entity, cursor.lookup_context), cursor.lookup_context)
        return AssociationTarget(entity, discriminants) if discriminants else None
    profile = find_callable_profile(interpretation)
    if (
        profile is None
        and (root_type := get_structure(interpretation.type, cursor.lookup_context)).type_kind
        == TypeKind.ACCESS_SUBPROGRAM
    ):
        return AssociationTarget(root_type, get_profile(root_type).parameters, get_profile(root_type))
    entity = entity or interpretation.left
    if profile is None or entity is None or not entity.decl.is_present or entity.kind == EntityKind.LITERAL:
        return None
    bound_count = count_implicit_arguments(interpretation)
    return AssociationTarget(entity, profile.parameters[bound_count:], profile, bound_count)


def collect_visible_components(cursor: Cursor, record_type: Type) -> list[Entity]:
    """Return the discriminants and components of `record_type` that are visible at `cursor`, in order."""
    symbols = dict.fromkeys(
        symbol for region in iter_member_regions(record_type, cursor.lookup_context) for symbol in region.names
    )
    lookups = (find_members(record_type, symbol, cursor.lookup_context) for symbol in symbols)
    return [homonyms[0] for homonyms in lookups if homonyms and homonyms[0].has_declared_subtype]


def _find_aggregate_type(cursor: Cursor, bracket: Bracket) -> Type | None:
    node = find_enclosing_node(cursor.tree, bracket.token)
    is_aggregate = node.is_base_aggregate
    interpretation = cursor.find_interpretation(node) if is_aggregate or node.kind == NodeKind.PAREN_EXPR else None
    if interpretation is None:
        return None
    return interpretation.type if is_aggregate else interpretation.expected


def iter_designators(cursor: Cursor) -> Iterator[Entity]:
    """Yield the formals or components that the association at `cursor` can name, except those already associated."""
    if not cursor.open_brackets:
        return
    bracket = cursor.open_brackets[0]
    if cursor.previous_token + 1 != bracket.association_starts[-1] and cursor.previous_kind not in (
        TokenKind.PIPE,
        TokenKind.WITH,
        TokenKind.DELTA,
    ):
        return
    earlier_indexes = range(len(bracket.association_starts) - 1)
    if cursor.find_name_start(bracket.token - 1) >= 0:
        targets = find_targets(cursor, bracket)
        for target in [target for target in targets if target.accepts_associations(cursor, bracket)] or targets:
            used_indexes = {
                target.get_formal_index(cursor, bracket, association_index) for association_index in earlier_indexes
            }
            yield from (formal for index, formal in enumerate(target.formals) if index not in used_indexes)
    elif record_type := _find_aggregate_type(cursor, bracket):
        used_symbols = {
            get_designator(cursor, bracket.association_starts[association_index])
            for association_index in earlier_indexes
        }
        yield from (
            component
            for component in collect_visible_components(cursor, record_type)
            if component.symbol not in used_symbols
        )
