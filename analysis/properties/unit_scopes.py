"""The scope of a compilation unit's context clauses, and of the pragmas that select a language version."""

from typing import cast

from adalyze.analysis.properties.registry import node_property
from adalyze.analysis.queries.dependents import iter_dependent_units
from adalyze.analysis.queries.entry import get_node_program
from adalyze.providers.gpr.pragmas import LANGUAGE_VERSIONS
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import get_root
from adalyze.syntax.wrapping import unwrap, wrap
lazy from adalyze.syntax.ada_node import AdaNode
lazy from adalyze.syntax.nodes import CompilationUnit

_DEFAULT_LANGUAGE_VERSION = 2012


@node_property("p_clause_scope_units")
def get_clause_scope_units(unit: CompilationUnit) -> list[CompilationUnit]:
    """This unit, and the available units to which its clauses apply: its body, subunits and descendants."""
    dependents = iter_dependent_units(unwrap(unit), get_node_program(unwrap(unit)))
    return [unit, *(cast("CompilationUnit", wrap(dependent)) for dependent in dependents if dependent.is_present)]


@node_property("p_language_version")
def get_language_version(node: AdaNode) -> int:
    """83, 95, 2005, 2012 or 2022: by the last pragma such as `Ada_05` before this in its file, else by the project.

    The default is 2012, as GNAT's is.
    """
    construct = unwrap(node)
    for pragma in reversed(get_root(construct.tree).find_descendants(NodeKind.PRAGMA_NODE)):
        prefix, _, version = pragma.f_id.symbol.partition("_")
        # With an argument, the pragma marks a declaration instead.
        if prefix == "ada" and pragma.last < construct.first and not pragma.f_args.has_children:
            if version in LANGUAGE_VERSIONS:
                return LANGUAGE_VERSIONS[version]
    unit = node.unit
    return unit.context.unit_provider.settings_for(unit.filename).language_version or _DEFAULT_LANGUAGE_VERSION
