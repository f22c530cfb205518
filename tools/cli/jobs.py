"""Runs per-unit jobs for the commands, with a progress bar, and in several processes if the project is large."""

import atexit
import gc
from collections.abc import Callable, Iterator, Sequence

import click

from adalyze.analysis.context import AnalysisContext
from adalyze.analysis.unit import AnalysisUnit
from adalyze.tools.cli.output import iter_with_progress
lazy from adalyze.analysis.jobs import create_process_pool, run_per_unit

jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Use at most N processes. The default is one per core.",
)


def run_job[Result](
    context: AnalysisContext,
    job: Callable[[AnalysisUnit], Result],
    label: str,
    files: Sequence[str] | None = None,
    jobs: int | None = None,
) -> Iterator[Result]:
    """Yield the result of `job` for each of `files`, in order: see `run_per_unit`. `jobs` is the value of -j."""

    files = context.unit_provider.get_owned_files() if files is None else files
    atexit.register(gc.freeze)  # Avoids a garbage collection pass over all trees at interpreter exit.
    with create_process_pool(files, jobs) as pool:
        results = run_per_unit(context, job, files, pool)
        for _ in iter_with_progress(files, label):
            yield next(results)
