collect_ignore = ["instructor/nbgrader_config.py"]


def pytest_collectstart(collector):
    # Whatever a lesson shows as HTML it also gives as plain text, and nbval compares that.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
