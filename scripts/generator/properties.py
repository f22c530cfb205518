"""The property functions under analysis/properties, parsed without importing them."""

import ast
from collections.abc import Iterator

import attrs

from generator.schema import ROOT

PROPERTIES_DIRECTORY = ROOT / "analysis" / "properties"


@attrs.frozen
class Parameter:
    name: str
    annotation: str
    default: str | None

    def __str__(self) -> str:
        return f"{self.name}: {self.annotation}" + (f" = {self.default}" if self.default else "")


@attrs.frozen
class Member:
    name: str
    #: "module.function", under analysis/properties.
    function: str
    is_method: bool
    parameters: list[Parameter]
    result: str
    doc: str
    #: Maps each name that the module imports to its source module.
    imports: dict[str, str]


def _format_annotation(expression: ast.expr | None, qualified_name: str, classes: set[str]) -> str:
    """Return the text of the annotation `expression`, with `nodes.Expr` unqualified to `Expr`."""
    if expression is None:
        raise SystemExit(f"{qualified_name}: every parameter and the result need an annotation")

    class Unqualify(ast.NodeTransformer):
        def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
            return ast.Name(node.attr) if node.attr in classes else node

    return ast.unparse(Unqualify().visit(expression)).strip("'")


def _iter_members(module: str, tree: ast.Module, classes: set[str]) -> Iterator[tuple[str, Member]]:
    imports = {
        alias.asname or alias.name: statement.module or ""
        for statement in ast.walk(tree)
        if isinstance(statement, ast.ImportFrom)
        for alias in statement.names
    }
    for function in tree.body:
        if not isinstance(function, ast.FunctionDef):
            continue
        for decorator in function.decorator_list:
            match decorator:
                case ast.Call(ast.Name("node_property" | "node_method" as decorator_name), [ast.Constant(str(name))]):
                    qualified_name = f"{module}.{function.name}"
                case _:
                    continue
            receiver, *arguments = function.args.args
            defaults = [None] * (len(arguments) - len(function.args.defaults)) + function.args.defaults
            parameters = [
                Parameter(
                    argument.arg,
                    _format_annotation(argument.annotation, qualified_name, classes),
                    default and ast.unparse(default),
                )
                for argument, default in zip(arguments, defaults, strict=True)
            ]
            if not (doc := ast.get_docstring(function)):
                raise SystemExit(f"{qualified_name}: a property needs a docstring")
            result = _format_annotation(function.returns, qualified_name, classes)
            member = Member(name, qualified_name, decorator_name == "node_method", parameters, result, doc, imports)
            for owner in _format_annotation(receiver.annotation, qualified_name, classes).split(" | "):
                if owner not in classes:
                    raise SystemExit(f"{qualified_name}: the first parameter must be of a node class, not {owner}")
                yield owner, member


def load_members(classes: set[str]) -> dict[str, list[Member]]:
    """Return the property members of each of `classes`, sorted by name."""
    members: dict[str, dict[str, Member]] = {name: {} for name in classes}
    for path in sorted(PROPERTIES_DIRECTORY.rglob("*.py")):
        module = ".".join(path.relative_to(PROPERTIES_DIRECTORY).with_suffix("").parts)
        for owner, member in _iter_members(module, ast.parse(path.read_bytes(), path), classes):
            existing = members[owner].setdefault(member.name, member)
            if existing is not member:
                raise SystemExit(
                    f"{owner}.{member.name} is defined twice: by {existing.function} and {member.function}"
                )
    return {
        owner: [members_by_name[name] for name in sorted(members_by_name)] for owner, members_by_name in members.items()
    }
