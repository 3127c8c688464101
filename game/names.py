"""What people may call themselves, as a username or as a guest at a shared table."""

import re
import unicodedata
from functools import cache

from confusable_homoglyphs.confusables import confusables_data
from django.core.exceptions import ValidationError

from game import mina

COMPUTER_NAMES = ("Mina", "Otto", "Pia")
MAX_NAME_LENGTH = 30

_PUNCTUATION = " .-_'"
# Letters and digits of any script, and the marks that many scripts can't be written without.
_CATEGORIES = ("L", "M", "Nd")
# Unicode counts these as letters or marks, but they print as nothing.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def name_key(name: str) -> str:
    """The same for any two spellings that differ only in case or spacing."""
    return tidy_name(name).casefold()


def validate_name(name: str) -> None:
    if len(name) > MAX_NAME_LENGTH:
        raise ValidationError(f"A name can have at most {MAX_NAME_LENGTH} characters.")
    if not all(map(_is_allowed, name)) or not any(map(str.isalnum, name)):
        raise ValidationError(
            "A name is made of letters or digits, and may also hold spaces and . - _ '"
        )
    if any(_reserved().fullmatch(_bare(part)) for part in (name, name.split()[0])):
        raise ValidationError("That looks too like a name that the site uses. Choose another.")


def _bare(name: str) -> str:
    """Without accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name)))


def _is_allowed(character: str) -> bool:
    is_written = unicodedata.category(character).startswith(_CATEGORIES)
    return character in _PUNCTUATION or (is_written and not _BLANK.match(character))


@cache
def _reserved() -> re.Pattern[str]:
    titles = ["", "computer", *mina.LEVELS]
    names = [
        "you",
        "openseat",
        "formerplayer",
        *(name.lower() + title for name in COMPUTER_NAMES for title in titles),
    ]
    letters = {letter: _lookalikes(letter) for letter in set("".join(names))}
    return re.compile("|".join("".join(map(letters.__getitem__, name)) for name in names))


def _lookalikes(letter: str) -> str:
    """A pattern for the letter in either case, and whatever Unicode says can be mistaken for it."""
    alike = {letter, letter.upper()}
    # The data links each character to one prototype, so two steps reach all of its fellows.
    for _ in range(2):
        alike |= {other["c"] for known in alike for other in confusables_data.get(known, [])}
    return f"(?:{'|'.join(map(re.escape, sorted(alike)))})"
