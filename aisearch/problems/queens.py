"""The n-queens problem."""

from collections.abc import Iterator
from typing import TypeAlias

from aisearch.core.messages import say
from aisearch.core.problem import check_whole

Queens: TypeAlias = tuple[int, ...]


class NQueens:
    """Place n queens so that none attacks another: one a row, trying columns from the left.

    A state has the columns of the queens placed so far, counted from 1.

    >>> list(NQueens(4).successors((1,)))
    [(3, (1, 3), 1), (4, (1, 4), 1)]
    """

    def __init__(self, n: int) -> None:
        check_whole(n, "n", 1, 1000)
        self.n = n
        self.start: Queens = ()

    def is_goal(self, state: Queens) -> bool:
        return len(state) == self.n

    def successors(self, state: Queens) -> Iterator[tuple[int, Queens, int]]:
        attacked = set()
        for rows_up, column in enumerate(reversed(state), 1):
            attacked |= {column - rows_up, column, column + rows_up}
        for column in range(1, self.n + 1):
            if column not in attacked:
                yield column, (*state, column), 1

    def state_text(self, state: Queens) -> str:
        return ("" if self.n < 10 else " ").join(map(str, state)) or "()"

    def action_text(self, column: int) -> str:
        return say("queens.column", column=column)

    def __repr__(self) -> str:
        return f"NQueens({self.n})"
