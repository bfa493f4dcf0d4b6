"""A whole exam in each format, and a question bank for Moodle."""

import base64
import html
import re
from xml.etree import ElementTree

import docx
import networkx as nx
import openpyxl
import pytest
from bs4 import BeautifulSoup

import aisearch as ai
from aisearch.homework.exercises.create import with_exercises
from aisearch.view.export.documents import exam_pages
from aisearch.view.export.exam import exam_of, questions_in, shares_of

TITLE = "Final <b> 50% & more"
WORDING = "A lorry drives from S to G."


def questions():
    return [
        ai.exercise(ai.a_star, "1", points=20, task=WORDING),
        ai.exercise(ai.alpha_beta, points=7.5, fixed=True),
        ("Why is A* optimal?", 10, "Because h never overestimates."),
        "比较两种策略。（5分）",
    ]


def text_of(path):
    if path.suffix == ".docx":
        file = docx.Document(path)
        cells = [cell.text for table in file.tables for row in table.rows for cell in row.cells]
        return "\n".join([paragraph.text for paragraph in file.paragraphs] + cells)
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".tex":
        return re.sub(r"[{}\\]", "", text.replace(r"\mbox{}\newline{}", "\n"))
    return BeautifulSoup(text, "html.parser").body.get_text("\n")


@pytest.mark.parametrize("suffix", [".html", ".docx", ".tex"])
def test_a_paper_has_its_front_and_its_key_a_scheme_that_adds_up(tmp_path, suffix):
    ai.save(questions(), tmp_path / f"paper{suffix}", title=TITLE)
    paper = text_of(tmp_path / f"paper{suffix}")
    for words in TITLE, "Name: __", "Id: __", "42.5", "4. (5 points) 比较两种策略。":
        assert words in paper
    assert f"1. (20 points) {WORDING}\nRules: A*" in paper
    assert "overestimates" not in paper
    assert "Marking scheme" not in paper

    ai.save(questions(), tmp_path / f"key{suffix}", title=TITLE, key=True)
    key = text_of(tmp_path / f"key{suffix}")
    assert "Because h never overestimates." in key
    schemes = [re.findall(r"•.*: ([\d.]+) point", part) for part in key.split("Marking scheme")[1:]]
    assert [sum(map(float, scheme)) for scheme in schemes] == [20, 7.5, 10, 5]


def test_each_page_has_its_number(tmp_path):
    pages = exam_pages(exam_of(questions_in(questions() * 2), TITLE, key=False))
    assert len(pages) > 1
    for number, page in enumerate(pages, 1):
        assert f"Page {number} of {len(pages)}" in repr(page[-1][0].shapes)
    ai.save(questions(), tmp_path / "a.docx")
    footer = docx.Document(tmp_path / "a.docx").sections[0].footer._element
    assert footer.xpath(".//w:fldSimple/@w:instr") == ["PAGE", "NUMPAGES"]
    for name, start in ("a.pdf", b"%PDF"), ("a.png", b"\x89PNG"):
        ai.save(questions()[1:], tmp_path / name, title=TITLE)
        assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize("weights", [[1], [1, 1], [1, 1, 1], [3, 1, 1], [4, 1], [1, 1, 1, 1]])
def test_any_points_are_shared_out_whole(weights):
    for points in [tenths / 10 for tenths in range(1, 300)] + [0.01, 10 / 3, 1000]:
        shares = shares_of(points, weights)
        assert sum(shares) == pytest.approx(points, abs=1e-6)
        assert min(shares) > 0


def test_sheets_vary_only_what_is_not_fixed(tmp_path):
    students = [f"202600{number}" for number in range(6)]
    printed = ai.sheets(students, questions(), tmp_path, seed=1, title=TITLE)
    header, *rows = openpyxl.load_workbook(printed.spreadsheet).active.values
    assert header[3] == "Question 2 (7.5 points)"
    assert [len({row[column] for row in rows}) for column in range(2, 6)] == [6, 1, 1, 1]
    assert rows[0][2] == "\n".join(ai.exercise(ai.a_star, students[0], 1).answers())
    assert rows[0][3] == "\n".join(ai.exercise(ai.alpha_beta).answers())


@pytest.mark.parametrize(
    ("given", "name", "message"),
    [
        ([], "a.pdf", "at least one"),
        ([ai.a_star], "a.pdf", "Question 1 is a function"),
        ([("Why?", -1)], "a.pdf", "points must be"),
        ([("Why?", "5")], "a.pdf", "points must be"),
        ([" "], "a.pdf", "needs some words"),
        (["Why?"] * 101, "a.pdf", "at most 100"),
        (["Why?"], "a.gif", r"\.docx"),
        (["Why?"], "a.xml", "Question 1 cannot go into a quiz: it is in words"),
        ([ai.exercise(ai.resolution)], "a.xml", "many right refutations"),
    ],
)
def test_what_is_refused(tmp_path, given, name, message):
    with pytest.raises((ValueError, TypeError), match=message):
        ai.save(given, tmp_path / name)
    assert not list(tmp_path.iterdir())


def menus_in(question):
    """As Moodle reads them: it parts at ~ and }, and decodes each answer before it shows it."""
    text = question.findtext("questiontext/text")
    menus = []
    for label, inside in re.findall(r"<p>([^<]*) \{\d+:MULTICHOICE:([^}]*)\}</p>", text):
        assert not re.search(r"(?<!&amp;)#|\\|(^|~)%", inside)  # a feedback, an escape or a share
        choices = {}
        for choice in inside.split("~"):
            shown = BeautifulSoup(
                f"<p>{html.unescape(choice.removeprefix('='))}", "html.parser"
            ).text
            assert shown not in choices
            choices[shown] = choice.startswith("=")
        assert len(choices) > 1
        menus.append((html.unescape(label), [choice for choice in choices if choices[choice]]))
    assert text.count("{") == len(menus)
    return menus


def answer_from(exercise, menus):
    """What a student would write who had chosen the right entry of each menu."""
    right = [chosen[0] for _, chosen in menus]

    def with_yes(pattern):
        return [re.search(pattern, label)[1] for label, chosen in menus if chosen == ["yes"]]

    fields = getattr(exercise.key, "_fields", None)
    if fields is None:
        assert float(right[-1]) == exercise.run.cost
        return right[:-1]
    if "skipped" in fields:
        return [right[0], with_yes(r"Leaf (\S+)")]
    if "expanded" in fields:
        expanded = [chosen[0] for label, chosen in menus if label.startswith("Expansion")]
        return [expanded, [expanded[0], *with_yes(r"(\S+) is in")], right[-1]]
    if "accepted" in fields:
        return [with_yes(r"Move (\d)"), right[-1]]
    if "shares" in fields:
        return [right[:4], right[4:8], right[8:]]
    if "ucb1" in fields:
        return [right[:4], *right[4:]]
    return right


@pytest.mark.sweep(every=2)
@pytest.mark.parametrize("name", sorted(with_exercises().keys() - {"resolution"}))
def test_the_right_entries_of_the_menus_pass_the_check(tmp_path, name):
    exercise = ai.exercise(getattr(ai, name), "2026001")
    ai.save(exercise, tmp_path / "quiz.xml")
    _category, question = ElementTree.parse(tmp_path / "quiz.xml").getroot()
    assert exercise.check(answer_from(exercise, menus_in(question))).passed
    for part in "questiontext", "generalfeedback":
        file = question.find(f"{part}/file")
        assert f"@@PLUGINFILE@@/{file.get('name')}" in question.findtext(f"{part}/text")
        assert base64.b64decode(file.text).startswith(b"\x89PNG")


def test_versions_share_a_category_and_other_questions_do_not(tmp_path):
    bank = []
    for student in "12":
        bank.append(ai.exercise(ai.greedy, student, problem=ai.examples.romania()))
        bank.append(ai.exercise(ai.greedy, student))
    ai.save(bank, tmp_path / "quiz.xml", title="Week 3/4")
    quiz = ElementTree.parse(tmp_path / "quiz.xml").getroot()
    assert [each.get("type") for each in quiz] == ["category", "cloze", "cloze"] * 2
    name = f"$course$/top/Week 3／4/{bank[0].strategy_name}"
    assert [each.text for each in quiz.findall("*/category/text")] == [name, f"{name} (2)"]


ODD_NAMES = ["a}b", "<x>", "50%", "=y", "%50%z", "p~q#r", "&amp;", "c\\", "{1:SA:=a}", "]]>", "张"]


def test_names_stay_text(tmp_path):
    problem = ai.GraphProblem(nx.path_graph(ODD_NAMES, nx.DiGraph), ODD_NAMES[0], ODD_NAMES[-1])
    exercise = ai.exercise(ai.uniform_cost, problem=problem, task="<script>{1:SA:=a}")
    ai.save([exercise], tmp_path / "quiz.xml")
    _category, question = ElementTree.parse(tmp_path / "quiz.xml").getroot()
    assert [chosen for _, chosen in menus_in(question)[:-1]] == [[name] for name in ODD_NAMES]
    for part in "questiontext", "generalfeedback":
        assert not BeautifulSoup(question.findtext(f"{part}/text"), "html.parser").select(
            "x, script"
        )
