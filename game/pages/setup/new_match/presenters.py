"""The match that the form describes: its games, its seats and the summary beside Start."""

from typing import NamedTuple

from django import forms
from django.utils.translation import gettext as _

from game.engine import Rules
from game.games import (
    HOUSE,
    ONE_ROUND,
    Game,
    changes_in,
    game_names,
    game_of,
    games,
    games_abroad,
    house_rules_of,
    preset_of,
)
from game.names import COMPUTER_NAMES
from game.pages.setup.new_match.forms import HERE_NAMES, SEAT_NAMES, NewMatchForm
from game.services.matches.starting import HERE, OPEN
from game.tickets import Ticket, tickets_from
from game.wording.levels import level_name
from game.wording.text import marked

# Clockwise from the host, who sits at the bottom.
_PLACES = {2: ("top",), 3: ("left", "right"), 4: ("left", "top", "right")}


class PlannedSeat(NamedTuple):
    field: forms.BoundField
    name_field: forms.BoundField
    place: str = ""
    """Empty for a seat that this game doesn't have."""
    computer: str = ""
    is_partner: bool = False
    is_here: bool = False


class Summary(NamedTuple):
    game: str
    target: int
    players: str
    house_rules: list[str]
    is_rated: bool
    skips_counting_out: bool


class Plan(NamedTuple):
    groups: dict[str, dict[str, Game]]
    game: Game | None
    seat_rules: tuple[str, ...]
    """Those that stand by the seats, since the game's name doesn't settle them."""
    seats: list[PlannedSeat]
    has_partners: bool
    has_house_rules: bool
    summary: Summary | None
    """None while a rule is at fault."""


def plan_of(form: NewMatchForm) -> Plan:
    rules, seats = form.rules, _seats(form)
    picked, house = (
        form["game"].data,
        Game(game_names()[HOUSE], _("Your own mix of the rules below.")),
    )
    seat_rules = ("players", "partners") if picked in games_abroad() else ()
    is_sound = not (form.has_faulty_rules or form["game"].errors or form["rated"].errors)
    return Plan(
        groups=_groups(house),
        game=house if picked == HOUSE else games().get(picked),
        seat_rules=seat_rules,
        seats=seats,
        has_partners=any(seat.is_partner for seat in seats),
        has_house_rules=not rules or bool(_house_settings(rules) - set(seat_rules)),
        summary=_summary(rules, seats, form) if rules and is_sound else None,
    )


def _groups(house: Game) -> dict[str, dict[str, Game]]:
    abroad = games_abroad()
    at_home = {slug: game for slug, game in games().items() if slug not in abroad}
    for_two = {slug: game for slug, game in at_home.items() if preset_of(slug).players == 2}
    return {
        _("For two"): for_two,
        _("For three or four"): {slug: at_home[slug] for slug in at_home if slug not in for_two},
        _("From other countries, for two to four"): abroad,
        "": {HOUSE: house},
    }


def _house_settings(rules: Rules) -> set[str]:
    """One round has a control of its own, outside the house rules."""
    return set(changes_in(rules)) - ({"target"} if rules.target == ONE_ROUND else set())


def ticket_and_cut(form: NewMatchForm) -> tuple[Ticket, str]:
    """A cut that the server has seen is offered again only under the seal it was made for."""
    signed = form["ticket"].data or ""
    ticket = next(tickets_from(signed))
    if signed.startswith(ticket.match_id.hex):
        return ticket, form["cut"].data or ""
    return Ticket.issue(), form["cut"].data if form["cut"].errors else ""


def _seats(form: NewMatchForm) -> list[PlannedSeat]:
    rules, levels, computers = form.rules, form.levels, iter(COMPUTER_NAMES)
    seats = [
        PlannedSeat(form[seat], form[name])
        for seat, name in zip(SEAT_NAMES, HERE_NAMES, strict=True)
    ]
    for index, (level, place) in enumerate(zip(levels, _PLACES[len(levels) + 1], strict=True)):
        seats[index] = seats[index]._replace(
            place=place,
            computer="" if level in (OPEN, HERE) else next(computers),
            is_here=level == HERE,
            is_partner=rules is not None and rules.side_of(index + 1) == rules.side_of(0),
        )
    return seats


def _summary(rules: Rules, seats: list[PlannedSeat], form: NewMatchForm) -> Summary:
    # Translators: this stands in place of a name, in sentences such as “You play Mina and Otto.”
    friend = _("a friend")
    names = [marked(seat.computer) if seat.computer else friend for seat in seats]
    players = _who_plays(rules, names, tuple(OPEN if one == HERE else one for one in form.levels))
    if here := form.levels.count(HERE):
        players += " " + _("%(people)d of you take turns at this device.") % {"people": here + 1}
    if form.cleaned_data["listed"] and OPEN in form.levels:
        players = _("Whoever joins from the lobby takes an open seat.")
    game, is_rated = str(game_names()[game_of(rules)]), form.cleaned_data["rated"]
    skips = form.settings["count_out"] and not rules.count_out
    return Summary(game, rules.target, players, house_rules_of(rules), is_rated, skips)


def _who_plays(rules: Rules, names: list[str], levels: tuple[str, ...]) -> str:
    rivals = levels[::2] if rules.partners else levels
    if len(rivals) > 1 and set(rivals) == {OPEN}:
        if rules.partners:
            sentence = _("You and %(third)s play two friends.")
        elif rules.players == 4:
            sentence = _("You play three friends.")
        else:
            sentence = _("You play two friends.")
    elif rules.partners:
        sentence = _("You and %(third)s play %(second)s and %(fourth)s.")
    elif rules.players == 4:
        sentence = _("You play %(second)s, %(third)s and %(fourth)s.")
    elif rules.players == 3:
        sentence = _("You play %(second)s and %(third)s.")
    elif levels == (OPEN,):
        sentence = _("You play a friend.")
    else:
        sentence = _("You play %(second)s (%(level)s).")
    seated = dict(zip(("second", "third", "fourth"), names, strict=True))
    return sentence % (seated | {"level": level_name(levels[0])})
