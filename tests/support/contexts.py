"""Contexts built from small Ada sources.

ctx = create_context({"p.ads": "package P is X : Integer; end P;"})   # in memory
ctx = create_context({"p.ads": ...}, tmp_path)                         # on disk
get_node_at(ctx, "p.ads", "Integer")                                   # the node at the first "Integer"
"""

import textwrap
from pathlib import Path

import adalyze

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ROOT / "projects" / "shapes"

# A nonexistent directory, so that in-memory units never collide with files on disk.
IN_MEMORY_DIRECTORY = ROOT / "in-memory"


def write_files(directory, files):
    """Write `files` under `directory`. A str is dedented; bytes are written unchanged."""
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(content if isinstance(content, bytes) else _dedent_source(content).encode())


def create_context(files, directory=None, **options):
    """Create a context with GNAT's file names. Without `directory`, `files` are loaded as buffers.

    With `directory`, they are written there and none is loaded yet.
    """
    context = adalyze.AnalysisContext(
        unit_provider=adalyze.NamingConventionProvider([directory or IN_MEMORY_DIRECTORY]), **options
    )
    if directory:
        write_files(directory, files)
    else:
        for name, text in files.items():
            context.get_from_buffer(IN_MEMORY_DIRECTORY / name, _dedent_source(text))
    return context


def get_unit(context, filename):
    """Return the unit for `filename`, one of the files passed to `create_context`."""
    return context.get_from_file(Path(context.unit_provider.directories[0], filename))


def get_node_at(context, filename, text, occurrence=0):
    """Return the innermost node at the start of `text`, or at the `^` marker in it."""
    unit = get_unit(context, filename)
    prefix, _, suffix = text.rpartition("^")
    offset = -1
    for _ in range(occurrence + 1):
        offset = unit.text.index(prefix + suffix, offset + 1)
    lines = unit.text[: offset + len(prefix)].split("\n")
    return unit.root.lookup(adalyze.Sloc(len(lines), len(lines[-1].expandtabs()) + 1))


def parse_source(text, rule="compilation", **options):
    """Parse `text` with the grammar `rule`, assert that it has no syntax error, and return the root."""
    unit = adalyze.AnalysisContext(**options).get_from_buffer("test.adb", _dedent_source(text), rule=f"{rule}_rule")
    assert unit.diagnostics == []
    return unit.root


def _dedent_source(text):
    return textwrap.dedent(text[1:]) if text.startswith("\n") else text
