"""The public names, and the docstrings that mypyc drops."""

import ast
import textwrap

from generator.schema import ROOT


def collect_public_names() -> dict[str, str]:
    """Map each name that api/__init__.py exports, except the node classes, to its module without "adalyze."."""
    statements = ast.parse((ROOT / "api" / "__init__.py").read_bytes()).body
    return {
        alias.asname: statement.module.removeprefix("adalyze.")
        for statement in statements
        if isinstance(statement, ast.ImportFrom) and statement.module
        for alias in statement.names
        if alias.asname
    }


def generate_token_help() -> str:
    tree = ast.parse((ROOT / "syntax" / "token.py").read_bytes())
    token_class = next(node for node in tree.body if isinstance(node, ast.ClassDef) and node.name == "Token")
    members = [
        f"{member.name}\n{textwrap.indent(doc, '    ')}"
        for member in token_class.body
        if isinstance(member, ast.FunctionDef) and (doc := ast.get_docstring(member))
    ]
    text = "\n\n".join([ast.get_docstring(token_class) or "", *members])
    return f'"""The docstrings of Token, which compiling drops."""\nTOKEN_HELP = """{text}\n"""'
