"""Hover text and completion in a project file."""

from collections.abc import Iterable, Iterator

from adalyze.analysis.editing.descriptions import Description
from adalyze.analysis.editing.project_files import vocabulary
from adalyze.analysis.editing.project_files.lookup import VALUE_KINDS, ProjectFiles
from adalyze.analysis.editing.project_files.outline import Declaration, DeclarationKind, ProjectText
from adalyze.analysis.queries.categories import Category
from adalyze.analysis.queries.completion.proposals import Proposal
from adalyze.lexer.token_kinds import TokenKind
from adalyze.providers.gpr.attributes import OBSOLETE_NAMES
from adalyze.providers.gpr.syntax import OTHERS
lazy from adalyze.providers.gpr.view import Value

_CATEGORIES = {
    DeclarationKind.project: Category.package,
    DeclarationKind.package: Category.package,
    DeclarationKind.type: Category.type,
    DeclarationKind.variable: Category.variable,
    DeclarationKind.attribute: Category.attribute,
}


def _format_value(value: Value) -> str:
    if isinstance(value, str):
        return '"' + value.replace('"', '""') + '"'
    return f"({', '.join(map(_format_value, value))})"


def describe_declaration(files: ProjectFiles, declaration: Declaration) -> Description:
    """Describe `declaration`, with its final value in the loaded scenario or, for a project, its path."""
    view = files.views.get(declaration.source.filename)
    scope = view.scopes.get(declaration.package) if view else None
    lines = []
    if declaration.kind == DeclarationKind.project:
        lines.append(declaration.source.filename)
    elif scope and declaration.kind == DeclarationKind.variable:
        variable = scope.variables.get(declaration.name)
        lines += [f"Value: {_format_value(variable.value)}"] if variable and variable.value is not None else []
    elif scope and declaration.kind == DeclarationKind.attribute:
        for key, attribute in scope.attributes.get(OBSOLETE_NAMES.get(declaration.name, declaration.name), {}).items():
            index = "" if key is None else " for others" if key == OTHERS else f" for {_format_value(key)}"
            lines.append(f"Value{index}: {_format_value(attribute.value)}")
    return Description(declaration.text, "", "\n".join(lines))


def _propose_words(words: Iterable[str], category: Category) -> Iterator[Proposal]:
    return (Proposal(word, category) for word in words)


def _propose_declarations(declarations: Iterable[Declaration]) -> Iterator[Proposal]:
    return (Proposal(declaration.spelling, _CATEGORIES[declaration.kind]) for declaration in declarations)


def _iter_proposals(files: ProjectFiles, source: ProjectText, previous_token: int) -> Iterator[Proposal]:
    previous_word, package = source.get_word(previous_token), source.get_package(previous_token)
    if previous_word == "for":
        yield from _propose_words(vocabulary.get_attribute_names(package), Category.attribute)
    elif previous_word == "package":
        yield from _propose_words(vocabulary.PACKAGES, Category.package)
    elif previous_word in (".", "'"):
        scope = files.find_scope(source, source.read_name_parts(previous_token - 1))
        if scope is not None and previous_word == ".":
            yield from _propose_declarations(files.find_members(scope, None, *VALUE_KINDS, DeclarationKind.package))
        elif scope is not None:
            names = vocabulary.get_attribute_names(scope[1]) + ([] if scope[1] else vocabulary.READ_ONLY_ATTRIBUTES)
            yield from _propose_words(names, Category.attribute)
            yield from _propose_declarations(files.find_members(scope, None, DeclarationKind.attribute))
    elif previous_word != "type":
        kinds = (DeclarationKind.type,) if previous_word == ":" else (DeclarationKind.variable, DeclarationKind.package)
        for scope_name in dict.fromkeys((package, "")):
            members = files.find_members((source, scope_name), None, *kinds)
            # A name is visible only after its declaration.
            yield from _propose_declarations(
                member for member in members if member.source is not source or member.name_token <= previous_token
            )
        yield from _propose_declarations(files.iter_visible_projects(source))
        if previous_word in (":=", "use", "&", "(", ","):
            yield from _propose_words(vocabulary.FUNCTIONS, Category.subprogram)
        elif previous_word != ":":
            yield from _propose_words(vocabulary.KEYWORDS, Category.keyword)


def complete_name(files: ProjectFiles, source: ProjectText, offset: int) -> list[Proposal]:
    """Return the names and reserved words that are valid at `offset` and match the prefix typed there."""
    tokens = source.tokens
    trivia_index = tokens.count_trivia_before(offset) - 1
    if trivia_index >= 0 and tokens.trivia_ends[trivia_index] >= offset:
        if tokens.trivia_kinds[trivia_index] != TokenKind.WHITESPACE:
            return []
    previous_token, typed_prefix = tokens.count_tokens_before(offset) - 1, ""
    if previous_token >= 0 and tokens.ends[previous_token] >= offset:
        if source.is_string(previous_token):
            return []
        if source.is_name(previous_token):
            typed_prefix = tokens.text[tokens.starts[previous_token] : offset].lower()
            previous_token -= 1
    proposals: dict[str, Proposal] = {}
    for proposal in _iter_proposals(files, source, previous_token):
        if proposal.label.lower().startswith(typed_prefix):
            proposals.setdefault(proposal.label.lower(), proposal)
    return list(proposals.values())
