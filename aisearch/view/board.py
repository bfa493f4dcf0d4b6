"""A picture that can be clicked."""

from collections.abc import Callable

import anywidget
import traitlets

from aisearch.core.messages import say
from aisearch.view import assets, svg
from aisearch.view.scene import Item, bounds_around


class Board(anywidget.AnyWidget):
    """`click` gets the key of the item that was clicked."""

    _esm = assets.script("board")
    _css = assets.stylesheet()
    picture = traitlets.Unicode().tag(sync=True)
    label = traitlets.Unicode().tag(sync=True)

    def __init__(self, click: Callable[[str], object]) -> None:
        super().__init__()
        self.click = click
        self.add_class("ais-board")
        self.on_msg(lambda _widget, key, _buffers: self.click(str(key)))

    def show(self, items: list[Item]) -> None:
        self.items = items
        self.label = say("board.keys" if any(item.key for item in items) else "board.picture")
        self.picture = svg.still(items, bounds_around([items], margin=2))
