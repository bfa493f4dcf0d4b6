"""Figures of a run."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from aisearch.core.messages import say
from aisearch.core.problem import check_whole
from aisearch.core.run import Run, check_run
from aisearch.view.canvas import LARGEST, PIXELS, frame, new_axes, paint, paint_still
from aisearch.view.families import plan_of, scene_of
from aisearch.view.flowchart import flowchart
from aisearch.view.scene import Drawing, Frame, Item, Scene, shown_drawings
from aisearch.view.shapes import Bounds, Shape, text, text_width, wrapped
from aisearch.view.story import story_of
from aisearch.view.style import FAR_PARTS, READABLE, near

SMALL_TREE = 60  # nodes; such a tree is laid out whole, so figures of its steps line up
GAP = 20  # between the tree and the map


class Plate(NamedTuple):
    """A scene's drawings at one moment, under their title and over their legend."""

    layers: list[list[Item]]
    bounds: Bounds
    time: int

    def paint(self, ax: Axes) -> None:
        for items in self.layers:
            paint(ax, items, self.time)
        frame(ax, self.bounds)


def draw(
    run: Run,
    step: int | None = None,
    ax: Axes | None = None,
    duplicates: bool = False,
    show: str = "tree",
) -> Axes:
    """Paint the search after a step (by default the last). Returns the matplotlib Axes.

    `show` is "tree", "map" or "both".
    """
    scene = scene_for_figure(run, step)
    plate = plate_of(scene, step, shown_drawings([scene], show), duplicates)
    if ax is None:
        ax = new_axes(*figure_size([plate]))
    plate.paint(ax)
    return ax


def draw_flowchart(run: Run, ax: Axes | None = None) -> Axes:
    """Paint the flowchart of the run's strategy, under the run's conventions."""
    plan = plan_of(check_run(run))
    if not plan:
        raise ValueError(say("error.no_flowchart", name=run.name))
    return paint_still([flowchart(plan)], ax)


def scene_for_figure(run: Run, step: int | None) -> Scene:
    if step is None:
        return scene_of(story_of(run))
    step = check_run(run).checked_step(step)
    scene = scene_of(story_of(run, step, stop=run.stats.generated > SMALL_TREE))
    return replace(scene, notice="")  # all that there is by this step is shown


def figure_of(runs: Sequence[Run], step: int | None, show: str | None) -> Figure:
    """Runs side by side, on a figure that pyplot does not know of."""
    if step is not None:
        check_whole(step, "step", 0, max(run.stats.steps for run in runs))
    scenes = [scene_for_figure(run, step and min(step, run.stats.steps)) for run in runs]
    plates = [plate_of(scene, step, shown_drawings(scenes, show)) for scene in scenes]
    figure = Figure(figsize=figure_size(plates), facecolor="white")
    widths = [plate.bounds.width for plate in plates]
    grid = figure.add_gridspec(
        1, len(plates), width_ratios=widths, left=0, right=1, bottom=0, top=1, wspace=0.05
    )
    for n, plate in enumerate(plates):
        plate.paint(figure.add_subplot(grid[n]))
    return figure


def figure_size(plates: Sequence[Plate]) -> tuple[float, float]:
    width, height = sum(p.bounds.width for p in plates), max(p.bounds.height for p in plates)
    inches = min(1, len(plates) * LARGEST[0] / width, LARGEST[1] / height) / PIXELS
    return width * inches, height * inches


def plate_of(scene: Scene, step: int | None, names: list[str], duplicates: bool = False) -> Plate:
    moment = scene.steps[-1 if step is None else min(step, len(scene.steps) - 1)]
    rooms = {name: room_for(scene.drawings[name], name, len(names)) for name in names}
    width = sum(room.width + GAP for room in rooms.values()) - GAP
    left, layers, legend = -width / 2, [], {}
    for name, room in rooms.items():
        drawing = scene.drawings[name]
        for layer, items in drawing.layers.items():
            if duplicates or layer != "duplicates":
                layers.append([fitted(item, drawing.bounds, left, room) for item in items])
        for words, item in drawing.legend.items():
            if shapes := visible(item.shapes, room.far):
                legend[words] = Item(shapes, item.roles)
        left += room.width + GAP
    height = max(room.height for room in rooms.values())
    captions, bounds = with_captions(scene, moment, legend, width, height)
    return Plate([*layers, captions], bounds, moment.time)


class Room(NamedTuple):
    width: float
    height: float
    far: bool  # the drawing is so large that its nodes become dots


def room_for(drawing: Drawing, name: str, sharers: int) -> Room:
    _, _, width, height = drawing.bounds
    if min(LARGEST[0] / sharers / width, LARGEST[1] / height) >= READABLE * drawing.simplifies:
        return Room(width, height, False)
    if name == "tree":  # dots have no shape to distort
        return Room(min(width, 760 / sharers), min(height, 460), True)
    scale = min(760 / width, 760 / height)
    return Room(width * scale, height * scale, True)


def fitted(item: Item, bounds: Bounds, left: float, room: Room) -> Item:
    across, down = room.width / bounds.width, room.height / bounds.height
    shapes = (shape.moved(-bounds.left, -bounds.top) for shape in visible(item.shapes, room.far))
    return Item([shape.scaled(across, down).moved(left, 0) for shape in shapes], item.roles)


def visible(shapes: list[Shape], far: bool) -> list[Shape]:
    return [shape for shape in shapes if shape.part in FAR_PARTS] if far else near(shapes)


def with_captions(
    scene: Scene, moment: Frame, legend: dict[str, Item], width: float, height: float
) -> tuple[list[Item], Bounds]:
    """The title above and the legend below drawings whose top centre is at (0, 0)."""
    width = max(width, 480)
    size = 14 * max(1, width / LARGEST[0], height / LARGEST[1])
    counter = say("player.counter", step=f"{moment.step:,}", last=f"{scene.last_step:,}")
    counter = " · ".join(filter(None, [moment.round, counter]))
    title = wrapped(f"{scene.title}\n{counter}\n{scene.notice}", width / size * 1.08, rows=6)
    top = (title.count("\n") + 1) * size * 1.3 + 14
    items = [Item(text("label", 0, -top / 2 - 2, title, size))]
    x, y = -width / 2 + 6, height + 20
    for words, item in legend.items():
        room = text_width(words, 12) + 38
        if x + room > width / 2:
            x, y = -width / 2 + 6, y + 24
        shapes = item.shapes + text("label", room / 2 - 2, 0, words, 12)
        items.append(Item([shape.moved(x + 12, y) for shape in shapes], item.roles))
        x += room
    return items, Bounds(-width / 2, -top, width, top + y + 16)
