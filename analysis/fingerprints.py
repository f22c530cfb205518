"""The keys that tell whether a result which is stored on disk still holds, and the place where it is stored."""

import os
import zlib
from functools import cache
lazy from hashlib import blake2b

lazy import platformdirs

from adalyze.analysis.context import AnalysisContext, find_preprocessor, get_options, get_target, get_unit_table
from adalyze.analysis.sources import read_bytes
from adalyze.providers.base import is_unit_name
from adalyze.providers.naming import BODY, SPEC
from adalyze.providers.project import Project

_ANALYSING_PACKAGES = ("lexer", "syntax", "providers", "analysis", "rewriting", "checks")


def compute_file_digest(path: str) -> str:
    try:
        return blake2b(read_bytes(path), digest_size=16).hexdigest()
    except OSError:
        return "unreadable"


def format_file_settings(context: AnalysisContext, path: str) -> str:
    """Return a key for all that determines the tree of `path`, other than the bytes of the file."""
    settings = context.unit_provider.settings_for(path)
    preprocessor = find_preprocessor(context, path)
    return ascii((settings._replace(preprocessor=None), preprocessor and vars(preprocessor)))


@cache
def _get_installation_stamp() -> int:
    """Return the time of the last change to the code. Unlike the version, it also tells development builds apart."""
    root = os.path.dirname(os.path.dirname(__file__))
    return max(
        os.stat(os.path.join(directory, filename)).st_ctime_ns
        for package in _ANALYSING_PACKAGES
        for directory, _, filenames in os.walk(os.path.join(root, package))
        for filename in filenames
        if filename.endswith(".py")
    )


def compute_context_fingerprint(context: AnalysisContext) -> str:
    """Return a key for the inputs of every result: this installation of adalyze, the options and the target."""
    options, target = get_options(context), get_target(context)
    target_file = context.unit_provider.runtime.target_properties_file
    target_properties = compute_file_digest(target_file) if target_file else target and target.figures
    return ascii((_get_installation_stamp(), options.charset, options.tab_stop, target_properties))


def locate_unit_key(context: AnalysisContext, unit_key: str) -> str | None:
    """Return the absolute path of the unit that the resolver requests as `unit_key`, or None."""
    name, is_body, _ = unit_key.partition("%")
    path = get_unit_table(context).locate_unit(name, BODY if is_body else SPEC) if is_unit_name(name) else None
    return path and get_unit_table(context).get_absolute_path(path)


def get_cache_directory() -> str:
    return platformdirs.user_cache_dir("adalyze", appauthor=False)


def compute_project_id(context: AnalysisContext) -> str:
    """Return the part of a cache's filename that stands for the project. A collision only causes recomputation."""
    provider = context.unit_provider
    project = getattr(provider, "project", None)
    if isinstance(project, Project):
        identity = [project.path, project.label_of(provider)]
    else:
        identity = sorted({os.path.dirname(file) for file in provider.source_files()})
    return f"{zlib.crc32(ascii(identity).encode()):08x}"
