"""The menus of an online quiz. A student chooses each answer, and so cannot mistype it."""

import random
from collections.abc import Collection, Iterable

from aisearch.core.formatting import number_text
from aisearch.core.messages import say
from aisearch.core.seeded import below
from aisearch.view.export.menu import Menu

NUMBERS = 21  # in a menu


def menu(label: str, choices: Iterable[object], *right: object, weight: int = 1) -> Menu:
    texts = list(dict.fromkeys(map(str, choices)))
    return Menu(label, texts, list(map(str, right)), weight)


def in_order(names: Iterable[object]) -> list[str]:
    """Sort the names, so that their order says nothing of the search. 2 comes before 10."""
    return sorted(map(str, names), key=lambda name: (len(name) * name.isdecimal(), name))


def step_menus(taken: list[str], states: Iterable[object], message: str) -> list[Menu]:
    """Return a menu of the states for each step."""
    choices = in_order(states)
    return [menu(say(message, n=step), choices, state) for step, state in enumerate(taken, 1)]


def yes_or_no_menus(
    names: Iterable[object], chosen: Collection[object], message: str
) -> list[Menu]:
    """Return a menu for each name, whose right answer is "yes" if the name is one of the chosen."""
    yes, no = say("moodle.yes"), say("moodle.no")
    return [
        menu(say(message, name=name), (yes, no), yes if name in chosen else no) for name in names
    ]


def number_menu(label: str, value: float, seed: str, gap: float = 0, weight: int = 1) -> Menu:
    """Return a menu of evenly spaced numbers, in which the right one may have any place.

    Without a `gap`, they are 1 apart, or a quarter if the value is a fraction.
    """
    gap = gap or (0.25 if value % 1 else 1)
    place = below(random.Random(seed + label), NUMBERS)
    numbers = [value + gap * (each - place) for each in range(NUMBERS)]
    # A number below 0 could often be ruled out, so the menu then begins higher.
    while value >= 0 and numbers[0] < 0:
        numbers = [*numbers[1:], numbers[-1] + gap]
    texts = [number_text(round(number, 2)) for number in numbers]
    return menu(label, texts, number_text(round(value, 2)), weight=weight)
