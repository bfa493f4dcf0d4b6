"""Counting lines of play, which tests a game's rules."""

from aisearch.core.arguments import check_whole
from aisearch.core.families import check_problem
from aisearch.core.games.game import Game
from aisearch.core.games.tree import MOST_PLIES
from aisearch.core.problem import State
from aisearch.core.progress import Progress


def perft(game: Game, depth: int) -> int:
    """Count the lines of play of exactly `depth` moves. A game that ends sooner is not counted.

    Args:
        game: The game, from its `start`.
        depth: The length of the lines.

    Returns:
        Their number.

    Examples:
        >>> import aisearch as ai
        >>> [ai.perft(ai.TicTacToe(), depth) for depth in range(4)]
        [1, 9, 72, 504]
    """
    check_problem(game, "game")
    check_whole(depth, "depth", 0, MOST_PLIES)

    def count(state: State, depth: int) -> int:
        if game.is_over(state):
            return 0
        moves = list(game.moves(state))
        progress.add(len(moves))
        if depth == 1:  # the last moves need only be counted
            return len(moves)
        total = 0
        for move in moves:
            total += count(game.result(state, move), depth - 1)
        return total

    if depth == 0:
        return 1
    with Progress(every=100_000) as progress:
        return count(game.start, depth)
