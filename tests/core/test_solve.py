import _thread
import copy
import os
import signal
import subprocess
import sys
from functools import partial
from types import SimpleNamespace

import networkx as nx
import pytest
from cases import Counting, Own, graph

import aisearch as ai
from aisearch.core.messages import catalogue
from aisearch.core.node import Node
from aisearch.core.path.tables import sorted_tables, tables


def test_on_step_sees_one_graph_growing():
    seen = []
    watch = lambda run: seen.append((run.graph, len(run.graph), len(run.open_table())))  # noqa: E731
    run = ai.solve(ai.examples.eight_puzzle(), ai.breadth_first, on_step=watch)
    assert all(explored is run.graph for explored, _, _ in seen)
    assert [size for _, size, _ in seen][:4] == [1, 5, 7, 9]
    assert [waiting for _, _, waiting in seen] == [len(run.open_table(n)) for n in range(17)]


def test_a_search_inside_a_search_does_not_reach_its_log(bfs):
    inner = lambda _: ai.solve(graph("SA AG"), ai.depth_first)  # noqa: E731
    outer = ai.solve(ai.examples.eight_puzzle(), ai.breadth_first, on_step=inner)
    assert nx.utils.graphs_equal(outer.graph, bfs.graph)


@pytest.mark.parametrize(("budget", "outcome"), [(26, "budget"), (27, "solved"), (None, "solved")])
def test_the_budget_is_exact(budget, outcome):
    run = ai.solve(ai.examples.eight_puzzle(), ai.breadth_first, max_nodes=budget)
    assert (run.outcome, run.stats.generated) == (outcome, budget or 27)


@pytest.mark.long
def test_the_default_budget_is_a_million_nodes():
    run = ai.solve(Counting(), ai.breadth_first, record=False)
    assert (run.outcome, run.stats.generated) == ("budget", 1_000_000)


def test_except_exception_cannot_swallow_the_budget():
    def stubborn(problem):
        OPEN, _ = tables(problem)
        for n in range(100):
            try:  # noqa: SIM105
                OPEN.append(Node(n))
            except Exception:
                pass

    assert ai.solve(Counting(), stubborn, max_nodes=5).outcome == "budget"


def test_a_long_run_shows_the_same_progress_every_time(capsys, monkeypatch):
    ai.solve(Counting(), ai.breadth_first, max_nodes=60_000)
    assert "".join(capsys.readouterr()) == ""  # in a stream that is no terminal
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    printed = []
    for budget in 19_999, 60_000, 60_000:
        ai.solve(Counting(), ai.breadth_first, max_nodes=budget)
        printed.append("".join(capsys.readouterr()))
    assert printed[0] == ""
    assert "40,000 nodes, of at most 60,000" in printed[1]
    assert printed[1] == printed[2]


LONG_CALLS = {
    "perft": (lambda: ai.perft(ai.ConnectFour(), 6), "Searching: 100,0"),
    "playouts": (
        lambda: ai.solve(ai.ChineseCheckers(), ai.monte_carlo, playouts=160),
        "| 150 nodes",
    ),
    "a deep reply": (lambda: ai.Computer(max_nodes=70_000).think(ai.ConnectFour()), "20,000 nodes"),
    "a match": (lambda: ai.match(ai.TicTacToe(), ai.Computer(1), games=2), "game 0 of 2"),
    "a heuristic": (
        lambda: ai.check_heuristic("zero", ai.SlidingPuzzle("1234 5607", goal="1234 5670")),
        "state 20,000 of 20,160",
    ),
    "an exam": (lambda: ai.save(["Why?"] * 16, "a.html"), "question 15 of 16"),
}


@pytest.mark.parametrize(("call", "words"), LONG_CALLS.values(), ids=LONG_CALLS)
def test_a_long_call_shows_its_progress(capsys, monkeypatch, tmp_path, call, words):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    call()
    assert words in capsys.readouterr().err


def test_the_computers_usual_reply_shows_no_bar(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    for game in ai.ConnectFour(), ai.ChineseCheckers():
        ai.Computer().think(game)
    assert capsys.readouterr().err == ""


def test_ctrl_c_stops_the_search_at_once():
    reached = []

    def children(n):
        reached.append(n)
        if n == 30_000:
            _thread.interrupt_main()
        return [n + 1]

    # A shell tells a job in the background to ignore Ctrl-C.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        ai.solve(Own(0, children), ai.breadth_first)
    signal.signal(signal.SIGINT, before)
    assert reached[-1] <= 30_001


def test_a_partial_strategy_keeps_its_options():
    run = ai.solve(graph("SA AG"), partial(ai.depth_first, depth_limit=1))
    assert (run.outcome, run.options["depth_limit"]) == ("cutoff", 1)


def own(**members):
    problem = Own("S", lambda state: [])
    vars(problem).update(members)
    return problem


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((ai.breadth_first, graph("SG")), "problem first"),
        ((Counting, ai.breadth_first), r"Counting\(...\)"),
        ((nx.DiGraph(), ai.breadth_first), "use GraphProblem"),
        ((graph("SG"), "bfs"), "must be a function"),
        ((own(successors=lambda state: None), ai.breadth_first), "returned None"),
        ((own(successors=lambda state: ["abc"]), ai.breadth_first), r"\(action, state, cost\)"),
        ((own(successors=lambda state: [(1, 2)]), ai.breadth_first), r"\(action, state, cost\)"),
    ],
)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_bad_calls_say_what_to_change(arguments, message, language):
    ai.set_language(language)
    with pytest.raises(TypeError, match=message if language == "en" else "[一-龥]"):
        ai.solve(*arguments)


@pytest.mark.parametrize("options", [{"max_nodes": 0}, {"max_nodes": "9"}, {"on_step": 3}])
def test_bad_settings_are_named(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        ai.solve(graph("SG"), ai.breadth_first, **options)


def printed_by(code, **environment):
    command = [sys.executable, "-X", "utf8", "-c", f"import aisearch as ai\n{code}"]
    return subprocess.check_output(command, env=os.environ | environment, encoding="utf-8")


def test_nothing_depends_on_the_hash_seed():
    code = """
class Sets:
    start = frozenset("ab")
    is_goal = lambda self, state: len(state) == 4
    successors = lambda self, state: {(c, state | {c}, 1) for c in "uvwxyz"}
for problem in Sets(), ai.examples.eight_puzzle(), ai.examples.first_trace():
    print(ai.solve(problem, ai.breadth_first).open_table())
"""
    assert len({printed_by(code, PYTHONHASHSEED=str(seed)) for seed in range(4)}) == 1


def test_searching_does_not_load_the_drawing_stack():
    code = """import sys
ai.solve(ai.SlidingPuzzle("123 456 708"), ai.breadth_first)
print([name for name in ("matplotlib", "ipywidgets", "networkx") if name in sys.modules])"""
    assert printed_by(code).strip() == "[]"


def test_every_public_name_exists():
    assert all(getattr(ai, name) for name in dir(ai))
    with pytest.raises(AttributeError, match="attribute bfs"):
        _ = ai.bfs


@pytest.mark.parametrize(
    "strategy",
    [
        ai.breadth_first,
        partial(ai.depth_first, depth_limit=4),
        ai.iterative_deepening,
        partial(ai.backtracking, all_solutions=True),
        ai.uniform_cost,
        ai.ida_star,
    ],
)
def test_past_what_a_player_shows_the_graph_and_the_tables_are_still_whole(strategy, monkeypatch):
    def facts():
        run = ai.solve(graph("SA5 SB1 SC1 BA1 BS1 CB1 CD1 DA1 AD1 AE1 DE4 EG1"), strategy)
        steps = range(run.stats.steps + 1)
        held = [run.table(table.name, step) for table in run.setup.tables for step in steps]
        return [*run.graph.nodes(data=True)], [*run.graph.edges(data=True)], held, run.solutions

    whole = facts()
    assert any(data["kind"] == "duplicate" for *_, data in whole[1])
    for events in range(1, 40):
        monkeypatch.setattr("aisearch.core.log.DETAILED_EVENTS", events)
        assert facts() == whole


def test_a_negative_position_counts_from_the_back():
    def second_last(problem):
        OPEN, _ = tables(problem)
        for state in "ABC":
            OPEN.insert(-1, Node(state))

    assert [row.state for row in ai.solve(graph("SG"), second_last).open_table()] == [*"BCA"]


@pytest.mark.long
def test_any_public_name_can_be_the_first_that_is_used():
    code = """import sys, aisearch
homes = {getattr(getattr(aisearch, name), "__module__", ""): name for name in dir(aisearch)}
for name in homes.values():
    for module in [module for module in sys.modules if module.startswith("aisearch")]:
        del sys.modules[module]
    getattr(__import__("aisearch"), name)"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("record", [True, False])
@pytest.mark.parametrize("successor", [{5, 1, 2}, range(3), map(int, "011"), "ab1", (1, 2)])
def test_three_of_anything_are_no_successor(successor, record):
    problem = SimpleNamespace(start=0, is_goal=bool, successors=lambda state: [successor])
    with pytest.raises(TypeError, match="action, state, cost"):
        ai.solve(problem, ai.breadth_first, record=record)


def test_asking_for_successors_is_the_expansion_even_if_they_are_read_later():
    def asks(problem):
        OPEN, _ = tables(problem)
        OPEN.append(Node("S"))
        OPEN.append(Node("A"))
        asked = [problem.successors(OPEN.pop_first().state) for _ in "SA"]
        read.extend(state for _, state, _ in asked[0])

    read = []
    assert ai.solve(graph("SA AG"), asks).stats.expanded == 2
    assert read == ["A"]


@pytest.mark.parametrize(("make", "order"), [(tables, "SAB"), (sorted_tables, "BAS")])
def test_the_tables_can_be_counted_and_gone_through(make, order):
    OPEN, CLOSED = make(graph("SG"))
    assert not CLOSED
    for f, state in enumerate("SAB"):
        node = Node(state)
        node.f = -f
        (OPEN.append if make is tables else OPEN.add)(node)
    assert (len(OPEN), [node.state for node in OPEN]) == (3, [*order])
    CLOSED.add(OPEN.pop_first())
    assert (len(OPEN), len(CLOSED), [node.state for node in CLOSED]) == (2, 1, [order[0]])


@pytest.mark.parametrize("record", [True, False])
def test_a_strategy_that_carries_on_past_a_goal_keeps_every_solution(record):
    def every(problem):
        OPEN, _ = tables(problem)
        OPEN.append(Node(problem.start))
        path = None
        while OPEN:
            node = OPEN.pop_first()
            path = node.path() if problem.is_goal(node.state) else path
            for action, state, cost in problem.successors(node.state):
                OPEN.append(Node(state, node, action, cost))
        return path

    run = ai.solve(ai.NQueens(4), every, record=record)
    assert [path[-1] for path in run.solutions] == [(2, 4, 1, 3), (3, 1, 4, 2)]


def test_a_run_has_a_brief_while_it_runs():
    briefs = []
    ai.solve(graph("SA AG"), ai.breadth_first, on_step=lambda run: briefs.append(run.brief))
    assert (briefs[0], briefs[-1]) == (catalogue("en")["compare.running"], "cost 2")


class Counter:
    def __init__(self):
        self.count = [0]


class CounterByValue(Counter):
    def __eq__(self, other):
        return self.count == getattr(other, "count", None)

    def __hash__(self):
        return hash(self.count[0])


def plain_search(problem):
    problem.successors(problem.start)


@pytest.mark.parametrize("strategy", [ai.breadth_first, ai.uniform_cost, plain_search])
@pytest.mark.parametrize("kind", [Counter, CounterByValue])
def test_a_state_that_is_changed_in_place_is_named(strategy, kind):
    def counted(state):
        state.count[0] += 1
        return [state]

    with pytest.raises(ValueError, match="changes the state that it is given"):
        ai.solve(Own(kind(), counted), strategy)
    assert ai.solve(Own(kind(), lambda state: [state]), strategy).outcome == "exhausted"


def test_a_move_may_be_made_copied_and_taken_back():
    class Undoing(Own):
        def successors(self, state):
            state.count[0] += 1
            yield "go", copy.deepcopy(state), 1
            state.count[0] -= 1

    (goal := CounterByValue()).count[0] = 3
    assert ai.solve(Undoing(CounterByValue(), None, goal), ai.breadth_first).cost == 3


def test_a_plain_function_that_tests_its_path_is_told_so():
    run = ai.solve(Own(0, lambda n: []), lambda problem: problem.is_goal([problem.start]))
    assert "is_goal was given [0], which is no state" in run.result


@pytest.mark.parametrize("put", ["append", "insert"])
def test_a_state_is_in_open_for_as_long_as_any_of_its_nodes(put):
    seen = []

    def twice(problem):
        OPEN, _ = tables(problem)
        for _ in range(3):
            OPEN.append(Node("S")) if put == "append" else OPEN.insert(0, Node("S"))
        while OPEN:
            OPEN.pop_first()
            seen.append("S" in OPEN and OPEN["S"] in [*OPEN])

    ai.solve(Own("S", lambda state: []), twice)
    assert seen == [True, True, False]
