"""What the narration calls nodes."""

from collections.abc import Iterable
from typing import Any

from aisearch.core.messages import listing, say
from aisearch.core.state_text import state_text
from aisearch.core.text_table import columns
from aisearch.problems.blocks import BlocksWorld
from aisearch.problems.puzzle import SlidingPuzzle
from aisearch.view.story import Story

LONGEST_NAME = 15


def names_of(story: Story[Any], longest: int = LONGEST_NAME) -> dict[int, str]:
    """Nodes go by their states, as in a trace by hand, where those are names. Else by number."""
    problem = story.run.problem
    if not isinstance(problem, (SlidingPuzzle, BlocksWorld)):
        names = {n: state_text(problem, them[0][1].state) for n, them in story.versions.items()}
        if all(0 < columns(name) <= longest and name.isprintable() for name in names.values()):
            return {n: f"“{name}”" if name.isdigit() else name for n, name in names.items()}
    return {number: str(number) for number in story.versions}


def joined(names: Iterable[str]) -> str:
    """
    >>> joined("ABC")
    'A, B and C'
    """
    listed = list(names)
    return say("word.and").join(filter(None, [listing(listed[:-1], most=6), listing(listed[-1:])]))
