"""Starting a notebook's process in a folder of its own, and holding it to its limits."""

import json
import multiprocessing
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from aisearch.core.machine import slowness
from aisearch.homework.grading import kernel

MOST_BYTES = 1_500_000_000
START_SECONDS = 120
LOOK_EVERY = 0.05  # seconds
# Where the system can copy a process, these are imported once for the whole class.
IMPORTED_ONCE = [
    kernel.__name__,
    "networkx",
    "aisearch.homework.code.search",
    "aisearch.homework.code.games",
    "aisearch.homework.code.heuristic",
    "aisearch.homework.code.formulation",
]

cancelled = threading.Event()  # the teacher has pressed Ctrl-C


class Ended(Exception):
    """The process has been lost. `reason` is "time", "memory" or "ended"."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


@cache
def processes() -> Any:
    """Return the way to start a process that shares nothing with the grader's own."""
    # Sets of strings then have the same order each time, and so a notebook has the same marks.
    os.environ["PYTHONHASHSEED"] = "0"
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(IMPORTED_ONCE)
    return context


@cache
def time_factor() -> float:
    return slowness()


class Session:
    """The grader's side of a running notebook."""

    def __init__(self, pipe: Any, process: Any) -> None:
        self._pipe = pipe
        self._process = psutil.Process(process.pid)
        self._wait(START_SECONDS)

    def run(self, seconds: float, **request: Any) -> dict[str, Any]:
        """Have `Kernel.run` run a cell. Raise `Ended` if that costs the process."""
        try:
            self._pipe.send(request)
        except OSError:
            raise Ended("ended") from None
        return self._wait(seconds)

    def _wait(self, seconds: float) -> dict[str, Any]:
        deadline = time.monotonic() + seconds * time_factor()
        try:
            while not self._pipe.poll(LOOK_EVERY):
                if cancelled.is_set():
                    raise KeyboardInterrupt
                if self._process.memory_info().rss > MOST_BYTES:
                    raise Ended("memory")
                if time.monotonic() > deadline:
                    raise Ended("time")
            return dict(json.loads(self._pipe.recv_bytes()))
        except (EOFError, OSError, ValueError, psutil.Error):
            raise Ended("ended") from None


@contextmanager
def new_session(files: dict[str, bytes]) -> Iterator[Session]:
    """Start a process in a new folder that has these files. Both are gone afterwards."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, "course", "homework")  # so that ".." is its own too
        folder.mkdir(parents=True)
        for name, data in files.items():
            with suppress(OSError):  # a name that this system does not allow
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(data)
        ours, theirs = processes().Pipe()
        process = processes().Process(target=kernel.serve, args=(theirs, str(folder)))
        process.start()
        theirs.close()
        try:
            yield Session(ours, process)
        finally:
            end_with_children(process)
            ours.close()


def end_with_children(process: Any) -> None:
    with suppress(psutil.Error):
        for child in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.Error):
                child.kill()
    process.kill()
    process.join()
