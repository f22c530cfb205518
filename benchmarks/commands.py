"""Measures wall time and peak memory of the commands on a project, of start-up, and of repeated reloads.

python benchmarks/commands.py PROJECT.gpr [NAME]

NAME is the fully qualified name of an entity, for `refs` and `rename`. Each run starts with an empty cache directory.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ADALYZE = Path(sys.executable).with_name("adalyze")
EXAMPLE = Path(__file__).resolve().parent.parent / "projects" / "shapes"
IMPORT_SCRIPT = "import time; t = time.perf_counter(); import adalyze; print(time.perf_counter() - t)"
RELOAD_SCRIPT = """
import adalyze, resource, sys
context = adalyze.open_project(sys.argv[1])
spec, main = (context.get_from_file(f"{sys.argv[1]}/src/{name}") for name in ("shapes.ads", "main.adb"))
for count in range(1, 2001):
    spec.reparse(spec.text)
    assert all([name.p_xref() for name in main.root.findall(adalyze.Identifier)])
    if count in (100, 1000, 2000):
        print(f"after {count} reloads: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
"""


def run_command(arguments, cache_directory):
    """Run adalyze with `arguments`. Return the elapsed seconds and the peak megabytes, excluding workers."""
    start_time = time.perf_counter()
    process = subprocess.Popen(
        [ADALYZE, *arguments], stdout=subprocess.DEVNULL, env=os.environ | {"XDG_CACHE_HOME": cache_directory}
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        raise SystemExit(f"adalyze {arguments[0]} failed")
    return time.perf_counter() - start_time, usage.ru_maxrss // 1024


def report_command(label, arguments, run_count, warm=False):
    results = []
    with tempfile.TemporaryDirectory() as warm_cache_directory:
        for _ in range(run_count + warm):
            with tempfile.TemporaryDirectory() as cache_directory:
                results.append(run_command(arguments, warm_cache_directory if warm else cache_directory))
    seconds, megabytes = sorted(results[warm:])[run_count // 2]
    print(f"{label:28}{seconds:8.3f} s {megabytes:6} MB", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project")
    parser.add_argument("name", nargs="?")
    parser.add_argument("--runs", type=int, default=3, help="the number of runs; the median is reported")
    options = parser.parse_args()
    import_times = [float(subprocess.check_output([sys.executable, "-c", IMPORT_SCRIPT])) for _ in range(9)]
    print(f"{'import adalyze':28}{statistics.median(import_times):8.3f} s")
    report_command("xref LOCATION, the example", ["xref", "-P", EXAMPLE, "main.adb:10:24"], 9)
    subprocess.check_call([sys.executable, "-c", RELOAD_SCRIPT, EXAMPLE])

    project_arguments = ["-P", options.project]
    for command in ("xref", "check", "index"):
        for jobs in ("1", "2"):
            report_command(f"{command} -j{jobs}", [command, *project_arguments, "-j", jobs], options.runs)
    report_command("sources", ["sources", *project_arguments], options.runs)
    report_command("search", ["search", *project_arguments, "$X := $X + 1;"], options.runs)
    for command in ("deps", "calls"):
        report_command(f"{command}, warm", [command, *project_arguments], options.runs, warm=True)
    if options.name:
        report_command("refs, warm", ["refs", *project_arguments, options.name], options.runs, warm=True)
        report_command("rename", ["rename", *project_arguments, options.name, "Fresh_Name"], options.runs)


if __name__ == "__main__":
    main()
