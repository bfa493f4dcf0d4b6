"""Local search against published optima."""

import csv
import time
from statistics import fmean

from measure import data

import aisearch as ai

SEEDS = range(5)


def problems():
    yield "china_31", ai.read_cities(data("ctsp31/ctsp31.csv")), 15377.711
    rows = csv.DictReader(data("tsplib/optima.csv").read_text(encoding="utf-8").splitlines())
    for row in rows:
        problem = ai.read_tsplib(data(f"tsplib/{row['name']}.tsp"))
        yield row["name"], problem, int(row["optimal_length"])


def measured(problem, strategy, optimum):
    """The mean excess over the optimum, and the longest run."""
    excess, seconds = [], []
    for seed in SEEDS:
        began = time.process_time()
        excess.append(ai.solve(problem, strategy, seed=seed).cost / optimum - 1)
        seconds.append(time.process_time() - began)
    return f"{fmean(excess):.1%} | {max(seconds):.1f} s"


def rows():
    for name, problem, optimum in sorted(problems(), key=lambda row: len(row[1].cities)):
        yield name, *(measured(problem, s, optimum) for s in (ai.simulated_annealing, ai.genetic))
