"""The public face of side-effect summaries."""

from typing import NamedTuple, cast

import attrs

from adalyze.analysis.flow.effects import EffectAnalysis
from adalyze.analysis.flow.kinds import EffectKind
from adalyze.analysis.queries.entry import Query, get_node_program
from adalyze.analysis.queries.generics import get_tables
from adalyze.analysis.queries.model import get_unit_item
from adalyze.analysis.queries.visibility import get_declared_entity
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap, wrap_all
lazy from adalyze.syntax.nodes import DefiningName


class SideEffect(NamedTuple):
    """A side effect, and the construct that causes it, which may be in a callee."""

    kind: EffectKind
    node: AdaNode


@attrs.frozen
class EffectSummary:
    """What a construct and all that it calls can do. With an `unknown` or `external` effect, it can do more."""

    #: The side effects, those of the construct itself first. Empty only if it is known to have none.
    effects: list[SideEffect]
    #: The objects that exist outside the construct and that it may read.
    reads: list[DefiningName]
    #: The variables that exist outside the construct and that it may write.
    writes: list[DefiningName]
    #: Whether it may read an object through an access value.
    has_indirect_read: bool


def summarize_effects(node: AdaNode) -> EffectSummary:
    """Return the effects of evaluating an expression, executing a statement or elaborating a declaration.

    A declaration includes the finalization of its objects. For the DefiningName of a subprogram, return the effects of
    a statically bound call, apart from those on its parameters.
    """
    if not isinstance(node, AdaNode):
        raise TypeError(f"node must be an AdaNode, not {type(node).__name__}")
    construct = unwrap(node)
    with Query(get_node_program(construct)) as program:
        tables = get_tables(program, construct, get_rebindings(node))
        analysis = EffectAnalysis(program)
        if construct.kind == NodeKind.DEFINING_NAME:
            subprogram = get_declared_entity(construct, tables)
            if subprogram is None or not subprogram.has_profile:
                raise ValueError(f"a DefiningName must be that of a subprogram or entry, not {node!r}")
            summary = analysis.summarize_subprogram(subprogram)
        else:
            is_unit = construct.kind == NodeKind.COMPILATION_UNIT
            summary = analysis.summarize(get_unit_item(construct) if is_unit else construct, tables)
    return EffectSummary(
        [SideEffect(effect.kind, wrap(effect.node)) for effect in summary.effects],
        cast("list[DefiningName]", wrap_all(summary.reads)),
        cast("list[DefiningName]", wrap_all(summary.writes)),
        summary.has_indirect_read,
    )
