"""How each part of a picture looks in each role. Both painters read this one table."""

import re
from functools import lru_cache
from typing import NamedTuple

from aisearch.view.scene.shapes import Shape

# Light theme, dark theme. Roles also differ in their outlines, for those who cannot tell the hues.
COLOURS = {
    "paper": ("#ffffff", "#111111"),
    "ink": ("#15181d", "#f2f4f7"),
    "soft": ("#4d5561", "#b4bcc8"),
    "faint": ("#7c8490", "#7d8591"),
    "rule": ("#c5cad2", "#474d57"),
    "panel": ("#f4f5f7", "#1e2126"),
    "open": ("#0064a5", "#6cbcf5"),
    "open-tint": ("#e8f4fd", "#0f2b40"),
    "closed": ("#4d5561", "#9aa3b0"),
    "closed-tint": ("#dfe2e7", "#363b44"),
    "current": ("#b24500", "#ffa94d"),
    "current-tint": ("#ffe3b3", "#583307"),
    "solution": ("#00734f", "#4fd6a0"),
    "solution-tint": ("#cdf3de", "#0d4230"),
    "duplicate": ("#a23b8c", "#e79bd6"),
    "fault": ("#c62828", "#ff8a80"),
    "path-tint": ("#fff8e1", "#2e2410"),
    "coal": ("#15181d", "#000000"),
    "chalk": ("#ffffff", "#f2f4f7"),
    "water": ("#7dbff0", "#2f7fb8"),
    "sand": ("#ecd9b5", "#54452a"),
    "rough": ("#96691d", "#d9b877"),
}
# A board and its pieces look the same in both themes.
PLAYERS = {
    "Red": ("#c62828", "#f6c3be"),  # the colour, and a pale one
    "Yellow": ("#f2b705", "#fdeeb0"),
    "Green": ("#1b7f3b", "#bfe6c8"),
    "Blue": ("#1560c4", "#bcd8f7"),
    "Purple": ("#7b3fa0", "#dfc8ee"),
    "White": ("#f4f4f4", "#ffffff"),
}
BOARD = {
    "wood": "#f0d5a0",
    "dark-wood": "#b98a56",
    "grain": "#5c3d14",
    "ivory": "#fffaf0",
    "signal": "#0b57d0",
    "legal": "#00a35c",
}
for player, (strong, pale) in PLAYERS.items():
    BOARD[player] = strong
    BOARD[f"{player}-pale"] = pale
COLOURS |= {name: (colour, colour) for name, colour in BOARD.items()}
# For a photocopier. Any other colour is black.
GREYS = {
    **dict.fromkeys(("paper", "panel", "chalk", "open-tint", "current-tint", "path-tint"), "white"),
    **dict.fromkeys(("closed-tint", "solution-tint", "sand"), "#e0e0e0"),
    **dict.fromkeys(("rule", "water"), "#b0b0b0"),
    **dict.fromkeys(("wood", "ivory", "White"), "white"),
    **dict.fromkeys(("dark-wood", "Yellow", "Green"), "#b0b0b0"),
    **{f"{name}-pale": "#e0e0e0" for name in PLAYERS},
    **dict.fromkeys(("faint", "Blue"), "#707070"),
}
# The colours that a user's `draw_state` can name, each with its name in COLOURS.
PEN_COLOURS = {
    "none": "",
    "white": "paper",
    "grey": "rule",
    "black": "ink",
    "blue": "water",
    "red": "Red",
    "orange": "current",
    "green": "solution",
    "yellow": "sand",
}
OWN_COLOUR = re.compile("#[0-9a-fA-F]{6}")  # which it can give too, for both themes

LARGEST = 1500, 1000  # pixels; a larger figure is scaled down
PAPER_ROOM = 682, 620  # pixels, for a question's figure
LEAST_ON_PAPER = 0.58  # the scale at which a figure's text is printed in 6 points
COST_FONT = 14  # pixels, of the label on a graph's edge
LEAST_TEXT = 12  # pixels; a player shows no smaller text, unless its viewer zooms out
READABLE = 0.5  # zoomed out below this scale, a node shows only its name
NAMEABLE = 0.27  # below this, nodes turn into dots
# The parts that still show when the nodes are dots.
FAR_PARTS = {"dot", "edge", "repeat", "road", "corridor", "wall", "sand", "cell", "end", "meeting"}
# The parts that still show when the nodes are only names.
MIDDLE_PARTS = {"frame", "ring", "name", "edge", "edge-head", "repeat", "cut", "dead", "fork"}
MIDDLE_PARTS |= {"stub", "band", "good", "bad", "sign", "meeting"}
PARTS_AT = {"far": FAR_PARTS, "middle": MIDDLE_PARTS}


class Paint(NamedTuple):
    """How a shape looks. Its fill and stroke are names in COLOURS, "#rrggbb", or "" for none."""

    fill: str = ""
    stroke: str = ""
    width: float = 0
    dashed: bool = False
    bold: bool = False
    ranged_left: bool = False  # text begins at its point, and is not centred on it
    halo: bool = False  # a rim of paper, for text that lies on a line
    dashes: str = "4 2.5"  # if it is dashed, the lengths of its dashes and gaps in SVG


# A node's frame, by its role.
FRAMES = {
    "open": Paint("open-tint", "open", 1.6, dashed=True),
    "closed": Paint("closed-tint", "closed", 1.1),
    "current": Paint("current-tint", "current", 3.6),
    "path": Paint("path-tint", "current", 1.8),
    "forgotten": Paint("paper", "faint", 0.7),
    "solution": Paint("solution-tint", "solution", 1.5),
    "unseen": Paint("paper", "soft", 0.9),
    "pruned": Paint("paper", "faint", 1, dashed=True),
}

# By part, or by part and role.
PAINTS = {
    **{f"frame {role}": paint for role, paint in FRAMES.items()},
    **{f"cell {role}": paint for role, paint in FRAMES.items()},
    **{f"pen-{name}": Paint(fill, "soft", 0.8) for name, fill in PEN_COLOURS.items()},
    "pen-stone": Paint("coal", "soft", 0.8),
    "pen-shell": Paint("chalk", "soft", 0.8),
    **{f"pen-{name}": Paint(name, "grain", 0.8) for name in BOARD},
    **{f"pen-{name}-rim": Paint("ivory", name, 2) for name in PLAYERS},
    **{f"pen-{name}-piece": Paint(name, "coal", 1.3) for name in PLAYERS},
    **{f"pen-{name}-flight": Paint("", name, 2.5, dashed=True) for name in PLAYERS},
    **{f"pen-{name}-trail": Paint("", name, 3.6) for name in PLAYERS},
    "pen-trail-rim": Paint("", "coal", 5.6),
    "pen-trail-halo": Paint("", "chalk", 9.5),
    "pen-head-halo": Paint("", "chalk", 5),
    "pen-grain": Paint("", "grain", 1),
    "pen-star": Paint("grain"),
    "pen-white-piece": Paint("chalk", "coal", 1.3),
    "pen-black-piece": Paint("coal", "faint", 0.8),
    "pen-last": Paint("", "signal", 3),
    "pen-picked": Paint("", "legal", 4.5),
    "pen-legal": Paint("legal", "chalk", 1.5),
    "room": Paint(),  # which is kept free, and does not show
    "pen-hit": Paint("", "coal", 2.5),
    "pen-check": Paint("", "Red", 4.5),
    "red-sign": Paint("Red"),
    "white-sign": Paint("chalk"),
    "black-sign": Paint("coal"),
    "river": Paint("grain"),
    "pen-latest": Paint("", "current", 2),
    "pen-latest-large": Paint("", "current", 9),
    "pen-thick-large": Paint("", "ink", 9),
    "pen-thin": Paint("", "soft", 0.8),
    "pen-thick": Paint("", "ink", 1.8),
    "ring solution": Paint("", "solution", 1.5),
    "dot open": Paint("", "open", 3.5),
    "dot closed": Paint("", "closed", 6),
    "dot current": Paint("", "current", 15),
    "dot path": Paint("", "current", 8),
    "dot forgotten": Paint("", "faint", 4),
    "dot solution": Paint("", "solution", 10),
    "edge": Paint("", "soft", 1.1),
    "edge current": Paint("", "current", 2.4),
    "edge solution": Paint("", "solution", 3.2),
    "edge dropped": Paint("", "soft", 1.1, dashed=True),
    "edge unseen": Paint("", "faint", 0.9),
    "edge pruned": Paint("", "faint", 1.1, dashed=True),
    "edge marked": Paint("", "open", 3.6),
    "edge-head marked": Paint("open"),
    "edge-head": Paint("soft"),
    "edge-head current": Paint("current"),
    "edge-head solution": Paint("solution"),
    "operator": Paint("ink", halo=True),
    "value": Paint("ink"),
    "value current": Paint("current", bold=True),
    "worth": Paint("ink"),
    "worth pruned": Paint("faint"),
    "bounds": Paint("open"),
    "bounds current": Paint("current"),
    "stub": Paint("", "duplicate", 1.8),
    "stub current": Paint("", "duplicate", 3.2),
    "reason": Paint("duplicate", halo=True),
    "level": Paint("soft", bold=True),
    "winning": Paint("", "solution", 7),
    "unifier": Paint("open", halo=True),
    "now-line": Paint("", "current", 1.4),
    "best-line": Paint("", "solution", 3),
    "heat-line": Paint("", "open", 2.2),
    "crowd-line": Paint("", "rule", 0.8),
    "hill": Paint("", "soft", 1.5),
    "now-mark": Paint("current", "paper", 1),
    "best-mark": Paint("solution", "paper", 1),
    "best-ring": Paint("", "solution", 3),
    "crowd-mark": Paint("rule"),
    "uphill": Paint("duplicate"),
    "row": Paint("current-tint"),
    "heading": Paint("closed-tint"),
    "table-line": Paint("", "soft", 0.8),
    "told": Paint("current"),
    "band": Paint("panel"),
    "side": Paint("soft"),
    "good": Paint("solution", "paper", 1),
    "bad": Paint("ink", "paper", 1),
    "sign": Paint("", "paper", 2),
    "prose": Paint("ink", ranged_left=True),
    "name": Paint("ink"),
    "dead": Paint("", "ink", 2),
    "road": Paint("", "faint", 1.2),
    "road-head": Paint("soft"),
    "corridor": Paint("", "closed-tint", 15),
    "spot": Paint("paper", "soft", 1.1),
    "caption": Paint("ink", halo=True),
    "distance": Paint("soft", halo=True),
    "end": Paint("", "ink", 1.6),
    "wall": Paint("soft"),
    "sand": Paint("sand"),
    "rough": Paint("rough"),
    "repeat": Paint("", "duplicate", 1.2, dashed=True),
    "repeat current": Paint("", "duplicate", 2.4, dashed=True),
    "meeting": Paint("", "duplicate", 2.4, dashed=True),
    "meeting solution": Paint("", "solution", 3.2, dashed=True),
    "repeat-head": Paint("duplicate"),
    "fork": Paint("duplicate"),
    "cut": Paint("", "ink", 2),
    "grid": Paint("", "rule", 0.7),
    "blank": Paint("soft"),
    "label": Paint("ink"),
    "number": Paint("ink", bold=True),
    "leader": Paint("", "ink", 0.8),
    "badge": Paint("ink"),
    "order": Paint("paper", bold=True),
    "flow-box": Paint("panel", "soft", 1.2),
    "flow-box now": Paint("current-tint", "current", 3),
    "flow-box ran": Paint("panel", "current", 1.6),
    "flow": Paint("", "soft", 1.2),
    "flow-head": Paint("soft"),
    "note": Paint("soft"),
    "scale": Paint("soft"),
}


def paint_of(part: str, role: str) -> Paint | None:
    """Return how a part looks in a role, or None if it does not show in that role."""
    return PAINTS.get(f"{part} {role}") or PAINTS.get(part) or own_paint(part)


def own_paint(part: str) -> Paint | None:
    """Return how a part looks if a pen drew it in a colour of the user's own: "pen-#rrggbb"."""
    if not part.startswith("pen-#"):
        return None
    return PAINTS["pen-none"]._replace(fill=part.removeprefix("pen-"))


def grey_of(own_colour: str) -> str:
    """Return the grey that is as light as a colour "#rrggbb"."""
    red, green, blue = bytes.fromhex(own_colour.removeprefix("#"))
    level = round(0.299 * red + 0.587 * green + 0.114 * blue)  # the eye sees green best
    return "#" + f"{level:02x}" * 3


def colour(name: str, grey: bool = False) -> str:
    """Return one of our colours by a name that both matplotlib and SVG know."""
    if not name:
        return "none"
    if name.startswith("#"):
        return grey_of(name) if grey else name
    if grey:
        return GREYS.get(name, "black")
    return COLOURS[name][0]  # the one for a light page


@lru_cache(maxsize=4_000)
def printed_paint(part: str, role: str, grey: bool) -> Paint | None:
    """Do what `paint_of` does, but with the colours themselves, as they are on white paper."""
    paint = paint_of(part, role)
    if not paint:
        return None
    return paint._replace(fill=colour(paint.fill, grey), stroke=colour(paint.stroke, grey))


def near(shapes: list[Shape]) -> list[Shape]:
    """Remove the shapes that stand in for a node when it is far away."""
    return [shape for shape in shapes if shape.part not in ("dot", "name")]
