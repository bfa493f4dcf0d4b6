"""A scene must say what the run says, at every step."""

import networkx as nx
import pytest
from cases import Counting, Own, graph, numbers, random_problems

import aisearch as ai
from aisearch.view.story import story_of
from aisearch.view.tree import scene_of


def scene(run):
    return scene_of(story_of(run))


def keys(items, time, *roles):
    return [item.key for item in items if item.role_at(time) in roles]


@pytest.mark.parametrize(
    ("strategy", "options"),
    [
        (ai.breadth_first, {}),
        (ai.breadth_first, {"goal_test": "removal"}),
        (ai.breadth_first, {"max_nodes": 4}),
        (ai.depth_first, {}),
        (ai.depth_first, {"depth_limit": 3, "goal_test": "removal"}),
    ],
)
def test_tables_and_roles_agree_with_the_run(strategy, options):
    for n, problem in enumerate(random_problems(80)):
        ai.set_language("zh" if n % 2 else "en")
        run = ai.solve(problem, strategy, **options)
        made = scene(run)
        assert [frame.step for frame in made.steps] == list(range(run.stats.steps + 1))
        for frame in made.steps:
            waiting, done = run.open_table(frame.step), run.closed_table(frame.step)
            for name, table in ("open", waiting), ("closed", done):
                rows = [
                    key for key, since, until in made.tables[name] if since <= frame.time < until
                ]
                assert rows == numbers(table)
            if frame is not made.steps[-1]:
                nodes = made.layers["nodes"]
                assert keys(nodes, frame.time, "open") == sorted(numbers(waiting))
                assert keys(nodes, frame.time, "current") == numbers(done)[-1:]
        assert keys(made.layers["nodes"], frame.time, "solution") == sorted(run.solution or [])
        assert frame.counts[:3] == (run.stats.generated, run.stats.expanded, len(waiting))
        assert all(frame.text and frame.mark for frame in made.lines)


def test_one_step_goes_through_the_lectures_marks(bfs):
    lines = scene(bfs).lines
    assert "".join(frame.mark for frame in lines if frame.step == 2) == "②③③④⑤④⑤⑥⑥"


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        (
            "en",
            "Node 3 moves to CLOSED and gives nodes 8 and 9, which join the back of OPEN."
            " One repeat is dropped.",
        ),
        ("zh", "节点 3 移入 CLOSED 表，扩展出节点 8、9，放到 OPEN 表的末端。舍去 1 个重复状态。"),
    ],
)
def test_the_narration(bfs, language, sentence):
    ai.set_language(language)
    assert scene(bfs).steps[3].text == sentence


def test_a_state_searched_again_is_explained():
    run = ai.solve(graph("SA SB AC CD BD DG"), ai.depth_first, depth_limit=3)
    assert "Node 6 reaches the state of node 5 by a shorter path" in scene(run).steps[5].text


def test_badges_give_the_order_of_expansion():
    marks = scene(ai.solve(graph("SA SB AC"), ai.depth_first)).layers["marks"]
    assert [(item.key, item.shapes[-1].text) for item in marks] == [
        (1, "1"),
        (2, "2"),
        (4, "3"),
        (3, "4"),
    ]


@pytest.mark.parametrize(
    "problem",
    [
        Counting(),
        Own(0, lambda n: range(1, 30_000)),  # one huge step
        ai.GraphProblem(nx.disjoint_union(nx.complete_graph(300), nx.path_graph(1)), 0, 300),
    ],
    ids=["deep", "wide", "dense"],
)
def test_a_huge_run_gives_a_small_scene_that_says_so(problem):
    made = scene(ai.solve(problem, ai.breadth_first, max_nodes=20_000))
    assert sum(map(len, made.layers.values())) < 7_000
    assert "Too large" in made.notice
