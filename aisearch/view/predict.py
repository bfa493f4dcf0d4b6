"""Predict mode: the class says which node is taken next, before the player shows it."""

from collections.abc import Iterable
from random import Random
from typing import Any

from aisearch.core.log import Kind
from aisearch.core.messages import say, sentences
from aisearch.core.numbers import number_text
from aisearch.view.scene import Question, Scene
from aisearch.view.story import Story

MOST_QUESTIONS = 300


def shuffled(numbers: Iterable[int]) -> list[int]:
    """In an order that has nothing to do with OPEN's, and that stays as nodes come and go."""
    return sorted(numbers, key=lambda number: Random(number).random())


def yes_or_no(prompt: str, answer: bool, reason: str) -> Question:
    choices: list[tuple[int | str, str, str]] = [
        (w, say(f"predict.{w}"), "") for w in ("yes", "no")
    ]
    return Question(prompt, choices, "yes" if answer else "no", reason)


def ask_which(
    scene: Scene,
    step: int,
    numbers: Iterable[int],
    prompt: str,
    why: str,
    answer: int,
    **values: object,
) -> Question | None:
    """Unless there is no choice. The narration, which may say where new nodes went, gives way."""
    names = {number: scene.entries[number][0].name for number in shuffled(numbers)}
    if len(names) < 2 or answer not in names:
        return None
    scene.steps[step] = scene.steps[step]._replace(text="", mark="", box="", line=0)
    choices: list[tuple[int | str, str, str]] = [(n, name, "") for n, name in names.items()]
    return Question(
        say(f"predict.{prompt}"),
        choices,
        answer,
        say(f"predict.{why}", node=names[answer], **values),
    )


def waiting_at(scene: Scene, table: str, time: int) -> list[int]:
    return [number for number, since, until in scene.tables[table] if since <= time < until]


def hide_order(scene: Scene) -> None:
    places = {number: n for n, number in enumerate(shuffled(scene.entries))}
    scene.tables[scene.queue].sort(key=lambda row: places[row[0]])
    scene.captions[scene.queue] = say("predict.shuffled", table=scene.captions[scene.queue])


def path_questions(story: Story[Any], scene: Scene) -> dict[int, Question | None]:
    hide_order(scene)
    if "ps" in scene.tables:
        return backtracking_questions(story, scene)
    setup, questions = story.run.log.setup, {}
    stacks = any(event.kind == Kind.INSERT for event in story.events)
    measure = "f" if "f" in story.run.columns else "g"
    for step in range(min(len(scene.steps) - 1, MOST_QUESTIONS)):
        time, answer = scene.steps[step].time, scene.taken.get(step + 1, 0)
        values = {n: story.node(n, time).f for n in waiting_at(scene, "open", time)}
        why = (
            "inferred"
            if setup.inferred
            else "least"
            if setup.ties
            else "stack"
            if stacks
            else "queue"
        )
        least = values.get(answer, 0)
        question = ask_which(
            scene, step, values, "which", why, answer, measure=measure, value=number_text(least)
        )
        if question and why == "least":
            tie = say(f"predict.ties_{setup.ties}") * ([*values.values()].count(least) > 1)
            whys = {
                n: say(
                    "predict.its",
                    node=scene.entries[n][0].name,
                    measure=measure,
                    value=number_text(f),
                )
                for n, f in values.items()
            }
            choices = [(key, label, whys[int(key)]) for key, label, _ in question.choices]
            question = question._replace(choices=choices, reason=sentences(question.reason, tie))
        questions[step] = question
    return questions


def backtracking_questions(story: Story[Any], scene: Scene) -> dict[int, Question | None]:
    """A step ends by choosing the next node, so it is stopped just short of that."""
    questions = {}
    for step, times in list(enumerate(story.steps))[1:-1][:MOST_QUESTIONS]:
        for time in (time for time in times if story.events[time].kind == Kind.PUSH):
            before = scene.lines[time - 1]
            untried = {*waiting_at(scene, "nps", before.time)} - {
                *waiting_at(scene, "ps", before.time)
            }
            scene.steps[step], was = before, scene.steps[step]
            questions[step] = ask_which(
                scene, step, untried, "which_current", "stack_nps", story.events[time].number
            )
            scene.steps[step] = scene.steps[step] if questions[step] else was
    return questions
