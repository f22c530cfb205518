"""Builds small Ada programs from the fragments in lint test cases and in the examples of lint rules."""

import re
import textwrap

from contexts import IN_MEMORY_DIRECTORY, create_context

import adalyze
from adalyze.checks.registry import load_builtin_rules

SUPPORT_PACKAGE = """\
package Support is
   type Color is (Red, Green, Blue);
   type Point is record
      X, Y : Integer;
   end record;
   type Vector is array (1 .. 5) of Integer;
   type Shape is tagged null record;
   procedure Draw (This : Shape);
   Count, Limit, Total : Integer;
   Done, Ready : Boolean;
   Ratio : Float;
   Timeout : Duration;
   Line : String (1 .. 80);
   Light : Color;
   Origin : Point;
   Values : Vector;
   Square : Shape;
   Failure : exception;
   task Server;
   procedure Run;
   procedure Log (Message : String; Level : Natural := 0);
   procedure Move (X, Y : Integer);
   procedure Receive (Value : out Integer);
   procedure Swap (Left, Right : in out Integer);
   procedure Register (Action : access procedure);
   function Next_Value return Integer;
   generic
      type Element is private;
      Capacity : Positive := 8;
   package Stacks is
      Top : Element;
   end Stacks;
end Support;
"""
_CONTEXT_CLAUSE = "with Support; use Support;\n"
#: The text before and after each kind of fragment.
TEMPLATES = {
    "units": ("", ""),
    "unit": (_CONTEXT_CLAUSE, ""),
    "spec": (f"{_CONTEXT_CLAUSE}package Sample is\n", "end Sample;\n"),
    "local": (f"{_CONTEXT_CLAUSE}procedure Main is\n", "begin null; end Main;\n"),
    "main": (f"{_CONTEXT_CLAUSE}procedure Main is\n", "end Main;\n"),
    "statements": (f"{_CONTEXT_CLAUSE}procedure Main is begin\n", "end Main;\n"),
    "body": (f"package Sample is end Sample;\n{_CONTEXT_CLAUSE}package body Sample is\n", "end Sample;\n"),
}
PARAMETER_FILES = {
    "header.txt": "--  Copyright\n--  All rights reserved\n",
    "reserved.txt": "temp foo  -- bar\nDATA\n",
    "casing.txt": "iOS GUI* *IO *xml*\n",
}


class Program:
    """The files of `fragment` inside the template `kind`, one for each compilation unit, and package Support."""

    def __init__(self, kind, fragment):
        prefix, suffix = TEMPLATES[kind]
        text = prefix + fragment + suffix
        parsed_unit = adalyze.AnalysisContext().get_from_buffer("all.ada", text)
        self.is_parsed = not parsed_unit.diagnostics
        self.files, self._first_lines = {}, {}
        root, lines, start = parsed_unit.root, re.findall(r".*\n", text), 0
        units = [] if not self.is_parsed else [root] if isinstance(root, adalyze.CompilationUnit) else list(root)
        for unit in units:
            if not isinstance(unit, adalyze.CompilationUnit):
                continue
            end = len(lines) if unit is units[-1] else unit.sloc_range.end.line
            extension = "adb" if unit.p_unit_kind == adalyze.AnalysisUnitKind.unit_body else "ads"
            filename = f"{'-'.join(unit.p_syntactic_fully_qualified_name)}.{extension}"
            self.files[filename] = "".join(lines[start:end])
            self._first_lines[filename] = start - prefix.count("\n")
            start = end

    def check(self, rule, parameters):
        """Return the errors, and the findings of `rule`."""
        findings = adalyze.check(self._load_units(), enable=[rule], parameters={rule: parameters})
        errors = [item for item in findings if item.severity == "error" or item.rule == "rule-failure"]
        return errors, [item for item in findings if item.rule == rule]

    def get_fragment_lines(self, findings):
        """Return the sorted line numbers in the fragment of `findings`."""
        return sorted({self._first_lines[_get_name(item.filename)] + item.sloc_range.start.line for item in findings})

    def apply_fixes(self, rule, parameters):
        """Apply the safe and unsafe fixes of `rule`, and return the Change."""
        change = adalyze.fix_findings(
            self._load_units(), enable=[rule], disable=["warnings"], parameters={rule: parameters}, unsafe=True
        )
        self.files |= {_get_name(filename): text for filename, text in change.new_texts.items()}
        return change

    def _load_units(self):
        context = create_context({"support.ads": SUPPORT_PACKAGE})
        return [context.get_from_buffer(IN_MEMORY_DIRECTORY / name, text) for name, text in self.files.items()]


def _get_name(filename):
    return re.split(r"[/\\]", filename)[-1]


def split_markers(text, marker):
    """Return `text` without `marker` at the ends of lines, and the numbers of those lines."""
    lines = textwrap.dedent(text).split("\n")
    marked_lines = [number for number, line in enumerate(lines, 1) if line.endswith(marker)]
    return "\n".join(line.removesuffix(marker).rstrip(" ") for line in lines), marked_lines


def write_parameter_files(directory):
    for name, text in PARAMETER_FILES.items():
        (directory / name).write_text(text)


def get_lint_rules():
    return {name: rule for name, rule in load_builtin_rules().items() if "lint" in rule.groups}
