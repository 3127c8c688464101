"""What can be wrong with a catalogue, short of a bad translation."""

import re
from collections import Counter
from collections.abc import Iterator
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog, Message

from translations.catalogues import compiled, read

# A lone % or brace counts too, since it would break the formatting of its sentence.
PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[.\d]*[a-z]|%|\{[^{}]*\}|[{}]")
UNNAMED = re.compile(r"%[.\d]*[sdfr]|\{\d*(?::[^{}]*)?\}")
# A translation may word a fact in another way: {rank:a rank} for {rank:rank}.
KIND = re.compile(r":[^{}]*\}")
# A straight quote could end the attribute that a message is written into.
MARKUP = re.compile(r'<[^<>]*>|[<>"]')
REWORDED = "cassino_site/reworded.py"


class Fault(NamedTuple):
    kind: str
    message: Message | None = None

    def __str__(self) -> str:
        if self.message is None:
            return self.kind
        place = self.message.locations[0][0] if self.message.locations else "the catalogue"
        return f"{self.kind}: {_forms(self.message.id)[0]!r} in {place}"


def faults(path: Path, source: Catalog) -> Iterator[Fault]:
    """Of the .po at this path and the .mo beside it."""
    if not path.exists():
        yield Fault("no catalogue")
        return
    catalog = read(path)
    for message in filter(lambda message: message.id, source):
        if fault := _fault_of(message, catalog.get(message.id, message.context)):
            yield Fault(fault, message)
    for message in catalog:
        if message.id and source.get(message.id, message.context) is None:
            yield Fault("no longer used", message)
    mo = path.with_suffix(".mo")
    if not mo.exists() or _contents(mo.read_bytes()) != _contents(compiled(catalog)):
        yield Fault("the .mo is out of date")


def _fault_of(english: Message, translated: Message | None) -> str | None:
    originals = _forms(english.id)
    is_ours = all(place != REWORDED for place, _line in english.locations)
    if is_ours and any(map(UNNAMED.fullmatch, PLACEHOLDER.findall(originals[-1]))):
        return "a placeholder has no name"
    if translated is None or _forms(translated.id) != originals:
        return "not in the catalogue"
    forms = _forms(translated.string or "")
    if not all(forms):
        return "not translated"
    if translated.fuzzy:
        return "fuzzy"
    # A singular may say "one" where the plural has a number, in either language.
    wanted = [_placeholders(original) for original in originals]
    least, most = set.intersection(*wanted), set.union(*wanted)
    given = [_placeholders(form) for form in forms]
    if not all(least <= one <= most for one in given) or not wanted[-1] <= given[-1]:
        return "placeholders differ"
    markup = [Counter(MARKUP.findall(original)) for original in originals]
    if any(Counter(MARKUP.findall(form)) not in markup for form in forms):
        return "HTML differs"
    return None


def _placeholders(text: str) -> set[str]:
    return {KIND.sub("}", placeholder) for placeholder in PLACEHOLDER.findall(text)}


def _forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def _contents(mo: bytes) -> tuple[str | None, dict[object, str]]:
    """Without the rest of the header, which has dates and Babel's version."""
    translations = GNUTranslations(BytesIO(mo))
    return translations.info().get("plural-forms"), vars(translations)["_catalog"] | {"": ""}
