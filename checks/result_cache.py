"""The findings of earlier checks: in the context, and for the command line in the user's cache directory."""

import contextlib
import os
import pickle
import time
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, override
lazy import tempfile

from adalyze.analysis import fingerprints
from adalyze.analysis.context import AnalysisContext, get_program, get_unit_table
from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks.findings import Finding, Severity
lazy from adalyze.analysis.queries.incremental.results import RequestReader, get_cached_result, get_inspected_files
lazy from adalyze.syntax.wrapping import get_tree

type CheckJob = Callable[[AnalysisUnit], list[Finding]]

_MODULES_OF_FINDINGS = ("adalyze.checks.findings", "adalyze.lexer.positions", "adalyze.rewriting.text_edits")


def get_cached_findings(unit: AnalysisUnit, rules_key: str, compute: Callable[[], list[Finding]]) -> list[Finding]:
    """Return the result of `compute`, which the context keeps under `rules_key` until an edit may change it."""

    def is_local(findings: list[Finding]) -> bool:
        # The suggestions for an error depend on names that the unit does not mention.
        return all(
            finding.severity != Severity.error and all(note.filename == unit.filename for note in finding.notes)
            for finding in findings
        )

    return list(get_cached_result(get_program(unit.context), get_tree(unit), rules_key, compute, is_local))


class _JobResult(NamedTuple):
    findings: list[Finding]
    #: The files that the job read as a whole.
    inspected_files: list[str]
    #: Each file with a unit that was requested for it, where no earlier result of the same process said so.
    requests: list[tuple[str, str]]


class _TracedJob:
    def __init__(self, job: CheckJob) -> None:
        self._job = job
        self._reader: RequestReader | None = None

    def __call__(self, unit: AnalysisUnit) -> _JobResult:
        findings = self._job(unit)
        self._reader = self._reader or RequestReader()
        program = get_program(unit.context)
        return _JobResult(findings, get_inspected_files(program, get_tree(unit)), self._reader.read_requests(program))


class _Contents(NamedTuple):
    fingerprint: str
    #: The digest and settings of each file that a result depends on.
    states: dict[str, tuple[str, str]]
    unit_paths: dict[str, str | None]
    requests: dict[str, set[str]]
    inspected_files: dict[str, list[str]]
    findings: dict[str, list[Finding]]


class _FindingUnpickler(pickle.Unpickler):
    """Creates findings and nothing else, so that no file in the cache directory can run code."""

    @override
    def find_class(self, module_name: str, global_name: str, /) -> Any:
        if module_name in _MODULES_OF_FINDINGS and "." not in global_name:
            value = super().find_class(module_name, global_name)
            if isinstance(value, type) and value.__module__ == module_name:
                return value
        raise pickle.UnpicklingError(f"{module_name}.{global_name} is not part of a finding")


class ResultCache:
    """The findings for the files of `context` under the rules that `rules_key` identifies.

    If `tracks_dependencies`, a change invalidates only the files that depend on it. Otherwise it invalidates all.
    """

    def __init__(self, context: AnalysisContext, rules_key: str, tracks_dependencies: bool) -> None:
        self._context = context
        self._tracks_dependencies = tracks_dependencies
        self._start_time_ns = time.time_ns()
        filename = f"check-{fingerprints.compute_project_id(context)}-{zlib.crc32(ascii(rules_key).encode()):08x}"
        self.path = os.path.join(fingerprints.get_cache_directory(), filename)
        source_files = sorted(get_unit_table(context).provider_files)
        self._fingerprint = ascii((fingerprints.compute_context_fingerprint(context), rules_key, source_files))

    def iter_findings(
        self, job: CheckJob, files: Sequence[str], run_job: Callable[[Any, list[str]], Iterator[Any]]
    ) -> Iterator[list[Finding]]:
        """Yield the findings of each of `files`. `run_job(job, files)` yields the results that are not cached."""
        contents = self._load_valid_contents()
        missing_files = [file for file in files if file not in contents.findings]
        results = run_job(_TracedJob(job), missing_files) if missing_files else iter(())
        for file in files:
            if file not in contents.findings:
                result: _JobResult = next(results)
                contents.findings[file], contents.inspected_files[file] = result.findings, result.inspected_files
                for requester, unit_key in result.requests:
                    contents.requests.setdefault(requester, set()).add(unit_key)
            yield contents.findings[file]
        if missing_files:
            next(results, None)  # Lets `run_job` shut its workers down.
            self._save_contents(contents)

    def _compute_state(self, path: str) -> tuple[str, str]:
        return fingerprints.compute_file_digest(path), fingerprints.format_file_settings(self._context, path)

    def _load_valid_contents(self) -> _Contents:
        empty_contents = _Contents(self._fingerprint, {}, {}, {}, {}, {})
        try:
            with open(self.path, "rb") as file:
                contents = _Contents(*_FindingUnpickler(file).load())
        except Exception:  # A missing, truncated or foreign file. Unpickling one can raise almost anything.
            return empty_contents
        if contents.fingerprint != self._fingerprint or any(
            fingerprints.locate_unit_key(self._context, key) != path for key, path in contents.unit_paths.items()
        ):
            return empty_contents
        changed_files = [path for path, state in contents.states.items() if self._compute_state(path) != state]
        if changed_files and not self._tracks_dependencies:
            return empty_contents
        _invalidate_files(contents, changed_files)
        return contents

    def _save_contents(self, contents: _Contents) -> None:
        for key in set().union(*contents.requests.values()) - contents.unit_paths.keys():
            contents.unit_paths[key] = fingerprints.locate_unit_key(self._context, key)
        paths = {*contents.findings, *filter(None, contents.unit_paths.values())}
        paths.update(*contents.inspected_files.values())
        if not self._tracks_dependencies:
            paths |= get_unit_table(self._context).provider_files
        contents.states.update({path: self._compute_state(path) for path in paths - contents.states.keys()})
        # A file that changed during the run may have been analysed in either version.
        if any(os.path.exists(path) and os.stat(path).st_ctime_ns >= self._start_time_ns for path in paths):
            return
        with contextlib.suppress(OSError):  # A read-only cache directory costs only time.
            directory = os.path.dirname(self.path)
            os.makedirs(directory, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=directory, delete_on_close=False) as file:
                pickle.dump(tuple(contents), file)
                file.close()
                os.replace(file.name, self.path)


def _invalidate_files(contents: _Contents, changed_files: list[str]) -> None:
    if not changed_files:
        return
    dependents: dict[str | None, list[str]] = defaultdict(list)
    for requester, unit_keys in contents.requests.items():
        for key in unit_keys:
            dependents[contents.unit_paths[key]].append(requester)
    outdated_files = list(changed_files)
    for path in outdated_files:
        outdated_files += dependents.pop(path, ())
    outdated = set(outdated_files)
    for path in changed_files:
        del contents.states[path]
    for path in list(contents.findings):
        if path in outdated or not outdated.isdisjoint(contents.inspected_files[path]):
            del contents.findings[path]
