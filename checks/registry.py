"""Finds the built-in optional rules. Their modules are imported only when a selection needs one of them."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
lazy from pkgutil import iter_modules

import attrs

from adalyze.checks.rules import Rule

# Each package's name is also a group that selects all its rules, and so is the name of each module of lint/.
# Their subpackages hold no rules.
_RULE_PACKAGES = ("bugs", "lint")


@cache
def load_builtin_rules() -> dict[str, Rule]:
    """Return the rules that the modules of checks/bugs/ and checks/lint/ define, sorted by name."""
    rules: dict[str, Rule] = {}
    for package_name in _RULE_PACKAGES:
        spec = find_spec(f"{__package__}.{package_name}")
        for module in iter_modules(spec.submodule_search_locations or []) if spec else ():
            if module.ispkg:
                continue
            module_name = f"{__package__}.{package_name}.{module.name}"
            topics = [module.name.replace("_", "-")] if package_name == "lint" else []
            for value in vars(import_module(module_name)).values():
                if isinstance(value, Rule) and value.function.__module__ == module_name:
                    groups = tuple(dict.fromkeys((package_name, *topics, *value.groups)))
                    rules[value.name] = attrs.evolve(value, groups=groups)
    return dict(sorted(rules.items()))
