"""The numbered steps and the flowcharts of the game strategies."""

from typing import Any

from aisearch.core.run import Strategy
from aisearch.strategies.games import alpha_beta, minimax
from aisearch.view.plan import Plan, Planner, Stage


def plan(name: str, options: dict[str, Any]) -> Plan:
    cuts = name == "alpha_beta"
    rules = ["game_leaf", f"{name}_down", f"{name}_up", *["game_cut"] * cuts, "game_root"]
    stages = [
        Stage("leaf", "①", answers=("evaluate", "on")),
        Stage("check", "②", "more_moves", ("on", "return")),
        Stage("down", "②"),
        Stage("up", "③", f"{name}_up"),
        *[Stage("cut", "④", "crossed", ("cut", "back"))] * cuts,
    ]
    return Plan(rules, stages)


PLANS: dict[Strategy, Planner] = {minimax: plan, alpha_beta: plan}
