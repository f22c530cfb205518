"""Measures the language server's latency after a keystroke, and the time to its first response.

    python benchmarks/editing.py PROJECT.gpr BODY.adb [--places 20] [--seed 1] [--views]

For a seeded sample of the file's statements, it retypes the statement on a new line, one character at a time. After
each character it requests completion, the definition of the first name on the previous line, or the code actions for
the statement there. Most intermediate texts do not parse. Keystrokes have seeded intervals of up to 0.3 s, so some
arrive while diagnostics are being computed. With --views, each keystroke is also followed by requests for semantic
tokens, symbols and folding ranges, as in some editors.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import adalyze

KEYSTROKES_PER_STATEMENT = 10
VIEW_REQUESTS = ("semanticTokens/full", "documentSymbol", "foldingRange")
AUTOMATIC_TRIGGER = 2
CAPABILITIES = {
    "textDocument": {
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "refactor"]}},
            "resolveSupport": {"properties": ["edit"]},
        }
    }
}


class Editor:
    def __init__(self, project: Path) -> None:
        command = [sys.executable, "-m", "adalyze", "lsp", "-P", str(project)]
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.request_count = 0

    def send_message(self, method: str, params: Any, **extra_fields: int) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **extra_fields}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.server.stdin.flush()

    def send_request(self, method: str, params: Any) -> Any:
        assert self.server.stdout
        self.request_count += 1
        self.send_message(method, params, id=self.request_count)
        while True:
            length = int(self.server.stdout.readline().split()[1])
            while self.server.stdout.readline().strip():
                pass
            message = json.loads(self.server.stdout.read(length))
            if message.get("id") == self.request_count:
                return message["result"]


def find_statement_lines(project: Path, file: Path) -> tuple[str, list[int]]:
    """Return the text of `file`, and the 0-based numbers of the lines that consist of one call or assignment."""
    unit = adalyze.open_project(project).get_from_file(file)
    assert unit.root
    lines = unit.text.split("\n")
    statements = unit.root.findall((adalyze.CallStmt, adalyze.AssignStmt))
    rows = [
        statement.sloc_range.start.line - 1
        for statement in statements
        if lines[statement.sloc_range.start.line - 1].strip() == statement.text
    ]
    return unit.text, rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("file", type=Path)
    parser.add_argument("--places", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--views", action="store_true")
    options = parser.parse_args()
    text, rows = find_statement_lines(options.project, options.file)
    lines = text.split("\n")
    generator = random.Random(options.seed)
    rows = generator.sample(rows, options.places)
    document = {"uri": options.file.resolve().as_uri()}
    version = 0

    def create_position_params(line: int, character: int) -> dict[str, Any]:
        return {"textDocument": document, "position": {"line": line, "character": character}}

    def get_indentation(row: int) -> int:
        return len(re.split(r"\S", lines[row])[0])

    def create_request_params(method: str, row: int, column: int) -> dict[str, Any]:
        if method == "completion":
            return create_position_params(row + 1, column + 1)
        params = create_position_params(row, get_indentation(row))
        if method == "codeAction":
            statement_range = {"start": params.pop("position"), "end": {"line": row, "character": len(lines[row])}}
            params |= {"range": statement_range, "context": {"diagnostics": [], "triggerKind": AUTOMATIC_TRIGGER}}
        return params

    def send_change(start: tuple[int, int], end: tuple[int, int], new_text: str) -> None:
        nonlocal version
        version += 1
        edit = {
            "range": {
                "start": create_position_params(*start)["position"],
                "end": create_position_params(*end)["position"],
            },
            "text": new_text,
        }
        editor.send_message(
            "textDocument/didChange", {"textDocument": {**document, "version": version}, "contentChanges": [edit]}
        )

    start_time = time.perf_counter()
    editor = Editor(options.project)
    editor.send_request(
        "initialize",
        {"processId": None, "rootUri": options.file.resolve().parent.as_uri(), "capabilities": CAPABILITIES},
    )
    editor.send_message("initialized", {})
    editor.send_message(
        "textDocument/didOpen", {"textDocument": {**document, "languageId": "ada", "version": 0, "text": text}}
    )
    assert editor.send_request("textDocument/definition", create_position_params(rows[0], get_indentation(rows[0])))
    print(f"{options.file.name}, {len(lines):,} lines: first response after {time.perf_counter() - start_time:.2f} s")

    latencies: dict[str, list[float]] = {"definition": [], "completion": [], "codeAction": []}
    nonempty_counts = dict.fromkeys(latencies, 0)
    for row in rows:
        send_change((row + 1, 0), (row + 1, 0), " " * get_indentation(row) + "\n")
        for column in range(
            get_indentation(row), min(len(lines[row]), get_indentation(row) + KEYSTROKES_PER_STATEMENT)
        ):
            time.sleep(generator.uniform(0, 0.3))
            method = generator.choice(list(latencies))
            start_time = time.perf_counter()
            send_change((row + 1, column), (row + 1, column), lines[row][column])
            result = editor.send_request(f"textDocument/{method}", create_request_params(method, row, column))
            latencies[method].append(1000 * (time.perf_counter() - start_time))
            nonempty_counts[method] += bool(result["items"] if method == "completion" else result)
            for view_request in VIEW_REQUESTS if options.views else ():
                editor.request_count += 1
                editor.send_message(f"textDocument/{view_request}", {"textDocument": document}, id=editor.request_count)
        send_change((row + 1, 0), (row + 2, 0), "")
    for method, times in latencies.items():
        median, percentile_95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(
            f"{method}: median {median:.1f} ms, p95 {percentile_95:.1f} ms;"
            f" {nonempty_counts[method]} of {len(times)} not empty"
        )
    editor.send_request("shutdown", None)
    editor.send_message("exit", None)
    editor.server.wait()


if __name__ == "__main__":
    main()
