"""A film as HTML, with the script and the stylesheet that bring it to life."""

import json
from html import escape
from pathlib import Path

from aisearch.core.garbage import collecting_seldom
from aisearch.core.messages import say
from aisearch.core.run import Run
from aisearch.core.text_table import as_html
from aisearch.view import svg
from aisearch.view.families import plan_of
from aisearch.view.film import Film
from aisearch.view.flowchart import flowchart
from aisearch.view.rules import numbered_steps
from aisearch.view.scene import Drawing, Scene
from aisearch.view.shapes import Bounds, bounds_of, text_width
from aisearch.view.source import coloured_lines, run_source
from aisearch.view.style import NAMEABLE, READABLE

STATIC = Path(__file__).parent / "static"
VIEWS = ("steps", "flowchart", "source", "folded")
WIDEST_TABLES = 36  # ems, side by side; wider ones stand one above the other
SPEEDS = {"0.25×": 4000, "0.5×": 2000, "1×": 1000, "2×": 500, "4×": 250, "20×": 50}  # ms a frame


def script(host: str) -> str:
    """The player's modules and one host, joined, since neither a widget nor a file can import."""
    names = "camera", "drawing", "table", "quiz", "pane", "stage", host
    return "\n".join((STATIC / f"{name}.js").read_text(encoding="utf-8") for name in names)


def stylesheet() -> str:
    sheets = (
        (STATIC / f"{name}.css").read_text(encoding="utf-8")
        for name in ("player", "explorer", "predict", "phone")
    )
    return "".join(sheets) + svg.stylesheet()


@collecting_seldom()
def payload(film: Film, view: str | None = None) -> str:
    """All that the script needs, as JSON."""
    view = view or ("folded" if film.predict else "steps")
    if view not in VIEWS:
        raise ValueError(say("error.choice", name="algorithm", given=view, known=VIEWS))
    words = {
        "path": say("player.path", node="{node}", path="{path}"),
        "play": say("player.play"),
        "slider": say("player.slider"),
        "speed": say("player.speed"),
        "stage": say("player.stage"),
        "right": say("predict.right"),
        "wrong": say("predict.wrong"),
        "onwards": say("predict.onwards"),
        "score": say("predict.score", right="{right}", asked="{asked}"),
    }
    data = {
        "html": stage(film, view),
        "words": words,
        "fork": None if film.predict else film.parting_step,
        "predict": film.predict,
        "readable": READABLE,
        "nameable": NAMEABLE,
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
    drawings = [drawing for scene in film.scenes for drawing in scene.drawings.items()]
    legend = {words: item for _, drawing in drawings for words, item in drawing.legend.items()}
    samples = (
        tag(
            "span",
            "sample",
            svg.still([item], Bounds(-12, -10, 24, 20)),
            words,
            data_of=" ".join(sorted({name for name, d in drawings if words in d.legend})),
        )
        for words, item in legend.items()
    )
    with_map = all("map" in scene.drawings for scene in film.scenes)
    switches = (
        button(f"show_{name}", aria_pressed=str(name in film.shown).lower())
        for name in ("tree", "map")
        if with_map
    )
    repeats = any(drawing.layers.get("duplicates") for _, drawing in drawings)
    tools = tag(
        "div",
        "tools",
        *switches,
        button("duplicates", aria_pressed="false") * repeats,
        button("follow", aria_pressed="true"),
        button("zoom_out", "−"),
        button("zoom_in", "+"),
        button("fit"),
    )
    panes = (
        pane(scene, scene.title, tables(scene)) if alone else pane(scene, title, counts(scene))
        for scene, title in zip(film.scenes, film.titles, strict=True)
    )
    return tag(
        "div",
        "single" if alone else "comparison",
        tag("div", "panes", *panes),
        tag("div", "foot", tag("div", "legend", *samples), tools),
        algorithm(film.runs[0], view) if alone else verdict(film),
        lang=film.language,
        data_predict=str(film.predict).lower(),
        data_show=" ".join(film.shown),
    )


def pane(scene: Scene, name: str, beside: str) -> str:
    title = tag("span", "title", escape(name), title=scene.title)
    notice = tag("div", "notice", scene.notice) if scene.notice else ""
    return tag(
        "section",
        "pane",
        tag(
            "header",
            "head",
            title,
            tag("span", "round"),
            tag("span", "score"),
            tag("span", "counter"),
            notice,
        ),
        tag(
            "div",
            "telling",
            tag("p", "narration", tag("span", "mark"), tag("span", "words"), aria_live="polite"),
            tag("div", "quiz", tag("b", "prompt", aria_live="polite"), tag("span", "answers")),
        ),
        *(picture(name, drawing) for name, drawing in scene.drawings.items()),
        tag("div", "notes", tag("div", "trail", aria_live="polite"), tag("div", "tip")),
        beside,
    )


def picture(name: str, drawing: Drawing) -> str:
    layers = (tag("g", f"layer-{n}", *map(svg.group, items)) for n, items in drawing.layers.items())
    label = say(f"player.{name}")
    return tag(
        "div", name, tag("svg", "picture", tag("g", "world", *layers), role="img", aria_label=label)
    )


def tables(scene: Scene) -> str:
    """Columns are as wide as they will ever need to be, so that they never shift."""
    if not scene.tables:
        return ""
    head = [say(f"column.{name}") for name in scene.columns]
    rows = (entry.cells for entries in scene.entries.values() for entry in entries)
    widths = {
        column: max(
            text_width(name, 0.8), min(20, max((text_width(t, 0.9) for t in texts), default=0))
        )
        + 0.45
        for column, name, *texts in zip(scene.columns, head, *rows, strict=True)
    }
    widths = {column: max(1.8, width) for column, width in widths.items()}
    widths[scene.columns[0]] += 0.5  # for the mark on a new row
    if "action" in widths:  # where room is short, the state has first call on it
        widths["action"] = min(widths["action"], 8.5)
    columns = "".join(
        "<col>"
        if column in ("state", "clause", "individual")
        else f'<col style="width: {width:.1f}em">'
        for column, width in widths.items()
    )
    least = max(text_width(words, 1) + 3 for words in scene.captions.values())
    width = max(least, sum(widths.values()) + 0.8 * (len(scene.entries) > 30))  # for a scroll bar
    names = "".join(f"<th>{name}</th>" for name in head)
    grid = f"<table>{columns}<thead><tr>{names}</tr></thead><tbody></tbody></table>"
    return tag(
        "div",
        "tables",
        *(
            tag(
                "div",
                "table",
                caption(scene.captions[name]),
                tag("div", "rows", grid, tabindex=0, role="group", aria_label=scene.captions[name]),
                data_table=name,
            )
            for name in scene.tables
        ),
        style=f"--ais-table: {width:.1f}em; --ais-tables: {len(scene.tables)}",
        data_stacked=str(width * len(scene.tables) > WIDEST_TABLES).lower(),
    )


def caption(words: str) -> str:
    return tag("div", "caption", words, " ", tag("span", "size"))


def counts(scene: Scene) -> str:
    """In a comparison, running counts and OPEN's front stand in for the tables."""
    figures = (
        tag("span", "figure", say(f"compare.{name}"), " ", tag("b", "count"))
        for name in scene.counters
    )
    chips = tag("span", "chips", data_table=scene.queue)
    queue = [tag("b", "name", scene.captions[scene.queue]), chips] if scene.queue else []
    return tag("div", "live", tag("div", "queue", *queue), tag("div", "counts", *figures))


def verdict(film: Film) -> str:
    shown = film.parting_step is not None and film.parting_step <= film.last_step
    parting = (
        tag("button", "fork", f"◆ {film.parting()}") if shown else tag("p", "same", film.parting())
    )
    return tag("div", "verdict", as_html(film.figures()), parting)


def algorithm(run: Run, view: str) -> str:
    views = {}
    if plan := plan_of(run):
        steps = numbered_steps(plan).items()
        views["steps"] = "".join(
            tag("div", "rule", tag("b", "name", mark), words, data_mark=mark)
            for mark, words in steps
        )
        items = flowchart(plan)
        views["flowchart"] = svg.still(items, bounds_of((s for i in items for s in i.shapes), 3))
    if source := run_source(run):
        lines = zip(source, coloured_lines("".join(source.values())), strict=False)
        views["source"] = "".join(tag("pre", "code", code or " ", data_line=n) for n, code in lines)
    view = view if view in (*views, "folded") else "source"
    tabs = (
        tag("button", "tab", say(f"player.{v}"), data_view=v, aria_pressed=str(v == view).lower())
        for v in views
    )
    panels = (
        tag(
            "div",
            f"view-{name}",
            inside,
            role="group",
            aria_label=say(f"player.{name}"),
            tabindex=0 if name == "source" else -1,
        )
        for name, inside in views.items()
    )
    return tag("div", "algorithm", tag("div", "tabs", *tabs), *panels, data_view=view)
