"""A film as HTML, with the script and the stylesheet that bring it to life."""

import json
from html import escape
from pathlib import Path

from aisearch.core.messages import say
from aisearch.core.rows import header
from aisearch.core.run import Run
from aisearch.core.text_table import as_html
from aisearch.view import svg
from aisearch.view.algorithm import flowchart, has_steps, numbered_steps
from aisearch.view.film import Film
from aisearch.view.scene import Scene
from aisearch.view.shapes import Bounds, bounds_of, text_width
from aisearch.view.source import coloured_lines, run_source
from aisearch.view.style import READABLE

STATIC = Path(__file__).parent / "static"
VIEWS = ("steps", "flowchart", "source")
SPEEDS = {"0.25×": 4000, "0.5×": 2000, "1×": 1000, "2×": 500, "4×": 250, "20×": 50}  # ms a frame


def script(host: str) -> str:
    """The player's modules and one host, joined, since neither a widget nor a file can import."""
    names = "camera", "table", "pane", "stage", host
    return "\n".join((STATIC / f"{name}.js").read_text(encoding="utf-8") for name in names)


def stylesheet() -> str:
    return (STATIC / "player.css").read_text(encoding="utf-8") + svg.stylesheet()


def payload(film: Film, view: str = "steps") -> str:
    """All that the script needs, as JSON."""
    if view not in VIEWS:
        raise ValueError(say("error.view", given=view, known=VIEWS))
    words = {
        "path": say("player.path", node="{node}", path="{path}"),
        "play": say("player.play"),
        "slider": say("player.slider"),
    }
    data = {
        "html": stage(film, view),
        "words": words,
        "fork": film.parting_step,
        "readable": READABLE,
    }
    return json.dumps(data | film.timing(), ensure_ascii=False, separators=(",", ":"))


def tag(name: str, kind: str, /, *inside: str, **attributes: object) -> str:
    """An element of class `ais-<kind>`. What is inside is HTML; attributes are escaped here."""
    rest = "".join(f' {k.replace("_", "-")}="{escape(str(v))}"' for k, v in attributes.items())
    return f'<{name} class="ais-{kind}"{rest}>{"".join(inside)}</{name}>'


def button(action: str, label: str = "", **attributes: object) -> str:
    words = say(f"player.{action}")
    return tag("button", action, label or words, title=words, aria_label=words, **attributes)


def stage(film: Film, view: str) -> str:
    alone = len(film.runs) == 1
    legend = {words: item for scene in film.scenes for words, item in scene.legend.items()}
    samples = (
        tag("span", "sample", svg.still([item], Bounds(-12, -10, 24, 20)), words)
        for words, item in legend.items()
    )
    tools = tag(
        "div",
        "tools",
        button("duplicates", aria_pressed="false"),
        button("follow", aria_pressed="true"),
        button("zoom_out", "−"),
        button("zoom_in", "+"),
        button("fit"),
    )
    panes = (
        pane(scene, scene.title, tables(scene))
        if alone
        else pane(scene, film.short_title(run), counts())
        for scene, run in zip(film.scenes, film.runs, strict=True)
    )
    return tag(
        "div",
        "single" if alone else "comparison",
        tag("div", "panes", *panes),
        tag("div", "foot", tag("div", "legend", *samples), tools),
        algorithm(film.runs[0], view) if alone else verdict(film),
        lang=film.language,
    )


def pane(scene: Scene, name: str, beside: str) -> str:
    layers = (
        tag("g", f"layer-{name}", *map(svg.group, items)) for name, items in scene.layers.items()
    )
    picture = tag(
        "svg", "picture", tag("g", "world", *layers), role="img", aria_label=say("player.tree")
    )
    notice = tag("div", "notice", scene.notice) if scene.notice else ""
    title = tag("span", "title", escape(name), title=scene.title)
    return tag(
        "section",
        "pane",
        tag("header", "head", title, tag("span", "counter")),
        tag("p", "narration", tag("span", "mark"), tag("span", "words"), aria_live="polite"),
        tag("div", "tree", picture, notice, tag("div", "trail"), tag("div", "tip")),
        beside,
    )


def tables(scene: Scene) -> str:
    """Columns are as wide as they will ever need to be, so that they never shift."""
    head = header()
    widths = [
        max(text_width(name, 0.8), min(20, max(text_width(text, 0.92) for text in texts))) + 0.45
        for name, *texts in zip(head, *(p.cells for p in scene.places.values()), strict=True)
    ]
    widths[0] += 0.5  # for the mark on a new row
    widths[2] = min(widths[2], 7)  # where room is short, the state has first call on it
    columns = "".join(f'<col style="width: {width:.1f}em">' for width in widths[:-1])
    scrollbar = 0.8 * (len(scene.places) > 30)
    names = "".join(f"<th>{name}</th>" for name in head)
    grid = f"<table>{columns}<thead><tr>{names}</tr></thead><tbody></tbody></table>"
    return tag(
        "div",
        "tables",
        *(
            tag("div", "table", caption(name), tag("div", "rows", grid), data_table=name)
            for name in scene.tables
        ),
        style=f"--ais-table: {sum(widths) + scrollbar:.1f}em",
    )


def caption(name: str) -> str:
    return tag("div", "caption", say(f"table.{name}"), " ", tag("span", "size"))


def counts() -> str:
    """In a comparison, running counts and OPEN's front stand in for the tables."""
    names = "generated", "expanded", "open", "depth"
    figures = (
        tag("span", "figure", say(f"compare.{name}"), " ", tag("b", "count")) for name in names
    )
    queue = tag("div", "queue", tag("b", "name", say("table.open")), tag("span", "chips"))
    return tag("div", "live", queue, tag("div", "counts", *figures))


def verdict(film: Film) -> str:
    shown = film.parting_step is not None and film.parting_step <= film.last_step
    parting = (
        tag("button", "fork", f"◆ {film.parting()}") if shown else tag("p", "same", film.parting())
    )
    return tag("div", "verdict", as_html(film.figures()), parting)


def algorithm(run: Run, view: str) -> str:
    views = {}
    if has_steps(run):
        steps = numbered_steps(run).items()
        views["steps"] = "".join(
            tag("div", "rule", tag("b", "name", mark), words, data_mark=mark)
            for mark, words in steps
        )
        items = flowchart(run)
        views["flowchart"] = svg.still(items, bounds_of((s for i in items for s in i.shapes), 3))
    if source := run_source(run):
        lines = zip(source, coloured_lines("".join(source.values())), strict=False)
        views["source"] = "".join(tag("pre", "code", code or " ", data_line=n) for n, code in lines)
    view = view if view in views else "source"
    tabs = (
        tag("button", "tab", say(f"player.{v}"), data_view=v, aria_pressed=str(v == view).lower())
        for v in views
    )
    panels = (tag("div", f"view-{name}", inside) for name, inside in views.items())
    return tag("div", "algorithm", tag("div", "tabs", *tabs), *panels, data_view=view)
