"""Work done progress, with the token of a request or with one that the server creates."""

import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from lsprotocol import types
from pygls.exceptions import JsonRpcException

lazy from adalyze.tools.lsp.server import Server


async def create_progress_token(server: Server) -> types.ProgressToken | None:
    """Return a new token; None if the client does not support or refuses server-initiated progress."""
    if not server.get_client_capability("window.work_done_progress"):
        return None
    token = str(uuid.uuid4())
    try:
        await server.window_work_done_progress_create_async(types.WorkDoneProgressCreateParams(token))
    except JsonRpcException:
        return None
    return token


@contextmanager
def report_progress(
    server: Server, token: types.ProgressToken | None, title: str, percentage: int | None = None
) -> Iterator[None]:
    """Show `title` in the editor during the block, unless `token` is None."""
    if token is not None:
        server.progress(types.ProgressParams(token, types.WorkDoneProgressBegin(title, percentage=percentage)))
    try:
        yield
    finally:
        if token is not None:
            server.progress(types.ProgressParams(token, types.WorkDoneProgressEnd()))


def iter_with_percentage[Item](
    server: Server, token: types.ProgressToken | None, items: Sequence[Item]
) -> Iterator[Item]:
    """Yield `items` inside `report_progress`, and report each change of the percentage."""
    reported_percentage = 0
    for index, item in enumerate(items):
        if token is not None and (percentage := 100 * index // len(items)) > reported_percentage:
            server.progress(types.ProgressParams(token, types.WorkDoneProgressReport(percentage=percentage)))
            reported_percentage = percentage
        yield item
