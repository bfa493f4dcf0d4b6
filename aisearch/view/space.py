"""Figures of a problem before any search: as it is posed, and its whole state space."""

from itertools import combinations

from matplotlib.axes import Axes

from aisearch.core.messages import say
from aisearch.core.numbers import number_text
from aisearch.core.problem import Problem, action_text, check_problem, state_text
from aisearch.problems.graph import GraphProblem
from aisearch.strategies.space import state_space
from aisearch.view import parts
from aisearch.view.canvas import paint_still
from aisearch.view.maps import map_of
from aisearch.view.pictures import Picture, picture
from aisearch.view.placing import spread
from aisearch.view.scene import Item
from aisearch.view.shapes import Point, arrowhead, line, text, wrapped

MOST_STATES = 100
MOST_LABELS = 16  # edges; more labels than this hide the graph


def draw_problem(problem: Problem, ax: Axes | None = None) -> Axes:
    """Paint the problem's map, or if it has none its start and its goal."""
    check_problem(problem)
    estimates = {}
    if isinstance(problem, GraphProblem):
        estimates = {state: problem.heuristic(state) for state in problem.graph}
    if ground := map_of(problem, (), estimates if any(estimates.values()) else {}):
        return paint_still([[Item(ground.under())], [Item(ground.over())]], ax)
    ends = {"start": problem.start}
    goal = getattr(problem, "goal", None)
    if type(goal) is type(problem.start) and None not in (goal if type(goal) is tuple else ()):
        ends["goal"] = goal
    pictures = {role: picture(problem, state) for role, state in ends.items()}
    apart = max(drawn.width for drawn in pictures.values()) + 40
    items = [node(drawn, (n * apart, 0), role) for n, (role, drawn) in enumerate(pictures.items())]
    return paint_still([items], ax)


def draw_space(problem: Problem, ax: Axes | None = None) -> Axes:
    """Paint every state that can be reached (up to 100), with an arrow for each operator."""
    space = state_space(problem, MOST_STATES)
    pictures = {n: picture(problem, data["state"]) for n, data in space.nodes(data=True)}
    labelled = space.number_of_edges() <= MOST_LABELS
    places = spread(space, 1)
    width = max(drawn.width for drawn in pictures.values()) + (50 if labelled else 22)
    height = max(drawn.height for drawn in pictures.values()) + (36 if labelled else 22)
    gaps = (
        max(abs(a[0] - b[0]) / width, abs(a[1] - b[1]) / height)
        for a, b in combinations(places.values(), 2)
    )
    scale = 1 / max(min(gaps, default=1), 1 / 400)  # the least at which no two pictures touch
    spots = {n: (x * scale, y * scale) for n, (x, y) in places.items()}

    arrows = []
    for a, b, edge in space.edges(data=True):
        if a == b:
            loop = parts.repeat(pictures[a], parts.CENTRE, pictures[a])
            arrows += [shape.moved(*spots[a]) for shape in loop]
            continue
        tail, tip = (
            parts.rim(pictures[a], spots[a], spots[b]),
            parts.rim(pictures[b], spots[b], spots[a]),
        )
        arrows += [line("edge", tail, tip), arrowhead("edge-head", tail, tip, 10)]
        if labelled and not space.has_edge(b, a):
            name = action_text(problem, edge["action"])
            name = "" if name == state_text(problem, space.nodes[b]["state"]) else name
            cost = number_text(edge["cost"]) if edge["cost"] != 1 else ""
            # Short of halfway, where edges are likeliest to cross.
            middle = 0.62 * tail[0] + 0.38 * tip[0], 0.62 * tail[1] + 0.38 * tip[1]
            arrows += text("operator", *middle, wrapped(f"{name} {cost}".strip(), 8, 1), 12)
    roles = {n: "goal" * data["goal"] for n, data in space.nodes(data=True)} | {1: "start"}
    return paint_still([[Item(arrows)], [node(pictures[n], spots[n], roles[n]) for n in space]], ax)


def node(drawn: Picture, spot: Point, role: str) -> Item:
    """`role` is "start", "goal" or nothing."""
    shapes = [*parts.frame(drawn, role == "goal")[1:], *drawn.shapes]
    if role:
        shapes += text("caption", 0, -drawn.height / 2 - 12, say(f"explore.{role}"), 13)
    look = {"start": "current", "goal": "solution", "": "closed"}[role]
    return Item([shape.moved(*spot) for shape in shapes], [(0, look)])
