import re
from pathlib import Path
from string import Formatter

import pytest

import aisearch as ai
from aisearch.core.messages import catalogue, get_language


def fields(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name}


def test_both_languages_have_the_same_messages_with_the_same_blanks():
    english, chinese = (
        {key: fields(text) for key, text in catalogue(language).items() if not key.endswith("_one")}
        for language in ("en", "zh")
    )
    assert english == chinese


def test_every_message_that_the_code_names_exists():
    code = "".join(p.read_text(encoding="utf-8") for p in Path(ai.__file__).parent.rglob("*.py"))
    named = set(re.findall(r'say\(\s*"(\w+\.\w+)"', code))
    assert len(named) > 50
    assert named - set(catalogue("en")) == set()


@pytest.mark.parametrize("name", ["zh", "ZH", "zh-CN", "zh_CN"])
def test_names_of_a_language(name):
    ai.set_language(name)
    assert get_language() == "zh"


def test_an_unknown_language():
    with pytest.raises(ValueError, match="en, zh"):
        ai.set_language("fr")
