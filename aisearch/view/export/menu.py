"""What an online quiz asks."""

from typing import NamedTuple


class Menu(NamedTuple):
    """One thing that is asked, with the answers to choose from."""

    label: str
    choices: list[str]
    right: list[str]  # any of these earns the marks
    weight: int = 1
