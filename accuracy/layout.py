"""Compares the layouts of the types in some specifications with the output of `gcc -gnatR3j`, which is cached.

A type has a static size if GNAT reports its size or object size as a number. It counts as covered if every number that
GNAT reports for it has a value. Exits with 1 if a value is wrong.
"""

import argparse
import hashlib
import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from corpus import Corpus, load_corpus

import adalyze
from adalyze.analysis.type_layout import TypeLayout, get_type_layout

# The source locations of a declaration and of the instantiations that contain it, innermost first.
LocationChain = tuple[str, ...]


def read_gnat_report(corpus: Corpus, spec: Path) -> list[dict[str, Any]]:
    """Return GNAT's entries for the unit of `spec`; none if it does not compile."""
    directory = corpus.work_directory / "layout"
    directory.mkdir(exist_ok=True)
    cache_file = directory / f"{spec.stem}-{hashlib.sha256(spec.read_bytes()).hexdigest()[:12]}.json"
    if not cache_file.exists():
        source = body if (body := spec.with_suffix(".adb")).exists() else spec
        command = ["gcc", "-c", "-fsyntax-only", "-gnatR3j", "-gnatws", *(f"-I{path}" for path in corpus.search_path)]
        result = subprocess.run([*command, source], cwd=directory, capture_output=True, text=True, check=False)
        if result.returncode:
            print(f"{source}: GNAT failed: {result.stderr.partition('\n')[0]}", file=sys.stderr)
        cache_file.write_text("" if result.returncode else result.stdout)
    # The report as a whole is not valid JSON: the entries of subprograms, tasks and protected types are malformed.
    entries = re.findall(r"(?ms)^\{\n(?:(?!^\{).)*?^\}", cache_file.read_text())
    return [json.loads(entry) for entry in entries if '"Alignment"' in entry]


def iter_type_declarations(
    root: adalyze.AdaNode, instantiations: LocationChain = ()
) -> Iterator[tuple[LocationChain, adalyze.BaseTypeDecl]]:
    for node in root.findall((adalyze.BaseTypeDecl, adalyze.GenericPackageInstantiation)):
        if node.f_name is None:
            continue
        start = node.f_name.sloc_range.start
        if isinstance(node, adalyze.BaseTypeDecl):
            yield (f"{Path(node.unit.filename).name}:{start.line}:{start.column}", *instantiations), node
        elif generic := node.p_designated_generic_decl:
            location = f"{Path(node.unit.filename).name}:{start.line}"
            yield from iter_type_declarations(generic, (location, *instantiations))


def parse_location_chain(text: str) -> LocationChain:
    declaration, *instantiations = re.findall(r"[\w.-]+:\d+:\d+", text)
    return declaration, *(location.rpartition(":")[0] for location in instantiations)


def iter_gnat_components(entry: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for component in entry.get("record", []):
        if not re.fullmatch(r"_\w+|V\d+s", component["name"]):  # Tags and other implicit components.
            yield component
    for variant in entry.get("variant", []):
        yield from iter_gnat_components(variant)


def find_maximum(expression: Any) -> int | None:
    """Return the value of a size expression: for a choice between variants, the greatest. None if it is not static."""
    if isinstance(expression, dict) and expression["code"] == "?<>":
        left, right = map(find_maximum, expression["operands"][1:])
        return None if left is None or right is None else max(left, right)
    return expression if isinstance(expression, int) else None


def iter_value_pairs(entry: dict[str, Any], layout: TypeLayout) -> Iterator[tuple[str, int | None, int | None]]:
    """Yield the name, GNAT's value and adalyze's value of each attribute in `entry`."""
    yield "size", find_maximum(entry.get("Value_Size", entry.get("Size"))), layout.size
    yield "object_size", find_maximum(entry.get("Object_Size", entry.get("Size"))), layout.object_size
    yield "alignment", find_maximum(entry.get("Alignment")), layout.alignment
    yield "component_size", find_maximum(entry.get("Component_Size")), layout.component_size
    components = {component.name.lower(): component for component in layout.components}
    for expected in iter_gnat_components(entry):
        if actual := components.get(expected["name"].lower()):
            for key in ("Position", "First_Bit", "Size") if isinstance(expected["Position"], int) else ("Size",):
                value = expected[key] if isinstance(expected[key], int) else None
                yield f"{actual.name}'{key}", value, getattr(actual, key.lower())


def measure_corpus(corpus: Corpus, step: int, is_verbose: bool) -> Counter[str]:
    context = adalyze.open_project(corpus.write_project_file(), print_errors=False)
    counts: Counter[str] = Counter()
    for spec in [file for file in corpus.files if file.suffix == ".ads"][::step]:
        entries = read_gnat_report(corpus, spec)
        root = context.get_from_file(str(spec)).root
        declarations = dict(iter_type_declarations(root)) if entries and root else {}
        for entry in entries:
            decl = declarations.get(parse_location_chain(entry["location"]))
            if decl is None or entry["name"].rpartition(".")[2].lower() != decl.f_name.text.lower():
                continue  # An object, or a type of a body or of the compiler.
            is_static = isinstance(entry.get("Size", entry.get("Object_Size")), int)
            counts["static"] += is_static
            try:
                pairs = list(iter_value_pairs(entry, get_type_layout(decl)))
            except adalyze.PropertyError as error:
                if is_verbose and is_static:
                    print(f"unknown: {entry['name']}: {error}")
                continue
            wrong = [pair for pair in pairs if None not in pair and pair[1] != pair[2]]
            missing = [name for name, expected, actual in pairs if expected is not None and actual is None]
            counts["values"] += sum(None not in pair for pair in pairs)
            counts["wrong"] += len(wrong)
            counts["covered"] += is_static and not missing
            if wrong:
                print(f"wrong (attribute, GNAT, adalyze): {entry['name']} {entry['location']}: {wrong[:4]}")
            if is_verbose and is_static and missing:
                print(f"missing: {entry['name']}: {missing}")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", metavar="CORPUS", help="a library name or DIRECTORY[:DIRECTORY...]")
    parser.add_argument("--step", type=int, default=1, metavar="N", help="measure every Nth specification")
    parser.add_argument("--at-least", type=float, default=0, metavar="PERCENT", help="the required coverage")
    parser.add_argument("--verbose", action="store_true", help="list the types that are not covered")
    options = parser.parse_args()
    has_failed = False
    for name in options.corpora:
        counts = measure_corpus(load_corpus(name), options.step, options.verbose)
        percentage = 100 * counts["covered"] / max(counts["static"], 1)
        print(
            f"{name}: {counts['covered']} of {counts['static']} types of static size ({percentage:.1f}%), "
            f"{counts['wrong']} wrong of {counts['values']} values"
        )
        has_failed |= counts["wrong"] > 0 or percentage < options.at_least
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
