"""Moves statements into a new procedure, or an expression into a new function."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import cast

import adalyze as ada
from adalyze.refactoring.assists.boxes import format_box, has_box
from adalyze.refactoring.assists.common import (
    add_with_clauses,
    find_ancestor,
    finish_verified,
    is_inside,
    iter_nodes,
    iter_tokens_after,
    require_new_name,
    require_valid_syntax,
    strip_parentheses,
)
from adalyze.refactoring.assists.expressions import (
    is_case_selector,
    is_executable_pragma,
    is_object_name,
    require_copyable,
    require_replaceable,
)
from adalyze.refactoring.assists.parameters import Parameter, ParameterAnalysis
from adalyze.refactoring.assists.subtype_marks import SubtypeNamer
from adalyze.refactoring.fixes.common import create_refusal

type _Body = ada.SubpBody | ada.TaskBody | ada.EntryBody | ada.PackageBody

#: The length of the names in a profile above which `return` starts a new line.
_MAX_PROFILE_WIDTH = 56
#: The attributes that are legal only directly in a certain body or loop.
_CONTEXTUAL_ATTRIBUTES = frozenset({"count", "caller", "loop_entry", "old", "result"})
#: The pragmas of a declarative part that affect warnings only.
_WARNING_PRAGMAS = frozenset({"unreferenced", "unused", "unmodified", "warnings", "inline"})


def extract_subprogram(selection: ada.AdaNode | Sequence[ada.AdaNode], name: str) -> ada.Change:
    """Move `selection`, consecutive statements or one expression, into a new subprogram `name`, and call that instead.

    The subprogram precedes the enclosing one if all local objects that it needs can be parameters. Otherwise it is
    nested in the innermost declarative part. Raises RefactoringError, and ValueError for another kind of `selection`.
    """
    is_one_node = isinstance(selection, ada.AdaNode) and not selection.is_list_type
    selected = cast("list[ada.AdaNode]", [selection] if is_one_node else list(selection))
    body = _require_extractable(selected)
    analysis = ParameterAnalysis(body, selected)
    if analysis.flow:
        ada.raise_if_reasons(
            ada.create_reason(jump, "this statement jumps out of the range") for jump in analysis.flow.outgoing_jumps
        )
        ada.raise_if_reasons(
            ada.create_reason(jump, "this statement jumps into the range") for jump in analysis.flow.incoming_jumps
        )
    parameters: list[Parameter] = []
    obstacles: dict[ada.DefiningName, ada.RefactoringError] = {}
    for local_name in analysis.references:
        try:
            parameters.append(analysis.create_parameter(local_name))
        except ada.RefactoringError as error:
            obstacles[local_name] = error
    owner = find_ancestor(selected[0], ada.DeclBlock, ada.BodyNode)
    while isinstance(owner, ada.AcceptStmtBody):
        owner = find_ancestor(owner, ada.DeclBlock, ada.BodyNode)
    owner = owner if isinstance(owner, ada.DeclBlock) else body
    require_new_name(name, selected[0], owner)
    is_in_statements = owner.f_stmts is not None and is_inside(selected[0], owner.f_stmts)
    if not obstacles and _can_precede(body, selected[0]):
        require_new_name(name, selected[0], body.parent_chain[3])
        try:
            return _create_change(selected, name, parameters, analysis.namer, body)
        except ada.RefactoringError:
            # A name may depend on a local use clause or subtype, which a nested subprogram can see.
            if not is_in_statements:
                raise
    for local_name, obstacle in obstacles.items():
        if not is_in_statements or (owner.f_stmts is not None and is_inside(local_name, owner.f_stmts)):
            raise obstacle
    if not is_in_statements:
        raise create_refusal(selected[0], "a body before this declaration could freeze the declarations above it")
    return _create_change(selected, name, parameters, analysis.namer, owner.f_decls.f_decls)


def _require_extractable(selected: list[ada.AdaNode]) -> _Body:
    """Return the body that contains `selected`. Raises RefactoringError if the nodes cannot leave it."""
    first = selected[0] if selected else None
    is_range = first is not None and isinstance(first.parent, ada.StmtList)
    if first is None or not (
        list(first.parent_chain[1].children[first.child_index :][: len(selected)]) == selected
        if is_range
        else isinstance(first, ada.Expr) and len(selected) == 1
    ):
        raise ValueError(f"selection must be one expression or consecutive statements, not {selected!r}")
    require_valid_syntax(first)
    body = find_ancestor(first, ada.BodyNode, ada.BasicSubpDecl, ada.BasePackageDecl, ada.GenericDecl)
    if not isinstance(body, ada.SubpBody | ada.TaskBody | ada.EntryBody | ada.PackageBody) or not any(
        part is not None and is_inside(first, part) for part in (body.f_decls, body.f_stmts)
    ):
        raise create_refusal(first, "the range is not in the declarations or statements of a body")
    if isinstance(first, ada.Expr):
        require_replaceable(first)
        require_copyable(first)
        if is_case_selector(first) and is_object_name(strip_parentheses(first)):
            raise create_refusal(first, "the choices of the case depend on the subtype of this object")
    ada.raise_if_reasons(_iter_bound_constructs(selected, body))
    return body


def _iter_bound_constructs(selected: list[ada.AdaNode], body: _Body) -> Iterator[ada.Reason]:
    first = selected[0]
    if (
        isinstance(first.parent_chain[2], ada.SelectWhenPart)
        and first.child_index == 0
        and not isinstance(first, ada.Expr)
    ):
        yield ada.create_reason(first, "this statement is the alternative of a select statement")
    for node in selected:
        if isinstance(node, ada.SimpleDeclStmt) or (
            isinstance(node, ada.PragmaNode) and not is_executable_pragma(node)
        ):
            yield ada.create_reason(node, "this declaration or pragma applies to the enclosing construct")
    if all(isinstance(node, ada.PragmaNode | ada.Label) for node in selected):
        yield ada.create_reason(first, "the range has no statement")
    for statement in iter_nodes(selected, ada.AcceptStmt):
        if find_ancestor(statement, ada.TaskBody) == body:
            yield ada.create_reason(statement, "an accept statement must be directly in its task body")
    for attribute in iter_nodes(selected, ada.AttributeRef):
        if attribute.f_attribute.text.lower() in _CONTEXTUAL_ATTRIBUTES:
            yield ada.create_reason(attribute, f"'{attribute.f_attribute.text} depends on the enclosing construct")


def _can_precede(body: _Body, location: ada.AdaNode) -> bool:
    """Return whether a subprogram before `body` is compiled with the same checks and policies as `location`."""
    if not isinstance(body, ada.SubpBody) or not isinstance(body.parent_chain[2], ada.DeclarativePart):
        return False
    if isinstance(body.parent_chain[3], ada.ProtectedBody) or body.f_aspects or body.p_is_ghost_code:
        return False
    if isinstance(body.p_decl_part(), ada.GenericSubpDecl | ada.GenericSubpInternal):
        return False
    return all(
        is_executable_pragma(pragma) or pragma.f_id.text.lower() in _WARNING_PRAGMAS
        for pragma in body.findall(ada.PragmaNode)
        if pragma.sloc_range.start < location.sloc_range.start
    )


def _has_separate_declarations(location: ada.AdaNode) -> bool:
    """Return whether a subprogram body in the file completes a declaration, so that -gnatys may be in effect."""
    return any(body.p_previous_part() is not None for body in location.parent_chain[-1].findall(ada.SubpBody))


def _replace_statements(rewrite: ada.Rewrite, statements: list[ada.AdaNode], call: str) -> None:
    """Replace `statements` by `call`. The comments between them leave with them."""
    first, *others = statements
    gap = takewhile(lambda token: token.is_trivia, iter_tokens_after(first))
    if not others or not any(token.text.startswith("--") for token in gap):
        rewrite.replace(first, call)
    elif first.previous_sibling or statements[-1].next_sibling:
        # A comment after a replaced statement stays, so the first one is removed as well.
        others = statements
        if previous := first.previous_sibling:
            rewrite.insert_after(previous, call)
        else:
            rewrite.insert_before(first.parent_chain[1].children[len(statements)] or first, call)
    else:
        others = []
        rewrite.replace(first.parent_chain[1], call)
    for statement in others:
        rewrite.remove(statement)


def _get_mark_length(parameter: Parameter) -> int:
    mark = parameter.subtype_mark
    return len(mark if isinstance(mark, str) else mark.text)


def _create_change(
    selected: list[ada.AdaNode], name: str, parameters: list[Parameter], namer: SubtypeNamer, anchor: ada.AdaNode
) -> ada.Change:
    """Insert the subprogram before the body `anchor`, or at the end of the declaration list `anchor`."""
    first, step = selected[0], ada.get_indentation_step(anchor.unit)
    specifications = [f"{item.name.text} : {item.mode}{{{index}}}" for index, item in enumerate(parameters)]
    if len(parameters) > 2:
        continuation = "\n" + (step[:-1] if " " in step else step)
        formal_part = f"{continuation}({f';{continuation} '.join(specifications)})"
    else:
        formal_part = f" ({'; '.join(specifications)})" if parameters else ""
    call = name + (f" ({', '.join(item.name.text for item in parameters)})" if parameters else "")
    rewrite = first.unit.context.rewrite()
    if isinstance(first, ada.Expr):
        result = f"return {namer.format_value_subtype(first)}"
        width = len(name + result) + sum(len(item.name.text) + _get_mark_length(item) + 5 for item in parameters)
        gap = f"\n{step}" if width > _MAX_PROFILE_WIDTH or "\n" in formal_part else " "
        profile, statements = f"function {name}{formal_part}{gap}{result}", "return {code};"
        rewrite.replace(first, call)
    else:
        profile, statements = f"procedure {name}{formal_part}", "{code}"
        _replace_statements(rewrite, selected, f"{call};")
    declaration = f"{profile};\n\n" if _has_separate_declarations(first) else ""
    separator = "\n" if "\n" in profile else " "
    box = format_box(name) if has_box(anchor) else ""
    template = f"{declaration}{box}{profile}{separator}is\nbegin\n{step}{statements}\n{{end}}"
    marks = [item.subtype_mark for item in parameters]
    if anchor.is_list_type:
        template = "{blank}\n" * bool(anchor.children) + template
        rewrite.insert_after(anchor, template, *marks, code=selected, end=f"end {name};", blank="")
    else:
        rewrite.insert_before(anchor, template, *marks, code=selected, end=f"end {name};\n")
    add_with_clauses(rewrite, first, namer.unit_names)
    return finish_verified(rewrite, redirected=[part for item in parameters for part in item.name.p_all_parts()])
