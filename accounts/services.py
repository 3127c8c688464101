"""Every write to the ledger, and the account changes that reach into matches."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from accounts import credit
from accounts.models import LedgerLine, User
from game import services as game_services
from game.engine import BadRules
from game.models import Seat, Status
from game.players import Player
from game.services.puzzles import claim_puzzles
from game.services.rooms import claim_memberships, leave_rooms
from game.services.rule_sets import claim_rule_sets
from game.sittings import Sitting


def pay_seats(*, sitting: Sitting, seats: Iterable[Seat]) -> None:
    """Credit the users among these seats who have earned it. The caller holds the match's lock."""
    seats = [seat for seat in seats if credit.is_paid_for(seat, sitting.match, sitting.rounds)]
    for user_id, seat in sorted((seat.user_id, seat) for seat in seats if seat.user_id):
        award = credit.award_in(sitting.match, seat, sitting.rounds)
        if _is_capped(user_id, sitting):
            award = credit.CAPPED
        LedgerLine.objects.create(
            user_id=user_id,
            kind=LedgerLine.Kind.AWARD,
            amount=award.amount,
            code=award.reason.code,
            facts=award.reason.facts,
            match=sitting.match,
            seat=seat,
        )


def adopt_guest(*, user: User, guest: str) -> None:
    """Give a user all that their browser had as a guest, with the credit for its matches.

    Each match is moved and paid in one transaction. After a crash, the next sign-in finds the rest.
    """
    player = Player(user_id=user.pk, name=user.get_short_name())
    for batch in game_services.batches_to_claim(guest=guest):
        with transaction.atomic():
            for sitting in game_services.claim_seats(guest=guest, player=player, match_ids=batch):
                own = [seat for seat in sitting.seats if seat.is_held_by(player)]
                # Nobody can say what a damaged match should pay, and it must not bar signing in.
                with suppress(BadRules):
                    pay_seats(sitting=sitting, seats=own)
    claim_puzzles(guest=guest, user_id=user.pk)
    claim_rule_sets(guest=guest, user_id=user.pk)
    claim_memberships(guest=guest, player=player)


def correct_balance(*, user: User, amount: int, reason: str, author: User) -> LedgerLine:
    kind = LedgerLine.Kind.CORRECTION
    return user.ledger.create(kind=kind, amount=amount, reason=reason, author=author)


def clear_name(*, user: User) -> None:
    user.is_name_cleared = True
    # The account comes first, so that a match started meanwhile has the new name.
    User.objects.filter(pk=user.pk).update(is_name_cleared=True)
    game_services.rename_seats(seats=user.seats.all(), name=user.get_short_name())


def delete_account(*, user: User) -> None:
    """After a crash the account is still there, to be deleted again."""
    leave_rooms(members=user.memberships.all())
    game_services.delete_solo_matches(user_id=user.pk)
    with transaction.atomic():
        game_services.lock_matches_of(user_id=user.pk)
        _lock_with_rated_opponents(user)
        game_services.release_seats(user_id=user.pk)
        _take_name_from_admin_log(user)
        user.delete()


def award_on_sign_up(*, sitting: Sitting, seat: Seat) -> credit.Award:
    """What a guest's seat would be paid in a new account, after their earlier matches are."""
    match = sitting.match
    if match.is_shared and _would_be_capped(seat):
        return credit.CAPPED
    return credit.award_in(match, seat, sitting.rounds)


def _take_name_from_admin_log(user: User) -> None:
    about = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(user))
    about.filter(object_id=str(user.pk)).update(object_repr=f"Deleted account {user.pk}")


def _lock_with_rated_opponents(user: User) -> None:
    """The user's going ends their rated matches one by one, but users must be locked by id."""
    live = user.seats.filter(match__is_rated=True, match__status=Status.LIVE)
    seated = Seat.objects.filter(match__in=live.values("match"), user__isnull=False)
    for pk in sorted({user.pk, *seated.values_list("user", flat=True)}):
        # Nothing more can come to refer to a user whose key is locked, so no seat is missed.
        list(User.objects.select_for_update(no_key=pk != user.pk).filter(pk=pk))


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


def _would_be_capped(seat: Seat) -> bool:
    """Pay the guest's matches with the same people, oldest first, as signing up would."""
    own = Seat.objects.filter(guest=seat.guest, match__is_shared=True).history()
    others = _others_at(seat)
    paid: list[datetime] = []
    for one in own.filter(match__ended_at__lte=seat.match.ended_at).reverse():
        match, rounds = one.match, one.match.rounds.all()
        if not match.ended_at or _others_at(one) != others:
            continue
        is_capped = (
            sum(at >= match.ended_at - credit.REPEAT_PERIOD for at in paid) >= credit.PAID_REPEATS
        )
        if one == seat:
            return is_capped
        earns = (
            credit.is_paid_for(one, match, rounds) and credit.award_in(match, one, rounds).amount
        )
        if earns and not is_capped:
            paid.append(match.ended_at)
    return False


def _others_at(seat: Seat) -> set[int | None]:
    return _people_at(other for other in seat.match.seats.all() if other != seat)


def _people_at(seats: Iterable[Seat]) -> set[int | None]:
    """The people at a table. Anyone can be a new guest at will, so all guests count as one."""
    return {seat.user_id for seat in seats if not seat.level}
