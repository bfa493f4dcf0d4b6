"""CPU time and memory."""

import gc
import multiprocessing
import os
import sys
import time
import tracemalloc
from pathlib import Path
from statistics import median

CAP = 30  # seconds, for a peer


def data(name):
    if not os.environ.get("AISEARCH_DATA"):
        sys.exit("Set AISEARCH_DATA to the folder of published answers. See docs/development.md.")
    return Path(os.environ["AISEARCH_DATA"], name)


def timed(work):
    gc.collect()
    began = time.process_time()
    result = work()
    return time.process_time() - began, result


def least_times(*works, repeats=5):
    """They take turns, so that a busy spell falls on all alike."""
    rounds = [[timed(work)[0] for work in works] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def median_ratio(yardstick, work, pairs=5):
    """The yardstick's median time, and the median ratio of the work's time to it."""
    times = [(timed(yardstick)[0], timed(work)[0]) for _ in range(pairs)]
    return median(first for first, _ in times), median(second / first for first, second in times)


def memory(work):
    """The bytes that the result holds, and the most that were ever in use."""
    gc.collect()
    tracemalloc.start()
    _result = work()
    gc.collect()
    sizes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return sizes


def apart(work, *arguments, seconds=CAP):
    """Its result from a process of its own, or None if it took too long."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        try:
            result = pool.apply_async(work, arguments).get(seconds)
        except multiprocessing.TimeoutError:
            return None
        pool.close()  # so that it ends by itself, and tidies up
        pool.join()
        return result


def against(name, figure, target, unit="×"):
    verdict = "" if figure <= target else ", **missed**"
    return name, f"{figure:.3g}{unit}", f"at most {target}{unit}{verdict}"
