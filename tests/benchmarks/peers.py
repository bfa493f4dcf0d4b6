"""The same work for other libraries. Each gives its CPU time and its answer."""

import networkx as nx
from easyAI import AI_Player, Negamax
from easyAI.games import TicTacToe
from measure import timed
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder
from simpleai import search


class Wrapped(search.SearchProblem):
    """An action is the state that it leads to, so that each is made only once."""

    def __init__(self, problem):
        super().__init__(problem.start)
        self.problem, self.is_goal, self.heuristic = problem, problem.is_goal, problem.heuristic

    def actions(self, state):
        return [child for _, child, _ in self.problem.successors(state)]

    def result(self, state, action):
        return action


def simpleai(name, problems):
    strategy = getattr(search, name)
    seconds, ends = timed(lambda: [strategy(Wrapped(p), graph_search=True) for p in problems])
    return seconds, [end and end.cost for end in ends]


def networkx_breadth_first(problem):
    def children(state):
        return (child for _, child, _ in problem.successors(state))

    def edges():  # with no stored graph, it can only stop when its queue runs out
        return len([*nx.generic_bfs_edges(range(10**9), problem.start, children)])

    return timed(edges)


def pathfinding(path, trips):
    def cost(start, goal):
        rows = path.read_text(encoding="ascii").splitlines()[4:]
        grid = Grid(matrix=[[int(cell == ".") for cell in row] for row in rows])
        finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)
        return finder.find_path(grid.node(*start), grid.node(*goal), grid)[0][-1].g

    return timed(lambda: [cost(*trip) for trip in trips])


def easyai():
    """Only the value: it is quick enough to take turns with ours."""
    player = Negamax(9)
    player(TicTacToe([AI_Player(player)] * 2))
    return player.alpha
