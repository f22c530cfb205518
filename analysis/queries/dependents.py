"""Finds the compilation units that can depend on a unit's declarations and context clause (RM 10.1.2(5))."""

from bisect import bisect_left
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from adalyze.analysis.context import AnalysisContext, get_unit_table
from adalyze.analysis.queries.model import Program, get_compilation_units, get_unit_item, get_unit_name, is_body_unit
from adalyze.analysis.queries.visibility import get_defining_names
from adalyze.analysis.unit import AnalysisUnit
from adalyze.providers.units import read_unit_keys
from adalyze.syntax import fields
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import get_tree

# A unit's name, and whether it is a body.
UnitKey = tuple[str, bool]

# The units in each context's source files. An entry is valid until a refresh replaces the context's set of files.
_UNIT_KEY_CACHE: WeakKeyDictionary[AnalysisContext, tuple[set[str], list[UnitKey]]] = WeakKeyDictionary()


def iter_subunits(unit: Node, program: Program) -> Iterator[Node]:
    """Yield the subunits of the body `unit`, recursively. Yield NULL_NODE for a missing subunit."""
    for stub in get_unit_item(unit).get_field(fields.DECLS).f_decls.children:
        if stub.is_body_stub:
            for name in get_defining_names(stub):
                subunit = program.load_unit(f"{get_unit_name(unit)}.{name.symbol}", True, None, False)
                yield subunit
                yield from iter_subunits(subunit, program)


def iter_dependent_units(unit: Node, program: Program) -> Iterator[Node]:
    """Yield the body, subunits and descendants of `unit`, nearest first, loading each on demand."""
    if is_body_unit(unit):
        yield from iter_subunits(unit, program)
        return
    name = get_unit_name(unit)
    body = program.load_unit(name, True, None, False)
    if body.is_present:
        yield body
        yield from iter_subunits(body, program)
    for descendant_name, is_body in _find_descendant_keys(unit.tree.unit.context, name + "."):
        descendant = program.load_unit(descendant_name, is_body, None, False)
        if descendant.is_present:
            yield descendant


def _find_descendant_keys(context: AnalysisContext, prefix: str) -> list[UnitKey]:
    files = get_unit_table(context).provider_files
    cached = _UNIT_KEY_CACHE.get(context)
    if cached is None or cached[0] is not files:
        cached = _UNIT_KEY_CACHE[context] = files, _collect_source_keys(context, files)
    keys = cached[1]
    matches = set(keys[bisect_left(keys, (prefix,)) : bisect_left(keys, (prefix[:-1] + "/",))])
    for unit in get_unit_table(context).unlisted_units:
        matches.update(key for key in _get_unit_keys(unit) if key[0].startswith(prefix))
    return sorted(matches)


def _collect_source_keys(context: AnalysisContext, files: set[str]) -> list[UnitKey]:
    provider_keys = context.unit_provider.list_unit_keys()
    if provider_keys is not None:
        return sorted([(name, kind == "unit_body") for name, kind in provider_keys])
    keys: list[UnitKey] = []
    for path in files:
        unit = get_unit_table(context).get(path)
        if unit is not None:
            keys += _get_unit_keys(unit)
        else:
            file_units = read_unit_keys(path, context.unit_provider.settings_for(path))
            keys += [(name, kind == "unit_body") for name, kind in file_units]
    return sorted(keys)


def _get_unit_keys(unit: AnalysisUnit) -> list[UnitKey]:
    return [
        (get_unit_name(compilation_unit), is_body_unit(compilation_unit))
        for compilation_unit in get_compilation_units(get_tree(unit))
    ]
