"""The sizes and alignments of a target machine."""

import os

from adalyze.lexer.errors import FileReadError, ProjectError
from adalyze.providers.files import read_text


class InvalidInput(FileReadError):
    """A target information file cannot be read or parsed."""


class TargetInformation:
    """The parameters of a target, read from a file in the format of `gcc -gnatet`. Raises InvalidInput.

    `figures` maps names such as "Int_Size" to their values. `float_types` maps C type names, such as "long double", to
    (digits, size, alignment).
    """

    def __init__(self, filename: str | os.PathLike[str]) -> None:
        self.filename = os.fspath(filename)
        self.figures: dict[str, int] = {}
        self.float_types: dict[str, tuple[int, int, int]] = {}
        if not os.path.exists(self.filename):
            raise InvalidInput(f"{self.filename}: No such file or directory")
        try:
            lines = read_text(self.filename).splitlines()
        except ProjectError as error:
            raise InvalidInput(str(error)) from error
        for line_number, line in enumerate(lines, 1):
            match line.split():
                case []:
                    pass
                case [name, value] if value.isdecimal():
                    self.figures[name] = int(value)
                case [*name_parts, digits, "I" | "V" | "A", size, alignment] if (digits + size + alignment).isdecimal():
                    self.float_types[" ".join(name_parts)] = int(digits), int(size), int(alignment)
                case _:
                    raise InvalidInput(f"{self.filename}:{line_number}: expected a name and a number (-gnatet format)")
        if not self.figures:
            empty_error = InvalidInput("entry missing for Bits_BE")  # The first parameter that GNAT writes.
            empty_error.add_note(f"{self.filename} defines no target parameters")
            raise empty_error

    def __repr__(self) -> str:
        return f"<TargetInformation {self.filename!r}>"
