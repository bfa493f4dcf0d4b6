"""Choosing the director for a local search."""

from aisearch.core.local.population import Generation
from aisearch.core.local.run import LocalRun
from aisearch.core.messages import say
from aisearch.view.local.breeding import BreedDirector
from aisearch.view.local.walking import WalkDirector
from aisearch.view.scene import Scene
from aisearch.view.story import Story


def stage(story: Story[LocalRun], fork: int | None) -> Scene:
    if not (samples := story.run.samples()):
        raise ValueError(say("local.nothing"))
    breeds = isinstance(samples[0], Generation)
    return (BreedDirector if breeds else WalkDirector).stage(story, fork)
