"""Recording a function such as `bfs(graph, start, goal)`, just as it was written."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from aisearch.core.budget import Budget
from aisearch.core.gc_tuning import less_gc
from aisearch.core.messages import say, sentences
from aisearch.core.path.plain.followed_call import FollowedCall
from aisearch.core.path.plain.frontier import NEVER
from aisearch.core.path.plain.own_code import returned_text
from aisearch.core.path.run import PathRun
from aisearch.core.problem import State, Successor
from aisearch.core.progress import Progress
from aisearch.core.run import Outcome
from aisearch.problems.recording.arguments import RecordedProblem, is_graph, named_arguments
from aisearch.problems.recording.watched_graph import WatchedGraph

# A function is stopped after this many expansions, and some more for each node of the graph.
EXPANSIONS = 100_000
EXPANSIONS_FOR_EACH_NODE = 20
# One that runs more lines than this without any expansion is searching some other graph.
MOST_IDLE_LINES = 40


class GraphCall(FollowedCall):
    """The call of a function that asks a watched graph, and not a problem."""

    problem: RecordedProblem

    def __init__(
        self, problem: RecordedProblem, function: Callable[..., Any], progress: Progress
    ) -> None:
        budget = Budget(EXPANSIONS + EXPANSIONS_FOR_EACH_NODE * len(problem.graph), progress)
        super().__init__(problem, function, budget)
        # They need no checking, and an endless function asks for the same ones again and again.
        self._successors_of = cache(problem.successors)

    def _ask(self, state: State, backward: bool) -> list[Successor]:
        return self._successors_of(state)

    def is_state(self, value: object) -> bool:
        return self.problem.has_node(value)

    def expand(self, state: State) -> None:
        if self.is_running and not self.tracer.paused and self.is_state(state):
            self.successors(state)


@less_gc()
def record(
    function: Callable[..., Any], /, graph: Any, *arguments: Any, **keywords: Any
) -> PathRun:
    """Call a search function that knows nothing of us, and record what it does.

    A node is expanded when the function goes through its neighbours. The player shows the
    function's own lines and variables. If it raises an error or never ends, the run goes up to
    that point.

    Args:
        function: It is called as `function(graph, *arguments, **keywords)`, on a copy of the graph.
        graph: A networkx graph, or a dict that gives each node's neighbours: as a list or a set,
            as a dict of their costs, or as (neighbour, cost) pairs.
        *arguments: The function's further arguments, such as the start and the goal.
        **keywords: These go to the function too.

    Returns:
        The run. Its `returned` is the function's own result, and `variables(step)` gives the
        function's variables after a step.

    Examples:
        >>> import aisearch as ai
        >>> def bfs(graph, start):
        ...     queue, seen = [start], [start]
        ...     while queue:
        ...         new = [node for node in graph[queue.pop(0)] if node not in seen]
        ...         queue += new
        ...         seen += new
        ...     return seen
        >>> run = ai.record(bfs, {"S": ["A", "B"], "A": ["C"], "B": [], "C": []}, "S")
        >>> run.returned, run.variables(2)["queue"]
        (['S', 'A', 'B', 'C'], ['B', 'C'])
    """
    if not callable(function):
        raise TypeError(say("record.function", name=type(function).__name__))
    given = [graph, *arguments]
    places = [place for place, value in enumerate(given) if is_graph(value)]
    if not places:
        raise TypeError(say("record.graph", name=type(graph).__name__))
    graph = given[places[0]]  # some functions do not take it first
    problem = RecordedProblem(graph, function, named_arguments(function, given, keywords))

    progress = Progress()
    call = GraphCall(problem, function, progress)
    watched = WatchedGraph(graph, call.expand)
    given[places[0]] = watched.copy
    try:
        call.run(partial(function, *given, **keywords), watched.copy, graph)
    finally:
        progress.close()
        call.returned = watched.put_back(call.returned)
    return run_of(call, function)


def run_of(call: GraphCall, function: Callable[..., Any]) -> PathRun:
    problem = call.problem
    problem.start = start_of(call)
    path = problem.path_in(call.returned)
    check_reads_its_graph(call, function, has_moved=len(path or ()) > 1)
    if path and is_order_of_visits(call, path):
        path = None
    run = PathRun.from_call(call, function, path)

    assert run.own_code
    if run.outcome == Outcome.EXHAUSTED and not has_failed(call):
        run.outcome = Outcome.FINISHED
        run.own_code.remark = returned_text(call.returned)
    if not call.calls and not path:
        run.own_code.remark = sentences(returned_text(call.returned), say("record.no_expansion"))
    run.tell_of_error()
    return run


def has_failed(call: GraphCall) -> bool:
    """Say whether the function never came to its goal, and says so. Some only print a path."""
    returned = call.returned
    says_none = returned is None or returned is False or (type(returned) is list and not returned)
    has_come = any(goal in call.seen for goal in call.problem.goal_states())
    return call.problem.has_goal and says_none and not has_come


def is_order_of_visits(call: GraphCall, path: list[State]) -> bool:
    """Say whether a result lists the states in their turn, and is a path only by chance."""
    if not call.frontier:
        return False
    expanded = [entry for entry in call.frontier.in_turn() if entry.expanded != NEVER]
    if [entry.state for entry in expanded] not in (path, path[:-1]):
        return False
    # It is a route if each state was reached from the one before, or is cheaper to reach so.
    problem = call.problem
    for place, entry in enumerate(expanded[1:], 1):
        if entry.parent and entry.parent is not expanded[place - 1]:
            way_round = path[expanded.index(entry.parent) : place + 1]
            if problem.cost_of([entry.parent.state, entry.state]) <= problem.cost_of(way_round):
                return True
    return False


def start_of(call: GraphCall) -> State:
    """Return the state at which the function really began."""
    frontier = call.frontier
    if frontier:
        return frontier.entries[0].state
    problem = call.problem
    if not call.calls or (problem.has_start and call.seen[problem.start]):
        return problem.start
    return call.calls[0].state


def check_reads_its_graph(call: GraphCall, function: Callable[..., Any], has_moved: bool) -> None:
    """Refuse a function whose search we cannot see, because it is of another graph."""
    if call.calls:
        if has_only_copied(call):
            raise ValueError(say("record.other_graph"))
        return
    start = call.problem.start
    known = getattr(function, "__globals__", {})
    for name in call.tracer.global_names():
        other: Any = known.get(name)
        if is_graph(other) and start in other:
            raise ValueError(say("record.global", name=name))
    if has_moved or (len(call.tracer.moments) > MOST_IDLE_LINES and not call.error):
        raise ValueError(say("record.other_graph"))


def has_only_copied(call: GraphCall) -> bool:
    """Say whether the function went through the whole graph in its order, and then did its work."""
    if call.frontier or call.error or len(call.calls) < 3:
        return False
    states = list(dict.fromkeys(each.state for each in call.calls))
    later = sum(moment.time > call.tracer.last_call for moment in call.tracer.moments)
    return states == list(call.given) and later > len(call.tracer.moments) / 2
