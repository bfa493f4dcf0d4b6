"""The SVG painter, for the player."""

from collections.abc import Iterable
from html import escape

from aisearch.view.scene import Item
from aisearch.view.shapes import Bounds, Shape
from aisearch.view.style import COLOURS, FAR_PARTS, MIDDLE_PARTS, PAINTS, Paint


def element(shape: Shape) -> str:
    kind, part, points, size, words = shape
    (x, y), (right, bottom) = points[0], points[-1]
    if kind == "text":  # moved down to its baseline, which every browser agrees on
        where = f'x="{x:.1f}" y="{y + size * 0.36:.1f}" font-size="{size}"'
        return f'<text class="p-{part}" {where}>{escape(words)}</text>'
    if kind == "box":
        extent = f'width="{right - x:.1f}" height="{bottom - y:.1f}" rx="{size}"'
        return f'<rect class="p-{part}" x="{x:.1f}" y="{y:.1f}" {extent}/>'
    rest = " ".join(f"{x:.1f},{y:.1f}" for x, y in points[1:])
    path = {"line": f"L{rest}", "curve": f"Q{rest}", "polygon": f"L{rest}Z", "dot": "h0"}[kind]
    return f'<path class="p-{part}" d="M{x:.1f},{y:.1f}{path}"/>'


def group(item: Item, role: str = "") -> str:
    shapes = "".join(map(element, item.shapes))
    return f'<g data-key="{item.key}" data-role="{role}">{shapes}</g>'


def still(items: Iterable[Item], bounds: Bounds) -> str:
    """A picture that does not change with time, such as a flowchart."""
    groups = "".join(group(item, item.role_at(0)) for item in items)
    view = " ".join(f"{n:.1f}" for n in bounds)
    return f'<svg viewBox="{view}" width="{bounds.width:.0f}">{groups}</svg>'


def declarations(paint: Paint) -> str:
    if paint.halo:
        paint = paint._replace(stroke="paper", width=4.5)
    fill, stroke = (f"var(--ais-{name})" if name else "none" for name in paint[:2])
    return (
        f"fill: {fill}; stroke: {stroke}; stroke-width: {paint.width}px;"
        + " stroke-dasharray: 4 2.5;" * paint.dashed
        + " font-weight: 700;" * paint.bold
        + " paint-order: stroke;" * paint.halo
    )


def stylesheet() -> str:
    """`style.py` as CSS."""
    light, dark = (
        " ".join(f"--ais-{name}: {pair[n]};" for name, pair in COLOURS.items()) for n in (0, 1)
    )
    rules = [
        f".ais-player, .ais-board {{ {light} }}",
        f'[data-jp-theme-light="false"] :is(.ais-player, .ais-board) {{ {dark} }}',
    ]
    for distance, parts in ("far", FAR_PARTS), ("middle", MIDDLE_PARTS):
        kept = ", ".join(f".p-{part}" for part in sorted(parts))
        rules.append(f".ais-{distance} svg g > :not(g, {kept}) {{ display: none; }}")
    for key, paint in PAINTS.items():
        part, _, role = key.partition(" ")
        when = f'[data-role="{role}"] > ' if role else ""
        rules.append(f":is(.ais-stage, .ais-board) {when}.p-{part} {{ {declarations(paint)} }}")
    return "\n".join(rules)
