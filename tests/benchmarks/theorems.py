"""Resolution at its defaults on TPTP problems. Run it with Python, with AISEARCH_DATA set."""

import csv
import os
import time
from collections import Counter
from pathlib import Path

import aisearch as ai
from aisearch.core.progress import quietly

if __name__ == "__main__":
    folder, outcomes, longest = Path(os.environ["AISEARCH_DATA"], "tptp"), Counter(), Counter()
    for row in csv.DictReader((folder / "index.csv").read_text(encoding="utf-8").splitlines()):
        began = time.process_time()
        with quietly():
            run = ai.solve(ai.read_tptp(folder / row["file"]), ai.resolution)
        key = "non-theorems" if "Satisfiable" in row["status"] else "theorems", str(run.outcome)
        outcomes[key] += 1
        longest[key] = max(longest[key], time.process_time() - began)
    for key, count in sorted(outcomes.items()):
        print(f"{key[0]}, {key[1]}: {count}, the longest in {longest[key]:.1f} s of CPU time")
