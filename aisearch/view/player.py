"""The player in a notebook: ipywidgets controls, linked in the browser to one picture."""

from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from aisearch.core.families import family_of
from aisearch.core.games.run import GameRun
from aisearch.core.messages import say
from aisearch.core.ranges import check_whole
from aisearch.core.run import Run
from aisearch.view import assets, markup
from aisearch.view.controls import Panel
from aisearch.view.film import Film
from aisearch.view.page import framed


def play(
    run: Run,
    step: int = 0,
    algorithm: str | None = None,
    show: str | None = None,
    predict: bool = False,
) -> "Player":
    """Animate a run, from `step`. `algorithm` is "steps", "flowchart", "source" or "folded".

    `show` is "tree", "map" or "both". By default a problem's map shows beside the tree.
    With `predict`, the class is asked about each step before it is shown.
    """
    if not isinstance(run, Run) and family_of(run) is GameRun:
        raise TypeError(say("game.play"))
    return Player(Film([run], step, show, predict), step, algorithm)


def compare(*runs: Run, step: int = 0, show: str | None = None, predict: bool = False) -> "Player":
    """Animate two or more runs side by side, on one slider."""
    if len(runs) < 2:
        raise TypeError(say("error.two_runs"))
    return Player(Film(runs, step, show, predict), step)


class Stage(anywidget.AnyWidget):
    """The film goes to the browser once, so that playing never waits for the kernel."""

    _esm = assets.script("widget")
    _css = assets.stylesheet()
    film = traitlets.Unicode().tag(sync=True)
    value = traitlets.Int().tag(sync=True)
    playing = traitlets.Bool().tag(sync=True)
    by_line = traitlets.Bool().tag(sync=True)


class Player(Panel):
    """`step` and `by_line` can be read, set and observed."""

    step = traitlets.Any(0)
    by_line = traitlets.Bool(False)

    def __init__(self, film: Film, step: int = 0, algorithm: str | None = None) -> None:
        self.film = film
        self._summary = film.summary()
        self._links: list[Any] = []
        self.stage = Stage(film=markup.payload(film, algorithm))
        self.slider = widgets.IntSlider(max=film.last_step, readout=False)
        self.timer = widgets.Play(max=film.last_step, interval=1000, show_repeat=False)
        self.speed = widgets.Dropdown(
            options=markup.SPEEDS, value=1000, tooltip=say("player.speed")
        )
        grains = [(say("player.by_step"), False), (say("player.by_line"), True)]
        self.grain = widgets.ToggleButtons(options=grains, tooltips=[say("player.grain")] * 2)
        controls = Panel(
            [
                button("first", "fast-backward"),
                button("back", "step-backward"),
                self.timer,
                button("forward", "step-forward"),
                button("last", "fast-forward"),
                self.slider.add_class("ais-slider"),
                self.grain,
                self.speed,
                button("full_screen", "expand"),
            ]
        )
        super().__init__([controls.add_class("ais-controls"), self.stage.add_class("ais-stage")])
        self.add_class("ais-player")
        self._links = [
            widgets.jslink((self.slider, "value"), (self.timer, "value")),
            widgets.jslink((self.slider, "value"), (self.stage, "value")),
            widgets.jslink((self.timer, "playing"), (self.stage, "playing")),
        ]
        traitlets.dlink((self.speed, "value"), (self.timer, "interval"))
        traitlets.link((self.grain, "value"), (self, "by_line"))
        self.slider.observe(self._slider_moved, "value")
        self.step = step

    @property
    def last_step(self) -> int:
        """The last step that the player shows."""
        return self.film.last_step

    @property
    def parting_step(self) -> int | None:
        """In a comparison, the first step at which the runs take different states."""
        return self.film.parting_step

    def exported(self) -> str:
        return framed(self.film, self.step, self.stage.film)

    def _slider_step(self) -> int:
        position: int = self.slider.value
        return self.film.lines[position][0] if self.stage.by_line else position

    def _slider_moved(self, _: object) -> None:
        self.step = self._slider_step()

    @traitlets.validate("step")
    def _check_step(self, proposal: Any) -> int:
        check_whole(proposal.value, "step", 0, self.last_step)
        return int(proposal.value)

    @traitlets.observe("step", "by_line")
    def _move_slider(self, _: object) -> None:
        if (self.step, self.by_line) == (self._slider_step(), self.stage.by_line):
            return
        positions = self.film.step_ends if self.by_line else range(self.last_step + 1)
        value = positions[self.step]
        # Each control gets its range and its value in one message, or the links would clamp it.
        with self.slider.hold_sync(), self.timer.hold_sync(), self.stage.hold_sync():
            self.stage.by_line, self.stage.value = self.by_line, value
            for control in (self.timer, self.slider):
                with control.hold_trait_notifications():
                    control.max, control.value = positions[-1], value

    def close(self) -> None:
        for link in self._links:
            link.close()
        super().close()

    def __repr__(self) -> str:
        return self._summary


def button(action: str, icon: str) -> Any:
    """The stage's script answers these by their class, even while the kernel is busy."""
    return widgets.Button(icon=icon, tooltip=say(f"player.{action}")).add_class(f"ais-{action}")
