"""Full names in configuration pragmas. They denote a unit or entity by spelling, without visibility."""

from collections.abc import Iterator, Mapping

from adalyze.lexer.token_kinds import TokenKind
from adalyze.lexer.tokens import TokenTable
from adalyze.rewriting.text_edits import TextEdit

# RM 13.12.1(4, 6.1); GNAT RM, No_Use_Of_Entity.
_RESTRICTIONS = ("no_dependence", "no_use_of_entity")
_FILE_NAME_PRAGMAS = ("source_file_name", "source_file_name_project")


def iter_pragma_name_edits(
    tokens: TokenTable, full_names: Mapping[str, str], file_names: Mapping[str, str]
) -> Iterator[TextEdit]:
    """Yield in order the edits for `full_names` and `file_names`, which map lower-case old names to new ones."""
    keywords = sorted(
        int(token) for symbol in (*_RESTRICTIONS, *_FILE_NAME_PRAGMAS) for token in tokens.find_tokens(symbol)
    )
    for keyword in keywords:
        first = keyword + 2
        is_restriction = tokens.get_symbol(keyword) in _RESTRICTIONS
        if tokens.kinds[keyword + 1] != (TokenKind.ARROW if is_restriction else TokenKind.PAR_OPEN):
            continue
        first += 2 * (tokens.get_symbol(first) == "unit_name" and tokens.kinds[first + 1] == TokenKind.ARROW)
        last, name = first, tokens.get_symbol(first)
        while name not in full_names and last + 2 < tokens.token_count and tokens.kinds[last + 1] == TokenKind.DOT:
            last += 2
            name += f".{tokens.get_symbol(last)}"
        if name not in full_names:
            continue
        old_parent, (new_parent, _, new_name) = name.rpartition(".")[0], full_names[name].rpartition(".")
        is_same_parent = old_parent == new_parent.lower()
        start = tokens.starts[last if is_same_parent else first]
        yield TextEdit(start, tokens.ends[last], new_name if is_same_parent else full_names[name])
        for token in range(last, tokens.token_count) if not is_restriction else ():
            if tokens.kinds[token] == TokenKind.SEMICOLON:
                break
            if tokens.kinds[token] == TokenKind.STRING and (
                new_file := file_names.get(tokens.get_spelling(token)[1:-1].lower())
            ):
                yield TextEdit(tokens.starts[token] + 1, tokens.ends[token] - 1, new_file)
