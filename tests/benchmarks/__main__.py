"""The benchmark: `python tests/benchmarks [PART ...]`. See docs/performance.md."""

import importlib
import platform
import sys

from aisearch.core.progress import quietly

SPEED = "searching", "own_code", "scaling", "player", "exports", "homework", "calls", "cells"
SPEED += "live", "grading"
QUALITY = "gomoku", "board_games", "tours", "theorems"

if __name__ == "__main__":
    if not {*sys.argv[1:]} <= {*SPEED, *QUALITY}:
        sys.exit(f"The parts are: {', '.join(SPEED + QUALITY)}")
    print(f"Python {platform.python_version()}, {platform.system()}, {platform.machine()}")
    for part in sys.argv[1:] or SPEED:
        print(f"\n{part}")
        with quietly():
            for row in importlib.import_module(part).rows():
                print(f"| {' | '.join(row)} |", flush=True)
