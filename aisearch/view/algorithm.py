"""The lecture's numbered steps and flowchart, for the conventions that a run used."""

from aisearch.core.messages import say
from aisearch.core.run import Run
from aisearch.strategies.blind import breadth_first, depth_first
from aisearch.view.scene import Item
from aisearch.view.shapes import Point, Shape, arrowhead, box, line, text

DIAMOND, BOX, GAP, FONT = (92, 60), (76, 42), 26, 13
LOOP, EXIT = -45, 56  # the heights of the way back to ②, and of the exits


def has_steps(run: Run) -> bool:
    return run.strategy in (breadth_first, depth_first)


def numbered_steps(run: Run) -> dict[str, str]:
    test, limited = run.options["goal_test"], run.options.get("depth_limit") is not None
    expand = "expand_limit" if limited else "expand"
    names = f"start_{test}", "check", f"take_{test}", expand, run.strategy.__name__, f"last_{test}"
    return {mark: say(f"rule.{name}") for mark, name in zip("①②③④⑤⑥", names, strict=True)}


def flowchart(run: Run) -> list[Item]:
    """Left to right, to fit under the tree. Exits hang below, and the way back runs above."""
    early, limited = (
        run.options["goal_test"] == "generation",
        run.options.get("depth_limit") is not None,
    )
    # key, mark, and for a question: where "yes" leads and where "no" leads
    stages = [
        ("start", "①", None),
        *[("test_start", "①", ("success", "on"))] * early,
        ("check", "②", ("failure", "on")),
        ("take", "③", None),
        *[("test_node", "③", ("success", "on"))] * (not early),
        *[("limit", "④", ("back", "on"))] * limited,
        ("expand", "④", None),
        ("new", "④", ("on", "back")),
        ("add", "⑤", None),
        *[("test_children", "⑥", ("success", "back"))] * early,
    ]
    boxes: dict[str, list[Shape]] = {}
    lines: list[Shape] = []
    left = x = check = 0.0
    for key, mark, answers in stages:
        width, height = DIAMOND if answers else BOX
        x = left + width / 2
        check = x if key == "check" else check
        words = say(f"flow.{run.strategy.__name__ if key == 'add' else key}")
        boxes[key] = [diamond(x) if answers else box("flow-box", x, 0, *BOX, 2)]
        boxes[key] += text("label", x, 0, words, FONT)
        lines += text("note", left + 12, 30 if not answers else 24, mark, FONT + 2)
        if left:
            lines += arrow((left - GAP, 0), (left, 0))
        for answer, way in zip(("yes", "no"), answers or (), strict=False):
            if way == "on":
                at = x + width / 2 + 6, -11.0
            elif way == "back":
                at = x + 16, LOOP + 9
                lines.append(line("flow", (x, -height / 2), (x, LOOP)))
            else:
                at = x + 19, height / 2 + 5
                lines += arrow((x, height / 2), (x, EXIT - 11))
                boxes[f"{key}_exit"] = [box("flow-box", x, EXIT, 64, 22, 11)]
                boxes[f"{key}_exit"] += text("label", x, EXIT, say(f"flow.{way}"), FONT)
            lines += text("note", *at, say(f"word.{answer}"), FONT - 1)
        left += width + GAP
    lines += arrow(
        (x, LOOP if early else -BOX[1] / 2), (x, LOOP), (check, LOOP), (check, -DIAMOND[1] / 2)
    )
    return [Item(shapes, [(0, "plain")], key) for key, shapes in {"": lines, **boxes}.items()]


def diamond(x: float) -> Shape:
    dx, dy = DIAMOND[0] / 2, DIAMOND[1] / 2
    return Shape("polygon", "flow-box", ((x - dx, 0), (x, -dy), (x + dx, 0), (x, dy)))


def arrow(*points: Point) -> list[Shape]:
    return [line("flow", *points), arrowhead("flow-head", points[-2], points[-1])]
