"""The subtype mark with which a value can be declared without a new constraint check."""

from functools import cached_property

import adalyze as ada
from adalyze.refactoring.assists.common import find_ancestor, is_inside, strip_parentheses
from adalyze.refactoring.assists.subtypes import covers_base_range, find_nominal_subtype, get_value_type, is_universal
from adalyze.refactoring.cleanup.qualification import get_declaring_unit
from adalyze.refactoring.fixes.common import create_refusal, find_declaration, get_complete_name

#: These can start a subtype mark. A component hides nothing outside its record.
_NAMESPACE_DECLARATIONS = (
    *(ada.BaseTypeDecl, ada.BasePackageDecl, ada.PackageBody, ada.PackageRenamingDecl),
    *(ada.GenericPackageInstantiation, ada.ComponentDecl),
)


class SubtypeNamer:
    """Names subtypes for a declaration near `location`."""

    def __init__(self, location: ada.AdaNode) -> None:
        self._location = location
        #: The library units that the returned expanded names need.
        self.unit_names: set[str] = set()

    @cached_property
    def _local_symbols(self) -> set[str]:
        """The names of the objects and subprograms in the outermost subprogram around the location."""
        bodies = [node for node in self._location.parent_chain if isinstance(node, ada.BaseSubpBody | ada.TaskBody)]
        return {
            name.text.casefold()
            for name in (bodies[-1].findall(ada.DefiningName) if bodies else ())
            if not isinstance(name.p_basic_decl, _NAMESPACE_DECLARATIONS) and name.p_basic_decl not in bodies
        }

    def may_be_hidden(self, mark: ada.AdaNode) -> bool:
        """Return whether a local declaration, or a parameter for one, may hide the first identifier of `mark`."""
        return mark.token_start.text.casefold() in self._local_symbols

    def format_mark(self, subtype: ada.BaseTypeDecl) -> str:
        """Return a name for `subtype`. Raises RefactoringError if it is anonymous.

        The spelling of the nearest earlier subtype mark in the file is preferred to the expanded name.
        """
        if isinstance(subtype, ada.ClasswideTypeDecl) and (specific_type := subtype.p_specific_type):
            return f"{self.format_mark(specific_type)}'Class"
        name = subtype.f_name
        if name is None or isinstance(subtype, ada.AnonymousTypeDecl | ada.SingleTaskTypeDecl) or is_universal(subtype):
            raise create_refusal(self._location, "the type of this expression has no name")
        name = name.p_canonical_part()
        return self._find_earlier_mark(name) or self._format_expanded_name(name)

    def _find_earlier_mark(self, name: ada.DefiningName) -> str | None:
        location = self._location
        symbol, start = name.text.casefold(), location.sloc_range.start
        for identifier in reversed(location.parent_chain[-1].findall(ada.Identifier)):
            if identifier.text.casefold() == symbol and identifier.sloc_range.start < start:
                mark = get_complete_name(identifier)
                region = find_ancestor(mark, ada.BodyNode, ada.BasePackageDecl, ada.DeclBlock)
                is_usable = isinstance(mark.parent, ada.SubtypeIndication) and not self.may_be_hidden(mark)
                if is_usable and region and is_inside(location, region) and find_declaration(identifier) == name:
                    return "".join(mark.text.split())
        return None

    def _format_expanded_name(self, name: ada.DefiningName) -> str:
        components = name.p_fully_qualified_name.split(".")
        if name.unit == name.p_standard_unit:
            components = components[-1:]
        elif declaration := get_declaring_unit(name).p_decl:
            self.unit_names.add(declaration.p_fully_qualified_name)
        enclosing = find_ancestor(self._location, ada.BodyNode, ada.BasePackageDecl)
        scope = enclosing.p_canonical_fully_qualified_name.split(".") if enclosing else []
        start = 0
        while start < min(len(components) - 1, len(scope)) and components[start].lower() == scope[start]:
            start += 1
        while start >= 0 and (
            components[start].casefold() in self._local_symbols or components[start].lower() in scope[start + 1 :]
        ):
            start -= 1
        return ".".join(components[start:] if start >= 0 else ["Standard", *components])

    def format_value_subtype(self, expression: ada.Expr) -> str:
        """Return a mark to which each value of `expression` belongs, with its bounds. Raises RefactoringError."""
        subtype, operand = get_value_type(expression), strip_parentheses(expression)
        if nominal_subtype := find_nominal_subtype(operand):
            return self.format_mark(nominal_subtype)
        first_subtype = subtype if subtype.p_is_classwide else subtype.p_base_subtype(expression) or subtype
        mark = self.format_mark(first_subtype)
        if first_subtype.p_is_scalar_type(expression):
            return mark if covers_base_range(first_subtype) else f"{mark}'Base"
        if first_subtype.p_is_array_type(expression) and first_subtype.p_is_definite_subtype(expression):
            raise create_refusal(expression, f"the bounds of this expression may differ from those of {mark}")
        return mark
