"""`App`: the base class for command-line scripts."""

import argparse
import os
import sys
from collections.abc import Sequence

from adalyze.analysis.context import AnalysisContext
from adalyze.analysis.events import EventHandler
from adalyze.analysis.unit import AnalysisUnit
from adalyze.gpr_project import GPRProject
from adalyze.lexer.errors import ProjectError
from adalyze.providers.base import UnitProvider
from adalyze.providers.loading import load_project
from adalyze.providers.project import Project, SourceFilesMode


class App:
    """A script that processes the files or the project named on its command line.

    Subclass it, define `process_unit` or `main`, and call `run()`. An instance has `parser` and `args` (argparse's),
    `project` (None without -P), `scenario_vars`, `ctx`, `units` (by file name) and `u` (the last unit loaded).
    """

    #: The description that --help prints.
    description = ""
    project: Project | None = None
    u: AnalysisUnit

    def __init__(self, args: Sequence[str] | None = None) -> None:
        self.parser = argparse.ArgumentParser(description=self.description, conflict_handler="resolve")
        _add_standard_arguments(self.parser)
        self.add_arguments()
        self.args = self.parser.parse_args(args)
        self.scenario_vars: dict[str, str] = {}
        for assignment in self.args.scenario_vars:
            name, separator, value = assignment.partition("=")
            if not (name and separator):
                self.parser.error(f"-X expects NAME=VALUE, not {assignment!r}")
            self.scenario_vars[name] = value
        try:
            provider = self.create_unit_provider()
            self.ctx = AnalysisContext(unit_provider=provider, event_handler=self.create_event_handler())
            files = self.args.files or self.default_get_files()
        except ProjectError as error:
            self.parser.exit(2, f"{error}\n")
        self.units: dict[str, AnalysisUnit] = {}
        for file in files:
            self.u = self.units[file] = self.ctx.get_from_file(file)
            if self.u.diagnostics:
                self.on_parsing_errors(self.u)

    @classmethod
    def run(cls, args: Sequence[str] | None = None) -> None:
        """Parse the command line, or `args`, load the units and call `main`."""
        cls(args).main()

    def add_arguments(self) -> None:
        """Override this to add options to `self.parser`."""

    def main(self) -> None:
        """Call `process_unit` on each unit, in the order of their file names."""
        for unit in sorted(self.units.values()):
            self.process_unit(unit)

    def process_unit(self, unit: AnalysisUnit) -> None:
        """Override this to process one unit."""

    def on_parsing_errors(self, unit: AnalysisUnit) -> None:
        """Called for each unit that has diagnostics. Prints them."""
        for diagnostic in unit.diagnostics:
            print(unit.format_gnu_diagnostic(diagnostic))

    def default_get_files(self) -> list[str]:
        """The files to load when none are named: the root project's or, with -U, those of the entire project tree."""
        if self.project is None:
            return []
        mode = SourceFilesMode.default if self.args.recursive else SourceFilesMode.root_project
        if self.args.process_runtime:
            mode = SourceFilesMode.whole_project_with_runtime
        return self.project.source_files(mode, self.args.subprojects)

    def create_unit_provider(self) -> UnitProvider | None:
        """Open the project of -P and return its provider.

        Without -P, return None, which selects GNAT's file names in the current directory.
        """
        path = self.args.project
        if not path:
            return None
        if os.path.isdir(path) or path.lower().endswith((".yaml", ".yml", ".toml")):
            self.project = load_project(path, self.scenario_vars)
            sys.stderr.writelines(f"{error}\n" for error in self.project.errors)
        else:
            self.project = GPRProject(path, self.scenario_vars)
        subprojects = self.args.subprojects
        return self.project.create_unit_provider(subprojects[0] if len(subprojects) == 1 else None)

    def create_event_handler(self) -> EventHandler | None:
        """A handler that reports each missing unit and then, without -k, exits with status 1."""
        return _MissingUnitReporter(self.args.keep_going_on_missing_file)


def _add_standard_arguments(parser: argparse.ArgumentParser) -> None:
    add_argument = parser.add_argument
    add_argument(
        "files", nargs="*", metavar="FILE", help="the files to process; by default, the project's source files"
    )
    add_argument("-P", "--project", default="", help="a project file, an adalyze.yaml or a directory")
    add_argument(
        "-X", dest="scenario_vars", metavar="NAME=VALUE", action="append", default=[], help="set a scenario variable"
    )
    add_argument(
        "-U", "--recursive", action="store_true", help="process the entire project tree, not only the root project"
    )
    add_argument(
        "--subproject", dest="subprojects", metavar="NAME", action="append", default=[], help="process subproject NAME"
    )
    add_argument("--process-runtime", action="store_true", help="process the project tree and the predefined library")
    add_argument(
        "-k",
        "--keep-going-on-missing-file",
        "--keep-going-on-missing-dependency",
        action="store_true",
        help="continue when a unit is missing",
    )


class _MissingUnitReporter(EventHandler):
    def __init__(self, keep_going: bool) -> None:
        self.keep_going = keep_going
        self.reported: set[str] = set()

    def unit_requested_callback(
        self, context: AnalysisContext, name: str, from_unit: AnalysisUnit, found: bool, is_not_found_error: bool
    ) -> None:
        if found or not is_not_found_error or name in self.reported:
            return
        self.reported.add(name)
        print(f"{'WARNING' if self.keep_going else 'ERROR'}: File {os.path.basename(name)} not found")
        if not self.keep_going:
            sys.exit(1)
