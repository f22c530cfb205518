"""Assigns each source of a workspace to the member in which it is analysed."""

import re
from collections import defaultdict
lazy from collections.abc import Mapping, Sequence

from adalyze.providers.base import is_unit_name
from adalyze.providers.naming import BODY, SPEC
from adalyze.providers.project import SourceFilesMode
lazy from adalyze.providers.base import UnitProvider
lazy from adalyze.providers.project import Project

# Only this prefix of a file is searched for with clauses, which is much faster than parsing it.
_CONTEXT_CLAUSE_BYTES = 8192
_COMMENT_PATTERN = re.compile(r"--.*")
_WITH_CLAUSE_PATTERN = re.compile(r"(?:^|;)\s*+(?:limited\s++)?(?:private\s++)?with\s([\w\s.,]++)(?=;)")


def assign_owners(providers_by_member: Mapping[Project, Sequence[UnitProvider]]) -> dict[str, Project]:
    """Return the owner of each source, by path. `providers_by_member` is in order of precedence.

    The owner is the first member that has the source as a main program, else the first that has it at all. If that
    member imports it from another member, the other one owns it. If it lacks units that the source withs, a member that
    also declares the source and lacks fewer owns it.
    """
    members = list(providers_by_member)
    declared_files = {member: member.source_files(SourceFilesMode.root_project) for member in members}
    owners = _assign_by_precedence(members, declared_files)
    main_owners = {file: member for member in members[::-1] for file in member.get_main_files()}
    candidates_by_file: dict[str, list[Project]] = defaultdict(list)
    for member, files in declared_files.items():
        for file in files:
            if owners[file] is not member and file not in main_owners:
                candidates_by_file[file].append(member)
    # The sources with the same candidates move together, so that a body stays with its spec.
    files_by_candidates: dict[tuple[Project, ...], list[str]] = defaultdict(list)
    for file, other_members in candidates_by_file.items():
        files_by_candidates[owners[file], *other_members].append(file)
    for candidates, files in files_by_candidates.items():
        unit_names = {name for file in files for name in _read_withed_names(file)}
        owners.update(dict.fromkeys(files, _select_most_complete(candidates, unit_names, providers_by_member)))
    return owners | main_owners


def divide_project_files(providers: Sequence[UnitProvider]) -> dict[UnitProvider, list[str]]:
    """Return the files that each of `providers` must search, for those that need not search all their project files.

    A file is searched by one workspace member: its owner if that is among `providers`, else the first that has it.
    """
    members_by_file = {file: provider.project for provider in providers for file in provider.get_owned_files()}
    divided_files = {}
    for provider in providers:
        member, files = provider.project, provider.get_project_files()
        assigned_files = [file for file in files if members_by_file.setdefault(file, member) is member]
        if len(assigned_files) < len(files) and member is not None and member.workspace is not None:
            divided_files[provider] = assigned_files
    return divided_files


def _assign_by_precedence(members: list[Project], declared_files: Mapping[Project, list[str]]) -> dict[str, Project]:
    owners: dict[str, Project] = {}
    trees = {member: member.tree() for member in members}
    members_by_root = {entry.path: member for member in members[::-1] for entry in trees[member] if not entry.depth}
    pending_files = dict(declared_files)
    for member in members:
        imported_members = (members_by_root.get(entry.path) for entry in trees[member])
        for owner in (member, *filter(None, imported_members)):
            for file in pending_files.pop(owner, ()):
                owners.setdefault(file, owner)
        for file in member.source_files() if len(trees[member]) > 1 else ():
            owners.setdefault(file, member)
    return owners


def _select_most_complete(
    candidates: Sequence[Project], unit_names: set[str], providers_by_member: Mapping[Project, Sequence[UnitProvider]]
) -> Project:
    """Return the first of `candidates` that lacks the fewest of `unit_names`."""

    def has_unit(member: Project, name: str) -> bool:
        providers = (*providers_by_member[member], member.runtime)
        return any(provider.find(name, kind) for provider in providers for kind in (SPEC, BODY))

    missing_names = [name for name in unit_names if not has_unit(candidates[0], name)]
    improvements = [member for member in candidates[1:] if any(has_unit(member, name) for name in missing_names)]
    if not improvements:
        return candidates[0]
    return min(
        (candidates[0], *improvements), key=lambda member: sum(not has_unit(member, name) for name in unit_names)
    )


def _read_withed_names(path: str) -> list[str]:
    try:
        with open(path, "rb") as file:
            text = file.read(_CONTEXT_CLAUSE_BYTES).decode("utf-8-sig", "replace").lower()
    except OSError:
        return []
    name_lists = _WITH_CLAUSE_PATTERN.findall(_COMMENT_PATTERN.sub("", text))
    return [name for names in name_lists for name in map(str.strip, names.split(",")) if is_unit_name(name)]
