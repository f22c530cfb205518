"""The ways in which a program depends on a declaration without naming it."""

from collections.abc import Iterator

import adalyze as ada
from adalyze.refactoring.cleanup.declarations import Declaration, get_symbol
from adalyze.refactoring.fixes.common import find_check_handler, find_declaration

_LINKER_ASPECTS = (
    *("Export", "External", "Export_Function", "Export_Procedure", "Export_Object", "Export_Valued_Procedure"),
    *("Linker_Constructor", "Linker_Destructor", "Linker_Section", "Machine_Attribute"),
)
_HANDLER_ASPECTS = ("attach_handler", "interrupt_handler")
_UNELABORATED_ITEMS = (ada.GenericDecl, ada.GenericRenamingDecl, ada.NumberDecl, ada.ExceptionDecl)


def find_external_use(declaration: Declaration) -> ada.Reason | None:
    """Return a reason if the linker or an interrupt can use `declaration` or a declaration inside it."""
    for item in declaration.items:
        for name in item.findall(ada.Identifier):
            if isinstance(name.parent, ada.AspectAssoc | ada.PragmaNode) and name.parent.f_id == name:
                if get_symbol(name) in _HANDLER_ASPECTS or name.text.title() in _LINKER_ASPECTS:
                    return ada.create_reason(name, f"{declaration.name.text} can be used externally, by {name.text}")
    aspect = next(filter(declaration.name.p_has_aspect, _LINKER_ASPECTS), None)
    return (
        ada.create_reason(declaration.name, f"{declaration.name.text} can be used externally, by {aspect}")
        if aspect
        else None
    )


def find_elaboration_effect(declaration: Declaration) -> ada.Reason | None:
    """Return a reason if the elaboration or finalization of `declaration` may be observable."""
    name = declaration.name
    if declaration.is_subprogram or isinstance(declaration.items[0], _UNELABORATED_ITEMS):
        return None
    if name.p_has_aspect("Address") and not name.p_is_imported:
        return ada.create_reason(name, f"the initialization of {name.text} may write to its specified address")
    for item in declaration.items:
        has_tag = any(
            isinstance(node, ada.GenericPackageInstantiation)
            or (isinstance(node, ada.ConcreteTypeDecl) and node.p_is_tagged_type())
            for node in (item, *item.findall(ada.BasicDecl))
        )
        if has_tag and ada.ElaborationEffects(name.unit.context).looks_up_tags:
            return ada.create_reason(item, f"the program can look up a type of {name.text} by its external tag")
        if effects := ada.summarize_effects(item).effects:
            location = ada.create_reason(effects[0].node, "").short_location
            return ada.create_reason(item, f"the elaboration of {name.text} may have a side effect: see {location}")
        if _can_fail_check(item) and (handler := find_check_handler(item)):
            location = ada.create_reason(handler, "").short_location
            return ada.create_reason(item, f"the elaboration of {name.text} may fail a check that {location} handles")
    return None


def _can_fail_check(item: ada.AdaNode) -> bool:
    if isinstance(item, ada.TypeDecl):
        return not isinstance(item.f_type_def, ada.EnumTypeDef)
    if isinstance(item, ada.ObjectDecl) and isinstance(indication := item.f_type_expr, ada.SubtypeIndication):
        subtype = indication.p_designated_type_decl
        is_evaluated = item.f_default_expr or item.f_renaming_clause or indication.f_constraint
        return bool(is_evaluated) or subtype is None or not subtype.p_is_scalar_type()
    return True


def iter_implicit_users(declaration: Declaration) -> Iterator[tuple[ada.AdaNode, str]]:
    """Yield each defining name whose entity needs the subprogram `declaration`, with a description of the relation."""
    name, item = declaration.name, declaration.items[0]
    definition = name.unit.context.binding_graph.definition_at(name)
    if definition is None or not (declaration.is_subprogram or isinstance(item, ada.GenericSubpInstantiation)):
        return
    overridden_operations = definition.overrides(nearest=True)
    for relation, others in (
        ("overrides", overridden_operations),
        ("is overridden by", definition.overriders(nearest=True)),
    ):
        for other in others:
            if (other_name := other.name_location.node) and not other.name_location.is_builtin:
                yield other_name, f"{name.text} {relation} {other.qualified_name}"
    # Equality composes (RM 4.5.2(15)), and an abstract subprogram hides a predefined or inherited one.
    is_implicit = get_symbol(name) == "=" or isinstance(item, ada.AbstractSubpDecl)
    if is_implicit or any(other.name_location.is_builtin for other in overridden_operations):
        spec = name.p_basic_decl.p_subp_spec_or_null(True)
        for owner in spec.p_primitive_subp_types() if spec else ():
            if owner and owner.f_name and (type_name := find_declaration(owner.f_name)):
                yield type_name, f"{name.text} is an operation of {type_name.text} that can be called implicitly"
