"""`adalyze project`."""

import click

from adalyze.tools.cli.output import format_option, format_path, print_json, print_list
from adalyze.tools.cli.workspace import Workspace, add_project_options


@click.command(epilog="\b\nExample:\n  adalyze project -P demo.gpr -X OS=linux")
@add_project_options
@click.option("--search-path", is_flag=True, help="List only the directories that are searched for imported projects.")
@format_option
def project(workspace: Workspace, search_path: bool, output_format: str) -> None:
    """Show the project tree, its scenario variables and its runtime."""
    workspace.prints_all_warnings = True
    loaded_project = workspace.project
    if search_path:
        print_list(map(format_path, loaded_project.search_path), output_format, str, str)
        return
    tree = [entry._replace(path=entry.path and format_path(entry.path)) for entry in loaded_project.tree()]
    source_counts = [
        (project_set.label, len(project_set.context.unit_provider.source_files())) for project_set in workspace.all_sets
    ]
    if output_format == "json":
        print_json(
            {
                "name": loaded_project.name,
                "path": format_path(loaded_project.path),
                "tree": [entry._asdict() for entry in tree],
                "scenario_variables": [variable._asdict() for variable in loaded_project.scenario_variables],
                "runtime": loaded_project.runtime.description,
                "sets": [{"name": label, "sources": source_count} for label, source_count in source_counts],
                "warnings": loaded_project.errors,
            }
        )
        return
    for depth, relation, name, path in tree:
        print(f"{'  ' * depth}{relation + ' ' if depth else ''}{name} ({path or 'not found'})")
    if loaded_project.scenario_variables:
        print("\nScenario variables:")
    for name, value, choices, origin in loaded_project.scenario_variables:
        print(f"  {name}={value} ({origin}{'; one of ' + ', '.join(choices) if choices else ''})")
    print(f"\nRuntime: {loaded_project.runtime.description}")
    for label, source_count in source_counts:
        print(f"Sources{' of ' + label if len(source_counts) > 1 else ''}: {source_count}")
