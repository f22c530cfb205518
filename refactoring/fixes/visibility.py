"""The names of a unit that depend on use clauses, and how to name a package without those clauses (RM 8.4)."""

from collections.abc import Iterator
from typing import NamedTuple

from adalyze.analysis.queries.default_actuals import collect_box_candidates, get_defaulted_box_formals
from adalyze.analysis.queries.entry import Query, get_tree_tables
from adalyze.analysis.queries.generics import (
    is_instantiation,
)
from adalyze.analysis.queries.model import (
    NULL_SCOPE,
    Builtin,
    Entity,
    InterpretationKind,
    LookupContext,
    SemanticTables,
    get_name_parts,
)
from adalyze.analysis.queries.resolution import (
    ASPECT_RULES,
    PRAGMA_ARGUMENT_RULES,
    find_complete_context,
    find_denoted_entity,
    get_interpretation,
    resolve_complete_context,
)
from adalyze.analysis.queries.subprograms import (
    get_parameter_type,
    get_primitive_owner_types,
    get_profile,
)
from adalyze.analysis.queries.use_clauses import (
    collect_applicable_use_clauses,
    collect_use_clauses_for_entity,
    collect_use_clauses_for_operator,
    find_container,
    find_use_visible_entities,
    is_direct_name,
    is_immediately_visible,
)
from adalyze.analysis.queries.visibility import (
    get_declared_entity,
    get_first_part,
    get_lookup_context,
    get_standard_scope,
    lookup_direct_name,
)
from adalyze.lexer.errors import PropertyError
from adalyze.lexer.token_kinds import TokenKind
from adalyze.refactoring.fixes.common import find_missing_body
from adalyze.syntax import fields, nodes
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import unwrap, wrap

_NON_OVERLOADABLE_OPERATORS = (
    NodeKind.OP_AND_THEN,
    NodeKind.OP_OR_ELSE,
    NodeKind.OP_IN,
    NodeKind.OP_NOT_IN,
    NodeKind.OP_DOUBLE_DOT,
)
_DECLARING_KINDS = (
    NodeKind.SUBP_SPEC,
    NodeKind.ENTRY_SPEC,
    NodeKind.PARAMS,
    NodeKind.KNOWN_DISCRIMINANT_PART,
    NodeKind.FOR_LOOP_SPEC,
    NodeKind.COMPONENT_DECL,
    NodeKind.GENERIC_SUBP_INSTANTIATION,
)


class UseDependency(NamedTuple):
    """A reference to an entity that is visible only through use clauses, any one of which is sufficient."""

    #: A direct name, an operator, or an instantiation that takes a default by its name.
    node: AdaNode
    #: The names in those clauses, innermost first.
    use_names: list[AdaNode]
    #: For an operator in infix or prefix notation, the used package's type of which it is a primitive, if any.
    operator_type_name: str = ""
    #: For a default, the name of its formal, unless another formal has that name too (RM 12.3(9)).
    formal: str = ""
    #: If it cannot be determined whether the node depends on the clauses, the reason.
    uncertainty: str = ""


def collect_use_dependencies(unit: nodes.CompilationUnit) -> list[UseDependency]:
    """Return the references in `unit` that depend on its use clauses or on those of its enclosing units."""
    root, tables = unwrap(unit), get_tree_tables(unwrap(unit))
    uncertainty = "has a syntax error" if root.tree.diagnostics else ""
    if TokenKind.PREP_LINE in root.tree.tokens.trivia_kinds:
        uncertainty = "has lines that depend on the preprocessor"
    try:
        with Query(tables.program):
            if missing_body := find_missing_body(unit):
                return [
                    UseDependency(missing_body, [], uncertainty="the body of this declaration is not among the sources")
                ]
            if not uncertainty:
                return [
                    dependency
                    for node in root.find_descendants()
                    for dependency in _iter_node_dependencies(node, tables)
                ]
    except PropertyError:
        uncertainty = "cannot be resolved"
    return [UseDependency(unit, [], uncertainty=f"this unit {uncertainty}")]


def _iter_node_dependencies(node: Node, tables: SemanticTables) -> Iterator[UseDependency]:
    if is_instantiation(node):
        lookup_context = LookupContext(get_lookup_context(node, tables).scope, node.last)
        for formal, default in _iter_box_defaults(node, tables):
            yield from (
                dependency._replace(formal=formal)
                for dependency in _iter_entity_dependencies(node, default, lookup_context, is_written_as_name=False)
            )
    if not (node.is_base_id and node.symbol and is_direct_name(node)):
        return
    if node.kind in _NON_OVERLOADABLE_OPERATORS or node in (
        node.parent.get_field(fields.ATTRIBUTE),
        node.parent.get_field(fields.ID),
    ):
        return
    complete_context = find_complete_context(node)
    if complete_context.kind in (NodeKind.DEFINING_NAME, NodeKind.END_NAME, NodeKind.WITH_CLAUSE, NodeKind.SUBUNIT):
        return
    lookup_context, is_operator = get_lookup_context(node, tables), node.is_op
    interpretation = get_interpretation(node, tables)
    if interpretation is None and (node.kind == NodeKind.STRING_LITERAL or _is_pragma_specific_identifier(node)):
        return
    if interpretation is None or resolve_complete_context(complete_context, tables):
        for use_clause in dict.fromkeys(collect_applicable_use_clauses(lookup_context)):
            if is_operator or find_use_visible_entities(use_clause, node.symbol, lookup_context):
                yield UseDependency(
                    wrap(node), [wrap(use_clause.name)], uncertainty=f"{node.text} does not resolve here"
                )
    elif entity := find_denoted_entity(node, tables):
        if interpretation.kind == InterpretationKind.OPERATOR and node.symbol == '"&"':
            entity = Builtin(node.symbol, get_profile(entity), interpretation.type)
        yield from _iter_entity_dependencies(node, entity, lookup_context, not is_operator)


def _is_pragma_specific_identifier(node: Node) -> bool:
    """Return whether the uninterpreted name `node` is specific to a pragma, as `C` is in `pragma Import (C, ...)`.

    In a supported pragma or aspect, every other name has an interpretation.
    """
    annotation = node.parent.parent.parent if node.parent.kind == NodeKind.PRAGMA_ARGUMENT_ASSOC else node.parent
    supported_names = (
        PRAGMA_ARGUMENT_RULES
        if annotation.kind == NodeKind.PRAGMA_NODE
        else ASPECT_RULES
        if annotation.kind == NodeKind.ASPECT_ASSOC
        else {}
    )
    return annotation.get_field(fields.ID).symbol in supported_names or (
        node.symbol in ("on", "off") and annotation.kind == NodeKind.PRAGMA_NODE
    )


def _iter_entity_dependencies(
    node: Node, entity: Entity, lookup_context: LookupContext, is_written_as_name: bool
) -> Iterator[UseDependency]:
    if isinstance(entity, Builtin):
        use_clauses = collect_use_clauses_for_operator(entity.owner, lookup_context)
    elif is_immediately_visible(entity, lookup_context):
        return
    else:
        use_clauses = [
            use_clause
            for use_clause in collect_use_clauses_for_entity(lookup_context, entity)
            if entity in find_use_visible_entities(use_clause, entity.symbol, lookup_context)
        ]
    if use_clauses:
        owners = get_primitive_owner_types(entity) if entity.symbol.startswith('"') and not is_written_as_name else []
        type_names = [
            owner_type.name.text
            for owner_type in owners
            if owner_type.name.is_present and owner_type.position < owner_type.scope.private_start
        ]
        yield UseDependency(
            wrap(node),
            [wrap(use_clause.name) for use_clause in dict.fromkeys(use_clauses)],
            type_names[0] if type_names else "",
        )


def _iter_box_defaults(instantiation: Node, tables: SemanticTables) -> Iterator[tuple[str, Entity]]:
    """Yield (`UseDependency.formal`, entity) for each possible default actual of an `is <>` formal (RM 12.6(10))."""
    name = instantiation.f_name if instantiation.f_name.is_present else instantiation.f_subp_name
    instance = get_declared_entity(name, tables)
    if instance is None:
        return
    for formal in get_defaulted_box_formals(instance):
        candidates = collect_box_candidates(formal, instance)
        is_unambiguous = len(candidates) == len(formal.scope.find_homonyms(formal.symbol) or ()) == 1
        yield from ((formal.name.text if is_unambiguous else "", candidate) for candidate in candidates)
        if formal.symbol.startswith('"') and not candidates:
            profile = get_profile(formal)
            operands = [get_parameter_type(profile, index) for index in range(profile.parameter_count)]
            yield from (
                ("", Builtin(formal.symbol, profile, operand))
                for operand in operands
                if operand.scope is not NULL_SCOPE
            )


def find_qualified_package_name(use_name: AdaNode, node: AdaNode) -> str | None:
    """Return a name for the package of `use_name` that is valid at `node` regardless of use clauses.

    That is the name in the clause if possible. Return None if the package is hidden and has no expanded name.
    """
    first, *selections = get_name_parts(unwrap(use_name))
    entity = find_denoted_entity(first, get_tree_tables(unwrap(use_name)))
    lookup_context, hidden_symbols = (
        get_lookup_context(unwrap(node), get_tree_tables(unwrap(node))),
        set(_iter_symbols_being_declared(unwrap(node))),
    )
    name_parts = [part.f_suffix.text for part in selections]
    spelling = first.text
    while entity is not None:
        visible = lookup_direct_name(lookup_context, entity.symbol, None)[:1]
        is_directly_visible = any(
            get_first_part(visible_entity).name == get_first_part(entity).name for visible_entity in visible
        )
        name_parts.insert(0, spelling)
        is_standard = entity is get_standard_scope(lookup_context.scope.tables).owner
        if (
            is_directly_visible
            and entity.symbol not in hidden_symbols
            and (is_standard or is_immediately_visible(entity, lookup_context))
        ):
            return ".".join(name_parts)
        entity = None if is_standard else find_container(entity, lookup_context.scope.tables)
        spelling = entity.name.tree.tokens.get_spelling(entity.name.last) if entity and entity.name.is_present else ""
    return None


def _iter_symbols_being_declared(node: Node) -> Iterator[str]:
    """Yield the symbols whose declarations are in progress at `node`.

    A declaration hides outer homographs from its start (RM 8.3(16)), and GNAT applies this to an entire profile.
    """
    while node.is_present:
        if node.kind in _DECLARING_KINDS:
            yield from (name.symbol for name in node.find_descendants(NodeKind.DEFINING_NAME))
        node = node.parent
