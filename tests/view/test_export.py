from pathlib import Path

import pytest

import aisearch as ai


@pytest.mark.parametrize(
    ("name", "opening"),
    [("a.html", b"<!DOCTYPE"), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF"), ("a.svg", b"<?xml")],
)
def test_the_suffix_chooses_the_format(bfs, dfs, tmp_path, name, opening):
    for what in bfs, ai.compare(bfs, dfs):
        ai.save(what, tmp_path / name, step=3)
        assert (tmp_path / name).read_bytes().startswith(opening)


def test_a_page_is_the_same_every_time_and_names_no_folder(bfs, tmp_path):
    pages = []
    for run in bfs, ai.solve(bfs.problem, ai.breadth_first):
        ai.save(run, tmp_path / "a.html")
        pages.append((tmp_path / "a.html").read_text(encoding="utf-8"))
    assert pages[0] == pages[1]
    assert str(Path(ai.__file__).parent) not in pages[0]


@pytest.mark.parametrize(("name", "message"), [("a.doc", r"\.html"), ("no/a.png", "not exist")])
def test_a_bad_name(bfs, tmp_path, name, message):
    with pytest.raises(ValueError, match=message):
        ai.save(bfs, tmp_path / name)


def test_a_failed_save_leaves_the_old_file(bfs, tmp_path, monkeypatch):
    def full_disk(path, content):
        path.write_text("half", encoding="utf-8")
        raise OSError("disk full")

    old = tmp_path / "a.html"
    old.write_bytes(b"old")
    monkeypatch.setattr(Path, "write_bytes", full_disk)
    with pytest.raises(OSError, match="disk full"):
        ai.save(bfs, old)
    assert (list(tmp_path.iterdir()), old.read_bytes()) == ([old], b"old")
