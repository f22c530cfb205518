"""The parser of project files, following the grammar in GPRbuild's manual."""

from functools import lru_cache

from adalyze.lexer.errors import InvalidProject
from adalyze.lexer.token_cursor import ParseError, TokenCursor
from adalyze.lexer.token_kinds import TokenKind, is_identifier, is_word
from adalyze.providers.files import read_text
from adalyze.providers.gpr import syntax

_QUALIFIERS = ("", "standard", "abstract", "library", "aggregate", "aggregate library", "configuration")


def parse_project_file(path: str) -> syntax.ProjectFile:
    """Parse the project file at `path`. Raises InvalidProject at the first syntax error."""
    return parse_project_text(read_text(path), path)


# The members of a workspace import the same projects.
@lru_cache(maxsize=128)
def parse_project_text(text: str, path: str) -> syntax.ProjectFile:
    """Parse `text` as the content of the project file `path`. Raises InvalidProject at the first syntax error."""
    parser = _Parser(text, path)
    try:
        parser.check_tokens()
        return parser.parse_project()
    except ParseError as error:
        raise InvalidProject(parser.format_diagnostic(error.offset, error.message)) from None


class _Parser(TokenCursor):
    def __reduce__(self) -> tuple[type[TokenCursor], tuple[str, str]]:
        """Pickle the text instead of the tokens. A parsed file needs them only to locate diagnostics."""
        return TokenCursor, (self.tokens.text, self.filename)

    def parse_project(self) -> syntax.ProjectFile:
        dependencies = []
        while self.word in ("with", "limited"):
            relation = "limited with" if self.accept_word("limited") else "with"
            self.expect_words("with")
            dependencies += [syntax.Dependency(offset, relation, path) for offset, path in self.parse_literals(",")]
            self.expect_words(";")
        qualifier = ""
        while (candidate := f"{qualifier} {self.word}".strip()) in _QUALIFIERS and not self.is_at_end:
            qualifier = candidate
            self.consume_token()
        self.expect_words("project")
        offset, name = self.offset, self.parse_dotted_name()
        if self.accept_word("extends"):
            relation = "extends all" if self.accept_word("all") else "extends"
            dependencies.append(syntax.Dependency(self.offset, relation, self.parse_string()))
        self.expect_words("is")
        declarations = self.parse_declarations(is_outermost=True)
        self.parse_end_name(name)
        if not self.is_at_end:
            self.raise_expected("the end of the file")
        return syntax.ProjectFile(self, offset, name, qualifier, dependencies, declarations)

    def parse_end_name(self, name: str) -> None:
        self.expect_words("end")
        offset, end_name = self.offset, self.parse_dotted_name()
        if end_name.lower() != name.lower():
            raise ParseError(offset, f'expected "end {name}", found "end {end_name}"')
        self.expect_words(";")

    def parse_literals(self, separator: str) -> list[syntax.Literal]:
        literals = [syntax.Literal(self.offset, self.parse_string())]
        while self.accept_word(separator):
            literals.append(syntax.Literal(self.offset, self.parse_string()))
        return literals

    def parse_declarations(self, is_outermost: bool = False) -> list[syntax.Declaration]:
        self.enter_nesting()
        declarations: list[syntax.Declaration] = []
        while self.word not in ("end", "when") and not self.is_at_end:
            if self.word in ("type", "package") and not is_outermost:
                raise ParseError(self.offset, f"a {self.word} cannot be declared in a package or a case construction")
            if self.accept_word("null"):
                self.expect_words(";")
            elif self.accept_word("for"):
                declarations.append(self.parse_attribute_clause())
            elif self.accept_word("case"):
                declarations.append(self.parse_case())
            elif self.accept_word("package"):
                declarations.append(self.parse_package())
            elif self.accept_word("type"):
                declarations.append(self.parse_type_declaration())
            elif is_identifier(self.kind) or self.peek_word() in (":", ":="):
                declarations.append(self.parse_assignment())
            else:
                self.raise_expected("a declaration")
        self.leave_nesting()
        return declarations

    def parse_attribute_clause(self) -> syntax.AttributeClause:
        offset, name, key = self.offset, self.parse_name().lower(), self.parse_attribute_index()
        self.expect_words("use")
        value = self.parse_expression()
        self.expect_words(";")
        return syntax.AttributeClause(offset, name, key, value)

    def parse_attribute_index(self) -> str | None:
        if not self.accept_word("("):
            return None
        key = syntax.OTHERS if self.accept_word("others") else self.parse_string()
        self.skip_unit_index()
        self.expect_words(")")
        return key

    def skip_unit_index(self) -> None:
        """Skip `at N`, the index of a unit in a multi-unit file. adalyze selects the unit by name instead."""
        if self.accept_word("at"):
            self.parse_integer()

    def parse_case(self) -> syntax.Case:
        selector = self.parse_reference()
        self.expect_words("is")
        alternatives = []
        while self.accept_word("when"):
            choices = [] if self.accept_word("others") else self.parse_literals("|")
            self.expect_words("=>")
            alternatives.append((choices, self.parse_declarations()))
            if not choices:
                break
        self.expect_words("end", "case", ";")
        return syntax.Case(selector, alternatives)

    def parse_package(self) -> syntax.PackageDeclaration:
        offset, name = self.offset, self.parse_name()
        if self.accept_word("renames"):
            renamed = syntax.Reference(self.offset, self.parse_dotted_name())
            self.expect_words(";")
            return syntax.PackageDeclaration(offset, name.lower(), renamed, [])
        base = syntax.Reference(self.offset, self.parse_dotted_name()) if self.accept_word("extends") else None
        self.expect_words("is")
        declarations = self.parse_declarations()
        self.parse_end_name(name)
        return syntax.PackageDeclaration(offset, name.lower(), base, declarations)

    def parse_type_declaration(self) -> syntax.TypeDeclaration:
        name = self.parse_name().lower()
        self.expect_words("is", "(")
        values = tuple(literal.text for literal in self.parse_literals(","))
        self.expect_words(")", ";")
        return syntax.TypeDeclaration(name, values)

    def parse_assignment(self) -> syntax.Assignment:
        offset, name = self.offset, self.parse_name()
        type_reference = syntax.Reference(self.offset, self.parse_dotted_name()) if self.accept_word(":") else None
        self.expect_words(":=")
        value = self.parse_expression()
        self.expect_words(";")
        return syntax.Assignment(offset, name, type_reference, value)

    def parse_expression(self) -> syntax.Expression:
        terms = [self.parse_term()]
        while self.accept_word("&"):
            terms.append(self.parse_term())
        return terms

    def parse_term(self) -> syntax.Term:
        offset = self.offset
        if self.kind == TokenKind.STRING:
            text = self.parse_string()
            self.skip_unit_index()
            return syntax.Literal(offset, text)
        if self.word == "(":
            return syntax.StringList(offset, self.parse_expression_list())
        if not is_word(self.kind):
            self.raise_expected("a string, a list or a name")
        if self.peek_word() == "(":
            return syntax.Call(offset, self.consume_token().lower(), self.parse_expression_list())
        return self.parse_reference()

    def parse_expression_list(self) -> list[syntax.Expression]:
        self.enter_nesting()
        self.expect_words("(")
        items = [] if self.word == ")" else [self.parse_expression()]
        while self.accept_word(","):
            items.append(self.parse_expression())
        self.expect_words(")")
        self.leave_nesting()
        return items

    def parse_reference(self) -> syntax.Reference:
        offset, name = self.offset, self.parse_dotted_name()
        if self.accept_word("'"):
            return syntax.Reference(offset, name, self.parse_name().lower(), self.parse_attribute_index())
        return syntax.Reference(offset, name)
