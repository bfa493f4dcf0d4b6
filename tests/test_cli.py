import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from refresh_notebooks import NOTEBOOKS

from aisearch import cli

ROOT = Path(__file__).parents[1]
COURSE = sorted(path.relative_to(ROOT / "notebooks") for path in NOTEBOOKS)


def notebooks_in(folder):
    return sorted(path.relative_to(folder) for path in folder.rglob("*.ipynb"))


@pytest.fixture
def launched(monkeypatch, tmp_path):
    from jupyterlab.labapp import LabApp

    arguments = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))  # for its signatures
    monkeypatch.setattr(LabApp, "launch_instance", arguments.extend)
    return arguments


@pytest.mark.parametrize("command", ["copy", "lab"])
def test_only_what_is_missing_is_copied(command, tmp_path, launched):
    folder = tmp_path / "我的 course"
    cli.main([command, str(folder)])
    (folder / COURSE[0]).write_bytes(b"my work")
    (folder / COURSE[1]).unlink()
    cli.main([command, str(folder)])
    assert notebooks_in(folder) == COURSE
    assert (folder / COURSE[0]).read_bytes() == b"my work"


@pytest.mark.parametrize(
    ("typed", "folder", "passed_on"),
    [
        ("--lang zh", "aisearch-course", ""),
        ("--port 8899 --lang zh", "aisearch-course", "--port 8899"),
        ("--no-browser mine --lang=ZH", "mine", "--no-browser"),
        ("mine --lang zh --port=8899", "mine", "--port=8899"),
    ],
)
def test_further_arguments_go_to_jupyterlab(launched, tmp_path, typed, folder, passed_on):
    cli.main(["lab", *typed.split()])
    assert launched == [
        f"--ServerApp.root_dir={tmp_path.resolve() / folder}",
        "--LabApp.default_url=/lab/tree/zh/index.ipynb",
        *passed_on.split(),
    ]


def test_the_version_is_the_newest_of_the_changelog(capsys):
    with pytest.raises(SystemExit) as ending:
        cli.main(["--version"])
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    newest = changelog.split("\n## ")[1].split()[0]
    assert (ending.value.code, capsys.readouterr().out) == (0, f"aisearch {newest}\n")


def test_a_file_in_place_of_the_folder(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(SystemExit, match="taken"):
        cli.main(["copy", str(tmp_path / "taken")])


@pytest.mark.long
def test_the_wheel_carries_the_course_and_works_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    assert (tmp_path / "site/aisearch/py.typed").exists()
    assert notebooks_in(tmp_path / "site/aisearch/notebooks") == COURSE
    code = """import aisearch as ai, aisearch.cli as cli
cli.main(["copy", "course"])
ai.save(ai.solve(ai.examples.eight_puzzle(), ai.breadth_first), "bfs.html")
assert "site" in cli.COURSE.parts"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
    assert notebooks_in(tmp_path / "course") == COURSE
    assert not (tmp_path / "site/aisearch/notebooks/instructor").exists()
    lesson = next(path for path in COURSE if path.name.startswith("02"))
    nbval = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", lesson]
    subprocess.run(nbval, cwd=tmp_path / "course", env=environment, check=True)


@pytest.mark.long
def test_a_new_language_is_a_file_and_a_folder(tmp_path):
    shutil.copytree(ROOT / "aisearch", tmp_path / "aisearch")
    shutil.copytree(ROOT / "notebooks/en", tmp_path / "notebooks/fr")
    shutil.copy(ROOT / "notebooks/conftest.py", tmp_path / "notebooks")
    english = (ROOT / "aisearch/locales/en.toml").read_text(encoding="utf-8")
    french = english.replace("en_ english", "fr french").replace("Breadth-first search", "Largeur")
    (tmp_path / "aisearch/locales/fr.toml").write_text(french, encoding="utf-8")
    code = """import locale, aisearch as ai, aisearch.cli as cli
locale.getlocale = lambda: ("French_France", "1252")
cli.main(["copy", "course"])
assert "Largeur" in repr(ai.play(ai.solve(ai.examples.eight_puzzle(), ai.breadth_first)))"""
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    assert (tmp_path / "course/fr/index.ipynb").exists()


@pytest.mark.parametrize(
    ("name", "language"),
    [("zh_CN", "zh"), ("Chinese (Simplified)_China", "zh"), ("de_DE", "en"), (None, "en")],
)
def test_the_computers_language(name, language, monkeypatch):
    monkeypatch.setattr("locale.getlocale", lambda: (name, None))
    assert cli.computers_language() == language
