import ast
import re
from itertools import product
from pathlib import Path
from string import Formatter
from types import SimpleNamespace
from typing import get_args

import pytest

import aisearch as ai
from aisearch.core.families import FAMILIES
from aisearch.core.games.tree import ORDERS
from aisearch.core.messages import catalogue, get_language
from aisearch.core.path.child_order import CHILDREN
from aisearch.core.path.rules import DUPLICATE_CHECKS
from aisearch.core.solve import with_defaults
from aisearch.core.table_info import TABLES, TIES
from aisearch.homework.by_hand.proof import LineFault
from aisearch.homework.by_hand.trace_mistakes import OTHER
from aisearch.homework.code import causes
from aisearch.homework.code.search_trial import FAULTS
from aisearch.homework.exercises.local import Children
from aisearch.homework.exercises.selection import Selection
from aisearch.strategies.catalog import all_strategies
from aisearch.strategies.description import info_of, steps_of
from aisearch.strategies.options import GOAL_TESTS
from aisearch.strategies.resolution import CONTROLS
from aisearch.view.scene.flowchart import flowchart, numbered_steps
from aisearch.view.widgets.strategy_form import option_choices

PACKAGE = Path(ai.__file__).parent


def fields(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name}


def test_both_languages_have_the_same_messages_with_the_same_blanks():
    english, chinese = (
        {key: fields(text) for key, text in catalogue(language).items() if not key.endswith("_one")}
        for language in ("en", "zh")
    )
    assert english == chinese


def tree_of(name):
    return ast.parse((PACKAGE / name).read_text(encoding="utf-8"))


CODE = [node for path in PACKAGE.rglob("*.py") for node in ast.walk(tree_of(path))]
WORDS = {node.value for node in CODE if isinstance(node, ast.Constant) and type(node.value) is str}
TEMPLATE = (PACKAGE / "view/static/player.html").read_text(encoding="utf-8")
WORDS |= {*re.findall(r"say\(.([\w.]+).\)", TEMPLATE)}
WORDS |= {f"player.{name}" for name in re.findall(r'button\("(\w+)"[,)]', TEMPLATE)}
FIRST_PARTS = [node.values[0] for node in CODE if isinstance(node, ast.JoinedStr)]
HEADS = tuple(p.value for p in FIRST_PARTS if isinstance(p, ast.Constant) and "." in p.value)
HEADS += ("player.show_", *re.findall(r"say\(.(\w+\.). ~", TEMPLATE))
# The pages of grading are templates, and those of the live course name their words in scripts.
GRADING = (PACKAGE / "homework/grading/static/pages.html").read_text(encoding="utf-8")
WORDS |= set(re.findall(r"""say\(["']([\w.]+)""", GRADING))
for script in PACKAGE.glob("site/live/static/*/*.js"):
    keys = re.findall(
        r'(?:say\(|button\(|link\(|restart\(|restart: )"(\w+)"', script.read_text("utf-8")
    )
    WORDS |= {f"live_page.{key}" for key in keys}
SECTIONS = {key.partition(".")[0] for key in catalogue("en")}


def test_every_message_that_the_code_names_exists():
    named = {
        w for w in WORDS if re.fullmatch(r"\w+\.\w*[a-z\d]", w) and w.split(".")[0] in SECTIONS
    }
    assert len(named) > 500
    assert named - set(catalogue("en")) - set(HEADS) == {"site.css", "player.html"}  # files


def test_every_message_can_be_named_by_the_code():
    keys = (key.removesuffix("_one") for key in catalogue("en"))
    by_name = ("strategy.", "explore.", "move.", "compass.", "heading.")  # which `named` looks up
    assert [key for key in keys if key not in WORDS and not key.startswith(HEADS + by_name)] == []


def members(alias):
    """The words of a `Literal`, without the one that stands for none."""
    return set(get_args(alias)) - {""}


def each(pattern, *choices):
    return [pattern.format(*words) for words in product(*choices)]


# A plain function's own outcomes have their words from its run.
OUTCOMES = [outcome.value for outcome in ai.Outcome if outcome not in ("error", "finished")]
NAMES = [strategy.__name__ for strategy in all_strategies()]
# The keys that the code puts together, each over all the values that its parts can have.
COMPUTED = [
    *each("compare.{}", ai.Outcome),
    *each("grade.{}_{}", ["cell", "check"], ["time", "memory", "ended"]),
    *each("grade.note_{}", ["damaged", "too_large", "other_archive"]),
    *each("cause.{}", members(causes.SearchCause)),
    *each("game_cause.{}", members(causes.GameCause)),
    *each("playout_cause.{}", members(causes.PlayoutCause)),
    *each("operator.{}", members(causes.OperatorFault)),
    *each("rules.{}", members(causes.RulesCause)),
    *each("written.{}", members(LineFault)),
    *each("fault.{}", FAULTS),
    *each("quiz.not_{}", Selection._fields),
    *each(
        "slip.{}",
        [name for info in map(info_of, all_strategies()) for name, _ in info.mistaken_for],
    ),
    *each("slip.{}", {*OTHER} - {"goal_test"}),
    *each("{}.test_on_{}", ["slip", "cause", "sheet"], GOAL_TESTS),
    *each("quiz.not_{}", Children._fields),
    *each("strategy.{}", NAMES),
    *each("sheet.{}", [s.__name__ for s in all_strategies() if info_of(s).exercise == "trace"]),
    *each("{}.{}", ["lacks", "family_of", "brief"], FAMILIES),
    *each("too_large.{}", ["game", "logic"]),
    *each("{}.{}", ["compare", "step"], OUTCOMES),
    *each("{}.{}", ["summary", "and_or"], OUTCOMES),
    *each("{}{}", ["reduce.end_", "logic.brief_"], OUTCOMES),
    *each("{}{}", ["local.", "walk.end_"], {*OUTCOMES} - {"cutoff"}),
    *each("{}{}", ["option.ties_", "predict.ties_", "sheet.ties_", "explore."], TIES),
    *each("{}{}", ["option.control_", "rule.pick_"], CONTROLS),
    *each("option.order_{}", [*ORDERS, "given"]),
    *each("option.{}", ["heuristic", "evaluate", "evaluate_given", "order", "restarts_1"]),
    *each("explore.{}", option_choices(ai.TicTacToe())),
    *each("table.{}", {t.message or t.name for tables in TABLES.values() for t in tables}),
]


def test_every_message_that_the_code_puts_together_exists():
    assert len(COMPUTED) > 250
    assert set(COMPUTED) - set(catalogue("en")) == set()


@pytest.mark.parametrize("strategy", all_strategies(), ids=NAMES)
def test_the_steps_and_the_flowchart_have_words_under_every_option(strategy):
    defaults = with_defaults(strategy, {})
    choices = {"goal_test": GOAL_TESTS, "control": [*CONTROLS], "depth_limit": [None, 2]}
    choices |= {name: [True, False] for name in defaults if isinstance(defaults[name], bool)}
    choices |= {"check_duplicates": DUPLICATE_CHECKS, "children": CHILDREN, "start": [None, 1]}
    choices = {name: values for name, values in choices.items() if name in defaults}
    for values in product(*choices.values()):
        options = defaults | dict(zip(choices, values, strict=True))
        steps = steps_of(SimpleNamespace(strategy=strategy, options=options, problem=None))
        assert all(numbered_steps(steps).values())
        assert {box.key for box in steps.boxes} <= {item.key for item in flowchart(steps)}


@pytest.mark.parametrize("name", ["zh", "ZH", "zh-CN", "zh_CN"])
def test_names_of_a_language(name):
    ai.set_language(name)
    assert get_language() == "zh"


def test_an_unknown_language():
    with pytest.raises(ValueError, match="en, zh"):
        ai.set_language("fr")
