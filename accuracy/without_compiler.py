"""Compares the number of names that resolve with the bundled library and with GNAT's: `without_compiler.py CORPUS`."""

import os
import subprocess
import sys

import corpus


def count_resolved_names(project):
    import adalyze

    resolved_count = 0
    context = adalyze.open_project(project)
    is_bundled = "bundled" in context.get_from_provider("System", "unit_specification").filename
    assert is_bundled == (not os.environ["PATH"]), "the library in use is not the one to be measured"
    for unit in context.project_units():
        for name in unit.root.findall(adalyze.Identifier) if unit.root else []:
            try:
                resolved_count += name.p_xref() is not None
            except adalyze.PropertyError:
                pass
    return resolved_count


def main():
    if sys.argv[1] == "--count":
        return print(count_resolved_names(sys.argv[2]))
    command = [sys.executable, __file__, "--count", corpus.load_corpus(sys.argv[1]).write_project_file()]
    with_gnat, without_gnat = (
        int(subprocess.check_output(command, env=os.environ | overrides)) for overrides in ({}, {"PATH": ""})
    )
    print(f"{with_gnat} names resolve with GNAT's library, {without_gnat} without it: {without_gnat / with_gnat:.3%}")
    return int(without_gnat < 0.995 * with_gnat)


if __name__ == "__main__":
    sys.exit(main())
