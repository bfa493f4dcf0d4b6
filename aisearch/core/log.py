"""The log of a search: what happened to which node. Everything else is read from it."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from types import FrameType
from typing import NamedTuple

from aisearch.core.node import Node
from aisearch.core.problem import Action

# Source lines are noted for no more events than a player can show.
TRACED_EVENTS = 60_000


class Kind(IntEnum):
    APPEND = 0  # the node joins the back of OPEN
    INSERT = 1  # the node joins OPEN at position `extra`
    CHECK = 2  # the strategy asks whether OPEN is empty; `extra` is its size
    REMOVE = 3  # the node leaves the front of OPEN, and a step begins
    CLOSE = 4  # the node enters CLOSED
    EXPAND = 5  # the node's successors are asked for
    DUPLICATE = 6  # a successor repeats this node; `extra` finds its action and cost
    TEST = 7  # the node is tested; `extra` is 1 for a goal
    CUT_OFF = 8  # the node is at the depth limit
    END = 9  # the search is over


class Event(NamedTuple):
    kind: Kind
    number: int
    extra: int


@dataclass(slots=True)
class Stats:
    generated: int = 0  # nodes that got a number
    expanded: int = 0  # nodes whose successors were asked for
    max_open: int = 0  # the largest size of OPEN
    steps: int = 0  # nodes that left OPEN


class Log:
    """Events, packed one to an integer so that a million nodes fit in memory."""

    def __init__(self, record: bool) -> None:
        self.record = record
        self.stats = Stats()
        self.nodes: list[Node] = []
        self.actions: list[Action] = []  # of the duplicates
        self.costs: list[float] = []
        self.source = ("", 0)  # the strategy's file and first line
        self.lines = array("i")  # the strategy's line at each event
        self.frame: FrameType | None = None  # the strategy's, while it runs
        self._events = array("q")

    def __len__(self) -> int:
        return len(self._events)

    def node(self, number: int) -> Node:
        return self.nodes[number - 1]

    def add(self, kind: Kind, number: int = 0, extra: int = 0) -> None:
        if self.record:
            self._events.append(extra << 34 | number << 4 | kind)
            if self.frame:
                self.lines.append(self.frame.f_lineno)
                if len(self.lines) == TRACED_EVENTS:
                    self.frame = None

    def add_duplicate(self, twin: Node, action: Action, cost: float) -> None:
        if self.record:
            self.add(Kind.DUPLICATE, twin.number, len(self.actions))
            self.actions.append(action)
            self.costs.append(cost)

    def events(self, start: int = 0, stop: int | None = None) -> Iterator[Event]:
        kinds = list(Kind)
        for code in self._events[start:stop]:
            yield Event(kinds[code & 15], code >> 4 & (2**30 - 1), code >> 34)
