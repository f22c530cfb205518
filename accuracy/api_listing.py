"""Checks adalyze against a YAML listing of Libadalang's Python API, and prints what is missing or different.

python accuracy/api_listing.py LISTING.yaml
"""

import argparse
import ast
import inspect
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import attrs
import yaml

import adalyze
from adalyze.lexer import token_kinds

# The label of each check, and whether it passed.
CheckResults = Iterator[tuple[str, bool]]
SIGNATURE_PATTERN = re.compile(r"(\w*)(\(.*?\))?(?: \(class method\)| -> .*)?")
# Parameters are compared by name, and by default value if the listing's default is a literal.
VARIADIC_KINDS = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


def is_signature_compatible(function: Any, listed_parameters: str) -> bool:
    """Return whether `function` accepts every call that `listed_parameters` allows, with the same defaults."""
    expected = ast.parse(f"def f{listed_parameters}: ...").body[0].args  # type: ignore[attr-defined]
    actual = [
        candidate
        for candidate in inspect.signature(function).parameters.values()
        if candidate.name != "self" and candidate.kind not in VARIADIC_KINDS
    ]
    if [parameter.name for parameter in actual[: len(expected.args)]] != [argument.arg for argument in expected.args]:
        return False
    optional = actual[len(expected.args) - len(expected.defaults) :]
    return all(parameter.default is not parameter.empty for parameter in optional) and all(
        parameter.default == default.value
        for parameter, default in zip(optional, expected.defaults, strict=False)
        if isinstance(default, ast.Constant)
    )


def check_member(owner: Any, entry: str) -> CheckResults:
    """Check the listing's `entry` against `owner`. Entries that are not signatures are skipped."""
    if match := SIGNATURE_PATTERN.fullmatch(entry):
        name, parameters = match.groups()
        label = f"{getattr(owner, '__name__', type(owner).__name__)}.{entry}"
        member = getattr(owner, name, None) if name else owner if isinstance(owner, type) else type(owner)
        if parameters:
            yield label, callable(member) and is_signature_compatible(member, parameters)
        else:
            yield label, hasattr(owner, name) and not inspect.isroutine(member)
        if name.startswith("p_") and member is not None:
            yield f"{label} has a docstring", bool(member.__doc__)


def check_nodes(listing: dict[str, Any]) -> CheckResults:
    fields: dict[str, list[str]] = {}
    for name, specification in listing["nodes"].items():
        node_class = getattr(adalyze, name, None)
        yield name, node_class is not None and bool(node_class.__doc__)
        if node_class is None:
            continue
        if base := specification.get("base"):
            yield f"{name} is a {base}", issubclass(node_class, getattr(adalyze, base))
        fields[name] = [*fields.get(base, []), *specification.get("fields", {})]
        if not specification.get("abstract"):
            yield (
                f"the order of {name}'s fields",
                list(getattr(node_class, "__match_args__", ()))[: len(fields[name])] == fields[name],
            )
        for field in (*fields[name], *specification.get("declares", {}), *specification.get("always_none", [])):
            yield from check_member(node_class, field)
        for variant in specification.get("variants", []):
            yield variant, issubclass(getattr(adalyze, variant, object), node_class)
        for entry in specification.get("properties", []):
            yield from check_member(node_class, entry)
    for name in listing["lists"]:
        yield name, issubclass(getattr(adalyze, name, object), adalyze.AdaList)


def check_values(listing: dict[str, Any]) -> CheckResults:
    for name, fields in listing["records"].items():
        yield name, [field.name for field in attrs.fields(getattr(adalyze, name))] == list(fields)
    rules = [f"{rule}_rule" for rule in listing["grammar_rules"]]
    for name, members in {**listing["enums"], "GrammarRule": rules}.items():
        for value in members:
            yield f"{name}.{value}", getattr(getattr(adalyze, name), value, None) == value
    for name in listing["exceptions"]:
        yield name, issubclass(getattr(adalyze, name, object), Exception)
    for name in listing["module"]:
        yield name, hasattr(adalyze, name)
    for kind in filter(str.isidentifier, listing["token_kinds"]):
        yield f"the token kind {kind}", kind in token_kinds.TOKEN_KIND_NAMES


def check_classes(listing: dict[str, Any]) -> CheckResults:
    """Check the members of the listed classes. Instance attributes are looked up on a sample instance."""
    example = str(Path(__file__).parents[1] / "projects" / "shapes" / "shapes.gpr")
    diagnostic = adalyze.AnalysisContext().get_from_buffer("broken.ads", "package").diagnostics[0]
    instances = {
        "App": adalyze.App(["-P", example]),
        "GPRProject": adalyze.GPRProject(example),
        "Diagnostic": diagnostic,
    }
    for name, entries in listing["classes"].items():
        for entry in entries:
            yield from check_member(instances.get(name) or getattr(adalyze, name), entry)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("listing", type=Path)
    listing = yaml.safe_load(parser.parse_args().listing.read_bytes())
    results = [*check_nodes(listing), *check_values(listing), *check_classes(listing)]
    failures = [label for label, passed in results if not passed]
    print(*failures, f"{len(results) - len(failures)} of {len(results)} checks pass", sep="\n")
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
