"""Calling a student's code under the limits of a check, and keeping how that went."""

from collections.abc import Callable, Iterable
from time import perf_counter
from types import CodeType, FrameType
from typing import Any, NamedTuple

from aisearch.core.messages import say
from aisearch.core.tracing.crashes import users_frames, users_line
from aisearch.core.tracing.watcher import Limits, Watcher
from aisearch.homework.sandbox.bytecode import tests_what_is_always_true
from aisearch.homework.sandbox.isolation import AskedForInput, isolated
from aisearch.homework.sandbox.plain_values import plain
from aisearch.strategies.catalog import all_strategies

# What one call may use.
LINES = 1_000_000
BYTES = 50_000_000
SECONDS = 2  # of the processor's time; these two grow if it may run more lines
SHORT = 0.001  # seconds, in which no memory is measured
CHARACTERS = 10  # that it prints count as one line

OUR_STRATEGIES = {strategy.__code__ for strategy in all_strategies()}


def limits_for(lines: int) -> Limits:
    scale = max(1, lines / LINES)
    return Limits(lines, BYTES * scale, SECONDS * scale)


class Crash(NamedTuple):
    """What is kept of an exception. The exception itself would keep all of the call's memory."""

    kind: type[BaseException]
    words: str
    where: str  # the student's own line
    tests_always_true: bool

    @classmethod
    def of(cls, error: BaseException) -> "Crash":
        own = users_frames(error)
        words = words_of(error)[:300]
        # A deep recursion has hundreds of frames, so only the outermost few are searched.
        always_true = any(tests_what_is_always_true(frame) for frame, _ in own[:5])
        return cls(type(error), words, users_line(error), always_true)

    def __str__(self) -> str:
        if issubclass(self.kind, SystemExit):
            return say("check.exit")
        if issubclass(self.kind, AskedForInput):
            return say("check.input")
        return f"{self.kind.__name__}: {self.words}"


def words_of(error: BaseException) -> str:
    """Return what `str(error)` would, but from plain data, since a `__repr__` may raise."""
    arguments = plain(error.args)
    if type(error) is KeyError and len(arguments) == 1:  # which shows its key in quotes
        return repr(*arguments)
    return str(BaseException(*arguments))


def is_nothing(result: object) -> bool:
    """Say whether this is what a function returns that is still to be written."""
    return result is None or result is ... or result is NotImplemented


class Guard(Watcher):
    """Watches one call of a student's code, and keeps how it went."""

    def __init__(self, lines: int) -> None:
        super().__init__(limits_for(lines))
        self.result: Any = None  # as plain data
        self.error: Crash | None = None
        self.borrowed = False  # it ran one of our strategies
        self.printed = ""  # the end of it
        self.codes: set[CodeType] = set()  # of the functions that it ran
        self._renewed = perf_counter()

    def attempt(self, work: Callable[[], Any]) -> Any:
        """Do the work under the limits. If it fails, keep its error and return None."""
        with isolated(self.on_write):
            try:
                return self.call(work)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                self.error = Crash.of(error)
                return None

    def renew_limits(self) -> None:
        """Begin another call. Very short ones share a measurement, which takes as long as they."""
        self.lines_left = self.limits.lines
        if perf_counter() > self._renewed + SHORT:
            self._measure_afresh()
            self._renewed = perf_counter()

    def enter_ours(self, code: CodeType) -> None:
        if code in OUR_STRATEGIES:
            self.borrowed = True

    def enter(self, frame: FrameType) -> Any:
        self.codes.add(frame.f_code)
        return self.on_line

    def on_write(self, text: str) -> None:
        self.printed = (self.printed + text[-200:])[-200:]
        self.lines_left -= len(text) / CHARACTERS

    @property
    def fault(self) -> str:
        if self.stopped:
            return "endless"
        if self.error:
            return "crash"
        return ""

    def fault_text(self) -> str:
        """Return the sentence that names the fault, for a call that has one."""
        if self.stopped:
            return say("fault.endless")
        return say("fault.crash")

    @property
    def was_costly(self) -> bool:
        """Whether calling the code again, for more evidence, would take too long or too much."""
        return self.stopped in ("memory", "time")

    def is_stub(self, idle: bool = True) -> bool:
        """Say whether the code is still to be written. It is `idle` if it asked nothing of us."""
        if self.error:
            return self.error.kind is NotImplementedError
        return idle and is_nothing(self.result)

    def evidence(self) -> list[str]:
        """Return the lines that show a fault: the error or the limit, and where it happened."""
        if not self.error:
            return []
        if self.stopped == "memory":
            what = say("check.memory")
        elif self.stopped == "time":
            what = say("check.time")
        elif self.stopped:
            what = ""
        else:
            what = str(self.error)
        return [what, self.error.where]


def guarded(function: Callable[..., Any], *arguments: object, lines: int = LINES) -> Guard:
    """Call the function under the limits. What it prints is dropped."""
    guard = Guard(lines)
    # Copying may run the student's code too, such as a generator that it returns.
    guard.result = guard.attempt(lambda: plain(function(*arguments)))
    return guard


def guarded_for_each(
    function: Callable[[Any], Any], items: Iterable[Any], lines: int
) -> tuple[list[Any], Guard]:
    """Return the function's result for each item, up to its first fault, and the one guard.

    Each call has the limits to itself, but the sandbox is set up only once.
    """
    guard = Guard(lines)
    results = []

    def call_for_each() -> None:
        for item in items:
            guard.renew_limits()
            result = function(item)
            results.append(result if type(result) is int else plain(result))

    guard.attempt(call_for_each)
    return results, guard
