"""The numbered steps and the flowchart of resolution."""

from typing import Any

from aisearch.core.run import Strategy
from aisearch.strategies.resolution import resolution
from aisearch.view.plan import Plan, Planner, Stage


def plan(name: str, options: dict[str, Any]) -> Plan:
    control, every = options["control"], "_all" * (not options["deletion"])
    pairs = control if control in ("ordered", "support") else "any"
    rules = [
        "clauses",
        f"pick_{control}",
        f"resolve_{pairs}",
        f"discard{every}",
        f"keep{every}",
        "nil",
    ]
    stages = [
        Stage("start", "①", "clauses"),
        Stage("check", "②", "any_left", ("on", "failure")),
        Stage("take", "③", "resolve"),
        *[Stage("discard", "④")] * options["deletion"],
        Stage("keep", "⑤"),
        Stage("nil", "⑥", answers=("proved", "back")),
    ]
    return Plan(rules, stages)


PLANS: dict[Strategy, Planner] = {resolution: plan}
