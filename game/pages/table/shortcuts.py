"""The letter keys, which follow the words of the reader's language."""

from django.utils.translation import pgettext


def letters() -> dict[str, str]:
    """By the English letter, which is how the page and its scripts name each shortcut."""
    return {
        # Translators: each shortcut needs a letter of its own, from A to Z.
        "c": pgettext("the key for Capture", "C"),
        "b": pgettext("the key for Build", "B"),
        "t": pgettext("the key for Trail", "T"),
        "h": pgettext("the key for Hint", "H"),
        "u": pgettext("the key for Undo", "U"),
        "x": pgettext("the key for Clear Selection", "X"),
        "n": pgettext("the key for Next round", "N"),
        "s": pgettext("the key for Say the position", "S"),
    }
