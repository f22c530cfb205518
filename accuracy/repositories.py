"""Run `adalyze check` without options in freshly cloned repositories, and classify the errors.

clean    There is no error.
absent   Each error is a missing unit that no file of the repository is named after, or the command stops and asks for
         a -X value.
illegal  There are other errors, and the installed GNAT reports an error on the line of each. A missing unit never
         counts, because GNAT is given the sources that adalyze selected.

Any other outcome needs a review.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from adalyze.providers.base import UnitProvider
from adalyze.providers.loading import load_workspace
from adalyze.providers.naming import NamingScheme

type JsonFinding = dict[str, Any]


def is_absent_unit(finding: JsonFinding, unit_names: set[str]) -> bool:
    match = re.search(r'"([\w.]+)"', finding["message"])
    return finding["rule"] == "missing-unit" and match is not None and match[1].lower() not in unit_names


def link_sources(provider: UnitProvider, directory: Path) -> dict[str, str]:
    """Put the sources of `provider` in `directory` under GNAT's default names. Return those names, by source path."""
    names = {
        path: NamingScheme().get_file_names(*key)[0]
        for key in provider.list_unit_keys() or ()
        if (path := provider.find(*key))
    } or {path: os.path.basename(path) for path in provider.source_files()}
    for name, path in {name: path for path, name in names.items()}.items():
        if generated_text := provider.settings_for(path).generated_text:
            (directory / name).write_text(generated_text)
        else:
            (directory / name).symlink_to(path)
    return names


def collect_gnat_error_lines(provider: UnitProvider, paths: set[str]) -> set[tuple[str, int]]:
    """Return the path and the line of each error that GNAT reports in `paths`, which are sources of `provider`."""
    error_lines = set()
    with tempfile.TemporaryDirectory() as directory:
        names = link_sources(provider, Path(directory))
        for path in paths:
            settings = provider.settings_for(path)
            switches = ["-gnatc", "-gnatf", "-gnatws", f"-gnat{settings.language_version or 2022}"]
            switches += ["-gnatW8"] * (settings.charset == "utf-8")
            switches += (f"-gnatec={file}" for file in settings.config_pragma_files)
            result = subprocess.run(
                ["gcc", "-c", "-x", "ada", *switches, names[path]],
                cwd=directory,
                capture_output=True,
                errors="replace",
            )
            lines = re.findall(rf"(?m)^{re.escape(names[path])}:([0-9]+):[0-9]+: error", result.stderr)
            error_lines.update((path, int(line)) for line in lines)
    return error_lines


def confirm_findings(repository: Path, findings: list[JsonFinding]) -> list[bool]:
    """Return, for each of `findings`, whether GNAT reports an error on its line."""
    locations = [(os.path.abspath(repository / finding["file"]), finding["line"]) for finding in findings]
    error_lines = set()
    for provider in load_workspace(repository).create_unit_providers() if findings else ():
        if paths := {path for path, _ in locations}.intersection(provider.get_owned_files()):
            error_lines |= collect_gnat_error_lines(provider, paths)
    return [
        location in error_lines and finding["rule"] != "missing-unit"
        for location, finding in zip(locations, findings, strict=True)
    ]


def check_repository(repository: Path, timeout_seconds: float) -> tuple[str, list[str]]:
    """Return the outcome for `repository`, and the lines that explain it."""
    command = [sys.executable, "-P", "-m", "adalyze", "check", "-j1", "--disable", "warnings", "--format", "json"]
    try:
        with tempfile.TemporaryDirectory() as cache_directory:
            environment = os.environ | {"XDG_CACHE_HOME": cache_directory}
            result = subprocess.run(
                command, cwd=repository, env=environment, capture_output=True, text=True, timeout=timeout_seconds
            )
    except subprocess.TimeoutExpired:
        return "timeout", []
    messages = result.stderr.splitlines()
    if result.returncode not in (0, 1) or not result.stdout:
        return "absent" if re.search("error: .*pass -X", result.stderr) else "failed", messages
    findings = json.loads(result.stdout)
    unit_names = {path.stem.lower().replace("-", ".") for path in repository.rglob("*.ads")}
    unexplained = [finding for finding in findings if not is_absent_unit(finding, unit_names)]
    confirmations = confirm_findings(repository, unexplained)
    lines = [
        f"{'confirmed' if is_confirmed else 'unconfirmed'} {finding['file']}:{finding['line']}:{finding['column']}: "
        f"{finding['message']} [{finding['rule']}]"
        for finding, is_confirmed in zip(unexplained, confirmations, strict=True)
    ]
    if unexplained:
        return "illegal" if all(confirmations) else "errors", [*lines, *messages]
    return "absent" if findings else "clean", messages


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--timeout", type=float, default=120, help="seconds for each repository")
    parser.add_argument("--log-directory", type=Path, help="write the errors and messages of each repository here")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    for repository in options.repositories:
        start = time.monotonic()
        outcome, lines = check_repository(repository, options.timeout)
        counts[outcome] += 1
        print(f"{repository.name:24}{outcome:8}{len(lines):6} lines{time.monotonic() - start:6.1f} s", flush=True)
        if options.log_directory:
            (options.log_directory / f"{repository.name}.log").write_text("".join(line + "\n" for line in lines))
    accepted_count = counts["clean"] + counts["absent"]
    print(f"{accepted_count} of {counts.total()} are clean or name only what is absent: {dict(counts)}")


if __name__ == "__main__":
    main()
