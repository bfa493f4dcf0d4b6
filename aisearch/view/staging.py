"""Putting a run's scene together."""

from aisearch.core.messages import say
from aisearch.core.node import Node
from aisearch.core.problem import state_text
from aisearch.core.replay import stays
from aisearch.core.rows import cells_of, row_of
from aisearch.core.text_table import columns
from aisearch.problems.blocks import BlocksWorld
from aisearch.problems.puzzle import SlidingPuzzle
from aisearch.view.maps import map_drawing, map_of
from aisearch.view.narration import Narrator
from aisearch.view.scene import Entry, Scene
from aisearch.view.story import Story
from aisearch.view.timeline import Timeline
from aisearch.view.tree import Tree

SHOWS = {"tree": ["tree"], "map": ["map"], "both": ["tree", "map"]}
LONGEST_NAME = 15


def scene_of(story: Story, fork: int | None = None) -> Scene:
    """`fork` is the step, if any, at which this run parts from those it is compared with."""
    run, timeline = story.run, Timeline(story, fork)
    nodes = [versions[0][1] for versions in story.versions.values()]
    names = names_of(story, nodes)
    drawings = {"tree": Tree(timeline, names).drawing()}
    estimates = {node.state: node.h for node in nodes} if "h" in run.columns else {}
    ground = map_of(run.problem, [node.state for node in nodes], estimates)
    if ground:
        drawings["map"] = map_drawing(ground, timeline)
    shown_columns, entries = entries_of(story, names, bool(ground))
    narrator = Narrator(story, names)
    notice = say("player.beginning", shown=len(nodes), nodes=run.stats.generated)
    return Scene(
        title=run.title,
        drawings=drawings,
        columns=shown_columns,
        entries=entries,
        tables={
            name: [
                (stay.node.number, stay.since, min(stay.until, len(story.events))) for stay in held
            ]
            for name, held in stays(run.log, len(story.events)).items()
        },
        captions={name: run.log.setup.caption(name) for name in run.log.setup.tables},
        steps=narrator.steps,
        lines=narrator.lines,
        last_step=run.stats.steps,
        notice="" if story.whole else notice,
        map_first=bool(ground and ground.by_default),
    )


def shown_drawings(scenes: list[Scene], show: str | None) -> list[str]:
    """By default one run shows its map beside the tree, and a comparison in place of it."""
    if show is None:
        with_map = all(scene.map_first for scene in scenes)
        show = "tree" if not with_map else "both" if len(scenes) == 1 else "map"
    if show not in SHOWS:
        raise ValueError(say("error.choice", name="show", given=show, known=(*SHOWS,)))
    if show != "tree" and not all("map" in scene.drawings for scene in scenes):
        raise ValueError(say("error.no_map"))
    return SHOWS[show]


def names_of(story: Story, nodes: list[Node]) -> dict[int, str]:
    """Nodes go by their states, as in a trace by hand, where those are names. Else by number."""
    problem = story.run.problem
    if not isinstance(problem, (SlidingPuzzle, BlocksWorld)):
        names = {node.number: state_text(problem, node.state) for node in nodes}
        if all(0 < columns(name) <= LONGEST_NAME and name.isprintable() for name in names.values()):
            return {n: f"“{name}”" if name.isdigit() else name for n, name in names.items()}
    return {node.number: str(node.number) for node in nodes}


def entries_of(
    story: Story, names: dict[int, str], with_map: bool
) -> tuple[list[str], dict[int, list[Entry]]]:
    """The tables' columns, and each node's rows."""
    run = story.run
    rows = {
        node: row_of(node, run.log.setup.rated)
        for versions in story.versions.values()
        for _, node in versions
    }
    cells = {node: cells_of(row, run.problem) for node, row in rows.items()}
    shown = list(run.columns)
    if len(run.log.setup.tables) > 2:  # the textbook's three lists have only the states
        shown = ["number", "state"]
    elif with_map and run.log.setup.rated:
        shown.remove("action")  # the map shows the move, and g, h and f need the room

    def entry(time: int, node: Node) -> Entry:
        row = cells[node]
        texts = [row[column] for column in shown]
        return Entry(
            time, rows[node].parent, texts, names[node.number], row["action"], row["state"]
        )

    return shown, {n: [entry(*version) for version in them] for n, them in story.versions.items()}
