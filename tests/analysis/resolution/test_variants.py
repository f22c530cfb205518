"""The discriminant of a positional aggregate selects the variant whose choices cover it."""

from contexts import create_context, get_unit
from hypothesis import given, settings, strategies as st

import adalyze

OTHERS = 3


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, OTHERS), min_size=1, max_size=6))
def test_aggregate_resolves_against_covering_variant(variant_by_decade):
    choices = {variant: [] for variant in range(OTHERS)}
    for decade, variant in enumerate(variant_by_decade):
        if variant != OTHERS:
            choices[variant].insert(0, f"{10 * decade} | {10 * decade + 1} .. {10 * decade + 9}")
    variants = [f"when {' | '.join(ranges)} => F{index} : T{index};" for index, ranges in choices.items() if ranges]
    values = [value for decade in range(len(variant_by_decade)) for value in (10 * decade, 10 * decade + 9)]
    lines = [
        *(f"type T{index} is (Item);" for index in range(OTHERS + 1)),
        f"type R (D : Integer) is record case D is {' '.join(variants)} when others => F : T3; end case; end record;",
        *(f"V{value} : R := ({value}, Item);" for value in values),
    ]
    context = create_context({"p.ads": "package P is " + "\n".join(lines) + " end P;"})
    aggregates = get_unit(context, "p.ads").root.findall(adalyze.Aggregate)
    literal_lines = [aggregate.f_assocs[1].f_r_expr.p_xref().sloc_range.start.line for aggregate in aggregates]
    assert literal_lines == [variant_by_decade[value // 10] + 1 for value in values]
