import networkx as nx
import pytest
from cases import graph, random_problems, states

import aisearch as ai


def test_the_textbooks_lists():
    run = ai.solve(ai.examples.backtracking_graph(), ai.backtracking)
    rows = [
        " ".join("".join(states(run.table(name, step))) for name in ("PS", "NPS", "NSS")).strip()
        for step in range(9)
    ]
    assert rows == [
        "A A",
        "BA BCDA",
        "EBA EFBCDA",
        "HEBA HIEFBCDA",
        "IEBA IEFBCDA H",
        "FBA FBCDA EIH",
        "JFBA JFBCDA EIH",
        "CA CDA BFJEIH",
        "GCA GCDA BFJEIH",
    ]
    assert run.path == ["A", "C", "G"]
    assert (run.open_table(), run.closed_table()) == (run.table("NPS"), run.table("NSS"))


def test_four_queens():
    run = ai.solve(ai.examples.four_queens(), ai.backtracking)
    assert ai.check_trace("1, 13, 14, 142, 2, 24, 241, 2413", run).passed
    assert (run.path[-1], run.stats.generated) == ((2, 4, 1, 3), 11)


def test_eight_queens():
    run = ai.solve(ai.NQueens(8), ai.backtracking)
    placements = run.stats.steps - 1  # the empty board is none
    assert (run.path[-1], placements, run.stats.generated) == ((1, 5, 8, 6, 3, 7, 2, 4), 113, 125)


@pytest.mark.parametrize(("n", "count"), [(1, 1), (2, 0), (3, 0), (4, 2), (6, 4), (8, 92)])
@pytest.mark.parametrize("record", [True, False])
def test_all_the_solutions_for_queens(n, count, record):
    run = ai.solve(ai.NQueens(n), ai.backtracking, all_solutions=True, record=record)
    assert len({path[-1] for path in run.solutions}) == len(run.solutions) == count
    assert run.outcome == ("solved" if count else "exhausted")


def test_all_solutions_are_networkxs_simple_paths():
    for problem in random_problems(200):
        if problem.graph.number_of_edges() < 20 and len(problem.graph) > 1:
            run = ai.solve(problem, ai.backtracking, all_solutions=True)
            theirs = nx.all_simple_paths(problem.graph, 0, problem.goal)
            assert sorted(run.solutions) == sorted(theirs)


def test_a_spent_budget_does_not_claim_to_have_them_all():
    run = ai.solve(ai.NQueens(8), ai.backtracking, all_solutions=True, max_nodes=200)
    assert (run.outcome, len(run.solutions)) == ("budget", 3)
    assert "3 solutions so far" in repr(run)


def test_an_unknown_table():
    with pytest.raises(ValueError, match="'PS', 'NPS', 'NSS'"):
        ai.solve(graph("SG"), ai.backtracking).table("OPEN")
