"""`adalyze check`."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import attrs
import click

from adalyze.analysis.context import AnalysisContext
from adalyze.checks.configuration import select_rules
from adalyze.checks.findings import Finding
from adalyze.checks.result_cache import ResultCache
from adalyze.checks.rules import Rule
from adalyze.checks.runner import CheckJob, merge_findings
from adalyze.checks.selection import Selection
from adalyze.tools.cli.findings import OUTPUT_FORMATS, print_findings
from adalyze.tools.cli.jobs import jobs_option, run_job
from adalyze.tools.cli.output import EXIT_FINDINGS, CommandError, print_error, print_list
from adalyze.tools.cli.project_sets import merge_results
from adalyze.tools.cli.workspace import ProjectSet, Workspace, add_project_options
lazy from adalyze.checks.autofix import create_fix_change
lazy from adalyze.checks.baseline import Baseline
lazy from adalyze.checks.documentation import collect_documentation
lazy from adalyze.checks.registry import load_builtin_rules
lazy from adalyze.checks.rule_files import load_rules
lazy from adalyze.lexer.errors import ProjectError
lazy from adalyze.providers.project import Project
lazy from adalyze.rewriting.change import Change
lazy from adalyze.rewriting.errors import RefactoringError
lazy from adalyze.tools.cli.changes import print_reasons, run_refactoring

EXAMPLES = """\b
Examples:
  adalyze check
  adalyze check src/main.adb --enable hiding
  adalyze check --enable recommended --fix --write
  adalyze check --gnatcheck-rules standard.rules
  adalyze check --disable warnings --format sarif > adalyze.sarif
  adalyze check --baseline accepted.json --write-baseline
  adalyze check --rules house_rules.py
"""
_EXISTING_FILE = click.Path(exists=True, dir_okay=False)


def _parse_rule_names(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> list[str]:
    return [name for value in values for name in value.replace(",", " ").split()]


@click.command(epilog=EXAMPLES)
@click.argument("files", nargs=-1, type=click.Path(readable=False))
@add_project_options
@click.option(
    "--enable",
    metavar="RULE",
    multiple=True,
    callback=_parse_rule_names,
    help="Enable a rule or a group, such as recommended.",
)
@click.option(
    "--disable",
    metavar="RULE",
    multiple=True,
    callback=_parse_rule_names,
    help="Disable a rule or a group, such as warnings.",
)
@click.option(
    "--rules",
    "rule_files",
    metavar="FILE",
    multiple=True,
    type=_EXISTING_FILE,
    help="Run this Python file, and apply the rules that it defines.",
)
@click.option(
    "--gnatcheck-rules",
    metavar="FILE",
    multiple=True,
    type=_EXISTING_FILE,
    help="Enable the rules of this GNATcheck rules file.",
)
@click.option("--isolated", is_flag=True, help="Ignore the check section of adalyze.yaml, and package Check.")
@click.option("--list-rules", is_flag=True, help="List the rules instead of checking.")
@click.option("--fix", is_flag=True, help="Show the fixes as a diff, or apply them with --write.")
@click.option("--diff", is_flag=True, help="Show the fixes as a diff, even with --write.")
@click.option("--write", is_flag=True, help="Write the fixes to the files, and report the remaining findings.")
@click.option("--unsafe-fixes", is_flag=True, help="Include the fixes that can change what the program does.")
@click.option("--baseline", metavar="FILE", type=click.Path(dir_okay=False), help="Report only findings not in FILE.")
@click.option("--write-baseline", is_flag=True, help="Record the findings in the baseline, and report none.")
@click.option("--no-cache", is_flag=True, help="Neither read nor write the findings of earlier runs.")
@jobs_option
@click.option("--format", "output_format", type=click.Choice(OUTPUT_FORMATS), default="text", help="The output format.")
def check(workspace: Workspace, **arguments: Any) -> None:
    """Report errors, likely bugs and violations of a coding standard.

    Checks FILES, or all project sources by default. Exits with 1 if there is a finding.
    """
    command = _CheckCommand(workspace, **arguments)
    command.validate_options()
    if command.list_rules:
        command.print_rules()
    elif command.write_baseline:
        command.record_baseline()
    elif command.fix or command.diff:
        command.fix_findings()
    else:
        command.report_findings()


@attrs.define
class _CheckCommand:
    workspace: Workspace
    files: tuple[str, ...]
    enable: list[str]
    disable: list[str]
    rule_files: tuple[str, ...]
    gnatcheck_rules: tuple[str, ...]
    isolated: bool
    list_rules: bool
    fix: bool
    diff: bool
    write: bool
    unsafe_fixes: bool
    baseline: str | None
    write_baseline: bool
    no_cache: bool
    jobs: int | None
    output_format: str

    def validate_options(self) -> None:
        is_fixing = self.fix or self.diff
        if self.baseline is None and self.write_baseline:
            raise click.UsageError("--write-baseline requires --baseline FILE")
        if (self.write and not self.fix) or (self.unsafe_fixes and not is_fixing):
            raise click.UsageError(f"{'--write' if self.write else '--unsafe-fixes'} requires --fix")
        if is_fixing and self.write_baseline:
            raise click.UsageError("--write-baseline cannot be combined with --fix or --diff")
        if is_fixing and (self.diff or not self.write) and self.output_format not in ("text", "json"):
            raise click.UsageError(f"a diff has no --format {self.output_format}: use text or json")
        if self.baseline is not None and not self.write_baseline and not Path(self.baseline).exists():
            raise CommandError(f"--baseline file {self.baseline} does not exist: create it with --write-baseline")

    @cached_property
    def _custom_rules(self) -> list[Rule]:
        return [rule for file in dict.fromkeys(self.rule_files) for rule in load_rules(file)]

    def _select_rules(self, project: Project | None) -> Selection:
        def print_warning(message: str) -> None:
            print_error(message, "warning")

        configured_project = None if self.isolated else project
        return select_rules(
            configured_project, self.enable, self.disable, self._custom_rules, (), self.gnatcheck_rules, print_warning
        )

    @cached_property
    def _jobs_by_set(self) -> dict[ProjectSet, CheckJob]:
        workspace = self.workspace
        if self.files:
            units_by_set = workspace.load_units_by_set(self.files)
            files_by_set = {key: [unit.filename for unit in units] for key, units in units_by_set.items()}
        else:
            files_by_set = {key: list(key.context.unit_provider.get_owned_files()) for key in workspace.sets}
        get_selection = cache(self._select_rules)
        return {
            key: CheckJob(get_selection(key.context.unit_provider.project), files)
            for key, files in files_by_set.items()
        }

    def _run_job(self, context: AnalysisContext, job: CheckJob) -> Iterable[list[Finding]]:
        def run_on_files(any_job: Any, files: Sequence[str]) -> Iterator[Any]:
            return run_job(context, any_job, "Checking", files, self.jobs)

        if self.files:
            return (job(context.get_from_file(file)) for file in job.files)
        cache_key = job.selection.cache_key
        if self.no_cache or cache_key is None:
            return run_on_files(job, job.files)
        return ResultCache(context, cache_key, not job.selection.instances).iter_findings(job, job.files, run_on_files)

    def _iter_findings(self, set_labels: dict[Finding, list[str]]) -> Iterator[Finding]:
        """Yield each finding once, and store the labels of set-specific findings in `set_labels`.

        The labels are separate from the findings so that a baseline does not depend on them.
        """
        groups = [(key, merge_findings(self._run_job(key.context, job))) for key, job in self._jobs_by_set.items()]
        for finding, labels in merge_results(
            groups, lambda item: (item.filename, item.sloc_range, item.rule, item.message)
        ):
            if labels:
                set_labels[finding] = labels
            yield finding

    def report_findings(self) -> None:
        set_labels: dict[Finding, list[str]] = {}
        selections = [job.selection for job in self._jobs_by_set.values()]
        findings: Iterable[Finding] = self._iter_findings(set_labels)
        if self.baseline is not None:
            findings = Baseline(self.baseline).new(findings)
        labelled_findings = (
            attrs.evolve(finding, message=f"{finding.message} (in {'; '.join(set_labels[finding])})")
            if set_labels and finding in set_labels
            else finding
            for finding in findings
        )
        if print_findings(labelled_findings, self.output_format, self.workspace, selections):
            sys.exit(EXIT_FINDINGS)

    def record_baseline(self) -> None:
        assert self.baseline is not None
        baseline, jobs = Baseline(self.baseline), self._jobs_by_set.values()
        findings = list(self._iter_findings({}))
        files = [file for job in jobs for file in job.files] if self.files else None
        baseline.write(findings, files, {name for job in jobs for name in job.selection.names})
        click.echo(f"{self.baseline}: recorded {len(findings)} finding{'s' * (len(findings) != 1)}", err=True)

    def fix_findings(self) -> None:
        def create_change() -> Change:
            select = list if self.baseline is None else Baseline(self.baseline).new
            change = Change.combine(
                create_fix_change(key.context, job.files, job.selection, self.unsafe_fixes, select)
                for key, job in self._jobs_by_set.items()
            )
            print_reasons(change.skipped, "note")
            return change

        if self.diff or not self.write:
            run_refactoring(create_change, self.write, self.output_format, check=not self.write)
            return
        try:
            change = create_change()
            file_count = len(change.filenames)
            change.write()
        except RefactoringError as error:
            print_reasons(error.reasons, "error")
            sys.exit(EXIT_FINDINGS)
        click.echo(f"fixed {file_count} file{'s' * (file_count != 1)}", err=True)
        self.report_findings()

    def print_rules(self) -> None:
        try:
            project = None if self.isolated else self.workspace.project
        except ProjectError:
            if self.workspace.path is not None or Path("adalyze.yaml").exists():
                raise
            project = None  # The list is available outside a project too.
        selection = self._select_rules(project)
        rules = collect_documentation([*load_builtin_rules().values(), *selection.custom_rules])
        severities = {setting.rule: setting.severity for setting in selection.settings if setting.severity}
        rows = [
            {
                "rule": rule.name,
                "severity": severities.get(rule.name, rule.severity),
                "description": rule.description,
                "enabled": rule.name in selection.names,
                "groups": rule.groups,
                "fixable": rule.has_fix,
            }
            for rule in rules
        ]
        print_list(
            rows,
            "text" if self.output_format == "text" else "json",
            lambda row: f"{row['rule']:19} {row['severity'] if row['enabled'] else 'off':9}{row['description']}",
            lambda row: row,
        )
