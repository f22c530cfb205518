"""Rewrites the names in moved text so that they denote the same entities in another package."""

from collections.abc import Callable, Collection, Iterator

import adalyze as ada
from adalyze.refactoring.cleanup.declarations import get_item, get_unit, is_visible_to_clients
from adalyze.refactoring.fixes.common import create_refusal, find_declaration, is_direct_name


class Qualifier:
    """Qualifies the names of `moved_items` for the library package `target`."""

    def __init__(self, rewrite: ada.Rewrite, moved_items: Collection[ada.AdaNode], target: ada.PackageDecl) -> None:
        self._rewrite = rewrite
        self._moved_items = set(moved_items)
        self._target = target

    def qualify_names(
        self, item: ada.AdaNode, require_unit: Callable[[ada.AdaNode, ada.CompilationUnit], None]
    ) -> None:
        """Prefix each direct name in `item` that depends on its location. Raises RefactoringError if one is private.

        `require_unit(name, unit)` is called for each library unit for which a name needs a with clause.
        """
        for name in item.findall((ada.Identifier, ada.StringLiteral, ada.CharLiteral)):
            entity = self._find_outer_entity(name)
            if entity is None:
                continue
            unit = get_declaring_unit(entity)
            is_unit = isinstance(get_item(entity).parent, ada.LibraryItem)
            if not is_unit and not is_visible_to_clients(get_item(entity)) and unit.p_decl != self._target:
                location = ada.create_reason(entity, "").short_location
                message = f"{name.text} is declared at {location}, and would not be visible in the target"
                raise create_refusal(name, message)
            parent = name.parent
            if is_direct_name(name):
                # The fully qualified name of an enumeration literal includes its type, which is not a valid prefix.
                is_literal = isinstance(entity.p_basic_decl, ada.EnumLiteralDecl)
                prefix = entity.p_fully_qualified_name.rpartition(".")[0]
                prefix = prefix.rpartition(".")[0] if is_literal else prefix
                if prefix and (is_unit or not self._is_enclosing_target(prefix)):
                    self._rewrite.replace(name, f"{prefix}.{{}}", name)
            elif not is_unit:
                continue
            complete_name = name if is_direct_name(name) else parent
            if not (is_unit and complete_name and _is_parent_unit_prefix(complete_name)):
                require_unit(name, unit)

    def iter_operator_types(self, item: ada.AdaNode) -> Iterator[tuple[ada.AdaNode, ada.DefiningName]]:
        """Yield each operator in `item` that needs a use type clause in the target, with the name of that type."""
        used_types = {
            _get_first_subtype(name.p_name_designated_type)
            for clause in item.findall(ada.UseTypeClause)
            for name in clause.f_types
        }
        for operator in item.findall(ada.Op):
            if isinstance(operator, _NON_OVERLOADABLE_OPERATORS):
                continue
            function = find_declaration(operator)
            if function and not self._moved_items.isdisjoint(function.parent_chain):
                continue
            spec = function.p_basic_decl.p_subp_spec_or_null() if function else None
            operands = [child for child in operator.parent_chain[1].children if child != operator]
            types = (
                spec.p_primitive_subp_types()
                if spec
                else [
                    operand.p_expression_type
                    for operand in (*operands, operator.parent)
                    if isinstance(operand, ada.Expr)
                ]
            )
            name = next(filter(None, map(_get_first_subtype, types)), None)
            if name and name not in used_types and self._moved_items.isdisjoint(name.parent_chain):
                if not self._is_enclosing_target(name.p_fully_qualified_name.rpartition(".")[0]):
                    yield operator, name

    def _find_outer_entity(self, name: ada.AdaNode) -> ada.DefiningName | None:
        """Return the package-level entity outside the moved text and Standard that `name` denotes."""
        if not isinstance(name, ada.Name) or isinstance(name.parent, ada.DefiningName | ada.EndName):
            return None
        first_name = find_declaration(name)
        if first_name is None or _is_in_standard(first_name):
            return None
        item = get_item(first_name)
        if isinstance(item, ada.BaseFormalParamDecl) or not self._moved_items.isdisjoint(item.parent_chain):
            return None
        if isinstance(item.parent, ada.GenericFormal) or not is_direct_name(name):
            return first_name if isinstance(item.parent, ada.LibraryItem) else None
        return name.p_referenced_defining_name() or first_name

    def _is_enclosing_target(self, package_name: str) -> bool:
        return f"{self._target.p_canonical_fully_qualified_name}.".startswith(f"{package_name.lower()}.")


_NON_OVERLOADABLE_OPERATORS = (ada.OpAndThen, ada.OpOrElse, ada.OpIn, ada.OpNotIn, ada.OpDoubleDot)


def get_declaring_unit(name: ada.DefiningName) -> ada.CompilationUnit:
    """Return the unit that declares `name`: for a declaration in an instance, that of the outermost instantiation."""
    declaration = [name, *name.p_generic_instantiations][-1]
    return get_unit(declaration)


def _is_parent_unit_prefix(name: ada.AdaNode) -> bool:
    parent = name.parent
    child = find_declaration(parent) if isinstance(parent, ada.DottedName) and parent.f_prefix == name else None
    return child is not None and isinstance(get_item(child).parent, ada.LibraryItem)


def _is_in_standard(name: ada.AdaNode) -> bool:
    return name.unit == name.p_standard_unit


def _get_first_subtype(subtype: ada.BaseTypeDecl | None) -> ada.DefiningName | None:
    """Return the name of the type of `subtype`, unless it is anonymous or in Standard."""
    specific_type = subtype.p_specific_type if subtype else None
    first_subtype = specific_type.p_canonical_type() if specific_type else None
    name = first_subtype.f_name if first_subtype else None
    return None if name is None or name.is_synthetic or _is_in_standard(name) else name
