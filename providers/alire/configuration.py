"""The text of the configuration project and package that `alr` generates for each crate."""

import os
import sys
from typing import Any, NamedTuple
lazy from collections.abc import Iterator

from adalyze.providers.alire.build_switches import PROFILES, compute_switches, get_build_profile
from adalyze.providers.alire.crate import Crate, get_host_properties, merge_tables
from adalyze.providers.base import is_unit_name
from adalyze.providers.files import resolve_path
lazy from adalyze.providers.alire.solution import Solution
lazy from adalyze.providers.toml_files import TomlTable

_VALUE_TYPES = {"string": str, "enum": str, "boolean": bool, "integer": int, "real": float}
_DEFAULT_BOUNDS = {"integer": (-(2**63), 2**63 - 1), "real": (-sys.float_info.max, sys.float_info.max)}


class Constant(NamedTuple):
    """A declaration that both generated files contain."""

    name: str
    #: A key of _VALUE_TYPES.
    kind: str
    #: None for a variable that has no value.
    value: Any
    literals: tuple[str, ...] = ()


class ConfigurationGenerator:
    """Generates the configuration files of the crates of `solution`, in memory."""

    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        #: The errors in configuration variables, each as "FILE: message".
        self.errors: list[str] = []
        self._values: dict[tuple[str, str], Any] = {}
        for crate in reversed(solution.crates):
            for crate_name, table in crate.get_table("configuration", "values").items():
                for name, value in merge_tables(table).items():
                    self._values[crate_name.lower(), name.lower()] = value

    def generate_missing_files(self) -> dict[str, str]:
        """Return the text of each configuration file that is not on disk, by path."""
        texts = {}
        for crate in self._solution.crates:
            options = {key.lower(): value for key, value in crate.get_table("configuration").items()}
            directory = resolve_path(crate.directory, str(options.get("output_dir", "config")))
            paths = {
                language: path
                for language, suffix in (("ada", "ads"), ("gpr", "gpr"))
                if options.get(f"generate_{language}", True)
                and not os.path.isfile(path := os.path.join(directory, f"{crate.name}_config.{suffix}"))
            }
            if not paths or options.get("disabled") or not is_unit_name(crate.name):
                continue
            profile = get_build_profile(crate, self._solution.root)
            constants = list(self._iter_constants(crate, profile))
            name = format_project_name(f"{crate.name}_config")
            if "ada" in paths:
                texts[paths["ada"]] = _format_package(name, constants)
            if "gpr" in paths:
                imports = self._get_imports(crate) if options.get("auto_gpr_with", True) else []
                texts[paths["gpr"]] = _format_project(name, constants, imports, compute_switches(crate, profile))
        return texts

    def _get_imports(self, crate: Crate) -> list[str]:
        """Return the project files of the direct dependencies. An unfetched one may be installed with the compiler."""
        names: set[str] = set()
        for name in crate.dependency_names:
            if dependency := self._solution.crates_by_name.get(name):
                if dependency is not crate and dependency.manifest.get("auto-gpr-with", True):
                    names.update(map(os.path.basename, dependency.project_files))
            elif name in self._solution.unfetched_names:
                names.add(f"{name}.gpr")
        return sorted(names)

    def _iter_constants(self, crate: Crate, profile: str) -> Iterator[Constant]:
        yield Constant("Crate_Version", "string", str(crate.manifest.get("version", "")))
        yield Constant("Crate_Name", "string", crate.name)
        for name, key in (("OS", "os"), ("Arch", "host-arch"), ("Distro", "distribution")):
            yield Constant(f"Alire_Host_{name}", "string", get_host_properties()[key])
        yield Constant("Build_Profile", "enum", profile, PROFILES)
        for name, definition in crate.get_table("configuration", "variables").items():
            try:
                yield from self._iter_variable_constants(crate, name, merge_tables(definition))
            except ValueError as error:
                self.errors.append(f'{crate.manifest_path}: configuration variable "{name}" {error}')

    def _iter_variable_constants(self, crate: Crate, name: str, definition: TomlTable) -> Iterator[Constant]:
        """Yield the declarations of the variable `name`. Raises ValueError after those that are valid."""
        kind = str(definition.get("type", "")).lower()
        if kind not in _VALUE_TYPES:
            raise ValueError(f'has the type "{kind}": expected one of {", ".join(_VALUE_TYPES)}')
        values = definition.get("values")
        literals = tuple(map(str, values)) if kind == "enum" and isinstance(values, list) else ()
        if not all(is_unit_name(word) and "." not in word for word in (name, *literals)):
            raise ValueError("has a name or a literal that is not an identifier")
        if kind == "enum" and not literals:
            raise ValueError('is an enumeration without "values"')
        value: Any = self._values.get((crate.name, name.lower()), definition.get("default"))
        is_valid = type(value) is _VALUE_TYPES[kind] and (kind != "enum" or value in literals)
        if kind in _DEFAULT_BOUNDS:
            minimum, maximum = _DEFAULT_BOUNDS[kind]
            first, last = definition.get("first", minimum), definition.get("last", maximum)
            if not all(type(bound) is _VALUE_TYPES[kind] and str(bound) != "nan" for bound in (first, last)):
                raise ValueError(f'has a "first" or "last" that is not of type {kind}')
            first, last = (min(max(bound, minimum), maximum) for bound in (first, last))
            yield Constant(f"{name}_First", kind, first)
            yield Constant(f"{name}_Last", kind, last)
            is_valid = is_valid and first <= value <= last
        yield Constant(name, kind, value if is_valid else None, literals)
        if value is None:
            raise ValueError(f"has no default: set {crate.name}.{name} in [configuration.values]")
        if not is_valid:
            raise ValueError(f"has the value {value!r}, which is not in its type")


def format_project_name(stem: str) -> str:
    return "_".join(word.capitalize() for word in stem.split("_"))


def format_string(text: str) -> str:
    return '"' + " ".join(text.splitlines()).replace('"', '""') + '"'


def _format_value(constant: Constant) -> str:
    return f"{constant.value:.14E}" if constant.kind == "real" else str(constant.value)


def _format_package(name: str, constants: list[Constant]) -> str:
    lines = [f"package {name} is", "   pragma Pure;"]
    for constant in constants:
        if constant.literals:
            lines.append(f"   type {constant.name}_Kind is ({', '.join(constant.literals)});")
        subtype = {"string": "String ", "boolean": "Boolean ", "enum": f"{constant.name}_Kind "}.get(constant.kind, "")
        if constant.value is not None:
            value = format_string(constant.value) if constant.kind == "string" else _format_value(constant)
            lines.append(f"   {constant.name} : constant {subtype}:= {value};")
    return "\n".join([*lines, f"end {name};\n"])


def _format_project(name: str, constants: list[Constant], imports: list[str], switches: list[str]) -> str:
    switch_list = ", ".join(map(format_string, switches))
    lines = [
        *(f"with {format_string(file_name)};" for file_name in imports),
        f"abstract project {name} is",
        f'   Ada_Compiler_Switches := External_As_List ("ADAFLAGS", " ") & ({switch_list});',
    ]
    for constant in constants:
        if constant.literals:
            lines.append(f"   type {constant.name}_Kind is ({', '.join(map(format_string, constant.literals))});")
        if constant.value is not None:
            subtype = f": {constant.name}_Kind " if constant.literals else ""
            lines.append(f"   {constant.name} {subtype}:= {format_string(_format_value(constant))};")
    return "\n".join([*lines, f"end {name};\n"])
