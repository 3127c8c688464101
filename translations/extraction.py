"""Finds the messages that are marked in Python, templates and mail, and those of the lessons."""

import re
import tomllib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[1]
SOURCES = (
    "accounts/**/*.py",
    "cassino_site/**/*.py",
    "game/**/*.py",
    "game/lessons/*.toml",
    "templates/**/*.html",
    "templates/**/*.txt",
)
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_noop": DEFAULT_KEYWORDS["gettext"],
    "ngettext_noop": DEFAULT_KEYWORDS["ngettext"],
    **{
        f"{name}_lazy": DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
    },
}
COMMENT_TAG = "Translators:"


class Found(NamedTuple):
    message: str | tuple[str, ...]
    comments: list[str]
    context: str | None = None


def extracted(root: Path = ROOT) -> Catalog:
    """Every message, untranslated, in the order of the files."""
    catalog = Catalog()
    for path in sorted({path for pattern in SOURCES for path in root.glob(pattern)}):
        # Without line numbers, moving code about doesn't change the catalogues.
        place = (path.relative_to(root).as_posix(), 0)
        for message, comments, context in _found_in(path):
            catalog.add(message, locations=[place], auto_comments=comments, context=context)
    return catalog


def _found_in(path: Path) -> Iterator[Found]:
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".toml":
        return _in_lessons(text)
    if path.suffix == ".py":
        return _in_python(text) if "gettext" in text else iter(())
    # Django rewrites a template as calls of gettext, but indented as Python would refuse.
    return _in_python(re.sub(r"(?m)^[ \t]+", "", templatize(text, origin=str(path))))


def _in_python(source: str) -> Iterator[Found]:
    file = BytesIO(source.encode())
    for _, message, comments, context in extract(
        "python", file, KEYWORDS, [COMMENT_TAG], strip_comment_tags=True
    ):
        yield Found(message, comments, context)


def _in_lessons(source: str) -> Iterator[Found]:
    for lesson in tomllib.loads(source).values():
        yield Found(lesson["title"], ["A lesson's title."])
        for number, step in enumerate(lesson["steps"], start=1):
            replies = step.get("replies", {}).values()
            for text in (step["task"], step["otherwise"], *replies, step["praise"]):
                yield Found(text, [f"Step {number} of the lesson “{lesson['title']}”."])
