"""The player in real JupyterLab, by the browser's clock."""

import sys
import tempfile
from pathlib import Path
from statistics import median

from measure import against
from playwright.sync_api import sync_playwright

import aisearch as ai

sys.path.append(str(Path(__file__).parents[1]))
from lab import CHROMIUM, PROJECTOR, QUIET, running_lab

# The usual way: a button that draws the tree again.
REDRAW = """
import ipywidgets, matplotlib.pyplot as plt, networkx as nx
tree = nx.DiGraph((parent, n) for n, parent in run.graph.nodes(data="parent") if parent)
places, out, button = nx.bfs_layout(tree, 1), ipywidgets.Output(), ipywidgets.Button()

@button.on_click
@out.capture(clear_output=True, wait=True)
def draw(_):
    plt.figure(figsize=(10, 5))
    nx.draw(tree, places, with_labels=True)
    plt.show()

display(button.add_class("redraw"), out)
"""
RUNS = {
    "ai.solve(ai.examples.eight_puzzle(), ai.breadth_first)": (0.3, 25),
    "ai.solve(ai.SlidingPuzzle('123 456 870'), ai.breadth_first, max_nodes=5000)": (1, 40),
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


REDRAWN = f"""async () => {{ {PAINTED}
    const picture = () => document.querySelector(".jp-OutputArea img");
    const [began, before] = [performance.now(), picture()];
    document.querySelector(".redraw").click();
    await painted(() => picture() !== before && picture()?.complete);
    return performance.now() - began;
}}"""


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
            lab.run_cell(page, REDRAW)
            page.wait_for_selector(".redraw")
            faster = median(page.evaluate(REDRAWN) for _ in range(5 if step < 99 else 1)) / each
            yield (
                "- faster than `nx.draw` by",
                f"{faster:.3g}×",
                "at least 8×" + ", **missed**" * (faster < 8),
            )
