"""A computer player, which chooses a move by searching."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from aisearch.core.arguments import check_whole
from aisearch.core.games.game import (
    Evaluation,
    Game,
    Move,
    Resumed,
    check_evaluation,
    has_chance,
    has_three_players,
)
from aisearch.core.games.run import GameRun
from aisearch.core.games.tree import MOST_PLIES
from aisearch.core.messages import say
from aisearch.core.problem import State
from aisearch.core.run import Strategy
from aisearch.core.solve import solve, with_defaults
from aisearch.strategies.games import alpha_beta, expectimax
from aisearch.strategies.monte_carlo import monte_carlo

NODES = 20_000  # about half a second of xiangqi
PLAYOUTS = 2_000  # for those nodes, unless the game says otherwise


@dataclass(frozen=True)
class Computer:
    """A computer player. `choose(game, state)` gives its move, and `think` the run behind it.

    Args:
        depth: The most plies that it looks ahead. None is as far as its nodes reach.
        max_nodes: How many nodes it may generate for one move.
        evaluate: A function `evaluate(state, player)`. None is the game's own.
        strategy: The search that it uses. None is the one that suits the game.
        ordering: Whether it tries the game's `promising(state)` moves, in that order.
        table: Whether it remembers the positions that it has seen.
        quiescence: Whether it follows the game's `captures(state)` beyond the depth.

    Examples:
        >>> import aisearch as ai
        >>> game = ai.TicTacToe("125")
        >>> ai.Computer().choose(game, game.start)
        9
    """

    depth: int | None = None
    max_nodes: int = NODES
    evaluate: Evaluation | None = None
    strategy: Strategy | None = None
    ordering: bool = True
    table: bool = True
    quiescence: bool = True

    def __post_init__(self) -> None:
        check_whole(self.max_nodes, "max_nodes", 1)
        if self.depth is not None:
            check_whole(self.depth, "depth", 1, MOST_PLIES)
        check_evaluation(self.evaluate)
        if self.strategy is not None and not callable(self.strategy):
            raise TypeError(say("error.strategy", given=self.strategy))

    def choose(self, game: Game, state: State) -> Move:
        return self.think(game, state).move

    def think(self, game: Game, state: State = None, levels: int = 1) -> GameRun:
        """Search for a move, from `state` or else from the start. The run records `levels`."""
        here: Any = game if state is None else Resumed(game, state)
        strategy = self.strategy_for(game)
        offered: dict[str, Any] = {
            "evaluate": self.evaluate,
            "order": self.order_for(game),
            "fold": levels,
            "table": {} if self.table else None,  # each search leaves its best moves for the next
            "quiescence": self.quiescence and hasattr(game, "captures"),
            "playouts": self.playouts_for(game),
        }
        takes = self.takes(game)
        options = {name: value for name, value in offered.items() if name in takes}

        def search(**limits: Any) -> Any:
            return solve(here, strategy, **(limits | options))

        is_written_out = getattr(game, "bare_values", False)  # as a GameTree is
        if is_written_out or "depth" not in takes:
            run: GameRun = search(max_nodes=None)
            return run
        deepest = self.depth or getattr(game, "usual_depth", MOST_PLIES)
        return self.deepen(search, deepest)

    def deepen(self, search: Callable[..., GameRun], deepest: int) -> GameRun:
        """Search one move deeper each time, and return the deepest search that could finish."""
        run = search(depth=1, max_nodes=None)  # there must always be a move
        if has_only_one_move(run):
            return run
        nodes_left = self.max_nodes - run.stats.generated
        for depth in range(2, deepest + 1):
            if is_final(run, depth) or nodes_left < 1:
                break
            deeper = search(depth=depth, max_nodes=nodes_left)
            if deeper.outcome == "budget":
                break
            run = deeper
            nodes_left -= deeper.stats.generated
        return run

    def strategy_for(self, game: Game) -> Strategy:
        """Return the strategy that was given, or else the one that suits the game."""
        if self.strategy:
            return self.strategy
        if has_chance(game):
            return expectimax
        if has_three_players(game):
            return monte_carlo
        has_evaluation = self.evaluate or hasattr(game, "evaluate")
        if hasattr(game, "playout") and not has_evaluation:
            return monte_carlo
        return alpha_beta

    def takes(self, game: Game) -> set[str]:
        """Return the names of the strategy's options that are left for the computer to set."""
        strategy = self.strategy_for(game)
        all_options = with_defaults(strategy, {})
        fixed_options = getattr(strategy, "keywords", {})  # by functools.partial
        return all_options.keys() - fixed_options.keys()

    def playouts_for(self, game: Game) -> int:
        """Return the game's usual number of playouts, scaled by the computer's nodes."""
        usual = getattr(game, "usual_playouts", PLAYOUTS)
        return max(1, usual * self.max_nodes // NODES)

    def order_for(self, game: Game) -> Callable[[State], Iterable[Move]] | None:
        """Return the function that gives the promising moves, or None to try all moves."""
        ranked_moves = getattr(game, "promising", None)
        if not self.ordering or not ranked_moves:
            return None

        @cache
        def promising(state: State) -> list[Move]:
            # In its own order, the game's evaluation would settle each tie of the one given.
            if self.evaluate and not hasattr(game, "captures"):
                return sorted(ranked_moves(state), key=str)
            return list(ranked_moves(state))

        return promising


def checked_player(player: Any) -> Any:
    if isinstance(player, type) or not callable(getattr(player, "choose", None)):
        raise TypeError(say("match.player", given=player))
    return player


def has_only_one_move(run: GameRun) -> bool:
    """Say whether a search of depth 1 found just the root and one child."""
    if run.stats.generated == 2:
        return True
    # Captures below that child are counted too, but the graph does not record them.
    return run.stats.cuts == 0 and len(run.graph) == 2


def is_final(run: GameRun, next_depth: int) -> bool:
    """Say whether a deeper search could find nothing better."""
    if not run.estimated:  # it saw every line of play to its end
        return True
    if run.plies is None:  # neither player can force a win yet
        return False
    is_best_win = run.value == getattr(run.game, "best_utility", None)
    return is_best_win and run.plies <= next_depth
