"""The configuration pragmas that determine source file names, the charset and the language version."""

from adalyze.lexer.errors import InvalidProject
from adalyze.lexer.token_cursor import ParseError, TokenCursor
from adalyze.lexer.token_kinds import TokenKind, is_identifier
from adalyze.providers.files import read_text
from adalyze.providers.naming import BODY, CASINGS, SPEC, NamingScheme, UnitKey

#: Keyed by the suffix of a "-gnat" switch or an "Ada_" pragma.
LANGUAGE_VERSIONS = {"83": 83, "95": 95, "05": 2005, "2005": 2005, "12": 2012, "2012": 2012, "2020": 2022, "2022": 2022}
#: Keyed by the letter of -gnatW or the argument of pragma Wide_Character_Encoding.
WIDE_ENCODINGS = {
    "8": "utf-8",
    "utf8": "utf-8",
    "s": "shift_jis",
    "shift_jis": "shift_jis",
    "e": "euc_jp",
    "euc": "euc_jp",
}


class ConfigurationPragmas:
    """The accumulated pragmas of several files. A later pragma overrides an earlier one."""

    def __init__(self) -> None:
        self.language_version: int | None = None
        self.charset: str | None = None
        self.file_names: dict[UnitKey, str] = {}
        #: The units that Source_File_Name names. With a project file, GNAT accepts only Source_File_Name_Project.
        self.rejected_units: set[UnitKey] = set()
        self._scheme_fields: dict[str, str] = {}

    @property
    def schemes(self) -> list[NamingScheme]:
        """The naming scheme that the Source_File_Name patterns define; empty if there is no pattern."""
        return [NamingScheme(**self._scheme_fields)] if self._scheme_fields else []

    def read_file(self, path: str) -> None:
        """Apply the pragmas in the file at `path`. Raises InvalidProject."""
        cursor = TokenCursor(read_text(path), path)
        try:
            while not cursor.is_at_end:
                cursor.expect_words("pragma")
                name = cursor.parse_name().lower()
                if name in ("source_file_name", "source_file_name_project"):
                    self._apply_source_file_name(_parse_arguments(cursor), name == "source_file_name")
                elif name == "wide_character_encoding":
                    self.charset = WIDE_ENCODINGS.get(_parse_arguments(cursor).get("", "").strip("'").lower())
                elif name.startswith("ada_") and name[4:] in LANGUAGE_VERSIONS:
                    self.language_version = LANGUAGE_VERSIONS[name[4:]]
                while cursor.word != ";" and not cursor.is_at_end:
                    cursor.consume_token()
                cursor.expect_words(";")
        except ParseError as error:
            raise InvalidProject(cursor.format_diagnostic(error.offset, error.message)) from None

    def _apply_source_file_name(self, arguments: dict[str, str], is_rejected: bool) -> None:
        unit = arguments.get("unit_name") or arguments.get("")
        for argument, field, kind in (
            ("spec_file_name", "spec_suffix", SPEC),
            ("body_file_name", "body_suffix", BODY),
            ("subunit_file_name", "separate_suffix", BODY),
        ):
            name = arguments.get(argument, "")
            if unit and name:
                self.file_names[unit.lower(), kind] = name
                if is_rejected:
                    self.rejected_units.add((unit.lower(), kind))
            elif name.startswith("*"):
                self._scheme_fields[field] = name[1:]
                self._scheme_fields["dot_replacement"] = arguments.get("dot_replacement") or "."
                casing = arguments.get("casing", "").lower()
                self._scheme_fields["casing"] = casing if casing in CASINGS else "lowercase"


def _parse_arguments(cursor: TokenCursor) -> dict[str, str]:
    """Parse the arguments of a pragma, keyed by name. The first positional argument has the key ""."""
    arguments: dict[str, str] = {}
    cursor.expect_words("(")
    while True:
        name = ""
        if cursor.peek_word() == "=>":
            name = cursor.consume_token().lower()
            cursor.consume_token()
        if cursor.kind == TokenKind.STRING:
            arguments.setdefault(name, cursor.parse_string())
        else:
            arguments.setdefault(
                name, cursor.parse_dotted_name() if is_identifier(cursor.kind) else cursor.consume_token()
            )
        if not cursor.accept_word(","):
            cursor.expect_words(")")
            return arguments
