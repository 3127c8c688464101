"""Every write to the ledger, and the account changes that reach into matches."""

from collections.abc import Iterable

from allauth.account.models import EmailAddress
from django.db import transaction

from accounts import credit
from accounts.models import LedgerLine, User
from game import services as game_services
from game.models import Seat, Status
from game.players import Player
from game.sittings import Sitting


def pay_seats(*, sitting: Sitting, seats: Iterable[Seat]) -> None:
    """Credit the users among these seats. The caller holds the match's lock."""
    for user_id, seat in sorted((seat.user_id, seat) for seat in seats if seat.user_id):
        award = credit.award_for(seat, sitting.match.rules, len(sitting.rounds))
        if _is_capped(user_id, sitting):
            award = credit.CAPPED
        LedgerLine.objects.create(
            user_id=user_id,
            kind=LedgerLine.Kind.AWARD,
            amount=award.amount,
            reason=award.reason,
            match=sitting.match,
            seat=seat,
        )


@transaction.atomic
def adopt_guest(*, user: User, guest: str) -> None:
    """Give a user the matches that their browser played as a guest, and the credit for them."""
    player = Player(user_id=user.pk, name=user.get_short_name())
    for sitting in game_services.claim_seats(guest=guest, player=player):
        if sitting.match.status == Status.COMPLETED:
            pay_seats(sitting=sitting, seats=[s for s in sitting.seats if s.is_held_by(player)])


@transaction.atomic
def set_email(*, user: User, email: str) -> None:
    user.email = email
    user.save(update_fields=["email"])
    EmailAddress.objects.filter(user=user).delete()
    if email:
        EmailAddress.objects.create(user=user, email=email, primary=True)


def correct_balance(*, user: User, amount: int, reason: str, author: User) -> LedgerLine:
    return LedgerLine.objects.create(
        user=user, kind=LedgerLine.Kind.CORRECTION, amount=amount, reason=reason, author=author
    )


@transaction.atomic
def clear_name(*, user: User) -> None:
    user.is_name_cleared = True
    user.save(update_fields=["is_name_cleared"])
    game_services.rename_seats(seats=user.seats.all(), name=user.get_short_name())


@transaction.atomic
def delete_account(*, user: User) -> None:
    game_services.release_seats(user_id=user.pk)
    user.delete()


def _is_capped(user_id: int, sitting: Sitting) -> bool:
    people, ended = _people_at(sitting.seats), sitting.match.ended_at
    if people == {user_id} or ended is None:
        return False
    # Two of a user's matches may end at once, so count under a lock on the user.
    User.objects.select_for_update(no_key=True).get(pk=user_id)
    near = (ended - credit.REPEAT_PERIOD, ended + credit.REPEAT_PERIOD)
    paid = LedgerLine.objects.filter(user=user_id, amount__gt=0, match__ended_at__range=near)
    repeats = sum(
        _people_at(line.match.seats.all()) == people
        for line in paid.prefetch_related("match__seats")
        if line.match
    )
    return repeats >= credit.PAID_REPEATS


def _people_at(seats: Iterable[Seat]) -> set[int | None]:
    """The people at a table. Anyone can be a new guest at will, so all guests count as one."""
    return {seat.user_id for seat in seats if not seat.level}
