#!/usr/bin/env python3
"""Compare p_find_all_references with GNAT's cross references, and with the inverse of p_xref.

The dispatching calls that it adds for an overriding subprogram are counted separately: neither oracle lists them.
"""

import argparse
import os
import sys
from collections import defaultdict

import corpus
import truth
from truth import Location

import adalyze


def get_last_name_part(name: adalyze.Name) -> adalyze.Name:
    name = name.f_name if isinstance(name, adalyze.DefiningName) else name
    return name.f_suffix if isinstance(name, adalyze.DottedName) else name


def get_location(name: adalyze.Name) -> Location:
    start = get_last_name_part(name).sloc_range.start
    return Location(os.path.basename(name.unit.filename), start.line, start.column)


def align_operator_location(location: Location, locations: set[Location] | dict[Location, set[Location]]) -> Location:
    """Return `location`, or the column before it if only that is in `locations`: GNAT may skip an operator's quote."""
    quote_location = location._replace(column=location.column - 1)
    return quote_location if location not in locations and quote_location in locations else location


def find_all_references(sources: corpus.Corpus) -> dict[Location, set[Location]]:
    context = adalyze.open_project(sources.write_project_file())
    units = [context.get_from_file(file) for file in sources.files]
    names, inverse = {}, defaultdict(set)
    for use in (use for unit in units for use in unit.root.findall(adalyze.BaseId)):
        if (name := use.p_xref()) is not None:
            names.setdefault(get_location(name), name)
            inverse[get_location(name)] |= {get_location(use)} - {get_location(name)}
    references_by_entity, dispatching_count = {}, 0
    for location, name in names.items():
        uses = [result.ref for result in name.p_find_all_references(units)]
        references_by_entity[location] = {
            get_location(use)
            for use in uses
            if get_location(use) in inverse[location] or not use.p_is_dispatching_call()
        }
        dispatching_count += len(uses) - len(references_by_entity[location])
    exact_count = sum(references_by_entity[location] == inverse[location] for location in references_by_entity)
    print(
        f"{sources.name}: the inverse of p_xref for {exact_count} of {len(references_by_entity)} entities,"
        f" and {dispatching_count} dispatching calls"
    )
    return references_by_entity


def score_corpus(sources: corpus.Corpus) -> float:
    """Return the percentage of entities with no missing reference and none that GNAT assigns to another entity."""
    references_by_entity = find_all_references(sources)
    # In a generic, GNAT may give one name a different target for each instance.
    targets = {reference.location: reference.targets for reference in truth.load_references(sources)}
    expected = defaultdict(set)
    for location, candidates in targets.items():
        if len(candidates) == 1:
            expected[candidates[0]].add(location)
    correct_count = 0
    for target, locations in expected.items():
        actual = references_by_entity.get(align_operator_location(target, references_by_entity), set())
        mismatches = [location for location in locations if align_operator_location(location, actual) not in actual]
        mismatches += [location for location in actual if target not in targets.get(location, [target])]
        correct_count += not mismatches
        if mismatches:
            print(f"  {target}: differs at {min(mismatches)}")
    print(
        f"{sources.name}: GNAT agrees for {correct_count} of {len(expected)} entities,"
        f" {correct_count / len(expected):.2%}"
    )
    return 100 * correct_count / len(expected)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", help=corpus.load_corpus.__doc__)
    parser.add_argument("--at-least", type=float, default=0, help="exit 1 below this percentage")
    options = parser.parse_args()
    return int(min([score_corpus(corpus.load_corpus(name)) for name in options.corpora]) < options.at_least)


if __name__ == "__main__":
    sys.exit(main())
