"""The scene of a path search: its numbered tree, and when each part of it shows."""

from aisearch.core.log import Kind
from aisearch.core.messages import say
from aisearch.core.replay import GrowingGraph, Tables
from aisearch.core.rows import Row
from aisearch.view import parts
from aisearch.view.layout import tidy_columns
from aisearch.view.narration import Narrator
from aisearch.view.pictures import DOT, Picture, picture, wrapped
from aisearch.view.scene import Item, Place, Scene
from aisearch.view.shapes import Shape, bounds_of, text_width
from aisearch.view.story import ADDS, MOST_PICTURES, Story

MOST_SHAPES = 20_000  # in the pictures of all states together


def scene_of(story: Story, fork: int | None = None) -> Scene:
    """`fork` is the step, if any, at which this run parts from those it is compared with."""
    tree, narrator, run = Tree(story), Narrator(story), story.run
    tree.cast(fork)
    drawn = (
        shape
        for name in ("edges", "nodes", "marks")
        for item in tree.layers[name]
        for shape in item.shapes
    )
    shown, nodes = len(tree.places), run.stats.generated
    return Scene(
        title=run.title,
        bounds=bounds_of(drawn, margin=5),
        layers=tree.layers,
        places=tree.places,
        tables=table_rows(story),
        steps=narrator.steps,
        lines=narrator.lines,
        last_step=run.stats.steps,
        legend=parts.legend(tree.extras),
        notice="" if story.whole else say("player.beginning", shown=shown, nodes=nodes),
        dots=tree.dots,
    )


class Tree:
    """The final tree is laid out once and then revealed, so that nodes never move."""

    def __init__(self, story: Story) -> None:
        self.story, self.run = story, story.run
        self.graph = GrowingGraph(self.run.log).grow(len(story.events))
        problem = self.run.problem
        states = {n: data["state"] for n, data in self.graph.nodes(data=True)}
        shapes = len(states) * len(picture(problem, problem.start).shapes)
        self.dots = len(states) > MOST_PICTURES or shapes > MOST_SHAPES
        self.pictures = {n: DOT if self.dots else picture(problem, s) for n, s in states.items()}
        self.cells = {n: Row.of(self.run.log.node(n)).cells(problem) for n in states}
        self.labels = {} if self.dots else self._edge_labels()
        self.places = self._places()
        self.layers: dict[str, list[Item]] = {
            "duplicates": [],
            "edges": [],
            "nodes": [],
            "marks": [],
        }
        self.extras: list[str] = []  # the marks that the legend must explain

    def _edge_labels(self) -> dict[int, str]:
        """The operator, unless it only repeats the child's name; and the cost, if costs differ."""
        nodes = [self.run.log.node(number) for number in list(self.graph)[1:]]
        priced = any(node.cost != 1 for node in nodes)
        labels = {}
        for node in nodes:
            *_, action, state = self.cells[node.number]
            name = (
                "" if action == state or node.action is None else wrapped(action, width=10, rows=1)
            )
            key = "player.priced" if name else "player.cost"
            labels[node.number] = say(key, name=name, cost=round(node.cost, 3)) if priced else name
        return labels

    def _places(self) -> dict[int, Place]:
        widest_label = max((text_width(s, parts.OPERATOR) for s in self.labels.values()), default=0)
        column = max(
            max(p.width for p in self.pictures.values()) + 9,
            2 * text_width(str(len(self.graph)), parts.NUMBER) + 18,
            widest_label + 4,
        )
        level = (
            max(p.height for p in self.pictures.values()) + parts.HEADER + parts.LABEL + parts.FAN
        )
        parents = {n: data["parent"] for n, data in self.graph.nodes(data=True)}
        return {
            n: Place(x * column, self.graph.nodes[n]["depth"] * level, parents[n], self.cells[n])
            for n, x in tidy_columns(parents).items()
        }

    def cast(self, fork: int | None) -> None:
        """Go through the story, making each item and giving it its roles."""
        nodes: dict[int, Item] = {}
        edges: dict[int, Item] = {}
        lit: list[tuple[Item, str]] = []  # what this step has lit, and its role afterwards
        current = expanded = 0

        def dim(time: int) -> None:
            while lit:
                item, role = lit.pop()
                item.roles.append((time, role))

        for step, times in enumerate(self.story.steps):
            dim(times[0])
            for time in times:
                kind, number, _ = self.story.events[time]
                if kind in ADDS:
                    shapes = parts.node(self.pictures[number], number, self._solves(number))
                    nodes[number] = self._add("nodes", number, shapes, time, "open")
                    if self.places[number].parent:
                        edges[number] = self._add(
                            "edges", number, self._edge(number), time, "current"
                        )
                        lit.append((edges[number], "plain"))
                elif kind == Kind.REMOVE:
                    current = number
                    nodes[number].roles.append((time, "current"))
                    lit.append((nodes[number], "closed"))
                    if step == fork:
                        self._mark("fork", number, parts.fork(self.pictures[number]), time)
                elif kind == Kind.EXPAND and not self.dots:
                    expanded += 1
                    self._mark("order", number, parts.badge(self.pictures[number], expanded), time)
                elif kind == Kind.CUT_OFF:
                    self._mark("cut", number, parts.cut(self.pictures[number]), time)
                elif kind == Kind.DUPLICATE:
                    item = self._add(
                        "duplicates", current, self._repeat(current, number), time, "current"
                    )
                    item.roles.append((time + 1, "plain"))
                elif kind == Kind.END:
                    dim(time)
                    for number in self.run.solution or ():
                        for item in filter(None, (nodes[number], edges.get(number))):
                            item.roles.append((time, "solution"))

    def _solves(self, number: int) -> bool:
        path, depth = self.run.solution_nodes, self.run.log.node(number).depth
        return depth < len(path) and path[depth].number == number

    def _add(self, layer: str, number: int, shapes: list[Shape], time: int, role: str) -> Item:
        """An item whose shapes are given around the node's centre."""
        x, y, *_ = self.places[number]
        item = Item([shape.moved(x, y) for shape in shapes], [(time, role)], number)
        self.layers[layer].append(item)
        return item

    def _mark(self, name: str, number: int, shapes: list[Shape], time: int) -> None:
        self._add("marks", number, shapes, time, "plain")
        if name not in self.extras:
            self.extras.append(name)

    def _seen_from(self, number: int, other: int) -> tuple[tuple[float, float], Picture]:
        here, there = self.places[number], self.places[other]
        return (there.x - here.x, there.y - here.y), self.pictures[other]

    def _edge(self, number: int) -> list[Shape]:
        parent = self._seen_from(number, self.graph.nodes[number]["parent"])
        return parts.edge(self.pictures[number], *parent, self.labels.get(number, ""))

    def _repeat(self, number: int, twin: int) -> list[Shape]:
        return parts.repeat(self.pictures[number], *self._seen_from(number, twin))


def table_rows(story: Story) -> dict[str, list[tuple[int, int, int]]]:
    """Every row that OPEN and CLOSED ever have, with the times between which it is there."""
    tables, never = Tables(), len(story.events)
    times: dict[Kind, dict[int, int]] = {kind: {} for kind in Kind}
    for time, event in enumerate(story.events):
        tables.apply(event)
        times[event.kind][event.number] = time
    added, removed = times[Kind.APPEND] | times[Kind.INSERT], times[Kind.REMOVE]
    # Nodes leave only at the front, so the order of leaving is their order in OPEN at all times.
    return {
        "open": [(n, added[n], removed.get(n, never)) for n in [*removed, *tables.open]],
        "closed": [(n, times[Kind.CLOSE][n], never) for n in tables.closed],
    }
