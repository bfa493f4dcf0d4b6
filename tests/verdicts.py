"""Results that must be the same in a browser and in an installed copy. It needs only aisearch."""

import hashlib
import json
import linecache

import aisearch as ai

BFS = """
def search(problem):
    paths, seen = [[problem.start]], {problem.start}
    while paths:
        path = paths.pop(0)
        if problem.is_goal(path[-1]):
            return path
        pass
        for _, child, _ in problem.successors(path[-1]):
            if child not in seen:
                seen.add(child)
                paths.append(path + [child])
"""
MINIMAX = """
def search(game):
    def value(state, sign):
        if game.is_over(state):
            return game.utility(state, game.to_move(game.start))
        values = [value(game.result(state, move), -sign) for move in game.moves(state)]
        return max(values) if sign > 0 else min(values)
    return value(game.start, 1)
"""
HELPERS = """
class Same:
    def __eq__(self, other): return self == other
    def __hash__(self): return hash((self,))
def key(item): return sorted([1, 2], key=key)
@__import__("functools").cache
def remembered(n): return remembered(n + 1)
"""
# Each takes the place of `pass` in the search.
HOGS = {
    "doubling": "while True: path += path",
    "steady": "while True: paths.append([0] * 1000)",
    "giant list": "[0] * 10**15",
    "giant text": "'x' * 2**50",
    "giant range": "list(range(10**15))",
}
RECURSIONS = {
    "recursion": "search(problem)",
    "__eq__": "Same() == Same()",
    "__hash__": "hash(Same())",
    "sorted": "key(1)",
    "cache": "remembered(0)",
}
OTHERS = {"loop": "while True: pass", "exit": "raise SystemExit", "crash": "path[99]"}
MISTAKES = {
    "stack": ("pop(0)", "pop()"),
    "reversed": ("return path", "return path[::-1]"),
    "no duplicate check": ("child not in seen", "True"),
}
SEEDED = (
    *("breadth_first", "depth_first", "uniform_cost", "a_star", "iterative_deepening"),
    *("ao_star", "minimax", "alpha_beta", "resolution", "simulated_annealing"),
)
GRAPH = {"S": ["A", "B"], "A": ["G"], "B": [], "G": []}


def written(source):
    """Return the function `search`, as if the source were a notebook's cell."""
    source = HELPERS + source
    name = f"cell_{digest(source)}.py"
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    names = {"__name__": "__main__"}
    exec(compile(source, name, "exec"), names)
    return names["search"]


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def checked(source, like=ai.breadth_first):
    report = ai.check(written(source), like=like)
    return [report.passed, report.fault, report.cause, report.score]


def checks():
    results = {"right": checked(BFS), "blank": checked("def search(problem): ...")}
    for name, change in MISTAKES.items():
        results[name] = checked(BFS.replace(*change))
    for name, line in HOGS.items():
        report = ai.check(written(BFS.replace("pass", line)), like=ai.breadth_first)
        results[name] = [report.fault, report.score, "fills the memory" in report.text]
    results["right after the hogs"] = checked(BFS)
    for name, line in (RECURSIONS | OTHERS).items():
        results[name] = checked(BFS.replace("pass", line))
    results["minimax"] = checked(MINIMAX, ai.minimax)
    results["minimax with no cuts"] = checked(MINIMAX, ai.alpha_beta)
    results["only max"] = checked(MINIMAX.replace("min(", "max("), ai.minimax)
    return results


class Endless:
    start = 0

    def is_goal(self, state):
        return False

    def successors(self, state):
        return [("on", state + 1, 1)]


class Growing(Endless):
    start = ""

    def successors(self, state):
        return [("on", state + "x" * 200_000, 1)]


class Giant(Growing):
    def successors(self, state):
        return [("on", "x" * 2**50, 1)]


def runs():
    results = {}
    run = ai.solve(ai.SlidingPuzzle("283 104 765", goal="123 804 765"), written(BFS))
    results["plain function"] = [run.actions, run.stats.expanded, sorted(run.variables(2))]
    # Its nodes are one long chain, which is then freed.
    results["deep"] = ai.solve(Endless(), ai.depth_first, max_nodes=15_000, record=False).result
    for problem in Growing(), Giant():
        run = ai.solve(problem, ai.depth_first)
        results[type(problem).__name__] = [str(run.outcome), "memory" in run.result]
    lines = {"right": "pass", "giant": HOGS["giant list"], "doubling": HOGS["doubling"]}
    for name, line in lines.items():
        source = f"def search(graph, start):\n    path = [start, *graph[start]]\n    {line}\n"
        run = ai.record(written(source + "    return len(path)"), GRAPH, "S")
        results[f"record {name}"] = [str(run.outcome), run.returned, run.own_code.ending]
    return results


def questions():
    results = {}
    for name in SEEDED:
        exercises = [ai.exercise(getattr(ai, name), student) for student in ("2026001", "李雷")]
        results[name] = digest(repr([(repr(each), each.blank, each.key) for each in exercises]))
    return results


def verdicts():
    ai.set_language("en")
    return {"checks": checks(), "runs": runs(), "questions": questions()}


if __name__ == "__main__":
    print(json.dumps(verdicts(), ensure_ascii=False))
