"""Moving a guest, with all that they have: to an account, or to another browser by a link."""

from collections.abc import Iterable, Mapping

from django.core import signing
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game.models import UNFINISHED, Member, PuzzleAttempt, RuleSet, Seat, Transfer
from game.models.transfers import LINK_LIFETIME
from game.players import Player, is_unclaimed
from game.services.alerts.subscriptions import claim_subscriptions, unsubscribe
from game.services.errors import Refused
from game.services.learning.daily import yield_to_earlier_tries
from game.services.learning.puzzles import claim_puzzles
from game.services.matches.owners import batches_to_claim, claim_seats
from game.services.rooms.members import claim_memberships
from game.services.rooms.rule_sets import claim_rule_sets


def move_guest(*, guest: str, player: Player) -> None:
    """Each match is moved, and paid for, in one transaction. After a crash, do it again."""
    Transfer.objects.filter(guest=guest).delete()
    for batch in batches_to_claim(guest=guest):
        with transaction.atomic():
            yield_to_earlier_tries(guest=guest, player=player, match_ids=batch)
            claim_seats(guest=guest, player=player, match_ids=batch)
    claim_puzzles(guest=guest, player=player)
    claim_rule_sets(guest=guest, player=player)
    claim_memberships(guest=guest, player=player)
    claim_subscriptions(guest=guest, player=player)


def has_anything(player: Player) -> bool:
    owned = (Seat.objects, Member.objects.in_rooms(), PuzzleAttempt.objects, RuleSet.objects)
    return any(rows.of(player).exists() for rows in owned)


def link_token(
    *, guest: str, lessons: Iterable[str] = (), preferences: Mapping[str, str] | None = None
) -> str:
    now = timezone.now()
    Transfer.objects.filter(shown_at__lt=now - LINK_LIFETIME).delete()
    kept = {"lessons": sorted(lessons), "preferences": dict(preferences or {}), "shown_at": now}
    return _signer().sign(Transfer.objects.update_or_create(kept, guest=guest)[0].id.hex)


def transfer_for(token: str) -> Transfer:
    try:
        return Transfer.objects.get(id=_signer().unsign(token, max_age=LINK_LIFETIME))
    except signing.SignatureExpired:
        raise Refused(_("This link is over an hour old. Please make another.")) from None
    except signing.BadSignature:
        raise Refused(_("This link is not whole. Copy it again, or make another.")) from None
    except Transfer.DoesNotExist:
        raise _used() from None


def is_for_someone_else(transfer: Transfer, player: Player) -> bool:
    """Whether this is the browser that made the link, or one that plays beside its guest."""
    theirs = Seat.objects.filter(guest=transfer.guest, match__status__in=UNFINISHED)
    hosted = Member.objects.of(player).filter(is_host=True, room__members__guest=transfer.guest)
    return (
        player.guest == transfer.guest
        or Seat.objects.of(player).filter(match__in=theirs.values("match")).exists()
        or (is_unclaimed(transfer.guest) and hosted.exists())
    )


def use_link(*, transfer: Transfer, player: Player) -> None:
    if not Transfer.objects.filter(id=transfer.id).delete()[0]:
        raise _used()
    # An alert would name their friends on a device that they have left, and lead to no seat.
    unsubscribe(player=Player(guest=transfer.guest), browser=transfer.guest)
    if player.user_id and not is_unclaimed(transfer.guest):
        # As between two guests, the old browser is told where its seats have gone.
        Seat.objects.filter(guest=transfer.guest).update(former_holder=transfer.guest)
    move_guest(guest=transfer.guest, player=player)


def _used() -> Refused:
    return Refused(_("This link has been used. To move again, make another."))


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="game.transfers")
