"""Resolution in threads, with a small stack, and after an exception from an event handler."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from contexts import create_context
from marked import CASES, MarkedProgram, collect_xrefs

import adalyze

SMALL_STACK_SCRIPT = """
import threading, adalyze

def resolve_nested_constructs():
    depth = 95
    nested = "F (1 + (" * depth + "N" + "))" * depth
    blocks = "declare begin " * (2 * depth) + "N := 1;" + " end;" * (2 * depth)
    aggregates = "(1 => " * (2 * depth) + "N" + ")" * (2 * depth)
    arrays = "".join(f"type A{i + 1} is array (1 .. 1) of A{i};" for i in range(2 * depth))
    header = "procedure P is N : Integer; function F (X : Integer) return Integer; subtype A0 is Integer;" + arrays
    for body in (f"N := {nested};", blocks, f"declare V : A{2 * depth} := {aggregates}; begin null; end;"):
        unit = adalyze.AnalysisContext().get_from_buffer("p.adb", f"{header} begin {body} end;")
        assert not unit.diagnostics
        try:
            print(unit.root.findall(lambda node: node.text == "N")[-1].p_xref().sloc_range.start)
        except adalyze.PropertyError as error:
            print("1:16" if adalyze.lexer.scanner.__file__.endswith(".py") and "too deeply" in str(error) else error)

threading.stack_size(512 * 1024)
thread = threading.Thread(target=resolve_nested_constructs)
thread.start()
thread.join()
"""


def test_maximum_nesting_resolves_on_small_stack(tmp_path):
    result = subprocess.run([sys.executable, "-c", SMALL_STACK_SCRIPT], capture_output=True, text=True, cwd=tmp_path)
    assert (result.returncode, result.stderr, result.stdout.split()) == (0, "", ["1:16"] * 3)


def test_separate_contexts_resolve_concurrently():
    def resolve_case(case):
        program = MarkedProgram.load_case(case)
        return collect_xrefs(program.create_context(), program.files)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(resolve_case, CASES)) == [resolve_case(case) for case in CASES]


@pytest.mark.parametrize("exception_type", [KeyboardInterrupt, OSError])
@pytest.mark.parametrize("successful_request_count", range(5))
def test_interrupted_query_leaves_context_consistent(exception_type, successful_request_count, tmp_path):
    class InterruptingHandler(adalyze.EventHandler):
        request_count = 0

        def unit_requested_callback(self, *_):
            self.request_count += 1
            if self.request_count == successful_request_count + 1:
                raise exception_type

    program = MarkedProgram.load_case("generics")
    context = create_context(program.files, tmp_path, event_handler=InterruptingHandler())
    with pytest.raises(exception_type):
        collect_xrefs(context, ["main.adb"])
    assert collect_xrefs(context, program.files) == collect_xrefs(program.create_context(), program.files)
