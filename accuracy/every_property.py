"""Evaluates every argument-free property on every node of a project, and checks the links between declaration parts.

    python accuracy/every_property.py PROJECT [--folder DIRECTORY]... [--every N] [--skip PROPERTY]...

Any exception other than a documented one is a failure. Prints the failures, the PropertyError messages and the slowest
properties. --folder selects the files in DIRECTORY, and --every selects every Nth file.
"""

import argparse
import inspect
import re
import sys
import time
import traceback
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import adalyze
from adalyze.syntax.wrapping import get_rebindings


@cache
def collect_properties(node_class: type) -> list[tuple[str, bool]]:
    """Return the name of each argument-free property of `node_class`, and whether it is a method."""
    properties = []
    for name, member in inspect.getmembers(node_class):
        if name.startswith("p_") or name == "doc_name":
            parameters = list(inspect.signature(member).parameters.values())[1:] if callable(member) else []
            if all(parameter.default is not parameter.empty for parameter in parameters):
                properties.append((name, callable(member)))
    return properties


class PropertyTester:
    def __init__(self, skipped_properties: Sequence[str] = ()) -> None:
        self.skipped_properties = skipped_properties
        self.call_counts: Counter[str] = Counter()
        self.seconds: dict[str, float] = {}
        self.property_errors: Counter[str] = Counter()
        self.failures: dict[str, str] = {}
        self.link_count = 0
        self.visited_nodes: set[adalyze.AdaNode] = set()

    def evaluate_properties(self, node: adalyze.AdaNode, depth: int = 0) -> None:
        """Evaluate the properties of `node`, and recurse into results that are synthetic or have rebindings."""
        results = []
        for name, is_method in collect_properties(type(node)):
            if name in self.skipped_properties:
                continue
            start = time.perf_counter()
            try:
                result = getattr(node, name)
                result = result() if is_method else result
                results += result[:3] if isinstance(result, list) else [result]
            except (adalyze.PropertyError, adalyze.PreconditionFailure) as error:
                self.property_errors[
                    name + ": " + re.sub(r"'.*'|\".*\"", "X", str(error).rpartition(">: ")[2])[:70]
                ] += 1
            except Exception:
                self.failures.setdefault(f"{name} of {node.kind_name}", f"{node!r}\n{traceback.format_exc(-2)}")
            self.seconds[name] = self.seconds.get(name, 0) + time.perf_counter() - start
            self.call_counts[name] += 1
        for result in results if depth < 2 else []:
            is_outside_tree = isinstance(result, adalyze.AdaNode) and (
                result.is_synthetic or get_rebindings(result) is not None
            )
            if is_outside_tree and result not in self.visited_nodes:
                self.visited_nodes.add(result)
                self.evaluate_properties(result, depth + 1)

    def check_parts(self, name: adalyze.DefiningName) -> None:
        """Check that the next and previous parts of `name` link back to it.

        Accept statements are exempt: an entry can have several, so none of them is its next part.
        """
        next_part, previous_part = name.p_next_part(), name.p_previous_part()
        self.link_count += bool(next_part) + bool(previous_part)
        is_in_accept_statement = any(parent.is_a(adalyze.AcceptStmt) for parent in name.parents()[:7])
        if next_part and next_part.p_previous_part() is not name:
            self.failures[f"the next part of {name!r}"] = "does not link back"
        if previous_part and not is_in_accept_statement and previous_part.p_next_part() is not name:
            self.failures[f"the previous part of {name!r}"] = "does not link back"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project")
    parser.add_argument("--folder", metavar="DIRECTORY", type=Path, action="append")
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--skip", action="append", default=[])
    options = parser.parse_args()
    units = adalyze.open_project(options.project).project_units()
    roots = [unit.root for unit in units if not options.folder or Path(unit.filename).parent in options.folder]
    tester = PropertyTester(options.skip)
    for root in filter(None, roots[:: options.every]):
        for node in (root, *root.findall(adalyze.AdaNode)):
            tester.evaluate_properties(node)
            if isinstance(node, adalyze.DefiningName):
                tester.check_parts(node)
    for subject, details in tester.failures.items():
        print("FAILURE", subject, details)
    for reason, count in tester.property_errors.most_common(25):
        print(f"{count:9} {reason}")
    for name in sorted(tester.call_counts, key=lambda name: -tester.seconds[name] / tester.call_counts[name])[:20]:
        call_count = tester.call_counts[name]
        print(f"{tester.seconds[name] / call_count * 1e6:9.0f} µs  {name} ({call_count} calls)")
    print(
        f"{tester.call_counts.total()} calls, {tester.link_count} links between parts, {len(tester.failures)} failures"
    )
    sys.exit(bool(tester.failures))


if __name__ == "__main__":
    main()
