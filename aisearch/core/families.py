"""Which family of strategies a problem is for."""

from typing import Any

from aisearch.core.and_or.run import AndOrRun
from aisearch.core.games.run import GameRun
from aisearch.core.local.run import LocalRun
from aisearch.core.logic.run import ProofRun
from aisearch.core.path.run import PathRun
from aisearch.core.run import Run

FAMILIES: tuple[type[Run], ...] = PathRun, AndOrRun, GameRun, LocalRun, ProofRun


def family_of(problem: Any) -> type[Run] | None:
    """The first whose members the problem has."""
    return next((family for family in FAMILIES if not family.lacking(problem)), None)
