"""Evaluation of the declarations of one project file, after its imported projects are loaded."""

import os

from adalyze.lexer.errors import InvalidProject
from adalyze.providers.files import read_text, resolve_path
from adalyze.providers.gpr import attributes, syntax
from adalyze.providers.gpr.functions import BUILTIN_FUNCTIONS, MAX_VALUE_LENGTH, split_external
from adalyze.providers.gpr.view import Attribute, ProjectView, Scope, Value, Variable, compute_closure
from adalyze.providers.project import ScenarioVariable
lazy from adalyze.providers.gpr.scenario import DiagnosticCollector, Scenario


def _format_values(values: tuple[str, ...]) -> str:
    return ", ".join(f'"{value}"' for value in values)


class Evaluator:
    """Evaluates `view`. A value from a missing project or external is None: it sets and selects nothing."""

    def __init__(
        self, view: ProjectView, scenario: Scenario, diagnostics: DiagnosticCollector, sets_externals: bool
    ) -> None:
        self.view = view
        self.scenario = scenario
        self.diagnostics = diagnostics
        self.sets_externals = sets_externals
        self.package = ""
        self._views_by_name: dict[str, ProjectView] = {}

    def evaluate_project(self) -> None:
        view = self.view
        self.evaluate_declarations(view.file.declarations)
        if view.extended:
            view.inherited_packages = view.extended.scopes.keys() - view.scopes.keys()
            view.scopes |= {name: view.extended.scopes[name] for name in view.inherited_packages}
            for name in ("languages", "target", "runtime"):
                view.scopes[""].attributes.setdefault(name, view.extended.get_attribute_values(name))

    def evaluate_declarations(self, declarations: list[syntax.Declaration]) -> None:
        for declaration in declarations:
            if isinstance(declaration, syntax.AttributeClause):
                self.evaluate_attribute_clause(declaration)
            elif isinstance(declaration, syntax.Assignment):
                self.evaluate_assignment(declaration)
            elif isinstance(declaration, syntax.Case):
                self.evaluate_case(declaration)
            elif isinstance(declaration, syntax.PackageDeclaration):
                self.evaluate_package(declaration)
            else:
                self.view.types[declaration.name] = declaration.values

    def evaluate_package(self, package: syntax.PackageDeclaration) -> None:
        if package.name in self.view.scopes:
            raise self.view.create_error(package.offset, f'package "{package.name.title()}" is declared twice')
        if package.base and package.base.name.lower().rpartition(".")[2] != package.name:
            raise self.view.create_error(
                package.base.offset, f'expected another project\'s package "{package.name.title()}"'
            )
        base = package.base and self.resolve_prefix(package.base, package.base.name)
        self.view.scopes[package.name] = Scope(base and base[0].scopes.get(base[1]))
        self.package = package.name
        self.evaluate_declarations(package.declarations)
        self.package = ""

    def evaluate_case(self, case: syntax.Case) -> None:
        selector = case.selector
        value, choices = (
            (self.evaluate_attribute_reference(selector), ()) if selector.attribute else self.resolve_variable(selector)
        )
        if isinstance(value, tuple):
            raise self.view.create_error(
                selector.offset, f'a case construction needs a string, but "{selector.name}" is a list'
            )
        for labels, _ in case.alternatives:
            for offset, label in labels:
                if choices and label not in choices:
                    raise self.view.create_error(
                        offset, f'"{label}" is not a value of {selector.name}: {_format_values(choices)}'
                    )
        for labels, declarations in case.alternatives:
            if value is not None and (not labels or any(label.text == value for label in labels)):
                self.evaluate_declarations(declarations)
                return

    def evaluate_assignment(self, assignment: syntax.Assignment) -> None:
        variables, name = self.view.scopes[self.package].variables, assignment.name.lower()
        if name not in variables:
            # In its own initial value, the name denotes the outer variable, or else the empty string.
            variables[name] = self.find_visible_variable(self.view, name) or Variable("", ())
            variables[name] = variables[name]._replace(choices=())
        choices = self.resolve_type(assignment.type) if assignment.type else variables[name].choices
        first_term, is_single_term = assignment.value[0], len(assignment.value) == 1
        if choices and is_single_term and isinstance(first_term, syntax.Call) and first_term.function == "external":
            value = self.evaluate_external(first_term, choices)
        else:
            value = self.evaluate_expression(assignment.value)
        if choices and isinstance(value, tuple):
            raise self.view.create_error(
                first_term.offset, f'the typed variable "{assignment.name}" needs a string, not a list'
            )
        if choices and value is not None and value not in choices:
            message = f'"{value}" is not a value of {assignment.name}: expected one of {_format_values(choices)}'
            self.diagnostics.add_message(self.view.format_diagnostic(assignment.offset, message), is_ambiguity=True)
            value = choices[0]
        variables[name] = Variable(value, choices)

    def evaluate_attribute_clause(self, clause: syntax.AttributeClause) -> None:
        name = attributes.OBSOLETE_NAMES.get(clause.name, clause.name)
        scope_attributes, first_term = self.view.scopes[self.package].attributes, clause.value[0]
        is_indexed = attributes.CHECKED_ATTRIBUTES.get(self.package, {}).get(name)
        if is_indexed is None and (message := attributes.check_attribute_name(self.package, name)):
            self.diagnostics.add_message(self.view.format_diagnostic(clause.offset, message))
        if (
            clause.key is None
            and isinstance(first_term, syntax.Reference)
            and first_term.attribute
            and first_term.key is None
        ):
            owner = self.resolve_prefix(first_term, first_term.name)
            values_by_index = (
                owner[0].get_attribute_values(
                    attributes.OBSOLETE_NAMES.get(first_term.attribute, first_term.attribute), owner[1]
                )
                if owner
                else {}
            )
            if is_indexed or (values_by_index and None not in values_by_index):
                scope_attributes[name] = dict(values_by_index)
                return
        if is_indexed is not None and is_indexed != (clause.key is not None):
            raise self.view.create_error(
                clause.offset, f"{name.title()} {'needs an' if is_indexed else 'takes no'} index"
            )
        value = self.evaluate_expression(clause.value)
        if value is None:
            if not self.package:
                self.view.unknown_attributes.add(name)
            return
        if is_indexed is not None and attributes.is_list_attribute(name) != isinstance(value, tuple):
            expected = "a string, not a list" if isinstance(value, tuple) else "a list in parentheses, not a string"
            raise self.view.create_error(first_term.offset, f"{name.title()} needs {expected}")
        scope_attributes.setdefault(name, {})[attributes.normalize_index(name, clause.key)] = Attribute(
            value, self.view, clause.offset
        )
        if (self.package, name) == ("", "external") and self.sets_externals and clause.key and isinstance(value, str):
            self.scenario.project_externals.setdefault(clause.key, value)

    def evaluate_expression(self, terms: syntax.Expression) -> Value | None:
        if len(terms) == 1:
            return self.evaluate_term(terms[0])
        pieces: list[str] = []
        is_list = is_unknown = False
        length = 0
        for index, term in enumerate(terms):
            value = self.evaluate_term(term)
            if value is None:
                is_unknown = True
            elif isinstance(value, tuple):
                if index and not (is_list or is_unknown):
                    raise self.view.create_error(
                        term.offset, "a list cannot be appended to a string: start with a list"
                    )
                is_list = True
                pieces += value
                length += len(value)
            else:
                pieces.append(value)
                length += 1 if is_list else len(value)
            if length > MAX_VALUE_LENGTH:
                raise self.view.create_error(term.offset, f"the value is longer than the limit of {MAX_VALUE_LENGTH:,}")
        return tuple(pieces) if is_list else None if is_unknown else "".join(pieces)

    def evaluate_string(self, terms: syntax.Expression) -> str | None:
        value = self.evaluate_expression(terms)
        if isinstance(value, tuple):
            raise self.view.create_error(terms[0].offset, "expected a string, found a list")
        return value

    def evaluate_term(self, term: syntax.Term) -> Value | None:
        if isinstance(term, syntax.Literal):
            return term.text
        if isinstance(term, syntax.StringList):
            return tuple(item for item in map(self.evaluate_string, term.items) if item is not None)
        if isinstance(term, syntax.Reference):
            return self.evaluate_attribute_reference(term) if term.attribute else self.resolve_variable(term).value
        if term.function == "external":
            return self.evaluate_external(term, ())
        return self.evaluate_call(term)

    def evaluate_call(self, call: syntax.Call) -> Value | None:
        functions = dict(BUILTIN_FUNCTIONS)
        functions["external_as_list"] = self.evaluate_external_as_list, ("ss",)
        functions["file_as_list"] = self.evaluate_file_as_list, ("s",)
        if call.function not in functions:
            raise self.view.create_error(call.offset, f'"{call.function.title()}" is not a built-in function')
        function, signatures = functions[call.function]
        arguments = [self.evaluate_expression(argument) for argument in call.arguments]
        if None in arguments:
            return None
        try:
            if "".join("s" if isinstance(argument, str) else "l" for argument in arguments) not in signatures:
                parameter_lists = (
                    ", ".join("string" if letter == "s" else "list" for letter in signature) for signature in signatures
                )
                raise ValueError(f"expected the parameters ({') or ('.join(parameter_lists)})")
            return function(*arguments)
        except (ValueError, IndexError, OverflowError, RecursionError, InvalidProject) as error:
            raise self.view.create_error(call.offset, f"{call.function.title()}: {error}") from None

    def evaluate_external_as_list(self, name: str, separator: str) -> Value:
        value, origin = self.scenario.find_external(name) or ("", "default")
        self.scenario.record_variable(ScenarioVariable(name, value, (), origin))
        return split_external(value, separator)

    def evaluate_file_as_list(self, name: str) -> Value:
        path = resolve_path(self.view.directory, name)
        self.view.input_paths.add(path)
        return tuple(read_text(path).rstrip("\x1a").splitlines()) if os.path.exists(path) else ()

    def evaluate_external(self, call: syntax.Call, choices: tuple[str, ...]) -> Value | None:
        if not 1 <= len(call.arguments) <= 3:
            raise self.view.create_error(call.offset, "External: expected a name and, optionally, a default value")
        name, *optional_arguments = call.arguments
        if (
            optional_arguments
            and isinstance(last_argument := optional_arguments[-1][0], syntax.Reference)
            and (type_values := self.find_type(last_argument))
        ):
            choices, optional_arguments = type_values, optional_arguments[:-1]
        external_name = self.evaluate_string(name) or ""
        value_and_origin = self.scenario.find_external(external_name)
        if value_and_origin is None and optional_arguments:
            default = self.evaluate_string(optional_arguments[0])
            if default is None:
                return None
            value_and_origin = default, "default"
        elif value_and_origin is None:
            hint = f", where VALUE is one of {_format_values(choices)}" if choices else ""
            message = f'"{external_name}" has no value and no default: pass -X {external_name}=VALUE{hint}'
            self.scenario.missing_externals.setdefault(external_name, self.view.format_diagnostic(call.offset, message))
            return None
        value, origin = value_and_origin
        if choices and value not in choices and origin in ("given", "environment"):
            origin_note = " (from the environment)" if origin == "environment" else ""
            message = (
                f'"{value}"{origin_note} is not a value of {external_name}: expected one of {_format_values(choices)}'
            )
            raise self.view.create_error(call.offset, message)
        self.scenario.record_variable(ScenarioVariable(external_name, value, choices, origin))
        return value

    def evaluate_attribute_reference(self, reference: syntax.Reference) -> Value | None:
        owner = self.resolve_prefix(reference, reference.name)
        if owner is None:
            return None
        view, package = owner
        name = attributes.OBSOLETE_NAMES.get(reference.attribute, reference.attribute)
        key = attributes.normalize_index(name, reference.key)
        attribute = view.find_attribute(name, package, key)
        if not package and name in ("target", "canonical_target"):
            declared_target = "" if self.scenario.has_explicit_target else view.get_string("target")
            return declared_target or self.scenario.target
        if not package and (name, key) == ("runtime", "ada") and self.scenario.runtime:
            return self.scenario.runtime
        return attribute.value if attribute else attributes.get_default_value(view, package, name, key)

    def resolve_variable(self, reference: syntax.Reference) -> Variable:
        prefix, _, name = reference.name.lower().rpartition(".")
        owner = self.resolve_prefix(reference, reference.name[: len(prefix)]) if prefix else (self.view, self.package)
        if owner is None:
            return Variable(None, ())
        view, package = owner
        variable = view.scopes[package].variables.get(name) if package in view.scopes else None
        if variable is None and not (prefix and package):
            variable = self.find_visible_variable(view, name)
        if variable is None and not self.has_missing_input():
            raise self.view.create_error(reference.offset, f'unknown variable "{reference.name}"')
        return variable or Variable(None, ())

    def find_visible_variable(self, view: ProjectView, name: str) -> Variable | None:
        for ancestor in self.get_ancestors(view):
            if name in ancestor.scopes[""].variables:
                return ancestor.scopes[""].variables[name]
        return None

    def find_type(self, reference: syntax.Reference) -> tuple[str, ...]:
        prefix, _, name = reference.name.lower().rpartition(".")
        view = self.find_project(prefix) if prefix else self.view
        ancestors = self.get_ancestors(view) if view and not reference.attribute else []
        return next((ancestor.types[name] for ancestor in ancestors if name in ancestor.types), ())

    def resolve_type(self, reference: syntax.Reference) -> tuple[str, ...]:
        choices = self.find_type(reference)
        if not choices and not self.has_missing_input():
            raise self.view.create_error(reference.offset, f'unknown type "{reference.name}"')
        return choices

    def get_ancestors(self, view: ProjectView) -> list[ProjectView]:
        """Return the projects whose variables and types are directly visible in `view`: itself, parents and bases."""
        views = [view]
        for current in views:
            parent = self.find_project(current.name.lower().rpartition(".")[0])
            views += [ancestor for ancestor in (parent, current.extended) if ancestor and ancestor not in views]
        return views

    def resolve_prefix(self, reference: syntax.Reference, name: str) -> tuple[ProjectView, str] | None:
        """Return the project and the package (or "") that `name` denotes; None if it may be in a missing project."""
        folded_name = name.lower()
        if folded_name == "project":
            return self.view, ""
        # A package takes precedence over an indirectly imported project, and over the current project.
        is_local = any(folded_name in view.scopes for view in self.view.get_extension_chain())
        is_imported = any(view and view.name.lower() == folded_name for _, view in self.view.links)
        is_local_attribute = (
            folded_name == self.view.name.lower() and reference.attribute in attributes.CHECKED_ATTRIBUTES[""]
        )
        if (is_imported or is_local_attribute or not is_local) and (view := self.find_project(folded_name)):
            return view, ""
        project, _, package = folded_name.rpartition(".")
        owner = self.find_project(project) if project not in ("", "project") else self.view
        for view in owner.get_extension_chain() if owner else []:
            if package in view.scopes:
                return view, package
        if self.has_missing_input():
            return None
        if owner and project:
            raise self.view.create_error(
                reference.offset, f'project "{owner.name}" has no package "{name[len(project) + 1 :]}"'
            )
        raise self.view.create_error(
            reference.offset, f'"{name}" is neither an imported project nor a package declared so far'
        )

    def find_project(self, name: str) -> ProjectView | None:
        if not name:
            return None
        if not self._views_by_name:
            direct_views = [self.view, *(view for _, view in self.view.links if view)]
            self._views_by_name = {view.name.lower(): view for view in direct_views}
        if name not in self._views_by_name:
            self._views_by_name = {view.name.lower(): view for view in reversed(compute_closure([self.view]))}
        return self._views_by_name.get(name)

    def has_missing_input(self) -> bool:
        """Whether a declaration may be unknown because a project, or the value that selects it, is missing."""
        return bool(self.scenario.missing_externals) or any(
            linked_view is None for view in compute_closure([self.view]) for _, linked_view in view.links
        )
