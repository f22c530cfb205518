"""Every property is referenced by a test, and raises no exception other than PropertyError."""

import random
import re
import runpy

import pytest
from contexts import EXAMPLE, ROOT, create_context

import adalyze


def test_each_property_is_referenced_by_a_test():
    classes = [adalyze.AdaNode]
    for node_class in classes:
        classes += node_class.__subclasses__()
    members = {name for node_class in classes for name in dir(node_class) if name.startswith("p_")}
    tested_names = {
        name for path in (ROOT / "tests").rglob("*.py") for name in re.findall(r"\bp_\w+", path.read_text("utf-8"))
    }
    assert members and sorted(members - tested_names) == []


@pytest.mark.parametrize("seed", (0, 3))
def test_mutated_code_raises_only_property_error(seed):
    tester = runpy.run_path(str(ROOT / "accuracy" / "every_property.py"))["PropertyTester"]()
    rng = random.Random(seed)
    sources = {path.name: re.findall(r"\w+|\W", path.read_text("utf-8")) for path in sorted(EXAMPLE.glob("src/*"))}
    for tokens in sources.values():
        for _ in range(seed * 2):
            tokens[rng.randrange(len(tokens))] = rng.choice(tokens)
    for unit in create_context({name: "".join(tokens) for name, tokens in sources.items()}).units:
        for node in unit.root.findall(adalyze.AdaNode):
            tester.evaluate_properties(node)
    assert tester.failures == {} and tester.call_counts.total() > 1000
