"""Mutate real files one token at a time, then parse, resolve and check each: `mutations.py PROJECT COUNT`.

Exits with 1 on any exception other than PropertyError, if the tokens do not reproduce the text, or if a mutation
exceeds the time limit.
"""

import argparse
import bisect
import random
import sys
import time
import traceback

import adalyze


def resolve_identifiers(unit):
    """Map the token index of each identifier in `unit` to the file name and token index of its declaration."""
    declarations = {}
    for name in unit.root.findall(adalyze.Identifier) if unit.root else []:
        try:
            declaration = name.p_xref()
        except adalyze.PropertyError:
            declaration = None
        declarations[name.token_start.index] = declaration and (
            declaration.unit.filename,
            declaration.token_start.index,
        )
    return declarations


def mutate_source(token_texts, tokens, mutation, index):
    token_texts = list(token_texts)
    current_index, next_index = tokens[index], tokens[min(index + 1, len(tokens) - 1)]
    if mutation == "drop":
        token_texts[current_index] = " "
    elif mutation == "double":
        token_texts[current_index] += " " + token_texts[current_index]
    elif mutation == "swap":
        token_texts[current_index], token_texts[next_index] = (
            f" {token_texts[next_index]} ",
            f" {token_texts[current_index]} ",
        )
    else:
        del token_texts[current_index:]
    return "".join(token_texts)


def count_unchanged_references(unit, before, after, dropped_index, statement):
    """Return how many names outside the mutated `statement` resolve as `before`, and their total count."""

    def shift_location(location):
        return location and (location[0], location[1] - (location[0] == unit.filename and location[1] > dropped_index))

    outside_indexes = [
        index for index, location in before.items() if location and not statement[0] <= index <= statement[1]
    ]
    return sum(
        after.get(index - (index > dropped_index)) == shift_location(before[index]) for index in outside_indexes
    ), len(outside_indexes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project")
    parser.add_argument("count", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--longest", type=int, default=1000, help="skip files with more lines than this")
    parser.add_argument("--seconds", type=float, default=2, help="the CPU time limit for one mutation")
    options = parser.parse_args()
    generator = random.Random(options.seed)
    context = adalyze.open_project(options.project)
    units = [unit for unit in context.project_units() if unit.root and unit.text.count("\n") <= options.longest]
    mutation_count = failure_count = unchanged_total = name_total = drop_count = recovered_drop_count = 0
    max_seconds = 0.0
    while mutation_count < options.count:
        unit = generator.choice(units)
        original, before = unit.text, resolve_identifiers(unit)
        token_texts = [token.text for token in unit.iter_tokens()]
        tokens = [position for position, token in enumerate(unit.iter_tokens()) if token.text and not token.is_trivia]
        statements = [(node.token_start.index, node.token_end.index) for node in unit.root.findall(adalyze.SimpleStmt)]
        for _ in range(min(10, options.count - mutation_count)):
            mutation, index = (
                generator.choice(["drop", "drop", "double", "swap", "cut"]),
                generator.randrange(len(tokens)),
            )
            text = mutate_source(token_texts, tokens, mutation, index)
            mutation_count += 1
            start_time = time.process_time()
            try:
                unit.reparse(text)
                assert "".join(token.text for token in unit.iter_tokens()) == text
                after = resolve_identifiers(unit)
                list(adalyze.check([unit]))
                max_seconds = max(max_seconds, time.process_time() - start_time)
                assert time.process_time() - start_time < options.seconds, "the mutation exceeded --seconds"
            except Exception:
                failure_count += 1
                print(f"{unit.filename}: {mutation} token {index}\n{traceback.format_exc(limit=-3)}")
                continue
            statement = statements[bisect.bisect_right(statements, (index, sys.maxsize)) - 1] if statements else (0, -1)
            if mutation == "drop" and statement[0] <= index <= statement[1]:
                unchanged_count, name_count = count_unchanged_references(unit, before, after, index, statement)
                unchanged_total, name_total, drop_count = (
                    unchanged_total + unchanged_count,
                    name_total + name_count,
                    drop_count + 1,
                )
                recovered_drop_count += unchanged_count >= 0.95 * name_count
        unit.reparse(original)
    print(f"{mutation_count} mutations, {failure_count} failures, the slowest {max_seconds:.2f} s")
    print(
        f"{drop_count} tokens dropped from statements:"
        f" {unchanged_total / max(1, name_total):.2%} of the other names resolve as before,"
    )
    print(f"and at least 95% of them after {recovered_drop_count / max(1, drop_count):.2%} of the drops")
    return int(failure_count > 0)


if __name__ == "__main__":
    sys.exit(main())
