"""The code actions of the refactorings. Listing looks at the syntax; the edit is computed when an action is chosen."""

import os
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, NamedTuple

from lsprotocol import types

import adalyze
from adalyze.syntax.wrapping import get_tree
from adalyze.tools.lsp.cleanup_actions import CLEANUP_ACTIONS
from adalyze.tools.lsp.diagnostics import DiagnosticsPublisher
from adalyze.tools.lsp.edits import convert_changes
from adalyze.tools.lsp.protocol import is_gpr_file
from adalyze.tools.lsp.server import Server, create_request_error, get_point
lazy from adalyze.refactoring.assists.inline import is_inlinable
lazy from adalyze.refactoring.fixes.common import find_declaration
lazy from adalyze.refactoring.fixes.profiles import get_parameter_names

APPLY_REFACTORING_COMMAND = "adalyze.applyRefactoring"


class Selection(NamedTuple):
    unit: adalyze.AnalysisUnit
    #: The statements or the expression that the range selects; empty if there are none.
    nodes: list[adalyze.AdaNode]
    #: The nodes that contain the start of the range, innermost first.
    enclosing_nodes: list[adalyze.AdaNode]


class RefactoringAction(NamedTuple):
    """`find_subject` must be cheap. If its result is not None, the action is listed, and `create_change` gets it."""

    title: str
    kind: str
    find_subject: Callable[[Selection], Any]
    create_change: Callable[[Any], adalyze.Change]


def _create_unused_name(node: adalyze.AdaNode, stem: str = "Extracted") -> str:
    """The protocol cannot prompt for a name, so the user renames this one."""
    text = node.unit.text.lower()
    names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if name.lower() not in text)


def _find_expression(selection: Selection) -> adalyze.AdaNode | None:
    return next((node for node in selection.nodes if isinstance(node, adalyze.Expr)), None)


def _find_inlinable_name(selection: Selection) -> adalyze.AdaNode | None:
    name = next(iter(selection.enclosing_nodes), None)
    if not isinstance(name, adalyze.Identifier):
        return None
    declaration = name.p_enclosing_defining_name if name.p_is_defining else find_declaration(name)
    return name if declaration and is_inlinable(declaration.p_basic_decl) else None


def _find_unit_name(selection: Selection) -> adalyze.AnalysisUnit | None:
    """Return the unit if the cursor is on the name of a library package, or of a subprogram in its specification."""
    name = next((node for node in selection.enclosing_nodes if isinstance(node, adalyze.DefiningName)), None)
    root = selection.unit.root
    if name is None or not isinstance(root, adalyze.CompilationUnit):
        return None
    declaration = name.p_basic_decl
    is_package_body = isinstance(declaration, adalyze.PackageBody) and declaration == root.p_decl
    is_specification = isinstance(declaration, adalyze.BasePackageDecl | adalyze.SubpDecl)
    return (
        selection.unit
        if is_package_body or (is_specification and not isinstance(root.p_decl, adalyze.BodyNode))
        else None
    )


def _find_subprogram_name(selection: Selection) -> adalyze.DefiningName | None:
    name = next((node for node in selection.enclosing_nodes if isinstance(node, adalyze.DefiningName)), None)
    return name if name and isinstance(name.parent, adalyze.SubpSpec | adalyze.EntrySpec) else None


class _Parameter(NamedTuple):
    subprogram: adalyze.DefiningName
    names: list[str]
    position: int


def _find_parameter(selection: Selection, offset: int = 0) -> _Parameter | None:
    """Return the parameter whose name is at the cursor, if its profile also has one `offset` positions from it."""
    nodes = selection.enclosing_nodes
    spec = next((node for node in nodes if isinstance(node, adalyze.SubpSpec)), None)
    parameters = get_parameter_names(spec) if spec and spec.f_subp_name else []
    position = next((index for index, name in enumerate(parameters) if name in nodes), None)
    if spec is None or spec.f_subp_name is None or position is None or not 0 <= position + offset < len(parameters):
        return None
    return _Parameter(spec.f_subp_name, [name.text for name in parameters], position)


def _move_parameter(parameter: _Parameter, offset: int) -> adalyze.Change:
    order = list(parameter.names)
    order.insert(parameter.position + offset, order.pop(parameter.position))
    return adalyze.reorder_parameters(parameter.subprogram, order)


REFACTORING_ACTIONS = [
    RefactoringAction(
        "Extract subprogram",
        "refactor.extract.function",
        lambda selection: selection.nodes or None,
        lambda nodes: adalyze.extract_subprogram(nodes, _create_unused_name(nodes[0])),
    ),
    RefactoringAction(
        "Extract variable",
        "refactor.extract.constant",
        _find_expression,
        lambda expression: adalyze.extract_variable(expression, _create_unused_name(expression)),
    ),
    RefactoringAction("Inline", "refactor.inline", _find_inlinable_name, lambda name: adalyze.inline(name)),
    RefactoringAction(
        "Generate missing bodies", "refactor.rewrite.stubBody", _find_unit_name, lambda unit: adalyze.stub_body(unit)
    ),
    RefactoringAction(
        "Add parameter",
        "refactor.rewrite.addParameter",
        _find_subprogram_name,
        lambda name: adalyze.add_parameter(name, f"{_create_unused_name(name, 'Added')} : Boolean", value="False"),
    ),
    RefactoringAction(
        "Remove parameter",
        "refactor.rewrite.removeParameter",
        _find_parameter,
        lambda parameter: adalyze.remove_parameter(parameter.subprogram, parameter.names[parameter.position]),
    ),
    RefactoringAction(
        "Move parameter left",
        "refactor.rewrite.moveParameterLeft",
        lambda selection: _find_parameter(selection, -1),
        lambda parameter: _move_parameter(parameter, -1),
    ),
    RefactoringAction(
        "Move parameter right",
        "refactor.rewrite.moveParameterRight",
        lambda selection: _find_parameter(selection, 1),
        lambda parameter: _move_parameter(parameter, 1),
    ),
    *(RefactoringAction(*row) for row in CLEANUP_ACTIONS),
]


def _create_selection(server: Server, unit: adalyze.AnalysisUnit, span: list[int]) -> Selection:
    tree = get_tree(unit)
    start, end = (
        adalyze.Sloc(*tree.tokens.get_line_column(server.encoding.compute_offset(tree, (line, character))))
        for line, character in (span[:2], span[2:])
    )
    try:
        nodes = adalyze.select_nodes(unit, adalyze.SlocRange(start, end)) if start < end else []
    except adalyze.RefactoringError:
        nodes = []
    innermost = unit.root.lookup(start) if unit.root else None
    return Selection(unit, nodes, innermost.parent_chain if innermost else [])


def _iter_applicable_actions(selection: Selection) -> Iterator[RefactoringAction]:
    for action in REFACTORING_ACTIONS:
        try:
            if action.find_subject(selection) is not None:
                yield action
        except adalyze.PropertyError:
            continue  # The code at the cursor is illegal.


def _get_version(server: Server, uri: str) -> int | None:
    buffer = server.find_buffer(server.get_filename(uri))
    return buffer.version if buffer else None


async def find_refactorings(
    server: Server, publisher: DiagnosticsPublisher, params: types.CodeActionParams
) -> list[types.CodeAction]:
    uri = params.text_document.uri
    resolve_support = server.get_client_capability("text_document.code_action.resolve_support")
    can_resolve = resolve_support is not None and "edit" in resolve_support.properties
    if (
        is_gpr_file(server.get_filename(uri))
        or server.get_client_capability("text_document.code_action.code_action_literal_support") is None
        or not (can_resolve or server.get_client_capability("workspace.apply_edit"))
    ):
        return []
    span = [*get_point(params.range.start), *get_point(params.range.end)]
    actions = []
    for action in _iter_applicable_actions(_create_selection(server, server.load_unit(params.text_document), span)):
        data = {"title": action.title, "uri": uri, "span": span, "version": _get_version(server, uri)}
        command = None if can_resolve else types.Command(action.title, APPLY_REFACTORING_COMMAND, arguments=[data])
        actions.append(types.CodeAction(action.title, action.kind, command=command, data=data if can_resolve else None))
    return actions


def _compute_edit(server: Server, data: dict[str, Any]) -> types.WorkspaceEdit:
    """Return the edit of the action that `find_refactorings` listed with `data`."""
    if _get_version(server, data["uri"]) != data["version"]:
        raise create_request_error("the document has changed since the action was listed")
    filename = server.get_filename(data["uri"])
    unit = server.synchronize_workspace().get_projects(filename)[0].load_unit_with_all_buffers(filename)
    action = next((action for action in REFACTORING_ACTIONS if action.title == data["title"]), None)
    try:
        subject = action.find_subject(_create_selection(server, unit, data["span"])) if action else None
        if action is None or subject is None:
            raise create_request_error(f'"{data["title"]}" does not apply at this location')
        change = action.create_change(subject)
    except adalyze.AdalyzeError as error:
        raise create_request_error(str(error)) from None
    if not change:
        raise create_request_error(f'"{action.title}" has nothing to change')
    return _convert_change(server, change)


def _convert_change(server: Server, change: adalyze.Change) -> types.WorkspaceEdit:
    """Return the edit of `change`, preceded by the creation of each file that does not exist yet."""
    edit = convert_changes(server, [change])
    new_files = [name for name in change.filenames if not os.path.exists(name) and server.find_buffer(name) is None]
    if not new_files:
        return edit
    operations = server.get_client_capability("workspace.workspace_edit.resource_operations") or ()
    if types.ResourceOperationKind.Create not in operations or edit.document_changes is None:
        raise create_request_error("the editor does not support the required file creation: use the command line")
    creations = [types.CreateFile(server.get_uri(name)) for name in new_files]
    return types.WorkspaceEdit(document_changes=[*creations, *edit.document_changes])


def register_features(server: Server) -> None:
    @server.feature(types.CODE_ACTION_RESOLVE)
    def handle_resolve(action: types.CodeAction) -> types.CodeAction:
        if action.edit is None and action.data is not None:
            action.edit = _compute_edit(server, action.data)
        return action

    @server.command(APPLY_REFACTORING_COMMAND)
    async def apply_refactoring(data: Any) -> Any:
        await server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(_compute_edit(server, data)))
