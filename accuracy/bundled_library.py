"""Compare the bundled specs with the library of the installed GNAT.

For each unit that both have, compare the visible declarations by name, by profile (the names, modes, types and defaults
of the parameters, in order, and the result type) and by the order of the generic formals. A type is compared by its
simple name. The units of GNAT's library that are not bundled are listed too.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import adalyze
from adalyze.providers.base import SourceSettings
from adalyze.providers.predefined import Runtime, find_runtime
from adalyze.providers.units import read_unit_keys

type Signatures = dict[str, set[str]]


def format_name(name: Any) -> str:
    return "".join(name.text.lower().split())


def format_type(type_expr: Any) -> str:
    """Return the simple name of the first subtype of `type_expr`, so that subtypes and renamings compare equal."""
    if type_expr is None:
        return ""
    if isinstance(type_expr, adalyze.AnonymousType):
        return "access"
    declaration = type_expr.p_designated_type_decl
    base_type = declaration and declaration.p_base_subtype()
    return format_name(base_type.p_defining_name if base_type else type_expr)


def format_profile(spec: Any) -> str:
    parameters = (
        f"{format_name(name)}: {format_name(parameter.f_mode).removeprefix('in') and format_name(parameter.f_mode)}"
        f" {format_type(parameter.f_type_expr)}{' := ' * bool(parameter.f_default_expr)}"
        for parameter in spec.p_params
        for name in parameter.f_ids
    )
    return f"({'; '.join(parameters)}) {format_type(spec.f_subp_returns)}"


def iter_signatures(declaration: Any, prefix: str) -> Iterator[tuple[str, str]]:
    """Yield the qualified name and the signature of `declaration`, and of the visible declarations in it."""
    if not isinstance(declaration, adalyze.BasicDecl):
        return
    for defining_name in declaration.p_defining_names:
        name, signature, inner = prefix + format_name(defining_name), "", declaration
        if isinstance(declaration, adalyze.GenericDecl):
            formals = (item for item in declaration.f_formal_part.f_decls if isinstance(item, adalyze.BasicDecl))
            names = (format_name(formal_name) for formal in formals for formal_name in formal.p_defining_names)
            signature = f"generic ({', '.join(names)}) "
            is_package = isinstance(declaration, adalyze.GenericPackageDecl)
            inner = declaration.f_package_decl if is_package else declaration.f_subp_decl
        if spec := getattr(inner, "f_subp_spec", None):
            signature += format_profile(spec)
        elif isinstance(type_def := getattr(inner, "f_type_def", None), adalyze.EnumTypeDef):
            signature += f"({', '.join(map(format_name, type_def.f_enum_literals))})"
        yield name, signature
        if isinstance(inner, adalyze.BasePackageDecl):
            for child in inner.f_public_part.f_decls:
                yield from iter_signatures(child, name + ".")


def collect_signatures(context: Any, unit_name: str) -> Signatures:
    root = context.get_from_provider(unit_name, "unit_specification").root
    declaration = root.f_body.f_item
    if isinstance(declaration, adalyze.PackageRenamingDecl):
        declaration = declaration.p_final_renamed_package
    if isinstance(declaration, adalyze.GenericPackageInstantiation):
        declaration = declaration.p_designated_generic_decl.f_package_decl
    signatures: Signatures = {}
    for name, signature in iter_signatures(declaration, ""):
        relative_name = name.removeprefix(format_name(declaration.p_defining_name))
        signatures.setdefault(unit_name + relative_name, set()).add(signature)
    return signatures


def iter_differences(bundled: Signatures, installed: Signatures) -> Iterator[tuple[str, str]]:
    """Yield the kind and the description of the outcome for each declaration of `installed`."""
    for name, signatures in installed.items():
        for signature in sorted(signatures):
            if name not in bundled:
                yield "missing name", f"{name} {signature}"
            elif signature in bundled[name] or not signature:  # An instance has no profile of its own.
                yield "same", name
            else:
                kind = "formals" if signature.startswith("generic") else "profile"
                yield kind, f"{name} {signature}; bundled: {' | '.join(sorted(bundled[name] - signatures))}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="*", default=["ada", "gnat", "interfaces"], help="prefixes of unit names")
    parser.add_argument("--at-least", type=float, default=0, help="exit 1 below this percentage")
    options = parser.parse_args()
    runtimes = Runtime(), find_runtime()
    if runtimes[1].is_bundled:
        parser.error("no GNAT is on PATH")
    contexts = [adalyze.AnalysisContext(unit_provider=runtime) for runtime in runtimes]
    unit_names = [Path(path).stem.replace("-", ".") for path in runtimes[0].source_files()]
    counts: Counter[str] = Counter()
    for unit_name in unit_names:
        if unit_name.startswith(tuple(options.prefixes)) and runtimes[1].find(
            unit_name, adalyze.AnalysisUnitKind.unit_specification
        ):
            for kind, description in iter_differences(
                *(collect_signatures(context, unit_name) for context in contexts)
            ):
                counts[kind] += 1
                if kind != "same":
                    print(f"{kind}: {description}")
    for path in runtimes[1].source_files():
        for name, _ in read_unit_keys(path, SourceSettings()) if path.endswith(".ads") else ():
            if name.startswith(tuple(options.prefixes)) and name not in unit_names:
                print(f"not bundled: {name}")
    percentage = 100 * counts["same"] / max(1, counts.total())
    print(f"{percentage:.2f}% of {counts.total()} declarations of {runtimes[1].description} match: {dict(counts)}")
    return int(percentage < options.at_least)


if __name__ == "__main__":
    sys.exit(main())
