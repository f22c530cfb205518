"""Loading of a GPR file or an alire.toml."""

import os

from adalyze.providers.alire_settings import CRATE_MANIFEST, find_crate_directory
from adalyze.providers.gpr.build_context import BuildContext
from adalyze.providers.gpr.project import GPRProject
lazy from adalyze.providers.alire.loading import load_crate
lazy from adalyze.providers.options import LoadOptions


def load_project_file(path: str, options: LoadOptions) -> GPRProject:
    """Load `path`. A GPR file belongs to the crate of the nearest alire.toml above it. Raises InvalidProject."""
    directory, name = os.path.split(os.path.abspath(path))
    if name.lower() == CRATE_MANIFEST:
        project = load_crate(os.path.join(directory, name), options)
    elif crate_directory := find_crate_directory(directory):
        project = load_crate(os.path.join(crate_directory, CRATE_MANIFEST), options, path)
    else:
        project = GPRProject(
            path,
            options.scenario_vars,
            options.target,
            options.runtime,
            print_errors=False,
            project_path=options.project_path,
            charset=options.charset,
            build_context=BuildContext(workspace_projects=options.workspace_projects),
        )
    return project.require_certainty()
