"""Whether a with clause is the only dependency on a unit whose presence in the partition has an effect."""

from collections.abc import Collection, Iterator
from functools import cached_property

from adalyze.analysis.context import AnalysisContext, get_program
from adalyze.analysis.flow.effects import EffectAnalysis
from adalyze.analysis.queries.context_clauses import get_withed_names
from adalyze.analysis.queries.entry import get_tree_tables
from adalyze.analysis.queries.model import (
    Type,
    find_enclosing_unit,
    get_compilation_units,
    get_dotted_symbol,
    get_unit_item,
    get_unit_name,
    is_body_unit,
)
from adalyze.analysis.queries.types import is_tagged
from adalyze.analysis.queries.visibility import get_declared_entity, get_defining_names
from adalyze.lexer.token_kinds import TokenKind
from adalyze.providers.predefined import is_bundled
from adalyze.rewriting.errors import create_node_reason
from adalyze.rewriting.scopes import get_project_units
from adalyze.rewriting.verification.node_map import EditedTree, NodeMap
from adalyze.rewriting.verification.violations import Allowance, Violation
from adalyze.syntax import node_classes
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node
from adalyze.syntax.wrapping import get_tree, unwrap, wrap

# These find a tagged type by its external tag (RM 3.9(12, 12.3)).
_TAG_LOOKUP_SYMBOLS = ("internal_tag", "descendant_tag")


class ElaborationEffects:
    """What the presence of library units in a partition does. It is valid until a unit of `context` is reloaded."""

    def __init__(self, context: AnalysisContext) -> None:
        self._context = context
        self._program = get_program(context)
        self._analysis = EffectAnalysis(self._program)
        self._effects: dict[Node, str] = {}
        #: The latest result only: the clauses of one unit are queried in sequence.
        self._remaining_units: dict[tuple[tuple[Node, ...], frozenset[AdaNode]], dict[Node, None]] = {}
        self._dependencies: dict[Node, list[tuple[Node, Node]]] = {}

    def find_lost_effect(
        self, name: AdaNode, removed_names: Collection[AdaNode], added_units: Collection[str] = ()
    ) -> str:
        """Describe an effect that a unit depends on only through the with clause `name` and `removed_names`, if any.

        `added_units` has the names in the with clauses that the unit gains.
        """
        node = unwrap(name)
        if node.parent.parent.kind != NodeKind.WITH_CLAUSE:
            return ""
        withed_units = self._compute_closure(self._load_parts(get_dotted_symbol(node)), ())
        roots = [find_enclosing_unit(node), *(part for added in added_units for part in self._load_parts(added))]
        key = tuple(roots), frozenset(removed_names)
        if key not in self._remaining_units:
            self._remaining_units = {key: self._compute_closure(roots, removed_names)}
        remaining_units = self._remaining_units[key]
        return next(
            filter(None, (self._describe_effect(unit) for unit in withed_units if unit not in remaining_units)), ""
        )

    def _load_parts(self, name: str) -> list[Node]:
        runtime, parts = self._context.unit_provider.runtime, []
        for is_body in (False, True) if name else ():
            if (part := self._program.load_unit(name, is_body, None, False)).is_present:
                if runtime.contains_file(part.tree.filename) or is_bundled(part.tree.filename):
                    break
                parts.append(part)
        return parts

    def _compute_closure(self, roots: list[Node], excluded_names: Collection[AdaNode]) -> dict[Node, None]:
        closure, worklist = dict.fromkeys(roots), list(roots)
        for unit in worklist:
            if unit not in self._dependencies:
                self._dependencies[unit] = list(self._iter_dependencies(unit))
            for name, dependency in self._dependencies[unit]:
                if dependency not in closure and not (name.is_present and wrap(name) in excluded_names):
                    closure[dependency] = None
                    worklist.append(dependency)
        return closure

    def _iter_dependencies(self, unit: Node) -> Iterator[tuple[Node, Node]]:
        """Yield the units that `unit` needs in a partition (RM 10.2(3-6)), with the with clause name or NULL_NODE."""
        for name in get_withed_names(unit):
            yield from ((name, part) for part in self._load_parts(get_dotted_symbol(name)))
        unit_name = get_unit_name(unit)
        stubs = unit.find_descendants(node_classes.BODY_STUB)
        subunit_names = (f"{unit_name}.{name.symbol}" for stub in stubs for name in get_defining_names(stub))
        for related_name in (unit_name, unit_name.rpartition(".")[0], *subunit_names):
            yield from ((NULL_NODE, part) for part in self._load_parts(related_name))

    def _describe_effect(self, unit: Node) -> str:
        if unit not in self._effects:
            # The effects of a body include those of its subunits.
            effect = None if unit.f_body.kind == NodeKind.SUBUNIT else self._analysis.find_unit_effect(unit)
            node = self._find_tagged_type(unit) if effect is None else effect.node
            self._effects[unit] = f"see {create_node_reason(node, '').short_location}" if node.is_present else ""
        return self._effects[unit]

    def _find_tagged_type(self, unit: Node) -> Node:
        """Return a tagged type or an instance in `unit` if the program can look up a type by its external tag."""
        if get_unit_item(unit).kind == NodeKind.SUBP_BODY or not self.looks_up_tags:
            return NULL_NODE
        for decl in unit.find_descendants(KindSet(NodeKind.CONCRETE_TYPE_DECL, NodeKind.GENERIC_PACKAGE_INSTANTIATION)):
            entity = get_declared_entity(decl.f_name, get_tree_tables(decl))
            if not isinstance(entity, Type) or is_tagged(entity, None):
                return decl
        return NULL_NODE

    @cached_property
    def looks_up_tags(self) -> bool:
        """Whether a source of the project can find a tagged type by its external tag."""
        for unit in get_project_units(self._context):
            tokens = get_tree(unit).tokens
            if any(map(tokens.has_symbol, _TAG_LOOKUP_SYMBOLS)) or any(
                token > 2
                and tokens.kinds[int(token) - 1] == TokenKind.TICK
                and tokens.get_symbol(int(token) - 2) == "class"
                for token in tokens.find_tokens("input")
            ):
                return True
        return False


def iter_lost_elaboration(node_map: NodeMap, edited: EditedTree, effects: ElaborationEffects) -> Iterator[Violation]:
    new_units = {(get_unit_name(unit), is_body_unit(unit)): unit for unit in get_compilation_units(edited.new_tree)}
    for old_unit in get_compilation_units(edited.old_tree):
        new_unit = new_units.get((get_unit_name(old_unit), is_body_unit(old_unit)))
        if new_unit is not None:
            old_names, new_names = (
                get_withed_names(old_unit),
                set(map(get_dotted_symbol, get_withed_names(new_unit))),
            )
            removed_names = [name for name in old_names if get_dotted_symbol(name) not in new_names]
            added_units = new_names - set(map(get_dotted_symbol, old_names))
            public_names = frozenset(map(wrap, removed_names))
            for name in removed_names:
                is_renamed = node_map.find_new_nodes(name.f_suffix if name.kind == NodeKind.DOTTED_NAME else name)
                if not is_renamed and (effect := effects.find_lost_effect(wrap(name), public_names, added_units)):
                    message = f"the elaboration of {name.text} has a side effect, and would be removed: {effect}"
                    yield Violation(name.tree, name.span[0], message, Allowance.dropped_effects)
