"""What people may call themselves, as a username or as a guest at a shared table."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from confusable_homoglyphs.confusables import confusables_data
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

COMPUTER_NAMES = ("Mina", "Otto", "Pia")
MAX_NAME_LENGTH = 30
MAX_TITLE_LENGTH = 40
# A phone's keyboard curls them unasked.
APOSTROPHES = "'`\u2018\u2019"

# Stored for a guest who gave no name, and before the id of a user whose name staff have cleared.
# Nobody can choose them, so they serve as codes, which `shown_name` puts in the reader's language.
GUEST, CLEARED = "Guest", "Player"
_GIVEN_BY_THE_SITE = re.compile(rf"(?:{GUEST}|({CLEARED})(?= ))((?: [0-9]+)*)")

# With what Catalan, Japanese, Hebrew, Armenian, Tibetan and Amharic write within a name.
_PUNCTUATION = " .-_·・\u30a0\u3007\u05be\u05f3\u05f4\u055a\u0f0b\u1361" + APOSTROPHES
# Letters and digits of any script, and the marks that many scripts can't be written without.
_CATEGORIES = ("L", "M", "Nd")
# These shape the letters beside them, as in Persian or Sinhala. They never tell two names apart.
_SHAPING = re.compile("[\u200c\u200d\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Unicode counts these as letters or marks, but they print as nothing.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u3164\uffa0]")
# Marks of direction and of word breaks, which keyboards and pasting add unseen.
_STRAY = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u2060\ufeff]")
_HYPHENS = re.compile("[\u2010\u2013]")


class _Reserved(NamedTuple):
    """One language's words that a name must not pass for."""

    seat_labels: tuple[str, ...]
    staff_titles: tuple[str, ...]
    site_labels: tuple[str, ...]
    qualifiers: tuple[str, ...]


def shown_name(stored: str) -> str:
    given = _GIVEN_BY_THE_SITE.fullmatch(stored)
    if given is None:
        return stored
    number = {"number": given[2].strip()}
    if given[1]:
        return _("Player %(number)s") % number
    return _("Guest %(number)s") % number if given[2] else _("Guest")


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", _STRAY.sub("", name)).split())


def tidy_title(text: str) -> str:
    """For the name of a room or of a set of rules, which may hold anything that prints."""
    title = tidy_name(text)
    if not _SHAPING.sub("", title).isprintable():
        raise ValidationError(_("This name can hold only characters that print."))
    if len(title) > MAX_TITLE_LENGTH:
        too_long = _("A name can have at most %(limit)d characters.")
        raise ValidationError(too_long, params={"limit": MAX_TITLE_LENGTH})
    return title


def name_key(name: str) -> str:
    """The same for spellings that differ only in case, spacing, shaping or style of punctuation."""
    plain = tidy_name(_SHAPING.sub("", name)).casefold()
    return _HYPHENS.sub("-", re.sub(f"[{APOSTROPHES}]", "'", plain))


def validate_name(name: str) -> None:
    """For a name that a visitor is choosing. Stored names are never checked again."""
    validate_staff_name(name)
    for words in _reserved_words():
        titles = _any_of(words.staff_titles)
        has_title = any(re.fullmatch(titles, _bare(word)) for word in name.split())
        labels = (*words.staff_titles, *words.site_labels)
        if has_title or _passes_for(labels, words.qualifiers, name, number=r"\d*"):
            raise _reserved()


def validate_staff_name(name: str) -> None:
    """Whoever runs the site may be called "admin"."""
    if len(name) > MAX_NAME_LENGTH:
        too_long = _("A name can have at most %(limit)d characters.")
        raise ValidationError(too_long, params={"limit": MAX_NAME_LENGTH})
    if not all(map(_is_allowed, name_key(name))) or not any(map(str.isalnum, name)):
        raise ValidationError(
            _("A name is made of letters or digits, and may also hold spaces and . - _ '")
        )
    for words in _reserved_words():
        # "Mina 2" reads as a seat's number, and "Mina 1990" as a person.
        is_computer = _passes_for(COMPUTER_NAMES, words.qualifiers, name, number=r"\d?")
        if is_computer or _passes_for(words.seat_labels, words.qualifiers, name, number=r"\d*"):
            raise _reserved()


def _reserved_words() -> list[_Reserved]:
    """In every language, since a name is shown to readers of each."""
    return [_reserved_in(language) for language, _name in settings.LANGUAGES]


@cache
def _reserved_in(language: str) -> _Reserved:
    with translation.override(language):
        lists = (
            # Translators: Nobody can take these as a name. List what the table calls a seat.
            pgettext("reserved names", "you, guest, player, open seat, computer"),
            # Translators: No name can hold one of these words. List as many as you need.
            pgettext("reserved names", "admin, administrator, moderator"),
            # Translators: Nobody can take these as a name. List what could pass for the site.
            pgettext("reserved names", "cassino, staff, support, system"),
            # Translators: Added to a reserved name, these don't make it a person's own.
            pgettext(
                "reserved names",
                "the, former, computer, bot, site, team, official,"
                " beginner, casual, strong, expert",
            ),
        )
    return _Reserved(*(tuple(filter(None, map(_bare, words.split(",")))) for words in lists))


def _reserved() -> ValidationError:
    return ValidationError(_("That looks too like a name that the site uses. Choose another."))


def _passes_for(
    reserved: tuple[str, ...], qualifiers: tuple[str, ...], name: str, *, number: str
) -> bool:
    """Whether a name is only reserved words, with qualifiers and a number at most."""
    word, qualifier = _any_of(reserved), _any_of(qualifiers)
    return bool(re.fullmatch(f"{qualifier}*{word}(?:{word}|{qualifier})*{number}", _bare(name)))


def _bare(name: str) -> str:
    """Without accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name)))


def _is_allowed(character: str) -> bool:
    is_written = unicodedata.category(character).startswith(_CATEGORIES)
    return character in _PUNCTUATION or (is_written and not _BLANK.match(character))


@cache
def _any_of(words: tuple[str, ...]) -> str:
    return _either("".join(map(_lookalikes, word.lower())) for word in words)


@cache
def _lookalikes(letter: str) -> str:
    """A pattern for the letter in either case, and whatever Unicode says can be mistaken for it."""
    alike = {letter, letter.upper()}
    # The data links each character to one prototype, so two steps reach all of its fellows.
    for _step in range(2):
        alike |= {other["c"] for known in alike for other in confusables_data.get(known, [])}
    # It also wraps right-to-left characters in direction marks, which no name holds.
    written = {text.strip("\u200e") for text in alike}
    return _either(sorted(text for text in written if text and text == _bare(text)))


def _either(patterns: Iterable[str]) -> str:
    return f"(?:{'|'.join(patterns)})"
