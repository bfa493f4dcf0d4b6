"""A Python without matplotlib, as in a browser: its figures are SVG, and it says what it lacks."""

import base64
import compileall
import json
import os
import py_compile
import re
import shutil
import subprocess
import sys
from math import nan
from pathlib import Path
from xml.etree import ElementTree

import pytest

import aisearch as ai
from aisearch.core import progress
from aisearch.view.figures import svg_chart
from aisearch.view.figures.chart import Chart, Line

PACKAGE = Path(ai.__file__).parent
ABSENT = "matplotlib PIL psutil nbformat nbconvert bs4 fontTools noto_cjk_sans_otc docx pptx"
NEEDED = "This uses matplotlib, so it needs the course installed on your computer.\n"

# It runs cells as the browser's kernel does, for which a cell has failed if it shows a traceback.
KERNEL = """
import json, sys
sys.modules.update(dict.fromkeys(sys.argv[1].split()))
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from aisearch.core import machine
from aisearch.view.without_matplotlib import explain_missing

machine.bytes_in_use = lambda: 0  # a browser measures its memory without psutil
shell = InteractiveShell.instance()
errors = []
shell._showtraceback = lambda kind, error, lines: errors.append(repr(error))
explain_missing(shell)
results = {}
for cell in json.load(sys.stdin):
    with capture_output() as shown:
        shell.run_cell(cell, store_history=True)
    outputs = [output.data for output in shown.outputs if output.data]
    results[cell] = {"printed": shown.stdout, "outputs": outputs, "errors": errors[:]}
    errors.clear()
print(json.dumps(results))
"""

SETUP = """
%matplotlib inline
import matplotlib.pyplot as plt, networkx as nx
from matplotlib import patches
import aisearch as ai
run = ai.solve(ai.examples.eight_puzzle(), ai.breadth_first)
"""
WITHOUT_NUMPY = """
import sys
names = [getattr(ai, name) for name in ai.__all__]
unused = {"numpy", "jinja2", "lark", "tqdm", "openpyxl", "chardet", "chess"}
print(sorted(unused & sys.modules.keys()))
player = ai.explore(run.problem, ai.breadth_first)
print("numpy" in sys.modules)
"""
# Each call, with some words that its figure has.
FIGURES = {
    "ax = ai.draw(run, tables=True)": "CLOSED (16)",
    "ai.draw(run, step=1)": "1",
    "ai.draw(run, style='bw');": "26",
    "ai.draw_problem(ai.examples.romania())": "Arad",
    "ai.draw_space(ai.examples.water_jugs())": "4",
    "ai.draw_flowchart(run)": "OPEN",
    "ai.plot_open(run)": "Nodes in OPEN",
    "ai.plot_depths(run, log=True)": "Depth",
    "ai.scoreboard({'a < $b$': run.problem}, [ai.breadth_first]).plot()": "a < $b$",
    "ax": "CLOSED (16)",
}
USES = [
    "plt.subplots()",
    "patches.Circle((0, 0))",
    "plt.rcParams['font.size'] = 9",
    "nx.draw(run.graph, ai.tree_layout(run))",
    "ax.set_title('mine')",
    "ai.draw(run, ax=1)",
]
EXERCISE = "ai.exercise(ai.a_star)"
REFUSED = {f"ai.save(run, 'no{end}')": end for end in (".png", ".pdf", ".gif", ".pptx")}
REFUSED |= {f"ai.save({EXERCISE}, 'no{end}')": end for end in (".pdf", ".docx", ".tex")}
REFUSED["ai.sheets(['1'], [ai.a_star], 'no')"] = ".pdf"
SAVED = {f"ai.save(run, 'a.{end}')": f"a.{end}" for end in ("svg", "graphml", "csv", "xlsx")}
SAVED["ai.save(ai.play(run), 'a.html')"] = "a.html"
SAVED["ai.save(ai.compare(run, run), 'b.svg')"] = "b.svg"
SAVED[f"ai.save({EXERCISE}, 'b.html', key=True)"] = "b.html"
OTHER_ERRORS = ["import no_such_package", "ai.draw(3)"]
EXPECTED = "try:\n    import matplotlib\nexcept ImportError:\n    print('caught')"
CHINESE = "ai.set_language('zh')\nplt.plot()"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("kernel")


@pytest.fixture(scope="module")
def results(folder):
    cells = [SETUP, WITHOUT_NUMPY, *FIGURES, *USES, *REFUSED, *SAVED, *OTHER_ERRORS]
    cells += [EXPECTED, CHINESE]
    places = {"PYTHONPATH": str(PACKAGE.parent), "IPYTHONDIR": str(folder)}
    done = subprocess.run(
        [sys.executable, "-c", KERNEL, ABSENT],
        input=json.dumps(cells),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        cwd=folder,
        env=os.environ | places,
    )
    return json.loads(done.stdout)


def only_printed(words):
    return {"printed": words, "outputs": [], "errors": []}


def drawing_of(result):
    (output,) = result["outputs"]
    data = re.fullmatch(r'<img .*src="data:image/svg\+xml;base64,(.*)">', output["text/html"])[1]
    return base64.b64decode(data).decode()


def texts_of(drawing):
    return [text.text for text in ElementTree.fromstring(drawing).iterfind("{*}text")]


def test_importing_matplotlib_does_not_stop_a_cell(results):
    assert results[SETUP] == only_printed("")
    assert results[EXPECTED] == only_printed("caught\n")


def test_a_package_is_imported_only_where_it_is_used(results):
    assert results[WITHOUT_NUMPY] == only_printed("[]\nFalse\n")


@pytest.mark.parametrize("cell", FIGURES)
def test_a_figure_shows_once_with_its_words_as_text(results, cell):
    assert not results[cell]["errors"]
    assert FIGURES[cell] in " ".join(texts_of(drawing_of(results[cell])))


def test_a_black_and_white_figure_has_only_greys(results):
    def hues(cell):
        colours = re.findall("#([0-9a-f]{6})", drawing_of(results[cell]))
        return [colour for colour in colours if colour != colour[:2] * 3]

    assert hues("ai.draw(run, step=1)")
    assert not hues("ai.draw(run, style='bw');")


@pytest.mark.parametrize("cell", USES)
def test_a_use_of_matplotlib_prints_one_line_and_is_no_error(results, cell):
    assert results[cell] == only_printed(NEEDED)


def test_that_line_is_in_the_present_language(results):
    assert results[CHINESE]["printed"].startswith("这里要用到 matplotlib")


@pytest.mark.parametrize("cell", REFUSED)
def test_a_teachers_file_needs_the_installed_course(results, folder, cell):
    words = "needs the course installed on your computer, which has matplotlib."
    assert results[cell] == only_printed(f"A {REFUSED[cell]} file {words}\n")
    assert not list(folder.glob("no*"))


@pytest.mark.parametrize("cell", SAVED)
def test_the_other_files_are_written(results, folder, cell):
    assert results[cell] == only_printed("")
    assert (folder / SAVED[cell]).stat().st_size > 300


def test_a_saved_comparison_has_both_runs(results, folder):
    one, both = (texts_of((folder / name).read_bytes()) for name in ("a.svg", "b.svg"))
    assert both.count("26") == 2 * one.count("26") > 0


@pytest.mark.parametrize("cell", OTHER_ERRORS)
def test_any_other_error_is_still_an_error(results, cell):
    assert len(results[cell]["errors"]) == 1


def test_a_chart_puts_its_values_on_its_axes_and_leaves_gaps():
    line = Line("mine", range(5), [10, 100, nan, 1000, 10])
    drawing = svg_chart.paint_chart(Chart([line], "x", "y", log=True, x_labels="abcde"))
    assert texts_of(drawing) == ["10", "100", "1,000", "y", *"abcde", "x", "mine"]
    assert 'd="M20.0,300.0L150.0,150.0"' in drawing
    assert 'd="M410.0,0.0L540.0,300.0"' in drawing


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("ys", [[], [0], [1], [nan, nan]])
def test_a_chart_may_have_next_to_nothing(ys, log):
    chart = Chart([Line("mine", range(len(ys)), ys)], "x", "y", log)
    assert texts_of(svg_chart.paint_chart(chart))[-2:] == ["x", "mine"]


def test_a_long_line_is_thinned_but_keeps_its_peak():
    ys = [1] * 50_000
    ys[25_000] = 8
    drawing = svg_chart.paint_chart(Chart([Line("mine", range(len(ys)), ys)], "x", "y", False))
    assert len(drawing) < 20_000
    assert " 280.0,0.0 " in drawing


def test_a_browsers_progress_bar_has_no_thread_and_no_lock_for_processes(monkeypatch):
    from tqdm import tqdm

    monkeypatch.setattr(progress, "IN_BROWSER", True)
    monkeypatch.setattr(tqdm, "monitor_interval", 10)
    monkeypatch.setattr(tqdm, "monitor", None)
    monkeypatch.setattr(tqdm, "_lock", None, raising=False)
    assert list(progress.bar([1, 2])) == [1, 2]
    assert tqdm.monitor is None
    assert type(tqdm.get_lock()).__module__ == "_thread"


FROM_BYTECODE = """
import aisearch as ai
from aisearch.view.scene.source import run_source

assert "moved" in ai.__file__
run = ai.solve(ai.examples.eight_puzzle(), ai.breadth_first)
assert "OPEN.pop_first()" in repr(ai.show_source(ai.breadth_first))
assert "OPEN.pop_first()" in "".join(run_source(run).values())
ai.SlidingPuzzle("12")
"""


@pytest.mark.long
def test_source_and_errors_are_shown_from_bytecode_that_was_made_elsewhere(tmp_path):
    built = tmp_path / "built"
    shutil.copytree(PACKAGE, built / "aisearch", ignore=shutil.ignore_patterns("__pycache__"))
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    compileall.compile_dir(built, quiet=1, invalidation_mode=unchecked)
    moved = built.rename(tmp_path / "moved")
    command = [sys.executable, "-c", FROM_BYTECODE]
    done = subprocess.run(command, cwd=moved, capture_output=True, text=True)
    assert done.stderr.splitlines()[-1].startswith("ValueError")
    assert done.stderr.count("File ") == 1
