"""Creates the server, registers its features and runs it."""

import gc
import logging

from pygls.exceptions import JsonRpcException

from adalyze.analysis.editing.settings import Settings
from adalyze.tools.lsp import (
    assistance,
    code_actions,
    diagnostics,
    documents,
    navigation,
    project_files,
    rename,
    structure,
)
from adalyze.tools.lsp.server import Server


def _is_unexpected_error(record: logging.LogRecord) -> bool:
    """Return False if `record` is for a refused or cancelled request, which editors would show as a server error."""
    return not record.exc_info or not isinstance(record.exc_info[1], JsonRpcException)


def run_server(defaults: Settings) -> None:
    log_handler = logging.StreamHandler()
    log_handler.addFilter(_is_unexpected_error)
    logging.basicConfig(level=logging.ERROR, handlers=[log_handler])
    server = Server(defaults)
    publisher = diagnostics.DiagnosticsPublisher(server)
    documents.register_features(server, publisher)
    code_actions.register_features(server, publisher)
    for feature_module in (assistance, navigation, project_files, rename, structure):
        feature_module.register_features(server)
    # Each keystroke allocates a new tree, and a full garbage collection traverses all live objects.
    gc.freeze()
    server.serve_stdio(on_exit=publisher.checker.stop_process)
