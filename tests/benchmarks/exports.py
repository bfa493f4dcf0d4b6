"""Saving a GIF, slides and a PDF, and printing two questions for each of 300 students."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import inputs
import networkx as nx
from matplotlib.animation import FuncAnimation, PillowWriter
from matplotlib.figure import Figure
from measure import against, median_ratio, timed
from PIL import Image

import aisearch as ai


def usual_gif(tree, places, steps, path, size):
    """The usual way: `nx.draw` of the tree so far, for each frame, in as many pixels as ours."""
    figure = Figure(figsize=[pixels / 100 for pixels in size], dpi=100)
    ax = figure.add_axes((0, 0, 1, 1))

    def draw(step):
        ax.clear()
        so_far = [node for node, made in tree.nodes(data="step") if made <= step]
        nx.draw(tree.subgraph(so_far), places, ax=ax, with_labels=True)

    FuncAnimation(figure, draw, frames=steps + 1).save(path, PillowWriter())


def gifs(folder):
    runs = {
        "the lecture's 8-puzzle": ai.solve(ai.examples.eight_puzzle(), ai.breadth_first),
        "A\\* in Romania": ai.solve(ai.examples.romania(), ai.a_star),
        "a graph of 40 nodes": ai.solve(inputs.graph(40), ai.uniform_cost),
    }
    for name, run in runs.items():
        ours = partial(ai.save, run, folder / "ours.gif")
        ours()
        with Image.open(folder / "ours.gif") as image:
            size = image.size
        given = run.tree, ai.tree_layout(run), run.stats.steps
        theirs = partial(usual_gif, *given, folder / "theirs.gif", size)
        _, ratio = median_ratio(theirs, ours, pairs=3)
        yield against(f"A GIF of {name}, beside `FuncAnimation`", ratio, 0.4)


def steps(folder):
    maze = ai.solve(ai.examples.grid_maze(), ai.breadth_first)
    seconds, _ = timed(lambda: ai.save(maze, folder / "a.pptx"))
    yield against(f"Slides of the lesson's maze, {maze.stats.steps + 1} steps", seconds, 4, " s")
    puzzle = ai.solve(ai.examples.eight_puzzle(), ai.breadth_first)
    seconds, _ = timed(lambda: ai.save(puzzle, folder / "a.pdf", step="all"))
    yield against(f"A PDF of {puzzle.stats.steps + 1} steps", seconds, 1.5, " s")


def sheets(folder):
    own = ai.exercise(ai.a_star, problem=ai.examples.romania())
    lists = {
        "Sheets: depth-first and A\\*, on random graphs": ([ai.depth_first, ai.a_star], 20),
        "Sheets: versions of A\\* in Romania, and breadth-first": ([own, ai.breadth_first], 30),
    }
    for name, (questions, target) in lists.items():
        out = folder / str(target)
        seconds, _ = timed(partial(ai.sheets, range(2026001, 2026301), questions, out, seed=1))
        yield against(name, seconds, target, " s")


def rows():
    with TemporaryDirectory() as folder:
        for part in gifs, steps, sheets:
            yield from part(Path(folder))
