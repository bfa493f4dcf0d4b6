"""A film as one HTML page that needs no kernel and no network."""

import zlib
from base64 import b64encode
from html import escape

from aisearch.core.messages import say
from aisearch.view import assets, markup, svg
from aisearch.view.film import Film
from aisearch.view.scene import Item, bounds_around
from aisearch.view.tags import button, tag

# Drawn, because not every computer has a font with these signs.
ICONS = {
    "first": "M1 2h2v12H1zM9 2v12L3 8zM15 2v12L9 8z",
    "back": "M3 2h2v12H3zM13 2v12L5 8z",
    "play": "M4 2v12l10-6z",
    "forward": "M11 2h2v12h-2zM3 2v12l8-6z",
    "last": "M13 2h2v12h-2zM7 2v12l6-6zM1 2v12l6-6z",
    "full_screen": "M1 1h5v2H3v3H1zM15 1v5h-2V3h-3V1zM1 15v-5h2v3h3v2zM15 15h-5v-2h3v-3h2z",
}


def page(film: Film, step: int, payload: str | None = None) -> str:
    icons = {
        name: button(name, f'<svg viewBox="0 0 16 16"><path d="{d}"/></svg>')
        for name, d in ICONS.items()
    }
    speeds = (
        f'<option value="{ms}"{" selected" * (ms == 1000)}>{name}</option>'
        for name, ms in markup.SPEEDS.items()
    )
    grains = (f"<option>{say(f'player.{name}')}</option>" for name in ("by_step", "by_line"))
    label = say("player.slider")
    slider = f'<input type="range" max="{film.last_step}" value="{step}" aria-label="{label}">'
    controls = tag(
        "div",
        "controls",
        *(icons[name] for name in ("first", "back", "play", "forward", "last")),
        tag("div", "slider", slider),
        tag("select", "grain", *grains, aria_label=say("player.grain")),
        tag("select", "speed", *speeds, aria_label=say("player.speed")),
        icons["full_screen"],
    )
    title = " | ".join(run.name for run in film.runs)
    data = (payload or markup.payload(film)).replace("<", "\\u003c")  # or a label could end it
    return f"""<!DOCTYPE html>
<html lang="{film.language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<link rel="icon" href="data:,">
<style>{assets.stylesheet()}</style>
</head>
<body class="ais-page">
<noscript>{say("player.needs_script")}</noscript>
<main><form class="ais-player" autocomplete="off">{controls}{tag("div", "stage")}</form></main>
<script type="application/json" id="film">{data}</script>
<script type="module">{assets.script("page")}</script>
</body>
</html>
"""


def framed(film: Film, step: int, payload: str) -> str:
    """The page, for a notebook that is exported. In a frame, it shares no style and no key."""
    packed = b64encode(zlib.compress(payload.encode(), 1)).decode()  # a saved notebook holds this
    source = escape(page(film, step, f'"{packed}"'), quote=False).replace('"', "&quot;")
    style = "width: 100%; height: clamp(500px, 100vh - 60px, 820px); border: 1px solid #c5cad2"
    title, summary = escape(film.runs[0].name), escape(film.summary())
    return (
        f'<iframe title="{title}" allow="fullscreen" style="{style}" srcdoc="{source}"></iframe>'
        f'<details class="mathjax_ignore"><summary>{say("player.summary")}</summary>'
        f"<pre>{summary}</pre></details>"
    )


def needs_kernel(inside: str) -> str:
    """What stands for a widget that cannot work in an exported notebook."""
    return f'{inside}<p class="ais-needs-kernel"><i>{say("player.needs_kernel")}</i></p>'


def pictured(layers: list[list[Item]], words: str) -> str:
    items = [item for layer in layers for item in layer]
    drawn = svg.still(items, bounds_around(layers, 4))
    style = (
        ".ais-still svg { max-width: 100%; max-height: 420px; fill: none; text-anchor: middle; }"
    )
    return needs_kernel(
        f"<style>{style}{svg.stylesheet()}</style>"
        f'<div class="ais-board ais-still" role="img" aria-label="{say("board.picture")}">'
        f"{drawn}</div>"
        f'<p class="mathjax_ignore" style="white-space: pre-line">{escape(words)}</p>'
    )
