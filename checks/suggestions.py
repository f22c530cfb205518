"""Explains why a name is not visible, and suggests the with clause, use clause or spelling that fixes it."""

import re
from collections.abc import Container, Iterable, Iterator
from difflib import get_close_matches

from adalyze.analysis.queries.context_clauses import get_withed_names
from adalyze.analysis.queries.diagnostics import (
    Cause,
    DiagnosticCode,
    SemanticDiagnostic,
    SuggestedEdit,
    describe_distinct_types,
)
from adalyze.analysis.queries.generics import find_package_scope, resolve_renamings
from adalyze.analysis.queries.jumps import find_enclosing_body
from adalyze.analysis.queries.model import (
    NO_POSITION,
    NULL_SCOPE,
    Entity,
    EntityKind,
    LookupContext,
    Scope,
    Type,
    find_enclosing_unit,
    get_dotted_symbol,
)
from adalyze.analysis.queries.resolution import (
    Resolver,
    count_implicit_arguments,
    find_callable_profile,
    find_complete_context,
    find_formal_index,
    find_mismatch,
    find_name_for_end_label,
    find_prefixed_operations,
    get_actual_expression,
    get_arguments,
    quote_node,
)
from adalyze.analysis.queries.subprograms import collect_primitive_symbols, get_parameter_type, get_profile
from adalyze.analysis.queries.types import (
    describe_type,
    find_members,
    get_dereferenced_type,
    get_derivation_chain,
    get_specific_type,
    is_tagged,
)
from adalyze.analysis.queries.use_clauses import collect_applicable_use_clauses, is_direct_name
from adalyze.analysis.queries.visibility import (
    find_enclosing_context,
    find_library_unit,
    find_visible_unit,
    get_direct_visibility_limit,
    get_library_environment,
    get_library_unit_name,
    get_region,
    get_standard_scope,
    get_visibility_limit,
    lookup_direct_name,
    lookup_expanded_name,
    resolve_use_clause,
)
from adalyze.checks.checker import Checker, add_declaration_note, contains_node
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node, find_nodes_with_symbol, get_root

# The packages to search for a name that no withed unit declares.
_COMMON_PACKAGES = ("ada.text_io", "ada.strings.unbounded")


def explain_diagnostic(checker: Checker, diagnostic: SemanticDiagnostic, reported_causes: Container[Cause]) -> None:
    """Set the fixes and the cause of `diagnostic`, and append the best fix to its message."""
    node = diagnostic.node
    if diagnostic.code == DiagnosticCode.UNDECLARED and _get_undeclared_cause(node) in reported_causes:
        diagnostic.cause = _get_undeclared_cause(node)
        return
    lookup_context = checker.get_lookup_context(node)
    if diagnostic.code == DiagnosticCode.WRONG_END_NAME:
        if node.kind == NodeKind.END_NAME and find_name_for_end_label(node).is_present:
            diagnostic.suggestions.append(_create_spelling_fix(node, find_name_for_end_label(node).text))
        return
    if diagnostic.code == DiagnosticCode.NO_MATCH and node.kind == NodeKind.CALL_EXPR:
        _suggest_use_for_overloads(checker, diagnostic, lookup_context)
        if len(diagnostic.notes) == 1 and not diagnostic.suggestions:
            diagnostic.node = _find_mismatched_argument(checker, node, lookup_context)
    elif diagnostic.code == DiagnosticCode.UNDECLARED and diagnostic.actual is not None:
        _suggest_use_type(diagnostic, diagnostic.actual, lookup_context)
    elif diagnostic.code == DiagnosticCode.MISSING_UNIT and node.kind != NodeKind.DEFINING_NAME:
        _explain_missing_unit(checker, diagnostic)
    elif diagnostic.code == DiagnosticCode.TYPE_MISMATCH:
        _qualify_equal_type_names(diagnostic)
    elif node.kind != NodeKind.IDENTIFIER or checker.find_interpretation(node) is not None:
        return
    elif diagnostic.code == DiagnosticCode.UNDECLARED and is_direct_name(node):
        _explain_direct_name(checker, diagnostic, lookup_context)
    elif (
        diagnostic.code in (DiagnosticCode.UNDECLARED, DiagnosticCode.NO_COMPONENT)
        and node.parent.kind == NodeKind.DOTTED_NAME
    ):
        _explain_selector(checker, diagnostic, lookup_context)
    if diagnostic.suggestions:
        best_fix = diagnostic.suggestions[0]
        hint = (
            f'did you mean "{best_fix.name}"?'
            if best_fix.kind == "spelling"
            else f'add "{" ".join(best_fix.replacement.split())}"'
        )
        diagnostic.message += f": {hint}"
        if best_fix.kind != "spelling" and best_fix.start <= find_enclosing_unit(node).f_body.span[0]:
            _set_clause_cause(diagnostic, best_fix)


def _set_clause_cause(diagnostic: SemanticDiagnostic, clause: SuggestedEdit) -> None:
    """Make the missing context clause `clause` the cause. A use clause for a package subsumes a `use type` in it."""
    withed_name = clause.name if clause.kind == "with" else ""
    diagnostic.cause = (clause.start, withed_name, clause.used_name)
    if clause.uses_type:
        diagnostic.broader_cause = (clause.start, withed_name, clause.used_name.rpartition(".")[0])


def _get_undeclared_cause(name: Node) -> Cause:
    """Return the cause key that all diagnostics about the undeclared `name` share."""
    full_name = name.parent if name.parent.get_field(fields.SUFFIX) == name else name
    # Each body needs a label of its own.
    region = find_enclosing_body(name) if name.parent.kind == NodeKind.GOTO_STMT else find_enclosing_unit(name)
    return (DiagnosticCode.UNDECLARED, region, get_dotted_symbol(full_name))


def _suggest_use_for_overloads(checker: Checker, diagnostic: SemanticDiagnostic, lookup_context: LookupContext) -> None:
    """Suggest a use clause for each package that declares an overload matching the call of `diagnostic`."""
    name = diagnostic.node.f_name
    resolver = Resolver(lookup_context, [])
    arguments = get_arguments(diagnostic.node)
    for package in _iter_candidate_packages(checker, lookup_context) if name.kind == NodeKind.IDENTIFIER else ():
        for declaration in lookup_expanded_name(lookup_context, package, name.symbol):
            if declaration.kind == EntityKind.SUBPROGRAM and declaration not in lookup_direct_name(
                lookup_context, name.symbol
            ):
                if not find_mismatch(resolver, get_profile(declaration), arguments, 0):
                    _add_use_fix(
                        diagnostic, "use", _format_expanded_name(package, lookup_context), package, lookup_context, ""
                    )
                    break


def _find_mismatched_argument(checker: Checker, call: Node, lookup_context: LookupContext) -> Node:
    """Return the first argument of `call` that does not match its only candidate, or `call` if there is none."""
    callee = checker.find_interpretation(call.f_name)
    profile = None if callee is None else find_callable_profile(callee)
    arguments = get_arguments(call)
    if callee is None or profile is None:
        return call
    resolver = Resolver(lookup_context, [])
    for position, argument in enumerate(
        arguments[: profile.parameter_count - count_implicit_arguments(callee)],
        count_implicit_arguments(callee),
    ):
        index = find_formal_index(profile, argument, position)
        if index < 0 or not resolver.accepts_type(get_parameter_type(profile, index), get_actual_expression(argument)):
            return argument
    return call


def _suggest_use_type(diagnostic: SemanticDiagnostic, operand_type: Type, lookup_context: LookupContext) -> None:
    diagnostic.message = f"operator {diagnostic.node.symbol} of {describe_type(operand_type)} is not visible"
    if name := _format_expanded_name(operand_type, lookup_context):
        declaring_unit = operand_type.scope.unit
        is_withed = declaring_unit is None or declaring_unit.name in get_library_environment(lookup_context).withed
        unit = (
            ""
            if is_withed or declaring_unit is None or declaring_unit.entity is None
            else _format_expanded_name(declaring_unit.entity, lookup_context)
        )
        _add_use_fix(diagnostic, "use type", name, operand_type, lookup_context, unit)


def _explain_direct_name(checker: Checker, diagnostic: SemanticDiagnostic, lookup_context: LookupContext) -> None:
    node = diagnostic.node
    symbol = node.symbol
    if _explain_premature_use(diagnostic, lookup_context):
        return
    for package in _iter_candidate_packages(checker, lookup_context):
        for declaration in lookup_expanded_name(lookup_context, package, symbol)[:1]:
            add_declaration_note(diagnostic, declaration, "this declaration is not directly visible")
            _add_use_fix(diagnostic, "use", _format_expanded_name(package, lookup_context), package, lookup_context, "")
    for prefix in _iter_implicit_prefixes(lookup_context):
        _add_with_fix(checker, diagnostic, f"{prefix}{symbol}")
    for name in () if diagnostic.suggestions else _COMMON_PACKAGES:
        common_package = find_library_unit(name, checker.tables, False)
        if common_package is not None and lookup_expanded_name(lookup_context, common_package, symbol):
            _add_use_fix(
                diagnostic,
                "use",
                _format_expanded_name(common_package, lookup_context),
                common_package,
                lookup_context,
                _format_expanded_name(common_package, lookup_context),
            )
    if diagnostic.suggestions:
        diagnostic.message = f"{quote_node(node)} is not visible here"
    elif any(
        occurrence.parent.kind == NodeKind.DEFINING_NAME for occurrence in find_nodes_with_symbol(node.tree, symbol)
    ):
        if node.parent.kind != NodeKind.GOTO_STMT and node.parent.kind != NodeKind.EXIT_STMT:
            diagnostic.cause = (DiagnosticCode.UNDECLARED, find_enclosing_body(node), node.symbol)
        _add_spelling_fixes(diagnostic, _iter_visible_entities(checker, lookup_context))
    else:
        diagnostic.message = f"{quote_node(node)} is not declared"
        diagnostic.cause = _get_undeclared_cause(node)
        _add_spelling_fixes(diagnostic, _iter_visible_entities(checker, lookup_context))


def _explain_premature_use(diagnostic: SemanticDiagnostic, lookup_context: LookupContext) -> bool:
    """If the name of `diagnostic` precedes the end of its declaration, update the message and return True."""
    node = diagnostic.node
    for scope, _ in _iter_enclosing_scopes(lookup_context):
        for declaration in scope.names.get(node.symbol, [])[:1] if scope.node.tree is node.tree else []:
            is_parent_subtype = node.parent.parent.kind == NodeKind.DERIVED_TYPE_DEF
            if declaration.name.first > node.first:
                diagnostic.message = f"{quote_node(node)} is used before its declaration"
                add_declaration_note(diagnostic, declaration, "the declaration")
            elif not contains_node(declaration.decl, node):
                diagnostic.message = f"{quote_node(node)} cannot be used before the end of its list"
            elif is_parent_subtype:
                diagnostic.code, diagnostic.message = DiagnosticCode.CYCLE, f"{quote_node(node)} derives from itself"
            else:
                diagnostic.message = f"{quote_node(node)} cannot be used in its own declaration"
            return True
    return False


def _explain_selector(checker: Checker, diagnostic: SemanticDiagnostic, lookup_context: LookupContext) -> None:
    prefix = checker.find_interpretation(diagnostic.node.parent.f_prefix)
    if prefix is None:
        return
    if prefix.is_value:
        _add_spelling_fixes(
            diagnostic,
            _iter_selectable_members(get_dereferenced_type(prefix.type, lookup_context), lookup_context),
        )
    elif prefix.entity is not None:
        package = resolve_renamings(prefix.entity)
        if name := get_library_unit_name(package):
            _add_with_fix(checker, diagnostic, f"{name}.{diagnostic.node.symbol}")
        package_scope = find_package_scope(package)
        if diagnostic.suggestions:
            diagnostic.message = f"{quote_node(diagnostic.node.parent)} is not visible here"
        elif package_scope is not None and diagnostic.node.symbol in package_scope.names:
            add_declaration_note(
                diagnostic, package_scope.names[diagnostic.node.symbol][0], "this declaration is not visible here"
            )
        elif package_scope is not None:
            diagnostic.message = f"{quote_node(diagnostic.node)} is not declared in {quote_node(prefix.node)}"
            diagnostic.cause = _get_undeclared_cause(diagnostic.node)
            children = [
                unit
                for unit in _collect_withed_units(checker, lookup_context)
                if get_library_unit_name(unit).rpartition(".")[0] == name
            ]
            _add_spelling_fixes(
                diagnostic,
                [
                    *_iter_declared_entities(package_scope, get_visibility_limit(lookup_context, package_scope)),
                    *children,
                ],
            )


def _iter_implicit_prefixes(lookup_context: LookupContext) -> Iterator[str]:
    """Yield the name, with a trailing dot, of each library package whose children a direct name can denote."""
    unit = lookup_context.scope.unit
    parts = [] if unit is None else unit.name.split(".")
    for length in range(len(parts), -1, -1):
        yield "".join(f"{part}." for part in parts[:length])
    for package in _iter_used_packages(lookup_context):
        if name := get_library_unit_name(resolve_renamings(package)):
            yield f"{name}."


def _iter_used_packages(lookup_context: LookupContext) -> Iterator[Entity]:
    for use_clause in collect_applicable_use_clauses(lookup_context):
        target = resolve_use_clause(use_clause)
        if target is not None and target.kind == EntityKind.PACKAGE:
            yield target


def _add_with_fix(checker: Checker, diagnostic: SemanticDiagnostic, name: str) -> None:
    """Suggest a with clause for the unit `name`, or for its deepest descendant that the source goes on to select."""
    node = (
        diagnostic.node.parent
        if diagnostic.node.parent.get_field(fields.SUFFIX) == diagnostic.node
        else diagnostic.node
    )
    lookup_context = checker.get_lookup_context(node)
    unit = (
        None
        if name in get_library_environment(lookup_context).withed
        else find_library_unit(name, checker.tables, False)
    )
    while unit is not None and node.parent.kind == NodeKind.DOTTED_NAME and node.parent.f_prefix == node:
        node = node.parent
        child = find_library_unit(f"{name}.{node.symbol}", checker.tables, False)
        if child is None:
            break
        unit, name = child, f"{name}.{node.symbol}"
    if unit is not None and find_enclosing_unit(node).is_present:
        expanded_name = _format_expanded_name(unit, lookup_context)
        diagnostic.suggestions.append(
            _create_context_clause_fix("with", expanded_name, f"with {expanded_name};", find_enclosing_unit(node))
        )


def _add_use_fix(
    diagnostic: SemanticDiagnostic,
    kind: str,
    name: str,
    used_entity: Entity,
    lookup_context: LookupContext,
    unit_to_with: str,
) -> None:
    unit = find_enclosing_unit(diagnostic.node)
    clause = f"{kind} {name};"
    declaring_unit = used_entity.scope.unit
    if not unit.is_present or not name:
        return
    if unit_to_with:
        edit = _create_context_clause_fix("with", unit_to_with, f"with {unit_to_with}; {clause}", unit)
    elif declaring_unit is not None and any(
        f"{get_dotted_symbol(withed_name)}.".startswith(f"{declaring_unit.name}.")
        for withed_name in get_withed_names(unit)
    ):
        edit = _create_context_clause_fix(kind, name, clause, unit)
    else:
        anchor = _find_insertion_anchor(diagnostic.node)
        if not anchor.is_present:
            return
        start, indentation = _get_insertion_point(anchor)
        edit = SuggestedEdit(kind, name, start, start, f"{indentation}{clause}{_detect_line_ending(anchor)}")
    edit.used_name, edit.uses_type = name, isinstance(used_entity, Type)
    diagnostic.suggestions.append(edit)


def _find_insertion_anchor(node: Node) -> Node:
    """Return the node before which a use clause for `node` can be inserted, or NULL_NODE.

    It is the enclosing declaration, or the statements of the nearest body or block that has a declarative part.
    """
    while node.is_present:
        parent = node.parent
        if parent.parent.is_declarative_part:
            if parent.parent.parent.kind not in (NodeKind.TASK_DEF, NodeKind.PROTECTED_DEF, NodeKind.PROTECTED_BODY):
                return node
        if node.kind == NodeKind.HANDLED_STMTS and parent.f_decls.is_present:
            return node
        node = parent
    return NULL_NODE


def _get_insertion_point(node: Node) -> tuple[int, str]:
    """Return the offset and indentation of a new line before `node`, or before the `begin` of statements."""
    tokens = node.tree.tokens
    is_statements = node.kind == NodeKind.HANDLED_STMTS
    start = int(tokens.starts[node.first - is_statements])
    line_prefix = tokens.text[tokens.get_offset(tokens.get_line_column(start)[0], 1) : start]
    return (start, "") if line_prefix.strip() else (start - len(line_prefix), line_prefix + "   " * is_statements)


def _detect_line_ending(node: Node) -> str:
    match = re.search(r"\r\n?|\n", node.tree.tokens.text)
    return match[0] if match else "\n"


def _create_context_clause_fix(kind: str, name: str, clause: str, unit: Node) -> SuggestedEdit:
    """Return a fix that adds `clause` to `unit` on a new line: a with clause first, a use clause last."""
    tokens = unit.tree.tokens
    clauses = [item for item in unit.f_prelude.children if item.kind != NodeKind.PRAGMA_NODE]
    if kind == "with" or not clauses:
        start = _get_insertion_point(clauses[0] if clauses else unit.f_body)[0]
        return SuggestedEdit(kind, name, start, start, clause + _detect_line_ending(unit))
    last_token = clauses[-1].last
    line = tokens.get_line_column(tokens.ends[last_token])[0]
    shares_line = tokens.get_line_column(tokens.starts[last_token + 1])[0] == line
    start = int(tokens.starts[last_token + 1]) if shares_line else tokens.get_offset(line + 1, 1)
    return SuggestedEdit(kind, name, start, start, clause + _detect_line_ending(unit))


def _format_expanded_name(entity: Entity, lookup_context: LookupContext) -> str:
    """Return an expanded name that denotes the package or type `entity` at `lookup_context`, or "" if there is none."""
    path = [entity.name.text]
    while (
        not get_library_unit_name(entity) and get_direct_visibility_limit(lookup_context, entity.scope) == NO_POSITION
    ):
        scope = entity.scope
        instance = scope.tables.instance
        owner = instance if instance is not None and scope.owner is scope.tables.generic else scope.owner
        if owner is None or owner.kind != EntityKind.PACKAGE:
            return ""
        entity = owner
        path.append(entity.name.text)
    return "".join(".".join(reversed(path)).split())


def _collect_withed_units(checker: Checker, lookup_context: LookupContext) -> list[Entity]:
    environment = get_library_environment(lookup_context)
    return [unit for name in sorted(environment.withed) if (unit := find_visible_unit(environment, name)) is not None]


def _iter_enclosing_scopes(lookup_context: LookupContext) -> Iterator[tuple[Scope, int]]:
    scope: Scope | None = lookup_context.scope
    while scope is not None:
        for part in (scope, scope.previous):
            if part is not None:
                yield part, get_direct_visibility_limit(lookup_context, part)
        scope = scope.parent
    for ancestor in get_library_environment(lookup_context).ancestors:
        yield ancestor.scope, ancestor.position


def _iter_declared_entities(scope: Scope, visibility_limit: int) -> Iterator[Entity]:
    return (homonyms[0] for homonyms in scope.names.values() if homonyms[0].position <= visibility_limit)


def _iter_candidate_packages(checker: Checker, lookup_context: LookupContext) -> Iterator[Entity]:
    """Yield the packages that are visible or withed at `lookup_context`, and those nested in their visible parts."""
    worklist = [
        entity
        for scope, visibility_limit in _iter_enclosing_scopes(lookup_context)
        for entity in _iter_declared_entities(scope, visibility_limit)
    ]
    worklist += _collect_withed_units(checker, lookup_context)
    visited_scopes: set[Scope] = set()
    for package in worklist:
        package_scope = find_package_scope(package) if package.kind == EntityKind.PACKAGE else None
        if (
            package_scope is not None
            and package_scope not in visited_scopes
            and find_enclosing_context(lookup_context, resolve_renamings(package)) is None
        ):
            visited_scopes.add(package_scope)
            worklist += [
                entity
                for entity in _iter_declared_entities(package_scope, package_scope.private_start)
                if entity.kind == EntityKind.PACKAGE
            ]
            yield package


def _iter_visible_entities(checker: Checker, lookup_context: LookupContext) -> Iterator[Entity]:
    for scope, visibility_limit in _iter_enclosing_scopes(lookup_context):
        yield from _iter_declared_entities(scope, visibility_limit)
    for package in _iter_used_packages(lookup_context):
        if (package_scope := find_package_scope(package)) is not None:
            yield from _iter_declared_entities(package_scope, package_scope.private_start)
    standard = get_standard_scope(checker.tables)
    yield from _iter_declared_entities(standard, standard.private_start)
    yield from (
        unit
        for unit in _collect_withed_units(checker, lookup_context)
        if lookup_direct_name(lookup_context, unit.symbol)
    )


def _iter_selectable_members(prefix_type: Type, lookup_context: LookupContext) -> Iterator[Entity]:
    if get_specific_type(prefix_type).scope is NULL_SCOPE:
        return
    for ancestor in get_derivation_chain(prefix_type, lookup_context):
        if not ancestor.is_anonymous and (region := get_region(ancestor)) is not None:
            yield from (
                homonyms[0]
                for symbol, homonyms in region.names.items()
                if find_members(prefix_type, symbol, lookup_context)
            )
    if is_tagged(prefix_type, lookup_context):
        for symbol in collect_primitive_symbols(get_specific_type(prefix_type)):
            yield from find_prefixed_operations(lookup_context, prefix_type, symbol)[:1]


def find_similar_spellings(misspelled_symbol: str, candidates: Iterable[str]) -> list[str]:
    """Return up to three `candidates` that differ from `misspelled_symbol` by about one or two edits, best first."""
    return get_close_matches(misspelled_symbol, list(candidates), 3, 0.8 if len(misspelled_symbol) > 5 else 0.74)


def _add_spelling_fixes(diagnostic: SemanticDiagnostic, candidates: Iterable[Entity]) -> None:
    spellings = {
        entity.symbol: entity.name.tree.tokens.get_spelling(entity.name.last)
        for entity in candidates
        if entity.name.is_present
    }
    spellings.pop(diagnostic.node.symbol, None)
    diagnostic.suggestions += [
        _create_spelling_fix(diagnostic.node, spellings[similar_symbol])
        for similar_symbol in find_similar_spellings(diagnostic.node.symbol, spellings)
    ]


def _create_spelling_fix(node: Node, text: str) -> SuggestedEdit:
    return SuggestedEdit("spelling", text, node.span[0], node.span[1], text)


def _suggest_unit_spellings(checker: Checker, diagnostic: SemanticDiagnostic) -> None:
    """Suggest existing units with a similar name. Candidates are probed, since a provider cannot list its units."""
    prefix, dot, misspelled_symbol = get_dotted_symbol(diagnostic.node).rpartition(".")
    file_symbols = {
        identifier.symbol for identifier in get_root(checker.tables.tree).find_descendants(NodeKind.IDENTIFIER)
    } - {misspelled_symbol}
    edited_symbols = {
        misspelled_symbol[:index] + misspelled_symbol[index + 1 :] for index in range(len(misspelled_symbol))
    }
    edited_symbols |= {
        misspelled_symbol[:index] + misspelled_symbol[index : index + 2][::-1] + misspelled_symbol[index + 2 :]
        for index in range(len(misspelled_symbol))
    }
    for similar_symbol in dict.fromkeys(
        [*find_similar_spellings(misspelled_symbol, file_symbols), *sorted(edited_symbols)]
    ):
        unit = find_library_unit(f"{prefix}{dot}{similar_symbol}", checker.tables, False)
        if unit is not None:
            diagnostic.suggestions.append(_create_spelling_fix(diagnostic.node, "".join(unit.name.text.split())))


def _explain_missing_unit(checker: Checker, diagnostic: SemanticDiagnostic) -> None:
    """Suggest other spellings. Without one, all the clauses that name the unit, in any file, are one error."""
    node = diagnostic.node
    name = get_dotted_symbol(node)
    is_parent_body = find_complete_context(node).kind == NodeKind.SUBUNIT
    _suggest_unit_spellings(checker, diagnostic)
    diagnostic.cause = (DiagnosticCode.MISSING_UNIT, name, is_parent_body)
    description = node.tree.unit.context.unit_provider.describe_missing_unit(name)
    if description and not diagnostic.suggestions and not is_parent_body:
        diagnostic.message += f": {description}"


def _qualify_equal_type_names(diagnostic: SemanticDiagnostic) -> None:
    expected, actual = diagnostic.expected, diagnostic.actual
    if expected is not None and actual is not None:
        expected_name, actual_name = describe_distinct_types(expected, actual)
        diagnostic.message = f"expected {expected_name}, found {actual_name}"
