"""Compares the unused-name warnings with those of `gcc -gnatwu`, and verifies the additional ones by compilation.

python accuracy/unused.py PROJECT

A warning that GNAT does not report is a true positive if, after removal of the reported item, GNAT still accepts the
file and the files of its body, subunits and children. A declaration is removed by renaming it.
"""

import argparse
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import adalyze


def collect_compiler_messages(file, directories, work_directory):
    """Return GNAT's messages for `file`, or None if GNAT rejects it."""
    command = [
        "gcc",
        "-c",
        "-gnatc",
        "-gnatwu",
        "-gnata",
        "-I-",
        f"-I{work_directory}",
        *(f"-I{directory}" for directory in directories),
    ]
    result = subprocess.run([*command, str(file)], cwd=work_directory, capture_output=True, text=True, errors="replace")
    return None if result.returncode else result.stderr


def remove_unused_item(context, finding):
    """Remove the item that `finding` reports, and return the new contents of each changed file."""
    unit = context.get_from_file(finding.filename)
    edit = context.rewrite()
    if finding.rule in ("unused-with", "unused-use"):
        for located_item in (finding, *finding.notes):
            name = unit.root.lookup(located_item.sloc_range.start)
            while isinstance(name.parent, adalyze.Name):
                name = name.parent
            edit.remove(name if len(name.parent) > 1 else name.parent.parent)
    else:
        name = unit.root.lookup(finding.sloc_range.start).parent
        for part in name.p_all_parts():
            edit.replace(part, "Gone")
            if end_name := getattr(part.p_basic_decl, "f_end_name", None):
                edit.replace(end_name, "Gone")
    original_texts = {loaded_unit: loaded_unit.text for loaded_unit in context.units}
    edit.finish().apply()
    texts = {
        loaded_unit: loaded_unit.encode() for loaded_unit, text in original_texts.items() if loaded_unit.text != text
    }
    for loaded_unit in texts:
        loaded_unit.reparse()
    return {Path(loaded_unit.filename).name: text for loaded_unit, text in texts.items()}


def main(project):
    context = adalyze.open_project(project)
    files = [Path(file) for file in context.unit_provider.source_files()]
    directories = list(dict.fromkeys(file.parent for file in files))
    messages, counts = {}, Counter()

    def get_messages(file):
        if file not in messages:
            with tempfile.TemporaryDirectory() as work_directory:
                messages[file] = collect_compiler_messages(file, directories, work_directory)
        return messages[file]

    for finding in adalyze.check(context):
        file = Path(finding.filename)
        related_files = [
            source_file for source_file in files if re.match(rf"{re.escape(file.stem)}[-.]", source_file.name)
        ]
        main_file = file.with_suffix(".adb") if file.with_suffix(".adb") in related_files else file
        if finding.severity != "warning" or get_messages(main_file) is None:
            continue
        outcome = "as GNAT"
        if f"{file.name}:{finding.sloc_range.start.line}:" not in get_messages(main_file):
            with tempfile.TemporaryDirectory() as work_directory:
                for name, text in remove_unused_item(context, finding).items():
                    Path(work_directory, name).write_bytes(text)
                compiled_files = [source_file for source_file in related_files if get_messages(source_file) is not None]
                compiled_files = [
                    Path(work_directory, source_file.name)
                    if Path(work_directory, source_file.name).exists()
                    else source_file
                    for source_file in compiled_files
                ]
                is_confirmed = all(
                    collect_compiler_messages(source_file, directories, work_directory) is not None
                    for source_file in compiled_files
                )
            outcome = "confirmed" if is_confirmed else "NOT CONFIRMED"
            print(outcome, finding)
        counts[outcome] += 1
    print(dict(counts))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project")
    main(parser.parse_args().project)
