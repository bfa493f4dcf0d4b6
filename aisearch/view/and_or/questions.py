"""What the class is asked about an AND/OR search."""

from aisearch.core.and_or.run import AndOrRun
from aisearch.core.events import Kind
from aisearch.view.predict import MOST_QUESTIONS, ask_which, hide_order, waiting_at
from aisearch.view.scene import Question, Scene
from aisearch.view.story import Story


def questions(story: Story[AndOrRun], scene: Scene) -> dict[int, Question | None]:
    steps = range(min(len(scene.steps) - 1, MOST_QUESTIONS))
    if scene.queue:
        hide_order(scene)
        joined = story.run.log.facts_of(Kind.LIST)
        why = "stack" if any(name == "open" and rank < (0,) for name, rank in joined) else "queue"
        waiting = {step: waiting_at(scene, "open", scene.steps[step].time) for step in steps}
        return {
            n: ask_which(scene, n, waiting[n], "which", why, scene.taken.get(n + 1, 0))
            for n in steps
        }
    hide_marks(scene)
    asked, tips = {}, set()
    for step in steps:
        for kind, number, _ in (story.events[time] for time in story.steps[step]):
            if kind == Kind.NEW:
                tips.add(number)
            elif kind in (Kind.EXPAND, Kind.LABEL):
                tips.discard(number)
        asked[step] = ask_which(
            scene, step, tips, "which_expanded", "marks", scene.taken.get(step + 1, 0)
        )
    return asked


def hide_marks(scene: Scene) -> None:
    """They would lead straight to the answer. The class works them out from the costs."""
    drawing, column = scene.drawings["tree"], scene.columns.index("marked")
    for item in drawing.layers["edges"]:
        item.roles = [
            (time, "plain" if role in ("marked", "current") else role) for time, role in item.roles
        ]
    drawing.legend = {
        words: item for words, item in drawing.legend.items() if item.role_at(0) != "marked"
    }
    del scene.columns[column]
    for entry in (entry for entries in scene.entries.values() for entry in entries):
        del entry.cells[column]
