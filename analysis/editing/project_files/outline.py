"""The declarations and imports of a project file's text."""

from enum import StrEnum
from typing import NamedTuple

from adalyze.lexer.scanner import scan_text
from adalyze.lexer.token_kinds import TokenKind, is_word


class DeclarationKind(StrEnum):
    project = "project"
    package = "package"
    type = "type"
    variable = "variable"
    attribute = "attribute"


class Declaration(NamedTuple):
    kind: DeclarationKind
    #: In lower case, like `package`, which is "" at the project level.
    name: str
    package: str
    source: ProjectText
    #: The indexes of the first token of the declaration, and of the last token of its name.
    first_token: int
    name_token: int

    @property
    def name_span(self) -> tuple[int, int]:
        tokens = self.source.tokens
        return int(tokens.starts[self.name_token - 2 * self.name.count(".")]), int(tokens.ends[self.name_token])

    @property
    def spelling(self) -> str:
        return "".join(self.source.tokens.text[slice(*self.name_span)].split())

    @property
    def text(self) -> str:
        """The text of the declaration; of its heading for a project or a package."""
        source, last_token = self.source, self.name_token
        terminator = ("is", ";") if self.kind in (DeclarationKind.project, DeclarationKind.package) else (";",)
        while source.get_word(last_token) not in terminator and source.get_word(last_token + 1):
            last_token += 1
        return source.tokens.text[source.tokens.starts[self.first_token] : source.tokens.ends[last_token]]


class ProjectText:
    def __init__(self, filename: str, text: str) -> None:
        self.filename = filename
        self.tokens = scan_text(text, True)
        self.declarations: list[Declaration] = []
        #: The indexes of the string literals that name an imported or extended project.
        self.import_tokens: list[int] = []
        #: For each token, the name of the enclosing package.
        self._packages: list[str] = []
        self._scan_declarations()

    def get_word(self, token: int) -> str:
        """Return the lower-case spelling of `token`; "" outside the text."""
        return self.tokens.get_spelling(token).lower() if 0 <= token < self.tokens.token_count else ""

    def is_name(self, token: int) -> bool:
        return bool(self.get_word(token)) and is_word(self.tokens.get_kind(token))

    def is_string(self, token: int) -> bool:
        return bool(self.get_word(token)) and self.tokens.get_kind(token) == TokenKind.STRING

    def get_string(self, token: int) -> str:
        return self.tokens.get_spelling(token)[1:-1].replace('""', '"')

    def get_package(self, token: int) -> str:
        return self._packages[token] if 0 <= token < len(self._packages) else ""

    def read_name_parts(self, last_token: int) -> list[str]:
        """Return the lower-case identifiers of the dotted name that ends at `last_token`."""
        first_token = last_token
        while self.get_word(first_token - 1) == "." and self.is_name(first_token - 2):
            first_token -= 2
        return [self.get_word(token) for token in range(first_token, last_token + 1, 2)]

    def find_name_end(self, token: int) -> int:
        while self.get_word(token + 1) == "." and self.is_name(token + 2):
            token += 2
        return token

    def find_declarations(self, package: str, name: str | None, *kinds: DeclarationKind) -> list[Declaration]:
        """Return the declarations of one of `kinds` in `package` that are named `name`, or all of them for None."""
        return [
            declaration
            for declaration in self.declarations
            if declaration.package == package and declaration.kind in kinds and name in (None, declaration.name)
        ]

    def _scan_declarations(self) -> None:
        package, is_in_header = "", True

        def add_declaration(kind: DeclarationKind, first_token: int, name_token: int) -> None:
            name = ".".join(self.read_name_parts(name_token))
            self.declarations.append(Declaration(kind, name, package, self, first_token, name_token))

        for token in range(self.tokens.token_count):
            word, has_name = self.get_word(token), self.is_name(token + 1)
            if is_in_header:
                if self.is_string(token):
                    self.import_tokens.append(token)
                elif word == "project" and has_name:
                    add_declaration(DeclarationKind.project, token, self.find_name_end(token + 1))
                is_in_header = word != "is"
            elif word == "package" and has_name:
                package = ""
                add_declaration(DeclarationKind.package, token, token + 1)
                package = "" if self.get_word(token + 2) == "renames" else self.get_word(token + 1)
            elif word == "end" and self.get_word(token + 1) != "case":
                package = ""
            elif word in ("type", "for") and has_name:
                add_declaration(DeclarationKind.type if word == "type" else DeclarationKind.attribute, token, token + 1)
            elif self.get_word(token + 1) in (":", ":=") and self.get_word(token - 1) not in (":", "."):
                if self.is_name(token):
                    add_declaration(DeclarationKind.variable, token, token)
            self._packages.append(package)
