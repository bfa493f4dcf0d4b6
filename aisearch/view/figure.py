"""The matplotlib painter, for figures."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import noto_cjk_sans_otc
from matplotlib import font_manager, patheffects
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.patches import BoxStyle, PathPatch
from matplotlib.path import Path
from matplotlib.text import Text

from aisearch.core.messages import say
from aisearch.core.problem import check_whole
from aisearch.core.run import Run, check_run
from aisearch.view.algorithm import flowchart, has_steps
from aisearch.view.pictures import wrapped
from aisearch.view.scene import Item, Scene
from aisearch.view.shapes import Bounds, Shape, bounds_of, text, text_width
from aisearch.view.story import story_of
from aisearch.view.style import COLOURS, FAR_PARTS, READABLE, Paint, paint_of
from aisearch.view.tree import scene_of

PIXELS = 80  # to the inch
LARGEST = 1500, 1000  # pixels; a larger picture is scaled down
SMALL_TREE = 60  # nodes; such a tree is laid out whole, so figures of its steps line up


def draw(
    run: Run, step: int | None = None, ax: Axes | None = None, duplicates: bool = False
) -> Axes:
    """Paint the search tree after a step (by default the last). Returns the matplotlib Axes."""
    scene = scene_for_figure(run, step)
    if ax is None:
        ax = new_axes(*figure_size([scene]))
    paint_scene(ax, scene, step, duplicates)
    return ax


def draw_flowchart(run: Run, ax: Axes | None = None) -> Axes:
    """Paint the flowchart of the run's strategy, under the run's conventions."""
    if not has_steps(check_run(run)):
        raise ValueError(say("error.no_flowchart", name=run.name))
    items = flowchart(run)
    bounds = bounds_of((shape for item in items for shape in item.shapes), margin=6)
    if ax is None:
        ax = new_axes(bounds.width / PIXELS, bounds.height / PIXELS)
    paint(ax, items, 0)
    frame(ax, bounds)
    return ax


def scene_for_figure(run: Run, step: int | None) -> Scene:
    if step is None:
        return scene_of(story_of(run))
    step = check_run(run).checked_step(step)
    return scene_of(story_of(run, step, stop=run.stats.generated > SMALL_TREE))


def figure_of(runs: Sequence[Run], step: int | None) -> Figure:
    """Runs side by side, on a figure that pyplot does not know of."""
    if step is not None:
        check_whole(step, "step", 0, max(run.stats.steps for run in runs))
    scenes = [scene_for_figure(run, step and min(step, run.stats.steps)) for run in runs]
    figure = Figure(figsize=figure_size(scenes), facecolor="white")
    widths = [with_captions(scene, 0)[1].width for scene in scenes]
    grid = figure.add_gridspec(
        1, len(scenes), width_ratios=widths, left=0, right=1, bottom=0, top=1, wspace=0.05
    )
    for n, scene in enumerate(scenes):
        paint_scene(figure.add_subplot(grid[n]), scene, step)
    return figure


def new_axes(width: float, height: float) -> Axes:
    from matplotlib import pyplot  # which makes a notebook show the figure

    return pyplot.figure(figsize=(width, height), facecolor="white").add_axes((0, 0, 1, 1))


def tree_size(scene: Scene) -> tuple[float, float, bool]:
    """The room that the tree gets, and whether it is so large that its nodes become dots."""
    _, _, width, height = scene.bounds
    far = min(LARGEST[0] / width, LARGEST[1] / height) < READABLE
    return (min(width, 760), min(height, 460), True) if far else (width, height, False)


def figure_size(scenes: Sequence[Scene]) -> tuple[float, float]:
    sizes = [with_captions(scene, 0)[1] for scene in scenes]
    width, height = sum(b.width for b in sizes), max(b.height for b in sizes)
    inches = min(1, len(scenes) * LARGEST[0] / width, LARGEST[1] / height) / PIXELS
    return width * inches, height * inches


def with_captions(scene: Scene, step: int) -> tuple[list[Item], Bounds]:
    """The title above and the legend below a tree whose top centre is at (0, 0)."""
    tree_width, tree_height, far = tree_size(scene)
    width = max(tree_width, 560)
    size = 14 * max(1, width / LARGEST[0], tree_height / LARGEST[1])
    counter = say("player.counter", step=f"{step:,}", last=f"{scene.last_step:,}")
    title = wrapped(f"{scene.title}\n{counter}\n{scene.notice}", width / size * 1.08, rows=6)
    top = (title.count("\n") + 1) * size * 1.3 + 14
    items = [Item(text("label", 0, -top / 2 - 2, title, size), [(0, "plain")])]
    x, y = -width / 2 + 6, tree_height + 20
    for words, item in scene.legend.items():
        shapes = visible(item.shapes, far)
        room = text_width(words, 12) + 38
        if x + room > width / 2:
            x, y = -width / 2 + 6, y + 24
        if shapes:
            shapes += text("label", room / 2 - 2, 0, words, 12)
            items.append(Item([shape.moved(x + 12, y) for shape in shapes], item.roles))
            x += room
    return items, Bounds(-width / 2, -top, width, top + y + 16)


def visible(shapes: list[Shape], far: bool) -> list[Shape]:
    return [shape for shape in shapes if (shape.part in FAR_PARTS if far else shape.part != "dot")]


def paint_scene(ax: Axes, scene: Scene, step: int | None, duplicates: bool = False) -> None:
    moment = scene.steps[-1 if step is None else min(step, len(scene.steps) - 1)]
    left, top, full_width, full_height = scene.bounds
    width, height, far = tree_size(scene)

    def placed(shape: Shape) -> Shape:
        across, down = width / full_width, height / full_height
        points = (((x - left) * across - width / 2, (y - top) * down) for x, y in shape.points)
        return shape._replace(points=tuple(points))

    items = [
        Item([placed(shape) for shape in visible(item.shapes, far)], item.roles)
        for name, layer in scene.layers.items()
        if duplicates or name != "duplicates"
        for item in layer
    ]
    captions, bounds = with_captions(scene, moment.step)
    paint(ax, items, moment.time)
    paint(ax, captions, 0)
    frame(ax, bounds)


def frame(ax: Axes, bounds: Bounds) -> None:
    left, top, width, height = bounds
    ax.set(xlim=(left, left + width), ylim=(top + height, top), aspect="equal", anchor="N")
    ax.set_axis_off()


def paint(ax: Axes, items: Iterable[Item], time: int) -> None:
    # One patch for all shapes that look alike: thousands of patches would take seconds.
    paths: dict[tuple[int, Paint], list[Path]] = {}
    order: dict[str, int] = {}
    for item in items:
        role = item.role_at(time)
        for shape in item.shapes if role else ():
            if style := paint_of(shape.part, role):
                if shape.kind == "text":
                    ax.add_artist(Label(shape, style))
                else:
                    level = order.setdefault(shape.part, len(order))
                    paths.setdefault((level, style), []).append(path_of(shape))
    for (_, style), alike in sorted(paths.items(), key=lambda pair: (pair[0][0], pair[0][1].width)):
        ax.add_artist(Patch(Path.make_compound_path(*alike), style))


def path_of(shape: Shape) -> Path:
    (x, y), (right, bottom) = shape.points[0], shape.points[-1]
    if shape.kind == "box":
        outline: Path = BoxStyle.Round(0, shape.size)(x, y, right - x, bottom - y, 1)
        return outline
    if shape.kind == "curve":
        return Path(shape.points, [Path.MOVETO, Path.CURVE3, Path.CURVE3])
    if shape.kind == "polygon":
        return Path([*shape.points, (x, y)], closed=True)
    return Path([(x, y), (x + 0.05, y)] if shape.kind == "dot" else shape.points)


def colour(name: str) -> str:
    return COLOURS[name][0] if name else "none"


def points_per_pixel(ax: Any) -> float:
    """Text and lines grow and shrink with the picture, whatever the size of the Axes."""
    return float(ax.transData.get_matrix()[0, 0] * 72 / ax.figure.dpi)


class Patch(PathPatch):
    def __init__(self, path: Path, style: Paint) -> None:
        super().__init__(path, facecolor=colour(style.fill), edgecolor=colour(style.stroke))
        self.set(linestyle="--" if style.dashed else "-", joinstyle="round", snap=False)
        self.set(capstyle="butt" if style.dashed else "round", in_layout=False)
        self.pixels = style.width

    def draw(self, renderer: RendererBase) -> None:
        self.set_linewidth(self.pixels * points_per_pixel(self.axes))
        super().draw(renderer)


class Label(Text):
    def __init__(self, shape: Shape, style: Paint) -> None:
        x, y = shape.points[0]
        super().__init__(x, y + shape.size * 0.36, shape.text, usetex=False, parse_math=False)
        self.set(color=colour(style.fill), fontfamily=fonts(), ha="center", in_layout=False)
        if style.bold:  # only numbers are; the Chinese font has no bold, and would warn
            self.set(fontfamily=fonts()[0], fontweight="bold")
        self.pixels, self.halo = shape.size, style.halo

    def draw(self, renderer: RendererBase) -> None:
        scale = points_per_pixel(self.axes)
        self.set_fontsize(max(1, self.pixels * scale))
        if self.halo:
            self.set_path_effects(
                [patheffects.withStroke(linewidth=4.5 * scale, foreground="white")]
            )
        super().draw(renderer)


@cache
def fonts() -> list[str]:
    """Matplotlib falls back along this list glyph by glyph, so Chinese needs no system font."""
    manager = font_manager.fontManager
    manager.addfont(str(noto_cjk_sans_otc.FONT_PATH))
    # Before 3.11, matplotlib sees only the collection's first face.
    simplified = "Noto Sans CJK SC" in manager.get_font_names()
    return ["DejaVu Sans", "Noto Sans CJK SC" if simplified else "Noto Sans CJK JP"]
