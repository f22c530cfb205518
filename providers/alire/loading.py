"""Loading of a crate's project files in the environment that `alr` would give gprbuild."""

import os
lazy from collections.abc import Mapping

from adalyze.lexer.errors import InvalidProject
from adalyze.providers.alire.configuration import ConfigurationGenerator
from adalyze.providers.alire.crate import Crate
from adalyze.providers.alire.program_list import generate_test_list
from adalyze.providers.alire.solution import Solution
from adalyze.providers.gpr.build_context import BuildContext, InvalidCrate
from adalyze.providers.gpr.loading import find_project_file
from adalyze.providers.gpr.project import GPRProject
from adalyze.providers.toml_files import read_toml
lazy from adalyze.providers.options import LoadOptions


def has_project_files(manifest_path: str) -> bool:
    """Return False if the crate lists no project file and lacks the default one, as a crate of binaries does."""
    try:
        crate = Crate(os.path.dirname(manifest_path), read_toml(manifest_path))
    except InvalidProject:  # It is reported when the crate is loaded.
        return True
    return not crate.name or "project-files" in crate.manifest or os.path.isfile(crate.project_files[0])


def load_crate(manifest_path: str, options: LoadOptions, project_file: str | None = None) -> GPRProject:
    """Load the project files of the crate at `manifest_path`, or `project_file`, with the crate's dependencies."""
    root = Crate(os.path.dirname(manifest_path), read_toml(manifest_path))
    if not root.name:
        raise InvalidProject(f'{manifest_path}: the crate has no "name"')
    solution = Solution(root, options.workspace_crates)
    generator = ConfigurationGenerator(solution)
    build_context = BuildContext(
        generated_files=generator.generate_missing_files() | generate_test_list(root),
        workspace_projects=options.workspace_projects,
        compiler_directories=tuple(solution.find_compiler_directories()),
        fetched_directories=tuple(crate.directory for crate in solution.crates if crate.is_fetched),
        unfetched_crates=tuple(solution.unfetched_names),
        minimum_gnat_version=solution.get_minimum_gnat_version(),
        manifest_path=manifest_path,
        errors=tuple(generator.errors),
        input_paths=tuple(solution.input_paths),
    )
    directories = [os.path.dirname(file) for crate in solution.crates for file in crate.project_files]
    main_file, *sibling_files = [project_file] if project_file else root.project_files
    try:
        for path in () if project_file else root.project_files:
            if find_project_file(path, [root.directory], build_context.generated_files) is None:
                raise InvalidProject(f"{manifest_path}: the project file {path} does not exist")
        return GPRProject(
            main_file,
            options.scenario_vars,
            options.target,
            options.runtime,
            print_errors=False,
            project_path=list(dict.fromkeys([*options.project_path, *directories])),
            environment=_compute_environment(solution),
            charset=options.charset,
            siblings=sibling_files,
            build_context=build_context,
        )
    except InvalidProject as error:
        # A crate that is not fetched, or a configuration variable without a value, may be the cause.
        raise InvalidCrate(
            "\n".join([str(error), *generator.errors]), manifest_path, solution.unfetched_names
        ) from None


def _compute_environment(solution: Solution) -> Mapping[str, str]:
    environment = {"ALIRE": "True", **os.environ}
    for crate in solution.crates:
        crate.update_environment(environment)
    return environment
