"""The attributes of GPRbuild's manual: their value kinds, their indexes and their obsolete names."""

import os
lazy from collections.abc import Hashable, Iterable
lazy from difflib import get_close_matches

lazy from adalyze.providers.gpr.view import ProjectView, Value, compute_closure

OBSOLETE_NAMES = {
    "specification": "spec",
    "implementation": "body",
    "specification_suffix": "spec_suffix",
    "implementation_suffix": "body_suffix",
}

_LIST_SUFFIXES = tuple("switches _options _option _dirs _files _exceptions _extensions _patterns artifacts".split())
_LIST_ATTRIBUTES = frozenset(
    "main languages roots inherit_source_path interfaces project_path library_interface archive_builder "
    "archive_indexer library_partial_linker object_lister dependency_driver include_switches_via_spec "
    "artifacts_in_exec_dir artifacts_in_object_dir bindfile_option_substitution".split()
)
_STRING_ATTRIBUTES_WITH_LIST_SUFFIX = frozenset(
    "create_missing_dirs separate_run_path_options library_install_name_option map_file_option".split()
)

#: By package, whether each attribute is indexed. Only the attributes that select sources or determine how they are read
#: are listed and checked, because each tool release defines additional ones.
CHECKED_ATTRIBUTES = {
    "": dict.fromkeys(
        "languages source_dirs excluded_source_dirs ignore_source_sub_dirs source_files source_list_file "
        "excluded_source_files locally_removed_files excluded_source_list_file project_files project_path "
        "externally_built object_dir target".split(),
        False,
    )
    | {"external": True, "runtime": True},
    "naming": dict.fromkeys(("casing", "dot_replacement", "separate_suffix"), False)
    | dict.fromkeys(
        "spec body spec_suffix body_suffix specification_exceptions implementation_exceptions".split(), True
    ),
    "compiler": {"switches": True, "default_switches": True, "local_configuration_pragmas": False},
    "builder": {"global_compilation_switches": True, "global_configuration_pragmas": False},
}

#: By package. A configuration pragma file can name sources.
_SOURCE_ATTRIBUTES = {
    "": CHECKED_ATTRIBUTES[""].keys() - {"object_dir"},
    "naming": set(CHECKED_ATTRIBUTES["naming"]),
    "compiler": {"local_configuration_pragmas"},
    "builder": {"global_configuration_pragmas"},
}

# The name prefixes of the project-level attributes that are not checked.
_UNCHECKED_PREFIXES = tuple(
    "archive_ canonical_target create_missing_dirs default_language exec_dir inherit_source_path interfaces leading_ "
    "library_ linker_ main object_ objects_ origin_project required_ roots run_path_ runtime_ separate_run_path "
    "shared_library_ symbolic_link_ toolchain_ warning_message".split()
)

_FILE_INDEXED_ATTRIBUTES = frozenset(
    "switches leading_switches trailing_switches executable roots artifacts required_artifacts".split()
)

#: By package, attribute and index.
_CONSTANT_DEFAULTS: dict[tuple[str, str, str | None], Value] = {
    ("", "languages", None): ("Ada",),
    ("", "source_dirs", None): (".",),
    ("", "object_dir", None): ".",
    ("", "externally_built", None): "false",
    ("", "library_kind", None): "static",
    ("", "archive_suffix", None): ".a",
    ("", "shared_library_prefix", None): "lib",
    ("naming", "casing", None): "lowercase",
    ("naming", "dot_replacement", None): "-",
    ("naming", "spec_suffix", "ada"): ".ads",
    ("naming", "body_suffix", "ada"): ".adb",
    ("naming", "spec_suffix", "c"): ".h",
    ("naming", "body_suffix", "c"): ".c",
}
#: The attribute of the same package, and its index, that an undeclared attribute defaults to.
_DEFAULT_ATTRIBUTES = {
    "exec_dir": ("object_dir", None),
    "library_ali_dir": ("library_dir", None),
    "separate_suffix": ("body_suffix", "ada"),
}


def get_default_value(view: ProjectView, package: str, name: str, key: str | None) -> Value:
    """Return the value of a reference to the attribute `name` of `package`, which `view` does not declare."""
    if not package and name in ("name", "project_dir"):
        return view.name.lower() if name == "name" else os.path.join(view.directory, "")
    if name in _DEFAULT_ATTRIBUTES:
        name, key = _DEFAULT_ATTRIBUTES[name]
    elif name in ("switches", "default_switches"):  # The two are aliases.
        name = "default_switches" if name == "switches" else "switches"
    if attribute := view.find_attribute(name, package, key):
        return attribute.value
    return _CONSTANT_DEFAULTS.get((package, name, key), () if is_list_attribute(name) else "")


def collect_source_attributes(roots: Iterable[ProjectView]) -> frozenset[Hashable]:
    """Return the values of the attributes that select the sources of the trees `roots`."""
    return frozenset(
        (view.path, name, index, attribute.value)
        for view in compute_closure(roots)
        for package, names in _SOURCE_ATTRIBUTES.items()
        for name in names
        for index, attribute in view.get_attribute_values(name, package).items()
    )


def is_list_attribute(attribute: str) -> bool:
    if attribute in _STRING_ATTRIBUTES_WITH_LIST_SUFFIX:
        return False
    return attribute in _LIST_ATTRIBUTES or attribute.endswith(_LIST_SUFFIXES)


def check_attribute_name(package: str, attribute: str) -> str | None:
    """Return a message if the unchecked `attribute` of `package` is probably a misspelling; otherwise None."""
    if package not in ("", "naming") or (not package and attribute.startswith(_UNCHECKED_PREFIXES)):
        return None

    hint = "".join(
        f': did you mean "{close_match.title()}"?'
        for close_match in get_close_matches(attribute, CHECKED_ATTRIBUTES[package], 1)
    )
    return f'unknown attribute "{attribute.title()}" is ignored{hint}'


def normalize_index(attribute: str, key: str | None) -> str | None:
    """Return the index `key` normalized: languages and units are case-insensitive, files and externals are not."""
    if key is None or attribute == "external":
        return key
    if attribute in _FILE_INDEXED_ATTRIBUTES and any(character in key for character in ".*?["):
        return key
    return key.lower()
