"""The server's responses to raw messages. Synchronous requests are answered in order, so no test waits for one."""

import json
import re
import subprocess
import sys

from contexts import write_files

SOURCE = "package P is type Color is (Red); type Point is null record; E : exception; C : Color := Red; end;"


def exchange_messages(directory, *messages):
    """Send `messages`, each a dictionary or a raw body, and return the exit status and the server's messages."""
    bodies = [json.dumps({"jsonrpc": "2.0", **item}).encode() if isinstance(item, dict) else item for item in messages]
    stream = b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)
    command = [sys.executable, "-P", "-m", "adalyze", "lsp"]
    process = subprocess.run(command, cwd=directory, input=stream, stdout=subprocess.PIPE, timeout=120)
    return process.returncode, list(map(json.loads, re.split(rb"(?s)Content-Length.*?\r\n\r\n", process.stdout)[1:]))


def create_initialize_request(directory, request_id="initialize"):
    params = {"processId": None, "rootUri": directory.as_uri(), "capabilities": {}}
    return {"id": request_id, "method": "initialize", "params": params}


def create_request(method, path, character, **params):
    position = {"textDocument": {"uri": path.as_uri()}, "position": {"line": 0, "character": character}}
    return {"id": method, "method": f"textDocument/{method}", "params": position | params}


def test_lifecycle_and_malformed_messages(tmp_path):
    hover = create_request("hover", tmp_path / "p.ads", 0)
    status, responses = exchange_messages(
        tmp_path,
        hover,
        {"method": "initialized", "params": {}},
        create_initialize_request(tmp_path),
        create_initialize_request(tmp_path, "second"),
        *(b"null", b"[]", b'{"id": 7}', b"{", b"\xff"),
        {"id": "optional", "method": "$/unknown"},
        {"id": "shutdown", "method": "shutdown"},
        hover,
        {"method": "exit"},
    )
    assert [(response["id"], response.get("error", {}).get("code")) for response in responses] == [
        ("hover", -32002),
        ("initialize", None),
        ("second", -32600),
        *((None, -32600), (None, -32600), (7, -32600), (None, -32700), (None, -32700)),
        ("optional", -32601),
        ("shutdown", None),
        ("hover", -32600),
    ]
    assert status == 0


def test_exit_without_shutdown_has_status_1(tmp_path):
    assert exchange_messages(tmp_path, {"method": "exit"}) == (1, [])


def test_client_without_value_set_gets_original_kinds_and_requested_progress(tmp_path):
    write_files(tmp_path, {"p.ads": SOURCE})
    path, character = tmp_path / "p.ads", SOURCE.index("Red;")
    _, (_, completion, *progress, references) = exchange_messages(
        tmp_path,
        create_initialize_request(tmp_path),
        create_request("completion", path, character),
        create_request("references", path, character, context={"includeDeclaration": True}, workDoneToken=5),
    )
    kinds = {item["label"]: item["kind"] for item in completion["result"]["items"]}
    assert {"Red", "Point", "E"} <= kinds.keys()
    assert max(kinds.values()) <= 18
    assert [(item["params"]["token"], item["params"]["value"]["kind"]) for item in progress] == [
        (5, "begin"),
        (5, "end"),
    ]
    assert len(references["result"]) == 2
