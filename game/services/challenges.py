"""Asking a friend to play again, at any time, and refusing to be asked.

A friend is named by a seat of theirs: at a match played together, or at their challenge.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from game.games import playable
from game.match_state import MatchState
from game.models import IDLE_LIMITS, Block, Match, Round, Seat, Status, Subscription
from game.players import Player
from game.services.alerts.sending import send_alert
from game.services.errors import Gone, Refused, Stale, TooMany
from game.services.matches import offers
from game.services.matches.blocks import add_block
from game.services.matches.rematches import join_or_start_rematch
from game.services.matches.results import call_off
from game.services.matches.series import rematch_for
from game.services.matches.starting import OPEN, Entry, Setup, start_match
from game.services.matches.transactions import load_for_update, match_transaction
from game.wording.alerts import challenge_message

# To one friend who has taken none of them up. Only the first is announced by an alert.
CHALLENGES_A_DAY = 3


def friend_of(player: Player, seat_id: int) -> Seat:
    for seats in (Seat.objects.friends_of(player), Seat.objects.challenging(player)):
        if seat := seats.filter(id=seat_id).first():
            return seat
    raise _gone()


@transaction.atomic
def challenge(*, entry: Entry, friend: Seat) -> Match:
    """Or give the table at which one of the two is already waiting for the other."""
    player = entry.player
    last, own, other = _lock_last_match(player, friend.holder)
    if Block.objects.by(player).of(other.holder).exists():
        raise Refused(_("You have blocked this player. Unblock them first, under Friends."))
    if Block.objects.by(other.holder).of(player).exists():
        raise Refused(_("This player is not taking challenges from you."))
    either = _challenges(player, other.holder) | _challenges(other.holder, player)
    if waiting := either.filter(status=Status.WAITING).first():
        return waiting
    is_rematch = _continues_series(last)
    rematch = rematch_for(last, own) if is_rematch else None
    if rematch and not rematch.seat_of(player):
        return rematch.match

    unplayed = _unplayed_today(player, other.holder).count()
    if unplayed >= CHALLENGES_A_DAY:
        raise TooMany(_("That is enough challenges to this player for one day."))
    entry, setup = entry.as_holder_of(own), _setup_after(last.match, other)
    if rematch:
        # It may be a table for now, and the friend was never alerted to it.
        _withdraw(rematch.match)
    if is_rematch:
        offer = join_or_start_rematch(last, own, entry, setup)
    else:
        offer = start_match(entry=entry, setup=setup)
    if not unplayed:
        send_alert(
            subscriptions=Subscription.objects.of(other.holder),
            message=challenge_message(offer, own),
            is_needed=Match.objects.filter(id=offer.id, status=Status.WAITING).exists,
        )
    return offer


def decline(*, challenges: QuerySet[Match]) -> None:
    for offer in challenges.filter(status=Status.WAITING).select_related("challenged"):
        if seat := offer.challenged:
            offers.decline(previous=MatchState.load(seat.match_id), seat=seat, offer_id=offer.id)


def withdraw(*, challenges: QuerySet[Match]) -> int:
    waiting = list(challenges.filter(status=Status.WAITING))
    for offer in waiting:
        _withdraw(offer)
    return len(waiting)


def block(*, player: Player, friend: Seat) -> None:
    """It also ends whatever either has asked of the other."""
    with transaction.atomic():
        _last, _own, other = _lock_last_match(player, friend.holder)
        add_block(player, other.holder)
    decline(challenges=_challenges(other.holder, player))
    withdraw(challenges=_challenges(player, other.holder))
    for seat in Seat.objects.of(player).offered_a_rematch(player):
        offer = seat.match.rematch
        if offer and offer.seats.all()[offer.host].is_held_by(other.holder):
            offers.decline(previous=MatchState.load(seat.match_id), seat=seat, offer_id=offer.id)


def unblock(*, player: Player, friend: Seat) -> None:
    Block.objects.by(player).of(friend.holder).delete()


def forget_friends(*, player: Player) -> None:
    """Before an account is deleted. Its own challenges go with its unplayed tables."""
    decline(challenges=Match.objects.filter(challenged__in=Seat.objects.of(player)))
    (Block.objects.by(player) | Block.objects.of(player)).delete()


def _lock_last_match(player: Player, friend: Player) -> tuple[MatchState, Seat, Seat]:
    """It is the same match from both sides, so two who ask at once meet at one table."""
    if latest := Seat.objects.friends_of(player).of(friend).order_by("id").last():
        last = load_for_update(latest.match_id)
        if (own := last.seat_of(player)) and (other := last.seat_of(friend)):
            return last, own, other
    raise _gone()


def _challenges(by: Player, to: Player) -> QuerySet[Match]:
    sent = Seat.objects.of(by).challenging().values("match")
    return Match.objects.filter(id__in=sent, challenged__in=Seat.objects.of(to))


def _unplayed_today(by: Player, to: Player) -> QuerySet[Match]:
    now, joined = timezone.now(), Seat.objects.of(to).filter(match=OuterRef("id"))
    recent = _challenges(by, to).filter(created_at__range=(now - timedelta(days=1), now))
    return recent.filter(~Exists(joined))


def _setup_after(last: Match, friend: Seat) -> Setup:
    """It is played over days and the friend leads, since the host may be gone when it begins."""
    rules = replace(playable(last.rules), players=2, partners=False, partner_builds=False)
    return Setup(
        rules,
        levels=(OPEN,),
        host=1,
        hints_allowed=last.hints_allowed,
        idle_limit=max(IDLE_LIMITS),
        challenged_id=friend.id,
    )


def _continues_series(last: MatchState) -> bool:
    """Whether the challenge is also the match's rematch, and shows on its result."""
    match = last.match
    is_alike = len(last.seats) == 2 and not (match.is_rated or match.room_id)
    has_had_one = match.rematch_id and Round.objects.filter(match=match.rematch_id).exists()
    return is_alike and match.is_over and not has_had_one


def _withdraw(offer: Match) -> None:
    with suppress(Stale), match_transaction(MatchState.load(offer.id), is_play=False) as state:
        if state.match.status != Status.WAITING:
            raise Stale
        call_off(state, by=state.match.host)


def _gone() -> Gone:
    return Gone(_("That player is no longer among your friends."))
