"""A few moves of annealing, or one generation of a genetic algorithm, to work by hand."""

import random
import re
from bisect import bisect
from collections.abc import Iterable
from itertools import accumulate
from math import isclose
from typing import Any, NamedTuple

from aisearch.core.formatting import strategy_name
from aisearch.core.messages import listing, say
from aisearch.core.seeded import below
from aisearch.core.text_table import as_text
from aisearch.homework.by_hand.names import typed_results, typed_value
from aisearch.homework.exercises.base import Quiz, Request, words_of
from aisearch.homework.exercises.menus import menu, number_menu, yes_or_no_menus
from aisearch.problems.peaks import Peaks
from aisearch.strategies.genetic import wheel
from aisearch.strategies.local import acceptance
from aisearch.view.export.menu import Menu
from aisearch.view.scene.scene import Item
from aisearch.view.scene.shapes import line, text, text_width

CLEAR = 0.03  # the least gap between a random number and a threshold, so that rounding is safe
TEMPERATURES = (20, 20, 10, 10, 5, 5)  # of the moves
SHARE_TOLERANCE = 0.6  # percentage points, so that a share may be rounded to a whole number
FONT_SIZE = 16
ROW_HEIGHT = 32


class Moves(NamedTuple):
    """The key to a question on annealing."""

    accepted: list[int]
    final: int


class Children(NamedTuple):
    """The key to a question on a genetic algorithm."""

    shares: list[float]
    parents: list[int]
    children: list[str]


class Proposal(NamedTuple):
    """One move that annealing considers."""

    cost: int  # of the neighbour
    draw: float
    rise: int  # above the current cost
    margin: float  # by which the draw is below the probability of acceptance

    @property
    def is_accepted(self) -> bool:
        return self.margin > 0


class TableQuiz(Quiz):
    """A quiz whose given numbers all stand in a table."""

    rows: list[list[str]]  # each begins with its heading

    def picture(self) -> list[list[Item]]:
        heading_width = max(text_width(row[0], FONT_SIZE) for row in self.rows) + 10
        cell_width = max(text_width(cell, FONT_SIZE) for row in self.rows for cell in row[1:]) + 22
        right = heading_width + cell_width * (len(self.rows[0]) - 1)
        shapes = []
        for number in range(len(self.rows) + 1):
            y = ROW_HEIGHT * number - ROW_HEIGHT // 2
            shapes.append(line("flow", (0, y), (right, y)))
        for number, (heading, *cells) in enumerate(self.rows):
            y = ROW_HEIGHT * number
            shapes += text("label", heading_width / 2, y, heading, FONT_SIZE)
            for column, cell in enumerate(cells):
                x = heading_width + cell_width * (column + 0.5)
                shapes += text("label", x, y, cell, FONT_SIZE)
        return [[Item(shapes)]]

    def __repr__(self) -> str:
        return f"{self.task}\n{as_text(self.rows)}"


def table_row(heading: str, cells: Iterable[object]) -> list[str]:
    return [heading, *map(str, cells)]


def random_draw(chance: random.Random) -> float:
    """Return a random number with two decimals, from 0.01 to 0.98."""
    return (1 + below(chance, 98)) / 100


class AnnealingQuiz(TableQuiz):
    def __init__(self, request: Request) -> None:
        self.problem = None
        self.name = strategy_name(request.strategy)
        chance = random.Random(request.seed)
        while True:
            self.start = 50 + below(chance, 30)
            moves = random_proposals(chance, self.start)
            if shows_every_case(moves):
                break
        accepted = [number for number, move in enumerate(moves, 1) if move.is_accepted]
        last_accepted = moves[accepted[-1] - 1]
        self.key = Moves(accepted, final=last_accepted.cost)
        self.rows = [
            table_row(say("quiz.row_move"), range(1, len(moves) + 1)),
            table_row(say("quiz.row_T"), TEMPERATURES),
            table_row(say("quiz.row_candidate"), [move.cost for move in moves]),
            table_row(say("quiz.row_draw"), [f"{move.draw:.2f}" for move in moves]),
        ]

    @property
    def usual_task(self) -> str:
        return say("quiz.annealing", cost=self.start)

    def menus(self) -> list[Menu]:
        moves = range(1, len(TEMPERATURES) + 1)
        menus = yes_or_no_menus(moves, self.key.accepted, "moodle.accepted")
        costs = sorted({self.start, *map(int, self.rows[2][1:])})
        return [*menus, menu(say("quiz.final"), costs, self.key.final, weight=3)]

    def judge(self, name: str, given: Any) -> str:
        words = words_of(given)
        if name == "final":
            if typed_value(words) == self.key.final:
                return ""
            return say("quiz.not_final")
        accepted = {int(digit) for digit in re.findall(r"\d", words)}
        wrong = accepted.symmetric_difference(self.key.accepted)
        if wrong:
            return say("quiz.move_wrong", n=min(wrong))
        return ""


def random_proposals(chance: random.Random, start: int) -> list[Proposal]:
    """Anneal from the cost `start`, with a random neighbour at each temperature."""
    current = start
    moves = []
    for temperature in TEMPERATURES:
        rise = below(chance, 27) - 10
        draw = random_draw(chance)
        margin = acceptance(rise, temperature) - draw
        move = Proposal(cost=current + rise, draw=draw, rise=rise, margin=margin)
        moves.append(move)
        if move.is_accepted:
            current = move.cost
    return moves


def shows_every_case(moves: list[Proposal]) -> bool:
    """Say whether a fall and a rise are accepted, a rise is refused, and no move is in doubt."""
    if any(move.rise == 0 or abs(move.margin) < CLEAR for move in moves):
        return False
    cases = {(move.rise > 0, move.is_accepted) for move in moves}
    return cases == {(False, True), (True, True), (True, False)}


class BreedingQuiz(TableQuiz):
    def __init__(self, request: Request) -> None:
        self.name = strategy_name(request.strategy)
        self.problem = Peaks(lambda x: x * x, 0, 31, bits=5)
        chance = random.Random(request.seed)
        while True:
            individuals = [bits_of(6 + below(chance, 22)) for _ in range(4)]
            self.draws = [random_draw(chance) for _ in individuals]
            self.cuts = [1 + below(chance, 4) for _ in range(2)]  # one for each pair of parents

            shares = wheel([self.problem.fitness(individual) for individual in individuals])
            edges = list(accumulate(shares))  # where each share of the wheel ends
            picked = [bisect(edges, draw) for draw in self.draws]
            children = self._children_of([individuals[place] for place in picked])
            is_clear = all(abs(draw - edge) >= CLEAR for draw in self.draws for edge in edges)
            all_differ = len({*individuals, *children}) == 8
            if is_clear and all_differ:
                break
        self.key = Children(
            shares=[round(100 * share, 1) for share in shares],
            parents=[place + 1 for place in picked],
            children=children,
        )
        self.rows = [
            table_row(say("quiz.row_number"), range(1, 5)),
            table_row(say("quiz.row_individual"), individuals),
        ]

    def _children_of(self, parents: list[str]) -> list[str]:
        """Cross the first two parents in both ways, and then the last two."""
        children = []
        for (one, other), cut in zip([parents[:2], parents[2:]], self.cuts, strict=True):
            children.append(self.problem.crossover(one, other, cut))
            children.append(self.problem.crossover(other, one, cut))
        return children

    @property
    def usual_task(self) -> str:
        draws = listing(f"{draw:.2f}" for draw in self.draws)
        first, second = self.cuts
        return say("quiz.breeding", draws=draws, first=first, second=second)

    def menus(self) -> list[Menu]:
        menus = []
        for number, share in enumerate(self.key.shares, 1):
            menus.append(number_menu(say("moodle.share", n=number), share, repr(self), gap=2))
        for number, parent in enumerate(self.key.parents, 1):
            menus.append(menu(say("moodle.parent", n=number), range(1, 5), parent))
        # Each child is named by its first bits' parent, so that it has one place.
        for number, child in enumerate(self.key.children, 1):
            menus.append(menu(say("moodle.child", n=number), map(bits_of, range(32)), child))
        return menus

    def judge(self, name: str, given: Any) -> str:
        words = words_of(given)
        if name == "shares":
            return self._judge_shares(words)
        if name == "parents":
            return self._judge_parents(words)
        return self._judge_children(words)

    def _judge_shares(self, words: str) -> str:
        shares = typed_results(words, len(self.key.shares))
        if len(shares) != len(self.key.shares):
            return say("quiz.four")
        if sum(shares) < 2:  # they are given as fractions of 1
            shares = [100 * share for share in shares]
        for number, (theirs, ours) in enumerate(zip(shares, self.key.shares, strict=True), 1):
            if not isclose(theirs, ours, rel_tol=0, abs_tol=SHARE_TOLERANCE):
                return say("quiz.not_shares", n=number)
        return ""

    def _judge_parents(self, words: str) -> str:
        parents = [int(digit) for digit in re.findall(r"\d", words)]
        if len(parents) != len(self.key.parents):
            return say("quiz.four")
        for number, (theirs, ours) in enumerate(zip(parents, self.key.parents, strict=True), 1):
            if theirs != ours:
                return say("quiz.not_parents", n=number)
        return ""

    def _judge_children(self, words: str) -> str:
        children = re.findall(r"\d+", words)
        right = self.key.children
        if len(children) != len(right):
            return say("quiz.four")
        if all(len(child) < 3 for child in children):  # they are given as values of x
            children = [bits_of(int(child)) for child in children]
        # A pair's two children may come in either order.
        if sorted(children[:2]) != sorted(right[:2]):
            return say("quiz.not_children", n=1)
        if sorted(children[2:]) != sorted(right[2:]):
            return say("quiz.not_children", n=2)
        return ""


def bits_of(x: int) -> str:
    return format(x, "05b")
