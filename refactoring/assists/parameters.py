"""The parameters of an extracted subprogram: which objects can be passed, with which mode and subtype."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import adalyze as ada
from adalyze.refactoring.assists.common import is_inside, iter_nodes
from adalyze.refactoring.assists.expressions import OBJECT_DECLARATIONS, find_static_requirement, is_case_selector
from adalyze.refactoring.assists.interference import has_hidden_writes
from adalyze.refactoring.assists.subtype_marks import SubtypeNamer
from adalyze.refactoring.assists.subtypes import has_predicate, is_elementary
from adalyze.refactoring.fixes.ancestors import InheritedValues
from adalyze.refactoring.fixes.common import create_refusal, find_declaration, get_complete_name

#: The attributes that have the same value for a formal parameter as for its actual.
_VALUE_ATTRIBUTES = frozenset({"first", "last", "length", "range", "image", "img", "tag"})


class Parameter(NamedTuple):
    #: The object that is passed. The parameter has the same name.
    name: ada.DefiningName
    #: "", "out " or "in out ".
    mode: str
    subtype_mark: ada.AdaNode | str


def _find_aliased_name(declaration: ada.AdaNode) -> ada.AdaNode | None:
    """Return the name of the object of which a renaming or the parameter of `for ... of` is a view."""
    if isinstance(declaration, ada.ObjectDecl) and declaration.f_renaming_clause:
        return declaration.f_renaming_clause.f_renamed_object
    loop = declaration.parent
    if isinstance(loop, ada.ForLoopSpec) and isinstance(loop.f_loop_type, ada.IterTypeOf):
        return loop.f_iter_expr
    return None


def _collect_underlying_objects(name: ada.DefiningName) -> set[ada.DefiningName]:
    """Return `name`, and transitively the objects that are named by what it is a view of."""
    objects, pending = {name}, [name]
    while pending:
        aliased_name = _find_aliased_name(pending.pop().p_basic_decl)
        for identifier in iter_nodes([aliased_name] if aliased_name else [], ada.Identifier):
            target = find_declaration(identifier)
            if target and target not in objects and isinstance(target.p_basic_decl, OBJECT_DECLARATIONS):
                objects.add(target)
                pending.append(target)
    return objects


def _get_first_parts(names: Iterable[ada.DefiningName]) -> set[ada.DefiningName]:
    return {name.p_canonical_part() for name in names}


class ParameterAnalysis:
    """The local declarations of `body` that the statements or the expression `selection` depend on."""

    def __init__(self, body: ada.BodyNode, selection: list[ada.AdaNode]) -> None:
        self._selection = selection
        self._static_requirements = InheritedValues(find_static_requirement)
        #: Names the subtypes of the parameters and of the result.
        self.namer = SubtypeNamer(selection[0])
        self._graph = ada.ControlFlowGraph(body)
        is_expression = isinstance(selection[0], ada.Expr)
        #: None for an expression.
        self.flow: ada.StatementRangeFlow | None = (
            None if is_expression else self._graph.analyze_statements(selection[0], selection[-1])
        )
        #: The references to each declaration that is in `body` and outside the selection.
        self.references: dict[ada.DefiningName, list[ada.Identifier]] = {}
        for identifier in iter_nodes(selection, ada.Identifier):
            name = find_declaration(identifier)
            parent = identifier.parent
            if name is None or (isinstance(parent, ada.ParamAssoc) and parent.f_designator == identifier):
                continue
            local_part = next((part for part in name.p_all_parts() if is_inside(part, body)), None)
            if (
                local_part
                and local_part.p_basic_decl != body
                and not is_inside(local_part, selection[0], selection[-1])
            ):
                self.references.setdefault(local_part, []).append(identifier)

    @cached_property
    def _summaries(self) -> list[ada.EffectSummary]:
        return [ada.summarize_effects(node) for node in self._selection]

    @cached_property
    def _written(self) -> set[ada.DefiningName]:
        written = [name for summary in self._summaries for name in summary.writes]
        return _get_first_parts([*written, *(self.flow.written if self.flow else ())])

    @cached_property
    def _shared(self) -> set[ada.DefiningName]:
        return _get_first_parts(self._graph.shared_variables)

    @cached_property
    def _has_hidden_writes(self) -> bool:
        return any(map(has_hidden_writes, self._summaries))

    @cached_property
    def _pure_outputs(self) -> set[ada.DefiningName]:
        """The variables that are written, and whose values on entry are not used."""
        return _get_first_parts(self.flow.written) - _get_first_parts(self.flow.inputs) if self.flow else set()

    @cached_property
    def _exception_outputs(self) -> set[ada.DefiningName]:
        return _get_first_parts(self.flow.exception_outputs if self.flow else ())

    @cached_property
    def _views_by_object(self) -> dict[ada.DefiningName, list[ada.DefiningName]]:
        """For each object, the keys of `references` that are that object or a view of it."""
        views: dict[ada.DefiningName, list[ada.DefiningName]] = {}
        for name in self.references:
            for item in _get_first_parts(_collect_underlying_objects(name)):
                views.setdefault(item, []).append(name)
        return views

    def create_parameter(self, name: ada.DefiningName) -> Parameter:
        """Return the parameter for the key `name` of `references`. Raises RefactoringError if it cannot be one."""
        use, declaration = self.references[name][0], name.p_basic_decl
        subtype = use.p_expression_type if isinstance(declaration, OBJECT_DECLARATIONS) else None
        if subtype is None:
            raise create_refusal(use, f"{name.text} is a local declaration that cannot be a parameter")
        mode = self._compute_mode(name, subtype)
        if cause := self._find_use_obstacle(name, subtype, mode) or self._find_aliasing_obstacle(name, subtype, mode):
            raise create_refusal(use, f"{name.text} cannot be a parameter: {cause}")
        type_expression = _get_declared_subtype(declaration)
        # A renaming ignores the constraints of its subtype mark (RM 8.5.1(6)).
        if isinstance(type_expression, ada.SubtypeIndication) and not _is_renaming(declaration):
            has_null_exclusion = type_expression.f_has_not_null.p_as_bool
            if self.namer.may_be_hidden(type_expression.f_name) and (marked := type_expression.p_designated_type_decl):
                return Parameter(name, mode, "not null " * has_null_exclusion + self.namer.format_mark(marked))
            return Parameter(name, mode, type_expression if has_null_exclusion else type_expression.f_name)
        if isinstance(declaration, ada.ParamSpec):
            return Parameter(name, mode, declaration.f_type_expr)
        return Parameter(name, mode, self.namer.format_value_subtype(use))

    def _compute_mode(self, name: ada.DefiningName, subtype: ada.BaseTypeDecl) -> str:
        uses, first_part = self.references[name], name.p_canonical_part()
        if uses[0].p_is_constant:
            return ""
        if first_part not in self._written and not any(use.p_is_write_reference() for use in uses):
            # A protected operation and a Variable_Indexing function need a variable view.
            return "in out " if subtype.p_is_limited_type else ""
        if self.flow is None or subtype.p_is_limited_type:
            return "in out "
        return "out " if first_part in self._pure_outputs and not _find_aliased_name(name.p_basic_decl) else "in out "

    def _find_use_obstacle(self, name: ada.DefiningName, subtype: ada.BaseTypeDecl, mode: str) -> str | None:
        declaration, uses = name.p_basic_decl, self.references[name]
        indication = _get_declared_subtype(declaration)
        is_constrained = isinstance(indication, ada.SubtypeIndication) and indication.f_constraint is not None
        if self.flow is None and mode:
            return "the expression may modify it"
        if (is_constrained and mode and is_elementary(subtype, name)) or (mode and has_predicate(subtype)):
            return "its constraint or predicate would be checked at another time"
        if mode and isinstance(indication, ada.AnonymousType):
            return "its type is anonymous"
        is_subtype_exact = isinstance(indication, ada.SubtypeIndication) and not is_constrained
        if mode and (_is_renaming(declaration) or (indication is None and not _has_component_subtype(declaration))):
            return "its subtype has no name"
        if uses[0].p_is_static_expr():
            return "it is static"
        for use in uses:
            if get_complete_name(use) != use:
                return "it is denoted by an expanded name"
            if self._static_requirements.find_value(use) or (
                is_case_selector(use) and (not is_subtype_exact or _is_renaming(declaration))
            ):
                return "a choice or a declaration depends on its subtype"
            node: ada.AdaNode = use
            while isinstance(node.parent, ada.DottedName | ada.CallExpr):
                node = node.parent
            parent = node.parent
            if isinstance(parent, ada.AttributeRef) and parent.f_attribute.text.lower() not in _VALUE_ATTRIBUTES:
                return f"it is the prefix of '{parent.f_attribute.text}"
        return None

    def _find_aliasing_obstacle(self, name: ada.DefiningName, subtype: ada.BaseTypeDecl, mode: str) -> str | None:
        if subtype.p_is_tagged_type(name):
            return None  # It is passed by reference (RM 6.2(5)).
        objects = _get_first_parts(_collect_underlying_objects(name))
        is_view = _find_aliased_name(name.p_basic_decl) is not None
        storage = objects - {name} if is_view else objects
        if mode and storage & self._exception_outputs:
            return "its value is needed after an exception"
        if not is_view and self.references[name][0].p_is_constant:
            return None
        if (is_view or objects & self._shared) and (mode or self._has_hidden_writes or objects & self._written):
            is_local_array = is_view and not storage & self._shared and self._is_view_of_local_array(name)
            if not is_local_array:
                return "it may also be accessed through another name"
        if objects & self._written:
            for other in (other for item in objects for other in self._views_by_object[item] if other != name):
                return f"it may overlap with {other.text}"
        return None

    @staticmethod
    def _is_view_of_local_array(name: ada.DefiningName) -> bool:
        array = _find_aliased_name(name.p_basic_decl)
        if not isinstance(array, ada.Identifier) or (subtype := array.p_expression_type) is None:
            return False
        return subtype.p_is_array_type(array) and len(_collect_underlying_objects(name)) == 2


def _is_renaming(declaration: ada.AdaNode) -> bool:
    return isinstance(declaration, ada.ObjectDecl) and declaration.f_renaming_clause is not None


def _get_declared_subtype(declaration: ada.AdaNode) -> ada.TypeExpr | None:
    return declaration.f_type_expr if isinstance(declaration, ada.ObjectDecl | ada.ParamSpec) else None


def _has_component_subtype(declaration: ada.AdaNode) -> bool:
    """Return whether `declaration` iterates over an array whose component subtype is just a subtype mark."""
    array = _find_aliased_name(declaration)
    subtype = array.p_expression_type if isinstance(array, ada.Expr) else None
    root_type = subtype.p_root_type() if subtype and subtype.p_is_array_type() else None
    component = root_type.find(ada.ComponentDef) if root_type else None
    return component is not None and component.find(ada.Constraint) is None
