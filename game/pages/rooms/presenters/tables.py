"""A table in one line, for the lobby's and a room's lists."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from game.engine import BadRules
from game.games import ONE_ROUND, notes_on
from game.match_state import totals_of
from game.models import Match, Seat, Status
from game.players import Player
from game.services.matches.results import why_no_rating_changes
from game.wording.text import marked, pair_name


class ListedTable(NamedTuple):
    match: Match
    seats: list[Seat]
    own: Seat | None
    rules: str
    score: str

    @property
    def names(self) -> str:
        """By side. The computer is always said to be one."""
        rules = self.match.rules
        sides = ([self.seats[n] for n in rules.seats_of(side)] for side in range(rules.sides))
        named = ([_name(seat) for seat in side if not seat.is_open] for side in sides)
        return ", ".join(pair_name(*side) if len(side) > 1 else side[0] for side in named if side)

    @property
    def open_seats(self) -> int:
        return sum(seat.is_open for seat in self.seats)


def listed(matches: QuerySet[Match], most: int, player: Player | None = None) -> list[ListedTable]:
    tables = []
    for match in matches.prefetch_related("seats", "rounds")[:most]:
        seats, rounds = list(match.seats.all()), match.rounds.all()
        try:
            totals = totals_of(rounds, match.rules.sides)
        except BadRules:
            # One damaged match must not take down the list.
            continue
        own = next((seat for seat in seats if player and seat.is_held_by(player)), None)
        score = "–".join(map(str, totals)) if any(totals) else ""
        tables.append(ListedTable(match, seats, own, _rules(match), score))
    return tables


def _name(seat: Seat) -> str:
    name = marked(seat)
    return _("%(name)s (computer)") % {"name": name} if seat.level else name


def _rules(match: Match) -> str:
    facts = {"game": match.get_game_display(), "target": match.rules.target}
    length = (
        _("%(game)s, one round") if match.rules.target == ONE_ROUND else _("%(game)s to %(target)d")
    )
    # At an open table the cap depends on who joins, and the invitation tells them.
    is_rated = match.is_rated and (
        match.status == Status.WAITING or not why_no_rating_changes(match)
    )
    notes = [(_("rated"), is_rated), (_("hints allowed"), match.hints_allowed)]
    said = [note for note, applies in notes if applies]
    return " · ".join([length % facts, *notes_on(match.rules), *said])
