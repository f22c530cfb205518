"""The project with the list of test programs that `alr test` generates for a crate of tests."""

import os
import re

from adalyze.providers.alire.configuration import format_project_name, format_string
from adalyze.providers.files import is_hidden, read_text, walk_directories
lazy from adalyze.providers.alire.crate import Crate

_TEST_PRAGMA_PATTERN = re.compile(
    r"^[ \t]*pragma\s+Alire_Test\b(\s*\(\s*Auxiliary_File)?", re.IGNORECASE | re.MULTILINE
)


def generate_test_list(crate: Crate) -> dict[str, str]:
    """Return the text of the list by its path, if it is not on disk and a project file of `crate` imports it."""
    stem = f"{crate.name}_list_config"
    path = os.path.join(crate.directory, "config", f"{stem}.gpr")
    project_files = filter(os.path.isfile, crate.project_files)
    if os.path.isfile(path) or not any(stem in read_text(file).lower() for file in project_files):
        return {}
    file_names = ", ".join(
        format_string(file_name)
        for directory, file_names in walk_directories(os.path.join(crate.directory, "src"), is_hidden)
        for file_name in file_names
        if file_name.endswith(".adb") and _is_test_program(os.path.join(directory, file_name))
    )
    name = format_project_name(stem)
    return {path: f"abstract project {name} is\n   Test_Files := ({file_names});\nend {name};\n"}


def _is_test_program(path: str) -> bool:
    auxiliary_arguments = _TEST_PRAGMA_PATTERN.findall(read_text(path))
    return bool(auxiliary_arguments) and not any(auxiliary_arguments)
