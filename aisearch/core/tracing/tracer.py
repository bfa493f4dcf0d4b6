"""Noting each line that a user's function runs, with its variables, as far as a player can show."""

import sys
from collections import deque
from collections.abc import Callable, Container
from dataclasses import dataclass
from inspect import CO_GENERATOR, isroutine
from itertools import count
from queue import Queue
from time import perf_counter
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple

from aisearch.core.source_lines import SourceLines
from aisearch.core.tracing.copies import Copier
from aisearch.core.tracing.watcher import Limits, Watcher, is_users

# The lines and the variables are kept until one of these is reached.
MOST_MOMENTS = 6_000
MOST_LINES = 30_000  # with each round of a loop that stands on one line
MOST_WORK = 200_000  # of copying, as `Copier` counts it
EVERY_LINE = range(sys.maxsize)
CHANGING_GLOBALS = list, set, dict, deque, Queue


@dataclass(eq=False, slots=True)
class Invocation:
    """One call of one of the user's functions."""

    name: str
    function: int  # the line at which the function begins, which tells it from the others
    caller: "Invocation | None"
    time: int
    line: int  # that it is running
    offset: int  # from a line's number in its file to its number in the run
    arguments: tuple[Any, ...] = ()  # their copies
    line_began: int = 0  # the time, while the tracer is detailed
    noted_at: int = 0  # the time of the latest moment of the line that it is running, or 0


class Scope(NamedTuple):
    function: str  # its name; "" for the global variables
    variables: dict[str, Any]


class Moment(NamedTuple):
    """A line that has just run, or that is calling a helper, with copies of the variables then."""

    time: int
    line: int
    invocation: Invocation
    scopes: tuple[Scope, ...]  # the global variables, each calling function's, and last its own


def is_data(name: str, value: object) -> bool:
    """Say whether a variable holds data, and not a function, a class or a module."""
    is_code = isroutine(value) or isinstance(value, (type, ModuleType))
    return name.isidentifier() and not name.startswith("__") and not is_code


def global_containers(frame: FrameType) -> dict[str, Any]:
    """Return the global lists, sets and the like that a function names. It may change them."""
    known = frame.f_globals
    names = [name for name in frame.f_code.co_names if name in known]
    return {name: known[name] for name in names if isinstance(known[name], CHANGING_GLOBALS)}


class LineTracer(Watcher):
    """Follows the user's own functions. Libraries and comprehensions only count for the limits."""

    def __init__(self, function: Callable[..., Any], limits: Limits) -> None:
        super().__init__(limits)
        self.source = SourceLines()
        self.copier = Copier()
        self.moments: list[Moment] = []
        self.invocations: list[Invocation] = []  # those that began while it was detailed
        self.detailed = True
        self.tick = count(1).__next__  # gives the time of all that is noted
        self.current: Invocation | None = None
        self.last_call = 0  # the time at which the code last asked something of us
        self.not_followed: CodeType | None = None  # a function that is the problem's own
        # Before one of `heeded_lines` runs, and at each return, the listener is given the frame.
        self.listener: Callable[[FrameType, Invocation], None] | None = None
        self.heeded_lines: Container[int] = EVERY_LINE

        code = getattr(function, "__code__", None)  # an object that can be called has none
        self._own_file = code.co_filename if code else ""
        self._is_followed: dict[CodeType, bool] = {}
        self._stack: list[Invocation] = []
        self._generators: dict[FrameType, Invocation] = {}  # which go on after each `yield`
        self._first_frames: dict[CodeType, FrameType] = {}  # of each function on the stack
        self._lines_seen = 0
        self._timed_call = 0
        self._unwinding = False  # an exception is on its way up

    def release(self) -> None:
        super().release()
        # These hold the function's own objects, which may be very many.
        self.listener = None
        self.copier = Copier()
        self._generators.clear()
        self._first_frames.clear()

    @property
    def depth(self) -> int:
        return len(self._stack)

    def check_limits(self, event: str) -> None:
        if self.last_call != self._timed_call:  # the time counts from the code's latest question
            self._timed_call = self.last_call
            self.restart_clock()
        super().check_limits(event)

    def follows(self, code: CodeType) -> bool:
        if code not in self._is_followed:
            is_own = code.co_filename == self._own_file or is_users(code.co_filename)
            # A lambda or a comprehension has no such name. It is a part of its line.
            self._is_followed[code] = is_own and code.co_name.isidentifier()
        return self._is_followed[code]

    def global_names(self) -> list[str]:
        """Return the names, other than their own variables', that the followed functions use."""
        followed = [code for code, is_followed in self._is_followed.items() if is_followed]
        return [name for code in followed for name in code.co_names]

    def enter(self, frame: FrameType) -> Any:
        code = frame.f_code
        if code is self.not_followed:
            self.paused = True
            frame.f_trace_lines = False
            return self._on_paused
        if not self.follows(code):
            return self.on_line

        caller = self.current
        if self.detailed and caller and not caller.noted_at:
            self._note(caller, self._nearest_followed(frame.f_back))
        invocation = self._generators.get(frame) or self._begin(frame)
        self._stack.append(invocation)
        self.current = invocation
        self._first_frames.setdefault(code, frame)
        if self.detailed and not self.moments:  # the function's first line shows its arguments
            self._note(invocation, frame)
        invocation.line_began = self.tick()
        invocation.noted_at = sys.maxsize  # no line of it has run yet
        return self._on_own_line

    def _nearest_followed(self, frame: FrameType | None) -> FrameType:
        while frame and not self._is_followed.get(frame.f_code):
            frame = frame.f_back
        assert frame
        return frame

    def _begin(self, frame: FrameType) -> Invocation:
        code = frame.f_code
        offset = self.source.add(code)
        first_line = offset + code.co_firstlineno
        invocation = Invocation(
            name=code.co_name,
            function=first_line,
            caller=self.current,
            time=self.tick(),
            line=first_line,
            offset=offset,
        )
        if code.co_flags & CO_GENERATOR:
            self._generators[frame] = invocation
        if self.detailed:
            names = code.co_varnames[: code.co_argcount]
            given = self._copies({name: frame.f_locals.get(name) for name in names})
            invocation.arguments = tuple(given.values())
            self.invocations.append(invocation)
        return invocation

    def _on_paused(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "return":
            self.paused = False
        return self._on_paused

    def _on_own_line(self, frame: FrameType, event: str, argument: object) -> Any:
        invocation = self.current
        if not self.active or invocation is None:
            return None
        if event == "line":
            line = invocation.offset + frame.f_lineno
            if self.listener and line in self.heeded_lines:
                self.listener(frame, invocation)
            if self.detailed:
                self._end_line(invocation, frame, next_line=line)
            invocation.line = line
        elif event == "return":
            self._leave(invocation, frame)
        elif event == "exception" and self.detailed and not self._unwinding:
            self._unwinding = True
            self._note(invocation, frame)
        # This is `on_line`, written out, since a long search spends much of its time here.
        self.lines_left -= 1
        if self.lines_left < 0 or self.stopped or perf_counter() >= self.memory.due:
            self.check_limits(event)
        return self._on_own_line

    def _end_line(self, invocation: Invocation, frame: FrameType, next_line: int) -> None:
        """Note the line that has just run, unless it is only going round by itself."""
        self._unwinding = False
        has_run = invocation.noted_at != sys.maxsize
        has_asked = self.last_call > self.moments[-1].time
        if has_run and (next_line != invocation.line or has_asked):
            self._note(invocation, frame)
        invocation.noted_at = 0
        invocation.line_began = self.tick()
        self._lines_seen += 1
        if self._lines_seen >= MOST_LINES:
            self.detailed = False

    def _leave(self, invocation: Invocation, frame: FrameType) -> None:
        if self.listener:
            self.listener(frame, invocation)
        if self.detailed and not self._unwinding:
            self._note(invocation, frame)
        self._stack.pop()
        self.current = self._stack[-1] if self._stack else None
        if self._first_frames.get(frame.f_code) is frame:
            del self._first_frames[frame.f_code]

    def _note(self, invocation: Invocation, frame: FrameType) -> None:
        """Add a moment for the line that this frame is running."""
        # Of a function that calls itself, only the innermost call's variables are kept.
        callers = [each for code, each in self._first_frames.items() if code is not frame.f_code]
        shared: dict[str, Any] = {}
        scopes = []
        for each in *callers, frame:
            shared |= global_containers(each)
            own = {name: value for name, value in each.f_locals.items() if is_data(name, value)}
            scopes.append(Scope(each.f_code.co_name, self._copies(own)))
        scopes.insert(0, Scope("", self._copies(shared)))

        invocation.noted_at = self.tick()
        self.moments.append(Moment(invocation.noted_at, invocation.line, invocation, (*scopes,)))
        if len(self.moments) >= MOST_MOMENTS or self.copier.work > MOST_WORK:
            self.detailed = False

    def _copies(self, variables: dict[str, Any]) -> dict[str, Any]:
        self.paused = True  # to look at a node's neighbours here is no expansion
        try:
            return {name: self.copier.copy(value) for name, value in variables.items()}
        finally:
            self.paused = False
