"""Aspects, pragmas and representation clauses."""

from collections.abc import Callable, Iterable
from typing import Any, cast

from adalyze.analysis.properties.adapters import find_entity, get_node_tables, to_defining_name
from adalyze.analysis.properties.declarations import find_instantiation, get_defining_names, wrap_relative_to
from adalyze.analysis.properties.parts import find_source_entity
from adalyze.analysis.properties.registry import node_method, node_property
from adalyze.analysis.queries.aspect_items import (
    ENUMERATION_REPRESENTATION,
    RECORD_REPRESENTATION,
    AspectItem,
    find_implicit_target,
    get_aspect_associations,
    get_aspect_name,
    get_aspect_value,
    get_target_names,
    iter_items_with_inherited,
    iter_part_items,
    resolve_targets,
)
from adalyze.analysis.queries.aspects import find_aspect, is_aspect_enabled, is_imported, iter_aspects
from adalyze.analysis.queries.associations import match_enumeration_codes
from adalyze.analysis.queries.entry import get_tree_tables
from adalyze.analysis.queries.generics import get_tables
from adalyze.analysis.queries.model import Entity, find_enclosing_unit
from adalyze.analysis.queries.parts import get_explicit_entity
from adalyze.analysis.queries.static import (
    evaluate_entity,
    get_enumeration_code,
    require_integer,
)
from adalyze.analysis.queries.subprograms import get_profile, get_result_type
from adalyze.analysis.queries.unit_dependencies import collect_config_pragmas
from adalyze.analysis.records import Aspect, ParamActual
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.lexer.symbols import get_identifier_symbol
from adalyze.syntax import fields, node_classes
from adalyze.syntax.declared_names import get_declared_names
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.nodes import DefiningName
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap, wrap_optional
lazy from adalyze.syntax.nodes import (
    AspectAssoc,
    AtClause,
    AttributeDefClause,
    BaseAssoc,
    BaseTypeDecl,
    BasicDecl,
    EnumLiteralDecl,
    EnumRepClause,
    Expr,
    PragmaNode,
    RecordRepClause,
)

NO_ASPECT = Aspect(False, None, None, False)


def evaluate_for_all_names[Result](
    decl_or_name: BasicDecl | DefiningName, query: Callable[[Entity], Result], default: Result
) -> Result:
    """Return the result of `query` for a defining name, or the common result for all names of a declaration."""
    names = [decl_or_name] if isinstance(decl_or_name, DefiningName) else get_defining_names(decl_or_name)
    results = [default if (entity := find_source_entity(name)) is None else query(entity) for name in names]
    if any(result != results[0] for result in results):
        raise PropertyEvaluationError(
            "the result differs between the declaration's names: query one of its p_defining_names"
        )
    return results[0] if results else default


def to_aspect_record(item: AspectItem | None, symbol: str) -> Aspect:
    if item is None:
        return NO_ASPECT
    value = wrap_optional(get_aspect_value(item.node, symbol), item.tables.rebindings)
    return Aspect(True, wrap(item.node, item.tables.rebindings), cast("Expr | None", value), item.inherited)


def _find_node_of_kind(items: Iterable[AspectItem], kinds: KindSet) -> Any:
    return next((wrap(item.node, item.tables.rebindings) for item in items if item.node.kind in kinds), None)


@node_method("p_get_aspect")
def get_aspect(
    decl_or_name: BasicDecl | DefiningName,
    name: str,
    previous_parts_only: bool = False,
    imprecise_fallback: bool = False,
) -> Aspect:
    """The aspect `name`, such as "Size" or "Pre'Class", from an aspect specification, a pragma or a clause.

    Every part of the entity is searched or, with `previous_parts_only`, this part and the previous ones. A type that
    does not specify the aspect inherits it from its parent, and a subtype from the subtype that it names. An overriding
    subprogram inherits Pre'Class and Post'Class.
    """
    symbol = get_identifier_symbol(name)

    def find_record(entity: Entity) -> Aspect:
        item = find_aspect(entity, symbol, previous_parts_only)
        if item is not None and find_instantiation(wrap(entity.decl, get_rebindings(decl_or_name))) is not None:
            # A generic unit is declared outside its instance, but its aspects are part of the instance.
            item = item._replace(tables=get_tables(item.tables.program, item.node, get_rebindings(decl_or_name)))
        return to_aspect_record(item, symbol)

    return evaluate_for_all_names(decl_or_name, find_record, NO_ASPECT)


@node_method("p_has_aspect")
def has_aspect(
    decl_or_name: BasicDecl | DefiningName,
    name: str,
    previous_parts_only: bool = False,
    imprecise_fallback: bool = False,
) -> bool:
    """Whether `p_get_aspect` finds the aspect `name` and it is not disabled, as by `Inline => False`."""
    return evaluate_for_all_names(
        decl_or_name, lambda entity: is_aspect_enabled(entity, get_identifier_symbol(name), previous_parts_only), False
    )


@node_property("p_is_imported")
def is_imported_decl(decl_or_name: BasicDecl | DefiningName) -> bool:
    """Whether the entity is imported, by the aspect or by a pragma Import or Interface."""
    return evaluate_for_all_names(decl_or_name, is_imported, False)


@node_method("p_get_aspect_assoc")
def get_aspect_assoc(decl: BasicDecl, name: str) -> AspectAssoc | None:
    """The association for the aspect `name` in this declaration's own aspect specification, after `with`."""
    associations = [] if decl.is_synthetic else get_aspect_associations(unwrap(decl))
    association = next((item for item in associations if get_aspect_name(item) == get_identifier_symbol(name)), None)
    return None if association is None else cast("AspectAssoc", wrap(association, get_rebindings(decl)))


@node_method("p_get_aspect_spec_expr")
def get_aspect_spec_expr(decl: BasicDecl, name: str) -> Expr | None:
    """The expression of `p_get_aspect_assoc`."""
    association = get_aspect_assoc(decl, name)
    return None if association is None else association.f_expr


@node_method("p_get_pragma")
def get_pragma(decl_or_name: BasicDecl | DefiningName, name: str) -> PragmaNode | None:
    """The pragma `name` that applies to this declaration. `p_get_aspect` also finds specifications and clauses."""
    symbol = get_identifier_symbol(name)

    def find_pragma(entity: Entity) -> PragmaNode | None:
        part_items = iter_part_items(get_explicit_entity(entity), symbol)
        return cast(
            "PragmaNode | None",
            _find_node_of_kind(
                (item for item in part_items if item.node.f_id.symbol == symbol), KindSet(NodeKind.PRAGMA_NODE)
            ),
        )

    return evaluate_for_all_names(decl_or_name, find_pragma, None)


def _find_clause(decl_or_name: BasicDecl | DefiningName, symbol: str, kinds: KindSet) -> Any:
    return evaluate_for_all_names(
        decl_or_name, lambda entity: _find_node_of_kind(iter_aspects(entity, symbol), kinds), None
    )


@node_method("p_get_representation_clause")
def get_representation_clause(
    decl_or_name: BasicDecl | DefiningName, name: str, imprecise_fallback: bool = False
) -> AttributeDefClause | None:
    """The clause `for X'Name use ...` of the entity, or the one that a type inherits."""
    return cast(
        "AttributeDefClause | None",
        _find_clause(decl_or_name, get_identifier_symbol(name), KindSet(NodeKind.ATTRIBUTE_DEF_CLAUSE)),
    )


@node_method("p_get_at_clause")
def get_at_clause(decl_or_name: BasicDecl | DefiningName, imprecise_fallback: bool = False) -> AtClause | None:
    """The clause `for X use at ...` of the entity."""
    return cast("AtClause | None", _find_clause(decl_or_name, "address", KindSet(NodeKind.AT_CLAUSE)))


@node_method("p_get_record_representation_clause")
def get_record_clause(decl: BaseTypeDecl, imprecise_fallback: bool = False) -> RecordRepClause | None:
    """The clause `for T use record ...` of the type, or the one that it inherits."""
    return cast("RecordRepClause | None", _find_clause(decl, RECORD_REPRESENTATION, node_classes.RECORD_REP_CLAUSE))


@node_method("p_get_enum_representation_clause")
def get_enum_clause(decl: BaseTypeDecl, imprecise_fallback: bool = False) -> EnumRepClause | None:
    """The clause `for T use (...)` of the type, or the one that it inherits."""
    return cast(
        "EnumRepClause | None", _find_clause(decl, ENUMERATION_REPRESENTATION, KindSet(NodeKind.ENUM_REP_CLAUSE))
    )


@node_method("p_get_annotations")
def get_annotations(decl_or_name: BasicDecl | DefiningName, imprecise_fallback: bool = False) -> list[Aspect]:
    """Every Annotate aspect and pragma of the entity, those that a type inherits, then the configuration's."""

    def collect_annotations(entity: Entity) -> list[Aspect]:
        return [
            to_aspect_record(item, "annotate") for item in dict.fromkeys(iter_items_with_inherited(entity, "annotate"))
        ]

    unit = find_enclosing_unit(unwrap(decl_or_name))
    pragmas = collect_config_pragmas(unit) if unit.is_present else []
    configured = [AspectItem(pragma, get_tree_tables(pragma)) for pragma in pragmas if pragma.f_id.symbol == "annotate"]
    annotations: list[Aspect] = evaluate_for_all_names(decl_or_name, collect_annotations, [])
    return annotations + [to_aspect_record(item, "annotate") for item in configured]


@node_property("p_associated_entities")
def get_associated_entities(pragma: PragmaNode) -> list[DefiningName]:
    """The entities to which the pragma applies: those that it names, else the preceding or enclosing declaration."""
    node = unwrap(pragma)
    if not get_target_names(node):
        return [wrap_relative_to(pragma, name) for name in get_declared_names(find_implicit_target(node))]
    targets = sorted(resolve_targets(node, get_node_tables(pragma)), key=lambda entity: entity.name.first)
    return [name for entity in targets if (name := to_defining_name(entity)) is not None]


@node_property("p_assoc_expr")
def get_assoc_expr(association: BaseAssoc) -> Expr:
    """The expression after the arrow, or the expression of a positional association."""
    node = unwrap(association)
    return cast(
        "Expr",
        wrap(
            node.f_consequence if node.get_field(fields.CONSEQUENCE).is_present else node.f_expr,
            get_rebindings(association),
        ),
    )


@node_property("p_params")
def get_enum_clause_params(clause: EnumRepClause) -> list[ParamActual]:
    """Each literal of the type, in order, with the expression for its code."""
    pairs = match_enumeration_codes(unwrap(clause), get_node_tables(clause))
    if pairs is None:
        raise PropertyEvaluationError("the clause does not name an enumeration type")
    return [
        ParamActual(to_defining_name(literal), cast("Expr", wrap(code, get_rebindings(clause))))
        for literal, code in pairs
    ]


@node_property("p_enum_rep")
def get_enum_rep(literal: EnumLiteralDecl) -> int:
    """The literal's internal code: the value from its type's representation clause, or else its position number."""
    entity = find_entity(literal)
    if entity is None:
        raise PropertyEvaluationError("the literal belongs to no type")
    if literal.is_synthetic:
        return ord(entity.symbol[1])
    enum_type = get_result_type(get_profile(entity))
    return get_enumeration_code(require_integer(evaluate_entity(entity, {})), enum_type)
