"""The actuals of generic formals, including the defaults of formal subprograms (RM 12.6(10))."""

from adalyze.analysis.queries.derivation import get_actual_type
from adalyze.analysis.queries.generics import (
    find_generic_actual,
    find_instance_tables,
    get_generic_associations,
    get_instantiation_context,
    is_formal,
)
from adalyze.analysis.queries.model import Entity, EntityKind, InterpretationKind, Type
from adalyze.analysis.queries.resolution import (
    Resolver,
    collect_direct_name_interpretations,
    find_conforming_subprogram,
    find_denoted_entity,
)
from adalyze.analysis.queries.subprograms import are_homographs, get_profile
from adalyze.analysis.queries.visibility import get_scope, is_hidden, lookup_direct_name
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind


def resolve_default_subprogram(formal: Entity, instance: Entity) -> Entity | None:
    """Return the subprogram that the default of `formal` denotes in `instance`, or None.

    A default name is resolved in the generic, and a box at the instantiation (RM 12.6(10)).
    """
    default = formal.decl.f_default_expr
    if default.kind != NodeKind.BOX_EXPR:
        is_name = default.kind in (
            NodeKind.IDENTIFIER,
            NodeKind.DOTTED_NAME,
            NodeKind.STRING_LITERAL,
            NodeKind.ATTRIBUTE_REF,
            NodeKind.CHAR_LITERAL,
        )
        return find_denoted_entity(default, formal.scope.tables) if is_name else None
    resolver = Resolver(get_instantiation_context(instance), [])
    interpretations = collect_direct_name_interpretations(resolver, formal.name.f_name)
    selected = find_conforming_subprogram(resolver, interpretations, get_profile(formal))
    return None if selected is None or selected.kind == InterpretationKind.FAILED else selected.entity


def resolve_formal_to_actual(entity: Entity) -> Entity:
    """Return the actual if `entity` is a formal type, package or subprogram in an instance, else `entity`."""
    if isinstance(entity, Type):
        return get_actual_type(entity)
    while entity.decl.is_present and is_formal(entity) and entity.scope.tables.instance is not None:
        tables = entity.scope.tables
        assert tables.instance is not None
        actual = tables.actuals.get(entity.name)
        actual_entity = None
        if entity.kind == EntityKind.PACKAGE:
            actual_entity = find_generic_actual(entity)
        elif entity.kind == EntityKind.SUBPROGRAM and actual is not None:
            actual_entity = find_denoted_entity(actual, tables.instance.scope.tables)
        elif entity.kind == EntityKind.SUBPROGRAM and not is_formal(tables.instance):
            actual_entity = resolve_default_subprogram(entity, tables.instance)
        if actual_entity is None or actual_entity is entity:
            break
        entity = actual_entity
    return entity


def has_unspecified_actuals(instance: Entity) -> bool:
    """Return whether `instance` is a formal package with a box, so that no default applies (RM 12.7(4.2))."""
    associations = get_generic_associations(instance.decl)
    return is_formal(instance) and (
        not associations or any(association.f_r_expr.kind == NodeKind.BOX_EXPR for association in associations)
    )


def get_box_formals(instance: Entity) -> list[Entity]:
    """Return the formal subprograms of `instance` that are declared with `is <>`, whether or not they have actuals."""
    tables = find_instance_tables(instance)
    if tables is None or tables.generic is None:
        return []
    return [
        formal
        for formal in get_scope(tables.generic.decl, tables).entities.values()
        if formal.decl.get_field(fields.DEFAULT_EXPR).kind == NodeKind.BOX_EXPR
    ]


def get_defaulted_box_formals(instance: Entity) -> list[Entity]:
    """Return the `is <>` formals of `instance` whose actual is looked up by name at the instantiation."""
    formals = [formal for formal in get_box_formals(instance) if formal.name not in formal.scope.tables.actuals]
    return [] if not formals or has_unspecified_actuals(instance) else formals


def collect_box_candidates(formal: Entity, instance: Entity) -> list[Entity]:
    """Return the declared subprograms that are visible at `instance` and match the `is <>` formal `formal`.

    Several candidates make the default ambiguous. With none, the actual is a predefined operator or is missing. A "="
    is a candidate for "/=", which it implicitly declares (RM 6.6(6)).
    """
    lookup_context = get_instantiation_context(instance)
    candidates: list[Entity] = []
    for symbol in ['"/="', '"="'] if formal.symbol == '"/="' else [formal.symbol]:
        visible = lookup_direct_name(lookup_context, symbol)
        candidates += [
            entity
            for entity in visible
            if entity.is_overloadable
            and are_homographs(entity, formal)
            and not is_hidden(lookup_context, entity, visible)
        ]
    return candidates
