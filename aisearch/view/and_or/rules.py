"""The numbered steps and the flowcharts of the AND/OR strategies."""

from typing import Any

from aisearch.core.run import Strategy
from aisearch.strategies.and_or import and_or_breadth_first, and_or_depth_first, ao_star
from aisearch.view.plan import Plan, Planner, Stage


def blind(name: str, options: dict[str, Any]) -> Plan:
    end = "back" if name == "and_or_breadth_first" else "front"
    expand = f"reduce_{end}" + "_limit" * (options.get("depth_limit") is not None)
    rules = ["start_removal", "reduce_check", "take_generation", expand, "labels", "needless"]
    stages = [
        Stage("start", "①"),
        Stage("check", "②", "labelled", ("done", "on")),
        Stage("take", "③"),
        Stage("expand", "④"),
        Stage("add", "④", end),
        Stage("label", "⑤", "labels"),
        Stage("drop", "⑥", "needless"),
    ]
    return Plan(rules, stages)


def best(name: str, options: dict[str, Any]) -> Plan:
    rules = ["ao_start", "ao_check", "ao_follow", "ao_expand", "ao_revise", "ao_label"]
    stages = [
        Stage("start", "①", "ao_start"),
        Stage("check", "②", "labelled", ("done", "on")),
        Stage("take", "③", "ao_follow"),
        Stage("expand", "④"),
        Stage("revise", "⑤", "ao_revise"),
        Stage("label", "⑥", "labels"),
    ]
    return Plan(rules, stages)


PLANS: dict[Strategy, Planner] = {
    and_or_breadth_first: blind,
    and_or_depth_first: blind,
    ao_star: best,
}
