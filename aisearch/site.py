"""The course as a static site, which needs no Python and no network."""

import os
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import nbformat
from bs4 import BeautifulSoup
from latex2mathml.converter import convert
from nbclient.exceptions import CellExecutionError
from nbconvert import HTMLExporter
from nbconvert.preprocessors import ExecutePreprocessor
from pygments.formatters import HtmlFormatter
from tqdm import tqdm

from aisearch.core.messages import LANGUAGES, catalogue, say
from aisearch.view.assets import STATIC
from aisearch.view.export.saving import write_safely

MARK = '<meta name="generator" content="aisearch">'
FORMULA = re.compile(r"\$\$(.+?)\$\$|\$(\S(?:[^$]*\S)?)\$(?!\d)", re.DOTALL)


def write_site(folder: Path, lessons: Path, course: Path) -> int:
    """Homework always comes from the `course`, since a teacher's copy may have answers in it."""
    sources = {
        path.relative_to(root).with_suffix(".html"): path
        for root, path in notebooks(lessons, course)
    }
    if not any(len(page.parts) == 2 for page in sources):
        raise ValueError(say("site.no_lessons", folder=lessons))
    for target in (folder / page for page in (*sources, Path("index.html"))):
        if target.exists() and MARK.encode() not in target.read_bytes()[:500]:
            raise ValueError(say("site.foreign", path=target))
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        try:
            done = tqdm(
                pool.map(executed, sources.values()), say("site.progress"), len(sources), ncols=79
            )
            pages = {
                page: as_page(n, page, [*sources]) for page, n in zip(sources, done, strict=True)
            }
        finally:
            pool.shutdown(cancel_futures=True)
    pages[Path("index.html")] = front_page([*sources])
    for page, html in pages.items():
        (folder / page).parent.mkdir(parents=True, exist_ok=True)
        write_safely(folder / page, html.encode())
    return len(pages)


def notebooks(lessons: Path, course: Path) -> Iterator[tuple[Path, Path]]:
    for language in LANGUAGES:
        for path in sorted((lessons / language).glob("*.ipynb")):
            if not re.search(rb'BEGIN SOLUTION|"nbgrader"', path.read_bytes()):
                yield lessons, path
        for path in sorted((course / language / "homework").glob("*.ipynb")):
            if (lessons / path.relative_to(course)).exists():
                yield course, path


def executed(path: Path) -> Any:
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata.pop("widgets", None)  # without it, each widget is exported as its own HTML
    runner = ExecutePreprocessor(store_widget_state=False, coalesce_streams=True, timeout=600)
    runner.extra_arguments = ["--log-level=ERROR"]
    try:
        runner.preprocess(notebook, {"metadata": {"path": path.parent}})
    except CellExecutionError as error:
        raise ValueError(
            say("site.failed", path=path, error=f"{error.ename}: {error.evalue}")
        ) from None
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.outputs = [output for output in cell.outputs if output.get("text", "-").strip()]
    return notebook


def as_page(notebook: Any, page: Path, pages: list[Path]) -> str:
    exporter = HTMLExporter(template_name="basic", exclude_anchor_links=True)
    exporter.exclude_input_prompt = exporter.exclude_output_prompt = True
    body = BeautifulSoup(exporter.from_notebook_node(notebook)[0], "html.parser")
    for link in body.select('a[href$=".ipynb"]:not([href*="//"])'):
        link["href"] = address = str(link["href"]).removesuffix(".ipynb") + ".html"
        if Path(os.path.normpath(page.parent / unquote(address))) not in pages:
            link.unwrap()
    for paragraph in body.select(".text_cell_render > p"):
        if "Run ▸ Run All" in paragraph.text:  # there is nothing to run here
            paragraph.decompose()
    for cell in body.select(".text_cell_render"):
        for words in [
            s for s in cell.find_all(string=FORMULA) if not s.find_parent(["code", "pre"])
        ]:
            words.replace_with(BeautifulSoup(with_formulas(str(words)), "html.parser"))
    language, *rest = page.parts
    said, up = catalogue(language), "../" * len(rest)
    contents, others = Path(language, "index.html"), (n for n in LANGUAGES if n != language)
    links = [link_to(up, contents, "site.contents")] * (contents in pages)
    twins = (Path(other, *rest) for other in others)
    links += (link_to(up, twin, "site.language") for twin in twins if twin in pages)
    title = body.h1.text if body.h1 else page.stem
    return document(
        language,
        title,
        f"<nav>{''.join(links)}<span>{said['site.note']}</span></nav><main>{body}</main>",
    )


def link_to(up: str, page: Path, message: str) -> str:
    """In that page's own language."""
    language, address = page.parts[0], up + quote(page.as_posix())
    return f'<a href="{address}" lang="{language}">{catalogue(language)[message]}</a>'


def with_formulas(words: str) -> str:
    """As MathML, which a browser shows without MathJax."""
    parts = FORMULA.split(words)
    html = escape(parts[0])
    for block, inline, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        html += convert(block or inline, display="block" if block else "inline") + escape(after)
    return html


def front_page(pages: list[Path]) -> str:
    firsts = {
        p.parts[0]: p for p in sorted(pages, key=lambda p: (p.stem == "index", -len(p.parts)))
    }
    links = (f"<p>{link_to('', page, 'site.enter')}</p>" for _, page in sorted(firsts.items()))
    return document(
        "en", "aisearch", f'<main class="front"><h1>aisearch</h1>{"".join(links)}</main>'
    )


def document(language: str, title: str, body: str) -> str:
    style = (STATIC / "site.css").read_text(encoding="utf-8") + HtmlFormatter().get_style_defs(
        ".highlight"
    )
    return f"""<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
{MARK}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>{body}</body>
</html>
"""
