"""The direct effects of one operation: a subprogram's body, an instance's elaboration, a type's implicit calls."""

from adalyze.analysis.flow.direct_effects import DirectEffects, Operation, OperationKind
from adalyze.analysis.flow.kinds import EffectKind
from adalyze.analysis.flow.predefined import is_pure_predefined
from adalyze.analysis.flow.storage import find_frame_owner
from adalyze.analysis.queries.accesses import is_predefined_entity
from adalyze.analysis.queries.aspect_items import get_aspect_value
from adalyze.analysis.queries.aspects import find_aspect, is_imported, iter_aspects
from adalyze.analysis.queries.default_actuals import resolve_formal_to_actual
from adalyze.analysis.queries.finalization import is_controlled
from adalyze.analysis.queries.generics import find_instance_tables, is_formal
from adalyze.analysis.queries.model import (
    Builtin,
    Entity,
    EntityKind,
    InterpretationKind,
    SemanticTables,
    Type,
    TypeKind,
)
from adalyze.analysis.queries.overriders import select_overriders
from adalyze.analysis.queries.parts import get_parts_from
from adalyze.analysis.queries.resolution import find_defining_name, find_denoted_entity, get_interpretation
from adalyze.analysis.queries.search import find_occurrences
from adalyze.analysis.queries.subprograms import find_controlling_type, find_effective_primitives, get_profile
from adalyze.analysis.queries.type_classes import is_class_wide, is_interface
from adalyze.analysis.queries.types import (
    get_declared_members,
    get_derivation_chain,
    get_nominal_subtype,
    get_referenced_type,
)
from adalyze.analysis.queries.visibility import (
    find_previous_part,
    get_declared_entity,
    get_explicit_declaration,
    get_scope,
)
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node
from adalyze.syntax.wrapping import get_tree

_CONTRACT_ASPECTS = ("pre", "post", "pre'class", "post'class", "contract_cases")
_STREAM_ATTRIBUTES = frozenset("input output read write put_image elab_body elab_spec elab_subp_body deref".split())
_IMPLICIT_CALLS = {
    OperationKind.INITIALIZE: ("initialize",),
    OperationKind.FINALIZE: ("adjust", "finalize"),
    OperationKind.COMPARE: ('"="',),
}


class OperationScanner:
    """Computes the direct effects of operations. An effect at NULL_NODE is located where the operation is invoked."""

    def __init__(self) -> None:
        self._subprograms_by_symbol: dict[str, list[Entity]] = {}

    def scan(self, operation: Operation) -> tuple[DirectEffects, Node]:
        """Return the direct effects of `operation`, and the body that it executes or NULL_NODE."""
        kind, entity = operation
        direct = DirectEffects()
        body = NULL_NODE
        if isinstance(entity, Type):
            self._scan_type(direct, kind, entity)
        elif kind == OperationKind.ELABORATE:
            _scan_instance(direct, entity)
        elif kind == OperationKind.DISPATCH:
            self._scan_dispatch(direct, entity)
        else:
            body = _scan_subprogram(direct, entity)
        for variables in (direct.reads, direct.writes) if body.is_present else ():
            for variable in [variable for variable in variables if find_frame_owner(variable) == body]:
                del variables[variable]
        return direct, body

    def _find_subprograms(self, symbol: str, origin: Entity) -> list[Entity]:
        """Return the first declarations of the subprograms and entries named `symbol` outside the run-time library."""
        if symbol not in self._subprograms_by_symbol:
            context = origin.decl.tree.unit.context
            provider = context.unit_provider
            filenames = [name for name in provider.source_files() if not provider.runtime.contains_file(name)]
            units = {*map(context.get_from_file, filenames), *context.binding_graph.units}
            subprograms = []
            for tree in map(get_tree, sorted(units)):
                for node in find_occurrences(tree, symbol):
                    if (name := find_defining_name(node)).is_present:
                        entity = get_declared_entity(name, origin.scope.tables.program.get_tables(tree))
                        if entity is not None and entity.is_overloadable and find_previous_part(entity) is None:
                            subprograms.append(entity)
            self._subprograms_by_symbol[symbol] = subprograms
        return self._subprograms_by_symbol[symbol]

    def _scan_dispatch(self, direct: DirectEffects, callee: Entity) -> None:
        declaration = get_explicit_declaration(resolve_formal_to_actual(callee))
        if not declaration.decl.is_present or is_formal(declaration) or is_predefined_entity(declaration):
            direct.add_effect(EffectKind.unknown, NULL_NODE)
            return
        if declaration.decl.kind != NodeKind.ABSTRACT_SUBP_DECL:
            direct.add_operation(OperationKind.CALL, declaration, NULL_NODE)
        controlling_type = find_controlling_type(declaration)
        # An inherited subprogram can implement an interface's operation without overriding it (RM 8.3(12)).
        is_interface_operation = controlling_type is not None and is_interface(controlling_type, None)
        parameter_count = get_profile(declaration).parameter_count
        candidates = self._find_subprograms(declaration.symbol, declaration)
        overriders = select_overriders(declaration, candidates)
        for candidate in candidates:
            if candidate.decl.kind != NodeKind.ABSTRACT_SUBP_DECL and (
                candidate in overriders
                or (
                    is_interface_operation
                    and get_profile(candidate).parameter_count == parameter_count
                    and find_controlling_type(candidate) is not None
                )
            ):
                direct.add_operation(OperationKind.CALL, candidate, NULL_NODE)

    def _scan_type(self, direct: DirectEffects, kind: OperationKind, subtype: Type) -> None:
        views = get_derivation_chain(subtype, None)
        root = views[-1]
        if not root.decl.is_present or is_formal(root) or root.type_kind == TypeKind.INCOMPLETE:
            direct.add_effect(EffectKind.unknown, NULL_NODE)
            return
        for symbol in _IMPLICIT_CALLS[kind]:
            primitives = []
            if is_class_wide(subtype) or is_formal(views[0]):
                # An extension may have a component of any type.
                primitives = [
                    entity
                    for entity in self._find_subprograms(symbol, root)
                    if find_controlling_type(entity) is not None
                ]
            elif is_controlled(subtype) or kind == OperationKind.COMPARE:
                primitives = find_effective_primitives(views[0], symbol)
            for primitive in primitives:
                if primitive.decl.kind != NodeKind.ABSTRACT_SUBP_DECL and (
                    kind == OperationKind.COMPARE or get_profile(primitive).parameter_count == 1
                ):
                    direct.add_operation(OperationKind.CALL, primitive, NULL_NODE)
        for view in views:
            if view.type_kind == TypeKind.TASK:
                direct.add_effect(EffectKind.tasking, NULL_NODE)
            elif is_predefined_entity(view):
                if kind != OperationKind.INITIALIZE:
                    _scan_generic_actuals(direct, view.scope.tables, kind)
            elif view.type_kind == TypeKind.ARRAY:
                direct.add_operation(kind, get_referenced_type(view), NULL_NODE)
            else:
                _scan_components(direct, kind, view)


def _scan_components(direct: DirectEffects, kind: OperationKind, view: Type) -> None:
    for member_kind in (EntityKind.DISCRIMINANT, EntityKind.COMPONENT):
        for component in get_declared_members(view, member_kind):
            default = component.decl.f_default_expr
            if kind == OperationKind.INITIALIZE and default.is_present:
                direct.scan(default, component.scope.tables)
            else:
                direct.add_operation(kind, get_nominal_subtype(component), NULL_NODE)
    if view.type_kind == TypeKind.PROTECTED and any(
        find_aspect(member, "attach_handler", True) for member in get_declared_members(view, EntityKind.SUBPROGRAM)
    ):
        direct.add_effect(EffectKind.external, NULL_NODE)


def _scan_generic_actuals(direct: DirectEffects, tables: SemanticTables, type_operation: OperationKind) -> None:
    """Add what a predefined generic can do with its actuals: call the subprograms, and copy or compare objects."""
    if tables.generic is None:
        return
    for formal in get_scope(tables.generic.decl, tables).entities.values():
        actual = resolve_formal_to_actual(formal)
        if isinstance(actual, Type):
            direct.add_operation(type_operation, actual, NULL_NODE)
        elif actual.kind == EntityKind.SUBPROGRAM and type_operation != OperationKind.FINALIZE:
            direct.add_operation(OperationKind.CALL, actual, NULL_NODE)


def _scan_instance(direct: DirectEffects, instance: Entity) -> None:
    tables = find_instance_tables(instance)
    generic = None if tables is None else tables.generic
    if tables is None or generic is None or generic.kind != EntityKind.GENERIC_PACKAGE:
        direct.add_effect(EffectKind.unknown, NULL_NODE)
    elif not is_predefined_entity(generic):
        for formal in generic.decl.f_formal_part.f_decls.children:
            decl = formal.get_field(fields.DECL)
            if decl.is_object_decl and any(name not in tables.actuals for name in decl.f_ids.children):
                direct.scan(decl.f_default_expr, tables)
        direct.scan(generic.decl.f_package_decl, tables)
        body = get_parts_from(generic)[-1].decl
        if body.kind == NodeKind.PACKAGE_BODY:
            direct.scan(body.f_decls, tables.get_tables_across(body.tree))
            direct.scan(body.f_stmts, tables)
        elif body.is_body_stub:
            direct.add_effect(EffectKind.unknown, NULL_NODE)


def _scan_subprogram(direct: DirectEffects, callee: Entity) -> Node:
    """Add the direct effects of a statically bound call of `callee`. Return the body that it executes, or NULL_NODE."""
    callee = get_explicit_declaration(resolve_formal_to_actual(callee))
    if not callee.decl.is_present:
        if callee.symbol in _STREAM_ATTRIBUTES:
            direct.add_effect(EffectKind.external, NULL_NODE)
        elif isinstance(callee, Builtin):
            direct.add_operation(OperationKind.COMPARE, callee.owner, NULL_NODE)
        return NULL_NODE
    if callee.kind == EntityKind.ENTRY:
        direct.add_effect(EffectKind.tasking, NULL_NODE)
    if callee.kind == EntityKind.ENTRY or callee.kind == EntityKind.LITERAL:
        return NULL_NODE
    instance_tables = find_instance_tables(callee)
    implementation = callee if instance_tables is None else instance_tables.generic or callee
    if is_predefined_entity(implementation):
        if not is_pure_predefined(implementation):
            direct.add_effect(EffectKind.external, NULL_NODE)
        for kind in (OperationKind.FINALIZE, OperationKind.COMPARE):
            _scan_generic_actuals(direct, instance_tables or callee.scope.tables, kind)
        return NULL_NODE
    for aspect in _CONTRACT_ASPECTS:
        for item in iter_aspects(callee, aspect):
            direct.scan(get_aspect_value(item.node, aspect), item.tables)
    last_part = get_parts_from(implementation)[-1]
    body = last_part.decl
    tables = last_part.scope.tables if instance_tables is None else instance_tables.get_tables_across(body.tree)
    if body.kind == NodeKind.SUBP_BODY:
        direct.scan(body.f_decls, tables)
        direct.scan(body.f_stmts, tables)
    elif body.kind == NodeKind.EXPR_FUNCTION:
        direct.scan(body.f_expr, tables)
    elif body.kind == NodeKind.SUBP_RENAMING_DECL:
        _scan_renaming(direct, body.f_renames.f_renamed_object, tables)
    elif body.kind != NodeKind.NULL_SUBP_DECL and not _has_null_default(callee):
        is_intrinsic = callee.symbol.startswith(('"', "shift_", "rotate_")) and _is_intrinsic(callee)
        if not is_intrinsic:
            direct.add_effect(EffectKind.external if is_imported(callee) else EffectKind.unknown, NULL_NODE)
    return body


def _has_null_default(formal: Entity) -> bool:
    return formal.scope.tables.instance is not None and (
        formal.decl.get_field(fields.DEFAULT_EXPR).kind == NodeKind.NULL_LITERAL
    )


def _is_intrinsic(subprogram: Entity) -> bool:
    item = find_aspect(subprogram, "convention", True)
    return item is not None and get_aspect_value(item.node, "convention").symbol == "intrinsic"


def _scan_renaming(direct: DirectEffects, name: Node, tables: SemanticTables) -> None:
    interpretation = get_interpretation(name, tables)
    renamed = find_denoted_entity(name, tables)
    # A renamed prefixed view binds its prefix, which the call then may write.
    if interpretation is None or renamed is None or interpretation.kind == InterpretationKind.PREFIXED:
        direct.add_effect(EffectKind.unknown, name)
    else:
        direct.add_operation(OperationKind.CALL, renamed, name)
