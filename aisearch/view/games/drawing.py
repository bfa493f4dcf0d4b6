"""A game tree: MAX and MIN levels, values, α and β, and stubs where branches were cut."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import dist
from typing import Any, NamedTuple

from aisearch.core.games.game import Ending, Move, value_text
from aisearch.core.messages import say
from aisearch.core.problem import State
from aisearch.problems.game_tree import GameTree
from aisearch.view import parts
from aisearch.view.layout import tidy_columns
from aisearch.view.pictures import DOT, Picture, picture
from aisearch.view.scene import Drawing, Item, Roles, in_turn
from aisearch.view.shapes import (
    Point,
    Shape,
    arrowhead,
    bounds_of,
    box,
    line,
    text,
    text_width,
    wrapped,
)
from aisearch.view.story import MOST_PICTURES
from aisearch.view.tree import MOST_SHAPES

WORTH, BOUNDS, NAME = 19, 14.5, 14.5  # font sizes
MOST_STUBS = 3
STUB = Picture(8, 0, [])
WRITTEN_OUT = 130  # nodes of a GameTree that is shown whole from the start


class Cut(NamedTuple):
    moves: list[Move]
    name: str
    roles: Roles


@dataclass
class Spot:
    """A node, and what is written at it as time goes on."""

    state: State
    parent: int | None
    is_max: bool
    name: str
    move: str = ""
    roles: Roles = field(default_factory=list)
    edge: Roles = field(default_factory=list)
    values: list[tuple[str, Roles]] = field(default_factory=list)
    bounds: list[tuple[str, Roles]] = field(default_factory=list)
    cut: Cut | None = None
    ending: Ending | None = None  # its value, if that is a win or a loss
    below: tuple[int, int] | None = None  # when it was folded, and over how many nodes


def posed(game: Any) -> list[list[Item]] | None:
    if not written_out(game):
        return None
    return list(GameDrawing(game, {}).drawing([], []).layers.values())


def written_out(game: Any) -> bool:
    return isinstance(game, GameTree) and len(game.branches) + len(game.leaves) <= WRITTEN_OUT


class GameDrawing:
    """Keys below 0 are of what the search never made: stubs, and the rest of a `GameTree`."""

    def __init__(self, game: Any, spots: dict[int, Spot]) -> None:
        self.game, self.bare, self.whole = game, isinstance(game, GameTree), written_out(game)
        self.searched = bool(spots)
        self.stubs: dict[int, list[int]] = {}
        self.spots = self._with_the_rest(spots) if self.whole else self._with_stubs(spots)
        shapes = len(spots) * len(picture(game, spots[len(spots)].state).shapes) if spots else 0
        self.dots = len(spots) > MOST_PICTURES or shapes > 3 * MOST_SHAPES
        # A state that is one line of text says what the move was, and has its value beside it.
        self.wordy = not self.bare and [s.part for s in picture(game, game.start).shapes] == [
            "label"
        ]
        for spot in spots.values() if self.wordy else ():
            spot.move = ""
        self.pictures = self._pictures()
        self.levels: dict[int | None, int] = {None: -1}
        for key, spot in self.spots.items():
            self.levels[key] = self.levels[spot.parent] + 1
        labelled = any(spot.move for spot in self.spots.values())
        self.apart = (
            max(p.height for p in self.pictures.values()) + 44 + 12 * labelled - 10 * self.wordy
        )
        parents = {key: spot.parent for key, spot in self.spots.items()}
        xs = tidy_columns(parents, {key: self._reach(key) for key in self.spots})
        self.points = {key: (x, self.levels[key] * self.apart) for key, x in xs.items()}

    def _with_stubs(self, spots: dict[int, Spot]) -> dict[int, Spot]:
        found = dict(spots)
        for number, spot in spots.items():
            for _ in spot.cut.moves[:MOST_STUBS] if spot.cut else ():
                self.stubs.setdefault(number, []).append(key := -len(found))
                found[key] = Spot(None, number, not spot.is_max, "")
        return found

    def _with_the_rest(self, spots: dict[int, Spot]) -> dict[int, Spot]:
        """An exam's tree is there from the start, so that the class can work ahead."""
        numbers = {spot.state: number for number, spot in spots.items()}
        found: dict[int, Spot] = {}
        waiting: list[tuple[str, int | None, Roles]] = [
            (spots[1].state if spots else "A", None, [])
        ]
        for state, parent, pruned in waiting:
            key = numbers.get(state, -len(found) - 1)
            unmade = Spot(state, parent, self.game.to_move(state) == "MAX", state)
            spot = found[key] = spots.get(key, unmade)
            if key < 0 and parent and (cut := found[parent].cut):
                self.stubs.setdefault(parent, []).append(key)
                pruned = [(cut.roles[0][0], "pruned")]
            spot.roles[:0] = [(0, "unseen"), *pruned]
            spot.edge[:0] = [(0, "unseen" if spots else "plain"), *pruned]
            if state in self.game.leaves:
                worth = self.game.utility(state, self.game.to_move(waiting[0][0]))
                spot.values = [(value_text(worth), [(0, "plain"), *pruned])]
            waiting += ((child, key, pruned) for child in self.game.branches.get(state, ()))
        return found

    def _pictures(self) -> dict[int, Picture]:
        found = {}
        for key, spot in self.spots.items():
            room = self._room(spot)
            if key < 0 and not self.whole:
                found[key] = STUB
            elif self.dots:
                found[key] = DOT
            elif self.bare:
                inner = spot.state in self.game.branches
                width = max(42 if inner else 32, room * WORTH + 7)
                found[key] = Picture(width, 32, [], 2 if spot.is_max else 16)
            else:
                drawn = picture(self.game, spot.state)._replace(corner=2 if spot.is_max else 8)
                found[key] = parts.with_values(drawn, room * parts.VALUE, self.wordy)
        return found

    def _room(self, spot: Spot) -> float:
        return max((text_width(words, 1) for words, _ in spot.values), default=0)

    def _reach(self, key: int) -> tuple[float, float]:
        spot, half = self.spots[key], self.pictures[key].width / 2 + 2.5
        if not self.dots:
            labels = text_width(wrapped(spot.move, 8, 1), parts.OPERATOR) / 2 + 2
            half = max(half, labels, text_width(spot.name, NAME) * (not self.bare) + 7)
        beside = max((text_width(words, BOUNDS) for words, _ in spot.bounds), default=0)
        if self.whole and spot.state in self.game.branches:  # the same for either strategy
            return half, half + max(beside, text_width("α=+∞", BOUNDS)) * self.searched
        return half, half + beside * (not self.dots)

    def drawing(
        self, ups: Sequence[tuple[int, Roles]], forks: Sequence[tuple[int, int]]
    ) -> Drawing:
        marks = [*self._writing(), *self._cuts()]
        marks += (self._item(key, self._up(key), roles) for key, roles in ups if not self.dots)
        marks += (self._item(n, parts.fork(self.pictures[n]), [(t, "plain")]) for n, t in forks)
        layers = {"edges": [*self._edges()], "nodes": [*self._nodes()], "marks": marks}
        shapes = [
            s for items in layers.values() for i in items for s in i.shapes if s.part != "name"
        ]
        ground = Item(self._levels(*bounds_of(shapes, margin=6)[::2]))
        bounds = bounds_of([*shapes, *ground.shapes], margin=3)
        points = {key: point for key, point in self.points.items() if key > 0}
        return Drawing(bounds, {"ground": [ground], **layers}, points, self._legend(), self.dots)

    def _item(self, key: int, shapes: list[Shape], roles: Roles) -> Item:
        return Item([shape.moved(*self.points[key]) for shape in shapes], roles, max(key, 0) or "")

    def _levels(self, left: float, width: float) -> list[Shape]:
        """A band for each level at which one player moves, with that player's name."""
        sides: dict[int, set[bool]] = {}
        for key, spot in self.spots.items():
            sides.setdefault(self.levels[key], set()).add(spot.is_max)
        height = max(p.height for p in self.pictures.values()) + 10
        shapes = []
        for level, players in sides.items() if len(sides) < 60 else ():
            leaves = self.bare and level == len(sides) - 1 > 0
            if len(players) == 1 and not leaves:
                y = level * self.apart
                shapes.append(box("band", left + width / 2 - 22, y, width + 44, height, 4))
                shapes += text("level", left - 20, y, "MAX" if True in players else "MIN", 14)
        return shapes

    def _nodes(self) -> Iterator[Item]:
        for key, spot in self.spots.items():
            if (drawn := self.pictures[key]) is STUB:
                continue
            shapes = parts.frame(drawn, any(role == "solution" for _, role in spot.roles))
            shapes += drawn.shapes
            x, y = -5 - text_width(spot.name, NAME) / 2, parts.header_y(drawn)
            if self.bare and spot.state not in self.game.branches:
                x, y = 0, -y + 2
            elif not self.bare and not self.dots:
                shapes.append(side(spot.is_max).moved(10, y))
            yield self._item(key, shapes + text("number", x, y, spot.name, NAME), spot.roles)

    def _parent(self, key: int) -> tuple[Point, Picture]:
        """Its place as seen from this node, and its picture."""
        parent = self.spots[key].parent or key
        (x, y), there = self.points[key], self.points[parent]
        return (there[0] - x, there[1] - y), self.pictures[parent]

    def _way(self, key: int) -> tuple[Point, Point]:
        """The two ends of the slanting part of a node's edge."""
        (x, y), above = self._parent(key)
        labelled = bool(self.spots[key].move) * (parts.LABEL + 1)
        named = parts.HEADER * (not self.bare or self.spots[key].state in self.game.branches)
        return (x, y + above.height / 2), (0, -self.pictures[key].height / 2 - named - labelled)

    def _edges(self) -> Iterator[Item]:
        for key, spot in self.spots.items():
            if spot.parent and self.pictures[key] is not STUB:
                top, bend = self._way(key)
                ends = [] if self.dots else [top, bend]
                shapes = [line("edge", self._parent(key)[0], *ends, parts.CENTRE)]
                if spot.move and not self.dots:
                    words = wrapped(spot.move, 8, 1)
                    shapes += text("operator", 0, bend[1] + parts.LABEL / 2, words, parts.OPERATOR)
                yield self._item(key, shapes, spot.edge)

    def _up(self, key: int) -> list[Shape]:
        top, bend = self._way(key)
        return [arrowhead("edge-head", bend, towards(top, bend, 2), 13)]

    def _writing(self) -> Iterator[Item]:
        for key, spot in self.spots.items() if not self.dots else ():
            drawn = self.pictures[key]
            for words, roles in in_turn(spot.values):
                shapes = text("worth", 0, 0, words, WORTH)
                if not self.bare:
                    shapes = parts.values(drawn, words, self._room(spot) * parts.VALUE, self.wordy)
                size = round(min(0.8 * drawn.height, drawn.width / text_width(words, 1), 34))
                yield self._item(key, shapes + text("name", 0, 0, words, size), roles)
            for words, roles in in_turn(spot.bounds):
                x = drawn.width / 2 + 3 + text_width(words, BOUNDS) / 2
                yield self._item(key, text("bounds", x, 0, words, BOUNDS), roles)
            if spot.below:
                time, count = spot.below
                shapes = text("note", 0, drawn.height / 2 + 11, f"+{count:,}", 12)
                yield self._item(key, shapes, [(time, "plain")])

    def _cuts(self) -> Iterator[Item]:
        for number, stubs in self.stubs.items():
            cut, shapes = self.spots[number].cut, list[Shape]()
            assert cut
            for key in stubs:
                top, bend = self._way(key)
                length = min(0.62 * dist(top, bend), 60)
                shapes += (s.moved(*self.points[key]) for s in stub(top, bend, length))
            x, y = max(shape.points[-1] for shape in shapes[::2])  # the rightmost end
            words = cut.name + f" ×{len(cut.moves)}" * (len(cut.moves) > len(stubs))
            if self.whole:
                shapes += text("reason", x + 10 + text_width(words, 13) / 2, y - 3, words, 13)
            elif not self.dots:  # where the nodes would have stood
                x, y = self.points[stubs[len(stubs) // 2]]
                shapes += text("reason", x, y - 10, words.replace(" ", "\n"), 13)
            yield Item(shapes, cut.roles, number)

    def _legend(self) -> dict[str, Item]:
        roles = ["current", "path:way_down", "closed:valued", "solution:best_line"]
        legend = parts.legend(roles)
        for is_max in True, False:
            shape = box("frame", 0, 0, 15, 13, 0 if is_max else 6.5) if self.bare else side(is_max)
            legend["MAX" if is_max else "MIN"] = Item([shape], [(0, "unseen")])
        legend[say("legend.best_move")] = Item([line("edge", (-10, 0), (10, 0))], [(0, "marked")])
        if self.stubs:
            legend[say("legend.pruned")] = Item(stub((-8, -6), (8, 6), 16))
        if ending := next((e for spot in self.spots.values() if (e := spot.ending)), None):
            key = "legend.win" if ending > 0 else "legend.loss"
            legend[say(key, words=value_text(ending), ply=ending.ply)] = Item([])
        if any(spot.below for spot in self.spots.values()):
            legend[say("legend.folded")] = Item(text("note", 0, 0, "+9", 13))
        return legend


def side(is_max: bool) -> Shape:
    up = -4.5 if is_max else 4.5
    return Shape("polygon", "side", ((0, up), (5, -up), (-5, -up)))


def towards(start: Point, end: Point, length: float) -> Point:
    share = length / dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def stub(start: Point, end: Point, length: float) -> list[Shape]:
    """The beginning of an edge, with a bar across its end."""
    x, y = towards(start, end, length)
    dx, dy = (6 * (b - a) / dist(start, end) for a, b in zip(start, end, strict=True))
    return [line("stub", start, (x, y)), line("stub", (x - dy, y + dx), (x + dy, y - dx))]
