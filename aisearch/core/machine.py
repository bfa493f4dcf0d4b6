"""Measuring the memory and the time that this Python uses, installed or in a browser."""

import ctypes
import os
import sys
import time
from functools import cache
from math import inf
from typing import Any

from aisearch.core.browser import IN_BROWSER

# All that Python may use. A laptop with 4 GB can spare this much for a tab.
HEAP_BYTES = 1_200_000_000 if IN_BROWSER else inf
PAUSE = 0.002  # seconds between two measurements, so that measuring costs next to nothing
LARGE = 300_000_000  # bytes
FILLED_IN_A_SECOND = 2_000_000_000  # bytes, at most, in a browser
SHARE_OF_ROOM = 2 / 3  # of a browser's free memory; the rest is kept for the cells that follow
# A quick computer takes this long for the sample of work.
SAMPLE_SECONDS = 0.0008
SAMPLE_ITEMS = 4_000
LEAST_TIMED = 0.05  # seconds; the clock of Windows moves in steps of 0.016
# What Python says, in an OverflowError, of a size that it cannot even count.
TOO_LARGE = "index-sized integer", "C ssize_t", "too long", "too many digits"


def processor_time() -> float:
    """Return the seconds for which this thread has worked. A browser tells only the clock's."""
    if IN_BROWSER:
        return time.perf_counter()
    return time.thread_time()


def slowness() -> float:
    """Measure how many times slower than a quick computer this one is just now, at least 1."""
    began = processor_time()
    samples = 0
    while samples < 10 or processor_time() - began < LEAST_TIMED:
        sample_of_work()
        samples += 1
    return max(1, (processor_time() - began) / samples / SAMPLE_SECONDS)


def sample_of_work() -> None:
    """Do a little of what a search does: make, look up, sort and write out small objects."""
    seen = {}
    for number in range(SAMPLE_ITEMS):
        seen[number % 61, number] = str(number)
    sorted(seen.values())


def is_out_of_memory(error: BaseException) -> bool:
    """Say whether the error refuses an object for its size. A browser counts only to 2**31."""
    if type(error) is OverflowError:
        words = [each for each in error.args if isinstance(each, str)]
        return any(sign in each for sign in TOO_LARGE for each in words)
    return isinstance(error, MemoryError)


class HeapCounts(ctypes.Structure):
    """What the C library's `mallinfo` returns."""

    _fields_ = (
        ("others_before", ctypes.c_size_t * 7),
        ("in_use", ctypes.c_size_t),
        ("others_after", ctypes.c_size_t * 2),
    )


@cache
def c_library() -> ctypes.CDLL:
    return ctypes.CDLL(None)


@cache
def process(number: int) -> Any:
    import psutil

    return psutil.Process(number)


def bytes_in_use() -> int:
    if IN_BROWSER:  # its heap never shrinks, so the heap's size says little
        count = c_library().mallinfo
        count.restype = HeapCounts
        return int(count().in_use)
    return int(process(os.getpid()).memory_info().rss)


def release_freed() -> None:
    """Give freed memory back on Linux, where the C library would keep it and hide new growth."""
    # Only the GNU C library has this function.
    if sys.platform == "linux" and bytes_in_use() > LARGE and hasattr(c_library(), "malloc_trim"):
        c_library().malloc_trim(0)


class MemoryGrowth:
    """Measures the growth since the first measurement. Very short work is never measured.

    In a browser a measurement goes through every object, so the pauses grow with its cost.
    """

    _cost = 0.0  # the seconds that the latest measurement took there

    def __init__(self, most: float, pause: float = PAUSE) -> None:
        self.most = most  # the growth that is allowed
        self.grown = 0
        self._first: int | None = None
        self._pause = pause
        self.due = time.perf_counter() + max(pause, self._cost)  # for the next measurement

    def is_due(self) -> bool:
        return time.perf_counter() >= self.due

    def is_too_much(self) -> bool:
        self._measure()
        return self.grown > self.most

    def _measure(self) -> None:
        if self._first is None:
            release_freed()
        began = time.perf_counter()
        in_use = bytes_in_use()
        ended = time.perf_counter()
        if IN_BROWSER:
            MemoryGrowth._cost = ended - began

        room = HEAP_BYTES - in_use
        if self._first is None:
            self._first = in_use
            self.most = min(self.most, SHARE_OF_ROOM * room)
        self.grown = in_use - self._first
        # It looks again before the room can be used up.
        pause = min(10 * self._cost, room / FILLED_IN_A_SECOND)
        self.due = ended + max(self._pause, pause)
