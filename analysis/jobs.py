"""Running a job on every unit of a project, in this process or on an executor, in bounded memory."""

import gc
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import repeat
from typing import Any
lazy import multiprocessing
lazy import pickle
lazy import signal
lazy from concurrent.futures import Executor, ProcessPoolExecutor

from adalyze.analysis.context import AnalysisContext, get_program
from adalyze.analysis.queries.model import get_compilation_units, is_body_unit
from adalyze.analysis.queries.overlays import take_snapshot
from adalyze.analysis.unit import AnalysisUnit
from adalyze.syntax.tree import Tree
from adalyze.syntax.wrapping import get_tree

# The minimum amount of source, in bytes, that justifies starting a worker process.
MIN_SOURCE_SIZE_PER_PROCESS = 400_000
# After this many characters of source, a job continues in a new context, which frees the processed units' trees.
MAX_SOURCE_SIZE_PER_CONTEXT = 15_000_000
_BATCHES_PER_PROCESS = 12


def run_per_unit[Result](
    context: AnalysisContext,
    job: Callable[[AnalysisUnit], Result],
    files: Sequence[str] | None = None,
    executor: Executor | None = None,
) -> Iterator[Result]:
    """Yield the result of `job` for the unit of each of `files`, in order. The default is the project's files.

    The unit may belong to a copy of `context`, so a result must not reference nodes. With an `executor`, `job` and its
    results must be picklable. An unpicklable context, such as one whose provider is of a local class, is processed in
    the calling process.
    """
    files = context.unit_provider.get_owned_files() if files is None else files
    serialized_run = None if executor is None else _serialize_run(context, job)
    if executor is None or serialized_run is None:
        runner = _JobRunner(context, job)
        if sum(map(_get_file_size, files)) > MAX_SOURCE_SIZE_PER_CONTEXT:
            runner.replace_context()  # The caller keeps `context`, so nothing that is loaded into it could be freed.
        yield from map(runner.run_job, files)
        return
    for results in executor.map(_run_batch, repeat(serialized_run), _iter_batches(files)):
        yield from results


@contextmanager
def create_process_pool(files: Sequence[str], max_processes: int | None = None) -> Iterator[Executor | None]:
    """Yield a pool sized for `files`, limited to `max_processes` or the CPU count; None if one process suffices."""
    process_count = min(
        max_processes or _get_cpu_count(),
        len(files),
        sum(map(_get_file_size, files)) // MIN_SOURCE_SIZE_PER_PROCESS,
        61,
    )  # Windows' limit.
    if process_count < 2:
        yield None
        return

    # multiprocessing starts its helper processes with `python -c`, which would put the current directory, that of the
    # analysed project, on sys.path. It has no parameter for interpreter options.
    previous_value = os.environ.get("PYTHONSAFEPATH", "")
    os.environ["PYTHONSAFEPATH"] = "1"
    # A forked worker starts with every module imported. Forking is safe only without other threads.
    start_method = "fork" if sys.platform == "linux" and threading.active_count() == 1 else None
    pool = ProcessPoolExecutor(
        process_count, multiprocessing.get_context(start_method), _initialize_worker, (gc.get_threshold(),)
    )
    try:
        pool.submit(int)  # Forks now, before the caller starts a thread.
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
        os.environ["PYTHONSAFEPATH"] = previous_value


def _initialize_worker(gc_thresholds: tuple[int, int, int]) -> None:
    """Take the parent's `gc_thresholds`, ignore SIGINT, which the parent handles, and exit if it is killed."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    gc.freeze()  # Inherited objects, such as the connection to the index, are for the parent to finalize.
    gc.set_threshold(*gc_thresholds)
    # A forked worker inherits the parent's handlers, with which it would survive the termination of a broken pool.
    for signal_number in signal.valid_signals():
        if callable(signal.getsignal(signal_number)):
            signal.signal(signal_number, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()


def _get_cpu_count() -> int:
    return os.process_cpu_count() or 1


def _get_file_size(file: str) -> int:
    try:
        return os.path.getsize(file)
    except OSError:
        return 0


def _iter_batches(files: Sequence[str]) -> Iterator[list[str]]:
    """Yield batches of consecutive `files`, which tend to depend on the same specs."""
    sizes = [_get_file_size(file) + 1 for file in files]
    target_size = min(sum(sizes) / (_get_cpu_count() * _BATCHES_PER_PROCESS), MIN_SOURCE_SIZE_PER_PROCESS)
    batch: list[str] = []
    batch_size = 0
    for file, size in zip(files, sizes, strict=True):
        batch.append(file)
        batch_size += size
        if batch_size >= target_size:
            yield batch
            batch, batch_size = [], 0
    if batch:
        yield batch


class _JobRunner[Result]:
    def __init__(self, context: AnalysisContext, job: Callable[[AnalysisUnit], Result]) -> None:
        self.context = context
        self.job = job
        self.processed_size = 0
        self.has_garbage = False
        self.finished_bodies: list[Tree] = []

    def replace_context(self) -> None:
        if getattr(self.job, "needs_all_units", False):
            return  # The job would only load them again.
        self.context = take_snapshot(self.context).create_context(_collect_imported_units(self.context))
        self.finished_bodies.clear()
        self.has_garbage = self.processed_size > 0
        self.processed_size = 0

    def run_job(self, file: str) -> Result:
        if self.processed_size > MAX_SOURCE_SIZE_PER_CONTEXT:
            self.replace_context()
        unit = self.context.get_from_file(file)
        tree, program = get_tree(unit), get_program(self.context)
        was_resolved = tree in program.tables_by_tree
        result = self.job(unit)
        if self.has_garbage:
            # The collector does not see the size of trees, so it would keep several contexts' worth. Until this call,
            # the job itself may have referred to the previous context.
            self.has_garbage = False
            gc.collect()
        # A body is released one file late, because the job may need it again for its specification.
        while self.finished_bodies:
            program.release_tree(self.finished_bodies.pop())
        if not was_resolved and all(map(is_body_unit, get_compilation_units(tree))):
            self.finished_bodies.append(tree)
        self.processed_size += len(unit.text)
        return result


def _collect_imported_units(context: AnalysisContext) -> list[AnalysisUnit]:
    """Return the units that at least two others depend on. The following files are likely to need them too."""
    graph = get_program(context).dependency_graph
    return [unit for unit in context.units if len(graph.get_node(get_tree(unit)).dependents) > 1]


def _serialize_run(context: AnalysisContext, job: Callable[[AnalysisUnit], Any]) -> tuple[bytes, bytes, bytes] | None:
    """Return a unique run ID, and the pickles of `context` and `job`; None if `context` is unpicklable."""
    try:
        snapshot = pickle.dumps(take_snapshot(context))
    except pickle.PicklingError, AttributeError, TypeError:
        return None
    return os.urandom(16), snapshot, pickle.dumps(job)


# A worker keeps its context from one batch of a run to the next.
_worker_state = threading.local()


def _run_batch(serialized_run: tuple[bytes, bytes, bytes], files: list[str]) -> list[Any]:

    run_id, snapshot, job = serialized_run
    if getattr(_worker_state, "run_id", None) != run_id:
        _worker_state.runner = _JobRunner(pickle.loads(snapshot).create_context(), pickle.loads(job))
        _worker_state.run_id = run_id
    return [_worker_state.runner.run_job(file) for file in files]
