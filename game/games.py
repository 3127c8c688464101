"""The named games, as the site presents them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from game.engine import PRESETS, Rules
from game.engine.traditions import AMERICAN, TRADITIONS, Tradition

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


def _game_from(tradition: Tradition) -> Game:
    return Game(gettext_lazy(tradition.name), gettext_lazy(tradition.blurb))


_AMERICAN_GAMES = {
    "classic": _game_from(TRADITIONS[AMERICAN]),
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
}


def games_abroad() -> dict[str, Game]:
    """Every other tradition is one game, under the same slug, for any number of players."""
    return {slug: _game_from(one) for slug, one in TRADITIONS.items() if slug != AMERICAN}


def games() -> dict[str, Game]:
    return _AMERICAN_GAMES | games_abroad()


def game_names() -> "dict[str, StrOrPromise]":
    names = {slug: game.name for slug, game in games().items()}
    return names | {HOUSE: pgettext_lazy("a game", "House game")}


def preset_of(game: str) -> Rules:
    """A house game is told by how it differs from the defaults."""
    return Rules(tradition=game) if game in TRADITIONS else PRESETS.get(game, Rules())


def game_for_languages(languages: Iterable[str]) -> str | None:
    """The game that is at home with the first of these to have one."""
    at_home = {locale: slug for slug, one in TRADITIONS.items() for locale in one.locales}
    tags = (tag for language in languages for tag in (language, language.partition("-")[0]))
    return next((at_home[tag] for tag in tags if tag in at_home), None)


def playable(rules: Rules) -> Rules:
    """For a new match. One round is played to its end, however that length was arrived at."""
    return replace(rules, **ONE_ROUND_SETTINGS) if rules.target == ONE_ROUND else rules


def game_of(rules: Rules) -> str:
    """The preset that these rules are, small house rules aside."""
    if rules.tradition != AMERICAN:
        return rules.tradition
    usual = {name: getattr(Rules(), name) for name in _HOUSE_RULES}
    plain = replace(rules, **usual, target=rules.usual_target)
    return next((slug for slug, preset in PRESETS.items() if preset == plain), HOUSE)


def changes_in(rules: Rules) -> dict[str, Any]:
    """The settings that differ from the named game's."""
    usual = preset_of(game_of(rules)).as_dict()
    return {name: value for name, value in rules.as_dict().items() if value != usual[name]}


def has_unnamed_partners(rules: Rules) -> bool:
    """Partners are a way to sit and no house rule, but only one game's name tells of them."""
    return "partners" in changes_in(rules)


def notes_on(rules: Rules) -> list[str]:
    """What the game's name leaves unsaid."""
    partners = [pgettext("a house rule", "partners")] if has_unnamed_partners(rules) else []
    return [*partners, *house_rules_of(rules)]


def house_rules_of(rules: Rules) -> list[str]:
    """Those that the game's name leaves unsaid, and that have any effect."""
    changes, in_force = changes_in(rules), rules.in_force
    has_courts = bool(in_force.values.valueless)
    notes = [
        (pgettext("a house rule", "royal"), "royal" in changes),
        (pgettext("a house rule", "draw"), "draw" in changes),
        (_("spades by pips"), changes.get("spades") == "pips"),
        (_("spades 1 each"), changes.get("spades") == "each"),
        (_("no sweeps"), "sweeps" in changes),
        (_("strict builds"), rules.strict_builds),
        (_("full captures"), rules.full_captures),
        (_("courts take one or three"), rules.courts == "odd" and has_courts),
        (_("courts take any number"), rules.courts == "any" and has_courts),
        (_("open builds"), rules.open_builds),
        (_("partner’s builds"), rules.partner_builds and rules.partners),
        (_("sweeps cancel"), "cancel_sweeps" in changes and bool(in_force.sweeps)),
        (_("counting out"), rules.count_out),
    ]
    return [note for note, applies in notes if applies]
