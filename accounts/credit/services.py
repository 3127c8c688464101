"""Every write to the ledger."""

from collections.abc import Iterable
from datetime import datetime

from accounts.credit import awards
from accounts.models import LedgerLine, User
from game.match_state import MatchState
from game.models import Seat


def pay_seats(*, state: MatchState, seats: Iterable[Seat]) -> None:
    """Credit the users among these seats who have earned it. The caller holds the match's lock."""
    seats = [seat for seat in seats if awards.is_paid_for(seat, state.match, state.rounds)]
    for user_id, seat in sorted((seat.user_id, seat) for seat in seats if seat.user_id):
        award = awards.award_in(state.match, seat)
        if _is_capped(user_id, state):
            award = awards.CAPPED
        LedgerLine.objects.create(
            user_id=user_id,
            kind=LedgerLine.Kind.AWARD,
            amount=award.amount,
            code=award.code,
            facts=award.facts,
            match=state.match,
            seat=seat,
        )


def correct_balance(*, user: User, amount: int, reason: str, author: User) -> LedgerLine:
    kind = LedgerLine.Kind.CORRECTION
    return user.ledger.create(kind=kind, amount=amount, reason=reason, author=author)


def award_on_sign_up(*, state: MatchState, seat: Seat) -> awards.Award:
    """What a guest's seat would be paid in a new account, after their earlier matches are."""
    match = state.match
    if match.has_several_people and _would_be_capped(seat):
        return awards.CAPPED
    return awards.award_in(match, seat)


def _is_capped(user_id: int, state: MatchState) -> bool:
    people, ended = _people_at(state.seats), state.match.ended_at
    if people == {user_id} or ended is None:
        return False
    # Two of a user's matches may end at once, so count under a lock on the user.
    User.objects.select_for_update(no_key=True).get(pk=user_id)
    near = (ended - awards.REPEAT_PERIOD, ended + awards.REPEAT_PERIOD)
    paid = LedgerLine.objects.filter(user=user_id, amount__gt=0, match__ended_at__range=near)
    repeats = sum(
        _people_at(line.match.seats.all()) == people
        for line in paid.prefetch_related("match__seats")
        if line.match
    )
    return repeats >= awards.PAID_REPEATS


def _would_be_capped(seat: Seat) -> bool:
    """Pay the guest's matches with the same people, oldest first, as signing up would."""
    own = Seat.objects.filter(guest=seat.guest).with_people().history()
    others = _others_at(seat)
    paid: list[datetime] = []
    for one in own.filter(match__ended_at__lte=seat.match.ended_at).reverse():
        match, rounds = one.match, one.match.rounds.all()
        if not match.ended_at or _others_at(one) != others:
            continue
        is_capped = (
            sum(at >= match.ended_at - awards.REPEAT_PERIOD for at in paid) >= awards.PAID_REPEATS
        )
        if one == seat:
            return is_capped
        earns = awards.is_paid_for(one, match, rounds) and awards.award_in(match, one).amount
        if earns and not is_capped:
            paid.append(match.ended_at)
    return False


def _others_at(seat: Seat) -> set[int | None]:
    return _people_at(other for other in seat.match.seats.all() if other != seat)


def _people_at(seats: Iterable[Seat]) -> set[int | None]:
    """The people at a table. Anyone can be a new guest at will, so all guests count as one."""
    return {seat.user_id for seat in seats if not seat.level}
