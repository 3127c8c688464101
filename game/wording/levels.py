"""The computer's levels, as pages name and suggest them."""

from itertools import pairwise

from django.utils.translation import pgettext_lazy

from game import mina

_NAMES = {
    "beginner": pgettext_lazy("level", "beginner"),
    "casual": pgettext_lazy("level", "casual"),
    "strong": pgettext_lazy("level", "strong"),
    "expert": pgettext_lazy("level", "expert"),
}
_ABOVE = dict(pairwise(mina.LEVELS))


def level_name(level: str) -> str:
    """As it stands inside a sentence."""
    return str(_NAMES.get(level, level))


def level_above(level: str) -> str:
    """Empty for the highest, and for anything that is no level."""
    return _ABOVE.get(level, "")
