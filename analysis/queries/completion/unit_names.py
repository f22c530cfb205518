"""Library unit names, for completion in with clauses."""

import os
from collections.abc import Iterator
from functools import lru_cache

from adalyze.analysis.queries.model import get_compilation_units, get_name_parts, get_unit_item
from adalyze.analysis.queries.visibility import get_defining_names
from adalyze.providers.base import SourceSettings, UnitProvider
from adalyze.providers.naming import SPEC, NamingScheme
from adalyze.providers.units import read_unit_keys
from adalyze.syntax.wrapping import get_tree
lazy from adalyze.analysis.context import AnalysisContext

_GNAT_NAMING = NamingScheme()


@lru_cache(maxsize=1 << 15)
def _read_spec_names(path: str, settings: SourceSettings, modification_time: int) -> list[str]:
    return [name for name, kind in read_unit_keys(path, settings) if kind == SPEC]


def _iter_spec_names(provider: UnitProvider, files: list[str]) -> Iterator[str]:
    """Yield the names of the specifications in `files`. Read a file only if its name does not identify its unit."""
    for path in files:
        inferred_unit = _GNAT_NAMING.parse_file_name(os.path.basename(path))
        if inferred_unit is not None and provider.find(*inferred_unit) == path:
            if inferred_unit[1] == SPEC:
                yield inferred_unit[0]
        elif os.path.isfile(path):
            yield from _read_spec_names(path, provider.settings_for(path), os.stat(path).st_mtime_ns)


def find_child_units(context: AnalysisContext, parent: str) -> list[str]:
    """Return the lower-case simple names of the child units of `parent`; of the root units if `parent` is ""."""
    provider = context.unit_provider
    runtime = provider.runtime
    # GNAT's short file names keep a child's hyphen and its first letter.
    runtime_files = [
        path
        for path in runtime.source_files()
        if path.endswith(".ads")
        and ("-" in (name := os.path.basename(path))) == bool(parent)
        and name.startswith(parent[:1])
    ]
    unit_names = [*_iter_spec_names(provider, provider.source_files())]
    if not parent or runtime.find(parent, SPEC):
        unit_names += _iter_spec_names(runtime, runtime_files)
    for unit in context.units:
        if (
            unit.is_buffer
            and (inferred_unit := _GNAT_NAMING.parse_file_name(os.path.basename(unit.filename)))
            and inferred_unit[1] == SPEC
        ):
            unit_names.append(inferred_unit[0])
    return sorted(
        {child for parent_name, _, child in (name.rpartition(".") for name in unit_names) if parent_name == parent}
    )


def get_unit_spelling(context: AnalysisContext, name: str) -> str:
    """Return the simple name of the library unit `name`, with its declared casing."""
    symbol = name.rpartition(".")[2]
    for unit in get_compilation_units(get_tree(context.get_from_provider(name, SPEC))):
        for defining_name in get_defining_names(get_unit_item(unit)):
            if defining_name.symbol == symbol:
                last_part = get_name_parts(defining_name.f_name)[-1]
                return last_part.tree.tokens.get_spelling(last_part.last)
    return symbol.title()
