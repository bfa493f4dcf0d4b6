"""What the class is asked about a local search. Chance decides much, so they weigh the chances."""

from itertools import pairwise

from aisearch.core.local.population import Generation
from aisearch.core.local.run import LocalRun
from aisearch.core.local.walk import Move
from aisearch.core.messages import say
from aisearch.core.numbers import number_text
from aisearch.strategies.local import acceptance
from aisearch.view.local.director import chance_text
from aisearch.view.predict import yes_or_no
from aisearch.view.scene import Item, Question, Scene
from aisearch.view.story import Story


def questions(story: Story[LocalRun], scene: Scene) -> dict[int, Question | None]:
    if not getattr(story.run.samples()[-1], "temperature", None):
        hide_scale(scene)
    pairs = pairwise(story.run.samples()[: len(scene.steps)])
    return {
        step: about_generation(story.run, now, then)
        if isinstance(now, Generation)
        else about_move(now, then)
        for step, (now, then) in enumerate(pairs)
    }


def hide_scale(scene: Scene) -> None:
    """Until the end, since it shows the best value that is still to come."""
    layer = scene.drawings["tree"].layers["ground"]
    scale = [shape for shape in layer[0].shapes if shape.part == "scale"]
    layer[0].shapes = [shape for shape in layer[0].shapes if shape.part != "scale"]
    layer.append(Item(scale, [(scene.steps[-1].time, "plain")]))


def about_move(now: Move, then: Move) -> Question | None:
    rise = then.tried.cost - then.before.cost
    if then.temperature is None:
        if then.kind == "restart" or then.moves > now.moves + 1:
            return None
        reason = say(
            f"walk.{'stuck' if then.kind == 'stuck' else 'climb'}", change=number_text(-rise)
        )
        return yes_or_no(say("predict.better"), then.kind != "stuck", reason)
    chance, values = (
        acceptance(rise, then.temperature),
        {"change": number_text(abs(rise)), "T": number_text(then.temperature)},
    )
    prompt = say("predict.chance_worse" if rise > 0 else "predict.chance_better", **values)
    reason = (
        say("predict.metropolis", chance=chance_text(chance), **values)
        if rise > 0
        else say("predict.always")
    )
    answer = "certain" if rise <= 0 else "likely" if chance >= 0.5 else "unlikely"
    words = "certain", "likely", "unlikely"
    return Question(prompt, [(word, say(f"predict.{word}"), "") for word in words], answer, reason)


def about_generation(run: LocalRun, now: Generation, then: Generation) -> Question:
    before, after = (min(each.cost for each in g.individuals) for g in (now, then))
    reason = say("predict.generations", before=run.cost_text(before), after=run.cost_text(after))
    answer = "fitter" if after < before else "same" if after == before else "less_fit"
    words = "fitter", "same", "less_fit"
    prompt = say("predict.generation", number=then.number)
    return Question(prompt, [(word, say(f"predict.{word}"), "") for word in words], answer, reason)
