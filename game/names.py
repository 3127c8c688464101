"""What people may call themselves, as a username or as a guest at a shared table."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from confusable_homoglyphs.confusables import confusables_data
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from game import mina

COMPUTER_NAMES = ("Mina", "Otto", "Pia")
MAX_NAME_LENGTH = 30
MAX_TITLE_LENGTH = 40
# A phone's keyboard curls them unasked.
APOSTROPHES = "'\u2018\u2019"

_SEAT_LABELS = ("you", "guest", "player", "openseat", "computer")
_STAFF_TITLES = ("admin", "administrator", "moderator")
_SITE_LABELS = (*_STAFF_TITLES, "cassino", "staff", "support", "system")
# Added to a reserved name, these don't make it a person's own.
_QUALIFIERS = ("the", "former", "computer", "bot", "site", "team", "official", *mina.LEVELS)

_PUNCTUATION = " .-_·・" + APOSTROPHES
# Letters and digits of any script, and the marks that many scripts can't be written without.
_CATEGORIES = ("L", "M", "Nd")
# Unicode counts these as letters or marks, but they print as nothing.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def tidy_title(text: str) -> str:
    """For the name of a room or of a set of rules, which may hold anything that prints."""
    title = tidy_name(text)
    # Emoji are joined by a character that does not print.
    if not title.replace("\u200d", "").isprintable():
        raise ValidationError(_("This name can hold only characters that print."))
    if len(title) > MAX_TITLE_LENGTH:
        too_long = _("A name can have at most %(limit)d characters.")
        raise ValidationError(too_long, params={"limit": MAX_TITLE_LENGTH})
    return title


def name_key(name: str) -> str:
    """The same for any two spellings that differ only in case, spacing or style of apostrophe."""
    return re.sub(f"[{APOSTROPHES}]", "'", tidy_name(name).casefold())


def validate_name(name: str) -> None:
    """For a name that a visitor is choosing. Stored names are never checked again."""
    validate_staff_name(name)
    has_title = any(re.fullmatch(_any_of(_STAFF_TITLES), _bare(word)) for word in name.split())
    if has_title or _passes_for(_SITE_LABELS, name, number=r"\d*"):
        raise _reserved()


def validate_staff_name(name: str) -> None:
    """Whoever runs the site may be called "admin"."""
    if len(name) > MAX_NAME_LENGTH:
        too_long = _("A name can have at most %(limit)d characters.")
        raise ValidationError(too_long, params={"limit": MAX_NAME_LENGTH})
    if not all(map(_is_allowed, name)) or not any(map(str.isalnum, name)):
        raise ValidationError(
            _("A name is made of letters or digits, and may also hold spaces and . - _ '")
        )
    # "Mina 2" reads as a seat's number, and "Mina 1990" as a person.
    is_computer = _passes_for(COMPUTER_NAMES, name, number=r"\d?")
    if is_computer or _passes_for(_SEAT_LABELS, name, number=r"\d*"):
        raise _reserved()


def _reserved() -> ValidationError:
    return ValidationError(_("That looks too like a name that the site uses. Choose another."))


def _passes_for(reserved: tuple[str, ...], name: str, *, number: str) -> bool:
    """Whether a name is only reserved words, with qualifiers and a number at most."""
    word, qualifier = _any_of(reserved), _any_of(_QUALIFIERS)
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
