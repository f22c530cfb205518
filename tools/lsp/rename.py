"""Request handlers for rename."""

import os

from lsprotocol import types

import adalyze
from adalyze.analysis.editing import navigation
from adalyze.analysis.editing.project_files.loading import is_saved
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import wrap
from adalyze.tools.lsp.edits import convert_changes
from adalyze.tools.lsp.progress import report_progress
from adalyze.tools.lsp.protocol import is_gpr_file
from adalyze.tools.lsp.server import Server, create_request_error
lazy from adalyze.analysis.unit import AnalysisUnit
lazy from adalyze.rewriting.change import Change


def _rename_in_all_projects(server: Server, name: Node, new_name: str) -> list[Change]:
    """Rename the entity of `name` in its workspace directory, and in each other one that uses its declaration."""
    own_project = server.edited_workspace.get_projects(name.tree.filename)[0]
    starts: list[tuple[AnalysisUnit, int]] = [
        (own_project.load_unit_with_all_buffers(name.tree.filename), name.span[0])
    ]
    for declaration in navigation.find_declarations(name):
        filename = declaration.tree.filename
        starts += [
            (project.load_unit_with_all_buffers(filename), declaration.span[1])
            for project in server.edited_workspace.projects
            if project is not own_project and project.find_contexts(filename)
        ]
    return [adalyze.rename(wrap(navigation.find_name_at(*start)), new_name) for start in starts]


def _reject_unsaved_project_files(server: Server, changes: list[Change]) -> None:
    """A change's positions in a project file are those of the saved text."""
    for filename in {filename for change in changes for filename in change.filenames}:
        buffer = server.find_buffer(filename)
        if buffer is not None and is_gpr_file(filename) and not is_saved(filename, buffer.text):
            raise create_request_error(f"the rename edits {os.path.basename(filename)}: save it first")


def register_features(server: Server) -> None:
    @server.register_query(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def handle_prepare_rename(params: types.PrepareRenameParams) -> types.Range | None:
        name = server.find_name(params)
        return server.compute_node_range(name) if navigation.find_all_parts(name) else None

    @server.feature(types.TEXT_DOCUMENT_RENAME, types.RenameOptions(work_done_progress=True))
    def handle_rename(params: types.RenameParams) -> types.WorkspaceEdit:
        name = server.find_name(params)
        if not name.is_present:
            raise create_request_error("there is no name at this location")
        try:
            with report_progress(server, params.work_done_token, "Renaming"):
                changes = _rename_in_all_projects(server, name, params.new_name)
        except adalyze.AdalyzeError as error:
            raise create_request_error(str(error)) from None
        if any(changes) and name.tree.filename not in changes[0].filenames:
            raise create_request_error(
                f"{os.path.basename(name.tree.filename)} is not a source of the project, so a rename would omit it"
            )
        _reject_unsaved_project_files(server, changes)
        return convert_changes(server, changes)
