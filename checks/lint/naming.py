"""Rules on the length, the letter case and the choice of defining identifiers."""

from pathlib import Path
from typing import Literal

from adalyze.analysis.queries.model import type_kinds
from adalyze.analysis.queries.types import get_nominal_subtype, get_type_kind
from adalyze.checks.lint.support.access_paths import OBJECT_DECLARATIONS
from adalyze.checks.lint.support.declarations import find_declared_entity
from adalyze.checks.lint.support.defining_names import (
    classify_name,
    get_spelling,
    iter_defining_names,
)
from adalyze.checks.lint.support.fixes import Violations
from adalyze.checks.lint.support.names import fold_names
from adalyze.checks.lint.support.parameter_files import read_dictionary
from adalyze.checks.rules import Violation, rule
from adalyze.syntax import nodes as ada

type _Casing = Literal["upper", "lower", "mixed"]


@rule(ada.CompilationUnit)
def max_identifier_length(unit: ada.CompilationUnit, *, n: int = 20) -> Violations:
    """Flags a defining identifier of more than `n` characters, unless it is an enumeration literal.

    ```ada
    Number_Of_Pending_Requests : Natural;  -- flagged
    ```
    """
    for name in iter_defining_names(unit, lambda spelling: len(spelling) > n):
        if not isinstance(name.parent, ada.EnumLiteralDecl):
            yield name, f"identifier has {len(get_spelling(name))} characters; the limit is {n}"


@rule(ada.CompilationUnit)
def min_identifier_length(unit: ada.CompilationUnit, *, n: int = 2) -> Violations:
    """Flags a defining identifier of fewer than `n` characters, unless it names an object of a numeric type.

    ```ada
    S : String (1 .. 8);  -- flagged
    ```
    """
    for name in iter_defining_names(unit, lambda spelling: len(spelling) < n):
        if not _is_numeric_object(name):
            yield name, f"identifier is shorter than {n} characters"


def _is_numeric_object(name: ada.DefiningName) -> bool:
    entity = (
        find_declared_entity(name) if isinstance(name.p_basic_decl, (*OBJECT_DECLARATIONS, ada.NumberDecl)) else None
    )
    return entity is not None and type_kinds.is_numeric(get_type_kind(get_nominal_subtype(entity), None))


def _validate_dictionaries(*, dictionary_file: tuple[Path, ...]) -> None:
    for path in dictionary_file:
        read_dictionary(path)


@rule(ada.CompilationUnit, validate=_validate_dictionaries)
def name_clashes(unit: ada.CompilationUnit, *, dictionary_file: tuple[Path, ...]) -> Violations:
    """Flags a defining identifier that one of the files `dictionary_file` lists, in any letter case.

    A dictionary has identifiers that are separated by blanks or line ends, and may have Ada comments.

    ```ada
    --  dictionary_file: reserved.txt
    Temp : Integer;  -- flagged
    ```
    """
    words = frozenset().union(*(fold_names(read_dictionary(path)) for path in dictionary_file))
    for name in iter_defining_names(unit, lambda spelling: spelling.lower() in words):
        yield name, f'the identifier "{get_spelling(name)}" is forbidden'


def _validate_exclusions(*, exclude: tuple[Path, ...], **casings: object) -> None:
    _validate_dictionaries(dictionary_file=exclude)


@rule(ada.CompilationUnit, validate=_validate_exclusions)
def identifier_casing(
    unit: ada.CompilationUnit,
    *,
    type_: _Casing | None = None,
    enum: _Casing | None = None,
    constant: _Casing | None = None,
    exception: _Casing | None = None,
    others: _Casing | None = None,
    exclude: tuple[Path, ...] = (),
) -> Violations:
    """Flags a defining identifier that does not have the letter case that is set for its kind of entity.

    The kinds are `type`, `enum`, `constant` and `exception`. `others` applies to the rest, and to a kind that is not
    set. `mixed` means that only the first letter of each word is in upper case.

    The dictionary files `exclude` give exact spellings, which take precedence: of an identifier, of a first word
    (`IO*`), of a last word (`*IO`) or of any word (`*IO*`).

    ```ada
    --  others: mixed
    retry_count : Natural;  -- flagged
    ```
    """
    casings = {"type": type_, "enum": enum, "constant": constant, "exception": exception}
    exclusions = {word.lower(): word.strip("*") for path in exclude for word in read_dictionary(path)}
    used_casings = {casing or others for casing in (*casings.values(), others)}

    def has_wrong_casing(spelling: str) -> bool:
        return any(_apply_casing(spelling, casing, exclusions) != spelling for casing in used_casings)

    for name in iter_defining_names(unit, has_wrong_casing) if exclusions or any(used_casings) else ():
        spelling, kind = get_spelling(name), classify_name(name)
        tag = kind if casings.get(kind) else "others"
        expected = _apply_casing(spelling, casings.get(kind) or others, exclusions)
        if expected != spelling:
            is_excluded = expected != _apply_casing(spelling, casings.get(kind) or others, {})
            yield Violation(name, f'"{spelling}" should be spelled "{expected}"', tag="exclude" if is_excluded else tag)


def _apply_casing(spelling: str, casing: _Casing | None, exclusions: dict[str, str]) -> str:
    if spelling.lower() in exclusions:
        return exclusions[spelling.lower()]
    words = spelling.split("_")
    for index, word in enumerate(words):
        key = word.lower()
        wildcards = [f"{key}*"] * (index == 0) + [f"*{key}"] * (index == len(words) - 1) + [f"*{key}*"]
        cased_word = {"upper": word.upper(), "lower": key, "mixed": word.capitalize(), None: word}[casing]
        words[index] = next((exclusions[wildcard] for wildcard in wildcards if wildcard in exclusions), cased_word)
    return "_".join(words)
