"""A language with no Latin letters, so that any on a page are text that was never marked."""

import re
import string
from html.parser import HTMLParser
from typing import NamedTuple

from babel.messages import Catalog
from django.utils import dates, translation

from game.names import COMPUTER_NAMES
from tests.languages.formats.qps.formats import DECIMAL_SEPARATOR
from translations.catalogues import compiled
from translations.extraction import extracted

CODE = "qps"
HEADERS = {"Accept-Language": CODE}
# People and rooms are named in a third alphabet.
NAMES = ["Δάφνη", "Λήδα", "Ξένια", "Θάλεια", "Φοίβη"]

_CYRILLIC = "".join(map(chr, range(0x430, 0x430 + 26)))
_LETTERS = str.maketrans(string.ascii_letters, _CYRILLIC + _CYRILLIC.upper())
_KEPT = re.compile(r"(%(?:\(\w+\))?[.\d]*[a-z%]|\{[^{}]*\}|<[^<>]*>|&\w+;|[AJQK][♠♥♦♣])")
_GREEK = re.compile("[\u0386-\u03ce]+")
_IN_NO_LANGUAGE = re.compile(
    rf"""
    \b(?:Cassino|{"|".join(COMPUTER_NAMES)})\b
    | \w+@example\.org  # an address of mail
    | (?:https?://|testserver)\S+ | \b[0-9a-f]{{8,}}\b  # links, seals and cuts
    | \b[AJQK](?:[♠♥♦♣]|\b)  # cards
    | \b[A-Z0-9]{{3}}\ ?[A-Z0-9]{{3}}\b  # a room's code
    """,
    re.VERBOSE,
)
_WORDED_ATTRIBUTES = {"alt", "hx-confirm", "label", "placeholder", "title"} | {
    f"aria-{name}" for name in ("description", "label", "roledescription", "valuetext")
}
_WORDED_META = {"description", "og:description", "og:title"}
# A script's data is in lower case, or in the notation. Its messages begin as sentences do.
_SENTENCE = re.compile(r"(?:^|\s)[A-Z][a-z]+\b")
_SCRIPTS_PLACEHOLDER = re.compile(r"\{\w+\}")
_VOID = {"br", "hr", "img", "input", "link", "meta"}
_NOT_TEXT = {"code", "kbd", "script", "style"}
# These can hold no element, so a name in them can't be set apart.
_PLAIN = {"option", "textarea", "title"}


def garbled(text):
    parts = _KEPT.split(text)
    parts[::2] = (part.translate(_LETTERS) for part in parts[::2])
    return "".join(parts)


def write_catalogue(folder):
    catalog = Catalog("en", fuzzy=False)
    for message in filter(lambda message: message.id, extracted()):
        forms = tuple(map(garbled, message.id)) if message.pluralizable else garbled(message.id)
        catalog.add(message.id, forms, context=message.context)
    with translation.override(None):
        for names in (dates.MONTHS, dates.MONTHS_3, dates.WEEKDAYS, dates.WEEKDAYS_ABBR):
            for name in map(str, names.values()):
                catalog.add(name, garbled(name))
        for name in map(str, dates.MONTHS_AP.values()):
            catalog.add(name, garbled(name), context="abbrev. month")
    path = folder / CODE / "LC_MESSAGES" / "django.mo"
    path.parent.mkdir(parents=True)
    path.write_bytes(compiled(catalog))


class _Element(NamedTuple):
    tag: str
    is_protected: bool
    has_language: bool


class Reader(HTMLParser):
    """Collects what is wrong with some HTML in the pseudo-language."""

    def __init__(self, markup):
        super().__init__()
        self.faults, self._open = set(), []
        self.feed(markup)
        self.close()

    def handle_starttag(self, tag, attrs):
        attrs = {name: value or "" for name, value in attrs}
        is_protected = attrs.get("translate") == "no" or self._is_protected
        if "chip" in attrs.get("class", "").split() and not is_protected:
            self.faults.add("a browser could translate a chip")
        is_worded_meta = (attrs.get("name") or attrs.get("property")) in _WORDED_META
        for name, value in attrs.items():
            if name in _WORDED_ATTRIBUTES or (name == "content" and is_worded_meta):
                self._read(value)
            elif name.startswith("data-") and _SENTENCE.search(_IN_NO_LANGUAGE.sub("", value)):
                self.faults.add(f"unmarked text in {name}: {value}")
            elif DECIMAL_SEPARATOR in value and not set(value) & set(_CYRILLIC):
                self.faults.add(f"a localised number in <{tag} {name}>")
        if tag not in _VOID:
            has_language = tag != "html" and "lang" in attrs
            self._open.append(_Element(tag, is_protected, has_language))

    def handle_endtag(self, tag):
        while any(one.tag == tag for one in self._open) and self._open.pop().tag != tag:
            pass

    def handle_data(self, data):
        tags = {one.tag for one in self._open}
        if tags & _NOT_TEXT or any(one.has_language for one in self._open):
            return
        self._read(_SCRIPTS_PLACEHOLDER.sub("", data) if "template" in tags else data)
        if _GREEK.search(data) and not self._is_protected and not tags & _PLAIN:
            self.faults.add(f"a browser could translate a name: {ungarbled(data)}")

    @property
    def _is_protected(self):
        return bool(self._open) and self._open[-1].is_protected

    def _read(self, text):
        if words := re.findall("[A-Za-z]{2,}", _IN_NO_LANGUAGE.sub("", text)):
            self.faults.add(f"unmarked text: {' '.join(words)}")


def ungarbled(text):
    return " ".join(text.translate({new: old for old, new in _LETTERS.items()}).split())
