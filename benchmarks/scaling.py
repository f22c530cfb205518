"""Measures how the CPU time and peak memory of each command grow when a generated input grows tenfold. Linux only.

Each measurement is a fork of a process that has run the command once, with one worker and an empty cache. The start-up
cost, which is that of a minimal input, is subtracted. The small input is the first that takes --min-seconds, or a tenth
of the shape's largest.

A ratio is for exactly ten times the lines, so 10 is linear. Its denominator is at least MIN_SECONDS, half the start-up
time, or MIN_MEGABYTES, below which a measurement is noise; ">" marks such a lower bound. A row above MAX_RATIO is
measured up to --runs times, and shows the minimum for each input. The exit status is 1 if a ratio exceeds MAX_RATIO or
a command fails. `adalyze rule` has no row, because it reads no source.
"""

import argparse
import gc
import multiprocessing
import re
import resource
import signal
import tempfile
import time
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from input_shapes import INPUT_SHAPES
from scaling_commands import COMMANDS, CommandError, run_command
from scaling_inputs import write_input

MAX_RATIO = 13
MIN_SECONDS = 0.02
# A fork reuses about a megabyte of its parent's free memory, which would inflate the ratio of a smaller value.
MIN_MEGABYTES = 3
MIN_SIZE = 3
# The indentation of a deep tree is quadratic. Where it grows faster than the input, time is compared with the output.
INDENTING_COMMANDS = ("dump",)
WARM_UP_SHAPE = "enumeration_case"


class Measurement(NamedTuple):
    seconds: float
    megabytes: float


def read_megabytes(field):
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def measure_command(command, generated_input, timeout_seconds):
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (timeout_seconds, timeout_seconds + 1))
    start_megabytes, start_time = read_megabytes("RssAnon"), time.process_time()
    output_length = run_command(command, generated_input)
    seconds = time.process_time() - start_time
    # A fork maps the pages of shared libraries again, a fixed cost that would dilute the ratio.
    megabytes = read_megabytes("VmHWM") - read_megabytes("RssFile") - start_megabytes
    return Measurement(seconds, megabytes), output_length


def call_in_fork(function, *arguments):
    """Return `function(*arguments)`, computed in a child process so that this one's heap does not grow."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def send_result():
        try:
            sender.send(function(*arguments))
        except Exception as error:
            sender.send(CommandError(str(error) if isinstance(error, CommandError) else repr(error)))

    process = context.Process(target=send_result)
    with receiver:
        with sender:
            process.start()
        try:
            result = receiver.recv()
        except EOFError:
            result = None
    process.join()
    if process.exitcode:
        raise CommandError("timeout" if process.exitcode == -signal.SIGXCPU else f"exit code {process.exitcode}")
    if isinstance(result, CommandError):
        raise result
    return result


@cache
def get_input(root, shape_name, size):
    return call_in_fork(write_input, shape_name, size, Path(root, f"{shape_name}_{size}"))


class GrowthRow:
    """The measurements of one command on a minimal, a small and a large input of one shape."""

    def __init__(self, root, shape_name, command, options):
        self.get_input = partial(get_input, root, shape_name)
        self.command, self.options = command, options
        self.minimums, self.output_lengths = {}, {}
        self.measure_size(MIN_SIZE)
        self.size = self.find_small_size(max(MIN_SIZE, INPUT_SHAPES[shape_name].max_size // 10))
        self.measure_size(10 * self.size)
        for _ in range(options.runs - 1):
            # Noise does not double a ratio, so such a row is not repeated.
            if MAX_RATIO < max(self.compute_ratios()) < 2 * MAX_RATIO:
                self.measure_size(self.size)
                self.measure_size(10 * self.size)

    def measure_size(self, size):
        measurement, self.output_lengths[size] = call_in_fork(
            measure_command, self.command, self.get_input(size), self.options.timeout
        )
        self.minimums[size] = Measurement(*map(min, measurement, self.minimums.get(size, measurement), strict=True))

    def get_net_cost(self, size):
        pairs = zip(self.minimums[size], self.minimums[MIN_SIZE], strict=True)
        return Measurement(*(max(0, total - start_up) for total, start_up in pairs))

    def get_noise_floor(self):
        return Measurement(max(MIN_SECONDS, self.minimums[MIN_SIZE].seconds / 2), MIN_MEGABYTES)

    def find_small_size(self, max_size):
        min_seconds = max(self.options.min_seconds, self.get_noise_floor().seconds)
        size = max(MIN_SIZE, max_size // 16)
        while True:
            self.measure_size(size)
            seconds = self.get_net_cost(size).seconds
            if size >= max_size or seconds >= min_seconds:
                return size
            # Powers of 2 let the commands share their inputs.
            size = min(max_size, size << (1 if seconds > min_seconds / 3 else 2))

    def iter_columns(self):
        """Yield the small cost, the large cost and the noise floor, for time and then for memory."""
        return zip(self.get_net_cost(self.size), self.get_net_cost(10 * self.size), self.get_noise_floor(), strict=True)

    def compute_ratios(self):
        start_up, small, large = (self.get_input(size).line_count for size in (MIN_SIZE, self.size, 10 * self.size))
        normalization = 10 * (small - start_up) / (large - start_up) if self.size > MIN_SIZE else 1
        time_ratio, memory_ratio = (large / max(small, floor) for small, large, floor in self.iter_columns())
        time_normalization = 10 / self.get_output_growth() if self.has_quadratic_output() else normalization
        return [time_ratio * time_normalization, memory_ratio * normalization]

    def get_output_growth(self):
        return self.output_lengths[10 * self.size] / max(1, self.output_lengths[self.size])

    def has_quadratic_output(self):
        return self.command in INDENTING_COMMANDS and self.get_output_growth() > MAX_RATIO

    def format_columns(self):
        text = f"{self.get_input(10 * self.size).line_count:>8,} lines"
        columns = zip(self.iter_columns(), self.compute_ratios(), ("s", "MB"), strict=True)
        for (small, large, floor), ratio, unit in columns:
            text += f"{small:8.2f} ->{large:7.2f} {unit} {f'{">" * (small < floor)}{ratio:.1f}x':>7}"
        return text + f"  (output {self.get_output_growth():.0f}x)" * self.has_quadratic_output()


def report_growth(root, shape_name, command, options):
    """Print the row of `command` and `shape_name`. Return whether its growth is linear."""
    try:
        row = GrowthRow(root, shape_name, command, options)
        is_linear = max(row.compute_ratios()) <= MAX_RATIO
        text = row.format_columns() + ("" if is_linear else "  SUPERLINEAR")
    except CommandError as error:
        is_linear, text = False, f"FAILED: {error}"
    print(f"{shape_name:19}{command:23}{text}", flush=True)
    return is_linear


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shapes", nargs="*", choices=INPUT_SHAPES, metavar="SHAPE", help="%(choices)s; default: all")
    parser.add_argument(
        "--commands", nargs="+", choices=COMMANDS, default=COMMANDS, metavar="COMMAND", help="%(choices)s; default: all"
    )
    parser.add_argument("--min-seconds", type=float, default=0.025, help="the CPU time that selects the small input")
    parser.add_argument("--runs", type=int, default=3, help="the maximum number of runs of a row")
    parser.add_argument("--timeout", type=int, default=20, help="the CPU seconds after which a run fails")
    parser.add_argument("--no-collector", action="store_true", help="disable Python's cycle collector")
    return parser.parse_args()


def main():
    options = parse_options()
    with tempfile.TemporaryDirectory() as root:
        for command in options.commands:
            run_command(command, get_input(root, WARM_UP_SHAPE, MIN_SIZE))
        gc.freeze()
        if options.no_collector:
            gc.disable()
        results = [
            report_growth(root, shape_name, command, options)
            for shape_name in dict.fromkeys(options.shapes or INPUT_SHAPES)
            for command in options.commands
        ]
    print(f"{sum(results)} of {len(results)} rows are within {MAX_RATIO}x")
    return not all(results)


if __name__ == "__main__":
    raise SystemExit(main())
