"""Compilation units, their dependencies and their configuration pragmas."""

from typing import cast

from adalyze.analysis.properties.registry import node_method, node_property
from adalyze.analysis.queries.model import (
    find_enclosing_unit,
    get_compilation_units,
    get_dotted_symbol,
    get_unit_item,
    get_unit_name,
    is_body_unit,
)
from adalyze.analysis.queries.unit_dependencies import (
    collect_config_pragmas,
    collect_imported_units,
    collect_reachable_units,
    collect_withed_units,
    find_unit,
    has_restriction,
    is_preelaborated,
)
from adalyze.analysis.unit import AnalysisUnit
from adalyze.lexer.errors import PreconditionFailure, PropertyEvaluationError
from adalyze.lexer.symbols import get_identifier_symbol
from adalyze.providers.base import AnalysisUnitKind
from adalyze.syntax.declared_names import get_declared_names
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node
from adalyze.syntax.wrapping import get_rebindings, get_tree, unwrap, wrap, wrap_optional
lazy from adalyze.syntax.ada_node import AdaNode
lazy from adalyze.syntax.nodes import BasicDecl, BodyStub, CompilationUnit, PragmaNode


def _wrap_units(units: list[Node]) -> list[CompilationUnit]:
    return [cast("CompilationUnit", wrap(unit)) for unit in units]


@node_property("p_syntactic_fully_qualified_name")
def get_unit_name_array(unit: CompilationUnit) -> list[str]:
    """The parts of the unit's full name, in lower case. A subunit's starts with its parent's."""
    name = get_unit_name(unwrap(unit))
    if not name:
        raise PropertyEvaluationError("the unit has no name because of syntax errors")
    return name.split(".")


@node_property("p_syntactic_fully_qualified_name")
def get_stub_name_array(stub: BodyStub) -> list[str]:
    """The parts of the full name of the stub's subunit, in lower case."""
    parent = get_unit_name(find_enclosing_unit(unwrap(stub)))
    return [*filter(None, parent.split(".")), get_declared_names(unwrap(stub))[0].symbol]


@node_property("p_unit_kind")
def get_unit_kind(unit: CompilationUnit) -> AnalysisUnitKind:
    """Whether the unit is a specification or a body. A subunit is a body."""
    return AnalysisUnitKind.unit_body if is_body_unit(unwrap(unit)) else AnalysisUnitKind.unit_specification


@node_property("p_decl")
def get_unit_decl(unit: CompilationUnit) -> BasicDecl | None:
    """The declaration or body that the unit contains."""
    return cast("BasicDecl | None", wrap_optional(get_unit_item(unwrap(unit)), get_rebindings(unit)))


def _get_validated_compilation_units(node: AdaNode, unit: AnalysisUnit) -> list[Node]:
    if not isinstance(unit, AnalysisUnit):
        raise TypeError(f"expected an AnalysisUnit, not {type(unit).__name__}")
    if unit.context is not node.unit.context:
        raise PreconditionFailure(f"{unit!r} belongs to another context")
    return get_compilation_units(get_tree(unit))


@node_method("p_top_level_decl")
def find_top_level_decl(node: AdaNode, unit: AnalysisUnit) -> BasicDecl | None:
    """The declaration or body in `unit`, or None. `unit` must not contain several compilation units."""
    compilation_units = _get_validated_compilation_units(node, unit)
    if len(compilation_units) > 1:
        raise PropertyEvaluationError(f"{unit!r} contains several compilation units: use p_decl of each")
    return cast("BasicDecl | None", wrap_optional(get_unit_item(compilation_units[0]))) if compilation_units else None


@node_property("p_other_part")
def find_other_part(unit: CompilationUnit) -> CompilationUnit | None:
    """The body of a specification, or the specification of a body. None for a subunit."""
    node = unwrap(unit)
    counterpart = (
        NULL_NODE
        if node.f_body.kind == NodeKind.SUBUNIT
        else find_unit(node, get_unit_name(node), not is_body_unit(node))
    )
    return cast("CompilationUnit | None", wrap_optional(counterpart))


@node_method("p_withed_units")
def get_withed_units(unit: CompilationUnit, include_privates: bool = True) -> list[CompilationUnit]:
    """The units that this unit's with clauses name, excluding missing units."""
    return _wrap_units(collect_withed_units(unwrap(unit), include_privates))


@node_method("p_imported_units")
def get_imported_units(unit: CompilationUnit, include_privates: bool = True) -> list[CompilationUnit]:
    """The withed units, then the implicit dependency: a body's specification, a parent, or Standard for a root unit."""
    return _wrap_units(collect_imported_units(unwrap(unit), include_privates))


@node_property("p_unit_dependencies")
def get_unit_dependencies(unit: CompilationUnit) -> list[CompilationUnit]:
    """All units that this unit imports, directly or transitively, nearest first."""
    return _wrap_units(collect_reachable_units([unwrap(unit)], collect_imported_units)[1:])


@node_method("p_filter_is_imported_by")
def filter_is_imported_by(node: AdaNode, units: list[AnalysisUnit], transitive: bool) -> list[AnalysisUnit]:
    """The elements of `units` that contain this node or import its unit, directly or, with `transitive`, indirectly."""
    units_by_file = {unit: _get_validated_compilation_units(node, unit) for unit in units}
    candidates = [unit for file_units in units_by_file.values() for unit in file_units]
    enclosing_unit = find_enclosing_unit(unwrap(node))
    importers: dict[Node, list[Node]] = {}
    for unit in collect_reachable_units(candidates, collect_imported_units) if transitive else candidates:
        for imported in collect_imported_units(unit):
            importers.setdefault(imported, []).append(unit)
    dependents = set(
        collect_reachable_units(
            [enclosing_unit], lambda unit: importers.get(unit, []) if transitive or unit == enclosing_unit else []
        )
    )
    is_standard = get_unit_name(enclosing_unit) == "standard"
    return [
        unit
        for unit, file_units in units_by_file.items()
        if is_standard or unit is node.unit or dependents.intersection(file_units)
    ]


@node_method("p_is_preelaborable")
def is_preelaborable(unit: CompilationUnit, imprecise_fallback: bool = False) -> bool:
    """Whether the unit is declared Pure or Preelaborate, or has a category that requires it (RM 10.2.1, E.2)."""
    return is_preelaborated(unwrap(unit))


@node_property("p_all_config_pragmas")
def get_all_config_pragmas(unit: CompilationUnit) -> list[PragmaNode]:
    """The configuration pragmas: the unit's, its specification's or parent's, then the local and the global file's."""
    return [cast("PragmaNode", wrap(pragma)) for pragma in collect_config_pragmas(unwrap(unit))]


@node_method("p_config_pragmas")
def get_config_pragmas(unit: CompilationUnit, name: str) -> list[PragmaNode]:
    """The elements of `p_all_config_pragmas` that are named `name`."""
    return [
        pragma for pragma in get_all_config_pragmas(unit) if unwrap(pragma).f_id.symbol == get_identifier_symbol(name)
    ]


@node_method("p_has_restriction")
def is_restricted(unit: CompilationUnit, name: str) -> bool:
    """Whether a pragma Restrictions among the unit's configuration pragmas lists the restriction `name`.

    No_Elaboration_Code applies to a whole library unit, and No_Elaboration_Code_All implies it.
    """
    return has_restriction(unwrap(unit), get_identifier_symbol(name))


@node_property("p_matching_with_use_clause")
def is_matching_with_use_clause(node: AdaNode) -> bool:
    """Whether this is a use clause directly after a with clause for the same packages, as in `with P; use P;`."""
    clause = unwrap(node)
    previous_clause = node.previous_sibling if clause.kind == NodeKind.USE_PACKAGE_CLAUSE else None
    if previous_clause is None or unwrap(previous_clause).kind != NodeKind.WITH_CLAUSE:
        return False
    return list(map(get_dotted_symbol, unwrap(previous_clause).f_packages.children)) == list(
        map(get_dotted_symbol, clause.f_packages.children)
    )
