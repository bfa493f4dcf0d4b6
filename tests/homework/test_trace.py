import pytest
from cases import graph

import aisearch as ai

RUN = ai.solve(graph("SA SB AC BG"), ai.breadth_first)


@pytest.mark.parametrize(
    "answer",
    [
        "S A B",
        "s,a,b",
        "S→A→B",
        "S -> A -> B",
        "Ｓ，Ａ、Ｂ",
        "SAB",
        "S(0) | A（1+2=3） B(4)",
        "[S, A, B]",
        list("SAB"),
    ],
)
def test_a_right_answer_as_people_type_it(answer):
    assert ai.check_trace(answer, RUN).passed


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ("", "Not attempted"),
        (None, "Not attempted"),
        ("S A", "search goes on"),
        ("S A B G", "search ends there"),
        ("1 2 3", "look like node numbers"),
        ("S A 8", "no state “8”"),
        ("B A S", "takes the start, S"),
        ("S A C", "Step 3 is the first that is wrong"),
    ],
)
def test_a_wrong_answer_is_placed(answer, told):
    feedback = ai.check_trace(answer, RUN)
    assert not feedback.passed
    assert told in repr(feedback)


def test_boards_as_an_answer(bfs):
    assert ai.check_trace([row.state for row in bfs.closed_table()], bfs).passed


def test_backtrackings_rows_count_from_zero():
    run = ai.solve(ai.examples.backtracking_graph(), ai.backtracking)
    assert "Step 2 is the first" in repr(ai.check_trace("A B F", run))
