"""Entities that are imported or exported without an explicit name, whose link name a rename changes (RM B.1(35))."""

from collections.abc import Iterator

from adalyze.analysis.queries.aspects import find_aspect, has_explicit_link_name, is_exported, is_imported
from adalyze.analysis.queries.model import EntityKind
from adalyze.refactoring.renaming.occurrences import Occurrences
from adalyze.rewriting.errors import Reason, create_node_reason


def check_link_names(occurrences: Occurrences) -> Iterator[Reason]:
    for target, entity in occurrences.targets.items():
        is_external = is_imported(entity) or is_exported(entity)
        has_symbol = not entity.decl.is_base_type_decl and entity.kind != EntityKind.STATE
        if is_external and has_symbol and not has_explicit_link_name(entity):
            items = (find_aspect(entity, aspect) for aspect in ("import", "export", "interface", "external"))
            message = f'the external name of "{target.text}" depends on its Ada name: specify External_Name first'
            yield create_node_reason(next((item.node for item in items if item is not None), target), message)
