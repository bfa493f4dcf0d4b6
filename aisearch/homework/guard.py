"""Calling a student's code, and stopping it if it does not stop itself.

It counts lines through `sys.settrace`. That needs no signal or process, so it works on Windows and
gives the same verdict on a slow computer.
"""

import contextlib
import dis
import io
import linecache
import sys
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from sysconfig import get_path
from types import CodeType, FrameType
from typing import Any

from aisearch.core.budget import OutOfBudget
from aisearch.core.messages import say
from aisearch.strategies.backtracking import backtracking
from aisearch.strategies.blind import breadth_first, depth_first
from aisearch.strategies.games import alpha_beta, minimax
from aisearch.strategies.heuristic import best_first, ida_star

LINES = 1_000_000  # that one call may run
PACKAGE = str(Path(__file__).parents[1] / "_")[:-1]
LIBRARIES = (PACKAGE, get_path("stdlib"), get_path("purelib"), "<frozen", "<string")
STRATEGIES = backtracking, best_first, breadth_first, depth_first, ida_star, minimax, alpha_beta
OURS = {strategy.__code__ for strategy in STRATEGIES}
WAIT = threading.Condition.wait.__code__


class Stopped(BaseException):
    def __init__(self, guard: "Guard") -> None:
        self.guard = guard

    def __del__(self) -> None:
        # Raising ends the tracing. If a bare `except:` has swallowed this, begin it again.
        if self.guard.active:
            for frame, _ in traceback.walk_stack(sys._getframe(1)):
                if frame.f_code is guarded.__code__:
                    break
                frame.f_trace = self.guard.on_line
            sys.settrace(self.guard.on_call)


@dataclass
class Guard:
    """How a call went."""

    lines_left: int
    result: Any = None
    error: BaseException | None = None
    stopped: str = ""  # why: "lines", "calls", "recursion" or "waits"
    borrowed: bool = False  # it ran one of our strategies
    active: bool = False
    importing: bool = False

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if self.importing or frame.f_code.co_name == "_find_and_load":  # not the student's lines
            outermost, self.importing = not self.importing, True
            return self.on_import if outermost else None
        self.borrowed |= frame.f_code in OURS
        if frame.f_code is WAIT and frame.f_locals["timeout"] is None:  # get() on an empty Queue
            self.stopped, self.lines_left = "waits", 0
        if frame.f_code.co_filename.startswith(PACKAGE):
            return None
        if spins(frame.f_code):
            frame.f_trace_opcodes = True
        return self.on_line

    def on_import(self, frame: FrameType, event: str, argument: object) -> Any:
        self.importing = event != "return"
        return self.on_import

    def on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.lines_left -= 1
        if self.lines_left < 0 and event in ("line", "opcode") and self.active:
            self.stopped = self.stopped or "lines"
            raise Stopped(self)
        return self.on_line

    @property
    def fault(self) -> str:
        return "endless" if self.stopped else "crash" if self.error else ""

    def is_stub(self, idle: bool = True) -> bool:
        """Whether the code is still to be written. It is `idle` if it asked nothing of us."""
        if self.error:
            return isinstance(self.error, NotImplementedError)
        return idle and any(self.result is nothing for nothing in (None, ..., NotImplemented))

    def evidence(self) -> list[str]:
        """Of a fault: the error, unless it was we who stopped the call, and the line."""
        return [self.crash() * (not self.stopped), self.where()]

    def where(self) -> str:
        """The student's own line at which the call ended badly."""
        frames = traceback.extract_tb(self.error.__traceback__ if self.error else None)
        own = [frame for frame in frames if not frame.filename.startswith(LIBRARIES)]
        if not own:
            return ""
        code = linecache.getline(own[-1].filename, own[-1].lineno or 0).strip()
        return say("check.line", line=own[-1].lineno, name=own[-1].name, code=code)

    def crash(self) -> str:
        return f"{type(self.error).__name__}: {str(self.error)[:300]}"


@lru_cache(maxsize=1000)
def spins(code: CodeType) -> bool:
    """`while True: pass` jumps to itself, and Python 3.11 reports no new line for that."""
    return any("JUMP" in op.opname and op.argval == op.offset for op in dis.get_instructions(code))


def guarded(function: Callable[..., Any], *arguments: object, lines: int = LINES) -> Guard:
    """What it prints is dropped, since a check calls it hundreds of times."""
    guard, tracer, nowhere = Guard(lines), sys.gettrace(), io.StringIO()
    with contextlib.redirect_stdout(nowhere), contextlib.redirect_stderr(nowhere):
        try:
            guard.active = True
            sys.settrace(guard.on_call)
            try:
                guard.result = function(*arguments)
            finally:
                guard.active = False
                sys.settrace(tracer)
        except (Exception, SystemExit, Stopped, OutOfBudget) as error:
            guard.error = error
            reasons = {OutOfBudget: "calls", RecursionError: "recursion", MemoryError: "lines"}
            guard.stopped = guard.stopped or reasons.get(type(error), "")
    return guard
