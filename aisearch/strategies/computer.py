"""A computer player: alpha-beta, one move deeper each time, for as long as its nodes last."""

from dataclasses import dataclass

from aisearch.core.games.game import Evaluation, Game, Resumed
from aisearch.core.games.run import GameRun
from aisearch.core.games.tree import MOST_PLIES
from aisearch.core.messages import say
from aisearch.core.problem import State, check_whole
from aisearch.core.progress import quietly
from aisearch.core.solve import solve
from aisearch.strategies.games import alpha_beta

NODES = 25_000  # about two seconds of gomoku


@dataclass(frozen=True)
class Computer:
    """It looks at most `depth` moves ahead, and spends at most `max_nodes` on each move.

    If the game has a method `promising(state)`, it searches only those moves, in that order.

    >>> import aisearch as ai
    >>> Computer().think(ai.TicTacToe("125")).move
    9
    """

    depth: int | None = None
    max_nodes: int = NODES
    evaluate: Evaluation | None = None

    def __post_init__(self) -> None:
        check_whole(self.max_nodes, "max_nodes", 1)
        if self.depth is not None:
            check_whole(self.depth, "depth", 1, MOST_PLIES)
        if self.evaluate is not None and not callable(self.evaluate):
            raise TypeError(say("game.evaluate", given=self.evaluate))

    def think(self, game: Game, state: State = ...) -> GameRun:
        """The deepest search that it could finish, from `state` or else from the start."""
        here = game if state is ... else Resumed(game, state)
        run = self._search(here, 1, None)  # whatever it costs, since there must be a move
        left = (
            self.max_nodes - run.stats.generated if run.stats.leaves > 1 else 0
        )  # or it is forced
        for depth in range(2, (self.depth or MOST_PLIES) + 1):
            decided = run.plies is not None or not run.estimated
            if decided or left < 1:
                break
            deeper = self._search(here, depth, left)
            if deeper.value is None:  # the nodes ran out
                break
            run, left = deeper, left - deeper.stats.generated
        return run

    def _search(self, game: Game | Resumed, depth: int, max_nodes: int | None) -> GameRun:
        order = getattr(game, "promising", None)
        options = {"evaluate": self.evaluate, "order": order, "fold": 2, "max_nodes": max_nodes}
        with quietly():
            run: GameRun = solve(game, alpha_beta, depth=depth, **options)
        return run
