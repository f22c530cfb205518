"""The names in a project that denote, or may denote, some declarations."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

import adalyze as ada
from adalyze.refactoring.cleanup.declarations import Declaration, get_symbol, get_unit, is_visible_to_clients

_DIRECTIVE = re.compile(r"(?:^|[\r\n])[ \t]*#")
_WORD = re.compile(r"\w+|\*\*|[<>/]=|[-+*/&<>=]")
# Above this many symbols, searching the text of a file for each costs more than visiting its names.
_MAX_SEARCHED_SYMBOLS = 50


class Use(NamedTuple):
    """The name `node` denotes `declaration`, or may do so if `is_certain` is False."""

    declaration: Declaration
    node: ada.AdaNode
    is_certain: bool

    @property
    def reason(self) -> ada.Reason:
        verb = "is" if self.is_certain else "may be"
        return ada.create_reason(self.node, f"{self.declaration.name.text} {verb} used here")


def iter_uses(context: ada.AnalysisContext, declarations: Collection[Declaration]) -> Iterator[Use]:
    """Yield the uses of `declarations` in the project, including those inside themselves."""
    by_name = {name: declaration for declaration in declarations for name in declaration.exported_names}
    graph = context.binding_graph
    for unit, by_symbol in _iter_search_scopes(context, declarations):
        for node in unit.root.findall((ada.BaseId, ada.Op)) if unit.root else ():
            candidates = by_symbol.get(get_symbol(node))
            if not candidates or isinstance(node.parent, ada.DefiningName | ada.EndName):
                continue
            reference = graph.reference_at(node)
            names = [definition.name_location.node for definition in reference.definitions()] if reference else []
            denoted = dict.fromkeys(by_name[name] for name in names if name in by_name)
            yield from (Use(declaration, node, True) for declaration in denoted)
            is_unresolved = reference is not None and not names
            if is_unresolved or _is_in_annotation(node):
                # An aspect such as Constant_Indexing denotes every overload in its region.
                yield from (
                    Use(candidate, node, False)
                    for candidate in candidates
                    if candidate not in denoted
                    and _can_be_visible(candidate, node)
                    and (is_unresolved or not names or _is_overload_in_aspect(candidate, node))
                )


def iter_unanalyzed_uses(
    context: ada.AnalysisContext, declarations: Collection[Declaration]
) -> Iterator[tuple[Declaration, ada.Reason]]:
    """Yield the declarations whose name occurs in text that `context` does not analyze completely."""
    by_symbol = _group_by_symbol(declarations)
    for unit, cause in _iter_unanalyzed_units(context, by_symbol):
        for line, text in enumerate(re.split(r"\r\n?|\n", unit.text), 1):
            for word in _WORD.finditer("" if text.lstrip().startswith("--") else text):
                for declaration in by_symbol.get(word[0].casefold().replace("/=", "="), ()):
                    if unit == declaration.name.unit or _can_be_visible(declaration, unit.root):
                        message = f"{declaration.name.text} may be used here: the file {cause}"
                        yield declaration, ada.Reason(unit.filename, line, word.start() + 1, message)


def _iter_unanalyzed_units(
    context: ada.AnalysisContext, symbols: Collection[str]
) -> Iterator[tuple[ada.AnalysisUnit, str]]:
    for unit in _select_units(context, symbols):
        if unit.diagnostics or _DIRECTIVE.search(unit.text):
            yield unit, "has a syntax error" if unit.diagnostics else "has preprocessor lines"
    analyzed_files = set(context.unit_provider.source_files())
    for other_context in ada.create_project_contexts(context)[1:]:
        for unit in _select_units(other_context, symbols):
            if unit.filename not in analyzed_files:
                yield unit, "belongs to another scenario or subproject"


def _group_by_symbol(declarations: Collection[Declaration]) -> dict[str, dict[Declaration, None]]:
    by_symbol: dict[str, dict[Declaration, None]] = {}
    for declaration in declarations:
        for name in declaration.exported_names:
            by_symbol.setdefault(get_symbol(name), {})[declaration] = None
    return by_symbol


def _iter_search_scopes(
    context: ada.AnalysisContext, declarations: Collection[Declaration]
) -> Iterator[tuple[ada.AnalysisUnit, dict[str, dict[Declaration, None]]]]:
    """Yield each unit that can name some of `declarations`, with those by their symbols."""
    visible_declarations = []
    hidden_declarations: dict[ada.CompilationUnit, list[Declaration]] = {}
    for declaration in declarations:
        if is_visible_to_clients(declaration.items[0]):
            visible_declarations.append(declaration)
        else:
            hidden_declarations.setdefault(get_unit(declaration.name), []).append(declaration)
    if visible_declarations:
        by_symbol = _group_by_symbol(visible_declarations)
        yield from ((unit, by_symbol) for unit in _select_units(context, by_symbol))
    # What a private part or a body declares is named only there, in subunits and in child units.
    for declaring_unit, group in hidden_declarations.items():
        by_symbol = _group_by_symbol(group)
        for unit in dict.fromkeys(scope_unit.unit for scope_unit in declaring_unit.p_clause_scope_units):
            if _may_mention(unit, by_symbol):
                yield unit, by_symbol


def _may_mention(unit: ada.AnalysisUnit, symbols: Collection[str]) -> bool:
    return len(symbols) > _MAX_SEARCHED_SYMBOLS or any(map(unit.text.casefold().__contains__, symbols))


def _select_units(context: ada.AnalysisContext, symbols: Collection[str]) -> Iterator[ada.AnalysisUnit]:
    return (unit for unit in ada.get_project_units(context) if _may_mention(unit, symbols))


def _is_in_annotation(node: ada.AdaNode) -> bool:
    parent = node.parent
    if isinstance(parent, ada.AspectAssoc):
        return parent.f_expr == node
    return isinstance(parent, ada.PragmaArgumentAssoc) and parent.f_expr == node


def _is_overload_in_aspect(declaration: Declaration, node: ada.AdaNode) -> bool:
    return isinstance(node.parent, ada.AspectAssoc) and declaration.is_subprogram and node.unit == declaration.name.unit


def _can_be_visible(declaration: Declaration, node: ada.AdaNode | None) -> bool:
    """Return False if `declaration` is local to a body or block that cannot contain `node`."""
    for region in declaration.items[0].parent_chain[1:]:
        if isinstance(region, ada.BodyNode | ada.DeclBlock):
            return (node is not None and region in node.parent_chain) or region.find(ada.BodyStub) is not None
    return True
