"""A film as HTML, with the script and the stylesheet that bring it to life."""

import json
from html import escape

from aisearch.core.garbage import collecting_seldom
from aisearch.core.messages import say
from aisearch.view import svg
from aisearch.view.film import Film
from aisearch.view.panels import algorithm, counts, tables, verdict
from aisearch.view.scene import Drawing, Scene
from aisearch.view.shapes import Bounds
from aisearch.view.style import NAMEABLE, READABLE
from aisearch.view.tags import button, tag

VIEWS = ("steps", "flowchart", "source", "folded")
SPEEDS = {"0.25×": 4000, "0.5×": 2000, "1×": 1000, "2×": 500, "4×": 250, "20×": 50}  # ms a frame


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
