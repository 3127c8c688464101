"""A table that is still waiting for people."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game import mina
from game.games import ONE_ROUND, games, has_unnamed_partners, house_rules_of
from game.match_state import MatchState
from game.models import Match, Seat
from game.pages.table.presenters.calls import next_table_of
from game.pages.table.presenters.results import declined_by
from game.services.matches.joining import may_fill
from game.services.matches.offers import yet_to_answer
from game.services.matches.results import why_no_rating_changes
from game.services.matches.series import previous_of
from game.wording.levels import level_name
from game.wording.text import listed, marked


class ListedSeat(NamedTuple):
    seat: Seat
    note: str


class WaitingTable(NamedTuple):
    match: Match
    host: Seat
    seats: list[ListedSeat]
    open_seats: list[Seat]
    may_fill: bool
    viewer: Seat | None
    asked: list[Seat]
    """For a rematch, the last match's people who have not yet answered."""
    challenged: Seat | None
    declined: str
    next_table: Match | None
    """Where the room has since seated the viewer."""
    levels: tuple[str, ...] = mina.LEVELS
    default_level: str = mina.DEFAULT_LEVEL

    @property
    def names_asked(self) -> str:
        return listed(map(marked, self.asked))


def waiting_table_for(state: MatchState, viewer: Seat | None = None) -> WaitingTable:
    match = state.match
    previous = None if match.challenged_id else previous_of(match)
    refusers = [one for one in match.declined_by.all() if not state.seat_of(one.holder)]
    return WaitingTable(
        match=match,
        host=state.seats[match.host],
        seats=[ListedSeat(seat, _note(state, seat, viewer)) for seat in state.seats],
        open_seats=state.open_seats,
        may_fill=viewer is not None and may_fill(state, viewer),
        viewer=viewer,
        asked=yet_to_answer(state, previous) if previous else [],
        challenged=match.challenged,
        declined=_challenge_declined(match) if match.challenged_id else declined_by(refusers),
        next_table=next_table_of(match, viewer) if viewer else None,
    )


def terms_of(match: Match, newcomer_id: int | None = None) -> list[str]:
    """What someone should know of a table before sitting down, as sentences."""
    terms = [str(game.blurb)] if (game := games().get(match.game)) else []
    if has_unnamed_partners(match.rules):
        terms.append(str(games()["partnership"].blurb))
    if notes := house_rules_of(match.rules):
        terms.append(_("House rules: %(rules)s.") % {"rules": ", ".join(notes)})
    if match.daily_id:
        return [_("A day’s deal is one round, with the same cards for everybody.")]
    if match.rules.target == ONE_ROUND:
        terms.append(_("The match is one round, unless that is tied."))
    else:
        terms.append(_("The match is to %(target)d.") % {"target": match.rules.target})
    if capped := why_no_rating_changes(match, newcomer_id):
        terms += [capped, _("Leaving once the cards are dealt is a loss.")]
    elif match.is_rated:
        terms.append(_("It is rated, and leaving once the cards are dealt is a loss."))
    if match.is_slow:
        terms.append(_("It is played over days, so you can move when it suits you."))
    if match.is_shared:
        terms.append(_("Hints are allowed.") if match.hints_allowed else _("Hints are off."))
        waits = _("The table waits %(time)s for an absent player.")
        terms.append(waits % {"time": match.idle_words})
    if match.has_shared_device and (here := [one for one in match.seats.all() if one.is_here]):
        names = listed(marked(str(one)) for one in [match.seats.get(number=here[0].device), *here])
        terms.append(_("%(names)s take turns at one device.") % {"names": names})
    if match.can_be_watched:
        terms.append(_("Onlookers may watch, and see no hand."))
    if match.is_reissued:
        terms.append(_("A seat has been reissued, so the match pays no bonus and is not rated."))
    return terms


def _challenge_declined(match: Match) -> str:
    sentence = _("%(name)s has declined your challenge.")
    return sentence % {"name": marked(match.challenged)} if match.is_declined else ""


def _note(state: MatchState, seat: Seat, viewer: Seat | None) -> str:
    match, seats = state.match, state.seats
    notes = {
        pgettext("a seat's note", "you"): seat == viewer,
        pgettext("a seat's note", "host"): seat.number == match.host and not match.seating_number,
        _("not yet seated"): seat.is_reserved,
        _("computer, %(level)s") % {"level": level_name(seat.level)}: bool(seat.level),
    }
    if match.rules.partners and not (partner := seats[(seat.number + 2) % 4]).is_open:
        notes[_("partner of %(name)s") % {"name": marked(partner)}] = True
    return " · ".join(note for note, applies in notes.items() if applies)
