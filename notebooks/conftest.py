"""nbval compares each output's text. A player's HTML is too bulky to be stored."""


def pytest_collectstart(collector):
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
