"""Every lesson gives in the live course what it gives in an installed copy."""

import pytest
from live_site import differences, languages_in_turn

from aisearch.core.messages import catalogue
from aisearch.course.copying import COURSE

NAMES = sorted(path.name for path in COURSE.glob("en/[0-9]*.ipynb"))
LESSONS = languages_in_turn([f"en/{name}" for name in NAMES], [f"zh/{name}" for name in NAMES])


@pytest.mark.sweep(every=6)
@pytest.mark.parametrize("path", LESSONS)
def test_a_lesson_runs_as_it_does_when_installed(student, path):
    found = differences(student.open(path).run_all(), COURSE / path)
    if "02_graph_search" in path:  # one of its cells teaches matplotlib
        ((source, (text, _figures)),) = found
        assert "plt." in source
        assert text == catalogue(path[:2])["export.needs_matplotlib"]
    else:
        assert found == []
    assert student.page.locator(".ais-player").count() > 0
