"""Merges the results of an aggregate project's sets, and labels those that not every set produces."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any

from adalyze.tools.cli.output import print_list
lazy from adalyze.tools.cli.workspace import ProjectSet


def merge_results[Item](
    groups: Sequence[tuple[ProjectSet, Iterable[Item]]], key: Callable[[Item], Hashable] = lambda item: item
) -> Iterator[tuple[Item, list[str]]]:
    """Yield each result of `groups` once, with the labels of the sets that produce it.

    A result has no labels if all the sets of each workspace member that produces it do.

    `key` identifies equal results. The results of a single set are streamed without buffering.
    """
    if len({project_set for project_set, _ in groups}) == 1:
        yield from ((item, []) for _, items in groups for item in items)
        return
    results_by_key: dict[Hashable, tuple[Item, dict[ProjectSet, None]]] = {}
    for project_set, items in groups:
        for item in items:
            results_by_key.setdefault(key(item), (item, {}))[1][project_set] = None
    set_counts = Counter(project_set.member_path for project_set in {project_set for project_set, _ in groups})
    for item, producers in results_by_key.values():
        producer_counts = Counter(project_set.member_path for project_set in producers)
        is_common = all(count == set_counts[member] for member, count in producer_counts.items())
        yield item, [] if is_common else list(dict.fromkeys(project_set.label for project_set in producers))


def format_set_suffix(labels: list[str]) -> str:
    return f" [{'; '.join(labels)}]" if labels else ""


def print_merged_results[Item](
    results: Iterable[tuple[Item, list[str]]],
    output_format: str,
    format_item: Callable[[Item], object],
    serialize_item: Callable[[Item], dict[str, Any]],
) -> int:
    return print_list(
        results,
        output_format,
        lambda result: f"{format_item(result[0])}{format_set_suffix(result[1])}",
        lambda result: serialize_item(result[0]) | ({"sets": result[1]} if result[1] else {}),
    )
