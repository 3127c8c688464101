"""The oldest browsers that we support can't be run in tests, so look for what they lack."""

import re
from pathlib import Path

import pytest

STATIC = Path(__file__).parents[2] / "static"
TOO_NEW = {
    "css": r"light-dark\(|color-mix\(|@scope|@starting-style|\(width [<>]|^\s*&|\d+r?lh\b",
    "js": r"\.toSorted\(|\.toReversed\(|\.groupBy\(|withResolvers|checkVisibility|\(\?<[=!]",
}


@pytest.mark.parametrize("kind", TOO_NEW)
def test_nothing_needs_more_than_safari_16_chrome_110_or_firefox_121(kind):
    sources = {path.name: path.read_text() for path in STATIC.rglob(f"*.{kind}")}
    assert len(sources) > 20
    assert [name for name, text in sources.items() if re.search(TOO_NEW[kind], text, re.M)] == []
