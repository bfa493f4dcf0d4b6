"""Turning an executed notebook into a page of the site."""

import re
from copy import deepcopy
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup
from latex2mathml.converter import convert
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter

from aisearch.core.messages import LANGUAGES, catalogue
from aisearch.site.links import Links
from aisearch.site.live.contents import live_address
from aisearch.view.html import assets
from aisearch.view.html.tags import document
from aisearch.view.widgets.saved_copy import WIDGET

MARK = '<meta name="generator" content="aisearch">'
FORMULA = re.compile(
    r"\$\$(.+?)\$\$"  # one on a line of its own
    r"|\$(\S(?:[^$]*\S)?)\$(?!\d)",  # one within a line, but not prices such as $5 or $6
    re.DOTALL,
)
# The address of a picture that is attached to a cell, in brackets or in quotes.
ATTACHMENT = re.compile(r"""(?<=[("'])attachment:(?P<name>[^)"'\n]+?)(?= *[)"'])""")


def as_page(notebook: Any, page: Path, links: Links, live: bool) -> str:
    """Return the whole HTML of an executed notebook's page. `live` links it to the live course."""
    language = page.parts[0]
    notebook = deepcopy(notebook)
    prepare_cells(notebook, language)
    body = exported(notebook)
    links.mend(body, page)
    remove_needless_parts(body)
    typeset_formulas(body)
    title = body.h1.text if body.h1 else page.stem
    menu = menu_of(page, links, live)
    return site_page(language, title, f"<nav>{menu}</nav><main>{body}</main>")


def prepare_cells(notebook: Any, language: str) -> None:
    """Put attached pictures into the text, and a note in place of each plain ipywidgets control."""
    needs_kernel = catalogue(language)["player.needs_kernel"]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = with_attachments(cell.source, cell.get("attachments", {}))
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            if data.keys() == {WIDGET, "text/plain"}:  # our own widgets have HTML too
                data["text/html"] = f"<i>{needs_kernel}</i>"


def exported(notebook: Any) -> BeautifulSoup:
    exporter = HTMLExporter(template_name="basic", exclude_anchor_links=True)
    exporter.exclude_input_prompt = True
    exporter.exclude_output_prompt = True
    html, _resources = exporter.from_notebook_node(notebook)
    return BeautifulSoup(html, "html.parser")


def remove_needless_parts(body: BeautifulSoup) -> None:
    for picture in body.select(".ais-without-frame"):  # here the frames always work
        picture.decompose()
    for paragraph in body.select(".text_cell_render > p"):
        if "Run ▸ Run All" in paragraph.text:  # there is nothing to run here
            paragraph.decompose()


def typeset_formulas(body: BeautifulSoup) -> None:
    for cell in body.select(".text_cell_render"):
        for words in cell.find_all(string=FORMULA):
            if not words.find_parent(["code", "pre"]):
                html = with_formulas(str(words))
                words.replace_with(BeautifulSoup(html, "html.parser"))


def menu_of(page: Path, links: Links, live: bool) -> str:
    """Write the links to the contents and to the other languages, and how to run the code."""
    language, *rest = page.parts
    to_top = "../" * len(rest)
    items = []
    contents = Path(language, "index.html")
    if contents in links.pages:
        items.append(link_to(to_top, contents, "site.contents"))
    for other_language in LANGUAGES:
        translation = Path(other_language, *rest)
        if other_language != language and translation in links.pages:
            items.append(link_to(to_top, translation, "site.language"))
    words = catalogue(language)
    if live:
        address = to_top + live_address(page)
        items.append(f'<a class="live" href="{address}">{words["site.run_live"]}</a>')
    else:
        items.append(f"<span>{words['site.note']}</span>")
    return "".join(items)


def with_attachments(source: str, attachments: dict[str, dict[str, str]]) -> str:
    """Return the text with attached pictures as data URLs. A missing one becomes a broken link."""

    def address(found: re.Match[str]) -> str:
        name = found["name"]
        by_media_type = attachments.get(unquote(name)) or attachments.get(name)
        if not by_media_type:
            return name
        media_type, encoded = next(iter(by_media_type.items()))
        in_one_line = "".join(encoded.split())
        return f"data:{media_type};base64,{in_one_line}"

    return ATTACHMENT.sub(address, source)


def link_to(to_top: str, page: Path, message: str) -> str:
    """Return an HTML link to the page, with its text in the language of that page."""
    language = page.parts[0]
    address = to_top + quote(page.as_posix())
    return f'<a href="{address}" lang="{language}">{catalogue(language)[message]}</a>'


def with_formulas(words: str) -> str:
    """Return the text as HTML, with its formulas in MathML, so that MathJax is not needed."""
    html = ""
    done = 0  # characters
    for found in FORMULA.finditer(words):
        html += escape(words[done : found.start()])
        block, inline = found.groups()
        if block:
            html += convert(block, display="block")
        else:
            html += convert(inline, display="inline")
        done = found.end()
    return html + escape(words[done:])


def front_page(pages: list[Path]) -> str:
    """Write the page that leads into each language: to its index, or else to a lesson."""
    best_last = sorted(pages, key=lambda page: (page.stem == "index", -len(page.parts)))
    # Of each language's pages, the dict keeps the last.
    entrances = {page.parts[0]: page for page in best_last}
    links = ""
    for language in sorted(entrances):
        link = link_to("", entrances[language], "site.enter")
        links += f"<p>{link}</p>"
    return site_page("en", "aisearch", f'<main class="front"><h1>aisearch</h1>{links}</main>')


def site_page(language: str, title: str, body: str) -> str:
    style = assets.read("site.css") + HtmlFormatter().get_style_defs(".highlight")
    return document(language, title, style, f"<body>{body}</body>", head=f"\n{MARK}")
