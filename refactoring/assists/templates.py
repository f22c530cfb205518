"""Templates that copy an expression with substitutions, which apply to that copy only."""

import re
import textwrap
from collections.abc import Mapping

import adalyze as ada
from adalyze.refactoring.assists.common import iter_nodes
from adalyze.refactoring.fixes.common import find_declaration, get_simple_name, is_direct_name


class TemplateBuilder:
    """Builds template text whose numbered placeholders refer to `fillers`.

    With `expands_names`, a copied name of a declaration in a package specification is prefixed by that package.
    """

    def __init__(self, expands_names: bool = False) -> None:
        self.fillers: list[ada.AdaNode] = []
        self._expands_names = expands_names
        #: The library units that the expanded names need.
        self.unit_names: set[str] = set()
        #: The operators that are copied as text, so that `Change.verify` does not compare their bindings.
        self.untraced_operators: list[ada.Op] = []

    def add_filler(self, node: ada.AdaNode) -> str:
        """Return a placeholder for `node`."""
        self.fillers.append(node)
        return f"{{{len(self.fillers) - 1}}}"

    def move_expression(self, expression: ada.AdaNode) -> str:
        """Return a template for `expression`, which has no edits of its own."""
        return self.copy_expression(expression) if self._expands_names else self.add_filler(expression)

    def copy_expression(self, expression: ada.AdaNode, substitutions: Mapping[ada.AdaNode, str] = frozendict()) -> str:
        """Return a template for `expression`, in which the names in `substitutions` are replaced.

        The other names are placeholders, so that `Change.verify` compares their bindings.
        """
        names = {name.sloc_range.start: name for name in iter_nodes([expression], ada.BaseId) if name.text}
        pieces = []
        for token in expression.tokens:
            name = names.get(token.sloc_range.start)
            if name is None or name.token_end != token:
                pieces.append(re.sub(r"\r\n?", "\n", token.text).replace("{", "{{").replace("}", "}}"))
            elif isinstance(name, ada.Op):
                # As a placeholder, the operator would hide its precedence from the placeholders of its operands.
                pieces.append(token.text)
                self.untraced_operators.append(name)
            else:
                pieces.append(substitutions.get(name) or self._format_prefix(name) + self.add_filler(name))
        return _reindent_copy("".join(pieces), expression)

    def _format_prefix(self, name: ada.BaseId) -> str:
        target = find_declaration(name) if self._expands_names and isinstance(name, ada.Identifier) else None
        if target is None or target.unit == target.p_standard_unit:
            return ""
        declaration = target.p_basic_decl
        if declaration.p_is_compilation_unit_root:
            self.unit_names.add(target.p_fully_qualified_name)
            return target.p_fully_qualified_name.removesuffix(get_simple_name(target).text) * is_direct_name(name)
        owner = declaration.p_enum_type if isinstance(declaration, ada.EnumLiteralDecl) else declaration
        package = (owner or declaration).parent_chain[3:4]
        if not is_direct_name(name) or not package or not isinstance(package[0], ada.PackageDecl):
            return ""
        if (unit := target.p_enclosing_compilation_unit) and unit.p_decl:
            self.unit_names.add(unit.p_decl.p_fully_qualified_name)
        return f"{package[0].p_fully_qualified_name}."


def _reindent_copy(template: str, expression: ada.AdaNode) -> str:
    """Join the lines of `template` if a line length limit breaks them again, else indent them as continuations."""
    first_line, *other_lines = template.split("\n")
    unit = expression.unit
    has_limit = unit.context.unit_provider.settings_for(unit.filename).max_line_length is not None
    if has_limit and not any(token.kind == "Comment" for token in expression.tokens):
        return " ".join(filter(None, (line.strip() for line in (first_line, *other_lines))))
    continuation = textwrap.indent(textwrap.dedent("\n".join(other_lines)), "  ")
    return "\n".join([first_line, continuation]) if other_lines else first_line
