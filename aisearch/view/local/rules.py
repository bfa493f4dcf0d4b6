"""The numbered steps and the flowcharts of local search."""

from aisearch.core.run import Strategy
from aisearch.strategies.genetic import genetic
from aisearch.strategies.local import hill_climbing, simulated_annealing
from aisearch.view.plan import Plan, Planner, Stage

CLIMBING = Plan(
    ["random_start", "climb", "stuck", "return_best"],
    [
        Stage("start", "①", "random_start"),
        Stage("check", "②", "any_better", ("on", "restart")),
        Stage("accept", "②", "climb"),
    ],
)
ANNEALING = Plan(
    ["hot_start", "propose", "accept", "reject", "cool", "return_best"],
    [
        Stage("start", "①", "random_start"),
        Stage("check", "⑥", "frozen", ("done", "on")),
        Stage("propose", "②"),
        Stage("accept", "③"),
        Stage("cool", "⑤"),
    ],
)
BREEDING = Plan(
    ["first_generation", "select", "cross", "mutate", "replace", "return_best"],
    [
        Stage("start", "①", "first_generation"),
        Stage("check", "⑥", "last_generation", ("done", "on")),
        Stage("select", "②"),
        Stage("cross", "③"),
        Stage("mutate", "④"),
        Stage("replace", "⑤"),
    ],
)
PLANS: dict[Strategy, Planner] = {
    hill_climbing: lambda name, options: CLIMBING,
    simulated_annealing: lambda name, options: ANNEALING,
    genetic: lambda name, options: BREEDING,
}
