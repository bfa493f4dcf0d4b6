"""The start of the live course, beside that of JupyterLite as it comes."""

import json
import shutil
import sys
import time
from hashlib import sha256
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat
from measure import against
from playwright.sync_api import sync_playwright

sys.path.append(str(Path(__file__).parents[1]))
from live_site import RUN_ALL, Student, chromium_options, serving

from aisearch.core.writing import write_files
from aisearch.course.copying import COURSE, notebook_bytes
from aisearch.site.building import write_site
from aisearch.site.live import downloads
from aisearch.site.live.front_end import plain_jupyterlite

LESSON = "en/04_breadth_first.ipynb"
IPYTHON_NEEDS = (
    *("asttokens", "decorator", "executing", "ipython_pygments_lexers", "matplotlib_inline"),
    *("prompt_toolkit", "pure_eval", "pygments", "stack_data", "traitlets", "wcwidth"),
)
DEPENDS = {"ipython": IPYTHON_NEEDS, "jedi": ("parso",)}
OTHER_WHEELS = "jedi", "parso", "matplotlib_inline==0.2.2", "micropip==0.11.1"
PAIRS = 5


def write_ours(folder, scratch):
    (scratch / "en").mkdir(parents=True)
    shutil.copy(COURSE / LESSON, scratch / LESSON)
    write_site(folder, scratch, COURSE, live=True)


def write_stock(folder):
    """The same JupyterLite with its own kernel, whose wheels are on this host in place of a CDN."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1 + 1")])
    notebook.metadata.kernelspec = {"name": "python", "display_name": "Python"}
    files = plain_jupyterlite({Path(LESSON): notebook_bytes(notebook)})
    pyodide = {path.name: path.read_bytes() for path in downloads.pyodide_folder().iterdir()}
    lock = json.loads(pyodide["pyodide-lock.json"])
    lock["packages"] = {}
    for wheel in downloads.wheels(*downloads.LIBRARIES) + downloads.wheels(*OTHER_WHEELS):
        name, version, *_ = wheel.name.lower().split("-")
        pyodide[wheel.name] = wheel.read_bytes()
        lock["packages"][name.replace("_", "-")] = {
            "name": name.replace("_", "-"),
            "version": version,
            "file_name": wheel.name,
            "install_dir": "site",
            "package_type": "package",
            "sha256": sha256(pyodide[wheel.name]).hexdigest(),
            "imports": [name],
            "depends": [each.replace("_", "-") for each in DEPENDS.get(name, ())],
        }
    pyodide["pyodide-lock.json"] = json.dumps(lock).encode()
    files |= {Path("pyodide", name): data for name, data in pyodide.items()}

    config = json.loads(files[Path("jupyter-lite.json")])
    kernel = {"pyodideUrl": "./pyodide/pyodide.mjs", "disablePyPIFallback": True}
    settings = {"@jupyterlite/pyodide-kernel-extension:kernel": kernel}
    config["jupyter-config-data"] |= {"exposeAppInBrowser": True, "litePluginSettings": settings}
    files[Path("jupyter-lite.json")] = json.dumps(config).encode()
    write_files({folder / "live" / place: data for place, data in files.items()})


def visit(context, server, site, awaited):
    """The seconds from the address to what is awaited, and the MB once all cells have run."""
    server.sent.clear()
    page = context.new_page()
    began = time.perf_counter()
    Student(page, server.url + site).open(LESSON)
    page.evaluate(f"() => {{ window.running = {RUN_ALL}; }}")
    page.wait_for_selector(awaited, state="attached", timeout=120_000)
    seconds = time.perf_counter() - began
    page.evaluate("() => running")
    page.close()
    return seconds, sum(size for _, size in server.sent) / 1e6


def rows():
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        host = Path(scratch, "host")
        write_ours(host / "ours", Path(scratch, "course"))
        write_stock(host / "stock")
        browser = playwright.chromium.launch(**chromium_options())
        stock, first, second = [], [], []
        with serving(host) as server:
            for _ in range(PAIRS):
                with browser.new_context() as context:
                    stock.append(visit(context, server, "stock/", ".jp-OutputArea-executeResult"))
                with browser.new_context() as context:
                    first.append(visit(context, server, "ours/", ".ais-player"))
                    second.append(visit(context, server, "ours/", ".ais-player"))
    ratios = [ours[0] / theirs[0] for ours, theirs in zip(first, stock, strict=True)]
    yield "An empty JupyterLite kernel answers `1 + 1`", f"{median(t for t, _ in stock):.1f} s"
    yield against("- lesson 04, to its first player", median(ratios), 1.3)
    yield "- the same at a second visit", f"{median(t for t, _ in second):.1f} s"
    yield "The empty kernel's download", f"{stock[0][1]:.1f} MB"
    yield against("- lesson 04, with all its cells run", first[0][1], 30, " MB")
    yield against("- the same at a second visit", second[0][1], 0.1, " MB")
