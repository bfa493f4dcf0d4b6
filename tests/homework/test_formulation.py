import pytest
from cases import Counting, Own

import aisearch as ai


class Blank:
    start = ...


@pytest.mark.parametrize(
    ("problem", "fault", "score"),
    [
        (ai.MissionariesAndCannibals, "", 1),
        (Blank, "blank", 0),
        (ai.MissionariesAndCannibals(3, boat=3), "too_many", 0),
        (Own(0, lambda n: [(n + 1) % 16], goal=3), "too_cheap", 0.5),
        (Counting(goal=11), "too_many", 0.5),
        (Own(0, lambda n: []), "too_few", 0),
        (Own([0], list), "crash", 0),
    ],
)
def test_a_formulation(problem, fault, score):
    report = ai.check_formulation(problem, states=16, cost=11)
    assert (report.fault, report.score) == (fault, score)
