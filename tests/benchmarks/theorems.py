"""Resolution at its defaults on TPTP problems."""

import csv
from collections import defaultdict
from functools import partial

from measure import data, timed

import aisearch as ai


def rows():
    times = defaultdict(list)
    for row in csv.DictReader(data("tptp/index.csv").read_text(encoding="utf-8").splitlines()):
        seconds, run = timed(
            partial(ai.solve, ai.read_tptp(data("tptp") / row["file"]), ai.resolution)
        )
        kind = "Non-theorems" if "Satisfiable" in row["status"] else "Theorems"
        times[kind, str(run.outcome)].append(seconds)
    for key, each in sorted(times.items(), reverse=True):
        yield *key, str(len(each)), f"{max(each):.1f} s"
