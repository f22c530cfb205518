"""Applies the built-in refactorings to a copy of some Ada sources, and verifies the results with GNAT.

Each unit that compiled before must still compile, and a second run must change nothing. Two refactorings find little to
change in clean code, so "casing" first converts a tenth of the identifiers to upper case, and "missing-with" first
removes one with clause from each body. Each parameter refactoring is applied sequentially to a seeded sample of
subprograms.
"""

import argparse
import random
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from renames import ProjectCopy

import adalyze

PROJECT_REFACTORINGS = {
    "unused-clauses": adalyze.remove_unused_clauses,
    "missing-with": adalyze.add_missing_withs,
    "expand-use": adalyze.expand_use_clauses,
    "named-arguments": adalyze.name_arguments,
    "casing": adalyze.spell_as_declared,
}
PARAMETER_REFACTORINGS = ["add-parameter", "remove-parameter", "reorder-parameters"]


def inject_defects(project_copy: ProjectCopy, fix: str, generator: random.Random) -> None:
    edit = project_copy.context.rewrite()
    for root in filter(None, (unit.root for unit in project_copy.context.project_units())):
        if fix == "casing":
            for name in root.findall(adalyze.Identifier):
                if generator.random() < 0.1 and not isinstance(name.parent, adalyze.DefiningName):
                    edit.replace(name, name.text.upper())
        elif fix == "missing-with" and root.unit.filename.endswith(".adb"):
            clauses = root.findall(adalyze.WithClause)
            for clause in generator.sample(clauses, min(1, len(clauses))):
                edit.remove(clause)
    edit.finish().write()


def run_project_refactoring(
    project_copy: ProjectCopy, fix: str, generator: random.Random, counts: Counter[str]
) -> None:
    inject_defects(project_copy, fix, generator)
    skipped: list[object] = []
    start = time.process_time()
    change = PROJECT_REFACTORINGS[fix](project_copy.context, on_skip=skipped.append)
    counts["seconds"] = round(time.process_time() - start)
    counts["edits"], counts["skipped"] = sum(map(len, change.edits.values())), len(skipped)
    print(*skipped, sep="\n", end="\n" * bool(skipped))
    change.write()
    counts["changed again"] = len(PROJECT_REFACTORINGS[fix](project_copy.context).filenames)


def create_refactoring(
    fix: str, name: adalyze.DefiningName, generator: random.Random
) -> Callable[..., adalyze.Change] | None:
    parameters = [item for spec in name.parent.p_params for item in spec.f_ids]
    names = [parameter.text for parameter in parameters]
    if fix == "add-parameter":
        declaration, value = generator.choice(
            [("Added : Boolean := False", None), ("Added : Standard.Integer", "1 + 2")]
        )
        return partial(
            adalyze.add_parameter, declaration=declaration, value=value, before=generator.choice([None, *names[1:]])
        )
    if fix == "reorder-parameters":
        # The first parameter is often the prefix of calls.
        order = names[:1] + names[:0:-1] if len(names) > 2 else names[::-1]
        return partial(adalyze.reorder_parameters, order=order) if len(names) > 1 else None
    body = name.p_all_parts()[-1].p_basic_decl
    used_names = {
        item.text.lower()
        for item in body.findall(adalyze.Identifier)
        if not isinstance(item.parent, adalyze.DefiningName | adalyze.PragmaArgumentAssoc)
    }
    unused_names = [item for item in names if item.lower() not in used_names and isinstance(body, adalyze.SubpBody)]
    return partial(adalyze.remove_parameter, parameter=generator.choice(unused_names)) if unused_names else None


def run_parameter_refactoring(
    project_copy: ProjectCopy, fix: str, count: int, generator: random.Random, counts: Counter[str]
) -> None:
    def get_subprogram_name(file: str, index: int) -> adalyze.DefiningName:
        return project_copy.context.get_from_file(file).root.findall(adalyze.SubpSpec)[index].f_subp_name

    subprograms = [
        (unit.filename, index)
        for unit in project_copy.context.project_units()
        for index, spec in enumerate(unit.root.findall(adalyze.SubpSpec) if unit.root else [])
        if spec.f_subp_name and spec.f_subp_name.p_xref() == spec.f_subp_name
    ]
    for file, index in generator.sample(subprograms, len(subprograms)):
        refactoring = create_refactoring(fix, get_subprogram_name(file, index), generator)
        if refactoring is None:
            continue
        try:
            refactoring(get_subprogram_name(file, index)).write()
        except adalyze.RefactoringError as error:
            counts["refused"] += 1
            print(f"{get_subprogram_name(file, index)}: {error.reasons[0]}")
        else:
            counts["accepted"] += 1
            try:
                counts["changed again"] += bool(refactoring(get_subprogram_name(file, index)))
            except adalyze.RefactoringError:
                pass  # The parameter has already been removed.
        if counts["accepted"] + counts["refused"] == count:
            break


def collect_compiler_errors(project_copy: ProjectCopy, file: str) -> str:
    for version in ("-gnat2012", "-gnat2022"):
        command = [
            "gcc",
            "-c",
            "-gnatc",
            "-gnatws",
            "-gnata",
            version,
            *project_copy.includes,
            project_copy.directory / file,
        ]
        result = subprocess.run(command, cwd=project_copy.work_directory, capture_output=True, encoding="latin-1")
        if not result.returncode:
            return ""
    return result.stderr[:400]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directories", nargs="+", type=Path)
    parser.add_argument(
        "--library", action="append", default=[], type=Path, help="the source directory of a dependency"
    )
    parser.add_argument("--fix", action="append", choices=[*PROJECT_REFACTORINGS, *PARAMETER_REFACTORINGS])
    parser.add_argument("--count", type=int, default=50, help="sample size for each parameter refactoring")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a directory in which to save each result")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work_directory:
        project_copy = ProjectCopy(options.directories, options.library, Path(work_directory))
        units = sorted(
            {
                body if (body := name[:-1] + "b") in project_copy.original_contents else name
                for name in project_copy.original_contents
            }
        )
        for fix in options.fix or [*PROJECT_REFACTORINGS, *PARAMETER_REFACTORINGS]:
            counts: Counter[str] = Counter({"changed again": 0})
            if fix in PROJECT_REFACTORINGS:
                run_project_refactoring(project_copy, fix, random.Random(options.seed), counts)
            else:
                run_parameter_refactoring(project_copy, fix, options.count, random.Random(options.seed), counts)
            errors_by_unit = {
                unit: message for unit in units if (message := collect_compiler_errors(project_copy, unit))
            }
            if options.keep:
                shutil.copytree(project_copy.directory, options.keep / fix, dirs_exist_ok=True)
            project_copy.restore_sources()
            regressions = {
                unit: message
                for unit, message in errors_by_unit.items()
                if not collect_compiler_errors(project_copy, unit)
            }
            print(*regressions.values(), sep="", end="")
            print(
                f"{fix}: {len(units) - len(errors_by_unit)} units compile,"
                f" {len(regressions)} no longer do; {dict(counts)}",
                flush=True,
            )


if __name__ == "__main__":
    main()
