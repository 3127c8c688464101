"""Deleting what guests have left behind, in batches so short that play goes on meanwhile."""

from datetime import datetime

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.utils import timezone

from game.models import Block, Match, Member, PuzzleAttempt, RuleSet, Seat, Subscription, Transfer
from game.models.seats import SeatQuerySet
from game.models.transfers import LINK_LIFETIME

BATCH = 100


def guest_matches(idle_since: datetime) -> QuerySet[Match]:
    kept_seats = Seat.objects.filter(Q(user__isnull=False) | _is_active_guest(idle_since))
    # Deleting the rematch that someone was offered would alter their match.
    offered = kept_seats.filter(match__rematch=OuterRef("id"))
    seated = kept_seats.filter(match=OuterRef("id"))
    return Match.objects.filter(~Exists(seated), ~Exists(offered), updated_at__lt=idle_since)


def guest_rows(model: type[Model], idle_since: datetime) -> QuerySet[Model]:
    """Puzzle attempts, places in rooms, saved rules or alerts. Mistakes go with their matches."""
    return model._default_manager.filter(~_is_active_guest(idle_since), user=None)


def guest_challenges(idle_since: datetime) -> QuerySet[Match]:
    return Match.objects.filter(
        id__in=_guest_seats(idle_since).challenging().waiting().values("match")
    )


def guest_blocks(idle_since: datetime) -> QuerySet[Block]:
    return Block.objects.filter(blocker__in=_guest_seats(idle_since))


def _guest_seats(idle_since: datetime) -> SeatQuerySet:
    return Seat.objects.filter(~_is_active_guest(idle_since)).exclude(guest="")


def _is_active_guest(since: datetime) -> Q:
    """Whether a row's guest has done anything lately, and so keeps all that is theirs."""
    guest = OuterRef("guest")
    return ~Q(guest="") & (
        Q(Exists(Seat.objects.filter(guest=guest, match__updated_at__gte=since)))
        | Exists(PuzzleAttempt.objects.filter(guest=guest, updated_at__gte=since))
        | Exists(Member.objects.filter(guest=guest, seen_at__gte=since))
        | Exists(RuleSet.objects.filter(guest=guest, used_at__gte=since))
        | Exists(Subscription.objects.filter(guest=guest, asked_at__gte=since))
    )


def expired_sessions() -> QuerySet[Session]:
    return Session.objects.filter(expire_date__lt=timezone.now())


def expired_transfers() -> QuerySet[Transfer]:
    return Transfer.objects.filter(shown_at__lt=timezone.now() - LINK_LIFETIME)


def delete_matches(matches: QuerySet[Match]) -> int:
    """Their spent tickets stay, or a match whose secret is known could be started again."""
    old = matches.order_by("id")
    remaining, cleared = old, 0
    while ids := list(remaining.values_list("id", flat=True)[:BATCH]):
        with transaction.atomic():
            # A guest may be signing up or moving just now, so look again under the locks.
            free = Match.objects.filter(id__in=ids).select_for_update(skip_locked=True)
            _, deleted = old.filter(id__in=list(free.values_list("id", flat=True))).delete()
        cleared += deleted.get(Match._meta.label, 0)
        remaining = old.filter(id__gt=ids[-1])
    return cleared


def delete_in_batches(rows: QuerySet[Model]) -> int:
    cleared = 0
    while keys := list(rows.values_list("pk", flat=True)[:BATCH]):
        cleared += rows.filter(pk__in=keys).delete()[0]
    return cleared
