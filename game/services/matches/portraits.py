"""A seat keeps its holder's portrait, so that drawing a table reads no account."""

from django.db import transaction
from django.db.models import F

from game.models import UNFINISHED, Match, Seat
from game.players import Player
from game.services.matches.owners import RENAME_BATCH
from game.services.matches.transactions import in_batches, lock_matches


def change_portrait(*, player: Player, portrait: str) -> None:
    """In each unfinished match, and in the latest of all, whose result may be on show."""
    seats = Seat.objects.of(player)
    ids = seats.order_by("-match__updated_at").values_list("match", flat=True)
    for match_ids in in_batches(
        [*ids[:1], *ids.filter(match__status__in=UNFINISHED)], RENAME_BATCH
    ):
        with transaction.atomic():
            matches = Match.objects.filter(id__in=match_ids)
            lock_matches(matches)
            matches.update(version=F("version") + 1)
            seats.filter(match__in=match_ids).update(portrait=portrait)
