"""Runs a function on the smallest thread stack that the manual supports."""

import threading
from concurrent.futures import ThreadPoolExecutor


def run_on_small_stack(function):
    previous_stack_size = threading.stack_size(512 * 1024)
    try:
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(function).result()
    finally:
        threading.stack_size(previous_stack_size)
