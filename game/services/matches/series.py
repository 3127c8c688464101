"""A run of rematches: which match came before or after, and the wins that carry forward."""

from game.match_state import MatchState
from game.models import Match, Seat
from game.players import Player


def previous_of(match: Match) -> MatchState | None:
    """The match that this is a rematch of."""
    played = Match.objects.filter(rematch=match, rounds__number=1).order_by("-created_at")
    return next(map(MatchState.load, played.values_list("id", flat=True)[:1]), None)


def rematch_for(state: MatchState, seat: Seat) -> MatchState | None:
    """The rematch under way, if this seat's holder is in it or still can be."""
    if state.match.rematch_id is None:
        return None
    rematch = MatchState.load(state.match.rematch_id)
    has_room = rematch.open_seats or rematch.seat_of(seat.holder)
    return rematch if has_room and not (rematch.match.is_over or rematch.match.has_lapsed) else None


def latest_for(state: MatchState, player: Player) -> MatchState:
    """The last finished match in the run of rematches from this one that the player was in."""
    latest = state
    while latest.match.rematch_id:
        following = MatchState.load(latest.match.rematch_id)
        is_played = following.match.is_over and following.rounds
        is_alike = following.match.is_shared == state.match.is_shared
        if not (is_played and is_alike and following.seat_of(player)):
            break
        latest = following
    return latest


def carry_wins_to(state: MatchState) -> None:
    """If it is a rematch between people. Call it once the cards are dealt, and the two linked."""
    if state.match.has_several_people and (previous := previous_of(state.match)):
        for seat in state.seats:
            seat.series_wins = _wins_before(seat, previous)
        Seat.objects.bulk_update(state.seats, ["series_wins"])


def _wins_before(seat: Seat, previous: MatchState) -> int:
    if seat.level or seat.is_here:
        place = rotated if seat.match.is_rotated else int
        was = next(one for one in previous.seats if place(one.number) == seat.number)
        return was.series_wins_after if (was.level if seat.level else was.is_here) else 0
    own = previous.seat_of(seat.holder)
    return own.series_wins_after if own else 0


def rotated(number: int) -> int:
    """A seat's place once partners have changed. Three changes give everyone every partner."""
    return number % 3 + 1 if number else 0
