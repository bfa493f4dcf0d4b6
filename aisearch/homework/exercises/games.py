"""A game tree of the student's own: its value, and the leaves that alpha-beta never looks at."""

import random
import re
from collections.abc import Iterator
from itertools import zip_longest
from math import isclose
from typing import Any, NamedTuple

from aisearch.core.arguments import check_whole
from aisearch.core.formatting import number_text, option_text, typed_number
from aisearch.core.games.game import CHANCE, player_text
from aisearch.core.games.run import GameRun
from aisearch.core.messages import say, sentences
from aisearch.core.seeded import below, shuffled
from aisearch.core.solve import solve
from aisearch.homework.by_hand.names import Names, typed_value
from aisearch.homework.exercises.base import Quiz, Request, words_of
from aisearch.homework.exercises.menus import menu, number_menu, yes_or_no_menus
from aisearch.homework.exercises.problem_words import in_full
from aisearch.homework.exercises.random_graphs import TRIES
from aisearch.homework.game_mistakes import search_with_mistake
from aisearch.problems.games.game_tree import GameTree
from aisearch.strategies.description import info_of
from aisearch.strategies.games import alpha_beta, expectimax
from aisearch.view.export.menu import Menu
from aisearch.view.problems.registry import view_of
from aisearch.view.scene.scene import fits_on_paper

ROUNDING = 0.005001  # the most that rounding to two decimals changes
# The messages that explain a tree's figure, by its shapes.
PLAYER_SHAPES = {"squares": "quiz.game_squares", "triangles": "quiz.game_triangles"}
CHANCE_SHAPES = {"squares": "quiz.chance_squares", "triangles": "quiz.chance_triangles"}
CUT_RULES = {"equal": "quiz.cut_equal", "strict": "quiz.cut_strict"}


class Cuts(NamedTuple):
    """The key for a strategy that prunes."""

    value: float
    skipped: list[str]


class Choice(NamedTuple):
    """The key for any other strategy, if it chooses a move."""

    value: float
    move: str


class Value(NamedTuple):
    """The key where no move is chosen."""

    value: float


class GameQuiz(Quiz):
    run: GameRun

    def __init__(self, request: Request) -> None:
        if request.problem is None:
            options = request.options
            if not options.keys() <= {"order", "cut"} or callable(options.get("order")):
                raise TypeError(say("quiz.game_options"))
            self.run = request.run_on(random_tree(request))
        elif isinstance(request.problem, GameTree):
            options = {name: value for name, value in request.options.items() if name != "fold"}
            self.run = request._replace(options=options).own_run(key_of)  # a key needs every leaf
        else:
            raise TypeError(say("quiz.written_tree"))
        self.problem = self.run.problem
        self.name = self.run.name
        self.key = key_of(self.run)
        self._names = Names(self.problem, [*self.problem.branches, *self.problem.leaves])

    @property
    def questions(self) -> list[str]:
        side = self.problem.to_move(self.problem.start)
        return [say(f"quiz.{name}", side=side) for name in self.key._fields]

    @property
    def usual_task(self) -> str:
        tree = self.problem
        options = self.run.options
        told = [say(PLAYER_SHAPES[tree.shapes], name=self.run.name)]
        if CHANCE in map(tree.to_move, tree.branches):
            told.append(say(CHANCE_SHAPES[tree.shapes]))
            told.append(say("quiz.precision"))
        if options["depth"] is not None:
            told.append(say("quiz.depth", depth=options["depth"]))
        if info_of(self.run.strategy).prunes:
            told.append(self._rule_for_order())
            told.append(say(CUT_RULES[options["cut"]]))

        lines = [sentences(*told)]
        is_drawn = view_of(tree).shown_whole and fits_on_paper(self.picture())
        if not is_drawn:
            lines += self._written_out()
        return "\n".join(lines)

    def _rule_for_order(self) -> str:
        order = self.run.options["order"]
        if order is None:
            return say("quiz.rightwards")
        if order == "reversed":
            return say("quiz.leftwards")
        return say("sheet.take_h", h=option_text(self.problem, "order", order))

    def _written_out(self) -> Iterator[str]:
        """Yield a line for each node that has children, for a tree that is too large to draw."""
        tree = self.problem
        yield say("quiz.tree_written")
        for node, children in tree.branches.items():
            player = tree.to_move(node)
            probabilities = []
            if player == CHANCE:
                probabilities = [probability for _, probability in tree.chances(node)]
            written = []
            for child, probability in zip_longest(children, probabilities):
                text = f"{child}"
                if child in tree.values:
                    text += f" = {number_text(tree.values[child])}"
                if probability is not None:
                    text += f" [{number_text(probability, 4)}]"
                written.append(text)
            yield f"{node} ({player_text(tree, player)}) → {in_full(written)}"

    def why_not_on_paper(self) -> str:
        options = self.run.options
        if options["evaluate"] is not None and options["depth"] is not None:
            return say("paper.own_function", name="evaluate")
        if info_of(self.run.strategy).prunes and options["order"] not in (None, "reversed"):
            return say("paper.own_order")
        return ""

    def menus(self) -> list[Menu]:
        tree = self.problem
        value_label, *other_labels = self.questions
        menus = []
        if isinstance(self.key, Cuts):
            leaves = map(str, horizon(self.run))
            menus = yes_or_no_menus(leaves, self.key.skipped, "moodle.skipped")
        elif isinstance(self.key, Choice):
            menus = [menu(other_labels[0], tree.branches[tree.start], *self._best_children())]
        # The value counts as much as all the rest, as it does on paper.
        weight = max(1, len(menus))
        values = set(horizon(self.run).values())
        comes_from_a_leaf = None not in values and self.key.value in values
        if CHANCE in map(tree.to_move, tree.branches) or not comes_from_a_leaf:
            return [number_menu(value_label, self.key.value, repr(self), weight=weight), *menus]
        # Numbers near the value would show which leaf it comes from.
        choices = map(number_text, sorted(values))
        return [menu(value_label, choices, number_text(self.key.value), weight=weight), *menus]

    def key_text(self, name: str) -> str:
        if name == "move":
            return in_full(self._best_children(), "word.or")
        return super().key_text(name)

    def _best_children(self) -> list[str]:
        tree = self.problem
        best = (move for move, worth in self.run.values.items() if isclose(worth, self.key.value))
        return [str(tree.result(tree.start, move)) for move in best]

    def judge(self, name: str, given: Any) -> str:
        if name == "value":
            return self._judge_value(given)
        if name == "move":
            return self._judge_move(given)
        return self._judge_skipped(given)

    def _judge_value(self, given: Any) -> str:
        tree = self.problem
        value = typed_value(words_of(given))
        if value is None:
            return say("quiz.number")
        right = self.key.value
        is_fraction = right % 1 != 0
        if value == right or (is_fraction and abs(value - right) <= ROUNDING):
            return ""
        value_if_swapped, *_ = search_with_mistake(tree, "swapped")
        if value == value_if_swapped:
            return say("quiz.swapped", side=tree.to_move(tree.start))
        return say("quiz.not_value")

    def _judge_move(self, given: Any) -> str:
        named = self._names.read(given)
        best = self._best_children()
        if named and set(named) <= set(best):
            return ""
        if len(named) == 2 and named[-1] in best:  # written from the root, as in A→B
            return ""
        return say("quiz.not_move", root=self.problem.start)

    def _judge_skipped(self, given: Any) -> str:
        named = self._names.read(given)
        if not named and not self.key.skipped:
            return ""
        leaves = {str(node): value for node, value in horizon(self.run).items()}
        if not named:
            named = leaves_by_value(words_of(given), leaves)
        if not named or "?" in named:
            return say("quiz.name_leaves")
        for node in named:
            if node not in leaves:
                return say("quiz.no_leaf", node=node)
        for leaf in map(str, self.run.leaves):
            if leaf in named:
                return say("quiz.looked_at", node=leaf)
        if set(named) != set(self.key.skipped):
            return say("quiz.more_cuts")
        return ""

    def __repr__(self) -> str:
        tree = self.problem
        leaves = tree.leaves
        if not tree.named:  # the nested lists would not show the names that an answer needs
            leaves = {name: f"{name}={value}" for name, value in leaves.items()}
        nested = str(tree.nested(leaves)).replace("'", "")
        return f"{self.task}\n{nested}"


def leaves_by_value(words: str, leaves: dict[str, float]) -> tuple[str, ...]:
    """Name the leaves whose values are typed, with "?" for a value that no leaf has.

    If two leaves are equal, values cannot name them, and none is returned.
    """
    by_value = {value: leaf for leaf, value in leaves.items()}
    if len(by_value) < len(leaves):
        return ()
    values = [typed_number(word) for word in re.findall(r"[-−]?\d+", words)]
    return tuple(by_value.get(value, "?") for value in values if value is not None)


def horizon(run: GameRun) -> dict[Any, float]:
    """Return the nodes that the search could evaluate, from left to right, with their values."""
    tree = run.problem
    found = {}
    stack = [(tree.start, 0)]
    while stack:
        name, depth = stack.pop()
        if name in tree.leaves or depth == run.options["depth"]:
            found[name] = tree.values.get(name)
        else:
            stack += [(child, depth + 1) for child in reversed(tree.branches[name])]
    return found


def key_of(run: Any) -> Any:
    tree = run.problem
    if info_of(run.strategy).prunes:
        skipped = [str(name) for name in horizon(run) if name not in run.leaves]
        return Cuts(run.value, skipped)
    if run.move is None:
        return Value(run.value)
    return Choice(run.value, str(tree.result(tree.start, run.move)))


def random_tree(request: Request) -> GameTree:
    """Make a tree three moves deep, with both kinds of cut, and no two leaves equal."""
    chance = random.Random(request.seed)
    if request.size is not None:
        check_whole(request.size, "size", 8, 24)
    for _ in range(10 * TRIES):
        tree = any_tree(chance)
        if not has_right_size(tree, request.size):
            continue
        if request.strategy is expectimax:
            return GameTree(tree.nested(), players=["MAX", CHANCE, "MIN"])
        if has_good_cuts(tree, request):
            return tree
    raise ValueError(say("exercise.impossible"))


def any_tree(chance: random.Random) -> GameTree:
    """Make a tree three moves deep, with two or three moves at each node."""
    values = iter(shuffled(chance, range(-9, 21)))

    def subtree(depth: int) -> Any:
        if depth == 0:
            return next(values)
        moves = 2 + below(chance, 2)
        return [subtree(depth - 1) for _ in range(moves)]

    return GameTree(subtree(3))


def has_right_size(tree: GameTree, size: int | None) -> bool:
    leaves = len(tree.leaves)
    if size:
        return leaves == size
    return leaves >= 12 and leaves + len(tree.branches) <= 26


def has_good_cuts(tree: GameTree, request: Request) -> bool:
    """Say whether both players cut. If no size was asked for, 4 to 7 leaves must be skipped."""
    run = solve(tree, alpha_beta, order=request.options.get("order"))
    depths = {node["depth"] for _, node in run.graph.nodes(data=True) if node["cut"]}
    if depths != {1, 2}:
        return False
    return request.size is not None or 4 <= len(run.skipped) <= 7
