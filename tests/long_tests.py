"""A pytest plugin: which tests a plain `pytest` leaves to `-m long` and to `-m exhaustive`.

A test that is marked `sweep(every=4)` has only every fourth of its cases in the usual runs, and the
others are exhaustive, as is a test that is marked so. Of the rest, a test is long if it is marked
so. So are the homework notebooks, and the browser tests that are not marked `quick`.
"""

from collections import Counter

import pytest


def is_long(item):
    folders = item.path.relative_to(item.config.rootpath).parts[:-1]
    if folders == ("tests", "browser"):
        return not item.get_closest_marker("quick")
    if folders[:1] == ("notebooks",):
        return "homework" in folders or "instructor" in folders
    return False


def is_exhaustive(item, number):
    """`number` counts the cases of the item's test, from 0."""
    if item.get_closest_marker("exhaustive"):
        return True
    sweep = item.get_closest_marker("sweep")
    return bool(sweep) and number % sweep.kwargs["every"] != 0


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses among them
def pytest_collection_modifyitems(config, items):
    cases = Counter()
    for item in items:
        test = item.nodeid.partition("[")[0]
        if item.path.is_relative_to(config.rootpath):
            if is_exhaustive(item, cases[test]):
                item.own_markers = [mark for mark in item.own_markers if mark.name != "long"]
                item.add_marker("exhaustive")
            elif is_long(item):
                item.add_marker("long")
        cases[test] += 1
