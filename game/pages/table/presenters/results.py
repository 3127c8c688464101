"""How a match ended, and the way to a rematch."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.match_state import MatchState, totals_of
from game.models import Ending, Match, Member, Result, Seat, Status
from game.pages.table.presenters.calls import next_table_of
from game.pages.table.presenters.seats import Avatar, avatar_of
from game.services.matches.offers import yet_to_answer
from game.services.matches.series import latest_for, rematch_for
from game.services.rooms.tables import why_not_a_member
from game.signals import showing_result
from game.tickets import Ticket
from game.wording.levels import level_above
from game.wording.scoring import need_in_words
from game.wording.text import You, listed, marked, names_of, side_names


class SideByRound(NamedTuple):
    side: str
    points: list[int]
    total: int


class FinalResult(NamedTuple):
    verdict: str
    cause: str
    """Who gave up, or what the winner needed, if that is how the match was won."""
    stand_ins: list[str]
    """How much of each seat the computer played."""
    winners: list[Avatar]
    rounds: list[SideByRound]
    """The viewer's side first. Empty if no round was finished."""
    next_level: str
    """The level to try, after a win against the computer."""
    offer: str
    """News of a rematch, if one is under way."""
    to_decline: Match | None
    barred: str
    """Why the viewer can have no rematch in its room."""
    ticket: Ticket
    notes: list[str]
    """What other apps have to say of it."""
    series: list[tuple[str, int]]
    """Each player's wins in this run of rematches. Empty for its first match."""
    may_rotate: bool
    next_table: Match | None
    """Where the room has since seated the player."""


def final_result_for(state: MatchState, seat: Seat) -> FinalResult:
    match, rules = state.match, state.match.rules
    latest = latest_for(state, seat.holder) if match.is_shared else state
    own, rematch = latest.seat_of(seat.holder) or seat, rematch_for(latest, seat)
    verdict, cause = _verdict_and_cause(state, seat.number)
    order, totals = rules.sides_from(seat.number), totals_of(state.rounds, rules.sides)
    sides = side_names(rules, names_of(state.seats, seat.number))
    points = [round_.points for round_ in state.rounds if round_.points]
    answers = showing_result.send(sender=Match, state=state, seat=seat)
    return FinalResult(
        verdict=verdict,
        cause=cause or _need_met(state),
        stand_ins=_stand_ins(state, seat.number),
        winners=[
            avatar_of(winner, order.index(side))
            for winner in state.seats
            if (side := rules.side_of(winner.number)) == match.winner
        ],
        rounds=[
            SideByRound(sides[side], [row[side] for row in points], totals[side])
            for side in order
            if points
        ],
        next_level="" if rematch or match.is_shared else _next_level(seat),
        offer=_offer(own, rematch) if rematch else _declined(latest, own),
        to_decline=rematch.match if rematch and own in yet_to_answer(rematch, latest) else None,
        barred=barred_from_room(match, seat),
        ticket=Ticket(rematch.match.id)
        if rematch
        else Ticket.for_rematch(latest.match.id, latest.match.rematch_id),
        notes=[note for _receiver, note in answers if note],
        series=_series(state, seat),
        may_rotate=rules.partners and match.has_several_people and not rematch,
        next_table=next_table_of(match, seat),
    )


def verdict_of(state: MatchState, viewer: int | None = None) -> str:
    verdict, cause = _verdict_and_cause(state, viewer)
    return ". ".join(filter(None, [cause, verdict, *_stand_ins(state, viewer)]))


def barred_from_room(match: Match, seat: Seat) -> str:
    if not match.is_in_room:
        return ""
    return why_not_a_member(Member.objects.of(seat.holder).filter(room=match.room_id).first())


def _stand_ins(state: MatchState, viewer: int | None) -> list[str]:
    said = []
    for seat in (seat for seat in state.seats if seat.stand_in_moves):
        is_uncounted = seat.result == Result.WON and not seat.has_counted_win
        if seat.number == viewer and is_uncounted:
            sentence = _(
                "The computer played %(played)d of your %(moves)d moves, so this win doesn’t count"
            )
        elif seat.number == viewer:
            sentence = _("The computer played %(played)d of your %(moves)d moves")
        elif is_uncounted:
            sentence = _(
                "The computer played %(played)d of %(name)s’s %(moves)d moves,"
                " so their win doesn’t count"
            )
        else:
            sentence = _("The computer played %(played)d of %(name)s’s %(moves)d moves")
        moves = state.match.moves.filter(seat=seat.number).count()
        said.append(
            sentence % {"played": seat.stand_in_moves, "moves": moves, "name": marked(seat)}
        )
    return said


def _verdict_and_cause(state: MatchState, viewer: int | None) -> tuple[str, str]:
    match, names = state.match, names_of(state.seats, viewer)
    if match.winner is None and match.status == Status.COMPLETED:
        return _("It is a tie"), ""
    if match.winner is None:
        return _who_left(match, names, viewer) or _("This match was closed"), ""
    return _who_won(match, match.winner, names), _who_left(match, names, viewer)


def _need_met(state: MatchState) -> str:
    if state.match.winner is None or not state.match.rules.in_force.needs:
        return ""
    final, side = state.replay.state, state.match.winner
    if need := need_in_words(final, side):
        sentence = _("On %(score)d, taking %(item)s wins the match, whatever the other totals")
        return sentence % {"score": final.scores[side], "item": need}
    return ""


def _who_won(match: Match, side: int, names: list[str]) -> str:
    winner = side_names(match.rules, names)[side]
    if match.rules.partners:
        # Translators: two partners, of whom the first may be the reader.
        return _("%(names)s win") % {"names": marked(winner)}
    return (
        _("You win") if isinstance(winner, You) else _("%(name)s wins") % {"name": marked(winner)}
    )


def _who_left(match: Match, names: list[str], viewer: int | None) -> str:
    if match.left_by is None:
        return ""
    if match.ending == Ending.TIMED_OUT:
        own, others = _("Ended while you were away"), _("Ended while %(name)s was away")
    elif match.is_shared or match.is_rated:
        own, others = _("You resigned"), _("%(name)s resigned")
    else:
        own, others = _("You left this match"), _("%(name)s left this match")
    return own if match.left_by == viewer else others % {"name": marked(names[match.left_by])}


def _series(state: MatchState, viewer: Seat) -> list[tuple[str, int]]:
    names = names_of(state.seats, viewer.number)
    in_series = (seat for seat in state.seats if seat.series_wins is not None)
    wins = [(names[seat.number], seat.series_wins_after) for seat in in_series]
    return sorted(wins, key=itemgetter(1), reverse=True)


def _next_level(seat: Seat) -> str:
    return level_above(seat.opposition) if seat.result == Result.WON else ""


def _offer(seat: Seat, rematch: MatchState) -> str:
    host = rematch.seats[rematch.match.host]
    if rematch.match.status == Status.LIVE:
        is_shared = rematch.match.is_shared
        return _("The rematch has begun.") if is_shared else _("Your next match has begun.")
    if host.is_held_by(seat.holder):
        return _("You have offered a rematch.")
    if seat.declined_id == rematch.match.id and not rematch.seat_of(seat.holder):
        return _("You have declined a rematch.")
    if rematch.match.is_rotated:
        return _("%(name)s offers a rematch with new partners.") % {"name": marked(host)}
    return _("%(name)s offers a rematch.") % {"name": marked(host)}


def _declined(state: MatchState, viewer: Seat) -> str:
    offer_id = state.match.rematch_id
    seats = [seat for seat in state.seats if offer_id and seat.declined_id == offer_id]
    return _("You have declined a rematch.") if viewer in seats else declined_by(seats)


def declined_by(seats: Sequence[Seat]) -> str:
    sentence = ngettext(
        "%(names)s has declined a rematch.", "%(names)s have declined a rematch.", len(seats)
    )
    return sentence % {"names": listed(map(marked, seats))} if seats else ""
