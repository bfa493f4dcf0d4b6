"""What differs on Windows, and on a computer that has only what we declare."""

import ast
import io
import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

import aisearch as ai

ROOT = Path(__file__).parents[1]
PRINTS = """import aisearch as ai
run = ai.solve(ai.examples.eight_puzzle(), ai.breadth_first)
report = ai.check_trace([node.state for node in run.closed_table()], run)
print(report)
report.points(1)
print(ai.Theorem(["∀x ∃y ¬P(x, y)"]))"""


@pytest.mark.parametrize(("code_page", "tick"), [("gbk", "√"), ("cp1252", "OK")])
def test_printing_into_a_pipe(code_page, tick):
    environment = os.environ | {"PYTHONIOENCODING": code_page}
    command = [sys.executable, "-c", PRINTS]
    printed = subprocess.run(command, env=environment, capture_output=True, check=True).stdout
    assert printed.decode(code_page).count(f"{tick} Right") == 2
    assert "forall x exists y " in printed.decode(code_page)


def test_printing_a_report_into_a_file_on_a_chinese_windows(monkeypatch):
    monkeypatch.setattr("locale.getpreferredencoding", lambda do_setlocale=True: "cp936")
    ai.set_language("zh")
    report = ai.check(lambda problem: None, like=ai.breadth_first)
    stream = io.TextIOWrapper(io.BytesIO(), "gbk", write_through=True)
    print(report, file=stream)
    assert stream.buffer.getvalue().decode("gbk").strip() == report.text.replace("✗", "×")


def test_every_package_that_we_import_is_declared():
    def plain(name):
        return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [
        project["optional-dependencies"][name] for name in ("chess", "docx", "grading", "slides")
    ]
    declared = {plain(each) for group in (project["dependencies"], *extras) for each in group}
    imported = set()
    for path in (ROOT / "aisearch").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.partition(".")[0])
    providers = packages_distributions()
    foreign = imported - sys.stdlib_module_names - {"aisearch"}
    assert [name for name in foreign if declared.isdisjoint(map(plain, providers[name]))] == []
