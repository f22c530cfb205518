"""The files that are renamed with a unit."""

import os
from collections.abc import Iterator

from adalyze.analysis.context import get_options, get_program
from adalyze.analysis.queries.model import get_compilation_units, get_unit_item, get_unit_name, is_body_unit
from adalyze.analysis.queries.visibility import get_defining_names
from adalyze.lexer.token_kinds import is_identifier
from adalyze.providers.gpr.project import TreeProvider
from adalyze.providers.naming import BODY, SPEC, NamingScheme
from adalyze.providers.project import GNAT_CHARSET
from adalyze.rewriting.errors import Reason, create_node_reason
from adalyze.rewriting.file_change import FileChange
from adalyze.syntax import fields
from adalyze.syntax.node import Node


def get_renamed_units(file: FileChange) -> list[tuple[Node, Node]]:
    """Return the (old, new) pairs of the compilation units in `file` whose full name changes."""
    pairs = zip(get_compilation_units(file.old_tree), get_compilation_units(file.code_tree), strict=False)
    return [(old_unit, new_unit) for old_unit, new_unit in pairs if get_unit_name(old_unit) != get_unit_name(new_unit)]


def get_unit_spelling(unit: Node) -> str:
    """Return the full name of `unit` as it is spelled in the source."""
    names = (unit.f_body.get_field(fields.NAME), *get_defining_names(get_unit_item(unit)))
    return ".".join("".join(name.text.split()) for name in names if name.is_present)


def compute_new_filename(file: FileChange) -> str:
    """Return the new path of `file`. It changes only if the filename is derived from the name of a renamed unit."""
    directory, name = os.path.split(file.filename)
    for old_unit, new_unit in get_renamed_units(file):
        kind = BODY if is_body_unit(old_unit) else SPEC
        for scheme in file.unit.context.unit_provider.get_naming_schemes((get_unit_name(old_unit), kind)):
            for suffix in scheme.get_suffixes(kind):
                suffix_scheme = scheme._replace(spec_suffix=suffix, body_suffix=suffix, separate_suffix=None)
                # Preserve the letter case of the old filename if the provider ignores case.
                for cased_scheme in (
                    suffix_scheme,
                    suffix_scheme._replace(casing="mixedcase"),
                    _create_uppercase_scheme(suffix_scheme),
                ):
                    if name in cased_scheme.get_file_names(get_unit_name(old_unit), kind):
                        return os.path.join(directory, cased_scheme.get_file_names(get_unit_name(new_unit), kind)[0])
                if name.lower() in suffix_scheme.fold_case().get_file_names(get_unit_name(old_unit), kind):
                    return os.path.join(directory, suffix_scheme.get_file_names(get_unit_name(new_unit), kind)[0])
    return file.filename


def _create_uppercase_scheme(scheme: NamingScheme) -> NamingScheme:
    return NamingScheme(scheme.spec_suffix.upper(), scheme.body_suffix.upper(), scheme.dot_replacement, "uppercase")


def check_unit_conflicts(file: FileChange) -> Iterator[Reason]:
    context = file.unit.context
    for _, new_unit in get_renamed_units(file):
        name = get_unit_name(new_unit)
        for is_body in (False, True):
            if (existing_unit := get_program(context).load_unit(name, is_body, None, False)).is_present:
                yield create_node_reason(
                    get_unit_item(existing_unit), f'a unit "{get_unit_spelling(new_unit)}" already exists'
                )
                break
    if file.new_filename != file.filename and os.path.lexists(file.new_filename):
        if not (context.has_unit(file.new_filename) and not context.get_from_file(file.new_filename).text):
            yield Reason(file.new_filename, 0, 0, "already exists")


def adopt_compiler_charset(file: FileChange, has_latin1_sources: bool) -> Iterator[Reason]:
    """Set the encoding of `file` to the one in which GNAT reads a non-ASCII name, and yield any encoding errors.

    GNAT reads Latin-1 unless a switch or a byte order mark specifies another encoding. Without a project the switches
    are unknown, and `has_latin1_sources` is the evidence that there is no such switch.
    """
    context, tokens = file.unit.context, file.old_tree.tokens
    has_explicit_charset = (
        file.old_source.has_bom
        or get_options(context).charset
        or context.unit_provider.settings_for(file.filename).charset
    )
    if (
        (isinstance(context.unit_provider, TreeProvider) or has_latin1_sources)
        and not has_explicit_charset
        and file.old_source.encoding == "utf-8"
    ):
        if file.old_source.text.isascii():
            file.old_source = file.old_source._replace(encoding=GNAT_CHARSET)
        elif all(
            not is_identifier(tokens.get_kind(token)) or tokens.get_spelling(token).isascii()
            for token in range(tokens.token_count)
        ):
            yield Reason(file.filename, 0, 0, "is in UTF-8, in which a non-ASCII name requires the switch -gnatW8")
    yield from file.iter_encoding_errors()
