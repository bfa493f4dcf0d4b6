"""The log of a search: what happened to which node. Everything else is read from it."""

from array import array
from collections.abc import Callable, Container, Iterator
from itertools import count
from typing import Any

from aisearch.core import events
from aisearch.core.events import FIELDS, GENERATES, Event
from aisearch.core.node import Node
from aisearch.core.source_lines import SourceLines
from aisearch.core.table_info import Setup

# A player shows no more than this. After it, the log leaves out what only the narration needs:
# the source lines, a path search's CHECK, EMPTY and TEST, and a proof's INFER.
DETAILED_EVENTS = 60_000
DETAILED_NODES = 5_000
WITH_ROUTE = GENERATES | {events.REDIRECT}

STEP_END = "step_end"  # an entry that is no event
ENDS_LAST_STEP = {events.REMOVE, events.VISIT}  # so a path search needs no STEP_END before these
INDEXED_AT_ONCE = 50_000  # entries
WIDTHS = {kind: 2 + len(fields) for kind, fields in FIELDS.items()}  # an event's entries


class Log:
    """The events of one run, in one flat list, so that a million nodes fit in memory.

    `write((kind, node, *fields))` logs an event. While a player could still show the run, it also
    notes the source line. After that it is the list's own `extend`, which is much quicker.
    """

    def __init__(self, record: bool) -> None:
        self.record = record
        self.detailed = record
        self.setup = Setup()
        self.source = SourceLines()
        self.entries: list[Any] = []  # for each event: its kind, a Node or None, and its fields
        self.lines: list[int] = []  # one for each detailed event
        self.detailed_nodes: list[Node] = []  # those generated while the log was detailed
        self.originals: dict[int, Node] = {}  # each redirected node, as it was generated
        self.write: Callable[[tuple[Any, ...]], object] = self._write_in_detail
        if not record:
            self.write = len  # which is the quickest way to do nothing

        # The index is made only when the log is read, and only as far as is needed.
        self._starts = array("Q")  # the place in `entries` of each event
        self._step_ends = array("Q")  # the number of events when each step ended
        self._indexed = 0  # entries
        self._has_ended_step = False

    # Writing

    def _write_in_detail(self, event: tuple[Any, ...]) -> None:
        self.entries += event
        self.lines.append(self.source.current_line())
        if event[0] in GENERATES:  # its kind
            self.detailed_nodes.append(event[1])
        if len(self.lines) == DETAILED_EVENTS or len(self.detailed_nodes) > DETAILED_NODES:
            self.detailed = False
            self.write = self.entries.extend

    def end_step(self) -> None:
        if self.record:
            self.entries.append(STEP_END)

    def end(self) -> None:
        """Log that the search is over."""
        self.write((events.END, None))
        self.write = len  # a method of our own refers to us, which would delay freeing the log

    def redirect(self, node: Node, route: Node) -> None:
        """Give `node` the parent and the values of `route`, and remember how it was at first."""
        route.number = node.number
        if self.record and node.number not in self.originals:
            original = self.originals[node.number] = type(node)(node.state)
            original.number = node.number
            original.take_route(node)
        self.write((events.REDIRECT, route))
        node.take_route(route)

    # Reading

    def _index_more(self) -> bool:
        """Add some more entries to the index. Return False if there were none."""
        entries = self.entries
        starts = self._starts
        place = self._indexed
        stop = min(len(entries), place + INDEXED_AT_ONCE)
        if place == stop:
            return False
        while place < stop:
            kind = entries[place]
            if kind == STEP_END:
                self._step_ends.append(len(starts))
                self._has_ended_step = True
                place += 1
                continue
            if kind in ENDS_LAST_STEP:
                if not self._has_ended_step:
                    self._step_ends.append(len(starts))
                self._has_ended_step = False
            starts.append(place)
            place += WIDTHS[kind]
        self._indexed = place
        return True

    def has_event(self, time: int) -> bool:
        """Say whether there are more than `time` events."""
        while time >= len(self._starts):
            if not self._index_more():
                return False
        return True

    def has_ended(self, step: int) -> bool:
        """Say whether the step has ended. The last one never does."""
        while step >= len(self._step_ends):
            if not self._index_more():
                return False
        return True

    @property
    def length(self) -> int:
        """The number of events so far."""
        while self._index_more():
            pass
        return len(self._starts)

    def end_of(self, step: int) -> int:
        """Return the number of events up to the end of a step."""
        if not self.has_ended(step):
            return self.length
        end = self._step_ends[step]
        if end and self.entries[self._starts[end - 1]] == events.CHECK:
            return end - 1  # finding that OPEN is not empty belongs to the next step
        return end

    def step_of(self, time: int, step: int) -> int:
        """Return the step of an event that has been read and is no CHECK: `step` or a later one."""
        ends = self._step_ends
        while step < len(ends) and ends[step] <= time:
            step += 1
        return step

    def head_of(self, time: int) -> tuple[str, Any]:
        """Return the kind and the node of an event."""
        self.has_event(time)
        place = self._starts[time]
        return self.entries[place], self.entries[place + 1]

    def heads(self) -> Iterator[tuple[str, Any]]:
        """Yield the kind and the node of each event."""
        for time in count():
            if not self.has_event(time):
                return
            yield self.head_of(time)

    def states(self, kinds: Container[str]) -> Iterator[Any]:
        """Yield the state of each event of these kinds."""
        return (node.state for kind, node in self.heads() if kind in kinds)

    def read(self, stop: int, kinds: Container[str] = FIELDS, start: int = 0) -> Iterator[Event]:
        """Yield the events of these kinds, from the time `start` until before `stop`."""
        self.has_event(stop)
        entries = self.entries
        detailed = len(self.lines)
        for time, place in enumerate(self._starts[start:stop], start):
            kind = entries[place]
            if kind not in kinds:
                continue
            node = entries[place + 1]
            data = {}
            field_place = place + 2
            for field in FIELDS[kind]:  # most have none, so `enumerate` would be slower
                data[field] = entries[field_place]
                field_place += 1
            if kind in WITH_ROUTE:
                data["route"] = self.originals.get(node.number, node) if kind in GENERATES else node
            line = self.lines[time] if time < detailed else 0
            yield Event(time, kind, node.number if node else 0, line, data)
