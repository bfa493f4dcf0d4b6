"""A scene: all that there is to show of a run, for any painter. Time counts the log's events."""

from dataclasses import dataclass, field
from typing import NamedTuple

from aisearch.view.shapes import Bounds, Shape


@dataclass
class Item:
    """Shapes that come and go together."""

    shapes: list[Shape]
    roles: list[tuple[int, str]]  # the role from each time on; before the first, it is hidden
    key: int | str = ""  # the node, or the flowchart's box, that it belongs to

    def role_at(self, time: int) -> str:
        return next((role for since, role in reversed(self.roles) if since <= time), "")


class Frame(NamedTuple):
    """A moment at which the player can stop."""

    time: int
    step: int
    text: str  # the narration
    mark: str  # the numbered step that is lit, such as "⑤"
    box: str  # the flowchart's box that is lit
    line: int  # the source line that is lit
    focus: int  # the node to keep in view
    counts: tuple[int, ...]  # generated, expanded, in OPEN, depth


class Place(NamedTuple):
    """A node: where it stands, and its row in the tables."""

    x: float
    y: float
    parent: int | None
    cells: list[str]


@dataclass
class Scene:
    title: str
    bounds: Bounds
    layers: dict[str, list[Item]]  # bottom first
    places: dict[int, Place]
    tables: dict[str, list[tuple[int, int, int]]]  # rows in order: node, from when, until when
    steps: list[Frame]
    lines: list[Frame]
    last_step: int  # of the run, which may be longer than the scene
    legend: dict[str, Item] = field(default_factory=dict)
    notice: str = ""  # says so, if the scene is only the run's beginning
    dots: bool = False  # there are too many nodes for pictures of their states
