"""Compilation units: context clauses, parents and subunits (RM 10.1). A unit is loaded on its first lookup."""

from typing import Final

from adalyze.analysis.core.generics import instances
from adalyze.analysis.core.model.compilation_units import (
    get_dotted_symbol,
    get_name_parts,
    get_unit_item,
    get_unit_name,
    is_body_unit,
)
from adalyze.analysis.core.model.entities import Entity, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.placeholder_types import UNKNOWN_TYPE
from adalyze.analysis.core.model.program import Program
from adalyze.analysis.core.model.regions import END_POSITION, LibraryEnvironment, LookupContext, Scope, UnitContext
from adalyze.analysis.core.model.tables import SemanticTables
from adalyze.analysis.core.scopes import builder, lookup_contexts
from adalyze.analysis.core.scopes.rules import get_defining_names
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node, get_root

# The RM nests these generics in Text_IO. GNAT implements them as child units that need no with clause.
_TEXT_IO: Final = ("ada.text_io", "ada.wide_text_io", "ada.wide_wide_text_io")
_TEXT_IO_GENERICS: Final = ("integer_io", "modular_io", "float_io", "fixed_io", "decimal_io", "enumeration_io")


def get_standard_scope(tables: SemanticTables) -> Scope:
    program = tables.program
    scope = program.standard
    if scope is None:
        unit = program.load_unit("standard", False, None)
        if not unit.is_present:
            raise PropertyEvaluationError("package Standard cannot be loaded")
        scope = program.standard = lookup_contexts.get_scope(get_unit_item(unit), program.get_tables(unit.tree))
    return scope


def get_standard_type(tables: SemanticTables, symbol: str) -> Type:
    entity = get_standard_scope(tables).names[symbol][0]
    assert isinstance(entity, Type)
    return entity


def get_unit_scope(node: Node, tables: SemanticTables) -> Scope:
    """Return the outermost scope for `node`: a compilation unit, or a fragment parsed with another grammar rule."""
    scope = tables.scopes.get(node) if node.kind == NodeKind.COMPILATION_UNIT else tables.scopes.get(NULL_NODE)
    if scope is None:
        tables.program.increment_depth(node)
        scope = (
            _create_unit_scope(node, tables)
            if node.kind == NodeKind.COMPILATION_UNIT
            else _create_fragment_scope(node, tables)
        )
        tables.program.decrement_depth()
        tables.scopes[scope.node] = scope
    return scope


def _create_fragment_scope(root: Node, tables: SemanticTables) -> Scope:
    tables.add_dependency(get_standard_scope(tables).node.tree)
    scope = Scope(NULL_NODE, tables, None, UnitContext(NULL_NODE, "", tables))
    declarations = root.f_decls if root.kind == NodeKind.DECLARATIVE_PART else root
    for decl in declarations.children if (declarations.is_list or not declarations.is_present) else [root]:
        builder.add_declaration(scope, decl)
    return scope


def _create_unit_scope(node: Node, tables: SemanticTables) -> Scope:
    unit = UnitContext(node, get_unit_name(node), tables)
    scope = Scope(node, tables, None, unit)
    if unit.name != "standard":
        tables.add_dependency(get_standard_scope(tables).node.tree)
    item = get_unit_item(node)
    names = get_defining_names(item)
    if names:
        unit.entity = builder.create_entity(scope, item, names[0])
        scope.add_entity(unit.entity)
    unit.is_private = node.f_body.get_field(fields.HAS_PRIVATE).kind == NodeKind.PRIVATE_PRESENT
    if node.f_body.kind == NodeKind.SUBUNIT:
        _attach_subunit(unit, scope)
    elif is_body_unit(node):
        _attach_body(unit)
    if unit.previous is not None:
        unit.ancestors = unit.previous.ancestors
    elif "." in unit.name and node.f_body.kind != NodeKind.SUBUNIT:
        _attach_child(unit)
    scope.is_private = unit.is_private or is_body_unit(node)
    _read_context_clause(unit, scope)
    return scope


def _read_context_clause(unit: UnitContext, scope: Scope) -> None:
    for clause in unit.node.f_prelude.children:
        if clause.kind == NodeKind.WITH_CLAUSE:
            mentioned = unit.withed
            if clause.f_has_private.kind == NodeKind.PRIVATE_PRESENT:
                mentioned = unit.privately_withed
            elif clause.f_has_limited.kind == NodeKind.LIMITED_PRESENT:
                mentioned = unit.limited_withed
            for name in clause.f_packages.children:
                for part in get_name_parts(name):
                    mentioned.append(get_dotted_symbol(part))
                    unit.first_mentions.setdefault(mentioned[-1], name.first)
        elif clause.kind == NodeKind.USE_PACKAGE_CLAUSE or clause.kind == NodeKind.USE_TYPE_CLAUSE:
            unit.use_clauses.extend(builder.create_use_clauses(clause, scope))
            for name in clause.get_field(fields.PACKAGES).children:
                if get_dotted_symbol(name) not in unit.first_mentions:
                    _add_implicit_with_clause(unit, name)
        elif clause.kind == NodeKind.PRAGMA_NODE and clause.f_id.symbol == "assertion_level":
            builder.add_declaration(scope, clause)


def _add_implicit_with_clause(unit: UnitContext, name: Node) -> None:
    """With all of GNAT's extensions, a use clause for the library unit `name` implies a with clause."""
    has_pragma = "all_extensions" in _collect_pragma_arguments(unit, "extensions_allowed")
    if has_pragma or unit.tables.program.allows_all_extensions(name.tree):
        for part in get_name_parts(name):
            if not unit.tables.program.load_unit(get_dotted_symbol(part), False, unit.tables, False).is_present:
                return
            unit.withed.append(get_dotted_symbol(part))
            unit.first_mentions.setdefault(get_dotted_symbol(part), name.first)


def get_configuration_pragmas(unit: UnitContext) -> list[Node]:
    """Return the pragmas in the context clause of `unit` and in the configuration files that apply to it."""
    if unit.configuration_pragmas is None:
        pragmas = [clause for clause in unit.node.f_prelude.children if clause.kind == NodeKind.PRAGMA_NODE]
        for tree in unit.tables.program.get_configuration(unit.node.tree) if unit.node.is_present else []:
            unit.tables.add_dependency(tree)
            root = get_root(tree)
            pragmas += [root] if root.kind == NodeKind.PRAGMA_NODE else root.find_descendants(NodeKind.PRAGMA_NODE)
        unit.configuration_pragmas = pragmas
    return unit.configuration_pragmas


def _collect_pragma_arguments(unit: UnitContext, symbol: str) -> list[str]:
    """Return the first argument of each configuration pragma `symbol` that applies to `unit`."""
    return [
        pragma.f_args.get_child(0).f_expr.symbol
        for pragma in get_configuration_pragmas(unit)
        if pragma.f_id.symbol == symbol and pragma.f_args.has_children
    ]


def find_system_extension(environment: LibraryEnvironment, package: Entity) -> Entity | None:
    """If `package` is System, return the child that GNAT's pragma Extend_System merges into it, or None."""
    unit: UnitContext | None = environment.unit if get_library_unit_name(package) == "system" else None
    while unit is not None:
        for symbol in _collect_pragma_arguments(unit, "extend_system"):
            if unit.name != f"system.{symbol}":
                return find_library_unit(f"system.{symbol}", unit.tables, False)
        unit = unit.previous
    return None


def _get_unit_context(node: Node, tables: SemanticTables) -> UnitContext:
    unit = get_unit_scope(node, tables).unit
    assert unit is not None
    return unit


def _attach_body(unit: UnitContext) -> None:
    body = unit.entity
    spec = unit.tables.program.load_unit(
        unit.name, False, unit.tables, get_unit_item(unit.node).kind != NodeKind.SUBP_BODY
    )
    if body is not None:
        body.is_previous_computed = True
        if spec.is_present:
            unit.previous = _get_unit_context(spec, unit.tables.get_tables_across(spec.tree))
            _link_completion(body, unit.previous.entity)


def _link_completion(body: Entity, previous: Entity | None) -> None:
    body.previous = previous
    if previous is not None and previous.kind != EntityKind.SUBPROGRAM:
        body.kind = EntityKind.BODY


def _attach_subunit(unit: UnitContext, scope: Scope) -> None:
    body = unit.entity
    parent = unit.tables.program.load_unit(get_dotted_symbol(unit.node.f_body.f_name), True, unit.tables)
    if body is None or not parent.is_present:
        return
    body.is_previous_computed = True
    tables = unit.tables.get_tables_across(parent.tree)
    for stub in get_unit_item(parent).f_decls.f_decls.children:
        if stub.is_body_stub and get_defining_names(stub)[0].symbol == body.symbol:
            scope.parent = parent_scope = lookup_contexts.get_scope(get_unit_item(parent), tables)
            scope.stub_position = stub.last + 1
            unit.previous = parent_scope.unit
            _link_completion(body, parent_scope.find_entity(get_defining_names(stub)[0]))
            return
    unit.previous = _get_unit_context(parent, tables)


def _attach_child(unit: UnitContext) -> None:
    tables = unit.tables
    node = tables.program.load_unit(unit.name.rpartition(".")[0], False, tables)
    if not node.is_present:
        return
    parent = unit.parent = _get_unit_context(node, tables.program.get_tables(node.tree))
    instance = tables.instance
    generic = tables.generic
    if instance is not None and generic is not None and generic.decl == get_unit_item(node):
        # A child of a generic, as it is declared in an instance of that generic (RM 10.1.1(19)).
        generic_unit = generic.scope.unit
        unit.ancestors = [instance, *(parent if generic_unit is None else generic_unit).ancestors]
    elif parent.entity is not None:
        unit.ancestors = [parent.entity, *parent.ancestors]


def get_library_environment(context: LookupContext) -> LibraryEnvironment:
    unit = context.scope.unit
    assert unit is not None
    if context.is_private:
        environment = unit.private_environment
        if environment is None:
            environment = unit.private_environment = _create_library_environment(unit, True)
    else:
        environment = unit.public_environment
        if environment is None:
            environment = unit.public_environment = _create_library_environment(unit, False)
    return environment


def _create_library_environment(origin: UnitContext, is_private_visible: bool) -> LibraryEnvironment:
    """Create the library environment of `origin`.

    The private part of a parent is visible in private parts, bodies and private descendants (RM 8.2(4)).
    """
    environment = LibraryEnvironment(origin)
    ancestor_index = 0
    unit: UnitContext | None = origin
    is_same_library_unit = True
    while unit is not None:
        environment.withed.add(unit.name)
        environment.withed.update(unit.withed)
        environment.withed.update(unit.limited_withed)
        if is_private_visible or (is_same_library_unit and unit.is_private):
            environment.withed.update(unit.privately_withed)
        environment.use_clauses.extend(unit.use_clauses)
        if unit.previous is not None:
            unit = unit.previous
            continue
        is_same_library_unit = False
        is_private_visible = is_private_visible or unit.is_private
        if ancestor_index < len(origin.ancestors):
            spec = instances.find_package_scope(origin.ancestors[ancestor_index])
            ancestor_index += 1
            if spec is not None:
                ancestor = LookupContext(spec, END_POSITION if is_private_visible else spec.private_start - 1)
                environment.ancestors.append(ancestor)
                environment.use_clauses.extend(
                    [use_clause for use_clause in spec.use_clauses if use_clause.position <= ancestor.position]
                )
                if spec.previous is not None:
                    environment.use_clauses.extend(spec.previous.use_clauses)
        unit = unit.parent
    names_by_symbol: dict[str, list[str]] = {symbol: [] for symbol in _TEXT_IO_GENERICS}
    for name in sorted(environment.withed):
        names_by_symbol.setdefault(name.rpartition(".")[2], []).append(name)
    environment.withed_symbols = {symbol: tuple(names) for symbol, names in names_by_symbol.items()}
    return environment


def find_library_unit(name: str, dependent: SemanticTables, required: bool = True) -> Entity | None:
    """Return the library unit `name`, withed or not, or None. A subprogram body may declare it (RM 10.1.4(4))."""
    program: Program = dependent.program
    node = program.load_unit(name, False, dependent, False)
    if not node.is_present:
        node = program.load_unit(name, True, dependent, False)
        if get_unit_item(node).kind != NodeKind.SUBP_BODY or node.f_body.kind == NodeKind.SUBUNIT:
            child = _find_child_through_renaming(name, dependent)
            if child is None and required:
                program.loader(name, False, dependent.tree, True)  # Notifies the event handler of the error.
            return child
    return _get_unit_context(node, program.get_tables(node.tree)).entity


def _find_child_through_renaming(name: str, dependent: SemanticTables) -> Entity | None:
    """Return the unit that `name` denotes if one of its prefixes is a package renaming, which GNAT allows; or None."""
    symbols = name.split(".")
    canonical_name = symbols[0]
    for symbol in symbols[1:]:
        node = dependent.program.load_unit(canonical_name, False, dependent, False)
        if not node.is_present:
            return None
        if get_unit_item(node).kind == NodeKind.PACKAGE_RENAMING_DECL:
            renaming = _get_unit_context(node, dependent.program.get_tables(node.tree)).entity
            canonical_name = "" if renaming is None else get_library_unit_name(instances.resolve_renamings(renaming))
            if not canonical_name:
                return None
        canonical_name = f"{canonical_name}.{symbol}"
    node = NULL_NODE if canonical_name == name else dependent.program.load_unit(canonical_name, False, dependent, False)
    return _get_unit_context(node, dependent.program.get_tables(node.tree)).entity if node.is_present else None


def find_visible_unit(environment: LibraryEnvironment, name: str) -> Entity | None:
    """Return the library unit `name` if it is withed, the current unit or one of its ancestors; otherwise None."""
    if name not in environment.withed:
        return None
    unit: UnitContext | None = environment.unit
    while unit is not None:
        if unit.name == name and unit.node.f_body.kind == NodeKind.SUBUNIT:
            return None
        if unit.name == name and unit.previous is None:
            return unit.entity
        unit = unit.previous or unit.parent
    return find_library_unit(name, environment.unit.tables)


def may_be_child_unit(environment: LibraryEnvironment, symbol: str) -> bool:
    """Whether `symbol` is the last identifier of a child unit that can be visible in `environment`."""
    withed_names = environment.withed_symbols.get(symbol)
    return withed_names is not None and (withed_names != (symbol,) or symbol in _TEXT_IO_GENERICS)


def find_visible_child(environment: LibraryEnvironment, package: Entity, symbol: str) -> Entity | None:
    """Return the visible child unit `symbol` of `package`, or of the generic that it instantiates, or None."""
    if symbol not in environment.withed_symbols:
        return None
    name = get_library_unit_name(package)
    if name in _TEXT_IO and symbol in _TEXT_IO_GENERICS:
        return find_library_unit(f"{name}.{symbol}", environment.unit.tables, False)
    if name:
        child = find_visible_unit(environment, f"{name}.{symbol}")
        if child is not None:
            return child
        for withed_name in environment.withed_symbols[symbol]:
            child = _find_child_through_renaming(withed_name, environment.unit.tables) if "." in withed_name else None
            if child is not None and get_library_unit_name(child) == f"{name}.{symbol}":
                return child
    instance = package.instance
    generic = None if instance is None else instance.generic
    if instance is None or generic is None or not get_library_unit_name(generic):
        return None
    name = f"{get_library_unit_name(generic)}.{symbol}"
    if name not in environment.withed:
        return None
    node = instance.program.load_unit(name, False, instance)
    return _get_unit_context(node, instance).entity if node.is_present else None


def get_library_unit_name(entity: Entity) -> str:
    """Return the lower-case full name of `entity` if it is a library unit, otherwise ""."""
    unit = entity.scope.unit
    return unit.name if unit is not None and unit.entity is entity else ""


def get_predefined_type(tables: SemanticTables, unit_name: str, symbol: str) -> Type:
    """Return the type `symbol` of `unit_name`, which the language uses without a with clause (System.Address)."""
    package = find_library_unit(unit_name, tables)
    scope = None if package is None else instances.find_package_scope(package)
    homonyms = None if scope is None else scope.find_homonyms(symbol)
    entity = None if homonyms is None else homonyms[0]
    return entity if isinstance(entity, Type) else UNKNOWN_TYPE


def find_current_package(unit: UnitContext) -> Entity | None:
    """Return the library package of which `unit` is the specification, the body or a subunit, or None."""
    while unit.previous is not None:
        unit = unit.previous
    entity = unit.entity
    return (
        entity
        if entity is not None and (entity.kind == EntityKind.PACKAGE or entity.kind == EntityKind.GENERIC_PACKAGE)
        else None
    )
