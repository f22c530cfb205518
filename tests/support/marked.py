"""Ada programs annotated with their expected cross references and diagnostics.

`--- FILE` starts a file. A mark immediately precedes a token:

    {a}Name      a declaration, labelled `a`
    {>a}Name     a name whose cross reference is the declaration `a`
    {>}Name      a name that resolves to an entity without a declaration, such as a predefined operator
    {!code}Name  the resolver reports a diagnostic with that code here

These apply to the outermost expression that starts at the token:

    {=3/2}       its static value: an integer, a fraction, or a string in quotes
    {+static}    it has the property: `static` or `dispatching`
    {-static}    it lacks the property
"""

import re
from pathlib import Path

from contexts import ROOT, create_context, get_unit

import adalyze

CASES = {path.stem: path for path in sorted((ROOT / "tests/analysis/resolution/cases").glob("*.ada"))}
_MARK_PATTERN = re.compile(r"\{([>!+]?[\w-]*|=[^{}]+)\}")


class MarkedProgram:
    def __init__(self, text):
        self.files, self.marks, self.expression_marks = {}, [], []
        for filename, body in re.findall(r"^--- (\S+)\n((?:(?!^--- ).*\n)*)", text, re.MULTILINE):
            for line_number, line in enumerate(body.split("\n"), 1):
                for mark in _MARK_PATTERN.finditer(line):
                    marks = self.expression_marks if mark[1].startswith(("=", "+", "-")) else self.marks
                    marks.append((mark[1], filename, line_number, len(_MARK_PATTERN.sub("", line[: mark.start()])) + 1))
            self.files[filename] = _MARK_PATTERN.sub("", body)

    @classmethod
    def load_case(cls, name) -> MarkedProgram:
        return cls(CASES[name].read_text(encoding="utf-8"))

    def create_context(self, directory=None):
        return create_context(self.files, directory)


def get_location(node):
    start = node.sloc_range.start
    return Path(node.unit.filename).name, start.line, start.column


def find_node_at(context, filename, line, column):
    return get_unit(context, filename).root.lookup(adalyze.Sloc(line, column))


def find_expression_at(context, filename, line, column):
    """Return the outermost expression that starts at the location."""
    node = find_node_at(context, filename, line, column)
    while isinstance(node.parent, adalyze.Expr) and node.parent.sloc_range.start == node.sloc_range.start:
        node = node.parent
    return node


def describe_xref(name):
    """Return the cross reference of `name`, or "PropertyError", as a string that is comparable across contexts."""
    try:
        return repr(name.p_xref())
    except adalyze.PropertyError:
        return "PropertyError"


def collect_xrefs(context, filenames):
    roots = [(filename, get_unit(context, filename).root) for filename in filenames]
    return {
        filename: [describe_xref(node) for node in root.findall(adalyze.BaseId)] for filename, root in roots if root
    }
