"""The views of a generic unit's nodes in the instances that the checked units contain."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Final, cast

from adalyze.analysis.queries.enclosing import find_enclosing_decl
from adalyze.analysis.queries.visibility import get_first_part
from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks.lint.support.declarations import find_declared_entity
from adalyze.checks.lint.support.nesting import find_ancestor
from adalyze.checks.rules import RuleRun
from adalyze.lexer.errors import PropertyError
from adalyze.syntax import nodes as ada
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap

# Instances of nested instantiations multiply. The limit keeps the time linear, and ends illegal recursive ones.
_MAX_INSTANCE_COUNT: Final = 200
_GENERIC_PARTS: Final = (ada.GenericDecl, ada.PackageBody, ada.SubpBody)


def find_enclosing_generic(node: ada.AdaNode) -> ada.GenericDecl | None:
    """Return the innermost generic unit whose declaration or body is or contains `node`."""
    ancestor = node if isinstance(node, _GENERIC_PARTS) else find_ancestor(node, _GENERIC_PARTS)
    while isinstance(ancestor, _GENERIC_PARTS):
        decl = unwrap(ancestor)
        if not decl.is_generic_decl and (entity := find_declared_entity(ancestor)):
            decl = find_enclosing_decl(get_first_part(entity).name)
        if decl.is_generic_decl:
            return cast("ada.GenericDecl", wrap(decl))
        ancestor = find_ancestor(ancestor, _GENERIC_PARTS)
    return None


def get_view[Node: ada.AdaNode](node: Node, instance_node: ada.AdaNode) -> Node:
    """Return `node` as seen in the instance that `instance_node` belongs to."""
    return cast("Node", wrap(unwrap(node), get_rebindings(instance_node)))


def get_instantiations(units: Sequence[AnalysisUnit]) -> list[ada.GenericInstantiation]:
    """Return the instantiations in `units`, without formal packages."""
    return [
        instantiation
        for unit in units
        if unit.root
        for instantiation in unit.root.findall(ada.GenericInstantiation)
        if not isinstance(instantiation.parent, ada.GenericFormal)
    ]


def index_instances(units: Sequence[AnalysisUnit]) -> dict[ada.AdaNode, list[ada.GenericDecl]]:
    """Return the instances of each generic unit. Those inside another generic unit count once per instance of it."""
    instances: dict[ada.AdaNode, list[ada.GenericDecl]] = {}
    sites_by_generic: dict[ada.AdaNode | None, list[ada.GenericInstantiation]] = {}
    for instantiation in get_instantiations(units):
        with suppress(PropertyError):
            sites_by_generic.setdefault(find_enclosing_generic(instantiation), []).append(instantiation)
    pending = sites_by_generic.pop(None, [])
    for instantiation in pending:
        with suppress(PropertyError):
            instance = instantiation.p_designated_generic_decl
            generic = instance.p_get_uninstantiated_node
            if len(instances.setdefault(generic, [])) < _MAX_INSTANCE_COUNT:
                instances[generic].append(instance)
                pending += [get_view(site, instance) for site in sites_by_generic.get(generic, ())]
    return instances


def iter_instance_views[Node: ada.AdaNode](node: Node, run: RuleRun) -> Iterator[Node]:
    """Yield `node` if it is outside generic units; otherwise its view in each instance."""
    generic = find_enclosing_generic(node)
    if generic is None:
        yield node
    else:
        yield from (get_view(node, instance) for instance in run.get_cached(index_instances).get(generic, ()))


def iter_all_views[Node: ada.AdaNode](node: Node, run: RuleRun) -> Iterator[Node]:
    """Yield `node`, then its view in each instance."""
    yield node
    yield from (view for view in iter_instance_views(node, run) if view is not node)
