"""Writes an input shape to disk, with the declarations that the commands of scaling.py take as their arguments."""

from pathlib import Path
from typing import NamedTuple

from input_shapes import INPUT_SHAPES, format_main_program, format_package

TARGET_DECLARATIONS = [
    "type Index is range 0 .. 9;",
    "Limit : constant Integer := 3;",
    "Counter : Integer := 0;",
    "function Add (Left, Right, Spare : Integer) return Integer is (Left + Right);",
]
TARGET_EXPRESSION = "Targets.Add (Targets.Limit, Targets.Counter, 16#3#)"


class GeneratedInput(NamedTuple):
    """`arguments` has the value of each placeholder of a command."""

    directory: Path
    line_count: int
    arguments: dict[str, str]


def append_declarations(text, declarations):
    """Return the package or main program `text` with `declarations` at the end of its declarative part."""
    offset = text.rindex("\nbegin\n" if "\nbegin\n" in text else "\nend ") + 1
    return text[:offset] + "".join(f"   {line}\n" for line in declarations) + text[offset:]


def find_position(text, substring):
    """Return the line and the column of the last `substring` in `text`."""
    offset = text.rindex(substring)
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)


def write_input(shape_name, size, directory):
    """Write the shape `shape_name` to `directory`. Its largest file uses the package Targets, so each fix edits it."""
    shape = INPUT_SHAPES[shape_name]
    files = shape.generate(size)
    largest_file = max(files, key=lambda name: len(files[name]))
    specifications = [name for name in files if name.endswith(".ads")]
    if "main.adb" not in files:
        files["main.adb"] = format_main_program(f"with {Path(specifications[-1]).stem.title()};\n", [], ["null;"])
    files["targets.ads"] = format_package("Targets", TARGET_DECLARATIONS)
    files["destination.ads"] = format_package("Destination", [])
    files[largest_file] = "with Targets;\n" + append_declarations(
        files[largest_file], ["Unused_Target : Integer;", f"Target_Value : Integer := {TARGET_EXPRESSION};"]
    )
    specification = max(specifications, key=lambda name: len(files[name]), default="destination.ads")
    files[specification] = append_declarations(files[specification], ["procedure Without_Body;"])
    files["scaling.gpr"] = 'project Scaling is for Main use ("main.adb"); end Scaling;'
    directory.mkdir()
    for name, text in files.items():
        (directory / name).write_text(text)

    line, column = find_position(files[largest_file], TARGET_EXPRESSION)
    main_text = files["main.adb"]
    first_statement_line = main_text.count("\n", 0, main_text.rindex("\nbegin\n")) + 3
    entity = shape.entity
    if entity.startswith(f"{largest_file}:"):  # The with clause has moved the location by one line.
        _, entity_line, entity_column = entity.split(":")
        entity = f"{largest_file}:{int(entity_line) + 1}:{entity_column}"
    arguments = {
        "ENTITY": entity,
        "TYPE": (shape.type_name or "Targets.Index").format(size),
        "FILE": largest_file,
        "SPEC": specification,
        "UNUSED": f"{largest_file}:{line - 1}:4",
        "CALL": f"{largest_file}:{line}:{column + len('Targets.')}",
        "EXPRESSION": f"{largest_file}:{line}:{column}-{line}:{column + len(TARGET_EXPRESSION)}",
        "STATEMENTS": f"main.adb:{first_statement_line}-{main_text.count('\n') - 1}",
    }
    return GeneratedInput(directory, sum(text.count("\n") for text in files.values()), arguments)
