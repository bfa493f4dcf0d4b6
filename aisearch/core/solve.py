"""Running a strategy on a problem."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from aisearch.core.budget import Budget, OutOfBudget
from aisearch.core.inference import as_path, infer
from aisearch.core.log import Kind, Log
from aisearch.core.messages import listing, say
from aisearch.core.node import Path
from aisearch.core.problem import Problem, check_problem, check_whole
from aisearch.core.progress import Progress
from aisearch.core.recorder import Recorder
from aisearch.core.run import Outcome, Run, Strategy
from aisearch.core.watcher import StandIn, Watcher


def solve(
    problem: Problem,
    strategy: Strategy,
    *,
    max_nodes: int | None = 1_000_000,
    record: bool = True,
    on_step: Callable[[Run], object] | None = None,
    **options: Any,
) -> Run:
    """Search `problem` with `strategy`, which is handed the `options`.

    The search stops when it needs more than `max_nodes` nodes; None lifts the budget.
    `record=False` keeps only the answer and the counts.
    `on_step(run)` is called after step 0 and after every later step.

    >>> import aisearch as ai
    >>> puzzle = ai.SlidingPuzzle("283 104 765", goal="123 804 765")
    >>> ai.solve(puzzle, ai.depth_first, depth_limit=4).actions
    ['up', 'left', 'down', 'right']
    """
    if inspect.isfunction(problem) and not callable(strategy):
        raise TypeError(say("error.swapped"))
    check_problem(problem)
    if max_nodes is not None:
        check_whole(max_nodes, "max_nodes", 1)
    if on_step is not None and not callable(on_step):
        raise TypeError(say("error.on_step", given=on_step))
    if isinstance(strategy, partial):
        options = strategy.keywords | options
        strategy = strategy.func

    run = Run(problem, strategy, with_defaults(strategy, options), Log(record))
    progress = Progress(max_nodes)
    budget = Budget(max_nodes, progress.show)
    watcher = Watcher(problem, run.log, budget, partial(on_step, run) if on_step else None)
    recorder = Recorder(problem, strategy, budget)
    try:
        returned = strategy(StandIn(watcher, recorder), **options)
    except OutOfBudget:
        returned, run.outcome, run.out_of_room = None, Outcome.BUDGET, budget.out_of_room
    finally:
        progress.close()
    return concluded(run, watcher, recorder, returned)


def concluded(run: Run, watcher: Watcher, recorder: Recorder, returned: object) -> Run:
    if not run.log.setup.tables:
        goal = infer(recorder, watcher, as_path(returned))
    elif returned is None:
        goal = None
    elif isinstance(returned, Path) and returned.end.number and returned.end.path() == returned:
        goal = returned.end
    else:
        raise TypeError(say("error.returned"))
    run.goals = watcher.goals if goal or run.outcome else []
    if goal:
        run.outcome, run.solution_nodes = Outcome.SOLVED, goal.lineage()
        run.goals = run.goals or [goal]
    run.outcome = run.outcome or (Outcome.CUTOFF if watcher.at_limit else Outcome.EXHAUSTED)
    run.log.add(Kind.END)
    run.log.frame = None
    if watcher.after_step:
        watcher.after_step()
    return run


def with_defaults(strategy: Strategy, options: dict[str, Any]) -> dict[str, Any]:
    """Every option of the strategy, with the value that it will have."""
    if not callable(strategy):
        raise TypeError(say("error.strategy", given=strategy))
    parameters = list(inspect.signature(strategy).parameters.values())[1:]
    known = [parameter.name for parameter in parameters]
    takes_any = any(parameter.kind == parameter.VAR_KEYWORD for parameter in parameters)
    for name in options:
        if name not in known and not takes_any:
            known += ["max_nodes", "record", "on_step"]
            raise TypeError(say("error.option", name=name, known=listing(known)))
    defaults = {p.name: p.default for p in parameters if p.default is not p.empty}
    for name, value in options.items():
        if isinstance(defaults.get(name), bool) and value not in (True, False):  # "False" is true
            raise TypeError(say("error.choice", name=name, given=value, known=(True, False)))
    return defaults | options
