"""The player as one HTML page that needs no kernel and no network."""

import json
import zlib
from base64 import b64encode
from html import escape

from aisearch.core.messages import say
from aisearch.view import assets
from aisearch.view.film import Film
from aisearch.view.svg import DARK_THEMES


def page(film: Film, payload: str, step: int, by_line: bool) -> str:
    """`payload` is the film as `markup.payload` gives it, or a JSON string of that, packed."""
    title = " | ".join(run.name for run in film.runs)
    opening = json.dumps({"step": step, "byLine": by_line, "darkThemes": DARK_THEMES})
    data = f'{opening[:-1]}, "film": {payload}}}'.replace("<", "\\u003c")  # or a label could end it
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
<main><div></div></main>
<script type="application/json" id="film">{data}</script>
<script type="module">{assets.script(*assets.PLAYER, "page")}</script>
</body>
</html>
"""


def framed(film: Film, payload: str, step: int, by_line: bool) -> str:
    """The page in a frame, where it shares no style with the notebook or the site around it."""
    packed = b64encode(zlib.compress(payload.encode(), 1)).decode()  # a saved notebook holds this
    source = escape(page(film, f'"{packed}"', step, by_line), quote=False).replace('"', "&quot;")
    height = "clamp(500px, var(--ais-window, 100vh) - 140px, 900px)"
    style = f"box-sizing: border-box; width: 100%; height: {height}; border: 1px solid #c5cad2"
    title = escape(film.runs[0].name)
    return f'<iframe title="{title}" allow="fullscreen" style="{style}" srcdoc="{source}"></iframe>'
