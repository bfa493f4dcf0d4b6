"""Exercises as a question bank in Moodle's XML. Each is a question with embedded menus."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from html import escape
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from aisearch.core.messages import say
from aisearch.core.progress import Progress
from aisearch.view.export.documents import html_table
from aisearch.view.export.menu import Menu
from aisearch.view.export.paper import Paper
from aisearch.view.export.paper_parts import file_of_figure, full_rows, size_of_figure
from aisearch.view.figures.look import PIXELS, Look
from aisearch.view.scene.shapes import printable

MOST_QUESTIONS = 2_000
LONGEST_NAME = 200  # characters of a category; Moodle keeps 255
# These signs have a meaning in HTML, in an embedded answer, or to one of Moodle's filters.
SPECIAL = re.compile(r"""[&<>"'{}~#=%\\/$@\[\]]""")


def moodle_xml(questions: Sequence[Any], title: str, look: Look) -> bytes:
    """Write a category under `title` for each kind of question, with its versions in it."""
    if len(questions) > MOST_QUESTIONS:
        raise ValueError(say("exam.too_many", most=MOST_QUESTIONS))
    kinds: dict[str, list[Any]] = {}
    for number, question in enumerate(questions, 1):
        try:
            question.menus()
        except ValueError as error:
            raise ValueError(say("moodle.refused", n=number, reason=error)) from None
        kinds.setdefault(question.kind_of_question(), []).append(question)

    quiz = Element("quiz")
    names: Counter[str] = Counter()
    with Progress(len(questions), "progress.questions", every=5) as progress:
        for versions in kinds.values():
            name = versions[0].strategy_name
            names[name] += 1
            if names[name] > 1:
                name += f" ({names[name]})"
            add_category(quiz, title, name)
            for number, question in enumerate(versions, 1):
                add_question(quiz, question, f"{name} {number:03}", look)
                progress.add()
    indent(quiz)
    return bytes(tostring(quiz, encoding="UTF-8", xml_declaration=True))


def add_text(parent: Element, name: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, name, attributes)
    SubElement(element, "text").text = text
    return element


def add_category(quiz: Element, *names: str) -> None:
    """Add the entry that sends the questions after it to this category."""
    path = ["$course$", "top"]
    for name in names:
        # Moodle parts the path at each slash, and drops what looks like a tag.
        plain = printable(" ".join(name.split())).translate(str.maketrans("/<>", "／＜＞"))
        path.append(plain[:LONGEST_NAME])
    add_text(SubElement(quiz, "question", type="category"), "category", "/".join(path))


def add_question(quiz: Element, question: Any, name: str, look: Look) -> None:
    element = SubElement(quiz, "question", type="cloze")
    add_text(element, "name", name)
    asked = question.paper()._replace(task=question.task_with_menus)
    menus = "".join(f"<p>{as_html(each.label)} {embedded(each)}</p>" for each in question.menus())
    add_html(element, "questiontext", asked, paragraph(asked.task), menus, look)

    key = question.paper(key=True)
    worked = html_table(full_rows(key), as_html, ' border="1" cellpadding="4"') if key.table else ""
    worked += "".join(map(paragraph, key.lines))
    add_html(element, "generalfeedback", key, "", worked, look)
    SubElement(element, "penalty").text = "0"


def add_html(parent: Element, name: str, paper: Paper, above: str, below: str, look: Look) -> None:
    """Add a text that has the paper's figure between its two parts, and that figure's file."""
    if not paper.figure:
        add_text(parent, name, above + below, format="html")
        return
    inches, _ = size_of_figure(paper)
    description = escape(say("board.picture"))
    picture = f'<img src="@@PLUGINFILE@@/{name}.png" alt="{description}"'
    picture += f' width="{round(inches * PIXELS)}" class="img-fluid">'
    element = add_text(parent, name, f"{above}<p>{picture}</p>{below}", format="html")
    file = SubElement(element, "file", name=f"{name}.png", path="/", encoding="base64")
    file.text = b64encode(file_of_figure(paper, ".png", look)).decode()


def paragraph(words: str) -> str:
    return "<p>" + "<br>".join(map(as_html, words.split("\n"))) + "</p>"


def as_html(words: str) -> str:
    """Write each special sign by its number, so that it stays text."""
    return SPECIAL.sub(lambda sign: f"&#{ord(sign[0])};", printable(words))


def embedded(menu: Menu) -> str:
    """Write a menu in the syntax of embedded answers, as in {1:MULTICHOICE:A~=B~C}."""
    choices = menu.choices if len(menu.choices) > 1 else [*menu.choices, "-"]  # Moodle needs two
    written = []
    for choice in choices:
        # The importer decodes an answer once, and what it gets is then shown as HTML.
        text = as_html(choice if choice.strip() else repr(choice)).replace("&", "&amp;")
        written.append(f"={text}" if choice in menu.right else text)
    return f"{{{menu.weight}:MULTICHOICE:{'~'.join(written)}}}"
