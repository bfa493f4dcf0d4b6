import csv
import os
from pathlib import Path

import matplotlib
import pytest

import aisearch as ai

matplotlib.use("Agg")
pytest.register_assert_rewrite("screen")


@pytest.fixture(autouse=True)
def english():
    yield
    ai.set_language("en")


@pytest.fixture
def bfs():
    return ai.solve(ai.examples.eight_puzzle(), ai.breadth_first)


@pytest.fixture
def dfs():
    return ai.solve(ai.examples.eight_puzzle(), ai.depth_first, depth_limit=5)


@pytest.fixture(scope="session")
def long_dfs():
    return ai.solve(ai.examples.eight_puzzle(), ai.depth_first)


@pytest.fixture(scope="session")
def data():
    """The folder of other people's files with published answers. See docs/development.md."""
    if not os.environ.get("AISEARCH_DATA"):
        pytest.skip("AISEARCH_DATA does not name a folder of published answers")
    return Path(os.environ["AISEARCH_DATA"])


@pytest.fixture
def published(data):
    return lambda name: list(csv.DictReader((data / name).read_text(encoding="utf-8").splitlines()))
