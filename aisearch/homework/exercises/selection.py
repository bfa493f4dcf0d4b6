"""One step of Monte Carlo search, to work by hand: the UCB1 values, the choice, and backing up."""

import random
import re
from math import log, sqrt
from typing import Any, NamedTuple

from aisearch.core.formatting import strategy_name
from aisearch.core.messages import say
from aisearch.core.seeded import below
from aisearch.homework.by_hand.names import typed_results
from aisearch.homework.exercises.base import Request, words_of
from aisearch.homework.exercises.local import CLEAR, TableQuiz, table_row
from aisearch.homework.exercises.menus import menu, number_menu
from aisearch.view.export.menu import Menu

NAMES = "ABCD"  # of the root's children
EXPLORATION = 1.4  # the constant of UCB1
TOLERANCE = 0.0201  # of a UCB1 value, which may be worked out from rounded numbers
ONE_NAME = re.compile(rf"(?<![A-Z])[{NAMES}](?![A-Z])")  # and not a letter of a word


class Selection(NamedTuple):
    """The key to the question."""

    ucb1: list[float]
    chosen: str
    tally: str  # that child's wins and visits after the playout
    played: str


class SelectionQuiz(TableQuiz):
    def __init__(self, request: Request) -> None:
        self.problem = None
        self.name = strategy_name(request.strategy)
        chance = random.Random(request.seed)
        while True:
            self.visits = [2 + below(chance, 18) for _ in NAMES]
            wins = [below(chance, visits + 1) for visits in self.visits]
            self.total = sum(self.visits)
            self.rates = [won / visits for won, visits in zip(wins, self.visits, strict=True)]
            scores = self._scores(log(self.total))
            selected = scores.index(max(scores))
            most_visited = self.visits.index(max(self.visits))
            if self._teaches(scores, selected, most_visited):
                break
        self.won = bool(below(chance, 2))
        wins_after = wins[selected]
        if self.won:
            wins_after += 1
        self.key = Selection(
            ucb1=[round(score, 2) for score in scores],
            chosen=NAMES[selected],
            tally=f"{wins_after}/{self.visits[selected] + 1}",
            played=NAMES[most_visited],
        )
        self.rows = [
            table_row(say("quiz.row_child"), NAMES),
            table_row(say("quiz.row_wins"), wins),
            table_row(say("quiz.row_visits"), self.visits),
        ]

    def _scores(self, log_of_total: float) -> list[float]:
        """Return the UCB1 value of each child."""
        children = zip(self.rates, self.visits, strict=True)
        return [rate + EXPLORATION * sqrt(log_of_total / visits) for rate, visits in children]

    def _teaches(self, scores: list[float], selected: int, most_visited: int) -> bool:
        """Say whether the child to select and the child to play differ, and both are clear."""
        # Neither the best rate nor the fewest visits alone may give the answer.
        if self.rates[selected] == max(self.rates) or self.visits[selected] == min(self.visits):
            return False
        # The child to play must have the best rate as well, so it is not the selected one.
        if self.rates[most_visited] < max(self.rates):
            return False
        second_score = sorted(scores)[-2]
        second_visits = sorted(self.visits)[-2]
        is_selection_clear = second_score < scores[selected] - CLEAR
        # It must still have the most visits after the playout.
        is_move_clear = second_visits + 1 < self.visits[most_visited]
        return is_selection_clear and is_move_clear

    @property
    def usual_task(self) -> str:
        winner = "MAX" if self.won else "MIN"
        return say("quiz.selection", total=self.total, c=EXPLORATION, winner=winner)

    def menus(self) -> list[Menu]:
        menus = []
        for name, score in zip(NAMES, self.key.ucb1, strict=True):
            menus.append(number_menu(say("moodle.ucb1", name=name), score, repr(self), gap=0.05))
        tallies = []
        for wins, visits in zip(map(int, self.rows[1][1:]), self.visits, strict=True):
            tallies += [f"{wins}/{visits}", f"{wins}/{visits + 1}", f"{wins + 1}/{visits + 1}"]
        return [
            *menus,
            menu(say("quiz.chosen"), NAMES, self.key.chosen, weight=len(NAMES)),
            menu(say("quiz.tally"), tallies, self.key.tally, weight=len(NAMES)),
            menu(say("quiz.played"), NAMES, self.key.played, weight=len(NAMES)),
        ]

    def judge(self, name: str, given: Any) -> str:
        words = words_of(given).upper()
        if name == "ucb1":
            return self._judge_scores(words)
        if name == "tally":
            return self._judge_tally(words)
        named = ONE_NAME.findall(words)
        if name == "chosen" and named != [self.key.chosen]:
            return say("quiz.not_chosen")
        if name == "played" and named != [self.key.played]:
            return say("quiz.not_played")
        return ""

    def _judge_scores(self, words: str) -> str:
        scores = typed_results(words.replace("UCB1", ""), len(NAMES))  # its 1 is no result
        if len(scores) != len(NAMES):
            return say("quiz.four")
        with_base_10 = self._scores(log(self.total, 10))
        if all(map(is_close, scores, with_base_10)):
            return say("quiz.natural_log")
        for child, theirs, ours in zip(NAMES, scores, self.key.ucb1, strict=True):
            if not is_close(theirs, ours):
                return say("quiz.not_ucb1", child=child)
        return ""

    def _judge_tally(self, words: str) -> str:
        wanted = self.key.tally.split("/")
        # In "9/12 = 0.75" or "8/11 → 9/12", one part is the answer and the others are notes.
        parts = re.split(r"[=≈→(]|->", words)
        if any(re.findall(r"\d+", part) == wanted for part in (words, *parts)):
            return ""
        return say("quiz.not_tally")


def is_close(given: float, right: float) -> bool:
    return abs(given - right) <= TOLERANCE
