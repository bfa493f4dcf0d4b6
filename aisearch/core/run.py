"""The run: what `solve` returns."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias, TypeVar

from aisearch.core.arguments import check_whole
from aisearch.core.budget import Budget, OutOfBudget
from aisearch.core.events import BEGINS_STEP, GENERATES
from aisearch.core.formatting import number_text, option_text, strategy_name
from aisearch.core.gc_tuning import less_gc
from aisearch.core.history import GrowingGraph, History, beginning_of, table_at
from aisearch.core.log import DETAILED_NODES, Log
from aisearch.core.machine import is_out_of_memory
from aisearch.core.messages import say
from aisearch.core.node_table import Row, Table
from aisearch.core.problem import State
from aisearch.core.progress import EVERY
from aisearch.core.recorder import ProblemProxy, Recorder, Stats
from aisearch.core.table_info import Setup, TableInfo

if TYPE_CHECKING:
    import networkx as nx

Strategy: TypeAlias = Callable[..., Any]
Function = TypeVar("Function", bound=Strategy)


class Outcome(StrEnum):
    """How a search ended. Each value is equal to its name in small letters.

    "solved" has a solution, and "exhausted" has shown that there is none. "cutoff" has none within
    its limit. "budget" was stopped at `max_nodes`, so nothing is known. A function of your own may
    also end with "error", if it raised one, or with "finished", if it returned no path but
    something else, such as the states that it visited.

    Examples:
        >>> import aisearch as ai
        >>> run = ai.solve(ai.examples.eight_puzzle(), ai.breadth_first)
        >>> run.outcome == ai.Outcome.SOLVED == "solved"
        True
    """

    SOLVED = "solved"
    EXHAUSTED = "exhausted"  # there is no solution
    CUTOFF = "cutoff"  # there is none within the depth limit
    BUDGET = "budget"  # stopped at `max_nodes`; nothing is known
    ERROR = "error"  # a plain function has raised an exception
    FINISHED = "finished"  # a plain function has returned something that is no path

    def __repr__(self) -> str:
        return repr(self.value)


class Run(ABC):
    """One strategy's search of one problem, as `ai.solve` returns it.

    Every run has an `outcome`, its counts in `stats`, and the explored `graph`. Each family of
    strategies has a subclass, which adds its result, such as `path` or `move`.

    Args:
        problem: What was searched.
        strategy: The function that searched it.
        options: The strategy's options, with their defaults filled in.
        record: Whether the graph and the tables were kept.

    Examples:
        >>> import aisearch as ai
        >>> run = ai.solve(ai.examples.eight_puzzle(), ai.breadth_first)
        >>> isinstance(run, ai.Run), len(run.graph), len(run.table("OPEN", step=1))
        (True, 27, 4)
    """

    family: ClassVar[str]
    max_nodes: ClassVar[int] = 1_000_000  # the default budget
    _nodes_per_update = EVERY  # of the progress bar

    def __init__(
        self, problem: Any, strategy: Strategy, options: dict[str, Any], record: bool = True
    ) -> None:
        self.problem = problem
        self.strategy = strategy
        self.options = options
        self.stats = Stats()
        self.outcome: Outcome | None = None  # None while the strategy runs
        self.filled = 0  # the bytes of memory that it had filled, if it was stopped for that
        self._log = Log(record)
        self._graph: GrowingGraph | None = None

    def search(
        self, options: dict[str, Any], budget: Budget, after_step: Callable[[], object] | None
    ) -> None:
        """Call the strategy, and take the result from the structure that it worked on."""
        recorder = Recorder(self.problem, self._log, self.stats, budget, after_step)
        self._call_strategy(ProblemProxy(recorder), options)
        if recorder.structure is None:
            raise TypeError(say("error.not_kept"))
        self._conclude(recorder.structure)
        self._log.end()

    def _call_strategy(self, proxy: ProblemProxy, options: dict[str, Any]) -> Any:
        try:
            return self.strategy(proxy, **options)
        except OutOfBudget:
            self.outcome = Outcome.BUDGET
        except (MemoryError, OverflowError) as error:
            if not is_out_of_memory(error):
                raise
            self.outcome = Outcome.BUDGET
            self.filled = 1  # how much is not known
        finally:
            self._log.source.stop()

    def _conclude(self, structure: Any) -> None:
        raise NotImplementedError

    @property
    def graph(self) -> nx.DiGraph[int]:
        """The explored graph, keyed by node number. It is the same object at every read."""
        if self._graph is None:
            self._graph = GrowingGraph(self._recorded())
        return self._graph.update(self._log.length)

    def graph_at(self, step: int | None = None) -> nx.DiGraph[int]:
        """Return the graph as it was after a step (by default the last), as a new object."""
        log = self._recorded()
        return GrowingGraph(log).update(log.end_of(self.checked_step(step)))

    @property
    def tree(self) -> nx.DiGraph[int]:
        """A copy of the graph with all of its nodes, and only the edges of the search tree."""
        tree = self.graph.copy()
        duplicates = [ends for ends, edge in tree.edges.items() if edge["kind"] != "tree"]
        tree.remove_edges_from(duplicates)
        return tree

    def history(self, step: int | None = None) -> History:
        """Replay the run up to the end of a step, by default the last."""
        log = self._recorded()
        return History(log, log.end_of(self.checked_step(step)))

    def shown_history(
        self, reach: int = 0, stop: bool = False, nodes: int = DETAILED_NODES
    ) -> History:
        """Replay as much as a player can show: at least step `reach`, and with `stop` no more."""
        return History(self._recorded(), beginning_of(self._log, reach, stop, nodes))

    @less_gc()
    def table(self, name: str, step: int | None = None) -> Table:
        """Return one of the strategy's tables, such as "OPEN" or "PS", as it is after a step."""
        log = self._recorded()
        tables = {table.name.upper(): table for table in self.setup.tables}
        if self.setup.frontier:
            tables.setdefault(self.setup.frontier.upper(), self.setup.waiting)
        if not tables:
            raise ValueError(say("error.no_tables", name=self.name))
        table = tables.get(str(name).upper())
        if table is None:
            raise ValueError(say("error.choice", name="name", given=name, known=(*tables,)))
        step = self.checked_step(step)
        nodes = table_at(log, table.name, step)
        return Table(self._caption(table, step), self.problem, self.columns, nodes)

    def _caption(self, table: TableInfo, step: int) -> str:
        return table.caption

    @property
    def setup(self) -> Setup:
        """The tables that the strategy keeps, and their style."""
        return self._log.setup

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the columns that its tables show."""
        return Row._fields

    @property
    def functions(self) -> list[tuple[str, int]]:
        """The file and the first line of each function in which an event happened."""
        return list(self._log.source.functions)

    @property
    def line_offsets(self) -> dict[str, int]:
        """For each file of a plain function, what the log adds to the numbers of its lines."""
        return self._log.source.offsets

    def taken(self) -> Iterable[State]:
        """Yield what each step dealt with. Runs are compared by this."""
        return self._recorded().states(BEGINS_STEP)

    def depths(self) -> Iterable[int]:
        """Yield the depth at which each node was generated."""
        log = self._recorded()
        generated = log.read(log.length, GENERATES)
        return (event.data["route"].depth for event in generated)

    def _recorded(self) -> Log:
        if not self._log.record:
            raise ValueError(say("error.not_recorded"))
        return self._log

    def checked_step(self, step: int | None) -> int:
        """Return the step, or the last one for None. Refuse a step that the run does not have."""
        if step is None:
            return self.stats.steps
        check_whole(step, "step", 0, self.stats.steps)
        return step

    @property
    def result(self) -> str:
        """How the search ended, in a sentence or two."""
        if self.filled:
            megabytes = self.filled // 10**8 * 100  # rounded down, since it varies from run to run
            if not megabytes:
                return say("summary.no_memory", n=self.stats.generated)
            return say("summary.memory", n=self.stats.generated, size=megabytes)
        return self._result

    @property
    @abstractmethod
    def _result(self) -> str: ...

    @property
    def brief(self) -> str:
        """How the search ended, in a word or two: the cost, if it has one."""
        cost = getattr(self, "cost", None)
        if cost is not None:
            return say("player.cost", cost=number_text(cost))
        return say(f"compare.{self.outcome or 'running'}")

    @abstractmethod
    def figures(self) -> dict[str, str]:
        """Return the figures that a comparison lists, by their messages in [compare]."""

    @property
    def name(self) -> str:
        return strategy_name(self.strategy)

    @property
    def conventions(self) -> list[str]:
        """The choices, on which courses differ, that this run's numbers depend on."""
        found = [*self.problem.conventions()] if hasattr(self.problem, "conventions") else []
        for name, value in self.options.items():
            found.append(option_text(self.problem, name, value))
        return [words for words in found if words]

    @property
    def title(self) -> str:
        return self.title_with(self.conventions)

    def title_with(self, conventions: list[str]) -> str:
        rest = say("word.semicolon").join(conventions)
        return say("summary.title", name=self.name, rest=rest) if rest else self.name


def shared_conventions(runs: Sequence[Run]) -> list[str]:
    return [words for words in runs[0].conventions if all(words in r.conventions for r in runs)]


def short_titles(runs: Sequence[Run]) -> list[str]:
    """Return each run's name, with only those conventions that tell it from the others."""
    shared = shared_conventions(runs)
    return [run.title_with([c for c in run.conventions if c not in shared]) for run in runs]


def strategy_of(run_class: type[Run]) -> Callable[[Function], Function]:
    """Make the decorator that tells `solve` a strategy's family. Without one, it is path search."""

    def mark(strategy: Function) -> Function:
        vars(strategy)["run_class"] = run_class
        return strategy

    return mark


def is_ours(strategy: Strategy) -> bool:
    return str(getattr(strategy, "__module__", "")).startswith("aisearch.")


def check_run(run: object) -> Run:
    if not isinstance(run, Run):
        raise TypeError(say("error.not_a_run", name=type(run).__name__))
    return run
