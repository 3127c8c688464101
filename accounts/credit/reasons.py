"""Why a match paid what it did. The ledger stores a code and facts, and the words are made here."""

from django.utils.translation import gettext, gettext_noop, pgettext_lazy

from game.games import ONE_ROUND
from game.models import PEOPLE

_SENTENCES = {
    "completed": gettext_noop("Completed a match"),
    # Translators: %(opposition)s is one of the messages with the context "after “against”".
    "won": gettext_noop("Won against %(opposition)s"),
    "won_with_hints": gettext_noop("Won against %(opposition)s, with hints"),
    "won_with_undo": gettext_noop("Won against %(opposition)s, with undo"),
    "won_with_stand_in": gettext_noop(
        "Won against %(opposition)s, with no bonus as the computer stood in"
    ),
    "won_with_reissue": gettext_noop(
        "Won against %(opposition)s, with no bonus as a seat was reissued"
    ),
    "stand_in": gettext_noop("The computer played most of this seat"),
    "daily": gettext_noop("Completed the daily deal"),
    "capped": gettext_noop("Matches among the same people pay %(repeats)s times a day at most"),
}
# For a match to less than its game's usual target.
_SHORT_MATCH_SENTENCES = {
    "completed": gettext_noop("Completed a match, to %(target)s instead of %(usual_target)s"),
    "won": gettext_noop("Won against %(opposition)s, to %(target)s instead of %(usual_target)s"),
    "won_with_hints": gettext_noop(
        "Won against %(opposition)s, with hints, to %(target)s instead of %(usual_target)s"
    ),
    "won_with_undo": gettext_noop(
        "Won against %(opposition)s, with undo, to %(target)s instead of %(usual_target)s"
    ),
    "won_with_stand_in": gettext_noop(
        "Won against %(opposition)s, with no bonus as the computer stood in,"
        " to %(target)s instead of %(usual_target)s"
    ),
    "won_with_reissue": gettext_noop(
        "Won against %(opposition)s, with no bonus as a seat was reissued,"
        " to %(target)s instead of %(usual_target)s"
    ),
}
_ONE_ROUND_SENTENCES = {
    "completed": gettext_noop("Completed one round"),
    "won": gettext_noop("Won one round against %(opposition)s"),
    "won_with_hints": gettext_noop("Won one round against %(opposition)s, with hints"),
    "won_with_undo": gettext_noop("Won one round against %(opposition)s, with undo"),
    "won_with_stand_in": gettext_noop(
        "Won one round against %(opposition)s, with no bonus as the computer stood in"
    ),
    "won_with_reissue": gettext_noop(
        "Won one round against %(opposition)s, with no bonus as a seat was reissued"
    ),
}
_OPPOSITIONS = {
    "beginner": pgettext_lazy("after “against”", "beginner"),
    "casual": pgettext_lazy("after “against”", "casual"),
    "strong": pgettext_lazy("after “against”", "strong"),
    "expert": pgettext_lazy("after “against”", "expert"),
    PEOPLE: pgettext_lazy("after “against”", "people"),
}


def award_words(code: str, facts: dict[str, int | str]) -> str:
    if "opposition" in facts:
        facts = facts | {"opposition": opposition_words(str(facts["opposition"]))}
    return gettext(_sentence(code, facts)) % facts


def opposition_words(opposition: str) -> str:
    """A level, or people, as it reads after "against"."""
    return str(_OPPOSITIONS.get(opposition, opposition))


def _sentence(code: str, facts: dict[str, int | str]) -> str:
    if "target" not in facts:
        return _SENTENCES[code]
    return (_ONE_ROUND_SENTENCES if facts["target"] == ONE_ROUND else _SHORT_MATCH_SENTENCES)[code]
