"""The frames of a path search: for each line and each step, what to say and what to light."""

from aisearch.core.log import Event, Kind
from aisearch.core.messages import listing, say, sentences
from aisearch.core.problem import State, action_text
from aisearch.core.run import Outcome
from aisearch.view.scene import Frame
from aisearch.view.source import marks_of, run_source
from aisearch.view.story import ADDS, Story

BOXES = {
    Kind.CHECK: "check",
    Kind.REMOVE: "take",
    Kind.CLOSE: "take",
    Kind.CUT_OFF: "limit",
    Kind.EXPAND: "expand",
    Kind.DUPLICATE: "new",
}


class Narrator:
    def __init__(self, story: Story) -> None:
        self.story, self.run, self.log = story, story.run, story.run.log
        self.marks = marks_of(run_source(story.run))
        self.twins = self._twins()
        self.lines = self._line_frames()
        self.steps = [self._step_frame(times) for times in story.steps]
        if not story.whole and self.run.outcome:
            for frames in (self.lines, self.steps):
                frames[-1] = frames[-1]._replace(
                    text=sentences(frames[-1].text, say("step.unshown"))
                )

    def _twins(self) -> dict[int, int]:
        """For each node whose state is searched again, the node that had the state before."""
        latest: dict[State, int] = {}
        twins = {}
        for kind, number, _ in self.story.events:
            if kind in ADDS:
                node = self.log.node(number)
                twin = latest.get(node.state)
                if twin and node.depth < self.log.node(twin).depth:
                    twins[number] = twin
                latest[node.state] = number
        return twins

    def _line_frames(self) -> list[Frame]:
        frames: list[Frame] = []
        generated = expanded = waiting = 0
        focus = 1
        for step, times in enumerate(self.story.steps):
            for time in times:
                event = self.story.events[time]
                generated += event.kind in ADDS
                expanded += event.kind == Kind.EXPAND
                waiting += (event.kind in ADDS) - (event.kind == Kind.REMOVE)
                focus = event.number if event.kind == Kind.REMOVE else focus
                if event.kind == Kind.END and self.run.solution:
                    focus = self.run.solution[-1]
                counts = generated, expanded, waiting, self.log.node(focus).depth
                line = self._line(time, event)
                mark, box = self._mark(line), self._box(event, step, focus, frames)
                frames.append(Frame(time, step, self._say(event), mark, box, line, focus, counts))
        return frames

    def _line(self, time: int, event: Event) -> int:
        line = self.log.lines[time]
        # A repeat is logged when the loop comes round. It was dropped by the step's last line.
        if event.kind == Kind.DUPLICATE and line in self.marks:
            return max(other for other, mark in self.marks.items() if mark == self.marks[line])
        return line

    def _mark(self, line: int) -> str:
        """A line without a mark belongs to the step above it."""
        return self.marks.get(max((other for other in self.marks if other <= line), default=0), "")

    def _box(self, event: Event, step: int, current: int, before: list[Frame]) -> str:
        if event.kind in ADDS:
            return "add" if step else "start"
        if event.kind == Kind.TEST and step:
            return "test_node" if event.number == current else "test_children"
        if event.kind == Kind.TEST:
            return "test_start"
        if event.kind == Kind.END:  # the exit under the question that was asked last
            return "" if self.run.outcome == Outcome.BUDGET else f"{before[-1].box}_exit"
        return BOXES[event.kind]

    def _say(self, event: Event) -> str:
        kind, number, extra = event
        if kind == Kind.CHECK:
            return say("line.waiting", n=extra) if extra else say("line.empty")
        if kind == Kind.TEST:
            return say("step.goal" if extra else "line.not_goal", node=number)
        if kind == Kind.END:
            return say(f"step.{self.run.outcome}", path=listing(self.run.solution or (), " → "))
        key = f"line.{kind.name.lower()}"
        if kind == Kind.DUPLICATE:
            return say(
                key, node=number, action=action_text(self.run.problem, self.log.actions[extra])
            )
        if kind not in ADDS:
            return say(key, node=number)
        node = self.log.node(number)
        if not node.parent:
            return say("step.start")
        action = action_text(self.run.problem, node.action)
        told = say(key, node=number, action=action, parent=node.parent.number, place=extra + 1)
        return sentences(told, self._again([number]))

    def _again(self, children: list[int]) -> str:
        first = next((child for child in children if child in self.twins), None)
        return say("step.again", node=first, twin=self.twins[first]) if first else ""

    def _step_frame(self, times: range) -> Frame:
        """The step's last moment, lit at the line that did its main work."""
        events = self.story.events
        last = self.lines[times[-1]]
        goals = [t for t in times if events[t].kind == Kind.TEST and events[t].extra]
        adds = [t for t in times if events[t].kind in ADDS]
        over = events[times[-1]].kind == Kind.END
        told = sentences(
            self._say_step([events[time] for time in times]) if last.step else say("step.start"),
            *(self.lines[time].text for time in goals[-1:]),
            self._say(events[times[-1]]) if over else "",
        )
        lit = self.lines[adds[-1]] if adds and not over else last
        return last._replace(text=told, mark=lit.mark, box=lit.box, line=lit.line)

    def _say_step(self, events: list[Event]) -> str:
        kinds = [event.kind for event in events]
        node = events[kinds.index(Kind.REMOVE)].number
        children = [event.number for event in events if event.kind in ADDS]
        repeats = kinds.count(Kind.DUPLICATE)
        if children:
            what = "insert" if Kind.INSERT in kinds else "append"
        elif Kind.CUT_OFF in kinds:
            what = "cut_off"
        elif Kind.EXPAND not in kinds or (Kind.END in kinds and self.run.outcome == Outcome.BUDGET):
            what = "taken"
        else:
            what = "nothing_new" if repeats else "dead_end"
        named = filter(None, [listing(children[:-1], most=6), listing(children[-1:])])
        return sentences(
            say(f"step.{what}", node=node, children=say("word.and").join(named), n=len(children)),
            say("step.seen", n=repeats) if repeats and Kind.END not in kinds else "",
            self._again(children),
        )
