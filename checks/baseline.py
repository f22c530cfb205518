"""Baselines: the findings that a project has accepted, so that only new ones are reported."""

import json
import os
from collections import Counter
from pathlib import Path
lazy from collections.abc import Iterable

from adalyze.lexer.errors import AdalyzeError
lazy from adalyze.checks.findings import Finding

FORMAT_VERSION = 1
_KEY_FIELDS = ("file", "rule", "text", "line")

FindingKey = tuple[str, ...]


class BaselineError(AdalyzeError):
    """A baseline file cannot be read or written."""


def get_stable_texts(finding: Finding) -> tuple[str, str]:
    """Return the text of `finding` and of its line, with normalized spacing. They survive moves and reindentation."""
    start, end = finding.sloc_range.start, finding.sloc_range.end
    line = finding.source_line.expandtabs()
    text = line[start.column - 1 : end.column - 1 if end.line == start.line else None]
    return " ".join(text.split()), " ".join(line.split())


class Baseline:
    """A file of accepted findings.

    A finding is identified by its file, its rule and the text of its line, so it stays accepted when lines move. Paths
    are relative to the baseline's directory. If `file` does not exist, the baseline is empty.
    """

    def __init__(self, file: str | os.PathLike[str]) -> None:
        self.path = Path(file)
        self._directory = os.path.realpath(self.path.parent)
        self._accepted = self._read_entries() if self.path.exists() else Counter()

    def new(self, findings: Iterable[Finding]) -> list[Finding]:
        """Return the `findings` that are not accepted. Each entry of the baseline accepts one matching finding."""
        remaining_counts = self._accepted.copy()
        new_findings = []
        for finding in findings:
            key = self._compute_key(finding)
            remaining_counts[key] -= 1
            if remaining_counts[key] < 0:
                new_findings.append(finding)
        return new_findings

    def write(
        self, findings: Iterable[Finding], files: Iterable[str] | None = None, rules: Iterable[str] | None = None
    ) -> None:
        """Replace the accepted findings with `findings`.

        `files` and `rules`, unless None, are those that were checked. The entries of the others are kept.
        """
        checked_files = None if files is None else {self._get_relative_path(file) for file in files}
        checked_rules = None if rules is None else set(rules)
        retained_keys = [
            key
            for key in self._accepted.elements()
            if (checked_files is not None and key[0] not in checked_files)
            or (checked_rules is not None and key[1] not in checked_rules)
        ]
        accepted_keys = sorted([*retained_keys, *map(self._compute_key, findings)])
        document = {
            "version": FORMAT_VERSION,
            "findings": [dict(zip(_KEY_FIELDS, key, strict=True)) for key in accepted_keys],
        }
        target_path = self.path.resolve()
        temporary_path = target_path.with_name(f".{target_path.name}.{os.getpid()}")
        try:
            temporary_path.write_text(json.dumps(document, indent=1) + "\n", "ascii", newline="\n")
            temporary_path.replace(target_path)
        except OSError as error:
            temporary_path.unlink(missing_ok=True)
            raise BaselineError(f"cannot write the baseline {self.path}: {error.strerror}") from None
        self._accepted = Counter(accepted_keys)

    def _get_relative_path(self, filename: str) -> str:
        real_path = os.path.realpath(filename)
        is_same_drive = os.path.splitdrive(real_path)[0] == os.path.splitdrive(self._directory)[0]
        return Path(os.path.relpath(real_path, self._directory) if is_same_drive else real_path).as_posix()

    def _compute_key(self, finding: Finding) -> FindingKey:
        """Return the key of `finding`. It omits the message, whose line numbers and suggestions can change."""
        return self._get_relative_path(finding.filename), finding.rule, *get_stable_texts(finding)

    def _read_entries(self) -> Counter[FindingKey]:
        try:
            document = json.loads(self.path.read_bytes())
            version = document["version"]
            if version != FORMAT_VERSION:
                raise BaselineError(
                    f"{self.path} has format version {version!r}, but this adalyze reads version {FORMAT_VERSION}"
                )
            return Counter(tuple(str(entry[field]) for field in _KEY_FIELDS) for entry in document["findings"])
        except OSError as error:
            raise BaselineError(f"cannot read the baseline {self.path}: {error.strerror}") from None
        except json.JSONDecodeError as error:
            raise BaselineError(f"{self.path}:{error.lineno}:{error.colno}: not a baseline: {error.msg}") from None
        except KeyError, TypeError, ValueError, RecursionError:
            raise BaselineError(f'{self.path} is not a baseline: expected "version" and a "findings" list') from None
