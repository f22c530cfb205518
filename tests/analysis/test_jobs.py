import gc
import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

from contexts import create_context, get_unit, write_files
from zoo import ZOO, resolve_identifiers

import adalyze
from adalyze.analysis import jobs
from adalyze.analysis.context import get_program
from adalyze.syntax.wrapping import get_tree


def test_worker_process_results_match_for_project_with_buffer(tmp_path):
    write_files(tmp_path, ZOO | {"zoo.gpr": "project Zoo is end Zoo;"})
    context = adalyze.open_project(tmp_path)
    spec = context.get_from_file(tmp_path / "animals.ads")
    spec.reparse("\n\n" + spec.text)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        worker_results = list(jobs.run_per_unit(context, resolve_identifiers, executor=pool))
    assert [resolved_names for resolved_names, _ in worker_results] == [
        resolve_identifiers(unit)[0] for unit in context.project_units()
    ]
    assert os.getpid() not in {process_id for _, process_id in worker_results}


def test_thread_pool_with_picklable_and_unpicklable_providers(tmp_path):
    class UnpicklableProvider(adalyze.NamingConventionProvider):
        pass

    expected = [resolve_identifiers(unit) for unit in create_context(ZOO, tmp_path).project_units()]
    with ThreadPoolExecutor(2) as pool:
        for provider in (adalyze.NamingConventionProvider([tmp_path]), UnpicklableProvider([tmp_path])):
            context = adalyze.AnalysisContext(unit_provider=provider)
            assert list(jobs.run_per_unit(context, resolve_identifiers, executor=pool)) == expected
    assert gc.isenabled()


def test_processed_units_are_released(tmp_path, monkeypatch):
    context = create_context(ZOO, tmp_path)
    expected = list(jobs.run_per_unit(context, resolve_identifiers))
    assert get_tree(get_unit(context, "keeper.adb")) not in get_program(context).tables_by_tree
    assert get_tree(get_unit(context, "animals.ads")) in get_program(context).tables_by_tree
    monkeypatch.setattr(jobs, "MAX_SOURCE_SIZE_PER_CONTEXT", 1)
    context = create_context(ZOO, tmp_path)
    assert list(jobs.run_per_unit(context, resolve_identifiers)) == expected
    assert not context.has_unit(tmp_path / "keeper.adb")


def test_process_pool_is_skipped_for_small_input(tmp_path, monkeypatch):
    files = create_context(ZOO, tmp_path).unit_provider.source_files()
    with jobs.create_process_pool(files, 2) as pool:
        assert pool is None
    monkeypatch.setattr(jobs, "MIN_SOURCE_SIZE_PER_PROCESS", 100)
    with jobs.create_process_pool(files, 2) as pool:
        assert pool.submit(os.getpid).result() != os.getpid()


def test_new_context_reuses_the_tokens_of_common_specifications(tmp_path, monkeypatch):
    clients = {f"c{index}.ads": f"with Base; package C{index} is X : Base.T; end C{index};" for index in range(6)}
    write_files(
        tmp_path, {"p.gpr": "project P is end P;", "base.ads": "package Base is type T is (A); end;", **clients}
    )
    monkeypatch.setattr(jobs, "MAX_SOURCE_SIZE_PER_CONTEXT", 100)

    def get_target(unit):
        target = unit.root.find(adalyze.ObjectDecl).f_type_expr.f_name.p_xref()
        return unit.context, get_tree(target.unit).tokens

    files = [str(tmp_path / name) for name in clients]
    contexts, tokens = zip(*jobs.run_per_unit(adalyze.open_project(tmp_path), get_target, files), strict=True)
    assert len(set(contexts)) > 1 and len(set(tokens)) == 1


WORKER_HANDLER_SCRIPT = """
import signal
from adalyze.analysis import jobs

jobs.MIN_SOURCE_SIZE_PER_PROCESS = 1
signal.signal(signal.SIGTERM, print)
with jobs.create_process_pool([jobs.__file__] * 2, 2) as pool:
    print(pool.submit(signal.getsignal, signal.SIGTERM).result() == signal.SIG_DFL)
"""


def test_worker_does_not_inherit_signal_handlers():
    assert subprocess.check_output([sys.executable, "-P", "-c", WORKER_HANDLER_SCRIPT], text=True) == "True\n"
