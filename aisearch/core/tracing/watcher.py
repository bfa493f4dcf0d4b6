"""Calling a user's code, and stopping it if it does not stop itself.

It counts lines through `sys.settrace`. That needs no signal or process, so it works on Windows and
gives the same verdict on a slow computer. Limits on memory and time catch the few lines that each
do a great deal. The time is that of a quick computer, so a slow one allows more.
"""

import os
import re
import sys
import threading
import traceback
from collections.abc import Callable
from functools import cache
from itertools import islice
from pathlib import Path
from queue import Queue
from time import perf_counter
from types import CodeType, FrameType
from typing import Any, NamedTuple

from aisearch.core.budget import OutOfBudget
from aisearch.core.machine import MemoryGrowth, is_out_of_memory, processor_time, slowness
from aisearch.core.tracing.instructions import spins

# The separator at its end keeps a folder such as "aisearch_homework" from counting as ours.
PACKAGE = str(Path(__file__).parents[2]) + os.sep
# Python's own modules, and the code that networkx compiles for its decorators.
# The folder is found from one of them, since in a browser it is a zip file.
STANDARD = (str(Path(threading.__file__).parent) + os.sep, "<frozen", "<class")
INSTALLED = re.compile(r"[\\/](site|dist)-packages[\\/]")
NETWORKX = f"{os.sep}networkx{os.sep}"
# A call that blocks comes down to the first of these, from one of the others.
CONDITION_WAIT = threading.Condition.wait.__code__
BLOCKING_CALLS = Queue.get.__code__, threading.Event.wait.__code__
# The errors that mean that the code does not stop, each with its value of `Watcher.stopped`.
STOP_REASONS = {OutOfBudget: "calls", RecursionError: "recursion"}
BYTES_IN_A_SECOND = 25_000_000_000  # more than any program fills
LONGEST_PAUSE = 0.02  # seconds
# From Python 3.12, to turn the tracing off and on again costs more than it saves.
UNTRACED_IS_QUICKER = sys.version_info < (3, 12)


class Limits(NamedTuple):
    """What one call may use."""

    lines: float
    bytes: float
    seconds: float  # of a quick computer's processor


def is_users(filename: str) -> bool:
    """Say whether this file has a user's own code, and not ours or a library's."""
    if filename.startswith("<string"):  # generated code, such as a dataclass's methods
        return False
    if filename.startswith((PACKAGE, *STANDARD)):
        return False
    return not INSTALLED.search(filename)


@cache
def is_used_by_us(filename: str) -> bool:
    """Say whether the file belongs to a library that our own code calls."""
    is_standard = filename.startswith(STANDARD) and not INSTALLED.search(filename)
    return is_standard or NETWORKX in filename


def waits_for_ever(frame: FrameType) -> bool:
    """Say whether a wait has no end. Starting a thread waits too, but only until it runs."""
    callers = islice(traceback.walk_stack(frame), 1, 3)  # the two frames above this one
    caller, callers_caller = (each.f_code for each, _ in callers)
    if caller not in BLOCKING_CALLS or callers_caller is threading.Thread.start.__code__:
        return False
    return frame.f_locals["timeout"] is None


def stop_reason(error: BaseException) -> str:
    """Return the value of `Watcher.stopped` that an error stands for, or "" for any other error."""
    if is_out_of_memory(error):
        return "memory"
    return STOP_REASONS.get(type(error), "")


def is_watched() -> bool:
    """Say whether the code that is running now has been called by a watcher."""
    return isinstance(getattr(sys.gettrace(), "__self__", None), Watcher)


class Stopped(BaseException):
    """Ends a user's code. It is no `Exception`, so `except Exception` does not catch it."""

    def __init__(self, watcher: "Watcher") -> None:
        self.watcher = watcher

    def __del__(self) -> None:
        # Raising ends the tracing. If a bare `except:` has swallowed this, begin it again.
        if self.watcher.active:
            for frame, _ in traceback.walk_stack(sys._getframe(1)):
                if frame.f_code is Watcher.call.__code__:
                    break
                frame.f_trace = self.watcher.on_line
            sys.settrace(self.watcher.on_call)


class Watcher:
    """Keeps one call within its limits. A subclass says what else is noted of it."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.lines_left = limits.lines
        self.stopped = ""  # why: "lines", "calls", "recursion", "waits", "memory" or "time"
        self.active = False  # the call is going on
        self.paused = False  # what runs now is not the user's work
        self._earlier_tracer: Any = None  # a debugger may have set one
        self._slowness = 1.0  # of this computer; it is measured only when the time seems to be up
        self._measure_afresh()

    def _measure_afresh(self) -> None:
        # The more memory it may fill, the longer that takes, and the less often we need to look.
        pause = min(LONGEST_PAUSE, self.limits.bytes / BYTES_IN_A_SECOND)
        self.memory = MemoryGrowth(self.limits.bytes, pause)
        self.restart_clock()

    def restart_clock(self) -> None:
        self._began = processor_time()

    def call(self, work: Callable[[], Any]) -> Any:
        """Do the work under the limits. Raise `Stopped` if it reaches one."""
        self._earlier_tracer = sys.gettrace()
        self.active = True
        sys.settrace(self.on_call)
        try:
            return work()
        except BaseException as error:
            self.stopped = self.stopped or stop_reason(error)
            raise
        finally:
            self.release()

    def release(self) -> None:
        """Let the code run on unwatched."""
        if self.active:
            self.active = False
            sys.settrace(self._earlier_tracer)

    def pause(self) -> None:
        """Leave out what runs from now on. It is our work, or the problem's."""
        self.paused = True
        if self.active and UNTRACED_IS_QUICKER:
            sys.settrace(None)

    def resume(self) -> None:
        self.paused = False
        if self.active and UNTRACED_IS_QUICKER:
            sys.settrace(self.on_call)

    # Python calls the rest at every call or line, so their steps are written out in place.
    # Each returns the function that is to watch the frame's further lines, or None for no watching.

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if self.paused:
            return None
        code = frame.f_code
        if code.co_filename.startswith(PACKAGE):
            self.enter_ours(code)
            return None
        if code.co_name == "_find_and_load":  # an import begins
            self.paused = True
            return self.on_import
        if code is CONDITION_WAIT and waits_for_ever(frame):
            self.stopped = "waits"
        # What a library does for us is not the user's work. Some of it, such as loading the
        # messages, is done only once, and would make the first call differ from the later ones.
        called_by_us = frame.f_back is not None and frame.f_back.f_trace is None
        if called_by_us and is_used_by_us(code.co_filename):
            return None
        if spins(code):
            frame.f_trace_opcodes = True
        return self.enter(frame)

    def enter_ours(self, code: CodeType) -> None:
        """Note that one of our own functions begins."""

    def enter(self, frame: FrameType) -> Any:
        """Note that a function begins whose lines count."""
        return self.on_line

    def on_import(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "return":
            self.paused = False
            self._measure_afresh()  # the import's memory and time are not the user's either
        return self.on_import

    def on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.lines_left -= 1
        if self.lines_left < 0 or self.stopped or perf_counter() >= self.memory.due:
            self.check_limits(event)
        return self.on_line

    def check_limits(self, event: str) -> None:
        if not self.stopped:
            self.stopped = self.limit_reached()
        if self.stopped and event in ("line", "opcode") and self.active:
            raise Stopped(self)

    def limit_reached(self) -> str:
        # The memory comes first, so that the answer does not depend on when it was last measured.
        if self.memory.is_too_much():
            return "memory"
        if self.lines_left < 0:
            return "lines"
        if self._is_out_of_time():
            return "time"
        return ""

    def _is_out_of_time(self) -> bool:
        used = processor_time() - self._began
        if used > self.limits.seconds * self._slowness:
            self._slowness = slowness()
        return used > self.limits.seconds * self._slowness
