"""The run of a Monte Carlo search."""

from collections.abc import Callable, Iterable, Iterator
from math import inf
from numbers import Real
from random import Random
from typing import Any

from aisearch.core import events
from aisearch.core.arguments import check_whole
from aisearch.core.formatting import number_text
from aisearch.core.games.game import CHANCE, Game, Move, first_player, player_text
from aisearch.core.games.playout_tree import PlayoutTree, standing
from aisearch.core.games.run import GameRun, as_key
from aisearch.core.messages import say
from aisearch.core.problem import State
from aisearch.core.recorder import recorder_of
from aisearch.core.run import Outcome, strategy_of

MOST_PLAYOUTS = 1_000_000


class MonteCarloRun(GameRun):
    """The result of a Monte Carlo search. `move` is the first move with the most `visits`.

    `value` is the mean utility of that move's playouts: from -1 if all were lost, to 1.
    """

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        if hasattr(self.problem, "usual_playouts"):  # its playouts are slow
            self._nodes_per_update = self.problem.usual_playouts * 3 // 2
        self.visits: dict[Move, int] = {}
        self.share = 0.0  # of that move's playouts that were won, where a draw is half a win
        self.counts_wins = True  # or else the playouts gave scores, and `share` is their mean
        self.estimated = True

    def _conclude(self, tree: Any) -> None:
        tree.log_the_rest()
        self.counts_wins = tree.counts_wins
        self.stats.leaves = tree.done
        self.outcome = self.outcome or Outcome.SOLVED
        tried = [child for child in tree.root.children if child.visits]
        tried.sort(key=standing, reverse=True)
        self.visits = {as_key(child.action): child.visits for child in tried}
        self.values = {as_key(child.action): tree.mean_utility(child) for child in tried}
        self._moved = bool(tried) and tree.root.player != CHANCE
        if self.outcome == Outcome.SOLVED:
            best = tried[0] if self._moved else tree.root
            self.move = best.action
            self.value = tree.mean_utility(best)
            self.share = best.wins / best.visits

    def taken(self) -> Iterator[State]:
        """Yield the state that each step of the sampled playouts goes down to."""
        history = self.history()
        last_events = (history.events[times[-1]] for times in history.steps[1:])
        # An event without a node stands for the root, whose number is 1.
        numbers = (event.node or 1 for event in last_events)
        return (history.graph.nodes[number]["state"] for number in numbers)

    @property
    def leaves(self) -> list[State]:
        """The positions from which the sampled playouts began."""
        return list(self._recorded().states([events.PLAY_OUT]))

    @property
    def _result(self) -> str:
        if self.value is None:
            return self._no_value_text
        player = player_text(self.game, first_player(self.problem))
        if not self._moved:
            return say("playout.no_move", player=player, value=number_text(self.value))
        visits = max(self.visits.values())
        key = "playout.result" if self.counts_wins else "playout.result_rated"
        return say(key, move=self._move_text, n=visits, share=self.share)

    @property
    def conventions(self) -> list[str]:
        return [words for words in super().conventions if words != say("game.unfinished")]

    @property
    def verdict(self) -> str:
        return ""

    def figures(self) -> dict[str, str]:
        return super().figures() | {"cuts": "-"}

    def __repr__(self) -> str:
        return "\n".join([self.title, self.result, say("playout.counts", stats=self.stats)])


for_monte_carlo = strategy_of(MonteCarloRun)


def playout_tree(
    game: Game,
    playouts: int,
    c: float,
    seed: int | str,
    order: Callable[[State], Iterable[Move]] | None = None,
) -> PlayoutTree:
    """Make a tree with just its root, for one Monte Carlo search of `game`."""
    check_whole(playouts, "playouts", 1, MOST_PLAYOUTS - 1)
    if not isinstance(c, Real) or not 0 <= c < inf:
        raise ValueError(say("playout.c", given=c))
    if order is not None and not callable(order):
        raise TypeError(say("playout.order", given=order))
    recorder = recorder_of(game, "game")
    player = first_player(recorder.problem)
    return PlayoutTree(recorder, player, playouts, Random(str(seed)), order)
