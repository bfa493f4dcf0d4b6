"""`aisearch site --from` on a teacher's own folder. tests/browser plays the pages."""

import nbformat
import pytest
from bs4 import BeautifulSoup

from aisearch import cli

LINKS = """# Week 1

![tree](图片/a%20tree.png) <img src="../shared.png" width="9">
[notes](../notes.pdf#page=2) [on](02_graph_search.ipynb#OPEN-and-CLOSED) [up](#Week-1)
[web](https://example.org/a.ipynb) [gone](gone.pdf) [private](../../marks.csv)
[master](master.ipynb) <img src="attachment:a.png"> ![b](attachment:a.png) ![c](attachment:c.png)
"""


def write_notebook(path, text):
    cell = nbformat.v4.new_markdown_cell(text, attachments={"a.png": {"image/png": "QUJD"}})
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), path)


@pytest.fixture
def course(tmp_path):
    (tmp_path / "course/en/图片").mkdir(parents=True)
    for name in "en/图片/a tree.png", "shared.png", "notes.pdf", "../marks.csv", "unlinked.txt":
        (tmp_path / "course" / name).write_bytes(name.encode())
    write_notebook(tmp_path / "course/en/index.ipynb", LINKS)
    write_notebook(tmp_path / "course/en/02_graph_search.ipynb", "## OPEN and `CLOSED`")
    write_notebook(tmp_path / "course/en/master.ipynb", "BEGIN SOLUTION")
    return tmp_path / "course"


def build(course):
    cli.main(["site", str(site := course.parent / "site"), "--from", str(course)])
    files = (path for path in site.rglob("[!.]*") if path.is_file())
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in files}


def test_pictures_files_and_headings_are_reached_and_the_rest_is_reported(course, capsys):
    site = build(course)
    copied = {"en/图片/a tree.png", "shared.png", "notes.pdf"}
    assert site.keys() == copied | {"index.html", "en/index.html", "en/02_graph_search.html"}
    assert all(site[name] == name.encode() for name in copied)
    page = BeautifulSoup(site["en/index.html"], "html.parser").main
    assert [link["href"] for link in page.select("a")] == [
        "../notes.pdf#page=2",
        "02_graph_search.html#OPEN-and-CLOSED",
        "#Week-1",
        "https://example.org/a.ipynb",
    ]
    assert page.h1["id"] == "Week-1"
    assert b'id="OPEN-and-CLOSED"' in site["en/02_graph_search.html"]
    reported = [line.split(": ")[1] for line in capsys.readouterr().out.splitlines()[2:]]
    assert reported == ["gone.pdf", "../../marks.csv", "master.ipynb", "c.png"]
    assert len(page.select('img[src="data:image/png;base64,QUJD"]')) == 2


def test_what_the_course_no_longer_has_leaves_the_site(course, capsys):
    write_notebook(course / "en/exam_answers.ipynb", "[key](../unlinked.txt)")
    before = build(course)
    (course / "en/exam_answers.ipynb").unlink()
    (course.parent / "site/en/mine.html").write_bytes(b"mine")
    after = build(course)
    assert before.keys() - after.keys() == {"en/exam_answers.html", "unlinked.txt"}
    assert after["en/mine.html"] == b"mine"
    assert "en/exam_answers.html" in capsys.readouterr().out


def test_a_picture_is_renewed_but_a_file_of_the_users_is_kept(course):
    build(course)
    (course / "shared.png").write_bytes(b"newer")
    assert build(course)["shared.png"] == b"newer"
    (course.parent / "site/shared.png").write_bytes(b"mine")
    with pytest.raises(SystemExit, match=r"shared\.png"):
        build(course)
    assert (course.parent / "site/shared.png").read_bytes() == b"mine"
