"""Imports the checkout on Python 3.14, the latest version that atheris supports.

The package uses two features of Python 3.15. A `lazy import` runs after the module that has it, and `frozendict` is a
hashable dictionary.
"""

import ast
import builtins
import importlib.util
import re
import sys
from pathlib import Path

import atheris

ROOT = Path(__file__).resolve().parents[2]
LAZY_MARKER = "__lazy_import__"


class FrozenDictionary(dict):
    def __hash__(self):
        return hash(frozenset(self.items()))


class LazyNames(dict):
    """The built-in names of one module, with its lazy imports. `statements` has the import that binds each name."""

    def __init__(self, module):
        super().__init__(vars(builtins), frozendict=FrozenDictionary, **{LAZY_MARKER: False})
        self.module, self.statements = module, {}

    def __missing__(self, name):
        exec(compile(ast.Module([self.statements[name]]), self.module.__file__, "exec"), vars(self.module))
        return vars(self.module)[name]

    def get_attribute(self, name):
        if name not in self.statements:
            raise AttributeError(name)
        return self[name]

    def add_imports(self, statement):
        for alias in statement.names:
            single_import = ast.copy_location(statement.__replace__(names=[alias]), statement)
            self.statements[alias.asname or alias.name.partition(".")[0]] = single_import


class CheckoutImporter:
    """The finder and loader of `adalyze`. It instruments the modules whose names start with one of `prefixes`."""

    def __init__(self, prefixes):
        self.prefixes = prefixes

    def find_spec(self, name, path, target=None):
        package, *parts = name.split(".")
        if package != "adalyze":
            return None
        is_api = not parts or not (ROOT / parts[0]).is_dir()
        base = ROOT.joinpath("api" if is_api else "", *parts)
        file = base / "__init__.py" if base.is_dir() else base.with_suffix(".py")
        if not file.is_file():
            return None
        locations = [str(base)] if base.is_dir() else None
        return importlib.util.spec_from_file_location(name, file, loader=self, submodule_search_locations=locations)

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        source = Path(module.__file__).read_text()
        tree = ast.parse(re.sub(r"(?m)^lazy ", f"if {LAZY_MARKER}: ", source))
        names = LazyNames(module)
        for statement in tree.body:
            if isinstance(statement, ast.If) and getattr(statement.test, "id", None) == LAZY_MARKER:
                names.add_imports(statement.body[0])
        vars(module).update(__builtins__=names, __getattr__=names.get_attribute)
        code = compile(tree, module.__file__, "exec")
        is_instrumented = module.__name__.removeprefix("adalyze.").startswith(self.prefixes)
        exec(atheris.patch_code(code, True) if is_instrumented else code, vars(module))


def install_importer(instrumented_prefixes):
    sys.meta_path.insert(0, CheckoutImporter(instrumented_prefixes))
