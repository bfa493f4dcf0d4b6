"""`aisearch site --from` on a teacher's own folder. tests/browser plays the pages."""

import json
import shutil
import tomllib

import nbformat
import pytest
from bs4 import BeautifulSoup
from lab import need

from aisearch import cli
from aisearch.course.copying import COURSE
from aisearch.site.live import downloads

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
    withheld, _, dead = capsys.readouterr().out.partition("These links")
    reported = [line.split(": ")[1] for line in dead.splitlines()[1:]]
    assert reported == ["gone.pdf", "../../marks.csv", "c.png"]
    assert "en/master.ipynb" in withheld
    assert len(page.select('img[src="data:image/png;base64,QUJD"]')) == 2


@pytest.mark.long
def test_what_the_course_no_longer_has_leaves_the_site(course, capsys):
    write_notebook(course / "en/exam_answers.ipynb", "[key](../unlinked.txt)")
    before = build(course)
    (course / "en/exam_answers.ipynb").unlink()
    (course.parent / "site/en/mine.html").write_bytes(b"mine")
    after = build(course)
    assert before.keys() - after.keys() == {"en/exam_answers.html", "unlinked.txt"}
    assert after["en/mine.html"] == b"mine"
    assert "en/exam_answers.html" in capsys.readouterr().out


@pytest.mark.long
def test_a_picture_is_renewed_but_a_file_of_the_users_is_kept(course):
    build(course)
    (course / "shared.png").write_bytes(b"newer")
    assert build(course)["shared.png"] == b"newer"
    (course.parent / "site/shared.png").write_bytes(b"mine")
    with pytest.raises(SystemExit, match=r"shared\.png"):
        build(course)
    assert (course.parent / "site/shared.png").read_bytes() == b"mine"


def write_code(path, code, **metadata):
    cells = [nbformat.v4.new_code_cell(code)]
    path.write_text(json.dumps(nbformat.v4.new_notebook(cells=cells, metadata=metadata)), "utf-8")


def test_no_teachers_notebook_is_run_or_published(course, capsys):
    shutil.copy(COURSE / "en/for_teachers.ipynb", course / "en")
    shutil.copy(COURSE / "zh/for_teachers.ipynb", course / "en/期末.ipynb")
    write_code(course / "en/exam.ipynb", "ai.save(question, 'answer.pdf', key=True)")
    write_code(course / "en/week3.ipynb", "ai.sheets('class.xlsx', questions, '.')")
    pages = {name for name in build(course) if name.endswith(".html")}
    assert pages == {"index.html", "en/index.html", "en/02_graph_search.html"}
    assert "en/期末.ipynb" in capsys.readouterr().out


@pytest.mark.long
def test_a_lesson_reads_its_files_but_changes_none(course):
    code = """from pathlib import Path
print(Path("../notes.pdf").read_text() * 2)
Path("../notes.pdf").write_text("made by the lesson")"""
    write_code(
        course / "en/own.ipynb", code, kernelspec={"name": "conda-base-py", "display_name": "base"}
    )
    (course / "en/._own.ipynb").write_bytes(b"\0\5\26\7 Mac OS X \xff")
    before = {path: path.read_bytes() for path in course.rglob("*") if path.is_file()}
    assert b"notes.pdfnotes.pdf" in build(course)["en/own.html"]
    assert {path: path.read_bytes() for path in course.rglob("*") if path.is_file()} == before


def test_a_damaged_lesson_is_named(course):
    (course / "en/own.ipynb").write_bytes(b"[]")
    with pytest.raises(SystemExit, match=r"own\.ipynb is damaged"):
        build(course)


def test_a_page_that_was_edited_or_copied_is_kept(course):
    page = build(course)["en/index.html"]
    (course.parent / "site/en/last_year.html").write_bytes(page)
    assert build(course)["en/last_year.html"] == page
    (course.parent / "site/en/index.html").write_bytes(page + b"<p>Room 101")
    with pytest.raises(SystemExit, match=r"index\.html was edited"):
        build(course)
    assert (course.parent / "site/en/index.html").read_bytes().endswith(b"Room 101")


def test_a_site_of_version_2_loses_its_teachers_page_but_no_edit(course, capsys):
    page, site = build(course)["en/index.html"], course.parent / "site"
    record = json.loads((site / ".aisearch-site.json").read_bytes())
    only_files = {name: record[name] for name in record if not name.endswith(".html")}
    (site / ".aisearch-site.json").write_text(json.dumps(only_files), encoding="utf-8")
    for name in "index", "for_teachers", "last_year":
        (site / f"en/{name}.html").write_bytes(page + name.encode())
    rebuilt = build(course)
    assert "en/for_teachers.html" not in rebuilt
    assert rebuilt["en/last_year.html"] == page + b"last_year"
    assert "en/last_year.html" in capsys.readouterr().out
    (backup,) = course.parent.glob("site-before-*")
    assert (backup / "en/index.html").read_bytes() == page + b"index"


def build_live(course):
    cli.main(["site", str(course.parent / "site"), "--from", str(course), "--live"])


def test_a_missing_tool_is_named_before_anything_is_run(course, monkeypatch):
    write_code(course / "en/own.ipynb", "1 / 0")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SystemExit, match=r"needs Node\.js 18"):
        build_live(course)
    monkeypatch.setattr(downloads, "JUPYTERLITE", "0.0.1")
    with pytest.raises(SystemExit, match=r"pip install jupyterlite-core==0\.0\.1"):
        build_live(course)


def test_the_extra_has_the_pinned_jupyterlite():
    project = tomllib.loads((COURSE.parent / "pyproject.toml").read_text(encoding="utf-8"))
    extras = project["project"]["optional-dependencies"]
    assert extras["live"] == [f"jupyterlite-core=={downloads.JUPYTERLITE}"]


@pytest.mark.long
def test_a_failed_download_leaves_the_last_site_and_no_cache(course, monkeypatch, tmp_path):
    need(shutil.which("npm"), "npm")
    before = build(course)
    monkeypatch.setattr(downloads, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    with pytest.raises(SystemExit, match="Nothing was written, since npm failed"):
        build_live(course)
    assert {name: (tmp_path / "site" / name).read_bytes() for name in before} == before
    assert list((tmp_path / "cache").iterdir()) == []
