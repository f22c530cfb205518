"""Whether one construct can change what another reads, from their effect summaries."""

from collections.abc import Iterator
from functools import cached_property

import adalyze as ada
from adalyze.refactoring.assists.common import find_ancestor, is_inside
from adalyze.refactoring.assists.subtypes import is_elementary

#: These effects write no variable besides those in `EffectSummary.writes`.
_NAMED_EFFECTS = (ada.EffectKind.write, ada.EffectKind.allocation, ada.EffectKind.raise_)
_EXECUTABLE_BODIES = (ada.SubpBody, ada.ExprFunction, ada.TaskBody, ada.EntryBody, ada.PackageBody)


def has_hidden_writes(summary: ada.EffectSummary) -> bool:
    """Return whether the code of `summary` may write objects that its `writes` does not list."""
    return any(effect.kind not in _NAMED_EFFECTS for effect in summary.effects)


def has_effects(summary: ada.EffectSummary) -> bool:
    """A read of a protected component counts, because another task can change it at any time."""
    return bool(summary.effects) or any(isinstance(name.p_basic_decl, ada.ComponentDecl) for name in summary.reads)


def reads_variables(summary: ada.EffectSummary) -> bool:
    return summary.has_indirect_read or not all(map(_is_immutable, summary.reads))


def _is_immutable(name: ada.DefiningName) -> bool:
    declaration = name.p_basic_decl
    if isinstance(declaration, ada.ObjectDecl) and declaration.f_renaming_clause:
        return False
    loop = declaration.parent
    if isinstance(loop, ada.ForLoopSpec):
        return isinstance(loop.f_loop_type, ada.IterTypeIn)
    return isinstance(declaration, ada.NumberDecl) or (declaration.p_is_constant_object and not _may_be_view(name))


def _may_be_view(name: ada.DefiningName) -> bool:
    """Return whether the object `name` may be another declared object, as a parameter passed by reference is."""
    declaration = name.p_basic_decl
    if isinstance(declaration, ada.ParamSpec):
        subtype = declaration.p_formal_type()
        return subtype is None or not is_elementary(subtype, name) or declaration.f_has_aliased.p_as_bool
    if isinstance(declaration, ada.ObjectDecl):
        is_formal = isinstance(declaration.parent, ada.GenericFormal) and not declaration.p_is_constant_object
        return is_formal or name.p_is_imported or name.p_has_aspect("Address")
    return isinstance(declaration, ada.ComponentDecl)


class Interference:
    """Compares the summaries of constructs that are directly in the same body as `location`."""

    def __init__(self, location: ada.AdaNode) -> None:
        #: None in a package specification at library level.
        self.body = find_ancestor(location, *_EXECUTABLE_BODIES)

    @cached_property
    def graph(self) -> ada.ControlFlowGraph:
        assert self.body is not None
        return ada.ControlFlowGraph(self.body)

    @cached_property
    def _private_variables(self) -> set[ada.DefiningName]:
        """The variables that only the names in the steps of the body can access."""
        if self.body is None or isinstance(self.body, ada.PackageBody):
            return set()
        names = set(self.graph.variables).difference(self.graph.shared_variables)
        return {name.p_canonical_part() for name in names if not _may_be_view(name)}

    def is_private(self, name: ada.DefiningName) -> bool:
        return name.p_canonical_part() in self._private_variables

    def can_change(self, writer: ada.EffectSummary, reader: ada.EffectSummary) -> bool:
        """Return whether the code of `writer` may write an object that the code of `reader` reads."""
        if not writer.effects:
            return False
        reads = [name.p_canonical_part() for name in reader.reads if not _is_immutable(name)]
        writes = [name.p_canonical_part() for name in writer.writes]
        if not set(reads).isdisjoint(writes):
            return True
        shared_reads, shared_writes = (list(self._iter_shared(names)) for names in (reads, writes))
        if has_hidden_writes(writer) and (shared_reads or reader.has_indirect_read):
            return True
        if reader.has_indirect_read and shared_writes:
            return True
        return any(self._can_overlap(read, write) for read in shared_reads for write in shared_writes)

    def is_order_relevant(self, first: ada.EffectSummary, second: ada.EffectSummary) -> bool:
        return (has_effects(first) and has_effects(second)) or (
            self.can_change(first, second) or self.can_change(second, first)
        )

    def _iter_shared(self, names: list[ada.DefiningName]) -> Iterator[ada.DefiningName]:
        return (name for name in names if not self.is_private(name))

    def _can_overlap(self, first: ada.DefiningName, second: ada.DefiningName) -> bool:
        """An object that the body declares cannot be the actual of the body's own parameter."""
        return any(
            _may_be_view(view)
            and not (isinstance(view.p_basic_decl, ada.ParamSpec) and self._is_local_object(other, view))
            for view, other in ((first, second), (second, first))
        )

    @staticmethod
    def _is_local_object(name: ada.DefiningName, parameter: ada.DefiningName) -> bool:
        owner = find_ancestor(name, ada.SubpBody)
        is_own_parameter = owner is not None and any(
            is_inside(part, owner.f_subp_spec) for part in parameter.p_all_parts()
        )
        return is_own_parameter and not _may_be_view(name)
