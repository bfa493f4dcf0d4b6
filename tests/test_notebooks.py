"""How the notebooks are stored. nbval checks that they run."""

import re
from itertools import pairwise

import nbformat
import pytest
from refresh_notebooks import COURSE, NOTEBOOKS, is_personal

import aisearch as ai

BLANK = re.compile(r'\.check\("""\n.*"""\)', re.DOTALL)  # is in the notebook's language

pytestmark = pytest.mark.parametrize(
    "path", NOTEBOOKS, ids=lambda p: p.relative_to(COURSE).as_posix()
)


def cells(path, kind=None):
    return [cell for cell in nbformat.read(path, 4).cells if kind in (None, cell.cell_type)]


def test_both_languages_have_the_same_code(path):
    language, *rest = path.relative_to(COURSE).parts
    other = {"en": "zh", "zh": "en"}[language]
    twin = COURSE.joinpath(other, *rest)
    assert [cell.cell_type for cell in cells(path)] == [cell.cell_type for cell in cells(twin)]
    swap = f'set_language("{language}")', f'set_language("{other}")'
    ours, theirs = (
        [BLANK.sub("", c.source) for c in cells(each, "code") if c.id != "exam-words"]
        for each in (path, twin)
    )
    assert [source.replace(*swap) for source in ours] == theirs


@pytest.mark.long
def test_each_exercise_is_followed_by_its_blank_answer(path):
    ai.set_language(path.relative_to(COURSE).parts[0])
    for cell, after in pairwise(cells(path)):
        if cell.cell_type == "code" and (call := re.search(r"ai\.exercise\(.*\)$", cell.source)):
            blank = eval(call[0], {"ai": ai, "student": "any"}).blank
            assert after.source == f'{call[0]}.check("""\n{blank}\n""")'


def test_it_is_stored_executed_small_and_with_its_pictures(path):
    assert path.stat().st_size < 500_000
    assert "vnd.jupyter.widget" not in path.read_text(encoding="utf-8")
    for count, cell in enumerate(cells(path, "code"), 1):
        if is_personal(path, cell):
            assert (cell.execution_count, cell.outputs) == (None, [])
        else:
            assert cell.execution_count == count
        assert "stderr" not in [output.get("name") for output in cell.outputs]
        assert "NBVAL" not in cell.source
        assert not cell.metadata.get("tags")
        if re.search(r"^ai\.(play|compare|explore)\(", cell.source, re.MULTILINE):
            assert "image/png" in cell.outputs[-1].data


def test_its_links_lead_somewhere(path):
    links = [link for c in cells(path, "markdown") for link in re.findall(r"]\((.+?)\)", c.source)]
    assert links
    assert [link for link in links if not (path.parent / link).exists()] == []
