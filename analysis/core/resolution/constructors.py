"""GNAT's constructors: the attribute `T'Make`, and the aspects Super and Initialize of `procedure T'Constructor`."""

from typing import TYPE_CHECKING

from adalyze.analysis.core.model.diagnostics import DiagnosticCode
from adalyze.analysis.core.model.entities import Builtin, Entity, Profile, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.interpretations import Interpretation, InterpretationKind
from adalyze.analysis.core.model.placeholder_types import UNKNOWN_TYPE
from adalyze.analysis.core.model.regions import LookupContext
from adalyze.analysis.core.resolution import calls, names, record_aggregates
from adalyze.analysis.core.scopes import lookup, parts
from adalyze.analysis.core.types import profiles, views
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver


def collect_make_interpretations(resolver: Resolver, node: Node, prefix: Interpretation) -> list[Interpretation]:
    """Return an interpretation of `T'Make` for each constructor of the type that `prefix` denotes."""
    constructed_type = prefix.entity
    if not isinstance(constructed_type, Type):
        return []
    return [
        names.interpret_callable(resolver, node, InterpretationKind.CALLABLE, function, [], prefix)
        for function in _create_make_functions(constructed_type, resolver.context)
    ]


def _create_make_functions(constructed_type: Type, context: LookupContext) -> list[Entity]:
    """Create a function for each visible constructor, with the parameters after the first, and the implicit ones."""
    base_type = views.get_base_type(constructed_type)
    functions: list[Entity] = []
    for constructor in lookup.lookup_in_region(context, base_type.scope, "constructor"):
        if _find_constructed_type(constructor) is not base_type or parts.find_previous_part(constructor) is not None:
            continue
        declared = profiles.get_profile(constructor)
        function = Entity(EntityKind.SUBPROGRAM, constructor.name, constructor.decl, constructor.scope, 0)
        function.is_previous_computed = True
        function.profile = profile = Profile(declared.parameters[1:], declared.optional[1:], True)
        profile.result = constructed_type
        if constructor.decl.kind != NodeKind.ABSTRACT_SUBP_DECL:
            functions.append(function)
    # The parameterless constructor is implicit if the type declares none; the copy constructor unless it is declared.
    implicit_parameter_types: list[list[Type]] = [[base_type]] if functions else [[base_type], []]
    for parameter_types in implicit_parameter_types:
        implicit = Builtin("make", profiles.create_builtin_profile(parameter_types, constructed_type), base_type)
        if not any(profiles.are_homographs(function, implicit) for function in functions):
            functions.append(implicit)
    return functions


def _find_constructed_type(subprogram: Entity | None) -> Type | None:
    """Return the type `T` if `subprogram` is explicitly declared as `T'Constructor`; else None."""
    if subprogram is None or subprogram.kind != EntityKind.SUBPROGRAM or subprogram.symbol != "constructor":
        return None
    profile = profiles.get_profile(subprogram)
    if subprogram.name.f_name.kind != NodeKind.ATTRIBUTE_REF or profile.inherited or profile.parameter_count == 0:
        return None
    return views.get_base_type(profiles.get_parameter_type(profile, 0))


def resolve_constructor_aspect(resolver: Resolver, node: Node, symbol: str, constructor: Entity | None) -> None:
    """Resolve `node`, the value of the aspect `symbol` (Initialize or Super) of `constructor`."""
    constructed_type = _find_constructed_type(constructor)
    if constructed_type is None:
        return
    associations = node.get_field(fields.ASSOCS).children
    if symbol == "initialize":
        for association in associations:
            expected = UNKNOWN_TYPE
            for selector in association.get_field(fields.DESIGNATORS).children:
                if selector.kind == NodeKind.IDENTIFIER:
                    component = record_aggregates.resolve_component_selector(resolver, selector, constructed_type)
                    expected = UNKNOWN_TYPE if component is None else views.get_nominal_subtype(component)
            resolver.resolve_expression(association.f_r_expr, expected)
        return
    parents = views.get_parent_types(views.get_last_view(constructed_type))
    arguments = associations or [node.f_expr if node.kind == NodeKind.PAREN_EXPR else node]
    for function in _create_make_functions(parents[0], resolver.context) if parents else []:
        if not calls.find_mismatch(resolver, profiles.get_profile(function), arguments, 0):
            calls.resolve_arguments(resolver, profiles.get_profile(function), arguments, 0)
            return
    code = (
        DiagnosticCode.CONSEQUENCE if UNKNOWN_TYPE in views.get_ancestors(constructed_type) else DiagnosticCode.NO_MATCH
    )
    resolver.report_diagnostic(node, code, "no constructor of the parent type matches these arguments")
    for argument in arguments:
        resolver.resolve_expression(calls.get_actual_expression(argument), UNKNOWN_TYPE)
