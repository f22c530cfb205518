"""Helpers of the assists: refusals, ancestors, new names and the final verification."""

from collections import Counter
from collections.abc import Iterable, Iterator

import adalyze as ada
from adalyze.refactoring.fixes.common import can_encode, create_refusal, get_simple_name


def find_ancestor[Ancestor](node: ada.AdaNode, *classes: type[Ancestor]) -> Ancestor | None:
    """Return the innermost proper ancestor of `node` that is an instance of one of `classes`."""
    ancestor = node.parent
    while ancestor is not None and not isinstance(ancestor, classes):
        ancestor = ancestor.parent
    return ancestor


def is_inside(node: ada.AdaNode, first: ada.AdaNode, last: ada.AdaNode | None = None) -> bool:
    """Return whether `node` is within the source text from `first` to `last`, or within `first` alone."""
    end = (first if last is None else last).sloc_range.end
    return node.unit is first.unit and first.sloc_range.start <= node.sloc_range.start and node.sloc_range.end <= end


def iter_nodes[Descendant: ada.AdaNode](
    roots: Iterable[ada.AdaNode], node_class: type[Descendant]
) -> Iterator[Descendant]:
    """Yield each instance of `node_class` among `roots` and their descendants, in source order."""
    for root in roots:
        if isinstance(root, node_class):
            yield root
        yield from (node for node in root.findall(node_class) if node != root)


def iter_tokens_after(node: ada.AdaNode) -> Iterator[ada.Token]:
    token = node.token_end.next
    while token is not None:
        yield token
        token = token.next


def strip_parentheses(expression: ada.Expr) -> ada.Expr:
    while isinstance(expression, ada.ParenExpr):
        expression = expression.f_expr
    return expression


def get_parenthesized(expression: ada.Expr) -> ada.Expr:
    """Return the outermost parenthesized expression that consists of `expression`, or else `expression`."""
    while isinstance(expression.parent, ada.ParenExpr):
        expression = expression.parent
    return expression


def has_unactivated_tasks(declarations: ada.AdaNode) -> bool:
    """Return whether the list `declarations` may create a task, which is activated after it (RM 9.2(3))."""
    owners = (ada.ObjectDecl, ada.SingleTaskDecl, ada.PackageDecl, ada.GenericPackageInstantiation)
    for item in declarations.children:
        subtype = (
            item.f_type_expr.p_designated_type_decl if isinstance(item, ada.ObjectDecl) and item.f_type_expr else None
        )
        if isinstance(item, owners) and (subtype is None or subtype.p_may_need_finalization):
            if any(effect.kind == ada.EffectKind.tasking for effect in ada.summarize_effects(item).effects):
                return True
    return False


def require_valid_syntax(node: ada.AdaNode) -> None:
    if node.unit.diagnostics:
        start = node.unit.diagnostics[0].sloc_range.start
        raise ada.RefactoringError(
            [ada.Reason(node.unit.filename, start.line, start.column, "the file has a syntax error")]
        )


def require_new_name(name: str, location: ada.AdaNode, region: ada.AdaNode) -> None:
    """Raise RefactoringError unless `name` is an identifier that can be declared directly in `region`."""
    unit = ada.AnalysisContext().get_from_buffer("name", name, rule="identifier_rule")
    if unit.diagnostics or not isinstance(unit.root, ada.Identifier) or unit.root.text != name:
        raise create_refusal(location, f'the name "{name}" is a reserved word or not an identifier')
    if not can_encode(location.unit, name):
        raise create_refusal(location, f'the encoding {location.unit.encoding} cannot represent the name "{name}"')
    if name.casefold() in collect_declared_names(region):
        raise create_refusal(location, f'the name "{name}" is already declared in this scope')


def collect_declared_names(region: ada.AdaNode) -> set[str]:
    """Return the case-folded names that `region` and its specification declare, outside nested bodies and profiles."""
    parts = region.p_all_parts() if isinstance(region, ada.BasicDecl) else [region]
    return {
        get_simple_name(name).text.casefold()
        for part in parts
        for name in part.findall(ada.DefiningName)
        if find_ancestor(name.p_basic_decl, ada.BasicDecl, ada.DeclBlock) == part
        or isinstance(name.parent, ada.EnumLiteralDecl | ada.LabelDecl | ada.NamedStmtDecl)
    }


def add_with_clauses(rewrite: ada.Rewrite, location: ada.AdaNode, unit_names: set[str]) -> None:
    """Add a clause for each of `unit_names` that is not an ancestor of another, nor of the unit of `location`."""
    unit = location.p_enclosing_compilation_unit
    own_name = ".".join(unit.p_syntactic_fully_qualified_name) if unit else ""
    for name in sorted(unit_names):
        if not any(other.lower().startswith(f"{name.lower()}.") for other in (f"{own_name}.", *unit_names)):
            rewrite.add_with_clause(location, name)


def _count_comments(unit: ada.AnalysisUnit) -> Counter[str]:
    return Counter(token.text.rstrip() for token in unit.iter_tokens() if token.is_trivia and token.text[:2] == "--")


def _iter_new_long_lines(unit: ada.AnalysisUnit, new_text: str) -> Iterator[ada.Reason]:
    """A comment or a literal that is indented further cannot be broken to fit the project's line length."""
    limit = unit.context.unit_provider.settings_for(unit.filename).max_line_length
    if limit is None:
        return
    old_lines, new_lines = ([line.rstrip("\r") for line in text.split("\n")] for text in (unit.text, new_text))
    old_long_lines, new_long_lines = ([line for line in lines if len(line) > limit] for lines in (old_lines, new_lines))
    if len(new_long_lines) > len(old_long_lines):
        text = next((line for line in new_long_lines if line not in old_long_lines), new_long_lines[0]).strip()
        line_number = next((number for number, line in enumerate(old_lines, 1) if line.strip() == text), 0)
        yield ada.Reason(
            unit.filename, line_number, 1, f'the line "{text}" would exceed the limit of {limit} characters'
        )


def finish_verified(
    rewrite: ada.Rewrite,
    *,
    allow: Iterable[str] = (),
    redirected: Iterable[ada.AdaNode] = (),
    removed: Iterable[ada.AdaNode] = (),
) -> ada.Change:
    """Return the Change of `rewrite`. Raises RefactoringError unless it passes `Change.verify`.

    It also must keep every comment, and add no line that exceeds the project's limit.
    """
    change = rewrite.finish(infer_line_length=True)
    for file in change.file_changes:
        new_unit = ada.AnalysisContext().get_from_buffer(file.filename, change.new_texts[file.filename])
        lost_comments = _count_comments(file.unit) - _count_comments(new_unit)
        ada.raise_if_reasons(
            ada.Reason(
                file.filename, token.sloc_range.start.line, token.sloc_range.start.column, "this comment would be lost"
            )
            for token in (file.unit.iter_tokens() if lost_comments else ())
            if token.text.rstrip() in lost_comments
        )
        ada.raise_if_reasons(_iter_new_long_lines(file.unit, new_unit.text))
    change.verify(allow=allow, redirected=redirected, removed=removed)
    return change
