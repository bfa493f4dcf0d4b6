"""The manual hangs together. Its examples run as doctests."""

import re
from pathlib import Path

import pytest

import aisearch as ai

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_its_links_lead_somewhere(page):
    for name, anchor in re.findall(r"]\(([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@pytest.mark.parametrize("page", ["docs/api.md", "docs/zh/api.md"])
def test_the_api_lists_every_public_name(page):
    listed = re.findall(r"`(\w+)`", text_of(page).partition("|")[2])
    assert sorted(listed) == sorted(ai.__all__)


def test_both_readmes_link_to_the_same_pages():
    english, chinese = (
        re.findall(r"]\((?:docs|notebooks)/(?:\w\w/)?(.*?)\)", text_of(name))
        for name in ("README.md", "README.zh-CN.md")
    )
    assert english == chinese
