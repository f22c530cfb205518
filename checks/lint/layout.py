"""Rules on the text of a source file: characters, comments, lines and closing names."""

import re
from pathlib import Path
from typing import Final, Literal

from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks.lint.support.fixes import Violations, insert_text
from adalyze.checks.lint.support.names import count_spanned_lines, get_previous_token
from adalyze.checks.lint.support.nesting import find_ancestor
from adalyze.checks.lint.support.parameter_files import read_parameter_file
from adalyze.checks.lint.support.text import (
    collect_end_of_line_comments,
    collect_line_sharing_nodes,
    collect_upper_case_words,
)
from adalyze.checks.rules import Violation, rule
from adalyze.lexer.token_kinds import TokenKind
from adalyze.syntax import node_classes, nodes as ada
from adalyze.syntax.comments import find_trailing_comment
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.token import Token, create_sloc_range
from adalyze.syntax.wrapping import get_tree, unwrap, wrap

type _LanguageVersion = Literal["ada_83", "ada_95", "ada_2005", "ada_2012", "ada_2022"]
type _Body = ada.PackageBody | ada.SubpBody | ada.TaskBody | ada.EntryBody

_NON_PRINTABLE_CHARACTERS: Final = re.compile(r"[^\n\r -~]+")
_PRINTABLE_BYTES: Final = b"\n\r" + bytes(range(32, 127))
_LINE_END: Final = re.compile(r"\r\n?")
_ITEM_LIST_OWNERS: Final = node_classes.DECLARATIVE_PART | KindSet(
    NodeKind.COMPILATION_UNIT, NodeKind.COMPONENT_LIST, NodeKind.GENERIC_FORMAL_PART, NodeKind.RECORD_REP_CLAUSE
)
_CONSTRUCTS: Final = KindSet(
    *node_classes.STMT.members,
    *node_classes.ASPECT_CLAUSE.members,
    *node_classes.USE_CLAUSE.members,
    *(
        kind
        for kind in node_classes.BASIC_DECL.members
        if kind not in (NodeKind.PARAM_SPEC, NodeKind.ENUM_LITERAL_DECL)
    ),
    *(NodeKind.WITH_CLAUSE, NodeKind.PRAGMA_NODE, NodeKind.COMPONENT_CLAUSE, NodeKind.LIBRARY_ITEM),
)


@rule(AnalysisUnit)
def printable_ascii(unit: AnalysisUnit) -> Violations:
    """Flags characters other than printable ASCII, line feed and carriage return. A tab is flagged too.

    ```ada
    Log ("20 °C");  -- flagged
    ```
    """
    text = unit.text
    if text.isascii() and not text.encode().translate(None, _PRINTABLE_BYTES):  # Much faster than the search.
        return
    for match in _NON_PRINTABLE_CHARACTERS.finditer(text):
        location = create_sloc_range(get_tree(unit).tokens, *match.span())
        yield location, f"the character U+{ord(match[0][0]):04X} is not printable ASCII"


@rule(AnalysisUnit)
def lowercase_keywords(unit: AnalysisUnit, *, language_version: _LanguageVersion = "ada_2022") -> Violations:
    """Flags a reserved word of `language_version` that has an upper-case letter.

    ```ada
    IF Done then  -- flagged
       Run;
    end if;
    ```
    """
    tree, root = get_tree(unit), unit.root
    for index in collect_upper_case_words(tree.tokens):
        token = Token(tree, index, False)
        is_attribute = index > 0 and tree.tokens.kinds[index - 1] == TokenKind.TICK
        if root and not is_attribute and root.p_is_keyword(token, language_version) and not token.is_identifier:
            yield token, f'the reserved word "{token.text}" is not in lower case'


@rule(AnalysisUnit)
def end_of_line_comments(unit: AnalysisUnit) -> Violations:
    """Flags a comment that follows code on its line.

    ```ada
    Run;  --  Starts the motor.  -- flagged
    ```
    """
    tree = get_tree(unit)
    for index in collect_end_of_line_comments(tree.tokens):
        yield Token(tree, index, True), "comment follows code on the same line"


def _validate_markers(*, s: tuple[str, ...]) -> None:
    for marker in s:
        if marker.split() != [marker]:
            raise ValueError(f"the item {marker!r} of s must be a special character and a word, without blanks")


@rule(AnalysisUnit, validate=_validate_markers)
def annotated_comments(unit: AnalysisUnit, *, s: tuple[str, ...] = ()) -> Violations:
    """Flags a comment that starts with a marker. Each item of `s` is a special character and a word, as in `#hide`.

    The character must directly follow `--`; blanks may precede the word. An item without a word matches a comment
    that has only the character, before any further `--`. Letter case counts.

    ```ada
    --  s: ["!todo"]
    Run;  --! todo: handle errors  -- flagged
    ```
    """
    for token in unit.iter_tokens() if any(f"--{marker[0]}" in unit.text for marker in s) else ():
        if token.kind == "Comment":
            character, text = token.text[2:3], token.text[3:].partition("--")[0].strip()
            for marker in s:
                if marker[0] == character and (text.startswith(marker[1:]) if marker[1:] else not text):
                    yield token, f'comment has the marker "{marker}"'
                    break


@rule(AnalysisUnit, validate=lambda header: read_parameter_file(header))
def headers(unit: AnalysisUnit, *, header: Path) -> Violations:
    """Flags a source file that does not start with the content of the file `header`. Line ends may differ.

    ```ada
    --  header: header.txt  -- flagged
    package Reports is
    end Reports;
    ```
    """
    expected_text = read_parameter_file(header)
    if not _LINE_END.sub("\n", unit.text[: 2 * len(expected_text)]).startswith(expected_text):
        yield create_sloc_range(get_tree(unit).tokens, 0, 0), f"file does not start with the content of {header.name}"


@rule(ada.CompilationUnit)
def one_construct_per_line(unit: ada.CompilationUnit) -> Violations:
    """Flags a statement, declaration or clause that shares its first line with code outside itself.

    Only the first such construct of a line is flagged. A with clause may be followed by the use clause for its units.

    ```ada
    Count := 0; Total := 0;  -- flagged
    ```
    """
    tokens = get_tree(unit.unit).tokens
    flagged_line = 0
    for node in collect_line_sharing_nodes(unwrap(unit), _CONSTRUCTS):
        if _is_list_item(node) and not _is_in_with_use_pair(node):
            line = tokens.get_line_column(tokens.starts[node.first])[0]
            if line != flagged_line:
                flagged_line = line
                yield wrap(node), "more than one construct on the line"


def _is_list_item(node: Node) -> bool:
    parent = node.parent
    if parent.kind in (NodeKind.STMT_LIST, NodeKind.COMPILATION_UNIT):
        return node.kind != NodeKind.ERROR_STMT
    return (parent.kind == NodeKind.NAMED_STMT and node.is_stmt) or (
        parent.is_list and parent.parent.kind in _ITEM_LIST_OWNERS
    )


def _is_in_with_use_pair(node: Node) -> bool:
    """Return whether `node` is one of the clauses of a line that has only `with P; use P;`."""
    if node.kind not in (NodeKind.WITH_CLAUSE, NodeKind.USE_PACKAGE_CLAUSE):
        return False
    use_clause = wrap(node).next_sibling if node.kind == NodeKind.WITH_CLAUSE else wrap(node)
    with_clause = use_clause.previous_sibling if use_clause and use_clause.p_matching_with_use_clause else None
    if use_clause is None or with_clause is None:
        return False
    tokens = node.tree.tokens
    first, last = unwrap(with_clause).first, unwrap(use_clause).last
    gaps = [(tokens.starts[index - 1], tokens.starts[index]) for index in (first, last + 1) if index > 0]
    return all("\n" in tokens.text[start:end] for start, end in gaps)


@rule(
    *(ada.BasePackageDecl, ada.PackageBody, ada.SubpBody, ada.TaskDef, ada.TaskBody),
    *(ada.ProtectedDef, ada.ProtectedBody, ada.EntryBody),
    has_fix=True,
)
def no_closing_names(
    node: _Body | ada.BasePackageDecl | ada.TaskDef | ada.ProtectedDef | ada.ProtectedBody, *, n: int = 0
) -> Violations:
    """Flags a program unit of more than `n` lines that does not repeat its name after `end`. The fix adds the name.

    ```ada
    procedure Restart is  -- flagged
    begin
       Run;
    end;
    ```
    """
    decl = node if isinstance(node, ada.BasicDecl) else node.parent
    if node.f_end_name is not None or not isinstance(decl, ada.BasicDecl) or (name := decl.p_defining_name) is None:
        return
    end = node.token_end if node.token_end.kind == "End" else get_previous_token(node.token_end)
    if end.kind == "End" and count_spanned_lines(decl) > n:
        edit = insert_text(end, f" {name.text}", is_after=True)
        yield Violation(name, f'"end" does not repeat the name {name.text}', lambda _: [edit], fix_title="Add the name")


def _iter_uncommented_begin(body: _Body) -> Violations:
    name, statements = body.p_defining_name, body.f_stmts
    if name and statements and len(body.f_decls.f_decls):
        keyword = get_previous_token(statements.token_start)
        if keyword.kind == "Begin" and _get_trailing_comment_text(keyword) != name.text:
            yield keyword, f'"begin" is not followed by the comment "-- {name.text}"'


def _get_trailing_comment_text(token: Token) -> str:
    comment = find_trailing_comment(token)
    return comment.text[2:].strip() if comment else ""


@rule(ada.PackageBody, ada.SubpBody, ada.TaskBody, ada.EntryBody)
def uncommented_begin(body: _Body) -> Violations:
    """Flags the `begin` of a body with declarations, unless a comment with only the body's name follows it.

    ```ada
    procedure Restart is
       Attempts : constant := 3;
    begin  -- flagged
       Count := Attempts;
    end Restart;
    ```
    """
    return _iter_uncommented_begin(body)


@rule(ada.PackageBody)
def uncommented_begin_in_package_bodies(body: ada.PackageBody) -> Violations:
    """Flags the `begin` of a package body with declarations, unless a comment with only its name follows it.

    ```ada
    package Motor is
    end Motor;

    package body Motor is
       Speed : Integer;
    begin  -- flagged
       Speed := 0;
    end Motor;
    ```
    """
    return _iter_uncommented_begin(body)


@rule(ada.RecordDef)
def uncommented_end_record(definition: ada.RecordDef, *, n: int = 10) -> Violations:
    """Flags the end of a record of more than `n` lines, unless a comment that starts with the type's name follows it.

    A record that repeats the name after `end record`, as Ada 2022 allows, needs no comment.

    ```ada
    --  n: 2
    type Size is record
       Width, Height : Natural;
    end record;  -- flagged
    ```
    """
    is_long = not isinstance(definition, ada.NamedRecordDef) and count_spanned_lines(definition) > n
    decl = find_ancestor(definition, ada.BasicDecl) if is_long else None
    if isinstance(decl, ada.TypeDecl) and decl.f_name:
        words = _get_trailing_comment_text(definition.token_end).replace(",", " ").split()
        if words[:1] != [decl.f_name.text]:
            yield get_previous_token(definition.token_end), f'"end record" is not followed by "-- {decl.f_name.text}"'
