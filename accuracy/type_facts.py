"""Compares parent types, overriding, object types, dispatching calls and static values with GNAT's.

    python accuracy/type_facts.py CORPUS [--every N]

Also checks that inverse properties agree, and counts the entry points that resolve.
Units that GNAT rejects are skipped.
"""

import argparse
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import corpus
import truth

import adalyze as lal

Location = tuple[str, int, int]
ENTITY_PATTERN = re.compile(r"""(\d+)(\D)(\d+)[* +]("[^"]+"|'.'|\w+)(\S*)(.*)""")
LINK_PATTERN = re.compile(r"([<{])(?:(?:(\d+)\|)?(\d+)\D(\d+)(\[[^>}]*)?|(\w+))[>}]")
CALL_PATTERN = re.compile(r"(?:(\d+)\|)?(\d+)([sR])(\d+)")


class Comparison:
    def __init__(self, sources: corpus.Corpus) -> None:
        self.sources = sources
        self.ali_directory = sources.work_directory / "ali"
        self.ali_directory.mkdir(exist_ok=True)
        directories, dependencies = sources.directories, sources.dependencies
        self.context = lal.AnalysisContext(unit_provider=lal.NamingConventionProvider(directories + dependencies))
        runtime = Path(subprocess.check_output(["gcc", "-print-file-name=adainclude"], text=True).strip())
        self.paths = {
            file.name: file
            for directory in [runtime, *dependencies, *directories]
            for file in directory.glob("*.ad[sb]")
        }
        self.files = {file.name: file for directory in directories for file in sorted(directory.glob("*.ad[sb]"))}
        self.results: dict[str, dict[object, str]] = defaultdict(dict)

    def iter_accepted_units(self, stride: int) -> Iterator[tuple[Path, str]]:
        """Yield every `stride`-th unit, if GNAT accepts it, with its .ali text."""
        units = [file for file in self.files.values() if file.suffix == ".adb" or f"{file.stem}.adb" not in self.files]
        for file in units[::stride]:
            ali = self.ali_directory / f"{file.stem}.ali"
            if not ali.exists():
                ali.write_text(truth.compile_file(self.sources, file), "latin-1")
            if text := ali.read_text("latin-1"):
                yield file, text

    def find_node(self, location: Location) -> lal.AdaNode | None:
        root = self.context.get_from_file(self.paths[location[0]]).root if location[0] in self.paths else None
        return root and root.lookup(lal.Sloc(*location[1:]))

    def find_declaration(self, location: Location) -> lal.BasicDecl | None:
        name = self.find_node(location)
        return (
            name.p_enclosing_defining_name.p_basic_decl if isinstance(name, lal.Name) and name.p_is_defining else None
        )

    def record_result(self, topic: str, key: object, agrees: bool, details: object = "") -> None:
        """Record a comparison for `key`. GNAT repeats a generic's records for each instance, so one match suffices."""
        if agrees or key not in self.results[topic]:
            self.results[topic][key] = "" if agrees else f"{key} {details}"

    def compare_ali(self, ali: str) -> None:
        files = [line.split()[1] for line in ali.splitlines() if line.startswith("D ")]
        section = ""
        for line in re.sub(r"\n\.", " ", ali).splitlines():
            if line.startswith("X "):
                section = line.split()[2]
            elif section and (entity := ENTITY_PATTERN.fullmatch(line)):
                location = (section, int(entity[1]), int(entity[3]))
                if section in self.files and (decl := self.find_declaration(location)):
                    self.compare_links(decl, location, LINK_PATTERN.findall(entity[5]), files)
                current_file = section
                for word in entity[6].split():
                    if file_switch := re.match(r"(\d+)\|", word):
                        current_file = files[int(file_switch[1]) - 1]
                    if (call := CALL_PATTERN.fullmatch(word)) and current_file in self.files:
                        self.compare_call((current_file, int(call[2]), int(call[4])), entity[4], call[3] == "R")

    def compare_links(
        self, decl: lal.BasicDecl, location: Location, links: list[tuple[str, ...]], files: list[str]
    ) -> None:
        has_base = False
        for bracket, file, line, column, _, standard in links:
            target = (files[int(file) - 1] if file else location[0], int(line or 0), int(column or 0))
            expected = decl.p_std_entity(standard) if standard else self.find_declaration(target)
            if expected is None:
                continue
            if bracket == "<" and isinstance(decl, lal.BaseTypeDecl) and _has_parent_links(decl):
                index = decl.p_full_view.p_index_type(0)
                if _get_type_name(expected) in (_get_canonical_name(decl), index and _get_type_name(index)):
                    continue
                actual = [parent for part in decl.p_all_parts() for parent in part.p_base_types()]
                self.record_result(
                    "parent types", (location, target), _get_type_name(expected) in map(_get_type_name, actual), actual
                )
            elif bracket == "<" and decl.p_is_subprogram:
                has_base = True
                bases = decl.p_base_subp_declarations()[:-1]
                self.record_result(
                    "overriding", location, _get_canonical_name(expected) in map(_get_canonical_name, bases), bases
                )
            elif (
                bracket == "{" and isinstance(decl, lal.ObjectDecl | lal.BaseFormalParamDecl) and decl.p_type_expression
            ):
                actual_type = decl.p_type_expression.p_designated_type_decl
                self.record_result(
                    "object types",
                    location,
                    bool(actual_type) and _get_type_name(actual_type) == _get_type_name(expected),
                    (actual_type, expected),
                )
        if not has_base and decl.p_is_subprogram and (bases := decl.p_base_subp_declarations()[:-1]):
            self.record_result("overriding", location, False, f"only adalyze reports {bases}")

    def compare_call(self, location: Location, spelling: str, dispatches: bool) -> None:
        name = self.find_node(location)
        if isinstance(name, lal.BaseId) and name.text.strip('"').lower() == spelling.strip('"').lower():
            actual = name.p_is_dispatching_call()
            self.record_result("calls", location, actual == dispatches, f"GNAT reports {dispatches}")
            if actual or dispatches:
                self.record_result("calls that either finds dispatching", location, actual == dispatches)

    def compare_values(self, spec: lal.AnalysisUnit) -> None:
        """Compare the static values of `spec` with GNAT's.

        Of two Compile_Time_Error pragmas, for `X = Value` and `X /= Value`, one triggers if GNAT can evaluate X.
        """
        item = (
            spec.root.f_body.f_item
            if isinstance(spec.root, lal.CompilationUnit) and spec.root.f_body.is_a(lal.LibraryItem)
            else None
        )
        if not isinstance(item, lal.PackageDecl) or not (expressions := list(_iter_scalar_expressions(item))):
            return
        unit = item.p_fully_qualified_name
        probe = self.ali_directory / f"{Path(spec.filename).stem}-probe.ads"
        if probe.stem != f"{unit.lower()}.probe".replace(".", "-"):
            return  # A variant for one platform, which GNAT does not find under the unit's name.
        start, end = f"private package {unit}.Probe is", f"end {unit}.Probe;"
        assertions = "".join(
            f"pragma Assert ({expression} = 0{'.0' * is_real});" for expression, is_real in expressions
        )
        operands = [
            test.f_left
            for test in self.context.get_from_buffer(probe, f"{start} {assertions} {end}").root.findall(lal.RelationOp)
        ]
        lines = [
            f'pragma Compile_Time_Error ({expr.text} {operator} {_format_value(expr, is_real)}, "{word}");'
            for expr, (_, is_real) in zip(operands, expressions, strict=True)
            for operator, word in (("=", "same"), ("/=", "other"))
        ]
        probe.write_text("\n".join([start, *lines, end]), "latin-1")
        command = [
            "gcc",
            "-c",
            "-gnatc",
            "-gnatws",
            *(f"-I{directory}" for directory in self.sources.search_path),
            probe.name,
        ]
        errors = subprocess.run(command, cwd=self.ali_directory, capture_output=True, encoding="latin-1").stderr
        matches = re.findall(r"-probe.ads:(\d+):\d+: (?:error: )?(same|other)$", errors, re.MULTILINE)
        gnat_results = {(int(line) - 2) // 2: word for line, word in matches}
        for index, expr in enumerate(operands):
            if index in gnat_results or expr.p_is_static_expr():
                agrees = gnat_results.get(index) == "same" and expr.p_is_static_expr()
                self.record_result("static values", expr.text, agrees, gnat_results.get(index, "not static for GNAT"))
            else:
                self.record_result("values that neither evaluates, and that resolve", expr.text, expr.p_resolve_names)

    def compare_inverses(self, units: list[lal.AnalysisUnit]) -> None:
        for kind, find_bases, find_derived in (
            (lal.TypeDecl, _collect_ancestors, lambda decl: decl.p_find_all_derived_types(units)),
            (
                lal.BasicDecl,
                lambda decl: decl.p_base_subp_declarations()[:-1],
                lambda decl: decl.p_find_all_overrides(units),
            ),
        ):
            decls = [decl for unit in units for decl in unit.root.findall(kind) if not decl.is_a(lal.GenericFormal)]
            decls = [
                candidate
                for candidate in decls
                if kind is lal.TypeDecl or (candidate.p_is_subprogram and candidate.p_canonical_part() is candidate)
            ]
            base_pairs = {
                (_get_canonical_name(base), _get_canonical_name(decl)) for decl in decls for base in find_bases(decl)
            }
            bases = {_get_canonical_name(decl) for decl in decls} | {base for base, _ in base_pairs}
            derived_pairs = {
                (base, _get_canonical_name(derived))
                for base in bases
                if base
                for derived in find_derived(base.p_basic_decl)
            }
            for pair in base_pairs | derived_pairs:
                self.record_result(
                    f"inverses of {kind.__name__}",
                    pair,
                    pair in base_pairs and pair in derived_pairs,
                    pair in base_pairs,
                )


def _get_canonical_name(decl: lal.BasicDecl) -> lal.AdaNode | None:
    name = decl.p_canonical_part().p_defining_name
    return name and name.p_get_uninstantiated_node


def _get_type_name(decl: lal.BasicDecl) -> lal.AdaNode | None:
    """Return the canonical specific type's name: GNAT records the type for some subtypes, and `T` for `T'Class`."""
    canonical = decl.p_canonical_type() if isinstance(decl, lal.BaseTypeDecl) else None
    return _get_canonical_name(canonical.p_specific_type if canonical else decl)


def _has_parent_links(decl: lal.BaseTypeDecl) -> bool:
    """Return whether the `<>` links of `decl` are parent types, and not an index type or a machine type."""
    parts = decl.p_all_parts()
    return any(
        part.find(lal.DerivedTypeDef) or part.find(lambda node: node.is_a(lal.ParentList) and len(node))
        for part in parts
    )


def _collect_ancestors(decl: lal.BaseTypeDecl) -> list[lal.BaseTypeDecl]:
    ancestors = [parent.p_canonical_type() for parent in decl.p_base_types()]
    for ancestor in ancestors:
        views = [part for part in ancestor.p_all_parts() if isinstance(part, lal.BaseTypeDecl)]
        ancestors += [parent.p_canonical_type() for view in views for parent in view.p_base_types()]
    return ancestors


def _format_value(expr: lal.Expr, is_real: bool) -> str:
    """Format the static value of `expr` as Ada text; 0 if adalyze cannot evaluate it, which counts as a mismatch."""
    value = Fraction(0)
    with suppress(lal.PropertyError):
        value = Fraction(expr.p_eval_as_real if is_real else expr.p_eval_as_int)
    return (
        f"(16#{value.numerator:X}.0# / 16#{value.denominator:X}.0#)".replace("16#-", "-16#")
        if is_real
        else f"({value})"
    )


def _iter_scalar_expressions(package: lal.PackageDecl) -> Iterator[tuple[str, bool]]:
    """Yield an expression for each scalar constant and bound in the visible part of `package`, and if it is real."""
    for decl in package.f_public_part.f_decls:
        if isinstance(decl, lal.PackageDecl):
            yield from _iter_scalar_expressions(decl)
        elif isinstance(decl, lal.NumberDecl):
            is_real = decl.f_expr.p_expression_type.p_is_real_type()
            yield from ((_get_full_name(name), is_real) for name in decl.p_defining_names)
        elif isinstance(decl, lal.ConcreteTypeDecl | lal.SubtypeDecl):
            yield from _create_numeric_expressions(
                decl, [f"{_get_full_name(decl)}'{bound}" for bound in ("First", "Last")]
            )
        elif isinstance(decl, lal.ObjectDecl) and decl.p_is_constant_object and decl.f_type_expr:
            yield from _create_numeric_expressions(
                decl.f_type_expr.p_designated_type_decl, list(map(_get_full_name, decl.p_defining_names))
            )


def _create_numeric_expressions(subtype: lal.BaseTypeDecl, values: list[str]) -> list[tuple[str, bool]]:
    if subtype.p_is_discrete_type():
        return [(f"{_get_full_name(subtype)}'Pos ({value})", False) for value in values]
    return [(value, True) for value in values if subtype.p_is_real_type()]


def _get_full_name(node: lal.BasicDecl | lal.DefiningName) -> str:
    return node.p_fully_qualified_name.removeprefix("Standard.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=corpus.load_corpus)
    parser.add_argument("--every", type=int, default=1)
    options = parser.parse_args()
    comparison = Comparison(options.corpus)
    units = []
    for file, ali in comparison.iter_accepted_units(options.every):
        comparison.compare_ali(ali)
        names = [name for name in dict.fromkeys([f"{file.stem}.ads", file.name]) if name in comparison.files]
        units += [comparison.context.get_from_file(comparison.files[name]) for name in names]
    for unit in units:
        if unit.filename.endswith(".ads"):
            comparison.compare_values(unit)
        for entry in unit.root.findall(lambda node: node.p_xref_entry_point):
            comparison.record_result("entry points that resolve", entry, entry.p_resolve_names)
    comparison.compare_inverses(units)
    for topic, results in comparison.results.items():
        mismatches = [result for result in results.values() if result]
        print(f"{topic}: {len(results) - len(mismatches)} of {len(results)}", *mismatches[:12], sep="\n    ")


if __name__ == "__main__":
    main()
