"""The player in real JupyterLab, by the browser's clock."""

import io
import sys
import tempfile
from pathlib import Path
from statistics import median

import networkx as nx
from matplotlib.figure import Figure
from measure import against, least_times
from playwright.sync_api import sync_playwright

import aisearch as ai

sys.path.append(str(Path(__file__).parents[1]))
from lab import CHROMIUM, PROJECTOR, QUIET, running_lab

RUNS = {
    "ai.solve(ai.examples.eight_puzzle(), ai.breadth_first)": (0.3, 25),
    "ai.solve(ai.SlidingPuzzle('123 456 870'), ai.breadth_first, max_nodes=5000)": (2, 40),
}
# A message posted from an animation frame arrives once that frame has been painted.
PAINTED = """const painted = (ready) => new Promise((done) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = done;
    const look = () => ready() ? channel.port2.postMessage(0) : requestAnimationFrame(look);
    requestAnimationFrame(look);
});"""
FIRST_PICTURE = f"""async () => {{ {PAINTED}
    jupyterapp.shell.currentWidget.content.activeCellIndex = 0;
    await jupyterapp.commands.execute("notebook:clear-cell-output");
    await new Promise((done) => setTimeout(done, 500));
    const began = performance.now();
    jupyterapp.commands.execute("notebook:run-cell");
    await painted(() => document.querySelector(".ais-world[style]"));
    return (performance.now() - began) / 1000;
}}"""
STEPS = f"""async () => {{ {PAINTED}
    const [stage, times] = [document.querySelector(".ais-stage"), []];
    for (let n = 0; n < 16; n++) {{
        await new Promise((done) => setTimeout(done, 300 + n));
        const [began, before] = [performance.now(), stage.dataset.position];
        document.querySelector(".ais-forward").click();
        await painted(() => stage.dataset.position !== before);
        times.push(performance.now() - began);
    }}
    return times;
}}"""


def redrawn(run):
    """The kernel's share alone, without sending the picture or showing it."""
    tree = nx.DiGraph((parent, n) for n, parent in run.graph.nodes(data="parent") if parent)
    places = nx.bfs_layout(tree, 1)

    def draw():
        figure = Figure(figsize=(10, 5))
        nx.draw(tree, places, figure.add_subplot(), with_labels=True)
        figure.savefig(io.BytesIO())

    return 1000 * least_times(draw, repeats=3 if len(tree) < 100 else 1)[0]


def rows():
    with (
        tempfile.TemporaryDirectory() as home,
        sync_playwright() as playwright,
        running_lab(Path(home)) as lab,
    ):
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET).new_page()
        page.set_viewport_size(PROJECTOR)
        lab.open_new(page)
        for code, (seconds, milliseconds) in RUNS.items():
            run = eval(code, {"ai": ai})
            step = run.stats.steps - 16  # the last steps have the most on show
            lab.python(page, f"import aisearch as ai; run = {code}")
            lab.run_cell(page, f"ai.play(run, step={step})")
            page.wait_for_selector(".ais-world[style]", state="attached")
            first = median(page.evaluate(FIRST_PICTURE) for _ in range(5))
            yield against(f"{len(run.graph):,} nodes: to the first picture", first, seconds, " s")
            each = median(page.evaluate(STEPS))
            yield against("- one step", each, milliseconds, " ms")
            faster = redrawn(run) / each
            yield (
                "- faster than `nx.draw` by",
                f"{faster:.3g}×",
                "at least 8×" + ", **missed**" * (faster < 8),
            )
