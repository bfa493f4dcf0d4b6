"""The steps that an animation, a deck of slides or a spreadsheet goes through."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from aisearch.core.arguments import check_whole
from aisearch.core.messages import say
from aisearch.core.progress import counted
from aisearch.core.run import Run, short_titles
from aisearch.view.families import scene_for_spreadsheet, scenes_until
from aisearch.view.figures.look import Look, Page, figure_size
from aisearch.view.scene.page_layout import PageLayout
from aisearch.view.scene.showing import shown_drawings

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_STEPS = 1_000
WIDEST_BESIDE_MAP = 800  # a wider tree could not be read there
QUICK = 25  # steps, which need no progress bar


class Series:
    """The chosen steps of some runs, with their scenes. A loop over it shows a progress bar."""

    def __init__(
        self,
        runs: Sequence[Run],
        step: int | range | None,
        show: str | None,
        tables: bool,
        look: Look,
        drawn: bool,
    ) -> None:
        self.runs = runs
        self.tables = tables
        self.look = look._replace(outlined=True)
        self.steps = chosen_steps(step, last=max(run.stats.steps for run in runs))
        if len(self.steps) > MOST_STEPS:
            raise ValueError(say("export.long", n=len(self.steps), most=MOST_STEPS))

        if drawn:
            self.scenes = scenes_until(runs, self.steps[-1])
        else:
            self.scenes = [scene_for_spreadsheet(run, self.steps[-1]) for run in runs]
        if len(runs) > 1:
            self.titles = short_titles(runs)
        else:
            self.titles = [runs[0].title]

        self.drawings = shown_drawings(self.scenes, show)
        if not show and self.scenes[0].drawings["tree"].bounds.width > WIDEST_BESIDE_MAP:
            self.drawings = self.drawings[-1:]  # of a tree and a map, only the map stays

    def __iter__(self) -> Iterator[int]:
        return counted(self.steps, "progress.export", QUICK)

    def image(self, layouts: Sequence[PageLayout], width: int, height: int) -> "Image":
        """Paint the layouts side by side, in at most so many pixels."""
        from aisearch.view.figures.mpl_files import image_of

        inches_wide, inches_high = size = figure_size(layouts)
        dpi = min(width / inches_wide, height / inches_high)
        return image_of(Page(layouts, size), self.look, dpi)


def chosen_steps(step: int | range | None, last: int) -> range:
    """Return all the steps, one step, or those of a range. A range may go on past the `last`."""
    if step is None:
        return range(last + 1)
    if not isinstance(step, range):
        check_whole(step, "step", 0, last)
        return range(step, step + 1)
    steps = range(step.start, min(step.stop, last + 1), step.step)
    if not steps or step.start < 0 or step.step < 0:
        raise ValueError(say("export.range", given=step, last=last))
    return steps
