"""Running a strategy on a problem."""

import inspect
from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import Any, Literal, overload

from aisearch.core.arguments import check_whole, takes_two_arguments
from aisearch.core.budget import Budget
from aisearch.core.conventions import with_convention
from aisearch.core.families import FAMILIES, check_problem, family_of, is_only_a_path_problem
from aisearch.core.gc_tuning import less_gc, treat_as_old
from aisearch.core.messages import listing, say
from aisearch.core.path.rules import DUPLICATE_CHECKS
from aisearch.core.path.run import PathRun
from aisearch.core.problem import State
from aisearch.core.progress import Progress
from aisearch.core.run import Run, Strategy, is_ours


@overload
def solve(problem: Any, strategy: Callable[..., list[State] | None], **options: Any) -> PathRun: ...
@overload
def solve(problem: Any, strategy: Strategy, **options: Any) -> Any: ...
@less_gc()
def solve(
    problem: Any,
    strategy: Strategy,
    *,
    max_nodes: int | Literal["usual"] | None = "usual",
    record: bool = True,
    on_step: Callable[[Run], object] | None = None,
    **options: Any,
) -> Run:
    """Search a problem with a strategy, and record what happens.

    Args:
        problem: What to search: a problem, a game or a theorem.
        strategy: One of our strategies, or a function of your own.
        max_nodes: The search stops when it needs more nodes than this. "usual" is 40,000 for
            resolution, and otherwise 1,000,000. None is no limit.
        record: False keeps only the answer and the counts, which is quicker.
        on_step: A function of the run, called after step 0 and after every later step.
        **options: These go to the strategy. `convention=` names a course, such as "mit", whose
            values the other options then take.

    Returns:
        The run, which `ai.play` animates.

    Examples:
        >>> import aisearch as ai
        >>> puzzle = ai.SlidingPuzzle("283 104 765", goal="123 804 765")
        >>> ai.solve(puzzle, ai.depth_first, depth_limit=4).actions
        ['up', 'left', 'down', 'right']
    """
    if inspect.isfunction(problem) and not callable(strategy):
        raise TypeError(say("error.swapped"))
    if isinstance(strategy, partial):
        options = strategy.keywords | options
        strategy = strategy.func
    check_needs_only_problem(strategy, options)
    new_run = run_class(strategy, problem)
    check_problem_for(strategy, problem)
    if max_nodes == "usual":
        max_nodes = new_run.max_nodes
    if max_nodes is not None:
        check_whole(max_nodes, "max_nodes", 1)
    if on_step is not None and not callable(on_step):
        raise TypeError(say("error.on_step", given=on_step))
    check_evaluation_function(strategy, options)

    options = plain_options(strategy, options)
    run = new_run(problem, strategy, with_defaults(strategy, options), record)
    after_step = partial(on_step, run) if on_step else None
    with Progress(max_nodes, every=run._nodes_per_update) as progress:
        budget = Budget(max_nodes, progress)
        run.search(options, budget, after_step)
    treat_as_old()
    run.filled = run.filled or budget.filled
    if after_step:  # for the last step, now that the outcome is known
        after_step()
    return run


def check_needs_only_problem(strategy: Strategy, options: dict[str, Any]) -> None:
    """Refuse a function such as `bfs(graph, start, goal)`, which is for `record`."""
    if not inspect.isfunction(strategy) or is_ours(strategy):
        return
    signature = inspect.signature(strategy)
    for other in list(signature.parameters.values())[1:]:  # after the problem
        is_required = other.kind == other.POSITIONAL_OR_KEYWORD and other.default is other.empty
        if is_required and other.name not in options:
            name = strategy.__name__
            raise TypeError(say("own.takes_graph", call=f"{name}{signature}", name=name))


def check_evaluation_function(strategy: Strategy, options: dict[str, Any]) -> None:
    """Refuse a missing or a wrong f. It is done here to keep the strategy's own code short."""
    is_built_in = inspect.isfunction(strategy) and is_ours(strategy)
    needs_f = is_built_in and "f" in strategy.__annotations__  # quicker than its signature
    if needs_f and not takes_two_arguments(options.get("f")):
        raise TypeError(say("error.f", given=options.get("f")))


def run_class(strategy: Strategy, problem: Any = None) -> type[Run]:
    """Return the kind of run that a strategy gives. A user's plain function goes by its problem."""
    function = getattr(strategy, "func", strategy)
    family = None if is_ours(function) or problem is None else family_of(problem)
    usual: type[Run] = PathRun
    if family and FAMILIES[family].plain_run:
        usual = resolve_name(FAMILIES[family].plain_run)
    return getattr(function, "run_class", usual)


def check_problem_for(strategy: Strategy, problem: Any) -> None:
    """Refuse a problem of another family. A local search that takes `start` takes paths too."""
    family = run_class(strategy, problem).family
    climbs = family == "local" and "start" in with_defaults(strategy, {})
    if climbs and is_only_a_path_problem(problem):
        family = "path"
    check_problem(problem, family)


def plain_options(strategy: Strategy, options: dict[str, Any]) -> dict[str, Any]:
    """Return the options with `convention` replaced by its values, and 1 or 0 by True or False."""
    takes = with_defaults(strategy, {})
    plain = dict(with_convention(getattr(strategy, "__name__", ""), takes, options))
    for name, value in plain.items():
        if isinstance(takes.get(name), bool) and value in (0, 1):
            plain[name] = bool(value)
    return plain


def with_defaults(strategy: Strategy, options: dict[str, Any]) -> dict[str, Any]:
    """Return every option of the strategy, with the value that it will have."""
    if not callable(strategy):
        raise TypeError(say("error.strategy", given=strategy))
    parameters = list(inspect.signature(strategy).parameters.values())[1:]  # after the problem
    known = [parameter.name for parameter in parameters]
    takes_any = any(parameter.kind == parameter.VAR_KEYWORD for parameter in parameters)
    for name in options:
        if name not in known and not takes_any:
            known += ["convention", "max_nodes", "record", "on_step"]
            raise TypeError(say("error.option", name=name, known=listing(known)))
    defaults = {p.name: p.default for p in parameters if p.default is not p.empty}
    for name, value in options.items():
        choices = DUPLICATE_CHECKS if name == "check_duplicates" else (True, False)
        if isinstance(defaults.get(name), bool) and value not in choices:  # "False" is true
            raise TypeError(say("error.choice", name=name, given=value, known=choices))
    return defaults | options
