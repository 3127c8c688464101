"""The named games, as the site presents them."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from game.engine import PRESETS, Rules
from game.engine.traditions import AMERICAN

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

HOUSE = "house"
# The target of a match that is one round long, unless that round is tied.
ONE_ROUND = 1
# Counting out would end it at the first point.
ONE_ROUND_SETTINGS: dict[str, Any] = {"target": ONE_ROUND, "count_out": False}
# A game keeps its name whatever these are.
_HOUSE_RULES = (
    *("sweeps", "strict_builds", "full_captures"),
    *("courts", "open_builds", "partner_builds", "cancel_sweeps", "count_out"),
)


class Game(NamedTuple):
    name: "StrOrPromise"
    blurb: "StrOrPromise"


GAMES = {
    "classic": Game(
        pgettext_lazy("a game", "Classic"),
        gettext_lazy("The standard game for two, and the place to start."),
    ),
    "royal": Game(
        pgettext_lazy("a game", "Royal"),
        gettext_lazy("Court cards count 11, 12 and 13, and an ace is 1 or 14."),
    ),
    "draw": Game(
        pgettext_lazy("a game", "Draw"),
        gettext_lazy("Draw a card after every turn, so your hand never runs low."),
    ),
    "spade": Game(
        pgettext_lazy("a game", "Spade"), gettext_lazy("Each spade from ace to 10 scores its pips.")
    ),
    "spade-each": Game(
        pgettext_lazy("a game", "Spade, traditional"),
        gettext_lazy("Each spade scores 1, and the jack 2."),
    ),
    "three-handed": Game(
        pgettext_lazy("a game", "Three-handed"), gettext_lazy("Three players, each for themselves.")
    ),
    "four-handed": Game(
        pgettext_lazy("a game", "Four-handed"), gettext_lazy("Four players, each for themselves.")
    ),
    "partnership": Game(
        pgettext_lazy("a game", "Partnership"),
        gettext_lazy("Two against two, with partners opposite."),
    ),
    "swedish": Game(
        pgettext_lazy("a game", "Swedish"),
        gettext_lazy("No builds, court cards are numbers, and the last capture scores."),
    ),
    "finnish": Game(
        pgettext_lazy("a game", "Finnish"),
        gettext_lazy("No builds. From the hand, an ace is 14, 2♠ is 15 and 10♦ is 16."),
    ),
    "dominican": Game(
        pgettext_lazy("a game", "Dominican"),
        gettext_lazy("Matching cards must be taken, and the last points are the hardest."),
    ),
}
GAME_NAMES = {slug: game.name for slug, game in GAMES.items()} | {
    HOUSE: pgettext_lazy("a game", "House game")
}


def playable(rules: Rules) -> Rules:
    """For a new match. One round is played to its end, however that length was arrived at."""
    return replace(rules, **ONE_ROUND_SETTINGS) if rules.target == ONE_ROUND else rules


def game_of(rules: Rules) -> str:
    """The preset that these rules are, small house rules aside."""
    usual = {name: getattr(Rules(), name) for name in _HOUSE_RULES}
    plain = replace(rules, **usual, target=rules.usual_target)
    if rules.tradition != AMERICAN:
        plain = Rules(tradition=rules.tradition)
    return next((slug for slug, preset in PRESETS.items() if preset == plain), HOUSE)


def house_rules_of(rules: Rules) -> list[str]:
    """What the game's name leaves unsaid."""
    is_mix = game_of(rules) == HOUSE
    notes = [
        (pgettext("a house rule", "partners"), is_mix and rules.partners),
        (pgettext("a house rule", "royal"), is_mix and rules.royal),
        (pgettext("a house rule", "draw"), is_mix and rules.draw),
        (_("spades by pips"), is_mix and rules.spades == "pips"),
        (_("spades 1 each"), is_mix and rules.spades == "each"),
        (_("no sweeps"), not rules.sweeps),
        (_("strict builds"), rules.strict_builds),
        (_("full captures"), rules.full_captures),
        (_("courts take one or three"), rules.courts == "odd" and not rules.royal),
        (_("courts take any number"), rules.courts == "any" and not rules.royal),
        (_("open builds"), rules.open_builds),
        (_("partner’s builds"), rules.partner_builds and rules.partners),
        (_("sweeps cancel"), rules.cancel_sweeps and rules.sweeps),
        (_("counting out"), rules.count_out),
    ]
    return [note for note, applies in notes if applies]
