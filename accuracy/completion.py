"""Measures how often completion proposes the original name after that name is truncated to its first letters.

    python accuracy/completion.py PROJECT [--places 1000] [--seed 1] [--letters 2] [--unfinished]

The locations are sampled from the project's identifiers that refer to a declaration or name an attribute. With
--unfinished, the rest of the line is removed too, as if it had not been typed yet.
"""

import argparse
import random
import re
import statistics
from collections import defaultdict

import adalyze
from adalyze.analysis.core.resolution.references import find_defining_name
from adalyze.analysis.editing.completion import complete
from adalyze.syntax.wrapping import unwrap


def sample_identifiers(context: adalyze.AnalysisContext, count: int, seed: int) -> dict[str, list[tuple[int, int]]]:
    names = [name for unit in context.project_units() if unit.root for name in unit.root.findall(adalyze.Identifier)]
    random.Random(seed).shuffle(names)
    spans_by_file = defaultdict(list)
    for name in names:
        is_attribute = unwrap(name).parent.f_attribute is unwrap(name)
        if count and not find_defining_name(unwrap(name)).is_present and (is_attribute or name.p_xref()):
            spans_by_file[name.unit.filename].append(unwrap(name).span)
            count -= 1
    return spans_by_file


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project")
    parser.add_argument("--places", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--letters", type=int, default=2)
    parser.add_argument("--unfinished", action="store_true")
    options = parser.parse_args()
    context = adalyze.open_project(options.project)
    ranks, sample_count = [], 0
    for filename, spans in sorted(sample_identifiers(context, options.places, options.seed).items()):
        text = context.get_from_file(filename).text
        for start, end in spans:
            cursor = min(end, start + options.letters)
            remaining_text = re.sub(r"^[^\r\n]*", "", text[end:]) if options.unfinished else text[end:]
            unit = context.get_from_buffer(filename, text[:cursor] + remaining_text)
            labels = [proposal.label.lower().partition(".")[0] for proposal in complete(unit, cursor).proposals]
            sample_count += 1
            if text[start:end].lower() in labels:
                ranks.append(labels.index(text[start:end].lower()) + 1)
            else:
                line = text.count("\n", 0, start) + 1
                print(f"{filename}:{line}: {text[start:end]} is not among {len(labels)} proposals")
        context.get_from_file(filename, reparse=True)
    print(f"proposed at {len(ranks)} of {sample_count} locations ({len(ranks) / sample_count:.1%})")
    top_five_count = sum(rank <= 5 for rank in ranks)
    print(f"median rank {statistics.median(ranks)}; in the first five at {top_five_count / sample_count:.1%}")


if __name__ == "__main__":
    main()
