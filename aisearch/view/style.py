"""How each part of a picture looks in each role. Both painters read this one table."""

from typing import NamedTuple

# Light theme, dark theme. Roles also differ in their outlines, for those who cannot tell the hues.
COLOURS = {
    "paper": ("#ffffff", "#111111"),
    "ink": ("#15181d", "#f2f4f7"),
    "soft": ("#4d5561", "#b4bcc8"),
    "rule": ("#c5cad2", "#474d57"),
    "panel": ("#f4f5f7", "#1e2126"),
    "open": ("#0064a5", "#6cbcf5"),
    "open-tint": ("#e8f4fd", "#0f2b40"),
    "closed": ("#4d5561", "#9aa3b0"),
    "closed-tint": ("#dfe2e7", "#363b44"),
    "current": ("#c24e00", "#ffa94d"),
    "current-tint": ("#ffe3b3", "#583307"),
    "solution": ("#00734f", "#4fd6a0"),
    "solution-tint": ("#cdf3de", "#0d4230"),
    "duplicate": ("#a23b8c", "#e79bd6"),
}

READABLE = 0.5  # below this scale text is too small, and nodes turn into dots
FAR_PARTS = {"dot", "edge", "repeat"}  # all that is drawn then


class Paint(NamedTuple):
    fill: str = ""
    stroke: str = ""
    width: float = 0
    dashed: bool = False
    bold: bool = False
    halo: bool = False  # a rim of paper, for text that lies on a line


# By part, or by part and role.
PAINTS = {
    "frame open": Paint("open-tint", "open", 1.6, dashed=True),
    "frame closed": Paint("closed-tint", "closed", 1.1),
    "frame current": Paint("current-tint", "current", 3.6),
    "frame solution": Paint("solution-tint", "solution", 1.5),
    "ring solution": Paint("", "solution", 1.5),
    "dot open": Paint("", "open", 3.5),
    "dot closed": Paint("", "closed", 6),
    "dot current": Paint("", "current", 15),
    "dot solution": Paint("", "solution", 10),
    "edge": Paint("", "soft", 1.1),
    "edge current": Paint("", "current", 2.4),
    "edge solution": Paint("", "solution", 3.2),
    "operator": Paint("ink", halo=True),
    "repeat": Paint("", "duplicate", 1.2, dashed=True),
    "repeat current": Paint("", "duplicate", 2.4, dashed=True),
    "repeat-head": Paint("duplicate"),
    "fork": Paint("duplicate"),
    "cut": Paint("", "ink", 2),
    "grid": Paint("", "rule", 0.7),
    "blank": Paint("soft"),
    "label": Paint("ink"),
    "number": Paint("ink", bold=True),
    "badge": Paint("ink"),
    "order": Paint("paper", bold=True),
    "flow-box": Paint("panel", "soft", 1.2),
    "flow-box now": Paint("current-tint", "current", 3),
    "flow-box ran": Paint("panel", "current", 1.6),
    "flow": Paint("", "soft", 1.2),
    "flow-head": Paint("soft"),
    "note": Paint("soft"),
}


def paint_of(part: str, role: str) -> Paint | None:
    return PAINTS.get(f"{part} {role}") or PAINTS.get(part)
