"""The player's script and its stylesheet."""

from pathlib import Path

from aisearch.view import svg

STATIC = Path(__file__).parent / "static"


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
