"""A progress bar that moves by nodes, never by seconds, so that it prints the same everywhere."""

import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import RLock
from typing import Any, Self, TypeVar

from aisearch.core.browser import IN_BROWSER
from aisearch.core.messages import say

EVERY = 20_000  # nodes
KERNELS = "ipykernel", "pyodide_kernel"
Item = TypeVar("Item")

SHOWN = ContextVar("shown", default=True)


@contextmanager
def quietly() -> Iterator[None]:
    """Show no progress bar inside this block. From a widget, it would go to the log console."""
    before = SHOWN.set(False)
    try:
        yield
    finally:
        SHOWN.reset(before)


def bar(items: Iterable[Any] | None = None, **options: Any) -> Any:
    """Make a tqdm bar that shows in a notebook or a terminal, and never in a file or a pipe."""
    from tqdm import tqdm  # most runs end before they need it

    if IN_BROWSER:  # which cannot start tqdm's thread, or make its lock for several processes
        tqdm.monitor_interval = 0
        tqdm.set_lock(RLock())
    in_notebook = type(sys.stdout).__module__.startswith(KERNELS)
    stream = sys.stdout if in_notebook else sys.stderr  # a notebook paints stderr red
    hidden = False if in_notebook else None  # None asks whether the stream is a terminal
    return tqdm(items, file=stream, disable=hidden, leave=False, ncols=79, **options)


class Progress:
    """A bar that is made only when there is first something to show. `with` closes it."""

    def __init__(self, budget: int | None = None, message: str = "", every: int = EVERY) -> None:
        self.budget = budget
        self.message = message or ("progress.bar" if budget else "progress.count")
        self.bar: Any = None
        self._every = every
        self._done = 0
        self.due = every

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def add(self, more: int = 1) -> None:
        self.reach(self._done + more)

    def reach(self, done: int) -> None:
        """Note how much is done, and show that each time that there is `every` more."""
        self._done = done
        if done >= self.due:
            self.due = done + self._every
            self.show(done)

    def show(self, nodes: int) -> None:
        if not SHOWN.get():
            return
        if self.bar is not None:
            self.bar.update(nodes - self.bar.n)
            return
        words = say(self.message)
        self.bar = bar(
            initial=nodes, total=self.budget, bar_format=words, mininterval=0, miniters=1
        )

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()


def counted(items: Collection[Item], message: str, quick: int) -> Iterator[Item]:
    """Yield the items under a progress bar. As few as `quick` need none."""
    with Progress(len(items), message) as progress:
        for done, item in enumerate(items):
            if len(items) > quick:
                progress.show(done)
            yield item
