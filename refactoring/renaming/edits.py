"""The text edits of a rename."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from adalyze.refactoring.renaming.names import quote_name
from adalyze.refactoring.renaming.occurrences import Occurrences
from adalyze.rewriting.errors import Reason, create_node_reason
from adalyze.rewriting.layout import Layout, get_extent
from adalyze.rewriting.text_edits import TextEdit
from adalyze.rewriting.traced_text import Copy, TracedText, count_non_whitespace
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.tree import Tree

# Pragmas that take any number of names.
_NAME_LIST_PRAGMAS = ("inline", "inline_always", "no_inline", "no_return", "unreferenced", "unmodified", "unused")
# Groups of operators that are interchangeable without changing how an expression is parsed.
_SAME_PRECEDENCE_OPERATORS = (
    ('"+"', '"-"'),
    ('"*"', '"/"', '"mod"', '"rem"'),
    ('"<"', '"<="', '">"', '">="'),
    ('"abs"', '"not"'),
)


class NameEdit(NamedTuple):
    start: int
    end: int
    #: The sort key of insertions at the same offset: that of the outermost call comes first.
    rank: int
    text: str
    #: If `text` contains the new name: the offset of the token that it replaces, and the name's offset in `text`.
    old_name_offset: int = -1
    name_offset_in_text: int = 0


def iter_name_edits(
    occurrences: Occurrences, node: Node, new_name: str, new_symbol: str
) -> Iterator[NameEdit | Reason]:
    start, end = get_extent(node)
    if node.is_op:
        if new_symbol == occurrences.symbol:
            yield _create_name_edit(node, new_name.strip('"') if node.symbol == new_symbol else node.text)
        elif any(node.symbol in operators and new_symbol in operators for operators in _SAME_PRECEDENCE_OPERATORS):
            yield _create_name_edit(node, new_name.strip('"'))
        else:
            yield from _iter_operator_to_call_edits(node, new_name, node.symbol != occurrences.symbol)
    elif node.symbol != occurrences.symbol:
        yield create_node_reason(node, 'this name denotes the implicit "/=", which renaming "=" would remove')
    elif new_symbol == occurrences.symbol or all(
        name in occurrences.targets for name in occurrences.denotations[node] or []
    ):
        yield _create_merge_edit(node, new_symbol) or _create_name_edit(node, new_name)
    elif is_in_name_list_pragma(node):
        yield NameEdit(end, end, 0, f", {new_name}")
    else:
        yield create_node_reason(node, f"{quote_name(node.text)} also names overloads here that keep their name")


def is_in_name_list_pragma(name: Node) -> bool:
    """Return whether `name` is an argument of a pragma that takes any number of names."""
    return (
        name.parent.kind == NodeKind.PRAGMA_ARGUMENT_ASSOC
        and name.parent.parent.parent.f_id.symbol in _NAME_LIST_PRAGMAS
    )


def _create_name_edit(node: Node, name: str) -> NameEdit:
    start, end = get_extent(node)
    text = node.tree.tokens.text
    prefix = " " * (name[0].isalpha() and text[start - 1 : start].isalnum())
    suffix = " " * (name[-1].isalnum() and text[end : end + 1].isalnum())
    return NameEdit(start, end, 0, prefix + name + suffix, start, len(prefix))


def _create_merge_edit(node: Node, new_symbol: str) -> NameEdit | None:
    """Return the edit from `pragma Inline (New, Old)` to `pragma Inline (New)`, which reverts an overload split."""
    argument, tokens = node.parent, node.tree.tokens
    if not is_in_name_list_pragma(node):
        return None
    previous_token = node.first - 2
    if (
        tokens.get_symbol(previous_token) != new_symbol
        or new_symbol == node.symbol
        or argument.first == argument.parent.first
    ):
        return None
    start, end = tokens.ends[previous_token], tokens.ends[node.last]
    is_plain = tokens.text[start:end] == f", {node.text}" and tokens.get_spelling(previous_token - 1) != "."
    return NameEdit(start, end, 0, "") if is_plain else None


def _iter_operator_to_call_edits(operator: Node, name: str, is_negated: bool) -> Iterator[NameEdit]:
    """Yield the edits that convert `A + B` to `Name (A, B)`."""
    tokens, layout = operator.tree.tokens, Layout(operator.tree.tokens)
    operation = operator.parent
    expression = operation.parent.parent if operation.kind == NodeKind.CONCAT_OPERAND else operation
    first, last = get_extent(expression)[0], get_extent(operation)[1]
    start, end = get_extent(operator)
    prefix = " " * tokens.text[first - 1 : first].isalnum() + "not " * is_negated
    if operation.kind == NodeKind.UN_OP:
        yield NameEdit(start, layout.skip_whitespace_forward(end), 0, f"{prefix}{name} (", start, len(prefix))
    else:
        yield NameEdit(first, first, -last, f"{prefix}{name} (", start, len(prefix))
        left_end = tokens.ends[operator.first - 1]
        if layout.skip_whitespace_forward(left_end) == start:
            yield NameEdit(left_end, end, 0, "," + " " * (not tokens.text[end].isspace()))
        else:
            yield NameEdit(left_end, left_end, 1, ",")
            yield NameEdit(start, layout.skip_whitespace_forward(end), 0, "")
    yield NameEdit(last, last, -start, ")")


def sort_edits(edits: Iterable[NameEdit]) -> list[NameEdit]:
    """Return `edits` sorted, without those in text that another edit deletes."""
    result: list[NameEdit] = []
    for edit in sorted(edits):
        if not result or edit.start >= result[-1].end:
            result.append(edit)
    return result


def convert_to_text_edits(tree: Tree, edits: list[NameEdit]) -> list[TextEdit]:
    """Return `edits`, in which each new name is traced to the token of `tree` that it replaces."""

    def trace_text(edit: NameEdit) -> TracedText:
        rank = count_non_whitespace(edit.text[: edit.name_offset_in_text])
        copies = [Copy(rank, tree, edit.old_name_offset, edit.old_name_offset + 1)] * (edit.old_name_offset >= 0)
        return TracedText(edit.text, copies)

    return [TextEdit(edit.start, edit.end, trace_text(edit)) for edit in edits]
