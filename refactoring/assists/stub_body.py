"""Creates or completes the body of a library unit from its specification."""

import textwrap
from collections.abc import Iterator

import adalyze as ada
from adalyze.refactoring.assists.boxes import format_box, has_box
from adalyze.refactoring.assists.common import (
    finish_verified,
    require_valid_syntax,
)
from adalyze.refactoring.fixes.common import compute_body_filename

_PACKAGES = (ada.PackageDecl, ada.GenericPackageDecl)
_PROTECTED_UNITS = (ada.ProtectedTypeDecl, ada.SingleProtectedDecl)


def stub_body(unit: ada.AnalysisUnit) -> ada.Change:
    """Give each declaration of the specification `unit` that lacks a completion one that raises Program_Error.

    The body's file is created if there is none. `unit` may also be the body. The change is empty if nothing is
    missing. Raises RefactoringError.
    """
    root = unit.root
    if isinstance(root, ada.CompilationUnit):
        require_valid_syntax(root)
        root = root.p_other_part if isinstance(root.p_decl, ada.BodyNode) else root
    if not isinstance(root, ada.CompilationUnit) or root.p_decl is None:
        message = "the file must have one library unit specification, or the body of one"
        raise ada.RefactoringError([ada.Reason(unit.filename, 0, 0, message)])
    require_valid_syntax(root)
    specification, body = root.p_decl, root.p_other_part
    writer = _StubWriter(root)
    if body is not None:
        require_valid_syntax(body)
        writer.complete_body(specification)
        for name in writer.collect_limited_units():
            writer.rewrite.add_with_clause(body, name)
    elif text := writer.format_stub(specification):
        clauses = "".join(f"with {name};\n" for name in writer.collect_limited_units())
        line_ending = "\r\n" if "\r\n" in root.unit.text else "\n"
        text = clauses + "\n" * bool(clauses) + text
        writer.rewrite.create_file(compute_body_filename(root), text.replace("\n", line_ending))
    # Before Ada 2012, the unreachable return statement of a function is a recursive call.
    return finish_verified(writer.rewrite, allow=["recursion"])


def _iter_declarations(owner: ada.AdaNode) -> Iterator[ada.BasicDecl]:
    """Yield the declarations that are directly in the package or protected specification `owner`."""
    if isinstance(owner, ada.GenericPackageDecl):
        owner = owner.f_package_decl
    definition = owner.f_definition if isinstance(owner, _PROTECTED_UNITS) else owner.cast(ada.BasePackageDecl)
    for part in (definition.f_public_part, definition.f_private_part):
        yield from (item for item in (part.f_decls if part else ()) if isinstance(item, ada.BasicDecl))


def _copy_text(node: ada.AdaNode) -> str:
    """Return the text of `node` without its comments, and without the indentation of its first line."""
    text = "".join(token.text for token in node.tokens if not (token.is_trivia and token.text.startswith("--")))
    first_line, *other_lines = (line.rstrip() for line in text.replace("\r\n", "\n").split("\n") if line.strip())
    anchor = node.parent if isinstance(node, ada.SubpSpec) and node.parent else node
    width = min(anchor.sloc_range.start.column, node.sloc_range.start.column) - 1
    expanded_lines = (line.expandtabs() for line in other_lines)
    return "\n".join([first_line, *(line[min(width, len(line) - len(line.lstrip())) :] for line in expanded_lines)])


class _StubWriter:
    def __init__(self, root: ada.CompilationUnit) -> None:
        self._root = root
        self.rewrite: ada.Rewrite = root.unit.context.rewrite()
        self._step = ada.get_indentation_step(root.unit)
        # That of a new file: the pragmas of a specification do not select the version of its body.
        self._version = root.p_language_version
        self._adds_boxes = False
        self._stubbed_profiles: list[ada.AdaNode] = []

    def collect_limited_units(self) -> list[str]:
        """Return the units whose limited view a stubbed profile uses. A body needs their full view (RM 3.10.1(13))."""
        used_files = {
            (subtype.p_specific_type or subtype).unit.filename
            for profile in self._stubbed_profiles
            for indication in profile.findall(ada.SubtypeIndication)
            if (subtype := indication.p_designated_type_decl) is not None
        }
        return [
            name.text
            for clause in self._root.f_prelude
            if isinstance(clause, ada.WithClause) and clause.f_has_limited.p_as_bool
            for name in clause.f_packages
            if (package := name.p_referenced_decl()) is not None and package.unit.filename in used_files
        ]

    def complete_body(self, declaration: ada.BasicDecl) -> None:
        """Add the missing completions to the existing body of `declaration`, and to the bodies nested in that."""
        body = declaration.p_body_part_for_decl() if isinstance(declaration, _PACKAGES + _PROTECTED_UNITS) else None
        if not isinstance(body, ada.PackageBody | ada.ProtectedBody):
            return
        require_valid_syntax(body)
        items = body.f_decls.f_decls
        self._version = body.p_language_version
        self._adds_boxes = any(map(has_box, items))
        if stubs := self._format_stubs(declaration):
            # The empty first argument gives a blank line that is not indented.
            self.rewrite.insert_after(
                items, "{}\n" * bool(len(items)) + "{}", *[""] * bool(len(items)), "\n\n".join(stubs)
            )
        for item in _iter_declarations(declaration):
            self.complete_body(item)

    def _format_stubs(self, owner: ada.BasicDecl) -> list[str]:
        # A full type must precede the bodies, which freeze it.
        items = sorted(_iter_declarations(owner), key=lambda item: not isinstance(item, ada.IncompleteTypeDecl))
        return [stub for item in items if (stub := self.format_stub(item))]

    def format_stub(self, declaration: ada.BasicDecl) -> str | None:
        """Return the completion of `declaration`; None if it has one or needs none."""
        defining_name = declaration.p_defining_name
        if defining_name is None or declaration.p_is_imported or _has_completion(declaration):
            return None
        name = defining_name.text
        match declaration:
            case ada.PackageDecl() | ada.GenericPackageDecl() | ada.ProtectedTypeDecl() | ada.SingleProtectedDecl():
                stubs, is_package = self._format_stubs(declaration), isinstance(declaration, _PACKAGES)
                if is_package and not stubs and not declaration.p_has_aspect("Elaborate_Body"):
                    return None
                items = "".join(f"\n{textwrap.indent(stub, self._step)}\n" for stub in stubs)
                return (
                    f"{'package' if is_package else 'protected'} body {name} is\n{items}{'\n' * bool(stubs)}end {name};"
                )
            case ada.TaskTypeDecl() | ada.SingleTaskDecl():
                return self._format_body(f"task body {name}", name)
            case ada.EntryDecl():
                spec = declaration.f_spec
                self._stubbed_profiles.append(spec)
                family = f" (for Entry_Index in {_copy_text(spec.f_family_type)})" if spec.f_family_type else ""
                parameters = f" {_copy_text(spec.f_entry_params)}" if spec.f_entry_params else ""
                return self._format_body(f"entry {name}{family}{parameters}\n{self._step}when True", name)
            case ada.SubpDecl():
                indicator = " ".join(declaration.f_overriding.text.split())
                return self._format_subprogram(declaration.f_subp_spec, name, indicator)
            case ada.GenericSubpDecl():
                return self._format_subprogram(declaration.f_subp_decl.f_subp_spec, name, "")
            case ada.IncompleteTypeDecl():
                discriminants = declaration.f_discriminants
                part = f" {_copy_text(discriminants)}" if isinstance(discriminants, ada.KnownDiscriminantPart) else ""
                is_tagged = isinstance(declaration, ada.IncompleteTaggedTypeDecl)
                return f"type {name}{part} is {'tagged ' * is_tagged}null record;"
        return None

    def _format_subprogram(self, spec: ada.SubpSpec, name: str, indicator: str) -> str:
        self._stubbed_profiles.append(spec)
        is_same_line = spec.parent_chain[1].sloc_range.start.line == spec.sloc_range.start.line
        header = (indicator + (" " if is_same_line else "\n")) * bool(indicator) + _copy_text(spec)
        if spec.f_subp_returns is None:
            return self._format_body(header, name)
        if self._version >= 2012:
            return self._format_body(header, name, f"return {self._format_raise(name, 'return ')};")
        # A function needs a return statement, and before Ada 2012 only a recursive call is valid for every type.
        arguments = ", ".join(formal.text for parameter in spec.p_params for formal in parameter.f_ids)
        call = name + f" ({arguments})" * bool(arguments)
        return self._format_body(header, name, f"{self._format_raise(name)};\nreturn {call};")

    def _format_raise(self, name: str, prefix: str = "") -> str:
        if self._version < 2005:
            return "raise Program_Error"
        message = f'"{name.replace('"', '""')} is not implemented"'
        separator = " " if len(prefix + message) < 44 else f"\n{self._step}"
        return f"raise Program_Error{separator}with {message}"

    def _format_body(self, header: str, name: str, statements: str | None = None) -> str:
        statements = textwrap.indent(statements or f"{self._format_raise(name)};", self._step)
        separator = "\n" if "\n" in header or len(header) > 66 else " "
        return f"{format_box(name) * self._adds_boxes}{header}{separator}is\nbegin\n{statements}\nend {name};"


def _has_completion(declaration: ada.BasicDecl) -> bool:
    if isinstance(declaration, ada.TaskTypeDecl | ada.ProtectedTypeDecl):
        return declaration.p_body_part_for_decl() is not None
    return declaration.p_next_part_for_decl() is not None
