"""The widgets that the player, the explorer, the board and the forms are built from."""

from html import escape
from typing import Any

import anywidget
import ipywidgets as widgets

from aisearch.view import assets


class SliderNames(anywidget.AnyWidget):
    """Unseen, it names the sliders in its box for a screen reader."""

    _esm = (assets.STATIC / "sliders.js").read_text(encoding="utf-8")


class Panel(widgets.VBox):  # type: ignore[misc]
    """A box whose text form is its whole repr, and that closes its children with itself."""

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = {**super()._repr_mimebundle_(**options), "text/plain": repr(self)}
        return bundle | ({"text/html": html} if (html := self.exported()) else {})

    def exported(self) -> str:
        """Its HTML in a notebook that is exported, and so has no kernel."""
        return ""

    def close(self) -> None:
        for child in self.children:
            for part in (getattr(child, "layout", None), getattr(child, "style", None), child):
                if part is not None:
                    part.close()
        super().close()


class Message(widgets.HTML):  # type: ignore[misc]
    """Words that stay as they were typed. The class keeps MathJax away from such as $a_b$."""

    words = ""

    def tell(self, words: str, role: str = "status") -> None:
        self.words = words
        self.value = f'<span class="mathjax_ignore" role="{role}">{escape(words)}</span>'
        self.add_class("ais-message")
