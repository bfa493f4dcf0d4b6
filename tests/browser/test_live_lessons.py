"""Every lesson gives in the live course what it gives in an installed copy."""

import pytest
from live_site import differences

from aisearch.core.messages import LANGUAGES, catalogue
from aisearch.course.copying import COURSE

LESSONS = [
    f"{language}/{path.name}"
    for language in LANGUAGES
    for path in sorted((COURSE / language).glob("[0-9]*.ipynb"))
]


@pytest.mark.parametrize("path", LESSONS)
def test_a_lesson_runs_as_it_does_when_installed(student, path):
    found = differences(student.open(path).run_all(), COURSE / path)
    if "02_graph_search" in path:  # one of its cells teaches matplotlib
        ((source, text),) = found
        assert "plt." in source
        assert text == catalogue(path[:2])["export.needs_matplotlib"]
    else:
        assert found == []
    widgets = student.page.locator(".jp-OutputArea-output:has(.ais-player)")
    assert widgets.count() > 0
