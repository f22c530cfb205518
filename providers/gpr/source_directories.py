"""The source directories of a project."""

import os
lazy from collections.abc import Iterable

from adalyze.providers.files import create_glob_matcher, is_below, list_files, resolve_path, walk_directories
lazy from adalyze.providers.gpr.scenario import DiagnosticCollector
lazy from adalyze.providers.gpr.view import ProjectView


def expand_directory_pattern(
    base_directory: str, pattern: str, ignored_patterns: Iterable[str] = ()
) -> list[tuple[str, list[str]]]:
    """Return each directory that `pattern` (`src` or `src/**`) denotes, with its files; empty if it does not exist."""
    pattern = pattern.replace("\\", "/")
    is_recursive = pattern == "**" or pattern.endswith("/**")
    directory = resolve_path(base_directory, pattern[:-2] if is_recursive else pattern)
    if not os.path.isdir(directory):
        return []
    return (
        list(walk_directories(directory, create_glob_matcher(ignored_patterns)))
        if is_recursive
        else [(directory, list_files(directory))]
    )


def collect_source_directories(view: ProjectView, diagnostics: DiagnosticCollector) -> dict[str, tuple[int, list[str]]]:
    """Map each source directory of `view`, in order, to its rank (its index in Source_Dirs) and its files."""
    if view.qualifier in ("abstract", "aggregate", "aggregate library", "configuration"):
        return {}
    if any(view.find_attribute(name) and not view.get_strings(name) for name in ("source_files", "languages")):
        return {}
    attribute = view.find_attribute("source_dirs")
    directories: dict[str, tuple[int, list[str]]] = {}
    for rank, pattern in enumerate(attribute.strings if attribute else (".",)):
        expanded = expand_directory_pattern(view.directory, pattern, view.get_strings("ignore_source_sub_dirs"))
        expanded = _add_generated_sources(view, pattern, expanded)
        view.input_paths.add(resolve_path(view.directory, pattern.removesuffix("**")))
        if attribute and not expanded:
            diagnostics.add_message(attribute.format_diagnostic(f'source directory "{pattern}" not found'))
        for directory, files in expanded:
            directories.setdefault(directory, (rank, files))
    for pattern in view.get_strings("excluded_source_dirs"):
        for directory, _ in expand_directory_pattern(view.directory, pattern):
            directories.pop(directory, None)
    return directories


def _add_generated_sources(
    view: ProjectView, pattern: str, directories: list[tuple[str, list[str]]]
) -> list[tuple[str, list[str]]]:
    """Return `directories`, the expansion of `pattern`, with the files and directories that a build would generate."""
    if not view.build_context.generated_files:
        return directories
    root = resolve_path(view.directory, pattern.removesuffix("**"))
    files_by_directory = dict(directories)
    for path in view.build_context.generated_files:
        directory, name = os.path.split(path)
        if directory == root or (pattern.endswith("**") and is_below(directory, root)):
            files_by_directory[directory] = [*files_by_directory.get(directory, ()), name]
    return list(files_by_directory.items())
